"""Edits to plain text that leave its line ends, and every other line, as they are."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from tilewright.core.source import Source, Span
from tilewright.formats.jsonc_editing import Splice, newline_of, spliced
from tilewright.project.editing.draft import Draft

_LINE_END = re.compile(r"\r\n|\r|\n")


def source_of(draft: Draft, file: str) -> Source:
    return Source(file, draft.text(file))


def splice(draft: Draft, file: str, splices: Iterable[Splice]) -> None:
    """A \\n in what is put in becomes the file's own line end."""
    text = draft.text(file)
    newline = newline_of(text)
    draft.write(file, spliced(text, ((start, end, new.replace("\n", newline)) for start, end, new in splices)))


def with_plain_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def common_ends(one: str, other: str) -> tuple[int, int]:
    """How many characters are the same at their starts, and then at their ends."""
    most = min(len(one), len(other))
    head = bisect_left(range(1, most + 1), True, key=lambda count: one[:count] != other[:count])
    return head, bisect_left(range(1, most - head + 1), True, key=lambda count: one[-count:] != other[-count:])


def retype(draft: Draft, file: str, before: str, after: str) -> None:
    """`before` is the file as an editor showed it, with \\n for each line end. Only what differs is written."""
    head, tail = common_ends(before, after)
    pairs = [found.start() - count for count, found in enumerate(re.finditer("\r\n", draft.text(file)))]
    start, end = (at + sum(pair < at for pair in pairs) for at in (head, len(before) - tail))
    splice(draft, file, [(start, end, after[head : len(after) - tail])])


def replacing(span: Span, text: str) -> Splice:
    return span.start, span.end, text


def line_start(span: Span) -> int:
    return max(span.source.text.rfind(end, 0, span.start) for end in "\r\n") + 1


def line_after(span: Span, text: str) -> Splice:
    """Adds a line, or several, below the one in which the span ends."""
    found = _LINE_END.search(span.source.text, span.end)
    at = found.start() if found else len(span.source.text)
    return at, at, f"\n{text}"


def without_lines(first: Span, last: Span | None = None) -> Splice:
    """Takes out the whole lines from one span's to the other's."""
    found = _LINE_END.search(first.source.text, (last or first).end)
    return line_start(first), found.end() if found else len(first.source.text), ""


def appending(source: Source, lines: str) -> Splice:
    is_open = source.text and source.text[-1] not in "\r\n"
    return len(source.text), len(source.text), "\n" * bool(is_open) + f"{lines}\n"


def one_line(text: str) -> str:
    return _LINE_END.sub(" ", text).strip()
