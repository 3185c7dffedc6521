"""The tool that picks a scene's entities and drags them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tilewright.core.fixed import from_number
from tilewright.editor.theme import theme
from tilewright.editor.views.map_view import MapView, Place, Tool, thin_pen
from tilewright.project.editing.entities import outermost

if TYPE_CHECKING:
    from tilewright.editor.pages.scene import ScenePage
    from tilewright.editor.pages.scene_tree import Places

_SLACK = 4
"""The pixels that a click may slip before it is a drag."""
_FINE_STEPS = 16
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Selecting(Tool):
    """A drag moves by whole cells, or with Ctrl by sixteenths. From empty ground it draws a band."""

    def __init__(self, page: "ScenePage", view: MapView) -> None:
        self._page, self._view = page, view
        self._start: QPointF | None = None
        self._band: QRectF | None = None
        self._held: dict[int, tuple[int, int]] = {}
        self._shift: Place = (0, 0)

    def hits(self, area: QRectF) -> "list[Places]":
        """Front first. A part of a prefab stands for its instance, unless it is selected itself."""
        view, page, found = self._view, self._page, []
        first, last = view.to_map(area.topLeft()), view.to_map(area.bottomRight())
        boxes = view.boxes
        for row in boxes.rows_in(first.x(), first.y(), last.x(), last.y()).tolist() if boxes else ():
            item = page.item_of(int(boxes.ids[row])) if boxes else None
            if item and "Tilemap" not in item.components:
                while item.namesake is not None and item.parent and item.places not in page.selection:
                    item = item.parent
                found.append(item.places)
        return list(dict.fromkeys(found))

    def press(self, point: QPointF, keys: Qt.KeyboardModifier) -> None:
        page, hits = self._page, self.hits(QRectF(point, point))
        self._start, self._shift, self._held = point, (0, 0), {}
        if not hits:
            self._band = QRectF(point, point)
        elif keys & _ADDING:
            page.select(
                [one for one in page.selection if one != hits[0]]
                if hits[0] in page.selection
                else [*page.selection, hits[0]]
            )
        else:
            if set(hits).isdisjoint(page.selection):
                page.select(hits[:1])
            if world := self._view.world:
                ids = (page.ids.get(item.places) for item in outermost(page.items()))
                self._held = {entity: world.entities.at(entity) for entity in ids if entity}

    def drag(self, point: QPointF, keys: Qt.KeyboardModifier) -> None:
        if self._start is None:
            return
        if self._band is not None:
            self._band = QRectF(self._start, point).normalized()
        elif (point - self._start).manhattanLength() > _SLACK or any(self._shift):
            steps = _FINE_STEPS if keys & Qt.KeyboardModifier.ControlModifier else 1
            x, y = (
                round((now - then) * steps) / steps
                for now, then in zip(self._view.place_at(point), self._view.place_at(self._start), strict=True)
            )
            self._show_shift((x, y))

    def release(self, point: QPointF, keys: Qt.KeyboardModifier) -> None:
        self.drag(point, keys)
        page, band, shift, is_moving = self._page, self._band, self._shift, bool(self._held)
        self._start, self._band, self._held = None, None, {}
        if band is not None and band.width() + band.height() > _SLACK:
            page.select(list(dict.fromkeys([*(page.selection if keys & _ADDING else ()), *self.hits(band)])))
        elif band is not None and not keys & _ADDING:
            page.select([item.places for item in page.maps_at(self._view.place_at(point))][-1:])
        elif is_moving and any(shift):
            page.commands.shift(shift)

    def cancel(self) -> None:
        if self._start is None:
            self._page.select([])
        self._show_shift((0, 0))
        self._start, self._band, self._held = None, None, {}

    def nudge(self, x: int, y: int) -> None:
        self._page.commands.shift((x, y), merges=True)

    def draw(self, painter: QPainter) -> None:
        if self._band is not None:
            fill = QColor(theme().accent)
            fill.setAlpha(40)
            painter.setPen(thin_pen(theme().accent))
            painter.setBrush(fill)
            painter.drawRect(self._band)

    def _show_shift(self, shift: Place) -> None:
        if shift != self._shift and (world := self._view.world):
            self._shift = shift
            for entity, (x, y) in self._held.items():
                if world.entities.row(entity) >= 0:
                    world.place(entity, x + from_number(shift[0]), y + from_number(shift[1]))
            self._view.redraw()
