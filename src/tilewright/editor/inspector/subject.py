"""What a form shows: sections of rows, and what happens when one is changed."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from tilewright.core.fields import Field
from tilewright.core.problems import Problem
from tilewright.core.source import Span
from tilewright.editor.session import Session
from tilewright.editor.widgets import Offer
from tilewright.project.editing.choices import Choices
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.outline import Keys

State = Literal["default", "own", "inherited", "override", "playing", "live"]


class Row(Struct, frozen=True):
    """`playing` can be changed in the running game, and `live` only read. `span` is where its value is written."""

    keys: Keys
    field: Field
    value: Any
    state: State
    span: Span | None = None

    @property
    def title(self) -> str:
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[-_]", " ", self.keys[-1])
        return " ".join(word[:1].upper() + word[1:] for word in words.split())


class Section(Struct, frozen=True):
    title: str
    rows: list[Row]
    keys: Keys = ()
    doc: str = ""
    span: Span | None = None


class Subject:
    """By itself it is nothing, and says what to do about that."""

    def __init__(self, session: Session, hint: str = "") -> None:
        self.session, self.hint = session, hint

    def sections(self) -> list[Section]:
        return []

    def choices(self) -> Choices | None:
        content = self.session.content
        return Choices(content, self.session.workspace.names(), "") if content else None

    def set(self, keys: Keys, value: Any) -> None:
        raise NotImplementedError

    def quick_offer(self, row: Row) -> tuple[str, Offer] | None:
        """The button beside a row: its icon, and what it does."""
        return None

    def offers(self, row: Row) -> list[Offer]:
        quick = self.quick_offer(row)
        return [*([quick[1]] if quick else ()), *self.text_offers(row.span)]

    def section_offers(self, section: Section) -> list[Offer]:
        return self.text_offers(section.span)

    def footer(self) -> Offer | None:
        return None

    def text_offers(self, span: Span | None) -> list[Offer]:
        if span is None:
            return []
        return [("Show in Text", lambda: self.session.wanted.emit(span.source.name, *span.source.locate(span.start)))]

    def problem_in(self, span: Span | None, *, is_whole: bool = True) -> Problem | None:
        """Anywhere in it, or else only at its start."""
        if span is None or not self.session.is_current or not self.session.problems:
            return None
        first, last = (span.source.locate(at) for at in (span.start, span.end if is_whole else span.start))
        return next(
            (
                one
                for one in self.session.problems
                if one.file == span.source.name and first <= (one.line, one.column) <= last
            ),
            None,
        )


class Keyed(Subject):
    """Plain keys of one file. `given` has the values that it states, and `write` takes None to take one out."""

    def __init__(
        self,
        session: Session,
        file: str,
        title: str,
        fields: Mapping[str, Field],
        given: Mapping[str, tuple[Any, Span | None]],
        write: Callable[[Draft, str, Any], object],
    ) -> None:
        super().__init__(session)
        self._file, self._title, self._fields, self._given, self._write = file, title, fields, given, write

    def sections(self) -> list[Section]:
        rows = [
            Row((key,), field, self._given[key][0], "own", self._given[key][1])
            if key in self._given
            else Row((key,), field, field.written_default, "default")
            for key, field in self._fields.items()
        ]
        return [Section(self._title, rows)]

    def choices(self) -> Choices | None:
        content = self.session.content
        return Choices(content, self.session.workspace.names(), self._file) if content else None

    def set(self, keys: Keys, value: Any) -> None:
        merges = (self._file, self._title, keys) if type(value) in (int, float) else None
        self.session.edit(f"Set {keys[0]}", lambda draft: self._write(draft, keys[0], value), merges)

    def quick_offer(self, row: Row) -> tuple[str, Offer] | None:
        return ("reset", ("Reset", lambda: self.set(row.keys, None))) if row.span else None


def json_keys(session: Session, file: str, title: str, fields: Mapping[str, Field]) -> Keyed:
    """Those at the top of a JSON file. Raises ContentError or Refused if it is none."""
    root = session.workspace.parsed(file)
    given = (
        {key: (node.plain(), node.span) for key, node in root.value.items() if key in fields}
        if isinstance(root.value, dict)
        else {}
    )

    def write(draft: Draft, key: str, value: Any) -> None:
        draft.json(file).remove((), key) if value is None else draft.json(file).set((key,), value)

    return Keyed(session, file, title, fields, given, write)
