"""Text, places in it, and values that remember their place."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Any

from msgspec import Struct

_ESCAPE_OR_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.", re.DOTALL)


class Source:
    """The text of one file, under the name that problems show."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        starts = self._line_starts
        return self.text[starts[number - 1] : starts[number] if number < len(starts) else None].rstrip("\r\n")


class Span(Struct, frozen=True, gc=False):
    """The characters from `start` up to `end`."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


def whole_file(name: str) -> Span:
    """For a problem with a file that has no text to point into."""
    return Span(Source(name, ""))


class Node(Struct, eq=False):
    """A JSON-like value with its place. A list holds Nodes, and so does a dict, each with the place of its key."""

    value: Any
    span: Span
    key: Span | None = None

    @property
    def key_span(self) -> Span:
        return self.key or self.span

    def inner(self, start: int, end: int) -> Span:
        """The place of `value[start:end]` for a string, allowing for quotes and escapes."""
        span, written = self.span, self.span.text
        if written == self.value:
            return Span(span.source, span.start + start, span.start + end)
        if not written.startswith('"'):
            return span
        if "\\" in written:
            offsets = [found.start() for found in _ESCAPE_OR_CHARACTER.finditer(written[1:])]
            start, end = (offsets[min(index, len(offsets) - 1)] for index in (start, end))
        return Span(span.source, span.start + 1 + start, span.start + 1 + end)

    def part(self, start: int, end: int) -> "Node":
        return Node(self.value[start:end], self.inner(start, end))

    def each(self) -> "list[Node]":
        """The items of a list, where one value may also be written alone."""
        return self.value if isinstance(self.value, list) else [self]

    def plain(self) -> Any:
        """The value with no places."""
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value


def typed_text(where: str, text: str) -> Node:
    """Text that came from no file, such as an option's value."""
    return Node(text, Span(Source(where, text), 0, len(text)))


def as_node(value: Any, span: Span) -> Node:
    """A plain value, all of it said to come from one place."""
    if isinstance(value, dict):
        return Node({key: as_node(item, span) for key, item in value.items()}, span)
    if isinstance(value, list | tuple):
        return Node([as_node(item, span) for item in value], span)
    return Node(value, span)
