"""The package as it is built, and the benchmarks."""

import json
import shutil
import subprocess
import sys

from games import REPOSITORY, ROGUELIKE, cli, cli_process, environment


def test_with_no_compiler_it_builds_whole_and_runs_interpreted(tmp_path):
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, tmp_path)
    for name in ("src", "tools"):
        shutil.copytree(
            REPOSITORY / name, tmp_path / name, ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.egg-info")
        )
    command = [sys.executable, "setup.py", "build", "--build-lib", "built"]
    subprocess.run(command, cwd=tmp_path, env=environment(CC="no-such-compiler"), capture_output=True, check=True)
    built = {"cwd": tmp_path / "built", "PYTHONPATH": str(tmp_path / "built"), "TILEWRIGHT_KERNELS": None}
    assert "(interpreted kernels)" in cli_process("--version", **built).stdout
    assert cli_process("new", tmp_path / "game", "--template", "roguelike", **built).returncode == 0
    ticks = ("--ticks", 100)
    assert cli_process("run", tmp_path / "game", *ticks, **built).stdout == cli("run", ROGUELIKE, *ticks).stdout
    assert (tmp_path / "built/tilewright/py.typed").exists()


def test_the_benchmarks_run():
    command = [sys.executable, "-m", "benchmarks", "--quick", "--json"]
    results = json.loads(subprocess.run(command, cwd=REPOSITORY, capture_output=True, check=True).stdout)["results"]
    assert [one["workload"].split(":")[0] for one in results] == [
        "Swarm",
        "Swarm100k",
        "Towers",
        "Crowd",
        "Big map",
        "Background",
        "Small tile",
        "Small game",
        "Seek",
        "Reload",
        "Tiled",
        "Dungeon",
        "Level",
        "Scaling",
        "Start",
        "Arena over the network",
        "Swarm over the network",
        "Sweep",
    ]
    alone = [one["workload"].split()[0].rstrip(":") for one in results if not one["ratios"]]
    assert alone == ["Seek", "Reload", "Arena", "Swarm"]
    assert all(time > 0 for one in results for time in one["ms"].values())
