"""The time of a tick of the swarm's walkers."""

import json
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import tilewright
from benchmarks.peers import pygame_swarm
from benchmarks.timing import HERE, OURS, Result, Target, Trial, in_turn, timed

_WARM_UP = 70
_PEERS = HERE / "peers"


def _swarm_rows() -> list[str]:
    scene = json.loads((HERE / "swarm/scenes/Swarm.json").read_text("utf-8"))
    return list(scene["entities"][0]["components"]["Tilemap"]["tiles"])


def _printed_time(*command: object) -> float:
    """A peer in another language times itself, and prints the milliseconds of a tick last."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True)
    return float(done.stdout.split()[-1])


def _other_languages(folder: Path, ticks: int) -> dict[str, Trial | None]:
    rows = folder / "map.txt"
    rows.write_text("\n".join(_swarm_rows()) + "\n")
    commands: dict[str, list[object] | None] = dict.fromkeys(("Godot 3", "LuaJIT", "C"))
    if godot := shutil.which("godot3-server"):
        commands["Godot 3"] = [godot, "--path", folder, "--script", _PEERS / "swarm.gd"]
    if luajit := shutil.which("luajit"):
        commands["LuaJIT"] = [luajit, _PEERS / "swarm.lua"]
    if compiler := shutil.which("cc"):
        subprocess.run([compiler, "-O2", "-o", folder / "swarm", _PEERS / "swarm.c", "-lm"], check=True)
        commands["C"] = [folder / "swarm"]
    return {
        name: partial(_printed_time, *command, rows, _WARM_UP, ticks // (4 if name == "Godot 3" else 1))
        if command
        else None
        for name, command in commands.items()
    }


def swarm(quick: bool) -> Result:
    game, peer = tilewright.load(HERE / "swarm"), pygame_swarm.Swarm(_swarm_rows())
    game.step(_WARM_UP)
    ticks, worst = (4 if quick else 480), [0.0]

    def ours() -> float:
        times = []
        for _ in range(ticks):
            start = time.perf_counter()
            game.step()
            times.append((time.perf_counter() - start) * 1000)
        worst.append(max(times))
        return sum(times) / ticks

    with tempfile.TemporaryDirectory() as folder:
        others = _other_languages(Path(folder), ticks)
        trials = {OURS: ours, "pygame-ce": timed(peer.tick, ticks // 4)}
        times = in_turn(trials | {name: trial for name, trial in others.items() if trial}, 1 if quick else 9)
    targets = [Target("pygame-ce", OURS, at_least=50), Target("LuaJIT", OURS, at_least=1), Target(OURS, "C", at_most=3)]
    skipped = [name for name, trial in others.items() if not trial]
    return Result("Swarm: a tick of 10,000 walkers", times, targets, skipped, {"our worst tick": max(worst)})
