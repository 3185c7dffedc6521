"""The word CRYPT, drawn small, enlarged smoothly and bevelled in gold."""

import numpy as np
from numpy.typing import NDArray

from ..brushes import doubled
from ..grids import Grid, outlined, recoloured, strip
from ..palette import CLEAR, DARKER, INK

_LETTERS = strip("""
    ....#####.#. #########... #####..##### #########... #############
    ..####..###. .####..####. .###....###. .####..####. ###..###..###
    .###.....##. ..###...###. ..###...##.. ..###...#### ##...###...##
    .###......#. ..###...###. ..###..###.. ..###....### #....###....#
    ###......... ..###...###. ...###.##... ..###....### .....###.....
    ###......... ..###..###.. ...######... ..###...#### .....###.....
    ###......... ..#######... ....####.... ..###..####. .....###.....
    ###......... ..###.###... ....###..... ..#######... .....###.....
    ###......... ..###..###.. ....###..... ..###....... .....###.....
    .###......#. ..###..###.. ....###..... ..###....... .....###.....
    .####....##. ..###...###. ....###..... ..###....... .....###.....
    ..#########. .#####..#### ...#####.... .#####...... ....#####....
    ....#####... #######..### ..#######... #######..... ...#######...
""")


def word() -> Grid:
    small = np.hstack([np.pad(letter, ((0, 0), (0, 1)), constant_values=CLEAR) for letter in _LETTERS])[:, :-1]
    solid = np.pad(doubled(doubled(small)) != CLEAR, 8)
    y, x = np.indices(solid.shape)
    gold = np.array(list("llyyyoon"))[np.clip((y - 8 + 2 * ((x + y) % 2)) // 7, 0, 7)]

    def moved(down: int, right: int) -> NDArray[np.bool_]:
        return np.roll(solid, (down, right), axis=(0, 1))

    face = np.select(
        [~moved(1, 0), ~moved(-1, 0) | ~moved(0, -1) | ~moved(-1, -2), ~moved(0, 1) | ~moved(2, 1)],
        ["w", recoloured(gold, DARKER | {"o": "n"}), recoloured(gold, {"l": "w", "y": "l", "o": "y", "n": "o"})],
        gold,
    )
    side = np.any([moved(depth, depth // 2) for depth in range(1, 5)], axis=0)
    letters = np.select([solid, moved(1, 0), side], [face, INK, "q"], CLEAR)
    return outlined(outlined(letters, corners=True))
