import json

import pytest
from tiled_reader.samples import SHEET, objects, tmj, tmx

from tilewright.formats import tiled


@pytest.fixture
def crate(folder):
    """A flipped tile template, in a folder of its own, whose tile is the third of a tileset."""
    folder.write("sheet.tsx", SHEET)
    folder.write(
        "kit/crate.tx",
        f"""<template><tileset firstgid="1" source="../sheet.tsx"/>
        <object name="crate" type="Prop" gid="{3 | tiled.FLIPPED_VERTICALLY}" width="12" height="9" rotation="90">
        <properties><property name="loot" value="rope"/><property name="mass" type="int" value="4"/></properties>
        </object></template>""",
    )
    return objects('<object template="kit/crate.tx"/>')


def values(owner):
    return {name: item.node.plain() for name, item in owner.properties.items()}


def test_shapes(folder):
    inner = ["", "<ellipse/>", "<point/>", '<polygon points="0,0 4,-1.5  2 , 1e1"/>', '<polyline points="0,0 1,1"/>']
    placed = folder.read(tmx(objects(*(f"<object>{each}</object>" for each in inner)))).layers[0].objects
    assert [each.shape for each in placed] == ["rectangle", "ellipse", "point", "polygon", "polyline"]
    assert placed[3].points == ((0, 0), (4, -1.5), (2, 10))


def test_a_long_run_of_spaces_between_points(folder):
    body = objects(f'<object><polyline points="0,0{" " * 500_000}1,1"/></object>')
    assert folder.read(tmx(body)).layers[0].objects[0].points == ((0, 0), (1, 1))


def test_text(folder):
    body = objects('<object><text bold="1" halign="right" color="#ff0000">a &lt; b\r\n<![CDATA[&]]></text></object>')
    text = folder.read(tmx(body)).layers[0].objects[0].text
    assert (text.text, text.bold, text.horizontal_alignment, text.color) == ("a < b\n&", True, "right", 0xFF0000FF)
    assert (text.pixel_size, text.kerning) == (16, True)


@pytest.mark.parametrize("key", ["type", "class"])
def test_class_under_either_name(folder, key):
    assert folder.read(tmx(objects(f'<object {key}="Door"/>'))).layers[0].objects[0].class_name == "Door"


def test_an_object_overrides_its_template(folder, crate):
    body = objects(
        '<object template="kit/crate.tx" x="5" name="big" width="20" height="21" rotation="0" gid="1">'
        '<properties><property name="mass" type="int" value="9"/></properties></object>'
    )
    (big,) = folder.read(tmx(body)).layers[0].objects
    assert (big.name, big.class_name, big.x, big.width, big.rotation, big.gid) == ("big", "Prop", 5, 20, 0, 1)
    assert values(big) == {"loot": "rope", "mass": 9}


@pytest.mark.parametrize(
    ("tilesets", "first_gids", "gid"),
    [
        (SHEET + '<tileset firstgid="50" source="sheet.tsx"/>', [1, 50], 52),
        (SHEET, [1, 9], 11),
        ('<tileset firstgid="1" source="sheet.tsx"/>' + SHEET.replace('gid="1"', 'gid="3"'), [1, 3, 11], 13),
    ],
    ids=["listed", "not listed", "overlapped by the next"],
)
def test_a_template_tile_gets_a_gid_of_the_map(folder, crate, tilesets, first_gids, gid):
    tiled_map = folder.read(tmx(crate, tilesets))
    (placed,) = tiled_map.layers[0].objects
    assert [tileset.first_gid for tileset in tiled_map.tilesets] == first_gids
    assert (placed.gid, placed.width, placed.rotation) == (gid | tiled.FLIPPED_VERTICALLY, 12, 90)


def test_a_json_template_that_names_itself(folder):
    folder.write("ring.tj", json.dumps({"type": "template", "object": {"ellipse": True, "template": "ring.tj"}}))
    assert folder.read(tmx(objects('<object template="ring.tj"/>'))).layers[0].objects[0].shape == "ellipse"


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("string", "007", "007"),
        ("int", "-12", -12),
        ("float", "2", 2.0),
        ("bool", "true", True),
        ("color", "#80aabbcc", "#80aabbcc"),
        ("color", "", ""),
        ("file", "../../never opened.txt", "../../never opened.txt"),
        ("object", "6", 6),
    ],
)
def test_typed_properties(folder, kind, written, value):
    as_xml = tmx(f'<properties><property name="It" type="{kind}" value="{written}"/></properties>')
    as_json = tmj(properties=[{"name": "It", "type": kind, "value": value}])
    for text in (as_xml, as_json):
        found = folder.read(text).properties["It"]
        assert (found.type, found.node.value, type(found.node.value)) == (kind, value, type(value))


def test_a_property_of_several_lines(folder):
    body = '<properties><property name="sign">Keep\nout</property></properties>'
    assert values(folder.read(tmx(body))) == {"sign": "Keep\nout"}


def test_classes_and_lists_read_alike_in_both_syntaxes(folder):
    as_xml = tmx("""<properties><property name="chest" type="class" propertytype="Chest"><properties>
    <property name="Lock" type="class"><properties><property name="pins" type="int" value="3"/></properties></property>
    <property name="loot" type="list"><item value="gem"/><item type="int" value="5"/></property>
    <property name="data" type="list"/>
    </properties></property></properties>""")
    loot = [{"type": "string", "value": "gem"}, {"type": "int", "value": 5}]
    members = {"Lock": {"pins": 3}, "loot": loot, "data": []}
    as_json = tmj(properties=[{"name": "chest", "type": "class", "propertytype": "Chest", "value": members}])
    for text in (as_xml, as_json):
        assert values(folder.read(text)) == {"chest": {"Lock": {"pins": 3}, "loot": ["gem", 5], "data": []}}
        assert folder.dump(text)["properties"] == json.loads(as_json)["properties"]
