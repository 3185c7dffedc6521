"""Why a value is what it is: its causes, each leading to its file and line."""

from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from tilewright.editor.playing import Playing
from tilewright.editor.widgets import column, label, plain_tip, row
from tilewright.timeline.why.answers import Explanation, Link
from tilewright.timeline.why.asking import spelt


class WhyPanel(QWidget):
    def __init__(self, playing: Playing) -> None:
        super().__init__()
        self._playing = playing
        self._links: list[Link] = []
        self.question, self.summary, self.causes = (
            QLineEdit(placeholderText="Player.Health.current"),
            label(),
            QTreeWidget(),
        )
        self.question.setFixedWidth(220)
        self.summary.setMinimumWidth(1)
        self.question.returnPressed.connect(lambda: playing.ask(self.question.text()))
        self.causes.setHeaderLabels(["Tick", "Cause", "Where"])
        self.causes.setRootIsDecorated(False)
        self.causes.setColumnWidth(0, 60)
        self.causes.setColumnWidth(1, 480)
        self.causes.itemActivated.connect(self._open)
        column(self, line := row(None, self.question, self.summary, gap=8, margin=4), self.causes)
        line.setStretch(1, 1)
        playing.answered.connect(self._show)

    def _show(self, answer: Explanation) -> None:
        self.question.setText(answer.subject)
        change = answer.change and f" It was {spelt(answer.change.before)} until tick {answer.change.tick:,}, because:"
        self.summary.setText(answer.summary + (change or ""))
        rows = [(link, link.text) for link in answer.chain]
        rows += [
            (one.cause, f"Earlier, {spelt(one.before)} to {spelt(one.after)}: {one.cause.text}")
            for one in answer.earlier
            if one.cause
        ]
        rows += [(answer.origin, f"At first: {answer.origin.text}")] * (answer.origin not in answer.chain)
        self._links = [link for link, _ in rows]
        self.causes.clear()
        for link, text in rows:
            item = QTreeWidgetItem(
                self.causes,
                [
                    f"{link.tick:,}",
                    text,
                    f"{link.file}:{link.line}" if self._leads_somewhere(link) else link.file or "",
                ],
            )
            item.setToolTip(1, plain_tip(text))

    def _leads_somewhere(self, link: Link) -> bool:
        return bool(link.line) and link.file in self._playing.session.workspace.names()

    def _open(self, item: QTreeWidgetItem) -> None:
        link = self._links[self.causes.indexOfTopLevelItem(item)]
        if link.file and link.line and self._leads_somewhere(link):
            self._playing.session.wanted.emit(link.file, link.line, link.column or 1)
