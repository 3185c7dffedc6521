"""The Text component."""

from tilewright.core.component import Component
from tilewright.core.containers import Numbers
from tilewright.core.drawlist import SCREEN
from tilewright.core.fields import prop
from tilewright.core.kinds import Choice, Colour, Whole
from tilewright.core.lettering import letter
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.captions import CaptionText
from tilewright.modules.wiring.references import Context

_ANCHORS = ("topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight")


class Text(Component, many=True):
    """Words on the screen, which can show any value of the game; one that cannot be read shows as "?".

    The font has Latin and Cyrillic letters. A line breaks only where the text does.
    """

    text = prop(
        CaptionText(),
        "",
        "`{Dungeon.Floor}` shows a value, `{Game.score:06}` pads it with zeros and `{Player.X:.1}` gives one decimal.",
    )
    anchor = prop(Choice(*_ANCHORS), "topLeft", "The point of the view that it is placed from, and aligned to.")
    offset = prop(Numbers(Whole(-16_384, 16_384), "x", "y"), [0, 0], "Pixels right and down from the anchor.")
    color = prop(Colour(), "#ffffff", "The letters' colour. They have a dark outline.")
    scale = prop(Whole(1, 16), 1, "How many times their size the letters are drawn.")

    def shown(self) -> str:
        return self.text.fill(Context(self.world, self.entity))


def draw_texts(view: View) -> None:
    draw = view.draw
    for text in view.world.active(Text):
        row, column = divmod(_ANCHORS.index(text.anchor), 3)
        at = (draw.width * column / 2 + text.offset[0], draw.height * row / 2 + text.offset[1])
        draw.add(SCREEN, letter(draw.stamps, text.shown(), at, (column / 2, row / 2), text.color, text.scale))
