"""The gids of one layer or chunk in any encoding, and where each is written."""

import re
from itertools import islice
from typing import Literal

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.kernels import view
from tilewright.core.problems import ContentError, Problems, error, quote
from tilewright.core.source import Node, Span
from tilewright.formats.jsonc import NumberList
from tilewright.formats.tiled.csv_kernel import parse_gids
from tilewright.formats.tiled.fields import LARGEST_GID, as_whole, shown
from tilewright.formats.tiled.unpacking import start_of, unpack
from tilewright.formats.xml_tree import Unread

MOST_REPORTS = 10
"""Of bad cells in one layer. A million problems would help nobody."""

_TILE_ELEMENT = re.compile(r'<tile(?: gid="([0-9]+)")?')
_FIELD = re.compile(r"\s*+([^,]*+)")


class CellData(Struct, frozen=True):
    node: Node
    encoding: Literal["csv", "base64"]
    compression: str

    def decode(self, width: int, height: int, problems: Problems) -> NDArray[np.uint32]:
        """Raises ContentError."""
        value, wanted = self.node.value, width * height
        if isinstance(value, str) and self.encoding == "base64":
            unpacked = unpack(self.node, self.compression, 4 * wanted + 1)
            if len(unpacked) != 4 * wanted:
                found = f"more than {wanted:,}" if len(unpacked) > 4 * wanted else f"{len(unpacked) // 4:,}"
                raise self._miscounted(found, width, height)
            return np.frombuffer(unpacked, "<u4").astype(np.uint32, copy=False).reshape(height, width)
        cells, errors = np.zeros(wanted, np.uint32), problems.errors
        count = _from_nodes(value, cells, problems) if isinstance(value, list) else self._from_csv(cells, problems)
        # After a stray or missing comma, a wrong count would be the same mistake told twice.
        if count != wanted and problems.errors == errors:
            raise self._miscounted(f"{count:,}", width, height)
        return cells.reshape(height, width)

    def place(self, index: int) -> Span:
        """Of one cell, or of the whole data where cells have no text of their own."""
        value, span = self.node.value, self.node.span
        if isinstance(value, list):
            item: Node = value[index]
            return item.span
        if isinstance(value, Unread):
            found = next(islice(_TILE_ELEMENT.finditer(span.source.text, span.start, span.end), index, None))
            return Span(span.source, *found.span(1 if found[1] else 0))
        if isinstance(value, NumberList):
            return _field(Span(span.source, span.start + 1, span.end - 1), index)
        if self.encoding == "csv" and span.text.count(",") == value.count(","):
            return _field(span, index)
        return start_of(self.node)

    def _from_csv(self, cells: NDArray[np.uint32], problems: Problems) -> int:
        """How many cells there are. A bad one is reported and left empty."""
        text = self._csv().encode("ascii", "replace")
        bad = np.full(MOST_REPORTS, -1, np.int64)
        count = parse_gids(memoryview(text), len(text), view(cells), len(cells), view(bad), len(bad))
        hint = f"a gid is a whole number from 0 to {LARGEST_GID}, with a comma between it and the next"
        for index in bad.tolist():
            if index < 0:
                break
            place = self.place(index)
            complaint = f"{quote(place.text)} is not a gid" if place.text else 'a gid is missing before this ","'
            problems.error(place, "bad-data", complaint, hint)
        return count

    def _csv(self) -> str:
        value, span = self.node.value, self.node.span
        if isinstance(value, str):
            return value
        if isinstance(value, NumberList):
            return span.source.text[span.start + 1 : span.end - 1]
        if isinstance(value, Unread):
            return ",".join([gid or "0" for gid in _TILE_ELEMENT.findall(span.source.text, span.start, span.end)])
        message = f'"data" should be a list of gids or base64 text, not {shown(self.node)}'
        raise error(span, "wrong-kind", message, "write it like [1, 2, 0, 1]")

    def _miscounted(self, found: str, width: int, height: int) -> ContentError:
        message = f"the tile data has {found} cells, but {width} × {height} needs {width * height:,}"
        hint = 'correct "width" and "height", or give one gid for each cell, with 0 for an empty one'
        if self.encoding == "base64":
            hint = 'correct "width", "height" or "compression", or save the map again from Tiled'
        return error(start_of(self.node), "cell-count", message, hint)


def _from_nodes(items: list[Node], cells: NDArray[np.uint32], problems: Problems) -> int:
    enough_errors = problems.errors + MOST_REPORTS
    for index, item in enumerate(items[: len(cells)]):
        cells[index] = as_whole(item, "a gid", 0, LARGEST_GID, problems) or 0
        if problems.errors >= enough_errors:
            break
    return len(items)


def _field(csv: Span, index: int) -> Span:
    """What stands after `index` commas, without the spaces around it."""
    commas = np.flatnonzero(np.frombuffer(csv.text.encode("ascii", "replace"), np.uint8) == ord(","))
    found = _FIELD.match(csv.source.text, csv.start + (int(commas[index - 1]) + 1 if index else 0), csv.end)
    assert found, "it matches the empty string"
    return Span(csv.source, found.start(1), found.start(1) + len(found[1].rstrip()))
