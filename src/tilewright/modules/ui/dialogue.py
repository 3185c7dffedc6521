"""The Dialogue component."""

from tilewright.core.commands import CANCEL, PRESS
from tilewright.core.component import action, output
from tilewright.core.containers import Maybe
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Choice, Colour, Flag, Whole, Words
from tilewright.core.outbox import Event
from tilewright.core.problems import Refused, error
from tilewright.core.source import Node
from tilewright.formats.media import Asset, SoundFile
from tilewright.modules.movement.steering import player_of
from tilewright.modules.ui import sheets
from tilewright.modules.ui.button import BUTTON_COLOUR
from tilewright.modules.ui.canvas import GOLD, Target
from tilewright.modules.ui.captions import CaptionText
from tilewright.modules.ui.faces import Face, Icon, Key, Lines, Onward
from tilewright.modules.ui.layout import Grid
from tilewright.modules.ui.pages import PAGES, Page, PageLabel, after, check_pages, index_of, unknown_page
from tilewright.modules.ui.panel import Window
from tilewright.modules.ui.widget import ANCHOR, holds, shown_hero
from tilewright.modules.wiring.actions import ActionList, run_actions
from tilewright.modules.wiring.references import Context

_MOST_SILENT_PAGES = 10_000
_WIDEST = 400
_GAP = 8


class _KnownPage(PageLabel):
    def check(self, value: str, node: Node, scope: Scope) -> None:
        parts = [part for member in scope.cast.all for part in member.parts_of(Dialogue)]
        pages = tuple(page for part in parts for page in part.values["pages"])
        if index_of(pages, value) is None and all(part.sound("pages") for part in parts):
            raise error(node.span, "unknown-page", *unknown_page(pages, value))


class Dialogue(Window):
    """Pages of words and choices, which open when a hero uses its entity. That hero is `other`.

    While it is open it takes the game's input.
    """

    has_buttons = True
    events = {  # noqa: RUF012
        "Opened": "It has opened.",
        "Paged": "A page is shown. `data` is its number, from 1.",
        "Chose": "A choice was picked. `data` is its number in the page's list, from 1.",
        "Closed": "It has closed.",
    }

    pages = prop(PAGES, [], "Shown in turn. A page may be only its text.", constant=True)
    speaker = prop(CaptionText(), "", "The name over each page.")
    portrait = prop(sheets.PICTURE, None, "A picture or sheet to show beside each page.")
    frame = prop(sheets.FRAME, None, "The portrait's frame.")
    frame_size = prop(sheets.FRAME_SIZE, None, sheets.FRAME_SIZE_DOC)
    opens_on = prop(
        Choice("use", "bump", "touch", "start", "none"),
        "use",
        "What opens it besides Open: a hero's deed, or its start.",
    )
    pause = prop(Flag(), True, "Whether the game stands still while it is open.")
    sound = prop(Maybe(SoundFile()), None, "Played as each page is shown.")
    speed = prop(
        Whole(0, 10_000), 90, "Letters that appear a second; 0 is all at once. It is only seen.", group="Looks"
    )
    width = prop(Maybe(Whole(64, 4096)), None, "Its pixels. By default, the view's up to 400.", group="Looks")
    button_color = prop(Colour(), BUTTON_COLOUR, "The choices' colour.", group="Looks")
    veil = prop(Colour(), "#0000", "The colour laid over all that is behind it.", group="Looks")
    anchor = prop(ANCHOR, "bottom", "A point of the view; or above, over or below its entity.", group="Placing")

    number = state(Whole(0), 0)
    listener = state(Whole(0, 2**62), 0)
    shown_at = state(Whole(0, 2**62), 0)
    turn = state(Whole(0, 2**62), 0)

    @action("Opens it at its first page, or at the one with that label.", label=_KnownPage())
    def open(self, label: str = "") -> None:
        index = index_of(self.pages, label) if label else 0
        if index is None:
            raise Refused("unknown-page", *unknown_page(self.pages, label))
        self._open_for(self.listener or shown_hero(self.world), index)

    @action("Closes it.")
    def close(self) -> None:
        if self.number:
            self.emit("Closed", self.listener)
            self._turn_to(0)
            self.listener = 0

    @output("IsOpen", Flag(), "Whether it is open.")
    def is_open(self) -> bool:
        return bool(self.number)

    @output("Page", Whole(), "The number of the page that is shown, from 1, or 0.")
    def page_number(self) -> int:
        return self.number

    @output("PageLabel", Words(), "That page's label, or empty.")
    def page_label(self) -> str:
        return self.pages[self.number - 1].label or "" if self.number else ""

    @property
    def is_modal(self) -> bool:
        return bool(self.number)

    @property
    def floats(self) -> bool:
        return True

    def begin(self) -> None:
        if self.opens_on == "start" and not self.number:
            self.open()

    def notices(self, name: str) -> bool:
        return name == self.opens_on

    def notice(self, event: Event) -> None:
        if not self.number and self.world.entities.row(event.other) >= 0 and player_of(self.world, event.other):
            self._open_for(event.other, 0)

    def offered(self) -> list[int]:
        """The choices that can be picked now, by their place in the page's list."""
        choices = self.pages[self.number - 1].choices
        return [index for index, answer in enumerate(choices) if holds(answer.if_, self._context())]

    def choose(self, choice: int, player: int) -> None:
        if self.number and choice == CANCEL:
            self.back_out(self.listener)
        elif self.number:
            self._answer(choice)

    def _answer(self, choice: int) -> None:
        """PRESS turns a page that offers no choices."""
        index = self.number - 1
        if choice not in (self.offered() or [PRESS]):
            return
        answer = None if choice == PRESS else self.pages[index].choices[choice]
        if answer:
            self.emit("Chose", self.listener, (choice + 1) * ONE)
        if not answer or self._goes_on_after(answer.do):
            self._reach(after(self.pages, index, answer))

    def _context(self) -> Context:
        return Context(self.world, self.entity, self.listener)

    def _open_for(self, listener: int, index: int) -> None:
        if self.enabled and self.world.entities.is_active(self.entity):
            self.listener = listener
            self._reach(index)
            self.listener *= bool(self.number)

    def _reach(self, index: int) -> None:
        for _ in range(_MOST_SILENT_PAGES):
            if index >= len(self.pages):
                self.close()
                return
            page = self.pages[index]
            if page.if_ and not page.if_.value(self._context()):
                index += 1
                continue
            if not self.number:
                self.emit("Opened", self.listener)
            self._turn_to(index + 1)
            if not page.is_silent:
                self.emit("Paged", self.listener, self.number * ONE)
                self.world.play_sound(self.sound.file if self.sound else None)
            if not (self._goes_on_after(page.do) and page.is_silent):
                return
            index = after(self.pages, index)
        message = f"this dialogue passed {_MOST_SILENT_PAGES:,} pages at tick {self.world.tick} and showed none"
        node = self.part.nodes["pages"].value[self.number - 1]
        raise error(node.span, "endless-dialogue", message, 'its "goto" leads round in a loop; make an "if" end it')

    def _turn_to(self, number: int) -> None:
        self.number, self.shown_at, self.turn = number, self.world.tick, self.turn + 1
        self.world.note_change(self)

    def _goes_on_after(self, actions: ActionList) -> bool:
        """Runs them. They may close it, open another page, or take its entity away."""
        turn = self.turn
        with self.acting():
            run_actions(actions, self._context())
        if self.world.entities.row(self.entity) < 0:
            return False
        if not (self.enabled and self.world.entities.is_active(self.entity)):
            self.close()
        return self.turn == turn

    def face(self, context: Context) -> Face | None:
        if not self.number:
            return None
        world, page, context = self.world, self.pages[self.number - 1], self._context()
        width = self.width or max(64, min(_WIDEST, world.content.settings.view[0] - 2 * _GAP))
        backdrop, padding = self.box(True)
        sheet, frame = _portrait_of(page, self.portrait, self.frame)
        beside = (Icon(sheets.piece_of(sheet, frame, self.frame_size, world.content.settings)),) if sheet else ()
        room = max(1, width - 2 * padding - sum(icon.size(0)[0] + _GAP for icon in beside))
        speaker, text = (page.speaker or self.speaker).fill(context), page.text.fill(context)
        revealed = (world.tick - self.shown_at + 1) * self.speed // world.tick_rate if self.speed else len(text)
        words = [Lines(speaker, GOLD)] if speaker else []
        words += [Lines(text, revealed=min(len(text), revealed))] if text else []
        rows: list[Face] = [Grid((*beside, Grid(tuple(words), fixed=(room, 0))), 2, _GAP)] if words or beside else []
        for index in (offered := self.offered()):
            target = Target(self.entity, self.part.key, index, self.turn)
            rows.append(Key(target, page.choices[index].text.fill(context), self.button_color, align=0))
        if not offered:
            rows.append(Onward(revealed >= len(text), (world.tick - self.shown_at) * 3 // world.tick_rate % 2))
        return Grid(tuple(rows), 1, 3, padding, 0, (width, 0), backdrop)

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        if part.broken:
            return
        values = part.values
        if not values["pages"]:
            scope.problems.warn(
                part.span, "no-effect", "this Dialogue has nothing to say", 'give it "pages": ["Hello."]'
            )
            return
        sheets.check_sheet(part, "portrait", scope)
        nodes = part.nodes["pages"].value
        for page, node in zip(values["pages"], nodes, strict=True):
            if page.portrait or page.frame is not None:
                sheet, frame = _portrait_of(page, values["portrait"], values["frame"])
                sheets.check_frame(sheet, frame, values["frame_size"], node.value.get("frame", node).span, scope)
        check_pages(values["pages"], nodes, bool(values["cancel"].lines), scope.problems)


def _portrait_of(page: Page, sheet: Asset | None, frame: int | None) -> tuple[Asset | None, int | None]:
    """A page with a speaker of its own has only the portrait or the frame that it names."""
    if page.portrait or page.frame is not None:
        return page.portrait or sheet, page.frame
    return (None, None) if page.speaker else (sheet, frame)
