"""Declaring a component: one class has its properties, live values, actions, outputs and events."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Struct

from tilewright.core.fields import Field, declared_fields, prop, state
from tilewright.core.kinds import Flag, Kind, Value
from tilewright.core.outbox import Event, Message
from tilewright.core.source import Span

if TYPE_CHECKING:
    from tilewright.core.content import Blueprint, Part, Placer, Scope
    from tilewright.core.world import World

F = TypeVar("F", bound=Callable[..., Any])

ACTIONS_EVER_DECLARED: set[str] = set()
"""Their names, so that a search of many entities for any other can be skipped."""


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
    bases = [base for base in reversed(owner.__mro__) if base.__module__ not in ("builtins", __name__)]
    marks = [getattr(member, "declared", None) for base in bases for member in vars(base).values() if callable(member)]
    return {mark.name: mark for mark in marks if isinstance(mark, sort)}


class Component:
    """Subclass it with `prop`, `live` and `state` attributes and `@action` and `@output` methods.

    The docstring is its entry in the reference. With `crowd=True` its values are columns, and an instance is only
    a passing handle on one row. With `many=True` an entity may have several, told apart by labels. One that is
    `cosmetic=True` is only seen or heard: it is left out of the hash, and nothing can read it.
    """

    __slots__ = ("__dict__", "entity", "label", "order", "part", "world")
    world: "World"
    entity: int
    label: str
    part: "Part"
    """What it was made from. Not for crowds."""
    order: int
    """Its place among its entity's components. Not for crowds."""

    requires: ClassVar[tuple[type["Component"], ...]] = ()
    events: ClassVar[dict[str, str]] = {}
    holder: ClassVar[str] = ""
    """The name of a child that it makes to keep what it spawns in."""
    entries: ClassVar[str] = ""
    """The sort of name that `entry` takes, as the Ledger knows it."""
    default_body: ClassVar[str] = ""
    """Whether an entity that has it and no Body can be met as if it had one: "open", or "solid"."""
    fields: ClassVar[dict[str, Field]]
    actions: ClassVar[dict[str, Action]]
    outputs: ClassVar[dict[str, Output]]
    crowd: ClassVar[bool]
    many: ClassVar[bool]
    cosmetic: ClassVar[bool]

    enabled = prop(Flag(), True, "A component that is not enabled does nothing and draws nothing.")
    has_begun = True

    def __init_subclass__(
        cls, *, crowd: bool = False, many: bool = False, cosmetic: bool = False, handle: bool = False
    ) -> None:
        if not handle:
            cls.crowd, cls.many, cls.cosmetic = crowd, many, cosmetic
            inherited = {name: value for base in cls.__mro__[-3:0:-1] for name, value in vars(base).items()}
            begun = {} if cls.begin is Component.begin else {"has_begun": state(Flag(), False)}
            cls.fields = declared_fields({**vars(cls), **inherited, **vars(cls), **begun, "enabled": Component.enabled})
            cls.actions = declared(cls, Action)
            cls.outputs = declared(cls, Output)
            ACTIONS_EVER_DECLARED.update(cls.actions)

    @classmethod
    def prepare(cls, part: "Part", placer: "Placer") -> None:
        """While the game loads: works out state from its values, and adds to `part.placed` what they call for."""

    @classmethod
    def check(cls, part: "Part", scope: "Scope") -> None:
        """Reports values that are each fine but do not go together."""

    @classmethod
    def further_holders(cls, part: "Part") -> list["Blueprint"]:
        """Those beside `holder` that these values make, so that `check` lets rules name them."""
        return []

    @classmethod
    def entry(cls, name: str) -> Output | None:
        """What `Ref.Component.name` reads where `name` is no key, for a component whose names are the maker's own."""
        return None

    def added(self) -> None:
        """Its entity has just entered the world."""

    def removed(self) -> None:
        """Its entity is about to leave the world. Not for crowds."""

    def changed(self, key: str) -> None:
        """An action has just set a property."""

    def moved(self) -> None:
        """Its entity was just put somewhere else, at once."""

    # Crowds do not begin, hear or notice. The three questions are asked again only after a property is set.

    def begin(self) -> None:
        """Once, in the first tick in which it is enabled, and before it hears or notices anything."""

    def hears(self, name: str) -> bool:
        return True

    def hear(self, message: Message) -> None:
        """A message that it `hears` has been sent."""

    def notices(self, name: str) -> bool:
        """Whether it wants this event of its own entity."""
        return False

    def watches(self, name: str) -> bool:
        """Whether it wants this event of any entity."""
        return False

    def notice(self, event: Event) -> None:
        """An event that it `notices` or `watches` has happened."""

    def emit(self, event: str, other: int = 0, data: Value = None) -> None:
        self.world.announce(event, self.entity, other, data)

    def span(self, key: str) -> Span:
        """Where a property was written, for a problem that shows only while the game runs."""
        part = self.world.entities.blueprint(self.entity).part(type(self)) if self.crowd else self.part
        return part.span_of(key)
