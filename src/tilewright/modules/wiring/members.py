"""Reading and writing an entity's outputs, variables and properties by name."""

from collections.abc import Iterable, Sequence
from typing import Any

from tilewright.core.commands import Input
from tilewright.core.component import Component, Output, declared, output
from tilewright.core.content import Blueprint, Content, Scope
from tilewright.core.fields import Field
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Flag, Kind, Number, Reading, Scalar, Value, Whole, Words, to_plain
from tilewright.core.problems import Problems, Refused, quote, suggest
from tilewright.core.source import Node
from tilewright.core.world import World
from tilewright.formats.wiring.tree import Member
from tilewright.modules.wiring.party import players_here
from tilewright.modules.wiring.references import GAME
from tilewright.modules.wiring.sounds import music_of
from tilewright.modules.wiring.speed import is_held, speed_of


class EntityOutputs:
    """What can be read of every entity."""

    def __init__(self, world: World, entity: int) -> None:
        self._entities = world.entities
        self._entity = entity

    @output("X", Number(), "Its place on the map, in cells to the right.")
    def x(self) -> int:
        return self._entities.at(self._entity)[0]

    @output("Y", Number(), "Its place on the map, in cells down.")
    def y(self) -> int:
        return self._entities.at(self._entity)[1]

    @output("Name", Words(), "Its name.")
    def name(self) -> str:
        return self._entities.value(self._entity, "name") or ""

    @output("Enabled", Flag(), "Whether it and all its ancestors are enabled.")
    def enabled(self) -> bool:
        return self._entities.is_active(self._entity)


SAVES = "saves"


class GameOutputs:
    """What can be read of `Game`."""

    def __init__(self, world: World) -> None:
        self._world = world

    @output("Tick", Whole(), "How many ticks have run.")
    def tick(self) -> int:
        return self._world.tick

    @output("Scene", Words(), "The scene's name.")
    def scene(self) -> str:
        return self._world.scene

    @output("Seconds", Number(), "How long the game has run, less its pauses.")
    def seconds(self) -> int:
        return self._world.clock * ONE // self._world.tick_rate

    @output("Speed", Whole(), "What SetSpeed has set, or 1.")
    def speed(self) -> int:
        return speed_of(self._world)

    @output("Saves", Whole(), "How many saves the player has.")
    def saves(self) -> int:
        count: int = self._world.notes.get(SAVES, 0)
        return count

    @output("Players", Whole(), "How many are playing: those of a party who are here, or else 1.")
    def players(self) -> int:
        return len(players_here(self._world))

    @output("Paused", Flag(), "Whether SetPaused holds the game still.")
    def paused(self) -> bool:
        return is_held(self._world)

    @output("Music", Words(), "The music that is playing, or empty.")
    def music(self) -> str:
        playing = music_of(self._world)
        return playing.piece.written if playing else ""

    @output("AimX", Number(), "Where player 1 aims, in cells to the right.")
    def aim_x(self) -> int:
        return (self._world.inputs.get(1, Input()).aim or (0, 0))[0]

    @output("AimY", Number(), "Where player 1 aims, in cells down.")
    def aim_y(self) -> int:
        return (self._world.inputs.get(1, Input()).aim or (0, 0))[1]


ENTITY_OUTPUTS: dict[str, Output] = declared(EntityOutputs, Output)
GAME_OUTPUTS: dict[str, Output] = declared(GameOutputs, Output)


_NOT_VARIABLES = {
    "at": "read X and Y, and change them with MoveTo",
    "enabled": "read Enabled, and change it with Enable and Disable",
}
_KEYS_BEHIND = {"Health": "Health.current", "MaxHealth": "Health.max"}


def is_variable(member: Member) -> bool:
    return member.component is None and not member.name[:1].isupper()


def lookup(content: Content, blueprints: Iterable[Blueprint], member: Member) -> Field | Output | None:
    """What a member is on the first of some blueprints that has it, or with none on the game. None is a variable.

    Raises Refused if none has it. Checking and running share this, so that they cannot disagree.
    """
    blueprints = list(blueprints)
    who = (
        "Game"
        if not blueprints
        else quote(blueprints[0].name)
        if _all_alike(blueprints)
        else "any entity that this can mean"
    )
    parts = [part for blueprint in blueprints for part in blueprint.parts]
    if member.component:
        component = next((part.type for part in parts if part.key == member.component), None)
        if component is None:
            hint = suggest(member.component, (part.key for part in parts), "add the component to it")
            raise Refused("unknown-component", f"there is no {member.component} component on {who}", hint)
        known = {key: field for key, field in component.fields.items() if field.role != "state"} | component.outputs
        if member.name not in known:
            if entry := component.entry(member.name):
                return entry
            raise Refused(
                "unknown-key", f"{quote(member.name)} is not a key of {member.component}", suggest(member.name, known)
            )
        return known[member.name]
    pairs = [pair for one in blueprints for pair in one.variables] if blueprints else content.settings.vars
    outputs = dict(ENTITY_OUTPUTS if blueprints else GAME_OUTPUTS)
    for part in reversed(parts):
        outputs |= part.type.outputs
    if member.name in outputs:
        return outputs[member.name]
    if member.name in dict(pairs):
        return None
    keys = [f"{part.key}.{member.name}" for part in parts if member.name in part.type.fields]
    names = [*dict(pairs), *outputs]
    hint = f"did you mean {quote(keys[0])}?" if keys else suggest(member.name, names)
    if blueprints and member.name in _NOT_VARIABLES:
        raise Refused("unknown-variable", f"{quote(member.name)} is not a variable", _NOT_VARIABLES[member.name])
    if is_variable(member):
        if not keys and member.name.casefold() not in map(str.casefold, outputs):
            hint = suggest(member.name, dict(pairs), hint if not hint.startswith("did") else "read an output")
        hint = hint if hint.startswith("did") else f'declare it in "vars", or {hint}'
        if member.name in dict(content.settings.vars):
            hint = (
                f'it is the game\'s: write Game.{member.name} to read it, and "Game Set {member.name} …" to change it'
            )
        raise Refused("unknown-variable", f"there is no variable {quote(member.name)} on {who}", hint)
    raise Refused("unknown-output", f"there is no output {quote(member.name)} on {who}", hint)


def _all_alike(blueprints: list[Blueprint]) -> bool:
    return all(blueprint.name == blueprints[0].name for blueprint in blueprints)


def check_readable(scope: Scope, blueprints: list[Blueprint], member: Member) -> None:
    found = require_readable(scope.content, blueprints, member)
    if isinstance(found, Output) and member.component:
        component = scope.content.components[member.component.partition(":")[0]]
        if member.name not in component.outputs:
            scope.ledger.wanted.append((component.entries, member.name, member.span))


def require_readable(content: Content, blueprints: Sequence[Blueprint], member: Member) -> Field | Output | None:
    found = lookup(content, blueprints, member)
    _refuse_unreadable(content, found, member)
    return found


def refuse_cosmetic(content: Content, member: Member) -> None:
    if member.component and content.components[member.component.partition(":")[0]].cosmetic:
        message = f"a {member.component} is only seen, so the game cannot read it"
        raise Refused("cosmetic", message, "keep the value in a variable, and set both")


def _refuse_unreadable(content: Content, found: Field | Output | None, member: Member) -> None:
    refuse_cosmetic(content, member)
    if found and not found.kind.is_scalar:
        message = f"{quote(member.name)} is {found.kind.title}, which an expression cannot read"
        raise Refused("wrong-kind", message, "an expression reads numbers, text, true and false")


def _on(world: World, entity: int, member: Member) -> Field | Output | None:
    blueprints = () if entity == GAME else (world.entities.blueprint(entity),)
    key = (lookup, blueprints, member.component, member.name)
    if key not in world.cache:
        world.cache[key] = lookup(world.content, blueprints, member)
    found: Field | Output | None = world.cache[key]
    return found


def component_of(world: World, entity: int, written: str) -> Component:
    name, _, label = written.partition(":")
    component = world.get(entity, world.content.components[name], label)
    assert component is not None, "lookup has found it on the blueprint"
    return component


def read(world: World, entity: int, member: Member) -> Value:
    found = _on(world, entity, member)
    if found is None:
        return world.variables_of(entity)[member.name]
    _refuse_unreadable(world.content, found, member)
    holder: Any
    if member.component:
        holder = component_of(world, entity, member.component)
    elif entity == GAME:
        holder = GameOutputs(world)
    else:
        parts = world.entities.blueprint(entity).parts
        part = next((one for one in parts if member.name in one.type.outputs), None)
        holder = world.get(entity, part.type, part.label) if part else EntityOutputs(world, entity)
    return found.kind.to_value(getattr(holder, found.name) if isinstance(found, Field) else found.read(holder))


def kind_to_set(found: Field | Output | None, member: Member) -> Kind[Any]:
    if found is None:
        return Scalar()
    if isinstance(found, Output) or found.role == "live":
        hint = f"set {_KEYS_BEHIND.get(member.name, 'a variable or Component.key')}"
        raise Refused("read-only", f"{quote(member.name)} can be read but not set", hint)
    if found.constant:
        raise Refused("read-only", f"{quote(member.name)} cannot change while the game runs", "set it in the scene")
    return found.kind


def write(world: World, entity: int, member: Member, given: Node) -> None:
    """`given` is the value as a file would spell it."""
    found = _on(world, entity, member)
    value = read_as(kind_to_set(found, member), given, world.content)
    if isinstance(found, Field) and member.component:
        world.set_property(component_of(world, entity, member.component), found.name, value)
    else:
        world.set_variable(entity, member.name, value)


def read_as(kind: Kind[Any], given: Node, content: Content, problems: Problems | None = None) -> Any:
    """Raises ContentError for a mistake; warnings go to `problems`."""
    own = Problems()
    if kind.is_text and isinstance(given.value, int | float):
        given = Node(as_text(given.value), given.span)
    value = kind.read(given, Reading(content.files, own, content.components))
    own.raise_errors()
    if problems:
        problems.add(*own.sorted())
    return value


def as_text(plain: Any) -> str:
    return "" if plain is None else str(plain).lower() if isinstance(plain, bool) else str(plain)


def outputs_of(world: World, entity: int) -> dict[str, Any]:
    """Those of its components, as JSON."""
    shown: dict[str, Any] = {}
    for component in world.components(entity):
        for name, declaration in component.outputs.items():
            shown.setdefault(name, to_plain(declaration.kind.to_value(declaration.read(component))))
    return shown
