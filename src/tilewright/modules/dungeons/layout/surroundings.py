"""What the eight cells round a cell say about digging or blocking it."""

import numpy as np

from tilewright.core.arrays import NDArray

RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from above. A ring is a byte with a bit for each, set where there is floor."""
SIDES = RING[::2]


def ways_in(ring: int) -> int:
    """How many stretches of floor, apart from each other within the ring, lead to its middle. 0 for open ground."""
    twice = ring | ring << 8
    return sum(twice >> side & 1 and twice >> side & 0b111 != 0b111 for side in range(0, 8, 2))


def touches_at_corner(ring: int, is_floor: bool) -> bool:
    """Whether the middle would meet a cell like itself at a corner alone, which looks like a gap but is none."""
    twice = ring | ring << 8
    return any(twice >> side & 0b111 == (0b010 if is_floor else 0b101) for side in range(0, 8, 2))


def ring_at(floor: NDArray[np.bool_], x: int, y: int) -> int:
    return sum(floor.item(y + down, x + right) << bit for bit, (right, down) in enumerate(RING))


def rings_of(floor: NDArray[np.bool_], left: int = 1, top: int = 1, step: int = 1) -> NDArray[np.uint8]:
    """Those of `floor[top:-1:step, left:-1:step]`."""
    height, width = floor.shape
    cells = floor.view(np.uint8)
    rings = np.zeros(floor[top:-1:step, left:-1:step].shape, np.uint8)
    for right, down in reversed(RING):
        rings += rings
        rings += cells[top + down : height - 1 + down : step, left + right : width - 1 + right : step]
    return rings
