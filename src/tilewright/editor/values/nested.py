"""Values that are made of others: lists, maps, records, and those that may be none."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from tilewright.core.containers import ListOf, MapOf, Record
from tilewright.core.kinds import Kind, Scalar, Words
from tilewright.editor.values.base import Commit, Host, ValueEditor
from tilewright.editor.values.simple import parsed
from tilewright.editor.widgets import column, discard, label, plain_tip, row, tool_button
from tilewright.project.editing.entities import free_name

MOST_ROWS = 200
"""A longer list is shown as JSON."""


class Slot(QWidget):
    """Holds whichever editor suits the value of the moment."""

    def __init__(self, kind: Kind[Any], host: Host, commit: Commit) -> None:
        super().__init__()
        self._kind, self._host, self._commit = kind, host, commit
        self._line = row(self)
        self.editor: ValueEditor | None = None

    def show_value(self, value: Any) -> None:
        sort = self._host.editor_class(self._kind, value)
        if type(self.editor) is not sort:
            if self.editor:
                discard(self.editor)
            self.editor = sort(self._kind, self._host, self._commit)
            self._line.addWidget(self.editor)
            self.setFocusProxy(self.editor)
        assert self.editor
        self.editor.show_value(value)


def starter(kind: Kind[Any], host: Host) -> Any:
    """What a new one begins as."""
    if isinstance(kind, Record) and kind.main:
        return starter(kind.fields[kind.main].kind, host)
    if isinstance(kind, ListOf | MapOf | Record) and not hasattr(kind, "count"):
        return [] if isinstance(kind, ListOf) else {}
    if offered := host.choices and host.choices.of(kind):
        return offered[0]
    if kind.title.startswith("a prefab") or type(kind) is Words:
        return ""
    examples = (parsed(kind.example[:end]) for end in range(len(kind.example), 0, -1))
    return next((one for one in examples if not isinstance(one, str) or not kind.example.startswith(one)), "")


class MaybeEditor(ValueEditor):
    """Text is none when it is empty. Anything else has a box to tick."""

    def build(self) -> None:
        self._is_text = self.kind.is_text or self.kind.kind.title.endswith(("or name", "and ranges"))
        self._box, self._slot = (
            QCheckBox(),
            Slot(self.kind.kind, self.host, lambda value: self.commit(None if value == "" else value)),
        )
        self._box.setAccessibleName("Has a value")
        self._box.clicked.connect(lambda is_on: self.commit(starter(self.kind.kind, self.host) if is_on else None))
        self._line = row(self, *[self._box] * (not self._is_text), self._slot, gap=2)
        self._line.setStretchFactor(self._slot, 1)
        self.setFocusProxy(self._slot if self._is_text else self._box)

    @property
    def is_wide(self) -> bool:
        return bool(self.value is not None and self._slot.editor and self._slot.editor.is_wide)

    def display(self, value: Any) -> None:
        self._box.setChecked(value is not None)
        self._box.setText("" if value is not None else "None")
        self._slot.setVisible(self._is_text or value is not None)
        if self._is_text or value is not None:
            self._slot.show_value(value)


class RowsOfValues(ValueEditor):
    """A row for each item, with buttons to move and remove it, and one to add another."""

    can_move = True

    @property
    def is_wide(self) -> bool:
        return bool(self.rows)

    def build(self) -> None:
        self.rows: list[tuple[QWidget, list[Any]]] = []
        self.adder = tool_button("add", "Add", self.add)
        self.adders = row(None, self.adder, None)
        self._lines = column(self, self.adders, gap=2)

    def items(self) -> list[Any]:
        raise NotImplementedError

    def commit_items(self, items: list[Any]) -> None:
        self.commit(items)

    def make_parts(self, index: int) -> list[Any]:
        raise NotImplementedError

    def show_item(self, parts: list[Any], item: Any) -> None:
        parts[0].show_value(item)

    def add(self) -> None:
        raise NotImplementedError

    def put(self, index: int, item: Any) -> None:
        items = self.items()
        items[index : index + 1] = [item]
        self.commit_items(items)

    def display(self, value: Any) -> None:
        items = self.items()
        while len(self.rows) > len(items):
            discard(self.rows.pop()[0])
        for index, item in enumerate(items):
            if index == len(self.rows):
                self.add_row()
            self.show_item(self.rows[index][1], item)

    def add_row(self) -> None:
        index, holder = len(self.rows), QFrame()
        parts = self.make_parts(index)
        raiser = tool_button("up", "Move up", lambda: self._raise(index))
        raiser.setEnabled(index > 0)
        line = row(
            holder,
            *parts,
            *[raiser] * self.can_move,
            tool_button("remove", "Remove", lambda: self._remove(index)),
            gap=1,
        )
        for place in range(len(parts)):
            line.setStretch(place, self.stretch(place))
        self.rows.append((holder, parts))
        self._lines.insertWidget(self._lines.count() - 1, holder)
        holder.show()
        self.host.make_room(self)

    def stretch(self, place: int) -> int:
        return 1 + place

    def _raise(self, index: int) -> None:
        items = self.items()
        items[index - 1 : index + 1] = items[index - 1 : index + 1][::-1]
        self.commit_items(items)

    def _remove(self, index: int) -> None:
        self.commit_items([item for at, item in enumerate(self.items()) if at != index])
        self.show_value(self.value)


class ListEditor(RowsOfValues):
    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return isinstance(value, list) and len(value) <= MOST_ROWS

    def items(self) -> list[Any]:
        return list(self.value)

    def make_parts(self, index: int) -> list[Any]:
        return [Slot(self.kind.kind, self.host, lambda item: self.put(index, item))]

    def add(self) -> None:
        self.commit([*self.value, starter(self.kind.kind, self.host)])


class MapEditor(RowsOfValues):
    can_move = False

    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return isinstance(value, dict) and len(value) <= MOST_ROWS

    def items(self) -> list[Any]:
        return list(self.value.items())

    def commit_items(self, items: list[Any]) -> None:
        if len(dict(items)) == len(items):
            self.commit(dict(items))
        else:
            self.show_value(self.value)  # a key that is taken would swallow the other

    def make_parts(self, index: int) -> list[Any]:
        key_kind = self.kind.keys if isinstance(self.kind.keys, Words) else Words()
        key = Slot(key_kind, self.host, lambda key: self.put(index, (key, self.items()[index][1])))
        return [key, Slot(self.kind.kind, self.host, lambda item: self.put(index, (self.items()[index][0], item)))]

    def show_item(self, parts: list[Any], item: Any) -> None:
        for part, half in zip(parts, item, strict=True):
            part.show_value(half)

    def add(self) -> None:
        first = str(starter(self.kind.keys, self.host) or "name")
        keys = (
            map(chr, range(ord("A"), 0x250))
            if len(first) == 1 and not first.isdecimal()
            else [free_name(first, self.value)]
        )
        key = next(key for key in keys if key not in self.value)
        self.commit(self.value | {key: 0 if isinstance(self.kind.kind, Scalar) else starter(self.kind.kind, self.host)})
        if self.rows:
            self.rows[-1][1][0].setFocus()


class RecordEditor(ValueEditor):
    """Only its main key and those that are set are shown, until it is unfolded."""

    @property
    def is_wide(self) -> bool:
        return True

    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        return isinstance(value, dict) or (bool(kind.main) and value is not None)

    def build(self) -> None:
        self._parts: dict[str, tuple[QWidget, Slot]] = {}
        self._more = tool_button("more", "Show every key", lambda: self.show_value(self.value))
        self._more.setCheckable(True)
        self._lines = column(None, gap=2)
        line = row(self, self._more, gap=0)
        line.insertLayout(0, self._lines, 1)

    def display(self, value: Any) -> None:
        given = self._given()
        wanted = [key for key in self.kind.fields if self._more.isChecked() or key in given or not given]
        for key in wanted:
            if key not in self._parts:
                self._add_part(key)
            self._parts[key][1].show_value(given.get(key, self.kind.fields[key].written_default))
        for key, (holder, _) in self._parts.items():
            holder.setVisible(key in wanted)
            holder.findChild(QWidget, "dim").setVisible(wanted != [self.kind.main])  # type: ignore[union-attr]

    def _given(self) -> dict[str, Any]:
        return dict(self.value) if isinstance(self.value, dict) else {self.kind.main: self.value}

    def _add_part(self, key: str) -> None:
        field, holder, name = self.kind.fields[key], QWidget(), label(key, "dim")
        slot = Slot(field.kind, self.host, lambda value: self._set(key, value))
        name.setToolTip(plain_tip(field.doc))
        is_wide = issubclass(self.host.editor_class(field.kind, field.written_default), RowsOfValues)
        (column if is_wide else row)(holder, name, slot).setStretch(1, 1)
        order = list(self.kind.fields)
        self._lines.insertWidget(sum(order.index(other) < order.index(key) for other in self._parts), holder)
        self._parts[key] = holder, slot

    def _set(self, key: str, value: Any) -> None:
        is_short = not isinstance(self.value, dict) and key == self.kind.main
        self.commit(value if is_short else self._given() | {key: value})
