"""The page of a background: its layers by name, and a camera to drag over it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tilewright.core.content import Content
from tilewright.core.source import Source
from tilewright.core.world import World
from tilewright.editor import dialogs
from tilewright.editor.inspector.subject import Keyed
from tilewright.editor.pages.page import Page
from tilewright.editor.session import Session
from tilewright.editor.theme import theme
from tilewright.editor.views.game_view import GameView
from tilewright.editor.views.map_view import thin_pen
from tilewright.editor.widgets import action, column, row, tool_button, toolbar
from tilewright.formats.moondust.entries import Entry
from tilewright.modules import run_tick
from tilewright.modules.backgrounds.background import Background
from tilewright.modules.sprites.framing import Framing
from tilewright.project.backgrounds import VIEW
from tilewright.project.editing import backgrounds
from tilewright.timeline.staging import lone_loader, mended_world

_SECTION = Qt.ItemDataRole.UserRole
_VIEWS_IN_A_SECTION = (10, 2)
_FRAME_MILLISECONDS, _TICKS_A_FRAME = 33, 2


class _Scenery(GameView):
    """Dragging it moves the camera the other way."""

    dragged = Signal(QPointF)
    _held = QPointF()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit((self._held - event.position()) / self.scale())
        self._held = event.position()


class _Strip(QWidget):
    """The whole section, small, with the camera's frame in it."""

    def __init__(self, page: "BackgroundPage") -> None:
        super().__init__()
        self._page = page
        self.setFixedHeight(76)
        self.setCursor(Qt.CursorShape.SizeAllCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        (area, scale), camera = self._area(), self._page.camera
        with QPainter(self) as painter:
            painter.fillRect(area, QColor(theme().base))
            frame = QRectF(area.topLeft() + camera.topLeft() * scale, camera.size() * scale)
            painter.drawImage(frame, self._page.scenery.image)
            painter.setPen(thin_pen(theme().accent, 2))
            painter.drawRect(frame)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        area, scale = self._area()
        self._page.move_camera((event.position() - area.topLeft()) / scale - self._page.camera.center())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _area(self) -> tuple[QRectF, float]:
        section = self._page.section()
        scale = min((self.width() - 12) / section.width(), (self.height() - 12) / section.height())
        area = QRectF(QPointF(), section * scale)
        area.moveCenter(QRectF(self.rect()).center())
        return area, scale


class BackgroundPage(Page):
    side_title = "Layers"
    picture = "scene"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        is_in_a_game = session.content and session.workspace.found.in_game_folder
        width, height = session.content.settings.view if session.content and is_in_a_game else VIEW
        self.camera = QRectF(0, height * (_VIEWS_IN_A_SECTION[1] - 1), width, height)
        self.world: World | None = None
        self._entry: Entry | None = None
        self._hidden: set[str] = set()
        self.scenery, self.strip, self.layers = _Scenery(), _Strip(self), QListWidget()
        self.scenery.setCursor(Qt.CursorShape.OpenHandCursor)
        self.scenery.dragged.connect(self.move_camera)
        self.layers.currentRowChanged.connect(self._inspect)
        self.layers.itemChanged.connect(self._ticked)
        self.deeds = {"Delete": self._delete}
        self.side = QWidget()
        buttons = (
            tool_button("add", "Add a layer", self._choose_picture),
            tool_button("remove", "Delete it", self._delete),
        )
        column(self.side, row(None, *buttons, None, margin=4), self.layers)
        self.moving = action(self, "Let time run", None, "play", checked=True)
        self.as_played = action(self, "As in play, whatever tiled-in-editor says", self._draw, "camera", checked=False)
        column(self, toolbar(self.moving, self.as_played), self.banner, self.scenery, self.strip).setStretch(2, 1)
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.timeout.connect(self._advance)

    def section(self) -> QSizeF:
        return QSizeF(self.camera.width() * _VIEWS_IN_A_SECTION[0], self.camera.height() * _VIEWS_IN_A_SECTION[1])

    def move_camera(self, by: QPointF) -> None:
        room, corner = self.section() - self.camera.size(), self.camera.topLeft() + by
        self.camera.moveTo(max(0, min(room.width(), corner.x())), max(0, min(room.height(), corner.y())))
        self.pointed.emit(f"{self.camera.left():.0f}, {self.camera.top():.0f}")
        self._draw()

    def text_changed(self) -> None:
        self._entry = entry = backgrounds.read_background_file(
            Source(self.file, self.session.workspace.text(self.file))
        )
        chosen = self.layers.currentItem().data(_SECTION) if self.layers.currentItem() else None
        self.layers.blockSignals(True)
        self.layers.clear()
        rows = [key for key in ("image", "second-image") if entry.is_legacy and entry.header[key]]
        names = {"": "The whole background"} | {key: f"{key}: {entry.header[key]}" for key in rows}
        for key, name in (names | {one.section.name: one["name"] for one in entry.layers}).items():
            item = QListWidgetItem(name, self.layers)
            item.setData(_SECTION, key)
            if key:
                item.setCheckState(Qt.CheckState.Unchecked if key in self._hidden else Qt.CheckState.Checked)
            if key in (chosen, ""):
                self.layers.setCurrentItem(item)
        self.layers.blockSignals(False)
        self._inspect()
        self.later(lone_loader(self.session.workspace, self.file), self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _inspect(self) -> None:
        if entry := self._entry:
            chosen = self.layers.currentItem().data(_SECTION) if self.layers.currentItem() else ""
            settings = next((one for one in entry.layers if one.section.name == chosen), entry.header)
            section, file = settings.section.name, self.file
            given = {
                name: (backgrounds.shown(settings[name], name), node.span) for name, node in settings.nodes.items()
            }
            fields = backgrounds.fields_of(entry, settings)
            self.form.inspect(
                Keyed(
                    self.session,
                    file,
                    f"[{section}]",
                    fields,
                    given,
                    lambda draft, key, value: backgrounds.set_background_key(draft, file, section, key, value),
                )
            )

    def _show(self, content: Content) -> None:
        self.world = mended_world(content, content.settings.start)
        for background in self.world.active(Background):
            background.section = (0, 0, int(self.section().width()), int(self.section().height()))
        self._draw()

    def _ticked(self, item: QListWidgetItem) -> None:
        (self._hidden.discard if item.checkState() == Qt.CheckState.Checked else self._hidden.add)(item.data(_SECTION))
        self._draw()

    def _advance(self) -> None:
        if self.world and self.moving.isChecked():
            for _ in range(_TICKS_A_FRAME):
                run_tick(self.world, ())
            self._draw()

    def _draw(self) -> None:
        if not (self.world and self._entry):
            return
        for background in self.world.active(Background):
            hidden = {
                number
                for name in self._hidden
                for number, layer in enumerate(background.record.layers)
                if name in (layer.section, layer.name)
            }
            for number in range(len(background.record.layers)):
                background.steer(number, shown=False if number in hidden else None)
        size, origin = self.camera.size().toSize(), self.camera.topLeft().toPoint()
        self.scenery.show_world(
            self.world,
            Framing((size.width(), size.height()), None, (origin.x(), origin.y()), bare=not self.as_played.isChecked()),
        )
        self.strip.update()

    def _choose_picture(self) -> None:
        def add(image: str) -> None:
            name = self.session.edit("Add Layer", lambda draft: backgrounds.add_layer(draft, self.file, image))
            for item in map(self.layers.item, range(self.layers.count())):
                if item.data(_SECTION) == name:
                    self.layers.setCurrentItem(item)

        choices = self.form.choices
        dialogs.choose(
            self, "Add Layer", dict.fromkeys(choices.of(backgrounds.LayerPicture()) if choices else (), ""), add
        )

    def _delete(self) -> None:
        if self.layers.currentRow() > 0:
            section = self.layers.currentItem().data(_SECTION)
            self.session.edit("Delete Layer", lambda draft: backgrounds.delete_layer(draft, self.file, section))
