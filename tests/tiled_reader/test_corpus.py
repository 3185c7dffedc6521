"""Maps that Tiled itself saved. The expected figures are those in the corpus's SOURCES.md."""

import json

import numpy as np
import pytest

from tilewright.core.files import Files
from tilewright.core.problems import Problems
from tilewright.formats import tiled

LAYER_TESTS = "pytiled-parser/layer_tests"
TWINS = ["all_layer_types", "b64_gzip", "b64_zstd", "infinite_map"]


@pytest.fixture
def read(corpus):
    def read(name, reader=tiled.read_map):
        problems = Problems()
        result = reader(name, Files(corpus / "tiled"), problems)
        assert [problem.code for problem in problems.sorted()] == (["missing-file"] if "b64_zstd" in name else [])
        assert not problems.errors
        return result

    return read


def layers_of(owner, kind):
    found = []
    for layer in owner.layers:
        found += [layer] if isinstance(layer, kind) else []
        found += layers_of(layer, kind) if isinstance(layer, tiled.GroupLayer) else []
    return found


def objects_of(tiled_map):
    return [placed for layer in layers_of(tiled_map, tiled.ObjectLayer) for placed in layer.objects]


def used(layer):
    return np.count_nonzero(layer.cells)


def total(layer):
    return (layer.cells & tiled.GID_MASK).sum()


def flipped(gids):
    return np.count_nonzero(np.asarray(gids) > tiled.GID_MASK)


def test_every_file_is_recognised_and_dumps_as_json(corpus, read):
    root = corpus / "tiled"
    paths = [path for path in root.rglob("*") if path.suffix in (".tmx", ".tsx", ".tx", ".json")]
    assert paths
    for name in (path.relative_to(root).as_posix() for path in paths):
        assert json.loads(json.dumps(read(name, tiled.dump)))["type"] == tiled.sniff(name, Files(root))


@pytest.mark.parametrize(
    ("name", "orientation", "side", "gid_sum"),
    [
        ("desert", "orthogonal", 40, 47054),
        ("isometric_grass_and_water", "isometric", 25, 4390),
        ("hexagonal-mini", "hexagonal", 20, 3421),
    ],
)
def test_full_maps(read, name, orientation, side, gid_sum):
    tiled_map = read(f"tiled-examples/{name}.tmx")
    (layer,) = tiled_map.layers
    assert (tiled_map.orientation, tiled_map.width, tiled_map.height) == (orientation, side, side)
    assert (used(layer), total(layer)) == (side * side, gid_sum)


def test_hexagons(read):
    tiled_map = read("tiled-examples/hexagonal-mini.tmx")
    assert (tiled_map.stagger_axis, tiled_map.stagger_index, tiled_map.hex_side_length) == ("y", "odd", 6)


def test_flips_and_shapes(read):
    tiled_map = read("tiled-examples/orthogonal-outside.tmx")
    layers, placed = {layer.name: layer for layer in tiled_map.layers}, objects_of(tiled_map)
    assert (tiled_map.width, tiled_map.height) == (45, 31)
    assert (total(layers["Ground"]), flipped(layers["Ground"].cells)) == (222518, 3)
    assert (used(layers["Fringe"]), flipped(layers["Fringe"].cells)) == (190, 48)
    assert (len(placed), flipped([each.gid for each in placed])) == (29, 4)
    assert {each.shape for each in placed} >= {"ellipse", "point", "polygon", "polyline"}


def test_old_tileset(read):
    tiled_map = read("tiled-examples/perspective_walls.tmx")
    assert (tiled_map.width, tiled_map.height) == (32, 32)
    assert [used(layer) for layer in tiled_map.layers] == [77, 1, 1]
    assert tiled_map.tilesets[0].tile_offset[0] < 0


def test_animation_and_tiles_cut_from_one_picture(read):
    tiled_map = read("tiled-examples/forest/forest.tmx")
    assert (tiled_map.width, tiled_map.height) == (40, 16)
    assert sum(map(used, layers_of(tiled_map, tiled.TileLayer))) == 22
    assert len(objects_of(tiled_map)) == 13
    assert tiled_map.tilesets[0].tiles[13].animation == ((10, 150), (11, 150))


def test_collection_and_templates(read):
    tiled_map = read("tiled-examples/sticker-knight/map/sandbox.tmx")
    placed = objects_of(tiled_map)
    assert (tiled_map.width, tiled_map.height, len(layers_of(tiled_map, tiled.ObjectLayer))) == (79, 45, 11)
    assert (len(placed), flipped([each.gid for each in placed])) == (114, 13)
    assert [each.shape for each in placed if each.template] == ["tile"] * 9


@pytest.mark.parametrize("name", ["b64/map.tmx", *(f"{twin}/map.{end}" for twin in TWINS for end in ("tmx", "json"))])
def test_encodings(read, name):
    layers = layers_of(read(f"{LAYER_TESTS}/{name}"), tiled.TileLayer)
    assert {(used(layer), total(layer)) for layer in layers} == {(48, 1176)}


def test_template_brings_a_tileset_that_the_map_does_not_list(corpus, read):
    name = "pytiled-parser/map_tests/template/map.json"
    tiled_map = read(name)
    assert sum(bool(placed.template) for placed in objects_of(tiled_map)) == 3
    assert len(tiled_map.tilesets) == len(json.loads((corpus / "tiled" / name).read_bytes())["tilesets"]) + 1


@pytest.mark.parametrize("twin", TWINS)
def test_twins_dump_alike(read, twin):
    from_xml, from_json = (read(f"{LAYER_TESTS}/{twin}/map.{end}", tiled.dump) for end in ("tmx", "json"))
    # Tiled wrote six significant digits of a fraction to the TMX, and fifteen to the JSON.
    assert from_xml == json.loads(json.dumps(from_json), parse_float=lambda text: float(f"{float(text):.6g}"))
