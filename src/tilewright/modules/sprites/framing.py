"""Works out what part of the world a frame shows."""

import math
from collections.abc import Callable

from msgspec import Struct

from tilewright.core import limits
from tilewright.core.drawlist import DrawList
from tilewright.core.fixed import ONE
from tilewright.core.problems import error
from tilewright.core.source import whole_file
from tilewright.core.world import World
from tilewright.modules.sprites.camera import Camera
from tilewright.modules.sprites.trails import Trail
from tilewright.modules.tiles.draw import map_box, scene_projection
from tilewright.modules.tiles.projection import Box, Projection
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.tiles.view import LONGEST_EFFECT, Moment, View, Viewer

DARK = 0x14121DFF
_SHAKES_A_SECOND = 30
_SHAKE_TURN = 2.4
"""Radians from one jolt to the next: the golden angle, which falls into no pattern."""


class Framing(Struct, frozen=True):
    """What a viewer asks for in place of the game's own camera. `on` is an entity's id, or a place in cells."""

    size: tuple[int, int] | None = None
    on: int | tuple[float, float] | None = None
    origin: tuple[int, int] | None = None
    whole: bool = False
    routes: bool = False
    """Whether to draw what a RouteOverlay would."""
    bare: bool = False
    """As an editor shows a map: with no fog, effects or screen, and with no parallax between a Tiled map's layers."""
    projection: str | None = None
    """In place of the Camera's."""


def frame(world: World, viewer: Viewer, framing: Framing, part: float, own: Callable[[int], int] = int) -> View:
    """`own` turns the camera's target into the viewer's, which in a party is their own hero."""
    moment = Moment(world, part)
    camera = next(iter(world.active(Camera)), None)
    projection = scene_projection(world, framing.projection or (camera.projection if camera else "topDown"))
    width, height = framing.size or world.content.settings.view
    background = camera.background if camera else None
    box, slip = map_box(moment, projection), (0.0, 0.0)
    if framing.whole and box:
        left, top, width, height = box[0], box[1], box[2] - box[0], box[3] - box[1]
        _refuse_huge(world, width, height)
    elif framing.origin:
        left, top = framing.origin
    elif framing.on is not None:
        x, y = projection.centre(*(moment.place(framing.on) if isinstance(framing.on, int) else framing.on))
        left, top = _nearest(x) - width // 2, _nearest(y) - height // 2
    else:
        (left, top), slip = _follow(
            moment, camera, *_target(world, viewer, camera, own), projection, box, width, height
        )
    if background is None:
        background = 0 if framing.whole else _map_background(world)
    viewer.begin_frame()
    shake = (0, 0) if framing.whole or framing.origin else _shake(moment)
    draw = DrawList(width, height, background, viewer.stamps)
    view = View(viewer, moment, projection, left + shake[0], top + shake[1], draw, framing.whole or framing.bare)
    view.shake, view.slip, view.is_bare = shake, slip, framing.bare
    return view


def _shake(moment: Moment) -> tuple[int, int]:
    """The strongest one counts, so that many at once do not add up."""
    pixels = 0.0
    for effect, age in moment.effects("shake", LONGEST_EFFECT):
        strength, seconds = effect.look
        if age * ONE < seconds:
            pixels = max(pixels, strength / ONE * (1 - age * ONE / seconds))
    angle = _SHAKE_TURN * int(moment.milliseconds * _SHAKES_A_SECOND / 1000)
    return round(pixels * math.cos(angle)), round(pixels * math.sin(angle))


def _target(
    world: World, viewer: Viewer, camera: Camera | None, own: Callable[[int], int]
) -> tuple[int, Camera | Trail | None]:
    """And what keeps how far behind it the view is."""
    usual = camera.target() if camera else next(iter(world.entities.named("Player")), 0)
    target = own(usual)
    if target == usual or not camera:
        return target, camera
    trail = viewer.kept(Trail, Trail)
    trail.catch_up(camera, target)
    return target, trail


def _follow(
    moment: Moment,
    camera: Camera | None,
    target: int,
    kept: Camera | Trail | None,
    projection: Projection,
    box: Box | None,
    width: int,
    height: int,
) -> tuple[tuple[int, int], tuple[float, float]]:
    """The view's top left, and what rounding has left out of it."""
    slip_x = slip_y = 0.0
    if target:
        # Rounded as the target's own picture is, so that it stands still in the view.
        centre_x, centre_y = projection.centre(*moment.place(target))
        x = _nearest(centre_x - projection.width / 2) + projection.width // 2
        y = _nearest(centre_y - projection.height / 2) + projection.height // 2
        slip_x, slip_y = centre_x - projection.width % 2 / 2 - x, centre_y - projection.height % 2 / 2 - y
    else:
        x, y = ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2) if box else (width // 2, height // 2)
    if camera and kept:
        pairs = zip(kept.start_trail, kept.trail, strict=True)
        trail_x, trail_y = ((start + (now - start) * moment.part) / ONE for start, now in pairs)
        across, down = (trail_x * projection.across[side] + trail_y * projection.down[side] for side in (0, 1))
        x, slip_x = x + round(across), slip_x + across - round(across)
        y, slip_y = y + round(down), slip_y + down - round(down)
        if not camera.bounded:
            box = None
        elif camera.bounds:
            left, top, columns, rows = camera.bounds
            box = projection.pixels_of((left, top, left + columns, top + rows))
    x, y = x - width // 2, y - height // 2
    if box is None:
        return (x, y), (slip_x, slip_y)
    across_box, down_box = (width, box[0], box[2]), (height, box[1], box[3])
    left, top = int(_within(x, *across_box)), int(_within(y, *down_box))
    return (left, top), (_within(x + slip_x, *across_box) - left, _within(y + slip_y, *down_box) - top)


def _nearest(pixel: float) -> int:
    return math.floor(pixel + 0.5)


def _within(start: float, size: int, low: int, high: int) -> float:
    """Bounds that are smaller than the view are centred in it."""
    return (low + high - size) // 2 if high - low <= size else max(low, min(high - size, start))


def _map_background(world: World) -> int:
    colours = [tilemap.map.map.background_color for tilemap in world.active(Tilemap) if tilemap.map]
    return next((colour | 0xFF for colour in colours if colour is not None), DARK)


def _refuse_huge(world: World, width: int, height: int) -> None:
    if max(width, height) > limits.IMAGE_SIDE:
        message = f"the whole map is {width:,} × {height:,} pixels, past the limit of {limits.IMAGE_SIDE:,} a side"
        span = next((tilemap.span("map") for tilemap in world.active(Tilemap)), whole_file(world.scene))
        raise error(span, "limit", message, "draw a part of it, with --origin and --size")
