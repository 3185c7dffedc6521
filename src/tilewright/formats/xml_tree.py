"""XML read into Elements that know their place. No entity is declared or fetched: there is no code to do either."""

import re
from collections.abc import Mapping

from msgspec import Struct

from tilewright.core import limits
from tilewright.core.problems import ContentError, Problems, error, quote
from tilewright.core.source import Node, Source, Span

_NAME = r"[^\W\d][\w:.-]*+"
_OPENING = re.compile(rf"<({_NAME})")
_ATTRIBUTE = re.compile(rf"""\s*+({_NAME})\s*+=\s*+(?:"([^"<]*+)"|'([^'<]*+)')""")
_OPENING_END = re.compile(r"\s*+(/?)>")
_CLOSING = re.compile(rf"</({_NAME})\s*+>")
_DOCTYPE = re.compile(r"""<!DOCTYPE(?:[^][<>"']++|"[^"]*+"|'[^']*+')*+(?:\[\s*+\]\s*+)?(>)?""")
_COMMENT_OR_INSTRUCTION = re.compile(r"<!--.*?-->|<\?.*?\?>", re.DOTALL)
_REFERENCE = re.compile(r"&(?:#([0-9]{1,8});|#x([0-9a-fA-F]{1,8});|(\w*+;?))")
_NEXT_WORD = re.compile(r"\s*+(<?[^\s<]{0,40})")
_ROOT = re.compile(rf"(?:\s++|<!--.*?-->|<\?.*?\?>|<![A-Z][^<>]*+>?|\]\s*+>)*+<({_NAME})", re.DOTALL)
_ENTITIES = {"amp;": "&", "lt;": "<", "gt;": ">", "quot;": '"', "apos;": "'"}
_AS_SPACES = str.maketrans("\t\n\r", "   ")


class Element(Struct, eq=False):
    """`span` is the opening tag, and `text` has as its span everything between the two tags."""

    tag: str
    attributes: dict[str, Node]
    children: list["Element"]
    text: Node
    span: Span


class Unread:
    """Children left unread, because an Element for each would be too slow. Their text is the Node's span."""


def parse(source: Source, problems: Problems, *, bulk: Mapping[str, re.Pattern[str]] | None = None) -> Element:
    """Names come out in lower case, however they were typed. Raises ContentError where the rest cannot be understood.

    An element whose whole content matches `bulk[tag]` has no children, and an Unread as the value of its text.
    """
    return _Parser(source, problems, bulk or {}).document()


def root_tag(text: str) -> str | None:
    """The name of the first element, without reading further."""
    found = _ROOT.match(text)
    return found[1].lower() if found else None


class _Parser:
    def __init__(self, source: Source, problems: Problems, bulk: Mapping[str, re.Pattern[str]]) -> None:
        self._source = source
        self._text = source.text
        self._problems = problems
        self._bulk = bulk
        self._at = 0

    def document(self) -> Element:
        self._skip_asides()
        if doctype := _DOCTYPE.match(self._text, self._at):
            self._at = doctype.end()
            if not doctype[1]:
                self._at += self._text.startswith("[", self._at)
                span = self._next_word()
                message = f"a DOCTYPE may not declare entities or anything else, but this has {quote(span.text)}"
                raise error(span, "syntax", message, "remove the DOCTYPE, and write out what its entities stand for")
            self._skip_asides()
        root = self._element(1)
        self._skip_asides()
        if self._at < len(self._text):
            raise self._unexpected("the end of the file", f"move it inside <{root.tag}>, or remove it")
        return root

    def _skip_asides(self) -> None:
        self._at = self._next_word().start
        while aside := _COMMENT_OR_INSTRUCTION.match(self._text, self._at):
            self._at = aside.end()
            self._at = self._next_word().start

    def _element(self, depth: int) -> Element:
        opening = _OPENING.match(self._text, self._at)
        if not opening:
            raise self._unexpected("a tag", "write a tag like <name>, a comment like <!-- this -->, and < as &lt;")
        tag, self._at = opening[1].lower(), opening.end()
        if depth > limits.NESTING:
            message = f"<{tag}> is nested more than {limits.NESTING} deep, which is the limit"
            raise error(Span(self._source, *opening.span()), "limit", message, "flatten the structure")
        attributes = self._attributes()
        end = _OPENING_END.match(self._text, self._at)
        if not end:
            hint = 'write an attribute as name="value" in straight quotes, with < as &lt;, and end the tag with > or />'
            raise self._unexpected(f"an attribute or the end of <{tag}>", hint)
        self._at = end.end()
        span = Span(self._source, opening.start(), self._at)
        element = Element(tag, attributes, [], Node("", span), span)
        if not end[1]:
            element.text = self._unread(tag) or self._content(element, depth)
            self._close(element)
        return element

    def _attributes(self) -> dict[str, Node]:
        attributes: dict[str, Node] = {}
        while found := _ATTRIBUTE.match(self._text, self._at):
            name, self._at = found[1].lower(), found.end()
            group = 3 if found[2] is None else 2
            value, key = found[group], Span(self._source, *found.span(1))
            span = Span(self._source, *found.span(group))
            if not value.isprintable():
                value = value.replace("\r\n", " ").translate(_AS_SPACES)
            if name in attributes:
                self._problems.error(key, "duplicate-key", f"{quote(name)} is given twice", "keep only one of them")
            attributes[name] = Node(self._unescaped(value, span) if "&" in value else value, span, key)
        return attributes

    def _unread(self, tag: str) -> Node | None:
        found = self._bulk[tag].match(self._text, self._at) if tag in self._bulk else None
        if not found or not self._text.startswith("</", found.end()):
            return None
        self._at = found.end()
        return Node(Unread(), Span(self._source, *found.span()))

    def _content(self, element: Element, depth: int) -> Node:
        """Reads the children into `element`, and gives the text around them."""
        text, start = self._text, self._at
        pieces = []
        while (mark := text.find("<", self._at)) >= 0:
            piece = _with_plain_line_ends(text[self._at : mark])
            pieces.append(self._unescaped(piece, Span(self._source, self._at, mark)) if "&" in piece else piece)
            self._at = mark
            if text.startswith("</", mark):
                return Node("".join(pieces), Span(self._source, start, mark))
            if text.startswith("<![CDATA[", mark) and (end := text.find("]]>", mark)) >= 0:
                pieces.append(_with_plain_line_ends(text[mark + len("<![CDATA[") : end]))
                self._at = end + len("]]>")
            elif aside := _COMMENT_OR_INSTRUCTION.match(text, mark):
                self._at = aside.end()
            else:
                element.children.append(self._element(depth + 1))
        hint = f"add the missing </{element.tag}>; the file may have been cut short"
        raise error(element.span, "syntax", f"this <{element.tag}> is never closed", hint)

    def _close(self, element: Element) -> None:
        closing = _CLOSING.match(self._text, self._at)
        if not closing or closing[1].lower() != element.tag:
            line = self._source.locate(element.span.start)[0]
            hint = f"close the <{element.tag}> of line {line} first, or end that tag with />"
            raise self._unexpected(f"</{element.tag}>", hint)
        self._at = closing.end()

    def _unescaped(self, value: str, span: Span) -> str:
        """A bad reference stays as written. Only the first is reported, since the same hint serves for the rest."""
        for found in _REFERENCE.finditer(self._text, span.start, span.end):
            if _character(found) is None:
                message = f"{quote(found[0])} stands for no character"
                self._problems.error(Span(self._source, *found.span()), "syntax", message, "write a plain & as &amp;")
                break
        return _REFERENCE.sub(lambda found: _character(found) or found[0], value)

    def _next_word(self) -> Span:
        word = _NEXT_WORD.match(self._text, self._at)
        assert word, "it matches the empty string"
        return Span(self._source, *word.span(1))

    def _unexpected(self, wanted: str, hint: str) -> ContentError:
        span = self._next_word()
        return error(span, "syntax", f"expected {wanted}, but found {span.text or 'the end of the file'}", hint)


def _character(reference: re.Match[str]) -> str | None:
    if reference[3] is not None:
        return _ENTITIES.get(reference[3])
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else None


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
