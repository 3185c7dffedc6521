"""What is drawn over a scene: markers, the selection, wires, and the game's own view with its HUD."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from tilewright.editor.icons import icon
from tilewright.editor.pictures import image_of
from tilewright.editor.theme import THEMES
from tilewright.editor.views.map_view import MapView, thin_pen
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.timeline.links import Connection

_ON_ART = THEMES["dark"]
"""Whatever the theme, these lie on the game's own picture."""
_WIRE_COLOURS = {"action": _ON_ART.warning, "signal": _ON_ART.good, "message": _ON_ART.keyword}
_MOST_MARKERS, _MOST_WIRES, _MOST_LABELS = 600, 400, 24
_FEW_WIRES = 4
_BEND = 0.18


def tag(painter: QPainter, at: QPointF, text: str, colour: str) -> None:
    """Some words on a dark plate, centred there."""
    plate = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-4, -1, 4, 1)
    plate.moveCenter(at)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(20, 18, 29, 215))
    painter.drawRoundedRect(plate, 3, 3)
    painter.setPen(QColor(colour))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)


def draw_markers(painter: QPainter, view: MapView, icon_of: Callable[[int], str | None]) -> None:
    """For entities that have no picture."""
    if (boxes := view.boxes) is None:
        return
    rows = boxes.rows_in(*view.visible_pixels())
    side = max(8.0, min(22.0, view.projection.height * view.zoom * 0.8))
    painter.setPen(thin_pen(QColor(150, 150, 170, 120)))
    painter.setBrush(QColor(20, 18, 29, 190))
    for row in rows[~boxes.has_sprite[rows]][:_MOST_MARKERS].tolist()[::-1]:
        if name := icon_of(int(boxes.ids[row])):
            plate = QRectF(0, 0, side, side)
            plate.moveCenter(view.to_widget(*boxes.centres[row]))
            painter.drawRoundedRect(plate, 4, 4)
            icon(name).paint(painter, plate.adjusted(2, 2, -2, -2).toRect())


def draw_selection(painter: QPainter, view: MapView, entities: Iterable[int]) -> None:
    if (boxes := view.boxes) is None or view.world is None:
        return
    painter.setPen(thin_pen(_ON_ART.accent, 2))
    for entity, _ in zip(entities, range(_MOST_MARKERS), strict=False):
        if view.world.entities.row(entity) < 0:
            continue
        left, top, right, bottom = boxes.edges[boxes.row(entity)]
        tilemap = view.world.get(entity, Tilemap)
        if tilemap and tilemap.width() and tilemap.height():
            x, y = (along - 0.5 for along in view.projection.cell(*boxes.centres[boxes.row(entity)]))
            left, top, right, bottom = tilemap.extent()
            corners = ((left, top), (right, top), (right, bottom), (left, bottom))
            painter.drawPolygon(QPolygonF([view.point_of(x + across, y + down) for across, down in corners]))
        else:
            painter.drawRoundedRect(QRectF(view.to_widget(left, top), view.to_widget(right, bottom)), 2, 2)


def draw_wires(painter: QPainter, view: MapView, connections: list[Connection], selected: set[int]) -> None:
    """Those of the selection are bold and labelled, as all are where there are few."""
    if (boxes := view.boxes) is None:
        return
    ordered = sorted(connections, key=lambda one: selected.isdisjoint((one.start, one.end)))[:_MOST_WIRES]
    seen: dict[tuple[float, ...], int] = {}
    labels = []
    for one in ordered:
        start, end = (view.to_widget(*boxes.centres[boxes.row(entity)]) for entity in (one.start, one.end))
        way, colour = end - start, _WIRE_COLOURS[one.sort]
        if (length := math.hypot(way.x(), way.y())) < 1:
            continue
        ends = (start.x(), start.y(), end.x(), end.y())
        count = seen[ends] = seen.get(ends, 0) + 1
        bend = (start + end) / 2 + QPointF(way.y(), -way.x()) * (_BEND + 36 * (count - 1) / length)
        is_bold = not selected.isdisjoint((one.start, one.end)) or len(ordered) <= _FEW_WIRES
        path = QPainterPath(start)
        path.quadTo(bend, end)
        painter.setOpacity(1 if is_bold else 0.55)
        style = Qt.PenStyle.DashLine if one.sort == "message" else Qt.PenStyle.SolidLine
        painter.strokePath(path, thin_pen(colour, 2 if is_bold else 1.2, style))
        tip, back = (path.pointAtPercent(max(0, 1 - pixels / length)) for pixels in (8, 18))
        side = QPointF((tip - back).y(), -(tip - back).x()) * 0.45
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([tip, back + side, back - side]))
        labels += [(path.pointAtPercent(0.5), one.label, colour)] * is_bold
    painter.setOpacity(1)
    for at, text, colour in labels[:_MOST_LABELS]:
        tag(painter, at, text, colour)


def screen_of(view: MapView) -> tuple[QRectF, QImage] | None:
    """The map's pixels that the game starts by showing, and its HUD."""
    try:
        seen = view.studio and view.studio.screen_alone()
        if not (view.studio and seen) or seen.projection != view.projection:
            return None
        return QRectF(seen.left, seen.top, seen.draw.width, seen.draw.height), image_of(view.studio, seen)
    except Exception:  # drawing counts on the checks having passed
        return None


def draw_screen(painter: QPainter, view: MapView, area: QRectF, hud: QImage) -> None:
    shown = QRectF(view.to_widget(area.left(), area.top()), view.to_widget(area.right(), area.bottom()))
    painter.drawImage(shown, hud)
    painter.setPen(thin_pen(_ON_ART.keyword, 1, Qt.PenStyle.DashLine))
    painter.drawRect(shown)
