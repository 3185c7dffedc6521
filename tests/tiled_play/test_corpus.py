"""Real maps: their pictures against tmxrasterizer's, and a walk on each."""

import json
import shutil
import time
from xml.etree import ElementTree

import pytest
from PIL import Image
from tiled_play.maps import difference, pixels, rasterize, shot

import tilewright

EXAMPLES, LAYERS = "tiled/tiled-examples", "tiled/pytiled-parser/layer_tests"
FOREST, SANDBOX = f"{EXAMPLES}/forest/forest.tmx", f"{EXAMPLES}/sticker-knight/map/sandbox.tmx"
JSON_REPEAT = f"{LAYERS}/all_layer_types/map.json"
ROUNDING = 3
# How many pixels may differ by more than rounding: those of shapes' outlines.
ALLOWED = {
    f"{EXAMPLES}/desert.tmx": 0,
    f"{EXAMPLES}/hexagonal-mini.tmx": 0,
    f"{EXAMPLES}/perspective_walls.tmx": 0,
    f"{EXAMPLES}/isometric_grass_and_water.tmx": 0,
    f"{EXAMPLES}/orthogonal-outside.tmx": 5000,
    f"{LAYERS}/all_layer_types/map.tmx": 600,
    f"{LAYERS}/b64/map.tmx": 600,
    **{f"{LAYERS}/b64_{packing}/map.{kind}": 600 for packing in ("gzip", "zstd") for kind in ("tmx", "json")},
    f"{LAYERS}/infinite_map/map.tmx": 0,
    f"{LAYERS}/infinite_map/map.json": 0,
    "tiled/pytiled-parser/map_tests/template/map.json": 650,
}


def differing(ours, theirs, tmp_path):
    pictures = shot(ours, tmp_path / "ours.png", "--whole"), rasterize(theirs, tmp_path / "theirs.png")
    return (difference(*pictures) > ROUNDING).sum()


@pytest.mark.parametrize("name", ALLOWED)
def test_whole_pictures_match(corpus, tmp_path, name):
    assert differing(corpus / name, corpus / name, tmp_path) <= ALLOWED[name]


def test_json_images_repeat_as_xml_ones_do(corpus, tmp_path):
    """tmxrasterizer 1.8.2 ignores "repeatx" in JSON, so it is given the same map in XML."""
    assert json.loads((corpus / JSON_REPEAT).read_text())["layers"][-1]["repeatx"]
    assert differing(corpus / JSON_REPEAT, (corpus / JSON_REPEAT).with_suffix(".tmx"), tmp_path) <= 600


def test_tiles_cut_from_one_image_match_separate_images(corpus, tmp_path):
    """tmxrasterizer 1.8.2 is older than sub-rectangles, so it is given the tiles already cut out."""
    source = (corpus / FOREST).parent
    tileset = ElementTree.parse(source / "forest.tsx")
    for tile in tileset.iter("tile"):
        x, y, width, height = (int(tile.get(key)) for key in ("x", "y", "width", "height"))
        image, name = tile.find("image"), f"{tile.get('id')}.png"
        Image.open(source / image.get("source")).crop((x, y, x + width, y + height)).save(tmp_path / name)
        image.attrib = {"source": name}
    tileset.write(tmp_path / "forest.tsx")
    assert differing(corpus / FOREST, shutil.copy(corpus / FOREST, tmp_path), tmp_path) == 0


def test_objects_from_xml_templates_match_detached_ones(corpus, tmp_path):
    """tmxrasterizer 1.8.2 cannot read .tx files, so it is given the objects with their templates filled in."""
    source = (corpus / SANDBOX).parent
    tree = ElementTree.parse(corpus / SANDBOX)
    for one in tree.iter("object"):
        if template := one.attrib.pop("template", None):
            one.attrib = ElementTree.parse(source / template).find("object").attrib | one.attrib
    detached = ElementTree.tostring(tree.getroot(), "unicode").replace('source="', f'source="{source}/')
    (tmp_path / "detached.tmx").write_text(detached)
    assert differing(corpus / SANDBOX, tmp_path / "detached.tmx", tmp_path) == 0


@pytest.mark.parametrize("name", [*ALLOWED, JSON_REPEAT, FOREST, SANDBOX])
def test_the_hero_shows_and_walks(corpus, name):
    game = tilewright.load(corpus / name)
    game.step()
    unseen = tilewright.load(corpus / name, set={"Player.Sprite.enabled": False})
    unseen.step()
    assert (pixels(game.picture()) != pixels(unseen.picture())).any(axis=2).sum() > 80
    for control in ("right", "down", "left", "up"):
        before = game.entity("Player")["at"]
        game.press(control, 12)
        assert game.entity("Player")["at"] != before


def test_the_busiest_map_draws_sixty_frames_a_second(corpus):
    game = tilewright.load(corpus / SANDBOX)
    times = []
    for _ in range(30):
        game.press("right", 25)
        start = time.thread_time()
        game.picture()
        times.append(time.thread_time() - start)
    # The quickest frames, because a busy machine slows the others.
    assert sorted(times)[5] < 1 / 60
