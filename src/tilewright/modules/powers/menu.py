"""The PowerMenu component."""

from tilewright.core.commands import CANCEL
from tilewright.core.component import action, output
from tilewright.core.containers import Maybe
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Colour, Flag, Whole
from tilewright.core.names import ControlUse
from tilewright.core.world import World
from tilewright.formats.flare.power import HIGHEST_ID, Power
from tilewright.modules.powers import bar
from tilewright.modules.powers.caster import Caster
from tilewright.modules.powers.listing import PowerList, find_listed, on_offer
from tilewright.modules.powers.menu_sheet import BACK, CLOSE, FIRST_SLOT, IDS, NEXT, Layout, Sheet, fitted
from tilewright.modules.powers.squares import usual_side
from tilewright.modules.ui.button import BUTTON_COLOUR
from tilewright.modules.ui.canvas import Target
from tilewright.modules.ui.captions import CaptionText
from tilewright.modules.ui.faces import Face
from tilewright.modules.ui.panel import Panel, Window
from tilewright.modules.ui.tree import lineage, open_modals
from tilewright.modules.ui.widget import ANCHOR
from tilewright.modules.wiring.party import PARTY, players_here
from tilewright.modules.wiring.references import Context

_FIRST_PAIR = 1 << 20
"""From here on, a choice is a slot and a power at once."""
_USUAL_CONTROLS = tuple(f"power{number}" for number in range(1, 7))


class PowerMenu(Window):
    """Shows powers with their descriptions, and lets the player put them into the hero's slots.

    Enable and Disable open and close it, as do its `control` and its actions.
    """

    has_buttons = True
    events = {"Assigned": "A power was put into a slot. The hero is `other`, and `data` is the id."}  # noqa: RUF012

    powers = prop(Maybe(PowerList()), None, "The powers that it offers. By default the hero's tree, ids 0 to 19.")
    control = prop(Maybe(ControlUse()), None, "A control that opens and closes it. With one, it starts closed.")
    controls = prop(bar.CONTROLS, None, bar.CONTROLS_DOC)
    player = prop(bar.PLAYER, 1, bar.PLAYER_DOC)
    modal = prop(Maybe(Flag()), None, "Whether it takes the game's input. By default, unless it is in a modal Panel.")
    pause = prop(Flag(), True, "Whether the game stands still while it is open and modal.")
    title = prop(CaptionText(), "Powers", "The words at its top.", group="Looks")
    columns = prop(Whole(1, 64), 4, "How many powers are in a row.", group="Looks")
    rows = prop(Whole(1, 64), 5, "The most rows on a page. A small view has fewer.", group="Looks")
    icon_size = prop(bar.ICON_SIZE, None, bar.ICON_SIZE_DOC, group="Looks")
    button_color = prop(Colour(), BUTTON_COLOUR, "The colour of Back, Next and Close.", group="Looks")
    anchor = prop(ANCHOR, "center", "A point of the view; or above, over or below its entity.", group="Placing")

    page = state(Whole(0), 0)
    picked = state(Whole(-1, HIGHEST_ID), -1)
    last = state(Whole(-1, HIGHEST_ID), -1)
    turn = state(Whole(0, 2**62), 0)

    @action("Opens it.")
    def open(self) -> None:
        self._pick(-1)
        self.world.set_property(self, "enabled", True)
        self.world.entities.set_enabled(self.entity, True)

    @action("Closes it.")
    def close(self) -> None:
        self._pick(-1)
        blueprint = self.world.entities.blueprint(self.entity)
        is_alone = sum(not part.type.cosmetic for part in blueprint.parts) == 1 and not blueprint.children
        if not blueprint.enabled or is_alone:
            self.world.entities.set_enabled(self.entity, False)
        else:
            self.world.set_property(self, "enabled", False)  # the rest of its entity, such as a bar, goes on

    @output("IsOpen", Flag(), "Whether it is open.")
    def is_open(self) -> bool:
        return self.enabled and self.world.entities.is_active(self.entity)

    @output("Picked", Whole(-1, HIGHEST_ID), "The id of the power that waits for a slot, or -1.")
    def picked_id(self) -> int:
        return self.picked

    @property
    def is_modal(self) -> bool:
        if self.modal is not None:
            return self.modal
        panels = self.world.records[Panel]
        return not any(
            one.is_modal for entity in self.world.entities.ancestry(self.entity) for one in panels.of(entity)
        )

    @property
    def can_back_out(self) -> bool:
        return self.is_modal or self.picked >= 0

    def added(self) -> None:
        if self.control:
            self.close()

    def back_out(self, hero: int) -> None:
        if self.picked >= 0:
            self._pick(-1)
        elif self.is_modal:
            self.close()
            super().back_out(hero)

    def shortcut(self, control: str, focus: int) -> int | None:
        controls, power = self._controls(), focus if 0 <= focus < IDS else self.picked
        if power < 0 or control not in controls or control == self.control:
            return None
        return _FIRST_PAIR + controls.index(control) * IDS + power

    def choose(self, choice: int, player: int) -> None:
        if choice >= _FIRST_PAIR:
            self._assign(*divmod(choice - _FIRST_PAIR, IDS))
        elif choice >= FIRST_SLOT:
            self._assign(choice - FIRST_SLOT, self.picked)
        elif choice in (BACK, NEXT):
            pages = self._page_count()
            self.page = (min(self.page, pages - 1) + (1 if choice == NEXT else -1)) % pages
            self.world.note_change(self)
        elif choice == CLOSE:
            self._pick(-1)
            super().choose(CANCEL, player)
        elif choice < 0:
            super().choose(choice, player)
        elif self._offered(choice):
            self._pick(-1 if choice == self.picked else choice)

    def _pick(self, power: int) -> None:
        # A new turn makes new targets, so the focus goes to the one that wants it.
        self.picked, self.last, self.turn = power, self.picked, self.turn + 1
        self.world.note_change(self)

    def _assign(self, slot: int, power: int) -> None:
        caster, controls = bar.caster_for(self, self.player), self._controls()
        if caster and slot < len(controls) and self._offered(power):
            caster.assign(controls[slot], power)
            self.picked = power
            self._pick(-1)
            self.emit("Assigned", caster.entity, power * ONE)

    def _offered(self, wanted: int) -> Power | None:
        return next((power for power in on_offer(self.world, self.powers) if power and power.id == wanted), None)

    def _controls(self) -> tuple[str, ...]:
        caster = bar.caster_for(self, self.player)
        if caster is None:
            return ()
        first = self.world.entities.blueprint(caster.entity).part(Caster).values["slots"]
        usual = (*(dict(first) or _USUAL_CONTROLS), *dict(caster.slots))
        return tuple(dict.fromkeys(self.controls or usual))

    def _layout(self) -> Layout:
        settings, padding = self.world.content.settings, self.box(self.is_modal)[1]
        return fitted(settings, padding, self.icon_size or usual_side(settings), self.columns, self.rows)

    def _page_count(self) -> int:
        return -(-len(on_offer(self.world, self.powers)) // self._layout().per_page) or 1

    def face(self, context: Context) -> Face:
        world, layout, pages = self.world, self._layout(), self._page_count()
        caster, page = bar.caster_for(self, self.player), min(self.page, pages - 1)
        powers = on_offer(world, self.powers)[page * layout.per_page :][: layout.per_page]
        sheet = Sheet(
            world, layout, caster, Target(self.entity, self.part.key, 0, self.turn), self._offered(self.picked)
        )
        tree = sheet.tree(powers + (None,) * (layout.per_page - len(powers)) * (pages > 1), self.last)
        slots = sheet.slots(bar.slots_of(world, caster, self._controls()) if caster else [])
        buttons = sheet.buttons(page, pages, self.button_color, can_close=self.is_modal)
        return sheet.whole(self.title.fill(context), tree, (*slots, *buttons), *self.box(self.is_modal))

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        bar.check_for_a_caster(part, scope)
        if (
            scope.content.powers
            and not part.broken
            and not any(find_listed(scope.content.powers, part.values["powers"]))
        ):
            hint = 'list ids that the game has in "powers", or give "0-1023" for all'
            scope.problems.warn(part.span_of("powers"), "no-effect", "this PowerMenu has no power to offer", hint)


def toggle_menus(world: World) -> None:
    """A menu's control works even while the menu has taken the input, but not under another modal."""
    menus = world.records[PowerMenu]
    if not menus.count:
        return
    for menu in list(menus):
        if menu.picked >= 0 and not menu.is_open():
            menu.picked = -1  # Disable has closed it
        is_shared = PARTY in world.notes and "player" not in menu.part.nodes and not world.get(menu.entity, Caster)
        inputs = map(world.inputs.get, players_here(world) if is_shared else (menu.player,))
        if any(now and menu.control in now.pressed for now in inputs) and not world.entities.is_asleep(menu.entity):
            top = open_modals(world)[-1:]
            if menu.is_open() and (not top or top[0] is lineage(menu)[-1]):
                menu.close()
            elif not top:
                menu.open()
