"""Finds the route on a waypoints layer."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.problems import ContentError, error
from tilewright.formats.towers.config import Cell, LayerRole

_Mask = NDArray[np.bool_]
_STEPS = ((0, -1), (0, 1), (1, 0), (-1, 0))
"""Up, down, right, left: the order that settles which of two equally short ways is taken."""
_MOST_COMPARED = 1000


def find_route(role: LayerRole, gids: NDArray[np.uint32]) -> tuple[Cell, ...] | None:
    """`gids` have no flip bits. Reports why there is none, or raises ContentError."""
    entry = role.entry
    errors = entry.problems.errors
    start, end = _place(role, "start", gids), _place(role, "end", gids)
    marked = _way(role, gids)
    if entry.problems.errors > errors:
        return None
    for x, y in filter(None, (start, end)):
        marked[y, x] = True
    if start is None or end is None:
        start, end = _tips(role, gids, marked, start, end)
    if start == end:
        entry.error("end", "broken-route", f"is the same cell as the start, {_shown(start)}", "move one of them")
        return None
    before = _explore(marked, start, end)
    if end not in before:
        last, resumed = _gap(before, _explore(marked, end, start))
        message = f"{entry.path}: the route from {_shown(start)} ends at {_shown(last)}, short of its end {_shown(end)}"
        raise error(entry.span, "broken-route", message, _how_to_join(role, last, resumed, gids, marked))
    route = [end]
    while route[-1] != start:
        route.append(before[route[-1]])
    return tuple(reversed(route))


def _shown(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def _cells(mask: _Mask) -> list[Cell]:
    """The first few, in row order."""
    return [(x, y) for y, x in np.argwhere(mask)[:5].tolist()]


def _listed(mask: _Mask) -> str:
    cells = _cells(mask)
    return ", ".join(map(_shown, cells[:4])) + (", …" if cells[4:] else "")


def _painted_with(gids: NDArray[np.uint32]) -> str:
    used = np.unique(gids[gids != 0]).tolist()
    return f"the layer is painted with {', '.join(map(str, used[:8]))}" if used else "the layer is empty"


def _place(role: LayerRole, key: str, gids: NDArray[np.uint32]) -> Cell | None:
    marker, (height, width) = role.markers.get(key), gids.shape
    if isinstance(marker, tuple) and not (marker[0] < width and marker[1] < height):
        hint = f"the map is {width} by {height} cells, counted from 0"
        role.entry.error(key, "out-of-range", f"is {_shown(marker)}, which is off the map", hint)
    if not isinstance(marker, int):
        return marker
    holding = gids == marker
    count = int(holding.sum())
    if count > 1:
        remark = f"is the gid {marker}, which {count:,} cells hold: {_listed(holding)}"
        role.entry.error(key, "broken-route", remark, 'keep one of them, or name the cell as {"x": …, "y": …}')
    elif not count:
        hint = f"{_painted_with(gids)}; a gid is 1 more than the ID that Tiled shows"
        role.entry.error(key, "broken-route", f"is the gid {marker}, which no cell of its layer holds", hint)
    return _cells(holding)[0] if count else None


def _way(role: LayerRole, gids: NDArray[np.uint32]) -> _Mask:
    way = role.markers.get("way")
    marked: _Mask = gids != 0 if way is None else gids == way
    if way is not None and not marked.any():
        remark = f"is the gid {way}, which no cell of its layer holds, so every tile there counts as route"
        role.entry.warn("way", "unknown-tile", remark, f"{_painted_with(gids)}; correct it, or remove it")
        marked = gids != 0
    return marked


def _tips(
    role: LayerRole, gids: NDArray[np.uint32], marked: _Mask, start: Cell | None, end: Cell | None
) -> tuple[Cell, Cell]:
    around = np.pad(marked, 1).astype(np.uint8)
    neighbours = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
    is_tip, is_fork = marked & (neighbours == 1), marked & (neighbours > 2)
    tips, given = _cells(is_tip), start or end
    if not marked.any():
        raise error(role.entry.span, "broken-route", f"{role.entry.path} has no route", "paint one on its layer")
    if is_fork.any():
        flaw = f"it forks at {_listed(is_fork)}"
    elif len(tips) > 2:
        if given and given in map(tuple, np.argwhere(is_tip)[:, ::-1].tolist()):
            raise _stops_short(role, marked, given, is_tip, gids)
        flaw = f"it is in pieces, which end at {_listed(is_tip)}"
    elif not tips:
        flaw = f"it has no tips, only a ring or lone cells: {_listed(marked)}"
    elif len(line := _explore(marked, *tips)) < marked.sum():
        apart = marked.copy()
        apart[tuple(np.array(list(line)).T[::-1])] = False
        flaw = f"it has cells that lie apart: {_listed(apart)}"
    elif given and given not in tips:
        flaw = f"{_shown(given)} is neither of its tips, {_listed(is_tip)}"
    else:
        first, second = tips
        return (second, first) if start == second or end == first else (first, second)
    missing = " and ".join(f'"{key}"' for key, cell in (("start", start), ("end", end)) if cell is None)
    message = f"{role.entry.path} leaves out {missing}, so its route must be one plain line, but {flaw}"
    raise error(role.entry.span, "broken-route", message, f"mend the line, or give {missing}")


def _stops_short(role: LayerRole, marked: _Mask, given: Cell, is_tip: _Mask, gids: NDArray[np.uint32]) -> ContentError:
    """Of a route in pieces, one of which begins at the only cell that is named."""
    piece = _explore(marked, given, (-1, -1))
    last = next(reversed(piece))
    others = [(x, y) for y, x in np.argwhere(is_tip).tolist() if (x, y) not in piece]
    resumed = min(others, key=lambda cell: abs(cell[0] - last[0]) + abs(cell[1] - last[1]))
    message = f"{role.entry.path}: the route from {_shown(given)} ends at {_shown(last)}, but more of it lies apart"
    return error(role.entry.span, "broken-route", message, _how_to_join(role, last, resumed, gids, marked))


def _explore(marked: _Mask, start: Cell, goal: Cell) -> dict[Cell, Cell]:
    """The cell before each that is reached, nearest first."""
    (height, width), is_marked = marked.shape, np.ascontiguousarray(marked).data
    before, waiting = {start: start}, [start]
    for cell in waiting:
        if cell == goal:
            break
        for right, down in _STEPS:
            x, y = beside = cell[0] + right, cell[1] + down
            if 0 <= x < width and 0 <= y < height and is_marked[y, x] and beside not in before:
                before[beside] = cell
                waiting.append(beside)
    return before


def _gap(from_start: dict[Cell, Cell], from_end: dict[Cell, Cell]) -> tuple[Cell, Cell]:
    """Of the dead ends of each piece, the two that are nearest together."""
    near, far = _dead_ends(from_start), _dead_ends(from_end)
    distances = np.abs(np.array(near)[:, None] - np.array(far)).sum(axis=2)
    first, second = divmod(int(distances.argmin()), len(far))
    return near[first], far[second]


def _dead_ends(before: dict[Cell, Cell]) -> list[Cell]:
    passed = set(before.values())
    return [cell for cell in reversed(before) if cell not in passed][:_MOST_COMPARED] or list(before)


def _how_to_join(role: LayerRole, last: Cell, resumed: Cell, gids: NDArray[np.uint32], marked: _Mask) -> str:
    for x, y in ((last[0] + right, last[1] + down) for right, down in _STEPS):
        if 0 <= x < gids.shape[1] and 0 <= y < gids.shape[0] and gids[y, x] and not marked[y, x]:
            return f'{_shown((x, y))} holds the gid {gids[y, x]}, but "way" is {role.markers["way"]}'
    if abs(last[0] - resumed[0]) == abs(last[1] - resumed[1]) == 1:
        return f"enemies take no diagonal steps: paint {_shown((resumed[0], last[1]))} to reach {_shown(resumed)}"
    return f"paint the cells from there to {_shown(resumed)}, side by side"
