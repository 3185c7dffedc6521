"""Tile Numbers: typed, or clicked on the sheet."""

from itertools import groupby
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from tilewright.core.kinds import Reading, whole_in
from tilewright.core.problems import Problems
from tilewright.core.source import as_node, whole_file
from tilewright.editor.icons import icon
from tilewright.editor.pictures import Pictures
from tilewright.editor.values.base import ValueEditor
from tilewright.editor.values.simple import finished_text, show_text
from tilewright.editor.widgets import column, plain_tip, row, tool_button
from tilewright.modules.tiles.numbers import NumberRanges
from tilewright.project.editing.easel import Swatch
from tilewright.project.editing.looks import frame_swatches
from tilewright.project.editing.typed_tiles import tile_swatches

WORD = Qt.ItemDataRole.UserRole
_MOST_SHOWN = 4_096


class Sheet(QListWidget):
    """Swatches side by side."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self._side = side
        self._shown: list[tuple[Swatch, int]] = []
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMovement(QListWidget.Movement.Static)
        self.setIconSize(QSize(side, side))
        self.setGridSize(QSize(side + 6, side + 6))
        self.setUniformItemSizes(True)

    def fill(self, swatches: list[Swatch], pictures: Pictures) -> None:
        icons = [(swatch, pictures.icon(swatch, self._side)) for swatch in swatches[:_MOST_SHOWN]]
        if (shown := [(swatch, picture.cacheKey()) for swatch, picture in icons]) != self._shown:
            self._shown = shown
            self.clear()
            for swatch, picture in icons:
                item = QListWidgetItem(picture, "", self)
                item.setData(WORD, swatch.word)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, swatch.label)
                item.setToolTip(plain_tip(swatch.label))
                item.setSizeHint(self.gridSize())

    def mark(self, words: set[str]) -> None:
        for item in map(self.item, range(self.count())):
            item.setSelected(item.data(WORD) in words)


class TilesEditor(ValueEditor):
    """One tile, or with NumberRanges several: a click adds a tile at the end, or takes it out."""

    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return not isinstance(value, dict | bool)

    @property
    def is_wide(self) -> bool:
        return self._toggle.isChecked()

    def build(self) -> None:
        self._field, self._toggle = QLineEdit(), tool_button("grid", "Show the tiles to click", self._open)
        self._toggle.setCheckable(True)
        self._field.editingFinished.connect(self._typed)
        self.setFocusProxy(self._field)
        self._lines = column(self, row(None, self._field, self._toggle, gap=2), gap=2)
        self.sheet: Sheet | None = None

    def display(self, value: Any) -> None:
        show_text(
            self._field, ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
        )
        swatches, words = self._swatches(), [*map(str, self._numbers())]
        first = next((one for one in swatches if words and one.word == words[0]), None)
        self._toggle.setIcon(self.host.pictures.icon(first, 16) if first else icon("grid"))
        self._toggle.setVisible(bool(swatches))
        if self.sheet:
            self.sheet.setVisible(self._toggle.isChecked() and bool(swatches))
            self.sheet.fill(swatches, self.host.pictures)
            self.sheet.mark(set(words))

    def _swatches(self) -> list[Swatch]:
        choices = self.host.choices
        if not (choices and choices.item) or self.kind.title.startswith("trigger"):
            return []
        return (frame_swatches if self.kind.title.startswith("frame") else tile_swatches)(choices.item, choices.content)

    def _numbers(self) -> list[int]:
        if choices := self.host.choices:
            with (problems := Problems()).collecting():
                return list(
                    NumberRanges("")
                    .read(as_node(self.value, whole_file("")), Reading(choices.content.files, problems))
                    .numbers
                )
        return []

    def _open(self) -> None:
        if self.sheet is None:
            self.sheet = Sheet(16)
            self.sheet.setSelectionMode(Sheet.SelectionMode.MultiSelection)
            self.sheet.setFixedHeight(160)
            self.sheet.itemClicked.connect(lambda item: self._clicked(int(item.data(WORD))))
            self._lines.addWidget(self.sheet)
        self.host.make_room(self)
        self.show_value(self.value)

    def _clicked(self, number: int) -> None:
        numbers = self._numbers()
        if isinstance(self.kind, NumberRanges):
            self.commit(
                as_ranges([one for one in numbers if one != number] if number in numbers else [*numbers, number])
            )
        else:
            self.commit(number)
        self.show_value(self.value)

    def _typed(self) -> None:
        if (text := finished_text(self._field)) is not None:
            number = None if isinstance(self.kind, NumberRanges) else whole_in(text)
            self.commit(text.strip() if number is None else number)


def as_ranges(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
