"""The Button component."""

from tilewright.core.commands import PRESS
from tilewright.core.component import action, output
from tilewright.core.containers import Maybe
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop
from tilewright.core.kinds import Choice, Colour, Flag
from tilewright.core.names import MessageName
from tilewright.formats.media import SoundFile
from tilewright.modules.ui import sheets
from tilewright.modules.ui.canvas import Target
from tilewright.modules.ui.captions import CaptionText
from tilewright.modules.ui.faces import Face, Icon, Key
from tilewright.modules.ui.widget import ALIGNS, READING, SCALE, SIZE, Widget, hero_for, holds, shown_hero
from tilewright.modules.wiring.actions import run_actions
from tilewright.modules.wiring.kinds import Actions
from tilewright.modules.wiring.references import Context

BUTTON_COLOUR = "#3b5486"


class Button(Widget, many=True):
    """Runs actions when it is clicked, or picked with the keys or a gamepad. The player's hero is `other`."""

    stacks = has_buttons = True
    events = {"Pressed": "It was pressed. The player's hero is `other`."}  # noqa: RUF012

    label_ = prop(
        CaptionText(), "", "Its words, with `{expressions}`. With no icon either, it shows its entity's name."
    )
    output_ = prop(READING, None, "An expression whose value is shown after the label. True counts as 1.")
    do = prop(Actions(), [], "What a press does.")
    message = prop(Maybe(MessageName()), None, "Sent by a press.")
    if_ = prop(READING, None, "It is greyed out while this is false or cannot be read.")
    focus = prop(READING, None, "A menu opens on its last working button for which this is true.")
    sound = prop(Maybe(SoundFile()), None, "Played by a press.")
    size = prop(SIZE, [0, 0], "Its pixels. A side of 0 fits the label, or in a Panel its row or column.", group="Looks")
    color = prop(Colour(), BUTTON_COLOUR, "Its colour.", group="Looks")
    text_color = prop(Colour(), "#ffffff", "The label's colour.", group="Looks")
    align = prop(Choice(*ALIGNS), "center", "Where the icon and the label stand across it.", group="Looks")
    scale = prop(SCALE, 1, "How many times their size the label and the icon are drawn.", group="Looks")
    picture = prop(sheets.PICTURE, None, "A nine-slice picture to draw in place of the bevelled box.", group="Looks")
    corner = prop(sheets.CORNER, None, sheets.CORNER_DOC, group="Looks")
    icon = prop(sheets.PICTURE, None, "A picture or sheet to show before the label.", group="Looks")
    frame = prop(sheets.FRAME, None, "The icon's frame.", group="Looks")
    frame_size = prop(sheets.FRAME_SIZE, None, sheets.FRAME_SIZE_DOC, group="Looks")

    @action("Presses it, even if it is hidden, unless it is greyed out or switched off.")
    def press(self) -> None:
        self.choose(PRESS, self.world.onlooker or 1)

    @output("Available", Flag(), "Whether it is switched on and not greyed out.")
    def available(self) -> bool:
        return self._allows(Context(self.world, self.entity, shown_hero(self.world)))

    def choose(self, choice: int, player: int) -> None:
        world = self.world
        context = Context(world, self.entity, hero_for(world, player))
        if choice == PRESS and self._allows(context):
            world.play_sound(self.sound.file if self.sound else None)
            self.emit("Pressed", context.other)
            if self.message:
                world.send(self.message, None, self.entity, self.span("message"))
            with self.acting():
                run_actions(self.do, context)

    def _allows(self, context: Context) -> bool:
        with self.acting():  # its condition may read its own output
            return self.enabled and self.world.entities.is_active(self.entity) and holds(self.if_, context)

    def face(self, context: Context) -> Face:
        label, icon = self.label_.before(self.output_, context, counting=True), None
        if self.icon:
            icon = Icon(
                sheets.piece_of(self.icon, self.frame, self.frame_size, self.world.content.settings), self.scale
            )
        elif not (label or "label" in self.part.nodes):
            label = self.label or self.world.entities.value(self.entity, "name") or ""
        looks = (self.scale, self.size, icon, *sheets.nine_slice(self.picture, self.corner))
        target, is_greyed = Target(self.entity, self.part.key), not self._allows(context)
        return Key(target, label, self.color, self.text_color, is_greyed, *looks, ALIGNS[self.align])

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        sheets.check_sheet(part, "icon", scope)
