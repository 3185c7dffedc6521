"""Runs the ticks of a game in the window, with what goes into them and what comes out."""

from collections.abc import Callable, Iterable, Iterator

from tilewright.core.commands import Command, Input, Recall
from tilewright.core.outbox import Notice
from tilewright.core.problems import Problem
from tilewright.modules.wiring.speed import speed_of
from tilewright.player.stage import Stage
from tilewright.player.steering import Steering
from tilewright.player.stored import StoredVariables
from tilewright.timeline.run import Run


class Session:
    """`script` steps the run a tick at a time; the devices take over when it ends, for `ticks` more if given."""

    def __init__(
        self,
        run: Run,
        script: Iterator[None] | None,
        ticks: int | None,
        stage: Stage,
        steering: Steering,
        stored: StoredVariables | None,
        warn: Callable[[Problem], None],
    ) -> None:
        self.run = run
        self.ticks_left = ticks
        self.is_over = False
        self.after_a_jump: list[Callable[[], None]] = []
        """Each is called before the first new tick that follows one. The last may run that tick itself."""
        self.send_elsewhere: Callable[[Iterable[Command]], None] | None = None
        """In a network game, what takes the devices' commands."""
        self._script = script
        self._stage = stage
        self._steering = steering
        self._stored = stored
        self._warn = warn
        self._aligned_at: int | None = run.jumps
        self._caught_up_at: int | None = run.jumps
        self.issue(stored.recalls() if stored else ())

    @property
    def earliest(self) -> int:
        """The furthest back that a player may go. The first tick that is run recalls the stored variables."""
        return min(self.run.first_tick + 1, self.run.last_tick)

    def issue(self, commands: Iterable[Command]) -> None:
        if self.send_elsewhere:
            self.send_elsewhere(commands)
            return
        for command in commands if self._script is None else ():
            self.run.issue(command)

    def steer_as(self, player: int, *, realign: bool) -> None:
        """Before a tick of a network game."""
        if realign:
            self.issue(self._steering.align({1: self.run.world.inputs.get(player, Input())}))
        self.issue(self._steering.aims(self._stage.view))

    def look_away(self) -> None:
        """The devices' commands will not be issued for a while. Any playtest is given up."""
        self._script = self._aligned_at = self._caught_up_at = None
        self._stage.speaker.hush()

    def note_failure(self) -> None:
        """A tick that fails is taken back with its commands, but the stored variables must still come in."""
        if self.run.failure and self.run.world.tick == self.run.first_tick:
            self.issue(one for one in self.run.failed_commands if isinstance(one, Recall))

    def tick(self) -> None:
        """A new one, steered by the script or the devices."""
        if self._script is not None:
            if next(self._script, self) is self:
                self._script = None
            self._aligned_at = self.run.jumps
        if self._script is None:
            if not self._count():
                return
            if self._aligned_at != self.run.jumps:
                self._align()
            self.issue(self._steering.aims(self._stage.view))
            self._step()
        self.send_on()

    def tick_untouched(self) -> None:
        """A new one, in which the controls stay as the world has them."""
        self._step()
        self.send_on()

    def rehearse(self, commands: Iterable[Command]) -> None:
        """A new one of these commands. It is heard, but it does not store, save, load, rewind or quit."""
        run = self.run
        if self._count():
            obey, run.on_request = run.on_request, None
            try:
                self.issue(commands)
                self._step()
            finally:
                run.on_request = obey
            self.sound()

    def redo(self) -> None:
        """One that is in the log. It is heard, but it neither stores nor quits."""
        if self._count():
            self.run.redo()
            self.sound()

    def sound(self) -> None:
        self._stage.speaker.play(self.run.world.outbox, speed_of(self.run.world))

    def store(self) -> None:
        if self._stored:
            self._stored.note(self.run.world.outbox)

    def send_on(self) -> None:
        self.sound()
        self.store()
        for outgoing in self.run.world.outbox:
            if isinstance(outgoing, Notice):
                self._warn(outgoing.problem)
        self.is_over |= self.run.has_quit

    def _count(self) -> bool:
        """Returns whether one more tick may run."""
        self.is_over |= self.ticks_left == 0
        self.ticks_left = self.ticks_left and self.ticks_left - 1
        return not self.is_over

    def _step(self) -> None:
        run, before = self.run, self.run.world
        if self._caught_up_at != run.jumps:
            self._caught_up_at = run.jumps
            run.branch_off()
            for deed in self.after_a_jump:
                deed()
        if run.world is before:
            run.step()

    def _align(self) -> None:
        run = self.run
        run.branch_off()
        inputs = dict(run.world.inputs)
        for command in run.log.get(run.world.tick + 1, ()):
            inputs[command.player] = inputs.get(command.player, Input()).after(command)
        self.issue(self._steering.align(inputs))
        self._aligned_at = run.jumps
