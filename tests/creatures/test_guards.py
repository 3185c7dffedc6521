import pytest
from games import entity, room

YARD = room("###########", "#.........#", "#...#.....#", "#...#.....#", "#.........#", "###########")
LOG = {"on": "Arrived", "do": "Game Set seen (Game.seen * 10 + data)"}


@pytest.mark.parametrize("mover", ["FreeMovement", "GridMovement"])
@pytest.mark.parametrize(("repeat", "order"), [("loop", 12312), ("pingPong", 12321), ("once", 123)])
def test_a_patrol_goes_round_walls_in_order(game, mover, repeat, order):
    patrol = {"route": [[7, 3], [2, 2], [9, 1]], "repeat": repeat}
    played = game(YARD, entity("Guard", (1, 3), Patrol=patrol, Trigger=LOG, **{mover: {"speed": 8}}), vars={"seen": 0})
    played.play(f"wait until seen == {order} within 10s")
    place = {"loop": (2, 2), "pingPong": (7, 3), "once": (9, 1)}[repeat]
    played.step(100 if repeat == "once" else 0)
    assert played.entity("Guard")["at"] == pytest.approx(place, abs=0.02)


def test_a_patrol_keeps_its_pace_and_its_pause(game):
    patrol = {"route": [[5, 1], [1, 1]], "pace": 0.5, "pause": 1}
    played = game(YARD, entity("Guard", (1, 1), Patrol=patrol, FreeMovement={"speed": 8}))
    xs = [played.step(30) or played.read("Guard.X") for _ in range(5)]
    assert xs == pytest.approx([3, 5, 5, 5, 3], abs=0.1)


def test_under_turns_a_patrol_steps_once_a_turn(game):
    guard = entity("Guard", (1, 1), Patrol={"route": [[9, 1]]}, GridMovement={})
    played = game(YARD, guard, entity("Player", (1, 4), GridMovement={}, Turns={}))
    played.play("wait 60\nexpect Guard.X == 1\npress wait\nwait 60\npress wait\nwait 60")
    assert played.read("Guard.X") == 3


def test_a_patroller_that_chases_is_not_held_up_by_a_corner(game):
    guard = entity("Guard", (4.59, 1), Patrol={"route": []}, FreeMovement={"speed": 2}, Chase={"sight": False})
    played = game(YARD, guard, entity("Player", (5, 4)))
    played.step(120)
    assert played.read("distance(Guard, Player)") < 0.2


@pytest.mark.parametrize(
    ("place", "sees"),
    [
        ((3, 2), True),
        ((3, 3), True),
        ((2, 3.5), False),
        ((1, 1), False),
        ((5, 2), False),
        ((3.4, 3.9), True),
        ((7, 4.4), False),
    ],
)
def test_sight_is_a_cone_that_walls_block(game, place, sees):
    guard = entity("Guard", (1, 2.4), Sight={"range": 5, "angle": 50}, Trigger={"on": "start", "do": "Aim 10"})
    played = game(YARD, guard, entity("Player", (1, 1)))
    played.play(f"do Player MoveTo {place[0]} {place[1]}\nwait 2")
    assert played.read("Guard.Sees") is sees


def test_it_stays_alert_for_its_memory_and_its_cone_shows_that(game):
    events = {
        f"Trigger:{name}": {"on": name, "do": f"Game Add heard {worth}"}
        for name, worth in (("Spotted", 1), ("Unseen", 10))
    }
    sight = {"angle": 360, "range": 2, "memory": 1, "color": "#00ff00", "alertColor": "#0000ff"}
    played = game(YARD, entity("Guard", (7, 2), Sight=sight, **events), entity("Player", (8, 2)), vars={"heard": 0})
    seen = []
    for steps in ("wait 9", "do Player MoveTo 1 1\nwait 55", "wait 10"):
        played.play(steps)
        colours = {colour[:3] for _, colour in played.picture().getcolors(1 << 16)}
        seen.append((played.read("heard"), (0, 0, 255) in colours, (0, 255, 0) in colours))
    assert seen == [(1, True, False), (1, True, False), (11, False, True)]
