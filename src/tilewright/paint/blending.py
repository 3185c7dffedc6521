"""Blits onto a canvas that has clear pixels. pygame's own darkens what is half clear, and rounds unlike Tiled."""

from collections.abc import Iterable

import numpy as np
import pygame

from tilewright.paint.smoothing import Pixels, straight

_STRIP_PIXELS = 2**15


def blend_onto(canvas: pygame.Surface, blits: Iterable[tuple[pygame.Surface, tuple[int, int]]]) -> None:
    """The canvas, and each surface with an alpha channel, has 32 bits a pixel with the alpha in the top eight."""
    for surface, (x, y) in blits:
        if not surface.get_masks()[3]:
            canvas.blit(surface, (x, y))
        elif area := canvas.get_rect().clip(surface.get_rect(topleft=(x, y))):
            over, under = _pixels(surface, area.move(-x, -y)), _pixels(canvas, area)
            step = max(1, _STRIP_PIXELS // area.width)
            for top in range(0, area.height, step):
                _blend(over[top : top + step], under[top : top + step])
            # The views lock their surfaces, and a locked canvas takes no blits.
            del over, under


def _pixels(surface: pygame.Surface, area: pygame.Rect) -> Pixels:
    words = pygame.surfarray.pixels2d(surface).T[area.top : area.bottom, area.left : area.right]
    return words.view(np.uint8).reshape(area.height, area.width, 4)


def _blend(over: Pixels, under: Pixels) -> None:
    top, bottom = over.astype(np.float32), under.astype(np.float32)
    for shades in (top, bottom):
        shades[..., :3] *= shades[..., 3:] / 255
    # Tiled keeps its pictures premultiplied, in eight bits.
    np.rint(top, out=top)
    top += bottom * (1 - top[..., 3:] / 255)
    under[:] = straight(top)
