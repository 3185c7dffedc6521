"""Changing scene: what is dropped, what is remembered and what is kept."""

from msgspec import Struct

from tilewright.core.commands import Input
from tilewright.core.digest import Digested
from tilewright.core.problems import error, quote
from tilewright.core.source import Span
from tilewright.core.world import World
from tilewright.modules.movement.contacts import arrive
from tilewright.modules.movement.steering import player_of
from tilewright.modules.movement.switching import switch_movers
from tilewright.modules.wiring.party import PARTY
from tilewright.modules.wiring.speed import hold, set_speed

_NEXT = "next scene"
_LEFT_AT = "left at"
_KEPT = ""
"""Where kept entities sleep. No scene has this name."""


class SceneRequest(Digested):
    def __init__(self, scene: str, gate: str, restart: bool, span: Span) -> None:
        self.scene, self.gate, self.restart, self.span = scene, gate, restart, span
        self.digest = f"{scene}/{restart}/{gate}"


class LeftSpot(Struct, frozen=True):
    """Where a kept entity stood as it left a scene that is remembered."""

    scene: str
    name: str
    x: int
    y: int


def ask_for_scene(world: World, scene: str, gate: str, span: Span, *, restart: bool = False) -> None:
    """The last request of a tick wins."""
    world.note(_NEXT, SceneRequest(scene, gate, restart, span))


def change_scene(world: World) -> bool:
    """Whether it has."""
    request: SceneRequest | None = world.notes.pop(_NEXT, None)
    if request is None:
        return False
    if request.restart:
        _drop_everything(world)
    else:
        _leave(world)
    if world.entities.wake(request.scene):
        world.scene = request.scene
    else:
        world.enter_scene(request.scene)
    _bring_the_kept(world)
    if request.gate:
        _stand_at_gate(world, request)
    # A list that waits ends with its scene, and a press that chose a scene is not for the new one.
    entities = world.entities
    waits = world.notes.get("waits", ())
    world.note("waits", tuple(one for one in waits if entities.row(one.owner) >= 0 or entities.is_asleep(one.owner)))
    world.inputs = {player: Input(now.held, now.aim) for player, now in world.inputs.items()}
    set_speed(world, 1)
    hold(world, False)
    world.clear_loose()
    world.effects.clear()
    world.show("arrival", 0, None)
    return True


def _kept(world: World) -> list[int]:
    """Those that no other kept one holds."""
    entities = world.entities
    marked = {entity for entity in entities.all() if entities.blueprint(entity).keep}
    return sorted(entity for entity in marked if marked.isdisjoint(entities.ancestry(entities.parent(entity))))


def _drop_everything(world: World) -> None:
    for place in world.entities.sleeping_places():
        world.entities.wake(place)
    world.remove(*world.entities.all())
    settings = world.content.settings
    world.variables = dict(settings.vars) | {name: world.variables[name] for name in settings.stored}
    world.notes = {name: value for name, value in world.notes.items() if name in ("music", "saves", PARTY)}


def _leave(world: World) -> None:
    entities, kept = world.entities, _kept(world)
    is_remembered = world.scene in world.content.remembered
    if is_remembered:
        spots = (LeftSpot(world.scene, entities.value(one, "name"), *entities.at(one)) for one in kept)
        world.note(_LEFT_AT, (*world.notes.get(_LEFT_AT, ()), *spots))
    for entity in kept:
        entities.detach(entity)
    entities.put_to_sleep(entities.family_rows(*map(entities.row, kept)), _KEPT)
    if is_remembered:
        entities.put_to_sleep([entities.row(entity) for entity in entities.all()], world.scene)
    else:
        world.remove(*entities.all())


def _bring_the_kept(world: World) -> None:
    entities, natives = world.entities, set(world.entities.all())
    spots: tuple[LeftSpot, ...] = world.notes.get(_LEFT_AT, ())
    world.note(_LEFT_AT, tuple(spot for spot in spots if spot.scene != world.scene))
    spots_here = [spot for spot in spots if spot.scene == world.scene]
    entities.wake(_KEPT)
    entrances: dict[str, tuple[int, int]] = {}
    for entity in [one for one in entities.all() if one not in natives and not entities.parent(one)]:
        name = entities.value(entity, "name")
        namesake = next((one for one in entities.named(name) if one in natives), 0)
        spot = next((one for one in spots_here if one.name == name), None)
        if spot:
            spots_here.remove(spot)
            world.place(entity, spot.x, spot.y)
            entrances[name] = spot.x, spot.y
        elif namesake:
            world.place(entity, *entrances.setdefault(name, entities.at(namesake)))
            world.remove(namesake)
        elif name in entrances and PARTY in world.notes and player_of(world, entity):
            world.place(entity, *entrances[name])
        else:
            entities.put_to_sleep(entities.family_rows(entities.row(entity)), _KEPT)
            continue
        switch_movers(world, entity)


def _stand_at_gate(world: World, request: SceneRequest) -> None:
    gates = world.entities.find(request.gate)
    if not gates:
        message = f"the scene {quote(request.scene)} has no entity named {quote(request.gate)} at tick {world.tick}"
        raise error(request.span, "unknown-entity", message, "name one that is there to arrive at")
    kept = _kept(world)
    for entity in kept:
        world.place(entity, *world.entities.at(gates[0]))
    arrive(world, kept)
