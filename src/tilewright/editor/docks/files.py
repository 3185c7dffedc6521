"""The game's files, with thumbnails."""

import posixpath
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QFileDialog, QTreeWidget, QTreeWidgetItem, QWidget

from tilewright.editor import dialogs
from tilewright.editor.icons import icon
from tilewright.editor.pages.choosing import page_class
from tilewright.editor.pictures import fitted, image_of
from tilewright.editor.session import Session
from tilewright.editor.sounds import preview_sound
from tilewright.editor.views.map_view import PREFAB_DATA
from tilewright.editor.widgets import Offer, column, pop_up, row, search_box, tool_button
from tilewright.modules.sprites.framing import Framing
from tilewright.paint.studio import Studio
from tilewright.project.documents import name_of
from tilewright.project.editing import starters
from tilewright.project.editing.choices import PICTURES, SOUNDS
from tilewright.project.editing.easel import Swatch
from tilewright.project.editing.looks import prefab_swatch
from tilewright.project.editing.outline import files_of
from tilewright.project.editing.renaming import rename_file
from tilewright.timeline.staging import mended_world

_NAME = Qt.ItemDataRole.UserRole
_SIDE = 24
_OPEN_AT_FIRST = ("scenes", "prefabs")
_MOST_IN_A_THUMBNAIL = 1_000


class _Tree(QTreeWidget):
    """Prefabs can be dragged out of it, and files from elsewhere into it."""

    def __init__(self, panel: "FilePanel") -> None:
        super().__init__()
        self._panel = panel
        self.setHeaderHidden(True)
        self.setIconSize(QSize(_SIDE, _SIDE))
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setDragDropMode(QTreeWidget.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        if items[0].data(0, _NAME) in files_of(self._panel.session.workspace, "prefabs").values():
            data.setData(PREFAB_DATA, name_of(items[0].data(0, _NAME)).encode())
        return data

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls())

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        self._panel.bring_in([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()])


class FilePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.tree = session, _Tree(self)
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._names: list[str] = []
        self._to_draw: list[str] = []
        self._drawn: dict[str, bytes | None] = {}
        self._search = search_box("Filter files", lambda _: self._narrow())
        adder = tool_button("add", "New file", lambda: pop_up(self, self.new_offers()))
        column(self, row(None, adder, self._search, gap=2, margin=4), self.tree)
        self.tree.itemActivated.connect(lambda item: self._open(item.data(0, _NAME)))
        self.tree.itemExpanded.connect(lambda: self._redraw())
        self.tree.customContextMenuRequested.connect(self._offer)
        self._artist = QTimer(self, interval=5)
        self._artist.timeout.connect(self._draw_some)
        session.changed.connect(self.refresh)
        session.loaded.connect(self._redraw)
        self.refresh()

    def refresh(self) -> None:
        workspace = self.session.workspace
        if (names := workspace.names()) != self._names:
            self._rebuild(names)
        for name in names:
            if self.rows[name].text(0) != (text := posixpath.basename(name) + " •" * (name in workspace.unsaved)):
                self.rows[name].setText(0, text)

    def new_offers(self) -> list[Offer]:
        def ask(sort: str) -> None:
            dialogs.ask_text(
                self, f"New {sort.title()}", f"The new {sort}'s name:", "", lambda name: create(sort, name)
            )

        def create(sort: str, name: str) -> None:
            if file := self.session.edit(f"New {sort.title()}", lambda draft: starters.create_file(draft, sort, name)):
                self.session.wanted.emit(file, 0, 0)

        offers: list[Offer] = [
            (f"New {sort.title()}…", partial(ask, sort)) for sort in starters.SORTS if sort != "powers"
        ]
        return [*offers, ("New powers.txt", lambda: create("powers", "powers")), ("Import…", self._choose_imports)]

    def bring_in(self, paths: list[str]) -> None:
        self.session.edit("Import", lambda draft: [starters.import_file(draft, Path(path)) for path in paths])

    def _choose_imports(self) -> None:
        dialog = QFileDialog(self, "Import", fileMode=QFileDialog.FileMode.ExistingFiles)
        dialog.filesSelected.connect(self.bring_in)
        dialog.open()

    def _rebuild(self, names: list[str]) -> None:
        was_open = {name: item.isExpanded() for name, item in self.rows.items()}
        self.tree.clear()
        self._names, self.rows, self._drawn = names, {}, {}
        for name in sorted(names, key=lambda name: ("/" not in name, name.casefold())):
            parts, holder = name.split("/"), self.tree.invisibleRootItem()
            for end in range(1, len(parts) + 1):
                if (way := "/".join(parts[:end])) not in self.rows:
                    self.rows[way] = QTreeWidgetItem(holder, [parts[end - 1]])
                    self.rows[way].setData(0, _NAME, way)
                    self.rows[way].setIcon(0, icon("folder" if way != name else "file"))
                    self.rows[way].setExpanded(was_open.get(way, way.lower() in _OPEN_AT_FIRST))
                holder = self.rows[way]
        self._narrow()

    def _narrow(self) -> None:
        wanted = self._search.text().strip().casefold()
        found = [name.split("/") for name in self._names if wanted in name.casefold()]
        shown = {"/".join(parts[:end]) for parts in found for end in range(1, len(parts) + 1)}
        for name, item in self.rows.items():
            item.setHidden(name not in shown)
        if wanted:
            self.tree.expandAll()
        self._redraw()

    def _redraw(self) -> None:
        self._to_draw = self._names[::-1]
        self._artist.start()

    def _draw_some(self) -> None:
        """A few at a time, and only those in open folders, so that a large game opens at once."""
        for _ in range(8):
            if not self._to_draw:
                self._artist.stop()
                return
            name = self._to_draw.pop()
            holder = self.rows[name].parent()
            if (holder is None or holder.isExpanded()) and (picture := self._thumbnail(name)):
                self.rows[name].setIcon(0, picture)

    def _thumbnail(self, name: str) -> QIcon | None:
        session, content, stem = self.session, self.session.content, name_of(name)
        if name.lower().endswith(PICTURES):
            return session.pictures.icon(Swatch("", name, name), _SIDE)
        if content and name.lower().startswith("prefabs/"):
            swatch = prefab_swatch(stem, stem, content.prefabs.get(stem), content)
            return session.pictures.icon(swatch, _SIDE) if swatch.file else icon("prefab")
        roots = content.scenes.get(stem) if content and name.lower().startswith("scenes/") else None
        if content and roots and sum(root.size for root in roots) < _MOST_IN_A_THUMBNAIL:
            # A scene is drawn again only once it is saved, since that takes as long as opening it.
            if name in self._drawn and (
                name in session.workspace.unsaved or self._drawn[name] == session.workspace.data(name)
            ):
                return None
            self._drawn[name] = session.workspace.data(name)
            try:
                studio = Studio(mended_world(content, stem))
                return fitted(image_of(studio, studio.view(Framing(bare=True))), _SIDE)
            except Exception:  # drawing counts on the checks having passed
                return icon("scene")
        return icon("sound" if name.lower().endswith(SOUNDS) else page_class(session.workspace, name).picture)

    def _open(self, name: str) -> None:
        if name.lower().endswith(SOUNDS):
            preview_sound(self.session, None, name)
        elif name in self._names:
            self.session.wanted.emit(name, 0, 0)

    def _offer(self) -> None:
        session, item = self.session, self.tree.currentItem()
        name = item.data(0, _NAME) if item else ""

        def rename(new: str) -> None:
            session.edit(f"Rename {name}", lambda draft: rename_file(draft, name, new))

        own: list[Offer | None] = [
            ("Open", lambda: self._open(name)),
            ("Open as Text", lambda: session.wanted.emit(name, 1, 1)),
            (
                "Rename…",
                lambda: dialogs.ask_text(
                    self, "Rename", "Its new path. What refers to it is changed too.", name, rename
                ),
            ),
            ("Delete", lambda: session.edit(f"Delete {name}", lambda draft: draft.write(name, None))),
            None,
        ]
        pop_up(self, [*own * (name in self._names), *self.new_offers()])
