"""A game once it is read: settings, and blueprints for its entities. None of it changes while the game runs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Protocol

from msgspec import Struct, field

from tilewright.core.component import Component
from tilewright.core.files import Files
from tilewright.core.kinds import Value
from tilewright.core.problems import ContentError, Problem, Problems, error, quote, suggest
from tilewright.core.source import Node, Span


class Part(Struct, eq=False, dict=True):
    """One component of a blueprint. `values` has every field by its Python name, `nodes` the keys that were written."""

    type: type[Component]
    label: str
    values: dict[str, Any]
    nodes: Mapping[str, Node]
    span: Span
    broken: set[str]
    placed: list["Placed"] = field(default_factory=list)

    @cached_property
    def key(self) -> str:
        return f"{self.type.__name__}:{self.label}" if self.label else self.type.__name__

    def span_of(self, *keys: str) -> Span:
        """Of the first of these keys that was written, or else of the component's name."""
        return next((self.nodes[key].span for key in keys if key in self.nodes), self.span)

    def sound(self, *keys: str) -> bool:
        """Whether these keys were read without a mistake, so that a check of them says something new."""
        return self.broken.isdisjoint(keys)


class Blueprint(Struct, eq=False):
    """An entity as its files describe it, merged with its prefab. `prefabs` is that one, then those it inherits."""

    name: str | None
    span: Span
    prefabs: tuple[str, ...] = ()
    at: tuple[int, ...] = (0, 0)
    tags: tuple[str, ...] = ()
    variables: tuple[tuple[str, Value], ...] = ()
    enabled: bool = True
    parts: tuple[Part, ...] = ()
    children: tuple["Blueprint", ...] = ()
    size: int = 1
    """How many entities it makes."""
    is_holder: bool = False
    keep: bool = False
    nodes: Mapping[str, Node] = field(default_factory=dict)
    """Its keys as they were written, its prefabs' among them."""

    def parts_of(self, component: type[Component]) -> list[Part]:
        return [part for part in self.parts if issubclass(component, part.type)]

    def part(self, component: type[Component], label: str = "") -> Part:
        return next(part for part in self.parts_of(component) if part.label == label)

    def inner(self) -> list["Blueprint"]:
        """Its children, and once each the blueprints that its components place."""
        return [*self.children, *dict.fromkeys(placed.blueprint for part in self.parts for placed in part.placed)]

    def holders(self) -> list["Blueprint"]:
        """The children that its components make while the game runs, to keep what they spawn in."""
        plain = [Blueprint(part.type.holder, part.span, is_holder=True) for part in self.parts if part.type.holder]
        return plain + [one for part in self.parts for one in part.type.further_holders(part)]


def families(roots: Iterable[Blueprint]) -> list[Blueprint]:
    """Some blueprints and all inside them, once each, parents first."""
    found: dict[Blueprint, None] = {}
    waiting = list(roots)[::-1]
    while waiting:
        member = waiting.pop()
        if member not in found:
            found[member] = None
            waiting += reversed(member.inner())
    return list(found)


class Placed(Struct, gc=False):
    """An entity that a component brings with it, `x` and `y` from its own."""

    blueprint: Blueprint
    x: int
    y: int


class Placer(Protocol):
    """What a component uses to turn prefabs into entities while the game loads."""

    problems: Problems

    def has_prefab(self, name: str) -> bool: ...

    def refuse_crowd(self, count: int, span: Span) -> None:
        """Raises ContentError if that many entities would pass the limit."""

    def instance(self, prefab: Node, name: Node | None, overrides: Mapping[str, Node]) -> Blueprint | None:
        """`overrides` are keyed `Component.key`, by a variable's name, or by a key that only one component has."""


class Settings(Struct, frozen=True):
    name: str
    start: str
    tick_rate: int
    view: tuple[int, ...]
    cell_size: int | None
    vars: tuple[tuple[str, Value], ...]
    controls: tuple[tuple[str, tuple[str, ...]], ...]
    stored: tuple[str, ...] = ()
    id: str = ""
    power_icons: Any = None
    """An Asset."""
    power_icon_size: int = 32
    power_tile_width: int = 64
    mods: tuple[str, ...] | None = None
    rewind: bool = True
    saving: bool = True
    autosave: int | None = None
    icon: Any = None
    """An Asset."""


class Content(Struct, eq=False, dict=True):
    settings: Settings
    files: Files
    components: Mapping[str, type[Component]]
    prefabs: Mapping[str, Blueprint]
    scenes: Mapping[str, Sequence[Blueprint]]
    digest: str = ""
    edition: int = 0
    """Tells apart the reloads of one run, even those that change only a sound."""
    remembered: frozenset[str] = frozenset()
    """The scenes that stay as they were left."""
    systems: tuple[Callable[[Any], None], ...] = ()
    """The game's own, each called with the World in every tick that is not paused."""
    own_classes: Mapping[str, type] = field(default_factory=dict)
    """The game's own components, as its Python declares them."""
    shadowed: tuple[type[Component], ...] = ()
    """Built-in components whose names the game has taken. Their systems still look for their stores."""
    tables: tuple[Callable[[Any], Any], ...] = ()
    """Classes of Columns whose rows are no entities. Each World has one of each, which `clear` empties."""
    powers: Any = None
    """Its `formats.flare.power.Powers`, if it has any."""
    tower_maps: Mapping[str, Any] = field(default_factory=dict)
    """By key, each `formats.towers.records.DefenceMap` that can be played."""
    broken_maps: Mapping[str, Problem] = field(default_factory=dict)
    """By key, the first error of each map folder that cannot."""
    nodes: Mapping[str, Node] = field(default_factory=dict)
    """The keys of game.json as they were written."""
    ledger: "Ledger | None" = None
    """Once it has been checked."""

    @cached_property
    def kept(self) -> list[Blueprint]:
        return [one for one in families(root for roots in self.scenes.values() for root in roots) if one.keep]

    @cached_property
    def everyone(self) -> "Cast":
        return Cast(self, [root for roots in self.scenes.values() for root in roots])


def find_scene(name: Node, scenes: Collection[str]) -> str:
    """A scene is named by its file, so like a path it is found in any letter case."""
    wanted: str = name.value.strip()
    alike = [scene for scene in scenes if scene.casefold() == wanted.casefold()]
    if not alike:
        hint = suggest(wanted, scenes, f"add the file scenes/{wanted}.json")
        raise error(name.span, "unknown-scene", f"there is no scene named {quote(name.value)}", hint)
    return wanted if wanted in alike else alike[0]


class Cast:
    """The blueprints that may be in a scene at some time: its own, those kept in their place, and any prefab."""

    def __init__(self, content: Content, roots: Sequence[Blueprint]) -> None:
        self.own = families(roots)
        names = {member.name for member in self.own}
        visitors = [one for one in content.kept if one.name in names]
        self.all = families([*roots, *visitors, *content.prefabs.values()])

    @cached_property
    def by_name(self) -> dict[str, list[Blueprint]]:
        named: dict[str, list[Blueprint]] = {}
        for member in self.all:
            for made in (member, *member.holders()):
                if made.name:
                    named.setdefault(made.name, []).append(made)
        return named

    @cached_property
    def outputs(self) -> list[str]:
        return list({name: None for member in self.all for part in member.parts for name in part.type.outputs})

    @cached_property
    def by_mark(self) -> dict[str, list[Blueprint]]:
        marked: dict[str, list[Blueprint]] = {}
        for member in self.all:
            for mark in member.tags + member.prefabs:
                marked.setdefault(mark, []).append(member)
        return marked


class Mention(Struct):
    """A place that names something. In a line or an expression it `is_word`, and a space in it needs quotes."""

    sort: Literal["entity", "mark", "prefab", "scene"]
    path: str
    span: Span
    cast: Cast
    is_word: bool


class Ledger(Struct):
    """Names that one part of a game offers and another waits for, each under its sort, such as "message"."""

    offered: set[tuple[str, str]] = field(default_factory=set)
    wanted: list[tuple[str, str, Span]] = field(default_factory=list)
    open_sorts: set[str] = field(default_factory=set)
    """Those of which any name may be offered, since one is worked out as the game runs."""
    mentions: list[Mention] | None = None
    """Collected only if there is a list to put them in."""


class Scope(Struct):
    """Where a value stands while it is checked. It collects the prefabs `spawned` and the entities `required`."""

    content: Content
    problems: Problems
    cast: Cast
    owner: Blueprint | None = None
    spawned: set[str] = field(default_factory=set)
    required: list[tuple[str, Span]] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    arguments: list[Any] = field(default_factory=list)
    """The values of the earlier arguments of the action line that is being checked; None for a computed one."""
    targets: list[Blueprint] = field(default_factory=list)
    """What that line can act on."""
    word: Span | None = None
    """The last of a line's arguments that was checked."""

    def find(self, path: str) -> list[Blueprint]:
        """What `Name` or `Parent/Child` can mean."""
        first, *rest = (name.strip() for name in path.split("/"))
        found = self.cast.by_name.get(first, [])
        for name in rest:
            found = [child for parent in found for child in self._children(parent) if child.name == name]
        return found

    def mention(
        self, sort: Literal["entity", "mark", "prefab", "scene"], path: str, span: Span, *, is_word: bool = False
    ) -> None:
        if self.ledger.mentions is not None:
            self.ledger.mentions.append(Mention(sort, path, span, self.cast, is_word or span is self.word))

    def require_entity(self, path: str, span: Span) -> None:
        self.mention("entity", path, span)
        if self.find(path):
            self.required.append((path, span))
        else:
            self.problems.add(*self.unknown_entity(path, span).problems)

    def unknown_entity(self, path: str, span: Span) -> ContentError:
        parent, _, name = path.rpartition("/")
        children = [child.name or "" for found in self.find(parent) for child in self._children(found)]
        hint = suggest(name, children or self.cast.by_name, "add an entity with that name to the scene")
        if elsewhere := self.content.everyone.by_name.get(path):
            keep = "" if any(one.keep for one in elsewhere) else 'give it "keep": true, and '
            hint = f'it is in another scene: to bring it along, {keep}add {{"name": {quote(path)}}} to this one'
        return error(span, "unknown-entity", f"there is no entity named {quote(path)}", hint)

    def _children(self, parent: Blueprint) -> list[Blueprint]:
        return list(self.content.prefabs.values()) if parent.is_holder else parent.inner() + parent.holders()
