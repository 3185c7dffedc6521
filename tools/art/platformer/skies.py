"""The pictures of the three backgrounds. The numbers in backgrounds/*.ini go with their sizes."""

import numpy as np
from numpy.typing import NDArray

from ..brushes import noise
from .air import Canvas, Colour, rim, tone

_HORIZON = 132
_WAVES = (132, 138, 146, 157, 171, 189, 210, 232)


def _morning() -> Canvas:
    sky, haze = Canvas(640, 232), tone("x", "w", 0.62)
    sky.grade(0, 150, [tone("v", "x", 0.08), tone("v", tone("x", "w", 0.35), 0.6), haze], 11)
    faint = [tone("x", "w", 0.6), tone("x", "w", 0.75), tone("x", "w", 0.88)]
    for x, size, _ in sky.chances(7, 5):
        sky.cloud(x, 142, int(80 + 50 * size), faint, x)
    white = [tone("6", tone("x", "w", 0.6), 0.7), tone("w", "x", 0.1), tone("w")]
    for x, foot, length in ((50, 62, 84), (185, 36, 40), (300, 74, 62), (420, 44, 96), (545, 82, 44), (600, 28, 30)):
        sky.cloud(x, foot, length, white, x)
    peaks = ((30, 112), (128, 84), (196, 110), (290, 122), (372, 92), (440, 106), (540, 98))
    whole, lit = sky.range(peaks, 0.78, 3)
    snow = sky.y < sky.swell(113, (31, 3, 0), (53, 2, 2), (5, 3, 1))
    sky.grade(116, 180, [tone("5", "v", 0.55), tone("v", haze, 0.6)], 6, whole)
    sky.grade(116, 180, [tone("6", "v", 0.35), tone("v", haze, 0.7)], 6, whole & lit)
    sky.fill(whole & snow, tone("6", "x", 0.3))
    sky.fill(whole & snow & lit, tone("w"))
    ridge = sky.swell(166, (3, 6, 1), (7, 3, 0))
    woods = sky.y > ridge
    for x, size, _ in sky.chances(120, 2):
        woods |= sky.pine(x, ridge[x] + 4, 8 + 7 * size)
    sky.grade(156, 200, [tone("h", tone("v", haze, 0.4), 0.7), tone("h", haze, 0.6)], 4, woods)
    return sky


def _hills() -> Canvas:
    land, haze = Canvas(512, 128), tone("x", "6", 0.4)
    for level, waves, far, trees in ((46, ((2, 13, 0.5), (5, 5, 2)), 0.52, 9), (76, ((3, 9, 3), (4, 5, 1)), 0.3, 8)):
        ridge, leaves = land.swell(level, *waves), tone("h", haze, far)
        for x, size, _ in land.chances(trees, level):
            radius, foot = (5 + 4 * size) * (1.7 - 1.4 * far), ridge[x]
            land.fill((abs(land.across(x)) < 1.5) & (land.y > foot - 9), tone("g", haze, far))
            for across, up, part in ((0, 1.7, 0.9), (-0.7, 1.1, 0.75), (0.7, 1, 0.7)):
                crown = land.oval(x + across * radius, foot - 3 - up * radius, part * radius, part * radius)
                land.fill(crown, leaves)
                land.fill(rim(crown, 1, 3), tone("i", haze, far))
        hill = land.y > ridge
        land.grade(level - 12, level + 52, [tone("i", haze, far), leaves], 4, hill)
        land.fill(hill & (land.y < ridge + 2 + land.checks), tone("l", tone("i", haze, far), 0.75))
        specks = (noise(512, 128, level) > 0.994) & (land.y > ridge + 6) & (land.y < 120)
        land.fill(specks | np.roll(specks, 2, 1) | np.roll(specks, (1, 1), (0, 1)), leaves)
    for x, size, lift in land.chances(34, 8):
        bush = land.oval(x, 118 + 8 * lift, 11 + 6 * size, 12 + 6 * size)
        land.fill(bush, tone("g", tone("h", haze, 0.25), 0.6))
        land.fill(rim(bush, 1, 2), tone("h", haze, 0.22))
    return land


def _dusk() -> Canvas:
    """No shape crosses row 44, 84 or 132, where the strips part."""
    sky = Canvas(512, _WAVES[-1])
    stops = [tone("z", "2", 0.35), tone("z", "j", 0.5), tone("j", "p", 0.55), tone("p", "s", 0.6), tone("y", "t", 0.4)]
    sky.grade(0, _HORIZON, stops, 15)
    sky.fill((noise(512, sky.height, 4) > 0.9975) & (sky.y < 34), tone("j", "w", 0.6))
    for radius, colour in ((37, tone("y", "t", 0.45)), (31, tone("l", "y", 0.25)), (27, tone("l", "w", 0.6))):
        sky.fill(sky.oval(260, 124, radius, radius) & (sky.checks | (radius < 37)), colour)
    streaks = ((28, 5, 7, tone("z", "j", 0.75), tone("j", "p", 0.6)), (66, 4, 8, tone("j", "r", 0.45), tone("s", "y")))
    for row, count, spread, body, glow in (*streaks, (102, 4, 5, tone("p", "s", 0.35), tone("l", "t"))):
        for x, size, lift in sky.chances(count, row):
            y, long = row + spread * (2 * lift - 1), 26 + 30 * size
            cloud = sky.oval(x, y, long, 3) | sky.oval(x - long / 4, y - 3, long / 2, 4)
            cloud |= sky.oval(x + long * 0.7, y + 4, long * 0.6, 2)
            sky.fill(cloud, body)
            sky.fill(rim(cloud, 0, -1), glow)
    isles, lit = sky.range(((40, 112), (78, 120), (128, 125), (372, 116), (410, 108), (452, 122)), 0.5, 6)
    sky.fill(isles, tone("j", "c", 0.45))
    sky.fill(isles & lit, tone("j", "s", 0.35))
    sky.fill((abs(sky.x - 410) < 2) & (sky.y > 96) & (sky.y < 111) | sky.oval(410, 98, 3, 1.5), tone("z", "j", 0.4))
    return sky


def _sunset() -> NDArray[np.uint8]:
    """Four frames, one under another. Each band of the sea keeps to its own rows, so that it can slide by itself."""
    frames, dusk = [], _dusk()
    waters = [
        tone("s", "y", 0.3),
        tone("p", "j", 0.4),
        tone("j", "p", 0.15),
        tone("j", "z", 0.45),
        tone("z", "j", 0.15),
    ]
    waters += [tone("z", "u", 0.5), tone("u", "z", 0.25)]
    for frame in range(4):
        sea = Canvas(dusk.width, dusk.height)
        sea.pixels[:] = dusk.pixels
        for band, (top, water) in enumerate(zip(_WAVES, waters, strict=False)):
            count, high = (64, 40, 32, 24, 16, 12, 10)[band], 0.4 * band
            crest = sea.swell(top + 1.5 * high, (count, high, frame * np.pi / 2), (count // 2 + 1, high / 2, band))
            sea.fill(sea.y >= crest, water)
            glint = tone("l", water, 0.15 + 0.1 * band)
            sea.fill((sea.y >= crest) & (sea.y < crest + 1) & (crest < top + 1.6 * high + 0.1), glint)
            for x, drop, turn in sea.chances(26 - 2 * band, band):
                row = int(top + 3 * high + 1 + drop * (_WAVES[band + 1] - top - 3 * high - 2))
                length = (3 + band) * (1, 2, 3, 2)[(frame + int(turn * 4)) % 4] // 2
                sea.pixels[row, np.arange(x - length // 2, x + length // 2 + 1) % sea.width] = glint
        frames.append(sea.pixels)
    return np.vstack(frames)


def _stars() -> Canvas:
    sky = Canvas(384, 216)
    sky.grade(0, 190, [tone("1", "u", 0.2), tone("2", "u", 0.6), tone("u", "j", 0.4), tone("j", "s", 0.45)], 14)
    chance = noise(384, 216, 9) - sky.y / 60_000
    sky.fill(chance > 0.995, tone("6", "u", 0.3))
    for step in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        sky.fill(np.roll(chance > 0.9988, step, (0, 1)), tone("6", "u", 0.4))
    sky.fill(chance > 0.998, tone("w"))
    sky.fill(sky.oval(70, 52, 23, 23) & sky.checks, tone("u", "6", 0.25))
    sky.fill(sky.oval(70, 52, 17, 17), tone("w", "l", 0.3))
    for x, y, radius in ((64, 46, 4), (77, 56, 5), (66, 60, 2.5), (75, 43, 2)):
        sky.fill(sky.oval(x, y, radius, radius), tone("f", "w", 0.4))
    return sky


def _gloom() -> Canvas:
    sky = Canvas(64, 216)
    sky.grade(10, 180, [tone("2"), tone("4", "u", 0.25), tone("5", "v", 0.15)], 12)
    return sky


def _lightning() -> Canvas:
    sky = Canvas(512, 216)
    sky.grade(0, 216, [tone("w", "x", 0.2, 150), tone("6", alpha=90)], 6)
    for x, top, bottom, lean, wide in ((120, 0, 190, 0.1, 1.2), (126, 70, 130, 0.8, 0.6), (370, 0, 190, -0.2, 1.2)):
        path = x + np.cumsum((noise(1, 36, x) * 3 - 1.5 + lean).repeat(6) * (np.arange(216) >= top))[:, None]
        rows = (sky.y >= top) & (sky.y < bottom)
        sky.fill(rows & (abs(sky.x - path) < wide + 2), tone("x", "w", 0.5, 200))
        sky.fill(rows & (abs(sky.x - path) < wide), tone("w"))
    return sky


def _overcast(height: int, count: int, body: Colour, edge: Colour) -> Canvas:
    """Clouds that hang from the top."""
    sky = Canvas(512, height)
    sky.fill(sky.y < height * 0.4, body)
    for level in (0.58, 0.25):
        for x, size, lift in sky.chances(count, int(level * height)):
            puff = sky.oval(x, height * (level + 0.16 * lift), 20 + 18 * size, height * (0.13 + 0.1 * size))
            sky.fill(puff, body)
            sky.fill(rim(puff, 1, -2) | rim(puff, 2, -4) & sky.checks, edge)
    return sky


def _crags() -> Canvas:
    land = Canvas(512, 150)
    whole, lit = land.range(((40, 34), (120, 8), (190, 44), (280, 26), (350, 52), (440, 16)), 1.05, 11)
    land.grade(30, 130, [tone("3", "u", 0.25), tone("4", "u", 0.3)], 5, whole)
    land.grade(20, 120, [tone("5", "u", 0.4), tone("4", "u", 0.3)], 6, whole & lit)
    return land


def pines(height: int, count: int, tallest: int, body: Colour, edge: Colour) -> Canvas:
    land = Canvas(448, height)
    ridge = land.swell(tallest + 6, (2, 6, count), (5, 3, 1))
    woods = land.y > ridge
    for x, size, _ in land.chances(count, count):
        woods |= land.pine(x, ridge[x] + 4, tallest * (0.55 + 0.45 * size))
    land.fill(woods, body)
    land.fill(rim(woods, 1, 1) & (land.y > 0), edge)
    return land


def _mist() -> Canvas:
    air = Canvas(384, 56)
    for n in range(4):
        air.fill(air.y > air.swell(8 + 10 * n, (2 + n, 4, n), (7, 2, 2 * n)), tone("6", "u", 0.3, 22 + 22 * n))
    return air


def _rain(side: int, drops: int, length: int, colour: Colour) -> Canvas:
    """It slants by one in three, and repeats both ways."""
    air, along = Canvas(side, side), np.arange(length)
    for x, drop, _ in air.chances(drops, side):
        where = (int(drop * side) + along) % side, (x - along // 3) % side
        air.pixels[where] = colour
        air.pixels[(*where, 3)] = 70 + 185 * along // length
    return air


def pictures() -> dict[str, NDArray[np.uint8]]:
    canvases = {
        "morning": _morning(),
        "hills": _hills(),
        "stars": _stars(),
        "gloom": _gloom(),
        "lightning": _lightning(),
        "far-clouds": _overcast(84, 15, tone("3", "4", 0.5), tone("4", "5", 0.45)),
        "near-clouds": _overcast(52, 12, tone("2"), tone("3", "4", 0.6)),
        "crags": _crags(),
        "far-pines": pines(110, 46, 32, tone("3", "g", 0.45), tone("4", "u", 0.35)),
        "near-pines": pines(120, 15, 72, tone("2", "g", 0.25), tone("3", "g", 0.6)),
        "mist": _mist(),
        "drizzle": _rain(128, 40, 6, tone("6", "v", 0.3)),
        "rain": _rain(192, 30, 12, tone("6", "x", 0.3)),
    }
    return {name: canvas.pixels for name, canvas in canvases.items()} | {"sunset": _sunset()}
