"""Guests and hosts that break the rules."""

import threading

import msgspec
import pytest
from games import cli
from tables import seen
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from tilewright import ContentError
from tilewright.core.commands import Aim, Choose, Down, Join, Recall, Reload
from tilewright.net.protocol import Hello, Mismatch, Press, Ticks, Welcome, compressed, encode


def press(*commands):
    return encode(Press(1, 1, commands))


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([press(Down(1, "left"))], "another player's controls"),
        ([press(Down(3, "cheat"))], "a control that the game does not have"),
        ([press(Aim(3, 2**62, 0))], "out of range"),
        ([press(Choose(3, 1, "Button", -9))], "cannot be on the screen"),
        ([press(Recall(3, "best", 1))], "cannot be read"),
        ([press(Reload(3, ()))], "cannot be read"),
        ([press(Join(3, "x"))], "cannot be read"),
        ([press(*[Down(3, "up")] * 33)], "cannot be read"),
        ([b"\xc1"], "cannot be read"),
        ([b"\x91" * 4000], "cannot be read"),
        ([bytes(4097)], "past the limit of size"),
        (["hello"], "sent text"),
        ([encode(Hello("1", ""))], "Hello out of turn"),
        ([encode(Mismatch(7))], "Mismatch out of turn"),
        ([press()] * 1500, "more than 120 messages a second"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_drops_that_guest_alone(table, messages, cause):
    game = table()
    game.join("Ann")
    joining, _ = game.call("Eve")
    for index, message in enumerate(messages):
        joining.link.send(message)
        game.turn(index % 100 == 99)
    assert game.hears(cause).startswith("Eve")
    game.turn(5)
    assert seen(game.host).read("Game.Players") == 2
    assert len(game.end()) == 1


def test_a_spectator_cannot_press(table):
    game = table()
    joining, _ = game.call("Eve", spectates=True)
    joining.link.send(press(Down(0, "left")))
    game.hears("another player's controls")


def test_names_stay_text(table):
    game = table()
    guest = game.join("\x1b[2J{Game.Tick}\nand on and on and on")
    assert game.news == ["[2J{Game.Tick} and o joined as player 2"]
    assert seen(guest).picture().size


def test_a_web_page_cannot_call(table):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{table().address}", origin="https://example.test", proxy=None, open_timeout=5)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (Ticks(0, {}, {}, 0, 0, 0), "out of order"),
        (Ticks(5_000, {9_000: ()}, {}, 0, 0, 0), "out of order"),
        (Ticks(2**30, {}, {}, 0, 0, 0), "out of order"),
        (Ticks(5_000, {5_000: (Reload(1, ()),)}, {}, 0, 0, 0), "cannot be read"),
        (Ticks(5_000, {5_000: (Down(9, "up"),)}, {}, 0, 0, 0), "out of range"),
        (Ticks(5_000, {5_000: (Join(1, "\x1b"),)}, {}, 0, 0, 0), "out of range"),
        (Welcome(2, "", b"", ""), "out of turn"),
    ],
)
def test_a_guest_checks_the_hosts_ticks(table, message, cause):
    game = table()
    guest = game.join()
    game.host._lobby.visitors[0].link.send(encode(message))
    with pytest.raises(ContentError, match=f"bad-host.*{cause}"):
        game.until(lambda: guest.is_over)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"state": b"not zstandard"}, "damaged"),
        ({"state": compressed(b"\x90")}, "makes no sense"),
        ({"state": b"\x28\xb5\x2f\xfd\xe0" + (2**40).to_bytes(8, "little")}, "past the limit"),
        ({"hash": "0"}, "does not match its hash"),
    ],
)
def test_a_guest_checks_the_hosts_world(table, change, cause):
    from tilewright.net.guest import Guest

    game = table()
    joining, welcome = game.call()
    with pytest.raises(ContentError, match=cause):
        Guest(joining, msgspec.structs.replace(welcome, **change), game.voice)


def test_a_guest_follows_no_redirect(table):
    game = table()

    def redirect(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = f"ws://{game.address}"
        return response

    with serve(lambda _: None, "127.0.0.1", 0, process_request=redirect) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with pytest.raises(ContentError, match="HTTP 302"):
            game.call(address=f"127.0.0.1:{server.socket.getsockname()[1]}")


def test_a_port_in_use_and_a_bad_address_are_told_plainly(table):
    game = table()
    taken = cli("host", game.path, "--no-window", "--port", game.host.door.port)
    assert taken.exit_code == 1
    assert f"127.0.0.1:{game.host.door.port}: error[cannot-listen]" in taken.stderr
    assert "two words: error[bad-address]" in cli("join", "two words", "--no-window").stderr
