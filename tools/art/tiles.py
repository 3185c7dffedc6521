"""The crypt tile set, in the order its tiles are numbered."""

from . import floors, walls
from .grids import Grid

# What each neighbour of a different kind adds to a tile's number.
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


def crypt() -> list[Grid]:
    sums = range(16)
    wall = [walls.wall(up=bool(n & UP), right=bool(n & RIGHT), down=bool(n & DOWN), left=bool(n & LEFT)) for n in sums]
    return [
        walls.BRICKS,
        floors.FLAGSTONES,
        *floors.variants(),
        *walls.variants(wall[DOWN]),
        *walls.torches(wall[DOWN]),
        *wall,
        *[floors.shadowed(up=bool(n & UP), left=bool(n & LEFT)) for n in sums],
    ]
