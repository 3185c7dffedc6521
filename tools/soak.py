"""Plays each template at random for an hour of game time, watches its memory, and verifies the recording.

`python -m tools.soak [TEMPLATE ...]`, on Linux. The rewind budget is small, so that growth beyond it shows.
"""

import gc
import sys
import tempfile
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

from tilewright.core.commands import Do
from tilewright.core.source import typed_text
from tilewright.project.templates import TEMPLATES, template_names
from tilewright.timeline.opening import open_run
from tilewright.timeline.recordings.opening import open_recording
from tilewright.timeline.recordings.verifying import verify
from tilewright.timeline.recordings.writing import write_recording
from tilewright.timeline.run import Run
from tilewright.timeline.sweeps.monkey import Monkey

BUDGET, QUARTER_HOUR = 16 * 2**20, 900
STAY = 180
"""Seconds before it is put in the next scene, since it would find few by itself."""
MOST_GROWTH = 24
"""Megabytes in the last three quarters: the budget, and the log of commands and messages."""


def megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) / 256


def soak(name: str) -> None:
    opened = open_run(TEMPLATES / name).run
    run = Run(opened.world.content, 1, opened.world.scene, BUDGET)
    run.recipe, monkey, sizes = opened.recipe, Monkey(run), []
    scenes = cycle(opened.world.content.scenes)
    for _ in range(4):
        for _ in range(QUARTER_HOUR // STAY):
            monkey.play(STAY * run.world.tick_rate)
            run.issue(Do(1, typed_text("soak", f"Game Restart '{next(scenes)}'")))
        sizes.append(megabytes())
    with tempfile.TemporaryDirectory() as scratch:
        write_recording(run, path := Path(scratch, "hour.recording"))
        verdict = verify(open_recording(path))
    seen = {saved.globals.scene for saved in run.history.snapshots}
    print(f"{name}: {run.world.tick:,} ticks in {len(seen)} scenes; MB by quarter", *map(round, sizes), end="; ")
    print(f"{len(run.notices)} warnings; {'verifies' if verdict.passed else verdict}", flush=True)
    sys.exit(not verdict.passed or sizes[-1] - sizes[0] > MOST_GROWTH)


if __name__ == "__main__":
    statuses = []
    for template in sys.argv[1:] or template_names():
        (process := get_context("spawn").Process(target=soak, args=(template,))).start()
        process.join()
        statuses.append(process.exitcode)
    sys.exit(any(statuses))
