"""Shows one page at a time, and works it by keyboard, mouse and gamepad."""

import math
from collections.abc import Callable, Sequence

import pygame

from tilewright.core.drawlist import Stamps
from tilewright.core.problems import Problem
from tilewright.paint.painter import Painter
from tilewright.player.hotkeys import QUICK_LOAD, QUICK_SAVE, TIMELINE
from tilewright.player.keymap import PAUSE, Keymap, is_on_pad
from tilewright.player.menu.asking_page import AskingPage
from tilewright.player.menu.controls_page import ControlsPage
from tilewright.player.menu.page import Page, Wish
from tilewright.player.menu.pause_page import Handles, PausePage
from tilewright.player.menu.problem_page import ProblemPage
from tilewright.player.menu.sheet import Sheet, Spot
from tilewright.player.menu.slots_page import SlotsPage
from tilewright.player.menu.usage import controls_in_order, unused_controls
from tilewright.player.preferences import Preferences
from tilewright.player.presses import Press, Presses
from tilewright.player.saving import Saving
from tilewright.player.window import Window
from tilewright.timeline.run import Run

_WAYS: tuple[Wish, ...] = ("left", "right", "up", "down")
_WISHES: dict[str, Wish] = {
    **{binding: way for way in _WAYS for binding in (f"key:{way.title()}", f"pad:{way}", f"pad:ls{way.title()}")},
    **dict.fromkeys(("key:Enter", "key:KeypadEnter", "key:Space", "pad:a"), "accept"),
    **dict.fromkeys(("key:Escape", "key:Backspace", "pad:b"), "back"),
    **dict.fromkeys(("key:Delete", "pad:x"), "clear"),
}
"""These work the menu however the game's controls are bound."""
_SCROLLS = {"mouse:wheelUp": -1, "mouse:wheelDown": 1, "key:PageUp": -5, "key:PageDown": 5}
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.08


class Overlay:
    def __init__(self, run: Run, preferences: Preferences, window: Window, saving: Saving, handles: Handles) -> None:
        self._run = run
        self._preferences = preferences
        self._window = window
        self._saving = saving
        self._handles = handles
        self._presses = Presses()
        self._stamps = Stamps()
        self._painter = Painter(run.world.content.files)
        self._pages: list[Page] = []
        """The last is the one shown."""
        self._sheet: Sheet | None = None
        """That page as it was drawn, until a press may have changed it."""
        self._dragged: Spot | None = None
        self._repeated: str | None = None
        self._until_repeat = 0.0
        self._uses_pad = False

    @property
    def is_open(self) -> bool:
        return bool(self._pages)

    @property
    def is_dragging(self) -> bool:
        return self._dragged is not None

    @property
    def _keymap(self) -> Keymap:
        return self._preferences.keymap

    def close(self) -> None:
        self._show()

    def start_again(self) -> None:
        """A page of the pause menu may list controls that the game no longer has."""
        if self._pages and isinstance(self._pages[0], PausePage):
            self._show_pause()

    def show_problems(self, problems: Sequence[Problem]) -> None:
        self._show(ProblemPage(problems, self._handles.quit, self._ways_through_time("Rewind", "Load")))

    def ask(self, page: Page) -> None:
        self._show(page)

    def wants(self, key: pygame.Event) -> bool:
        """Whether a key means something here, ahead of the window's own use of it."""
        bindings = [press.binding for press in Presses().of(key)]
        is_bound = any(one in self._keymap.controls[control] for one in bindings for control in (PAUSE, *_WAYS))
        page = self._pages[-1]
        return page.is_listening or any(map(page.takes, bindings)) or (is_bound and not isinstance(page, ProblemPage))

    def lets_through(self, binding: str) -> bool:
        """Whether the window's own controls may have a press, while a page is shown."""
        is_free = len(self._pages) == 1 and not isinstance(self._pages[0], AskingPage) and not self._wish(binding)
        return is_free and self._keymap.is_the_windows(binding)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._repeated = None
        elif event.type == pygame.MOUSEMOTION and self._pages:
            self._point(event.pos)
        elif event.type == pygame.TEXTINPUT and self._pages:
            self._pages[-1].type(event.text)
        for press in self._presses.of(event):
            if press.is_down:
                self._uses_pad = is_on_pad(press.binding)
                self._press(press.binding, event)
                self._sheet = None
            else:
                self._release(press)

    def pass_time(self, seconds: float) -> None:
        if self._pages:
            self._pages[-1].pass_time(seconds)
            self._until_repeat -= seconds
            if self._repeated and self._until_repeat <= 0 and (wish := self._wish(self._repeated)):
                self._until_repeat = _NEXT_REPEAT
                self._pages[-1].obey(wish)

    def picture(self) -> pygame.Surface | None:
        self._sheet = None
        return self._painter.paint(self._drawn().draw) if self._pages else None

    def _show(self, *pages: Page) -> None:
        self._pages = list(pages)
        self._sheet = self._dragged = self._repeated = None

    def _show_controls(self) -> None:
        first, unused = self._pages[0], unused_controls(self._run.world.content)
        order = controls_in_order(self._keymap.controls, unused)
        self._show(first, ControlsPage(self._keymap, order, unused, lambda: self._show(first), self._uses_pad))

    def _show_slots(self, is_for_saving: bool) -> None:
        first = self._pages[0]
        self._show(first, SlotsPage(self._saving, is_for_saving, lambda: self._show(first)))

    def _show_pause(self) -> None:
        ways = self._ways_through_time("Save", "Load", "Rewind")
        self._show(PausePage(self._preferences, self._handles, self._show_controls, ways))

    def _ways_through_time(self, *labels: str) -> dict[str, Callable[[], None]]:
        """Those of these buttons that the game allows."""
        ways = {
            "Save": (QUICK_SAVE, lambda: self._show_slots(True)),
            "Load": (QUICK_LOAD, lambda: self._show_slots(False)),
            "Rewind": (TIMELINE, self._handles.open_timeline),
        }
        return {label: ways[label][1] for label in labels if ways[label][0] in self._keymap.controls}

    def _drawn(self) -> Sheet:
        if self._sheet is None:
            self._pages[-1].uses_pad = self._uses_pad
            self._sheet = self._pages[-1].draw(self._stamps, self._window.room_for_menu())
        return self._sheet

    def _wish(self, binding: str) -> Wish | None:
        return _WISHES.get(binding) or next((way for way in _WAYS if binding in self._keymap.controls[way]), None)

    def _press(self, binding: str, event: pygame.Event) -> None:
        pauses = binding in self._keymap.controls[PAUSE]
        if not self._pages:
            if pauses:
                self._show_pause()
            return
        page, self._repeated = self._pages[-1], None
        if page.is_listening or page.takes(binding):
            page.hear(binding)
        elif binding in _SCROLLS:
            page.scroll(_SCROLLS[binding])
        elif binding in ("mouse:left", "mouse:right") and (spot := self._point(event.pos)):
            self._click(spot, binding, event.pos)
        elif wish := self._wish(binding):
            self._repeated, self._until_repeat = binding if wish in _WAYS else None, _FIRST_REPEAT
            page.obey(wish)
        elif pauses and not isinstance(self._pages[0], ProblemPage | AskingPage):
            self._handles.resume()

    def _release(self, press: Press) -> None:
        if press.binding == self._repeated:
            self._repeated = None
        elif press.binding == "mouse:left":
            self._dragged = None

    def _click(self, spot: Spot, binding: str, point: tuple[int, int]) -> None:
        if binding == "mouse:right":
            self._pages[-1].obey("clear")
        elif spot.drag:
            self._dragged = spot
            self._point(point)
        else:
            self._pages[-1].obey("accept")

    def _point(self, point: tuple[int, int]) -> Spot | None:
        """Moves the focus, or what is being dragged, with the pointer. Returns what is under it."""
        page, sheet = self._pages[-1], self._drawn()
        x, y = self._window.to_menu(point, sheet.size)
        if page.is_listening:
            page.hear("mouse:move")
        elif self._dragged and self._dragged.drag:
            box = self._dragged.box
            self._dragged.drag((x - box.left) / box.width if box.width > box.height else (y - box.top) / box.height)
        else:
            for spot in reversed(sheet.spots):
                if spot.box.inflate(6 if spot.drag else 0, 0).collidepoint(math.floor(x), math.floor(y)):
                    page.focus = spot.focus or page.focus
                    return spot
        return None
