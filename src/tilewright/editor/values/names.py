"""Text, with what it could be to choose from: an entity, a prefab, a message, a file, a power or an output."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tilewright.core.kinds import whole_in
from tilewright.editor.icons import icon
from tilewright.editor.values.base import ValueEditor
from tilewright.editor.values.simple import finished_text, is_number, show_text
from tilewright.editor.widgets import row, tool_button
from tilewright.project.editing.choices import has_choices
from tilewright.project.editing.powers import PowerId

_WORD = re.compile(r"""(?:(?<!\w)'[^']*'?|[^\s(){},+*<>=!])*""")


class Completing(QLineEdit):
    """`offer` is given what stands before the word that is being typed. With `by_word` false, all of it is one word."""

    def __init__(
        self, offer: Callable[[str], list[str]], done: Callable[[str], object], *, by_word: bool, arrow: bool = True
    ) -> None:
        super().__init__()
        self._offer, self._done, self._by_word = offer, done, by_word
        self._completer: QCompleter | None = None
        self._start = 0
        self.textEdited.connect(lambda: self._suggest(everything=False))
        self.editingFinished.connect(self._finish)
        if arrow:
            self.addAction(icon("down"), QLineEdit.ActionPosition.TrailingPosition).triggered.connect(self.drop_down)

    def drop_down(self) -> None:
        self.setFocus()
        self._suggest(everything=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer and self._completer.popup()
        if popup and popup.isVisible() and event.key() in (Qt.Key.Key_Enter, Qt.Key.Key_Return, Qt.Key.Key_Tab):
            if popup.selectionModel().hasSelection():
                event.ignore()  # the list takes it
                return
            popup.hide()
        if event.key() == Qt.Key.Key_Down and not (popup and popup.isVisible()):
            self.drop_down()
        else:
            super().keyPressEvent(event)

    def _suggest(self, *, everything: bool) -> None:
        before = self.text()[: self.cursorPosition()] if self._by_word else self.text()
        self._start = next(word.start() for word in _WORD.finditer(before) if word.end() == len(before)) * self._by_word
        typed = "" if everything else before[self._start :].casefold()
        words = [
            word for word in self._offer(before[: self._start]) if typed in word.casefold() and word.casefold() != typed
        ]
        if self._completer is None:
            self._completer = QCompleter(
                self, completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion, maxVisibleItems=14
            )
            self._completer.setModel(QStringListModel(self._completer))
            self._completer.setWidget(self)
            self._completer.activated.connect(self._take)
        model, popup = self._completer.model(), self._completer.popup()
        assert isinstance(model, QStringListModel) and popup
        model.setStringList(sorted(words, key=lambda word: not word.casefold().startswith(typed)))
        if words:
            self._completer.complete()
            popup.selectionModel().clear()
        else:
            popup.hide()

    def _take(self, word: str) -> None:
        rest = re.sub(r"^[\w.]*", "", self.text()[self.cursorPosition() :]) if self._by_word else ""
        self.setText(self.text()[: self._start] + word + rest)
        self.setCursorPosition(len(self.text()) - len(rest))
        self.setModified(True)
        self._finish()

    def _finish(self) -> None:
        if (text := finished_text(self)) is not None:
            self._done(text)


class TextEditor(ValueEditor):
    """A line break is shown and typed as \\n."""

    by_word = False

    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return value is None or isinstance(value, str)

    def build(self) -> None:
        self._field = Completing(
            self.offers,
            lambda text: self.commit(self.value_of(text)),
            by_word=self.by_word,
            arrow=has_choices(self.kind),
        )
        self.setFocusProxy(self._field)
        self._line = row(self, self._field, gap=2)

    def offers(self, before: str) -> list[str]:
        choices = self.host.choices
        return choices.of(self.kind) if choices else []

    def value_of(self, text: str) -> Any:
        return text.replace("\\n", "\n") if not has_choices(self.kind) else text

    def display(self, value: Any) -> None:
        show_text(self._field, "" if value is None else str(value).replace("\n", "\\n"))


class NamesEditor(TextEditor):
    by_word = True


class ExpressionEditor(NamesEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return not isinstance(value, list | dict)

    def display(self, value: Any) -> None:
        super().display(str(value).lower() if isinstance(value, bool) else value)


class CaptionEditor(NamesEditor):
    """Outputs are offered after a brace."""

    def offers(self, before: str) -> list[str]:
        choices = self.host.choices
        return choices.readable() if choices and before.count("{") > before.count("}") else []


class SoundEditor(TextEditor):
    def build(self) -> None:
        super().build()
        self._line.addWidget(
            tool_button("sound", "Listen", lambda: self.host.play_sound(self.kind, self._field.text()))
        )


class PowerEditor(TextEditor):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return is_number(value) or super().accepts(kind, value)

    def value_of(self, text: str) -> Any:
        if (number := whole_in(text)) is not None:
            return number
        if isinstance(self.kind, PowerId):
            power = self._find(text.strip()) if text.strip() else None
            return power.id if power else text if text.strip() else None
        return text

    def display(self, value: Any) -> None:
        power = self._find(value) if isinstance(self.kind, PowerId) and isinstance(value, int) else None
        super().display(power.name or value if power else None if value == -1 else value)

    def _find(self, wanted: int | str) -> Any:
        choices = self.host.choices
        return choices.content.powers.find(wanted) if choices and choices.content.powers else None
