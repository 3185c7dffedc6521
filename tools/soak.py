"""Plays each template at random for an hour of game time, watches its memory, and verifies the recording.

`python -m tools.soak [TEMPLATE ...]`, on Linux. The rewind budget is small, so that growth beyond it shows.
"""

import gc
import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path

from tilewright.project.templates import TEMPLATES, template_names
from tilewright.timeline.opening import open_run
from tilewright.timeline.recordings.opening import open_recording
from tilewright.timeline.recordings.verifying import verify
from tilewright.timeline.recordings.writing import write_recording
from tilewright.timeline.run import Run
from tilewright.timeline.sweeps.monkey import Monkey

BUDGET, QUARTER_HOUR = 16 * 2**20, 900
MOST_GROWTH = 40
"""Megabytes in the last three quarters: the budget, and the log of commands and messages."""


def megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) / 256


def soak(name: str) -> None:
    opened = open_run(TEMPLATES / name).run
    run = Run(opened.world.content, 1, opened.world.scene, BUDGET)
    run.recipe, monkey, sizes = opened.recipe, Monkey(run), []
    for _ in range(4):
        monkey.play(QUARTER_HOUR * run.world.tick_rate)
        sizes.append(megabytes())
    with tempfile.TemporaryDirectory() as scratch:
        write_recording(run, path := Path(scratch, "hour.recording"))
        verdict = verify(open_recording(path))
    scenes = {saved.globals.scene for saved in run.history.snapshots}
    print(f"{name}: {run.world.tick:,} ticks in {len(scenes)} scenes; MB by quarter", *map(round, sizes), end="; ")
    print(f"{len(run.notices)} warnings; {'verifies' if verdict.passed else verdict}", flush=True)
    sys.exit(not verdict.passed or sizes[-1] - sizes[0] > MOST_GROWTH)


if __name__ == "__main__":
    statuses = []
    for template in sys.argv[1:] or template_names():
        (process := get_context("spawn").Process(target=soak, args=(template,))).start()
        process.join()
        statuses.append(process.exitcode)
    sys.exit(any(statuses))
