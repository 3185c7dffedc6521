"""The components that make a creature move by itself. Fleeing wins over chasing, and that over wandering."""

from tilewright.core.component import Component, action, output
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop, state
from tilewright.core.fixed import to_cell
from tilewright.core.kinds import Flag, Number, Whole
from tilewright.core.problems import quote
from tilewright.modules.movement.free import FreeMovement
from tilewright.modules.movement.grid import GridMovement
from tilewright.modules.movement.platform import PlatformMovement
from tilewright.modules.wiring.kinds import Entities

_STEPS = Whole(0, 1_000_000)
_MOVERS = (GridMovement, FreeMovement, PlatformMovement)


class Brain(Component):
    def added(self) -> None:
        """It takes its mover over from any player."""
        for kind in _MOVERS if self.enabled else ():
            for mover in self.world.tables[kind].of(self.entity):
                mover.player = 0

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        if scope.owner and not any(scope.owner.parts_of(kind) for kind in _MOVERS):
            message = f"{cls.__name__} needs a GridMovement, a FreeMovement or a PlatformMovement on the same entity"
            scope.problems.error(part.span, "missing-component", message, 'add "GridMovement": {}')
        for key in {"target", "from"} & cls.fields.keys():
            who = part.values[cls.fields[key].name]
            if who.reference.sort not in ("name", "mark"):
                message = f"{quote(who.digest)} is not the same for all who share the search"
                scope.problems.error(part.span_of(key), "wrong-kind", message, "give a name, or @ and a tag or prefab")
            elif key not in part.nodes and not scope.find("Player"):
                message = f'this {cls.__name__} looks for "Player", but there is no entity with that name'
                scope.problems.warn(part.span, "unknown-entity", message, f'say who, with "{key}"')


class Chase(Brain, crowd=True):
    """Goes for the nearest target by the shortest way, once it notices one. All with one target share a search."""

    target = prop(Entities(), "Player", "Whom it goes for: a name, or @ and a tag or prefab.")
    range = prop(_STEPS, 8, "It notices a target that is a walk of up to this many cells away.")
    sight = prop(Flag(), True, "Whether it must also see the target to notice it.")
    give_up = prop(_STEPS, 16, "It forgets a target that is further than this, and than `range`.")
    distance = prop(
        _STEPS, 0, "It stops this many cells short, where it can see the target. With 0 it goes on to bump."
    )

    is_chasing = state(Flag(), False)
    is_in_range = state(Flag(), False)

    @action("Makes it notice its target, if that is near enough not to be forgotten.")
    def alert(self) -> None:
        self.is_chasing = True

    @output("Chasing", Flag(), "Whether it has noticed a target.")
    def chasing(self) -> bool:
        return self.is_chasing

    @output("InRange", Flag(), "Whether it stood still at its `distance`, at its last chance to move.")
    def in_range(self) -> bool:
        return self.is_in_range


class Flee(Brain, crowd=True):
    """Gets further from whoever comes near. With its back to the wall, it leaves the move to Chase or Wander."""

    from_ = prop(Entities(), "Player", "Whom it runs from: a name, or @ and a tag or prefab.")
    range = prop(_STEPS, 5, "It runs while one is a walk of up to this many cells away.")
    health = prop(Number(0, 1), 1, "It runs only with this part of its Health left, or less.")

    is_fleeing = state(Flag(), False)

    @output("Fleeing", Flag(), "Whether it ran, at its last chance to move.")
    def fleeing(self) -> bool:
        return self.is_fleeing


class Wander(Brain, crowd=True):
    """Strolls about at random."""

    rest = prop(Number(0, 1), 0.3, "The chance that it stands still for a moment, each time it chooses.")
    range = prop(_STEPS, 0, "It turns back this many cells from where it began. With 0 it goes anywhere.")
    pace = prop(Number(0, 1), 0.5, "The part of its speed at which it strolls, unless it is on the grid.")

    home_x = state(Whole(), 0)
    home_y = state(Whole(), 0)
    way = state(Whole(), 0)
    ticks_left = state(Whole(), 0)

    def added(self) -> None:
        super().added()
        self.moved()

    def moved(self) -> None:
        self.home_x, self.home_y = map(to_cell, self.world.entities.at(self.entity))
