"""What a reference means: entities while the game runs, and blueprints while it is checked."""

from collections.abc import Sequence

from msgspec import Struct

from tilewright.core.content import Blueprint, Scope
from tilewright.core.kinds import Value
from tilewright.core.problems import ContentError, error, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.core.world import World
from tilewright.formats.wiring.expressions import parse_reference
from tilewright.formats.wiring.tree import Reference
from tilewright.modules.wiring.party import one_among

GAME = 0
"""Stands for the game where an entity's id would."""


class Context(Struct):
    """Who is acting. Entities that are not there are 0. `data` is the message's or the event's."""

    world: World
    owner: int = 0
    other: int = 0
    spawned: int = 0
    owner_is_removed: bool = False
    data: Value = None
    last_place: tuple[int, int] = (0, 0)
    """Where the owner was when it was last known to be there."""
    stands_in: bool = False
    """Whether the game is running this line for an owner that is gone."""
    destination: int = 0
    """The entity that the action at hand was given as its place."""
    wait: int = 0
    """The ticks that the last action asked its list to wait."""

    def note_place(self) -> None:
        """Before anything that the owner may not outlast."""
        if self.world.entities.row(self.owner) >= 0:
            self.last_place = self.world.entities.at(self.owner)


def resolve(reference: Reference, context: Context) -> list[int]:
    """Oldest first."""
    entities = context.world.entities
    match reference.sort:
        case "Game":
            return [GAME]
        case "name":
            return entities.find(reference.path, context.owner)
        case "mark":
            return entities.marked(reference.path)
        case "id":
            return [int(reference.path)] if entities.row(int(reference.path)) >= 0 else []
        case "parent":
            start = entities.parent(context.owner) if entities.row(context.owner) >= 0 else 0
        case sort:
            start = {"self": context.owner, "other": context.other, "spawned": context.spawned}[sort]
    found = [start] if entities.row(start) >= 0 else []
    for name in filter(None, reference.path.split("/")):
        found = [child for child in entities.named(name) if entities.parent(child) in found]
    return found


def matches(reference: Reference, entity: int, context: Context) -> bool:
    """A tag, a prefab or a plain name also matches one that was removed in this tick."""
    entities = context.world.entities
    if reference.sort == "mark":
        return entities.has_mark(entity, reference.path)
    if reference.sort == "name" and entities.row(entity) < 0:
        return bool(entities.remembered(entity, "name") == reference.path)
    return entity in resolve(reference, context)


def resolve_one(reference: Reference, context: Context) -> int:
    found: Sequence[int] = resolve(reference, context)
    if len(found) != 1 and len(found := one_among(context.world, found, context.owner, context.other)) != 1:
        if reference.sort == "self" and context.owner and context.world.entities.row(context.owner) < 0:
            raise self_is_gone(reference.span, context.world)
        written = quote(reference.span.text)
        message = f"{written} means {len(found)} entities at tick {context.world.tick}, but reading needs exactly one"
        hint = "use count, sum, any or all for several" if found else f"test count({reference.span.text}) > 0 first"
        raise error(reference.span, "not-one-entity", message, hint)
    return found[0]


def self_is_gone(span: Span, world: World) -> ContentError:
    message = f"{quote(span.text)} cannot be read at tick {world.tick}, because this list's entity has been removed"
    return error(span, "not-one-entity", message, "read it before the Wait or the Remove, or test count(self) > 0")


def find_one(written: Node, world: World) -> int:
    """The entity that a reference from outside the game means."""
    reference = parse_reference(written)
    found = [entity for entity in resolve(reference, Context(world)) if entity != GAME]
    if not found:
        names = filter(None, world.entities.pools["name"].values)
        message = f"there is no entity {quote(written.value)} at tick {world.tick}"
        raise error(
            written.span,
            "unknown-entity",
            message,
            suggest(written.value, [name for name in names if name != written.value]),
        )
    if len(found) > 1:
        message = f"{quote(written.value)} means {len(found)} entities at tick {world.tick}"
        raise error(written.span, "not-one-entity", message, "name one that is alone, or write Parent/Child")
    return found[0]


def candidates(reference: Reference, scope: Scope) -> list[Blueprint]:
    """The blueprints that it may mean; none for the game. Raises ContentError if it can mean nothing."""
    if reference.path:
        scope.mention("mark" if reference.sort == "mark" else "entity", reference.path, reference.span, is_word=True)
    match reference.sort:
        case "Game":
            return []
        case "name":
            if found := scope.find(reference.path):
                return found
            raise scope.unknown_entity(reference.path, reference.span)
        case "mark":
            if reference.path in scope.cast.by_mark:
                return scope.cast.by_mark[reference.path]
            message = f"nothing has the tag or prefab {quote(reference.path)}"
            hint = suggest(reference.path, scope.cast.by_mark, 'add it to an entity\'s "tags"')
            for mark in scope.cast.by_mark:
                if mark.startswith((f"{reference.path}-", f"{reference.path} ")):
                    hint = f"put a name with a hyphen or a space in quotes: @'{mark}'"
            raise error(reference.span, "unknown-tag", message, hint)
        case "id":
            pass
        case sort if scope.owner is None:
            message = f"{quote(sort)} means nothing here, where no entity is acting"
            raise error(reference.span, "unknown-entity", message, "name the entity")
        case "self" if scope.owner and not reference.path:
            return [scope.owner]
    return scope.cast.all
