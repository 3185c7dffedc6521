"""One way that a run has gone: all that it keeps by tick, but for its snapshots."""

from msgspec import Struct, field

from tilewright.core.commands import Command, Recall, Up
from tilewright.core.outbox import Message, Notice


class Hold(Struct, frozen=True):
    first: int
    last: int
    release: Up


class Branch(Struct, eq=False):
    """`log` is by the tick at whose start the commands apply. It may have some for after `last_tick`."""

    last_tick: int
    forked_at: int = 0
    log: dict[int, tuple[Command, ...]] = field(default_factory=dict)
    holds: list[Hold] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    checkpoints: dict[int, bytes] = field(default_factory=dict)
    """Those that a recording has needed so far."""
    journal: dict[int, bytes] = field(default_factory=dict)
    """What each tick changed, while that was being noted."""

    def copy(self) -> "Branch":
        past = (dict(self.log), list(self.holds), list(self.messages), list(self.notices))
        return Branch(self.last_tick, self.forked_at, *past, dict(self.checkpoints), dict(self.journal))

    def cut(self, tick: int) -> None:
        """Forgets what came after a tick, in a time that does not grow with what came before."""
        for later in range(tick + 1, self.last_tick + 2):
            for by_tick in (self.log, self.checkpoints, self.journal):
                by_tick.pop(later, None)
        for told in (self.messages, self.notices):
            while told and told[-1].tick > tick:
                told.pop()
        self.last_tick = tick

    def up_to(self, tick: int) -> "Branch":
        """A hold that it cuts short is let go of as the next tick starts. What the player has stored still comes in."""
        log = {at: commands for at, commands in self.log.items() if at <= tick}
        holds = [Hold(one.first, min(one.last, tick), one.release) for one in self.holds if one.first <= tick]
        recalls = [command for command in self.log.get(tick + 1, ()) if isinstance(command, Recall)]
        if coming := (*recalls, *(hold.release for hold in holds if hold.last == tick)):
            log[tick + 1] = coming
        return Branch(
            tick,
            tick,
            log,
            holds,
            [message for message in self.messages if message.tick <= tick],
            [notice for notice in self.notices if notice.tick <= tick],
            {at: data for at, data in self.checkpoints.items() if at <= tick},
            {at: data for at, data in self.journal.items() if at <= tick},
        )
