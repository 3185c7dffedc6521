"""What is wrong with a file, where, and what to do about it."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal
from unicodedata import combining, east_asian_width

from msgspec import Struct

from tilewright.core.source import Span

Severity = Literal["error", "warning"]
_EXCERPT_WIDTH = 100

_MOST_COMPARED = 256
_DECIMAL_COMMA = re.compile(r'"?[-+]?[0-9]+,[0-9]+ ?s?"?')


class Problem(Struct, frozen=True):
    """One mistake. `excerpt` is the offending line with a row of carets under it. Line 0 is in no file."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    help: str
    excerpt: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        head = f"{place}: {self.severity}[{self.code}]: {self.message}"
        return f"{_printable(head)}\n  help: {_printable(self.help)}"


class ContentError(Exception):
    """A game's files are wrong, or it did something impossible while it ran. `problems` says how."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Refused(Exception):
    """An action cannot be done. Whoever ran it knows where it was written, and makes a Problem of this."""

    def __init__(self, code: str, message: str, help: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.help = help


def problem_at(span: Span, severity: Severity, code: str, message: str, help: str) -> Problem:
    line, column = span.source.locate(span.start)
    if (
        span.end - span.start < 40
        and "number" in message
        and "decimal" not in help
        and _DECIMAL_COMMA.fullmatch(span.text)
    ):
        help = f"a decimal comma is not read; {help}"
    return Problem(span.source.name, line, column, severity, code, message, help, _excerpt(span, line, column))


def problem_with(subject: str, severity: Severity, code: str, message: str, help: str) -> Problem:
    """For what is no file, such as an address, after which a line and a column would read as a port."""
    return Problem(subject, 0, 0, severity, code, message, help)


def error(span: Span, code: str, message: str, help: str) -> ContentError:
    """For `raise`, where reading cannot go on."""
    return ContentError(problem_at(span, "error", code, message, help))


class Problems:
    """Collects problems so that one pass finds them all. One message for one place counts once, with its first hint."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int, str, str, str], Problem] = {}
        self._revisers: list[Callable[[Problem], Problem | None]] = []
        self.errors = 0
        """How many errors were reported, repeats too: compare before and after to learn whether a step failed."""

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            self.errors += problem.severity == "error"
            one: Problem | None = problem
            for reviser in self._revisers:
                one = one and reviser(one)
            if one:
                self._found.setdefault((one.file, one.line, one.column, one.severity, one.code, one.message), one)

    def revise(self, reviser: Callable[[Problem], Problem | None]) -> None:
        """Each later problem goes through it, to be reworded or, with None, left out."""
        self._revisers.append(reviser)

    def error(self, span: Span, code: str, message: str, help: str) -> None:
        self.add(problem_at(span, "error", code, message, help))

    def warn(self, span: Span, code: str, message: str, help: str) -> None:
        self.add(problem_at(span, "warning", code, message, help))

    def collecting(self) -> "Problems":
        """In a `with`: notes a ContentError raised inside, and goes on after the block."""
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, failure: BaseException | None, _trace: object) -> bool:
        if isinstance(failure, ContentError):
            self.add(*failure.problems)
        return isinstance(failure, ContentError)

    def sorted(self) -> list[Problem]:
        return sorted(self._found.values(), key=lambda problem: (problem.file, problem.line, problem.column))

    def raise_errors(self) -> None:
        if self.errors:
            raise ContentError(*self.sorted())


def quote(value: Any) -> str:
    """A user's value as JSON spells it, cut short if long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:56] + "…" + text[-3:]


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    (folded, forwards, backwards), word = _indexed(tuple(choices)), word[:200].casefold()
    likely: Iterable[str] = folded
    if len(folded) > _MOST_COMPARED:
        # A slip leaves a name's start or its end as it was.
        likely = [*_round(word, forwards), *(name[::-1] for name in _round(word[::-1], backwards))]
    close = get_close_matches(word, likely, n=1, cutoff=0.65)
    return folded[close[0]] if close else None


@lru_cache(maxsize=16)
def _indexed(choices: tuple[str, ...]) -> tuple[dict[str, str], list[str], list[str]]:
    folded = {choice.casefold(): choice for choice in choices}
    return folded, sorted(folded), sorted(name[::-1] for name in folded)


def _round(word: str, names: list[str]) -> list[str]:
    place = bisect_left(names, word)
    return names[max(0, place - _MOST_COMPARED // 8) : place + _MOST_COMPARED // 8]


def suggest(word: str, choices: Iterable[str], otherwise: str = "there is none to choose from") -> str:
    """A hint: the nearest right name, or else a list of them."""
    choices = tuple(choices)
    if close := nearest(word, choices):
        return f"did you mean {quote(close)}?"
    choices = tuple(dict.fromkeys(choices[:_MOST_COMPARED]))
    if not choices:
        return otherwise
    return "choose from " + ", ".join(choices[:24]) + (", …" if len(choices) > 24 else "")


def _printable(text: str) -> str:
    """Keeps a file's control characters from reaching a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _excerpt(span: Span, line: int, column: int) -> str:
    text = span.source.line(line)
    first = max(0, column - 1 - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    shown = _printable(text[first : first + _EXCERPT_WIDTH])
    if not shown.strip():
        return ""
    indent = column - 1 - first
    carets = max(1, terminal_width(shown[indent:][: span.end - span.start]))
    return f"{shown}\n{' ' * terminal_width(shown[:indent])}{'^' * carets}"


def terminal_width(text: str) -> int:
    """In a terminal's columns."""
    return sum(0 if combining(one) else 2 if east_asian_width(one) in "WF" else 1 for one in text)
