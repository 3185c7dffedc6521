"""Snapshot, restore and hash, for any world, whatever components it has."""

from typing import Any

import xxhash
from msgspec import Struct

from tilewright.core.columns import SavedColumns
from tilewright.core.commands import Input
from tilewright.core.digest import encode
from tilewright.core.kinds import Value
from tilewright.core.random import Stream
from tilewright.core.world import World


class _Globals(Struct, frozen=True):
    """Everything outside the tables, sorted so that the order in which it arose makes no difference."""

    tick: int
    seed: int
    scene: str
    last_id: int
    variables: dict[str, Value]
    changed_variables: list[tuple[tuple[int, str], Value]]
    streams: list[tuple[str, int]]
    inputs: list[tuple[int, Input]]


class SavedWorld(Struct, frozen=True):
    """A world between two ticks. It never changes, so it can be restored any number of times, into any world."""

    globals: _Globals
    entities: SavedColumns
    stores: dict[str, Any]

    @property
    def tick(self) -> int:
        return self.globals.tick


def _globals(world: World) -> _Globals:
    return _Globals(
        world.tick,
        world.seed,
        world.scene,
        world.last_id,
        dict(world.variables),
        sorted(world.changed_variables.items()),
        sorted((name, stream.drawn) for name, stream in world.streams.items()),
        sorted((player, now) for player, now in world.inputs.items() if now != Input()),
    )


def save(world: World, earlier: SavedWorld | None = None) -> SavedWorld:
    """Columns that have not changed since `earlier` are shared with it."""
    stores = {
        component.__name__: store.save(earlier.stores[component.__name__] if earlier else None)
        for component, store in world.stores.items()
    }
    return SavedWorld(_globals(world), world.entities.save(earlier.entities if earlier else None), stores)


def restore(world: World, saved: SavedWorld) -> None:
    kept = saved.globals
    world.tick, world.seed, world.scene, world.last_id = kept.tick, kept.seed, kept.scene, kept.last_id
    world.variables = dict(kept.variables)
    world.changed_variables = dict(kept.changed_variables)
    world.streams = {name: Stream(kept.seed, name, drawn) for name, drawn in kept.streams}
    world.inputs = dict(kept.inputs)
    world.entities.restore(saved.entities)
    for component, store in world.stores.items():
        store.restore(saved.stores[component.__name__])
    world.forget_tick()


def world_hash(world: World) -> str:
    """Covers the living entities, oldest first. A component that nothing has leaves it unchanged."""
    state = xxhash.xxh3_64(encode(_globals(world)))
    for chunk in world.entities.hashed():
        state.update(chunk)
    for component in sorted(world.stores, key=lambda component: component.__name__):
        for chunk in world.stores[component].hashed():
            state.update(component.__name__.encode())
            state.update(chunk)
    return state.hexdigest()
