"""Values that are lines of text: action lists, and prefabs with their counts."""

import re
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu

from tilewright.core.names import PrefabName
from tilewright.editor.values.names import Completing
from tilewright.editor.values.nested import MOST_ROWS, RowsOfValues, Slot, starter
from tilewright.editor.values.simple import finished_text, show_text
from tilewright.editor.widgets import action, literal, plain_tip, tool_button

_COUNT = re.compile(r"(.*?)((?:\s+[0-9]+(?:\s*[-–]\s*[0-9]+)?)?(?:\s+[0-9]+\s*%)?)")
_WORDS = re.compile(r"@?'[^']*'|\S+")
_MOST_IN_A_MENU = 40


class _Lines(RowsOfValues):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        is_list = isinstance(value, list) and len(value) <= MOST_ROWS and all(isinstance(one, str) for one in value)
        return is_list or isinstance(value, str)

    def items(self) -> list[Any]:
        return [self.value] if isinstance(self.value, str) else list(self.value)

    def commit_items(self, items: list[Any]) -> None:
        lines = [line for line in items if line.strip()]
        self.commit(lines[0] if isinstance(self.value, str) and len(lines) == 1 else lines)


class ActionsEditor(_Lines):
    """Each line is completed word by word, and a menu lists who can do what."""

    def build(self) -> None:
        super().build()
        self._menu, chooser = QMenu(self), tool_button("bolt", "Choose an action")
        self._menu.aboutToShow.connect(self._list_targets)
        chooser.setMenu(self._menu)
        chooser.setPopupMode(chooser.ToolButtonPopupMode.InstantPopup)
        self.adders.insertWidget(1, chooser)

    def make_parts(self, index: int) -> list[Any]:
        field = Completing(self._offers, lambda text: self.put(index, text.strip()), by_word=True, arrow=False)
        field.setPlaceholderText("Game Add score 1")
        return [field]

    def show_item(self, parts: list[Any], item: Any) -> None:
        show_text(parts[0], item)

    def display(self, value: Any) -> None:
        # A new line is kept while it is being typed, though the file does not have it yet.
        if not (
            len(self.rows) == len(self.items()) + 1
            and self.rows[-1][1][0].hasFocus()
            and self.rows[-1][1][0].isModified()
        ):
            super().display(value)

    def add(self, start: str = "") -> None:
        if len(self.rows) == len(self.items()):
            self.add_row()
        field = self.rows[-1][1][0]
        field.setText(start)
        field.setModified(True)
        field.setFocus()

    def _offers(self, before: str) -> list[str]:
        choices, words = self.host.choices, _WORDS.findall(before)
        if choices is None:
            return []
        if before.count("(") > before.count(")"):
            return choices.readable()
        own = [name for name, _, _ in choices.actions("self")]
        if not words:
            return choices.targets() + own
        target, *rest = ["self", *words] if words[0] in own else words
        return choices.arguments(target, rest[0]) if rest else [name for name, _, _ in choices.actions(target)]

    def _list_targets(self) -> None:
        self._menu.clear()
        choices = self.host.choices
        for target in choices.targets()[:_MOST_IN_A_MENU] if choices else ():
            inner = self._menu.addMenu(literal(target))
            inner.setToolTipsVisible(True)
            for name, usage, doc in choices.actions(target) if choices else ():
                item = action(
                    inner,
                    literal(usage),
                    partial(self._chosen, f"{target} {name}", usage == name),
                )
                item.setToolTip(plain_tip(doc))
                inner.addAction(item)

    def _chosen(self, line: str, is_whole: bool) -> None:
        self.commit_items([*self.items(), line]) if is_whole else self.add(f"{line} ")


class PrefabCountsEditor(_Lines):
    can_move = False

    def items(self) -> list[Any]:
        return [line.strip() for item in super().items() for line in item.splitlines() if line.strip()]

    def stretch(self, place: int) -> int:
        return 3 - 2 * place

    def make_parts(self, index: int) -> list[Any]:
        count = QLineEdit(placeholderText="1")
        count.setToolTip("How many: 4, or 1-2 for a number between")
        count.editingFinished.connect(lambda: finished_text(count) is None or self._change(index, None, count.text()))
        return [Slot(PrefabName(), self.host, lambda name: self._change(index, name, None)), count]

    def show_item(self, parts: list[Any], item: Any) -> None:
        name, count = _halves(item)
        parts[0].show_value(name)
        show_text(parts[1], count)

    def add(self) -> None:
        self.commit_items([*self.items(), starter(PrefabName(), self.host) or "Prefab"])

    def _change(self, index: int, name: str | None, count: str | None) -> None:
        old = _halves(self.items()[index])
        self.put(index, f"{old[0] if name is None else name} {old[1] if count is None else count.strip()}".strip())


def _halves(line: str) -> tuple[str, str]:
    found = _COUNT.fullmatch(line)
    return (found[1], found[2].strip()) if found else (line, "")
