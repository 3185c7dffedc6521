"""What a Lua file's words tell without running it."""

import re
from collections import Counter
from functools import cached_property

from msgspec import Struct

from tilewright.core.source import Node, Source, Span

_TOKEN = re.compile(
    r"""(?P<comment>--\[(?P<c>=*)\[.*?(?:\](?P=c)\]|\Z)|--[^\r\n]*)
    |(?P<long>\[(?P<l>=*)\[.*?(?:\](?P=l)\]|\Z))
    |(?P<text>"(?:\\z\s*|\\\r\n|\\.|[^"\\\r\n])*+"?|'(?:\\z\s*|\\\r\n|\\.|[^'\\\r\n])*+'?)
    |(?P<name>[A-Za-z_]\w*)
    |\.?[0-9][\w.]*|\.{2,3}|::|[=~<>]=|\S""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_LINE_END = re.compile(r"\r\n|\r|\n")


class _Token(Struct, frozen=True):
    sort: str | None
    word: str
    span: Span


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.texts: list[Node] = []
        """Its string literals, less those that are joined to something."""
        self.required: list[Node] = []
        self.names: Counter[str] = Counter()
        self.local_functions: dict[str, Span] = {}
        self.computes_messages = False
        self._assignments: dict[str, list[tuple[bool, int]]] = {}
        self._lines: dict[int, Span] = {}

        edge = [_Token(None, "", Span(source))] * 3
        found = (one for one in _TOKEN.finditer(source.text) if not one["comment"])
        tokens = [*edge, *(_Token(one.lastgroup, one[0], Span(source, *one.span())) for one in found), *edge]
        for index in range(3, len(tokens) - 3):
            earlier, before, token, after, later, last = tokens[index - 2 : index + 4]
            if token.sort in ("text", "long") and ".." not in (before.word, after.word):
                self.texts.append(Node(_spelt(token), token.span))
                if before.word == "require" or (earlier.word, before.word, after.word) == ("require", "(", ")"):
                    self.required.append(self.texts[-1])
            elif token.sort == "name":
                self.names[token.word] += 1
                if token.word == "Send" and after.word == "(":
                    self.computes_messages |= later.sort != "text" or last.word not in (",", ")")
                if before.word in (".", ":", "local"):
                    continue
                if (earlier.word, before.word) == ("local", "function"):
                    self.local_functions[token.word] = token.span
                elif after.word in ("=", ",") or before.word == "function":
                    line = source.locate(token.span.start)[0]
                    self._assignments.setdefault(token.word, []).append((after.word == ",", line))

    def assignment(self, name: str, first: int, last: int) -> tuple[int, bool] | None:
        """The likeliest of these lines to assign to a bare name, and whether it surely does. None if none can."""
        found = min((one for one in self._assignments.get(name, ()) if first <= one[1] <= last), default=None)
        return (found[1], not found[0]) if found else None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in _LINE_END.finditer(self.source.text))]

    def line(self, number: int) -> Span:
        """From its first word to its last."""
        if number not in self._lines:
            index = max(0, min(number, len(self._line_starts)) - 1)
            line = self.source.line(index + 1)
            start = self._line_starts[index] + len(line) - len(line.lstrip())
            self._lines[number] = Span(self.source, start, start + len(line.strip()))
        return self._lines[number]


def _spelt(token: _Token) -> str:
    if token.sort == "long":
        bracket = token.word.index("[", 1) + 1
        return token.word[bracket:-bracket]
    return re.sub(r"""\\(["'\\])""", r"\1", token.word[1:-1])
