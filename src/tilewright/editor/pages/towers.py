"""The page of a tower-defence map: its routes and buildable cells, over a table of its waves."""

import json
import posixpath
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCompleter,
    QHeaderView,
    QLineEdit,
    QSplitter,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from tilewright.core.content import Content
from tilewright.editor.inspector.subject import Keyed
from tilewright.editor.pages.page import Page
from tilewright.editor.session import Session
from tilewright.editor.values.simple import parsed
from tilewright.editor.views.map_view import MapView
from tilewright.editor.views.view_bar import view_actions
from tilewright.editor.widgets import action, column, plain_tip, push_button, row, toolbar
from tilewright.formats.towers.places import TILEMAPS, key_of
from tilewright.project.editing import waves
from tilewright.project.editing.draft import Draft
from tilewright.timeline.staging import lone_loader, mended_world

_KEYS = list(waves.COLUMNS)
_TITLES = ["Enemy", "Amount", "Health", "Speed", "Reward", "Delay (ms)", "Interval (ms)", "Route"]


class _Cells(QStyledItemDelegate):
    def __init__(self, table: QTableWidget, session: Session) -> None:
        super().__init__(table)
        self._session = session

    def createEditor(self, parent: QWidget, option: object, index: object) -> QWidget:
        field, content = QLineEdit(parent), self._session.content
        if content and not index.column():  # type: ignore[attr-defined]
            field.setCompleter(
                QCompleter(sorted(content.prefabs), field, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
            )
        return field


class TowerMapPage(Page):
    """`file` is the map's properties.json."""

    picture = "dungeon"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self._folder = posixpath.dirname(file)
        self._groups: list[tuple[int, int]] = []
        self._first_route = 0
        self.view, self.table = MapView(), QTableWidget(0, len(_KEYS))
        self.view.shows_routes, self.view.shows_grid = True, False
        self.view.pointed.connect(self.pointed)
        self.table.setHorizontalHeaderLabels(_TITLES)
        for index, doc in enumerate(waves.COLUMNS.values()):
            self.table.horizontalHeaderItem(index).setToolTip(plain_tip(doc))  # type: ignore[union-attr]
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.setItemDelegate(_Cells(self.table, session))
        self.table.itemChanged.connect(self._edited)
        self.deeds = {"Duplicate": self._add_group, "Delete": self._delete_group}
        buttons = (
            push_button("Add Wave", self._add_wave, "add"),
            push_button("Add Group", self._add_group, "copy"),
            push_button("Delete Group", self._delete_group, "remove"),
        )
        lower, halves = QWidget(), QSplitter(Qt.Orientation.Vertical)
        column(lower, row(None, *buttons, None, margin=4), self.table)
        halves.addWidget(self.view)
        halves.addWidget(lower)
        halves.setSizes([600, 360])
        routes = action(self, "Routes and buildable cells", self._toggle_routes, "wires", "W", checked=True)
        paint = action(self, "Paint its tiles and routes", self._open_tiles, "brush")
        column(self, toolbar(*view_actions(self.view), routes, None, paint), self.banner, halves).setStretch(2, 1)

    def text_changed(self) -> None:
        root, file = self.session.workspace.parsed(self.file), self.file
        groups = waves.groups_of(root)
        self._groups = [(wave, group) for wave, group, _ in groups]
        self.table.blockSignals(True)
        self.table.setRowCount(len(groups))
        self.table.setVerticalHeaderLabels(["" if group else f"Wave {wave + 1}" for wave, group in self._groups])
        for at, (_, _, node) in enumerate(groups):
            for index, key in enumerate(_KEYS):
                value = found.plain() if (found := waves.member(node, key)) else ""
                text = value if isinstance(value, str) else json.dumps(value)
                if item := self.table.item(at, index):
                    item.setText(text)
                else:
                    self.table.setItem(at, index, QTableWidgetItem(text))
        self.table.blockSignals(False)
        given = {key: (one.plain(), one.span) for key in waves.MAP_FIELDS if (one := waves.member(root, key))}
        self.form.inspect(
            Keyed(
                self.session,
                file,
                key_of(self._folder),
                waves.MAP_FIELDS,
                given,
                lambda draft, key, value: waves.set_map_key(draft, file, key, value),
            )
        )
        self.later(lone_loader(self.session.workspace, self._folder), self._show)

    def _show(self, content: Content) -> None:
        key = key_of(self._folder)
        if key in content.tower_maps:
            self._first_route = min(content.tower_maps[key].routes, default=0)
            self.view.show_world(mended_world(content, key))

    def _edit(self, label: str, deed: Callable[[Draft, str, int, int], None]) -> None:
        if self._groups:
            place = self._groups[self.table.currentRow()]
            self.session.edit(label, lambda draft: deed(draft, self.file, *place))

    def _edited(self, item: QTableWidgetItem) -> None:
        (wave, group), key, text = self._groups[item.row()], _KEYS[item.column()], item.text().strip()
        value = None if not text else text if key == "type" else parsed(text)
        self.session.edit(f"Set {key}", lambda draft: waves.set_group_key(draft, self.file, wave, group, key, value))

    def _add_wave(self) -> None:
        after = self._groups[self.table.currentRow()][0] if self._groups else None
        self.session.edit("Add Wave", lambda draft: waves.add_wave(draft, self.file, after, self._first_route))

    def _add_group(self) -> None:
        self._edit("Add Group", waves.add_group)

    def _delete_group(self) -> None:
        self._edit("Delete Group", waves.delete_group)

    def _toggle_routes(self) -> None:
        self.view.shows_routes = not self.view.shows_routes
        self.view.update()

    def _open_tiles(self) -> None:
        names = {name.lower(): name for name in self.session.workspace.names()}
        for name in filter(None, (names.get(f"{self._folder}/{leaf}".lower()) for leaf in TILEMAPS)):
            self.session.wanted.emit(name, 0, 0)
            return
