import json

import pytest
from tiled_reader.samples import SHEET, objects, packed, tile_layer, tmj, tmx

from tilewright.core.files import Files
from tilewright.formats import tiled

RICH = tmx(
    '<properties><property name="café" type="float" value="1e25"/></properties>'
    + f'<group name="Up" tintcolor="#40112233">{tile_layer(packed([1, 2, 0, 8], "zlib"), "base64", "zlib")}</group>'
    + '<imagelayer repeaty="1" offsetx="2.5"><image source="sheet.png"/></imagelayer>\n'
    + objects('<object gid="2"/><object><polygon points="0,0 1,2"/></object><object><text>Hi</text></object>')
)


def test_defaults_are_filled_in(folder):
    assert folder.dump(tmx(tile_layer("1,2,3,4")))["layers"] == [
        {"id": 0, "name": "floor", "class": "", "type": "tilelayer", "visible": True, "opacity": 1, "properties": []}
        | {"offsetx": 0, "offsety": 0, "parallaxx": 1, "parallaxy": 1}
        | {"startx": 0, "starty": 0, "width": 2, "height": 2, "data": [1, 2, 3, 4]}
    ]


def test_a_dump_is_a_json_map_that_dumps_alike(folder):
    dumped = folder.dump(RICH)
    assert folder.dump(json.dumps(dumped), "again.tmj") == dumped
    assert dumped["layers"][0]["tintcolor"] == "#40112233"
    assert json.dumps(dumped["properties"][0]["value"]) == "1e+25"


def test_pictures_are_named_from_the_dumped_file(folder):
    in_folder = SHEET.replace("sheet.png", "../sheet.png")
    assert folder.dump(in_folder, "sets/a.tsx")["image"] == "../sheet.png"
    template = folder.dump('<template><tileset firstgid="1" source="sets/a.tsx"/><object gid="2"/></template>', "a.tx")
    assert (template["type"], template["tileset"]["image"], template["object"]["gid"]) == ("template", "sheet.png", 2)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: "\n " + text.replace("\n", " \r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace('"orthogonal"', '" Orthogonal "').replace('"float"', '"Float"'),
        lambda text: text.replace("map", "Map").replace("offsetx", "offsetX").replace("group", "GROUP"),
    ],
    ids=["bom", "utf-16", "utf-16-be", "cp1252", "crlf and spaces", "cr", "case of values", "case of names"],
)
def test_ordinary_variants(folder, resave):
    dumped = folder.dump(RICH)
    as_json = json.dumps(dumped, indent=1, ensure_ascii=False)
    assert [folder.dump(resave(text)) for text in (RICH, as_json)] == [dumped, dumped]


def test_prolog_and_single_quotes(folder):
    prolog = '<?xml version="1.0"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n<!-- <tileset> -->\n'
    assert folder.dump(prolog + RICH.replace('="', " = '").replace('"', "'")) == folder.dump(RICH)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.xml", tmx(), "map"),
        ("a.tmx", SHEET, "tileset"),
        ("a.json", tmj(), "map"),
        ("a.json", '{"infinite": false, "layers": [{"type": "tileset", "data": [1,', "map"),
        ("a.json", '{"object": {}, "type": "template"}', "template"),
        ("a.json", '{"format": 1, "type": "map"}', None),
        ("a.json", "[1]", None),
        ("a.TSX", "", "tileset"),
    ],
    ids=range(8),
)
def test_sniff(folder, name, text, kind):
    assert tiled.sniff(folder.write(name, text), Files(folder.root)) == kind
