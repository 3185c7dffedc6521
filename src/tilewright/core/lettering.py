"""Text in the built-in pixel font, as stamps."""

import json
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct

from tilewright.core.drawlist import WHITE, Batch, Stamp, Stamps, scaled
from tilewright.core.files import BUILT_IN, Files

_COLUMNS = 16


class _Font(Struct, frozen=True):
    cell: tuple[int, int]
    line_height: int
    glyphs: dict[str, tuple[int, int]]
    """Each character's place in the sheet and its advance. One that is missing is drawn as the first."""


@cache
def _font() -> _Font:
    metrics = json.loads(Files(Path()).read(f"{BUILT_IN}font.json"))
    glyphs = dict(zip(metrics["characters"], enumerate(metrics["advances"]), strict=True))
    return _Font(tuple(metrics["cell"]), metrics["lineHeight"], glyphs)


def _lines(text: str) -> list[list[tuple[int, int]]]:
    glyphs = _font().glyphs
    lines = unicodedata.normalize("NFC", text).expandtabs(4).splitlines()
    return [
        [glyphs.get(character) or glyphs[" " if character.isspace() else "\ufffd"] for character in line]
        for line in lines
    ]


def missing_letters(text: str) -> str:
    glyphs = _font().glyphs
    return "".join(
        dict.fromkeys(one for one in unicodedata.normalize("NFC", text) if one not in glyphs and not one.isspace())
    )


def letter(
    stamps: Stamps, text: str, at: tuple[float, float], pivot: tuple[float, float], colour: int = WHITE, scale: int = 1
) -> Batch:
    """Puts the `pivot` of the text's box, in parts of its width and height, at a pixel. Lines align the same way."""
    font, lines = _font(), _lines(text)
    width, height = font.cell
    top = round(at[1] - pivot[1] * ((len(lines) - 1) * font.line_height + height) * scale)
    put = []
    for row, line in enumerate(lines):
        x = round(at[0] - pivot[0] * (sum(advance for _, advance in line) + 1) * scale)
        for place, advance in line:
            rect = (place % _COLUMNS * width, place // _COLUMNS * height, width, height)
            number = stamps.number(Stamp(f"{BUILT_IN}font.png", rect, scaled(scale, scale), colour))
            put.append((number, x, top + row * font.line_height * scale))
            x += advance * scale
    numbers, xs, ys = np.array(put, np.int32).reshape(-1, 3).T
    return Batch(numbers, xs, ys)
