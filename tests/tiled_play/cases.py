"""Maps that are drawn by both Tilewright and tmxrasterizer, by name."""

from itertools import product

from tiled_play.maps import (
    TURN,
    D,
    H,
    V,
    chunks,
    image_layer,
    layer,
    mixed,
    objects,
    properties,
    tag,
    thing,
    tileset,
    tmx,
)

FLIPS = [h | v | d for h, v, d in product((0, H), (0, V), (0, D))]
ALIGNMENTS = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"]
NOISE, HOLES, GLASS = tileset("noise"), tileset("holes"), tileset("glass")
GROUND = layer(mixed())
WIDE = tileset("holes", size=(16, 14))
SCATTERED = [chunks((-16, -16, mixed(16, 16))), chunks((4, 20, mixed(4, 3)), (40, 0, [[0]]))]
ROOMY = {"width": 16, "height": 12}

GRIDS = {"orthogonal": {}, "isometric": {"orientation": "isometric", "tilewidth": 16}}
for kind, axis, index in product(("staggered", "hexagonal"), "xy", ("odd", "even")):
    stagger = {"staggeraxis": axis, "staggerindex": index, "hexsidelength": 6 if kind == "hexagonal" else 0}
    GRIDS[f"{kind}-{axis}-{index}"] = {"orientation": kind, "tilewidth": 14, "tileheight": 12, **stagger}

EXACT = {
    "flips": tmx(NOISE, layer(mixed(flips=FLIPS))),
    "flips-of-oblong-tiles": tmx(tileset("holes", size=(8, 13)), layer(mixed(flips=FLIPS))),
    "oblong-cells": tmx(tileset("noise", size=(11, 6)), layer(mixed(flips=FLIPS)), tilewidth=11, tileheight=6),
    "margin-and-spacing": tmx(tileset("noise", size=(16, 16), margin=3, spacing=2), GROUND),
    "tile-offset": tmx(tileset("holes", tag("tileoffset", x=-3, y=5)), layer(mixed(flips=FLIPS))),
    "far-tile-offset": tmx(tileset("holes", tag("tileoffset", x=35, y=-30)), GROUND),
    "transparent-colour": tmx(tileset("noise", trans="ff00ff"), GROUND),
    "collection": tmx(
        tag(
            "tileset",
            tag("tile", tag("image", source="plain.png"), id=0),
            tag("tile", tag("image", source="holes.png"), id=5),
            firstgid=1,
            name="loose",
            tilewidth=64,
            tileheight=64,
        ),
        layer([[0, 1, 0], [0, 0, 6 | H], [1 | D, 0, 0]]),
        width=3,
        height=3,
    ),
    "animation": tmx(
        tileset("noise", tag("tile", tag("animation", tag("frame", tileid=9, duration=500)), id=0)), GROUND
    ),
    "fractional-offsets": tmx(HOLES, *(layer(mixed(), offsetx=x, offsety=y) for x, y in ((0.5, -2.5), (-3.3, 4.7)))),
    "hidden-layer": tmx(NOISE, GROUND, layer(mixed(), offsetx=9, visible=0), objects(offsety=-4)),
    "nested-groups": tmx(
        HOLES,
        tag(
            "group",
            GROUND,
            tag("group", layer(mixed(), offsetx=-9), offsetx=2, offsety=7),
            tag("group", GROUND, visible=0, offsetx=1),
            offsety=-3,
        ),
        tag("group", offsetx=30),
    ),
    "tint": tmx(HOLES, tag("group", layer(mixed(), tintcolor="#80c0ff"), tintcolor="#ff9933")),
    "parallax-and-z": tmx(HOLES, layer(mixed(), properties({"z": 3}), parallaxx=0.5), layer(mixed(), offsetx=3)),
    "background-colour": tmx(HOLES, GROUND, backgroundcolor="#336699"),
    "image-layer": tmx(NOISE, GROUND, image_layer("holes", offsetx=5, offsety=-7)),
    "repeated-images": tmx(
        image_layer("plain", repeatx=1, offsetx=5),
        image_layer("plain", repeaty=1, offsetx=0, offsety=3),
        image_layer("holes", repeatx=1, repeaty=1, offsetx=-7),
        width=30,
        height=20,
    ),
    "empty-infinite": tmx(NOISE, chunks(), infinite=1),
    "object-alignments": tmx(
        *(
            tileset("holes", firstgid=1 + 100 * n, size=(10, 14), objectalignment=name)
            for n, name in enumerate(ALIGNMENTS)
        ),
        objects(*(thing(gid=1 + 100 * n, x=12 + 13 * n, y=30, width=10, height=14) for n in range(9))),
        **ROOMY,
    ),
    "object-flips": tmx(
        tileset("holes", tag("tileoffset", x=2, y=-3), size=(10, 14)),
        objects(
            *(thing(gid=2 | flip, x=15 * n, y=30) for n, flip in enumerate(FLIPS)), thing(gid=1, x=5, y=60, visible=0)
        ),
        **ROOMY,
    ),
    "quarter-turns": tmx(WIDE, objects(*(thing(gid=1, x=50, y=40, rotation=90 * n) for n in range(-1, 3))), **ROOMY),
}
for order in ("right-down", "right-up", "left-down", "left-up"):
    EXACT[order] = tmx(WIDE, GROUND, renderorder=order)
for order in ("topdown", "index"):
    EXACT[order] = tmx(WIDE, objects(*(thing(gid=1 + n, x=4.4 * n, y=30 - 3.3 * n) for n in range(4)), draworder=order))
for name, grid in GRIDS.items():
    EXACT[name] = tmx(WIDE, layer(mixed(flips=[0, H, V] if "hex" in name else FLIPS)), renderorder="left-up", **grid)
    EXACT[f"{name}-infinite"] = tmx(WIDE, *SCATTERED, infinite=1, **grid)
    EXACT[f"{name}-objects"] = tmx(WIDE, objects(thing(gid=1, x=24, y=16), thing(gid=2, x=20, y=22), offsetx=3), **grid)
    odd = grid | {"tilewidth": 15, "tileheight": 9} | ({"hexsidelength": 5} if "hexagonal-y" in name else {})
    EXACT[f"{name}-odd-sizes"] = tmx(WIDE, GROUND, **odd)
# Version 1.8.2 puts an infinite isometric map at the wrong place in its picture, which can cut a part off.
MISPLACED = EXACT.pop("isometric-infinite")
EXACT["isometric-infinite"] = tmx(WIDE, SCATTERED[0], infinite=1, height=16, **GRIDS["isometric"]).replace(
    '"-16"', '"0"'
)

BLENDED = {
    "opacity": tmx(NOISE, GROUND, tag("group", layer(mixed(), opacity=0.7, offsetx=11), opacity=0.6)),
    "half-clear-tiles": tmx(
        NOISE, tileset("glass", firstgid=101), GROUND, layer([[g + 100 for g in row] for row in mixed()], offsetx=9)
    ),
    "half-clear-tint": tmx(HOLES, layer(mixed(), tintcolor="#80ff8040")),
    "tint-of-half-clear": tmx(GLASS, layer(mixed(), tintcolor="#ff8040")),
    "flips-between-pixels": tmx(HOLES, layer(mixed(flips=FLIPS), offsetx=0.3, offsety=1.6)),
    "flips-on-half-pixels": tmx(HOLES, layer(mixed(flips=FLIPS), offsetx=0.5, offsety=1.5)),
    "image-between-pixels": tmx(image_layer("holes", offsetx=2.3, offsety=1.6)),
    "faded-objects": tmx(WIDE, objects(thing(gid=1, x=5, y=20), opacity=0.5, tintcolor="#40ff80")),
    "scaled-objects": tmx(
        tileset("holes", tag("tileoffset", x=2, y=1), size=(16, 14)),
        objects(
            thing(gid=1, x=2, y=50, width=48, height=42),
            thing(gid=2 | H, x=60.3, y=40.8, width=21.7, height=30.1),
            thing(gid=3 | V, x=90.5, y=30.5, width=7, height=5),
            thing(gid=4, x=10.5, y=90.25, width=100, height=9),
        ),
        **ROOMY,
    ),
}
GLASS_ON_GLASS = tmx(GLASS, GROUND, layer(mixed(), offsetx=3, opacity=0.5))
TURNED = {
    "rotated-objects": tmx(
        WIDE,
        objects(
            thing(gid=1, x=10, y=30, rotation=30),
            thing(gid=2 | H, x=70.3, y=70.6, width=40, height=25, rotation=-100.5),
            thing(gid=3, x=80, y=40, width=30, height=30, rotation=45),
        ),
        **ROOMY,
    ),
    "hexagonal-turns": tmx(
        WIDE, layer(mixed(flips=[*FLIPS, *(flip | TURN for flip in FLIPS)])), **GRIDS["hexagonal-y-odd"]
    ),
}
SHAPES = [
    thing(x=8, y=8, width=40, height=30),
    thing(tag("ellipse"), x=60, y=6, width=50, height=34),
    thing(tag("polygon", points="0,0 40,5 20,40"), x=8, y=50),
    thing(tag("polyline", points="0,0 20,5 10,30"), x=50, y=50),
    thing(x=90, y=45, width=30, height=24, rotation=30),
    thing(tag("point"), x=130, y=40),
    thing(x=20, y=110),
    thing(tag("ellipse"), x=60, y=110),
]
OUTLINED = {
    name: tmx(NOISE, objects(*SHAPES, **looks), width=20, height=17, **GRIDS[grid])
    for name, grid, looks in (
        ("shapes", "orthogonal", {}),
        ("coloured-shapes", "orthogonal", {"color": "#ff8000", "opacity": 0.8, "tintcolor": "#0000ff"}),
        ("isometric-shapes", "isometric", {}),
        ("staggered-shapes", "staggered-y-odd", {}),
    )
}
