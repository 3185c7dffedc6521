"""Finding who is inside which hazard. Places here are whole map units, as Flare has them."""

from tilewright.core.kernels import Int32s, Int64s, UInt8s
from tilewright.modules.powers.spec_inline import RADIUS, SPEC

FARTHEST = 0x10000000
# A target, for each row of Health. `heads` starts a list of them for each cell of a grid that wraps round.
X = 0
Y = 1
NEXT = 2
SIDE = 3
TARGET = 4


def _in_units(place: int) -> int:
    return (place + 512) >> 10


def list_targets(
    count: int,
    owner: Int32s,
    enabled: UInt8s,
    dead: UInt8s,
    team: Int32s,
    sides: Int32s,
    active: UInt8s,
    x: Int64s,
    y: Int64s,
    shift: int,
    heads: Int32s,
    targets: Int32s,
) -> None:
    """`heads` is a square of side 2**shift, full of -1. Each list comes out oldest first."""
    mask = (len(heads) >> shift) - 1
    for back in range(count):
        row = count - 1 - back
        entity = owner[row]
        if enabled[row] and active[entity] and not dead[row]:
            at_x = max(-FARTHEST, min(FARTHEST, _in_units(x[entity])))
            at_y = max(-FARTHEST, min(FARTHEST, _in_units(y[entity])))
            cell = (at_y >> 6 & mask) << shift | at_x >> 6 & mask
            targets[row * TARGET + X] = at_x
            targets[row * TARGET + Y] = at_y
            targets[row * TARGET + NEXT] = heads[cell]
            targets[row * TARGET + SIDE] = sides[team[row]]
            heads[cell] = row


def _gather(near: Int32s, gathered: int, attacker: int, target: int) -> int:
    near[gathered] = attacker
    near[gathered + 1] = target
    return gathered + 2 + 2 * (target >> 31)


def find_victims(
    specs: Int64s,
    first: int,
    count: int,
    attackers: Int32s,
    spec: Int32s,
    x: Int64s,
    y: Int64s,
    team: Int32s,
    shift: int,
    heads: Int32s,
    targets: Int32s,
    near: Int32s,
    pairs: Int32s,
    totals: Int64s,
) -> int:
    """Lists each hazard with each foe in its radius, both oldest first, and puts their count in `totals`.

    It stops where `pairs` may lack room for one more hazard's, and returns which attacker that is. The cells that
    have anyone in them are first gathered in `near`, with no branch, so that the waits for memory overlap.
    """
    mask = (len(heads) >> shift) - 1
    room = len(pairs) - 2 * (len(targets) // TARGET)
    listed = 0
    while first < count:
        gathered = 0
        while first < count and gathered < room - 2:
            hazard = attackers[first]
            own = spec[hazard]
            radius = specs[own * SPEC + RADIUS] >> 10
            at_x = _in_units(x[hazard])
            at_y = _in_units(y[hazard])
            first_x = (at_x - radius) >> 6
            first_y = (at_y - radius) >> 6
            last_x = min((at_x + radius - 1) >> 6, first_x + mask)
            last_y = min((at_y + radius - 1) >> 6, first_y + mask)
            if last_x == first_x + 1 and last_y == first_y + 1:
                # The usual case, written out.
                upper = (first_y & mask) << shift
                lower = (last_y & mask) << shift
                one = heads[upper | first_x & mask]
                two = heads[upper | last_x & mask]
                three = heads[lower | first_x & mask]
                four = heads[lower | last_x & mask]
                gathered = _gather(near, _gather(near, gathered, first, one), first, two)
                gathered = _gather(near, _gather(near, gathered, first, three), first, four)
            else:
                for cell_y in range(first_y, last_y + 1):
                    for cell_x in range(first_x, last_x + 1):
                        gathered = _gather(near, gathered, first, heads[(cell_y & mask) << shift | cell_x & mask])
            first += 1
        last = -1
        before = 0
        for at in range(gathered >> 1):
            attacker = near[2 * at]
            if 2 * listed > room and attacker != last:
                totals[0] = listed
                return attacker
            before = before if attacker == last else listed
            last = attacker
            hazard = attackers[attacker]
            own = spec[hazard]
            radius = specs[own * SPEC + RADIUS] >> 10
            target = near[2 * at + 1]
            while target >= 0:
                across = targets[target * TARGET + X] - _in_units(x[hazard])
                down = targets[target * TARGET + Y] - _in_units(y[hazard])
                if across * across + down * down < radius * radius and targets[target * TARGET + SIDE] != team[hazard]:
                    place = listed
                    while place > before and pairs[2 * place - 1] > target:
                        pairs[2 * place + 1] = pairs[2 * place - 1]
                        place -= 1
                    pairs[2 * listed] = hazard
                    pairs[2 * place + 1] = target
                    listed += 1
                target = targets[target * TARGET + NEXT]
    totals[0] = listed
    return count
