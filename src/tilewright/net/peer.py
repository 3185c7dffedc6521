"""What a host and a guest have in common: a run, one player's controls, and a clock that the caller turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from msgspec import Struct, structs

from tilewright.core.commands import Aim, Choose, Command
from tilewright.core.outbox import AskToHost, AskToJoin, Request
from tilewright.core.problems import Problem, problem_at
from tilewright.modules.wiring.speed import speed_of
from tilewright.net.protocol import MOST_COMMANDS
from tilewright.timeline.run import Run

BUSY_SECONDS = 0.1
"""The longest that one call runs ticks for, so that a slow machine still draws and listens."""
_AIMS_A_SECOND = 20
_SECONDS_TO_QUIT = 2


class Voice(Struct, frozen=True):
    """How the player is told of who comes and goes, and of problems."""

    tell: Callable[[str], None]
    warn: Callable[[Problem], None]


class Peer(ABC):
    def __init__(self, run: Run, player: int, voice: Voice) -> None:
        self.run = run
        self.player = player
        """0 if nobody plays here."""
        self.voice = voice
        self.is_over = False
        self.before_tick: Callable[[], None] = lambda: None
        self.after_tick: Callable[[bool], None] = lambda is_new: None
        """A guest runs some ticks several times."""
        self.seatings = 0
        """Grows whenever the game may have forgotten what is held down."""
        self.now = 0.0
        self._pressed: list[Command] = []
        self._aim: Aim | None = None
        self._aimed_at = -1.0
        self._refused: set[type[Request]] = set()
        run.on_request = self.refuse

    @property
    @abstractmethod
    def part(self) -> float:
        """How much of the last tick to draw."""

    @property
    @abstractmethod
    def status(self) -> str:
        """What the game is waiting for, if anything."""

    @property
    def invitation(self) -> str:
        """A host's: the arguments of `tilewright join`."""
        return ""

    @abstractmethod
    def pass_time(self, seconds: float) -> None:
        """Raises ContentError if a tick fails or the game cannot go on."""

    @abstractmethod
    def close(self) -> None: ...

    def press(self, commands: Iterable[Command]) -> None:
        """Whichever device they are from, they are this player's."""
        for command in (structs.replace(one, player=self.player) for one in commands if self.player):
            if isinstance(command, Aim):
                self._aim = command
            elif len(self._pressed) < 4 * MOST_COMMANDS:
                self._pressed.append(command)

    @property
    def _ticks_a_second(self) -> int:
        return self.run.world.tick_rate * speed_of(self.run.world)

    def _own_commands(self) -> tuple[Command, ...]:
        """For the next tick. A moving aim is thinned out, since each one makes the others roll back."""
        self.before_tick()
        commands, self._pressed = self._pressed[: MOST_COMMANDS - 2], self._pressed[MOST_COMMANDS - 2 :]
        if self._aim and (commands or self.now - self._aimed_at >= 1 / _AIMS_A_SECOND):
            commands, self._aim, self._aimed_at = [self._aim, *commands], None, self.now
        return (*commands, *self.run.choices(commands))

    def _quitter(self) -> int:
        """Who pressed the button that led to a Quit, or 0 if the game ends by itself."""
        world, log = self.run.world, self.run.log
        recent = (log.get(world.tick - ago, ()) for ago in range(_SECONDS_TO_QUIT * world.tick_rate))
        return next((one.player for commands in recent for one in commands if isinstance(one, Choose)), 0)

    def refuse(self, request: Request) -> None:
        """Nobody may change the past of a game that others share."""
        if type(request) not in self._refused and not isinstance(request, AskToHost | AskToJoin):
            self._refused.add(type(request))
            message = f"{type(request).__name__} does nothing in a network game"
            self.voice.warn(problem_at(request.cause, "warning", "no-effect", message, 'test "Game.Players" first'))
