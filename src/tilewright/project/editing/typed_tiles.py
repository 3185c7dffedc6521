"""Painting the rows of a Tilemap that is typed in a scene or a prefab."""

import re
import string
from collections.abc import Collection
from typing import Any

from tilewright.core.content import Blueprint, Content
from tilewright.core.kinds import Reading
from tilewright.core.problems import Problems, Refused, quote
from tilewright.core.source import as_node
from tilewright.formats.jsonc_editing import Steps
from tilewright.modules.tiles.art import number_tilesets
from tilewright.modules.tiles.grid import LegendEntry, Meaning, read_cell, write_cell
from tilewright.modules.tiles.tilemap import tile_size_of
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.easel import EMPTY, Cell, Easel, Swatch, require_size
from tilewright.project.editing.entities import set_value, steps_to
from tilewright.project.editing.looks import picture_swatch, prefab_swatch, values_of
from tilewright.project.editing.outline import Item

_TILEMAP = ("components", "Tilemap")
_WORD = re.compile(r"[^\s,]+")
_SPARE_CHARACTERS = "#=+~%&*" + string.ascii_letters + string.digits + "".join(map(chr, range(0xC0, 0x250)))
_OF_THE_LEGEND = "legend:"
"""Starts the word of a character that stands for a prefab."""


class TypedTiles(Easel):
    """Painting past an edge makes the map larger. Past the left or the top, its entity moves to make room."""

    def __init__(self, item: Item, content: Content) -> None:
        self._item, self._content = item, content
        self._legend = _legend_of(item, content)
        listed = item.setting((*_TILEMAP, "layers")).value
        layers = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
        self._is_layered = bool(layers) and layers == listed
        self.layers = [str(one.get("name") or f"layer {at}") for at, one in enumerate(layers)] or ["tiles"]
        written = [one.get("tiles") for one in layers] or [item.setting((*_TILEMAP, "tiles")).value]
        self._rows = [[str(row) for row in rows] if isinstance(rows, list) else [] for rows in written]

    def swatches(self, layer: int) -> list[Swatch]:
        tiles = tile_swatches(self._item, self._content)
        prefabs: dict[str, Blueprint] = dict(self._content.prefabs)
        placing = [(key, one.prefab) for key, one in self._legend.items() if one.prefab]
        return [
            prefab_swatch(_OF_THE_LEGEND + key, name, prefabs.get(name), self._content) for key, name in placing
        ] + tiles

    def words(self, layer: int) -> list[list[str]]:
        if self._legend:
            known = {key: _word_of(key, meaning) for key, meaning in self._legend.items()}
            rows = [[known.get(key, EMPTY) for key in row] for row in self._rows[layer]]
        else:
            rows = [
                [EMPTY if word in (".", "-1") else word for word in _WORD.findall(row)] for row in self._rows[layer]
            ]
        width, height = self._size()
        return [row + [EMPTY] * (width - len(row)) for row in rows] + [[EMPTY] * width] * (height - len(rows))

    def paint(self, draft: Draft, layer: int, cells: Collection[Cell], word: str) -> None:
        width, height = self._size()
        cells = [(x, y) for x, y in cells if word not in (EMPTY, ".") or (0 <= x < width and 0 <= y < height)]
        if not cells:
            return
        xs, ys = zip(*cells, strict=True)
        left, top = (max(0, -min(xs)), max(0, -min(ys)))
        require_size(max(width, max(xs) + 1) + left, max(height, max(ys) + 1) + top)
        rows = self._rows[layer]
        pads = left or top or any(y >= len(rows) or x > len(rows[y]) for x, y in cells)
        spelling, blank = self._spelling(draft, word), self._spelling(draft, EMPTY) if pads else "."
        layers = [self._shifted(rows, left, top, blank) for rows in self._rows]
        changes: dict[int, dict[int, str]] = {}
        for x, y in cells:
            changes.setdefault(y + top, {})[x + left] = spelling
        layers[layer] = self._painted(layers[layer], changes, max(xs) + left + 1, blank)
        self._write(draft, layers)
        if left or top:
            _make_room(draft, self._item, left, top)

    def replace(self, draft: Draft, cells: list[list[int]]) -> None:
        """Makes these the first layer, and empties the others."""
        if self._legend:
            known = {
                cell: self._spelling(draft, write_cell(cell))
                for cell in sorted({cell for row in cells for cell in row})
            }
            rows = ["".join(known[cell] for cell in row) for row in cells]
        else:
            rows = [" ".join(map(write_cell, row)) for row in cells]
        self._write(draft, [rows, *([] for _ in self._rows[1:])])

    def add_layer(self, draft: Draft, name: str) -> None:
        if not self._is_layered:
            first = {"name": "ground", "tiles": self._rows[0]}
            if self._item.inherits((*_TILEMAP, "tiles")):
                set_value(draft, self._item, (*_TILEMAP, "tiles"), [])
            else:
                draft.json(self._item.file).remove(self._steps(draft), "tiles")
            set_value(draft, self._item, (*_TILEMAP, "layers"), [first])
        else:
            self._own_layers(draft)
        draft.json(self._item.file).insert((*self._steps(draft), "layers"), {"name": name, "tiles": []})

    def _size(self) -> tuple[int, int]:
        lengths = (
            len(row) if self._legend else len(_WORD.findall(row))
            for rows in self._rows
            for row in (rows if self._legend else rows[:1])
        )
        return max(lengths, default=0), max(map(len, self._rows))

    def _spelling(self, draft: Draft, word: str) -> str:
        """A tile that the legend lacks is added to it."""
        if word.removeprefix(_OF_THE_LEGEND) in self._legend and (
            word.startswith(_OF_THE_LEGEND) or read_cell(word) is None
        ):
            return word.removeprefix(_OF_THE_LEGEND)
        cell = read_cell(word or ".")
        if cell is None:
            raise Refused(
                "bad-tile", f"{quote(word)} is not a tile", 'give a number, "12h" to flip it, or "." for none'
            )
        if not self._legend:
            return write_cell(cell)
        known = {key: Meaning(0, None, None) for key in " ."} | self._legend
        key = next((key for key, one in known.items() if one.tile == cell and not one.prefab), None)
        if key is None:
            key = next((one for one in _SPARE_CHARACTERS if one not in known), None)
            if key is None:
                raise Refused("limit", "the legend has no character to spare", "write the map as numbers")
            spelt = write_cell(cell)
            set_value(draft, self._item, (*_TILEMAP, "legend", key), int(spelt) if spelt.isdecimal() else spelt)
            self._legend[key] = Meaning(cell, None, None)
        return key

    def _shifted(self, rows: list[str], left: int, top: int, blank: str) -> list[str]:
        if not rows or not (left or top):
            return rows
        if self._legend:
            return [blank] * top + [blank * left + row for row in rows]
        above = " ".join([blank] * (left + len(_WORD.findall(rows[0]))))
        return [above] * top + [f"{blank} " * left + row for row in rows]

    def _painted(self, rows: list[str], changes: dict[int, dict[int, str]], width: int, blank: str) -> list[str]:
        rows = rows + [""] * (max(changes) + 1 - len(rows))
        if self._legend:
            for y, words in changes.items():
                row = rows[y].ljust(max(words) + 1, blank)
                rows[y] = "".join(words.get(x, key) for x, key in enumerate(row))
            return rows
        old = len(_WORD.findall(rows[0]))
        for y, row in enumerate(rows):
            if width > old or not row:
                rows[y] = " ".join(filter(None, [row, *[blank] * (max(width, old) - len(_WORD.findall(row)))]))
            if y in changes:
                rows[y] = _with_words(rows[y], changes[y])
        return rows

    def _steps(self, draft: Draft) -> Steps:
        return (*steps_to(draft, self._item), *_TILEMAP)

    def _own_layers(self, draft: Draft) -> None:
        """A list replaces its prefab's, so to change one layer it needs them all."""
        if (setting := self._item.setting((*_TILEMAP, "layers"))).origin != "own":
            set_value(draft, self._item, (*_TILEMAP, "layers"), setting.value)

    def _write(self, draft: Draft, layers: list[list[str]]) -> None:
        if self._is_layered:
            self._own_layers(draft)
        for index, rows in enumerate(layers):
            if rows != self._rows[index]:
                way: Steps = ("layers", index, "tiles") if self._is_layered else ("tiles",)
                steps = (*self._steps(draft), *way)
                draft.json(self._item.file).set(steps, rows)


def tile_swatches(item: Item, content: Content) -> list[Swatch]:
    """Of its Tilemap's tilesets and own pictures."""
    values = values_of(item, "Tilemap", ("tilesets", "tileSize", "pictures"), content)
    width, height = tile_size_of(values, content.settings)
    found: dict[int, Swatch] = {}
    for tileset, numbers in zip(values["tilesets"], number_tilesets(values["tilesets"], (width, height)), strict=True):
        for number in numbers if tileset.image.file else ():
            row, column = divmod(number - numbers.start, tileset.image.width // width)
            rect = (column * width, row * height, width, height)
            found[number] = Swatch(str(number), str(number), tileset.image.file, rect)
    for number, picture in values["pictures"]:
        found[number] = picture_swatch(str(number), f"{number} {picture.name}".strip(), picture)
    return list(found.values())


def _legend_of(item: Item, content: Content) -> dict[str, Meaning]:
    written: Any = item.setting((*_TILEMAP, "legend")).value
    legend, reading = {}, Reading(content.files, Problems())
    for key, entry in written.items() if isinstance(written, dict) else ():
        with reading.problems.collecting():
            legend[key] = LegendEntry().read(as_node(entry, item.span), reading)
    return legend


def _word_of(key: str, meaning: Meaning) -> str:
    return _OF_THE_LEGEND + key if meaning.prefab else write_cell(meaning.tile) if meaning.tile else EMPTY


def _with_words(row: str, words: dict[int, str]) -> str:
    """Where spaces line the columns up, they go on doing so."""
    pieces = re.findall(r"([\s,]*)([^\s,]+)", row)
    is_aligned = "  " in row or row.startswith(" ")
    for x, word in words.items():
        if x < len(pieces):
            gap, old = pieces[x]
            room = len(gap) + len(old) - len(word)
            pieces[x] = (" " * max(room, bool(x)) if is_aligned and "," not in gap else gap, word)
    return "".join(gap + word for gap, word in pieces) + row[len(row.rstrip(" \t,")) :]


def _make_room(draft: Draft, item: Item, left: int, top: int) -> None:
    for one, sign in [(item, -1), *((child, 1) for child in item.children)]:
        at = one.setting(("at",)).value
        x, y = at if isinstance(at, list) and [type(along) in (int, float) for along in at] == [True, True] else (0, 0)
        set_value(draft, one, ("at",), [x + sign * left, y + sign * top])
