"""A scene's entities as a tree."""

from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QDropEvent, QIcon
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from tilewright.editor.icons import icon
from tilewright.editor.session import Session
from tilewright.project.editing.looks import prefab_swatch
from tilewright.project.editing.outline import Item, Outline

Places = tuple[int, ...]
_ICONS = {
    "DungeonGenerator": "dungeon",
    "Tilemap": "grid",
    "Camera": "camera",
    **dict.fromkeys(("Panel", "Button", "Bar", "Counter", "Dialogue", "Image"), "screen"),
    "Text": "text",
    "Sprite": "scene",
    "Script": "script",
    "SoundPlayer": "sound",
    "Wire": "wires",
    **dict.fromkeys(("Trigger", "Timer", "Spawner"), "bolt"),
}
_FAINT = QBrush(QColor("#8d8ba3"))


def icon_name(item: Item) -> str:
    kinds = {key.partition(":")[0] for key in item.components}
    return next((name for kind, name in _ICONS.items() if kind in kinds), "prefab" if item.prefab else "entity")


class _Row(QTreeWidgetItem):
    places: Places = ()
    look: object = None


class SceneTree(QTreeWidget):
    """Rows are changed only where they differ, so it keeps its place. Inherited and disabled ones are faint."""

    chosen = Signal(list)
    renamed = Signal(object, str)
    moved = Signal(object, object, object)
    """An entity's places, its new parent's, and those of the sibling that it goes before."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: dict[Places, _Row] = {}
        self._icons: dict[str, QIcon | None] = {}
        self._wanted = ""
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        self.setEditTriggers(QTreeWidget.EditTrigger.SelectedClicked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.itemSelectionChanged.connect(
            lambda: self.chosen.emit([row.places for row in self.selectedItems() if isinstance(row, _Row)])
        )
        self.itemChanged.connect(self._edited)

    def show_outline(self, outline: Outline | None) -> None:
        self.blockSignals(True)
        self.rows, self._icons = {}, {}
        self._match(self.invisibleRootItem(), outline.roots if outline else [])
        self.blockSignals(False)
        if self._wanted:
            self.narrow(self._wanted)

    def show_selection(self, selection: list[Places]) -> None:
        rows = [self.rows[places] for places in selection if places in self.rows]
        if {id(row) for row in rows} == {id(row) for row in self.selectedItems()}:
            return
        self.blockSignals(True)
        chosen = QItemSelection()
        for row in rows:
            chosen.select(index := self.indexFromItem(row), index)
        if rows:
            self.setCurrentItem(rows[-1], 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollToItem(rows[-1])
        self.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.blockSignals(False)

    def narrow(self, text: str) -> None:
        self._wanted = text
        found = [places for places, row in self.rows.items() if text.strip().casefold() in row.text(0).casefold()]
        shown = {places[:end] for places in found for end in range(1, len(places) + 1)}
        for places, row in self.rows.items():
            if row.isHidden() == (places in shown):
                row.setHidden(places not in shown)
        if text.strip():
            self.expandAll()

    def dropEvent(self, event: QDropEvent) -> None:
        target, held, where = self.itemAt(event.position().toPoint()), self.currentItem(), self.dropIndicatorPosition()
        parent: Places = ()
        before: Places | None = None
        if isinstance(target, _Row) and where == QTreeWidget.DropIndicatorPosition.OnItem:
            parent = target.places
        elif isinstance(target, _Row):
            parent = target.places[:-1]
            before = (*parent, target.places[-1] + (where == QTreeWidget.DropIndicatorPosition.BelowItem))
        # The file is what moves. Qt must not move the row as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        if isinstance(held, _Row):
            QTimer.singleShot(0, self, partial(self.moved.emit, held.places, parent, before))

    def _edited(self, row: QTreeWidgetItem) -> None:
        if isinstance(row, _Row):
            row.look = None
            QTimer.singleShot(0, self, partial(self.renamed.emit, row.places, row.text(0)))

    def _match(self, holder: QTreeWidgetItem, items: list[Item]) -> None:
        for index in reversed(range(len(items), holder.childCount())):
            holder.takeChild(index)
        rows = [row for index in range(holder.childCount()) if isinstance(row := holder.child(index), _Row)]
        new = [_Row() for _ in items[len(rows) :]]
        for row in new:
            row.setFlags(row.flags() | Qt.ItemFlag.ItemIsEditable)
        for row, item in zip([*rows, *new], items, strict=True):
            picture = self._icon_of(item)
            is_faint = item.namesake is not None or item.setting(("enabled",)).value is False
            if (look := (item.name, picture.cacheKey(), is_faint)) != row.look:
                row.look = look
                row.setText(0, item.name or "(no name)")
                row.setIcon(0, picture)
                row.setData(0, Qt.ItemDataRole.ForegroundRole, _FAINT if is_faint else None)
            row.places, self.rows[item.places] = item.places, row
            if item.children or row.childCount():
                self._match(row, item.children)
        holder.addChildren(list(new))

    def _icon_of(self, item: Item) -> QIcon:
        name, content = item.prefab or item.name * item.is_prefab, self._session.content
        if name and content and name not in self._icons:
            swatch = prefab_swatch(name, name, content.prefabs.get(name), content)
            self._icons[name] = self._session.pictures.icon(swatch, 16) if swatch.file else None
        return self._icons.get(name) or icon(icon_name(item))
