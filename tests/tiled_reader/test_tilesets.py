import json

import pytest
from tiled_reader.samples import JSON_SHEET, SHEET, objects, tile_layer, tmj, tmx

COLLECTION = """<tileset firstgid="9" name="props" tilewidth="32" tileheight="16">
<tile id="0"><image source="sheet.png"/></tile>
<tile id="5" x="8" y="4" width="6" height="10"><image source="sheet.png"/></tile>
</tileset>"""


@pytest.mark.parametrize(
    "text",
    [
        '<tileset tilewidth="8" tileheight="8" margin="2" spacing="1"><tileoffset x="-4" y="3"/>'
        '<image source="..\\art\\Spaced.PNG"/></tileset>',
        '{"tilewidth": 8, "tileheight": 8, "margin": 2, "spacing": 1, "tileoffset": {"x": -4, "y": 3},'
        '"image": "../art/spaced.png"}',
    ],
    ids=["xml", "json"],
)
def test_an_external_tileset_is_cut_by_margin_and_spacing(folder, text):
    folder.picture("art/spaced.png", 30, 21)
    folder.write("sets/spaced.tsx", text)
    (tileset,) = folder.read(tmx(tilesets='<tileset firstgid="3" source="../sets/spaced.tsx"/>'), "maps/a.tmx").tilesets
    assert (tileset.first_gid, tileset.file, tileset.image.file) == (3, "sets/spaced.tsx", "art/spaced.png")
    assert (tileset.columns, tileset.tile_count, tileset.tile_offset) == (3, 6, (-4, 3))


def test_a_collection_has_gaps_and_parts_of_pictures(folder):
    sheet, props = folder.read(tmx(tile_layer("8,9,14,0"), COLLECTION + SHEET)).tilesets
    assert (sheet.name, sheet.file, props.image, props.tile_count) == ("sheet", None, None, 2)
    assert {tile.id: tile.rect for tile in props.tiles.values()} == {0: (0, 0, 32, 16), 5: (8, 4, 6, 10)}


def test_a_gid_in_a_gap_is_reported_and_emptied(folder):
    tiled_map, (problem,) = folder.attempt(tmx(tile_layer("8,10,14,10"), SHEET + COLLECTION))
    assert tiled_map.layers[0].cells.tolist() == [[8, 0], [14, 0]]
    assert problem.message == "no tileset has the gid 10, used in cell 1, 0 and 1 more"


def test_a_tile_object_with_no_size_has_that_of_its_tile(folder):
    (placed,) = folder.read(tmx(objects('<object gid="14"/>'), COLLECTION)).layers[0].objects
    assert (placed.shape, placed.width, placed.height) == ("tile", 6, 10)


def test_class_animation_and_collision(folder):
    written = """<tile id="2" type="Lava"><objectgroup><object width="8" height="3"/></objectgroup>
    <animation><frame tileid="2" duration="90"/><frame tileid="7" duration="30"/></animation></tile></tileset>"""
    tile = folder.read(tmx(tilesets=SHEET.replace("</tileset>", written))).tilesets[0].tiles[2]
    assert (tile.class_name, tile.animation) == ("Lava", ((2, 90), (7, 30)))
    assert [(shape.shape, shape.width, shape.height) for shape in tile.collision] == [("rectangle", 8, 3)]


def test_old_json_tile_tables(folder):
    tables = {
        "tiles": {"1": {"type": "Door"}},
        "tileproperties": {"1": {"Key": "3"}},
        "tilepropertytypes": {"1": {"Key": "int"}},
    }
    tile = folder.read(tmj(tilesets=[JSON_SHEET | tables])).tilesets[0].tiles[1]
    assert (tile.class_name, tile.properties["Key"].node.value) == ("Door", 3)


def test_a_missing_picture_is_a_warning_and_keeps_the_cells(folder):
    tiled_map, (problem,) = folder.attempt(tmx(tile_layer("1,40,0,0"), SHEET.replace("sheet.png", "shete.png")))
    assert (problem.severity, problem.help) == ("warning", 'did you mean "sheet.png"?')
    assert (tiled_map.layers[0].cells[0, 1], tiled_map.tilesets[0].tile_count) == (40, 40)


def test_a_missing_tileset_is_one_problem_however_many_cells_use_it(folder):
    problem = folder.problem(tmx(tile_layer("1,2,3,4"), '<tileset firstgid="1" source="gone.tsx"/>'))
    assert (problem.severity, problem.code, problem.line) == ("error", "missing-file", 2)


def test_a_picture_of_another_width_is_a_warning(folder):
    problem = folder.problem(tmj(tilesets=[JSON_SHEET | {"columns": 5}]))
    assert (problem.severity, problem.code) == ("warning", "picture-size")


def test_a_problem_in_a_tileset_names_that_file(folder):
    folder.write("bad.tsj", json.dumps(JSON_SHEET | {"margin": -1}))
    problem = folder.problem(tmx(tilesets='<tileset firstgid="1" source="bad.tsj"/>'))
    assert (problem.file, problem.code) == ("bad.tsj", "out-of-range")
