"""A game written for one, played by several."""

import numpy as np
import pytest
from games import ROGUELIKE, TEMPLATES, cli, entity
from PIL import Image
from tables import HALL, HERO

import tilewright
from tilewright.core.commands import Choose, Join
from tilewright.timeline.opening import open_run
from tilewright.timeline.sweeps.monkey import Monkey

ARENA, TOWERS = ROGUELIKE.with_name("arena"), ROGUELIKE.with_name("towers")


def test_each_player_steers_a_hero_of_their_own(game):
    hall = game(HALL, HERO)
    hall.play("player 2 join\nwait 1")
    (x1, x2), ys = hall.read_each("Player.X"), hall.read_each("Player.Y")
    assert (x1, ys[0]) == (3, 3) != (x2, ys[1])
    hall.play("player 2 press down\nwait 10")
    assert hall.read_each("Player.Y") == [3, ys[1] + 1]
    assert hall.read("Game.Players") == 2


def test_one_who_leaves_comes_back_to_the_same_hero(game):
    spike = entity("Spike", (3, 4), Trigger={"on": "press use", "do": "other Damage 3"})
    hall = game(HALL, HERO, spike)
    hall.play("player 2 join\nwait 1\nplayer 2 press use\nplayer 2 leave\nwait 1")
    assert hall.read_each("Player.Enabled") == [True, False]
    hall.play("player 2 join\nwait 1")
    assert (hall.read_each("Player.Enabled"), hall.read_each("Player.Health")) == ([True, True], [10, 7])


def test_the_game_hears_who_comes_and_goes(game):
    ears = {
        f"Trigger:{word}": {"on": f"message 'Player {word}'", "do": f"Game Set {word.lower()} (data)"}
        for word in ("Joined", "Left")
    }
    hall = game(HALL, HERO, entity("Ears", **ears), vars={"joined": 0, "left": 0})
    hall.play("player 3 join\nplayer 5 join\nwait 1\nplayer 3 leave\nwait 1")
    assert (hall.read("Game.joined"), hall.read("Game.left"), hall.warnings) == (5, 3, [])


def test_a_dungeon_places_all_eight_and_rouses_the_fallen_on_the_next_floor():
    crypt = tilewright.load(ROGUELIKE, scene="Crypt")
    crypt.play("\n".join(f"player {player} join" for player in range(2, 9)) + "\nwait 2")
    fallen = crypt.state()["entities"]
    assert len({tuple(one["at"]) for one in fallen if one["name"] == "Player"}) == 8
    crypt.play("player 2 leave\nwait 1\ndo @Hero Kill\ndo Dungeon NextFloor\nwait 3")
    places = list(zip(crypt.read_each("Player.X"), crypt.read_each("Player.Y"), strict=True))
    assert len(set(places)) == 8
    assert crypt.read_each("Player.Enabled") == [True, False] + [True] * 6


@pytest.mark.parametrize(
    ("path", "scene", "lost"), [(ROGUELIKE, "Crypt", "Defeat.Enabled"), (ARENA, "Arena", "Game.Scene == 'Defeat'")]
)
@pytest.mark.parametrize("last_step", ["do @Hero Kill", "player 2 leave"])
def test_a_party_loses_only_when_nobody_is_left(path, scene, lost, last_step):
    played = tilewright.load(path, scene=scene)
    played.play("wait 1\ndo Player Set Health.armour 99\nplayer 2 join\nwait 1")
    first = played._world.entities.named("Player")[0]
    played._world.get(first, played._world.content.components["Health"]).kill()
    played.step(150)
    assert played.read(lost) is False
    played.play(f"{last_step}\nwait 150")
    assert played.read(lost) is True


def test_each_player_has_a_camera_and_a_hud(folder, tmp_path):
    hud = entity("Hud", Text={"text": "{Player.Health}", "scale": 3})
    spike = entity("Spike", (30, 4), Trigger={"on": "press use", "do": "other Damage 3"})
    steps = "player 2 join\nwait 1\nplayer 2 press down\nwait 5\nplayer 2 hold right 60\nplayer 2 press use\nwait 30"
    pictures = []
    for text, player in (("{Player.Health}", 1), ("10", 1), ("{Player.Health}", 2), ("7", 2), ("7", 1)):
        hud["components"]["Text"]["text"] = text
        path = folder(HALL, HERO, hud, spike, files={"tests/a.playtest": steps}, view=[160, 96])
        assert cli("shot", path / "tests/a.playtest", "--player", player, "-o", tmp_path / "a.png").exit_code == 0
        pictures.append(np.asarray(Image.open(tmp_path / "a.png")).tobytes())
    assert pictures[0] == pictures[1] != pictures[2] == pictures[3] != pictures[4]


def test_two_build_from_one_purse_with_a_cursor_each():
    towers = tilewright.load(TOWERS, scene="Brook")
    towers.play("player 2 join\nwait 2")
    gold = towers.read("Money")
    towers.play("click 12,6\nplayer 2 click 10,8\nwait 5\npress use\nwait 5")
    once = towers.read("Money")
    towers.play("player 2 press use\nwait 5")
    assert gold - once == once - towers.read("Money") > 0


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.name)
def test_every_template_bears_a_party_at_random(template):
    run = open_run(template, seed=5).run
    monkeys = [Monkey(run, player) for player in (1, 2, 3)]
    for tick in range(700):
        if tick in (3, 300):
            run.issue(Join(2 if tick == 3 else 3))
        for monkey in monkeys[: 1 + (tick > 3) + (tick > 300)]:
            monkey.think()
        run.step()
    played = tilewright.api.Game(run, [])
    last = played.hash
    run.seek(1)
    run.seek(700)
    assert played.hash == last


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.name)
def test_no_choice_that_a_guest_can_send_stops_a_game(template):
    run = open_run(template, seed=5).run
    monkey = Monkey(run)
    run.issue(Join(2))
    for _ in range(6):
        monkey.play(40)
        world = run.world
        keys = [(one, part.key) for one in world.entities.all()[:60] for part in world.entities.blueprint(one).parts]
        for choice in (2**52, 1000, 7, 0):
            for one, key in keys:
                run.issue(Choose(2, one, key, choice))
            run.step()
    assert run.failure is None
