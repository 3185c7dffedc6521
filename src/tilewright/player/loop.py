"""Plays a run in a window: ticks at a fixed rate, and frames as often as the screen takes them."""

import time
from collections.abc import Callable, Iterator

import pygame

from tilewright.core.commands import Command, Down, Up
from tilewright.core.drawlist import SCREEN, DrawList, Polygon
from tilewright.core.lettering import letter
from tilewright.core.outbox import Notice
from tilewright.core.problems import Problem
from tilewright.modules.sprites.framing import Framing
from tilewright.paint.studio import Studio
from tilewright.player.devices import Devices
from tilewright.player.speaker import Speaker
from tilewright.player.window import Window
from tilewright.timeline.run import Run

_LONGEST_CATCH_UP = 0.1
"""Seconds. A machine that cannot keep up slows the game down rather than stop drawing it."""
_MOST_FRAMES_A_SECOND = 250
_VEIL = 0x0A0812B0


class Player:
    """`script` steps the run a tick at a time; the devices take over when it ends, for `ticks` more if given."""

    def __init__(
        self,
        run: Run,
        script: Iterator[None] | None,
        ticks: int | None,
        fullscreen: bool,
        warn: Callable[[Problem], None],
    ) -> None:
        content = run.world.content
        self._run = run
        self._script = script
        self._ticks_left = ticks
        self._warn = warn
        self._window = Window(content, fullscreen)
        self._devices = Devices(content.settings, self._window.to_view)
        self._speaker = Speaker(content.files)
        self._studio = Studio(run.world)
        self._view = self._studio.view(Framing())
        self._paused = False
        self._over = False

    def play(self) -> None:
        clock, tick_seconds = pygame.Clock(), 1 / self._run.world.tick_rate
        owed, last = tick_seconds, time.perf_counter()
        try:
            while not self._over:
                for event in pygame.event.get():
                    self._handle(event)
                now = time.perf_counter()
                owed += 0 if self._paused else min(now - last, _LONGEST_CATCH_UP)
                last = now
                while owed >= tick_seconds and not self._over:
                    self._tick()
                    owed -= tick_seconds
                    if time.perf_counter() - now > _LONGEST_CATCH_UP:
                        owed %= tick_seconds
                self._show(min(1, owed / tick_seconds))
                clock.tick(30 if self._paused else _MOST_FRAMES_A_SECOND)
        finally:
            self._window.close()
            pygame.quit()

    def _handle(self, event: pygame.Event) -> None:
        key, mod = (event.key, event.mod) if event.type == pygame.KEYDOWN else (None, 0)
        asks_to_quit = key == pygame.K_q and (self._paused or mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        if asks_to_quit or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._over = True
        elif key == pygame.K_F11 or (key == pygame.K_RETURN and mod & pygame.KMOD_ALT):
            self._window.toggle_fullscreen()
        else:
            for command in self._devices.commands(event, self._view):
                self._issue(command)

    def _issue(self, command: Command) -> None:
        if isinstance(command, Down | Up) and command.control == "pause":
            self._paused ^= isinstance(command, Down)
        elif self._script is None and (isinstance(command, Up) or not self._paused):
            self._run.issue(command)

    def _tick(self) -> None:
        if self._script is not None and next(self._script, self) is self:
            self._script = None
        if self._script is None:
            if self._ticks_left == 0:
                self._over = True
                return
            for aim in self._devices.aims(self._view):
                self._run.issue(aim)
            self._run.step()
            self._ticks_left = self._ticks_left and self._ticks_left - 1
        self._speaker.play(self._run.world.outbox)
        for outgoing in self._run.world.outbox:
            if isinstance(outgoing, Notice):
                self._warn(outgoing.problem)

    def _show(self, part: float) -> None:
        self._view = self._studio.view(Framing(), part)
        if self._paused:
            _draw_pause(self._view.draw)
        self._window.show(self._studio.painter.paint(self._view.draw))


def _draw_pause(draw: DrawList) -> None:
    width, height = draw.width, draw.height
    middle = (width / 2, height / 2)
    draw.add(SCREEN, Polygon([(0, 0), (width, 0), (width, height), (0, height)], _VEIL, _VEIL))
    draw.add(SCREEN, letter(draw.stamps, "Paused", middle, (0.5, 1), scale=2))
    draw.add(SCREEN, letter(draw.stamps, "F11: full screen    Q: quit", middle, (0.5, 0), 0xB8B8D0FF))
