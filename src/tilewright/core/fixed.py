"""Fixed-point numbers: integers that count 1/65536ths, so that every machine computes the same."""

from functools import cache
from math import isqrt

SHIFT = 16
ONE = 1 << SHIFT
HALF = ONE // 2
TURN = 360 * ONE
LARGEST = 2**62

_FINE = 1 << 60
_FINE_PI = 3622009729038561421


def from_number(number: float) -> int:
    """Scaling by a power of two is exact, so a float from a file means the same everywhere."""
    return round(number * ONE)


def to_number(value: int) -> int | float:
    """The shortest decimal that reads back as the same value."""
    if value % ONE == 0:
        return value // ONE
    return next(
        (near for digits in range(1, 6) if from_number(near := round(value / ONE, digits)) == value), value / ONE
    )


def to_cell(value: int) -> int:
    """The nearest whole number. Whole numbers are cell centres, so this is the cell that a place is in."""
    return (value + HALF) >> SHIFT


def to_ticks(seconds: int, tick_rate: int) -> int:
    return (seconds * tick_rate + HALF) >> SHIFT


def multiply(a: int, b: int) -> int:
    return (a * b + HALF) >> SHIFT


def divide(a: int, b: int) -> int:
    return (2 * a * ONE + b) // (2 * b)


def length(x: int, y: int) -> int:
    return isqrt(x * x + y * y)


def direction(degrees: int) -> tuple[int, int]:
    """The unit vector at an angle clockwise from the right, to the nearest quarter of a degree."""
    step = (degrees * 4 + HALF) >> SHIFT
    return _sine((step + 360) % 1440), _sine(step % 1440)


@cache
def _sine(quarter_degrees: int) -> int:
    """By its series, in integers: a C library's sine differs from machine to machine."""
    if quarter_degrees >= 720:
        return -_sine(quarter_degrees - 720)
    angle = _FINE_PI * quarter_degrees // 720
    total, term = 0, angle
    for power in range(1, 31, 2):
        total += term
        term = -term * angle * angle // (_FINE * _FINE * (power + 1) * (power + 2))
    return (total * ONE + _FINE // 2) // _FINE
