"""The ActionBar component."""

from tilewright.core import limits
from tilewright.core.containers import ListOf, Maybe
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop
from tilewright.core.kinds import Flag, Whole
from tilewright.core.names import ControlUse
from tilewright.core.world import World
from tilewright.formats.flare.power import Power
from tilewright.modules.movement.heading import facing
from tilewright.modules.powers.caster import BLOCKING, Caster
from tilewright.modules.powers.squares import Square, card_of, emblem_of, name_of, refusal_of, tip_of, usual_side
from tilewright.modules.ui.canvas import Target
from tilewright.modules.ui.faces import Face
from tilewright.modules.ui.keys import key_of
from tilewright.modules.ui.layout import Grid
from tilewright.modules.ui.widget import ANCHOR, Widget, hero_for, shown_hero
from tilewright.modules.wiring.references import Context

CONTROLS = Maybe(ListOf(ControlUse(), "a list of controls"))
CONTROLS_DOC = "The controls whose slots it shows, empty or not. By default, those of the Caster's slots."
ICON_SIZE = Maybe(Whole(8, 256))
ICON_SIZE_DOC = "The pixels at which icons are drawn. By default the game's powerIconSize, or 24 with no sheet."
PLAYER = Whole(1, limits.PLAYERS)
PLAYER_DOC = "The player whose hero's powers it shows. If its own entity has a Caster, it shows that one's."
_CELLS_AHEAD = 4


def caster_for(widget: Widget, player: int) -> Caster | None:
    world = widget.world
    hero = hero_for(world, player)
    if world.onlooker and "player" not in widget.part.nodes:
        hero = hero_for(world, world.onlooker) if world.is_ticking else shown_hero(world)
    return world.get(widget.entity, Caster) or (world.get(hero, Caster) if hero else None)


def slots_of(world: World, caster: Caster, controls: tuple[str, ...] | None) -> list[tuple[str, Power | None]]:
    powers, slots = world.content.powers, dict(caster.slots)
    wanted = ((control, slots.get(control)) for control in dict.fromkeys(controls or slots))
    return [(control, powers.find(one) if powers and one is not None else None) for control, one in wanted]


def check_for_a_caster(part: Part, scope: Scope) -> None:
    if not any(member.parts_of(Caster) for member in scope.content.everyone.all):
        message = f"nothing has a Caster, so this {part.type.__name__} has no slots to show"
        scope.problems.warn(part.span, "no-effect", message, 'give the hero "Caster": {"slots": {"power1": 0}}')


class ActionBar(Widget, many=True):
    """The hero's slots, with their icons and keys. The mouse shows what a power does, and a click casts it."""

    has_buttons = True

    controls = prop(CONTROLS, None, CONTROLS_DOC)
    player = prop(PLAYER, 1, PLAYER_DOC)
    columns = prop(Maybe(Whole(1, 100)), None, "How many slots are in a row. By default, all that fit.", group="Looks")
    gap = prop(Whole(0, 1024), 2, "Pixels between the slots.", group="Looks")
    icon_size = prop(ICON_SIZE, None, ICON_SIZE_DOC, group="Looks")
    show_keys = prop(Flag(), True, "Whether each slot shows its key.", group="Looks")
    anchor = prop(ANCHOR, "bottom", "A point of the view; or above, over or below its entity.", group="Placing")

    def whose(self) -> int:
        return self.player if "player" in self.part.nodes else super().whose()

    def choose(self, choice: int, player: int) -> None:
        caster = caster_for(self, self.player)
        slots = slots_of(self.world, caster, self.controls) if caster and not self.world.paused else []
        power = slots[choice][1] if 0 <= choice < len(slots) else None
        if caster and power and power.new_state not in ("", "block"):
            # The mouse is on the bar, so it says nothing of where to aim.
            (x, y), (right, down) = self.world.entities.at(caster.entity), facing(self.world, caster.entity)
            caster.start(power, (x + _CELLS_AHEAD * right, y + _CELLS_AHEAD * down))

    def face(self, context: Context) -> Face | None:
        world, caster = self.world, caster_for(self, self.player)
        if caster is None:
            return None
        settings, squares, named = world.content.settings, [], set()
        side = self.icon_size or usual_side(settings)
        for place, (control, power) in enumerate(slots_of(world, caster, self.controls)):
            target, key = Target(self.entity, self.part.key, place), key_of(world, control, side) * self.show_keys
            if power is None:
                squares.append(Square(side, target, name=control, key=key, is_dimmed=True, is_greyed=True))
                continue
            # A power in two slots would make a playtest's click on its name mean both.
            label, refusal = name_of(power) * (power not in named), refusal_of(caster, power)
            named.add(power)
            is_lit = caster.began == power.id or (caster.doing == BLOCKING and power.new_state == "block")
            looks = (emblem_of(power, settings), label, control, key, tip_of(card_of(caster, power)))
            squares.append(Square(side, target, *looks, is_dimmed=bool(refusal) and not is_lit, is_lit=is_lit))
        if not squares:
            return None
        fitting = max(1, (settings.view[0] - 2 * self.margin + self.gap) // (squares[0].size(0)[0] + self.gap))
        return Grid(tuple(squares), self.columns or fitting, self.gap)

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        check_for_a_caster(part, scope)
