"""A map's tilesets, and which gid is whose."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise, zip_longest

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tilewright.core.arrays import NDArray
from tilewright.core.problems import Problems, quote
from tilewright.core.source import Span
from tilewright.formats.tiled.documents import find_document, open_document
from tilewright.formats.tiled.fields import Fields, as_text
from tilewright.formats.tiled.records import GID_MASK, MapObject, Tileset
from tilewright.formats.tiled.templates import Template, Templates
from tilewright.formats.tiled.tilesets import MOST_TILES, is_uncounted, read_tileset


class _Entry(Struct):
    """`tileset` is None if it could not be read. Its gids are then dropped without a problem each."""

    first_gid: int
    tileset: Tileset | None
    highest_used: int = -1

    @property
    def is_open_ended(self) -> bool:
        return self.tileset is None or is_uncounted(self.tileset)

    @property
    def extent(self) -> int:
        """One more than its highest id."""
        if self.tileset is None or self.is_open_ended:
            return MOST_TILES
        return self.tileset.tile_count if self.tileset.image else next(reversed(self.tileset.tiles), -1) + 1

    def has(self, tile_id: int) -> bool:
        if self.tileset and not self.tileset.image:
            return tile_id in self.tileset.tiles
        return 0 <= tile_id < self.extent

    def has_each(self, tile_ids: NDArray[np.uint32]) -> NDArray[np.bool_]:
        if self.tileset and not self.tileset.image:
            return np.isin(tile_ids, list(self.tileset.tiles))
        return tile_ids < (self.extent if self.tileset else 0)


class Numbering:
    """Every gid that passes through it is 0 or names a tile that exists."""

    def __init__(self, references: Iterable[Fields], problems: Problems) -> None:
        self._problems = problems
        self._templates = Templates()
        self._by_file: dict[str, Tileset | None] = {}
        self._for_templates: dict[Template, tuple[int, _Entry] | None] = {}
        self._appended: list[_Entry] = []
        listed: dict[int, _Entry] = {}
        self._is_complete = True
        for reference in references:
            first_gid, tileset = reference.needed("firstgid", 1, GID_MASK), self._read(reference)
            if first_gid in listed:
                message = f"two tilesets have the first gid {first_gid}"
                hint = "start each tileset after the last tile of the one before"
                problems.error(reference.nodes["firstgid"].span, "duplicate-key", message, hint)
            if first_gid is None or first_gid in listed:
                self._is_complete = False
            else:
                listed[first_gid] = _Entry(first_gid, tileset)
        self._first_gids = sorted(listed)
        self._listed = [listed[first_gid] for first_gid in self._first_gids]
        self._first_doubtful = self._end_of_unbroken_run()

    def tilesets(self) -> tuple[Tileset, ...]:
        """Asked for last: templates add to them, and one that could not be counted has as many tiles as are used."""
        tilesets = []
        for entry in self._listed + self._appended:
            if tileset := entry.tileset:
                count = tileset.tile_count
                if entry.is_open_ended:
                    frames = (frame for tile in tileset.tiles.values() for frame, _ in tile.animation)
                    count = max((entry.highest_used, *tileset.tiles, *frames)) + 1
                tilesets.append(replace(tileset, first_gid=entry.first_gid, tile_count=count))
        return tuple(tilesets)

    def surely_has(self, cells: NDArray[np.uint32]) -> bool:
        """A quick test that most layers pass: nothing is flipped, and every gid is 0 or names a tile."""
        return not cells.size or int(cells.max()) < self._first_doubtful

    def use_all(self, gids: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """Of gids without flip bits: those that name no tile, and those of them that no other problem explains."""
        doubtful = _distinct(gids[gids >= self._first_doubtful])
        is_known, is_explained = np.zeros(len(doubtful), bool), np.full(len(doubtful), not self._is_complete)
        bounds = np.searchsorted(doubtful, [*self._first_gids, GID_MASK + 1]).tolist()
        for entry, (start, end) in zip(self._listed, pairwise(bounds), strict=True):
            if start < end:
                tile_ids = doubtful[start:end] - np.uint32(entry.first_gid)
                is_known[start:end] = entry.has_each(tile_ids)
                is_explained[start:end] |= entry.tileset is None
                if len(used := tile_ids[is_known[start:end]]):
                    self._use(entry, int(used[-1]))
        return doubtful[~is_known], doubtful[~is_known & ~is_explained]

    def _is_explained(self, gid: int) -> bool:
        """Whether a gid may name no tile only because of a problem with a tileset, which is already reported."""
        entry = self._entry(gid)
        return not self._is_complete or (entry is not None and entry.tileset is None)

    def report(self, gid: int, span: Span, remark: str = "") -> None:
        entry = self._entry(gid & GID_MASK)
        if entry and entry.tileset:
            name, first = quote(entry.tileset.name), entry.first_gid
            hint = f"it would be tile {(gid & GID_MASK) - first} of {name}, which has {entry.tileset.tile_count} tiles"
            hint += f" from gid {first}; use one of those, or 0 for none"
        else:
            hint = "add its tileset to the map, or use 0 for no tile"
        flipped = f" ({gid & GID_MASK} with flip bits)" if gid > GID_MASK else ""
        self._problems.error(span, "unknown-tile", f"no tileset has the gid {gid}{flipped}{remark}", hint)

    def read_object(self, fields: Fields) -> MapObject:
        """With its template applied and its gid in this numbering."""
        placed, template = self._templates.apply(fields)
        if placed.gid:
            return self._as_tile(placed, self._own_tile(placed.gid, fields), placed.gid)
        if template and template.object.gid:
            return self._as_tile(placed, self._template_tile(template), template.object.gid)
        return placed

    def _own_tile(self, gid: int, fields: Fields) -> tuple[int, _Entry] | None:
        entry = self._entry(gid & GID_MASK)
        if entry and self._use(entry, (gid & GID_MASK) - entry.first_gid):
            return (gid & GID_MASK) - entry.first_gid, entry
        if not self._is_explained(gid & GID_MASK):
            self.report(gid, fields.nodes["gid"].span)
        return None

    def _template_tile(self, template: Template) -> tuple[int, _Entry] | None:
        if template not in self._for_templates:
            self._for_templates[template] = self._find_template_tile(template)
        return self._for_templates[template]

    def _find_template_tile(self, template: Template) -> tuple[int, _Entry] | None:
        gid, span = template.object.gid, template.fields.nodes["gid"].span
        if template.tileset is None:
            message = f"this template has the gid {gid} but no tileset"
            self._problems.error(span, "unknown-tile", message, "save the template again from Tiled")
            return None
        first_gid, tileset = template.tileset.whole("firstgid", 1, 1, GID_MASK), self._read(template.tileset)
        if tileset is None:
            return None
        tile_id = (gid & GID_MASK) - first_gid
        entry = self._entry_for(tileset, tile_id)
        if entry.first_gid + tile_id > GID_MASK:
            message = f"the map has no gids left for the tileset {quote(tileset.name)}"
            self._problems.error(template.tileset.span, "out-of-range", message, "lower the map's first gids")
        elif not self._use(entry, tile_id):
            message = f"the template's tileset {quote(tileset.name)} does not have the gid {gid}"
            hint = f"use one of its {tileset.tile_count} tiles, which start at gid {first_gid}"
            self._problems.error(span, "unknown-tile", message, hint)
        else:
            return tile_id, entry
        return None

    def _entry_for(self, tileset: Tileset, tile_id: int) -> _Entry:
        entries = self._listed + self._appended
        for entry, following in zip_longest(entries, entries[1:]):
            # A tileset that grew since the map was saved has tiles whose gids belong to the next.
            if entry.tileset is tileset and (following is None or entry.first_gid + tile_id < following.first_gid):
                return entry
        self._appended.append(_Entry(entries[-1].first_gid + max(1, entries[-1].extent) if entries else 1, tileset))
        return self._appended[-1]

    def _read(self, reference: Fields) -> Tileset | None:
        if "source" not in reference:
            return read_tileset(reference, None, self._templates)
        path = reference.nodes["source"]
        if as_text(path, '"source"', self._problems) is not None:
            with self._problems.collecting():
                name = find_document(path, "tileset", reference.files)
                if name not in self._by_file:
                    self._by_file[name] = None
                    document = open_document(name, "tileset", reference.files, self._problems, path.span)
                    self._by_file[name] = read_tileset(document, name, self._templates)
                return self._by_file[name]
        return None

    def _entry(self, gid: int) -> _Entry | None:
        index = bisect_right(self._first_gids, gid)
        return self._listed[index - 1] if index else None

    def _end_of_unbroken_run(self) -> int:
        """The gids below this all name tiles."""
        end = 1
        for entry in self._listed:
            if entry.first_gid > end:
                break
            if entry.tileset is None or entry.is_open_ended or entry.extent != entry.tileset.tile_count:
                return entry.first_gid
            end = entry.first_gid + entry.extent
        return end

    @staticmethod
    def _use(entry: _Entry, tile_id: int) -> bool:
        if entry.tileset is None or not entry.has(tile_id):
            return False
        entry.highest_used = max(entry.highest_used, tile_id)
        return True

    @staticmethod
    def _as_tile(placed: MapObject, found: tuple[int, _Entry] | None, written_gid: int) -> MapObject:
        if found is None:
            return replace(placed, gid=0)
        tile_id, entry = found
        assert entry.tileset, "a tile was found in it"
        tile = entry.tileset.tiles.get(tile_id)
        width, height = tile.rect[2:] if tile and tile.rect else (entry.tileset.tile_width, entry.tileset.tile_height)
        return replace(
            placed,
            gid=(written_gid & ~GID_MASK) | (entry.first_gid + tile_id),
            shape="tile",
            points=(),
            text=None,
            width=placed.width or float(width),
            height=placed.height or float(height),
        )


def _distinct(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Sorted. `np.unique` hashes, which is many times slower on the millions of different values in damaged data."""
    ordered = np.sort(values)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))
