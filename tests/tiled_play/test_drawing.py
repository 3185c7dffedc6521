"""What tmxrasterizer cannot show: newer features, parallax, animation, text, and sorting among sprites."""

import numpy as np
import pytest
from tiled_play import cases
from tiled_play.maps import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    filled,
    image_layer,
    layer,
    objects,
    pixels,
    properties,
    tag,
    thing,
    tileset,
    tmx,
    where,
)

PLAIN = tileset()
NO_HERO = ("--set", "Player.Sprite.enabled=false")
BLINKING = tileset(
    "plain",
    tag("tile", tag("animation", tag("frame", tileid=1, duration=100), tag("frame", tileid=2, duration=100)), id=0),
)


def sprite(y):
    """A yellow square three cells wide."""
    return {"at": [2, y], "components": {"Sprite": {"image": "plain.png", "frameSize": 8, "frame": 3, "scale": 3}}}


def view(folder, text, x, y):
    return folder.shot(text, "--origin", f"{x},{y}", "--size", "48x40", *NO_HERO)


@pytest.mark.parametrize(("mode", "box"), [("stretch", (0, 0, 32, 16)), ("preserve-aspect-fit", (8, 0, 24, 16))])
def test_tiles_can_be_drawn_at_the_size_of_the_grid(folder, mode, box):
    tiles = tileset(tilerendersize="grid", fillmode=mode)
    text = tmx(tiles, layer([[1, 0]]), width=2, height=1, tilewidth=32, tileheight=16)
    assert where(folder.shot(text, "--whole"), RED) == box


def test_an_object_can_keep_its_proportions(folder):
    text = tmx(tileset(fillmode="preserve-aspect-fit"), objects(thing(gid=1, x=4, y=36, width=16, height=32)))
    assert where(folder.shot(text, "--whole"), RED) == (4, 12, 20, 28)


def test_a_tile_can_be_part_of_an_image(folder):
    part = tag("tile", tag("image", source="plain.png"), id=0, x=12, y=0, width=8, height=4)
    tiles = tag("tileset", part, firstgid=1, name="parts", tilewidth=8, tileheight=4)
    picture = folder.shot(tmx(tiles, objects(thing(gid=1, x=0, y=4))), "--whole")
    assert (where(picture, GREEN), where(picture, BLUE), where(picture, RED)) == ((0, 0, 4, 4), (4, 0, 8, 4), None)


def test_a_json_image_repeats(folder):
    sky = {"type": "imagelayer", "image": "plain.png", "repeatx": True, "offsety": 3}
    size = {"width": 50, "height": 2, "tilewidth": 8, "tileheight": 8}
    game = folder.game({"type": "map", "orientation": "orthogonal", **size, "layers": [sky]}, name="town.tmj")
    assert where(pixels(game.picture(whole=True)), RED) == (0, 3, 392, 11)


@pytest.mark.parametrize(
    "far",
    [
        layer([[0, 0, 1]], parallaxx=0.5),
        objects(thing(gid=1, x=16, y=8), parallaxx=0.5),
        image_layer("plain", offsetx=16, offsety=0, parallaxx=0.5),
        tag("group", objects(thing(gid=1, x=16, y=8), parallaxx=0.25), parallaxx=2),
    ],
    ids=["tiles", "objects", "image", "group"],
)
def test_parallax_is_measured_from_the_origin_to_the_middle_of_the_view(folder, far):
    text = tmx(PLAIN, far, width=3, height=1, parallaxoriginx=24)
    assert where(view(folder, text, 0, 0), RED) == (16, 0, 24, 8)
    assert where(view(folder, text, 20, -5), RED) == (6, 5, 14, 13)


def test_a_repeated_image_fills_a_view_anywhere(folder):
    text = tmx(image_layer("noise", repeatx=1, repeaty=1))
    assert (view(folder, text, -6400 + 30, 64000 + 50) == view(folder, text, 30, 50)).all()
    assert len(np.unique(view(folder, text, 30, 50)[..., 0])) > 100


@pytest.mark.parametrize(
    "name",
    [
        "scaled-objects",
        "rotated-objects",
        "flips-of-oblong-tiles",
        "far-tile-offset",
        "object-alignments",
        "hexagonal-x-odd",
    ],
)
def test_a_view_is_a_part_of_the_whole_picture(folder, name):
    text = (cases.EXACT | cases.BLENDED | cases.TURNED)[name]
    whole = folder.shot(text, "--whole")
    ys, xs = np.nonzero(whole[..., 3] == 255)
    for x, y in zip(xs[[0, len(xs) // 2, -1]], ys[[0, len(ys) // 2, -1]], strict=True):
        part, expected = (
            folder.shot(text, "--origin", f"{x},{y}", "--size", "12x12", *NO_HERO),
            whole[y : y + 12, x : x + 12],
        )
        solid = expected[..., 3] == 255
        assert abs(part[: solid.shape[0], : solid.shape[1]] - expected)[solid].max() <= 2


@pytest.mark.parametrize(
    "shown", [layer(filled(1)), objects(thing(gid=1, x=0, y=20, width=20, height=20))], ids=["tiles", "objects"]
)
def test_animations_run(folder, shown):
    game, seen = folder.game(tmx(BLINKING, shown)), []
    for _ in range(3):
        seen.append(game.picture().getpixel((4, 4)))
        game.step(6)
    assert seen == [GREEN, BLUE, GREEN]


@pytest.mark.parametrize("kind", ["tiles", "objects"])
@pytest.mark.parametrize(
    ("z", "y", "top"), [(None, 1, YELLOW), (0, 1, RED), (0, 3, YELLOW), (1, 3, RED), (-1, 1, YELLOW)]
)
def test_z_sorts_a_layer_among_sprites(folder, kind, z, y, top):
    given = properties({} if z is None else {"z": z})
    rows = filled(0)
    rows[2][2] = 1
    tree = layer(rows, given) if kind == "tiles" else objects(given, thing(gid=1, x=16, y=24))
    anchored = sprite(y)
    anchored["components"]["Sprite"]["anchor"] = "center"
    assert folder.game(tmx(PLAIN, tree), anchored).picture().getpixel((20, 20)) == top


def test_an_image_with_a_z_covers_sprites(folder):
    text = tmx(image_layer("plain", properties({"z": 1}), repeatx=1, repeaty=1))
    assert folder.game(text, sprite(2)).picture().getpixel((20, 20)) == BLUE


def test_a_layer_ordered_by_hand_keeps_its_order_with_a_z(folder):
    pair = objects(properties({"z": 1}), thing(gid=1, x=0, y=12), thing(gid=2, x=0, y=8), draworder="index")
    assert folder.game(tmx(PLAIN, pair)).picture().getpixel((2, 6)) == GREEN


def test_shapes_show_only_in_a_whole_lone_map(folder):
    text = tmx(objects(thing(x=8, y=8, width=30, height=20), color="#ff0000"))
    assert where(folder.shot(text, "--whole"), RED) == (7, 7, 39, 29)
    assert where(view(folder, text, 0, 0), RED) is None


def test_objects_follow_a_map_that_is_seen_isometrically(folder):
    camera = {"at": [4, 1], "components": {"Camera": {"projection": "isometric", "bounded": False}}}
    game = folder.game(tmx(PLAIN, layer(filled(2)), objects(thing(gid=1, x=32, y=16))), camera)
    left, top, right, bottom = where(pixels(game.picture()), RED)
    assert (right - left, bottom - top) == (8, 8)
    assert ((left + right) // 2, (top + bottom) // 2) == (24, 20)


def text_box(folder, words, rotation=0, **style):
    written = thing(tag("text", words, color="#ff0000", **style), x=100, y=100, width=90, height=80, rotation=rotation)
    return where(folder.shot(tmx(objects(written), width=40, height=40), "--whole"), RED)


def test_text_is_aligned_in_its_box(folder):
    left, top, _, _ = text_box(folder, "Hello")
    _, _, right, bottom = text_box(folder, "Hello", halign="right", valign="bottom")
    middle = text_box(folder, "Hello", halign="center", valign="center")
    assert np.allclose([left, top, right, bottom], [100, 100, 190, 180], atol=5)
    assert np.allclose([middle[0] + middle[2], middle[1] + middle[3]], [290, 280], atol=4)


def test_text_wraps_grows_and_turns(folder):
    words = "one two three four five six"
    line, wrapped = text_box(folder, words), text_box(folder, words, wrap=1)
    assert line[2] > 190 >= wrapped[2]
    assert wrapped[3] > line[3]
    small, large, turned = text_box(folder, "Hi"), text_box(folder, "Hi", pixelsize=36), text_box(folder, "Hi", 180)
    assert large == tuple(100 + 3 * (edge - 100) for edge in small)
    assert turned == tuple(200 - edge for edge in (*small[2:], *small[:2]))


def test_a_missing_image_is_a_placeholder_in_play(folder):
    text = tmx(tag("imagelayer", tag("image", source="gone.png", width=20, height=10)))
    picture = view(folder, text, 0, 0)
    assert (picture != picture[-1, -1]).any(axis=2).sum() == 200
    assert not folder.shot(text, "--whole").any()
