"""A layer's cells, and the rows of text that spell them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import xxhash
from msgspec import Struct, structs

from tilewright.core import limits
from tilewright.core.arrays import NDArray
from tilewright.core.containers import Maybe, Record
from tilewright.core.digest import Digested
from tilewright.core.fields import prop
from tilewright.core.kinds import Kind, Reading, Schema, Words
from tilewright.core.names import NewName, PrefabName
from tilewright.core.problems import ContentError, error, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.modules.tiles.numbers import HIGHEST

if TYPE_CHECKING:
    from tilewright.core.content import Scope

# A cell is 0 if empty, or else its tile's number plus one, with flips in the top bits as in Tiled.
FLIP_H = 0x80000000
FLIP_V = 0x40000000
FLIP_D = 0x20000000
TURN_HEX = 0x10000000
TILE_BITS = 0x0FFFFFFF
_FLIPS = {"h": FLIP_H, "v": FLIP_V, "d": FLIP_D}
_WORD = re.compile(r"[^\s,]+")


class Grid(Digested):
    """Cells, [y, x], which never change: to change a tile is to make a new Grid.

    `rows` is the text that it was read from. With `by_legend`, that has a character for each cell.
    """

    def __init__(
        self,
        cells: NDArray[np.uint32],
        rows: tuple[Node, ...] = (),
        by_legend: bool = False,
        origin: bytes | None = None,
    ) -> None:
        self._origin = origin
        cells.flags.writeable = False
        self.cells = cells
        self.rows = rows
        self.by_legend = by_legend

    @cached_property
    def digest(self) -> bytes:  # type: ignore[override]
        return xxhash.xxh3_128_digest(self.cells.astype("<u4", copy=False).tobytes(), seed=self.cells.shape[1])

    @property
    def origin(self) -> bytes:
        """The digest of the grid that it was made from by changing single tiles, or else its own."""
        return self._origin or self.digest

    @property
    def held_bytes(self) -> int:
        return self.cells.nbytes

    def numbers_used(self) -> Iterator[tuple[int, int, int]]:
        """Each tile's number, with the x and y of its first cell."""
        tiles = self.cells.reshape(-1) & TILE_BITS
        for tile in np.flatnonzero(np.bincount(tiles)[1:]).tolist():
            y, x = divmod(int((tiles == tile + 1).argmax()), self.cells.shape[1])
            yield tile, x, y

    def span_of(self, x: int, y: int) -> Span:
        row = self.rows[y]
        return row.inner(x, x + 1) if self.by_legend else row.inner(*list(_WORD.finditer(row.value))[x].span())


NO_TILES = Grid(np.zeros((0, 0), np.uint32))


def read_cell(word: str) -> int | None:
    """`.`, `12` or `12hv`."""
    if word in (".", "-1"):
        return 0
    found = re.fullmatch(r"([0-9]{1,5})([hvd]*)", word.lower())
    return int(found[1]) + 1 | sum(_FLIPS[letter] for letter in set(found[2])) if found else None


def write_cell(cell: int) -> str:
    flips = "".join(letter for letter, bit in _FLIPS.items() if cell & bit)
    return f"{(cell & TILE_BITS) - 1}{flips}" if cell else "."


class Cell(Kind[int]):
    title = "a tile's number, perhaps with flips"
    example = '12, or "12h"'

    def read(self, node: Node, reading: Reading) -> int:
        cell = read_cell(str(node.value).strip()) if type(node.value) in (int, str) else None
        if cell is None:
            raise self.wrong(node)
        return cell

    def write(self, value: int) -> Any:
        return value - 1 if 0 < value <= TILE_BITS else write_cell(value)

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}


class Meaning(Struct, frozen=True):
    tile: int
    prefab: str | None
    name: str | None


class LegendCharacter(Words):
    example = '"#"'

    def read(self, node: Node, reading: Reading) -> str:
        if len(node.value) != 1:
            message = f"the legend's key {quote(node.value)} is not one character"
            raise error(node.span, "wrong-kind", message, 'use one character for a cell, as in "#": 0')
        return super().read(node, reading)


class LegendEntry(Record[Meaning]):
    """A tile, a prefab's name, or both: in an object or a list."""

    def __init__(self) -> None:
        super().__init__(
            Meaning,
            "a legend entry",
            '0, "Crate" or {"tile": 1, "prefab": "Crate"}',
            tile=prop(Cell(), ".", "The tile in the cell."),
            prefab=prop(Maybe(PrefabName()), None, "A prefab made in the cell."),
            name=prop(Maybe(NewName()), None, "That entity's name; by default, the prefab's."),
        )

    def items(self, node: Node) -> dict[str, Node]:
        if isinstance(node.value, dict):
            return node.value
        items = {}
        for item in node.each():
            is_name = isinstance(item.value, str) and read_cell(item.value.strip()) is None
            if item.value is not None:
                items["prefab" if is_name else "tile"] = item
        return items

    def check(self, value: Meaning, node: Node, scope: "Scope") -> None:
        # Maps share legends, so a prefab is in a scene only where a row places it.
        super().check(value, node, structs.replace(scope, spawned=set()))

    def schema(self) -> Schema:
        return {"anyOf": [{"type": ["integer", "string", "array", "null"]}, super().schema()]}


class Rows(Kind[Grid]):
    title = "a list of rows, each a string"
    example = '["0 0 0", "0 . 12h"]'

    def read(self, node: Node, reading: Reading) -> Grid:
        if not isinstance(node.value, list):
            raise self.wrong(node)
        rows = tuple(node.value)
        for row in rows:
            if not isinstance(row.value, str):
                message = f"a row of tiles is one string, not {quote(row.plain())}"
                raise error(row.span, "wrong-kind", message, f"for example {self.example}")
        if not rows:
            return NO_TILES
        _refuse_side(len(rows), "rows", node.key_span)
        if "legend" in reading.broken:
            raise ContentError  # every character would be reported again
        legend = reading.earlier.get("legend")
        if legend:
            return Grid(_read_characters(rows, dict(legend), reading), rows, by_legend=True)
        return Grid(_read_numbers(rows, reading), rows)

    def write(self, value: Grid) -> Any:
        if value.by_legend:
            return [row.value for row in value.rows]
        words = {cell: write_cell(cell) for cell in np.unique(value.cells).tolist()}
        return [" ".join(map(words.__getitem__, row)) for row in value.cells.tolist()]

    def schema(self) -> Schema:
        return {"type": "array", "items": {"type": "string"}, "maxItems": limits.MAP_SIDE}


def _refuse_side(count: int, what: str, span: Span) -> None:
    if count > limits.MAP_SIDE:
        message = f"there are {count:,} {what} here, past the limit of {limits.MAP_SIDE:,} for a map's side"
        raise error(span, "limit", message, "split the map into several scenes")


def _read_numbers(rows: tuple[Node, ...], reading: Reading) -> NDArray[np.uint32]:
    known: dict[str, int] = {}
    cells = NO_TILES.cells
    for y, row in enumerate(rows):
        words = row.value.replace(",", " ").split()
        if y == 0:
            _refuse_side(len(words), "cells in a row", row.span)
            cells = np.zeros((len(rows), len(words)), np.uint32)
        if not known.keys() >= set(words):
            for word in _WORD.finditer(row.value):
                if word[0] not in known:
                    cell = read_cell(word[0])
                    known[word[0]] = cell or 0
                    if cell is None:
                        hint = f'write 0 to {HIGHEST:,}, "12h" (h, v, d) to flip, or "."; letters need a "legend"'
                        message = f"{quote(word[0])} is not a tile"
                        reading.problems.error(row.inner(*word.span()), "bad-tile", message, hint)
        if len(words) == cells.shape[1]:
            cells[y] = list(map(known.__getitem__, words))
        else:
            message = f"the row {quote(row.value)} has {len(words)} cells, but the first row has {cells.shape[1]}"
            reading.problems.error(row.span, "row-length", message, 'make the rows equally long; "." is an empty cell')
    return cells


def _read_characters(rows: tuple[Node, ...], legend: dict[str, Meaning], reading: Reading) -> NDArray[np.uint32]:
    longest = max(rows, key=lambda row: len(row.value))
    _refuse_side(len(longest.value), "cells in a row", longest.span)
    known = {" ": 0, ".": 0} | {character: meaning.tile for character, meaning in legend.items()}
    cells = np.zeros((len(rows), len(longest.value)), np.uint32)
    for y, row in enumerate(rows):
        for character in sorted(set(row.value) - known.keys()):
            known[character] = 0
            at = row.value.index(character)
            hint = f"add it to the legend, or {suggest(character, legend)}"
            reading.problems.error(row.inner(at, at + 1), "bad-tile", f"{quote(character)} is not in the legend", hint)
        cells[y, : len(row.value)] = list(map(known.__getitem__, row.value))
    return cells
