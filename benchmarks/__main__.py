"""Runs each workload beside its peers, and prints medians and ratios."""

import argparse
import json
from typing import Any

from benchmarks import backgrounds, drawing, loading, meeting, playing, reloading, scaling, swarming, sweeping
from benchmarks.timing import Result
from tilewright.core.kernels import kernel_mode

WORKLOADS = {
    "swarm": swarming.swarm,
    "swarm-100k": swarming.large_swarm,
    "towers": swarming.towers,
    "crowd": drawing.crowd,
    "big-map": drawing.big_map,
    "background": backgrounds.layers,
    "small-tile": backgrounds.small_tile,
    "small-game": playing.small_game,
    "seek": playing.seek,
    "reload": reloading.reload,
    "tiled": loading.tiled,
    "dungeon": loading.dungeon,
    "level": loading.level,
    "scaling": scaling.readers,
    "start": loading.start,
    "net-arena": meeting.arena,
    "net-swarm": meeting.swarm,
    "sweep": sweeping.sweep,
}


def report(result: Result) -> dict[str, Any]:
    times, ratios = result.milliseconds, []
    for target in result.targets:
        if target.slower in times and target.faster in times:
            ratio = times[target.slower] / times[target.faster]
            met = (target.at_least or ratio) <= ratio <= (target.at_most or ratio)
            bounds = {"atLeast": target.at_least, "atMost": target.at_most}
            ratios.append({"of": target.slower, "to": target.faster, "ratio": ratio, **bounds, "met": met})
    return {
        "workload": result.workload,
        "ms": times,
        "mb": result.megabytes,
        **({"bytesASecond": result.bytes_a_second} if result.bytes_a_second else {}),
        "ratios": ratios,
        "skipped": result.skipped,
        **result.notes,
    }


def print_report(result: Result) -> None:
    print(f"\n{result.workload}")
    for name, value in (result.milliseconds | result.notes).items():
        print(f"  {name:<34}{value:>10.3f} ms")
    for name, value in result.megabytes.items():
        print(f"  {name:<34}{value:>10.1f} MB")
    for name, value in result.bytes_a_second.items():
        print(f"  {name:<34}{value:>10.0f} bytes a second")
    for name in result.skipped:
        print(f"  {name:<34}   skipped: not installed")
    for one in report(result)["ratios"]:
        bound = f"at least {one['atLeast']}" if one["atLeast"] else f"at most {one['atMost']}"
        verdict = "met" if one["met"] else "MISSED"
        print(f"  {one['of']} / {one['to']} = {one['ratio']:.2f}  (target {bound}: {verdict})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"any of {', '.join(WORKLOADS)}; by default all")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--quick", action="store_true", help="only see that they run; the figures mean nothing")
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(WORKLOADS):
        parser.error(f"there is no workload {', '.join(sorted(unknown))}; choose from {', '.join(WORKLOADS)}")
    results = (WORKLOADS[name](options.quick) for name in options.workloads or WORKLOADS)
    if options.json:
        print(json.dumps({"kernels": kernel_mode(), "results": [report(result) for result in results]}, indent=2))
        return
    print(f"Kernels are {kernel_mode()}.")
    for result in results:
        print_report(result)


main()
