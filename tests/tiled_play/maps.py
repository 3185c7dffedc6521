"""Small Tiled maps to build tests from, and pictures of them."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from tilewright.cli import main

H, V, D, TURN = 0x8000_0000, 0x4000_0000, 0x2000_0000, 0x1000_0000
RED, GREEN, BLUE, YELLOW = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 0, 255)
CLEAR = (0, 0, 0, 0)


def make_pictures(folder):
    """noise.png shows any slip of a pixel; holes.png and glass.png are the same with clear and half-clear pixels.

    plain.png is four 8 by 8 tiles in a row: red, green, blue and yellow.
    """
    y, x = np.mgrid[:64, :64]
    noise = np.dstack([(x * 37 + y * 11) % 256, (x * x * 5 + y * 59) % 256, (x * y * 7 + 90) % 256, x * 0 + 255])
    noise[(x + 2 * y) % 7 == 0] = (255, 0, 255, 255)
    for name, alpha in (
        ("noise", 255),
        ("holes", ((x // 2 + y // 3) % 4 > 0) * 255),
        ("glass", (x * 9 + y * 23) % 256),
    ):
        noise[..., 3] = alpha
        Image.fromarray(noise.astype(np.uint8)).save(folder / f"{name}.png")
    Image.fromarray(np.array([[RED, GREEN, BLUE, YELLOW]], np.uint8).repeat(8, 0).repeat(8, 1)).save(
        folder / "plain.png"
    )


def tag(element, *inner, **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{element}{written}>{''.join(inner)}</{element}>"


def tmx(*parts, **attributes):
    """Each part has a line of its own, from line 2."""
    defaults = {"orientation": "orthogonal", "width": 6, "height": 5, "tilewidth": 8, "tileheight": 8}
    return tag("map", *(f"\n{part}" for part in (*parts, "")), **defaults | attributes)


def tileset(picture="plain", *inner, size=(8, 8), trans=None, **attributes):
    image = tag("image", source=f"{picture}.png", **({"trans": trans} if trans else {}))
    defaults = {"firstgid": 1, "name": picture, "tilewidth": size[0], "tileheight": size[1]}
    return tag("tileset", *inner, image, **defaults | attributes)


def _csv(rows):
    return ",".join(str(gid) for row in rows for gid in row)


def layer(rows, *inner, **attributes):
    return tag(
        "layer", *inner, tag("data", _csv(rows), encoding="csv"), width=len(rows[0]), height=len(rows), **attributes
    )


def chunks(*placed):
    """A layer of an infinite map, from (x, y, rows)."""
    written = [tag("chunk", _csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows)) for x, y, rows in placed]
    return tag("layer", tag("data", *written, encoding="csv"), width=6, height=5)


def mixed(width=6, height=5, flips=(0,)):
    """Rows of the first four tiles, with the flips in turn."""
    return [[1 + (x + 3 * y) % 4 | flips[(x + y * width) % len(flips)] for x in range(width)] for y in range(height)]


def filled(gid, width=6, height=5):
    return [[gid] * width for _ in range(height)]


def objects(*inner, **attributes):
    return tag("objectgroup", *inner, **attributes)


def thing(*inner, **attributes):
    return tag("object", *inner, **attributes)


def image_layer(picture, *inner, **attributes):
    return tag("imagelayer", *inner, tag("image", source=f"{picture}.png"), **attributes)


def properties(given):
    """From names to values, or to (type, value). A dict is a class."""
    written = []
    for name, value in given.items():
        if isinstance(value, dict):
            written.append(tag("property", properties(value), name=name, type="class", propertytype="Own"))
            continue
        kinds = {bool: "bool", int: "int", float: "float", str: "string"}
        kind, value = value if isinstance(value, tuple) else (kinds[type(value)], value)
        written.append(tag("property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value))
    return tag("properties", *written)


def pixels(image):
    return np.asarray(image.convert("RGBA")).astype(int)


def where(picture, colour):
    """Left, top, right and bottom of the pixels of a colour, or None."""
    ys, xs = np.nonzero((picture == colour).all(axis=2))
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def shot(path, out, *options):
    result = CliRunner().invoke(main, ["shot", str(path), "-o", str(out), *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return pixels(Image.open(out))


def rasterize(path, out):
    if not shutil.which("tmxrasterizer"):
        pytest.skip("Tiled's tmxrasterizer is not installed, so there is nothing to compare with")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", path, out], env=environment, check=True, capture_output=True, timeout=60)
    return pixels(Image.open(out))


def difference(ours, theirs):
    """For each pixel, the most that a channel differs by. Colour counts as far as it shows."""
    assert ours.shape == theirs.shape
    first, second = (np.dstack([one[..., :3] * one[..., 3:] / 255, one[..., 3]]) for one in (ours, theirs))
    return np.ceil(abs(first - second).max(axis=2))
