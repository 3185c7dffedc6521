"""The Builder component."""

from tilewright.core.component import Component
from tilewright.core.fields import prop
from tilewright.core.fixed import multiply
from tilewright.core.kinds import Number
from tilewright.core.world import World
from tilewright.modules.movement.steering import hero_of


class Builder(Component):
    """For a hero on a tower-defence map. Its player's BuildMenu picks the cell in front of it instead of being steered.

    It stands still while that is open. Clicks still pick any cell.
    """

    reach = prop(Number(0, 100), 1, "How many cells in front of it that is.")

    def place(self) -> tuple[int, int]:
        entities = self.world.entities
        (x, y), (right, down) = (
            entities.at(self.entity),
            (entities.value(self.entity, key) for key in ("face_x", "face_y")),
        )
        return x + multiply(right, self.reach), y + multiply(down, self.reach)


def builder_of(world: World, player: int) -> Builder | None:
    hero = hero_of(world, player) if world.active(Builder) else 0
    builder = world.get(hero, Builder) if hero else None
    return builder if builder and builder.enabled else None
