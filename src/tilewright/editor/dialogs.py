"""Questions. Each returns at once, and calls back if it is answered."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLineEdit, QListWidget, QMessageBox, QWidget

from tilewright.editor.widgets import Deed, Offer, column, label, search_box


def ask(owner: QWidget, title: str, text: str, *answers: Offer, cancel: str = "Cancel") -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Question, title, text, parent=owner)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    deeds: dict[object, Deed] = {
        box.addButton(words, QMessageBox.ButtonRole.AcceptRole): deed for words, deed in answers
    }
    box.setEscapeButton(box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    box.finished.connect(lambda: deeds.get(box.clickedButton(), lambda: None)())
    box.open()
    return box


def ask_text(owner: QWidget, title: str, question: str, first: str, answer: Callable[[str], object]) -> None:
    field = QLineEdit(first)
    field.selectAll()
    dialog = _dialog(owner, title, label(question, wraps=True), field)
    dialog.accepted.connect(lambda: answer(field.text().strip()))
    dialog.open()


def choose(owner: QWidget, title: str, options: Mapping[str, str], answer: Callable[[str], object]) -> None:
    """`options` has each name's description, which is searched too."""
    names, about = QListWidget(), label("", "dim", wraps=True)

    def narrow(text: str) -> None:
        word = text.strip().casefold()
        found = [name for name in options if word in name.casefold() or word in options[name].casefold()]
        names.clear()
        names.addItems(
            sorted(
                found,
                key=lambda name: (
                    name.casefold() != word,
                    not name.casefold().startswith(word),
                    word not in name.casefold(),
                ),
            )
        )
        names.setCurrentRow(0)

    field = search_box("Search", narrow)
    field.installEventFilter(_Arrows(names))
    names.currentTextChanged.connect(lambda name: about.setText(options.get(name, "")))
    about.setMinimumHeight(4 * about.fontMetrics().height())
    about.setAlignment(Qt.AlignmentFlag.AlignTop)
    narrow("")
    dialog = _dialog(owner, title, field, names, about)
    dialog.resize(440, 480)
    names.itemDoubleClicked.connect(dialog.accept)
    dialog.accepted.connect(lambda: names.count() and answer(names.currentItem().text()))
    dialog.open()


def _dialog(owner: QWidget, title: str, *parts: QWidget) -> QDialog:
    dialog = QDialog(owner)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setMinimumWidth(380)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    column(dialog, *parts, buttons, gap=8, margin=12)
    next(part for part in parts if isinstance(part, QLineEdit)).setFocus()
    return dialog


class _Arrows(QObject):
    """Lets the search field move through its list."""

    def __init__(self, names: QListWidget) -> None:
        super().__init__(names)
        self._names = names

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self._names, event)
        return False
