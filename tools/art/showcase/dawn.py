"""The layers of the valley's sky."""

import numpy as np
from numpy.typing import NDArray

from ..platformer.air import Canvas, rim, tone
from ..platformer.skies import pines

_HAZE = tone("t", "s", 0.3)


def _sky() -> Canvas:
    sky = Canvas(384, 216)
    sky.grade(0, 140, [tone("u", "v", 0.55), tone("v", "6", 0.5), tone("6", "t", 0.55), tone("t", "l", 0.4)], 16)
    for radius, colour in ((34, tone("t", "l", 0.7)), (27, tone("l", "w", 0.3)), (22, tone("l", "w", 0.8))):
        sky.fill(sky.oval(96, 84, radius, radius) & (sky.checks | (radius < 34)), colour)
    return sky


def _clouds() -> Canvas:
    sky, lit = Canvas(640, 100), [tone("s", "j", 0.35), tone("t", "s", 0.25), tone("w", "l", 0.3)]
    for x, foot, length in ((40, 48, 70), (190, 28, 36), (300, 66, 58), (430, 36, 92), (560, 74, 42)):
        sky.cloud(x, foot, length, lit, x)
    return sky


def _peaks() -> Canvas:
    land = Canvas(640, 150)
    whole, lit = land.range(((20, 50), (170, 40), (250, 8), (330, 44), (420, 20), (520, 46), (590, 30)), 0.8, 4)
    snow = land.y < land.swell(38, (31, 3, 0), (53, 2, 2), (5, 3, 1))
    land.grade(40, 105, [tone("j", "5", 0.55), tone("j", _HAZE, 0.7)], 6, whole)
    land.grade(40, 105, [tone("j", "s", 0.55), tone("j", _HAZE, 0.85)], 6, whole & lit)
    land.fill(whole & snow, tone("6", "j", 0.3))
    land.fill(whole & snow & lit, tone("w", "t", 0.4))
    return land


def _keep() -> Canvas:
    """Hills, and on the highest a far-off castle."""
    land, stone = Canvas(768, 140), tone("z", tone("5", _HAZE, 0.3), 0.65)
    shape = land.y > land.swell(70, (3, 5, 1), (8, 3, 0)) - 24 * np.exp(-(((land.x - 300) / 60) ** 2))
    for x, top, half in ((300, 22, 6), (281, 32, 4), (319, 30, 4), (266, 42, 3), (334, 42, 3)):
        shape |= (abs(land.x - x) <= half) & (land.y >= top)
        shape |= (abs(land.x - x) <= (land.y - top + 3 * half) * 0.45) & (land.y < top)
    shape |= (abs(land.x - 300) < 34) & (land.y > 44 - 2 * (land.x // 2 % 2))
    land.grade(50, 110, [stone, tone("j", _HAZE, 0.5)], 5, shape)
    land.fill(rim(shape, 1, 1), tone("t", stone, 0.5))
    for x, y in ((300, 27), (281, 36), (319, 34), (300, 37)):
        land.fill((abs(land.x - x - 0.5) < 1) & (abs(land.y - y) < 2), tone("l"))
    return land


def pictures() -> dict[str, NDArray[np.uint8]]:
    canvases = {
        "sky": _sky(),
        "clouds": _clouds(),
        "peaks": _peaks(),
        "keep": _keep(),
        "far-woods": pines(92, 60, 18, tone("h", tone("5", _HAZE, 0.3), 0.6), tone("i", _HAZE, 0.6)),
        "near-woods": pines(100, 16, 46, tone("g", "5", 0.3), tone("h", _HAZE, 0.35)),
    }
    return {name: canvas.pixels for name, canvas in canvases.items()}
