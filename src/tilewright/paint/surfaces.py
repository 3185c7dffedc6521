"""Surfaces in the forms that pygame blits soonest."""

import numpy as np
import pygame

from tilewright.core.arrays import NDArray
from tilewright.paint.pieces import Pixels

_OPAQUE = (0xFF0000, 0xFF00, 0xFF, 0)
_WITH_ALPHA = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_RGB = np.uint32(0xFFFFFF)
_CACHE_LINE, _MOST_TRIES, _MOST_PIXELS = 64, 6, 2**21
_KEY = 0xFE01FD
"""The colour that stands for clear, unless the picture has it."""


def blank_surface(size: tuple[int, int], alpha: bool) -> pygame.Surface:
    """In one pixel format whatever the display, or with none."""
    return pygame.Surface(size, pygame.SRCALPHA if alpha else 0, 32, _WITH_ALPHA if alpha else _OPAQUE)


def blank_canvas(size: tuple[int, int], alpha: bool) -> pygame.Surface:
    """Not at the start of a cache line, if that can be had: there SDL paints tiles at under half the speed."""
    tried = [blank_surface(size, alpha)]
    while (
        tried[-1]._pixels_address % _CACHE_LINE == 0 and len(tried) < _MOST_TRIES and size[0] * size[1] <= _MOST_PIXELS
    ):
        tried.append(blank_surface(size, alpha))
    return tried[-1]


def fastest_surface(pixels: Pixels) -> pygame.Surface:
    """Opaque pixels are copied and hard-edged ones run-length coded; only the rest need blending."""
    alpha = pixels[..., 3]
    if (alpha == 255).all():
        return _surface_of(_colours(pixels) & _RGB, alpha=False)
    return keyed_surface(pixels) if ((alpha == 0) | (alpha == 255)).all() else blended_surface(pixels)


def blended_surface(pixels: Pixels) -> pygame.Surface:
    return _surface_of(_colours(pixels), alpha=True)


def keyed_surface(pixels: Pixels) -> pygame.Surface:
    """Run-length coded, for pixels that are each clear or opaque."""
    colours = _colours(pixels) & _RGB
    key = _KEY
    if (colours == key).any():
        used = np.zeros(2**24, bool)
        used[colours] = True
        key = int(used.argmin())
    colours[pixels[..., 3] == 0] = key
    surface = _surface_of(colours, alpha=False)
    surface.set_colorkey(surface.unmap_rgb(key), pygame.RLEACCEL)
    return surface


def _colours(pixels: Pixels) -> NDArray[np.uint32]:
    """As 0xAARRGGBB."""
    words = np.ascontiguousarray(pixels).view("<u4")[..., 0]
    colours: NDArray[np.uint32] = words & 0xFF00FF00 | (words & 0xFF) << 16 | words >> 16 & 0xFF
    return colours


def _surface_of(colours: NDArray[np.uint32], alpha: bool) -> pygame.Surface:
    surface = blank_surface((colours.shape[1], colours.shape[0]), alpha)
    if colours.size:
        pygame.surfarray.blit_array(surface, colours.T)
    return surface
