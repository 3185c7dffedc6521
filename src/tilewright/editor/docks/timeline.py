"""The running game's ticks, to scrub through."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSlider, QStyle, QWidget

from tilewright.editor.playing import Playing
from tilewright.editor.theme import theme
from tilewright.editor.widgets import column, label, row, toolbar

_MOST_MARKS = 300


class _Track(QSlider):
    """It goes straight to where it is clicked. A mark stands for a message."""

    marks: tuple[int, ...] = ()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(
            QStyle.sliderValueFromPosition(
                self.minimum(), self.maximum(), round(event.position().x()) - 7, self.width() - 14
            )
        )
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            for tick in self.marks:
                x = 7 + QStyle.sliderPositionFromValue(self.minimum(), self.maximum(), tick, self.width() - 14)
                painter.fillRect(x, 0, 2, 5, QColor(theme().keyword))


class Timeline(QWidget):
    def __init__(self, playing: Playing, actions: list[QAction | None]) -> None:
        super().__init__()
        self._playing = playing
        self.track, self.branches = _Track(Qt.Orientation.Horizontal), QComboBox(placeholderText="Other futures")
        self.track.setAccessibleName("Tick")
        self.track.setMinimumHeight(30)
        self._now, self._said = label(), label("", "dim")
        self._said.setMinimumWidth(1)
        self._left: list[object] = []
        self.track.valueChanged.connect(playing.seek)
        self.branches.activated.connect(lambda index: playing.run and playing.switch_to(playing.run.branches[index]))
        column(
            self,
            row(None, toolbar(*actions), self._now, None, self.branches),
            self.track,
            self._said,
            None,
            gap=4,
            margin=4,
        )
        playing.moved.connect(self.refresh)
        playing.stopped.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        run = self._playing.run
        self.track.setEnabled(bool(run))
        self.branches.setVisible(bool(run and run.branches))
        self.track.blockSignals(True)
        self.track.setRange(*(run.first_tick, run.last_tick) if run else (0, 0))
        self.track.setValue(run.world.tick if run else 0)
        self.track.blockSignals(False)
        messages = run.messages[-_MOST_MARKS:] if run else []
        self.track.marks = tuple(one.tick for one in messages)
        if run is None:
            self._now.setText("Press F5 to play the game, or F6 for this scene.")
            self._said.clear()
            return
        tick = run.world.tick
        self._now.setText(f"Tick {tick:,} of {run.last_tick:,}   {tick / run.world.tick_rate:.2f} s")
        self._said.setText("    ".join([f"{one.tick}: {one.name}" for one in messages if one.tick <= tick][:-7:-1]))
        if self._left != run.branches:
            self._left = list(run.branches)
            self.branches.clear()
            self.branches.addItems([f"From tick {one.forked_at:,} to {one.last_tick:,}" for one in run.branches])
            self.branches.setCurrentIndex(-1)
