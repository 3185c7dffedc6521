"""The page of the running game."""

import time

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tilewright.core.commands import Command, Down, Up
from tilewright.core.problems import ContentError
from tilewright.editor.inspector.live import LiveEntity
from tilewright.editor.pages.page import Page
from tilewright.editor.playing import Playing
from tilewright.editor.theme import THEMES
from tilewright.editor.views.game_view import GameView
from tilewright.editor.views.map_view import thin_pen
from tilewright.editor.widgets import action, column, label, row, search_box, toolbar
from tilewright.modules.sprites.picking import Boxes
from tilewright.player.devices import Devices
from tilewright.project.controls import KEYS
from tilewright.timeline.run import Run

_QT_NAMES = {
    "Return": "Enter",
    "Equal": "Equals",
    "BracketLeft": "LeftBracket",
    "BracketRight": "RightBracket",
    "QuoteLeft": "Grave",
}
_QT_NAMES |= {
    "Shift": "LeftShift",
    "Control": "LeftCtrl",
    "Alt": "LeftAlt",
    "Meta": "LeftSuper",
    "Enter": "KeypadEnter",
}
_KEY_NAMES = {
    key.value: ours for name, key in Qt.Key.__members__.items() if (ours := _QT_NAMES.get(name[4:], name[4:])) in KEYS
}
_BUTTONS = {
    Qt.MouseButton.LeftButton: "left",
    Qt.MouseButton.MiddleButton: "middle",
    Qt.MouseButton.RightButton: "right",
}
_ENTITY = Qt.ItemDataRole.UserRole
_MOST_LISTED = 500
_SECONDS_BETWEEN_LOOKS = 0.15


class _Screen(GameView):
    """While the game runs, keys and clicks are its own. A click inspects if it is paused, or with Alt."""

    def __init__(self, page: "PlayPage", playing: Playing, run: Run) -> None:
        super().__init__()
        self._page, self._playing = page, playing
        self._devices = Devices(run.world.content.settings, self.to_view)
        self._down: set[str] = set()
        playing.aims = lambda: self._devices.aims(self.view) if self.view else []
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def event(self, event: QEvent) -> bool:
        is_tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab and not self._playing.is_paused
        if is_tab and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self.keyPressEvent(event)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and (name := _KEY_NAMES.get(event.key())):
            self._down.add(name)
            self._steer(self._devices.key(name, True))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and (name := _KEY_NAMES.get(event.key())):
            self._down.discard(name)
            self._steer(self._devices.key(name, False))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        while self._down:
            self._steer(self._devices.key(self._down.pop(), False))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self._playing.is_paused
            or self._page.inspecting.isChecked()
            or event.modifiers() & Qt.KeyboardModifier.AltModifier
        ):
            self._page.choose(self._entity_at(event.position()))
        else:
            self._mouse(event, _BUTTONS.get(event.button()), True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._mouse(event, _BUTTONS.get(event.button()), False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse(event, None, False)

    def draw_over(self, painter: QPainter) -> None:
        view, entity = self.view, self._page.entity
        if view and entity and (row := view.world.entities.row(entity)) >= 0:
            left, top, right, bottom = Boxes(view).edges[row]
            corners = (
                QPointF(x - view.left, y - view.top) * self.scale() + self.picture_area().topLeft()
                for x, y in ((left, top), (right, bottom))
            )
            painter.setPen(thin_pen(THEMES["dark"].accent, 2))
            painter.drawRect(QRectF(*corners))

    def _entity_at(self, point: QPointF) -> int:
        if (view := self.view) is None:
            return 0
        boxes, (x, y) = Boxes(view), self.to_view((point.x(), point.y()))
        rows = boxes.rows_in(x + view.left, y + view.top, x + view.left, y + view.top)
        return int(boxes.ids[rows[0]]) if len(rows) else 0

    def _mouse(self, event: QMouseEvent, button: str | None, is_down: bool) -> None:
        if self.view:
            self._steer(
                self._devices.mouse(
                    (round(event.position().x()), round(event.position().y())), button, is_down, self.view
                )
            )

    def _steer(self, commands: list[Command]) -> None:
        if Down(1, "pause") in commands:
            self._playing.set_paused(not self._playing.is_paused)
        else:
            self._playing.steer([command for command in commands if command != Up(1, "pause")])


class PlayPage(Page):
    side_title = "Running"
    picture = "play"

    def __init__(self, playing: Playing, run: Run) -> None:
        super().__init__(playing.session, "")
        self._playing, self._run = playing, run
        self.entity = 0
        self._listed: object = None
        self._looked_at = 0.0
        self.inspecting = action(self, "Clicks inspect, even while it runs", None, "picker", checked=False)
        self.screen_view, self.names = _Screen(self, playing, run), QListWidget()
        self.names.setUniformItemSizes(True)
        self.search = search_box("Filter entities", lambda _: self._list())
        self.names.currentItemChanged.connect(lambda item: item and self.choose(item.data(_ENTITY)))
        self.side = QWidget()
        column(self.side, row(None, self.search, margin=4), self.names)
        hint = label("  Pause, or hold Alt, and click an entity to inspect it. Nothing here changes the scene.", "dim")
        column(self, toolbar(self.inspecting, hint), self.banner, self.screen_view).setStretch(2, 1)
        self.setFocusProxy(self.screen_view)
        self.form.inspect(LiveEntity(playing, 0))
        playing.moved.connect(self.follow)

    def choose(self, entity: int) -> None:
        self.form.finish_typing()
        self.entity = entity
        self.form.inspect(LiveEntity(self._playing, entity))
        self._listed = None
        self._list()
        self.screen_view.update()

    def catch_up(self) -> None:
        self.follow()

    def follow(self) -> None:
        playing = self._playing
        if playing.run is not self._run or not self.isVisible():
            return
        self.screen_view.show_world(self._run.world, None, playing.part)
        self.tell_of(ContentError(*playing.failure)) if playing.failure else self.banner.tell("")
        if playing.is_paused or time.monotonic() - self._looked_at > _SECONDS_BETWEEN_LOOKS:
            self._looked_at = time.monotonic()
            self.form.refresh()
            self._list()

    def _list(self) -> None:
        entities, wanted = self._run.world.entities, self.search.text().strip().casefold()
        if (listed := (id(entities), entities.version, wanted)) == self._listed:
            return
        self._listed = listed
        ids = entities.all()
        if wanted:
            names = [name for name in entities.pools["name"].values if name and wanted in name.casefold()]
            ids = sorted(entity for name in names for entity in entities.named(name))
        rows = [
            (0, "Game"),
            *((one, f"{entities.value(one, 'name') or 'Entity'}  #{one}") for one in ids[:_MOST_LISTED]),
        ]
        self.names.blockSignals(True)
        while self.names.count() > len(rows):
            self.names.takeItem(self.names.count() - 1)
        self.names.setCurrentRow(-1)
        for index, (entity, text) in enumerate(rows):
            item = self.names.item(index) or QListWidgetItem(self.names)
            if item.text() != text:
                item.setText(text)
                item.setData(_ENTITY, entity)
            if entity == self.entity:
                self.names.setAutoScroll(False)
                self.names.setCurrentRow(index)
        self.names.setAutoScroll(True)
        self.names.blockSignals(False)
