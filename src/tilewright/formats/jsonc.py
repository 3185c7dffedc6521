"""JSON with comments and trailing commas, read into Nodes that know their place."""

import json
import re
from collections.abc import Collection

from tilewright.core import limits
from tilewright.core.problems import ContentError, Problems, error, quote
from tilewright.core.source import Node, Source, Span

_GAP = r"(?:\s+|//[^\r\n]*|/\*.*?\*/)*+"
_TOKEN = re.compile(
    _GAP + r'(?:(?P<string>"(?:[^"\\\r\n]++|\\[^\r\n])*+")'
    r"|(?P<mark>[][{}:,])"
    r"|(?P<number>-?(?:0|[1-9][0-9]*+)(?P<fraction>(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?))(?![\w.])"
    r"|(?P<word>[^][{}:,\s]+)"
    r"|(?P<end>\Z))",
    re.DOTALL,
)
_WHOLE_NUMBERS = re.compile(r"[0-9,\s]*+\]")
_CONSTANTS = {"true": True, "false": False, "null": None}
_LONGEST_NUMBER = 40


class NumberList:
    """A list of whole numbers left unread, because a Node for each would be too slow. Its text is the Node's span."""


def parse(source: Source, problems: Problems, *, bulk_keys: Collection[str] = ()) -> Node:
    """Raises ContentError where the rest cannot be understood.

    Under one of `bulk_keys`, a list with nothing but digits and commas has a NumberList as its value.
    """
    return _Parser(source, problems, bulk_keys).document()


class _Parser:
    def __init__(self, source: Source, problems: Problems, bulk_keys: Collection[str]) -> None:
        self._source = source
        self._problems = problems
        self._bulk_keys = bulk_keys
        self._end = 0
        self._advance()

    def document(self) -> Node:
        if self._kind == "end":
            raise error(Span(self._source), "syntax", "the file is empty", 'it should start like {"format": 1}')
        node = self._value(1)
        if self._kind != "end":
            raise self._unexpected("the end of the file", "look for a bracket that closes too early")
        return node

    def _advance(self) -> None:
        token = _TOKEN.match(self._source.text, self._end)
        assert token and token.lastgroup, "the last two alternatives match whatever the others do not"
        self._token = token
        self._kind = token.lastgroup
        self._text = token[self._kind]
        self._start, self._end = token.span(self._kind)

    def _span(self) -> Span:
        return Span(self._source, self._start, self._end)

    def _value(self, depth: int, bulk: bool = False) -> Node:
        kind, text, span = self._kind, self._text, self._span()
        value: object
        if kind == "string":
            value = self._string()
        elif kind == "number":
            value = self._number()
        elif text in _CONSTANTS:
            value = _CONSTANTS[text]
        elif text in ("[", "{"):
            if depth > limits.NESTING:
                message = f"brackets nest more than {limits.NESTING} deep here, which is the limit"
                raise error(span, "limit", message, "flatten the structure")
            if bulk and text == "[" and (numbers := _WHOLE_NUMBERS.match(self._source.text, self._end)):
                value, self._end = NumberList(), numbers.end()
            else:
                value = self._list(depth, span) if text == "[" else self._object(depth, span)
            span = Span(self._source, span.start, self._end)
        else:
            raise self._unexpected("a value", "write text in double quotes, a number, true, false, null, […] or {…}")
        self._advance()
        return Node(value, span)

    def _string(self) -> str:
        if "\\" not in self._text:
            return self._text[1:-1]
        try:
            text: str = json.loads(self._text, strict=False)
            text.encode()
        except (json.JSONDecodeError, UnicodeEncodeError):
            message = f"{self._text[:60]} has a backslash that starts no valid escape"
            raise error(self._span(), "syntax", message, "in a path, write / or \\\\") from None
        return text

    def _number(self) -> float:
        if len(self._text) > _LONGEST_NUMBER or abs(float(self._text)) > 1e30:
            raise error(
                self._span(), "out-of-range", f"the number {quote(self._text)} is too large", "use a smaller one"
            )
        return float(self._text) if self._token["fraction"] else int(self._text)

    def _list(self, depth: int, opening: Span) -> list[Node]:
        items = []
        self._advance()
        while self._text != "]":
            self._refuse_end(opening)
            items.append(self._value(depth + 1))
            self._separator("]", opening)
        return items

    def _object(self, depth: int, opening: Span) -> dict[str, Node]:
        items: dict[str, Node] = {}
        self._advance()
        while self._text != "}":
            self._refuse_end(opening)
            if self._kind != "string":
                decimal_comma = self._kind == "number" and self._source.text[self._start - 1] == ","
                hint = "write decimals with a point, as in 1.5" if decimal_comma else "put the key in double quotes"
                raise self._unexpected("a key", hint)
            key, key_span = self._string(), self._span()
            self._advance()
            if self._text != ":":
                raise self._unexpected(f"a colon after {quote(key)}", f"write {quote(key)}: and then its value")
            self._advance()
            item = self._value(depth + 1, key in self._bulk_keys)
            item.key = key_span
            if key in items:
                first = self._source.locate(items[key].key_span.start)[0]
                self._problems.error(
                    key_span, "duplicate-key", f"{quote(key)} is given twice", f"keep this one or that on line {first}"
                )
            items[key] = item
            self._separator("}", opening)
        return items

    def _separator(self, closing: str, opening: Span) -> None:
        if self._text == ",":
            self._advance()
        elif self._text != closing:
            self._refuse_end(opening)
            line = self._source.locate(opening.start)[0]
            hint = f"add a comma before it, or close the {opening.text} of line {line} with {closing}"
            raise self._unexpected(f"a comma or {closing}", hint)

    def _refuse_end(self, opening: Span) -> None:
        if self._kind == "end":
            closing = "]" if opening.text == "[" else "}"
            raise error(opening, "syntax", f"this {opening.text} is never closed", f"add the missing {closing}")

    def _unexpected(self, wanted: str, hint: str) -> ContentError:
        if self._kind == "word":
            if self._text.startswith('"'):
                hint = 'close the text with " on the same line'
            elif self._text[0] in "'“”‘’":
                hint = 'use straight double quotes: "'
            elif self._text.startswith(("/*", "#")):
                hint = "a comment starts with //, or stands between /* and */"
            elif self._text.lower() in _CONSTANTS:
                hint = f"write it in lower case: {self._text.lower()}"
            elif re.fullmatch(r"[-+.0-9]+", self._text):
                hint = "write a number like 5, -5 or 0.5"
        found = "the end of the file" if self._kind == "end" else self._text[:60]
        return error(self._span(), "syntax", f"expected {wanted}, but found {found}", hint)
