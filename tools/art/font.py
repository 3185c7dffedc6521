"""The built-in font: composes the accented letters and lays every glyph out in its cell."""

import unicodedata

import numpy as np

from .glyphs import ABOVE, BELOW, LOOKALIKES, SHAPES
from .grids import Grid, blank, outlined, over, sheet
from .palette import CLEAR

# From the top, a cell has 1 row of outline, 3 for accents, 7 for capitals, 2 for descenders and 1 of outline.
_CELL = (10, 14)
_CAPITAL_TOP = 4
_BASELINE = 11
_LINE_HEIGHT = 12
_UNKNOWN = "\ufffd"

_ACCENTED = "àáâãäåçèéêëìíîïñòóôõöùúûüýÿ" + "ăąćčďęěĺľńňőŕřśşšţťůűźżžșțğāēīōūėįų" + "ёйїў"


def _placed(character: str) -> Grid:
    """The ink of a character, as tall as a cell and only as wide as it needs."""
    character = LOOKALIKES.get(character, character)
    if character in SHAPES:
        shape = SHAPES[character]
        return over(blank(shape.shape[1], _CELL[1]), shape, y=_CAPITAL_TOP)

    base, accent = unicodedata.normalize("NFD", character)
    if accent in ABOVE and LOOKALIKES.get(base, base) == "i":
        base = "ı"
    letter = _placed(base)
    mark = ABOVE[accent] if accent in ABOVE else BELOW[accent]
    mark = mark[(mark != CLEAR).any(axis=1)]
    width = max(letter.shape[1], mark.shape[1])
    letter = over(blank(width, _CELL[1]), letter, (width - letter.shape[1]) // 2)
    spare = width - mark.shape[1]
    if accent in BELOW:
        return over(letter, mark, spare if accent == "\N{COMBINING OGONEK}" else spare // 2, _BASELINE)
    top = int(np.argmax((letter != CLEAR).any(axis=1)))
    # Over a capital, the ring is too tall to leave a gap and rests on the letter.
    return over(letter, mark, (spare + 1) // 2, max(top - 1 - len(mark), 1))


def build() -> tuple[Grid, dict[str, object]]:
    """The sheet, and what goes in font.json."""
    known = {*SHAPES, *LOOKALIKES, *_ACCENTED, *_ACCENTED.upper(), "İ"}
    characters = _UNKNOWN + "".join(sorted(known - {_UNKNOWN}))
    inks = [_placed(character) for character in characters]
    cells = [outlined(over(blank(*_CELL), ink, x=1), corners=True) for ink in inks]
    return sheet(cells, columns=16), {
        "cell": _CELL,
        "lineHeight": _LINE_HEIGHT,
        "characters": characters,
        "advances": [ink.shape[1] + 1 for ink in inks],
    }
