"""From a world to bytes."""

from typing import Any

import msgspec
import numpy as np

from tilewright.core import snapshot
from tilewright.core.arrays import NDArray
from tilewright.core.columns import Columns
from tilewright.core.commands import Input
from tilewright.core.component import Component
from tilewright.core.content import Blueprint, Content, Part
from tilewright.core.digest import digest_of, encode
from tilewright.core.stores import Table
from tilewright.core.world import World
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
from tilewright.timeline.packing.values import ValueWriter

MOST_MOVES = 200
"""Of an Undo's, each of which is a whole world."""
_WORKED_OUT = ("alive", "active", "name", "prefabs", "tags", "vars")
_MOST_FRESH_SCENES = 64


def pack(world: World) -> bytes:
    content = world.content
    scenes = [scene for scene in (world.scene, *world.entities.sleeping_places()) if scene]
    fresh = [_fresh(content, scene, world.seed) for scene in scenes]
    return encode(PackedGame(content.digest, _Packer(world).pack(), fresh))


def fresh_world(content: Content, scene: str, seed: int) -> World:
    world = World(content, seed)
    world.enter_scene(scene)
    return world


def written_digests(part: Part) -> dict[str, int]:
    if "written" not in vars(part):
        vars(part)["written"] = {key: digest_of(part.values[part.type.fields[key].name]) for key in part.nodes}
    digests: dict[str, int] = vars(part)["written"]
    return digests


def _fresh(content: Content, scene: str, seed: int) -> bytes:
    known: dict[tuple[str, int], bytes] = vars(content).setdefault("fresh", {})
    if (scene, seed) not in known:
        if len(known) >= _MOST_FRESH_SCENES:
            known.clear()
        known[scene, seed] = encode(_Packer(fresh_world(content, scene, seed)).pack())
    return known[scene, seed]


def _differs(value: Any, first: Any) -> bool:
    # Python holds that True equals 1.
    return value is not first and (type(value) is not type(first) or encode(value) != encode(first))


class _Packer:
    """The world of a move holds only a mark in place of the moves before it."""

    def __init__(self, world: World, *, is_a_move: bool = False) -> None:
        self._world = world
        self._is_a_move = is_a_move
        self._catalogue = catalogue_of(world.content)
        self._value = ValueWriter(world.content, self._moves).write

    def pack(self) -> PackedWorld:
        world, entities = self._world, self._world.entities
        rows = np.flatnonzero(entities.existing())
        columns = {name: entities[name][rows] for name in entities.arrays if name not in _WORKED_OUT}
        columns["parent"] = np.where(columns["parent"] >= 0, entities["id"][columns["parent"]], 0)
        used, columns["blueprint"] = np.unique(columns["blueprint"], return_inverse=True)
        firsts = dict(world.content.settings.vars)
        components = {kind.__name__: self._columns(kind, table) for kind, table in world.tables.items() if table.count}
        return PackedWorld(
            world.tick,
            world.clock,
            world.seed,
            world.scene,
            world.last_id,
            {name: value for name, value in world.variables.items() if _differs(value, firsts[name])},
            [(entity, name, value) for (entity, name), value in world.changed_variables.items()],
            {name: stream.drawn for name, stream in world.streams.items()},
            [(player, now.held, now.aim) for player, now in world.inputs.items() if now != Input()],
            {name: self._value(value) for name, value in world.notes.items()},
            [self._blueprint(entities.pools["blueprint"].values[place]) for place in used.tolist()],
            entities.pools["asleep"].values,
            {name: column.tolist() for name, column in columns.items()},
            components | self._records(),
            {kind.__name__: self._table(table) for kind, table in world.loose.items() if table.count},
        )

    def _moves(self, last: TakenMove) -> list[tuple[Any, bytes]] | None:
        if self._is_a_move:
            return None
        moves: list[tuple[Any, bytes]] = []
        move: TakenMove | None = last
        while move and len(moves) < MOST_MOVES:
            if move.packed is None:
                world = World(move.saved.content, self._world.seed)
                snapshot.restore(world, move.saved)
                move.packed = msgspec.msgpack.encode(_Packer(world, is_a_move=True).pack())
            moves.append((move.digest, move.packed))
            move = move.earlier
        return moves

    def _blueprint(self, blueprint: Blueprint) -> PackedBlueprint:
        written = {part.key: written_digests(part) for part in blueprint.parts}
        if address := self._catalogue.addresses.get(blueprint):
            return PackedBlueprint(blueprint.name, address, written, list(labelled(blueprint.children)))
        own = (blueprint.prefabs, blueprint.tags, blueprint.variables, blueprint.is_holder, blueprint.keep)
        return PackedBlueprint(blueprint.name, None, written, [], *own, list(map(self._part, blueprint.parts)))

    def _part(self, part: Part) -> PackedPart:
        if address := self._catalogue.part_addresses.get(part):
            return PackedPart(part.key, address)
        fields = [(key, part.values[field.name], field.default) for key, field in part.type.fields.items()]
        return PackedPart(part.key, None, {key: self._value(own) for key, own, first in fields if _differs(own, first)})

    def _columns(self, kind: type[Component], table: Table[Any]) -> dict[str, PackedValues]:
        entities = self._world.entities
        rows = np.flatnonzero(entities.existing()[table["owner"]])
        owners = table["owner"][rows]
        used, which = np.unique(entities["blueprint"][owners], return_inverse=True)
        parts = [entities.pools["blueprint"].values[place].part(kind) for place in used.tolist()]
        stored = {part: table.stored(part.values) for part in set(parts)}
        packed = {}
        for key, field in kind.fields.items():
            firsts: NDArray[Any] = np.array([stored[part][field.name] for part in parts], table[field.name].dtype)
            changed = np.flatnonzero(table[field.name][rows] != firsts[which])
            if len(changed):
                values = table[field.name][rows[changed]].tolist()
                if pool := table.pools.get(field.name):
                    plain = {place: self._value(pool.values[place]) for place in set(values)}
                    values = [plain[place] for place in values]
                packed[key] = PackedValues(unit_of(field.kind), entities["id"][owners[changed]].tolist(), values)
        return packed

    def _records(self) -> dict[str, dict[str, PackedValues]]:
        packed: dict[str, dict[str, PackedValues]] = {}
        for record in (record for store in self._world.records.values() if store.count for record in store):
            for key, field in record.fields.items():
                if _differs(value := vars(record)[field.name], record.part.values[field.name]):
                    changed = packed.setdefault(record.part.key, {})
                    changed.setdefault(key, PackedValues(unit_of(field.kind), [], [])).entities.append(record.entity)
                    changed[key].values.append(self._value(value))
        return packed

    def _table(self, table: Columns) -> PackedTable:
        pools = {name: list(map(self._value, pool.values)) for name, pool in table.pools.items()}
        return PackedTable({name: table[name].tolist() for name in table.arrays}, pools)
