"""Plays the showcase from its title to its victory, with a player's controls alone, and writes that as a playtest."""

from collections import deque
from math import hypot

import tilewright
from tilewright.modules.tiles.terrain import terrain_of
from tilewright.project.templates import TEMPLATES

SHOWCASE = TEMPLATES / "showcase"
SEED, BEAT = 3, 6
Cell = tuple[int, int]
Place = tuple[float, float]
VALLEY = """\
# The valley
wait 1
click "Play"
wait 30
down right
wait until Player.X > 11.5
hold jump 20
wait until Player.X > 17 and Player.OnGround
hold jump 20
wait until Player.X > 31 and Player.OnGround
hold jump 20
wait until Player.X > 43

# The bridge gives way, and time is turned back.
wait until not Player.Alive
wait 60
rewind {before_bridge}
wait until Player.X > 45.8
hold jump 22
wait until Player.X > 55.2 and Player.OnGround
hold jump 4
wait until Player.Inventory.Flame
down fire
wait until Player.X > 89.6 and Player.OnGround
hold jump 22
wait until Game.Scene == 'Crypt'
up right
up fire
expect Player.Inventory.Gold > 0"""
BY_KEYS = "hold left 11\npress jump\nwait 20\npress jump\nexpect count(@Spire) == 1"
TOWERS = (
    ("Spire", 10, 5),
    ("Frost", 12, 5),
    ("Storm", 14, 6),
    ("Spire", 7, 8),
    ("Storm", 13, 7),
    ("Spire", 16, 6),
    ("Frost", 17, 9),
    ("Storm", 19, 8),
)


class Bot:
    def __init__(self, seed: int) -> None:
        self.game = tilewright.load(SHOWCASE, seed=seed)
        self.lines = ["# From the title to the victory. tools/write_showcase_playtest.py writes it.", f"seed {seed}"]
        self._held: set[str] = set()

    def play(self, steps: str) -> None:
        self.game.play(steps)
        for line in steps.splitlines():
            if line == f"wait {BEAT}" and (last := self.lines[-1].split())[:1] == ["wait"] and last[1].isdigit():
                line = f"wait {int(self.lines.pop().split()[1]) + BEAT}"
            self.lines.append(line)

    def hold(self, controls: set[str]) -> None:
        changes = [f"up {one}" for one in sorted(self._held - controls)] + [
            f"down {one}" for one in sorted(controls - self._held)
        ]
        self._held = controls
        self.play("\n".join([*changes, f"wait {BEAT}"]))

    def places(self, reference: str) -> list[Place]:
        xs, ys = (self.game.read_each(f"{reference}.{axis}") for axis in "XY")
        return [(float(x or 0), float(y or 0)) for x, y in zip(xs, ys, strict=True)]

    def cross_the_valley(self) -> None:
        before, _, after = VALLEY.partition("\n\n")
        self.play(before)
        self.play("\n" + after.format(before_bridge=self.game.tick))

    def walk_to(self, reference: str, until: str) -> None:
        for _ in range(2_000):
            if self.game.read(until):
                self.hold(set())
                return
            (here,), goals = self.places("Player"), self.places(reference)
            steps = self._steps_to([(round(x), round(y)) for x, y in goals])
            cell = round(here[0]), round(here[1])
            foes = [foe for foe in self.places("@Monster") if hypot(foe[0] - here[0], foe[1] - here[1]) < 2.6]
            goal = min(foes, key=lambda foe: hypot(foe[0] - here[0], foe[1] - here[1]), default=None)
            goal = goal or min(
                (one for one in (cell, *_round(cell)) if one in steps), key=steps.__getitem__, default=cell
            )
            right, down = goal[0] - here[0], goal[1] - here[1]
            least = max(0.3, 0.45 * max(abs(right), abs(down)) * bool(foes))
            ways = {"right": right, "left": -right, "down": down, "up": -down}
            self.hold({way for way, far in ways.items() if far > least} | ({"fire"} if foes else set()))
        raise SystemExit(f"it is stuck on its way to {reference}; try another SEED")

    def _steps_to(self, goals: list[Cell]) -> dict[Cell, int]:
        terrain = terrain_of(self.game._world)
        solid = {(round(x), round(y)) for name in ("@Urn", "@Brazier") for x, y in self.places(name)}
        steps, queue = dict.fromkeys(goals, 0), deque(goals)
        while queue:
            for cell in _round(here := queue.popleft()):
                if cell not in steps and cell not in solid and terrain.is_open(*cell):
                    steps[cell] = steps[here] + 1
                    queue.append(cell)
        return steps

    def go_through_the_crypt(self) -> None:
        self.play("\n# The crypt\nwait 30")
        self.walk_to("@stone", "Player.Inventory.Frost")
        self.play("press power1")
        self.walk_to("Stairs", "Dungeon.Floor == 2")
        self.walk_to("@stone", "Player.Inventory.Storm")
        self.play("press power1\nwait 20\npress power2\ndown fire\nwait until Game.Scene == 'Gate'\nup fire")

    def hold_the_gate(self) -> None:
        self.play(f"\n# The gate\nwait 30\nexpect Map.Money == 150 + Player.Inventory.Gold\n{BY_KEYS}")
        for tower, x, y in TOWERS:
            self.play("wait until Map.Money >= 80 or Map.Won within 9000")
            if not self.game.read("Map.Won"):
                self.play(f'click {x},{y}\nwait 10\nclick "{tower}"')
        self.play("wait until Victory.Enabled within 9000\nexpect Map.Won")


def _round(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def play_through(seed: int) -> Bot:
    bot = Bot(seed)
    bot.cross_the_valley()
    bot.go_through_the_crypt()
    bot.hold_the_gate()
    return bot


if __name__ == "__main__":
    (SHOWCASE / "tests").mkdir(exist_ok=True)
    (SHOWCASE / "tests" / "win.playtest").write_text("\n".join(play_through(SEED).lines) + "\n", newline="\n")
