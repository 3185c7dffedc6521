"""Adds one layer of tiles to the draw list. The work depends on the view's size, not the map's."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import (
    GROUND,
    Batch,
    Ints,
    Matrix,
    Stamp,
    StampIndex,
    Stamps,
    chain,
    mix_tints,
    moved,
    scaled,
    stable_order,
    turned,
)
from tilewright.core.fixed import ONE
from tilewright.core.kernels import view as flat
from tilewright.modules.tiles import view_kernel
from tilewright.modules.tiles.art import Art, Frames, Piece, Sheet, frame_at
from tilewright.modules.tiles.draw_pictures import SIDE_SHADES, Found, PictureDrawer
from tilewright.modules.tiles.grid import FLIP_D, FLIP_H, FLIP_V, TILE_BITS, TURN_HEX
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.see_through import GHOST, in_the_way
from tilewright.modules.tiles.view import View

_FLOOR_PLACEHOLDER = 0x505050FF
_OPEN_DOWN = 4
_FARTHEST_PIXEL = 2**40
_Finish = tuple[int, float, float]
"""What all the tiles of a layer share: its tint, and how far it lies from whole pixels."""


class TileDrawer:
    """Draws layers with one Art in one projection.

    With `lay_flat`, top-down pictures are laid on the ground of an isometric view. With `upright`, solid tiles are
    sorted among the sprites, as blocks `wall_height` pixels high if they were flat. `listed` are cells' tile bits:
    the solid ones, or else the only ones that are not.
    """

    def __init__(
        self,
        art: Art,
        projection: Projection,
        stamps: Stamps,
        *,
        lay_flat: bool,
        upright: bool,
        wall_height: int,
        listed: Sequence[int],
        listed_are_solid: bool,
        edges: Mapping[int, Sequence[int]],
        variants: Mapping[int, Sequence[int]],
        pictures: PictureDrawer | None = None,
        see_through: str | None = None,
    ) -> None:
        self._pictures = pictures
        self._see_through = see_through
        self.art = art
        self._projection = projection
        self._stamps = stamps
        self._lay_flat = lay_flat
        self._upright = upright
        self._wall_height = wall_height if lay_flat else 0
        self._listed = np.array(listed, np.int64)
        self._listed_are_solid = listed_are_solid
        self._tables = _lookup_tables(edges, variants)
        self._tops_of_fronts = {
            (held, front): tiles[sides - _OPEN_DOWN]
            for held, tiles in edges.items()
            for sides, tile in enumerate(tiles)
            if sides & _OPEN_DOWN
            for front in variants.get(tile, (tile,))
        }
        self._now = 0.0
        self._indexes: dict[tuple[_Finish, str], StampIndex] = {}
        self._animated: dict[tuple[_Finish, str], list[tuple[int, Frames, dict[int, int]]]] = {}

    def draw(self, view: View, sheet: Sheet, at: tuple[float, float]) -> None:
        (whole_x, part_x), (whole_y, part_y) = (divmod(along, 1) for along in sheet.offset)
        left, top = layer_origin(view, at, (whole_x, whole_y), sheet.parallax, sheet.parallax_origin)
        finish = (sheet.tint, part_x, part_y)
        found, x, y = self._visible(view, sheet, left, top)
        keys = found[0]
        if self._pictures and len(keys):
            shown = Found(
                (keys & TILE_BITS) - 1, found[1] // ONE + sheet.start[0], found[2] // ONE + sheet.start[1], x, y
            )
            own = self._pictures.has(shown.tiles)
            self._pictures.draw(view, sheet, shown.where(own))
            keys, x, y = keys[~own], x[~own], y[~own]
        if not len(keys):
            return
        self._now = view.moment.milliseconds
        z = sheet.z
        if self._upright and sheet.solid is not False:
            solid = self._solid(keys >> 32) | bool(sheet.solid)
            faces = ("left", "right", "top") if self._wall_height else ("flat",)
            stamps = np.stack([self._numbers(keys[solid], finish, face) for face in faces], 1)
            if self._see_through:
                rise = self._wall_height or self.art.overhang - self._projection.height
                hides = in_the_way(view, self._see_through, x[solid], y[solid], rise)
                ghost = (mix_tints(sheet.tint, GHOST), part_x, part_y)
                stamps[hides] = np.stack([self._numbers(keys[solid][hides], ghost, face) for face in faces], 1)
            self._stand(
                view, z or 0, Batch(stamps.reshape(-1), x[solid].repeat(len(faces)), y[solid].repeat(len(faces)))
            )
            keys, x, y = keys[~solid], x[~solid], y[~solid]
        batch = Batch(self._numbers(keys, finish, "flat"), x, y)
        if z is None:
            view.draw.add(GROUND, batch)
        else:
            self._stand(view, z, batch)

    def _solid(self, tiles: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.isin(tiles, self._listed, invert=not self._listed_are_solid)

    def _stand(self, view: View, z: int, batch: Batch) -> None:
        view.draw.add_standing(np.full(len(batch.y), z, np.int32), batch.y + self._projection.height // 2, batch)

    def _visible(self, view: View, sheet: Sheet, left: float, top: float) -> tuple[NDArray[np.int64], Ints, Ints]:
        """Rows of keys and of fixed-point columns and rows, then where each cell is in the view."""
        projection, (start_x, start_y), (rows, columns) = self._projection, sheet.start, sheet.cells.shape
        overhang = max(self.art.overhang + self._wall_height, self._pictures.overhang if self._pictures else 0)
        reach = overhang + max(projection.width, projection.height) // 2
        box = projection.cells_in(
            left - reach, top - reach, left + view.draw.width + reach, top + view.draw.height + reach
        )
        first_x, last_x = (max(0, min(columns, edge - start_x)) for edge in box[0::2])
        first_y, last_y = (max(0, min(rows, edge - start_y)) for edge in box[1::2])
        found = np.empty((3, (last_x - first_x) * (last_y - first_y)), np.int64)
        edges_at, variants_at, lists = self._tables
        out_keys, out_x, out_y = (row.data for row in found)
        count = found.size and view_kernel.visible_tiles(
            flat(sheet.cells),
            columns,
            first_x,
            first_y,
            last_x,
            last_y,
            edges_at,
            variants_at,
            lists,
            out_keys,
            out_x,
            out_y,
        )
        _, cell_x, cell_y = found[:, :count]
        x, y = projection.to_view(cell_x + start_x * ONE, cell_y + start_y * ONE, left, top)
        if projection.shape == "square" and sheet.order == "right-down":
            return found[:, :count], x, y
        order = np.flatnonzero(
            (x > -2 * reach) & (y > -2 * reach) & (x < view.draw.width + reach) & (y < view.draw.height + reach)
        )
        backwards = sheet.order if projection.shape == "square" else ""
        for along, word in ((x, "left"), (y, "up")):
            order = order[stable_order(-along[order] if word in backwards else along[order])]
        return found.take(order, 1), x[order], y[order]

    def _numbers(self, keys: NDArray[np.int64], finish: _Finish, face: str) -> Ints:
        if (finish, face) not in self._indexes:
            self._animated[finish, face] = []
            self._indexes[finish, face] = StampIndex(partial(self._first_number, finish, face))
        index = self._indexes[finish, face]
        for key, frames, numbers in self._animated[finish, face]:
            index.change(key, numbers[frame_at(frames, self._now)])
        return index.numbers(keys)

    def _first_number(self, finish: _Finish, face: str, key: int) -> int:
        number = self._tile_on(face, (key >> 32) - 1, (key & TILE_BITS) - 1)
        frames = self.art.frames(number)
        shown = [frame for frame, _ in frames] or [number]
        stamps = {frame: self._stamp(self.art.piece(number, frame), key, finish, face) for frame in shown}
        numbers = {frame: self._stamps.number(stamp) for frame, stamp in stamps.items()}
        if frames:
            self._animated[finish, face].append((key, frames, numbers))
        return numbers[frame_at(frames, self._now) if frames else number]

    def _tile_on(self, face: str, held: int, shown: int) -> int:
        """An auto tile that is open downwards shows a wall's front, so it goes on a block's side, not its top."""
        top = self._tops_of_fronts.get((held, shown))
        if face == "top":
            return shown if top is None else top
        return shown if face == "flat" or (face == "left" and top is not None) else held

    def _stamp(self, piece: Piece, key: int, finish: _Finish, face: str) -> Stamp:
        projection, (tint, part_x, part_y) = self._projection, finish
        if piece.file is None and not self._solid(np.array([key >> 32]))[0]:
            tint = mix_tints(tint, _FLOOR_PLACEHOLDER)
        matrix, width, height = oriented(piece, key, projection.shape == "hexagon")
        if face in SIDE_SHADES:
            tint = mix_tints(tint, SIDE_SHADES[face])
            slope = 1 if face == "left" else -1
            across, rise = projection.width / 2, self._wall_height
            wall = (across / width, slope * projection.height / 2 / width, 0, rise / height, 0, 0)
            matrix = chain(matrix, wall, moved(across - slope * across / 2, projection.height * 0.75 - rise / 2))
        elif self._lay_flat:
            rise = self._wall_height if face == "top" else 0
            matrix = chain(
                matrix, projection.lay_flat(width), moved(projection.width / 2, projection.height / 2 - rise)
            )
        else:
            matrix = chain(matrix, moved(piece.offset[0] + width / 2, piece.offset[1] + projection.height - height / 2))
        matrix = chain(matrix, moved(part_x, part_y))
        return Stamp(piece.file, piece.rect, matrix, tint, self.art.smooth and not self._lay_flat, piece.transparent)


def oriented(piece: Piece, cell: int, hexagonal: bool) -> tuple[Matrix, float, float]:
    """What sizes and flips a piece and centres it on (0, 0), and the width and height that it then takes up."""
    (width, height), (_, _, columns, rows) = piece.size, piece.rect
    matrix = chain(moved(-columns / 2, -rows / 2), scaled(width / columns, height / rows))
    if cell & FLIP_D and not hexagonal:
        matrix, width, height = chain(matrix, (0, 1, 1, 0, 0, 0)), height, width
    matrix = chain(matrix, scaled(-1 if cell & FLIP_H else 1, -1 if cell & FLIP_V else 1))
    if hexagonal:
        matrix = chain(matrix, turned((60 if cell & FLIP_D else 0) + (120 if cell & TURN_HEX else 0)))
    return matrix, width, height


def layer_origin(
    view: View,
    at: tuple[float, float],
    offset: tuple[float, float],
    parallax: tuple[float, float],
    parallax_origin: tuple[float, float],
) -> tuple[int, int]:
    """The layer's own pixel at the view's top left. A layer is unshifted when the view's middle is on the origin."""
    (map_x, map_y), (zero_x, zero_y) = view.projection.centre(*at), view.projection.centre(0, 0)
    left, top = view.left - round(map_x - zero_x), view.top - round(map_y - zero_y)
    return (
        _near(left - offset[0] - (1 - parallax[0]) * (left + view.draw.width / 2 - parallax_origin[0])),
        _near(top - offset[1] - (1 - parallax[1]) * (top + view.draw.height / 2 - parallax_origin[1])),
    )


def _near(pixel: float) -> int:
    """Parallax factors multiply through groups, so `pixel` can be anything, even not a number."""
    return math.ceil(pixel - 0.5) if abs(pixel) < _FARTHEST_PIXEL else _FARTHEST_PIXEL


def _lookup_tables(*mappings: Mapping[int, Sequence[int]]) -> list[memoryview]:
    """As `visible_tiles` takes them."""
    lists = [0]
    tables = []
    for mapping in mappings:
        places = np.zeros(max(mapping, default=0) + 2, np.int32)
        for tile, shown in mapping.items():
            places[tile + 1] = len(lists)
            lists += [len(shown), *(number + 1 for number in shown)]
        tables.append(places.data)
    return [*tables, np.array(lists, np.int32).data]
