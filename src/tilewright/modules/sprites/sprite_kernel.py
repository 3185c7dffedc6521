"""Which sprites a view shows, and which frame of each."""

from tilewright.core.kernels import Int32s, Int64s, UInt8s, UInt32s

# A look is a row of LOOK_SIZE numbers: six clips (idle, walk, jump, fall, climb, hang), then these.
CLIP_SIZE = 4
FIRST_PIECE = 0
LENGTH = 1
FPS = 2
LOOPS = 3
REACH = 24
FLIPS = 25
ROWS = 26
LOOK_SIZE = 34
# A digit for each of: nearly level (8), nearly upright (4), downwards (2) and not leftwards (1).
OCTANTS = 0o0404040422661375


def _octant(x: int, y: int) -> int:
    """0 is right, counting clockwise. It has no branch, since a crowd faces every way."""
    sort = 8 * (5 * abs(y) <= 2 * abs(x)) + 4 * (5 * abs(x) <= 2 * abs(y)) + 2 * (y > 0) + (x >= 0)
    return OCTANTS >> 3 * sort & 7


def mark_moving(
    count: int, now: Int64s, start: Int64s, lag: Int32s, start_lag: Int32s, parent: Int32s, moving: UInt8s
) -> None:
    """Marks the entities whose picture moved along one axis in the last tick."""
    for row in range(count):
        if now[row] + lag[row] != start[row] + start_lag[row]:
            moving[row] = 1
        elif parent[row] >= 0 and moving[parent[row]]:
            moving[row] = 1


def visible_sprites(
    count: int,
    owner: Int32s,
    enabled: UInt8s,
    look: Int32s,
    started: Int64s,
    rotation: Int64s,
    tint: UInt32s,
    z: Int32s,
    active: UInt8s,
    moving: UInt8s,
    face_x: Int32s,
    face_y: Int32s,
    side: Int32s,
    box_x: Int32s,
    box_y: Int32s,
    looks: Int64s,
    isometric: bool,
    tick: int,
    tick_rate: int,
    width: int,
    height: int,
    keys: Int64s,
    out_entity: Int32s,
    out_x: Int32s,
    out_y: Int32s,
    out_z: Int32s,
) -> int:
    """Returns how many it listed. From the top, a key has the piece, 1 bit of mirror, 9 of degrees and 32 of tint."""
    shown = 0
    frame = 0
    last_clip = -1
    last_start = 0
    for row in range(count):
        entity = owner[row]
        if not enabled[row] or not active[entity]:
            continue
        at = look[row]
        at *= LOOK_SIZE
        x = box_x[entity]
        y = box_y[entity]
        reach = looks[at + REACH]
        if x < -reach or y < -reach or x > width + reach or y > height + reach:
            continue
        clip = at + CLIP_SIZE * moving[entity]
        length = looks[clip + LENGTH]
        # Dividing is slow, and neighbours often began the same clip together.
        if clip != last_clip or started[row] != last_start:
            last_clip = clip
            last_start = started[row]
            frame = ((tick - last_start) * looks[clip + FPS] >> 16) // tick_rate if length > 1 else 0
            frame = frame % max(1, length) if looks[clip + LOOPS] else min(frame, max(0, length - 1))
        right = face_x[entity]
        down = face_y[entity]
        if isometric:
            down += right
            right = 2 * right - down
        mirrored = 0
        if looks[at + FLIPS] and (right < 0 or (right == 0 and side[entity] < 0)):
            mirrored = 1
        piece = looks[clip + FIRST_PIECE] + looks[at + ROWS + _octant(right, down)] * length + frame
        degrees = ((rotation[row] + 32768) >> 16) % 360
        colour = tint[row]
        keys[shown] = ((piece * 2 + mirrored) * 512 + degrees) << 32 | colour
        out_entity[shown] = entity
        out_x[shown] = x
        out_y[shown] = y
        out_z[shown] = z[row]
        shown += 1
    return shown
