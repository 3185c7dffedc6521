"""A page of some words, some fields to type in, and a row of buttons."""

from collections.abc import Callable, Mapping

from pygame import Rect

from tilewright.core.drawlist import Stamps
from tilewright.core.lettering import wrap
from tilewright.player.menu.page import Page, Wish
from tilewright.player.menu.sheet import BRIGHT, DIM, EDGE, GOLD, LINE, MARGIN, PLAIN, WELL, Sheet, Spot

_WIDTH, _TOP, _PITCH, _LABELS = 300, 24, 19, 56
_LONGEST = 100
_WORKING_KEYS = ("key:Up", "key:Down", "key:Enter", "key:KeypadEnter", "key:Escape")


class AskingPage(Page):
    """The last button is the way back. What is typed goes into `fields`."""

    def __init__(
        self, title: str, words: str, buttons: Mapping[str, Callable[[], None]], fields: dict[str, str] | None = None
    ) -> None:
        self.words = words
        self._title = title
        self._buttons = list(buttons.items())
        self._fields = fields or {}

    @property
    def _field(self) -> str | None:
        return [*self._fields, None][self.focus[0]]

    def obey(self, wish: Wish) -> None:
        row, column = self.focus
        if wish in ("up", "down"):
            self.focus = ((row + (1 if wish == "down" else -1)) % (len(self._fields) + 1), 0)
        elif wish in ("left", "right") and not self._field:
            self.focus = (row, (column + (1 if wish == "right" else -1)) % len(self._buttons))
        elif wish == "accept" and self._field:
            self.obey("down")
        elif wish in ("accept", "back"):
            self._buttons[column if wish == "accept" else -1][1]()

    def takes(self, binding: str) -> bool:
        return bool(self._field) and binding.startswith("key:") and binding not in _WORKING_KEYS

    def hear(self, binding: str) -> None:
        if binding == "key:Tab":
            self.obey("down")
        elif self._field and binding in ("key:Backspace", "key:Delete"):
            self._fields[self._field] = self._fields[self._field][:-1] if binding == "key:Backspace" else ""

    def type(self, text: str) -> None:
        if self._field:
            self._fields[self._field] = (self._fields[self._field] + "".join(filter(str.isprintable, text)))[:_LONGEST]

    def draw(self, stamps: Stamps, room: tuple[int, int]) -> Sheet:
        inner = _WIDTH - 2 * MARGIN
        lines = wrap(self.words, inner).splitlines()[: (room[1] - 64 - len(self._fields) * _PITCH) // LINE]
        top = _TOP + len(lines) * LINE + 6
        sheet = Sheet(stamps, _WIDTH, top + (len(self._fields) + 1) * _PITCH + MARGIN)
        sheet.text(self._title, Rect(MARGIN, 7, inner, LINE), GOLD)
        for index, line in enumerate(lines):
            sheet.text(line, Rect(MARGIN, _TOP + index * LINE, inner, LINE), PLAIN)
        for row, (label, text) in enumerate(self._fields.items()):
            box, has_focus = (
                Rect(MARGIN + _LABELS, top + row * _PITCH, inner - _LABELS, _PITCH - 3),
                label == self._field,
            )
            sheet.text(label, Rect(MARGIN, box.top, _LABELS, box.height), DIM)
            sheet.box(box, WELL, GOLD if has_focus else EDGE)
            sheet.text(text[-36:] + "_" * has_focus, box.inflate(-8, 0), BRIGHT)
            sheet.spots.append(Spot(box, (row, 0)))
        row, pitch = len(self._fields), (inner + 2) // len(self._buttons)
        for column, (label, _) in enumerate(self._buttons):
            box = Rect(MARGIN + column * pitch, top + row * _PITCH + 2, pitch - 2, _PITCH - 2)
            sheet.button(label, box, (row, column), self.focus)
        return sheet
