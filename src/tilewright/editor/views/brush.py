"""Painting: the palette, and what its five tools do in a view."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QActionGroup, QColor, QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tilewright.editor.pictures import Pictures
from tilewright.editor.session import Session
from tilewright.editor.theme import theme
from tilewright.editor.values.tiles import WORD, Sheet
from tilewright.editor.views.map_view import MapView, Place, Tool, thin_pen
from tilewright.editor.widgets import action, column, label, row, tool_button
from tilewright.project.editing.easel import EMPTY, Cell, Easel, Swatch, line, rectangle

_TOOLS = {"brush": "B", "rectangle": "R", "fill": "F", "eraser": "E", "picker": "I"}
_MOST_SKETCHED = 4_000


class Palette(QWidget):
    """The layer to paint on, and the word to paint with: clicked, or typed, as for a flipped tile."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pictures = Pictures(session)
        self._easel: Easel | None = None
        self._swatches: dict[str, Swatch] = {}
        self.layers, self.sheet, self.word = QComboBox(), Sheet(32), QLineEdit(placeholderText="tile")
        self.layers.setAccessibleName("Layer")
        self.word.setToolTip("What is painted. After a tile's number, h, v or d flips it.")
        self.layer_adder = tool_button("add", "Add a layer")
        self._hint = label("", "dim", wraps=True)
        self.layers.currentIndexChanged.connect(lambda: self._fill(pick_first=True))
        self.sheet.currentItemChanged.connect(lambda item: item and self.word.setText(item.data(WORD)))
        self.sheet.itemClicked.connect(lambda item: self.word.setText(item.data(WORD)))
        self.word.textChanged.connect(lambda word: self.sheet.mark({word}))
        column(
            self,
            row(None, self.layers, self.layer_adder, self.word, margin=4),
            row(None, self._hint, margin=4),
            self.sheet,
        )

    @property
    def layer(self) -> int:
        return max(0, self.layers.currentIndex())

    def swatch(self, word: str) -> Swatch:
        return self._swatches.get(word) or self._swatches.get(word.rstrip("hvd")) or Swatch(word, word, tint=0)

    def show_easel(self, easel: Easel | None, hint: str = "") -> None:
        self._easel, names = easel, easel.layers if easel else []
        if names != [self.layers.itemText(index) for index in range(self.layers.count())]:
            index = min(self.layer, len(names) - 1)
            self.layers.blockSignals(True)
            self.layers.clear()
            self.layers.addItems(names)
            self.layers.setCurrentIndex(index)
            self.layers.blockSignals(False)
        self._fill(pick_first=not self.word.text())
        self._hint.setText(hint if not self._swatches else "")
        self._hint.setVisible(bool(self._hint.text()))

    def _fill(self, *, pick_first: bool) -> None:
        swatches = self._easel.swatches(self.layer) if self._easel and self._easel.layers else []
        self._swatches = {one.word: one for one in swatches}
        self.sheet.blockSignals(True)
        self.sheet.fill(swatches, self.pictures)
        self.sheet.blockSignals(False)
        if pick_first and swatches and self.word.text() not in self._swatches:
            self.word.setText(swatches[0].word)
        self.sheet.mark({self.word.text()})


class Brush(Tool):
    """`easel` gives the map as it now is, and `corner` the place of its cell (0, 0). A stroke is one step of undo."""

    def __init__(
        self,
        view: MapView,
        session: Session,
        easel: Callable[[], Easel | None],
        corner: Callable[[], Place],
        other: Tool,
    ) -> None:
        self._view, self._session, self._easel, self._corner, self._other = view, session, easel, corner, other
        self.palette = Palette(session)
        self.group = QActionGroup(view)
        self.actions: dict[str, QAction] = {}
        for name, key in {"select": "S", **_TOOLS}.items():
            self.actions[name] = self.group.addAction(
                action(view, name.title(), self._take_tool, name, key, checked=name == "select")
            )
        self.palette.sheet.itemClicked.connect(
            lambda: self.tool in ("brush", "rectangle", "fill") or self.actions["brush"].trigger()
        )
        self._first: Cell | None = None
        self._last: Cell = (0, 0)
        self._stroke: set[Cell] = set()
        self._wet: list[tuple[Place, str]] = []
        """What is painted but not yet loaded."""
        view.overlays.append(self._draw_wet)
        view.tool = other

    @property
    def tool(self) -> str:
        return next(name for name, one in self.actions.items() if one.isChecked())

    def dry(self) -> None:
        self._wet = []

    def press(self, point: QPointF, keys: Qt.KeyboardModifier) -> None:
        cell, easel = self._cell_at(point), self._easel()
        if easel is None or not easel.layers:
            self._session.refused.emit("There is no map to paint on: choose Entity > Create Tilemap")
        elif self.tool == "picker" or keys & Qt.KeyboardModifier.AltModifier:
            word = easel.word_at(self.palette.layer, cell)
            self.palette.word.setText(word or self.palette.word.text())
            self.actions["brush" if word else "eraser"].trigger()
        else:
            self._first = self._last = cell
            self._stroke = easel.flood(self.palette.layer, cell) if self.tool == "fill" else {cell}

    def drag(self, point: QPointF, keys: Qt.KeyboardModifier) -> None:
        cell, first = self._cell_at(point), self._first
        if first and self.tool == "rectangle":
            self._stroke = self._session.attempt(lambda: rectangle(first, cell)) or self._stroke
        elif first and self.tool != "fill":
            self._stroke.update(line(self._last, cell))
        self._last = cell

    def release(self, point: QPointF, keys: Qt.KeyboardModifier) -> None:
        self.drag(point, keys)
        stroke, word, layer, easel = self._stroke, self._word(), self.palette.layer, self._easel()
        self.cancel()
        if stroke and easel:
            version, wet = self._session.workspace.version, self._placed(stroke)
            self._session.edit(
                "Erase" if word == EMPTY else "Paint", lambda draft: easel.paint(draft, layer, stroke, word)
            )
            self._wet += wet * (self._session.workspace.version != version)

    def cancel(self) -> None:
        self._first, self._stroke = None, set()

    def draw(self, painter: QPainter) -> None:
        self._sketch(painter, self._placed(self._stroke))
        if (pointer := self._view.pointer) is not None:
            under = self._placed({self._cell_at(pointer)})
            painter.setOpacity(0.7)
            self._sketch(painter, under * (self.tool != "picker"))
            painter.setOpacity(1)
            painter.setPen(thin_pen(theme().accent, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(self._view.outline_of(*under[0][0]))

    def _take_tool(self) -> None:
        self._view.tool = self._other if self.tool == "select" else self
        self._view.setCursor(Qt.CursorShape.ArrowCursor if self.tool == "select" else Qt.CursorShape.CrossCursor)
        self._view.update()

    def _word(self) -> str:
        return EMPTY if self.tool == "eraser" else self.palette.word.text().strip()

    def _cell_at(self, point: QPointF) -> Cell:
        (x, y), (left, top) = self._view.place_at(point), self._corner()
        return math.floor(x - left + 0.5), math.floor(y - top + 0.5)

    def _placed(self, cells: set[Cell]) -> list[tuple[Place, str]]:
        (left, top), word = self._corner(), self._word()
        return [((x + left, y + top), word) for (x, y), _ in zip(cells, range(_MOST_SKETCHED), strict=False)]

    def _draw_wet(self, painter: QPainter) -> None:
        self._sketch(painter, self._wet)

    def _sketch(self, painter: QPainter, cells: list[tuple[Place, str]]) -> None:
        view, pictures = (
            self._view,
            {word: self.palette.pictures.piece(self.palette.swatch(word)) for word in {word for _, word in cells}},
        )
        painter.setPen(Qt.PenStyle.NoPen)
        for place, word in cells:
            outline = view.outline_of(*place)
            if word and view.projection.shape == "square":
                painter.drawImage(QRectF(outline.boundingRect()), pictures[word])
            else:
                colour = QColor(theme().accent if word else theme().canvas)
                colour.setAlpha(140 if word else 220)
                painter.setBrush(colour)
                painter.drawPolygon(outline)
