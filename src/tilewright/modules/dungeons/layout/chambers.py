"""Puts a chamber of random size at a random place in each plot."""

from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.boxes import Box, X, Y
from tilewright.modules.dungeons.layout.plots import Division
from tilewright.modules.dungeons.layout.sizes import Sizes


def place_chambers(division: Division, sizes: Sizes, stream: Stream) -> list[Box]:
    shapes = [_shape(plot, sizes, stream) for plot in division.plots]
    columns, rows = (
        _place_along(axis, division, [shape[axis] for shape in shapes], sizes.corridor, stream) for axis in (X, Y)
    )
    return list(zip(columns, rows, strict=True))


def _shape(plot: Box, sizes: Sizes, stream: Stream) -> tuple[int, int]:
    width, height = (stream.between(min(sizes.low, len(side)), min(sizes.high, len(side))) for side in plot)
    # A much longer room would pass for a corridor.
    return min(width, 2 * height + 1), min(height, 2 * width + 1)


def _place_along(axis: int, division: Division, sides: list[int], corridor: int, stream: Stream) -> list[range]:
    """No corridor can turn inside one wall, so the first chambers either side of such a cut must face each other.

    Their plots start level, so that is always possible, provided no chamber goes further than the next can follow.
    """
    leaders = {cut.after[0]: cut.before[0] for cut in division.cuts if cut.axis != axis and not cut.is_lane}
    furthest = [plot[axis].stop - side for plot, side in zip(division.plots, sides, strict=True)]
    for follower in sorted(leaders, reverse=True):
        leader = leaders[follower]
        furthest[leader] = min(furthest[leader], furthest[follower] + sides[follower] - corridor)

    spans: list[range] = []
    for index, side in enumerate(sides):
        first, last = division.plots[index][axis].start, furthest[index]
        if index in leaders:
            faced = spans[leaders[index]]
            first, last = max(first, faced.start + corridor - side), min(last, faced.stop - corridor)
        start = stream.between(first, last)
        spans.append(range(start, start + side))
    return spans
