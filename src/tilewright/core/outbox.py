"""The one door out: what a tick tells the outside. Nothing in the simulation reads these back."""

from typing import TypeAlias

from msgspec import Struct

from tilewright.core.kinds import Value
from tilewright.core.problems import Problem
from tilewright.core.source import Span


class Message(Struct, frozen=True):
    """`sender` is an entity's id, or 0 for the game itself. `cause` is the text that sent it."""

    tick: int
    name: str
    data: Value
    sender: int
    cause: Span


class Event(Struct, frozen=True):
    tick: int
    name: str
    entity: int


class Sound(Struct, frozen=True):
    tick: int
    file: str


class Notice(Struct, frozen=True):
    """A warning that arose while the game ran."""

    tick: int
    problem: Problem


Outgoing: TypeAlias = Message | Event | Sound | Notice
