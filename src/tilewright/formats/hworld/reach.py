"""The warning about things that the player cannot walk to."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.problems import Problems, quote
from tilewright.core.source import Span
from tilewright.formats.hworld.properties import part
from tilewright.formats.hworld.records import Layout, Level, Placement, Square, Trap

_MOST_WARNINGS = 20
_Regions = NDArray[np.int32]


class _Lost(Struct):
    """The first of the `count` things in one closed part."""

    what: str
    at: Square
    span: Span
    count: int = 0


def warn_of_unreachable(
    level: Level, solid: NDArray[np.bool_], start: Square, problems: Problems, entrances: Iterable[Square] = ()
) -> None:
    """One warning for each closed part that holds a thing, a chain or a trigger. `solid` is indexed [y, x].

    `entrances` are further squares where the player can turn up, beside those that the level names.
    """
    layout = level.layout
    regions = regions_of(~solid)
    is_reached = np.zeros(regions.max() + 1, np.bool_)
    for x, y in (start, *level.entrances, *entrances):
        if 0 <= y < solid.shape[0] and 0 <= x < solid.shape[1]:
            # From a blocked square he can still step off.
            is_reached[regions[y, x] or np.pad(regions, 1)[[y, y + 1, y + 1, y + 2], [x + 1, x, x + 2, x + 1]]] = True
    is_reached[0] = False
    reached = is_reached[regions]
    ring = np.pad(reached, 1)
    touched = reached | ring[:-2, 1:-1] | ring[2:, 1:-1] | ring[1:-1, :-2] | ring[1:-1, 2:]

    # A thing that fills its own square, such as a table, is used from beside it.
    things = np.isin(layout.upper, [ord(key) for key, mark in layout.marks.items() if mark.sort != "feature"])
    ys, xs = np.nonzero(things & ~touched)
    _, firsts, counts = np.unique(regions[ys, xs], return_index=True, return_counts=True)
    marked = zip(xs[firsts].tolist(), ys[firsts].tolist(), counts.tolist(), strict=True)
    lost: dict[int | Square, _Lost] = {regions.item(y, x): _marked(layout, x, y, count) for x, y, count in marked}
    listed: list[Placement | Trap] = [*layout.placements, *layout.traps]
    for one in listed:
        x, y = one.at
        if not reached[y, x] and not (things[y, x] and touched[y, x]):
            what = f"the trigger {one.number}" if isinstance(one, Trap) else quote(one.thing)
            # Blocked squares are in no region, so each is its own.
            lost.setdefault(regions.item(y, x) or one.at, _Lost(what, one.at, one.span)).count += 1

    for first in sorted(lost.values(), key=lambda one: one.span.start)[:_MOST_WARNINGS]:
        x, y = first.at
        message = f"the player cannot reach {first.what} at {x}, {y} from the start at {start[0]}, {start[1]}"
        message += f", nor {first.count - 1:,} more with it" if first.count > 1 else ""
        hint = f"open a way to it; or if a trap leads there, add entrances = {x}, {y} to the description"
        problems.warn(first.span, "unreachable", message, "move it off this blocked square" if solid[y, x] else hint)


def _marked(layout: Layout, x: int, y: int, count: int) -> _Lost:
    mark = layout.marks[chr(layout.upper[y, x])]
    what = f"the chain {quote(mark.name)}" if mark.sort == "chain" else quote(mark.name)
    return _Lost(what, (x, y), part(layout.rows[y], x, x + 1), count)


def regions_of(free: NDArray[np.bool_]) -> _Regions:
    """Free squares have the same number if a walk joins them. Others have 0."""
    begins = free.copy()
    begins[:, 1:] &= ~free[:, :-1]
    runs = np.cumsum(begins, dtype=np.int32).reshape(free.shape) * free
    joined = free[:-1] & free[1:] & (begins[:-1] | begins[1:])
    above, below = runs[:-1][joined], runs[1:][joined]
    roots = np.arange(runs.max() + 1, dtype=np.int32)
    # Each round hangs every group on its lowest neighbour, so that a maze too takes only a few.
    while above.size:
        np.minimum.at(roots, np.maximum(above, below), np.minimum(above, below))
        while not np.array_equal(roots, higher := roots[roots]):
            roots = higher
        above, below = roots[above], roots[below]
        above, below = above[above != below], below[above != below]
    return roots[runs]
