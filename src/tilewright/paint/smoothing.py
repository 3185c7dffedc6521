"""Tints and filters a piece so that it looks as it does in Tiled. The rounding was found by comparing pictures."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import Matrix

Pixels = NDArray[np.uint8]
Shades = NDArray[np.float32]
"""[y, x, RGBA] from 0 to 255, premultiplied."""


def premultiplied(piece: Pixels, tint: Pixels) -> Shades:
    shades = piece.astype(np.float32)
    colours, alpha = shades[..., :3], shades[..., 3:]
    colours[:] = np.rint(colours * alpha / 255)
    if (tint[:3] != 255).any():
        # Tiled multiplies as if the picture lay on white, so a half-clear pixel takes on some of the tint itself.
        colours[:] = np.rint(np.rint((colours + 255 - alpha) * tint[:3] / 255) * alpha / 255)
    shades *= np.float32(tint[3] / 255)
    return shades


def straight(shades: Shades) -> Pixels:
    alpha = shades[..., 3:]
    scaled = shades * (255 / np.maximum(alpha, np.float32(1e-3)))
    scaled[..., 3:] = alpha
    return (scaled + np.float32(0.5)).astype(np.uint8)


def sample(shades: Shades, matrix: Matrix, xs: range, ys: range) -> Shades:
    """These pixels of the transformed piece: each a blend of the four nearest, with a hard edge all round."""
    a, b, c, d, e, f = matrix
    rows, columns = shades.shape[:2]
    area = a * d - b * c
    x, y = np.array(xs)[None, :] + 0.5 - e, np.array(ys)[:, None] + 0.5 - f
    u, v = (d * x - c * y if c else d * x) / area, (a * y - b * x if b else a * y) / area
    if b or c:
        (left, right, across), (above, below, down) = _neighbours(u, columns), _neighbours(v, rows)
        flat, above, below = shades.reshape(-1, 4), above * columns, below * columns
        upper, lower = (_mix(flat.take(row + left, 0), flat.take(row + right, 0), across) for row in (above, below))
        result = _mix(upper, lower, down)
    else:
        (left, right, across), (above, below, down) = _neighbours(u[0], columns), _neighbours(v[:, 0], rows)
        lines = _mix(shades.take(above, 0), shades.take(below, 0), down[:, None])
        result = _mix(lines.take(left, 1), lines.take(right, 1), across)
    # A middle that is exactly on an edge belongs to what is left of it or above it.
    u, v = u - (d - c) / area * 1e-6, v - (a - b) / area * 1e-6
    result[(u < 0) | (u > columns) | (v < 0) | (v > rows)] = 0
    return result


def _neighbours(along: NDArray[np.float64], size: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Shades]:
    """The pixels on either side of each place, and the weight of the second."""
    along = (along - 0.5).clip(0, size - 1)
    first = along.astype(np.intp)
    return first, np.minimum(first + 1, size - 1), (along - first).astype(np.float32)[..., None]


def _mix(first: Shades, second: Shades, weight: Shades) -> Shades:
    """Overwrites `second`."""
    second -= first
    second *= weight
    second += first
    return second
