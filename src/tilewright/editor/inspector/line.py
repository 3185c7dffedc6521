"""One row of the Inspector."""

import json
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QEnterEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QGridLayout, QWidget

from tilewright.editor.icons import icon
from tilewright.editor.inspector.subject import Row
from tilewright.editor.theme import theme
from tilewright.editor.values.nested import Slot
from tilewright.editor.values.simple import Readout
from tilewright.editor.widgets import (
    label,
    plain_tip,
    pop_up,
    tool_button,
)

if TYPE_CHECKING:
    from tilewright.editor.inspector.form import Form

_NAME_WIDTH = 118


class Line(QWidget):
    """One row. A value that is set has a bright name, and one that overrides a prefab's has a bar beside it too."""

    def __init__(self, form: "Form", first: Row) -> None:
        super().__init__()
        self._form, self.row = form, first
        kind, self._name = first.field.kind, label()
        self.input: Slot | Readout = (
            Readout(kind, form, self._commit) if first.state == "live" else Slot(kind, form, self._commit)
        )
        self.input.setAccessibleName(first.title)
        self.quick = tool_button("reset", "", lambda: (quick := form.subject.quick_offer(self.row)) and quick[1][1]())
        keeping_room = self.quick.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)
        self.quick.setSizePolicy(keeping_room)
        self._problem = label("", "problem", wraps=True)
        self._look: object = None
        self._name.setToolTip(plain_tip(self._about()))
        self._name.setText(first.title)
        self._name.setWordWrap(True)
        self._name.setFixedWidth(_NAME_WIDTH)
        self._is_wide: bool | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(8, 0, 0, 0)
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(1, 1)
        self._grid.addWidget(self._name, 0, 0)
        self._grid.addWidget(self.quick, 0, 2)
        self._grid.addWidget(self._problem, 2, 0, 1, 3)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda: pop_up(self, form.subject.offers(self.row)))

    def show_row(self, shown: Row) -> None:
        self.row, subject = shown, self._form.subject
        self.input.show_value(shown.value)
        self.place_input()
        quick, problem = subject.quick_offer(shown), subject.problem_in(shown.span)
        look = shown.state, quick and (quick[0], quick[1][0]), problem, theme()
        if look != self._look:
            self._look = look
            colours = {"default": theme().dim, "override": theme().accent, "live": theme().good}
            colours_now = self._name.palette()
            colours_now.setColor(QPalette.ColorRole.WindowText, QColor(colours.get(shown.state, theme().text)))
            self._name.setPalette(colours_now)
            self.quick.setVisible(bool(quick))
            if quick:
                self.quick.setIcon(icon(quick[0]))
                self.quick.setToolTip(quick[1][0])
            self._problem.setText(f"{problem.message}; {problem.help}" if problem else "")
            self._problem.setVisible(bool(problem))
            self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._form.explain(self._about())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.row.state == "override":
            QPainter(self).fillRect(0, 1, 3, self.height() - 2, QColor(theme().accent))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._look and self.isVisible():
            self.show_row(self.row)

    def place_input(self) -> None:
        """A list goes under its name once it has a row."""
        editor = self.input.editor if isinstance(self.input, Slot) else None
        if (is_wide := bool(editor and editor.is_wide)) != self._is_wide:
            self._is_wide = is_wide
            self._grid.removeWidget(self.input)
            self._grid.addWidget(self.input, *((1, 0, 1, 3) if is_wide else (0, 1, 1, 1)))

    def _about(self) -> str:
        field = self.row.field
        kind: Any = getattr(field.kind, "kind", field.kind)
        facts = [f"{kind.low:,} to {kind.high:,}"] if hasattr(kind, "low") else []
        facts += [f"default {json.dumps(field.written_default, ensure_ascii=False)}"] * (field.role == "property")
        return f"{self.row.keys[-1]}: {field.doc.replace('`', '')}" + f" ({'; '.join(facts)})" * bool(facts)

    def _commit(self, value: Any) -> None:
        self._form.subject.set(self.row.keys, value)
        self._form.refresh()
