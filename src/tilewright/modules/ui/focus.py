"""Which button the keys are on, and what they choose. None of this is part of the simulation."""

from collections.abc import Sequence

from msgspec import Struct

from tilewright.core import limits
from tilewright.core.commands import CANCEL, Choose, Command, Down, Input
from tilewright.core.world import World
from tilewright.modules.movement.steering import hero_of
from tilewright.modules.ui.button import Button
from tilewright.modules.ui.canvas import Box, Spot, Target
from tilewright.modules.ui.dialogue import Dialogue
from tilewright.modules.ui.menus import is_behind_a_modal, widget_at
from tilewright.modules.ui.panel import Window
from tilewright.modules.ui.placing import buttons_of
from tilewright.modules.ui.tree import active_widgets, is_shown, lineage, possible_modals, stacked, tree_of
from tilewright.modules.ui.widget import Chooser, Widget, holds
from tilewright.modules.wiring.party import PARTY, players_here, seen_by
from tilewright.modules.wiring.references import Context

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PRESSES = ("use", "jump")
_CONTROLS = frozenset((*_WAYS, *_PRESSES, "cancel"))


class Move(Struct, frozen=True):
    """From `tick` on, the buttons that were last on focus, latest first: each open menu keeps its own."""

    tick: int
    recent: tuple[Target, ...]
    player: int = 0
    """In a party each has a focus of their own."""


class Navigator:
    def __init__(self) -> None:
        self.moves: list[Move] = []
        """Oldest first. A run that goes back in time takes these back too."""
        self._stamp = -1
        self._modals: list[Window] = []
        self._cancelling: list[Window] = []
        self._choosers: list[Chooser] = []
        self._has_loose_keys = False
        self._is_idle = False

    def focus_among(self, world: World, spots: Sequence[Spot]) -> Spot | None:
        """It stays on a button that turns grey, so that a second press does not buy the next thing."""
        by_target = {spot.target: spot for spot in spots}
        kept = (by_target[target] for target in self._recent(world) if target in by_target)
        working = [spot for spot in spots if spot.target and not spot.is_greyed]
        asking = (spot for spot in reversed(working) if _asks_for_focus(world, spot))
        return next(kept, None) or next(asking, None) or next(iter(working), None)

    def menu(self, world: World) -> list[Widget]:
        """The outermost widgets that have the keys."""
        if self._stamp != world.entities.edition:
            self._catch_up(world)
        if modals := stacked(world, self._modals):
            return [modals[-1]]
        if keepers := [lineage(one)[-1] for one in self._choosers if one.keeps_keys()]:
            return keepers
        return tree_of(world).fixed if self._has_loose_keys else []

    def choices(self, world: World, commands: Sequence[Command]) -> Sequence[Choose]:
        """What the next tick's commands choose. Call it once before each tick that has not run before."""
        if self._stamp != world.entities.edition:
            self._catch_up(world)
        if self._is_idle or not commands:
            return ()
        if PARTY not in world.notes:
            return self._choice(world, commands)
        chosen: list[Choose] = []
        for player in sorted({command.player for command in commands}):
            with seen_by(world, player):
                chosen += self._choice(world, [command for command in commands if command.player == player])
        return chosen

    def _choice(self, world: World, commands: Sequence[Command]) -> Sequence[Choose]:
        if clicks := [command for command in commands if isinstance(command, Choose)]:
            self._follow(world, clicks[-1])
            return ()
        presses = [press for press in _presses(world, commands) if self._modals or press.control in _CONTROLS]
        menu = self.menu(world) if presses else []
        spots = buttons_of(world, menu) if menu else []
        for press in presses:
            chosen = self._cancel(press) if press.control == "cancel" else self._obey(world, press, menu, spots)
            if chosen:
                return (chosen,)
        return ()

    def _catch_up(self, world: World) -> None:
        self._stamp, self._modals = world.entities.edition, possible_modals(world)
        windows = (one for one in active_widgets(world, Window) if one.is_modal or not one.floats)
        self._cancelling = sorted((one for one in windows if one.can_back_out), key=lambda one: one.entity)
        players = range(1, limits.PLAYERS + 1)
        self._choosers = active_widgets(world, Chooser)
        has_buttons = bool(world.active(Button) or self._choosers)
        self._has_loose_keys = has_buttons and not any(hero_of(world, player) for player in players)
        for player in players_here(world):
            with seen_by(world, player):
                recent = self._recent(world)
                if (kept := tuple(target for target in recent if world.entities.is_active(target.entity))) != recent:
                    # A menu that was closed opens on its first button.
                    self.moves.append(Move(world.tick, kept, world.onlooker))
        self._is_idle = not (self._modals or self._has_loose_keys or self._cancelling or self._choosers)

    def _recent(self, world: World) -> tuple[Target, ...]:
        return next((move.recent for move in reversed(self.moves) if move.player == world.onlooker), ())

    def _move_to(self, world: World, spot: Spot | None, spots: list[Spot]) -> None:
        if spot and spot.target and self._recent(world)[:1] != (spot.target,):
            here = {other.target.entity for other in spots if other.target}
            elsewhere = (target for target in self._recent(world) if target.entity not in here)
            self.moves.append(Move(world.tick + 1, (spot.target, *elsewhere), world.onlooker))

    def _follow(self, world: World, click: Choose) -> None:
        spots, address = buttons_of(world, self.menu(world)), (click.entity, click.component, click.choice)
        clicked = (spot for spot in spots if spot.target and spot.target.address == address and not spot.is_greyed)
        self._move_to(world, next(clicked, None), spots)

    def _cancel(self, press: Down) -> Choose | None:
        """The innermost or latest that is within reach."""
        for window in reversed(self._cancelling):
            if is_shown(window) and not is_behind_a_modal(window):
                return Choose(press.player, window.entity, window.part.key, CANCEL)
        return None

    def _obey(self, world: World, press: Down, menu: list[Widget], spots: list[Spot]) -> Choose | None:
        focus = self.focus_among(world, spots)
        if focus is None or focus.target is None:
            turns_page = menu and isinstance(menu[-1], Dialogue) and press.control in _PRESSES
            return Choose(press.player, menu[-1].entity, menu[-1].part.key) if turns_page else None
        if press.control in _WAYS:
            self._move_to(world, _neighbour(focus, spots, *_WAYS[press.control]), spots)
            return None
        if press.control not in _PRESSES:
            entity, key, focused = focus.target.address
            widget = widget_at(world, entity, key)
            choice = widget.shortcut(press.control, focused) if widget else None
            return None if choice is None else Choose(press.player, entity, key, choice)
        self._move_to(world, focus, spots)
        return Choose(press.player, *focus.target.address)


def navigator_of(world: World) -> Navigator:
    """It is kept beside the world so that whatever draws that world shows the focus. No tick reads it."""
    if Navigator not in world.cache:
        world.cache[Navigator] = Navigator()
    navigator: Navigator = world.cache[Navigator]
    return navigator


def _asks_for_focus(world: World, spot: Spot) -> bool:
    button = spot.target and widget_at(world, *spot.target.address[:2])
    if isinstance(button, Button) and button.focus:
        return holds(button.focus, Context(world, button.entity))
    return spot.wants_focus


def _presses(world: World, commands: Sequence[Command]) -> list[Down]:
    """Of the controls that were not down already."""
    inputs, presses = dict(world.inputs), []
    for command in commands:
        before = inputs.get(command.player, Input())
        inputs[command.player] = before.after(command)
        if isinstance(command, Down) and command.control not in before.held:
            presses.append(command)
    return presses


def _neighbour(focus: Spot, spots: list[Spot], right: int, down: int) -> Spot | None:
    """The nearest that way, favouring those in line; past the last, it comes round to the first."""

    def extent(box: Box) -> tuple[int, int, int, int]:
        start, length, side, breadth = (
            (box.x, box.width, box.y, box.height) if right else (box.y, box.height, box.x, box.width)
        )
        start = start if right + down > 0 else -start - length
        return start, start + length, side, side + breadth

    start, end, near, far = extent(focus.box)
    ranked = []
    for place, spot in enumerate(spots):
        its_start, its_end, its_near, its_far = extent(spot.box)
        is_ahead, is_behind = 2 * its_start > start + end, 2 * its_end < start + end
        if not spot.is_greyed and (is_ahead or is_behind):
            aside, off_centre = max(0, its_near - far + 1, near - its_far + 1), abs(its_near + its_far - near - far)
            # Along a row it keeps to the row. Up and down it must reach a row that is shorter, too.
            rank = (bool(right and aside), is_behind, bool(aside and is_behind), its_start + 8 * aside, off_centre)
            ranked.append((rank, place))
    return spots[min(ranked)[1]] if ranked else None
