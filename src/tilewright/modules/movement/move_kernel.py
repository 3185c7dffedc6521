"""Movement and collision. Each function takes the terrain as `Terrain.for_kernel` gives it.

`before` and `after` are the parts of a second, in 2**24ths, that had passed as this tick began and ended. Taking a
step as the difference of two products makes the steps of a second add up to exactly the speed.
"""

from tilewright.core.kernels import Int32s, Int64s, UInt8s

ONE = 65536
HALF = 32768
DIAGONAL = 46341
FARTHEST = 65_536_000_000
MOST_LAG = 262_144
WALL = 1
EDGE = 2
# What a player wants is a row of WISH_SIZE numbers.
WISH_X = 0
WISH_Y = 1
WISH_IS_NEW = 2
WISH_Y_FIRST = 3
WISH_AIMS = 4
WISH_AIM_X = 5
WISH_AIM_Y = 6
WISH_SIZE = 7


def _ground(cells: UInt8s, width: int, height: int, x: int, y: int) -> int:
    """x and y are cells from the terrain's corner. Beyond it the result is 3, which blocks nothing."""
    if x < 0 or y < 0 or x >= width or y >= height:
        return 3
    return cells[y * width + x]


def _blocks(ahead: int, here: int) -> bool:
    return ahead == WALL or (ahead == EDGE and here <= WALL)


def _can_step(cells: UInt8s, width: int, height: int, x: int, y: int, right: int, down: int) -> bool:
    here = _ground(cells, width, height, x, y)
    if _blocks(_ground(cells, width, height, x + right, y + down), here):
        return False
    if right and down:
        return (
            _ground(cells, width, height, x + right, y) != WALL and _ground(cells, width, height, x, y + down) != WALL
        )
    return right != 0 or down != 0


def _face(face_x: Int32s, face_y: Int32s, side: Int32s, entity: int, right: int, down: int) -> None:
    face_x[entity] = right
    face_y[entity] = down
    if right:
        side[entity] = 1 if right > 0 else -1


def _within_reach(coordinate: int) -> int:
    return max(-FARTHEST, min(FARTHEST, coordinate))


def step_on_grid(
    cells: UInt8s,
    left: int,
    top: int,
    width: int,
    height: int,
    active: UInt8s,
    x: Int64s,
    y: Int64s,
    face_x: Int32s,
    face_y: Int32s,
    side: Int32s,
    lag_x: Int32s,
    lag_y: Int32s,
    start_lag_x: Int32s,
    start_lag_y: Int32s,
    count: int,
    owner: Int32s,
    enabled: UInt8s,
    player: Int32s,
    speed: Int64s,
    diagonal: UInt8s,
    eager: UInt8s,
    to_go: Int64s,
    next_x: Int32s,
    next_y: Int32s,
    wishes: Int64s,
    tick_rate: int,
    stepped: Int32s,
) -> int:
    """Lists the rows that took a step, and returns how many. `to_go` is what is left of a step, times the tick rate."""
    steps = 0
    for row in range(count):
        entity = owner[row]
        start_lag_x[entity] = lag_x[entity]
        start_lag_y[entity] = lag_y[entity]
        behind_x = lag_x[entity]
        behind_y = lag_y[entity]
        rest = to_go[row]
        pace = speed[row]
        wish = player[row] * WISH_SIZE
        right = wishes[wish + WISH_X]
        down = wishes[wish + WISH_Y]
        is_new = wishes[wish + WISH_IS_NEW]
        ready = rest < pace or (is_new and eager[row])
        if not (enabled[row] and active[entity] and pace):
            ready = False
        elif is_new and not ready:
            next_x[row] = right
            next_y[row] = down
        elif ready and not is_new and (next_x[row] or next_y[row]):
            right = next_x[row]
            down = next_y[row]
        if ready and (right or down):
            next_x[row] = 0
            next_y[row] = 0
            cell_x = ((x[entity] + HALF) >> 16) - left
            cell_y = ((y[entity] + HALF) >> 16) - top
            if right and down and not (diagonal[row] and _can_step(cells, width, height, cell_x, cell_y, right, down)):
                across = _can_step(cells, width, height, cell_x, cell_y, right, 0)
                along = _can_step(cells, width, height, cell_x, cell_y, 0, down)
                if along if across != along else wishes[wish + WISH_Y_FIRST]:
                    right = 0
                else:
                    down = 0
            unit = DIAGONAL if right and down else ONE
            _face(face_x, face_y, side, entity, right * unit, down * unit)
            if _can_step(cells, width, height, cell_x, cell_y, right, down):
                goal_x = _within_reach((cell_x + left + right) * ONE)
                goal_y = _within_reach((cell_y + top + down) * ONE)
                behind_x = max(-MOST_LAG, min(MOST_LAG, behind_x + x[entity] - goal_x))
                behind_y = max(-MOST_LAG, min(MOST_LAG, behind_y + y[entity] - goal_y))
                x[entity] = goal_x
                y[entity] = goal_y
                rest = ONE * tick_rate + (rest if rest < pace else 0)
                stepped[steps] = row
                steps += 1
        if rest:
            after = max(0, rest - pace) if pace else 0
            to_go[row] = after
            lag_x[entity] = behind_x * after // rest
            lag_y[entity] = behind_y * after // rest
    return steps


def _line_is_blocked(
    cells: UInt8s, width: int, height: int, here: int, sideways: bool, line: int, centre: int, half: int
) -> bool:
    """Whether a box's side, `half` each way from `centre`, meets a wall in a column (if `sideways`) or a row."""
    for across in range((centre - half) >> 16, ((centre + half - 1) >> 16) + 1):
        ahead = _ground(cells, width, height, line, across) if sideways else _ground(cells, width, height, across, line)
        if _blocks(ahead, here):
            return True
    return False


def _slide(
    cells: UInt8s, width: int, height: int, sideways: bool, along: int, across: int, half: int, step: int
) -> int:
    """Where a box ends that moves `step` along one axis. Places count from the terrain's top left corner."""
    if sideways:
        here = _ground(cells, width, height, along >> 16, across >> 16)
    else:
        here = _ground(cells, width, height, across >> 16, along >> 16)
    if step > 0:
        for line in range(((along + half - 1) >> 16) + 1, ((along + step + half - 1) >> 16) + 1):
            if _line_is_blocked(cells, width, height, here, sideways, line, across, half):
                return line * ONE - half
    elif step < 0:
        for line in range(((along - half) >> 16) - 1, ((along + step - half) >> 16) - 1, -1):
            if _line_is_blocked(cells, width, height, here, sideways, line, across, half):
                return (line + 1) * ONE + half
    return along + step


def _round_corner(
    cells: UInt8s, width: int, height: int, sideways: bool, along: int, across: int, half: int, step: int
) -> int:
    """The step to the side that helps a stopped box into an opening that its middle already faces."""
    middle = (across >> 16) * ONE + HALF
    if _slide(cells, width, height, sideways, along, middle, half, step) == along:
        return 0
    return max(-abs(step), min(abs(step), middle - across))


def move_freely(
    cells: UInt8s,
    left: int,
    top: int,
    width: int,
    height: int,
    active: UInt8s,
    x: Int64s,
    y: Int64s,
    face_x: Int32s,
    face_y: Int32s,
    side: Int32s,
    count: int,
    owner: Int32s,
    enabled: UInt8s,
    player: Int32s,
    speed: Int64s,
    size: Int64s,
    isometric: UInt8s,
    face_aim: UInt8s,
    wishes: Int64s,
    before: int,
    after: int,
) -> None:
    corner_x = left * ONE - HALF
    corner_y = top * ONE - HALF
    for row in range(count):
        entity = owner[row]
        if not enabled[row] or not active[entity]:
            continue
        wish = player[row] * WISH_SIZE
        right = wishes[wish + WISH_X]
        down = wishes[wish + WISH_Y]
        if isometric[row]:
            turned = max(-1, min(1, down + right))
            down = max(-1, min(1, down - right))
            right = turned
        if right or down:
            unit = DIAGONAL if right and down else ONE
            _face(face_x, face_y, side, entity, right * unit, down * unit)
            step = ((speed[row] * after >> 24) - (speed[row] * before >> 24)) * unit >> 16
            half = max(1, size[row] >> 1)
            at_x = x[entity] - corner_x
            at_y = y[entity] - corner_y
            new_x = _slide(cells, width, height, True, at_x, at_y, half, right * step)
            new_y = _slide(cells, width, height, False, at_y, new_x, half, down * step)
            if new_x == at_x and not down:
                aside = _round_corner(cells, width, height, True, at_x, at_y, half, right * step)
                new_y = _slide(cells, width, height, False, at_y, at_x, half, aside)
            elif new_y == at_y and not right:
                aside = _round_corner(cells, width, height, False, at_y, at_x, half, down * step)
                new_x = _slide(cells, width, height, True, at_x, at_y, half, aside)
            x[entity] = _within_reach(new_x + corner_x)
            y[entity] = _within_reach(new_y + corner_y)
        if face_aim[row] and wishes[wish + WISH_AIMS]:
            right = wishes[wish + WISH_AIM_X] - x[entity]
            down = wishes[wish + WISH_AIM_Y] - y[entity]
            longest = max(abs(right), abs(down))
            if longest:
                _face(face_x, face_y, side, entity, right * ONE // longest, down * ONE // longest)


def _way_is_blocked(cells: UInt8s, width: int, height: int, x: int, y: int, right: int, down: int) -> bool:
    """Whether a point that moves by (`right`, `down`) meets a wall, tried every half cell."""
    cell_x = x >> 16
    cell_y = y >> 16
    pieces = (max(abs(right), abs(down)) >> 15) + 1
    if pieces == 1:
        across = ((x + right) >> 16) - cell_x
        along = ((y + down) >> 16) - cell_y
        return (across != 0 or along != 0) and not _can_step(cells, width, height, cell_x, cell_y, across, along)
    for piece in range(1, pieces + 1):
        next_x = (x + right * piece // pieces) >> 16
        next_y = (y + down * piece // pieces) >> 16
        if next_x != cell_x or next_y != cell_y:
            if not _can_step(cells, width, height, cell_x, cell_y, next_x - cell_x, next_y - cell_y):
                return True
            cell_x = next_x
            cell_y = next_y
    return False


def walk(
    cells: UInt8s,
    left: int,
    top: int,
    width: int,
    height: int,
    active: UInt8s,
    x: Int64s,
    y: Int64s,
    face_x: Int32s,
    face_y: Int32s,
    side: Int32s,
    count: int,
    owner: Int32s,
    enabled: UInt8s,
    speed: Int64s,
    size: Int64s,
    before: int,
    after: int,
    crossing: Int32s,
) -> None:
    """A walker goes the way its entity faces. Only those whose front leaves their cell are tried against walls."""
    crossings = 0
    pace = 0
    step = 0
    corner_x = left * ONE - HALF
    corner_y = top * ONE - HALF
    for row in range(count):
        entity = owner[row]
        if not enabled[row] or not active[entity]:
            continue
        if speed[row] != pace:
            pace = speed[row]
            step = (pace * after >> 24) - (pace * before >> 24)
        right = face_x[entity]
        down = face_y[entity]
        at_x = x[entity]
        at_y = y[entity]
        new_x = at_x + ((right * step + HALF) >> 16)
        new_y = at_y + ((down * step + HALF) >> 16)
        x[entity] = new_x
        y[entity] = new_y
        front_x = new_x + (right * size[row] >> 17) + HALF
        front_y = new_y + (down * size[row] >> 17) + HALF
        # Listed with no branch: one that is hard to predict would cost more than all the rest.
        crossing[crossings] = row
        crossings += (front_x ^ at_x + HALF | front_y ^ at_y + HALF) >> 16 != 0
    for index in range(crossings):
        row = crossing[index]
        entity = owner[row]
        step = (speed[row] * after >> 24) - (speed[row] * before >> 24)
        right = face_x[entity]
        down = face_y[entity]
        moved_x = (right * step + HALF) >> 16
        moved_y = (down * step + HALF) >> 16
        at_x = x[entity] - moved_x
        at_y = y[entity] - moved_y
        reach_x = moved_x + (right * size[row] >> 17)
        reach_y = moved_y + (down * size[row] >> 17)
        if _way_is_blocked(cells, width, height, at_x - corner_x, at_y - corner_y, reach_x, reach_y):
            _face(face_x, face_y, side, entity, -right, -down)
        else:
            at_x += moved_x
            at_y += moved_y
        x[entity] = _within_reach(at_x)
        y[entity] = _within_reach(at_y)


def measure_steps(cells: UInt8s, width: int, goal: int, start: int, steps: Int32s, queue: Int32s) -> None:
    """Writes one more than the four-way walk to `goal` into the zeroed `steps`, outwards until `start` has one."""
    steps[goal] = 1
    queue[0] = goal
    head = 0
    tail = 1
    while head < tail and not steps[start]:
        cell = queue[head]
        head += 1
        column = cell % width
        for turn in range(4):
            if (turn == 0 and column == 0) or (turn == 1 and column == width - 1):
                continue
            beside = cell + (2 * turn - 1 if turn < 2 else (2 * turn - 5) * width)
            if 0 <= beside < len(cells) and not steps[beside] and (not cells[beside] or beside == start):
                steps[beside] = steps[cell] + 1
                queue[tail] = beside
                tail += 1
