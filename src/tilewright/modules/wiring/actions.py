"""Runs action lines, and the rest of a list after a Wait."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from tilewright.core.content import Blueprint, Content
from tilewright.core.digest import Digested
from tilewright.core.kinds import Kind, Value
from tilewright.core.names import Place
from tilewright.core.problems import Refused, error
from tilewright.core.source import Span
from tilewright.core.world import World
from tilewright.formats.wiring.tree import Argument, Literal, Reference
from tilewright.modules.movement.heading import NAMED_HEADINGS
from tilewright.modules.wiring import members
from tilewright.modules.wiring.binding import (
    Bound,
    Line,
    bind,
    find_action,
    is_number,
    member_of,
    reference_of,
    spelt,
)
from tilewright.modules.wiring.builtin_actions import CELLS, GAME_ACTIONS, Bearing, BuiltIn, MemberName, Spelt
from tilewright.modules.wiring.party import own_among
from tilewright.modules.wiring.pausing import is_pausing
from tilewright.modules.wiring.references import GAME, Context, resolve, resolve_one

WAITS = "waits"
_MOST_WAITS = 100_000
_OUTLAST_SELF = GAME_ACTIONS.keys() - {"Set", "Add", "Tween"}
"""With self gone, its list can still wait, send, spawn and play."""


class ActionList(Digested):
    def __init__(self, written: list[str], lines: list[Line]) -> None:
        self.written = written
        self.lines = lines
        self.digest = "\0".join(written)


class Waiting(Struct, frozen=True):
    """A list that goes on from the line `next` after `ticks`. One that began in a pause runs on through it."""

    ticks: int
    actions: ActionList
    next: int
    owner: int
    other: int
    spawned: int
    data: Value
    last_place: tuple[int, int]
    began_in_pause: bool


class EntityId(Struct, frozen=True):
    """An entity as an argument of `perform`."""

    id: int


def run_actions(actions: ActionList, context: Context, first: int = 0) -> None:
    """An entity that removes itself stays until its list ends or waits, so that the rest can still read it."""
    world, entities = context.world, context.world.entities
    for index in range(first, len(actions.lines)):
        _run_line(actions.lines[index], context)
        if context.wait and index + 1 < len(actions.lines):
            _wait(actions, index + 1, context)
            break
    if context.owner_is_removed and entities.row(context.owner) >= 0:
        world.remove(context.owner)


def perform(context: Context, entity: int, name: str, given: Sequence[Value | EntityId], span: Span) -> None:
    """One action, for code that has its arguments as values. Raises ContentError at `span`."""

    def word(value: Value | EntityId) -> Argument:
        if isinstance(value, str):
            return Argument(value, True, None, span)
        computed = Reference("id", str(value.id), span) if isinstance(value, EntityId) else Literal(value, span)
        return Argument("", False, computed, span)

    target = Reference("Game", "", span) if entity == GAME else Reference("id", str(entity), span)
    line = Line(target, Argument(name, False, None, structs.replace(span)), tuple(map(word, given)), span)
    for found in resolve(target, context):
        blueprints = () if found == GAME else (context.world.entities.blueprint(found),)
        _run_on(found, blueprints, bind(line, blueprints, context.world.content), span, context)


def go_on_waiting(world: World) -> None:
    """What sleeps waits no shorter for it."""
    waits: tuple[Waiting, ...] = world.notes.get(WAITS, ())
    if not waits:
        return
    due: list[Waiting] = []
    later: list[Waiting] = []
    for one in waits:
        passes = (one.began_in_pause or not world.paused) and not world.entities.is_asleep(one.owner)
        one = structs.replace(one, ticks=one.ticks - 1) if passes else one
        (later if one.ticks else due).append(one)
    world.note(WAITS, tuple(later))
    for one in due:
        context = Context(world, one.owner, one.other, one.spawned, data=one.data, last_place=one.last_place)
        run_actions(one.actions, context, one.next)


def _wait(actions: ActionList, index: int, context: Context) -> None:
    world, waits = context.world, context.world.notes.get(WAITS, ())
    if len(waits) >= _MOST_WAITS:
        message = f"{_MOST_WAITS:,} lists are waiting at tick {world.tick}, which is the limit"
        raise error(actions.lines[index - 1].span, "limit", message, 'give the Trigger a "cooldown"')
    context.note_place()
    known = (context.owner, context.other, context.spawned, context.data, context.last_place)
    world.note(WAITS, (*waits, Waiting(context.wait, actions, index, *known, is_pausing(world))))


def _run_line(line: Line, context: Context) -> None:
    world = context.world
    line = line.meant(world.content)
    targets = list(resolve(line.target, context))
    if len(targets) > 1 and line.target.sort == "name":
        targets = list(own_among(world, targets, context.owner, context.other))
    context.stands_in = not targets and line.names_nobody and line.name.text in _OUTLAST_SELF
    for entity in [GAME] if context.stands_in else targets:
        if entity == GAME or world.entities.row(entity) >= 0:
            blueprints = () if entity == GAME else (world.entities.blueprint(entity),)
            if bound := _bound(line, blueprints, world.content):
                _run_on(entity, blueprints, bound, line.span, context)


def _bound(line: Line, blueprints: tuple[Blueprint, ...], content: Content) -> Bound | None:
    """None if a reference that can mean anything has met one that lacks the action."""
    key = blueprints[0].parts if blueprints else None
    if key not in line.bound:
        skips = line.target.sort in ("mark", "other") and not find_action(line, blueprints)
        line.bound[key] = None if skips else bind(line, blueprints, content)
    return line.bound[key]


def _run_on(entity: int, blueprints: tuple[Blueprint, ...], bound: Bound, span: Span, context: Context) -> None:
    world = context.world
    try:
        values: list[Any] = []
        for index, (kind, words) in enumerate(bound.arguments):
            if index in bound.known:
                values.append(bound.known[index])
                continue
            if isinstance(kind, MemberName):
                values.append(member_of(words[0]))
            elif isinstance(kind, Spelt):
                naming = bound.arguments[0][0]
                assert isinstance(naming, MemberName), "a spelt value follows the member that it is for"
                values.append(spelt(words[0], naming.kind_of(world.content, blueprints, values[0]), context))
            elif isinstance(kind, Place):
                values.append(_place(kind, words, context))
            else:
                values.append(_value(words[0], kind, context))
            if not (words[0].computed or isinstance(kind, Place | Spelt)):
                bound.known[index] = values[-1]
        world.actor = context.owner
        if bound.part:
            bound.action.run(world.get(entity, bound.part.type, bound.part.label), *values)
        else:
            bound.action.run(BuiltIn(context, entity, span), *values)
    except Refused as refused:
        raise error(span, refused.code, refused.message, refused.help) from None
    finally:
        world.actor = 0


def _value(word: Argument, kind: Kind[Any], context: Context) -> Any:
    return members.read_as(kind, spelt(word, kind, context), context.world.content)


def _place(kind: Place, words: tuple[Argument, ...], context: Context) -> tuple[int, ...] | int | str:
    context.destination = 0
    if is_number(words[0]):
        numbers = tuple(_value(word, CELLS, context) for word in words)
        return numbers if len(numbers) == 2 else numbers[0]
    if isinstance(kind, Bearing) and words[0].text in NAMED_HEADINGS:
        return words[0].text
    context.destination = resolve_one(reference_of(words[0]), context)
    if context.destination == GAME:
        raise Refused("arguments", "the game is at no place", "name an entity, or give x and y")
    return context.world.entities.at(context.destination)
