"""What its playtests, which every template's tests run, leave unsaid."""

import pytest
from games import ROGUELIKE

import tilewright

SHOWCASE = ROGUELIKE.with_name("showcase")


def test_health_gold_and_powers_carry_through_all_three_scenes():
    game = tilewright.load(SHOWCASE, scene="Valley")
    game.play("wait 1\ndo Player Damage 2\ndo Player Give Gold 30\ndo Player MoveTo Flame\nwait 2")
    gold = game.read("Player.Inventory.Gold")
    for scene in ("Crypt", "Gate"):
        game.play(f"do Game Scene {scene}\nwait 30\npress fire\nwait 6")
        assert (game.read("Player.Health"), game.read("Player.Casting")) == (4, True)
    assert game.read("Map.Money") == 150 + gold


@pytest.mark.parametrize("seed", range(1, 9))
def test_both_floors_have_their_vault_and_its_plates_cast_fire(seed):
    game = tilewright.load(SHOWCASE, scene="Crypt", seed=seed)
    for floor, stone in enumerate(("FrostStone", "StormStone")):
        game.play("do Dungeon NextFloor\n" * floor + "wait 2\ndo @Monster Remove\nwait 90")
        x, y, health = game.read_each("@Plate.X")[0], game.read_each("@Plate.Y")[0], game.read("Player.Health")
        game.play(f"do Player MoveTo {x - 1} {y}\nwait 2\nhold right 11\nwait 40")
        assert (game.read("Player.Health"), game.read(f"count({stone})"), game.warnings) == (health - 1, 1, [])


def test_a_builder_builds_in_front_and_stands_still_in_the_menu():
    game = tilewright.load(SHOWCASE, scene="Gate")
    game.play("wait 2\nhold left 11\npress jump\nwait 2")
    place = game.entity("Player")["at"]
    game.play("hold right 20\npress jump\nwait 1")
    assert game.entity("Player")["at"] == place
    assert (game.read("@Frost.X"), game.read("@Frost.Y")) == (round(place[0]) - 1, place[1])
    game.play("hold down 10")
    assert game.entity("Player")["at"] != place


def test_a_party_goes_from_scene_to_scene_together():
    game = tilewright.load(SHOWCASE, scene="Valley")
    game.play("player 2 join\nwait 2")
    for scene in ("Crypt", "Gate"):
        game.play(f"do Game Scene {scene}\nwait 3")
        before = game.read_each("Player.Y")
        game.play("player 2 hold down 8")
        first, second = game.read_each("Player.Y")
        assert first == before[0] and second != before[1]
    game.play(
        "player 2 hold up 8\nclick 10,5\nplayer 2 press jump\nwait 2\nplayer 2 press jump\nwait 1\npress jump\nwait 1"
    )
    assert game.read("count(@Spire)") == 2
