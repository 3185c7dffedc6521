"""The BuildMenu component."""

import math

from tilewright.core.commands import Input
from tilewright.core.component import output
from tilewright.core.containers import Maybe, Numbers
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Flag, Whole
from tilewright.core.world import World
from tilewright.formats.media import Asset, SoundFile
from tilewright.modules.tiles.view import View
from tilewright.modules.towers.battlefield import warn_of_no_map
from tilewright.modules.towers.builder import builder_of
from tilewright.modules.towers.cursor import CellCursor, pixel_of, place_of
from tilewright.modules.towers.defence import Cell, TowerDefence
from tilewright.modules.towers.style import DARK, RIM
from tilewright.modules.towers.tower import RULES
from tilewright.modules.ui.canvas import Box, Target
from tilewright.modules.ui.faces import Face
from tilewright.modules.ui.layout import Backdrop, Grid
from tilewright.modules.wiring.references import Context

UPGRADE, TARGET, SELL, FIRST_TOWER = range(4)
_SOUND = Maybe(SoundFile())
_PRESSES = frozenset(("use", "jump"))
_MOST_COLUMNS = 6
_MOST_CLEARANCE = 0.25
"""The part of the view's height that may lie between the cell and its options."""


class BuildMenu(CellCursor):
    """Lets the player pick a cell of a tower-defence map, and there build, upgrade, sell or change the targeting.

    It opens at the cell unless it is given an anchor, and scrolls a map that is larger than the view.
    """

    icon_size = prop(Whole(8, 256), 24, "The pixels of each tower's picture.", group="Looks")
    scroll_margin = prop(Whole(0, 4096), 32, "Pixels by which the view may scroll past the map, to clear a HUD.")
    hud_size = prop(
        Numbers(Whole(0, 4096), "x", "y"),
        [0, 0],
        "Pixels that a HUD covers at each side, and at the top and the bottom. A map that reaches under it scrolls.",
    )
    open_sound = prop(_SOUND, None, "Played as it opens, and as the targeting changes.")
    build_sound = prop(_SOUND, None, "Played as it builds or upgrades.")
    sell_sound = prop(_SOUND, None, "Played as it sells.")
    refuse_sound = prop(_SOUND, None, "Played when a cell or an option is refused.")
    z = prop(Whole(-100, 100), 10, "A higher z is drawn in front of other widgets.", group="Placing")

    opened = state(Flag(), False)
    turn = state(Whole(0, 2**62), 0)
    """Each opening makes new targets, so that the focus never starts on Sell."""
    last_built = state(Whole(0), FIRST_TOWER)
    chosen_at = state(Whole(0, 2**62), 0)

    @output("IsOpen", Flag(), "Whether it shows the options of a cell.")
    def is_open(self) -> bool:
        return self.opened and self.defence() is not None

    def beside(self, view: View) -> Box | None:
        defence = self.defence()
        if defence is None or "anchor" in self.part.nodes:
            return None
        from tilewright.modules.towers.options import options_at

        # Clear of the range, which is what the choice is made by. All tiers count, so that an upgrade moves nothing.
        tower, projection = defence.tower_at(self.at), view.projection
        tiers = tower.tiers if tower else [option.tier for option in options_at(defence, self.at) if option.tier]
        cells = max((tier.range for tier in tiers), default=0) / ONE
        radius = cells * math.hypot(projection.across[1], projection.down[1])
        clearance = round(max(projection.height, min(radius, view.draw.height * _MOST_CLEARANCE)))
        x, y = pixel_of(view, defence, *self.cell)
        return Box(round(x), round(y) - clearance, 0, 2 * clearance)

    def take(self, now: Input) -> None:
        """The player's input, once the tick's choices are made."""
        defence = self.defence()
        if defence is None or self.chosen_at == self.world.tick:
            return  # the press that chose an option is not for the map too
        if now.click:
            cell = defence.cell_at((now.click[0] * ONE, now.click[1] * ONE))
            was_open_there, self.opened = self.opened and cell == self.at, False
            self.put(cell, by_keys=False)
            if not was_open_there:
                self._open(defence)
        elif self.opened:
            self.opened = "cancel" not in now.pressed
        elif not _PRESSES.isdisjoint(now.pressed):
            self.wake(defence, now)
            self._open(defence)
        else:
            self.steer(defence, now)

    def _open(self, defence: TowerDefence) -> None:
        reason = why_not_open(defence, self.at)
        defence.refuse(reason)
        self.opened, self.turn = not reason, self.turn + 1
        self._answer(defence, self.open_sound)

    def choose(self, choice: int, player: int) -> None:
        defence = self.defence()
        if not (defence and self.opened):
            return
        self.chosen_at = self.world.tick
        tower, place, offered = defence.tower_at(self.at), place_of(defence, self.at), defence.offered()
        if choice == UPGRADE:
            defence.upgrade(place)
        elif choice == TARGET and tower:
            defence.target(RULES[(RULES.index(tower.targeting) + 1) % len(RULES)], place)
        elif choice == SELL:
            defence.sell(place)
        elif 0 <= choice - FIRST_TOWER < len(offered):
            defence.build(offered[choice - FIRST_TOWER], place)
            self.last_built = choice
        else:
            return
        self.opened = choice in (UPGRADE, TARGET) or bool(defence.last_refusal)
        self._answer(defence, {TARGET: self.open_sound, SELL: self.sell_sound}.get(choice, self.build_sound))

    def _answer(self, defence: TowerDefence, sound: Asset | None) -> None:
        if defence.last_refusal:
            sound = self.refuse_sound
            self.world.show("refusal", self.entity, (self.turn, self.at, defence.last_refusal))
        self.world.play_sound(sound.file if sound else None)

    def face(self, context: Context) -> Face | None:
        defence = self.defence() if self.opened else None
        if defence is None:
            return None
        # Imported here so that other games start without it.
        from tilewright.modules.towers.options import Tile, options_at

        tiles = []
        for option in options_at(defence, self.at):
            target = Target(self.entity, self.part.key, option.choice, self.turn)
            tiles.append(Tile(option, target, self.icon_size, option.choice == self.last_built))
        return Grid(tuple(tiles), _MOST_COLUMNS, 1, 3, backdrop=Backdrop(DARK, RIM, None, 0)) if tiles else None

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        warn_of_no_map(part, scope)


def why_not_open(defence: TowerDefence, cell: Cell) -> str:
    if defence.tower_at(cell):
        return ""
    return defence.why_not_build(None, cell) or ("" if defence.offered() else "There is no tower to build")


def work_build_menus(world: World) -> None:
    """Also while the game is paused."""
    world.busy_players = ()
    for menu in world.active(BuildMenu):
        if now := world.steering.get(menu.player):
            menu.take(now)
        if menu.opened and menu.is_open() and builder_of(world, menu.player):
            world.busy_players += (menu.player,)
