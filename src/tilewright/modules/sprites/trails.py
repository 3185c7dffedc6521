"""A camera that follows another player's hero than its own. It is one viewer's, and no tick reads it."""

from tilewright.core.fixed import ONE
from tilewright.modules.sprites.camera import Camera, jumper_of, trail_further

_LONGEST_STEP = 3 * ONE
"""A hero that has come further in a tick was put there, and takes the view with it."""
_MOST_TICKS = 30


class Trail:
    """It has what a Camera keeps of how far it is from its target."""

    def __init__(self) -> None:
        self.trail: tuple[int, ...] = (0, 0)
        self.start_trail: tuple[int, ...] = (0, 0)
        self.slack: tuple[int, ...] = (0, 0)
        self.lead = 0
        self._seen: tuple[int, int, int] | None = None

    def catch_up(self, camera: Camera, hero: int) -> None:
        world = camera.world
        views, row = world.entities.views, world.entities.row(hero)
        now = world.tick, views["x"][row] + views["lag_x"][row], views["y"][row] + views["lag_y"][row]
        ticks, right, down = (after - before for before, after in zip(self._seen or now, now, strict=True))
        if ticks or not self._seen:
            self._seen = now
        if 0 < ticks <= _MOST_TICKS and max(abs(right), abs(down)) <= _LONGEST_STEP * ticks:
            for _ in range(ticks):
                trail_further(camera, self, right // ticks, down // ticks, views["side"][row], jumper_of(camera, hero))
