"""The Inspector: a card for each section of a subject, and a line for each row."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QSizePolicy, QToolButton, QWidget

from tilewright.core.kinds import Kind
from tilewright.editor.icons import icon
from tilewright.editor.inspector.line import Line
from tilewright.editor.inspector.subject import Section, Subject
from tilewright.editor.pictures import Pictures
from tilewright.editor.sounds import preview_sound
from tilewright.editor.values.base import ValueEditor
from tilewright.editor.values.registry import editor_class
from tilewright.editor.widgets import (
    column,
    discard,
    label,
    literal,
    plain_tip,
    pop_up,
    push_button,
    row,
    search_box,
    tool_button,
)
from tilewright.project.editing.choices import Choices

_MOST_CARDS = 60


class Form(QWidget):
    """It keeps the cards that it has made, so that going from one entity to a like one only changes values."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.subject = subject
        self.unfolded: dict[tuple[str, str], bool] = {}
        self._cards: dict[object, Card] = {}
        self.shown: list[Card] = []
        self._choices: Choices | None = None
        self.search = search_box("Filter properties", lambda _: self.refresh())
        self._hint, self._about = label("", "dim", wraps=True), label("", "dim", wraps=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._about.setFixedHeight(4 * self.fontMetrics().height())
        self.footer = push_button("", lambda: (offer := self.subject.footer()) and offer[1](), "add")
        inside = QWidget()
        self._lines = column(inside, self._hint, self.footer, None, gap=4, margin=4)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(inside)
        inside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column(self, row(None, self.search, margin=4), self.scroller, row(None, self._about, margin=4))
        self.refresh()

    @property
    def pictures(self) -> Pictures:
        return self.subject.session.pictures

    @property
    def choices(self) -> Choices | None:
        self._choices = self._choices or self.subject.choices()
        return self._choices

    def play_sound(self, kind: Kind[Any], written: str) -> None:
        preview_sound(self.subject.session, kind, written)

    def make_room(self, editor: QWidget) -> None:
        holder = editor.parentWidget()
        while holder and not isinstance(holder, Line):
            holder = holder.parentWidget()
        if isinstance(holder, Line):
            holder.place_input()

    def editor_class(self, kind: Kind[Any], value: Any) -> type[ValueEditor]:
        return editor_class(kind, value)

    def inspect(self, subject: Subject) -> None:
        self.subject = subject
        self.refresh()

    def finish_typing(self) -> None:
        """So that it goes to the subject that it was meant for."""
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus):
            focus.clearFocus()

    def line(self, *keys: str) -> "Line | None":
        return next((card.lines[keys] for card in self.shown if keys in card.lines), None)

    def refresh(self) -> None:
        self._choices, shown = None, []
        wanted = self.search.text().replace(" ", "").casefold()
        for section in self.subject.sections():
            key = (section.keys, *((one.keys, id(one.field.kind), one.state == "live") for one in section.rows))
            card = self._cards[key] = self._cards.pop(key) if key in self._cards else Card(self, section)
            shown.append((card, section))
        if [card for card, _ in shown] != self.shown:
            self._arrange([card for card, _ in shown])
        for card, section in shown:
            card.show_section(section, wanted)
        footer = self.subject.footer()
        self.footer.setText(literal(footer[0]) if footer else "")
        self.footer.setVisible(bool(footer))
        self._hint.setText(self.subject.hint)
        self._hint.setVisible(bool(self.subject.hint))

    def explain(self, text: str) -> None:
        self._about.setText(text)

    def _arrange(self, cards: "list[Card]") -> None:
        for card in self.shown:
            self._lines.removeWidget(card)
            if card not in cards:
                card.hide()
        for index, card in enumerate(cards):
            self._lines.insertWidget(1 + index, card)
        self.shown = cards
        for key in list(self._cards)[: -max(_MOST_CARDS, len(cards))]:
            discard(self._cards.pop(key))


class Card(QWidget):
    """A group's lines are made when it is first unfolded. It starts so if it has a value that was set."""

    def __init__(self, form: Form, section: Section) -> None:
        super().__init__(form.scroller.widget())
        self._form, self.section, self._wanted = form, section, ""
        self.lines: dict[tuple[str, ...], Line] = {}
        self._groups: dict[str, tuple[QToolButton, QWidget]] = {}
        self.menu_button = tool_button("more", "More", lambda: pop_up(self, form.subject.section_offers(self.section)))
        self._problem = label("", "problem", wraps=True)
        lines = column(self, gap=1)
        for group in dict.fromkeys(["", *(one.field.group for one in section.rows)]):
            button, body = QToolButton(), QWidget()
            button.setObjectName("group" if group else "heading")
            button.setText(literal(group))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _=False, group=group: self._fold(group))
            column(body, gap=2)
            lines.addLayout(line := row(None, button, *[self.menu_button] * (not group), gap=0))
            line.setStretch(0, 1)
            if not group:
                lines.addWidget(self._problem)
            lines.addWidget(body)
            self._groups[group] = button, body

    def show_section(self, section: Section, wanted: str) -> None:
        self.section, self._wanted = section, wanted
        subject, heading = self._form.subject, self._groups[""][0]
        heading.setText(literal(section.title))
        heading.setToolTip(plain_tip(section.doc))
        self.menu_button.setVisible(bool(subject.section_offers(section)))
        problem = subject.problem_in(section.span, is_whole=False)
        self._problem.setText(f"{problem.message}; {problem.help}" if problem else "")
        self._problem.setVisible(bool(problem))
        has_any = not wanted
        for group, (button, body) in self._groups.items():
            rows = [one for one in section.rows if one.field.group == group]
            matching = {one.keys for one in rows if wanted in (section.title + one.title).replace(" ", "").casefold()}
            is_open = bool(matching) if wanted else self._is_open("") and self._is_open(group)
            has_any |= is_open
            button.setIcon(icon("down" if is_open else "right"))
            button.setVisible(not group or (is_open if wanted else self._is_open("")))
            body.setVisible(is_open)
            for one in rows if is_open else ():
                if one.keys not in self.lines:
                    self.lines[one.keys] = Line(self._form, one)
                    body.layout().addWidget(self.lines[one.keys])  # type: ignore[union-attr]
                self.lines[one.keys].setVisible(one.keys in matching)
                self.lines[one.keys].show_row(one)
        self.setVisible(has_any)

    def _place(self, group: str) -> tuple[str, str]:
        return self.section.keys[-1].partition(":")[0] if self.section.keys else "", group

    def _is_open(self, group: str) -> bool:
        unfolded, place = self._form.unfolded, self._place(group)
        if not group or any(
            one.field.group == group and one.state not in ("default", "playing") for one in self.section.rows
        ):
            unfolded.setdefault(place, True)
        return unfolded.get(place, False)

    def _fold(self, group: str) -> None:
        self._form.unfolded[self._place(group)] = not self._is_open(group)
        self.show_section(self.section, self._wanted)
