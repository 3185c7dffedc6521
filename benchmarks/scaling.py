"""What ten times the input costs each reader, in time and in memory."""

import json
import shutil
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tilewright
from benchmarks.timing import HERE, Result, Target

Texts = dict[str, str]
_MOST = 15


def _scene(entities: list[Any], **more: Any) -> Texts:
    return {"scenes/Main.json": json.dumps({"format": 1, "entities": entities}, indent=1), **more}


def _each(count: int, line: str) -> str:
    return "".join(line.replace("N", str(number)).replace("M", str(number + 1)) for number in range(count))


def _entities(count: int) -> Texts:
    wired = ({"Trigger": {"on": f"touch E{number // 2}", "do": f"E{number // 3} Disable"}} for number in range(count))
    return _scene([{"name": f"E{number}", "at": [number, 0], "components": one} for number, one in enumerate(wired)])


def _objects(count: int) -> Texts:
    objects = _each(count, '<object id="M" name="oN" x="N" y="1" width="8" height="8"/>\n')
    size = 'width="9" height="9" tilewidth="8" tileheight="8"'
    tiled = f'<map orientation="orthogonal" {size}><objectgroup>{objects}</objectgroup></map>'
    return _scene([{"components": {"Tilemap": {"map": "a.tmx"}}}]) | {"a.tmx": tiled}


def _waves(count: int) -> Texts:
    config = json.loads((HERE / "towers/maps/Snake/properties.json").read_text())
    config["waves"] = [{"enemies": [config["waves"][0]["enemies"][0] | {"amount": 1}]}] * count
    return {"maps/Snake/properties.json": json.dumps(config, indent=1), "prefabs/Rat.json": '{"format": 1}'}


def _pieces(count: int, name: str, text: str) -> Texts:
    return {name.replace("N", str(number)): text.replace("N", str(number)) for number in range(count)}


_INPUTS: dict[str, tuple[int, Callable[[int], Texts]]] = {
    "entities": (500, _entities),
    "mistakes": (200, lambda n: _scene([{"name": f"E{one}", "prefab": f"Nothing{one}"} for one in range(n)])),
    "misspelt names": (
        200,
        lambda n: {name: text.replace("touch E", "touch F") for name, text in _entities(n).items()},
    ),
    "prefabs": (200, lambda n: _pieces(n, "prefabs/PN.json", '{"format": 1, "components": {"Health": {}}}')),
    "mods": (30, lambda n: _pieces(n, "mods/mN/prefabs/PN.json", '{"format": 1, "replace": true}')),
    "playtest steps": (1_000, lambda n: {"tests/a.playtest": _each(n, "hold left M\nexpect Game.Tick > N\n")}),
    "Tiled objects": (500, _objects),
    "powers": (100, lambda n: {"powers/powers.txt": _each(n, "id=N\nname=pN\ntype=effect\npost_power=0\n")}),
    "sections": (200, lambda n: {"data/things.sects": _each(n, "begin section tN\nname = t N\nend section\n")}),
    "background layers": (100, lambda n: {"backgrounds/a.ini": "[background2]\n" + _each(n, "[lN]\nimage=a.png\n")}),
    "waves": (200, _waves),
    "Lua lines": (
        500,
        lambda n: (
            _scene([{"components": {"Script": {"file": "a.lua"}}}])
            | {"scripts/a.lua": _each(n, "function fN() Game.Send('a') end\n")}
        ),
    ),
}


def _cost(texts: Texts, game: Path) -> tuple[float, float]:
    """The least of three checks' milliseconds, and the peak in megabytes of a fourth."""
    if any(name.startswith("maps/") for name in texts):
        shutil.copytree(HERE / "towers/maps", game / "maps")
    for name, text in ({"game.json": '{"format": 1, "start": "Main"}'} | _scene([]) | texts).items():
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(text)
    times = []
    for _ in range(3):
        began = time.process_time()
        tilewright.check(game)
        times.append(1000 * (time.process_time() - began))
    tracemalloc.start()
    tilewright.check(game)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(min(times), 0.001), peak / 2**20


def readers(quick: bool) -> Result:
    result = Result("Scaling: `check` of ten times the input", {}, [])
    with tempfile.TemporaryDirectory() as scratch:
        for name, (usual, write) in _INPUTS.items():
            names = []
            for count in (1, 10) if quick else (usual, 10 * usual):
                names.append(its := f"{count:,} {name}")
                result.milliseconds[its], result.megabytes[its] = _cost(write(count), Path(scratch, its))
            result.targets.append(Target(names[1], names[0], at_most=_MOST))
    return result
