"""The commands of a network game: host and join."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tilewright.cli.options import PATH, TICKS, choosing_a_scene, loading, with_settings
from tilewright.cli.printing import printable
from tilewright.cli.recording import record_option, recording
from tilewright.cli.running import any_seed, open_game, print_summary, warn
from tilewright.core import limits

if TYPE_CHECKING:
    from tilewright.net.peer import Peer, Voice
    from tilewright.net.protocol import Offer
    from tilewright.timeline.run import Run

_REST_SECONDS = 0.004
_name = click.option("--name", default="", help=f"Shown over your hero. At most {limits.PLAYER_NAME} characters.")
_fullscreen = click.option("--fullscreen", is_flag=True, help="Start in full screen. F11 switches.")


@click.command()
@click.argument("path", type=PATH)
@choosing_a_scene
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="0 is any that is free.  [default: 7480]")
@click.option(
    "--listen",
    is_flag=False,
    flag_value="0.0.0.0",
    metavar="[ADDRESS]",
    help="Take guests from other machines, or on this one address. They need the join code.",
)
@_name
@click.option("--no-window", is_flag=True, help="Only keep the game. Time stands while nobody plays.")
@click.option(
    "--wait-for", type=click.IntRange(1, limits.PLAYERS), default=1, metavar="N", help="Begin with N players."
)
@click.option("--ticks", type=TICKS, metavar="N", help="End the game after this many ticks.")
@_fullscreen
@record_option
def host(
    path: Path,
    port: int | None,
    listen: str | None,
    name: str,
    no_window: bool,
    wait_for: int,
    ticks: int | None,
    fullscreen: bool,
    record: Path | None,
    **start: Any,
) -> None:
    """Play a game that up to seven others can join."""
    from tilewright.net.host import Host
    from tilewright.net.links import LOOPBACK, Door, usual_door
    from tilewright.net.lobby import new_code

    _require_a_display(no_window)
    run = open_game(path, default_seed=any_seed(), **start).run
    door = usual_door(listen or LOOPBACK) if port is None else Door(listen or LOOPBACK, port)

    def meet() -> Host:
        code, own_name = new_code() if listen else None, None if no_window else name
        peer = Host(run, door, _voice(), code=code, name=own_name, wait_for=wait_for, ticks=ticks)
        click.echo(f"Hosting with --seed {run.world.seed}. To join: tilewright join {peer.invitation}", err=True)
        return peer

    _play(run, meet, no_window, fullscreen, record)


@click.command()
@click.argument("address")
@click.argument("path", type=PATH, required=False)
@click.option("--code", default="", help="The join code that the host printed.")
@_name
@click.option("--spectate", is_flag=True, help="Watch, with no hero.")
@click.option("--no-window", is_flag=True, help="Run the game unseen, as for a test.")
@click.option("--monkey", is_flag=True, help="Play at random, with no window.")
@_fullscreen
@record_option
@with_settings
@loading
def join(
    address: str,
    path: Path | None,
    code: str,
    name: str,
    spectate: bool,
    no_window: bool,
    monkey: bool,
    fullscreen: bool,
    record: Path | None,
    **start: Any,
) -> None:
    """Join a host's game, with your own copy of it.

    With no PATH, that is the game in this folder, or else the template that the host plays.
    """
    from tilewright.net.guest import Guest
    from tilewright.net.joining import Joining

    if monkey and spectate:
        raise click.UsageError("a spectator cannot play, so give only one of --monkey and --spectate")
    no_window |= monkey
    _require_a_display(no_window)
    joining = Joining(address, code, name, spectate, lambda offer: open_game(path or _own_copy(offer), **start).run)
    guest = Guest(joining, joining.wait(), _voice())
    click.echo(f"Joined as {f'player {guest.player}' if guest.player else 'a spectator'}.", err=True)
    if monkey:
        from tilewright.timeline.sweeps.monkey import Monkey

        guest.leaves_on_quit = False
        guest.before_tick = Monkey(guest.run, guest.player, lambda command: guest.press([command])).think
    _play(guest.run, lambda: guest, no_window, fullscreen, record)


def _own_copy(offer: "Offer") -> Path:
    from tilewright.project.templates import template_called

    if any(Path().glob("game.json*")):
        return Path()
    if template := template_called(offer.game):
        return template
    raise click.UsageError(f'the host plays "{printable(offer.game[:100])}"; give the PATH of your copy')


def _require_a_display(no_window: bool) -> None:
    if not no_window:
        from tilewright.player.window import has_display

        if not has_display():
            raise click.UsageError("there is no display, so add --no-window")


def _voice() -> "Voice":
    from tilewright.net.peer import Voice

    return Voice(lambda news: click.echo(printable(news), err=True), warn)


def _play(run: "Run", meet: "Callable[[], Peer]", no_window: bool, fullscreen: bool, record: Path | None) -> None:
    with recording(run, record, keeps_crashes=no_window):
        if no_window:
            _keep_time(meet())
        else:
            from tilewright.player.loop import Player

            Player(run, None, None, fullscreen, warn, meet=meet).play()
    print_summary(run.world, briefly=True)


def _keep_time(peer: "Peer") -> None:
    """Until the game ends, or Ctrl+C."""
    import signal

    from tilewright.core.outbox import Notice

    def stop(*_: object) -> None:
        peer.is_over = True

    def pass_on(is_new: bool) -> None:
        for notice in (one for one in peer.run.world.outbox if is_new and isinstance(one, Notice)):
            warn(notice.problem)

    peer.after_tick, last = pass_on, time.perf_counter()
    handlers = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        while not peer.is_over:
            time.sleep(_REST_SECONDS)
            seconds, last = time.perf_counter() - last, time.perf_counter()
            peer.pass_time(seconds)
    finally:
        peer.close()
        for number, handler in handlers.items():
            signal.signal(number, handler)
