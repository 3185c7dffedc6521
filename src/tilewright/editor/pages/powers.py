"""The page of a powers.txt: a form for each power, beside a preview that casts it over and over."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tilewright.core.problems import ContentError, Problems, Refused
from tilewright.core.source import Source
from tilewright.editor.inspector.subject import Keyed, Subject
from tilewright.editor.pages.page import Page
from tilewright.editor.session import Session
from tilewright.editor.views.game_view import GameView
from tilewright.editor.widgets import column, row, tool_button
from tilewright.formats.flare.power_file import Written, read_power_file
from tilewright.project.editing import powers
from tilewright.timeline.showing import NoSuchPower, Showing, show_power

_ID = Qt.ItemDataRole.UserRole
_FRAME_MILLISECONDS, _FRAMES_A_SECOND = 33, 30


class PowersPage(Page):
    side_title = "Powers"
    picture = "bolt"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self.power: int | None = None
        self.showing: Showing | None = None
        self._written: dict[int, Written] = {}
        self.preview, self.names = GameView(), QListWidget()
        self.names.currentItemChanged.connect(lambda item: item and self._choose(item.data(_ID)))
        self.deeds = {"Duplicate": lambda: self._add(self.power), "Delete": self._delete}
        buttons = (
            tool_button("add", "Add a power", lambda: self._add(None)),
            tool_button("copy", "Duplicate it", self.deeds["Duplicate"]),
            tool_button("remove", "Delete it", self._delete),
        )
        self.side = QWidget()
        column(self.side, row(None, *buttons, None, margin=4), self.names)
        column(self, self.banner, self.preview).setStretch(1, 1)
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.timeout.connect(self._advance)

    def text_changed(self) -> None:
        self._written = read_power_file(Source(self.file, self.session.workspace.text(self.file)), Problems())
        numbers, top = sorted(self._written), self.names.verticalScrollBar().value()
        self.names.blockSignals(True)
        self.names.clear()
        for number in numbers:
            name = self._written[number].get("name")
            QListWidgetItem(f"{number}  {name.value if name else ''}", self.names).setData(_ID, number)
        power = self.power if self.power in numbers else next(iter(numbers), None)
        self.names.setCurrentRow(-1 if power is None else numbers.index(power))
        self.names.verticalScrollBar().setValue(top)
        self.names.blockSignals(False)
        self._choose(power)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _choose(self, power: int | None) -> None:
        if power != self.power:
            self.form.finish_typing()
        self.power, workspace, file = power, self.session.workspace, self.file
        if power is None:
            self.form.inspect(Subject(self.session, "There is no power yet. Add one with +."))
            return
        given = {
            key: (list(node.value) if isinstance(node.value, tuple) else node.value, node.span)
            for key, node in self._written[power].items()
        }
        self.form.inspect(
            Keyed(
                self.session,
                file,
                f"Power {power}",
                powers.POWER_FIELDS,
                given,
                lambda draft, key, value: powers.set_power_key(draft, file, power, key, value),
            )
        )
        laid_over = workspace.laid_over()

        def rehearse() -> Showing:
            with laid_over:
                try:
                    return show_power(
                        workspace.root / file, str(power), seed=None, settings=(), mods=(), trust=workspace.trust
                    )
                except NoSuchPower as failure:
                    raise Refused("unknown-power", "it cannot be shown", str(failure)) from None

        self.later(rehearse, self._begin)

    def _begin(self, showing: Showing) -> None:
        self.showing = showing
        self._advance()

    def _advance(self) -> None:
        if self.showing is None:
            return
        run = self.showing.opened.run
        try:
            if run.world.tick >= self.showing.end:
                run.seek(run.first_tick)
            for _ in range(max(1, run.world.tick_rate // _FRAMES_A_SECOND)):
                run.redo() if run.world.tick < run.last_tick else run.step()
            self.preview.show_world(run.world)
        except ContentError as failure:
            self.showing = None
            self.tell_of(failure)

    def _add(self, like: int | None) -> None:
        if (
            number := self.session.edit("Add Power", lambda draft: powers.add_power(draft, self.file, like))
        ) is not None:
            self.names.setCurrentRow(sorted(self._written).index(number))

    def _delete(self) -> None:
        if (power := self.power) is not None:
            self.session.edit("Delete Power", lambda draft: powers.delete_power(draft, self.file, power))
