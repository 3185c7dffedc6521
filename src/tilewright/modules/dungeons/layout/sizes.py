"""How many rooms a plan has space for, and how large they are."""

from msgspec import Struct

from tilewright.modules.dungeons.layout.records import Plan


class Sizes(Struct, frozen=True):
    """Sides of chambers. A chamber is a room, widened to `corridor` if no room may be that large."""

    count: int
    corridor: int
    least: int
    """On a crowded map."""
    low: int
    """The least where there is space."""
    high: int


def sizes_for(plan: Plan) -> Sizes:
    corridor = plan.corridor_width
    # No chamber is narrower than a corridor, so whatever fits down the corridors can go everywhere.
    least = max(plan.min_room_size, corridor)
    count = min(plan.rooms, capacity(plan.width - 1, plan.height - 1, least + 1))
    if count <= 1:
        # Two cells across keep the exit off the start.
        low = min(max(plan.min_room_size, 2), plan.max_room_size)
        return Sizes(count=1, corridor=1, least=plan.min_room_size, low=low, high=plan.max_room_size)
    high = max(plan.max_room_size, corridor)
    # Without some wall beside a wide doorway, a room looks like more corridor.
    framed = corridor + min(corridor - 1, 2)
    return Sizes(count, corridor, least, low=max(least, min(framed, high - 1)), high=high)


def capacity(width: int, height: int, pitch: int) -> int:
    """The most squares of side `pitch` that fit. No arrangement beats rows and columns."""
    return (width // pitch) * (height // pitch)
