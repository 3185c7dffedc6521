"""What a network game costs a guest: its traffic, and taking a wrong guess back."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.timing import HERE, Result, timed
from tilewright.net.guest import Guest
from tilewright.net.host import Host
from tilewright.net.joining import Joining
from tilewright.net.links import LOOPBACK, Door
from tilewright.net.peer import Peer, Voice
from tilewright.project.templates import TEMPLATES
from tilewright.timeline.opening import open_run
from tilewright.timeline.run import Run
from tilewright.timeline.sweeps.monkey import Monkey

_QUIET = Voice(lambda news: None, lambda problem: None)
_ROLLED_BACK = 12
"""Ticks: a round trip of 150 ms, and the 50 ms between the host's messages."""


def arena(quick: bool) -> Result:
    return _measure("Arena", TEMPLATES / "arena", 2 if quick else 4, 30 if quick else 1_200)


def swarm(quick: bool) -> Result:
    return _measure("Swarm", HERE / "swarm", 2 if quick else 4, 30 if quick else 600)


def _measure(scene: str, game: Path, players: int, ticks: int) -> Result:
    """All in one process, on a clock that gives one tick a turn, so that a slow machine sends no less."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILEWRIGHT_HOME"] = home
        host = Host(open_run(game, scene=scene).run, Door(LOOPBACK, 0), _QUIET, code=None, name="", wait_for=players)
        lines = [_call(host, game) for _ in range(players - 1)]
        peers: list[Peer] = [host, *(guest for guest, _ in lines)]
        for peer in peers:
            peer.before_tick = Monkey(peer.run, peer.player, lambda one, peer=peer: peer.press([one])).think  # type: ignore[misc]
        link, rate = lines[0][1].link, host.run.world.tick_rate
        first = link.received_bytes, link.sent_bytes
        for _ in range(ticks):
            for peer in peers:
                peer.pass_time(1 / rate)
            time.sleep(0.001)
        traffic = {"to a guest": link.received_bytes - first[0], "from a guest": link.sent_bytes - first[1]}
        for peer in reversed(peers):
            peer.close()
    run = host.run
    times = {f"a rollback of {_ROLLED_BACK} ticks": median(_roll_back(run) for _ in range(8 if ticks < 100 else 40))}
    title = f"{scene} over the network: {players} players at random, {run.world.entities.living:,} entities"
    return Result(title, times, [], bytes_a_second={name: size * rate / ticks for name, size in traffic.items()})


def _call(host: Host, game: Path) -> tuple[Guest, Joining]:
    run = open_run(game).run
    joining = Joining(f"{LOOPBACK}:{host.door.port}", "", "", False, lambda offer: run)
    while not (welcome := joining.poll()):
        host.pass_time(0.001)
        time.sleep(0.001)
    return Guest(joining, welcome, _QUIET), joining


def _roll_back(run: Run) -> float:
    def guess(ticks: int) -> None:
        for _ in range(ticks):
            run.step(exact=True)
            run.keep_close()

    def again() -> None:
        run.take_back(run.world.tick - _ROLLED_BACK)
        guess(_ROLLED_BACK)

    guess(2 * _ROLLED_BACK + 1)
    return timed(again)()
