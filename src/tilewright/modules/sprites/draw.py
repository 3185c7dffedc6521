"""Adds sprites to the draw list."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.columns import Pool
from tilewright.core.content import Settings
from tilewright.core.drawlist import Batch, Ints, Stamp, StampIndex, Stamps, chain, faded, moved, scaled, turned
from tilewright.core.entities import Entities
from tilewright.core.fixed import ONE
from tilewright.core.world import World
from tilewright.modules.sprites import sprite_kernel
from tilewright.modules.sprites.sprite import DIRECTIONS, Animation, Look, Sprite
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.view import View

_DEGREES_AT, _MIRROR_AT, _PIECE_AT = 32, 41, 42
LONGEST_FLASH = 2
"""In seconds."""


class _Wardrobe:
    """Every look in a world's pool as `visible_sprites` reads it, and the stamps for its keys."""

    def __init__(self, pool: Pool, settings: Settings, projection: Projection, stamps: Stamps) -> None:
        self._pool = pool
        self._settings = settings
        self._projection = projection
        self._stamps = stamps
        self._rows: list[list[int]] = []
        self._pieces: list[tuple[Look, int]] = []
        self.table = np.zeros(0, np.int64)
        self.turning = np.zeros(0, bool)
        """For each piece, whether it turns to where its entity faces."""
        self.index = StampIndex(self._number)

    def catch_up(self) -> None:
        if len(self._rows) < len(self._pool.values):
            self._rows += [self._row(look) for look in self._pool.values[len(self._rows) :]]
            self.table = np.array(self._rows, np.int64).reshape(-1)
            self.turning = np.array([look.facing == "rotate" for look, _ in self._pieces])

    def _row(self, look: Look) -> list[int]:
        width, height = look.frame_pixels(self._settings)
        directions = look.rows if look.facing == "rows" and look.rows else ("down",)
        columns = look.frames_a_row(self._settings)
        animations = dict(look.animations)
        idle = animations.get(look.animation or "idle")
        row: list[int] = []
        walk = idle if look.animation else animations.get("walk", idle)
        for moves, playing in enumerate((idle, walk)):
            frames = playing.frames.numbers if playing else (look.frame or 0,)
            if not playing and not moves and look.frame is None and "walk" in animations:
                frames = animations["walk"].frames.numbers[:1]
            row += self._clip(look, frames, playing, len(directions), columns)
        own = {
            name: self._clip(look, playing.frames.numbers, playing, len(directions), columns)
            for name, playing in animations.items()
            if name in ("jump", "fall", "climb") and not look.animation
        }
        still, climb = row[:4], own.get("climb", row[4:])
        hang = [*climb[:2], 0, 0] if "climb" in own else still
        row += [*own.get("jump", own.get("fall", still)), *own.get("fall", own.get("jump", still)), *climb, *hang]
        reach = 2 * max(width, height) * look.scale // ONE + max(map(abs, look.offset)) + self._projection.width
        return [*row, reach, look.facing == "flip", *(_nearest_row(directions, octant) for octant in range(8))]

    def _clip(
        self, look: Look, frames: Sequence[int], playing: Animation | None, lines: int, columns: int
    ) -> list[int]:
        first = len(self._pieces)
        self._pieces += [(look, frame + line * columns) for line in range(lines) for frame in frames]
        return [first, len(frames), playing.fps if playing else 0, playing.loop if playing else 0]

    def _number(self, key: int) -> int:
        look, frame = self._pieces[key >> _PIECE_AT]
        projection, image, scale = self._projection, look.image, look.scale / ONE
        width, height = look.frame_pixels(self._settings)
        file, rect = None, (0, 0, width, height)
        if image and frame < (image.width // width) * (image.height // height):
            row, column = divmod(frame, image.width // width)
            file, rect = image.file, (column * width, row * height, width, height)
        mirror = -1 if key >> _MIRROR_AT & 1 else 1
        matrix = chain(moved(-width / 2, -height / 2), scaled(mirror * scale, scale), turned(key >> _DEGREES_AT & 511))
        x, y = projection.width / 2, projection.height / 2
        if look.anchor == "feet":
            y += projection.height / (2 if projection.shape == "square" else 4) - height * scale / 2
        elif look.anchor == "floor" and projection.shape == "diamond" and not any(projection.stagger):
            matrix = chain(matrix, projection.lay_flat(projection.height))
        matrix = chain(matrix, moved(x + look.offset[0], y + look.offset[1]))
        return self._stamps.number(Stamp(file, rect, matrix, key & 0xFFFFFFFF))


def _nearest_row(directions: tuple[str, ...], octant: int) -> int:
    """Between two equally near, sideways reads better than up or down."""

    def distance(row: int) -> tuple[int, bool]:
        other = DIRECTIONS.index(directions[row])
        return min((other - octant) % 8, (octant - other) % 8), other % 4 == 2

    return min(range(len(directions)), key=distance)


def _wardrobe_of(view: View) -> _Wardrobe:
    pool = view.world.tables[Sprite].pools["look"]
    make = partial(_Wardrobe, pool, view.world.content.settings, view.projection, view.viewer.stamps)
    wardrobe = view.viewer.kept((_Wardrobe, pool, view.projection), make)
    wardrobe.catch_up()
    return wardrobe


class Pose(Struct, frozen=True):
    """A sprite as it once stood, so that it can be drawn after its entity is gone. `look` is a place in a pool."""

    look: int
    ticks_played: int
    rotation: int
    tint: int
    z: int
    face_x: int
    face_y: int
    side: int


def pose_of(world: World, entity: int) -> Pose | None:
    sprite = world.get(entity, Sprite)
    if not (sprite and sprite.enabled):
        return None
    look = world.tables[Sprite].pools["look"].find(sprite.look)
    facing = (world.entities.value(entity, column) for column in ("face_x", "face_y", "side"))
    return Pose(look, world.tick - sprite.started, sprite.rotation, sprite.tint, sprite.z, *facing)


def stamp_of(view: View, pose: Pose) -> Stamp:
    """To be put at the top left of a cell's box."""

    def column(value: int, dtype: str = "i4") -> memoryview:
        return np.array([value], dtype).data

    wardrobe, keys, zero, yes = _wardrobe_of(view), np.zeros(1, np.int64), column(0), column(1, "u1")
    face_x, face_y = np.array([[pose.face_x], [pose.face_y]], np.int32)
    sprite_kernel.visible_sprites(
        *(1, zero, yes, column(pose.look), column(0, "i8"), column(pose.rotation, "i8"), column(pose.tint, "u4"), zero),
        *(yes, column(0, "u1"), face_x.data, face_y.data, column(pose.side), zero, zero, wardrobe.table.data),
        *(view.projection.across[1] != 0, pose.ticks_played, view.world.tick_rate, 1, 1),
        *(keys.data, column(0), column(0), column(0), column(0)),
    )
    if wardrobe.turning[keys[0] >> _PIECE_AT]:
        keys = _turned(keys, face_x, face_y, view.projection)
    stamp: Stamp = view.viewer.stamps.all[wardrobe.index.numbers(keys)[0]]
    return stamp


def draw_sprites(view: View) -> None:
    world, projection = view.world, view.projection
    table, entities = world.tables[Sprite], world.entities
    if not table.count:
        return
    wardrobe = _wardrobe_of(view)
    own, theirs = table.views, entities.views
    isometric = projection.across[1] != 0
    box_x, box_y = view.entity_boxes
    keys = np.empty(table.count, np.int64)
    out = np.empty((4, table.count), np.int32)
    clips, started = _clips(world)
    count = sprite_kernel.visible_sprites(
        table.count,
        own["owner"],
        own["enabled"],
        own["look"],
        started,
        own["rotation"],
        own["tint"],
        own["z"],
        theirs["active"] if view.hidden is None else (entities["active"] & ~view.hidden).data,
        clips,
        theirs["face_x"],
        theirs["face_y"],
        theirs["side"],
        box_x.data,
        box_y.data,
        wardrobe.table.data,
        isometric,
        world.tick,
        world.tick_rate,
        view.draw.width,
        view.draw.height,
        keys.data,
        out[0].data,
        out[1].data,
        out[2].data,
        out[3].data,
    )
    keys, (rows, x, y, z) = keys[:count], out[:, :count]
    if wardrobe.turning.any():
        turning = np.flatnonzero(wardrobe.turning[keys >> _PIECE_AT])
        face_x, face_y = (entities[column][rows[turning]] for column in ("face_x", "face_y"))
        keys[turning] = _turned(keys[turning], face_x, face_y, projection)
    stamps = wardrobe.index.numbers(keys)
    _flash(view, stamps, rows)
    view.draw.add_standing(z, y + projection.height // 2, Batch(stamps, x, y))


def _flash(view: View, stamps: Ints, rows: Ints) -> None:
    """The effect "flash" has a colour and fixed-point seconds, and covers its entity's children too."""
    entities = view.world.entities
    for effect, age in view.moment.effects("flash", LONGEST_FLASH):
        colour, seconds = effect.look
        if age * ONE < seconds and (row := entities.row(effect.entity)) >= 0:
            wash = faded(colour, 1 if age * ONE < 0.6 * seconds else 0.5)
            for member in entities.family_rows(row):
                at = rows.searchsorted(np.int32(member))
                if at < len(rows) and rows[at] == member:
                    stamps[at] = view.viewer.stamps.washed(int(stamps[at]), wash)


def _clips(world: World) -> tuple[memoryview, memoryview]:
    """The clip for each row of entities, and the tick at which each sprite's began.

    A platform mover has a gait, which is also its children's: it is not walking just because it is carried.
    """
    entities, sprites, movers = world.entities, world.tables[Sprite], world.table_named("PlatformMovement")
    clips = _moving(entities)
    if not movers.count:
        return clips, sprites.views["started"]
    mover_of = np.full(entities.count + 1, -1)  # the last is for having no parent
    at_work = np.flatnonzero(movers["enabled"])
    mover_of[movers["owner"][at_work]] = at_work
    owners = sprites["owner"]
    own = np.where(mover_of[owners] >= 0, mover_of[owners], mover_of[entities["parent"][owners]])
    np.asarray(clips)[owners[own >= 0]] = movers["gait"][own[own >= 0]]
    follows = (own >= 0) & (sprites["animation"] == sprites.pools["animation"].find(None))
    return clips, np.where(follows, movers["gait_began"][own], sprites["started"]).data


def _moving(entities: Entities) -> memoryview:
    moving, v = np.zeros(entities.count, np.uint8).data, entities.views
    for axis in "xy":
        start, lag, start_lag = v[f"start_{axis}"], v[f"lag_{axis}"], v[f"start_lag_{axis}"]
        sprite_kernel.mark_moving(entities.count, v[axis], start, lag, start_lag, v["parent"], moving)
    return moving


def _turned(keys: NDArray[np.int64], face_x: Ints, face_y: Ints, projection: Projection) -> NDArray[np.int64]:
    x, y = face_x.astype(float), face_y.astype(float)
    (a, b), (c, d) = projection.across, projection.down
    facing = np.degrees(np.arctan2(b * x + d * y, a * x + c * y)).round().astype(np.int64)
    own = keys >> _DEGREES_AT & 511
    result: NDArray[np.int64] = keys + ((own + facing) % 360 - own << _DEGREES_AT)
    return result
