"""Changes to some files, which take effect together or not at all."""

import codecs
from typing import TYPE_CHECKING

from tilewright.core.files import decode, utf16_of
from tilewright.core.problems import Refused, quote
from tilewright.formats.jsonc_editing import JsonText

if TYPE_CHECKING:
    from tilewright.project.editing.workspace import Workspace

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Draft:
    """A name is a path from the game's folder. One that leads outside it raises Refused."""

    def __init__(self, workspace: "Workspace") -> None:
        self.workspace = workspace
        self._changes: dict[str, bytes | None] = {}
        self._documents: dict[str, JsonText] = {}

    def data(self, name: str) -> bytes | None:
        """None if there is no such file."""
        name = self.workspace.name_of(name)
        if document := self._documents.pop(name, None):
            self._changes[name] = encode_like(document.text, self.data(name))
        return self._changes[name] if name in self._changes else self.workspace.data(name)

    def text(self, name: str) -> str:
        """With its own line ends."""
        if (data := self.data(name)) is None:
            raise Refused("missing-file", f"there is no file {quote(name)}", self.workspace.hint(name))
        return decode(data)

    def json(self, name: str) -> JsonText:
        """What is done to it is part of the draft. Ask for it again after `text`, `data` or `write`."""
        name = self.workspace.name_of(name)
        if name not in self._documents:
            root = None if name in self._changes else self.workspace.parsed(name)
            self._documents[name] = JsonText(name, self.text(name), root)
        return self._documents[name]

    def write(self, name: str, content: str | bytes | None) -> None:
        """Text is encoded as the file was. None deletes it."""
        before = self.data(name)
        self._changes[self.workspace.name_of(name)] = (
            encode_like(content, before) if isinstance(content, str) else content
        )

    def create(self, name: str, content: str | bytes) -> None:
        if self.data(name) is not None:
            raise Refused("duplicate-name", f"{quote(name)} is there already", "choose another name")
        self.write(name, content)

    def move(self, name: str, new_name: str) -> None:
        self.text(name)
        data = self.data(name) or b""
        self.write(name, None)
        self.create(new_name, data)

    def changes(self) -> dict[str, bytes | None]:
        """Only of the files that do differ."""
        now = {name: self.data(name) for name in [*self._changes, *self._documents]}
        return {name: data for name, data in now.items() if data != self.workspace.data(name)}


def encode_like(text: str, before: bytes | None) -> bytes:
    """Windows-1252 gives way to UTF-8 only if it lacks a letter."""
    if before is None:
        return text.encode(errors="replace")
    if text == decode(before):
        return before
    for mark, encoding in _MARKS.items():
        if before.startswith(mark):
            return mark + text.encode(encoding, "replace")
    if unmarked := utf16_of(before):
        return text.encode(unmarked, "replace")
    try:
        before.decode()
    except UnicodeDecodeError:
        if text.encode("cp1252", "replace").decode("cp1252") == text:
            return text.encode("cp1252")
    return text.encode(errors="replace")
