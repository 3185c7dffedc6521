"""Writes painted frames to files."""

import io
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame

from tilewright.paint.pieces import Pixels

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif")


def pixels_of(surface: pygame.Surface) -> Pixels:
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return pixels.reshape(surface.height, surface.width, 4).copy()


def save_picture(surface: pygame.Surface, path: Path) -> None:
    if path.suffix.lower() == ".gif":
        save_clip([surface], path, 100)
        return
    encoded = io.BytesIO()
    pygame.image.save(surface, encoded, path.suffix.lower())
    path.write_bytes(encoded.getvalue())


def save_clip(frames: Iterable[pygame.Surface], path: Path, milliseconds: float) -> None:
    """A looping GIF, with that long for each frame."""
    from PIL import Image

    first, *rest = (
        Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB")).quantize() for frame in frames
    )
    # A GIF counts hundredths of a second, so the rounding is spread over the frames.
    ends = [10 * round(milliseconds * index / 10) for index in range(len(rest) + 2)]
    durations = [max(20, end - start) for start, end in pairwise(ends)]
    first.save(path, "GIF", save_all=True, append_images=rest, duration=durations if rest else durations[0], loop=0)
