"""Sizes that no real map has must give a picture or a clear problem, soon and in little memory."""

import time
import tracemalloc

import pytest
from click.testing import CliRunner
from PIL import Image
from tiled_play.maps import RED, filled, image_layer, layer, objects, properties, tag, thing, tileset, tmx

from tilewright.cli import main

FAR = 2**31 - 1
PLAIN, Z = tileset(), properties({"z": 0})
GROUND = layer(filled(1))


def nested(inner, **attributes):
    for _ in range(40):
        inner = tag("group", inner, **attributes)
    return inner


def gone(side):
    return tag(
        "tileset",
        tag("image", source="gone.png", width=side, height=side),
        firstgid=1,
        name="gone",
        tilewidth=side,
        tileheight=side,
    )


QUIET = {
    "far-objects": tmx(PLAIN, objects(Z, thing(gid=1, x=FAR, y=-FAR), thing(gid=1, x=5, y=9, rotation=FAR))),
    "specks": tmx(
        PLAIN,
        objects(
            thing(gid=1, x=5, y=9, width=1e-300, height=1e-300),
            thing(gid=1, x=5, y=9, width=1e-30, height=900, rotation=3),
        ),
    ),
    "huge-shapes": tmx(
        objects(
            thing(x=-1e9, y=-1e9, width=FAR, height=FAR),
            thing(tag("ellipse"), width=FAR, height=FAR, rotation=40),
            thing(tag("polyline", points=f"-{FAR},-{FAR} {FAR},{FAR}")),
            thing(tag("polygon", points="0,0")),
            thing(tag("polygon", points="")),
        )
    ),
    "huge-text": tmx(objects(Z, thing(tag("text", "big " * 500, pixelsize=16384, wrap=1), height=FAR, rotation=10))),
    "far-tile-offset": tmx(
        tileset("plain", tag("tileoffset", x=16384, y=-16384)),
        layer(filled(1), Z),
        objects(Z, thing(gid=1, width=900, height=900)),
    ),
    "endless-parallax": tmx(
        PLAIN, nested(GROUND + objects(thing(gid=1)) + image_layer("plain", repeatx=1), parallaxx=FAR, parallaxy=-FAR)
    ),
    "tiny-repeat": tmx(image_layer("dot", repeatx=1, repeaty=1), width=200, height=200),
    "huge-placeholders": tmx(
        gone(16384), GROUND, tag("imagelayer", tag("image", source="gone.png", width=16384, height=16384))
    ),
    "many-frames": tmx(
        tileset("plain", tag("tile", tag("animation", *[tag("frame", tileid=1, duration=0)] * 1000), id=0)),
        objects(*(thing(gid=1, x=n / 7, y=9) for n in range(300))),
    ),
}
LIMITED = {
    "huge-object": tmx(PLAIN, objects(thing(gid=1, y=40, width=FAR, height=FAR))),
    "large-object": tmx(PLAIN, objects(thing(gid=1, y=40, width=16000, height=16000))),
    "many-large-objects": tmx(
        PLAIN, objects(*(thing(gid=1, x=90000, width=4000 + n, height=4000) for n in range(200)))
    ),
    "huge-cells": tmx(tileset(tilerendersize="grid"), GROUND, tilewidth=16384, tileheight=16384),
    "heaped-tiles": tmx(gone(1024), layer(filled(1, 100, 100)), width=100, height=100, tilewidth=1, tileheight=1),
    "far-layers": tmx(PLAIN, nested(GROUND + objects(thing(gid=1)) + image_layer("plain"), offsetx=FAR, offsety=-FAR)),
}


def attempt(folder, text):
    """The results of a frame of play and of a whole picture."""
    Image.new("RGBA", (1, 1), RED).save(folder.root / "dot.png")
    command = ["shot", str(folder.write("town.tmx", text)), "-o", str(folder.root / "out.bmp")]
    start = time.process_time()
    tracemalloc.start()
    try:
        results = [CliRunner().invoke(main, command + more, catch_exceptions=False) for more in ([], ["--whole"])]
        assert tracemalloc.get_traced_memory()[1] < 200 * 2**20
    finally:
        tracemalloc.stop()
    assert time.process_time() - start < 10
    return results


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", QUIET)
def test_these_are_drawn(folder, name):
    assert [(result.exit_code, "[limit]" in result.output) for result in attempt(folder, QUIET[name])] == [
        (0, False)
    ] * 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", LIMITED)
def test_these_name_a_limit(folder, name):
    played, whole = attempt(folder, LIMITED[name])
    assert played.exit_code == 0
    assert "[limit]" in whole.output
