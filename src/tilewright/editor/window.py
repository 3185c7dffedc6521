"""The window of one game."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QMessageBox, QStackedWidget, QTabWidget, QWidget

from tilewright.core.problems import quote
from tilewright.editor import dialogs, preferences
from tilewright.editor.docks.files import FilePanel
from tilewright.editor.docks.problems import ProblemList
from tilewright.editor.docks.timeline import Timeline
from tilewright.editor.docks.why import WhyPanel
from tilewright.editor.menus import Menus
from tilewright.editor.pages.choosing import first_file
from tilewright.editor.pages.page import Page
from tilewright.editor.pages.play import PlayPage
from tilewright.editor.playing import Playing
from tilewright.editor.session import Session
from tilewright.editor.tabs import Tabs
from tilewright.editor.widgets import Banner, column, label, toolbar
from tilewright.project.own_components import folders_with_python
from tilewright.project.own_python.trusting import set_trust, trusted_folders
from tilewright.timeline.recordings.keeping import add_playtest

_AREA = Qt.DockWidgetArea
_STATUS_MILLISECONDS = 8_000


class EditorWindow(QMainWindow):
    """Raises ContentError if the path is nothing that the engine reads."""

    start_wanted = Signal()
    closed = Signal()

    def __init__(self, path: Path, mods: tuple[Path, ...] = (), trust: bool = False) -> None:
        super().__init__()
        self.session = session = Session(path, mods, trust, self)
        self.playing, self.tabs, self.banner = Playing(session), Tabs(session), Banner()
        self.files, self.problems, self.why = (
            FilePanel(session),
            ProblemList(session, self.playing),
            WhyPanel(self.playing),
        )
        self.menus = Menus(self)
        self.timeline = Timeline(self.playing, self.menus.pick("Play", "Step Back", "Pause", "Step", "Stop"))
        self.docks: dict[str, QDockWidget] = {}
        self._stacks = {"Scene": QStackedWidget(), "Inspector": QStackedWidget(), "Tiles": QStackedWidget()}
        self._pointer, self._undo_keys = label("", "dim"), _UndoKeys(self)
        self._clash: QMessageBox | None = None
        self._page_before_play: Page | None = None
        self._is_giving_up = self._is_refusal_shown = False
        self._lay_out()
        self._connect()
        if file := first_file(session.workspace, session.content.settings.start if session.content else None):
            self.tabs.open_file(file)
        self.problems.refresh()
        self._follow_files()
        self._follow_page()
        self._tell_news()
        preferences.note_opened(session.workspace.path)

    def save(self) -> bool:
        focus = QApplication.focusWidget()
        if focus:
            focus.clearFocus()  # which takes in what is being typed
            focus.setFocus()
        return self.session.save()

    def play(self) -> None:
        self._play(None)

    def play_this(self) -> None:
        page = self._page_before_play if isinstance(self.tabs.page, PlayPage) else self.tabs.page
        self._play(page.file if page else None)

    def save_playtest(self) -> None:
        def save(name: str) -> None:
            if (run := self.playing.run) and (
                kept := self.session.edit("Save as Playtest", lambda draft: add_playtest(draft, run, name))
            ):
                self.tabs.open_file(kept[0])
                for warning in kept[1]:
                    self.session.refused.emit(f"{warning.message}: {warning.help}")

        self.playing.set_paused(True)
        dialogs.ask_text(self, "Save as Playtest", "The playtest's name:", "played", save)

    def reset_layout(self) -> None:
        self.restoreState(self._first_layout)
        self._size_docks()

    def closeEvent(self, event: QCloseEvent) -> None:
        if page := self.tabs.page:
            page.form.finish_typing()
        if (unsaved := sorted(self.session.workspace.unsaved)) and not self._is_giving_up:
            event.ignore()
            names = ", ".join(unsaved[:5]) + ", …" * (len(unsaved) > 5)
            dialogs.ask(
                self,
                "Unsaved changes",
                f"Save the changes to {names}?",
                ("Save", lambda: self.save() and self.close()),
                ("Discard", self.give_up),
            )
            return
        preferences.remember("geometry", self.saveGeometry())
        preferences.remember("docks", self.saveState())
        self.playing.stop()
        self.session.close()
        self.closed.emit()

    def give_up(self) -> None:
        """Closes without saving."""
        self._is_giving_up = True
        self.close()

    def _lay_out(self) -> None:
        middle = QWidget()
        column(middle, self.banner, self.tabs).setStretch(1, 1)
        self.setCentralWidget(middle)
        tools = toolbar(
            *self.menus.pick(
                "Save", "Undo", "Redo", "", "Play", "Play This", "Pause", "Step", "Stop", "", "Game Settings"
            )
        )
        tools.setObjectName("Tools")
        tools.setMovable(False)
        self.addToolBar(tools)
        self.statusBar().addPermanentWidget(self._pointer)
        self.setCorner(Qt.Corner.BottomLeftCorner, _AREA.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, _AREA.RightDockWidgetArea)
        self.setTabPosition(_AREA.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        places: dict[Qt.DockWidgetArea, dict[str, QWidget]] = {
            _AREA.LeftDockWidgetArea: {"Scene": self._stacks["Scene"], "Files": self.files},
            _AREA.RightDockWidgetArea: {"Inspector": self._stacks["Inspector"]},
            _AREA.BottomDockWidgetArea: {
                "Problems": self.problems,
                "Tiles": self._stacks["Tiles"],
                "Timeline": self.timeline,
                "Why": self.why,
            },
        }
        for area, widgets in places.items():
            for name, widget in widgets.items():
                self.docks[name] = dock = QDockWidget(name, self)
                dock.setObjectName(name)
                dock.setWidget(widget)
                self.addDockWidget(area, dock)
                self.menus.menus["View"].addAction(dock.toggleViewAction())
        for name in ("Tiles", "Timeline", "Why"):
            self.tabifyDockWidget(self.docks["Problems"], self.docks[name])
        for stack in self._stacks.values():
            stack.addWidget(QWidget())
        self.resize(QSize(1360, 860).boundedTo(self.screen().availableSize()))
        self._size_docks()
        self._first_layout = self.saveState()
        self.restoreGeometry(preferences.recalled_bytes("geometry"))
        self.restoreState(preferences.recalled_bytes("docks"))
        self.docks["Problems"].raise_()

    def _size_docks(self) -> None:
        self.resizeDocks([self.docks["Scene"], self.docks["Inspector"]], [240, 350], Qt.Orientation.Horizontal)
        self.resizeDocks([self.docks["Scene"], self.docks["Files"]], [380, 380], Qt.Orientation.Vertical)
        self.resizeDocks([self.docks["Problems"]], [170], Qt.Orientation.Vertical)

    def _connect(self) -> None:
        session, playing = self.session, self.playing
        session.changed.connect(self._follow_files)
        session.clashed.connect(self._ask_about_clash)
        session.said.connect(lambda text: self.statusBar().showMessage(text, _STATUS_MILLISECONDS))
        session.refused.connect(self._refuse)
        self.tabs.added.connect(self._take_in)
        self.tabs.removed.connect(self._let_go)
        self.tabs.currentChanged.connect(self._follow_page)
        playing.started.connect(self._begin_play)
        playing.stopped.connect(self._end_play)
        playing.answered.connect(lambda: self._raise("Why"))
        self.problems.counted.connect(
            lambda errors, warnings: self.docks["Problems"].setWindowTitle(
                "Problems" + f" ({errors + warnings})" * bool(errors + warnings)
            )
        )
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._undo_keys.follow)

    def _raise(self, name: str) -> None:
        self.docks[name].show()
        self.docks[name].raise_()

    def _take_in(self, page: Page) -> None:
        for stack, widget in zip(self._stacks.values(), (page.side, page.form, page.tiles), strict=True):
            if widget:
                stack.addWidget(widget)
        page.pointed.connect(self._pointer.setText)
        page.tiles_wanted.connect(lambda: self._raise("Tiles"))

    def _let_go(self, page: Page) -> None:
        if page is self._page_before_play:
            self._page_before_play = None
        if isinstance(page, PlayPage):
            self.playing.stop()

    def _follow_page(self) -> None:
        page = self.tabs.page
        for stack, widget in zip(
            self._stacks.values(), (page.side, page.form, page.tiles) if page else [None] * 3, strict=True
        ):
            stack.setCurrentWidget(widget) if widget else stack.setCurrentIndex(0)
        self.docks["Scene"].setWindowTitle(page.side_title if page else "Scene")
        self._pointer.clear()
        self.menus.refresh()

    def _follow_files(self) -> None:
        workspace = self.session.workspace
        self.setWindowTitle(f"{workspace.path.name.replace('[*]', '[*][*]')}[*] – Tilewright")
        self.setWindowModified(bool(workspace.unsaved))
        if self._is_refusal_shown:
            self._tell("")

    def _play(self, file: str | None) -> None:
        if page := self.tabs.page:
            page.form.finish_typing()
        before = self._page_before_play if isinstance(page, PlayPage) else page
        self.playing.start(file, getattr(before, "seed", 1))
        self._page_before_play = before
        if self.playing.run is None:
            self._raise("Problems")

    def _begin_play(self) -> None:
        if run := self.playing.run:
            self.tabs.setCurrentWidget(page := self.tabs.add(PlayPage(self.playing, run)))
            self._raise("Timeline")
            page.setFocus()

    def _end_play(self) -> None:
        for page in self.tabs.pages():
            if isinstance(page, PlayPage):
                self.tabs.close_page(page)
        if self._page_before_play:
            self.tabs.setCurrentWidget(self._page_before_play)

    def _tell(self, text: str) -> None:
        self._is_refusal_shown = False
        self.banner.tell(text, ("OK", lambda: self.banner.tell("")))

    def _refuse(self, text: str) -> None:
        self._tell(text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text)
        self._is_refusal_shown = True

    def _tell_news(self) -> None:
        session, workspace = self.session, self.session.workspace
        untrusted = [one for one in folders_with_python(workspace.path, workspace.mods) if one not in trusted_folders()]

        def trust() -> None:
            try:
                for folder in untrusted:
                    set_trust(folder, True)
            except OSError:
                session.said.emit("That could not be remembered, so it holds only for now")
            workspace.trust = True
            workspace.take({})
            self._tell("")
            session.reload()

        if session.recovered:
            self._tell(f"Recovered unsaved changes to {', '.join(session.recovered[:5])}. Save to keep them, or undo.")
            session.look_outside()
        elif untrusted and not workspace.trust:
            text = (
                "This game has Python of its own, which can do anything on this computer. It is not run "
                "until you trust it."
            )
            self.banner.tell(text, ("Trust It", trust), ("Not Now", lambda: self.banner.tell("")))

    def _ask_about_clash(self) -> None:
        def settle(keep_mine: bool) -> None:
            self._clash = None
            self.session.settle(name, keep_mine=keep_mine)
            self._ask_about_clash()

        if self._clash is None and (name := next(iter(self.session.workspace.clashes()), "")):
            text = (
                f"{quote(name)} was changed by something else, and has unsaved changes here too. Taking "
                "theirs can be undone."
            )
            answers = ("Keep Mine", lambda: settle(True)), ("Take Theirs", lambda: settle(False))
            self._clash = box = dialogs.ask(self, "Changed outside", text, *answers, cancel="Later")
            box.finished.connect(lambda: setattr(self, "_clash", None) if self._clash is box else None)


class _UndoKeys(QObject):
    """Text fields would keep Undo and Redo for themselves, even with nothing of their own to undo."""

    def follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self.parent():
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)):
            return False
        is_undo = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        return is_undo and not watched.property("modified")
