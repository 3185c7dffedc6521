"""A tick of the platform movers. It comes after tweens and Walkers, so that riders go with what those have moved."""

from array import array
from typing import Any

import numpy as np
from msgspec import Struct

from tilewright.core import limits
from tilewright.core.arrays import NDArray
from tilewright.core.columns import Columns
from tilewright.core.derived import derived
from tilewright.core.kernels import view
from tilewright.core.world import World
from tilewright.modules.movement import gait_kernel, jump_kernel, platform_kernel
from tilewright.modules.movement.body import Body
from tilewright.modules.movement.contacts import Pair
from tilewright.modules.movement.platform import JUST_PUT, PlatformMovement
from tilewright.modules.movement.space import HALF_HEIGHT, HALF_WIDTH, MEETS, RAISED, shapes_of
from tilewright.modules.movement.steering import PUSHES
from tilewright.modules.tiles.footholds import ONE_WAY, WALL, footholds_of

# As in the kernels.
_PUSHABLE, _STOMPABLE = 8, 16
_ROW, _MEETS, _SORT, _HALVES, _RAISED, _OWN_HALVES, _BOX = 4, 5, 6, 9, 11, 12, 14
_CORNER, _MANNER, _MOST_MOVED, _NEAR = 6, 13, 22, 23
_WISH, _NEWS, _HEEDS, _PLAN = 5, 3, 9, 10
_JUMPED, _LANDED, _HIT_CEILING, _TURNED, _CRUSHED, _FELL, _STOMPED, _BURIED = 1, 4, 8, 16, 32, 64, 128, 256
_RUNNING = "speed_x speed_y patrol speed acceleration friction air_control climb_speed ladder reeling urge"
_JUMPING = """speed_y jump_height jump_time min_jump_height jumps grace buffer
    grace_left buffer_left air_jumps is_told optional_rise"""
_FALLING = "owner enabled footing speed_y jump_height jump_time fall_gravity max_fall"
_MOVING = "owner player corners dead_end footing ladder speed_x speed_y arrival"


class Mishaps(Struct):
    """What others must see to. A pair is a mover and what it has met."""

    bumps: list[Pair] = []
    stomps: list[Pair] = []
    fallen: list[int] = []


class _Cast:
    """The movers that are at work and the boxes that they can meet, as `platform_kernel` takes them."""

    def __init__(self, world: World) -> None:
        table, space = world.tables[PlatformMovement], shapes_of(world)
        sorts = _sorts(world) * (space.shapes[:, HALF_WIDTH] != 0)
        is_hard = sorts & (WALL | ONE_WAY) != 0
        members = np.concatenate([np.flatnonzero(is_hard), np.flatnonzero(sorts == _STOMPABLE)])
        boxes = np.zeros((len(members), _BOX), np.int64)
        boxes[:, _ROW], boxes[:, _SORT] = members, sorts[members]
        boxes[:, [_MEETS, _HALVES, _HALVES + 1, _RAISED]] = space.shapes[members][
            :, [MEETS, HALF_WIDTH, HALF_HEIGHT, RAISED]
        ]
        self.boxes, self.accepts = view(boxes), space.for_kernel[2]
        self.hard_boxes = _BOX * int(is_hard.sum())
        self.work, self.other = np.zeros((2, _NEAR + len(members)), np.int64)

        owners, box_of = table["owner"], np.full(len(sorts), -1, np.int32)
        box_of[members] = _BOX * np.arange(len(members))
        halves = np.array(table.pools["size"].values, np.int64)[table["size"]] >> 1
        has_box = box_of[owners] >= 0
        boxes[box_of[owners][has_box] // _BOX, _OWN_HALVES:] = halves[has_box]
        self.facts = (box_of[owners].data, space.shapes[owners, MEETS].astype(np.int32).data, view(halves))
        rows = np.flatnonzero(table["enabled"] & world.entities["active"][owners])
        # What can be stood on moves first, and players last.
        rank = np.where(is_hard[owners[rows]], 0, 1 + (table["player"][rows] != 0))
        self.rows = rows[np.argsort(rank, kind="stable")].astype(np.int32)
        self.hard_movers = int((rank == 0).sum())
        self.listed = np.empty(len(rows), np.int32).data


def _sorts(world: World) -> NDArray[np.int64]:
    """For each row of entities, what it is to a platform mover."""
    sorts = np.zeros(world.entities.count, np.int64)
    bodies, soft = world.tables[Body], world.table_named("Stompable")
    hard = np.where(bodies["one_way"], ONE_WAY, bodies["solid"] * (WALL + _PUSHABLE * bodies["pushable"]))
    sorts[bodies["owner"]] = hard
    sorts[soft["owner"]] |= _STOMPABLE * soft["enabled"]
    return sorts


@derived
def _cast_of(world: World) -> _Cast:
    return _Cast(world)


def move_on_platforms(world: World) -> Mishaps:
    table, cast = world.tables[PlatformMovement], _cast_of(world)
    if not len(cast.rows):
        return Mishaps()
    own, rows = table.views, cast.rows
    if cast.hard_movers > 1:  # in a pile, from the bottom up
        rows, pile = rows.copy(), rows[: cast.hard_movers]
        rows[: len(pile)] = pile[np.argsort(-world.entities["y"][table["owner"][pile]], kind="stable")]
    if JUST_PUT in own["arrival"][: table.count].tobytes():
        arrivals = rows[table["arrival"][rows] == JUST_PUT].data
        _move(world, cast, _lay_out(world, cast, "start_"), arrivals, _no_plans(table.count))
    plans = _plan(world)
    _move(world, cast, _lay_out(world, cast, ""), rows.data, plans)
    world.entities.changes += 1
    wants_bumps = bool(cast.hard_boxes) and (world.post.is_awaited("bump") or world.table_named("Attack").count > 0)
    gaits = (own["footing"], own["speed_x"], own["speed_y"], own["gait"], own["gait_began"])
    count = gait_kernel.review(rows.data, *gaits, world.tick, wants_bumps, plans, cast.listed)
    mishaps = Mishaps()
    for row in sorted(cast.listed[:count]):
        _tell(world, own["owner"][row], plans[row * _PLAN + _NEWS : row * _PLAN + _HEEDS], mishaps)
    return mishaps


def _no_plans(count: int) -> memoryview:
    return memoryview(bytearray(8 * _PLAN * count)).cast("q")


def _lay_out(world: World, cast: _Cast, when: str) -> memoryview:
    """Puts the boxes where they are, or with "start_" where they were as the tick began. Returns the cells."""
    ground, v = footholds_of(world), world.entities.views
    facts = (*ground.corner, *ground.size, ground.is_fenced, cast.hard_boxes, world.entities.count)
    cast.work[_CORNER:_MANNER] = cast.other[_CORNER:_MANNER] = facts
    cast.work[_MOST_MOVED] = 0
    for axis, name in enumerate("xy") if len(cast.boxes) else ():
        places = (v[when + name], v[f"start_{name}"], v[f"{when}lag_{name}"], v[f"start_lag_{name}"])
        platform_kernel.place_boxes(cast.boxes, cast.work.data, axis, v["parent"], *places)
    return ground.cells


def _wishes(world: World) -> memoryview:
    """A row for each player, as `jump_kernel` describes it. Of two opposite controls the later wins."""
    rows = array("q", bytes(8 * _WISH * (limits.PLAYERS + 1)))
    for player, now in world.steering.items():
        at, controls = player * _WISH, now.held + now.pressed
        for axis, sign in (PUSHES[control] for control in controls if control in PUSHES):
            rows[at + axis] = sign
        rows[at + 2], rows[at + 3], rows[at + 4] = "jump" in now.pressed, "jump" in controls, "up" in now.pressed
    return memoryview(rows)


def _columns(table: Columns, names: str) -> list[Any]:
    return [table.views[name] for name in names.split()]


def _plan(world: World) -> memoryview:
    table, entities = world.tables[PlatformMovement], world.entities
    plans, wishes = _no_plans(table.count), _wishes(world)
    steering: list[Any] = [table.count, *_columns(table, "owner enabled player footing")]
    timing: list[Any] = [world.tick_rate, plans]
    running = [*_columns(table, _RUNNING), *map(table.pools["patrol"].find, ("none", "walls")), wishes]
    jump_kernel.choose_ways(*_columns(entities, "active pace face_x face_y side"), *steering, *running, *timing)
    jumping = [*_columns(table, _JUMPING), wishes]
    jump_kernel.choose_jumps(*_columns(entities, "active pace"), *steering, *jumping, *timing)
    jump_kernel.fall(entities.views["active"], table.count, *_columns(table, _FALLING), *timing)
    return plans


def _move(world: World, cast: _Cast, cells: memoryview, rows: memoryview, plans: memoryview) -> None:
    table = world.tables[PlatformMovement]
    scene = [cells, cast.boxes, cast.work.data, cast.other.data, cast.accepts]
    movers = [*_columns(world.entities, "active x y face_x side"), rows, *cast.facts, *_columns(table, _MOVING)]
    arguments: list[Any] = [*scene, *movers, world.tick_rate, plans]
    platform_kernel.move(*arguments)


def _tell(world: World, row: int, outcome: memoryview, mishaps: Mishaps) -> None:
    ids = world.entities.views["id"]
    entity, (news, impact, *met) = ids[row], outcome
    beside, above, below, crusher = (ids[one - 1] if one else 0 for one in met)
    for bit, event, other, data in (
        (_JUMPED, "Jumped", 0, None),
        (_CRUSHED, "Crushed", crusher, None),
        (_TURNED, "Turned", beside, None),
        (_HIT_CEILING, "HitCeiling", above, None),
        (_LANDED, "Landed", below, impact),
        (_FELL, "Fell", 0, None),
    ):
        if news & bit:
            world.announce(event, entity, other, data)
    if news & _BURIED:
        hint = 'put it in an empty cell; in a typed map, list the tiles that are only scenery in "backgroundTiles"'
        world.warn(world.entities.blueprint(entity).span, "blocked", "this is put in a wall, so it cannot move", hint)
    if news & _FELL:
        mishaps.fallen.append(entity)
    if news & _STOMPED:
        mishaps.stomps.append((entity, below))
    mishaps.bumps += [(entity, other) for other in (beside, above, 0 if news & _STOMPED else below) if other]
