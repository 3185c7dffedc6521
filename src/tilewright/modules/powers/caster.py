"""The Caster component."""

from tilewright.core import fixed
from tilewright.core.component import Component, action, output
from tilewright.core.containers import ListOf, MapOf, Maybe
from tilewright.core.content import Part, Placer, Scope
from tilewright.core.fields import prop, state
from tilewright.core.kinds import Choice, Flag, Number, Whole, WholeOrDigits, Words
from tilewright.core.names import ControlUse, Place
from tilewright.formats.flare.power import Power
from tilewright.modules.combat.frames import this_frame
from tilewright.modules.combat.health import Health
from tilewright.modules.movement.heading import face_place, facing
from tilewright.modules.powers import requirements
from tilewright.modules.powers.aiming import casts_ahead, default_aim
from tilewright.modules.powers.firing import Might, fire
from tilewright.modules.powers.kinds import PowerName, find_power
from tilewright.modules.powers.specs import DAMAGE_KINDS, cost_of
from tilewright.modules.sprites.sprite import Sprite
from tilewright.modules.wiring.inventory import ItemName

_POINTS = Whole(0, 1_000_000)
_FRAMES = Whole(0, 100_000)
_FRAME = Whole(0, 2**31 - 1)
_PLACE = Whole(-(2**62), 2**62)
_WEAPON = Choice("melee", "ranged", "magic")
_MANA, _MIGHT, _TIMING = "Mana", "Weapons", "Timing, in frames of 1/30 s"
FREE, CASTING, BLOCKING = range(3)


class Caster(Component, crowd=True):
    """Uses the powers of the game's powers.txt."""

    events = {  # noqa: RUF012
        "Cast": "A power has gone off. `data` is its id.",
        "Refused": "A power could not be used. `data` says why.",
        "Hit": "A power of its has hit `other`, for `data`.",
        "Missed": "A power of its has missed `other`.",
    }

    team = prop(Maybe(Words()), None, "Whom its hazards spare. By default, as its Health, its holder or its maker.")
    slots = prop(
        MapOf(ControlUse(), PowerName(), "an object from controls to powers"), {}, "What its player's controls cast."
    )
    accuracy = prop(Whole(-1000, 1000), 75, "A hit's chance in 100 is this, less the victim's avoidance, plus 26.")
    critical = prop(Whole(0, 100), 5, "The chance in 100 that a hit adds the most damage again.")
    reach = prop(Number(0, 1000), 1, "How many cells in front of it a melee power starts.")
    items = prop(
        MapOf(WholeOrDigits(0), ItemName(offers=False), "an object from item ids to items"),
        {},
        'The Inventory\'s item that each `requires_item` spends. By default, 12 is "Item12".',
    )
    worn = prop(ListOf(Whole(0), "a list of item ids"), [], "Items that it has equipped, which are never spent.")

    max_mana = prop(_POINTS, 10, "The most that it can have.", group=_MANA)
    mana = prop(Whole(), 10, "What it has. By default `maxMana`.", group=_MANA)
    mana_every = prop(Number(0, 100_000), 6, "Seconds in which it regains 1. With 0 it does not.", group=_MANA)
    health_every = prop(Number(0, 100_000), 0, "The same for its Health.", group=_MANA)

    melee_min = prop(_POINTS, 1, "The least damage of a melee power.", group=_MIGHT)
    melee_max = prop(_POINTS, 4, "The most.", group=_MIGHT)
    ranged_min = prop(_POINTS, 0, "The least damage of a ranged power.", group=_MIGHT)
    ranged_max = prop(_POINTS, 0, "The most.", group=_MIGHT)
    magic_min = prop(_POINTS, 1, "The least damage, or healing, of a magic power.", group=_MIGHT)
    magic_max = prop(_POINTS, 4, "The most, and the strength of a shield.", group=_MIGHT)
    has_melee_weapon = prop(Flag(), False, "Meets `requires_physical_weapon`.", group=_MIGHT)
    has_ranged_weapon = prop(Flag(), False, "Meets `requires_ammo` and `requires_offense_weapon`.", group=_MIGHT)
    has_magic_weapon = prop(Flag(), False, "Meets `requires_mental_weapon`.", group=_MIGHT)
    melee_power = prop(Maybe(PowerName()), None, "Laid over melee powers that have `allow_power_mod`.", group=_MIGHT)
    ranged_power = prop(Maybe(PowerName()), None, "The same for ranged powers.", group=_MIGHT)
    magic_power = prop(Maybe(PowerName()), None, "The same for magic powers.", group=_MIGHT)

    fire_frame = prop(_FRAMES, 6, "From beginning a power until it goes off.", group=_TIMING)
    busy_frames = prop(_FRAMES, 11, "From beginning it until the animation ends.", group=_TIMING)
    cooldown_frames = prop(_FRAMES, 4, "From then until it can begin another. Haste takes these away.", group=_TIMING)
    flinches = prop(Flag(), True, "Whether being hit spoils a power during its wind-up.", group=_TIMING)
    flinch_frames = prop(_FRAMES, 0, "How long such a hit stops it.", group=_TIMING)
    moves_while_casting = prop(Flag(), False, "Whether it can walk during the animation.", group=_TIMING)

    doing = state(Whole(0, 255), FREE)
    aims_ahead = state(Flag(), False)
    power = state(Whole(), -1)
    """The one that has yet to go off."""
    aim_x = state(_PLACE, 0)
    aim_y = state(_PLACE, 0)
    fires_at = state(_FRAME, 0)
    ends_at = state(_FRAME, 0)
    ready_at = state(_FRAME, 0)
    began = state(Whole(), -1)
    """The power whose animation is playing."""

    @action(
        "Uses a power at once, at a place or where it aims, if it meets the requirements.",
        power=PowerName(),
        place=Place(),
    )
    def cast(self, power: int | str, place: tuple[int, int] | None = None) -> None:
        found = find_power(self.world.content, power)
        aim = place or default_aim(self.world, self.entity, found)
        if self._allows(found, aim):
            if found.face:
                face_place(self.world, self.entity, *aim)
            self.release(found, aim)

    @action("The same with its animation and timing, unless it is busy.", power=PowerName(), place=Place())
    def begin_(self, power: int | str, place: tuple[int, int] | None = None) -> None:
        found = find_power(self.world.content, power)
        self.start(found, place or default_aim(self.world, self.entity, found))

    @action("Puts a power on a control, or with none takes it off.", control=ControlUse(), power=PowerName())
    def assign(self, control: str, power: int | str | None = None) -> None:
        slots = dict(self.slots) | {control: power if power is None else find_power(self.world.content, power).id}
        self.world.set_property(self, "slots", tuple((key, one) for key, one in slots.items() if one is not None))

    @action(
        "Takes up a weapon: sets that damage, meets that requirement, and sets or clears that weapon power.",
        kind=_WEAPON,
        least=_POINTS,
        most=_POINTS,
        power=PowerName(),
    )
    def equip(self, kind: str, least: int, most: int, power: int | str | None = None) -> None:
        values = {f"{kind}_min": least, f"{kind}_max": max(least, most), f"has_{kind}_weapon": True}
        for name, value in (*values.items(), (f"{kind}_power", power)):
            self.world.set_property(self, name, value)

    @output("Mana", Whole(), "What it has.")
    def mana_left(self) -> int:
        return self.mana

    @output("MaxMana", Whole(), "The most that it can have.")
    def most_mana(self) -> int:
        return self.max_mana

    @output("Casting", Flag(), "Whether a power's animation is playing.")
    def casting(self) -> bool:
        return self.doing == CASTING and self.began >= 0

    def refusal(self, power: Power, aim: tuple[int, int] | None = None) -> str:
        """Why it cannot use a power now, or nothing. With no aim, what depends on one is not tested."""
        return requirements.refusal(self, power, aim)

    def is_free(self) -> bool:
        return self.doing != CASTING and this_frame(self.world) >= self.ready_at

    def start(
        self,
        power: Power,
        aim: tuple[int, int],
        *,
        animation: str = "",
        fires_after: int | None = None,
        ends_after: int | None = None,
    ) -> bool:
        """Whether it has begun. The last two are frames, in place of its own."""
        if not (self.is_free() and self._allows(power, aim)):
            return False
        frame = this_frame(self.world)
        fires_after = self.fire_frame if fires_after is None else fires_after
        self.become(CASTING, animation or power.new_state)
        self.power = self.began = power.id
        self.aim_x, self.aim_y = aim
        self.aims_ahead = bool(casts_ahead(self.world, self.entity)) and aim == default_aim(
            self.world, self.entity, power
        )
        self.fires_at = frame + fires_after
        self.ends_at = frame + max(fires_after, self.busy_frames if ends_after is None else ends_after)
        if power.face:
            face_place(self.world, self.entity, *aim)
        return True

    def become(self, doing: int, animation: str = "") -> None:
        """Starts or ends an animation."""
        world, self.doing, self.power, self.began = self.world, doing, -1, -1
        if health := world.get(self.entity, Health):
            health.blocks = doing == BLOCKING
        sprite = world.get(self.entity, Sprite)
        if sprite and (doing != FREE or sprite.animation in requirements.ANIMATIONS):
            sprite.play(animation if animation in dict(sprite.animations) else None)

    def release(self, power: Power, aim: tuple[int, int], *, is_chained: bool = False) -> None:
        """Fires it and pays for it."""
        if power.type:
            fire(self.world, self._might_for(power), power, aim)
            restored = power.buff_restore_mp if power.type in ("effect", "missile") else 0
            self.mana = max(-1_000_000, min(self.max_mana, self.mana + restored) - cost_of(power))
            if not is_chained:
                requirements.spend_item(self, power)
                self.emit("Cast", data=power.id * fixed.ONE)

    def might(self) -> Might:
        world, content = self.world, self.world.content
        damage = (
            (0, 0),
            (self.melee_min, self.melee_max),
            (self.ranged_min, self.ranged_max),
            (self.magic_min, self.magic_max),
        )
        weapons = (None, self.melee_power, self.ranged_power, self.magic_power)
        ids = tuple(-1 if one is None else find_power(content, one).id for one in weapons)
        where = (world.entities.at(self.entity), facing(world, self.entity))
        return Might(
            self.entity,
            *where,
            self.team or requirements.team_of(world, self.entity),
            self.reach,
            self.accuracy,
            self.critical,
            damage,
            ids,
        )

    def _might_for(self, power: Power) -> Might:
        """A weapon's power that has a `base_damage` of its own chooses the range."""
        might, kind = self.might(), DAMAGE_KINDS.index(power.base_damage)
        weapon = self.world.content.powers.by_id.get(might.weapon_powers[kind]) if power.allow_power_mod else None
        if weapon and (chosen := DAMAGE_KINDS.index(weapon.base_damage)):
            might.damage = (*might.damage[:kind], might.damage[chosen], *might.damage[kind + 1 :])
        return might

    def changed(self, key: str) -> None:
        self.mana = min(self.mana, self.max_mana)
        if key.endswith("Power"):
            self.might()  # refuses a power that is not there

    def _allows(self, power: Power, aim: tuple[int, int]) -> bool:
        if reason := self.refusal(power, aim):
            self.emit("Refused", data=reason)
        return not reason

    @classmethod
    def prepare(cls, part: Part, placer: Placer) -> None:
        if "mana" not in part.nodes:
            part.values["mana"] = part.values["max_mana"]
        elif "maxMana" not in part.nodes:
            part.values["max_mana"] = max(0, part.values["mana"])

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        for kind in _WEAPON.choices:
            if part.values[f"{kind}_min"] > part.values[f"{kind}_max"] and f"{kind}Max" in part.nodes:
                message = f"{kind}Min is above {kind}Max"
                scope.problems.error(part.span_of(f"{kind}Min", f"{kind}Max"), "conflict", message, "swap them")
        for (_, wanted), node in zip(
            part.values["slots"], part.nodes["slots"].value.values() if "slots" in part.nodes else (), strict=False
        ):
            power = scope.content.powers and scope.content.powers.find(wanted)
            if power and not power.new_state:
                message = f"{power.title} has no new_state, so a control cannot start it"
                scope.problems.warn(node.span, "no-effect", message, "give it new_state=cast, or use the action Cast")
