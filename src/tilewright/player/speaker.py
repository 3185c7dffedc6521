"""Plays the sounds that leave a world by its outbox, and the music that it says should be playing."""

import io
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import numpy as np
import pygame

from tilewright.core.files import Files
from tilewright.core.fixed import ONE
from tilewright.core.outbox import Outgoing, Sound
from tilewright.core.problems import ContentError, Problem, problem_at
from tilewright.core.source import whole_file
from tilewright.modules.wiring.sounds import Music
from tilewright.player.preferences import Options

_CHANNELS = 32
_FADE_SECONDS = 0.3
_WHILE_PAUSED = 0.4
_FOR_EVER = -1
_REST_AT_SPEED = 0.15
"""Seconds before a sound may start again, while the game runs faster than usual."""
_BEEP_HERTZ, _BEEP_SECONDS = 660, 0.08


@contextmanager
def _native_errors_hidden() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful straight to the process's stderr."""
    if os.name != "posix":
        yield
        return
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Speaker:
    """With no audio device it is silent. It follows the volumes of `options` as they change."""

    def __init__(
        self, files: Files, options: Options | None = None, warn: Callable[[Problem], None] | None = None
    ) -> None:
        self._files = files
        self._options = options or Options()
        self._warn = warn
        self._sounds: dict[str, pygame.Sound] = {}
        self._unplayable: set[str] = set()
        self._rests_until: dict[str, float] = {}
        self._piece: str | None = None
        self._level = 0.0
        """How loud that piece is, before the user's volume."""
        self._loudest = 0.0
        """The level that a fade is measured by, so that quiet music takes as long as loud."""
        try:
            with _native_errors_hidden():
                pygame.mixer.init(size=-16, buffer=512, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
        except pygame.error:
            self.is_on = False
        else:
            self.is_on = True
            pygame.mixer.set_num_channels(_CHANNELS)

    def play(self, outbox: Iterable[Outgoing], speed: int = 1) -> None:
        """A sound that is asked for several times in a tick plays once, at the loudest: copies would only add up."""
        volumes: dict[str, int] = {}
        for outgoing in outbox if self.is_on else ():
            if isinstance(outgoing, Sound):
                volumes[outgoing.file] = max(outgoing.volume, volumes.get(outgoing.file, 0))
        for file, volume in volumes.items():
            if speed > 1:
                if (now := time.monotonic()) < self._rests_until.get(file, 0):
                    continue
                self._rests_until[file] = now + _REST_AT_SPEED
            if file not in self._sounds and file not in self._unplayable:
                with self._trying(file):
                    self._sounds[file] = pygame.Sound(io.BytesIO(self._files.read(file)))
            if file in self._sounds:
                self._start(self._sounds[file], volume / ONE)

    def use(self, files: Files) -> None:
        """Takes its sounds from these from now on. The music plays on unless its own file has changed."""
        piece, old, self._files = self._piece, self._files, files
        self._sounds, self._unplayable = {}, set()
        with suppress(ContentError):
            if not piece or files.peek(piece) == old.read(piece):
                return
        self._switch(None, 0)

    def hush(self) -> None:
        """Stops the sounds, but not the music."""
        if self.is_on:
            pygame.mixer.stop()

    def beep(self) -> None:
        """Lets the user hear how loud sounds are."""
        if mixing := pygame.mixer.get_init():
            rate, _, channels = mixing
            times = np.arange(0, _BEEP_SECONDS, 1 / rate)
            wave = np.sin(2 * np.pi * _BEEP_HERTZ * times) * (1 - times / _BEEP_SECONDS) * 12_000
            self._start(pygame.Sound(buffer=wave.astype(np.int16).repeat(channels).tobytes()), 1)

    def follow(self, music: Music | None, paused: bool, seconds: float) -> None:
        """Brings what is heard `seconds` nearer to `music`. A piece fades out before the next one starts."""
        if not self.is_on:
            return
        piece = music.piece.file if music and music.piece.file not in self._unplayable else None
        wanted = music.volume / ONE * (_WHILE_PAUSED if paused else 1) if music and piece else 0
        if piece != self._piece and not self._level:
            self._switch(piece, wanted)
        goal = wanted if piece == self._piece else 0
        self._loudest = goal if goal == self._level else max(self._loudest, goal)
        step = self._loudest * seconds / _FADE_SECONDS
        self._set_level(min(max(goal, self._level - step), self._level + step))

    def _switch(self, piece: str | None, level: float) -> None:
        pygame.mixer.music.stop()
        self._piece = None
        if piece:
            with self._trying(piece):
                pygame.mixer.music.load(io.BytesIO(self._files.read(piece)))
                self._set_level(level)
                pygame.mixer.music.play(_FOR_EVER)
                self._piece, self._loudest = piece, level
        if not self._piece:
            self._level = 0

    def _set_level(self, level: float) -> None:
        self._level = level
        pygame.mixer.music.set_volume(level * self._options.music / 100)

    def _start(self, sound: pygame.Sound, volume: float) -> None:
        """With every channel busy, it takes that of the oldest sound."""
        if volume := volume * self._options.sounds / 100:
            channel = pygame.mixer.find_channel(True)
            channel.set_volume(volume)
            channel.play(sound)

    @contextmanager
    def _trying(self, file: str) -> Iterator[None]:
        try:
            yield
        except pygame.error as failure:
            self._unplayable.add(file)
            if self._warn:
                message, hint = f"the sound cannot be played: {failure}", "save it again as WAV, Ogg, FLAC or MP3"
                self._warn(problem_at(whole_file(file), "warning", "bad-sound", message, hint))
