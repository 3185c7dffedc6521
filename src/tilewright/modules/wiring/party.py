"""Who is playing together. A game that nobody has joined has no party, and then nothing here changes it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct, structs

from tilewright.core.commands import Input, Join, Leave
from tilewright.core.fixed import ONE
from tilewright.core.source import whole_file
from tilewright.core.world import World
from tilewright.modules.movement.steering import hero_of, player_of

PARTY = "party"
JOINED, LEFT = "Player Joined", "Player Left"
_CAUSE = whole_file("the party")


class Seat(Struct, frozen=True):
    """`copies` were made for it from player 1's `models`. `benched` were switched off because it is away."""

    player: int
    name: str = ""
    is_here: bool = True
    models: tuple[int, ...] = ()
    copies: tuple[int, ...] = ()
    benched: tuple[int, ...] = ()


def seats_of(world: World) -> tuple[Seat, ...]:
    """By player. If there are any, player 1 has one."""
    seats: tuple[Seat, ...] = world.notes.get(PARTY, ())
    return seats


def players_here(world: World) -> list[int]:
    return [seat.player for seat in seats_of(world) or (Seat(1),) if seat.is_here]


def come_or_go(world: World, command: Join | Leave) -> None:
    player, is_here = command.player, isinstance(command, Join)
    seats = {1: Seat(1)} | {seat.player: seat for seat in seats_of(world)}
    if not player or not (is_here or player in seats):
        return
    seat = seats.get(player, Seat(player, is_here=False))
    seats[player] = structs.replace(seat, is_here=is_here, name=getattr(command, "name", seat.name))
    world.note(PARTY, tuple(seats[number] for number in sorted(seats)))
    world.entities.forget_derived()
    if is_here != seat.is_here:
        world.inputs[player] = Input()
        world.send(JOINED if is_here else LEFT, player * ONE, 0, _CAUSE)


@contextmanager
def seen_by(world: World, player: int) -> Iterator[None]:
    """Meanwhile, in a party, the screen is that player's own."""
    before, world.onlooker = world.onlooker, player if PARTY in world.notes else 0
    try:
        yield
    finally:
        world.onlooker = before


def watched_hero(world: World, player: int) -> int:
    """The one that a player's camera and HUD show: their own, or else the first that is still in play, or 0."""
    if (watched_hero, player) not in world.derived:
        heroes = (hero_of(world, one) for one in (player, *players_here(world)))
        world.derived[watched_hero, player] = next(filter(None, heroes), 0)
    hero: int = world.derived[watched_hero, player]
    return hero


def as_seen(world: World, entity: int) -> int:
    """In place of any player's hero, the onlooker has the one that they watch."""
    if not (world.onlooker and _owner(world, entity)):
        return entity
    hero = watched_hero(world, world.onlooker)
    return entity if not hero or _owner(world, hero) == _owner(world, entity) else hero


def own_among(world: World, found: Sequence[int], *concerned: int) -> Sequence[int]:
    """Of several that a name means, those of the player whom the first of `concerned` belongs to; or else all."""
    if len(found) > 1 and PARTY in world.notes:
        for entity in concerned:
            if (player := _owner(world, entity)) and (own := [one for one in found if _owner(world, one) == player]):
                return own
    return found


def one_among(world: World, found: Sequence[int], owner: int, other: int) -> Sequence[int]:
    """Where a game for one player reads "the" hero, and the party has several: the one concerned, or the nearest."""
    if len(found) < 2 or PARTY not in world.notes:
        return found
    entities = world.entities
    found = own_among(world, found, owner, other, watched_hero(world, world.onlooker) if world.onlooker else 0)
    players = {_owner(world, one) for one in found}
    if 0 in players or len(players) < len(found):
        copies = {copy for seat in seats_of(world) for copy in seat.copies}
        return [one for one in found if one not in copies] if len(found) > 1 else found
    here = entities.at(owner) if entities.row(owner) >= 0 else None

    def remoteness(entity: int) -> tuple[bool, int]:
        x, y = entities.at(entity)
        return not entities.is_active(entity), (x - here[0]) ** 2 + (y - here[1]) ** 2 if here else 0

    return [min(found, key=remoteness)]


def _owner(world: World, entity: int) -> int:
    key = _owner, entity
    if key not in world.derived:
        world.derived[key] = player_of(world, entity) if world.entities.row(entity) >= 0 else 0
    player: int = world.derived[key]
    return player
