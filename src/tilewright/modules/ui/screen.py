"""What the module adds to the game, and to a frame."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from tilewright.core.drawlist import SCREEN, Batch, Ints, Stamps
from tilewright.core.lettering import block
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.canvas import Box, Canvas, Spot, Target
from tilewright.modules.ui.dialogue import Dialogue
from tilewright.modules.ui.faces import Face
from tilewright.modules.ui.focus import navigator_of
from tilewright.modules.ui.panel import Window
from tilewright.modules.ui.pins import points_of
from tilewright.modules.ui.placing import Place, place_of, stack
from tilewright.modules.ui.pointer import pointer_of
from tilewright.modules.ui.tree import open_modals, tree_of
from tilewright.modules.ui.watching import Watch
from tilewright.modules.ui.widget import Chooser, Widget, shown_hero

_MOST_KEPT = 4_000
_TIP_WIDTH = 180
_TIP_GAP = 3


class _Art(Struct):
    """A face painted at a place. `puts` has a row for each stamp: its number, x and y."""

    face: Face
    place: Place
    box: Box
    puts: Ints
    spots: list[Spot]


_Known: TypeAlias = tuple[_Art | None, Watch | None]


class _Shown(Struct):
    """An outermost widget in this frame. Its art is shifted by `x` and `y`."""

    widget: Widget
    art: _Art
    x: int = 0
    y: int = 0


class _Gallery:
    """One viewer's art: by face, and by widget until the world changes."""

    def __init__(self, stamps: Stamps) -> None:
        self._stamps = stamps
        self._painted: dict[tuple[Face, Place, Target | None, Target | None], _Art] = {}
        self._moment: tuple[int, ...] = ()
        self._current: dict[Widget, _Known] = {}
        self._earlier: dict[Widget, _Known] = {}

    def paint(self, face: Face, place: Place, focus: Target | None = None, hover: Target | None = None) -> _Art:
        art = self._painted.get((face, place, focus, hover))
        if art is None:
            if len(self._painted) > _MOST_KEPT:
                self._painted.clear()
            canvas = Canvas(self._stamps, focus, hover)
            box = place.paint(face, canvas)
            art = self._painted[face, place, focus, hover] = _Art(face, place, box, canvas.puts(), canvas.spots)
        return art

    def begin_frame(self, view: View) -> None:
        world, size = view.world, (view.draw.width, view.draw.height)
        if (moment := (world.tick, world.entities.edition, *size)) != self._moment:
            self._earlier = self._current if moment[-2:] == self._moment[-2:] else {}
            self._moment, self._current = moment, {}

    def show(self, view: View, points: Iterable[tuple[Widget, int, int]]) -> list[_Shown]:
        shown = []
        for widget, x, y in points:
            known = self._current.get(widget)
            if known is None:
                known = self._current[widget] = self._look_at(widget, view)
            if known[0]:
                shown.append(_Shown(widget, known[0], x, y))
        return shown

    def _look_at(self, widget: Widget, view: View) -> _Known:
        art, watch = self._earlier.get(widget, (None, None))
        if watch is None or watch.is_stale():
            watch = (
                Watch(widget) if widget.is_pinned and not (widget.has_buttons or isinstance(widget, Window)) else None
            )
        if watch is None or watch.has_changed():
            face = tree_of(view.world).face(widget, shown_hero(view.world))
            art = self.paint(face, place_of(widget, view.draw.width, view.draw.height)) if face else None
        return art, watch


def draw_screen(view: View) -> None:
    world, draw = view.world, view.draw
    tree, modals, pointer = tree_of(world), open_modals(world), pointer_of(view)
    pointer.spots = []
    if not (tree.pinned or tree.fixed or modals):
        return
    gallery = _gallery_of(view)
    gallery.begin_frame(view)
    pinned = gallery.show(view, points_of(view, tree.pinned))
    fixed = gallery.show(view, ((widget, 0, 0) for widget in tree.fixed))
    for one, drop in zip(fixed, stack([(one.widget, one.art.box) for one in fixed]), strict=True):
        one.y = drop
        if isinstance(one.widget, Chooser) and (beside := one.widget.beside(view)):
            x, y = _over_or_under(view, one.art.box, beside, under=True)
            one.x, one.y = x - one.art.box.x, y - one.art.box.y
    layers = [_show_modal(view, gallery, modal) for modal in modals]
    within_reach = layers[-1] if modals else pinned + fixed
    if modals:
        top = modals[-1]
        page = Target(top.entity, top.part.key) if isinstance(top, Dialogue) else None
        pointer.spots.append(Spot(Box(0, 0, draw.width, draw.height), page))
    focus = _light_buttons(view, gallery, [one for one in within_reach if one.art.spots])
    # Under the minimap, which is on the screen too.
    _add(view, SCREEN - 1, pinned)
    _add(view, SCREEN, fixed)
    for modal, layer in zip(modals, layers, strict=True):
        if modal.veil & 255:
            veil = draw.stamps.number(block(draw.width, draw.height, modal.veil))
            draw.add(SCREEN, Batch(*np.array([[veil], [0], [0]], np.int32)))
        _add(view, SCREEN, layer)
    spot = pointer.spot()
    if not (spot and spot.target):
        spot = next((one for one in pointer.spots if one.tip_on_focus and one.target == focus), spot)
    if spot and spot.tip:
        draw_tip(view, spot.tip, spot.box)


def draw_tip(view: View, tip: Face, beside: Box, room: int = _TIP_WIDTH, *, sideways: bool = False) -> None:
    """Above a box if there is room, or else below; or `sideways`, on the side that has more room."""
    width, height = view.draw.width, view.draw.height
    art = _gallery_of(view).paint(tip, Place((0, 0), (0, 0), min(room, width), width))
    x, y = _over_or_under(view, art.box, beside)
    if sideways:
        is_right = 2 * beside.x + beside.width < width
        x = beside.x + beside.width + _TIP_GAP if is_right else beside.x - _TIP_GAP - art.box.width
        x, y = _kept_in(x, art.box.width, width), _kept_in(beside.y - art.box.height // 2, art.box.height, height)
    stamps, across, down = art.puts.T
    view.draw.add(SCREEN + 1, Batch(stamps.copy(), across + x, down + y))


def _gallery_of(view: View) -> _Gallery:
    return view.viewer.kept(_Gallery, lambda: _Gallery(view.draw.stamps))


def _over_or_under(view: View, own: Box, beside: Box, *, under: bool = False) -> tuple[int, int]:
    """The top left of a box next to another, and in the view. It takes the other side if it has no room."""
    above, below = beside.y - _TIP_GAP - own.height, beside.y + beside.height + _TIP_GAP
    y = below if (below + own.height <= view.draw.height if under else above < 0) else above
    x = beside.x + (beside.width - own.width) // 2
    return _kept_in(x, own.width, view.draw.width), _kept_in(y, own.height, view.draw.height)


def _kept_in(start: int, size: int, room: int) -> int:
    return max(0, min(start, room - size))


def _show_modal(view: View, gallery: _Gallery, modal: Widget) -> list[_Shown]:
    """One on an entity is kept in view, wherever that is, since it has the input."""
    if not modal.is_pinned:
        return gallery.show(view, [(modal, 0, 0)])
    width, height = view.draw.width, view.draw.height
    shown = gallery.show(view, list(points_of(view, [modal])) or [(modal, width // 2, height // 2)])
    for one in shown:
        box = one.art.box
        one.x = max(-box.x, min(one.x, width - box.x - box.width))
        one.y = max(-box.y, min(one.y, height - box.y - box.height))
    return shown


def _light_buttons(view: View, gallery: _Gallery, shown: list[_Shown]) -> Target | None:
    """Tells the pointer where they are, and paints the hover and the focus, which it returns."""
    pointer, navigator = pointer_of(view), navigator_of(view.world)
    for one in shown:
        # A click anywhere turns a dialogue's page, on its box too.
        spots = (spot for spot in one.art.spots if spot.target or not isinstance(one.widget, Dialogue))
        pointer.spots += [spot.moved(one.x, one.y) for spot in spots]
    menu = navigator.menu(view.world) if shown else []
    focus = navigator.focus_among(view.world, [spot for one in shown if one.widget in menu for spot in one.art.spots])
    lit = (focus.target if focus else None, pointer.hover())
    for one in shown:
        if any(spot.target and spot.target in lit for spot in one.art.spots):
            one.art = gallery.paint(one.art.face, one.art.place, *lit)
    return lit[0]


def _add(view: View, z: int, shown: Sequence[_Shown]) -> None:
    if shown:
        stamps, x, y = np.concatenate([one.art.puts for one in shown]).T
        counts = [len(one.art.puts) for one in shown]
        shift_x, shift_y = np.array([[one.x for one in shown], [one.y for one in shown]], np.int32).repeat(counts, 1)
        view.draw.add(z, Batch(stamps.copy(), x + shift_x, y + shift_y))
