"""A run's state as plain data: what `run --json` prints."""

from typing import Any

import numpy as np

from tilewright.core.component import Component
from tilewright.core.fields import Role
from tilewright.core.fixed import to_number
from tilewright.core.kinds import to_plain
from tilewright.core.snapshot import world_hash
from tilewright.core.world import World
from tilewright.modules.powers.hazards import hazards_of
from tilewright.modules.wiring.members import outputs_of
from tilewright.modules.wiring.references import GAME
from tilewright.timeline.run import Run

FORMAT = 1
_MOST_PLACES = 20


def state_of(run: Run) -> dict[str, Any]:
    world = run.world
    return {
        "format": FORMAT,
        "tick": world.tick,
        "hash": world_hash(world),
        "scene": world.scene,
        "seed": world.seed,
        "vars": variables_of(world, GAME),
        "outputs": _unique_outputs(world),
        "messages": [
            {"tick": sent.tick, "name": sent.name, "data": to_plain(sent.data), "from": sent.sender or None}
            for sent in run.messages
        ],
        "entities": [entity_state(world, entity) for entity in world.entities.all()],
    } | ({"hazards": hazards_of(world).listed()} if world.content.powers else {})


def summary_of(world: World) -> dict[str, Any]:
    """The few values that a person wants to see."""
    head = {"scene": world.scene, "seed": world.seed, "tick": world.tick, "hash": world_hash(world)}
    entities, named = world.entities, list(uniquely_named(world).items())[:_MOST_PLACES]
    places = {f"{name}.at": [to_number(along) for along in entities.at(entity)] for name, entity in named}
    return head | {"entities": entities.living} | outputs_of_game(world) | places


def outputs_of_game(world: World, most: int | None = None) -> dict[str, Any]:
    """Its variables, and the outputs of every entity whose name is unique, or of the `most` oldest."""
    return {f"Game.{name}": value for name, value in variables_of(world, GAME).items()} | _unique_outputs(world, most)


def uniquely_named(world: World) -> dict[str, int]:
    entities = world.entities
    alive = entities["alive"] != 0
    places, ids, names = entities["name"][alive], entities["id"][alive], entities.pools["name"].values
    alone = np.bincount(places)[places] == 1
    pairs = zip(places[alone].tolist(), ids[alone].tolist(), strict=True)
    return {names[place]: entity for place, entity in pairs if names[place]}


def _unique_outputs(world: World, most: int | None = None) -> dict[str, Any]:
    named = list(uniquely_named(world).items())[:most]
    return {f"{name}.{output}": value for name, entity in named for output, value in outputs_of(world, entity).items()}


def entity_state(world: World, entity: int) -> dict[str, Any]:
    entities = world.entities
    blueprint = entities.blueprint(entity)
    components = zip(blueprint.parts, world.components(entity), strict=True)
    return {
        "id": entity,
        "name": blueprint.name,
        "prefab": next(iter(blueprint.prefabs), None),
        "parent": entities.parent(entity) or None,
        "at": [to_number(along) for along in entities.at(entity)],
        "enabled": bool(entities.value(entity, "enabled")),
        "tags": list(blueprint.tags),
        "vars": variables_of(world, entity),
        "components": {
            part.key: _values(component, "property") | {"live": _values(component, "live")}
            for part, component in components
        },
    }


def variables_of(world: World, entity: int) -> dict[str, Any]:
    return {name: to_plain(value) for name, value in world.variables_of(entity).items()}


def _values(component: Component, role: Role) -> dict[str, Any]:
    fields = component.fields.items()
    return {key: field.kind.write(getattr(component, field.name)) for key, field in fields if field.role == role}
