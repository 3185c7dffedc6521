"""The game as it runs inside the editor, from the unsaved files. It changes none of them."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tilewright.core.commands import Command, Down, Up
from tilewright.core.problems import Problem
from tilewright.editor.session import Session
from tilewright.modules.wiring.sounds import music_of
from tilewright.modules.wiring.speed import speed_of
from tilewright.player.speaker import Speaker
from tilewright.project.editing.outline import Keys
from tilewright.timeline import tinkering
from tilewright.timeline.branch import Branch
from tilewright.timeline.opening import open_run
from tilewright.timeline.recordings.writing import problems_of
from tilewright.timeline.reloading import Reloader
from tilewright.timeline.run import Run
from tilewright.timeline.staging import reload_run
from tilewright.timeline.why.answers import Explanation
from tilewright.timeline.why.asking import why

_FRAME_MILLISECONDS = 16
_LONGEST_FRAME = 0.1
"""Seconds. A game that is slower than this slows down."""


class Playing(QObject):
    """Playing on from the past replays what was played there, until a key is pressed."""

    started = Signal()
    stopped = Signal()
    moved = Signal()
    answered = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.run: Run | None = None
        self.is_paused, self.part = True, 1.0
        self.failure: list[Problem] = []
        self.aims: Callable[[], list[Command]] = list
        self._held: dict[Up, None] = {}
        self._coming: list[Command] = []
        self._reloader: Reloader | None = None
        self._speaker: Speaker | None = None
        self._last_time = 0.0
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._frame)
        session.loaded.connect(self._reload)

    def start(self, file: str | None = None, seed: int = 1) -> None:
        """From the game's start, or from a scene, a map or a level."""
        workspace = self.session.workspace
        with workspace.laid_over():
            path = workspace.root / file if file else workspace.path
            opened = self.session.attempt(
                lambda: open_run(path, default_seed=seed, mods=workspace.mods, trust=workspace.trust)
            )
        if opened:
            self.stop()
            self.run, self._reloader = opened.run, Reloader(opened.run)
            self._speaker, self._held, self._coming = Speaker(opened.run.world.content.files), {}, []
            if script := opened.script():
                self._guarded(lambda: [*script])
                opened.run.seek(opened.run.first_tick)
            self.started.emit()
            self.set_paused(False)

    def stop(self) -> None:
        if self.run:
            self.set_paused(True)
            self.run = self._reloader = self._speaker = None
            self.failure = []
            self.stopped.emit()

    def set_paused(self, is_paused: bool) -> None:
        self.is_paused, self.part, self._last_time = is_paused or not self.run, 1, time.perf_counter()
        self._timer.stop() if self.is_paused else self._timer.start()
        if self.is_paused and self._speaker:
            self._speaker.hush()
            self._speaker.follow(None, True, 60)
            self._speaker.follow(None, True, 60)
        self.moved.emit()

    def step(self) -> None:
        self.set_paused(True)
        self._guarded(self._tick)
        self.moved.emit()

    def seek(self, tick: int) -> None:
        if run := self.run:
            self._coming, self.failure = [], []
            self._guarded(lambda: run.seek(max(run.first_tick, min(run.last_tick, tick))))
            self.set_paused(True)

    def switch_to(self, branch: Branch) -> None:
        if run := self.run:
            run.switch_to(branch)
            self.seek(run.last_tick)

    def steer(self, commands: list[Command]) -> None:
        """While it is paused, what is held is only noted, for the next step."""
        for command in commands:
            if isinstance(command, Down):
                self._held[Up(command.player, command.control)] = None
            elif isinstance(command, Up):
                self._held.pop(command, None)
        self._coming += commands * (not self.is_paused)

    def set_value(self, entity: int, keys: Keys, value: Any) -> None:
        """While it is paused, that takes one tick."""
        if run := self.run:
            self.session.attempt(lambda: tinkering.set_live(run, entity, keys, value))
            if self.is_paused and run.log.get(run.world.tick + 1):
                self.step()

    def ask_about(self, entity: int, keys: Keys) -> None:
        if self.run:
            self.ask(tinkering.question_about(self.run.world, entity, keys))

    def ask(self, question: str) -> None:
        if run := self.run:
            self.set_paused(True)
            answer: Explanation | None = self.session.attempt(lambda: why(run, question))
            if answer:
                self.answered.emit(answer)
            self.moved.emit()
        else:
            self.session.refused.emit("Play the game first, with F5")

    def _frame(self) -> None:
        run, now = self.run, time.perf_counter()
        if run is None:
            return
        seconds, self._last_time = min(_LONGEST_FRAME, now - self._last_time), now
        self.part += seconds * run.world.tick_rate * speed_of(run.world)
        while self.part > 1 and not self.is_paused:
            self.part -= 1
            self._guarded(self._tick)
            if time.perf_counter() - now > _LONGEST_FRAME:
                self.part = min(1, self.part)
        if self._speaker and not self.is_paused:
            self._speaker.follow(music_of(run.world), False, seconds)
        self.moved.emit()

    def _tick(self) -> None:
        if (run := self.run) is None:
            return
        coming, self._coming, self.failure = self._coming, [], []
        if run.world.tick < run.last_tick and not coming:
            run.redo()
        else:
            tick = run.world.tick
            for command in (*self._catching_up(run, coming), *coming, *self.aims()):
                run.issue(command)
            self.failure = self._reloader.catch_up() if self._reloader else []
            if run.world.tick == tick:
                run.step()
        if self._speaker:
            self._speaker.play(run.world.outbox, speed_of(run.world))
        if run.has_quit:
            self.session.said.emit("The game has quit")
            self.set_paused(True)

    def _catching_up(self, run: Run, coming: list[Command]) -> list[Command]:
        """After a jump or a pause, the world may hold other controls than the keys do."""
        touched = {Up(one.player, one.control) for one in coming if isinstance(one, Down | Up)}
        held = [Up(player, control) for player, now in sorted(run.world.inputs.items()) for control in now.held]
        presses = [Down(one.player, one.control) for one in self._held if one not in held and one not in touched]
        return [*(one for one in held if one not in self._held and one not in touched), *presses]

    def _guarded(self, deed: Callable[[], object]) -> None:
        """A tick that fails is taken back, so the game waits just before it."""
        try:
            deed()
        except Exception as failure:
            self.failure = problems_of(failure)
            self.set_paused(True)

    def _reload(self) -> None:
        if self.run and self._reloader and not any(one.severity == "error" for one in self.session.problems):
            if self.run.world.tick < self.run.last_tick:
                with self.session.workspace.laid_over():
                    self._reloader.read()
            else:
                self.failure = [
                    one for one in reload_run(self.session.workspace, self._reloader) if one.severity == "error"
                ]
            if self._speaker:
                self._speaker.use(self.run.world.content.files)
            self.moved.emit()
