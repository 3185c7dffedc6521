"""The first page of the pause menu."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from pygame import Rect

from tilewright.core.drawlist import Stamps
from tilewright.player.hotkeys import QUICK_LOAD, QUICK_SAVE, REWIND, TIMELINE
from tilewright.player.menu.names import key_for
from tilewright.player.menu.page import Page, Wish
from tilewright.player.menu.sheet import BRIGHT, DIM, FOCUS, GOLD, LINE, MARGIN, PLAIN, RAISED, WELL, Sheet, Spot
from tilewright.player.preferences import Preferences

_TIME = "Time"
_ROWS = ("Resume", "Sounds", "Music", "Controls", "Full screen", _TIME, "Quit")
_HINTS = (
    {REWIND: "Hold {}: rewind", TIMELINE: "{}: timeline"},
    {QUICK_SAVE: "{}: quick save", QUICK_LOAD: "{}: quick load"},
)
_SLIDERS = {"Sounds": "sounds", "Music": "music"}
_WIDTH, _TOP, _PITCH = 188, 36, 19
_STEP, _DRAG_STEP = 10, 5


class Handles(Struct, frozen=True):
    """What the menu can do to the window that it is in."""

    resume: Callable[[], None]
    quit: Callable[[], None]
    toggle_fullscreen: Callable[[], None]
    is_fullscreen: Callable[[], bool]
    beep: Callable[[], None]
    open_timeline: Callable[[], None]
    invitation: Callable[[], str | None]
    """None unless it is a network game, which the menu does not pause."""


class PausePage(Page):
    """`ways` are the buttons that share the row of saving and rewinding."""

    def __init__(
        self,
        preferences: Preferences,
        handles: Handles,
        show_controls: Callable[[], None],
        ways: Mapping[str, Callable[[], None]],
    ) -> None:
        self._preferences = preferences
        self._options = preferences.options
        self._handles = handles
        self._ways = list(ways)
        self._rows = [row for row in _ROWS if ways or row != _TIME]
        self._deeds = {
            **ways,
            "Resume": handles.resume,
            "Controls": show_controls,
            "Full screen": handles.toggle_fullscreen,
            "Quit": handles.quit,
        }

    def obey(self, wish: Wish) -> None:
        row = self._rows[self.focus[0]]
        if wish == "back":
            self._handles.resume()
        elif wish in ("up", "down"):
            self.focus = ((self.focus[0] + (1 if wish == "down" else -1)) % len(self._rows), 0)
        elif wish in ("left", "right") and row in _SLIDERS:
            self._set_volume(row, self._volume(row) + (_STEP if wish == "right" else -_STEP))
        elif wish in ("left", "right") and row == _TIME:
            self.focus = (self.focus[0], (self.focus[1] + (1 if wish == "right" else -1)) % len(self._ways))
        elif wish == "accept" and row == _TIME:
            self._deeds[self._ways[self.focus[1]]]()
        elif wish == "accept" and row in self._deeds:
            self._deeds[row]()

    def scroll(self, rows: int) -> None:
        self.obey("left" if rows > 0 else "right")

    def draw(self, stamps: Stamps, room: tuple[int, int]) -> Sheet:
        hints = self._hints()
        is_cramped = _TOP + len(self._rows) * _PITCH + len(hints) * LINE + MARGIN > room[1]
        top, pitch, scale = (20, _PITCH - 2, 1) if is_cramped else (_TOP, _PITCH, 2)
        bottom = top + len(self._rows) * pitch
        sheet, inner = Sheet(stamps, _WIDTH, bottom + len(hints) * LINE + 4 * scale), _WIDTH - 2 * MARGIN
        sheet.text(
            "Paused" if self._handles.invitation() is None else "Menu",
            Rect(MARGIN, 4, inner, 14 * scale),
            GOLD,
            0.5,
            scale,
        )
        for index, row in enumerate(self._rows):
            box, has_focus = Rect(MARGIN, top + index * pitch, inner, pitch - 2), self.focus[0] == index
            if row == _TIME:
                self._draw_ways(sheet, index, box)
                continue
            words, colour = box.inflate(-12, 0), BRIGHT if has_focus else PLAIN
            sheet.box(box, FOCUS if has_focus else RAISED, GOLD if has_focus else None)
            sheet.text(row, words, colour)
            sheet.spots.append(Spot(box, (index, 0)))
            if row in _SLIDERS:
                sheet.text(f"{self._volume(row)}%", words, colour, 1)
                self._draw_slider(sheet, index, Rect(box.left + 50, box.top, 80, box.height))
            elif row in ("Controls", "Full screen"):
                state = "→" if row == "Controls" else "On" if self._handles.is_fullscreen() else "Off"
                sheet.text(state, words, colour, 1)
        for index, hint in enumerate(hints):
            sheet.text(hint, Rect(2, bottom + scale + index * LINE, _WIDTH - 4, LINE), DIM, 0.5)
        return sheet

    def _hints(self) -> list[str]:
        keymap, lines = self._preferences.keymap, (self._handles.invitation() or "").split(" --")
        for hints in _HINTS:
            keys = {hint: key_for(control, keymap, self.uses_pad) for control, hint in hints.items()}
            lines.append("    ".join(hint.format(key) for hint, key in keys.items() if key))
        return [*filter(None, lines), "A: choose    B: resume" if self.uses_pad else "Esc: resume    Q: quit"]

    def _draw_ways(self, sheet: Sheet, index: int, row: Rect) -> None:
        pitch = (row.width + 2) // len(self._ways)
        for column, label in enumerate(self._ways):
            box = Rect(row.left + column * pitch, row.top, pitch - 2, row.height)
            sheet.button(label, box, (index, column), self.focus)

    def _draw_slider(self, sheet: Sheet, index: int, box: Rect) -> None:
        row, track = _ROWS[index], Rect(box.left, box.centery - 1, box.width, 3)
        filled = track.width * self._volume(row) // 100
        sheet.box(track, WELL)
        sheet.box(Rect(track.topleft, (max(1, filled), track.height)), GOLD)
        sheet.box(Rect(track.left + filled - 2, track.top - 3, 4, 9), BRIGHT)
        sheet.spots.append(Spot(box, (index, 0), partial(self._drag, row)))

    def _drag(self, row: str, part: float) -> None:
        self._set_volume(row, round(part * 100 / _DRAG_STEP) * _DRAG_STEP)

    def _volume(self, row: str) -> int:
        return int(getattr(self._options, _SLIDERS[row]))

    def _set_volume(self, row: str, percent: int) -> None:
        before = self._volume(row)
        setattr(self._options, _SLIDERS[row], max(0, min(100, percent)))
        if row == "Sounds" and self._volume(row) != before:
            self._handles.beep()
