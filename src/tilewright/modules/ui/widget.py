"""What every component on the screen has, and how it reads the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from tilewright.core.component import Component
from tilewright.core.containers import Maybe, Numbers
from tilewright.core.fields import prop
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Choice, Value, Whole
from tilewright.core.problems import ContentError, error
from tilewright.core.world import World
from tilewright.modules.movement.steering import hero_of, player_of
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.canvas import Box
from tilewright.modules.ui.faces import Face
from tilewright.modules.wiring.kinds import Entities, Expression, Formula
from tilewright.modules.wiring.party import PARTY, watched_hero
from tilewright.modules.wiring.references import Context

VIEW_ANCHORS = ("topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight")
ENTITY_ANCHORS = ("above", "over", "below")
ANCHOR = Choice(*VIEW_ANCHORS, *ENTITY_ANCHORS)
ALIGNS = {"left": 0, "center": 0.5, "right": 1}
ALIGN = Maybe(Choice(*ALIGNS))
READING = Maybe(Expression(only_reads=True))
SIZE = Numbers(Whole(0, 4096), "width", "height")
SCALE = Whole(1, 16)
_DEEPEST = 32


class Widget(Component):
    margin: ClassVar[int] = 4
    """How far it keeps from the view's edges unless it is given an offset."""
    stacks: ClassVar[bool] = False
    """Whether it goes under the others at the top left, if nothing says where it stands."""
    has_buttons: ClassVar[bool] = False

    anchor = prop(
        ANCHOR,
        "topLeft",
        "The point of the view that it is placed from, and aligned to; or above, over or below its entity.",
        group="Placing",
    )
    offset = prop(
        Numbers(Whole(-16_384, 16_384), "x", "y"), [0, 0], "Pixels right and down from the anchor.", group="Placing"
    )
    follow = prop(Maybe(Entities()), None, "An entity to be anchored to in place of its own.", group="Placing")
    z = prop(Whole(-100, 100), 0, "A higher z is drawn in front of other widgets.", group="Placing")
    visible = prop(READING, None, "It is hidden while this is false or cannot be read.")

    @property
    def is_pinned(self) -> bool:
        """To an entity."""
        return self.anchor in ENTITY_ANCHORS or self.follow is not None

    @property
    def is_unplaced(self) -> bool:
        is_written = "anchor" in self.part.nodes or "offset" in self.part.nodes
        return self.anchor == "topLeft" and not (is_written or any(self.offset) or self.follow)

    def whose(self) -> int:
        """The player of a party who alone sees it, or 0 for all."""
        return 0 if self.is_pinned else player_of(self.world, self.entity)

    def face(self, context: Context) -> Face | None:
        """None if it has nothing to show."""
        raise NotImplementedError

    def choose(self, choice: int, player: int) -> None:
        """One of its targets was picked while it was within reach."""

    def shortcut(self, control: str, focus: int) -> int | None:
        """The choice that a control makes while the choice `focus` has the focus, if menus have no use for it."""
        return None

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Round its action lists, which could otherwise set one another off for ever."""
        cache = self.world.cache
        depth = cache.get(Widget.acting, 0)
        if depth == _DEEPEST:
            message = f"this {type(self).__name__}'s actions set it off again without end, at tick {self.world.tick}"
            raise error(self.part.span, "limit", message, 'break the loop with an "if" or a Wait')
        cache[Widget.acting] = depth + 1
        try:
            yield
        finally:
            cache[Widget.acting] = depth


class Chooser(Widget):
    """One whose own buttons the keys move among, as they do among Buttons."""

    has_buttons = True

    def keeps_keys(self) -> bool:
        """Whether it has a use for the keys now, so that no Button outside a modal may have them."""
        return False

    def beside(self, view: View) -> Box | None:
        """A box of the view that it is shown next to, in place of at its anchor."""
        return None


def peek(formula: Formula, context: Context) -> Value:
    """None if it cannot be read: what it names may be gone for now, and that must not stop the game."""
    try:
        return formula.value(context)
    except ContentError:
        return None


def holds(condition: Formula | None, context: Context) -> bool:
    return condition is None or bool(peek(condition, context))


def amount(formula: Formula | None, context: Context) -> int:
    """Fixed-point. True and any text count as 1, and what cannot be read as 0."""
    value = formula and peek(formula, context)
    return value if type(value) is int else ONE * bool(value)


def hero_for(world: World, player: int) -> int:
    """What a player steers, or 0. Outside a party, one who steers nothing shares the first player's."""
    if (hero_for, player) not in world.derived:
        world.derived[hero_for, player] = hero_of(world, player) or (0 if PARTY in world.notes else hero_of(world, 1))
    hero: int = world.derived[hero_for, player]
    return hero


def shown_hero(world: World) -> int:
    """The one that the screen is about."""
    return watched_hero(world, world.onlooker or 1)
