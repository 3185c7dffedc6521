"""Taking turns, and what comes of it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
OURS = "Tilewright"
Trial = Callable[[], float]
"""Does the work once, and returns its milliseconds."""


@dataclass
class Target:
    """Met if the time of `slower` over that of `faster` is within the bounds."""

    slower: str
    faster: str
    at_least: float | None = None
    at_most: float | None = None


@dataclass
class Result:
    workload: str
    milliseconds: dict[str, float]
    targets: list[Target]
    skipped: list[str] = field(default_factory=list)
    notes: dict[str, float] = field(default_factory=dict)
    megabytes: dict[str, float] = field(default_factory=dict)
    bytes_a_second: dict[str, float] = field(default_factory=dict)


def timed(work: Callable[[], object], repeats: int = 1) -> Trial:
    def trial() -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            work()
        return (time.perf_counter() - start) * 1000 / repeats

    return trial


def in_turn(trials: Mapping[str, Trial], rounds: int) -> dict[str, float]:
    """Each one's median. Taking turns spreads the machine's slow moments over them all."""
    times: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(rounds):
        for name, trial in trials.items():
            times[name].append(trial())
    return {name: median(each) for name, each in times.items()}
