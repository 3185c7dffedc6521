"""The game's name."""

import numpy as np

from ..brushes import bands, doubled, inked, paste, raised
from ..grids import Grid, blank, strip
from ..palette import CLEAR

_LETTERS = strip("""
    ######## .######. ###...### ######## ... #######. ########
    ######## ######## ###...### ######## ... ######## ########
    ###..... ###..### .###.###. ###..... ... ###..### ###.....
    ###..... ###..### ..#####.. ###..... ### ###..### ######..
    ######.. ###..### ..#####.. ######.. ### #######. ######..
    ######.. ###..### ..#####.. ######.. ### ######.. ###.....
    ###..... ###..### .###.###. ###..... ### ###.###. ###.....
    ###..... ######## ###...### ###..... ### ###..### ########
    ###..... .######. ###...### ###..... ### ###..### ########
""")


def fiery(letter: Grid) -> Grid:
    """Four times the size."""
    solid = doubled(doubled(letter)) != CLEAR
    face = np.where(solid, bands(solid.shape[1], len(solid), "lyyop"), CLEAR)
    return raised(face, light="w", shade="r", side="q", depth=4)


def name(flame: Grid) -> Grid:
    """The flame is the dot of its i."""
    canvas, left = blank(246, 64), 1
    for number, (shape, drop) in enumerate(zip(_LETTERS, (4, 2, 1, 0, 1, 2, 4), strict=True)):
        paste(canvas, fiery(shape), left, 16 + drop)
        if number == 4:
            dot = left - 8
        left += 4 * shape.shape[1] + 5
    paste(canvas, doubled(flame), dot, 0)
    return inked(canvas, "w")
