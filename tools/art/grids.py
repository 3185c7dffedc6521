"""Pictures as arrays of palette characters, and the few things done to them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from .palette import CLEAR, COLOURS, INK

Grid = NDArray[np.str_]
SIZE = 16


def blank(width: int = SIZE, height: int = SIZE, colour: str = CLEAR) -> Grid:
    return np.full((height, width), colour)


def strip(text: str) -> list[Grid]:
    """Read pictures typed side by side, with spaces between them."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [np.array([list(row) for row in rows]) for rows in zip(*lines, strict=True)]


def grid(text: str) -> Grid:
    (only,) = strip(text)
    return only


def over(base: Grid, top: Grid, x: int = 0, y: int = 0) -> Grid:
    """A copy of `base` with `top`, which must fit, laid on it."""
    result = base.copy()
    height, width = top.shape
    np.copyto(result[y : y + height, x : x + width], top, where=top != CLEAR)
    return result


def recoloured(picture: Grid, changes: Mapping[str, str]) -> Grid:
    return np.array([changes.get(name, name) for name in picture.flat]).reshape(picture.shape)


def outlined(picture: Grid, *, corners: bool = False) -> Grid:
    """Ink round the shape. Leaving the corners out keeps a small sprite round."""
    solid = np.pad(picture != CLEAR, 1)
    near = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
    if corners:
        near |= solid[:-2, :-2] | solid[:-2, 2:] | solid[2:, :-2] | solid[2:, 2:]
    return np.where(near & (picture == CLEAR), INK, picture)


def sprite(picture: Grid, y: int) -> Grid:
    """A whole frame: the picture centred, with its top at row `y`, and outlined."""
    return outlined(over(blank(), picture, (SIZE - picture.shape[1]) // 2, y))


def sheet(frames: Sequence[Grid], columns: int | None = None) -> Grid:
    columns = columns or len(frames)
    cells = [*frames, *[np.full_like(frames[0], CLEAR)] * (-len(frames) % columns)]
    return np.block([cells[start : start + columns] for start in range(0, len(cells), columns)])


def to_image(picture: Grid) -> Image.Image:
    codes = np.ascontiguousarray(picture, "U1").view(np.uint32)
    counts = np.bincount(codes.ravel())
    colours = np.zeros((len(counts), 4), np.uint8)
    for name in set(map(chr, counts.nonzero()[0])) - {CLEAR}:
        colours[ord(name)] = ImageColor.getcolor(COLOURS[name], "RGBA")
    return Image.fromarray(colours[codes])


def write_files(
    folder: Path, images: Mapping[str, Image.Image], others: Mapping[str, bytes], *, optimize: bool
) -> None:
    for name in (*images, *others):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, image in images.items():
        image.save(folder / name, optimize=optimize)
    for name, content in others.items():
        (folder / name).write_bytes(content)
