"""Small helpers for building widgets. Whatever text they are given is shown as text, never as markup."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.icons import icon

Deed = Callable[[], object]
Offer = tuple[str, Deed]
Keys = str | QKeySequence.StandardKey


def plain_tip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For a menu, a tab or a button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", style: str = "", *, wraps: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    made.setWordWrap(wraps)
    return made


def action(
    owner: QObject, text: str, deed: Deed | None, picture: str = "", *keys: Keys, checked: bool | None = None
) -> QAction:
    made = QAction(text, owner)
    if picture:
        made.setIcon(icon(picture))
    made.setShortcuts(
        [
            one
            for key in keys
            for one in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        ]
    )
    if keys:
        made.setToolTip(f"{made.toolTip()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    if checked is not None:
        made.setCheckable(True)
        made.setChecked(checked)
    if deed:
        made.triggered.connect(lambda: deed())
    return made


def tool_button(picture: str, tip: str, deed: Deed | None = None) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(picture))
    made.setIconSize(QSize(14, 14))
    made.setToolTip(plain_tip(tip))
    made.setAccessibleName(tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if deed:
        made.clicked.connect(lambda: deed())
    return made


def push_button(text: str, deed: Deed, picture: str = "") -> QPushButton:
    made = QPushButton(icon(picture), literal(text)) if picture else QPushButton(literal(text))
    made.clicked.connect(lambda: deed())
    return made


def toolbar(*items: QAction | QWidget | None) -> QToolBar:
    """None is a separator."""
    made = QToolBar()
    made.setIconSize(QSize(18, 18))
    for item in items:
        made.addSeparator() if item is None else made.addAction(item) if isinstance(item, QAction) else made.addWidget(
            item
        )
    return made


def search_box(hint: str, changed: Callable[[str], object]) -> QLineEdit:
    made = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    made.setAccessibleName(hint)
    made.textChanged.connect(changed)
    return made


def row(holder: QWidget | None, *items: QWidget | None, gap: int = 4, margin: int = 0) -> QHBoxLayout:
    """None stretches."""
    _fill(made := QHBoxLayout(holder) if holder else QHBoxLayout(), items, gap, margin)
    return made


def column(holder: QWidget | None, *items: QWidget | QBoxLayout | None, gap: int = 0, margin: int = 0) -> QVBoxLayout:
    _fill(made := QVBoxLayout(holder) if holder else QVBoxLayout(), items, gap, margin)
    return made


def _fill(layout: QBoxLayout, items: Iterable[QWidget | QBoxLayout | None], gap: int, margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        layout.addStretch(1) if item is None else layout.addWidget(item) if isinstance(
            item, QWidget
        ) else layout.addLayout(item)


def discard(widget: QWidget) -> None:
    """It may be the one whose signal is being handled."""
    widget.hide()
    widget.deleteLater()


def pop_up(owner: QWidget, offers: Iterable[Offer | QAction | None]) -> None:
    """At the mouse. None is a separator."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for offer in offers:
        if offer is None:
            menu.addSeparator()
        else:
            menu.addAction(offer if isinstance(offer, QAction) else action(menu, literal(offer[0]), offer[1]))
    if not menu.isEmpty():
        menu.popup(owner.cursor().pos())


class Banner(QFrame):
    """A line of news over a page, which stands in nobody's way."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.words = label(wraps=True)
        self._line = row(self, self.words, gap=8, margin=6)
        self._line.setStretch(0, 1)
        self._buttons: list[QPushButton] = []
        self.hide()

    def tell(self, text: str, *offers: Offer) -> None:
        """With no text it goes away."""
        if text != self.words.text() or self.isHidden():
            for button in self._buttons:
                discard(button)
            self._buttons = [push_button(*offer) for offer in offers]
            for button in self._buttons:
                self._line.addWidget(button)
            self.words.setText(text)
        self.setVisible(bool(text))
