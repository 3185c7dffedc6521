"""The hero that a lone map is given."""

import pytest
from tiled_play.cases import GRIDS
from tiled_play.maps import RED, chunks, filled, layer, objects, pixels, properties, tag, thing, tileset, tmx, where

PLAIN = tileset()
WALLED = tileset("plain", tag("tile", properties({"solid": True}), id=1))


def start(folder, *parts, **attributes):
    return folder.walk(tmx(*parts, **attributes)).entity("Player")["at"]


@pytest.mark.parametrize("grid", GRIDS)
def test_it_walks_every_way_on_every_grid(folder, grid):
    game = folder.walk(tmx(PLAIN, layer(filled(1)), **GRIDS[grid]))
    places = [game.entity("Player")["at"]]
    for control in ("left", "up", "right", "down"):
        game.press(control, 8)
        places.append(game.entity("Player")["at"])
    assert len({(round(x, 2), round(y, 2)) for x, y in places}) == 4
    assert places[0] == [3, 2] == pytest.approx(places[-1], abs=0.01)


@pytest.mark.parametrize("marked", [{"name": "player-start"}, {"type": "Spawn"}])
def test_it_starts_at_an_object_named_like_a_start(folder, marked):
    assert start(folder, PLAIN, layer(filled(1)), objects(thing(x=12, y=36, **marked))) == [1, 4]


def test_it_starts_neither_in_a_wall_nor_walled_in(folder):
    rows = filled(2)
    rows[2][3] = rows[0][0] = rows[0][1] = 1
    assert start(folder, WALLED, layer(rows)) == [1, 0]


def test_it_starts_on_tiles_however_far_they_are_from_the_middle(folder):
    islands = chunks((-400, -300, filled(1, 3, 3)), (500, 300, [[0]]))
    assert start(folder, PLAIN, islands, infinite=1) == [-398, -298]


def test_it_can_reach_a_layer_that_is_offset(folder):
    game = folder.walk(tmx(PLAIN, layer(filled(1), offsetx=32, offsety=0)))
    assert game.entity("Player")["at"] == [4, 2]
    game.press("right", 50)
    assert game.entity("Player")["at"][0] == pytest.approx(9, abs=0.01)


@pytest.mark.parametrize(("cell", "height"), [(8, 16), (32, 32), (64, 64)])
def test_it_is_about_as_tall_as_a_cell(folder, cell, height):
    ground = tileset(tilerendersize="grid"), layer(filled(1, 40, 30))
    picture = pixels(folder.walk(tmx(*ground, width=40, height=30, tilewidth=cell, tileheight=cell)).picture())
    left, top, right, bottom = where(picture, RED)
    rows = (picture[top:bottom, left:right] != RED).any(axis=(1, 2)).sum()
    assert 0.75 * height <= rows <= height


def test_a_map_with_nothing_in_it_can_be_played(folder):
    game = folder.walk(tmx(infinite=1, width=0, height=0))
    game.press("right", 10)
    assert game.entity("Player")["at"][0] > 0
    assert game.picture().size == (640, 360)


def test_the_view_follows_it_over_an_infinite_map_of_objects(folder):
    game = folder.walk(tmx(PLAIN, objects(thing(gid=1, x=0, y=8)), infinite=1))
    before = where(pixels(game.picture()), RED)
    game.press("right", 100)
    assert where(pixels(game.picture()), RED)[0] == before[0] - 80
