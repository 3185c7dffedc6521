"""A run: content, a seed and a log of commands, and the world that they lead to."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from tilewright.core import snapshot
from tilewright.core.commands import Choose, Command, Down, Input, Reload, Up
from tilewright.core.content import Content
from tilewright.core.outbox import Effect, Message, Notice, Quit, Request, Save
from tilewright.core.problems import ContentError
from tilewright.core.snapshot import SavedWorld
from tilewright.core.world import World
from tilewright.modules import run_tick
from tilewright.modules.ui.focus import Move, navigator_of
from tilewright.timeline.branch import Branch, Hold
from tilewright.timeline.choices import Chosen, lineage_of
from tilewright.timeline.history import BUDGET, INTERVAL, History

if TYPE_CHECKING:
    from tilewright.timeline.editions import Editions
    from tilewright.timeline.recipe import Recipe
    from tilewright.timeline.recordings.journal import Journalist

_MOST_BRANCHES = 20
_NEARBY_INTERVAL = 8


class Bookmark(Struct, frozen=True):
    """A run as it stood, with its past."""

    now: SavedWorld
    snapshots: tuple[SavedWorld, ...]
    branch: Branch
    focus: tuple[Move, ...]
    start_state: bytes | None
    editions: "Editions | None"


class Run:
    """`world` is replaced when the content changes, so do not keep it."""

    def __init__(self, content: Content, seed: int, scene: str, budget: int = BUDGET) -> None:
        self.world = World(content, seed)
        self.world.enter_scene(scene)
        self.history = History([snapshot.save(self.world)], budget)
        self.branch = Branch(0)
        self.branches: list[Branch] = []
        """The futures that were left, newest last."""
        self.jumps = 0
        """Grows whenever time does anything but go one tick forward."""
        self.start_state: bytes | None = None
        """The packed world that it began from, if that was not a scene."""
        self.recipe: Recipe | None = None
        self.editions: Editions | None = None
        """What turns a Reload into content."""
        self.on_request: Callable[[Request], None] | None = None
        self.journalist: Journalist | None = None
        self.failure: Exception | None = None
        """Why the tick after the last failed, if it was tried."""
        self.failed_commands: tuple[Command, ...] = ()
        self.chosen: Chosen = {}
        """What the logged Choose commands meant, for a replay on edited content."""
        self._budget = budget
        self._navigator = navigator_of(self.world)
        self._nearby: dict[int, tuple[SavedWorld, tuple[Effect, ...]]] = {}
        """Close snapshots of the stretch that was last sought through, which make going backwards smooth."""

    @property
    def first_tick(self) -> int:
        return self.history.snapshots[0].tick

    @property
    def last_tick(self) -> int:
        return self.branch.last_tick

    @property
    def log(self) -> dict[int, tuple[Command, ...]]:
        return self.branch.log

    @property
    def messages(self) -> list[Message]:
        return self.branch.messages

    @property
    def notices(self) -> list[Notice]:
        return self.branch.notices

    @property
    def has_quit(self) -> bool:
        """Whether the last tick asked to."""
        return bool(self.world.outbox) and Quit(self.world.tick) in self.world.outbox

    def issue(self, command: Command, delay: int = 0) -> None:
        self.branch_off()
        tick, log = self.world.tick + 1 + delay, self.branch.log
        log[tick] = (*log.get(tick, ()), command)

    def hold(self, player: int, control: str, ticks: int) -> None:
        """Holds a control for the next ticks. Unlike a lone Down, a rewind into them lets go of it."""
        self.branch_off()
        coming = self.world.inputs.get(player, Input())
        for command in self.log.get(self.world.tick + 1, ()):
            coming = coming.after(command) if command.player == player else coming
        if control in coming.held:
            return  # a Down holds it, and only its own Up should end that
        hold = Hold(self.world.tick + 1, self.world.tick + ticks, Up(player, control))
        self.branch.holds.append(hold)
        self.issue(Down(player, control))
        self.issue(hold.release, ticks)

    def let_go(self) -> None:
        """Of every control that is held."""
        for player, now in self.world.inputs.items():
            for control in now.held:
                self.issue(Up(player, control))

    def choices(self, commands: Sequence[Command]) -> Sequence[Choose]:
        """What these would choose on the screen in the next tick, which must then be `exact`. They move the focus."""
        return self._navigator.choices(self.world, commands)

    def step(self, *, exact: bool = False) -> None:
        """Runs a new tick. One that fails, with a ContentError or otherwise, is taken back with its commands.

        In an `exact` one, keys choose nothing on the screen unless the log says so.
        """
        before = self.world.tick
        if before < self.branch.last_tick:
            self.branch_off()
        branch = self.branch
        commands = branch.log.get(before + 1, ())
        if not exact and (chosen := self._navigator.choices(self.world, commands)):
            # Logged, so that running the tick again needs neither the focus nor a layout.
            commands = branch.log[before + 1] = (*commands, *chosen)
        for command in commands:
            if isinstance(command, Choose):
                self.chosen.setdefault(before + 1, {})[command.entity] = lineage_of(self.world, command.entity)
        if self.journalist:
            self.journalist.look_at(self.world, self.jumps)
        try:
            self._advance(commands)
        except Exception as failure:
            self._go_back(before)
            self.branch, self.failure, self.failed_commands = branch.up_to(before), failure, commands
            raise
        branch.last_tick, self.failure = before + 1, None
        if self.journalist:
            branch.journal[before + 1] = self.journalist.entry(self.world)
        if self.world.outbox:
            self._send_on()

    def redo(self) -> None:
        """Runs the next tick as it was logged. If it fails, as it may on other content, the run stays before it."""
        before = self.world.tick
        commands = self.log.get(before + 1, ())
        self._navigator.choices(self.world, commands)
        try:
            self._advance(commands)
        except ContentError:
            self._go_back(before)
            raise

    def seek(self, tick: int) -> None:
        """To the end of any tick from the first to the last. The future stays."""
        now = self.world.tick
        if tick < now or self.history.before(tick).tick > now:
            self._go_back(tick)
        elif tick > now:
            self.jumps += 1
            while self.world.tick < tick:
                self.redo()
        self.world.forget_tick()

    def rewind(self, tick: int) -> None:
        """To the end of an earlier tick. Later commands are left behind, as a branch."""
        self.seek(tick)
        if tick == self.last_tick:
            self.branch = self.branch.up_to(tick)
        self.branch_off()

    def keep_close(self) -> None:
        """Called after each tick, it makes `take_back` of the last seconds cheap."""
        if (world := self.world).tick % _NEARBY_INTERVAL == 0:
            earlier, _ = self._nearby.get(world.tick - _NEARBY_INTERVAL, (None, ()))
            self._nearby[world.tick] = snapshot.save(world, earlier), tuple(world.effects)
            self._nearby.pop(world.tick - 2 * INTERVAL, None)

    def take_back(self, tick: int) -> None:
        """The later ticks were a guess, and nothing is kept of them but the focus."""
        moves = self._navigator.moves
        if tick < self.world.tick:
            self._go_back(tick)
        for later in range(tick + 1, self.last_tick + 2):
            self.chosen.pop(later, None)
        self.branch.cut(tick)
        self._forget_after(tick)
        self._navigator.moves = moves

    def branch_off(self) -> None:
        """Makes this the last tick."""
        if (tick := self.world.tick) < self.branch.last_tick:
            left, self.branch = self.branch, self.branch.up_to(tick)
            left.forked_at = tick
            self._forget_after(tick)
            self.branches = [*self.branches, left][-_MOST_BRANCHES:]

    def switch_to(self, other: Branch) -> None:
        """Swaps the future for one of `branches`. The world goes back to where they part, if it is past that."""
        differing = (at for at in self.log.keys() | other.log.keys() if self.log.get(at) != other.log.get(at))
        fork = min(self.last_tick, other.last_tick, min(differing, default=self.last_tick + 1) - 1)
        self.seek(min(fork, self.world.tick))
        self._forget_after(fork)
        left, self.branch = self.branch, other
        left.forked_at = fork
        self.branches = [one for one in self.branches if one is not other] + [left] * (left.last_tick > fork)

    def keep_journal(self) -> None:
        """From now on it notes what each tick changes, so that a recording can be checked tick by tick."""
        from tilewright.timeline.recordings.journal import Journalist

        self.journalist = Journalist()

    def begin_from(self, world: World, state: bytes) -> None:
        """Forgets all that it has run. `state` is what the world was unpacked from."""
        now = snapshot.save(world)
        self.go_to(Bookmark(now, (now,), Branch(world.tick), (), state, None))

    def bookmark(self) -> Bookmark:
        now = snapshot.save(self.world, self.history.before(self.world.tick))
        past = tuple(self.history.snapshots), self.branch.copy(), tuple(self._navigator.moves)
        return Bookmark(now, *past, self.start_state, self.editions)

    def go_to(self, bookmark: Bookmark) -> None:
        """Of this run, or of any other. The branches that were left are forgotten."""
        self._restore(bookmark.now)
        self.history = History(bookmark.snapshots, self._budget)
        self.branch, self.branches, self._nearby = bookmark.branch.copy(), [], {}
        self.start_state, self.editions = bookmark.start_state, bookmark.editions
        self._navigator.moves, self.failure = list(bookmark.focus), None

    def _advance(self, commands: tuple[Command, ...]) -> None:
        reloads = commands and [command for command in commands if isinstance(command, Reload)]
        if reloads:
            assert self.editions, "whoever logs a Reload says what it leads to"
            self._enter(self.editions.carry_over(self.world, reloads[-1]))
        world = self.world
        run_tick(world, commands)
        if (reloads or world.tick % INTERVAL == 0) and (earlier := self.history.before(world.tick)).tick < world.tick:
            self.history.add(snapshot.save(world, earlier))

    def _send_on(self) -> None:
        requests = []
        for outgoing in self.world.outbox:
            if isinstance(outgoing, Message):
                self.branch.messages.append(outgoing)
            elif isinstance(outgoing, Notice):
                self.branch.notices.append(outgoing)
            elif isinstance(outgoing, Request):
                requests.append(outgoing)
        if requests and not self.on_request:
            from tilewright.timeline.saves import Saves

            self.on_request = Saves(self).obey
        # A save comes first, since after a jump this tick's world is gone.
        for request in sorted(requests, key=lambda request: not isinstance(request, Save)):
            self.on_request(request)  # type: ignore[misc]

    def _go_back(self, tick: int) -> None:
        """Or forward, to a stretch that has a snapshot."""
        saved, effects = self._nearby.get(tick - tick % _NEARBY_INTERVAL, (None, ()))
        if not saved or saved.tick < self.history.before(tick).tick:
            saved, effects, self._nearby = self.history.before(tick), (), {}
        self._restore(saved)
        self.world.effects.extend(effects)
        while self.world.tick < tick:
            self._advance(self.log.get(self.world.tick + 1, ()))
            if (world := self.world).tick % _NEARBY_INTERVAL == 0 and tick - world.tick < INTERVAL:
                saved = snapshot.save(world, saved)
                self._nearby[world.tick] = saved, tuple(world.effects)
        self.world.forget_tick()
        self._navigator.moves = [move for move in self._navigator.moves if move.tick <= tick]

    def _forget_after(self, tick: int) -> None:
        self.history.back_to(tick)
        self.failure = None
        self._nearby = {at: kept for at, kept in self._nearby.items() if at <= tick}

    def _restore(self, saved: SavedWorld) -> None:
        content = self.world.content
        if (saved.content.digest, saved.content.edition) != (content.digest, content.edition):
            self._enter(World(saved.content, saved.globals.seed))
        snapshot.restore(self.world, saved)
        self.jumps += 1

    def _enter(self, world: World) -> None:
        moves, self._navigator = self._navigator.moves, navigator_of(world)
        self.world, self._navigator.moves = world, moves
