"""Sets a text object in the built-in font, whatever font it names."""

from functools import cache

from msgspec import structs

from tilewright.core.drawlist import Stamp, Stamps, chain, mix_tints, moved, scaled, turned
from tilewright.core.lettering import letter
from tilewright.formats.tiled import records

_FONT_PIXELS = 12
_LINE_HEIGHT = 14
_LARGEST_SCALE = 32
_FONT_OUTLINE = 0x120E1CFF
"""Left out, because Tiled's text has none, and is black by default."""
_PARTS = {"center": 0.5, "right": 1.0, "bottom": 1.0}


def glyph_side(text: records.Text) -> int:
    """No glyph is wider or higher, at any angle."""
    return 2 * _FONT_PIXELS * _scale(text)


def set_text(one: records.MapObject, text: records.Text, alpha: int) -> list[tuple[Stamp, float, float]]:
    """Each glyph, with its offset in pixels from the object's place."""
    scale, turn = _scale(text), turned(one.rotation)
    lines = text.text.expandtabs(4).splitlines()
    if text.wrap:
        lines = [part for line in lines for part in _wrapped(line, one.width / scale)]
    across, down = _PARTS.get(text.horizontal_alignment, 0), _PARTS.get(text.vertical_alignment, 0)
    top = (one.height - len(lines) * _LINE_HEIGHT * scale) * down
    plain, batches = Stamps(), []
    colour = mix_tints(text.color, 0xFFFFFF00 | alpha)
    for row, line in enumerate(lines):
        batches.append((letter(plain, line, (0, 0), (across, 0), colour), top + row * _LINE_HEIGHT * scale))
    matrix = chain(scaled(scale, scale), turn)
    slanted = one.rotation % 90 != 0
    glyphs = [structs.replace(stamp, matrix=matrix, smooth=slanted, transparent=_FONT_OUTLINE) for stamp in plain.all]
    return [
        (glyphs[number], *chain(moved(one.width * across + x * scale, y), turn)[4:])
        for batch, y in batches
        for number, x in zip(batch.stamps.tolist(), batch.x.tolist(), strict=True)
    ]


def _scale(text: records.Text) -> int:
    """Whole, because a pixel font is hard to read at any other size."""
    return max(1, min(_LARGEST_SCALE, round(text.pixel_size / _FONT_PIXELS)))


def _wrapped(line: str, room: float) -> list[str]:
    lines: list[list[str]] = []
    used = 0
    for word in line.split(" "):
        width = sum(map(_advance, word))
        if not lines or used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += width + _advance(" ")
    return [" ".join(words) for words in lines]


@cache
def _advance(character: str) -> int:
    return int(letter(Stamps(), f"{character}.", (0, 0), (0, 0)).x[-1])
