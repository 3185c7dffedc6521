"""Hosts and guests that keep to the rules."""

import re

import pytest
from games import ROGUELIKE, cli, entity
from tables import HALL, HERO, seen

from tilewright import ContentError
from tilewright.core.commands import Choose, Down, Up
from tilewright.core.fixed import ONE
from tilewright.net import guest as guest_module
from tilewright.net import joining
from tilewright.timeline.sweeps.monkey import Monkey


def tap(peer, control):
    peer.press([Down(1, control), Up(1, control)])


def test_a_guests_hero_answers_before_the_host_has_heard(table, relay):
    game = table()
    guest = game.join(address=f"127.0.0.1:{(line := relay(game.host.door.port, delay=0, jitter=0)).port}")
    game.turn(100)
    line.is_frozen = True
    game.until(lambda: guest.run.world.tick > guest.prediction.confirmed)
    y = seen(guest).read_each("Player.Y")[1]
    tap(guest, "down")
    game.turn(4)
    assert (seen(guest).read_each("Player.Y")[1], seen(game.host).read_each("Player.Y")[1]) == (y + 1, y)
    line.is_frozen = False
    game.until(lambda: seen(game.host).read_each("Player.Y")[1] == y + 1)
    assert len(game.end()) == 1


def test_a_wrong_guess_is_rolled_back(table):
    game = table()
    guest = game.join()
    game.turn(30)
    before = guest.prediction.rollbacks
    tap(game.host, "up")
    game.until(lambda: seen(guest).read_each("Player.Y")[0] == 2)
    assert guest.prediction.rollbacks > before
    assert len(game.end()) == 1


def test_a_late_guest_and_a_spectator_get_the_world_as_it_is(table):
    game = table()
    tap(game.host, "right")
    game.turn(200)
    guest, spectator = game.join("Ann"), game.join(spectates=True)
    tap(spectator, "left")
    game.turn(140)
    assert (guest.player, spectator.player, guest.run.first_tick >= 200) == (2, 0, True)
    assert seen(spectator).read_each("Player.X")[0] == 4
    assert seen(game.host).read("Game.Players") == 2
    assert (len(game.end()), game.warnings) == (1, [])


def test_a_guest_that_starts_again_comes_back_to_its_hero(table):
    game = table()
    ann, _ = game.join("Ann"), game.join("Bob")
    game.leave(ann)
    game.hears("Ann left")
    assert [game.join(name).player for name in ("Cy", "Ann")] == [4, 2]


def test_a_cut_line_is_called_again_and_what_is_held_is_let_go(table, relay):
    game = table()
    guest = game.join(address=f"127.0.0.1:{(line := relay(game.host.door.port, delay=0)).port}")
    guest.press([Down(1, "wait")])
    game.until(lambda: 2 in game.host.run.world.inputs and game.host.run.world.inputs[2].held)
    line.cut()
    game.hears("Back in the game")
    game.turn(10)
    assert (guest.player, game.host.run.world.inputs[2].held) == (2, ())
    assert len(game.end()) == 1


def test_a_silent_guest_stalls_nobody_and_is_benched(table):
    game = table()
    silent, other = game.join("Ann"), game.join()
    game.peers.remove(silent)
    first = game.host.run.world.tick
    game.turn(120)
    assert game.host.run.world.tick - first >= 119
    game.hears("Ann went silent")
    game.until(lambda: seen(other).read("Game.Players") == 2)
    silent.close()


def test_a_guest_gives_up_on_a_host_that_is_gone(table, relay, monkeypatch):
    monkeypatch.setattr(guest_module, "_SECONDS_TO_COME_BACK", 0.5)
    game = table()
    game.join(address=f"127.0.0.1:{(line := relay(game.host.door.port, delay=0)).port}")
    game.host.door.close()
    line.cut()
    with pytest.raises(ContentError, match="no-host"):
        game.until(lambda: False)


def test_a_host_with_no_player_waits_and_gives_seat_one_away(table):
    game = table(name=None, wait_for=2)
    first = game.join()
    game.turn(20)
    assert (first.player, game.host.run.world.tick) == (1, 0)
    second = game.join()
    game.until(lambda: game.host.run.world.tick > 20)
    for guest in (first, second):
        game.leave(guest)
    game.until(lambda: not game.host.players)
    stood = game.host.run.world.tick
    game.turn(20)
    assert game.host.run.world.tick == stood


def test_the_ninth_player_is_refused(table):
    game = table()
    assert [game.join(str(number)).player for number in range(7)] == [2, 3, 4, 5, 6, 7, 8]
    with pytest.raises(ContentError, match="8 players already"):
        game.join("Ninth")


def test_a_mismatch_is_named_kept_and_mended(table, home):
    game = table()
    guest = game.join("Ann")
    game.turn(20)
    game.peers.remove(guest)
    guest.prediction.settle()
    guest.prediction.reached, world = guest.run.world.tick, guest.run.world
    world.get(world.entities.named("Player")[0], world.content.components["Health"]).current = 4 * ONE
    game.turn(30)
    game.peers.append(guest)
    game.until(lambda: len(game.warnings) == 2)
    for warning in game.warnings:
        assert re.search(
            r"at tick 120, Health.current of Player \(id 2\) is 10 for the host and 4 for the guest", warning.message
        )
    kept = sorted(home.rglob("*.recording"))
    assert [path.stem.split("-")[1] for path in kept] == ["guest2", "host"]
    assert cli("replay", kept[1], "--verify").exit_code == 0
    game.turn(130)
    assert (len(game.end()), len(game.warnings)) == (1, 2)


def test_other_files_are_refused_by_name(table, folder):
    game = table(folder(HALL, HERO, prefabs={"Rat": {}}))
    with pytest.raises(ContentError, match=r"differ: scenes/Main.json; only the host has prefabs/Rat.json"):
        game.join(path=folder(HALL, HERO, entity("More")))
    assert "scenes/Main.json" in game.hears("refused")


def test_another_version_is_refused_with_both_numbers(table, monkeypatch):
    monkeypatch.setattr(joining, "__version__", "0.0.1")
    with pytest.raises(ContentError, match=r"the host has Tilewright \d.*, and the guest 0.0.1"):
        table().join()


def test_the_code_is_required_in_any_letter_case(table):
    game = table(code="ABCD-2345")
    for code in ("", "ABCD-2346", "ÄBCD"):
        with pytest.raises(ContentError, match="wrong-code"):
            game.join(code=code)
    assert game.join(code="abcd 2345").player == 2


def test_a_guests_keys_work_a_menu_and_its_quit_ends_only_its_own_game(table, folder):
    buttons = {
        "Button:a": {"label": "More", "do": ["Game Add n 1", "Game Rewind 1"]},
        "Button:b": {"label": "Quit", "do": "Game Quit"},
    }
    game = table(folder(entity("Menu", Panel={}, **buttons), vars={"n": 0}))
    guest = game.join()
    tap(guest, "use")
    game.until(lambda: seen(game.host).read("n") == 1)
    assert "Rewind does nothing in a network game" in game.warnings[0].message
    tap(guest, "down")
    game.turn(10)
    tap(guest, "use")
    game.until(lambda: guest.is_over)
    game.until(lambda: sum(isinstance(one, Choose) for tick in game.host.run.log.values() for one in tick) == 2)
    assert not game.host.is_over


def test_traffic_does_not_grow_with_the_entities(table, folder):
    received = []
    for rats in (0, 300):
        crowd = [
            entity(f"Rat{number}", (5 + number % 30, 1 + number % 6), FreeMovement={"player": 0}, Wander={})
            for number in range(rats)
        ]
        game = table(folder(HALL, HERO, *crowd))
        link = game.join()._joining.link
        before = link.received_bytes
        game.turn(150)
        received.append(link.received_bytes - before)
    assert received[1] < 1.2 * received[0]


@pytest.mark.parametrize(
    ("template", "scene"),
    [
        ("showcase", "Valley"),
        ("showcase", "Crypt"),
        ("showcase", "Gate"),
        ("castle", "cellar1"),
        ("puzzle", "Level2"),
        ("shooter", "Arena"),
    ],
)
def test_guests_who_come_at_any_time_keep_in_step(table, template, scene):
    game = table(ROGUELIKE.with_name(template))
    seen(game.host).play(f"do Game Scene {scene}\nwait 2")
    peer = game.host
    for _ in range(3):
        peer.before_tick = Monkey(peer.run, peer.player, lambda command, peer=peer: peer.press([command])).think
        game.turn(130)
        peer = game.join()
    assert len(game.end()) == 1
    assert [one for one in game.warnings if one.code == "mismatch"] == []
