"""Stamps hand-made vaults into the rock of a layout, and digs corridors to them."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct, structs

from tilewright.core.arrays import NDArray
from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.cells import walls_around
from tilewright.modules.dungeons.layout.records import Cell, Layout, Plan
from tilewright.modules.dungeons.layout.surroundings import SIDES
from tilewright.modules.dungeons.layout.walks import number_regions, steps_from

Mask = NDArray[np.bool_]
MARGIN = 2
"""Round a vault there is a cell for a corridor, and one for that corridor's wall."""
_CHOICES = 64


class Vaulted(Struct, frozen=True):
    """The layout's floor has the vaults' in it. A vault that found no place has no corner."""

    layout: Layout
    corners: list[Cell | None]


def with_vaults(plan: Plan, vaults: Sequence[Mask], make: Callable[[Plan], Layout], stream: Stream) -> Vaulted:
    """Each vault is its open squares. Where the rock has no place for one, the rooms give up a strip of the map."""
    inner, shift, best = plan, (0, 0), None
    for _ in range(len(vaults) + 1):
        tried = _stamp(_set_in(make(inner), shift, plan), vaults, stream)
        if best is None or tried.corners.count(None) < best.corners.count(None):
            best = tried
        left_out = (vault for vault, corner in zip(vaults, tried.corners, strict=True) if corner is None)
        if not (smaller := next(filter(None, (_make_room(plan, inner, vault) for vault in left_out)), None)):
            break
        is_first = stream.below(2)
        shift = (
            shift[0] + is_first * (inner.width - smaller.width),
            shift[1] + is_first * (inner.height - smaller.height),
        )
        inner = smaller
    assert best
    return best


def fits(plan: Plan, vault: Mask) -> bool:
    """Whether there is a place for it whatever the seed, if it is the only one."""
    return _make_room(plan, plan, vault) is not None


def doors_of(vault: Mask) -> list[Cell]:
    """The squares by which it is entered, with those of a breach."""
    opened = _with_an_entrance(vault)
    return [(x, y) for y, x in np.argwhere(opened & (_rim(vault.shape) | ~vault)).tolist()]


def _make_room(whole: Plan, inner: Plan, vault: Mask) -> Plan | None:
    """The plan for the rest, less the strip that leaves the most."""
    height, width = (side + 2 * MARGIN for side in vault.shape)
    # The rooms' own outer wall is the strip's too.
    plans = [
        structs.replace(inner, width=inner.width - width + 1),
        structs.replace(inner, height=inner.height - height + 1),
    ]
    usable = [one for one in plans if min(one.width, one.height) >= one.min_room_size + 2]
    is_too_large = width > whole.width or height > whole.height
    return None if is_too_large else max(usable, key=lambda one: one.width * one.height, default=None)


def _set_in(layout: Layout, shift: Cell, plan: Plan) -> Layout:
    (left, top), (height, width) = shift, layout.floor.shape
    floor = np.zeros((plan.height, plan.width), np.bool_)
    floor[top : top + height, left : left + width] = layout.floor
    start, exit_cell, *necks = ((x + left, y + top) for x, y in (layout.start, layout.exit, *layout.necks))
    rooms = tuple((x + left, y + top, across, down) for x, y, across, down in layout.rooms)
    return Layout(floor, rooms, start, exit_cell, tuple(necks))


def _stamp(layout: Layout, vaults: Sequence[Mask], stream: Stream) -> Vaulted:
    ways, boxes, inside = layout.floor.copy(), np.zeros_like(layout.floor), np.zeros_like(layout.floor)
    corners: list[Cell | None] = []
    for vault in vaults:
        (height, width), opened = vault.shape, _with_an_entrance(vault)
        for left, top in _places(ways, boxes, vault.shape, stream):
            box = np.s_[top : top + height, left : left + width]
            barred, dug = boxes.copy(), ways.copy()
            barred[box] = True
            if all(_dig(dug, barred, [(left + x, top + y) for x, y in run]) for run in _entrances(opened)):
                ways, boxes, inside[box] = dug, barred, opened
                corners.append((left, top))
                break
        else:
            corners.append(None)
    return Vaulted(structs.replace(layout, floor=ways | inside), corners)


def _places(ways: Mask, boxes: Mask, shape: tuple[int, ...], stream: Stream) -> list[Cell]:
    """A few corners at which it and its margin are all rock."""
    height, width = (side + 2 * MARGIN for side in shape)
    sums = np.pad((ways | boxes).cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
    if height >= sums.shape[0] or width >= sums.shape[1]:
        return []
    used = sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width]
    free = np.flatnonzero(used == 0)
    picks = (divmod(int(free[stream.below(len(free))]), used.shape[1]) for _ in range(min(len(free), _CHOICES)))
    return [(x + MARGIN, y + MARGIN) for y, x in dict.fromkeys(picks)]


def _rim(shape: tuple[int, ...]) -> Mask:
    rim = np.ones(shape, np.bool_)
    rim[1:-1, 1:-1] = False
    return rim


def _with_an_entrance(vault: Mask) -> Mask:
    """One that is walled all round is broken into where its wall is thinnest, near the middle of a side."""
    if (vault & _rim(vault.shape)).any() or not vault.any():
        return vault
    opened = vault.copy()
    breaches = []
    for turn in range(4):
        turned = np.rot90(opened, turn)
        for column in np.flatnonzero(turned.any(axis=0)).tolist():
            depth = int(turned[:, column].argmax())
            breaches.append((depth, abs(2 * column + 1 - turned.shape[1]), (turn + 2) % 4, column))
    depth, _, side, column = min(breaches)
    np.rot90(opened, (side + 2) % 4)[:depth, column] = True
    return opened


def _entrances(vault: Mask) -> list[list[Cell]]:
    """For each stretch of open squares on its rim, the cells just outside that."""
    openings = np.pad(vault & _rim(vault.shape), 1)
    squares = [(x, y) for y, x in np.argwhere(openings).tolist()]
    stretches, (height, width) = number_regions(openings, squares), vault.shape
    runs: dict[int, list[Cell]] = {}
    for x, y in squares:
        beside = ((x - 1 + right, y - 1 + down) for right, down in SIDES)
        outside = [(x, y) for x, y in beside if not (0 <= x < width and 0 <= y < height)]
        runs.setdefault(stretches.item(y, x), []).extend(outside)
    return list(runs.values())


def _dig(ways: Mask, barred: Mask, doorstep: list[Cell]) -> bool:
    """The shortest corridor from the middle of a doorstep to the floor. It touches that nowhere else."""
    x, y = doorstep[len(doorstep) // 2]
    if any(ways.item(cell[::-1]) for cell in doorstep):
        return True
    if any(ways.item(y + down, x + right) for right, down in SIDES):
        ways[y, x] = True
        return True
    rock = ~(ways | walls_around(ways) | barred | _rim(ways.shape))
    rock[y, x] = True
    steps, ends = steps_from(rock, (x, y)), []
    walls = ~(ways | barred | _rim(ways.shape))
    for right, down in SIDES:
        # Reached rock, then a wall with no floor on its flanks, then floor. The rim keeps rolling from wrapping.
        ahead, flanks = np.roll(ways, (-down, -right), (0, 1)), np.roll(ways, (right, down), (0, 1))
        is_mouth = walls & ahead & ~flanks & ~np.roll(ways, (-right, -down), (0, 1))
        lengths = np.where(is_mouth, np.roll(steps, (down, right), (0, 1)), 0)
        if lengths.any():
            row, column = divmod(int(np.where(lengths > 0, lengths, steps.size).argmin()), ways.shape[1])
            ends.append((lengths.item(row, column), column, row, right, down))
    if not ends:
        return False
    length, x, y, right, down = min(ends)
    ways[y, x] = True
    for count in range(length, 0, -1):
        # Straight on where it can, so that it makes few bends.
        right, down = next(way for way in ((right, down), *SIDES) if steps.item(y - way[1], x - way[0]) == count)
        x, y = x - right, y - down
        ways[y, x] = True
    return True
