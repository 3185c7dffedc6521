"""What every page is."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tilewright.core.problems import ContentError, Refused
from tilewright.editor.inspector.form import Form
from tilewright.editor.inspector.subject import Subject
from tilewright.editor.session import Session
from tilewright.editor.widgets import Banner, Deed

T = TypeVar("T")


class Page(QWidget):
    """While it is in front, the window's docks show its `side`, `form` and `tiles`. Only then is it kept up to date."""

    pointed = Signal(str)
    tiles_wanted = Signal()
    side_title = "Scene"
    picture = "file"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__()
        self.session, self.file = session, file
        self.banner, self.form = Banner(), Form(Subject(session))
        self.side: QWidget | None = None
        self.tiles: QWidget | None = None
        self.deeds: dict[str, Deed] = {}
        """What it does for the window's actions, by their names."""
        self._read_at = self._loaded_at = -1

    def text_changed(self) -> None:
        """Any file's may have. The session's content may be older. It may raise ContentError or Refused."""

    def content_changed(self) -> None:
        """The session's content is of the latest text. It may raise the same."""

    def catch_up(self) -> None:
        version = self.session.workspace.version
        try:
            if self._read_at != version:
                self._read_at = version
                self.banner.tell("")
                self.text_changed()
            if self.session.is_current and self._loaded_at != version:
                self._loaded_at = version
                self.content_changed()
                self.form.refresh()
        except (ContentError, Refused) as failure:
            self.tell_of(failure)

    def tell_of(self, failure: ContentError | Refused) -> None:
        if isinstance(failure, Refused):
            self.banner.tell(f"{failure.message}: {failure.help}")
        elif first := next((one for one in failure.problems if one.severity == "error"), None):
            mend = ("Mend in Text", lambda: self.session.wanted.emit(first.file, first.line, first.column))
            self.banner.tell(f"{first.file}:{first.line}: {first.message}; {first.help}", mend)

    def later(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        def finish(result: "Future[T]") -> None:
            try:
                done(result.result())
            except (ContentError, Refused) as failure:
                self.tell_of(failure)

        self.session.worker.run(self, work, finish)

    def discard(self) -> None:
        self.session.worker.forget(self)
        for widget in (self.side, self.form, self.tiles, self):
            if widget:
                widget.deleteLater()
