"""Each limit refuses quickly and by name, in a process that has little memory and little time."""

import json
import os
import struct
import subprocess
import sys
import zipfile

import pytest
import xxhash
from games import entity, environment

resource = pytest.importorskip("resource")
MOST_BYTES, MOST_SECONDS = 2**30, 20


def scripted(body):
    return {"scripts/a.lua": f"function start(self) {body} end"}, entity("Thing", Script={"file": "a.lua"})


def picture(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height) + bytes(9) + b"IEND\xaeB`\x82"


def prefabs(count, each):
    return {
        f"prefabs/P{number}.json": {"format": 1, **(each(f"P{number + 1}") if number < count else {})}
        for number in range(count + 1)
    }


def spawner(prefab):
    return {"children": [{"prefab": prefab}] * 10}


def trigger(**keys):
    return entity("Thing", Trigger={"on": "start", "do": "Remove"} | keys)


TMX = '<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="8" tileheight="8">{1}</map>'
TILED = entity("Map", Tilemap={"map": "a.tmx"})
A_MILLION = {"prefabs/All.json": {"format": 1, "children": [{"prefab": "P0"}] * 9}}
ECHO = {"on": "message Go", "do": ["Send Go", "Send Go"]}
CASES = {
    "json nesting": ("64", {"prefabs/Deep.json": "[" * 10**6}),
    "xml nesting": ("64", {"a.tmx": TMX.format(1, "<group>" * 10**5)}, TILED),
    "prefab nesting": ("64", prefabs(200, lambda following: {"prefab": following})),
    "children nesting": ("64", prefabs(200, lambda following: {"children": [{"prefab": following}]})),
    "expression nesting": ("64", {}, trigger(**{"if": "(" * 10**5 + "1" + ")" * 10**5})),
    "tiled side": ("4,096", {"a.tmx": TMX.format(10**6, "")}, TILED),
    "typed side": ("4,096", {}, entity("Map", Tilemap={"tiles": ["0 " * 4_097]})),
    "dungeon side": ("4,096", {}, entity("Map", Tilemap={}, DungeonGenerator={"width": 10**6, "height": 10**6})),
    "level side": ("4096", {"data/a.lvl": "section description\nwidth = 999999\nheight = 999999\nend section\nQ\n"}),
    "flare map side": (
        "256",
        {"maps/a.txt": "[header]\nwidth=999999\nheight=999999\n[layer]\ntype=collision\ndata=\n0\n"},
    ),
    "picture side": ("16,384", {"a.png": picture(10**6, 10**6)}, entity("Thing", Sprite={"image": "a.png"})),
    "entities in files": ("1,000,000", prefabs(9, spawner), {"prefab": "P0"}),
    "entities spawned": ("1,000,000", prefabs(5, spawner) | A_MILLION, trigger(do="Spawn All")),
    "messages": ("100,000", {}, entity("Echo", Trigger=ECHO), trigger(do="Send Go")),
    "script instructions": ("10,000,000", *scripted("while true do end")),
    "script memory": ("64 MB", *scripted("local t = {} for i = 1, 1e6 do t[i] = ('x'):rep(1e5) .. i end")),
}


def refusal(*words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS,) * 2)

    command = [sys.executable, "-m", "tilewright", *map(str, words)]
    done = subprocess.run(command, preexec_fn=cap, env=environment(), capture_output=True, text=True, timeout=300)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr[-2_000:]
    return done.stderr


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(folder, case):
    figure, files, *entities = CASES[case]
    assert figure in refusal("run", folder(*entities, files=files), "--ticks", 30)


def test_a_file_past_64_mb(folder):
    game = folder()
    os.truncate(game / "scenes/Main.json", 2**32)
    assert "64 MB" in refusal("run", game)


def test_a_pack_that_unpacks_past_256_mb(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("game.json", "")
        archive.filelist[0].file_size = 2**31
    assert "256 MB" in refusal("run", tmp_path / "a.zip")


def test_a_recording_that_unpacks_past_256_mb(tmp_path):
    body = b"\x28\xb5\x2f\xfd\xe0" + (2**40).to_bytes(8, "little")
    head = {
        "format": 1,
        "engine": "",
        "game": "",
        "scene": "",
        "tick": 0,
        "seconds": 0,
        "checksum": xxhash.xxh3_64_hexdigest(body),
    }
    (tmp_path / "a.recording").write_bytes(b"Tilewright recording\n" + json.dumps(head).encode() + b"\n" + body)
    assert "256 MB" in refusal("replay", tmp_path / "a.recording", "--verify")
