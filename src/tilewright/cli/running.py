"""The commands that run a game: play, run and shot."""

import json
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tilewright.cli.options import PATH, TICKS, Pair, as_json, starting
from tilewright.cli.printing import print_json, print_problems
from tilewright.cli.recording import record_option, recording
from tilewright.cli.viewing import section_option, set_up_background, time_option
from tilewright.core import limits
from tilewright.core.source import typed_text

if TYPE_CHECKING:
    from tilewright.core.problems import Problem
    from tilewright.core.world import World
    from tilewright.timeline.opening import Opened
    from tilewright.timeline.showing import Showing

_DEFAULT_GAME = "showcase"
_DEMO_PICTURE = Path("tilewright-demo.png")
_PICTURE_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".tga")
_CLIP_FRAMES_A_SECOND, _BRIEF_LINES = 30, 5
_CELL = re.compile(r"\s*(-?[0-9]{1,7}(?:\.[0-9]+)?)\s*,\s*(-?[0-9]{1,7}(?:\.[0-9]+)?)\s*")
_ticks_after = click.option(
    "--ticks", type=TICKS, metavar="N", help="Ticks to run, after any playtest.  [default: 1, or 0 after a playtest]"
)


def any_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 1_000_000


def warn(problem: "Problem") -> None:
    print_problems([problem])


def open_game(path: Path, load: str | None = None, **start: Any) -> "Opened":
    from tilewright.timeline.opening import open_run

    opened = open_run(path, **start)
    print_problems(opened.warnings)
    if load is not None:
        from tilewright.player.saving import load_at_start

        load_at_start(opened.run, load, warn)
    return opened


def _advance(opened: "Opened", ticks: int | None) -> None:
    try:
        opened.advance(ticks)
    finally:
        told = enumerate(notice.problem for notice in opened.run.notices)
        # A warning is shown once, but what a script prints is shown each time.
        print_problems({index if one.code == "print" else one: one for index, one in told}.values())


@click.command()
@click.argument("path", type=PATH, required=False)
@starting
@click.option("--ticks", type=TICKS, metavar="N", help="Quit this many ticks after any playtest.")
@click.option("--fullscreen", is_flag=True, help="Start in full screen. F11 switches.")
@click.option("--rewind", is_flag=True, help="Allow rewind and the timeline, even if game.json switches them off.")
@click.option(
    "--loop",
    type=click.FloatRange(0.1, 600),
    metavar="SECONDS",
    help="Whenever a file is saved, play the last seconds of input on it in a loop.",
)
@click.option("--load", metavar="SLOT|FILE", help="Go on from a save: quick, 1, latest, or any recording.")
@click.option("--players", type=click.IntRange(1, 4), default=1, metavar="N", help="Share this machine, a view each.")
@record_option
@section_option
def play(
    path: Path | None,
    ticks: int | None,
    fullscreen: bool,
    rewind: bool,
    loop: float | None,
    load: str | None,
    players: int,
    record: Path | None,
    section: list[int] | None,
    **start: Any,
) -> None:
    """Play in a window. With no PATH, play the showcase."""
    from tilewright.player.loop import Player
    from tilewright.player.window import has_display
    from tilewright.project.templates import TEMPLATES

    if load is not None and (start["scene"], start["seed"]) != (None, None):
        raise click.UsageError("a save has its own scene and seed, so give no --scene or --seed with --load")
    if loop is not None and math.isnan(loop):
        raise click.BadParameter("give a number of seconds, such as 3", param_hint="--loop")
    path = path or TEMPLATES / _DEFAULT_GAME
    set_up_background(path, start, section)
    if not has_display():
        _demonstrate(path, ticks, record, load, start)
        return
    opened = open_game(path, load, default_seed=any_seed(), **start)
    click.echo(f"Playing with --seed {opened.run.world.seed}. Esc pauses, F11 is full screen, Ctrl+Q quits.", err=True)
    with recording(opened.run, record, keeps_crashes=False):
        Player(opened.run, opened.script(), ticks, fullscreen, warn, rewind=rewind, loop=loop, players=players).play()


def _demonstrate(path: Path, ticks: int | None, record: Path | None, load: str | None, start: dict[str, Any]) -> None:
    from tilewright.modules.sprites.framing import Framing
    from tilewright.paint.export import save_picture
    from tilewright.paint.studio import Studio
    from tilewright.project.templates import TEMPLATES
    from tilewright.timeline.wandering import wander

    click.echo("There is no display, so here is a demonstration run without a window.", err=True)
    own_demo = path / "tests" / "demo.playtest"
    if (
        not load
        and own_demo.is_file()
        and all(start[key] in (None, []) for key in ("scene", "seed", "playtest_path", "settings"))
    ):
        start["playtest_path"] = own_demo
    opened = open_game(path, load, **start)
    world = opened.run.world
    with recording(opened.run, record):
        if not opened.playtest:
            wander(opened.run, 10 * world.tick_rate if ticks is None else ticks)
        _advance(opened, ticks if opened.playtest else 0)
    save_picture(Studio(world).paint(Framing()), _DEMO_PICTURE)
    print_summary(world, briefly=path == TEMPLATES / _DEFAULT_GAME)
    click.echo(f"Saved a picture of it as {_DEMO_PICTURE}")


@click.command()
@click.argument("path", type=PATH)
@starting
@_ticks_after
@record_option
@as_json
def run(path: Path, ticks: int | None, record: Path | None, as_json: bool, **start: Any) -> None:
    """Run with no window, and print the state. The seed is 1 unless given."""
    from tilewright.timeline.state import state_of

    opened = open_game(path, **start)
    try:
        with recording(opened.run, record):
            _advance(opened, ticks)
    finally:
        # After a failed expectation the state shows why.
        if as_json:
            print_json(state_of(opened.run))
        else:
            print_summary(opened.run.world)


def print_summary(world: "World", *, briefly: bool = False) -> None:
    from tilewright.timeline.state import summary_of

    for name, value in list(summary_of(world).items())[: _BRIEF_LINES if briefly else None]:
        click.echo(f"{name}: {value if name in ('scene', 'hash') else json.dumps(value, ensure_ascii=False)}")


@click.command()
@click.argument("path", type=PATH)
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .png or a .gif."
)
@starting
@_ticks_after
@click.option("--size", type=Pair("WxH", 1, limits.IMAGE_SIDE), help="The view's pixels, in place of the game's.")
@click.option("--camera", metavar="ENTITY|X,Y", help="Centre the view on an entity or a cell.")
@click.option("--origin", type=Pair("X,Y", -(10**9), 10**9), help="The map's pixel at the view's top left.")
@click.option("--whole", is_flag=True, help="Draw all of the map. Text and a stand-in hero are left out.")
@click.option("--routes", is_flag=True, help="Draw a tower-defence map's routes and the cells that can be built on.")
@click.option("--frames", type=click.IntRange(1, 100_000), metavar="N", help="Run on, for a .gif clip of N frames.")
@click.option("--power", metavar="ID|NAME", help="Cast this power at a dummy on the test range.")
@click.option("--player", type=click.IntRange(1, limits.PLAYERS), default=1, metavar="N", help="Whose camera and HUD.")
@section_option
@time_option
def shot(
    path: Path,
    output: Path,
    ticks: int | None,
    size: tuple[int, int] | None,
    camera: str | None,
    origin: tuple[int, int] | None,
    whole: bool,
    routes: bool,
    frames: int | None,
    power: str | None,
    player: int,
    section: list[int] | None,
    time: int | None,
    **start: Any,
) -> None:
    """Draw a frame, or a clip, with no window. The seed is 1 unless given."""
    suffix = output.suffix.lower()
    if suffix not in _PICTURE_SUFFIXES or (frames and suffix != ".gif"):
        raise click.UsageError(f"the output's name must end in {'.gif' if frames else ', '.join(_PICTURE_SUFFIXES)}")
    if sum(map(bool, (camera, origin, whole))) > 1 or (whole and size):
        raise click.UsageError("give only one of --camera, --origin and --whole, and no --size with --whole")
    from tilewright.modules.sprites.framing import Framing
    from tilewright.paint.export import save_clip, save_picture
    from tilewright.paint.studio import Studio

    if is_alone := set_up_background(path, start, section, time, size, whole=whole):
        ticks = ticks or 0
    showing = None if power is None else _show_power(path, power, start)
    opened = showing.opened if showing else open_game(path, hero=not (whole or is_alone), **start)
    world = opened.run.world
    every = max(1, round(world.tick_rate / _CLIP_FRAMES_A_SECOND))
    if showing and suffix == ".gif":
        frames = frames or max(1, (showing.end - (ticks or 0)) // every)
    elif showing and ticks is None:
        ticks = showing.telling
    _advance(opened, ticks)
    if routes:
        _require_routes(world)
    studio = Studio(world, player)

    def pictures() -> Iterator[Any]:
        for index in range(frames or 1):
            for _ in range(every if index else 0):
                opened.run.step()
            on = _camera_target(camera, world) if camera else None
            yield studio.paint(Framing(size, on, origin, whole, routes))

    output.parent.mkdir(parents=True, exist_ok=True)
    if suffix == ".gif":
        save_clip(pictures(), output, 1000 * every / world.tick_rate)
    else:
        save_picture(next(pictures()), output)


def _require_routes(world: "World") -> None:
    from tilewright.core.problems import quote
    from tilewright.modules.towers.battlefield import defence_of

    if defence_of(world) is None:
        first = next(iter(world.content.tower_maps), None)
        hint = f"add --scene {quote(first)}" if first else "give a map's folder"
        raise click.UsageError(
            f"--routes needs a tower-defence map, and the scene {quote(world.scene)} has none; {hint}"
        )


def _show_power(path: Path, power: str, start: dict[str, Any]) -> "Showing":
    from tilewright.timeline.showing import NoSuchPower, show_power

    if (start.pop("scene"), start.pop("playtest_path")) != (None, None):
        raise click.UsageError("--power has a scene of its own, so give no --scene or --playtest with it")
    try:
        showing = show_power(path, power, **start)
    except NoSuchPower as mistake:
        raise click.BadParameter(str(mistake), param_hint="--power") from None
    print_problems(showing.opened.warnings)
    return showing


def _camera_target(camera: str, world: "World") -> int | tuple[float, float]:
    from tilewright.modules.wiring.references import find_one

    cell = _CELL.fullmatch(camera)
    return (float(cell[1]), float(cell[2])) if cell else find_one(typed_text("--camera", camera), world)
