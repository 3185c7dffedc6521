"""Plays in another's game, or watches it, and calls again if the line is cut."""

import math
import time

from tilewright.core.problems import ContentError
from tilewright.core.snapshot import world_hash
from tilewright.net.joining import Joining, Unreachable
from tilewright.net.mismatches import Evidence, finding
from tilewright.net.pacing import Pace
from tilewright.net.peer import BUSY_SECONDS, Peer, Voice
from tilewright.net.predicting import Prediction
from tilewright.net.protocol import (
    SILENT_SECONDS,
    BadMessage,
    End,
    Finding,
    FromHost,
    Mismatch,
    Press,
    Refusal,
    Ticks,
    Truth,
    Welcome,
    check_command,
    encode,
    expanded,
    from_host,
)
from tilewright.timeline.history import INTERVAL
from tilewright.timeline.recordings.opening import world_of

_PULSE_SECONDS = 0.25
_SECONDS_TO_COME_BACK, _SECONDS_BETWEEN_CALLS = 30, 0.5
_SPECTATING_SECONDS = 0.15
_MOST_SECONDS_BEHIND = 20
"""A machine that falls further behind asks for the world again."""
_MOST_TICKS_AT_ONCE = 100_000


class Guest(Peer):
    def __init__(self, joining: Joining, welcome: Welcome, voice: Voice) -> None:
        assert joining.run
        super().__init__(joining.run, welcome.player, voice)
        self.leaves_on_quit = True
        self._joining = joining
        self._evidence = Evidence(joining.session, f"guest{welcome.player}")
        self._number = 0
        self._pulsed_at = -math.inf
        self._cut_at: float | None = None
        self._next_call: float | None = None
        self._end: End | None = None
        try:
            self._sit(welcome)
        except BadMessage as mistake:
            raise joining.bad_host(mistake) from None

    @property
    def part(self) -> float:
        return max(0, min(1, self._pace.clock + 1 - self.run.world.tick))

    @property
    def status(self) -> str:
        if self._end or self.is_over:
            return "The host has ended the game." if self._end else ""
        if self._cut_at is not None:
            return "The line was cut. Calling the host again…"
        return "Waiting for the host…" if self.now - self._moved_at > 1 else ""

    def pass_time(self, seconds: float) -> None:
        self.now += seconds
        try:
            if self._cut_at is None:
                self._listen()
            else:
                self._call_again(self._cut_at)
        except BadMessage as mistake:
            raise self._joining.bad_host(mistake) from None
        if self._cut_at is None and not self._is_lost:
            try:
                self._play(seconds)
            except ContentError:
                raise
            except Exception as failure:  # no check can rule out every world that cannot be run
                raise self._joining.bad_host(BadMessage(f"sent a game that cannot be run here ({failure!r})")) from None
        if self._cut_at is None and self.now - self._pulsed_at >= _PULSE_SECONDS:
            self._send(())

    def close(self) -> None:
        self._joining.link.close()
        if not self.run.failure:
            self.prediction.settle()
        self._joining.link.linger()

    def _sit(self, welcome: Welcome) -> None:
        state = expanded(welcome.state)
        try:
            world = world_of(state, self.run.world.content, self._joining.address, [])
        except ContentError:
            raise BadMessage("sent a world that makes no sense") from None
        if world_hash(world) != welcome.hash or not 0 <= world.tick < 2**30:
            raise BadMessage("sent a world that does not match its hash")
        self.run.begin_from(world, state)
        self.player, self.seatings = welcome.player, self.seatings + 1
        self.prediction = Prediction(self.run, lambda is_new: self.after_tick(is_new))
        self._pace = Pace(world.tick)
        self._heard_from = self._moved_at = self.now
        self._is_lost = False
        """From a mismatch until the next Welcome."""

    def _listen(self) -> None:
        link = self._joining.link
        for message in map(from_host, link.received()):
            self._heard_from = self.now
            self._hear(message)
        is_far_behind = self.prediction.confirmed - self.run.world.tick > _MOST_SECONDS_BEHIND * self._ticks_a_second
        if not self._end and (link.is_spent or is_far_behind or self.now - self._heard_from > SILENT_SECONDS):
            link.close()
            self._cut_at = self._next_call = self.now
            self.voice.tell(self.status)

    def _call_again(self, cut_at: float) -> None:
        if self._next_call is not None:
            if self.now >= self._next_call:
                self._next_call = None
                self._joining.call()
            return
        try:
            if welcome := self._joining.poll():
                self._cut_at, self._number = None, 0
                self._sit(welcome)
                self.voice.tell("Back in the game")
        except Unreachable:
            if self.now - cut_at > _SECONDS_TO_COME_BACK:
                raise
            self._next_call = self.now + _SECONDS_BETWEEN_CALLS

    def _hear(self, message: FromHost) -> None:
        match message:
            case Ticks():
                self._confirm(message)
            case Truth() if self._is_lost:
                found = finding(self.run, message)
                self._joining.link.send(encode(Finding(found)))
                self._evidence.keep(self.run, found, self.voice)
            case Welcome() if self._is_lost and message.player == self.player:
                self._sit(message)
            case End() if message.tick == self.prediction.confirmed or self._is_lost:
                self._end, self.is_over = message, self._is_lost
            case Refusal():
                raise self._joining.refused(message)
            case _:
                raise BadMessage(f"sent {type(message).__name__} out of turn")

    def _confirm(self, ticks: Ticks) -> None:
        new = range(self.prediction.confirmed + 1, ticks.last + 1)
        is_in_order = all(tick in new for tick in ticks.commands) and all(
            tick in new and not tick % INTERVAL for tick in ticks.hashes
        )
        if not (is_in_order and 0 <= ticks.last - self.prediction.confirmed <= _MOST_TICKS_AT_ONCE):
            raise BadMessage("sent ticks out of order")
        for commands in ticks.commands.values():
            for command in commands:
                check_command(command, self.run.world.content.settings)
        self._moved_at = self.now if new else self._moved_at
        self.prediction.confirm(ticks.last, ticks.commands, ticks.hashes, ticks.used)
        self._pace.note_heard(ticks.heard, ticks.heard_at)

    def _play(self, seconds: float) -> None:
        prediction, run, rate = self.prediction, self.run, self._ticks_a_second
        if self._end:
            prediction.settle()
            self._pace.clock = self._end.tick
        elif self.player:
            self._pace.pass_time(
                seconds * rate, prediction.confirmed, prediction.confirmed + min(rate, 2 * INTERVAL - 16)
            )
        else:
            self._pace.trail(seconds * rate, prediction.confirmed, _SPECTATING_SECONDS * rate)
        prediction.take_back()
        began, goal = time.perf_counter(), math.ceil(self._pace.clock)
        goal = goal if self._end else max(goal, prediction.reached)
        while run.world.tick < goal and time.perf_counter() - began < BUSY_SECONDS and not self.is_over:
            if self.player and prediction.is_at_the_front and (commands := self._own_commands()):
                prediction.unused.append(self._send(commands))
            if not prediction.step():
                break
            if run.has_quit and self.leaves_on_quit and self.player:
                self.is_over |= self._quitter() == self.player
        if self._end:
            self._finish(self._end)
        elif (tick := prediction.mismatch()) is not None:
            prediction.settle()
            self._is_lost = True
            self._joining.link.send(encode(Mismatch(tick)))

    def _finish(self, end: End) -> None:
        if self.run.world.tick == end.tick:
            self.is_over = True
            self.voice.tell(self.status)
            if world_hash(self.run.world) != end.hash:
                self._evidence.keep(self.run, f"at the last tick, {end.tick:,}, the hashes differ", self.voice)

    def _send(self, commands: tuple[object, ...]) -> Press:
        self._number, self._pulsed_at = self._number + 1, self.now
        press = Press(self._number, self.run.world.tick + 1, commands)  # type: ignore[arg-type]
        self._joining.link.send(encode(press))
        self._pace.note_sent(self._number)
        return press
