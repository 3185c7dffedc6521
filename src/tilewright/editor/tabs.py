"""The open pages."""

import posixpath

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from tilewright.editor.icons import icon
from tilewright.editor.pages.choosing import page_class
from tilewright.editor.pages.page import Page
from tilewright.editor.pages.text import TextPage
from tilewright.editor.session import Session
from tilewright.editor.widgets import literal, plain_tip, tool_button


class Tabs(QTabWidget):
    """Closing one loses nothing, since what is unsaved is the workspace's."""

    added = Signal(object)
    removed = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(documentMode=True, movable=True)
        self._session = session
        self.tabBar().setDrawBase(False)
        session.wanted.connect(self.open_file)
        session.changed.connect(self._follow)
        session.loaded.connect(self._follow)
        self.currentChanged.connect(lambda: self.page and self.page.catch_up())

    @property
    def page(self) -> Page | None:
        page = self.currentWidget()
        return page if isinstance(page, Page) else None

    def pages(self) -> list[Page]:
        return [page for index in range(self.count()) if isinstance(page := self.widget(index), Page)]

    def open_file(self, file: str, line: int = 0, column: int = 0) -> None:
        """With a line, as text."""
        workspace = self._session.workspace
        if self._session.attempt(lambda: workspace.text(file)) is None:
            return
        file = workspace.name_of(file)
        sort = TextPage if line else page_class(workspace, file)
        page = next((page for page in self.pages() if type(page) is sort and page.file == file), None)
        self.setCurrentWidget(page := page or self.add(sort(self._session, file)))
        page.catch_up()
        page.setFocus()
        if line and isinstance(page, TextPage):
            page.go_to(line, column)

    def add(self, page: Page) -> Page:
        self.added.emit(page)
        index = self.addTab(page, icon(page.picture), self._title(page))
        self.setTabToolTip(index, plain_tip(page.file))
        self.tabBar().setTabButton(
            index, QTabBar.ButtonPosition.RightSide, tool_button("remove", "Close", lambda: self.close_page(page))
        )
        return page

    def close_page(self, page: Page | None) -> None:
        if page and (index := self.indexOf(page)) >= 0:
            page.form.finish_typing()
            self.removeTab(index)
            self.removed.emit(page)
            page.discard()

    def _title(self, page: Page) -> str:
        folder, leaf = posixpath.split(page.file)
        is_common = posixpath.splitext(leaf)[0].lower() in ("properties", "config", "tilemap")
        name = f"{posixpath.basename(folder)}/{leaf}" if is_common else leaf
        return literal(name + " •" * (page.file in self._session.workspace.unsaved)) if page.file else "Playing"

    def _follow(self) -> None:
        names = self._session.workspace.names()
        for page in self.pages():
            if page.file and page.file not in names:
                self.close_page(page)
            else:
                self.setTabText(self.indexOf(page), self._title(page))
        if self.page:
            self.page.catch_up()
