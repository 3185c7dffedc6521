"""What the powers' kernels share: the numbers of a spec, and the dice."""

from tilewright.core.kernels import Int64s

SHAPE = 0
SPEED = 1
LIFE = 2
LOOP = 3
ACTIVE = 4
RADIUS = 5
MULTITARGET = 6
IS_FREEZE = 7
PIERCES = 8
ELEMENT = 9
IMPAIRED = 10
BLEEDS = 11
STUNS = 12
SLOWS = 13
HOLDS = 14
STARTS = 15
RANDOM_ROWS = 16
FIXED_ROW = 17
CHAINS_ON_HIT = 18
CHAINS_ON_WALL = 19
SPEC = 21


def _draw(dice: Int64s, count: int) -> int:
    """From 0 to `count` - 1, for a count below 2**31."""
    dice[1] += 1
    bits = (dice[0] + dice[1] * 0x3779B97F) & 0x7FFFFFFF
    bits = (bits ^ bits >> 15) * 0x2C1B3C6D & 0x7FFFFFFF
    bits = (bits ^ bits >> 12) * 0x297A2D39 & 0x7FFFFFFF
    return (bits ^ bits >> 15) * count >> 31
