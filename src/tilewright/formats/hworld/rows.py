"""The third part of a `.lvl`: two lines for each row of squares."""

from collections.abc import Collection, Iterable

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.problems import Problems, quote
from tilewright.core.source import Span
from tilewright.formats.hworld.mappings import Mappings
from tilewright.formats.hworld.placements import begins_record
from tilewright.formats.hworld.properties import is_skipped, part

_MOST_ALIKE = 10
_BLANK = " \t"


class Rows(Struct):
    """`end` is the line after the last row."""

    first: list[Span]
    second: list[Span]
    end: int


class _Looks:
    """What each line could be, going by its characters alone. A line past the last is nothing."""

    def __init__(self, lines: list[Span], mappings: Mappings) -> None:
        self.marks, self.grounds = {" ", *mappings.marks, *mappings.spoilt}, {*mappings.grounds, *mappings.spoilt}
        self._lines = lines

    def is_blank(self, at: int) -> bool:
        return at >= len(self._lines) or not self._lines[at].text.strip(_BLANK)

    def is_first(self, at: int) -> bool:
        return at < len(self._lines) and self.marks.issuperset(self._lines[at].text.rstrip(_BLANK))

    def is_second(self, at: int) -> bool:
        if self.is_blank(at):
            return at < len(self._lines) and " " in self.grounds and bool(self._lines[at].text)
        return self.grounds.issuperset(self._lines[at].text.rstrip(_BLANK))

    def is_surely_second(self, at: int, width: int) -> bool:
        if not self.is_second(at):
            return False
        return not self.is_first(at) or len(self._lines[at].text.rstrip(_BLANK)) <= width <= len(self._lines[at].text)

    def is_row(self, at: int) -> bool:
        return self.is_first(at) and self.is_second(at + 1)

    def lacking_line(self, at: int) -> str | None:
        """Of what should be a row here and is not, the line that is not there at all."""
        if self.is_second(at + 1):
            return None
        if self.is_second(at) and not self.is_first(at):
            return "features and things"
        is_last = all(map(self.is_blank, range(at + 1, len(self._lines)))) or begins_record(self._lines, at + 1)
        return "grounds" if is_last or self.is_row(at + 1) else None


def read_rows(lines: list[Span], at: int, size: tuple[int, int], mappings: Mappings, problems: Problems) -> Rows:
    """Goes by how the lines look as well as by the height, so that one lost line or a wrong height is one error."""
    width, height = size
    looks = _Looks(_without_comments(lines, width), mappings)
    while at < len(lines) and looks.is_blank(at) and not looks.is_surely_second(at + 1, width):
        at += 1
    last = next((one for one in reversed(range(len(lines))) if looks.is_second(one) or not looks.is_blank(one)), -1)
    rows, count = Rows([], [], at), 0
    while at <= last:
        is_row = looks.is_row(at)
        if count >= height and (not is_row or looks.is_blank(at + 1) or begins_record(lines, at)):
            break
        if not is_row and begins_record(lines, at):
            break
        if (
            not is_row
            and is_skipped(lines[at])
            and not (looks.is_first(at) and "#" in lines[at].text)
            and looks.is_row(at + 1)
        ):
            message = f"there cannot be a {'blank line' if looks.is_blank(at) else 'comment'} among the rows"
            problems.error(lines[at], "bad-layout", message, "remove it")
            at += 1
            continue
        if lacking := None if is_row else looks.lacking_line(at):
            message = f"row {count} has no line of {lacking}"
            hint = "a row needs a line for what stands on its squares, and under it one for their grounds"
            problems.error(lines[at], "bad-layout", message, hint)
        else:
            rows.first.append(lines[at])
            rows.second.append(lines[at + 1])
        at, count = at + (1 if lacking else 2), count + 1
    rows.end = at
    if count != height:
        where = rows.first[height] if len(rows.first) > height else lines[min(at, len(lines) - 1)]
        message = f"the layout has {count} {'row' if count == 1 else 'rows'}, but the height is {height}"
        hint = f"each row is two lines, so it takes {2 * height}" + (f"; or write height = {count}" if count else "")
        problems.error(where, "wrong-height", message, hint)
    _check_widths(rows, width, problems)
    first, second = (_without_comments(half, width) for half in (rows.first, rows.second))
    _check_characters(first, looks.marks, mappings.grounds, "f:FEATURE", problems)
    _check_characters(second, looks.grounds, mappings.marks, "ground img=NUMBER", problems, width)
    return rows


def code_points(lines: Iterable[Span], width: int) -> NDArray[np.uint32]:
    text = "".join(line.text[:width].ljust(width) for line in lines)
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(-1, width)


def _has_comment(line: Span, width: int) -> bool:
    return line.text[width:].lstrip(_BLANK).startswith("#") and line.text[width] in _BLANK


def _without_comments(lines: list[Span], width: int) -> list[Span]:
    """So that a comment is one mistake, and not one for each of its letters."""
    return [part(line, 0, width) if _has_comment(line, width) else line for line in lines]


def _check_widths(rows: Rows, width: int, problems: Problems) -> None:
    """Spaces past the width are nothing."""

    def length(line: Span) -> int:
        return min(len(line.text), max(width, len(line.text.rstrip(_BLANK))))

    lengths = set(map(length, rows.second))
    actual = lengths.pop() if len(lengths) == 1 and len(rows.second) > 1 else width
    if actual != width and all(len(line.text.rstrip(_BLANK)) <= actual for line in rows.first):
        line = rows.first[0] if length(rows.first[0]) == actual else rows.second[0]
        message = f"the layout is {actual} characters wide, but the width is {width}"
        hint = f"write width = {actual}, or make every line {width} long"
        problems.error(part(line, min(width, actual)), "wrong-width", message, hint)
        return
    wrong = [line for line in rows.first if length(line) > width]
    wrong += [line for line in rows.second if length(line) != width]
    wrong.sort(key=lambda line: line.start)
    for line in wrong[:_MOST_ALIKE]:
        spare = length(line) - width
        message = f"this line has {length(line)} characters, but the width is {width}"
        if len(wrong) > _MOST_ALIKE and line is wrong[_MOST_ALIKE - 1]:
            message += f" (and {len(wrong) - _MOST_ALIKE:,} more lines are wrong)"
        hint = f"remove {spare}" if spare > 0 else f"add {-spare}, as every square needs a ground"
        if _has_comment(line, width):
            hint = "remove the comment, as there can be none among the rows"
        problems.error(part(line, min(width, length(line))), "wrong-width", message, hint)
    if short := [line for line in rows.first if length(line) < width]:
        message = f"this line has {length(short[0])} characters, but the width is {width}, so the rest is empty"
        message += f" (as in {len(short) - 1:,} more)" if len(short) > 1 else ""
        hint = "fill it with spaces, and stop your editor from trimming them"
        problems.warn(part(short[0], length(short[0])), "short-line", message, hint)


def _check_characters(
    lines: list[Span], known: set[str], others: Collection[str], form: str, problems: Problems, width: int = 0
) -> None:
    """Each unmapped character is one error, where it is first used."""
    texts = [line.text[: max(width, len(line.text.rstrip(_BLANK)))] for line in lines]
    everything = "".join(texts)
    for character in sorted(set(everything) - known, key=everything.index)[: 5 * _MOST_ALIKE]:
        row = next(row for row, text in enumerate(texts) if character in text)
        column, uses = texts[row].index(character), everything.count(character)
        shown = quote(character) if character.isprintable() else f"the character U+{ord(character):04X}"
        message = f"{shown} is not mapped to {'a ground' if width else 'a feature, a thing or a chain'}"
        message += f" (it is used {uses:,} times)" if uses > 1 else ""
        hint = f"add the line {quote(f'{character}:{form}')} above the Q"
        if not character.isprintable():
            hint = "write one space for each empty square, with no tabs"
        elif character in others:
            hint = f"it belongs on a row's {'first' if width else 'second'} line; or {hint}"
        problems.error(part(lines[row], column, column + 1), "unmapped", message, hint)
