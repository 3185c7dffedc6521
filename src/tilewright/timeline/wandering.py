"""Seeded random play, for a demonstration of a game that has none of its own."""

from tilewright.core.random import Stream
from tilewright.timeline.run import Run


def wander(run: Run, ticks: int) -> None:
    stream = Stream(run.world.seed, "wandering")
    while ticks > 0:
        length = min(ticks, stream.between(1, max(1, run.world.tick_rate // 2)))
        run.hold(1, ("left", "right", "up", "down")[stream.below(4)], length)
        for _ in range(length):
            run.step()
        ticks -= length
