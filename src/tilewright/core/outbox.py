"""The one door out: what a tick tells the outside. Nothing in the simulation reads these back."""

from typing import Any, TypeAlias

from msgspec import Struct

from tilewright.core.fixed import ONE
from tilewright.core.kinds import Value
from tilewright.core.problems import Problem
from tilewright.core.source import Span

QUICK_SLOT = "quick"


class Message(Struct, frozen=True):
    """`sender` is an entity's id, or 0 for the game itself. `cause` is the text that sent it."""

    tick: int
    name: str
    data: Value
    sender: int
    cause: Span


class Event(Struct, frozen=True):
    """Something that happened to `entity`. `other` is who did it, or 0."""

    tick: int
    name: str
    entity: int
    other: int = 0
    data: Value = None


class Sound(Struct, frozen=True):
    tick: int
    file: str
    volume: int = ONE


class Effect(Struct, frozen=True):
    """Something to be seen for a while after `tick`, where `entity` then was. Its `sort` says what `look` holds."""

    tick: int
    sort: str
    entity: int
    x: int
    y: int
    look: Any


class Notice(Struct, frozen=True):
    """A warning that arose while the game ran."""

    tick: int
    problem: Problem


class Store(Struct, frozen=True):
    """A stored variable has a new value, to be kept for the next launch."""

    tick: int
    name: str
    value: Value


class Quit(Struct, frozen=True):
    tick: int


class Request(Struct, frozen=True):
    """Something that only the run can do, once the tick is over."""

    tick: int
    cause: Span


class Save(Request, frozen=True):
    slot: str


class Load(Request, frozen=True):
    """With no slot, the latest."""

    slot: str


class Rewind(Request, frozen=True):
    ticks: int


class AskToHost(Request, frozen=True):
    pass


class AskToJoin(Request, frozen=True):
    address: str


Outgoing: TypeAlias = Message | Event | Sound | Notice | Store | Quit | Request
