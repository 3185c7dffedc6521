"""The authority: it orders everyone's commands, runs the ticks, and tells the guests what they were."""

import secrets
import socket
import time

from tilewright.core.commands import Command, Join, Leave
from tilewright.core.snapshot import world_hash
from tilewright.net.agreeing import offer_of
from tilewright.net.links import EVERYWHERE, Door
from tilewright.net.lobby import Lobby, Visitor, name_of
from tilewright.net.mismatches import Evidence
from tilewright.net.peer import BUSY_SECONDS, Peer, Voice
from tilewright.net.protocol import (
    MOST_COMMANDS,
    SILENT_SECONDS,
    BadMessage,
    End,
    Finding,
    FromGuest,
    Hello,
    Mismatch,
    Press,
    Ready,
    Ticks,
    Truth,
    Welcome,
    check_command,
    compressed,
    encode,
    from_guest,
    plain,
)
from tilewright.timeline.history import INTERVAL
from tilewright.timeline.packing.packing import pack
from tilewright.timeline.recordings.writing import checkpoint_at
from tilewright.timeline.run import Run

_SENDS_A_SECOND = 20
_SECONDS_TO_LOAD = 60
_MOST_LEAD_SECONDS = 2
_MOST_PRESSES = 2_000
_REST_AFTER_A_WELCOME = 4
"""Times as long as it took, so that guests who keep asking for the world cannot stall the rest."""


class Host(Peer):
    """With no `name`, nobody plays here. Time stands until `wait_for` play, and whenever nobody does.

    It ends after `ticks`, if given.
    """

    def __init__(
        self,
        run: Run,
        door: Door,
        voice: Voice,
        *,
        code: str | None,
        name: str | None,
        wait_for: int = 1,
        ticks: int | None = None,
    ) -> None:
        super().__init__(run, int(name is not None), voice)
        self.door, self.code = door, code
        self._lobby = Lobby(code, self.player + 1)
        self._offer = offer_of(run, secrets.token_hex(8))
        self._evidence = Evidence(self._offer.session, "host")
        self._wanted = wait_for
        self._last_tick = None if ticks is None else run.world.tick + ticks
        self._hashes: dict[int, str] = {}
        self._owed = 1.0
        self._sent_at = self._next_welcome = 0.0
        if name is not None:
            run.issue(Join(1, name_of(name)))

    @property
    def part(self) -> float:
        return min(1, self._owed)

    @property
    def players(self) -> int:
        return self.player + sum(bool(one.player) and one.sent is not None for one in self._lobby.visitors)

    @property
    def invitation(self) -> str:
        address = socket.gethostname() if self.door.address in (EVERYWHERE, "::") else self.door.address
        return f"{f'[{address}]' if ':' in address else address}:{self.door.port}" + f" --code {self.code}" * bool(
            self.code
        )

    @property
    def status(self) -> str:
        return (
            f"Waiting for players: {self.players} of {self._wanted}"
            if self.players < self._wanted and not self.is_over
            else ""
        )

    def pass_time(self, seconds: float) -> None:
        self.now += seconds
        self._lobby.visitors += [Visitor(link, self.now) for link in self.door.arrivals()]
        for visitor in list(self._lobby.visitors):
            self._listen_to(visitor)
        if self.players >= self._wanted:
            self._wanted, began = 1, time.perf_counter()
            self._owed += min(seconds, BUSY_SECONDS) * self._ticks_a_second
            while self._owed >= 1 and not self.is_over:
                self._tick()
                self._owed = self._owed - 1 if time.perf_counter() - began < BUSY_SECONDS else self._owed % 1
        if self.now - self._sent_at >= 1 / _SENDS_A_SECOND:
            self._sent_at = self.now
            self._send_ticks()
        if self.now >= self._next_welcome:
            self._welcome([one for one in self._lobby.visitors if one.needs_welcome])

    def close(self) -> None:
        self._send_ticks()
        visitors, self._lobby.visitors = self._lobby.visitors, []
        for visitor in visitors:
            visitor.link.send(encode(End(self.run.world.tick, world_hash(self.run.world))))
            visitor.link.close()
        for visitor in visitors:
            visitor.link.linger()
        self.door.close()

    def _tick(self) -> None:
        run = self.run
        if run.world.tick == self._last_tick:
            self.is_over = True
            return
        commands: list[Command] = [*self._own_commands()]
        for visitor in sorted(self._lobby.visitors, key=lambda one: one.player):
            commands += self._due(visitor)
        for command in commands:
            run.issue(command)
        run.step(exact=True)
        if run.world.tick % INTERVAL == 0:
            self._hashes[run.world.tick] = world_hash(run.world)
        self.after_tick(True)
        self.is_over |= run.has_quit and self._quitter() in (0, self.player)

    def _due(self, visitor: Visitor) -> list[Command]:
        """What came too late for its tick is in the next one."""
        tick, presses, commands = self.run.world.tick + 1, visitor.presses, list[Command]()
        furthest = tick + _MOST_LEAD_SECONDS * self._ticks_a_second
        while (
            presses
            and not tick < presses[0].tick < furthest
            and len(commands) + len(presses[0].commands) <= MOST_COMMANDS
        ):
            press = presses.pop(0)
            commands += press.commands
            visitor.used = press.number
        return commands

    def _listen_to(self, visitor: Visitor) -> None:
        link = visitor.link
        try:
            for data in link.received():
                visitor.heard_from = self.now
                if not visitor.is_refused:
                    self._hear(visitor, from_guest(data))
        except BadMessage as mistake:
            visitor.refuse("dropped", f"it {mistake}")
        is_loading = visitor.hello is not None and (visitor.sent is None or visitor.needs_welcome)
        if self.now - visitor.heard_from > (_SECONDS_TO_LOAD if is_loading and not visitor.player else SILENT_SECONDS):
            link.close("went silent")
        if link.is_spent and visitor in self._lobby.visitors:
            self._lobby.remove(visitor)
            if visitor.player:
                self.run.issue(Leave(visitor.player))
            if visitor.hello or link.received_bytes:
                self.voice.tell(f"{visitor.title} {link.trouble}")

    def _hear(self, visitor: Visitor, message: FromGuest) -> None:
        match message:
            case Hello() if not visitor.hello:
                visitor.hello = message
                if self._lobby.lets_in(visitor, message):
                    visitor.link.send(encode(self._offer))
            case Finding(text=text) if visitor.hello and not visitor.ready:
                visitor.refuse("other-content", f"it has another copy of the game: {plain(text, 500)}")
            case Ready() if visitor.hello and not visitor.ready:
                if message.digest != self._offer.digest:
                    raise BadMessage("has another copy of the game")
                if self._lobby.seat(visitor, message):
                    visitor.ready, visitor.needs_welcome = message, True
            case Press() if visitor.sent is not None:
                self._note(visitor, message)
            case Mismatch(tick=tick) if tick in self._hashes and visitor.sent is not None and not visitor.needs_welcome:
                visitor.needs_welcome = visitor.may_report = True
                visitor.presses, visitor.sent = [], tick
            case Finding(text=text) if visitor.may_report:
                visitor.may_report = False
                self._evidence.keep(self.run, f"{visitor.title} found that {plain(text)}", self.voice)
            case _:
                raise BadMessage(f"sent {type(message).__name__} out of turn")

    def _note(self, visitor: Visitor, press: Press) -> None:
        for command in press.commands:
            if command.player != visitor.player or not visitor.player:
                raise BadMessage("pressed another player's controls")
            check_command(command, self.run.world.content.settings)
        if len(visitor.presses) >= _MOST_PRESSES:
            raise BadMessage("pressed more than the game can take")
        visitor.heard, visitor.heard_at = press.number, self.run.world.tick
        visitor.presses += [press] * bool(press.commands)

    def _send_ticks(self) -> None:
        log, last = self.run.log, self.run.world.tick
        for visitor in self._lobby.visitors:
            if visitor.sent is not None and not visitor.needs_welcome:
                ticks, visitor.sent = range(visitor.sent + 1, last + 1), last
                commands = {tick: log[tick] for tick in ticks if tick in log}
                hashes = {tick: self._hashes[tick] for tick in ticks if tick in self._hashes}
                message = Ticks(last, commands, hashes, visitor.used, visitor.heard, visitor.heard_at)  # type: ignore[arg-type]
                visitor.link.send(encode(message))

    def _welcome(self, visitors: list[Visitor]) -> None:
        if not visitors:
            return
        run, began = self.run, time.perf_counter()
        state, its_hash = compressed(pack(run.world)), world_hash(run.world)
        for visitor in visitors:
            assert visitor.hello
            if visitor.sent is not None:
                saved = run.history.before(visitor.sent)
                visitor.link.send(encode(Truth(saved.tick, compressed(checkpoint_at(saved)))))
            elif visitor.player:
                run.issue(Join(visitor.player, name_of(visitor.hello.name)))
            visitor.link.send(
                encode(Welcome(visitor.player, self._lobby.tokens.get(visitor.player, ""), state, its_hash))
            )
            is_new, visitor.sent, visitor.needs_welcome, visitor.heard_from = (
                visitor.sent is None,
                run.world.tick,
                False,
                self.now,
            )
            if is_new:
                self.voice.tell(
                    f"{visitor.title} joined"
                    + f" as player {visitor.player}" * bool(visitor.player and name_of(visitor.hello.name))
                )
        self._next_welcome = self.now + _REST_AFTER_A_WELCOME * (time.perf_counter() - began)
