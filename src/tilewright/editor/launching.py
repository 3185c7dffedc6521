"""Starts the editor, and keeps its windows."""

import signal
import sys
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from tilewright.core.problems import ContentError
from tilewright.editor import preferences
from tilewright.editor.start_page import StartPage
from tilewright.editor.theme import apply_theme
from tilewright.editor.window import EditorWindow


class Windows:
    def __init__(self) -> None:
        self.all: list[QWidget] = []

    def show_start(self) -> StartPage:
        self.all.append(page := StartPage(self._try))
        page.show()
        return page

    def open_game(self, path: Path, mods: tuple[Path, ...] = (), trust: bool = False) -> EditorWindow:
        """Raises ContentError."""
        self.all.append(window := EditorWindow(path, mods, trust))
        window.start_wanted.connect(self.show_start)
        window.show()
        return window

    def report(self, kind: type[BaseException], failure: BaseException, trace: TracebackType | None) -> None:
        """A fault of the editor's own must not cost the user's work."""
        sys.__excepthook__(kind, failure, trace)
        for window in self.all:
            if isinstance(window, EditorWindow) and window.isVisible():
                window.session.refused.emit(
                    f"The editor failed with {kind.__name__}: {failure}. Your work is still here; please report this."
                )

    def _try(self, path: Path) -> str:
        try:
            self.open_game(path)
        except ContentError as failure:
            return f"{failure.problems[0].message}: {failure.problems[0].help}"
        return ""


def edit(path: Path | None, mods: tuple[Path, ...], trust: bool) -> int:
    """Returns when the last window closes. Raises ContentError if the path is nothing that the engine reads."""
    application = QApplication(["tilewright"])
    application.setWindowIcon(QIcon(str(files("tilewright") / "assets" / "icon.png")))
    is_light = application.styleHints().colorScheme() == Qt.ColorScheme.Light
    apply_theme(preferences.recalled_text("theme") or ("light" if is_light else "dark"))
    windows = Windows()
    windows.open_game(path, mods, trust) if path else windows.show_start()
    sys.excepthook = windows.report
    # Python would only see Ctrl+C inside a slot, and report it there. The backup keeps what is unsaved.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()
