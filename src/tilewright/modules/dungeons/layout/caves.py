"""Wears rooms and corridors into chambers and tunnels."""

from functools import cache

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.cells import walls_around
from tilewright.modules.dungeons.layout.doors import choose_locks, doorways
from tilewright.modules.dungeons.layout.records import Layout, Room
from tilewright.modules.dungeons.layout.surroundings import rings_of, touches_at_corner, ways_in
from tilewright.modules.dungeons.layout.walks import furthest_of, nearest_cells

_SWAY = 3
"""The furthest, in cells, that anything is pushed aside."""
_NOISE = 128


def wear_into_caves(layout: Layout, seed: int, locks: int = 0) -> Layout:
    """No step joins or parts anything, so the caves have the same ways round as the rooms had."""
    floor = layout.floor.copy()
    wanted = _outline(layout, Stream(seed, "dungeon caves"))
    middles = layout.middles()
    for x, y in middles:
        wanted[y - 1 : y + 2, x - 1 : x + 2] = True
    ways = doorways(layout, False, ()) if locks else []
    necks = choose_locks(layout, ways, locks, Stream(seed, "dungeon necks"))
    loose = np.ones_like(floor)
    for x, y in necks:
        loose[y - 1 : y + 2, x] = loose[y, x - 1 : x + 2] = False
    # A tunnel can only move sideways by widening first.
    for _ in range(_SWAY):
        _move_towards(floor, floor | (walls_around(floor) & loose))
    wanted = np.where(loose, wanted, layout.floor)
    while _move_towards(floor, wanted):
        pass
    if len(middles) == 1:
        return Layout(floor, layout.rooms, layout.start, nearest_cells(floor, layout.start, floor.size)[-1])
    return Layout(floor, layout.rooms, layout.start, furthest_of(floor, layout.start, middles[1:]), tuple(necks))


def _outline(layout: Layout, stream: Stream) -> NDArray[np.bool_]:
    """How the caves should look. It may be in pieces, or run together."""
    height, width = shape = layout.floor.shape
    rounded = layout.floor.copy()
    for room in layout.rooms:
        _draw_oval(rounded, room)
    rows, columns = np.ogrid[:height, :width]
    sway_x, sway_y = ((_noise(shape, 6, stream) * _SWAY + _NOISE // 2) // _NOISE for _ in range(2))
    bent = rounded[np.clip(rows + sway_y, 0, height - 1), np.clip(columns + sway_x, 0, width - 1)]
    roughness = _noise(shape, 3, stream)
    rough = bent | (walls_around(bent) & (roughness > 15))
    # Rock thickens towards the map's edge, which would otherwise cut chambers off straight.
    inland = np.minimum(np.minimum(rows, height - 1 - rows), np.minimum(columns, width - 1 - columns))
    rough &= (inland > 1) | (roughness > 0)
    smooth = np.zeros(shape, np.bool_)
    neighbours = np.array([ring.bit_count() for ring in range(256)], np.uint8)[rings_of(rough)]
    smooth[1:-1, 1:-1] = neighbours + rough[1:-1, 1:-1] >= 5
    smooth |= bent & (inland > 1)
    return smooth


def _draw_oval(floor: NDArray[np.bool_], room: Room) -> None:
    x, y, width, height = room
    down, across = np.ogrid[1 - height : height : 2, 1 - width : width : 2]
    floor[y : y + height, x : x + width] = (across * height) ** 2 + (down * width) ** 2 <= (width * height) ** 2


def _noise(shape: tuple[int, ...], pitch: int, stream: Stream) -> NDArray[np.int32]:
    """From -128 to 127: random at every `pitch` cells, and sloping evenly between."""
    rows, columns = (side // pitch + 2 for side in shape)
    drawn = b"".join(stream.below(2**64).to_bytes(8, "little") for _ in range(rows * columns // 8 + 1))
    noise = np.frombuffer(drawn, np.int8, rows * columns).reshape(rows, columns).astype(np.int32)
    for side in shape:
        knot, past = np.divmod(np.arange(side, dtype=np.int32), pitch)
        noise = (noise[knot].T * (pitch - past) + noise[knot + 1].T * past) // pitch
    return noise


def _move_towards(floor: NDArray[np.bool_], wanted: NDArray[np.bool_]) -> bool:
    """Digs and fills what it safely can in one pass, and says whether that was anything."""
    may_dig, may_fill = _safe_rings()
    moved = False
    # Cells two apart are not in each other's rings, so they can change together.
    for left, top in ((1, 1), (2, 2), (2, 1), (1, 2)):
        cells, rings = floor[top:-1:2, left:-1:2], rings_of(floor, left, top, 2)
        changes = (cells != wanted[top:-1:2, left:-1:2]) & np.where(cells, may_fill[rings], may_dig[rings])
        cells ^= changes
        moved |= bool(changes.any())
    return moved


@cache
def _safe_rings() -> list[NDArray[np.bool_]]:
    """For each ring, whether its middle may become floor, and whether it may become rock."""
    return [
        np.array([ways_in(ring) == 1 and not touches_at_corner(ring, is_floor) for ring in range(256)])
        for is_floor in (True, False)
    ]
