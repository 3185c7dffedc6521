"""GridMovement, FreeMovement and Walker against walls."""

import random

import pytest
from games import entity, room

HALL = ("#######", "#.....#", "#.###.#", "#.#.#.#", "#######")


def at(played, name="Player"):
    return played.entity(name)["at"]


def test_a_press_is_one_step_and_walls_stop_it(game):
    played = game(room(*HALL), entity("Player", (1, 1), GridMovement={}))
    trail = [played.press(way) or at(played) for way in ("up", "right", "down", "left", "down", "down", "down")]
    assert trail == [[1, 1], [2, 1], [2, 1], [1, 1], [1, 2], [1, 3], [1, 3]]


@pytest.mark.parametrize("tick_rate", [30, 60, 144])
@pytest.mark.parametrize("component", ["GridMovement", "FreeMovement", "Walker"])
def test_speed_is_cells_a_second_at_any_tick_rate(game, component, tick_rate):
    played = game(entity("Player", **{component: {"speed": 7}}), tickRate=tick_rate)
    played.play("hold right 2s")
    assert at(played) == [14, 0]


def test_each_player_steers_their_own(game):
    played = game(entity("Ann", GridMovement={}), entity("Bob", GridMovement={"player": 2}))
    played.play("player 2 press down\npress right")
    assert (at(played, "Ann"), at(played, "Bob")) == ([1, 0], [0, 1])


def test_a_diagonal_step_never_cuts_a_corner(game):
    played = game(room("...", "..#", "..."), entity("Player", GridMovement={"diagonal": True}))
    played.play("down right\npress down\nup right\nwait 30")
    assert at(played) == [1, 1]
    played.play("down right\npress down")
    assert at(played) == [1, 2]


def test_a_press_during_a_step_waits_unless_eager(game):
    played = game(entity("Player", GridMovement={"speed": 6, "eager": False}))
    played.play("press right\npress down\nexpect Player.Y == 0\nwait 10")
    assert at(played) == [1, 1]


def test_a_click_walks_round_walls_and_an_unreachable_one_does_nothing(game):
    played = game(room(*HALL), entity("Player", (1, 3), GridMovement={"speed": 60}))
    played.play("click 3,3\nwait 20\nexpect Player.Y == 3 and not Player.Moving\nclick 5,3\nwait 6")
    assert at(played) == [5, 2]
    played.step(10)
    assert at(played) == [5, 3]


@pytest.mark.parametrize(("solid_edges", "x"), [(True, 1), (False, 6)])
def test_the_maps_edge(game, solid_edges, x):
    played = game(room("..", solidEdges=solid_edges), entity("Player", GridMovement={}))
    played.press("right", 60)
    assert at(played) == [x, 0]


def test_any_solid_layer_blocks(game):
    layers = [{"tiles": ["1 1 1 1"]}, {"tiles": [". 0 . ."], "solid": False}, {"tiles": [". . . 0"], "visible": False}]
    played = game(entity("Map", Tilemap={"backgroundTiles": 1, "layers": layers}), entity("Player", GridMovement={}))
    played.press("right", 60)
    assert at(played) == [2, 0]


def test_free_movement_is_no_faster_diagonally(game):
    played = game(entity("Player", FreeMovement={"speed": 5}), entity("Start"))
    played.play("down up\nhold left 1s")
    assert played.read("distance(Player, Start)") == pytest.approx(5, abs=0.01)


def test_free_movement_slides_along_a_wall_into_the_corner(game):
    played = game(room(*HALL), entity("Player", (2, 1), FreeMovement={"size": 0.5}))
    played.play("down up\nhold right 2s")
    assert at(played) == [5.25, 0.75]


def test_free_movement_is_eased_into_an_opening(game):
    played = game(room(*HALL), entity("Player", (4.7, 1), FreeMovement={}))
    played.press("down", 60)
    assert at(played)[1] == 3.125


def test_isometric_controls_make_up_the_screens_up(game):
    played = game(entity("Player", FreeMovement={"isometricControls": True}))
    played.press("up", 30)
    x, y = at(played)
    assert x == y < 0


def test_a_walker_turns_back_at_walls(game):
    played = game(room("#...#"), entity("Rat", (2, 0), Walker={"speed": 1, "size": 1}))
    places = [played.step(60) or at(played, "Rat")[0] for _ in range(4)]
    assert places == pytest.approx([3, 2, 1, 2], abs=0.07)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_passes_through_a_wall_at_any_speed(game, seed):
    draw = random.Random(seed)
    # The diagonal wall touches only at its corners.
    rows = ["".join("#" if x + y == 9 else "." for x in range(10)) for y in range(10)]
    speeds = [draw.choice([1, 17, 59, 240, 1000]) for _ in range(12)]
    walkers = [entity("W", (2, 2), Walker={"direction": "random", "speed": speed, "size": 0}) for speed in speeds]
    movers = [entity("F", (2, 2), FreeMovement={"speed": speed, "size": draw.uniform(0.05, 1)}) for speed in speeds]
    steppers = [entity("G", (2, 2), GridMovement={"speed": speed, "diagonal": True}) for speed in speeds]
    played = game(room(*rows), *walkers, *movers, *steppers, seed=seed)
    for _ in range(25):
        first, second = draw.choices(["left", "right", "up", "down"], k=2)
        played.play(f"down {first}\nhold {second} {draw.randint(1, 12)}\nup {first}")
        for one in played.state()["entities"][1:]:
            x, y = (int((along + 0.5) // 1) for along in one["at"])
            assert x >= 0 and y >= 0 and x + y < 9, one


def test_step_actions_are_taken_in_turn(game):
    played = game(entity("Player", GridMovement={}))
    played.play("do Player Step right\ndo Player Step right\ndo Player Step down\nwait 15")
    assert at(played) == [2, 0]
    played.step(60)
    assert at(played) == [2, 1] and not played.read("Player.Moving")


def test_a_hold_does_not_end_a_down(game):
    played = game(entity("Player", FreeMovement={"speed": 6}))
    played.play("down right\nhold right 1\nwait 59")
    assert at(played) == [6, 0]


def test_a_walker_can_be_turned(game):
    played = game(entity("Rat", Walker={"direction": "up", "speed": 1}))
    played.play("wait 1s\ndo Rat TurnBack\nwait 3s\ndo Rat Set Walker.direction 180\nwait 1s")
    assert at(played, "Rat") == [-1, 2]
