"""From bytes to a world, perhaps of content that has changed since."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from tilewright.core import snapshot
from tilewright.core.columns import Columns, Pool
from tilewright.core.commands import Input
from tilewright.core.component import Component
from tilewright.core.content import Blueprint, Content, Part
from tilewright.core.fixed import ONE
from tilewright.core.problems import ContentError, Refused, quote
from tilewright.core.random import Stream
from tilewright.core.source import whole_file
from tilewright.core.world import World
from tilewright.modules.backgrounds.background import Background
from tilewright.modules.powers.hazards import Hazards
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.wiring.tweening import drop_lost_tweens
from tilewright.modules.wiring.undo import TakenMove
from tilewright.timeline.packing.catalogue import catalogue_of, labelled
from tilewright.timeline.packing.form import (
    PackedBlueprint,
    PackedGame,
    PackedPart,
    PackedTable,
    PackedValues,
    PackedWorld,
    unit_of,
)
from tilewright.timeline.packing.merging import follow_scene, follow_tiles
from tilewright.timeline.packing.packing import fresh_world, written_digests
from tilewright.timeline.packing.values import Lost, ValueReader

_SET_AS_IT_IS_MADE = ("id", "parent", "blueprint", "asleep", "enabled", "maker", "x", "y")
_RESCALED: dict[tuple[str, str], Callable[[int], int]] = {
    ("whole", "number"): lambda whole: whole * ONE,
    ("number", "whole"): lambda number: (number + ONE // 2) // ONE,
}


def unpack(data: bytes, content: Content) -> tuple[World, list[str]]:
    """Also returns the names of the entities that the content no longer has. Raises Refused."""
    try:
        game = msgspec.msgpack.decode(data, type=PackedGame)
        if game.world.scene not in content.scenes:
            message = f"the game no longer has the scene {quote(game.world.scene)}"
            raise Refused("unknown-scene", message, "bring that scene's file back, under its old name")
        is_edited = game.content != content.digest
        fresh = [msgspec.msgpack.decode(one, type=PackedWorld) for one in game.fresh if is_edited]
        unpacker = _Unpacker(content, game.world, [one for one in fresh if one.scene in content.scenes])
        return unpacker.unpack(), list(unpacker.lost)
    except (msgspec.DecodeError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as failure:
        message = f"its state makes no sense ({type(failure).__name__}: {failure})"
        raise Refused("damaged-file", message, "use another copy of it") from None


class _Unpacker:
    """`earlier` is the move before, if this is the world of a move."""

    def __init__(
        self, content: Content, packed: PackedWorld, fresh: list[PackedWorld], earlier: TakenMove | None = None
    ) -> None:
        self.lost: dict[str, None] = {}
        self._content, self._packed, self._fresh, self._earlier = content, packed, fresh, earlier
        self._catalogue = catalogue_of(content)
        self._values = ValueReader(content, self._moves)
        self._world = World(content, packed.seed)
        self._made: dict[int, PackedBlueprint] = {}
        self._stale: list[tuple[int, str, str]] = []
        """Entities, components and the keys from which state must be worked out again."""

    def unpack(self) -> World:
        """All are awake until the end, so that components find their entities."""
        world, entities = self._world, self._world.entities
        asleep = self._make_entities()
        self._set_globals()
        for key, properties in self._packed.components.items():
            for name, changed in properties.items():
                self._set_values(key, name, changed)
        for kind, table in world.loose.items():
            if kind.__name__ in self._packed.tables:
                self._fill(table, self._packed.tables[kind.__name__])
        self._follow_edits()
        for packed in self._fresh:
            before = _Unpacker(self._content, packed, []).unpack()
            added = follow_scene(world, before, fresh_world(self._content, packed.scene, packed.seed))
            asleep |= dict.fromkeys(added if packed.scene != world.scene else (), packed.scene)
        drop_lost_tweens(world)
        for place in sorted(set(asleep.values())):
            rows = (entities.row(entity) for entity, where in asleep.items() if where == place)
            entities.put_to_sleep(entities.family_rows(*(row for row in rows if row >= 0)), place)
        # Whatever the world has worked out on the way is forgotten by a restore.
        whole = World(self._content, world.seed)
        snapshot.restore(whole, snapshot.save(world))
        return whole

    def _set_globals(self) -> None:
        world, packed = self._world, self._packed
        world.tick, world.clock, world.scene, world.last_id = packed.tick, packed.clock, packed.scene, packed.last_id
        world.variables |= {name: value for name, value in packed.variables.items() if name in world.variables}
        for entity, name, value in packed.entity_variables:
            if entity in self._made and name in world.variables_of(entity):
                world.set_variable(entity, name, value)
        world.streams = {name: Stream(packed.seed, name, drawn) for name, drawn in packed.streams.items()}
        world.inputs = {player: Input(held, aim) for player, held, aim in packed.inputs}
        for name, plain in packed.notes.items():
            with suppress(Lost):
                world.notes[name] = self._values.read(plain)

    def _make_entities(self) -> dict[int, str]:
        """Returns where those sleep that do."""
        world, entities, packed, columns = self._world, self._world.entities, self._packed, self._packed.entities
        blueprints, asleep, kept = list(map(self._blueprint, packed.blueprints)), {}, []
        own = zip(*(columns[name] for name in _SET_AS_IT_IS_MADE), strict=True)
        for index, (entity, parent, which, place, enabled, maker, x, y) in enumerate(own):
            blueprint, where = blueprints[which], packed.sleeping_places[place]
            if blueprint is None:
                self.lost[packed.blueprints[which].name or "an entity with no name"] = None
            elif (not parent or parent in self._made) and (not where or where in self._content.scenes):
                row = entities.add(entity, blueprint, entities.row(parent) if parent else -1, x, y, maker)
                if enabled != blueprint.enabled:
                    entities.set_enabled(entity, bool(enabled))
                for order, part in enumerate(blueprint.parts):
                    world.stores[part.type].add(entity, row, part, order)
                self._made[entity] = packed.blueprints[which]
                kept.append(index)
                if where is not None:
                    asleep[entity] = where
        for name in columns.keys() & entities.arrays.keys() - {*_SET_AS_IT_IS_MADE, *entities.pools}:
            entities[name][:] = [columns[name][index] for index in kept]
        return asleep

    def _blueprint(self, packed: PackedBlueprint) -> Blueprint | None:
        if packed.address:
            return self._catalogue.blueprints.get(packed.address)
        made = Blueprint(packed.name, whole_file(packed.name or ""), packed.prefabs, tags=packed.tags)
        made.variables, made.is_holder, made.keep = packed.variables, packed.is_holder, packed.keep
        try:
            made.parts = tuple(part for one in packed.parts if (part := self._part(one, made)))
        except Lost:
            return None
        return made

    def _part(self, packed: PackedPart, blueprint: Blueprint) -> Part | None:
        if packed.at:
            home = self._catalogue.blueprints.get(packed.at)
            return next((part for part in home.parts if part.key == packed.key), None) if home else None
        name, _, label = packed.key.partition(":")
        if (kind := self._content.components.get(name)) is None:
            return None
        values = {field.name: field.default for field in kind.fields.values()}
        values |= {
            kind.fields[key].name: self._values.read(v) for key, v in packed.values.items() if key in kind.fields
        }
        return Part(kind, label, values, {}, blueprint.span, set())

    def _component(self, entity: int, key: str) -> Component | None:
        name, _, label = key.partition(":")
        kind = self._content.components.get(name)
        return self._world.get(entity, kind, label) if kind and entity in self._made else None

    def _set_values(self, key: str, name: str, changed: PackedValues) -> None:
        kind = self._content.components.get(key.partition(":")[0])
        if not (kind and (field := kind.fields.get(name))):
            return
        units = (changed.unit, unit_of(field.kind))
        if units[0] != units[1] and units not in _RESCALED:
            return
        for entity, plain in zip(changed.entities, changed.values, strict=True):
            if component := self._component(entity, key):
                try:
                    value = self._values.read(plain)
                    if isinstance(component, Tilemap) and self._is_own_map(component):
                        value = follow_tiles(value, getattr(component, field.name), self._values.origins)
                    if field.role != "state" and units[0] == units[1]:
                        field.kind.write(value)  # fails on a value of another sort
                    is_rescaled = units in _RESCALED and value is not None
                    setattr(component, field.name, _RESCALED[units](value) if is_rescaled else value)
                except Lost:
                    own = self._packed.components[key]
                    self._stale += [(entity, key, one) for one in own if one != name and entity in own[one].entities]

    def _is_own_map(self, tilemap: Tilemap) -> bool:
        """A dungeon's may show a floor from another file."""
        return not self._component(tilemap.entity, "DungeonGenerator")

    def _fill(self, table: Columns, packed: PackedTable) -> None:
        count = len(next(iter(packed.columns.values())))
        try:
            table.pools |= {name: Pool(self._values.read(packed.pools[name])) for name in table.pools}
            if isinstance(table, Hazards):
                table.specs()
        except (Lost, KeyError):  # a power in flight is gone
            table.pools |= {name: Pool() for name in table.pools}
            return
        table.reserve(count)
        table.count = count
        for name in table.arrays:
            table[name][:] = packed.columns.get(name, 0)

    def _follow_edits(self) -> None:
        """A component hears of an edit to its files as it does of a Set action."""
        world = self._world
        for entity, packed in self._made.items():
            blueprint = world.entities.blueprint(entity)
            for part in blueprint.parts:
                if (then := packed.written.get(part.key)) is None:
                    self._tell(entity, part.key, lambda component: component.added())
                elif then != (now := written_digests(part)):
                    edited = sorted({key for key, _ in then.items() ^ now.items()})
                    self._stale += [(entity, part.key, key) for key in edited]
            for label, child in labelled(blueprint.children).items() if blueprint.children else ():
                if label not in packed.children:
                    world.spawn(child, entity)
        for background in world.records[Background]:
            self._stale.append((background.entity, "Background", "file" if background.file else "id"))
        for entity, key, name in self._stale:
            self._tell(entity, key, partial(_changed, key=name))

    def _tell(self, entity: int, key: str, hook: Callable[[Component], None]) -> None:
        with suppress(Refused, ContentError):
            if component := self._component(entity, key):
                hook(component)

    def _moves(self, moves: list[Any] | None) -> TakenMove | None:
        if moves is None:
            return self._earlier
        last = None
        for digest, data in reversed(moves):
            last = TakenMove(digest, last, partial(_world_of_move, self._content, data, self._fresh, last))
            last.packed = data
        return last


def _changed(component: Component, key: str) -> None:
    if key in component.fields and component.fields[key].role == "property":
        component.changed(key)


def _world_of_move(
    content: Content, data: bytes, fresh: list[PackedWorld], earlier: TakenMove | None
) -> snapshot.SavedWorld:
    packed = msgspec.msgpack.decode(data, type=PackedWorld)
    return snapshot.save(_Unpacker(content, packed, fresh, earlier).unpack())
