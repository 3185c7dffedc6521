"""Seeded random play with everything that a player has: controls, aim, clicks and the buttons on the screen."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tilewright.core import limits
from tilewright.core.commands import Aim, Choose, Click, Command, Down, Up
from tilewright.core.fixed import ONE, to_cell
from tilewright.core.random import Stream
from tilewright.modules.movement.steering import hero_of
from tilewright.modules.tiles.terrain import terrain_of
from tilewright.modules.ui.canvas import Target
from tilewright.modules.ui.dialogue import Dialogue
from tilewright.modules.ui.placing import buttons_of
from tilewright.modules.ui.tree import open_modals, tree_of
from tilewright.modules.wiring.party import seen_by
from tilewright.timeline.run import Run
from tilewright.timeline.saves import Saves

T = TypeVar("T")
_WAYS = ("left", "right", "up", "down")
_MOVES = ("walk",) * 4 + ("press",) * 3 + ("aim", "click", "click")
_NEAR_CELLS = 8
_MOOD_SECONDS = 5


class Monkey:
    """Its moves depend on the run's seed and on what is on the screen, and on nothing else.

    It plays for all who have a hero, unless it is given a `player` and a way to `issue` their commands.
    """

    def __init__(self, run: Run, player: int = 0, issue: Callable[[Command], None] | None = None) -> None:
        self._run = run
        self._player = player
        self._issue = issue or run.issue
        self._stream = Stream(run.world.seed, f"monkey {player}" if player else "monkey")
        self._next_move = 0
        self._ways: Sequence[str] = _WAYS
        self._controls: Sequence[str] = ()
        self._only_clicks = False
        self._releases: dict[Up, int] = {}
        self._played = 0
        self._before_click: list[Target] | None = None

    def play(self, ticks: int) -> None:
        """It plays on after a Quit, which would end half of its runs at the title."""
        if not self._run.on_request:
            Saves(self._run).on_invitation = lambda request: None
        for _ in range(ticks):
            self.think()
            self._run.step()

    def think(self) -> None:
        """Before each tick."""
        for release in [release for release, due in self._releases.items() if due <= self._played]:
            self._issue(release)
            del self._releases[release]
        if self._played % (_MOOD_SECONDS * self._run.world.tick_rate) == 0:
            self._change_mood()
        if self._played >= self._next_move and self._run.world.tick:
            with seen_by(self._run.world, self._player):
                self._move()
            self._next_move = self._played + self._length(1 if self._only_clicks else 4)
        self._played += 1

    def _change_mood(self) -> None:
        """With a favourite way and only some of the controls, it gets further than by using all evenly."""
        names = [name for name, _ in self._run.world.content.settings.controls if name not in (*_WAYS, "aim")]
        self._controls = [name for name in names if self._stream.below(2)]
        self._ways = [*_WAYS, *[self._pick(_WAYS)] * self._stream.below(12)]
        self._only_clicks = not self._stream.below(4)

    def _move(self) -> None:
        world = self._run.world
        player = self._player or self._pick(
            [one for one in range(1, limits.PLAYERS + 1) if one == 1 or hero_of(world, one)]
        )
        if target := self._button_to_press():
            self._issue(Choose(player, *target.address))
            return
        move = "click" if self._only_clicks else self._pick(_MOVES)
        if move == "walk":
            self._hold(player, self._pick(self._ways), self._length(1))
        elif move == "press":
            self._hold(player, self._pick(self._controls or _WAYS), self._pick((1, self._length(1))))
        else:
            place = self._place(player)
            self._issue(Aim(player, *place))
            if move == "click":
                self._before_click = self._buttons()
                self._hold(player, "fire", self._length(2))
                self._issue(Click(player, *map(to_cell, place)))

    def _button_to_press(self) -> Target | None:
        """Often in a menu, and in one that a click has just opened. Seldom in play, where buttons mostly lead out."""
        world, before, self._before_click = self._run.world, self._before_click, None
        if before is not None and (new := [target for target in self._buttons() if target not in before]):
            return self._pick(new)
        is_menu = open_modals(world) or not (hero_of(world, 1) or terrain_of(world).cells.size > 1)
        buttons = [] if self._stream.below(2 if is_menu else 25) else self._buttons()
        return self._pick(buttons) if buttons else None

    def _buttons(self) -> list[Target]:
        world = self._run.world
        tree, modals = tree_of(world), open_modals(world)[-1:]
        if modals and isinstance(talk := modals[0], Dialogue) and not talk.offered():
            return [Target(talk.entity, talk.part.key)]
        spots = buttons_of(world, [*modals] or [*tree.pinned, *tree.fixed])
        return [spot.target for spot in spots if spot.target and not spot.is_greyed]

    def _hold(self, player: int, control: str, ticks: int) -> None:
        if Up(player, control) not in self._releases:
            self._issue(Down(player, control))
            self._releases[Up(player, control)] = self._played + ticks

    def _place(self, player: int) -> tuple[int, int]:
        """On an entity, near the hero, or anywhere on the map and its edge."""
        world, between = self._run.world, self._stream.between
        if not self._stream.below(3) and (entities := world.entities.all()):
            return world.entities.at(self._pick(entities))
        terrain, hero = terrain_of(world), hero_of(world, player)
        if terrain.cells.size == 1 or (hero and self._stream.below(2)):
            (x, y), reach = world.entities.at(hero) if hero else (_NEAR_CELLS * ONE,) * 2, _NEAR_CELLS * ONE
            return x + between(-reach, reach), y + between(-reach, reach)
        x, y = between(0, (terrain.width - 1) * ONE), between(0, (terrain.height - 1) * ONE)
        return terrain.left * ONE + x, terrain.top * ONE + y

    def _length(self, parts_of_a_second: int) -> int:
        return self._stream.between(1, max(1, self._run.world.tick_rate // parts_of_a_second))

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[self._stream.below(len(choices))]
