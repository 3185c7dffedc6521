"""Kinds of value that pick tiles or frames by number."""

import re
from typing import Any

from msgspec import Struct

from tilewright.core.kinds import Kind, Reading, Schema, Whole, WholeOrDigits
from tilewright.core.problems import error, quote
from tilewright.core.source import Node

HIGHEST = 99_999


class Picked(Struct, frozen=True):
    written: str | int
    numbers: tuple[int, ...]


class NumberRanges(Kind[Picked]):
    """In the order written; a range may run backwards."""

    example = '"1, 10-15"'
    is_scalar = True

    def __init__(self, noun: str, *, least: int = 0, most: int = HIGHEST + 1) -> None:
        self.title = f"{noun} numbers and ranges"
        self._counts = range(least, most + 1)

    def read(self, node: Node, reading: Reading) -> Picked:
        one = Whole(0, HIGHEST)
        if isinstance(node.value, list):
            numbers = [one.read(item, reading) for item in node.value]
            written: str | int = ", ".join(map(str, numbers))
        elif isinstance(node.value, str):
            written, numbers = node.value, self._ranges(node)
        elif type(node.value) in (int, float):
            written = one.read(node, reading)
            numbers = [written]
        else:
            raise self.wrong(node)
        if len(numbers) not in self._counts:
            least, most = self._counts[0], self._counts[-1]
            wanted = f"exactly {least}" if least == most else f"from {least} to {most:,}"
            message = f"{quote(written)} lists {len(numbers):,} numbers"
            raise error(node.span, "out-of-range", message, f"list {wanted}")
        return Picked(written, tuple(numbers))

    def write(self, value: Picked) -> Any:
        return value.written

    def schema(self) -> Schema:
        one = {"type": "integer", "minimum": 0, "maximum": HIGHEST}
        return {"anyOf": [{"type": "string", "pattern": r"^[-\d,\s]*$"}, one, {"type": "array", "items": one}]}

    def _ranges(self, node: Node) -> list[int]:
        numbers: list[int] = []
        for word in re.finditer(r"[0-9]++\s*-\s*[0-9]+(?![^,\s])|[^,\s]+", node.value):
            ends = re.fullmatch(r"([0-9]{1,5})(?:\s*-\s*([0-9]{1,5}))?", word[0])
            if not ends:
                message = f"{quote(word[0])} is not a number up to {HIGHEST:,} or a range of them"
                raise error(node.inner(*word.span()), "wrong-kind", message, f"for example {self.example}")
            first, last = int(ends[1]), int(ends[2] or ends[1])
            numbers += range(first, last + 1) if first <= last else range(first, last - 1, -1)
            if len(numbers) > self._counts[-1]:
                break
        return numbers


class TileNumber(WholeOrDigits):
    def __init__(self, low: int = 0) -> None:
        super().__init__(low, HIGHEST)
        self.title = "a tile's number"
