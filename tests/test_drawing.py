"""What pictures show, by their pixels."""

import numpy as np
import pytest
from games import BLUE, CLEAR, GREEN, RED, WHITE, cli, entity, room, strip
from PIL import Image

from tilewright.core.kernels import kernel_mode
from tilewright.modules.sprites.framing import Framing
from tilewright.paint import crowds
from tilewright.paint.studio import Studio
from tilewright.timeline.opening import open_run

BLACK = (0, 0, 0, 255)
FILES = {
    "assets/tiles.png": strip(RED, GREEN, BLUE, WHITE),
    "assets/rows.png": strip(RED, GREEN, BLUE, WHITE, columns=1),
    "assets/corners.png": strip(RED, GREEN, BLUE, WHITE, columns=2, side=8),
}
CAMERA = entity("Camera", Camera={"background": "#000"})
MIDDLE = (32, 32)


@pytest.fixture
def scene(game):
    return lambda *entities, **more: game(*entities, files=FILES, view=[64, 64], **more)


def middle(played):
    return played.picture().getpixel(MIDDLE)


def corners(picture, left=24, top=24):
    return [picture.getpixel((left + x, top + y)) for y in (4, 12) for x in (4, 12)]


def box_of(picture, colour):
    ys, xs = np.nonzero((np.asarray(picture) == colour).all(axis=2))
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


def sprite(frame, at=(0, 0), **more):
    return entity("Thing", at, Sprite={"image": "tiles.png", "frame": frame, **more})


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("0", [RED, GREEN, BLUE, WHITE]),
        ("0h", [GREEN, RED, WHITE, BLUE]),
        ("0v", [BLUE, WHITE, RED, GREEN]),
        ("0d", [RED, BLUE, GREEN, WHITE]),
        ("0dh", [BLUE, RED, WHITE, GREEN]),
        (".", [CLEAR] * 4),
    ],
)
def test_tiles_flip(scene, cell, expected):
    picture = scene(entity("Map", Tilemap={"tilesets": ["corners.png"], "tiles": [cell]})).picture(whole=True)
    assert picture.size == (16, 16) and corners(picture, 0, 0) == expected


def test_further_tilesets_count_from_the_next_hundred_or_their_first(scene):
    tilesets = ["tiles.png", "rows.png", {"image": "tiles.png", "first": 500}]
    picture = scene(entity("Map", Tilemap={"tilesets": tilesets, "tiles": ["1 102 503"]})).picture(whole=True)
    assert [picture.getpixel((x, 8)) for x in (8, 24, 40)] == [GREEN, BLUE, WHITE]


def test_layers_lie_in_order_and_one_with_a_z_covers_sprites(scene):
    layers = [{"tiles": ["0 0 0"]}, {"tiles": [". 1 ."]}, {"tiles": [". . 2"], "z": 1}]
    played = scene(entity("Map", Tilemap={"tilesets": ["tiles.png"], "layers": layers}), sprite(3), sprite(3, (2, 0)))
    assert [played.picture(whole=True).getpixel((x, 8)) for x in (8, 24, 40)] == [WHITE, GREEN, BLUE]


def test_tiles_and_sprites_animate_by_the_games_time(scene):
    frames = {"frames": "0-2", "fps": 4}
    tiles = scene(entity("Map", Tilemap={"tilesets": ["tiles.png"], "tiles": ["0"], "animations": {"0": frames}}))
    sheet = scene(CAMERA, entity("Thing", Sprite={"image": "tiles.png", "animations": {"idle": frames}}))
    for played in (tiles, sheet):
        played.step()
        assert [played.step(15) or middle(played) for _ in range(3)] == [GREEN, BLUE, RED]


def test_auto_tiles_follow_their_neighbours(scene):
    shown = ", ".join({0: "0", 2: "2", 8: "3"}.get(sides, "0") for sides in range(16))
    tilemap = {"tilesets": ["tiles.png"], "tiles": ["0 0 1 0"], "autoTiles": {"0": shown}}
    picture = scene(entity("Map", Tilemap=tilemap)).picture(whole=True)
    assert [picture.getpixel((x, 8)) for x in (8, 24, 40, 56)] == [RED, BLUE, GREEN, WHITE]


def test_walk_plays_while_moving_and_a_chosen_animation_wins(scene):
    animations = {"idle": "0", "walk": "1", "die": {"frames": "2-3", "loop": False}}
    played = scene(entity("Player", Sprite={"image": "tiles.png", "animations": animations}, FreeMovement={}))
    steps = ("wait 1", "hold left 3", "wait 1", "do Player Play die\nhold left 2", "wait 5s")
    assert [played.play(lines) or middle(played) for lines in steps] == [RED, GREEN, RED, BLUE, WHITE]


def test_facing_picks_a_row(scene):
    played = scene(entity("Player", Sprite={"image": "rows.png", "facing": "rows"}, FreeMovement={}))
    assert [played.press(way) or middle(played) for way in ("left", "right", "up", "down")] == [GREEN, BLUE, WHITE, RED]


@pytest.mark.parametrize(
    ("keys", "way", "expected"),
    [
        ({"facing": "flip"}, "left", [GREEN, RED, WHITE, BLUE]),
        ({"facing": "flip"}, "right", [RED, GREEN, BLUE, WHITE]),
        ({"facing": "rotate"}, "down", [BLUE, RED, WHITE, GREEN]),
        ({"rotation": 180}, "left", [WHITE, BLUE, GREEN, RED]),
        ({"tint": "#ff00ff"}, "left", [RED, BLACK, BLUE, (255, 0, 255, 255)]),
    ],
)
def test_sprites_flip_turn_and_take_a_tint(scene, keys, way, expected):
    played = scene(entity("Player", Sprite={"image": "corners.png", **keys}, FreeMovement={}))
    played.press(way)
    assert corners(played.picture()) == expected


@pytest.mark.parametrize(("z", "expected"), [(0, RED), (1, GREEN)])
def test_what_is_lower_is_in_front_unless_z_says_otherwise(scene, z, expected):
    assert middle(scene(CAMERA, sprite(0, (0, 0.25)), sprite(1, z=z))) == expected


def test_scale_grows_from_the_feet_and_offset_shifts(scene):
    assert box_of(scene(CAMERA, sprite(0, scale=2, offset=[3, 1])).picture(), RED) == (19, 9, 51, 41)


def test_a_missing_picture_draws_a_placeholder(scene):
    picture = scene(CAMERA, entity("Thing", Sprite={"image": "lost.png"})).picture()
    assert len(set(corners(picture)) - {BLACK}) == 2


@pytest.mark.parametrize(
    ("x", "camera", "left"),
    [(10, {}, 24), (0, {}, 0), (19, {}, 48), (0, {"bounded": False}, 24), (10, {"bounds": [0, 0, 11, 9]}, 48)],
)
def test_the_camera_follows_within_its_bounds(scene, x, camera, left):
    floor = room(*["." * 20] * 9, tilesets=["tiles.png"])
    played = scene(floor, sprite(0, (x, 4)), entity("Eye", Camera={"follow": "Thing", **camera}))
    assert box_of(played.picture(), RED) == (left, 24, left + 16, 40)


def test_a_smooth_camera_trails_and_catches_up(scene):
    played = scene(
        entity("Player", Sprite={"image": "tiles.png", "frame": 0}, FreeMovement={}, Camera={"smoothing": 0.2})
    )
    played.press("right", 120)
    assert box_of(played.picture(), RED)[0] == 24 + 5 * 0.2 * 16
    played.step(120)
    assert box_of(played.picture(), RED)[0] == 24


def test_frames_between_ticks_are_between_the_places(folder):
    mover = entity("Thing", Sprite={"image": "tiles.png", "frame": 0}, Walker={"speed": 10})
    run = open_run(folder(CAMERA, mover, files=FILES, view=[64, 64], tickRate=10)).run
    run.step()
    views = [Studio(run.world).view(Framing(), part) for part in (0, 0.25, 1)]
    assert [view.draw.items()[0].x.tolist() for view in views] == [[24], [28], [40]]


def test_the_isometric_view_shows_the_same_world(folder, tmp_path):
    things = [sprite(2, (2, 0), anchor="center"), sprite(3, (0, 2), anchor="center")]
    path = folder(room("...", "...", "...", tilesets=["tiles.png"]), CAMERA, *things, files=FILES)
    words = ("shot", path, "-o", tmp_path / "a.png", "--size", "128x128", "--camera", "1,1")
    assert cli(*words, "--set", "Camera.Camera.projection=isometric").exit_code == 0
    picture = Image.open(tmp_path / "a.png").convert("RGBA")
    assert (box_of(picture, BLUE), box_of(picture, WHITE)) == ((88, 56, 104, 72), (24, 56, 40, 72))
    assert [picture.getpixel(point) for point in ((64, 43), (64, 85), (40, 43))] == [GREEN, GREEN, BLACK]


def test_an_isometric_wall_hides_what_is_behind_it(scene):
    def shown(at):
        walls = room("...", ".#.", "...", tilesets=["tiles.png"], wallHeight=2)
        played = scene(walls, entity("Eye", at, Camera={"projection": "isometric", "bounded": False}), sprite(2, at))
        return middle(played)

    red, green, blue, _ = shown((0, 0))
    assert red > green == blue == 0 and shown((2, 2)) == BLUE


@pytest.mark.parametrize(
    ("written", "meant"),
    [("{score:06} {Game.name}", "000042 Жук"), ("{score / 8:.1}", "5.2"), ("{Ghost.X}{score > 1}", "?true")],
)
def test_text_shows_values(game, written, meant):
    def picture(words):
        played = game(entity("Hud", Text={"text": words}), prefabs={"Ghost": {}}, vars={"score": 42, "name": "Жук"})
        return played.picture(size=(120, 20)).tobytes()

    assert picture(written) == picture(meant) != picture("")


def test_text_keeps_to_its_anchor_and_is_left_out_of_a_whole_map(scene):
    hud = entity("Hud", Text={"text": "Hi", "anchor": "bottomRight", "color": "#00f"})
    played = scene(room(*["...."] * 4, tilesets=["tiles.png"]), hud)
    left, top, right, bottom = box_of(played.picture(), BLUE)
    assert 48 < left < right < 64 and 48 < top < bottom < 64
    assert played.picture(whole=True).getcolors() == [(64 * 64, GREEN)]


@pytest.mark.skipif(kernel_mode() != "compiled", reason="only compiled kernels paint crowds their own way")
def test_a_crowd_is_painted_as_its_sprites_are_one_by_one(game, monkeypatch):
    looks = {"image": "builtin:hero.png", "frame": 2}
    kinds = {"a": looks, "b": looks | {"scale": 2}, "c": looks | {"tint": "#ffffff80"}, "d": looks | {"scale": 3}}
    prefabs = {name: {"components": {"Sprite": one, "Walker": {"direction": "random"}}} for name, one in kinds.items()}
    layers = [{"tiles": ["aaaab" * 3] * 12}] * 40 + [{"tiles": ["", "", "", "", "", ".....cd"]}]
    played = game(entity("Map", Tilemap={"legend": {name: name for name in kinds}, "layers": layers}), prefabs=prefabs)
    played.step(20)
    calls, paint = [], crowds.CrowdPainter.paint
    monkeypatch.setattr(crowds.CrowdPainter, "paint", lambda *given: calls.append(paint(*given)))
    together = played.picture(size=(203, 171)).tobytes()
    monkeypatch.setattr(crowds, "_FEWEST", 10**9)
    assert len(calls) == 2 and played.picture(size=(203, 171)).tobytes() == together


@pytest.mark.parametrize(("settings", "side"), [({}, 8), ({"cellSize": 24}, 24)])
def test_tiles_are_cut_by_tile_size_and_drawn_at_the_cell_size(scene, settings, side):
    tilemap = {"tilesets": ["corners.png"], "tileSize": 8, "tiles": ["3 2"]}
    picture = scene(entity("Map", Tilemap=tilemap), **settings).picture(whole=True)
    assert (box_of(picture, WHITE), box_of(picture, BLUE)) == ((0, 0, side, side), (side, 0, 2 * side, side))


def test_variants_vary_the_look_and_not_the_map(scene):
    played = scene(room(*["." * 8] * 8, tilesets=["tiles.png"], variants={"1": "2-3"}))
    assert {colour for _, colour in played.picture(whole=True).getcolors()} == {BLUE, WHITE}


def test_isometric_tiles_are_drawn_as_they_are_on_a_diamond_grid(scene):
    tilemap = {"tilesets": ["tiles.png"], "isometricTiles": True, "tiles": ["0 . . 1"]}
    picture = scene(CAMERA, entity("Map", Tilemap=tilemap)).picture(size=(128, 128))
    red, green = np.array(box_of(picture, RED)), np.array(box_of(picture, GREEN))
    assert (red[2:] - red[:2]).tolist() == [16, 16] and (green - red).tolist() == [24, 12, 24, 12]


def test_face_aim_turns_to_the_aim_and_not_the_way_walked(scene):
    played = scene(entity("Player", Sprite={"image": "rows.png", "facing": "rows"}, FreeMovement={"faceAim": True}))
    played.play("aim 0,-9\nhold right 3")
    assert middle(played) == WHITE
