"""One open game: its workspace, kept loaded, watched and backed up."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from tilewright.core.content import Content
from tilewright.core.problems import ContentError, Problem, Refused
from tilewright.editor.pictures import Pictures
from tilewright.editor.worker import Worker
from tilewright.player.watcher import Watcher
from tilewright.project.editing import recovery
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.workspace import Loaded
from tilewright.timeline.staging import open_workspace

T = TypeVar("T")
_WATCH_MILLISECONDS, _BACKUP_MILLISECONDS = 100, 500


class Session(QObject):
    """Raises ContentError if the path is nothing that the engine reads."""

    changed = Signal()
    """Some file's text has. `content` is still the old."""
    loaded = Signal()
    clashed = Signal()
    said = Signal(str)
    refused = Signal(str)
    wanted = Signal(str, int, int)
    """A file is to be shown: as text at that line and column, or with a line of 0 in its own page."""

    def __init__(self, path: Path, mods: tuple[Path, ...], trust: bool, parent: QObject) -> None:
        self.workspace = workspace = open_workspace(path, mods, trust=trust)
        super().__init__(parent)
        backup = recovery.backup_path(workspace)
        with suppress(OSError):
            backup.parent.mkdir(parents=True, exist_ok=True)
        # Another window's backup is of work that it still has.
        self._lock = QLockFile(f"{backup}.lock")
        self._lock.setStaleLockTime(0)
        self._owns_backup = self._lock.tryLock(0)
        self.recovered = recovery.recover(workspace) if self._owns_backup else []
        self.content: Content | None = workspace.loaded.content
        self.problems: list[Problem] = workspace.loaded.problems
        self._loaded_version = workspace.version
        self.pictures = Pictures(self)
        self.worker = Worker(self)
        is_whole = workspace.found.in_game_folder or workspace.found.sort not in ("map", "tileset", "template")
        self._watcher = Watcher([workspace.root] * is_whole, [workspace.root] * (not is_whole))
        self._watching = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watching.timeout.connect(lambda: self._watcher.has_news() and self.look_outside())
        self._watching.start()
        self._backup = QTimer(self, interval=_BACKUP_MILLISECONDS, singleShot=True)
        self._backup.timeout.connect(self._back_up)

    @property
    def is_current(self) -> bool:
        """Whether `content` and `problems` are of the text as it now is."""
        return self._loaded_version == self.workspace.version

    def edit(self, label: str, deed: Callable[[Draft], T], merges: object = None) -> T | None:
        """One step of undo. If it cannot be done, it says why and gives None."""

        def attempt() -> T:
            with self.workspace.editing(label, merges=merges) as draft:
                return deed(draft)

        return self.attempt(attempt)

    def attempt(self, deed: Callable[[], T]) -> T | None:
        version = self.workspace.version
        try:
            return deed()
        except Refused as refusal:
            self.refused.emit(f"{refusal.message}: {refusal.help}")
        except ContentError as failure:
            first = next((one for one in failure.problems if one.severity == "error"), None)
            self.refused.emit(
                f"{first.file}:{first.line}: {first.message}: {first.help}" if first else "the game has an error"
            )
        finally:
            if self.workspace.version != version:
                self.reload()
        return None

    def undo(self) -> None:
        self.attempt(lambda: self.said.emit(f"Undid {self.workspace.undo()}"))

    def redo(self) -> None:
        self.attempt(lambda: self.said.emit(f"Redid {self.workspace.redo()}"))

    def save(self) -> bool:
        if self.workspace.clashes():
            self.clashed.emit()
            return False
        names = self.attempt(self.workspace.save)
        self._back_up()
        self.changed.emit()
        if names is not None:
            self.said.emit(f"Saved {', '.join(names)}" if names else "There is nothing to save")
        return names is not None

    def settle(self, name: str, *, keep_mine: bool) -> None:
        if name in self.workspace.unsaved:
            self.attempt(lambda: self.workspace.settle(name, keep_mine=keep_mine))

    def look_outside(self) -> None:
        if names := self.attempt(self.workspace.refresh):
            self.said.emit(f"Reloaded {', '.join(names[:4])}" + ", …" * (len(names) > 4))
        if self.attempt(self.workspace.clashes):
            self.clashed.emit()

    def reload(self) -> None:
        workspace = self.workspace
        version, changes = workspace.version, dict(workspace.unsaved)

        def take(result: "Future[Loaded]") -> None:
            loaded = result.result()
            workspace.accept(version, loaded)
            self.content, self.problems, self._loaded_version = loaded.content or self.content, loaded.problems, version
            self.loaded.emit()

        if not self._backup.isActive():
            self._backup.start()
        self.changed.emit()
        self.worker.run(self, lambda: workspace.load(changes), take)

    def catch_up(self) -> None:
        """Loads at once, for an edit that needs `content` to be of the very latest text."""
        if not self.is_current:
            self.worker.forget(self)
            loaded = self.workspace.loaded
            self.content, self.problems = loaded.content or self.content, loaded.problems
            self._loaded_version = self.workspace.version
            self.loaded.emit()

    def close(self) -> None:
        """What is unsaved by now was given up."""
        self._watching.stop()
        self._backup.stop()
        self.worker.close()
        self._watcher.close()
        if self._owns_backup:
            with suppress(OSError):
                recovery.discard(self.workspace)
            self._lock.unlock()

    def _back_up(self) -> None:
        try:
            if self._owns_backup:
                recovery.keep(self.workspace)
        except OSError as failure:
            self.refused.emit(f"Unsaved work cannot be backed up ({failure.strerror}), so save it soon")
