"""What can be fuzzed. Each `read` takes any bytes as far as a user could, and must not raise."""

import importlib
import json
import os
import pkgutil
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import xxhash
import zstandard

import tilewright
from tilewright import ContentError
from tilewright.core.commands import Aim, Choose, Down, Join
from tilewright.core.problems import Problems
from tilewright.net import protocol
from tilewright.project import packs
from tilewright.project.shipping.packing import pack_of
from tilewright.project.templates import TEMPLATES
from tilewright.timeline.opening import dump_path, open_run
from tilewright.timeline.packing.packing import pack
from tilewright.timeline.recordings.file import Head, encoded
from tilewright.timeline.recordings.opening import open_recording, world_of
from tilewright.timeline.recordings.verifying import verify
from tilewright.timeline.recordings.writing import record

REPOSITORY = Path(__file__).parents[2]
KEEPSAKE = REPOSITORY / "tests/time_travel/fixtures/keepsake"
_LONGEST_SEED = 6_000
_TMJ = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8}
_OBJECT = {
    "id": 1,
    "x": 1,
    "y": 2,
    "polygon": [{"x": 0, "y": 0}],
    "properties": [{"name": "a", "type": "int", "value": 1}],
}
_TMJ |= {
    "tilesets": [
        {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "a.png", "tiles": [{"id": 0, "animation": []}]}
    ],
    "layers": [
        {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 0]},
        {"type": "objectgroup", "objects": [_OBJECT]},
    ],
}
_TMX = """\
<map orientation="isometric" width="2" height="1" tilewidth="8" tileheight="8" infinite="1"><tileset firstgid="1"
tilewidth="8" tileheight="8"><image source="a.png"/><tile id="0"><animation><frame tileid="1"
duration="9"/></animation></tile></tileset><group opacity="0.5"><layer width="2" height="1"><data
encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer></group><layer width="1"
height="1"><data encoding="base64" compression="zlib">eJxjZGBgAAAACAAC</data></layer><objectgroup><object id="1"
gid="1" x="1" y="2" rotation="9"><properties><property name="a" type="float"
value="1"/></properties></object><object id="2"><polygon points="0,0 1,1
0,1"/></object></objectgroup><imagelayer><image source="a.png"/></imagelayer></map>"""
_FLARE_MAP = """[header]\nwidth=2\nheight=2\nspawnpoint=0,0,1
[layer]\nid=collision\nformat=dec\ndata=\n0,1,\n0,0\n[layer]\nid=object\nformat=hex\ndata=\n00,1f\n00,00
[enemy]\ntype=rat\nspawnpoint=1,1,1\n[npc]\nid=smith\nposition=0,1
[event]\ntype=run_once\nlocation=0,1,1,1\nmsg=Hello\nshakycam=9\nmapmod=collision,1,0,0\nintermap=a.txt,0,0\n"""


class Target(NamedTuple):
    seeds: list[bytes]
    read: Callable[[bytes], None]


def import_the_readers() -> None:
    for package in ("formats", "project", "timeline", "modules.scripting"):
        for module in pkgutil.walk_packages(
            importlib.import_module(f"tilewright.{package}").__path__, f"tilewright.{package}."
        ):
            if ".sweeps" not in module.name:
                importlib.import_module(module.name)


def _samples(*patterns: str) -> list[bytes]:
    paths = (
        path for top in (TEMPLATES, REPOSITORY / "examples", KEEPSAKE) for one in patterns for path in top.rglob(one)
    )
    return [path.read_bytes() for path in sorted(paths) if path.stat().st_size < _LONGEST_SEED]


def _game(scratch: Path) -> Path:
    os.environ["TILEWRIGHT_HOME"] = str(scratch / "home")
    (game := scratch / "game").mkdir()
    (game / "game.json").write_text('{"format": 1, "start": "Main", "view": [64, 64], "vars": {"gold": 1}}')
    for name, text in (
        ("scenes/Main", '"entities": [{"name": "Player", "prefab": "Hero"}]'),
        ("prefabs/Hero", '"components": {"GridMovement": {}, "Health": {}}'),
    ):
        (game / name).parent.mkdir()
        (game / f"{name}.json").write_text(f'{{"format": 1, {text}}}')
    shutil.copyfile(TEMPLATES / "empty/assets/rat.png", game / "a.png")
    return game


def _use(path: Path, data: bytes) -> None:
    """Most inputs are only read, which is many times as quick as playing them."""
    with suppress(ContentError):
        dump_path(path, Problems())
    if len(data) % 8 == 0 or path.is_dir():
        tilewright.check(path)
        with suppress(ContentError):
            game = tilewright.api.Game(open_run(path).run, [])
            game.step(3)
            game.picture(size=(64, 64))


def _file(name: str, seeds: Callable[[], list[bytes]], scratch: Path, beside: Path | None = None) -> Target:
    path = _game(scratch) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if beside:
        shutil.copytree(beside, path.parent, dirs_exist_ok=True)

    def read(data: bytes) -> None:
        path.write_bytes(data)
        _use(path, data)

    return Target(seeds(), read)


def _in_a_component(
    component: Callable[[str], dict[str, object]], seeds: Callable[[], list[bytes]], scratch: Path
) -> Target:
    game = _game(scratch)

    def read(data: bytes) -> None:
        entity = {"name": "Player", "prefab": "Hero", "components": component(data.decode(errors="replace"))}
        (game / "a.lua").write_bytes(data)
        (game / "scenes/Main.json").write_text(json.dumps({"format": 1, "entities": [entity]}))
        _use(game, data)

    return Target(seeds(), read)


def _wiring(text: str) -> dict[str, object]:
    sort, text = text[:1], text[1:]
    return (
        {"Text": {"text": text}}
        if sort == "t"
        else {"Trigger": {"on": "start", "do": []} | {{"i": "if", "o": "on"}.get(sort, "do"): text}}
    )


def _wiring_seeds() -> list[bytes]:
    lines = re.findall(rb'"(if|on|do|text)": \[?"([^"]*)"', b"".join(_samples("*.json")))
    return sorted({key[:1] + line for key, line in lines})


def _recording(scratch: Path) -> Target:
    """What is fuzzed is behind the checksum and the compression."""
    game, path = _game(scratch), scratch / "a.recording"
    run = open_run(game).run
    run.keep_journal()
    for command in (Down(1, "left"), Join(2, "A"), Aim(1, 2, 3)):
        run.issue(command)
        run.step()
    mark, head, body = encoded(*record(run, scratch)).split(b"\n", 2)

    def read(data: bytes) -> None:
        body = zstandard.compress(msgspec.msgpack.encode({"sources": [], "recording": data}))
        line = msgspec.structs.replace(
            msgspec.json.decode(head, type=Head), bytes=0, checksum=xxhash.xxh3_64_hexdigest(body)
        )
        path.write_bytes(b"\n".join((mark, msgspec.json.encode(line), body)))
        with suppress(ContentError):
            if (replay := open_recording(path, game)).recording.last_tick < 1_000:
                verify(replay)

    return Target([msgspec.msgpack.decode(zstandard.decompress(body))["recording"]], read)


def _world(scratch: Path) -> Target:
    """As a save holds it, and as a host sends it."""
    opened, seeds = open_run(max(KEEPSAKE.glob("tests/*.playtest"), key=lambda path: path.stat().st_size)), []
    run = opened.run
    for _ in opened.script() or ():
        seeds += [pack(run.world)] if run.world.tick % 150 == 1 else []

    def read(data: bytes) -> None:
        with suppress(ContentError):
            run.begin_from(world_of(data, run.world.content, "a", []), data)
            game = tilewright.api.Game(run, [])
            game.step(2)
            game.picture(size=(64, 64))

    return Target(seeds, read)


def _network(scratch: Path) -> Target:
    run, commands = open_run(_game(scratch)).run, (Down(2, "up"), Aim(2, 1, 1), Choose(2, 1, "Button", 0))
    messages = [
        protocol.Hello("1", "A"),
        protocol.Press(1, 2, commands),
        protocol.Welcome(1, "", protocol.compressed(b"a"), ""),
    ]
    messages += [
        protocol.Ticks(9, {3: (*commands, Join(2, "A"))}, {120: "a"}, 1, 1, 1),
        protocol.Offer("", "", "", {}, {"a": ""}, []),
    ]

    def read(data: bytes) -> None:
        for decode in (protocol.from_guest, protocol.from_host):
            with suppress(protocol.BadMessage):
                message = decode(data)
                if isinstance(message, protocol.Welcome):
                    protocol.expanded(message.state)
                elif isinstance(message, protocol.Press | protocol.Ticks):
                    lists = [message.commands] if isinstance(message, protocol.Press) else message.commands.values()
                    for command in (one for each in lists for one in each):
                        protocol.check_command(command, run.world.content.settings)
                        run.issue(command)
                    run.step()

    return Target(list(map(protocol.encode, messages)), read)


def _pack(scratch: Path) -> Target:
    os.environ["TILEWRIGHT_HOME"] = str(scratch)

    def read(data: bytes) -> None:
        (scratch / "a.zip").write_bytes(data)
        with suppress(ContentError):
            shutil.rmtree(packs.folder_of(scratch / "a.zip").parent)

    return Target([pack_of({"game.json": b"{}", "scenes/a.json": b"[" * 99})], read)


def _of(*patterns: str) -> Callable[[], list[bytes]]:
    return partial(_samples, *patterns)


TARGETS: dict[str, Callable[[Path], Target]] = {
    "scene": partial(_file, "scenes/Main.json", _of("scenes/*.json")),
    "prefab": partial(_file, "prefabs/Hero.json", _of("prefabs/**/*.json")),
    "wiring": partial(_in_a_component, _wiring, _wiring_seeds),
    "lua": partial(_in_a_component, lambda _: {"Script": {"file": "a.lua"}}, _of("*.lua")),
    "playtest": partial(_file, "tests/a.playtest", _of("*.playtest")),
    "tmx": partial(_file, "a.tmx", lambda: [_TMX.encode(), *_samples("*.tmx", "*.tsx")]),
    "tmj": partial(_file, "a.tmj", lambda: [json.dumps(_TMJ).encode()]),
    "powers": partial(_file, "powers/powers.txt", _of("powers.txt")),
    "enemy": partial(_file, "enemies/rat.txt", _of("enemies/*.txt")),
    "flare-map": partial(_file, "maps/a.txt", lambda: [_FLARE_MAP.encode()]),
    "level": partial(_file, "data/a.lvl", _of("*.lvl", "*.props")),
    "sects": partial(_file, "data/beings.sects", _of("*.sects")),
    "background": partial(_file, "backgrounds/background2-1.ini", _of("*.ini")),
    "tower-map": partial(_file, "maps/A/properties.json", _of("properties.json"), beside=KEEPSAKE / "maps/Field"),
    "recording": _recording,
    "world": _world,
    "network": _network,
    "pack": _pack,
}
