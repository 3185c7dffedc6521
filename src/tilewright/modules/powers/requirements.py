"""What a power asks of whoever uses it."""

from typing import TYPE_CHECKING

from tilewright.core.fixed import to_cell
from tilewright.core.world import World
from tilewright.formats.flare.power import Power
from tilewright.modules.combat.health import Health
from tilewright.modules.combat.wielders import wielder_of
from tilewright.modules.movement.obstacles import terrain_for_creatures, terrain_for_sight
from tilewright.modules.powers import hazard_kernel
from tilewright.modules.powers.specs import cost_of
from tilewright.modules.wiring.inventory import Inventory

if TYPE_CHECKING:
    from tilewright.modules.powers.caster import Caster

ANIMATIONS = ("swing", "shoot", "cast", "block", "hit", "melee", "ment", "ranged")
"""Those that a Caster plays, and so also ends."""


def refusal(caster: "Caster", power: Power, aim: tuple[int, int] | None) -> str:
    world = caster.world
    health = world.get(caster.entity, Health)
    if not caster.enabled or (health and health.dead):
        return "It cannot cast"
    if health and health.stunned():
        return "Stunned"
    if caster.mana < cost_of(power) > 0:
        return "Not enough mana"
    weapons = (
        (power.requires_physical_weapon, caster.has_melee_weapon, "melee"),
        (power.requires_offense_weapon, caster.has_ranged_weapon, "ranged"),
        (power.requires_mental_weapon, caster.has_magic_weapon, "magic"),
    )
    for needs, has, kind in weapons:
        if needs and not has:
            return f"Needs a {kind} weapon"
    if (item := _item_spent(caster, power)) is not None:
        inventory = world.get(caster.entity, Inventory)
        if not (inventory and inventory.count_of(item)):
            return f"Needs {item}"
    if aim and power.requires_los and not is_in_sight(world, world.entities.at(caster.entity), aim):
        return "Out of sight"
    if aim and power.requires_empty_target and not terrain_for_creatures(world).is_open(*map(to_cell, aim)):
        return "No room there"
    return ""


def is_in_sight(world: World, start: tuple[int, int], end: tuple[int, int]) -> bool:
    return hazard_kernel.is_in_sight(*terrain_for_sight(world).for_kernel, *start, *end)


def spend_item(caster: "Caster", power: Power) -> None:
    item = _item_spent(caster, power)
    if item is not None and (inventory := caster.world.get(caster.entity, Inventory)):
        inventory.take(item)


def _item_spent(caster: "Caster", power: Power) -> str | None:
    if power.requires_item < 0 or power.requires_item in caster.worn:
        return None
    return dict(caster.items).get(power.requires_item, f"Item{power.requires_item}")


def team_of(world: World, entity: int) -> str | None:
    """Its own, its holder's, or else its maker's."""
    maker = world.entities.value(entity, "maker")
    found = wielder_of(world, entity) or (wielder_of(world, maker) if world.entities.row(maker) >= 0 else None)
    return found[1] if found else None
