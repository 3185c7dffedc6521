"""Values as Moondust reads them, with a warning wherever that is not what was written."""

import math
import re
import sys
from collections.abc import Callable
from typing import Any

from tilewright.core.problems import Problems, nearest, quote, suggest
from tilewright.core.source import Node
from tilewright.formats.moondust.ini import comment_hint, trimmed
from tilewright.formats.moondust.records import FAR

Reader = Callable[[Node, Problems], Any]
"""None stands for the key's default."""

NEAREST = -math.inf
"""The depth MIN, until the focus is known."""

_INTEGER = re.compile(r"\s*([-+]?)(?:0[xX]([0-9a-fA-F]+)|(0[0-7]*)|([0-9]+))")
_DECIMAL = re.compile(r"\s*[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_HEXADECIMAL = re.compile(r"\s*[-+]?0[xX][0-9a-fA-F]")
_HEX_COLOUR = re.compile(r"(?:#|0x)([0-9a-f]{6})([0-9a-f]{2})?|#([0-9a-f]{3})")
_TRUE, _FALSE = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
_DEPTHS = {"INFINITE": math.inf, "MAX": sys.float_info.max, "MIN": NEAREST}
_COLOURS = {
    "black": 0x000000,
    "white": 0xFFFFFF,
    "gray": 0x808080,
    "grey": 0x808080,
    "red": 0xFF0000,
    "green": 0x00FF00,
    "blue": 0x0000FF,
    "cyan": 0x00FFFF,
    "magenta": 0xFF00FF,
    "yellow": 0xFFFF00,
    "orange": 0xFF8000,
    "purple": 0x8000FF,
    "pink": 0xFF80C0,
    "brown": 0x804000,
}


def flag(node: Node, problems: Problems) -> bool:
    text = node.value.strip().lower()
    if text in _TRUE or text in _FALSE:
        return text in _TRUE
    by_accident = text.startswith("true") or (len(text) == 3 and text.startswith("on"))
    value = by_accident or (len(text) >= 4 and _leading_integer(text[:4])[0] != 0)
    close = nearest(text, ("true", "false"))
    hint = f"did you mean {close}?" if close else "write true or false"
    _misread(node, problems, "true or false", str(value).lower(), hint)
    return value


def whole(least: int = 0) -> Reader:
    def read(node: Node, problems: Problems) -> int:
        value, used = _leading_integer(node.value)
        kept = int(max(least, min(value, FAR)))
        if not used or node.value[used:].strip():
            _misread(node, problems, "a whole number", kept, "write digits alone")
        elif re.fullmatch(r"\s*[-+]?0+[1-7][0-7]+\s*", node.value):
            message = f"a leading 0 makes a number octal, so {quote(node.value)} is read as {kept}"
            problems.warn(node.span, "misread-value", message, "take out the leading 0")
        elif kept != value:
            _out_of_range(node, problems, least, FAR, kept)
        return kept

    return read


def number(least: float = -FAR, most: float = FAR, *, otherwise: float | None = None) -> Reader:
    """One out of range becomes `otherwise`, or else the nearer limit."""

    def read(node: Node, problems: Problems) -> float:
        value, used = _leading_number(node.value)
        kept = max(least, min(value, most))
        kept = otherwise if kept != value and otherwise is not None else kept
        if not used or node.value[used:].strip():
            hint = "write a point, not a comma" if "," in node.value else "write a number alone, such as 0.5"
            _misread(node, problems, "a number", f"{kept:g}", hint)
        elif kept != value:
            _out_of_range(node, problems, least, most, kept)
        return kept if abs(kept) >= 1 / FAR else 0

    return read


def list_of(item: Reader) -> Reader:
    def read(node: Node, problems: Problems) -> tuple[Any, ...]:
        values = []
        for one in items(node):
            joined = Node(one.value.replace(" ", ""), one.span, one.key)
            values.append(item(joined, problems))
            if joined.value != one.value:
                message = f"spaces are dropped from a list, so {quote(one.value)} is one number, {values[-1]:g}"
                problems.warn(one.span, "misread-value", message, "put commas between the numbers")
        return tuple(values)

    return read


def items(node: Node) -> list[Node]:
    found, start = [], node.span.start
    for text in node.value.rstrip().removesuffix(",").split(","):
        span = trimmed(node.span.source, start, start + len(text))
        found.append(Node(span.text, span, node.key))
        start += len(text) + 1
    return found


class OneOf:
    """Another letter case is understood, with a warning unless the original takes `any_case` too."""

    def __init__(self, *words: str, any_case: bool = False) -> None:
        self.words, self._any_case = words, any_case

    def __call__(self, node: Node, problems: Problems) -> str | None:
        words = self.words
        word = next((word for word in words if word.lower() == node.value.strip().lower()), None)
        if word is None:
            message = f"{quote(node.value)} is not a value of {node.key_span.text}, so its default is used"
            problems.warn(node.span, "unknown-value", message, comment_hint(node.value) or suggest(node.value, words))
        elif word != node.value and not self._any_case:
            message = f"{quote(node.value)} is read as {word} here, but Moondust would use the default"
            problems.warn(node.span, "not-portable", message, f"write {node.key_span.text} = {word}")
        return word


def colour(node: Node, problems: Problems) -> int:
    """0xRRGGBBAA."""
    text = node.value.strip().lower()
    if text in _COLOURS:
        return _COLOURS[text] << 8 | 0xFF
    if match := _HEX_COLOUR.fullmatch(text):
        return int((match[1] or "".join(digit * 2 for digit in match[3])) + (match[2] or "ff"), 16)
    close = f"#{text}" if _HEX_COLOUR.fullmatch(f"#{text}") else nearest(text, (*_COLOURS, "auto"))
    hint = f"did you mean {quote(close)}?" if close else f"write #RRGGBB, or one of {', '.join(_COLOURS)}"
    message = f"{quote(node.value)} is not a colour, so it is read as black"
    problems.warn(node.span, "unknown-value", message, comment_hint(node.value) or hint)
    return 0xFF


def fill(node: Node, problems: Problems) -> str:
    return "auto" if node.value.strip().lower() == "auto" else f"#{colour(node, problems) >> 8:06X}"


def tint(node: Node, problems: Problems) -> str:
    return f"#{colour(node, problems):08X}"


def path(node: Node, problems: Problems) -> str:
    written: str = re.sub(r"\\+", "/", node.value.strip())
    if re.search(r"(?<!\\)\\(?!\\)", node.value):
        message = "a backslash is read as / here, but Moondust takes it for an escape and finds no file"
        problems.warn(node.span, "not-portable", message, f"write {node.key_span.text} = {written}")
    return written


def depth(node: Node, problems: Problems) -> float:
    text = node.value.strip().upper()
    if text in _DEPTHS:
        return _DEPTHS[text]
    if text[:1].isalpha():
        _misread(node, problems, "a number, INFINITE, MAX or MIN", 0, suggest(text, _DEPTHS))
        return 0
    return float(number()(node, problems))


def copies(node: Node, problems: Problems) -> bool | int:
    """SMBX2's repeat: true is without end, as is 0, and false is once."""
    if _INTEGER.match(node.value):
        return int(whole()(node, problems)) or True
    return flag(node, problems)


def _leading_integer(text: str) -> tuple[int, int]:
    """By C's rules, with how many characters it took."""
    match = _INTEGER.match(text)
    if not match:
        return 0, 0
    digits, base = (match[2], 16) if match[2] else (match[3], 8) if match[3] else (match[4], 10)
    # Python refuses to convert thousands of digits, and twelve are past any limit.
    return int(match[1] + (digits.lstrip("0")[:12] or "0"), base), match.end()


def _leading_number(text: str) -> tuple[float, int]:
    if _HEXADECIMAL.match(text):
        return _leading_integer(text)
    match = _DECIMAL.match(text)
    return (float(match[0].strip()), match.end()) if match else (0, 0)


def _misread(node: Node, problems: Problems, wanted: str, kept: object, hint: str) -> None:
    message = f"{node.key_span.text} takes {wanted}, so {quote(node.value)} is read as {kept}"
    problems.warn(node.span, "misread-value", message, comment_hint(node.value) or hint)


def _out_of_range(node: Node, problems: Problems, least: float, most: float, kept: float) -> None:
    message = f"{node.key_span.text} runs from {least:,.10g} to {most:,.10g}, so {quote(node.value)} is read as "
    problems.warn(node.span, "out-of-range", f"{message}{kept:,.10g}", "write a number in that range")
