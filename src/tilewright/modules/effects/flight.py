"""Draws particles. Each one's flight is a formula of its age and a hash, so nothing is kept between frames."""

from collections import defaultdict
from functools import partial
from typing import TypeAlias

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.content import Settings
from tilewright.core.drawlist import PLAIN, SCREEN, Batch, Stamp, StampIndex, Stamps, faded, moved
from tilewright.core.fixed import ONE
from tilewright.modules.effects.particles import LONGEST_LIFE, Puff, Style
from tilewright.modules.tiles.view import View

Floats: TypeAlias = NDArray[np.float32]
OVER_SPRITES = SCREEN // 2 + 1
_STAGES = 12
"""A particle's look changes this many times in its life, or with each frame of a longer sheet."""
_FADES_FROM = 0.6
_MOST = 100_000
"""Of one style in a frame. The oldest give way."""
_SALTS = np.arange(1, 7, dtype=np.uint32)[:, None] * np.uint32(0x9E3779B9)
_LONGEST_DELAY = 10
"""In seconds, from a steady puff's tick to a particle's birth."""


def draw_particles(view: View) -> None:
    world, alive = view.world, defaultdict(list)
    now = world.tick - 1 + view.moment.part
    for effect, age in view.moment.effects("particles", LONGEST_LIFE + _LONGEST_DELAY):
        puff: Puff = effect.look
        if (age - puff.ticks / world.tick_rate) * ONE < max(puff.style.life):
            alive[puff.style].append((puff, (effect.tick, puff.count, puff.ticks, len(puff.sources))))
    for style, puffs in alive.items():
        sources = np.concatenate([puff.sources for puff, _ in puffs])
        facts = np.array([row for _, row in puffs])
        born, counts, ticks = facts[:, :3].repeat(facts[:, 3].astype(np.intp), 0).T
        _draw_style(view, style, sources, now - born, born, counts.astype(np.intp), ticks)


def _draw_style(
    view: View,
    style: Style,
    sources: NDArray[np.int64],
    ages: NDArray[np.float64],
    born: NDArray[np.float64],
    counts: NDArray[np.intp],
    ticks: NDArray[np.float64],
) -> None:
    """Each array has a row for each source of each puff. Times are ticks."""
    projection, draw = view.projection, view.draw
    seeds, face_x, face_y, *places = np.ascontiguousarray(sources.T)
    (start_x, start_y), (end_x, end_y) = (
        projection.to_view(x, y, view.left, view.top) for x, y in (places[:2], places[2:])
    )
    if view.in_sight:
        counts = counts * view.in_sight(*places[2:])
    counts = counts * (counts.cumsum() <= _MOST)
    source = np.arange(len(counts)).repeat(counts)
    nth = np.arange(len(source)) - (counts.cumsum() - counts).repeat(counts)
    when, lasting, pace, aim, across, down = _chances(
        (seeds * 104_729 + born.astype(np.int64) * 15_485_863)[source] + nth
    )

    # A steady particle is born along its source's way in that tick, or if that is still, some time before the next.
    spans = np.where((start_x != end_x) | (start_y != end_y), np.minimum(ticks, 1), ticks)
    spans = np.minimum(spans, _LONGEST_DELAY * view.world.tick_rate)
    age = (np.where(ticks > 0, ages + 1, np.maximum(ages, 0))[source] - when * spans[source]).astype(np.float32)
    age /= view.world.tick_rate
    through = age / _mixed(style.life, lasting)

    angle = np.radians((style.direction + (aim - 0.5) * style.spread) / ONE)
    if style.turns:
        (a, b), (c, d) = projection.across, projection.down
        angle += np.arctan2(b * face_x + d * face_y, a * face_x + c * face_y)[source]
    drag, cell = style.drag / ONE, projection.height
    flown = _mixed(style.speed, pace) * cell * (-np.expm1(-drag * np.maximum(age, 0)) / drag if drag else age)
    x = start_x[source] + (end_x - start_x)[source] * when + flown * np.cos(angle)
    y = start_y[source] + (end_y - start_y)[source] * when + flown * np.sin(angle)
    x += (across - 0.5) * (style.area[0] * cell / ONE) + (style.offset[0] + projection.width / 2)
    y += (down - 0.5) * (style.area[1] * cell / ONE) + (style.offset[1] + projection.height / 2)
    y += age * age * (style.gravity * cell / ONE / 2)

    settings = view.world.content.settings
    spare = max(style.frame_pixels(settings) if style.image else style.size)
    near = (abs(x - draw.width / 2) < draw.width / 2 + spare) & (abs(y - draw.height / 2) < draw.height / 2 + spare)
    shown = np.flatnonzero(near & (through >= 0) & (through < 1))[::-1]
    looks = (_stamp, style.colors, style.size, style.fade, style.image, style.frame_size, style.frames)
    index = view.viewer.kept(looks, partial(StampIndex, partial(_stamp, draw.stamps, settings, style)))
    stamps = index.numbers((through[shown] * _stages(style)).astype(np.int64))
    batch = Batch(stamps, np.rint(x[shown]).astype(np.int32), np.rint(y[shown]).astype(np.int32))
    draw.add(OVER_SPRITES if style.z is None else style.z, batch)


def _chances(seeds: NDArray[np.int64]) -> Floats:
    """Six unrelated numbers from 0 to 1 for each seed."""
    bits = seeds.astype(np.uint32) + _SALTS
    for shift, factor in ((16, 0x7FEB352D), (15, 0x846CA68B)):
        bits ^= bits >> shift
        bits *= np.uint32(factor)
    chances: Floats = np.divide(bits >> 16, 2**16, dtype=np.float32)
    return chances


def _mixed(ends: tuple[int, ...], part: Floats) -> Floats:
    return ends[0] / ONE + (ends[1] - ends[0]) / ONE * part


def _stages(style: Style) -> int:
    frames = len(style.frames.numbers) if style.frames else 1
    return frames * -(-_STAGES // frames)


def _stamp(stamps: Stamps, settings: Settings, style: Style, stage: int) -> int:
    stages = _stages(style)
    part = (stage + 0.5) / stages
    colour = style.colors[int(part * len(style.colors))]
    if style.fade or (style.fade is None and not style.image):
        colour = faded(colour, min(1, (1 - part) / (1 - _FADES_FROM)))
    file: str | None = PLAIN
    width = height = round(style.size[0] + (style.size[1] - style.size[0]) * part)
    row = column = 0
    if image := style.image:
        width, height = style.frame_pixels(settings)
        frame = style.frames.numbers[int(part * len(style.frames.numbers))] if style.frames else 0
        row, column = divmod(frame, max(1, image.width // width))
        file = image.file if frame < (image.width // width) * (image.height // height) else None
    rect = (column * width, row * height, width, height)
    return stamps.number(Stamp(file, rect, moved(-(width // 2), -(height // 2)), colour))
