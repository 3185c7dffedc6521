"""The Camera component. Its place is simulated; its bounds depend on the view's size, so drawing applies them."""

from typing import TYPE_CHECKING, Any

from tilewright.core.component import Component
from tilewright.core.containers import Maybe, Numbers
from tilewright.core.content import Part, Scope
from tilewright.core.derived import derived
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Choice, Colour, Flag, Number, Whole
from tilewright.core.names import EntityName
from tilewright.core.outbox import Event
from tilewright.core.world import World

if TYPE_CHECKING:
    from tilewright.modules.sprites.trails import Trail

_TRAIL = Numbers(Whole(-(2**62), 2**62), "x", "y")
_DRIFT_SECONDS = ONE // 2
_LEVELLING_SECONDS = ONE // 5
_HEADROOM = ONE // 2


class Camera(Component):
    """Decides what the view shows. The oldest enabled one is used; with none, the view follows "Player"."""

    follow = prop(Maybe(EntityName()), None, "The entity kept in the middle of the view. By default, its own.")
    smoothing = prop(Number(0, 10), 0, "About how many seconds it trails behind.")
    dead_zone = prop(
        Numbers(Number(0, 1000), "width", "height", square=True),
        0,
        "A box in the middle of the view, in cells, within which its target moves without being followed.",
    )
    look_ahead = prop(Number(0, 1000), 0, "The cells by which it drifts to the side that its target faces.")
    steady = prop(Flag(), True, "Whether it keeps its height through a PlatformMovement's jumps, until that lands.")
    bounds = prop(
        Maybe(Numbers(Whole(-1_000_000, 1_000_000), "x", "y", "width", "height")),
        None,
        "The cells that the view stays within. By default, the scene's tilemaps.",
    )
    bounded = prop(Flag(), True, "With false, the view has no bounds.")
    projection = prop(
        Choice("topDown", "isometric"),
        "topDown",
        "Top-down tiles can be seen either way. Isometric, staggered and hexagonal ones are drawn as they are.",
    )
    background = prop(Maybe(Colour()), None, "What shows where nothing is drawn. By default a Tiled map's, or dark.")
    fade_in = prop(Number(0, 10), 0, "The seconds that the world takes to appear after a new scene or dungeon floor.")

    trail = state(_TRAIL, [0, 0])
    start_trail = state(_TRAIL, [0, 0])
    slack = state(_TRAIL, [0, 0])
    lead = state(Whole(-(2**62), 2**62), 0)

    def target(self) -> int:
        found = self.world.entities.find(self.follow, self.entity) if self.follow else ()
        return found[0] if found else self.entity

    def watches(self, name: str) -> bool:
        return name == "FloorMade"

    def notice(self, event: Event) -> None:
        if self.world.tick > 1:  # or else a picture of the first tick would be black
            self.world.show("arrival", 0, None)

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        bounds = part.values["bounds"]
        if bounds and min(bounds[2:]) < 1:
            message = f"the bounds are {bounds[2]} by {bounds[3]} cells"
            scope.problems.error(
                part.span_of("bounds"), "out-of-range", message, "give a width and height of 1 or more"
            )


def jumper_of(camera: Camera, target: int) -> Any:
    """The PlatformMovement whose jumps it keeps steady through, or None."""
    movers = camera.world.table_named("PlatformMovement").of(target) if camera.steady else []
    return next((one for one in movers if one.enabled), None)


@derived
def _trailing(world: World) -> list[tuple[Camera, int, Any]]:
    """Those that can be off their target, each with its row, and its PlatformMovement if that is to be steadied."""
    found = []
    for camera in world.active(Camera):
        jumper = jumper_of(camera, camera.target())
        is_off = any((*camera.trail, *camera.start_trail, *camera.slack, camera.lead))
        if is_off or jumper or camera.smoothing or camera.look_ahead or any(camera.dead_zone):
            found.append((camera, world.entities.row(camera.target()), jumper))
    return found


def trail_cameras(world: World) -> None:
    """A camera trails its target's picture, so a target that is put elsewhere at once takes the view with it."""
    for camera, row, jumper in _trailing(world):
        v = world.entities.views
        right = v["x"][row] + v["lag_x"][row] - v["start_x"][row] - v["start_lag_x"][row]
        down = v["y"][row] + v["lag_y"][row] - v["start_y"][row] - v["start_lag_y"][row]
        trail_further(camera, camera, right, down, v["side"][row], jumper)


def trail_further(camera: Camera, kept: "Camera | Trail", right: int, down: int, side: int, jumper: Any) -> None:
    """By one tick, in which its target has moved so far."""
    goal_x = goal_y = 0
    rate = camera.world.tick_rate
    if jumper or camera.look_ahead or kept.lead or camera.dead_zone != (0, 0) or kept.slack != (0, 0):
        kept.slack = _slack(camera, kept.slack, right, down, jumper)
        ahead = camera.look_ahead * side
        kept.lead = ahead + _eased(kept.lead - ahead, _DRIFT_SECONDS * rate)
        goal_x, goal_y = kept.slack[0] + kept.lead, kept.slack[1]
    x, y = kept.start_trail = kept.trail
    ticks = camera.smoothing * rate
    kept.trail = (goal_x + _eased(x - right - goal_x, ticks), goal_y + _eased(y - down - goal_y, ticks))


def _slack(camera: Camera, before: tuple[int, ...], right: int, down: int, jumper: Any) -> tuple[int, int]:
    """How far from its target the camera is content to be."""
    (x, y), (across, above) = before, (side // 2 for side in camera.dead_zone)
    below = above
    if jumper and not (jumper.on_ground() or jumper.climbing()):
        below += jumper.jump_height + _HEADROOM
    elif y > below:
        below += _eased(y - below, _LEVELLING_SECONDS * camera.world.tick_rate)
    return max(-across, min(across, x - right)), max(-above, min(below, y - down))


def _eased(gap: int, ticks: int) -> int:
    """What is left of it a tick later, if it closes in about so many ticks, which are fixed-point."""
    return gap * ticks // (ticks + ONE) if gap > 0 else -(-gap * ticks // (ticks + ONE))
