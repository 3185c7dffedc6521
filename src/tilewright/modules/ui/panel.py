"""The Panel component, and what it shares with Dialogue."""

from tilewright.core.commands import CANCEL
from tilewright.core.containers import Maybe
from tilewright.core.content import Blueprint, Part, Placer, Scope
from tilewright.core.fields import prop
from tilewright.core.kinds import Choice, Colour, Flag, Whole
from tilewright.modules.ui import sheets
from tilewright.modules.ui.faces import Face
from tilewright.modules.ui.layout import Backdrop, Grid
from tilewright.modules.ui.widget import ALIGN, ALIGNS, SIZE, VIEW_ANCHORS, Widget, hero_for, holds
from tilewright.modules.wiring.actions import run_actions
from tilewright.modules.wiring.kinds import Actions
from tilewright.modules.wiring.party import watched_hero
from tilewright.modules.wiring.references import Context

_COLOUR, _BORDER = 0x1D1B2FFF, 0x64708BFF
_PADDING = 8
_LEVELS = {"top": 0, "center": None, "bottom": 1}


class Window(Widget):
    """A box that can take the game's input."""

    pause = prop(Flag(), False, "Whether the game stands still while it is open. That makes it modal too.")
    cancel = prop(Actions(), [], "What the control `cancel` does while it is open, and not behind a modal.")
    color = prop(Maybe(Colour()), None, 'Its colour; "#0000" is none. By default dark, if outermost.', group="Looks")
    border = prop(Maybe(Colour()), None, 'The colour of its edge; "#0000" is none.', group="Looks")
    picture = prop(sheets.PICTURE, None, "A nine-slice picture to draw in place of those two.", group="Looks")
    corner = prop(sheets.CORNER, None, sheets.CORNER_DOC, group="Looks")
    padding = prop(Maybe(Whole(0, 1024)), None, "Pixels inside its edge: 8, or 0 if it has no box.", group="Looks")
    veil = prop(Colour(), "#0a081280", "The colour laid over all that is behind it while it is modal.", group="Looks")

    @property
    def is_modal(self) -> bool:
        raise NotImplementedError

    @property
    def floats(self) -> bool:
        """Whether it keeps its own place inside a Panel."""
        return self.is_modal

    @property
    def can_back_out(self) -> bool:
        return bool(self.cancel.lines)

    def stops_game(self) -> bool:
        seen = Context(self.world, self.entity, watched_hero(self.world, 1))
        return self.pause and self.is_modal and holds(self.visible, seen)

    def choose(self, choice: int, player: int) -> None:
        if choice == CANCEL:
            self.back_out(hero_for(self.world, player))

    def back_out(self, hero: int) -> None:
        with self.acting():
            run_actions(self.cancel, Context(self.world, self.entity, hero))

    def box(self, is_outermost: bool) -> tuple[Backdrop | None, int]:
        """What is drawn behind it, and its padding."""
        picture, corner = sheets.nine_slice(self.picture, self.corner)
        colour = _COLOUR * is_outermost if self.color is None else self.color
        border = _BORDER * bool(colour & 255) if self.border is None else self.border
        backdrop = Backdrop(colour, border, picture, corner) if picture or (colour | border) & 255 else None
        return backdrop, _PADDING * bool(backdrop) if self.padding is None else self.padding


class Panel(Window):
    """Lays out its entity's other widgets and then its children's, in a column, a row or a grid.

    Enable and Disable open and close it.
    """

    layout = prop(Choice("column", "row"), "column", "Whether they stand one under another, or side by side.")
    columns = prop(Maybe(Whole(1, 1000)), None, "Makes it a grid with this many columns, filled row by row.")
    gap = prop(Whole(0, 1024), 4, "Pixels between them.")
    align = prop(ALIGN, None, "Where they stand across it. By default, as the Panel round it or its anchor says.")
    vertical_align = prop(Choice(*_LEVELS), "center", "Where they stand in a row that is taller than they are.")
    size = prop(SIZE, [0, 0], "Its pixels. A side of 0 fits what it holds.")
    modal = prop(Flag(), False, "Whether it takes the game's input while it is open. Then it is centred by default.")

    @property
    def is_modal(self) -> bool:
        return self.modal or self.pause

    def holding(self, cells: tuple[Face, ...], is_outermost: bool) -> Face | None:
        if not cells and not any(self.size):
            return None
        columns = self.columns or (max(1, len(cells)) if self.layout == "row" else 1)
        backdrop, padding = self.box(is_outermost)
        return Grid(
            cells,
            columns,
            self.gap,
            padding,
            ALIGNS.get(self.align or ""),
            self.size,
            backdrop,
            _LEVELS[self.vertical_align],
        )

    @classmethod
    def prepare(cls, part: Part, placer: Placer) -> None:
        if (part.values["modal"] or part.values["pause"]) and "anchor" not in part.nodes:
            part.values["anchor"] = "center"

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        for member in _laid_out(scope.owner, part) if scope.owner else ():
            anchor = member.values["anchor"]
            if (
                anchor in VIEW_ANCHORS
                and anchor != member.type.fields["anchor"].default
                and not member.values["follow"]
            ):
                message = f"a Panel places this {member.type.__name__}, so its anchor does nothing"
                hint = 'use the Panel\'s "align", or move it to an entity outside the Panel'
                scope.problems.warn(member.span_of("anchor"), "no-effect", message, hint)


def _laid_out(owner: Blueprint, panel: Part) -> list[Part]:
    inner = next((part for part in owner.parts_of(Panel) if part is not panel), None)
    if inner:
        return [] if inner.values["modal"] or inner.values["pause"] else [inner]
    own = [part for part in owner.parts if issubclass(part.type, Widget) and not issubclass(part.type, Window)]
    return own + [part for child in owner.children for part in _laid_out(child, panel)]
