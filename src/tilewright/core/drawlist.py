"""The draw list: what a frame shows, as arrays, for anything that can paint. Floats are fine here."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from msgspec import Struct, structs

from tilewright.core import order_kernel
from tilewright.core.arrays import NDArray

Ints: TypeAlias = NDArray[np.int32]
Matrix: TypeAlias = tuple[float, float, float, float, float, float]
"""(a, b, c, d, e, f) takes the point (u, v) to (a u + c v + e, b u + d v + f)."""

WHITE = 0xFFFFFFFF
GROUND = -1_000
SCREEN = 1_000
"""The z of what lies under every sprite, and of what lies over the whole world."""
PLAIN = ""
"""As a stamp's file: plain white, for its tint to colour."""
WRITTEN = "\0"
"""As the start of a stamp's file: the rest is a line of text, in white and in the system's own fonts."""


class Stamp(Struct, frozen=True):
    """A piece of a picture, ready to be put down many times. With no `file`, a placeholder of that size.

    `matrix` takes the piece's own pixels to offsets from the place where it is put. Colours are 0xRRGGBBAA.
    A `rect` with a negative left or top repeats the picture along that axis. After the tint, `wash` is laid over
    its colours, as thickly as the wash's own opacity says.
    """

    file: str | None
    rect: tuple[int, int, int, int]
    matrix: Matrix
    tint: int = WHITE
    smooth: bool = False
    transparent: int | None = None
    wash: int = 0


class Stamps:
    """Every stamp that one viewer has used, by number. It only grows, so a painter can keep what it made of each."""

    def __init__(self) -> None:
        self.all: list[Stamp] = []
        self._numbers: dict[Stamp, int] = {}

    def number(self, stamp: Stamp) -> int:
        number = self._numbers.setdefault(stamp, len(self.all))
        if number == len(self.all):
            self.all.append(stamp)
        return number

    def washed(self, number: int, wash: int) -> int:
        """One that has a wash keeps it."""
        stamp = self.all[number]
        return number if stamp.wash or not wash & 0xFF else self.number(structs.replace(stamp, wash=wash))


class StampIndex:
    """Turns a kernel's keys into stamp numbers, calling `make` only for a key that it has not met."""

    def __init__(self, make: Callable[[int], int]) -> None:
        self._make = make
        # The last key is above any real one, so that every search ends on an entry.
        self._keys = np.array([2**63 - 1], np.int64)
        self._numbers = np.zeros(1, np.int32)

    def numbers(self, keys: NDArray[np.int64]) -> Ints:
        found = np.empty(len(keys), np.int32)
        if order_kernel.look_up(keys.data, self._keys.data, self._numbers.data, found.data):
            new = sorted(set(keys[found < 0].tolist()))
            places = self._keys.searchsorted(new)
            self._numbers = np.insert(self._numbers, places, [self._make(key) for key in new])
            self._keys = np.insert(self._keys, places, new)
            order_kernel.look_up(keys.data, self._keys.data, self._numbers.data, found.data)
        return found

    def change(self, key: int, number: int) -> None:
        """For a key that it has met."""
        self._numbers[self._keys.searchsorted(key)] = number


class Batch(Struct):
    """Stamps by number, and the pixel of the view at which each is put, in the order of painting."""

    stamps: Ints
    x: Ints
    y: Ints


class Polygon(Struct):
    """In pixels of the view. With no `fill` it is an open line."""

    points: list[tuple[float, float]]
    line: int
    fill: int | None = None
    line_width: int = 1


class Bitmap(Struct):
    """Pixels made for one frame, [y, x] as 0xAARRGGBB, and the pixel of the view at their top left."""

    pixels: NDArray[np.uint32]
    x: int
    y: int


class Wallpaper(Struct):
    """Copies of one large or much repeated stamp, at every x of every y. The draw list's background must be opaque.

    A change of `opacity` costs nothing, where a new tint makes a new stamp.
    """

    stamp: Stamp
    xs: range
    ys: range
    opacity: float = 1


Item: TypeAlias = Batch | Polygon | Bitmap | Wallpaper
Lighting: TypeAlias = Callable[[Batch, Ints], Ints]
"""From standing stamps and their depths to the stamps that are painted instead, with -1 for none."""


class DrawList:
    """Lower z is painted first. At one z, what was added flat comes first, then what stands, by depth."""

    def __init__(self, width: int, height: int, background: int, stamps: Stamps) -> None:
        self.width = width
        self.height = height
        self.background = background
        self.background_from: Stamp | None = None
        """If it is set, the background has the colour of its first pixel."""
        self.stamps = stamps
        self._flat: list[tuple[int, Item]] = []
        self._standing: list[tuple[Ints, Ints, Batch]] = []
        self._lighting: Lighting | None = None

    @property
    def is_all_ground(self) -> bool:
        return not self._standing and all(z == GROUND for z, _ in self._flat)

    def add(self, z: int, item: Item) -> None:
        self._flat.append((z, item))

    def add_standing(self, z: Ints, depth: Ints, batch: Batch) -> None:
        """`depth` is the y in the view at which each one meets the ground."""
        if self._lighting and len(z):
            stamps = self._lighting(batch, depth)
            shown = stamps >= 0
            z, depth, batch = z[shown], depth[shown], Batch(stamps[shown], batch.x[shown], batch.y[shown])
        if len(z):
            self._standing.append((z, depth, batch))

    def light(self, lighting: Lighting) -> None:
        """Applies to all that stands, whether it is added before or after."""
        self._lighting, earlier, self._standing = lighting, self._standing, []
        for z, depth, batch in earlier:
            self.add_standing(z, depth, batch)

    def items(self) -> list[Item]:
        return [item for _, item in sorted(self._flat + self._by_depth(), key=lambda entry: entry[0])]

    def _by_depth(self) -> list[tuple[int, Item]]:
        if not self._standing:
            return []
        columns = zip(*((z, depth, one.stamps, one.x, one.y) for z, depth, one in self._standing), strict=True)
        z, depth, stamps, x, y = (np.concatenate(parts) if len(parts) > 1 else parts[0] for parts in columns)
        order = stable_order(depth)
        runs = [order]
        if z.min() != z.max():
            order = order.take(stable_order(z.take(order)))
            runs = np.split(order, np.flatnonzero(np.diff(z.take(order))) + 1)
        return [(int(z[run[0]]), Batch(stamps.take(run), x.take(run), y.take(run))) for run in runs]


def stable_order(keys: Ints) -> Ints:
    """The indices that sort keys from a small range, such as pixel rows."""
    order = np.empty(len(keys), np.int32)
    if len(keys):
        low = int(keys.min())
        order_kernel.counting_sort(keys.data, low, np.zeros(int(keys.max()) - low + 2, np.int32).data, order.data)
    return order


def moved(x: float, y: float) -> Matrix:
    return (1, 0, 0, 1, x, y)


def scaled(x: float, y: float) -> Matrix:
    return (x, 0, 0, y, 0, 0)


def turned(degrees: float) -> Matrix:
    """Clockwise."""
    cosine, sine = (round(float(wave(np.radians(degrees))), 12) for wave in (np.cos, np.sin))
    return (cosine, sine, -sine, cosine, 0, 0)


def chain(first: Matrix, *rest: Matrix) -> Matrix:
    """The matrix that does these one after another."""
    a, b, c, d, e, f = first
    for g, h, i, j, k, m in rest:
        a, b, c, d, e, f = (
            g * a + i * b,
            h * a + j * b,
            g * c + i * d,
            h * c + j * d,
            g * e + i * f + k,
            h * e + j * f + m,
        )
    return (a, b, c, d, e, f)


def faded(colour: int, opacity: float) -> int:
    return colour & ~0xFF | round((colour & 0xFF) * opacity)


def as_pixel(colour: int) -> int:
    """As a Bitmap holds it."""
    return colour >> 8 | (colour & 0xFF) << 24


def mix_tints(first: int, second: int) -> int:
    return sum(((first >> at & 255) * (second >> at & 255) + 127) // 255 << at for at in (0, 8, 16, 24))
