"""Painting changes only the cells concerned, however they are written."""

import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard
from games import RED, cli_json, entity, read_json, strip

from tilewright.core.problems import Refused
from tilewright.modules.levels.level import Level
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.project.editing import levels
from tilewright.project.editing.outline import Outline
from tilewright.project.editing.tiled_tiles import TiledTiles
from tilewright.project.editing.typed_tiles import TypedTiles
from tilewright.timeline.staging import open_workspace, still_world

MAIN = "scenes/Main.json"
RAW = struct.pack("<4I", 1, 0, 2, 1)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
TMX = """<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"> <!-- mine -->\r
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">\r
<image source="t.png"/></tileset>\r
<layer name="L" width="2" height="2">{}</layer></map>"""
LEVEL = (
    "section description\n width = 3\n height = 2\nend section\nW:f:wall\nr:i:rat\n.:ground img=1\nQ\nWr "
    "\n...\n   \n...\n"
)


def painted(path, easel_of, *strokes):
    workspace = open_workspace(path)
    for stroke in strokes:
        with workspace.editing("Paint") as draft:
            easel_of(workspace).paint(draft, *stroke)
    workspace.save()
    return easel_of(workspace)


def typed(workspace):
    return TypedTiles(Outline(workspace, MAIN).roots[0], workspace.loaded.content)


def lone(workspace):
    content = workspace.loaded.content
    world = still_world(content, content.settings.start)
    if plans := [one.file for one in world.active(Level)]:
        return levels.LevelSquares(plans[0], content)
    return TiledTiles(world.active(Tilemap)[0].map, workspace.found.file)


@pytest.mark.parametrize(
    ("before", "cell", "word", "after"),
    [
        ([" 1  2", "10 11"], (1, 0), "12", [" 1 12", "10 11"]),
        (["1,2", "3,4"], (0, 1), "7h", ["1,2", "7h,4"]),
        (["1"], (2, 1), "5", ["1 . .", ". . 5"]),
        ([], (1, 0), "5", [". 5"]),
        (["1 2"], (9, 9), "", ["1 2"]),
    ],
)
def test_rows_of_numbers(folder, before, cell, word, after):
    painted(path := folder(entity("Map", Tilemap={"tiles": before})), typed, (0, [cell], word))
    assert read_json(path / MAIN)["entities"][0]["components"]["Tilemap"]["tiles"] == after


def test_a_legend_gets_a_character_for_a_new_tile_and_its_prefabs_can_be_painted(folder):
    tilemap = {"legend": {"#": 0, "$": [1, "Gem"]}, "tiles": ["###"]}
    path = folder(entity("Map", Tilemap=tilemap), prefabs={"Gem": {}})
    painted(path, typed, (0, [(0, 0)], "1"), (0, [(1, 0)], "$"), (0, [(2, 1)], "0"))
    saved = read_json(path / MAIN)["entities"][0]["components"]["Tilemap"]
    assert saved == {"legend": {"#": 0, "$": [1, "Gem"], "=": 1}, "tiles": ["=$#", "  #"]}


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\r\n1,0,\r\n2,1\r\n</data>',
        '<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="1"/></data>',
        *(
            f'<data encoding="base64" compression="{name}">\r\n {base64.b64encode(pack(RAW)).decode()}\r\n</data>'
            for name, pack in PACKERS.items()
        ),
    ],
    ids=["csv", "xml", *PACKERS],
)
def test_every_encoding_of_tiled(tmp_path, data):
    strip(RED, RED, RED).save(tmp_path / "t.png")
    (path := tmp_path / "a.tmx").write_bytes(TMX.format(data).encode())
    easel = painted(path, lone, (0, [(1, 0)], "2"), (0, [(0, 1)], ""))
    assert easel.words(0) == [["0", "2"], ["", "0"]]
    head, tail = TMX.split("{}")
    assert path.read_bytes().decode().startswith(head + data.partition(">")[0]) and path.read_text().endswith(tail)
    with pytest.raises(Refused, match="no tile"):
        painted(path, lone, (0, [(0, 0)], "3"))


def test_a_tiled_map_in_json(tmp_path):
    strip(RED, RED).save(tmp_path / "t.png")
    tileset = {
        "firstgid": 1,
        "name": "t",
        "image": "t.png",
        "tilewidth": 16,
        "tileheight": 16,
        "tilecount": 2,
        "columns": 2,
    }
    layer = {"type": "tilelayer", "name": "L", "width": 2, "height": 1, "data": [1, 0]}
    tiled = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16}
    (path := tmp_path / "a.tmj").write_text(text := json.dumps(tiled | {"tilesets": [tileset], "layers": [layer]}))
    painted(path, lone, (0, [(1, 0)], "1"))
    assert path.read_text() == text.replace("[1, 0]", "[1, 2]")


def test_a_thing_on_a_feature_is_a_placement_and_erasing_takes_only_its_own_layer(tmp_path):
    (path := tmp_path / "a.lvl").write_text(LEVEL)
    painted(
        path,
        lone,
        (levels.THINGS, [(0, 0), (2, 1)], "rat"),
        (levels.TRIGGERS, [(1, 1)], "3"),
        (levels.START, [(0, 1)], "start"),
    )
    dumped = cli_json("dump", path)
    assert [row["features"] for row in dumped["layout"]] == ["Wr ", "  r"] and dumped["description"]["start"] == "0, 1"
    assert dumped["placements"] == [{"name": "rat", "x": 0, "y": 0}]
    everywhere = [(x, y) for x in range(3) for y in range(2)]
    painted(path, lone, *((layer, everywhere, "") for layer in (levels.THINGS, levels.TRIGGERS, levels.START)))
    assert path.read_text() == LEVEL.replace("Wr ", "W  ")


def test_a_legend_with_no_empty_cell_gets_one_only_when_it_is_needed(folder):
    tilemap = {"legend": {" ": 1, ".": 2}, "tiles": ["  "]}
    painted(path := folder(entity("Map", Tilemap=tilemap)), typed, (0, [(0, 0)], "2"))
    assert read_json(path / MAIN)["entities"][0]["components"]["Tilemap"] == tilemap | {"tiles": [". "]}
