"""Runs a sweep from start to end."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from tilewright.core.problems import Problem
from tilewright.timeline.sweeps.extras import require_extra
from tilewright.timeline.sweeps.failures import Failures
from tilewright.timeline.sweeps.journal import Journal
from tilewright.timeline.sweeps.plan import Plan, Task
from tilewright.timeline.sweeps.preparing import Prepared, prepare
from tilewright.timeline.sweeps.processes import core_count, in_processes
from tilewright.timeline.sweeps.results import Results, Row
from tilewright.timeline.sweeps.runner import Runner

Tell = Callable[[str | Problem], None]


class Progress(Struct, frozen=True):
    """`done` and `failed` include the runs that were `resumed`."""

    done: int
    total: int
    failed: int
    resumed: int


def run_sweep(
    plan: Plan,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    resumable: bool = True,
    progress: Callable[[Progress], None] = lambda _: None,
    tell: Tell = lambda _: None,
) -> Results:
    """Raises ContentError if the game or a value is wrong, and SweepError if the runs cannot go on.

    `progress` is called before the first run and after each; whatever it raises stops the sweep, which the same plan
    then resumes. `tell` gets the game's warnings, and notes for a person. Call `forget_progress` on the results.
    One that is not `resumable` keeps no file.
    """
    if scheduler:
        require_extra("cluster")
    prepared = prepare(plan)
    for warning in prepared.warnings:
        tell(warning)
    plan, journal = prepared.plan, Journal(prepared.sample.content.files.root, prepared.fingerprint)
    tasks = [(combination, seed) for combination in range(plan.combinations) for seed in plan.seeds]
    known = journal.read() if resumable else {}
    rows = {task: known[task] for task in tasks if task in known}
    if rows:
        tell(f"Resuming: {len(rows):,} of {len(tasks):,} runs are done already.")
    elif resumable and journal.has_others():
        tell("An unfinished sweep of this game had other files or options, so none of its results are used.")
    resumed, failed, is_kept = len(rows), sum(row.status != "ok" for row in rows.values()), resumable
    progress(Progress(resumed, len(tasks), failed, resumed))
    failures = Failures(Path(plan.failures), prepared.fingerprint) if plan.failures else None
    runner, jobs = Runner(plan, prepared.files, failures), jobs or core_count()
    left = [task for task in tasks if task not in rows]
    playing = (
        _on_cluster(scheduler, prepared, left, tell) if scheduler and left else in_processes(runner.play, left, jobs)
    )
    with closing(playing):
        for row in playing:
            is_kept = is_kept and _keep(row, journal, tell)
            rows[row.task], failed = row, failed + (row.status != "ok")
            progress(Progress(len(rows), len(tasks), failed, resumed))
    ordered = [rows[task] for task in tasks]
    recordings = _record(ordered, runner, failures, jobs, tell) if failures else {}
    return Results(plan, prepared.values, ordered, recordings, journal.path)


def _on_cluster(address: str, prepared: Prepared, tasks: Sequence[Task], tell: Tell) -> Generator[Row, None, None]:
    from tilewright.timeline.sweeps.cluster import on_cluster
    from tilewright.timeline.sweeps.parcel import pack

    return on_cluster(address, pack(prepared), tasks, tell)


def _record(rows: Sequence[Row], runner: Runner, failures: Failures, jobs: int, tell: Tell) -> dict[Task, Path]:
    """A failure on a cluster is played again here, so that its recording leads to the game on this machine."""
    paths = {row.task: failures.path_of(row.task) for row in rows if row.problem and row.tick is not None}
    if missing := [task for task, path in paths.items() if not os.path.isfile(path)]:
        tell(f"Playing {len(missing):,} of the failures again, to record them.")
        with closing(in_processes(runner.record, missing, jobs)) as recording:
            troubles = {row.problem.message: row.problem for row in recording if row.problem}
        for trouble in troubles.values():
            tell(trouble)
    return {task: path for task, path in paths.items() if os.path.isfile(path)}


def _keep(row: Row, journal: Journal, tell: Tell) -> bool:
    try:
        journal.add(row)
    except OSError as failure:
        tell(f"This sweep cannot be resumed from here on: {journal.path} cannot be written ({failure.strerror}).")
        return False
    return True
