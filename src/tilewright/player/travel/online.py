"""Time in a network game, which the host keeps."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tilewright.core.drawlist import Stamps
from tilewright.core.outbox import Notice, Sound
from tilewright.modules.wiring.party import players_here
from tilewright.player.menu.sheet import Sheet
from tilewright.player.notices import Notices
from tilewright.player.session import Session
from tilewright.player.travel.mode import Live

if TYPE_CHECKING:
    from tilewright.net.peer import Peer

_SAME_SOUND_SECONDS = 0.4


class Online(Live):
    def __init__(self, session: Session, peer: "Peer", play: Callable[[list[Sound]], None]) -> None:
        super().__init__(session)
        self._peer = peer
        self._play = play
        self._seatings = -1
        self._heard_at: dict[str, int] = {}
        self._status = Notices()
        peer.before_tick, peer.after_tick = self._steer, self._send_on

    @property
    def part(self) -> float:
        return self._peer.part

    def pass_time(self, seconds: float) -> None:
        self._peer.pass_time(seconds)

    def draw(self, stamps: Stamps, room: tuple[int, int], uses_pad: bool) -> Sheet | None:
        peer, is_alone = self._peer, len(players_here(self._run.world)) < 2
        lines = [peer.status, f"Others can join {peer.invitation}" * (is_alone and bool(peer.invitation))]
        self._status.say("\n".join(filter(None, lines)))
        return self._status.draw(stamps, room) if any(lines) else None

    def _steer(self) -> None:
        peer = self._peer
        self._session.steer_as(peer.player, realign=self._seatings != peer.seatings)
        self._seatings = peer.seatings

    def _send_on(self, is_new: bool) -> None:
        """A tick that is run again plays only what the guess lacked."""
        world, heard = self._run.world, self._heard_at
        sounds = [one for one in world.outbox if isinstance(one, Sound)]
        window = _SAME_SOUND_SECONDS * world.tick_rate
        sounds = [one for one in sounds if is_new or abs(world.tick - heard.get(one.file, -(2**31))) > window]
        heard.update((one.file, world.tick) for one in sounds)
        self._play(sounds)
        if self._peer.invitation:
            self._session.store()
        for problem in (one.problem for one in world.outbox if is_new and isinstance(one, Notice)):
            self._peer.voice.warn(problem)
