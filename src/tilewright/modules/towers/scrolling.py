"""Where one viewer points on a tower-defence map, and how far it has scrolled. No tick reads this."""

import math

from tilewright.modules.sprites.framing import Framing
from tilewright.modules.tiles.draw import map_box
from tilewright.modules.tiles.view import View
from tilewright.modules.towers.battlefield import defence_of
from tilewright.modules.towers.build_menu import BuildMenu
from tilewright.modules.towers.cursor import home_cell, pixel_of
from tilewright.modules.ui.pointer import pointer_of
from tilewright.modules.wiring.speed import speed_of

_EDGE = 8
"""Pixels from the view's edge within which the mouse scrolls."""
_VIEWS_A_SECOND = 1.0
_CLEARANCE = 0.25
"""The part of the view that is kept between its edge and the keys' cursor."""
_EASING_SECONDS = 0.07
_LONGEST_FRAME = 0.1


class Gaze:
    def __init__(self, menu: BuildMenu) -> None:
        self.by_mouse = not menu.by_keys
        """Whether the mouse has moved since the keys did."""
        self.pan = [0.0, 0.0]
        self._mouse: tuple[float, float] | None = None
        self._cursor: tuple[int, ...] = ()
        self._milliseconds = -math.inf

    def catch_up(self, view: View, menu: BuildMenu) -> float:
        """Returns the real seconds since the last frame."""
        mouse, cursor, now = pointer_of(view).at, (*menu.cell, menu.by_keys, menu.turn), view.moment.milliseconds
        if cursor != self._cursor:
            self.by_mouse = not menu.by_keys
        elif mouse != self._mouse:
            self.by_mouse = True
        seconds = abs(now - self._milliseconds) / 1000 / speed_of(view.world)
        self._mouse, self._cursor, self._milliseconds = mouse, cursor, now
        return seconds


def gaze_of(view: View, menu: BuildMenu) -> Gaze:
    return view.viewer.kept((Gaze, menu.entity), lambda: Gaze(menu))


def scroll(view: View, framing: Framing) -> None:
    """Shifts the view, each way that the map does not fit clear of the HUD. Call it before anything is drawn."""
    menus = sorted(view.world.active(BuildMenu), key=lambda menu: menu.player != view.viewer.player)
    defence = defence_of(view.world) if menus else None
    if defence is None:
        return
    menu, gaze, pointer = menus[0], gaze_of(view, menus[0]), pointer_of(view)
    seconds, box = gaze.catch_up(view, menu), map_box(view.moment, view.projection)
    if box is None or framing.whole or framing.origin or framing.on is not None:
        return
    is_free = gaze.by_mouse and not (menu.opened or view.world.input_is_taken or pointer.hover())
    cursor, sizes = pixel_of(view, defence, *menu.cell), (view.draw.width, view.draw.height)
    home = pixel_of(view, defence, *home_cell(defence)) if seconds == math.inf and not menu.has_moved else cursor
    for axis, (start, size) in enumerate(zip((view.left, view.top), sizes, strict=True)):
        low, high, pan, start = box[axis], box[axis + 2], gaze.pan[axis], start - view.shake[axis]
        hud = menu.hud_size[axis]
        if high - low + 2 * hud <= size:
            gaze.pan[axis] = 0
            continue
        if seconds == math.inf and high - low > size:  # the first frame
            pan = home[axis] - size / 2
        if not gaze.by_mouse:
            wanted = max(cursor[axis] - size * (1 - _CLEARANCE), min(cursor[axis] - size * _CLEARANCE, pan))
            pan = wanted + (pan - wanted) * math.exp(-seconds / _EASING_SECONDS)
        elif is_free and pointer.at:
            push = (pointer.at[axis] >= size - _EDGE) - (pointer.at[axis] < _EDGE)
            pan += push * _VIEWS_A_SECOND * size * min(seconds, _LONGEST_FRAME)
        margin = hud if high - low <= size else max(hud, menu.scroll_margin)
        gaze.pan[axis] = max(low - margin - start, min(high + margin - size - start, pan))
    view.left += round(gaze.pan[0])
    view.top += round(gaze.pan[1])
