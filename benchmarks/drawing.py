"""The time of a frame: its draw list and its painting."""

from functools import partial

from benchmarks.peers import pygame_crowd
from benchmarks.timing import HERE, OURS, Result, Target, Trial, in_turn, timed
from tilewright.modules.sprites.framing import Framing
from tilewright.paint.studio import Studio
from tilewright.timeline.opening import open_run
from tilewright.timeline.run import Run


def _frames(run: Run, count: int) -> Trial:
    """A tick runs before each frame, so that things move, but is not timed."""
    paint = timed(partial(Studio(run.world).paint, Framing()))

    def trial() -> float:
        total = 0.0
        for _ in range(count):
            run.step()
            total += paint()
        return total / count

    run.step()
    paint()
    return trial


def crowd(quick: bool) -> Result:
    run, count = open_run(HERE / "crowd").run, 1 if quick else 10
    for _ in range(1 if quick else 120):
        run.step()
    entities = run.world.entities
    places = zip((entities["x"][1:] >> 12).tolist(), (entities["y"][1:] >> 12).tolist(), strict=True)
    peer = pygame_crowd.Crowd(HERE / "crowd/assets/hero.png", list(places), run.world.content.settings.view)
    times = in_turn({OURS: _frames(run, count), "pygame-ce": timed(peer.draw, count)}, 1 if quick else 9)
    return Result("Crowd: a frame of 50,000 sprites", times, [Target("pygame-ce", OURS, at_least=3)])


def big_map(quick: bool) -> Result:
    big, small = "2,048 × 2,048", "64 × 64"
    scenes = {big: "BigMap", small: "SmallMap"}
    trials = {
        name: _frames(open_run(HERE / "dungeons", scene=scene).run, 1 if quick else 100)
        for name, scene in scenes.items()
    }
    return Result("Big map: a frame", in_turn(trials, 1 if quick else 9), [Target(big, small, at_most=1.2)])
