"""Reads references and expressions."""

import re

from tilewright.core import fixed, limits
from tilewright.core.problems import ContentError, error, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.formats.wiring.tree import SPECIAL_NAMES, Expression, Literal, Member, Operation, Read, Reference

FUNCTIONS = {
    "min": (1, 64),
    "max": (1, 64),
    "abs": (1, 1),
    "floor": (1, 1),
    "ceil": (1, 1),
    "round": (1, 1),
    "if": (3, 3),
    "distance": (2, 2),
    "random": (0, 2),
    "count": (1, 1),
    "sum": (1, 1),
    "any": (1, 1),
    "all": (1, 1),
}
"""The fewest and the most arguments of each."""
QUOTED = r"""'[^']*'|"[^"]*\""""
_WORD = r"""[^\s\d'"(),.:@/<>=!+*%&|{}#-][^\s'"(),.:@/<>=!+*%&|{}#-]*"""
_PIECE = rf"(?:{_WORD}|{QUOTED})"
_TOKEN = re.compile(
    rf"\s*(?:(?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)|(?P<name>@?{_PIECE}(?:/{_PIECE})*)"
    rf"|(?P<member>\.{_WORD}(?::[\w-]+(?=\.))?)|(?P<mark>[<>=!]=|&&|\|\||\S)|(?P<end>\Z))"
)
_BINDING = {"or": 1, "and": 2, **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), 4), "+": 5, "-": 5}
_BINDING |= {"*": 6, "/": 6, "%": 6}
_NOT, _COMPARISON, _NEGATE = 3, 4, 7
_CONSTANTS = {"true": True, "false": False, "null": None}
_MISSPELT = {"=": 'compare with "=="', "&&": 'write "and"', "||": 'write "or"', "!": 'write "not"'}
_MISSPELT |= dict.fromkeys("'\"", "close the quotes") | {",": "write decimals with a point, as in 1.5"}


def parse_expression(node: Node) -> Expression:
    parser = _Parser(node)
    tree = parser.expression(0, 1)
    if parser.kind != "end":
        raise parser.unexpected("an operator", "put a name with spaces in quotes, as in 'Giant Rat'.X")
    _refuse_depth(tree)
    return tree


def parse_reference(node: Node) -> Reference:
    """Text that is nothing but a reference, so that a name with spaces needs no quotes."""
    text = node.value.strip()
    if not text.lstrip("@"):
        raise error(node.span, "syntax", "a reference cannot be empty", 'write a name, or "@" and a tag or prefab')
    return _reference(text, node.span)


def _reference(text: str, span: Span) -> Reference:
    if re.fullmatch(r":[0-9]{1,9}", text):
        return Reference("id", text[1:], span)
    pieces = re.findall(rf"{QUOTED}|[^/]+", text.removeprefix("@")) or [""]
    path = [piece[1:-1] if re.fullmatch(QUOTED, piece) else piece for piece in pieces]
    if text.startswith("@"):
        return Reference("mark", "/".join(path), span)
    if pieces[0] in SPECIAL_NAMES:
        return Reference(pieces[0], "/".join(path[1:]), span)
    return Reference("name", "/".join(path), span)


def as_word(name: str) -> str:
    """A name as a line or an expression needs it: in quotes, unless it is one plain word."""
    if re.fullmatch(_WORD, name) and name not in (*_BINDING, *_CONSTANTS, "not"):
        return name
    return f'"{name}"' if "'" in name else f"'{name}'"


def _refuse_depth(tree: Expression) -> None:
    """A long chain of operators nests as deeply as brackets do."""
    level = [tree]
    for _ in range(limits.NESTING):
        level = [operand for one in level if isinstance(one, Operation) for operand in one.operands]
        if not level:
            return
    raise _too_deep(tree.span)


def _too_deep(span: Span) -> ContentError:
    return error(span, "limit", f"this expression nests past the limit of {limits.NESTING}", "split it up")


def _joined(first: Span, last: Span) -> Span:
    return Span(first.source, first.start, last.end)


class _Parser:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._end = 0
        self.span = node.span
        self._advance()

    def _advance(self) -> Span:
        """Returns the span of the token that it leaves."""
        token = _TOKEN.match(self._node.value, self._end)
        assert token and token.lastgroup, "the last two alternatives match whatever the others do not"
        left = self.span
        self.kind, self.text = token.lastgroup, token[token.lastgroup]
        self.span, self._end = self._node.inner(*token.span(self.kind)), token.end()
        return left

    def unexpected(self, wanted: str, hint: str) -> ContentError:
        found = "it ends" if self.kind == "end" else f"found {quote(self.text)}"
        return error(self.span, "syntax", f"expected {wanted}, but {found}", _MISSPELT.get(self.text, hint))

    def expression(self, weakest: int, depth: int) -> Expression:
        if depth > limits.NESTING:
            raise _too_deep(self.span)
        tree = self._operand(depth)
        compared = False
        while _BINDING.get(self.text, 0) > weakest:
            name, binding = self.text, _BINDING[self.text]
            if compared and binding == _COMPARISON:
                raise error(self.span, "syntax", f"{quote(name)} follows another comparison", 'join the two with "and"')
            compared = binding == _COMPARISON
            self._advance()
            right = self.expression(binding, depth + 1)
            tree = Operation(name, (tree, right), _joined(tree.span, right.span))
        return tree

    def _operand(self, depth: int) -> Expression:
        kind, text = self.kind, self.text
        if text in ("not", "-"):
            start = self._advance()
            inner = self.expression(_NOT if text == "not" else _NEGATE, depth + 1)
            return Operation("not" if text == "not" else "negate", (inner,), _joined(start, inner.span))
        if text == "(":
            self._advance()
            inner = self.expression(0, depth + 1)
            self._close()
            return inner
        if kind == "number":
            if len(text) > 20 or float(text) * fixed.ONE > fixed.LARGEST:
                raise error(self.span, "out-of-range", f"the number {quote(text)} is too large", "use a smaller one")
            return Literal(int(text) * fixed.ONE if text.isdigit() else fixed.from_number(float(text)), self._advance())
        if kind != "name" or text in _BINDING:
            raise self.unexpected("a value", "for example 3, 'some text' or Dungeon.Floor")
        span = self._advance()
        if self.kind == "member":
            return self._read(_reference(text, span))
        if self.text == "(":
            return self._call(text, span, depth)
        if text in _CONSTANTS:
            return Literal(_CONSTANTS[text], span)
        if re.fullmatch(QUOTED, text):
            return Literal(text[1:-1], span)
        if re.fullmatch(_WORD, text) and text not in SPECIAL_NAMES:
            return Read(None, Member(None, text, span), span)
        return _reference(text, span)

    def _read(self, reference: Reference) -> Read:
        component, name, span = None, self.text[1:], self._advance()
        first = Span(span.source, min(span.start + 1, span.end), span.end)
        if self.kind == "member":
            component, name, span = name, self.text[1:], self._advance()
        member = Member(component, name, _joined(first, span))
        return Read(reference, member, _joined(reference.span, span))

    def _call(self, name: str, start: Span, depth: int) -> Operation:
        if name not in FUNCTIONS:
            raise error(start, "unknown-function", f"there is no function {quote(name)}", suggest(name, FUNCTIONS))
        operands = []
        self._advance()
        while self.text != ")":
            operands.append(self.expression(0, depth + 1))
            if self.text != ",":
                break
            self._advance()
        span = _joined(start, self._close())
        fewest, most = FUNCTIONS[name]
        if not fewest <= len(operands) <= most:
            wanted = str(most) if fewest == most else f"from {fewest} to {most}"
            raise error(span, "arguments", f"{name} is given {len(operands)} arguments", f"it takes {wanted}")
        if name in ("distance", "count"):
            operands = [_as_reference(operand) for operand in operands]
        return Operation(name, tuple(operands), span)

    def _close(self) -> Span:
        if self.text != ")":
            raise self.unexpected('")"', "close the bracket")
        return self._advance()


def _as_reference(tree: Expression) -> Expression:
    """Where an entity is wanted, a bare word or quoted text is its name."""
    if isinstance(tree, Read) and tree.reference is None:
        return Reference("name", tree.member.name, tree.span)
    if isinstance(tree, Literal) and isinstance(tree.value, str):
        return Reference("name", tree.value, tree.span)
    return tree
