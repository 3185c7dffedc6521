"""A Tiled map as a scene's Tilemap: what blocks the way, and the entities that its objects become."""

import pytest
from tiled_play.cases import GRIDS
from tiled_play.maps import RED, H, chunks, filled, layer, objects, pixels, properties, tag, thing, tileset, tmx, where

import tilewright

PLAYER = {"name": "Player", "at": [0, 0], "components": {"GridMovement": {}}}
SLIME = {
    "vars": {"gold": 1, "friend": ""},
    "components": {"Sprite": {"z": 2}, "FreeMovement": {"player": 0}, "Camera": {"enabled": False}},
}
SHAPED = objects(thing(x=0, y=0, width=4, height=4))
SOLID, OPEN = properties({"solid": True}), properties({"solid": False})
ROW = [[1, 1, 1, 2, 1, 1]]
ONE_WALL = [[0, 0, 0, 2, 0, 0]]


def second_tile(*inner, **attributes):
    return tileset("plain", tag("tile", *inner, id=1, **attributes))


@pytest.mark.parametrize(
    ("parts", "stop"),
    [
        pytest.param([tileset(), layer(ROW)], 5, id="plain"),
        pytest.param([second_tile(SHAPED), layer(ROW)], 2, id="collision-shape"),
        pytest.param([second_tile(SHAPED), layer([[1, 1, 1, 2 | H, 1, 1]])], 2, id="flipped"),
        pytest.param([second_tile(SOLID), layer(ROW)], 2, id="solid-tile"),
        pytest.param([second_tile(OPEN, SHAPED), layer(ROW)], 5, id="tile-says-no"),
        pytest.param([tileset(), layer(ONE_WALL, SOLID)], 2, id="solid-layer"),
        pytest.param([tileset(), layer(ONE_WALL, SOLID, visible=0)], 2, id="hidden-layer"),
        pytest.param([tileset(), tag("group", SOLID, layer(ONE_WALL))], 2, id="solid-group"),
        pytest.param([second_tile(SHAPED), layer(ROW, OPEN)], 5, id="layer-says-no"),
        pytest.param([second_tile(SHAPED), objects(SOLID, thing(gid=2, x=24, y=8))], 5, id="objects-never-block"),
    ],
)
def test_what_blocks(folder, parts, stop):
    game = folder.game(tmx(*parts, height=1), PLAYER)
    game.press("right", 90)
    assert game.entity("Player")["at"] == [stop, 0]


def test_cells_of_an_infinite_map_keep_their_negative_numbers(folder):
    game = folder.game(tmx(second_tile(SOLID), chunks((-4, 0, [[1, 2, 1, 1, 1, 1]])), infinite=1), PLAYER)
    game.press("left", 90)
    assert game.entity("Player")["at"] == [-2, 0]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("cell", [(2, 3), (3, 2)])
def test_objects_become_entities_in_the_cell_that_they_are_drawn_in(folder, grid, cell):
    size = GRIDS[grid].get("tilewidth", 8), GRIDS[grid].get("tileheight", 8)
    tiles, rows = tileset(tilerendersize="grid"), filled(0)
    rows[cell[1]][cell[0]] = 1
    left, top, right, bottom = where(folder.shot(tmx(tiles, layer(rows), **GRIDS[grid]), "--whole"), RED)
    middle, corner, foot, box = ((left + right) / 2, (top + bottom) / 2), (left, top), (left, bottom), size
    if grid == "isometric":
        # Objects are measured along the cells' sides there, in tile heights.
        middle, corner, foot = ((8 * (cell[0] + part), 8 * (cell[1] + part)) for part in (0.5, 0, 1))
        box = (8, 8)
    placed = objects(
        thing(tag("point"), name="Point", type="Slime", x=middle[0], y=middle[1]),
        thing(name="Box", type="Slime", x=corner[0], y=corner[1], width=box[0], height=box[1]),
        thing(name="Tall", type="Slime", gid=1, x=foot[0], y=foot[1], width=size[0], height=3 * size[1]),
    )
    game = folder.game(tmx(tiles, placed, **GRIDS[grid]), Slime=SLIME)
    assert [game.entity(name)["at"] for name in ("Point", "Box", "Tall")] == [list(cell)] * 3


def test_offsets_and_rotation_move_an_entity(folder):
    turned = thing(type="Slime", x=8, y=0, width=24, height=8, rotation=90)
    game = folder.game(tmx(tag("group", objects(turned, offsetx=8), offsety=16)), Slime=SLIME)
    assert game.entity("Slime")["at"] == [1, 3]


def test_a_class_can_come_from_a_template_or_a_tile(folder):
    folder.write("slime.tx", tag("template", thing(properties({"gold": 5, "speed": 2}), type="Slime")))
    tiles = second_tile(properties({"gold": 7, "solid": True}), type="Slime")
    placed = objects(
        thing(properties({"speed": 3}), name="A", template="slime.tx"),
        thing(name="B", gid=2),
        thing(properties({"gold": 8}), name="C", gid=2),
        thing(name="D", **{"class": "Slime"}),
        thing(name="E", type="Unknown"),
    )
    game = folder.game(tmx(tiles, placed), Slime=SLIME)
    assert [game.read(f"{name}.gold") for name in "ABCD"] == [5, 7, 8, 1]
    assert (game.read("A.FreeMovement.speed"), game.read("count(@Slime)"), game.warnings) == (3, 4, [])


def test_an_object_that_became_an_entity_is_not_drawn_with_the_map(folder):
    placed = objects(thing(gid=1, type="Ghost", x=0, y=8), thing(gid=1, type="Scenery", x=16, y=8))
    assert where(pixels(folder.game(tmx(tileset(), placed), Ghost={}).picture()), RED) == (16, 0, 24, 8)


@pytest.mark.parametrize(
    ("given", "component", "key", "value"),
    [
        ({"FreeMovement.speed": 2.5}, "FreeMovement", "speed", 2.5),
        ({"speed": "7"}, "FreeMovement", "speed", 7),
        ({"faceAim": True}, "FreeMovement", "faceAim", True),
        ({"FreeMovement": {"size": 2}}, "FreeMovement", "size", 2),
        ({"FreeMovement": {"size": 2}}, "FreeMovement", "player", 0),
        ({"GridMovement.diagonal": True}, "GridMovement", "diagonal", True),
        ({"tint": ("color", "#80112233")}, "Sprite", "tint", "#11223380"),
        ({"Sprite": {"tint": ("color", "#80112233")}}, "Sprite", "tint", "#11223380"),
        ({"tint": ("color", ""), "image": ("file", "")}, "Sprite", "image", None),
        ({"image": ("file", "../plain.png")}, "Sprite", "image", "plain.png"),
        ({"follow": ("object", 2)}, "Camera", "follow", "Queen"),
        ({"follow": ("object", 0)}, "Camera", "follow", None),
    ],
)
def test_properties_override_the_prefab(folder, given, component, key, value):
    placed = objects(thing(properties(given), id=1, type="Slime"), thing(id=2, name="Queen", type="Slime"))
    game = folder.game(tmx(placed), name="levels/town.tmx", Slime=SLIME)
    assert game.entity("Slime")["components"][component][key] == value
    assert (game.read("Queen.FreeMovement.speed"), game.warnings) == (5, [])


@pytest.mark.parametrize(
    ("given", "severity", "words"),
    [
        ({"sped": 2}, "warning", "speed"),
        ({"Sprite.tnt": 2}, "warning", "Sprite.tint"),
        ({"speed": "fast"}, "error", "fast"),
        ({"speed": -1}, "error", "-1"),
        ({"FreeMovement": {"size": "big"}}, "error", "big"),
        ({"image": ("file", "gone.png")}, "warning", "gone.png"),
        ({"follow": ("object", 9)}, "error", "not in the map"),
        ({"follow": ("object", 2)}, "error", "has no name"),
    ],
)
def test_mistakes_are_reported_in_the_map(folder, given, severity, words):
    placed = objects(thing(id=2), thing("\n", properties(given), id=1, type="Slime"))
    (problem,) = tilewright.check(folder.write_game(tmx(placed), Slime=SLIME))
    assert (problem.file, problem.line, problem.severity) == ("town.tmx", 3, severity)
    assert words in f"{problem.message} {problem.help}"
