"""Small random games, made from the component declarations, and random input for them."""

import copy
import json
import random
from unittest import mock

from games import room, write_game

import tilewright
from tilewright.core import limits, snapshot
from tilewright.core.commands import Aim, Choose, Click, Down, Up
from tilewright.core.containers import Maybe, Numbers
from tilewright.core.kinds import Choice, Flag, Number, Whole
from tilewright.core.world import World
from tilewright.modules import COMPONENTS, run_tick
from tilewright.modules.wiring.builtin_actions import ENTITY_ACTIONS, GAME_ACTIONS

PREFABS = ("Hero", "Ant", "Bat", "Cog", "Dart")
SCENES = ("Main", "Cave")
_CONTROLS = ("left", "right", "up", "down") * 3 + ("fire", "use", "wait", "cancel", "jump", "jump")
_MOVERS = ("GridMovement", "FreeMovement")
_OF_A_MAP = ("Fog", "DungeonGenerator")
_COMMON = ("Trigger", "Trigger", "Trigger", "Body", "Body", "Health", "Health", "Attack", *_MOVERS, "Chase")
_SIDE_ON = ("PlatformMovement", "Stompable", "Respawn", "Checkpoint")
_ANYWHERE = [name for name in COMPONENTS if name not in ("Script", "Background", "Tilemap", *_OF_A_MAP)]
_NEEDED = {"on", "do", "input", "output", "spawns", "pages", "target", "from", "seers", "member", "players", "exit"}
_NEEDED |= {"power"}
_LEFT_ALONE = {
    "Tween": {"from", "to", "by"},
    "Health": {"current"},
    "Camera": {"bounds"},
    "Caster": {"mana", *(sort + end for sort in ("melee", "ranged", "magic") for end in ("Min", "Max"))},
    "DungeonGenerator": {"width", "height", "rooms", "minRoomSize", "maxRoomSize", "corridorWidth", "locks"}
    | {"wallTile", "floorTile", "floorMessage"},
}
_SIDE = 7
_POWERS = """
id=1 type=missile base_damage=ranged lifespan=20 radius=48 speed=32 post_power=3 wall_power=3 slow_duration=9
id=2 type=effect use_hazard=true base_damage=melee lifespan=3 radius=128 multitarget=true stun_duration=9
id=3 type=effect use_hazard=true base_damage=magic lifespan=6 radius=64 bleed_duration=60
id=4 type=effect buff_shield=true"""


class _Maker:
    def __init__(self, seed):
        self.draw = draw = random.Random(seed)
        self.pick, self.wildness = draw.choice, draw.choice([0, 0.1, 0.4])
        self.names = {prefab: self.some_components() for prefab in PREFABS}
        self.names["Hero"] = list(dict.fromkeys([self.pick([*_MOVERS, _SIDE_ON[0]]), *self.names["Hero"]]))
        self.names["Dart"] = list(dict.fromkeys(["Projectile", *self.names["Dart"]]))
        self.own = []

    def chance(self, part):
        return self.draw.random() < part

    def some_components(self):
        names = [self.pick(self.pick([_COMMON, _ANYWHERE] * 3 + [_SIDE_ON])) for _ in range(self.draw.randint(1, 7))]
        names += [needed.__name__ for name in names for needed in COMPONENTS[name].requires]
        if {"Chase", "Flee", "Wander", "Patrol"} & set(names):
            names.append(self.pick(_MOVERS))
        return list(dict.fromkeys(f"{name}:n{at}" if COMPONENTS[name].many else name for at, name in enumerate(names)))

    def number(self, kind):
        if self.chance(self.wildness):
            return self.pick([kind.low, kind.high])
        usual = [0, 1, 1, 2, 3, -1, 12] + [0.02, 0.1, 0.1, 0.5, 0.9] * isinstance(kind, Number)
        return max(kind.low, min(kind.high, self.pick(usual)))

    def group(self):
        return self.pick(["Player", "@red", f"@{self.pick(PREFABS)}"])

    def expression(self):
        group, limit = f"@{self.pick(PREFABS)}", self.draw.randint(0, 4)
        bodies = [f"any(@{name}.Occupied)" for name in PREFABS if "Body" in self.names[name]]
        usual = [f"count({group}) > {limit}", f"sum({group}.X) % 2", f"Game.score > {limit}", "Game.Tick % 9 < 4"]
        return self.pick([*usual, "n % 2", "true", *bodies])

    def cue(self):
        events = [event for component in COMPONENTS.values() for event in component.events]
        meeting = self.pick(["touch", "leave", "bump", "use", "step", "death", self.pick(events)])
        timed = [f"every {self.pick([0, 0.1, 0.3])}", f"{self.pick(['press', 'hold'])} {self.pick(_CONTROLS)}"]
        return self.pick(["start", "message Ping", meeting, meeting, meeting, f"{meeting} {self.group()}", *timed])

    def value(self, kind):
        """None for a kind that it cannot make up."""
        kind = kind.kind if isinstance(kind, Maybe) else kind
        if isinstance(kind, Numbers):
            return sorted(self.number(kind.kind) for _ in range(kind.count))
        if isinstance(kind, Number | Whole):
            return self.number(kind)
        if isinstance(kind, Flag | Choice):
            return self.pick(kind.choices) if isinstance(kind, Choice) else self.chance(0.6)
        makers = {
            "Actions": lambda: [self.line() for _ in range(self.draw.randint(1, 4))],
            "Expression": self.expression,
            "CueText": self.cue,
            "Entities": self.group,
            "Sorts": self.group,
            "Heading": lambda: self.pick(["random", "left", 45, 200]),
            "PrefabCounts": lambda: [f"{self.pick(PREFABS)} {self.pick(['1', '0-2', '3'])}"],
            "PrefabName": lambda: self.pick(PREFABS),
            "SceneName": lambda: self.pick(SCENES),
            "Words": lambda: self.pick(["players", "enemies"]),
            "PowerName": lambda: self.draw.randint(1, 4),
            "ItemName": lambda: self.pick(["Key", "Gem"]),
        }
        fixed = {"MessageName": "Ping", "AwaitedMessage": "Ping", "GateName": "Gate", "Colour": "#ff8800", "Scalar": 2}
        name = type(kind).__name__
        return makers[name]() if name in makers else fixed.get(name)

    def properties(self, name):
        fields = COMPONENTS[name].fields.items()
        return {key: one for key, one in fields if one.role == "property" and key not in _LEFT_ALONE.get(name, ())}

    def component(self, written):
        name = written.partition(":")[0]
        fields = self.properties(name).items()
        values = {key: self.value(one.kind) for key, one in fields if key in _NEEDED or self.chance(0.3)}
        if name == "Tween":
            values |= {"member": self.pick(["X", "Y", "n"]), "by": self.number(Number())}
        elif name == "Dialogue":
            values["pages"] = ["Hello", "Goodbye"]
        elif name == "Pickup":
            values["item"] = "Key" if values.get("by") == "Player" and "Inventory" in self.names["Hero"] else None
        elif name == "DungeonGenerator":
            values |= {"width": 20, "height": 16, "rooms": 2, "exit": "Gate"}
        elif name in (*_MOVERS, _SIDE_ON[0]):
            values["player"] = self.pick([0, 1, 1, 1, 2])
        return {key: value for key, value in values.items() if value is not None}

    def line(self):
        prefab = self.pick(PREFABS)
        target, names = self.pick([("self", self.own), (f"@{prefab}", self.names[prefab])])
        written = self.pick(names)
        component = COMPONENTS[name := written.partition(":")[0]]
        sort = self.draw.random()
        if sort < 0.3 and component.actions:
            return self.call(target, self.pick(list(component.actions.values())), f"{written}.")
        if sort < 0.45:
            key, field = self.pick([pair for pair in self.properties(name).items() if not pair[1].constant])
            value = None if type(field.kind).__name__ in ("Actions", "PrefabCounts") else self.value(field.kind)
            if isinstance(field.kind, Number | Whole) and self.chance(0.3) and not component.cosmetic:
                return f"{target} Tween {written}.{key} {value} 0.1"
            if value is not None and (name, key) != ("Pickup", "item"):
                return f"{target} Set {written}.{key} {json.dumps(value, separators=(',', ':'))}"
        if sort < 0.55:
            rare = self.chance(0.7)
            return (
                "Game Add score 1" if rare else self.call("Game", GAME_ACTIONS[self.pick(["Scene"] * 3 + ["Restart"])])
            )
        target = self.pick([target, target, "other", "other", "spawned", "parent", "@red"])
        often = ["Remove", "Spawn", "Spawn", "Wait", "Enable", "Send"]
        return self.call(target, ENTITY_ACTIONS[self.pick([*ENTITY_ACTIONS, *often])])

    def call(self, target, action, prefix=""):
        words = []
        for kind in action.arguments.values():
            place = self.pick(["Gate", f"{self.draw.randrange(_SIDE)} {self.draw.randrange(_SIDE)}"])
            special = {"Place": place, "Bearing": place, "MemberName": "n", "AddedMember": "n", "Spelt": 3}
            word = (special | {"TweenedMember": self.pick("XYn")}).get(type(kind).__name__) or self.value(kind)
            if word is None:
                break
            words.append(str(word))
        if len(words) < action.required:
            return "Game Add score 1"
        return " ".join([target, prefix + action.name, *words[: self.draw.randint(action.required, len(words))]])

    def thing(self, names):
        self.own = names
        components = {name: self.component(name) for name in names}
        return {"components": components, "vars": {"n": 0}, "tags": ["red"] * self.chance(0.4)}

    def prefab(self, name):
        children = [
            self.thing(self.some_components()) | {"name": "Arm", "at": [1, 0]} for _ in range(self.chance(0.25))
        ]
        keep = self.chance(0.7 if name == "Hero" else 0.1)
        return self.thing(self.names[name]) | {"children": children, "keep": keep}

    def scene(self):
        rows = ["".join(self.draw.choices(".#", [7, 1], k=_SIDE)) for _ in range(_SIDE)]
        ground = room(*rows, solidEdges=self.chance(0.8))
        ground["components"] |= {name: self.component(name) for name in _OF_A_MAP if self.chance(0.15)}
        cast = [{"name": "Player", "prefab": "Hero", "tags": ["red"]}, {"name": "Gate"}]
        cast += [{"prefab": self.pick(PREFABS[1:])} for _ in range(self.draw.randint(2, 7))]
        rules = [name for name in ("Undo", "Turns") if self.chance(0.3)]
        cast += [self.thing([*rules, "Trigger:a", "Trigger:b"]) | {"name": "Rules"}]
        placed = [{"vars": {"n": 0}} | one | {"at": [self.draw.randrange(_SIDE) for _ in "xy"]} for one in cast]
        return {"format": 1, "remember": self.chance(0.5), "entities": [ground] * self.chance(0.9) + placed}


def random_game(seed):
    """Its files, by path."""
    maker = _Maker(seed)
    settings = {"format": 1, "start": "Main", "vars": {"score": 0}, "tickRate": maker.pick([5, 20, 20, 60])}
    prefabs = {f"prefabs/{name}.json": {"format": 1} | maker.prefab(name) for name in PREFABS}
    scenes = {f"scenes/{name}.json": maker.scene() for name in SCENES}
    return {"game.json": settings, "powers/powers.txt": "\n".join(_POWERS.split())} | prefabs | scenes


def write_files(folder, files):
    return write_game(folder, [], files=files)


def write_valid_game(folder, seed):
    """Returns its files. It draws again if values that are each fine do not go together."""
    for attempt in range(10):
        files = random_game(seed + 1_000_000 * attempt)
        errors = [one for one in tilewright.check(write_files(folder, files)) if one.severity == "error"]
        if not errors:
            return files
    raise AssertionError(errors)


def with_other_looks(files):
    """The same game, with one more cosmetic component on each prefab."""
    files = copy.deepcopy(files)
    for name in PREFABS:
        files[f"prefabs/{name}.json"]["components"] |= {"Particles:more": {"rate": 5}, "HitEffects": {"sparks": 2}}
    return files


def random_input(seed, ticks):
    """The commands of each tick."""
    draw = random.Random(seed)

    def command():
        player, control, x, y = draw.choice([1, 1, 1, 2]), draw.choice(_CONTROLS), *draw.choices(range(_SIDE), k=2)
        press = Choose(player, draw.randint(1, 12), draw.choice(["Dialogue", f"Button:n{x % 3}"]))
        keys = [Down(player, control), Up(player, control), Up(player, control)]
        return draw.choice([*keys, *keys, Aim(player, x << 16, y << 16), Click(player, x, y), press])

    return [[command() for _ in range(draw.choice([0, 0, 0, 1, 4]))] for _ in range(ticks)]


@mock.patch.multiple(limits, ENTITIES=120, MESSAGES_PER_TICK=500)
def hashes_of(folder, seed, *, restoring=False, watching=False):
    """Of every sixth tick, up to any error. The limits are low, so that a game that runs away stops soon."""
    game, hashes = tilewright.load(folder), []
    world = game._world
    for tick, commands in enumerate(random_input(seed, 60), 1):
        if restoring and tick % 2:
            saved, world = snapshot.save(world), World(world.content, 0)
            snapshot.restore(world, saved)
        try:
            run_tick(world, commands)
        except tilewright.ContentError as error:
            return [*hashes, f"{error.problems[0].code} at tick {tick}"]
        if tick % 6 == 0:
            hashes.append(snapshot.world_hash(world))
        if watching and tick % 15 == 0:
            game.state()
            game.picture(size=(48, 48))
    return hashes
