"""One attack after another, by Flare's arithmetic in whole points. A status is the frame at which it ends."""

from tilewright.core.kernels import Int32s, Int64s, UInt8s
from tilewright.modules.powers.spec_inline import (
    BLEEDS,
    CHAINS_ON_HIT,
    ELEMENT,
    HOLDS,
    IMPAIRED,
    IS_FREEZE,
    MULTITARGET,
    PIERCES,
    SLOWS,
    SPEC,
    STUNS,
    _draw,
)

ONE = 65536
MOST_DAMAGE = 1_000_000_000
ELEMENTS = 8
# A report: the hazard's row, the victim's, what happened, the damage, and as bits the statuses that it put on.
REPORT = 5
MISSED = 0
HIT = 1
HIT_CRITICALLY = 2
MOST_VENGEANCE = 3


def _between(dice: Int64s, least: int, most: int) -> int:
    return least + _draw(dice, most - least + 1) if most > least else least


def _put_on(until: Int32s, victim: int, frame: int, frames: int) -> int:
    until[victim] = max(until[victim], frame + frames if frames else 0)
    return 1 if frames else 0


def attack(
    specs: Int64s,
    dice: Int64s,
    frame: int,
    clock: int,
    tick_rate: int,
    tells_all: bool,
    may_chain: bool,
    pair_count: int,
    pairs: Int32s,
    spec: Int32s,
    life: Int32s,
    inert: UInt8s,
    accuracy: Int32s,
    critical: Int32s,
    least: Int32s,
    most: Int32s,
    current: Int64s,
    armour: Int64s,
    guard: Int64s,
    safe_until: Int64s,
    is_hero: UInt8s,
    avoidance: Int32s,
    absorb: Int32s,
    attunement: Int32s,
    attunements: Int32s,
    guard_frames: Int32s,
    guarded_until: Int32s,
    blocks: UInt8s,
    vengeance: Int32s,
    shield: Int64s,
    immune_until: Int32s,
    bleeds_until: Int32s,
    stunned_until: Int32s,
    slowed_until: Int32s,
    held_until: Int32s,
    flinched_at: Int32s,
    reports: Int32s,
) -> int:
    """Returns how many reports it wrote: of all with `tells_all`, or else of those that kill, chain or afflict."""
    written = 0
    for pair in range(pair_count):
        hazard = pairs[2 * pair]
        victim = pairs[2 * pair + 1]
        if inert[hazard] or current[victim] <= 0 or guarded_until[victim] > frame or safe_until[victim] > clock:
            continue
        own = spec[hazard]
        own *= SPEC
        guarded_until[victim] = frame + guard_frames[victim] if guard_frames[victim] else 0
        is_impaired = stunned_until[victim] > frame or slowed_until[victim] > frame or held_until[victim] > frame
        stunned_until[victim] = 0
        outcome = MISSED
        damage = 0
        statuses = 0
        dodge = avoidance[victim]
        if _draw(dice, 100) <= accuracy[hazard] + 25 - (2 * dodge if blocks[victim] else dodge):
            outcome = HIT
            damage = _between(dice, least[hazard], most[hazard])
            if specs[own + ELEMENT] >= 0:
                percents = attunement[victim]
                damage = damage * attunements[percents * ELEMENTS + specs[own + ELEMENT]] // 100
            if not specs[own + PIERCES]:
                lowest = armour[victim] >> 16
                soaked = _between(dice, lowest, lowest + absorb[victim])
                damage -= 2 * soaked + lowest + absorb[victim] if blocks[victim] else soaked
                damage = max(damage, 0 if blocks[victim] else 1 if is_hero[victim] or least[hazard] >= 1 else 0)
            chance = critical[hazard] + (specs[own + IMPAIRED] if is_impaired else 0)
            if not is_hero[victim] and chance > 0 and _draw(dice, 100) < chance:
                outcome = HIT_CRITICALLY
                damage += most[hazard]
            damage = min(damage, MOST_DAMAGE)
            lost = max(0, damage * ONE - shield[victim])
            shield[victim] = max(0, shield[victim] - damage * ONE)
            current[victim] = max(0, current[victim] - lost)
            if blocks[victim]:
                vengeance[victim] = min(MOST_VENGEANCE, vengeance[victim] + 1)
            if lost and guard[victim]:
                safe_until[victim] = clock + ((guard[victim] * tick_rate + ONE // 2) >> 16)
            if current[victim] > 0 and immune_until[victim] <= frame and (damage or not is_hero[victim]):
                statuses = _put_on(bleeds_until, victim, frame, specs[own + BLEEDS])
                statuses += 2 * _put_on(stunned_until, victim, frame, specs[own + STUNS])
                statuses += 4 * _put_on(slowed_until, victim, frame, specs[own + SLOWS])
                statuses += 8 * _put_on(held_until, victim, frame, specs[own + HOLDS])
            if lost if is_hero[victim] else damage and not specs[own + STUNS]:
                flinched_at[victim] = frame
            if not specs[own + MULTITARGET]:
                inert[hazard] = 1
                life[hazard] = life[hazard] if specs[own + IS_FREEZE] else 0
        if tells_all or statuses or current[victim] <= 0 or (may_chain and damage and specs[own + CHAINS_ON_HIT]):
            reports[written * REPORT] = hazard
            reports[written * REPORT + 1] = victim
            reports[written * REPORT + 2] = outcome
            reports[written * REPORT + 3] = damage
            reports[written * REPORT + 4] = statuses
            written += 1
    return written
