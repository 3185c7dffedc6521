"""The Undo component."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from msgspec import structs

from tilewright.core import snapshot
from tilewright.core.component import Component, action, output
from tilewright.core.containers import Maybe
from tilewright.core.digest import Digested
from tilewright.core.fields import prop, state
from tilewright.core.kinds import Opaque, Whole
from tilewright.core.names import ControlUse
from tilewright.core.outbox import Event
from tilewright.core.world import World
from tilewright.formats.media import SoundFile
from tilewright.modules.movement.gliding import glide_from
from tilewright.modules.movement.grid import GridMovement
from tilewright.modules.movement.stepping import Steps
from tilewright.modules.wiring.party import PARTY, Seat, seats_of

_GLIDES_A_SECOND = 12
_REPEATS_A_SECOND = 8
_CHANGING_EVENTS = ("Hurt", "Healed", "Gained", "Lost")


class TakenMove(Digested):
    """The world just before a move. It holds the move before that, so putting it back also shortens the history."""

    def __init__(self, digest: str, earlier: "TakenMove | None", make: Callable[[], snapshot.SavedWorld]) -> None:
        self.digest, self.earlier, self._make = digest, earlier, make
        self.packed: bytes | None = None
        """As a save holds it, once one has."""

    @classmethod
    def before(cls, world: World, earlier: "TakenMove | None") -> "TakenMove":
        saved = snapshot.save(world, vars(earlier).get("saved") if earlier else None)
        move = cls(snapshot.world_hash(world), earlier, lambda: saved)
        move.saved = saved
        return move

    @cached_property
    def saved(self) -> snapshot.SavedWorld:
        """That of a loaded game is unpacked only if it is needed."""
        return self._make()


class Undo(Component):
    """Takes back the players' steps on the grid, one by one, with all that followed from each.

    A bump that changes something is taken back by itself, but is not counted in Moves.
    Time and stored variables are not taken back.
    """

    events = {"Undone": "A move has been taken back."}  # noqa: RUF012

    control = prop(Maybe(ControlUse()), "cancel", "Pressing it takes a move back, and holding it takes back more.")
    sound = prop(Maybe(SoundFile()), None, "Played with each move taken back.")

    last = state(Opaque[TakenMove | None](), None)
    moves = state(Whole(0, 2**62), 0)
    asked = state(Whole(0, 2**62), 0)
    held_for = state(Whole(0, 2**62), 0)

    @action("Takes one move back as the next tick starts.")
    def undo(self) -> None:
        self.asked += 1

    @action("Makes the moves so far final, and counts from 0 again.")
    def forget(self) -> None:
        self.last, self.moves = None, 0

    @output("Moves", Whole(), "How many steps the players have taken, less those taken back.")
    def move_count(self) -> int:
        return self.moves


@contextmanager
def undoable(world: World, steps: Steps) -> Iterator[bool]:
    """Round the taking of steps. It yields whether to let their events run inside: a bump is kept only if it tells."""
    undo = next(iter(world.active(Undo)), None)
    if undo is None or not steps.by_a_player(bumps_count=True):
        yield False
        return
    earlier, undo.last = undo.last, TakenMove.before(world, undo.last)
    if steps.by_a_player(bumps_count=False):
        undo.moves += 1
        yield False
        return
    before, told = _traces(world), len(world.outbox)
    yield True
    counted = any(isinstance(one, Event) and one.name in _CHANGING_EVENTS for one in world.outbox[told:])
    if before == _traces(world) and not counted:
        undo.last = earlier


def _traces(world: World) -> tuple[object, ...]:
    return world.entities.changes, dict(world.variables), dict(world.changed_variables)


def take_moves_back(world: World) -> bool:
    """Whether it has."""
    if not world.records[Undo].count:
        return False
    for undo in world.active(Undo)[:1]:
        _watch_control(undo)
        asked, held_for, undo.asked, done = undo.asked, undo.held_for, 0, False
        while asked and undo.last:
            _put_back(world, undo.last)
            asked, done, undo = asked - 1, True, world.active(Undo)[0]
            undo.asked, undo.held_for = 0, held_for
        if done:
            world.play_sound(undo.sound.file if undo.sound else None)
            undo.emit("Undone")
        return done
    return False


def _watch_control(undo: Undo) -> None:
    inputs, pause = undo.world.steering.values(), max(1, undo.world.tick_rate // _REPEATS_A_SECOND)
    is_pressed = any(undo.control in now.pressed for now in inputs)
    undo.held_for = undo.held_for + 1 if not is_pressed and any(undo.control in now.held for now in inputs) else 0
    if is_pressed or (undo.held_for >= 3 * pause and undo.held_for % pause == 0):
        undo.asked += 1


def _put_back(world: World, move: TakenMove) -> None:
    entities, views = world.entities, world.entities.views
    seen_at = {
        views["id"][row]: (views["x"][row] + views["lag_x"][row], views["y"][row] + views["lag_y"][row])
        for row in range(entities.count)
        if views["alive"][row]
    }
    stored = {name: world.variables[name] for name in world.content.settings.stored}
    kept = (world.tick, world.clock, world.last_id, world.inputs, world.outbox, world.input_is_taken)
    party = seats_of(world)
    snapshot.restore(world, move.saved)
    # Who is here is not taken back, but what was made for them is.
    then = {seat.player: seat for seat in seats_of(world)}
    seats = (
        structs.replace(then.get(now.player, Seat(now.player)), name=now.name, is_here=now.is_here) for now in party
    )
    world.note(PARTY, tuple(seats))
    world.tick, world.clock, world.last_id, world.inputs, world.outbox, world.input_is_taken = kept
    world.variables |= stored
    world.is_ticking = True
    for column in ("lag_x", "lag_y"):
        entities[column][:] = 0
    movers = world.tables[GridMovement]
    for row in range(movers.count):
        mover = movers.handle(row)
        mover.to_go = 0
        if mover.player:
            mover.moved()
    for entity in entities.all():
        (x, y), (seen_x, seen_y) = entities.at(entity), seen_at.get(entity, entities.at(entity))
        if (x, y) != (seen_x, seen_y) and not _is_carried(world, entity, seen_at):
            glide_from(world, entity, seen_x - x, seen_y - y, world.tick_rate // _GLIDES_A_SECOND)
    entities.begin_tick()


def _is_carried(world: World, entity: int, seen_at: dict[int, tuple[int, int]]) -> bool:
    parent = world.entities.parent(entity)
    return bool(parent) and seen_at.get(parent) != world.entities.at(parent)
