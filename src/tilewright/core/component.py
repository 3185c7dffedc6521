"""Declaring a component: one class has its properties, live values, actions, outputs and events."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Struct

from tilewright.core.fields import Field, declared_fields, prop
from tilewright.core.kinds import Flag, Kind
from tilewright.core.outbox import Event, Message
from tilewright.core.source import Span

if TYPE_CHECKING:
    from tilewright.core.content import Part, Placer, Scope
    from tilewright.core.world import World

F = TypeVar("F", bound=Callable[..., Any])


class Action(Struct, frozen=True):
    name: str
    doc: str
    run: Callable[..., None]
    arguments: dict[str, Kind[Any]]
    required: int


class Output(Struct, frozen=True):
    name: str
    doc: str
    read: Callable[[Any], Any]
    kind: Kind[Any]


def action(doc: str, /, **arguments: Kind[Any]) -> Callable[[F], F]:
    """Lets anything call a method by its PascalCase name. Arguments that have a default may be left out."""

    def mark(method: F) -> F:
        required = len(arguments) - len(method.__defaults__ or ())
        vars(method)["declared"] = Action(method.__name__.title().replace("_", ""), doc, method, arguments, required)
        return method

    return mark


def output(name: str, kind: Kind[Any], doc: str) -> Callable[[F], F]:
    """Lets anything read a method's result by name."""

    def mark(method: F) -> F:
        vars(method)["declared"] = Output(name, doc, method, kind)
        return method

    return mark


def declared(owner: type, sort: type[Any]) -> dict[str, Any]:
    """A class's Actions or Outputs, by name."""
    marks = (getattr(member, "declared", None) for member in vars(owner).values())
    return {mark.name: mark for mark in marks if isinstance(mark, sort)}


class Component:
    """Subclass it with `prop`, `live` and `state` attributes and `@action` and `@output` methods.

    The docstring is its entry in the reference. With `crowd=True` its values are columns, and an instance is only
    a passing handle on one row. With `many=True` an entity may have several, told apart by labels.
    """

    __slots__ = ("__dict__", "entity", "label", "world")
    world: "World"
    entity: int
    label: str

    requires: ClassVar[tuple[type["Component"], ...]] = ()
    events: ClassVar[dict[str, str]] = {}
    holder: ClassVar[str] = ""
    """The name of a child that it makes to keep what it spawns in."""
    fields: ClassVar[dict[str, Field]]
    actions: ClassVar[dict[str, Action]]
    outputs: ClassVar[dict[str, Output]]
    crowd: ClassVar[bool]
    many: ClassVar[bool]

    enabled = prop(Flag(), True, "A component that is not enabled does nothing and draws nothing.")

    def __init_subclass__(cls, *, crowd: bool = False, many: bool = False, handle: bool = False) -> None:
        if not handle:
            cls.crowd, cls.many = crowd, many
            cls.fields = declared_fields({**vars(cls), "enabled": vars(Component)["enabled"]})
            cls.actions = declared(cls, Action)
            cls.outputs = declared(cls, Output)

    @classmethod
    def prepare(cls, part: "Part", placer: "Placer") -> None:
        """While the game loads: works out state from its values, and adds to `part.placed` what they call for."""

    @classmethod
    def check(cls, part: "Part", scope: "Scope") -> None:
        """Reports values that are each fine but do not go together."""

    def added(self) -> None:
        """Its entity has just entered the world."""

    def changed(self, key: str) -> None:
        """An action has just set a property."""

    def moved(self) -> None:
        """Its entity was just put somewhere else, at once."""

    def hear(self, message: Message) -> None:
        """Not for crowds."""

    def emit(self, event: str) -> None:
        self.world.outbox.append(Event(self.world.tick, event, self.entity))

    def span(self, key: str) -> Span:
        """Where a property was written, for a problem that shows only while the game runs."""
        return self.world.entities.blueprint(self.entity).part(type(self), self.label).span_of(key)
