"""Slow work, such as loading, away from the thread that draws."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Callable[["Future[Any]"], object]]
_SWEEP_MILLISECONDS = 1_000
_OBJECTS_BEFORE_A_SWEEP, _SWEEPS_BEFORE_A_FULL_ONE = 10_000, 60


class Worker(QObject):
    """Runs one job at a time. A job that is asked for again under its key is dropped for the newer one.

    Qt's objects must die in their own thread, so while a Worker lives, garbage is collected from there alone.
    """

    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "loading")
        self._waiting: dict[object, _Job] = {}
        self._running: tuple[object, Future[Any], _Job] | None = None
        self._finished.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)
        self._sweeps, self._was_collecting = 0, gc.isenabled()
        self._sweeper = QTimer(self, interval=_SWEEP_MILLISECONDS)
        self._sweeper.timeout.connect(self._sweep)
        self._sweeper.start()
        gc.disable()

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    def run(self, key: object, work: Callable[[], T], done: Callable[["Future[T]"], object]) -> None:
        self._waiting[key] = work, done
        self._start()

    def forget(self, key: object) -> None:
        """Its result is no longer wanted."""
        self.run(key, lambda: None, lambda _: None)

    def close(self) -> None:
        self._waiting, self._running = {}, None
        self._sweeper.stop()
        self._pool.shutdown()
        if self._was_collecting:
            gc.enable()

    def _start(self) -> None:
        if self._waiting and not self._running and self._sweeper.isActive():
            job = self._waiting.pop(key := next(iter(self._waiting)))
            self._running = key, (future := self._pool.submit(job[0])), job
            future.add_done_callback(lambda _: self._finished.emit())

    def _hand_over(self) -> None:
        if self._running:
            (key, future, (_, done)), self._running = self._running, None
            try:
                if key not in self._waiting:
                    done(future)
            finally:
                self._start()

    def _sweep(self) -> None:
        if gc.get_count()[0] > _OBJECTS_BEFORE_A_SWEEP and not self.is_busy:
            self._sweeps += 1
            gc.collect(1 if self._sweeps % _SWEEPS_BEFORE_A_FULL_ONE else 2)
