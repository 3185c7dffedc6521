"""The window's menus and shortcuts."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from tilewright.editor import preferences
from tilewright.editor.icons import icon
from tilewright.editor.theme import THEMES, apply_theme
from tilewright.editor.widgets import Deed, Keys, action, literal

if TYPE_CHECKING:
    from tilewright.editor.window import EditorWindow

_KEY = QKeySequence.StandardKey
_OF_PAGES: dict[str, dict[str, tuple[Keys, ...]]] = {
    "Edit": {
        "Cut": (_KEY.Cut,),
        "Copy": (_KEY.Copy,),
        "Paste": (_KEY.Paste,),
        "Duplicate": ("Ctrl+D",),
        "Delete": ("Del",),
        "Rename": ("F2",),
        "Select All": (_KEY.SelectAll,),
        "Find": (_KEY.Find,),
    },
    "Entity": {
        "Create Entity": ("Ctrl+Shift+N",),
        "Create Child": (),
        "Add Prefab…": ("Ctrl+Shift+P",),
        "Add Component…": ("Ctrl+Shift+A",),
        "Make Prefab…": (),
        "Find Selection": ("Ctrl+Shift+F",),
        "-": (),
        "Create Tilemap": (),
        "Create Player": (),
        "Create Dungeon": (),
        "Generate Dungeon": ("Ctrl+G",),
    },
}


class Menus:
    """`actions` has them all by name. Those that a page does are enabled while it is in front."""

    def __init__(self, window: "EditorWindow") -> None:
        self._window, self.actions = window, dict[str, QAction]()
        bar, session, playing = window.menuBar(), window.session, window.playing
        titles = {"File": "&File", "Edit": "&Edit", "Entity": "E&ntity", "Play": "&Play", "View": "&View"}
        self.menus = {name: bar.addMenu(title) for name, title in titles.items()}
        self._add("File", "New or Open…", window.start_wanted.emit, "folder", _KEY.New, _KEY.Open)
        self.menus["File"].addSeparator()
        for name, deed in window.files.new_offers():
            self._add("File", name, deed)
        self.menus["File"].addSeparator()
        self._add("File", "Save", window.save, "save", "Ctrl+S")
        self._add(
            "File",
            "Game Settings",
            lambda: session.wanted.emit(
                session.workspace.found.game or "game.json" + "c" * ("game.jsonc" in session.workspace.names()), 0, 0
            ),
            "settings",
            "Ctrl+,",
        )
        self._add(
            "File",
            "Open as Text",
            lambda: (page := window.tabs.page) and page.file and session.wanted.emit(page.file, 1, 1),
            "script",
            "Ctrl+T",
        )
        self._add("File", "Close Tab", lambda: window.tabs.close_page(window.tabs.page), "", "Ctrl+W")
        self._add("File", "Quit", window.close, "", "Ctrl+Q")
        self._add("Edit", "Undo", session.undo, "undo", "Ctrl+Z")
        self._add("Edit", "Redo", session.redo, "redo", "Ctrl+Shift+Z", "Ctrl+Y")
        self.menus["Edit"].addSeparator()
        for menu, items in _OF_PAGES.items():
            for name, keys in items.items():
                self.menus[menu].addSeparator() if name == "-" else self._add(
                    menu, name, partial(self._do, name), "", *keys
                )
        self._add("Play", "Play", window.play, "play", "F5")
        self._add("Play", "Play This", window.play_this, "scene", "F6")
        self._add("Play", "Pause", lambda: playing.set_paused(not playing.is_paused), "pause", "F7")
        self._add("Play", "Step Back", lambda: playing.run and playing.seek(playing.run.world.tick - 1), "back", "F9")
        self._add("Play", "Step", playing.step, "step", "F10")
        self._add("Play", "Stop", playing.stop, "stop", "F8")
        self.menus["Play"].addSeparator()
        self._add("Play", "Save as Playtest…", window.save_playtest, "check")
        for name in THEMES:
            self._add("View", f"{name.title()} Theme", partial(_take_theme, name))
        self._add("View", "Reset Layout", window.reset_layout)
        self.menus["View"].addSeparator()
        for signal in (session.changed, playing.moved, playing.stopped, window.tabs.currentChanged):
            signal.connect(self.refresh)

    def pick(self, *names: str) -> list[QAction | None]:
        """An empty name is a separator."""
        return [self.actions[name] if name else None for name in names]

    def refresh(self) -> None:
        window, actions = self._window, self.actions
        workspace, page, playing = window.session.workspace, window.tabs.page, window.playing
        for name in (name for items in _OF_PAGES.values() for name in items if name != "-"):
            actions[name].setEnabled(bool(page and name in page.deeds))
        for name, steps in (("Undo", workspace.done), ("Redo", workspace.undone)):
            actions[name].setEnabled(bool(steps))
            actions[name].setText(literal(f"{name} {steps[-1].label}") if steps else name)
        for name in ("Pause", "Step Back", "Step", "Stop", "Save as Playtest…"):
            actions[name].setEnabled(bool(playing.run))
        if actions["Pause"].text() != (text := "Resume" if playing.run and playing.is_paused else "Pause"):
            actions["Pause"].setText(text)
            actions["Pause"].setIcon(icon("pause" if text == "Pause" else "right"))

    def _add(self, menu: str, name: str, deed: Deed, picture: str = "", *keys: Keys) -> None:
        self.actions[name] = action(self._window, name, deed, picture, *keys)
        self.menus[menu].addAction(self.actions[name])

    def _do(self, name: str) -> None:
        if (page := self._window.tabs.page) and name in page.deeds:
            page.form.finish_typing()
            page.deeds[name]()


def _take_theme(name: str) -> None:
    apply_theme(name)
    preferences.remember("theme", name)
