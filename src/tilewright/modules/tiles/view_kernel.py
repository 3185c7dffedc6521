"""From cells to pixels, and which tiles a view shows."""

from tilewright.core.kernels import Int32s, Int64s, UInt32s

ONE = 65536
TILE_BITS = 0x0FFFFFFF
FAR = 1_000_000_000


def _wave(along: int) -> int:
    """0 at even cells, ONE at odd ones, and a straight line between."""
    part = along & (2 * ONE - 1)
    return part if part <= ONE else 2 * ONE - part


def _pixel(half_pixels: int) -> int:
    return max(-FAR, min(FAR, (half_pixels + ONE) >> 17))


def project(x: Int64s, y: Int64s, terms: Int64s, shift_x: int, shift_y: int, out_x: Int32s, out_y: Int32s) -> None:
    """`terms` are in half pixels; the shifts are fixed-point half pixels."""
    across_x = terms[0]
    across_y = terms[1]
    down_x = terms[2]
    down_y = terms[3]
    stagger_x = terms[4]
    stagger_y = terms[5]
    phase = terms[6] * ONE
    for index in range(len(x)):
        cell_x = x[index]
        cell_y = y[index]
        out_x[index] = _pixel(across_x * cell_x + down_x * cell_y + stagger_x * _wave(cell_y + phase) + shift_x)
        out_y[index] = _pixel(across_y * cell_x + down_y * cell_y + stagger_y * _wave(cell_x + phase) + shift_y)


def between_ticks(
    part: int, parent: Int32s, now: Int64s, start: Int64s, lag: Int32s, start_lag: Int32s, lags: Int64s, out: Int64s
) -> None:
    """Along one axis, where each entity is drawn when `part` of the last tick has passed. `lags` is scratch."""
    for row in range(len(out)):
        before = start_lag[row]
        behind = before + ((lag[row] - before) * part >> 16)
        if parent[row] >= 0:
            behind += lags[parent[row]]
        lags[row] = behind
        out[row] = start[row] + ((now[row] - start[row]) * part >> 16) + behind


def _differs(cells: UInt32s, width: int, x: int, y: int, tile: int) -> int:
    if x < 0 or y < 0 or x >= width or y * width >= len(cells):
        return 0
    other = cells[y * width + x]
    other &= TILE_BITS
    return other != 0 and other != tile


def _scatter(x: int, y: int) -> int:
    bits = (x * 374761393 + y * 668265263) & 0x7FFFFFFF
    bits = ((bits ^ bits >> 13) * 1274126177) & 0x7FFFFFFF
    return bits ^ bits >> 16


def visible_tiles(
    cells: UInt32s,
    width: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
    edges_at: Int32s,
    variants_at: Int32s,
    lists: Int32s,
    keys: Int64s,
    out_x: Int64s,
    out_y: Int64s,
) -> int:
    """Lists the cells of a rectangle that have a tile, row by row, and returns how many.

    A key has the cell as it is drawn in its low 32 bits, and the tile that the map holds above them. `edges_at` and
    `variants_at` give, for a tile, 0 or the place in `lists` of a length and then that many tiles.
    """
    count = 0
    for y in range(top, bottom):
        for x in range(left, right):
            cell = cells[y * width + x]
            tile = cell & TILE_BITS
            if not tile:
                continue
            shown = tile
            if shown < len(edges_at) and edges_at[shown]:
                sides = _differs(cells, width, x, y - 1, tile) + 2 * _differs(cells, width, x + 1, y, tile)
                sides += 4 * _differs(cells, width, x, y + 1, tile) + 8 * _differs(cells, width, x - 1, y, tile)
                shown = lists[edges_at[shown] + 1 + sides]
            if shown < len(variants_at) and variants_at[shown]:
                at = variants_at[shown]
                shown = lists[at + 1 + _scatter(x, y) % lists[at]]
            keys[count] = tile << 32 | cell - tile + shown
            out_x[count] = x * ONE
            out_y[count] = y * ONE
            count += 1
    return count
