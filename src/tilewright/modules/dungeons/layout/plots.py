"""Cuts the map in two, again and again, until there is a plot of ground for each room."""

from collections.abc import Iterator
from math import isqrt

from msgspec import Struct

from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.boxes import Box, X, Y, box, shared
from tilewright.modules.dungeons.layout.sizes import Sizes, capacity


class Cut(Struct, frozen=True, gc=False):
    """A strip of rock between two parts: one wall thick, or a lane in which a corridor can turn."""

    axis: int
    """The one along which the two parts follow each other."""
    strip: range
    before: list[int]
    """The plots that border it on one side, in order. The first is level with the first of `after`."""
    after: list[int]

    @property
    def is_lane(self) -> bool:
        return len(self.strip) > 1


class Division:
    """The plots are numbered so that those before a cut come before those after it."""

    def __init__(self, ground: Box, sizes: Sizes, stream: Stream) -> None:
        self.plots: list[Box] = []
        self.cuts: list[Cut] = []
        self._sizes = sizes
        self._stream = stream
        self._divide(ground, sizes.count, [[], [], [], []])

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """Every two plots that face each other over a cut, the lower number first."""
        for cut in self.cuts:
            before = after = 0
            while before < len(cut.before) and after < len(cut.after):
                one, other = cut.before[before], cut.after[after]
                side, other_side = self.plots[one][1 - cut.axis], self.plots[other][1 - cut.axis]
                if shared(side, other_side):
                    yield one, other
                before += side.stop <= other_side.stop
                after += other_side.stop <= side.stop

    def _divide(self, part: Box, count: int, borders: list[list[int]]) -> None:
        """`borders` collect the plots along the cuts to this part's left, top, right and bottom."""
        if count == 1:
            for border in borders:
                border.append(len(self.plots))
            self.plots.append(part)
            return
        cut, count_before = self._choose_cut(part, count)
        self.cuts.append(cut)
        along, across = part[cut.axis], part[1 - cut.axis]
        borders_before, borders_after = borders.copy(), borders.copy()
        borders_before[cut.axis + 2] = cut.before
        borders_after[cut.axis] = cut.after
        self._divide(box(cut.axis, range(along.start, cut.strip.start), across), count_before, borders_before)
        self._divide(box(cut.axis, range(cut.strip.stop, along.stop), across), count - count_before, borders_after)

    def _choose_cut(self, part: Box, count: int) -> tuple[Cut, int]:
        """A cut that leaves both sides space for their rooms, and how many of the rooms go before it."""
        sizes, stream = self._sizes, self._stream
        # Lengths here include one wall, as each room needs one.
        extent = len(part[X]) + 1, len(part[Y]) + 1
        spacing = isqrt(extent[X] * extent[Y] // count)
        # Promising each plot less than its share leaves the slack that makes them uneven.
        pitch = _fitting_pitch(*extent, count, max(sizes.low + 1, spacing * 2 // 3))
        axis = X if extent[X] * stream.between(80, 125) > extent[Y] * 100 else Y
        if extent[axis] < 2 * pitch:
            axis = 1 - axis
        length, abreast = extent[axis], extent[1 - axis] // pitch

        lane = sizes.corridor + 1
        roomy = spacing > min(sizes.low + 2, sizes.high) + lane
        if not roomy or (length - lane) // pitch < max(2, _ranks(count, abreast)):
            lane = 0
        length -= lane

        before = stream.between((count + 2) // 3, count - (count + 2) // 3)
        if _ranks(before, abreast) + _ranks(count - before, abreast) > length // pitch:
            before = max(1, before // abreast) * abreast
        place = length * before // count + stream.between(-(spacing // 4), spacing // 4)
        place = max(_ranks(before, abreast) * pitch, min(place, length - _ranks(count - before, abreast) * pitch))
        end = part[axis].start + place
        return Cut(axis, range(end - 1, end + lane), [], []), before


def _ranks(count: int, abreast: int) -> int:
    return -(-count // abreast)


def _fitting_pitch(width: int, height: int, count: int, pitch: int) -> int:
    """The largest side, up to `pitch`, at which `count` squares fit."""
    while capacity(width, height, pitch) < count:
        pitch = max(width // (width // pitch + 1), height // (height // pitch + 1))
    return pitch
