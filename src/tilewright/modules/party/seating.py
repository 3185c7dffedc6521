"""Gives every player of a party a copy of what player 1 steers, so that a game for one needs no change."""

from msgspec import structs

from tilewright.core.content import Blueprint
from tilewright.core.world import World
from tilewright.modules.movement.platform import PlatformMovement
from tilewright.modules.movement.steering import hero_of, steered_by
from tilewright.modules.movement.switching import switch_movers
from tilewright.modules.towers.build_menu import BuildMenu
from tilewright.modules.wiring.party import PARTY, Seat, players_here, seats_of
from tilewright.modules.wiring.spawning import Room


def seat_players(world: World, *, is_new_scene: bool) -> None:
    if PARTY not in world.notes or seat_players in world.derived:
        return
    before = seats_of(world)
    _hand_over_heirs(world, before)
    seats = tuple(_serve(world, seat) if seat.is_here else _bench(world, seat) for seat in before)
    world.note(PARTY, seats)
    if is_new_scene or seats != before:
        _spread(world)
    world.derived[seat_players] = True


def _hand_over_heirs(world: World, seats: tuple[Seat, ...]) -> None:
    """A hero that a player's hero spawned, as some games do on a death, is that player's."""
    for entity in steered_by(world, 1):
        maker = world.entities.value(entity, "maker")
        if heir := next((seat for seat in seats if maker in seat.copies), None):
            _hand_over(world, entity, heir.player)


def _serve(world: World, seat: Seat) -> Seat:
    entities = world.entities
    for entity in seat.benched:
        if entities.row(entity) >= 0:
            entities.set_enabled(entity, True)
    models, copies = list(seat.models), list(seat.copies)
    if seat.player > 1:
        heroes = steered_by(world, seat.player)
        model = next(iter(steered_by(world, 1)), 0)
        # One copy for each model, so that a hero who has died stays dead.
        if not heroes and model and model not in models:
            heroes = [_copy_hero(world, model, seat.player)]
        elif not (heroes or model or models) and (others := _heroes(world)):
            heroes = [_copy_hero(world, model := others[0], seat.player)]
        models += [model] * bool(model)
        copies += heroes + _copy_menus(world, seat.player)
    models, copies = ([one for one in dict.fromkeys(ids) if _exists(world, one)] for ids in (models, copies))
    benched = tuple(filter(entities.is_asleep, seat.benched))
    return structs.replace(seat, models=tuple(models), copies=tuple(copies), benched=benched)


def _bench(world: World, seat: Seat) -> Seat:
    playing = [entity for entity in steered_by(world, seat.player) if world.entities.value(entity, "enabled")]
    for entity in playing:
        world.entities.set_enabled(entity, False)
    benched = (one for one in dict.fromkeys((*seat.benched, *playing)) if _exists(world, one))
    return structs.replace(seat, benched=tuple(benched))


def _exists(world: World, entity: int) -> bool:
    return world.entities.row(entity) >= 0 or world.entities.is_asleep(entity)


def _heroes(world: World) -> list[int]:
    return list(filter(None, (hero_of(world, player) for player in players_here(world))))


def _copy_hero(world: World, model: int, player: int) -> int:
    entities = world.entities
    parent, (x, y) = entities.parent(model), entities.at(next(iter(_heroes(world)), model))
    left, top = entities.at(parent) if parent else (0, 0)
    hero = world.spawn(entities.blueprint(model), parent, (x - left, y - top))
    switch_movers(world, hero)
    _hand_over(world, hero, player)
    return hero


def _hand_over(world: World, root: int, player: int) -> None:
    entities = world.entities
    for row in entities.family_rows(entities.row(root)):
        for component in world.components(entities.views["id"][row]):
            if "player" in component.fields and getattr(component, "player", 0) == 1:
                world.set_property(component, "player", player)


def _copy_menus(world: World, player: int) -> list[int]:
    menus = [menu for menu in world.records[BuildMenu] if world.entities.row(menu.entity) >= 0]
    if any(menu.player == player for menu in menus):
        return []
    models = [menu for menu in menus if menu.player == 1]
    copies = [world.spawn(Blueprint(None, one.part.span, parts=(one.part,)), one.entity) for one in models]
    for copy in copies:
        _hand_over(world, copy, player)
    return copies


def _spread(world: World) -> None:
    """Heroes who stand on one spot each get a cell. Seen from the side, the next cell may be a pit."""
    heroes, room, spots = _heroes(world), Room(world), set()
    for hero in heroes:
        if world.entities.at(hero) in spots and not any(one.enabled for one in world.tables[PlatformMovement].of(hero)):
            room.move_aside(hero, heroes)
        spots.add(world.entities.at(hero))
