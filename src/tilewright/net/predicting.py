"""A guest's run: ahead of the host's word with its own commands, and taken back where that word differs."""

from collections.abc import Callable, Mapping

from tilewright.core.commands import Command
from tilewright.core.snapshot import world_hash
from tilewright.net.protocol import Press
from tilewright.timeline.history import INTERVAL
from tilewright.timeline.run import Run


class Prediction:
    """It guesses that the others go on holding what they held."""

    def __init__(self, run: Run, after_tick: Callable[[bool], None]) -> None:
        self.confirmed = run.world.tick
        """The last tick of which the host has told."""
        self.reached = run.world.tick
        """The furthest that has been run."""
        self.rollbacks = 0
        self.unused: list[Press] = []
        self._run = run
        self._after_tick = after_tick
        self._ordered: dict[int, tuple[Command, ...]] = {}
        self._own_hashes: dict[int, str] = {}
        self._hosts_hashes: dict[int, str] = {}
        self._wrong_from: int | None = None
        self._is_stuck = False

    @property
    def is_at_the_front(self) -> bool:
        """Whether the next tick is a new guess, which may take the player's commands."""
        return self._run.world.tick >= max(self.reached, self.confirmed) and not self._is_stuck

    def confirm(
        self, last: int, commands: Mapping[int, tuple[Command, ...]], hashes: Mapping[int, str], used: int
    ) -> None:
        self._ordered.update(commands)
        self._hosts_hashes.update(hashes)
        self.unused = [press for press in self.unused if press.number > used]
        first, self.confirmed, self._is_stuck = self.confirmed + 1, last, False
        ticks = range(first, min(self._run.world.tick, self._wrong_from or last + 2**31) + 1)
        wrong = (tick for tick in ticks if self._run.log.get(tick, ()) != self._commands(tick))
        self._wrong_from = next(wrong, self._wrong_from)

    def take_back(self) -> None:
        """To before the first wrong guess."""
        if self._wrong_from:
            self._run.take_back(self._wrong_from - 1)
            self._wrong_from, self.rollbacks = None, self.rollbacks + 1
        self._ordered = {tick: commands for tick, commands in self._ordered.items() if tick > self._run.world.tick}

    def settle(self) -> None:
        """Takes back every guess."""
        self.take_back()
        self._run.take_back(min(self.confirmed, self._run.world.tick))

    def step(self) -> bool:
        """A guess that fails waits for the host's word, and False is returned."""
        run, tick = self._run, self._run.world.tick + 1
        if self._is_stuck:
            return False
        run.log.pop(tick, None)
        if commands := self._commands(tick):
            run.log[tick] = commands
        try:
            run.step(exact=True)
        except Exception:
            if tick <= self.confirmed:
                raise
            run.take_back(tick - 1)
            self._is_stuck = True
            return False
        run.keep_close()
        if tick % INTERVAL == 0:
            self._own_hashes[tick] = world_hash(run.world)
        is_new, self.reached = tick > self.reached, max(tick, self.reached)
        self._after_tick(is_new)
        return True

    def mismatch(self) -> int | None:
        """The first confirmed tick whose hash is not the host's. Call `take_back` first."""
        for tick in sorted(tick for tick in self._hosts_hashes if tick <= self._run.world.tick):
            if self._own_hashes.pop(tick, None) != self._hosts_hashes.pop(tick):
                return tick
        return None

    def _commands(self, tick: int) -> tuple[Command, ...]:
        if tick <= self.confirmed:
            return self._ordered.get(tick, ())
        due = (press for press in self.unused if max(press.tick, self.confirmed + 1) == tick)
        return tuple(command for press in due for command in press.commands)
