"""Everything that is wrong, each leading to its line."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tilewright.core.problems import Problem
from tilewright.editor.icons import icon
from tilewright.editor.playing import Playing
from tilewright.editor.session import Session
from tilewright.editor.widgets import plain_tip

_MOST_LISTED = 1_000


class ProblemList(QTreeWidget):
    counted = Signal(int, int)
    """Errors, and warnings."""

    def __init__(self, session: Session, playing: Playing) -> None:
        super().__init__()
        self._session, self._playing = session, playing
        self.shown: list[Problem] | None = None
        self.setHeaderLabels(["Where", "Problem", "Help"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(0, 200)
        self.setColumnWidth(1, 380)
        self.itemActivated.connect(self._open)
        for signal in (session.loaded, playing.moved, playing.stopped):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        notices = [notice.problem for notice in self._playing.run.notices[-100:]] if self._playing.run else []
        found = sorted(
            dict.fromkeys([*self._playing.failure, *self._session.problems, *notices]), key=lambda one: one.severity
        )
        if found == self.shown:
            return
        self.shown = found
        self.clear()
        for one in found[:_MOST_LISTED]:
            item = QTreeWidgetItem(self, [f"{one.file}:{one.line}", one.message, one.help])
            item.setIcon(0, icon("script" if one.code == "print" else one.severity))
            for index in range(3):
                item.setToolTip(index, plain_tip(str(one)))
        errors = sum(one.severity == "error" for one in found)
        self.counted.emit(errors, len(found) - errors)

    def _open(self, item: QTreeWidgetItem) -> None:
        if self.shown:
            problem = self.shown[self.indexOfTopLevelItem(item)]
            self._session.wanted.emit(problem.file, problem.line, problem.column)
