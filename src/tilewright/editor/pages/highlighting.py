"""Colours for each sort of text file, a line at a time."""

import keyword
import re

from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextDocument

from tilewright.editor.theme import theme

_NUMBER = r"(?P<warning>(?<![\w.])-?[0-9]+(?:\.[0-9]+)?s?\b)"
_QUOTED = r""""(?:\\.|[^"\\])*"?"""
_STRINGS = rf"(?P<good>{_QUOTED}|'(?:\\.|[^'\\])*'?)"
_LUA = (
    "and break do else elseif end false for function goto if in local nil not or repeat return then true "
    "until while self"
)
_STEPS = "scene seed hold press down up aim click pick saves player send do wait until within expect rewind"


def _words(words: str) -> str:
    return rf"(?P<keyword>\b(?:{'|'.join(words.split())})\b)"


# Each group is named for one of the theme's colours.
_JSON = (
    r"(?P<dim>//.*|/\*.*?(?:\*/|$))",
    rf"(?P<accent>{_QUOTED}(?=\s*:))",
    f"(?P<good>{_QUOTED})",
    _words("true false null"),
    _NUMBER,
)
_XML = (r"(?P<dim><!--.*?(?:-->|$))", r"(?P<keyword></?[\w?]+|/?>)", r"(?P<accent>[\w-]+(?==))", f"(?P<good>{_QUOTED})")
_KEYS = (
    r"(?P<dim>^\s*[#;].*|\s;.*)",
    r"(?P<keyword>^\s*(?:\[.*\]|(?:begin |end )?section\b.*|Q$))",
    r"(?P<accent>^[^=]+(?==))",
    f"(?P<good>{_QUOTED})",
    _NUMBER,
)
_RULES = {
    (".json", ".jsonc", ".tmj", ".tsj", ".tj"): _JSON,
    (".tmx", ".tsx", ".tx", ".xml"): _XML,
    (".txt", ".ini", ".lvl", ".props", ".sects"): _KEYS,
    (".lua",): (r"(?P<dim>--.*)", _STRINGS, _words(_LUA), r"(?P<accent>\w+(?=\())", _NUMBER),
    (".py",): (r"(?P<dim>#.*)", _STRINGS, _words(" ".join(keyword.kwlist)), r"(?P<accent>@?\w+(?=\())", _NUMBER),
    (".playtest",): (r"(?P<dim>(?<!\S)#.*)", _STRINGS, _words(_STEPS), _NUMBER),
}
_BLOCKS = {".lua": ("--[[", "]]"), ".json": ("/*", "*/"), ".jsonc": ("/*", "*/")}
_LONGEST_LINE = 4_000


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, file: str) -> None:
        super().__init__(document)
        rules = next((rules for suffixes, rules in _RULES.items() if file.lower().endswith(suffixes)), None)
        self._pattern = re.compile("|".join(rules)) if rules else None
        self._block = next((ends for suffix, ends in _BLOCKS.items() if file.lower().endswith(suffix)), None)

    def highlightBlock(self, text: str) -> None:
        start, is_open = 0, False
        if self._block and self.previousBlockState() == 1:
            is_open = self._block[1] not in text
            start = len(text) if is_open else text.index(self._block[1]) + len(self._block[1])
            self._colour(text, 0, start, "dim")
        for found in self._pattern.finditer(text, start, _LONGEST_LINE) if self._pattern else ():
            self._colour(text, *found.span(), found.lastgroup or "text")
            is_open = bool(self._block and found[0].startswith(self._block[0]) and self._block[1] not in found[0])
        self.setCurrentBlockState(int(is_open))

    def _colour(self, text: str, start: int, end: int, role: str) -> None:
        self.setFormat(qt_length(text[:start]), qt_length(text[start:end]), QColor(getattr(theme(), role)))


def qt_length(text: str) -> int:
    """Qt counts UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2
