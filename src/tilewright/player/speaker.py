"""Plays the sounds that leave a world by its outbox."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import pygame

from tilewright.core.files import Files
from tilewright.core.outbox import Outgoing, Sound

_CHANNELS = 32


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
    """With no audio device it is silent."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._sounds: dict[str, pygame.Sound | None] = {}
        try:
            with _native_errors_hidden():
                pygame.mixer.init(buffer=512)
        except pygame.error:
            self._on = False
        else:
            self._on = True
            pygame.mixer.set_num_channels(_CHANNELS)

    def play(self, outbox: Iterable[Outgoing]) -> None:
        """A sound that is asked for several times in a tick plays once: copies in step would only be louder."""
        for file in {outgoing.file for outgoing in outbox if isinstance(outgoing, Sound)} if self._on else ():
            if file not in self._sounds:
                try:
                    self._sounds[file] = pygame.Sound(io.BytesIO(self._files.read(file)))
                except pygame.error:
                    self._sounds[file] = None
            if sound := self._sounds[file]:
                sound.play()
