"""Real processes, on a line with a round trip of 150 ms and more, which is cut now and then."""

import json
import re
import subprocess
import sys
import time

import pytest
from games import ROGUELIKE, cli_json


@pytest.fixture
def start():
    started = []

    def one(*words):
        command = [sys.executable, "-m", "tilewright", *map(str, words), "--no-window"]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield one
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("template", "scene", "guests"), [("roguelike", "Crypt", 7), ("arena", "Arena", 2), ("towers", "Brook", 2)]
)
def test_all_end_on_one_hash(start, relay, tmp_path, template, scene, guests):
    record = tmp_path / "host.recording"
    options = ["--listen", "127.0.0.1", "--port", 0, "--wait-for", guests, "--seed", 3, "--record", record]
    host = start("host", ROGUELIKE.with_name(template), "--scene", scene, *options)
    port, code = re.search(r"join 127.0.0.1:(\d+) --code (\S+)", host.stderr.readline()).groups()
    lines = [relay(int(port)) for _ in range(guests)]
    players = [
        start(
            "join",
            f"127.0.0.1:{line.port}",
            "--code",
            code,
            "--name",
            f"G{index}",
            "--monkey",
            *["--record", tmp_path / "guest.recording"] * (not index),
        )
        for index, line in enumerate(lines)
    ]
    for player in players:
        assert "Joined as player" in player.stderr.readline()
    for index in (0, -1):
        time.sleep(2)
        lines[index].cut()
        assert any("Back in the game" in line for line in players[index].stderr)
    time.sleep(2)
    host.terminate()
    ends = [process.communicate(timeout=60) for process in (host, *players)]
    assert [process.returncode for process in (host, *players)] == [0] * (guests + 1), ends
    assert not any("mismatch" in errors for _, errors in ends)
    (last,) = {re.search(r"hash: (\w+)", printed)[1] for printed, _ in ends}
    for kept in (record, tmp_path / "guest.recording"):
        assert cli_json("replay", kept, "--verify", "--json")["hash"] == last


def test_a_monkey_that_presses_quit_plays_on(start, tmp_path):
    quit_button = {"name": "Leave", "components": {"Button": {"do": "Game Quit"}}}
    (tmp_path / "scenes").mkdir()
    (tmp_path / "game.json").write_text('{"format": 1, "start": "Menu"}')
    (tmp_path / "scenes/Menu.json").write_text(json.dumps({"format": 1, "entities": [quit_button]}))
    host = start("host", tmp_path, "--port", 0, "--seed", 1, "--ticks", 120)
    address = re.search(r"join (127.0.0.1:\d+)", host.stderr.readline())[1]
    printed, errors = start("join", address, tmp_path, "--monkey").communicate(timeout=60)
    assert "tick: 120" in printed, errors
