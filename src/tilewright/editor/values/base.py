"""What every value's widget is."""

from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from tilewright.core.kinds import Kind
from tilewright.editor.pictures import Pictures
from tilewright.project.editing.choices import Choices

Commit = Callable[[Any], None]
_NOTHING = object()


class Host(Protocol):
    """What a widget may ask of its form. Widgets outlive what they show, so they ask each time."""

    @property
    def pictures(self) -> Pictures: ...

    @property
    def choices(self) -> Choices | None: ...

    def play_sound(self, kind: Kind[Any], written: str) -> None: ...

    def make_room(self, editor: QWidget) -> None: ...

    def editor_class(self, kind: Kind[Any], value: Any) -> "type[ValueEditor]": ...


class ValueEditor(QWidget):
    """Values are as a file spells them. `commit` is called only for what the user does."""

    def __init__(self, kind: Any, host: Host, commit: Commit) -> None:
        super().__init__()
        self.kind, self.host, self._commit = kind, host, commit
        self.value: Any = _NOTHING
        self._is_showing = False
        self.build()

    @property
    def is_wide(self) -> bool:
        """Whether it needs a line of its own."""
        return False

    @classmethod
    def accepts(cls, kind: Any, value: Any) -> bool:
        """Whether it can show that value, which a file may have got wrong."""
        return True

    def build(self) -> None:
        raise NotImplementedError

    def display(self, value: Any) -> None:
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        self.value, self._is_showing = value, True
        try:
            self.display(value)
        finally:
            self._is_showing = False

    def commit(self, value: Any) -> None:
        if not self._is_showing and (value != self.value or isinstance(value, bool) != isinstance(self.value, bool)):
            self.value = value
            self._commit(value)
