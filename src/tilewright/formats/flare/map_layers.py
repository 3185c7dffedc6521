"""The rows of numbers in a [layer] of a Flare map."""

import re

from tilewright.core.problems import Problems, error, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.formats.flare.lines import parts

Rows = list[list[int]]
LAYERS = ("background", "object", "collision")
HIGHEST_TILE = 99_999
FREE, WALL, LOW, HIDDEN_WALL, HIDDEN_LOW = range(5)

_FORMATS = {"dec": (10, re.compile(r"\s*[0-9]{1,5}\s*")), "hex": (16, re.compile(r"\s*[0-9a-fA-F]{1,4}\s*"))}


def read_rows(given: dict[str, Node], lines: list[Node], width: int, height: int, problems: Problems) -> Rows:
    """`given` has the section's keys. Raises ContentError at the first row that is wrong."""
    data, written = given["data"], given["format"].value.lower() if "format" in given else "dec"
    if written not in _FORMATS:
        message = f"{quote(given['format'].value)} is not a layer's format"
        raise error(given["format"].span, "wrong-kind", message, suggest(written, _FORMATS))
    base, number = _FORMATS[written]
    lines = [data, *lines] if data.value else lines
    rows = []
    for line in lines[:height]:
        texts = line.value.removesuffix(",").split(",")
        if not all(map(number.fullmatch, texts)):
            wrong = next(part for part in parts(line) if not number.fullmatch(part.value))
            hint = "write digits, with commas between" + "; for hexadecimal, add format=hex" * (base == 10)
            raise error(wrong.span, "wrong-kind", f"{quote(wrong.value)} is not a tile's number", hint)
        if len(texts) != width:
            message = f"this row has {len(texts)} tiles, but the map's width is {width}"
            raise error(line.span, "wrong-size", message, "correct the row, or the width in [header]")
        row = [int(text.strip(), base) for text in texts]
        if given["id"].value == "collision" and max(row) > HIDDEN_LOW:
            row = [known_collision(tile, part.span, problems) for tile, part in zip(row, parts(line), strict=False)]
        rows.append(row)
    if len(lines) != height:
        message = f"this layer has {len(lines)} rows, but the map's height is {height}"
        span = lines[height].span if len(lines) > height else data.key_span
        raise error(span, "wrong-size", message, "correct the rows, or the height in [header]")
    return rows


def known_collision(value: int, span: Span, problems: Problems) -> int:
    if value <= HIDDEN_LOW:
        return value
    message = f"{value} is not a collision value, so it is read as {LOW}"
    problems.warn(span, "out-of-range", message, "0 is free, 1 and 3 are walls, and 2 and 4 stop only walking")
    return LOW
