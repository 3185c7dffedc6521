"""Where an outermost widget stands, and what it comes to once it is painted there."""

import math
from collections.abc import Sequence

from msgspec import Struct

from tilewright.core.drawlist import Stamps
from tilewright.core.world import World
from tilewright.modules.ui.canvas import Box, Canvas, Spot
from tilewright.modules.ui.faces import Face, Lines
from tilewright.modules.ui.text import Text
from tilewright.modules.ui.tree import tree_of
from tilewright.modules.ui.widget import VIEW_ANCHORS, Widget, shown_hero

_PIVOTS_DOWN = {"over": 0.5, "below": 0}
_STACK_GAP = 2


class Place(Struct, frozen=True):
    """A face's `pivot`, in parts of its width and height, stands at `at`. It wraps to `room` if it is `too_wide`."""

    at: tuple[float, float]
    pivot: tuple[float, float]
    room: int
    too_wide: int

    def paint(self, face: Face, canvas: Canvas) -> Box:
        is_text = isinstance(face, Lines)
        room = self.too_wide if is_text and face.size(2**30)[0] <= self.too_wide else self.room
        width, height = face.size(room)
        left, top = self.at[0] - self.pivot[0] * width, self.at[1] - self.pivot[1] * height
        box = Box(math.floor(left), math.floor(top), width, height)
        if isinstance(face, Lines):
            face.paint_at(canvas, left, top, room, self.pivot[0])  # each line is rounded to a pixel by itself
        else:
            face.paint(canvas, box, self.pivot[0])
        return box


def place_of(widget: Widget, width: int, height: int) -> Place:
    """In a view of that size. One that is pinned is placed from its point on its entity."""
    x, y = widget.offset
    if widget.is_pinned:
        return Place((x, y), (0.5, _PIVOTS_DOWN.get(widget.anchor, 1)), width // 2, width)
    row, column = divmod(VIEW_ANCHORS.index(widget.anchor), 3)
    margin = 0 if "offset" in widget.part.nodes else widget.margin
    x, y = x + margin * (1 - column), y + margin * (1 - row)
    room = max(width // 2, width - 2 * max(margin, abs(x)))
    return Place((width * column / 2 + x, height * row / 2 + y), (column / 2, row / 2), room, width)


def stack(painted: Sequence[tuple[Widget, Box]]) -> list[int]:
    """How far down each outermost widget goes, so that those that nothing places do not cover one another."""
    drops = [0] * len(painted)
    loose = [at for at, (widget, _) in enumerate(painted) if widget.stacks and widget.is_unplaced]
    if loose:
        texts = (box for widget, box in painted if isinstance(widget, Text) and widget.is_unplaced)
        bottom = max((box.y + box.height for box in texts), default=0)
        for at in loose:
            box = painted[at][1]
            drops[at] = max(0, bottom + _STACK_GAP - box.y)
            bottom = box.y + drops[at] + box.height
    return drops


def buttons_of(world: World, outermost: list[Widget]) -> list[Spot]:
    """In file order, as the game's own view lays them out. Keys and playtests use these, so they need no window."""
    tree, hero, stamps = tree_of(world), shown_hero(world), Stamps()
    painted, canvases = [], []
    for widget in outermost:
        if face := tree.face(widget, hero):
            canvases.append(Canvas(stamps))
            painted.append((widget, place_of(widget, *world.content.settings.view).paint(face, canvases[-1])))
    dropped = zip(canvases, stack(painted), strict=True)
    return [spot.moved(0, drop) for canvas, drop in dropped for spot in canvas.spots if spot.target]
