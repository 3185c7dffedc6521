"""The one door in: everything that reaches a running game is a command, stamped with a tick and a player."""

from msgspec import Struct

from tilewright.core.source import Node, Span

PRESS, CANCEL = -1, -2
"""To press a Button or turn a dialogue's page, and to back out of a Panel or a dialogue."""


class Command(Struct, frozen=True, tag=True, array_like=True):
    """Recordings hold these by class name and field order, so add fields only at the end, with defaults."""

    player: int


class Down(Command, frozen=True):
    control: str


class Up(Command, frozen=True):
    control: str


class Aim(Command, frozen=True):
    """At a place on the map, in fixed-point cells."""

    x: int
    y: int


class Click(Command, frozen=True):
    """On a cell."""

    x: int
    y: int


class Send(Command, frozen=True):
    """`data` is a Value."""

    name: str
    data: int | bool | str | None
    cause: Span


class Do(Command, frozen=True):
    """An action line."""

    line: Node


class Recall(Command, frozen=True):
    """Gives a stored variable the Value that it had when the game was last played."""

    name: str
    value: int | bool | str | None


class CountSaves(Command, frozen=True):
    """Tells the game how many saves the player has."""

    count: int


class Reload(Command, frozen=True):
    """The content changes. It has every file that differs from the run's start, with None for one that is gone.

    A name is the way to the file from the game's folder.
    """

    files: tuple[tuple[str, bytes | None], ...]


class Choose(Command, frozen=True):
    """Something on the screen, however it was picked. `component` is its key, such as "Button:play".

    `choice` counts a dialogue's choices from 0, or is PRESS or CANCEL.
    """

    entity: int
    component: str
    choice: int = PRESS


class Join(Command, frozen=True):
    """The player comes into the party, or back to it."""

    name: str = ""


class Leave(Command, frozen=True):
    pass


class Input(Struct, frozen=True):
    """One player's controls. `held` and `pressed` are oldest first; `pressed` and `click` last one tick."""

    held: tuple[str, ...] = ()
    aim: tuple[int, int] | None = None
    pressed: tuple[str, ...] = ()
    click: tuple[int, int] | None = None

    def after(self, command: Command) -> "Input":
        held, aim, pressed, click = self.held, self.aim, self.pressed, self.click
        match command:
            case Down(control=control) if control not in held:
                held, pressed = (*held, control), (*pressed, control)
            case Up(control=control):
                held = tuple(other for other in held if other != control)
            case Aim(x=x, y=y):
                aim = (x, y)
            case Click(x=x, y=y):
                click = (x, y)
        return Input(held, aim, pressed, click)
