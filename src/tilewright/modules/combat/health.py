"""The Health component."""

from tilewright.core.component import action, output
from tilewright.core.containers import MapOf, Maybe
from tilewright.core.content import Blueprint, Part, Placer, Scope
from tilewright.core.derived import derived
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE, divide, to_ticks
from tilewright.core.kinds import Choice, Flag, Number, Whole, Words
from tilewright.core.world import World
from tilewright.formats.flare.power import ELEMENTS
from tilewright.formats.media import SoundFile
from tilewright.modules.combat.statuses import Afflictable
from tilewright.modules.wiring.checks import located
from tilewright.modules.wiring.prefab_counts import PrefabCounts
from tilewright.modules.wiring.spawning import Room

AMOUNT = Number(0, 1_000_000_000)
BRAINS = ("Chase", "Flee", "Wander", "Patrol")
_POWERS = "Against powers"
_POINTS = Whole(0, 1_000_000)
_FRAME = Whole(0, 2**31 - 1)
_FALLEN = "fallen"


class Health(Afflictable, crowd=True):
    """Can be hurt, healed and killed, by attacks, shots and actions alike."""

    default_body = "solid"
    events = {  # noqa: RUF012
        "Hurt": "`other` has hit it. `data` is the damage after armour, which may be 0.",
        "Critical": "The hit that follows is a critical one.",
        "Dodged": "`other` has missed it.",
        "Healed": "It has got `data` back.",
        "Died": "`other` has killed it. It is still there, for the last time.",
        "Afflicted": "It has been given the status that `data` names, by `other`.",
    }

    max = prop(Number(0.001, 1_000_000_000), 10, "The most that it can have. By default `current`, if that is given.")
    current = prop(Number(-1_000_000_000, 1_000_000_000), 10, "What it has. By default `max`. At 0 it dies.")
    team = prop(
        Maybe(Words()),
        None,
        'Its own team cannot hurt it. By default "players" if a player steers it, or else "enemies".',
    )
    armour = prop(AMOUNT, 0, "Taken off every hit.")
    guard = prop(Number(0, 1_000_000), 0, "Seconds after it is hurt in which nothing hurts it.")
    on_death = prop(Choice("remove", "disable", "stay"), "remove", "What becomes of its entity, after its Triggers.")
    drops = prop(PrefabCounts(chances=True), [], 'Left where it dies: "Gold 1-3", or "Potion 25%" for a chance of one.')
    hurt_sound = prop(Maybe(SoundFile()), None, "Played as it is hurt.")
    death_sound = prop(Maybe(SoundFile()), None, "Played in place of that as it dies.")

    avoidance = prop(Whole(-1000, 1000), 25, "Taken off a power's chance in 100 to hit it.", group=_POWERS)
    absorb = prop(_POINTS, 0, "Up to this much more than `armour` is taken off, at random.", group=_POWERS)
    attunement = prop(
        MapOf(Choice(*ELEMENTS), Whole(0, 100_000), "an object from elements to percentages"),
        {},
        "How much of an element's damage it takes: 50 is half, and 200 double.",
        group=_POWERS,
    )
    guard_frames = prop(Whole(0, 100_000), 5, "Frames after a power's attack in which no other is made.", group=_POWERS)

    is_hero = state(Flag(), False)
    vengeance = state(_POINTS, 0)
    guarded_until = state(_FRAME, 0)
    flinched_at = state(_FRAME, 0)
    safe_until = state(Whole(0, 2**62), 0)

    @action("Hits it, for so much less its armour, whatever its team.", amount=AMOUNT)
    def damage(self, amount: int) -> None:
        self.take_hit(amount, self.world.actor)

    @action("Gives back so much, or else all, unless it is dead.", amount=AMOUNT)
    def heal(self, amount: int | None = None) -> None:
        amount = self.max - self.current if amount is None else min(amount, self.max - self.current)
        if amount > 0 and self.enabled and not self.dead:
            self.current += amount
            self.emit("Healed", self.world.actor, amount)

    @action("Kills it, whatever its armour or guard.")
    def kill(self) -> None:
        self._die(self.world.actor)

    @action("Brings it back with so much, or else all. On `death`, this saves it.", amount=AMOUNT)
    def revive(self, amount: int | None = None) -> None:
        self.dead, self.current = False, min(self.max, amount or self.max)
        if self.on_death == "disable":
            self.world.entities.set_enabled(self.entity, True)

    @action("As Revive, but only if it is dead: for the fallen of a party.", amount=AMOUNT)
    def rouse(self, amount: int | None = None) -> None:
        if self.dead:
            self.revive(amount)

    @output("Health", Number(), "What it has.")
    def health(self) -> int:
        return self.current

    @output("MaxHealth", Number(), "The most that it can have.")
    def max_health(self) -> int:
        return self.max

    @output("HealthPart", Number(), "The one divided by the other, from 0 to 1.")
    def health_part(self) -> int:
        return divide(self.current, self.max)

    @output("Alive", Flag(), "Whether it has not died.")
    def alive(self) -> bool:
        return not self.dead

    def can_be_hit(self) -> bool:
        return self.enabled and not self.dead and self.world.clock >= self.safe_until

    def take_hit(self, amount: int, by: int, *, critical: bool = False) -> int:
        """Returns the damage after armour."""
        if not self.can_be_hit():
            return 0
        world, amount = self.world, max(0, amount - self.armour)
        self.stunned_until = 0
        if self.lose(amount):
            self.safe_until = world.clock + to_ticks(self.guard, world.tick_rate) if self.guard else 0
        self.tell_of_hit(amount, by, critical=critical)
        return amount

    def lose(self, amount: int) -> int:
        """A shield goes first. Returns what got through it."""
        soaked = min(amount, self.shield)
        self.shield -= soaked
        self.current -= amount - soaked
        return amount - soaked

    def tell_of_hit(self, amount: int, by: int, *, critical: bool = False, may_die: bool = True) -> None:
        """Once the damage is done. Of several hits that were done together, only the last `may_die`."""
        if critical:
            self.emit("Critical", by)
        self.emit("Hurt", by, amount)
        if self.current <= 0 and may_die:
            self._die(by)
        elif amount and self.hurt_sound:
            self.world.play_sound(self.hurt_sound.file)

    def added(self) -> None:
        self.dead = self.current <= 0
        natural_team = default_team(self.world.entities.blueprint(self.entity))
        self.is_hero, self.team = natural_team == "players", natural_team if self.team is None else self.team

    def changed(self, key: str) -> None:
        self.current = min(self.current, self.max)
        if self.current <= 0:
            self._die(self.world.actor)
        else:
            self.dead = False

    def _die(self, killer: int) -> None:
        self.current = 0
        if not self.dead:
            self.cleanse()
            self.dead, sound = True, self.death_sound or self.hurt_sound
            self.world.play_sound(sound.file if sound else None)
            self.world.note(_FALLEN, (*self.world.notes.get(_FALLEN, ()), self.entity))
            self.emit("Died", killer)

    @classmethod
    def prepare(cls, part: Part, placer: Placer) -> None:
        values = part.values
        if "current" not in part.nodes:
            values["current"] = values["max"]
        elif "max" not in part.nodes:
            values["max"] = values["current"] if values["current"] > 0 else ONE

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        if part.sound("max", "current") and part.values["current"] > part.values["max"]:
            scope.problems.error(part.span_of("current"), "conflict", "current is above max", "lower it, or raise max")


def default_team(blueprint: Blueprint) -> str:
    thinks = any(part.type.__name__ in BRAINS and part.values["enabled"] for part in blueprint.parts)
    return "players" if not thinks and any(part.values.get("player") for part in blueprint.parts) else "enemies"


def bury_the_fallen(world: World) -> bool:
    """Once their Triggers have run. Returns whether there were any."""
    fallen, dropping = world.notes.pop(_FALLEN, ()), None
    for entity in dict.fromkeys(fallen):
        health = world.get(entity, Health) if world.entities.row(entity) >= 0 else None
        if health and health.dead:
            room = Room(world)
            for line in health.drops.lines:
                dropping = line.span
                with located(line.span):
                    for _ in range(line.roll(world.stream("drops"))):
                        room.spawn(entity, line.prefab.value, *world.entities.at(entity), leaving=entity)
            if health.on_death == "remove":
                world.remove(entity)
            elif health.on_death == "disable":
                world.entities.set_enabled(entity, False)
    if dropping:
        world.post.count_generation(dropping)
    return bool(fallen)


@derived
def teams_of(world: World) -> dict[int, int]:
    """A number above 0 for the team of each entity that has Health."""
    table = world.tables[Health]
    return dict(zip(world.entities["id"][table["owner"]].tolist(), (table["team"] + 1).tolist(), strict=True))
