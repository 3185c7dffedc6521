"""What painting is, whatever the format: layers of words, and the shapes that the tools make."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import TypeAlias

from msgspec import Struct

from tilewright.core import limits
from tilewright.core.problems import Refused, quote, suggest
from tilewright.project.editing.draft import Draft

Cell: TypeAlias = tuple[int, int]
EMPTY = ""


class Swatch(Struct, frozen=True):
    """Something to paint with. It looks like `rect` of the picture `file` (all of it if None), times `tint`."""

    word: str
    label: str
    file: str | None = None
    rect: tuple[int, int, int, int] | None = None
    tint: int = 0xFFFFFFFF


class Easel(ABC):
    """A map as of when this was made. A cell holds a word, such as a tile's number, or is EMPTY."""

    layers: list[str]
    """Their names, lowest first."""

    @abstractmethod
    def swatches(self, layer: int) -> list[Swatch]: ...

    @abstractmethod
    def words(self, layer: int) -> list[list[str]]:
        """[y][x]. The rows are equally long."""

    @abstractmethod
    def paint(self, draft: Draft, layer: int, cells: Collection[Cell], word: str) -> None:
        """Raises Refused."""

    def layer_named(self, name: str | None) -> int:
        if name is not None and name not in self.layers:
            raise Refused("unknown-layer", f"there is no layer {quote(name)}", suggest(name, self.layers))
        return 0 if name is None else self.layers.index(name)

    def word_at(self, layer: int, cell: Cell) -> str:
        rows, (x, y) = self.words(layer), cell
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else EMPTY

    def flood(self, layer: int, start: Cell) -> set[Cell]:
        """The cells like that one that are joined to it by their sides."""
        rows, (x, y) = self.words(layer), start
        if not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
            return set()
        word, found, waiting = rows[y][x], {start}, [start]
        while waiting:
            x, y = waiting.pop()
            for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                is_inside = 0 <= cell[1] < len(rows) and 0 <= cell[0] < len(rows[0])
                if is_inside and cell not in found and rows[cell[1]][cell[0]] == word:
                    found.add(cell)
                    waiting.append(cell)
        return found


def line(start: Cell, end: Cell) -> Iterator[Cell]:
    steps = max(1, abs(end[0] - start[0]), abs(end[1] - start[1]))
    for step in range(steps + 1):
        x, y = (round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True))
        yield x, y


def rectangle(start: Cell, end: Cell) -> set[Cell]:
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    require_size(right - left + 1, bottom - top + 1)
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def inside(cells: Collection[Cell], width: int, height: int) -> list[Cell]:
    """Raises Refused if none is."""
    kept = sorted((x, y) for x, y in cells if 0 <= x < width and 0 <= y < height)
    if cells and not kept:
        raise Refused("out-of-range", "that is off the map", f"it is {width} by {height} cells, counted from 0")
    return kept


def require_size(width: int, height: int) -> None:
    if max(width, height) > limits.MAP_SIDE:
        message = f"{width:,} by {height:,} cells is past the limit of {limits.MAP_SIDE:,} for a map's side"
        raise Refused("limit", message, "paint nearer to the rest")
