"""What only the showcase has."""

import numpy as np

from .. import items
from ..brushes import doubled, inked, paste
from ..grids import Grid, blank, grid, outlined, over, recoloured, sheet, strip
from ..platformer import things
from ..platformer.title import fiery
from ..roguelike.loot import glinting
from ..towers import buildings, turrets

_E, _M, _B, _R, _K, _P = strip("""
    ####### ###...### #######. #######. ###..### #######.
    ####### ####.#### ######## ######## ###.#### ########
    ###.... ######### ###..### ###..### #######. ###..###
    ######. ######### #######. ###..### ######.. ###..###
    ######. ###.#.### #######. #######. #####... ########
    ###.... ###...### ###..### ######.. ######.. #######.
    ###.... ###...### ###..### ###.###. #######. ###.....
    ####### ###...### ######## ###..### ###.#### ###.....
    ####### ###...### #######. ###..### ###..### ###.....
""")
_STONE = grid("""
    ....ww....
    ...wxxv...
    ..wxxxvu..
    .wxxwxvvu.
    .wxwxxvvu.
    .xxxxvvuu.
    .xxxvvvuu.
    ..xvvvuu..
    ...vvuu...
    ....uu....
""")
_GARGOYLE = grid("""
    .6.........5..
    .66.......55..
    .566666665554.
    .566666655554.
    .56kk665kk554.
    .56pk665kp554.
    .566665555544.
    ..56kkkkkk44..
    ..5kwkrrkwk4..
    ..5kkryyrkk4..
    ...55kkkk44...
    ....554444....
""")
_PLATE = grid("""
    aaaaaaaaaaaa
    aeeeeeeeeeda
    aedddddddcca
    aeddddodddca
    aedddoyoddca
    aeddoylyodca
    aeddoyyyodca
    aedddoooddca
    aedddddddcca
    adccccccccca
    abbbbbbbbbba
    aaaaaaaaaaaa
""")


def coin() -> Grid:
    return items.gold()[0]


def title() -> Grid:
    canvas, left = blank(330, 50), 1
    for letter, drop in zip((_E, _M, _B, _E, _R, _K, _E, _E, _P), (6, 4, 2, 1, 0, 1, 2, 4, 6), strict=True):
        paste(canvas, fiery(letter), left, drop)
        left += 4 * letter.shape[1] + 5
    return inked(canvas, "w")


def spire() -> Grid:
    """A tower with a flame for its head, in the three tiers and three frames of the others."""
    flames = things.sheets()["flame"]

    def head(tier: int, frame: int, _: int) -> Grid:
        return over(blank(24, 28), flames[frame], 4, 5 - 2 * tier)

    return sheet([turrets.tower(head, "yo", tier, frame) for tier in range(3) for frame in range(3)])


def sheets() -> dict[str, list[Grid]]:
    storm = recoloured(_STONE, {"x": "l", "v": "j", "u": "z"})
    stones = {name: glinting(stone) for name, stone in (("frost", _STONE), ("storm", storm))}
    return {
        "castle": [doubled(buildings.castle(flag, "uvx")) for flag in (0, 1, 2, 1)],
        "stones": [*stones["frost"], *stones["storm"]],
        "powers": [
            over(blank(colour="2"), icon)
            for icon in (things.sheets()["flame"][0], *(one[0] for one in stones.values()))
        ],
        "gargoyle": [outlined(over(blank(), _GARGOYLE, 1, 2))],
        "plate": [np.pad(_PLATE, 2, constant_values=".")],
    }
