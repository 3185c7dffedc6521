"""A world seen as a map, to pan and zoom."""

import math
from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from tilewright.core.world import World
from tilewright.editor.pictures import image_of
from tilewright.editor.theme import theme
from tilewright.modules.sprites.framing import Framing, frame
from tilewright.modules.sprites.picking import Boxes
from tilewright.modules.tiles.draw import map_box
from tilewright.modules.tiles.projection import Projection, top_down
from tilewright.modules.tiles.view import View, Viewer
from tilewright.paint.studio import Studio

PREFAB_DATA = "application/x-tilewright-prefab"
Place = tuple[float, float]
ZOOMS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16)
_NOTCH = 120
_SMALLEST_GRID = 7
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class Tool:
    """What the left button does. Points are the widget's."""

    def press(self, point: QPointF, keys: Qt.KeyboardModifier) -> None: ...

    def drag(self, point: QPointF, keys: Qt.KeyboardModifier) -> None: ...

    def release(self, point: QPointF, keys: Qt.KeyboardModifier) -> None: ...

    def cancel(self) -> None: ...

    def nudge(self, x: int, y: int) -> None: ...

    def draw(self, painter: QPainter) -> None: ...


def thin_pen(colour: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style)


class MapView(QWidget):
    """`centre` is the map's pixel in the middle, and `zoom` the widget's pixels for each of the map's."""

    dropped = Signal(str, QPointF)
    pointed = Signal(str)
    menu_wanted = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.world: World | None = None
        self.studio: Studio | None = None
        self.projection: Projection = top_down(16, 16)
        self.centre, self.zoom = QPointF(), 2.0
        self.shows_grid, self.shows_routes = True, False
        self.wanted_projection: str | None = None
        self.tool = Tool()
        self.overlays: list[Callable[[QPainter], None]] = []
        self.pointer: QPointF | None = None
        self._picture: tuple[Framing, QImage] | None = None
        self._boxes: Boxes | None = None
        self._panning: QPointF | None = None
        self._has_panned = self._is_space_down = self._is_placed = False
        self._turned = 0
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 150)

    def show_world(self, world: World) -> None:
        self.world, self.studio = world, Studio(world)
        self.redraw()
        if not self._is_placed:
            self.fit()

    def redraw(self) -> None:
        """After the world, or the way to see it, has changed."""
        self._picture = self._boxes = None
        if view := self._frame():
            self.projection = view.projection
        self.update()

    @property
    def boxes(self) -> Boxes | None:
        if self._boxes is None and (view := self._frame()):
            self._boxes = Boxes(view)
        return self._boxes

    def fit(self) -> None:
        """Shows the whole map, or with none, the game's own view."""
        if view := self._frame():
            box = map_box(view.moment, view.projection)
            left, top, right, bottom = box or (
                view.left,
                view.top,
                view.left + view.draw.width,
                view.top + view.draw.height,
            )
            room = min(self.width() / (right - left + 24), self.height() / (bottom - top + 24), 4)
            self.zoom = max((zoom for zoom in ZOOMS if zoom <= room), default=ZOOMS[0])
            self.centre = QPointF(left + right, top + bottom) / 2
            self.update()

    def zoom_by(self, steps: int, about: QPointF | None = None) -> None:
        about = about or self._middle()
        held = self.to_map(about)
        self.zoom = ZOOMS[max(0, min(len(ZOOMS) - 1, ZOOMS.index(self.zoom) + steps))]
        self.look_at(self.centre + held - self.to_map(about))

    def look_at(self, pixel: QPointF) -> None:
        self.centre, self._is_placed = pixel, True
        self.update()

    def to_map(self, point: QPointF) -> QPointF:
        return (point - self._origin()) / self.zoom

    def to_widget(self, x: float, y: float) -> QPointF:
        return QPointF(x, y) * self.zoom + self._origin()

    def place_at(self, point: QPointF) -> Place:
        pixel = self.to_map(point)
        return self.projection.cell(pixel.x(), pixel.y())

    def point_of(self, x: float, y: float) -> QPointF:
        return self.to_widget(*self.projection.centre(x, y))

    def outline_of(self, x: float, y: float) -> QPolygonF:
        """Of the cell at that place."""
        middle, across, down = (
            self.point_of(x, y),
            self.projection.width * self.zoom / 2,
            self.projection.height * self.zoom / 2,
        )
        corners = (
            ((-1, -1), (1, -1), (1, 1), (-1, 1))
            if self.projection.shape == "square"
            else ((0, -1), (1, 0), (0, 1), (-1, 0))
        )
        return QPolygonF([middle + QPointF(right * across, lower * down) for right, lower in corners])

    def visible_pixels(self) -> tuple[float, float, float, float]:
        first, last = self.to_map(QPointF()), self.to_map(QPointF(self.width(), self.height()))
        return first.x(), first.y(), last.x(), last.y()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().canvas))
            if self.studio is None:
                return
            self._draw_world(painter, self.studio)
            if self.shows_grid:
                self._draw_grid(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for overlay in (*self.overlays, self.tool.draw):
                painter.save()
                overlay(painter)
                painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._is_placed:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned += event.angleDelta().y()
        if steps := int(self._turned / _NOTCH):
            self._turned = 0
            self.zoom_by(steps, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_placed = True
        if event.button() != Qt.MouseButton.LeftButton or self._is_space_down:
            self._panning, self._has_panned = event.position(), False
        else:
            self.tool.press(event.position(), event.modifiers())
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = point = event.position()
        if self._panning is not None:
            self.look_at(self.centre - (point - self._panning) / self.zoom)
            self._panning, self._has_panned = point, True
        elif event.buttons() & Qt.MouseButton.LeftButton:
            self.tool.drag(point, event.modifiers())
        self.pointed.emit("{}, {}".format(*(math.floor(along + 0.5) for along in self.place_at(point))))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning is None:
            self.tool.release(event.position(), event.modifiers())
        elif event.button() == Qt.MouseButton.RightButton and not self._has_panned:
            self.menu_wanted.emit(event.position())
        self._panning = None
        self.update()

    def leaveEvent(self, event: object) -> None:
        self.pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._is_space_down = True
        elif event.key() == Qt.Key.Key_Escape:
            self.tool.cancel()
        elif event.key() in _ARROWS:
            self.tool.nudge(*_ARROWS[Qt.Key(event.key())])
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._is_space_down &= event.key() != Qt.Key.Key_Space

    def focusOutEvent(self, event: object) -> None:
        self._is_space_down = False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PREFAB_DATA))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.setFocus()
        self.dropped.emit(bytes(event.mimeData().data(PREFAB_DATA).data()).decode(), event.position())

    def _middle(self) -> QPointF:
        return QPointF(self.width() // 2, self.height() // 2)

    def _origin(self) -> QPointF:
        """On a whole pixel, so that the art stays crisp."""
        return QPointF((self._middle() - self.centre * self.zoom).toPoint())

    def _frame(self) -> View | None:
        return frame(self.world, Viewer(), Framing(projection=self.wanted_projection), 1) if self.world else None

    def _draw_world(self, painter: QPainter, studio: Studio) -> None:
        left, top = map(math.floor, self.visible_pixels()[:2])
        size = (math.ceil(self.width() / self.zoom) + 1, math.ceil(self.height() / self.zoom) + 1)
        framing = Framing(
            size, None, (left, top), routes=self.shows_routes, bare=True, projection=self.wanted_projection
        )
        if not self._picture or self._picture[0] != framing:
            try:
                self._picture = framing, image_of(studio, studio.view(framing))
            except Exception:  # drawing counts on the checks having passed, and Problems has what they found
                self._picture = framing, QImage()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.zoom * self.devicePixelRatio() < 1)
        painter.drawImage(
            QRectF(self.to_widget(left, top), self.to_widget(left + size[0], top + size[1])), self._picture[1]
        )

    def _draw_grid(self, painter: QPainter) -> None:
        if self.projection.height * self.zoom < _SMALLEST_GRID or any(self.projection.stagger):
            return
        left, top, right, bottom = (
            edge + shift
            for edge, shift in zip(self.projection.cells_in(*self.visible_pixels()), (-1, -1, 1, 1), strict=True)
        )
        lines = [QLineF(self.point_of(x - 0.5, top - 0.5), self.point_of(x - 0.5, bottom)) for x in range(left, right)]
        lines += [QLineF(self.point_of(left - 0.5, y - 0.5), self.point_of(right, y - 0.5)) for y in range(top, bottom)]
        for colour in (QColor(0, 0, 0, 34), QColor(255, 255, 255, 20)):  # one or the other shows on any art
            painter.setPen(thin_pen(colour, 0))
            painter.drawLines(lines)
