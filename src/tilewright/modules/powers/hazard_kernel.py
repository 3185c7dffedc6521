"""Making hazards, and one frame of them: moving and meeting walls.

`specs` has SPEC numbers for each sort of hazard. `dice` holds a key and how many numbers have been drawn from it.
A hazard's `life` is -1 once it is gone.
"""

from tilewright.core.kernels import Int32s, Int64s, UInt8s
from tilewright.modules.powers.spec_inline import (
    ACTIVE,
    CHAINS_ON_WALL,
    FIXED_ROW,
    IS_FREEZE,
    LIFE,
    LOOP,
    RADIUS,
    RANDOM_ROWS,
    SHAPE,
    SPEC,
    SPEED,
    STARTS,
    _draw,
)

ONE = 65536
HALF = 32768
UNIT = 1024
DIAGONAL = 46341
FARTHEST = 65_536_000_000
# Shapes.
MISSILE = 2
FAN = 3
RAY = 4
FAN_COSINE = 64230
FAN_SINE = 13020
RAY_PIECES = 10
# A cast. The last six are the hazard's might.
CAST_SPEC = 0
FROM_X = 1
FROM_Y = 2
FACE_X = 3
FACE_Y = 4
AIM_X = 5
AIM_Y = 6
REACH = 7
TEAM = 8
CASTER = 9
ACCURACY = 10
CRITICAL = 11
LEAST = 12
MOST = 13
CAST = 14


def _direction(right: int, down: int) -> int:
    """Flare's, from 0 for down and left on the map, going clockwise."""
    if right == 0:
        return 3 if down < 0 else 7
    if 2 * abs(down) < abs(right) or (2 * abs(down) == abs(right) and (right > 0) == (down > 0)):
        return 5 if right > 0 else 1
    if abs(down) > 2 * abs(right):
        return 7 if down > 0 else 3
    if right > 0:
        return 6 if down > 0 else 4
    return 0 if down > 0 else 2


def direction(right: int, down: int) -> int:
    return _direction(right, down)


def _step_x(way: int) -> int:
    return 0 if way == 3 or way == 7 else -1 if way < 3 else 1


def _step_y(way: int) -> int:
    return 0 if way == 1 or way == 5 else -1 if 1 < way < 5 else 1


def _length(right: int, down: int) -> int:
    """Of a vector with parts below 2**30."""
    square = right * right + down * down
    length = max(abs(right), abs(down)) + min(abs(right), abs(down)) * 3 // 8
    for _ in range(3):
        length = (length + square // length) >> 1
    return length


def _wall_at(cells: UInt8s, left: int, top: int, width: int, height: int, x: int, y: int) -> int:
    """1 for a wall, and 2 for off the map, if there is one."""
    column = ((x + HALF) >> 16) - left
    row = ((y + HALF) >> 16) - top
    if 0 <= column < width and 0 <= row < height:
        return 1 if cells[row * width + column] else 0
    return 2 if len(cells) > 1 else 0


def is_in_sight(
    cells: UInt8s, left: int, top: int, width: int, height: int, x: int, y: int, to_x: int, to_y: int
) -> bool:
    """Tried at each map unit of the way but the first."""
    steps = (max(abs(to_x - x), abs(to_y - y)) + UNIT - 1) // UNIT if len(cells) > 1 else 0
    for step in range(1, steps + 1):
        if _wall_at(cells, left, top, width, height, x + (to_x - x) * step // steps, y + (to_y - y) * step // steps):
            return False
    return True


def make_hazards(
    cells: UInt8s,
    left: int,
    top: int,
    width: int,
    height: int,
    specs: Int64s,
    dice: Int64s,
    cast_count: int,
    casts: Int64s,
    count: int,
    spec: Int32s,
    x: Int64s,
    y: Int64s,
    speed_x: Int32s,
    speed_y: Int32s,
    life: Int32s,
    counter: Int32s,
    delay: UInt8s,
    fresh: UInt8s,
    inert: UInt8s,
    team: Int32s,
    row: Int32s,
    caster: Int64s,
    accuracy: Int32s,
    critical: Int32s,
    least: Int32s,
    most: Int32s,
) -> int:
    """Appends them after `count`, and returns the new count. There must be room for RAY_PIECES a cast."""
    for cast in range(cast_count):
        at = cast * CAST
        own = casts[at + CAST_SPEC] * SPEC
        shape = specs[own + SHAPE]
        right = casts[at + AIM_X] - casts[at + FROM_X]
        down = casts[at + AIM_Y] - casts[at + FROM_Y]
        way = _direction(right, down)
        if not (right or down):
            right = casts[at + FACE_X]
            down = casts[at + FACE_Y] if right or casts[at + FACE_Y] else ONE
            way = _direction(right, down) if shape >= MISSILE else way
        while max(abs(right), abs(down)) >= 0x20000000:
            right >>= 1
            down >>= 1
        scale = 0x20000000 // max(abs(right), abs(down))
        length = _length(right * scale, down * scale)
        unit_x = (2 * right * scale * 0x1000000 + length) // (2 * length)
        unit_y = (2 * down * scale * 0x1000000 + length) // (2 * length)
        start_x = casts[at + (AIM_X if specs[own + STARTS] == 1 else FROM_X)]
        start_y = casts[at + (AIM_Y if specs[own + STARTS] == 1 else FROM_Y)]
        if specs[own + STARTS] == 2:
            facing = _direction(casts[at + FACE_X], casts[at + FACE_Y])
            reach = casts[at + REACH] if facing & 1 else casts[at + REACH] * DIAGONAL >> 16
            start_x += reach * _step_x(facing)
            start_y += reach * _step_y(facing)
        for piece in range(RAY_PIECES if shape == RAY else 3 if shape == FAN else 1):
            if shape == RAY:
                start_x = casts[at + FROM_X] + (unit_x * (piece + 1) >> 8)
                start_y = casts[at + FROM_Y] + (unit_y * (piece + 1) >> 8)
                if _wall_at(cells, left, top, width, height, start_x, start_y):
                    break
            cosine = FAN_COSINE if shape == FAN and piece else ONE
            sine = (FAN_SINE if piece == 1 else -FAN_SINE) if shape == FAN and piece else 0
            spec[count] = casts[at + CAST_SPEC]
            x[count] = max(-FARTHEST, min(FARTHEST, start_x))
            y[count] = max(-FARTHEST, min(FARTHEST, start_y))
            speed_x[count] = (((unit_x * cosine - unit_y * sine) >> 16) * specs[own + SPEED] + 0x800000) >> 24
            speed_y[count] = (((unit_x * sine + unit_y * cosine) >> 16) * specs[own + SPEED] + 0x800000) >> 24
            life[count] = specs[own + LIFE]
            counter[count] = 16 if specs[own + IS_FREEZE] else 0
            delay[count] = 3 * piece if shape == RAY else 0
            fresh[count] = 1
            inert[count] = 0
            team[count] = casts[at + TEAM]
            rows = specs[own + RANDOM_ROWS]
            row[count] = way if rows < 0 else _draw(dice, rows) if rows else specs[own + FIXED_ROW]
            caster[count] = casts[at + CASTER]
            accuracy[count] = casts[at + ACCURACY]
            critical[count] = casts[at + CRITICAL]
            least[count] = casts[at + LEAST]
            most[count] = casts[at + MOST]
            count += 1
    return count


def advance(
    cells: UInt8s,
    left: int,
    top: int,
    width: int,
    height: int,
    specs: Int64s,
    count: int,
    spec: Int32s,
    x: Int64s,
    y: Int64s,
    speed_x: Int32s,
    speed_y: Int32s,
    life: Int32s,
    counter: Int32s,
    delay: UInt8s,
    fresh: UInt8s,
    inert: UInt8s,
    attackers: Int32s,
    walled: Int32s,
    totals: Int64s,
) -> None:
    """Lists those that attack now, and those that chain at a wall. `totals` gets both counts and the living."""
    attacking = 0
    walls = 0
    living = 0
    for hazard in range(count):
        left_to_live = life[hazard]
        if left_to_live <= 0:
            life[hazard] = -1
            continue
        living += 1
        fresh[hazard] = 0
        if delay[hazard]:
            delay[hazard] -= 1
            continue
        own = spec[hazard]
        own *= SPEC
        left_to_live -= 1
        frame = counter[hazard] + 1
        frame = 0 if frame == specs[own + LOOP] else frame
        counter[hazard] = frame
        right = speed_x[hazard]
        down = speed_y[hazard]
        longest = max(abs(right), abs(down))
        if longest >= UNIT // 2:
            at_x = x[hazard] + right
            at_y = y[hazard] + down
            wall = _wall_at(cells, left, top, width, height, at_x, at_y)
            if longest > HALF and wall != 1:
                pieces = (longest >> 15) + 1
                for piece in range(1, pieces):
                    on_way_x = x[hazard] + right * piece // pieces
                    on_way_y = y[hazard] + down * piece // pieces
                    if _wall_at(cells, left, top, width, height, on_way_x, on_way_y) == 1:
                        at_x = on_way_x
                        at_y = on_way_y
                        wall = 1
                        break
            x[hazard] = at_x
            y[hazard] = at_y
            if wall:
                left_to_live = 0 if wall == 1 else -1
                if wall == 1 and specs[own + CHAINS_ON_WALL]:
                    walled[walls] = hazard
                    walls += 1
        life[hazard] = left_to_live
        if specs[own + RADIUS] and not inert[hazard] and left_to_live >= 0:
            if specs[own + ACTIVE] < 0 or specs[own + ACTIVE] == frame:
                attackers[attacking] = hazard
                attacking += 1
    totals[0] = attacking
    totals[1] = walls
    totals[2] = living
