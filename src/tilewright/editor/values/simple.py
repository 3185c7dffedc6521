"""Numbers, flags, choices, colours, and anything as JSON."""

import json
import re
from typing import Any

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QDoubleSpinBox, QLineEdit, QSizePolicy

from tilewright.core.kinds import Whole
from tilewright.core.problems import ContentError, Problems
from tilewright.core.source import Source
from tilewright.editor.values.base import ValueEditor
from tilewright.editor.widgets import label, row, tool_button
from tilewright.formats import jsonc

_DECIMALS = 4


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def parsed(text: str) -> Any:
    """As JSON, or else as the text that it is."""
    try:
        return jsonc.parse(Source("", text), Problems()).plain()
    except ContentError:
        return text


def show_text(field: QLineEdit, text: str) -> None:
    """What is being typed is left alone."""
    if field.text() != text and not (field.hasFocus() and field.isModified()):
        field.setText(text)
        field.setCursorPosition(0)


def finished_text(field: QLineEdit) -> str | None:
    """None if the user has only passed through."""
    was_modified = field.isModified()
    field.setModified(False)
    return field.text() if was_modified else None


class Spinner(QDoubleSpinBox):
    """It has a point whatever the language, as files do, and leaves the wheel to the form until it is clicked."""

    def __init__(self, kind: Any) -> None:
        super().__init__(decimals=0 if isinstance(kind, Whole) else _DECIMALS)
        self.setKeyboardTracking(False)
        self.setLocale(QLocale.c())
        self.setRange(kind.low, kind.high)
        self.setSingleStep(1 if isinstance(kind, Whole) or kind.high - kind.low > 100 else 0.1)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def textFromValue(self, value: float) -> str:
        return f"{value:.{_DECIMALS}f}".rstrip("0").rstrip(".")

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()

    def number(self) -> float:
        return int(self.value()) if self.value().is_integer() else round(self.value(), _DECIMALS)

    def show_number(self, value: float) -> None:
        if value != self.value() and not (self.hasFocus() and self.cleanText() != self.textFromValue(self.value())):
            self.setValue(value)


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberEditor(ValueEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return is_number(value) and kind.low <= value <= kind.high and not (isinstance(kind, Whole) and value % 1)

    def build(self) -> None:
        self._field = Spinner(self.kind)
        self._field.valueChanged.connect(lambda: self.commit(self._field.number()))
        self.setFocusProxy(self._field)
        row(self, self._field)

    def display(self, value: Any) -> None:
        self._field.show_number(value)


class NumbersEditor(ValueEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        numbers = [value] * kind.count if kind.square and is_number(value) else value
        return (
            isinstance(numbers, list)
            and len(numbers) == kind.count
            and all(NumberEditor.accepts(kind.kind, one) for one in numbers)
        )

    def build(self) -> None:
        self._fields = [Spinner(self.kind.kind) for _ in range(self.kind.count)]
        for index, field in enumerate(self._fields):
            field.setButtonSymbols(Spinner.ButtonSymbols.NoButtons)
            field.valueChanged.connect(lambda _, index=index: self._change(index))
        self.setFocusProxy(self._fields[0])
        row(self, *self._fields, gap=2)

    def display(self, value: Any) -> None:
        for field, number in zip(self._fields, self._numbers(), strict=True):
            field.show_number(number)

    def _numbers(self) -> list[float]:
        return list(self.value) if isinstance(self.value, list) else [self.value] * self.kind.count

    def _change(self, index: int) -> None:
        numbers = self._numbers()
        numbers[index] = self._fields[index].number()
        self.commit(numbers[0] if self.kind.square and len(set(numbers)) == 1 else numbers)


class FlagEditor(ValueEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return isinstance(value, bool)

    def build(self) -> None:
        self._box = QCheckBox("On")
        self._box.toggled.connect(self.commit)
        self.setFocusProxy(self._box)
        row(self, self._box)

    def display(self, value: Any) -> None:
        self._box.setChecked(value)


class ChoiceEditor(ValueEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return isinstance(value, str) and value.strip().casefold() in map(str.casefold, kind.choices)

    def build(self) -> None:
        self._box = Combo()
        self._box.addItems([choice or "(none)" for choice in self.kind.choices])
        self._box.currentIndexChanged.connect(lambda index: self.commit(self.kind.choices[index]))
        self.setFocusProxy(self._box)
        row(self, self._box)

    def display(self, value: Any) -> None:
        self._box.setCurrentIndex([*map(str.casefold, self.kind.choices)].index(value.strip().casefold()))


class ColourEditor(ValueEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return value is None or isinstance(value, str)

    def build(self) -> None:
        self._field, self._button = QLineEdit(placeholderText="none"), tool_button("fill", "Pick a colour", self._pick)
        self._button.setIconSize(QSize(26, 14))
        self._field.editingFinished.connect(
            lambda: (text := finished_text(self._field)) is None or self.commit(text.strip() or None)
        )
        self.setFocusProxy(self._field)
        row(self, self._button, self._field, gap=2)

    def display(self, value: Any) -> None:
        show_text(self._field, value or "")
        sample = QPixmap(52, 28)
        sample.fill(self._colour())
        self._button.setIcon(QIcon(sample))

    def _colour(self) -> QColor:
        found = re.fullmatch(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", (self.value or "").strip())
        digits = (
            "".join(digit * 2 for digit in found[1])
            if found and len(found[1]) < 6
            else found[1]
            if found
            else "00000000"
        )
        return QColor(*bytes.fromhex(digits.ljust(8, "f")))

    def _pick(self) -> None:
        dialog = QColorDialog(self)
        dialog.setOption(QColorDialog.ColorDialogOption.ShowAlphaChannel)
        dialog.setCurrentColor(self._colour() if self.value else QColor("white"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(
            lambda colour: self.commit(colour.name() + f"{colour.alpha():02x}" * (colour.alpha() < 255))
        )
        dialog.open()


class JsonEditor(ValueEditor):
    """Any value. Text needs no quotes, unless it would read as something else."""

    def build(self) -> None:
        self._field = QLineEdit(placeholderText=self.kind.example, maxLength=2**24)
        self._field.editingFinished.connect(
            lambda: (text := finished_text(self._field)) is None or self.commit(parsed(text) if text.strip() else None)
        )
        self.setFocusProxy(self._field)
        row(self, self._field)

    def display(self, value: Any) -> None:
        is_plain = isinstance(value, str) and value.strip() and value.isprintable() and parsed(value) == value
        show_text(self._field, "" if value is None else value if is_plain else json.dumps(value, ensure_ascii=False))


class Readout(ValueEditor):
    """A value that the game works out."""

    def build(self) -> None:
        self._label = label()
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        row(self, self._label, margin=3)

    def display(self, value: Any) -> None:
        self._label.setText(json.dumps(value, ensure_ascii=False)[:200])


class RowsEditor(Readout):
    def display(self, value: Any) -> None:
        count = len(value) if isinstance(value, list) else 0
        self._label.setText(f"{count} rows; paint with B" if count else "Paint with B")
