"""Painted frames as files and as Pillow images. Pillow is imported late, because a PNG does not need it."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from PIL.Image import Image

_SHORTEST_GIF_FRAME = 20


def as_image(surface: pygame.Surface) -> "Image":
    from PIL import Image

    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))


def save_picture(surface: pygame.Surface, path: Path) -> None:
    encoded = io.BytesIO()
    pygame.image.save(surface, encoded, f"picture{path.suffix.lower()}")
    path.write_bytes(encoded.getvalue())


def save_clip(frames: Iterable[pygame.Surface], path: Path, milliseconds: float) -> None:
    """A looping GIF, with that long for each frame. They are encoded one by one, so a long clip takes little memory."""
    from PIL import GifImagePlugin

    chunks: list[bytes] = []
    for index, frame in enumerate(frames):
        image = as_image(frame).convert("RGB").quantize()
        if not index:
            chunks += GifImagePlugin.getheader(image, info={"loop": 0})[0]
        # A GIF counts hundredths of a second, so the rounding is spread over the frames.
        start, end = (10 * round(milliseconds * edge / 10) for edge in (index, index + 1))
        chunks += GifImagePlugin.getdata(
            image, duration=max(_SHORTEST_GIF_FRAME, end - start), include_color_table=True
        )
    path.write_bytes(b"".join(chunks) + b";")
