"""The Particles component."""

from typing import Any

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.component import Component, action
from tilewright.core.containers import ListOf, Maybe, Numbers
from tilewright.core.content import Part, Placer, Scope, Settings
from tilewright.core.fields import prop, state
from tilewright.core.kinds import Choice, Colour, Flag, Number, Opaque, Reading, Schema, Whole
from tilewright.core.problems import error, quote
from tilewright.core.source import Node
from tilewright.core.world import World
from tilewright.formats.media import Asset, Picture
from tilewright.modules.tiles.numbers import NumberRanges, Picked
from tilewright.modules.tiles.tilemap import DEFAULT_CELL_SIZE

LONGEST_LIFE = 10
_COUNT = Whole(0, 10_000)


class Style(Struct, frozen=True):
    """The properties that say how a particle moves and looks."""

    colors: tuple[int, ...]
    size: tuple[int, ...]
    fade: bool | None
    image: Asset | None
    frame_size: tuple[int, ...] | None
    frames: Picked | None
    life: tuple[int, ...]
    speed: tuple[int, ...]
    direction: int
    spread: int
    turns: bool
    gravity: int
    drag: int
    area: tuple[int, ...]
    offset: tuple[int, ...]
    z: int | None

    def frame_pixels(self, settings: Settings) -> tuple[int, ...]:
        if self.image and self.image.file and not (self.frames or self.frame_size):
            return self.image.width, self.image.height
        return self.frame_size or (settings.cell_size or DEFAULT_CELL_SIZE,) * 2


class Puff(Struct, frozen=True):
    """The look of the effect "particles": `count` from each source, born over `ticks` if the source stands still.

    A source is a row of SOURCE numbers: a seed, its facing, its place as the tick began and its place now.
    """

    style: Style
    sources: NDArray[np.int64]
    count: int
    ticks: float = 0


SOURCE = 7


class Colours(ListOf[int]):
    """One may stand alone."""

    def __init__(self) -> None:
        super().__init__(Colour(), "a colour, or a list of them")
        self.example = '["#ffe080", "#ff6020"]'

    def read(self, node: Node, reading: Reading) -> tuple[int, ...]:
        if node.value == []:
            raise error(node.span, "out-of-range", "the list has no colour", f"for example {self.example}")
        return super().read(node, reading) if isinstance(node.value, list) else (self.kind.read(node, reading),)

    def check(self, value: tuple[int, ...], node: Node, scope: Scope) -> None:
        pass

    def schema(self) -> Schema:
        return {"anyOf": [self.kind.schema(), super().schema()]}


def _between(low: float, high: float) -> Numbers:
    return Numbers(Number(low, high), "least", "most", square=True)


class Particles(Component, many=True, cosmetic=True):
    """Sparks, smoke, trails and explosions: squares or pictures that fly for a moment. They outlive their entity."""

    count = prop(_COUNT, 12, "How many a burst has.")
    burst_on = prop(Choice("action", "start", "removal"), "action", "When it bursts, besides on the action Burst.")
    rate = prop(Number(0, 10_000), 0, "How many it gives off each second, all the time.")

    life = prop(_between(0.01, LONGEST_LIFE), [0.3, 0.6], "The seconds that each lasts.", group="Motion")
    speed = prop(_between(0, 1000), [1, 4], "Cells a second, as each starts.", group="Motion")
    direction = prop(Number(-360, 360), -90, "Degrees clockwise from the right of the screen.", group="Motion")
    spread = prop(Number(0, 360), 360, "The width in degrees of the fan that they fly in.", group="Motion")
    turns = prop(Flag(), False, "Whether `direction` counts from the way that the entity faces.", group="Motion")
    gravity = prop(Number(-1000, 1000), 0, "Cells a second that each gains down the screen, a second.", group="Motion")
    drag = prop(Number(0, 100), 0, "How quickly each slows down. With 5, it keeps a third after 0.2 s.", group="Motion")
    area = prop(
        Numbers(Number(0, 1000), "width", "height", square=True), 0, "The cells that they start in.", group="Motion"
    )
    offset = prop(Numbers(Whole(-4096, 4096), "x", "y"), [0, 0], "Pixels from the cell's middle.", group="Motion")

    colors = prop(Colours(), "#ffffff", "The colours that each passes through. They tint a picture.", group="Looks")
    size = prop(
        Numbers(Whole(1, 64), "first", "last", square=True), [2, 1], "A square's pixels, young and old.", group="Looks"
    )
    fade = prop(Maybe(Flag()), None, "Whether each fades at its end. By default, squares do.", group="Looks")
    image = prop(Maybe(Picture()), None, "A picture or sheet to draw in place of a square.", group="Looks")
    frame_size = prop(
        Maybe(Numbers(Whole(1, 16_384), "width", "height", square=True)),
        None,
        "A frame's pixels. By default the game's cellSize if there are `frames`, or else the whole picture.",
        group="Looks",
    )
    frames = prop(Maybe(NumberRanges("frame", least=1)), None, "The frames played once over each life.", group="Looks")
    z = prop(Maybe(Whole(-100, 100)), None, "They lie behind sprites of this z. By default, over all.", group="Looks")

    look = state(Opaque[Style](), None)

    @action("Gives off `count` at once, or as many as it is told.", count=_COUNT)
    def burst(self, count: int | None = None) -> None:
        if self.enabled and self.world.entities.is_active(self.entity):
            puff(self.world, self.entity, self.look, self.count if count is None else count)

    def changed(self, key: str) -> None:
        self.look = style_of(vars(self))

    def begin(self) -> None:
        if self.burst_on == "start":
            self.burst()

    def removed(self) -> None:
        if self.burst_on == "removal":
            self.burst()

    @classmethod
    def prepare(cls, part: Part, placer: Placer) -> None:
        part.values["look"] = style_of(part.values)

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        style = style_of(part.values)
        if part.broken or not style.frames:
            return
        if not style.image:
            message = "there are frames but no picture to take them from"
            scope.problems.warn(part.span_of("frames"), "no-effect", message, 'add "image"')
        elif style.image.file:
            width, height = style.frame_pixels(scope.content.settings)
            count, last = (style.image.width // width) * (style.image.height // height), max(style.frames.numbers)
            if last >= count:
                message = f"{quote(style.image.written)} has no frame {last}, so a placeholder is drawn"
                hint = f'it has {count} frames of {width} × {height}, counted from 0; is "frameSize" right?'
                scope.problems.warn(part.span_of("frames"), "unknown-frame", message, hint)


def style_of(values: dict[str, Any]) -> Style:
    return Style(*(values[name] for name in Style.__struct_fields__))


def drawn_at(world: World, entity: int) -> tuple[int, int]:
    """Where its picture is as this tick ends."""
    entities = world.entities
    x, y = entities.at(entity)
    for above in entities.ancestry(entity):
        x, y = x + entities.value(above, "lag_x"), y + entities.value(above, "lag_y")
    return x, y


def puff(world: World, entity: int, style: Style, count: int) -> None:
    if count:
        place, facing = drawn_at(world, entity), (world.entities.value(entity, f"face_{axis}") for axis in "xy")
        last = world.effects[-1] if world.effects else None
        # Two bursts in one tick must differ.
        follows = last and last.tick == world.tick and last.sort == "particles"
        seed = int(last.look.sources[0, 0]) + 7919 if last and follows else entity
        world.show("particles", entity, Puff(style, np.array([[seed, *facing, *place, *place]], np.int64), count))
