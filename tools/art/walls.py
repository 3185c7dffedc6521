"""Wall tiles: warm stone, with a pale top above a darker face."""

import numpy as np

from .grids import SIZE, Grid, over, recoloured, strip
from .palette import LIGHTER

BRICKS, _TOP = strip("""
    eedddddbeddddddb cddddcccbcdddccb
    ddddddcbddddddcb dcccccccbdcccccb
    dcdccccbddcdcccb ccccccccbccccccb
    bbbbbbbbbbbbbbbb ccccccccbccccccb
    ddcbeeddddcbeedd cccccbccbccccccb
    ddcbddddddcbdddd ccccccccbccccccb
    cccbdcdccccbdccc bccccccbbbccccbb
    bbbbbbbbbbbbbbbb bbbbbbbabbbbbbba
    edddddcbeeddddcb cccbbcdddddccbcd
    ddddddcbddddddcb ccccbdcccccccbdc
    dccdcccbdcdccccb ccccbccccccccbcc
    bbbbbbbbbbbbbbbb ccccbccccccccbcc
    ddcbdccccccbeddd cbccbccccccccbcc
    dccbccccccbbdddd ccccbccccdcccbcc
    cccbccbcbbbbdccc cccbbbccccccbbbc
    bbbbbbbbbbbbbbbb bbbbabbbbbbbbabb
""")
_CAP = 4

# These hang below the cap.
_CRACKED, _MOSSY, _BANNER, _CHAINS = strip("""
    ........k....... ..ghhg.ghhhg.g.. ..onnnnnnnnnno.. ................
    .......kd....... ..hihg..hihg.... ...aqqqqqqqqa... ...565....565...
    .......k........ ...hg...ghg..... ...arprrrrrqa... ...5k5a...5k5a..
    .....kkkk....... ...g.....hg..... ...arryrryrqa... ....6a.....6a...
    ....akkkkka..... ...h.....g...... ...arryllyrqa... ....5a.....5a...
    ....k1111kkd.... .........h...... ...arryyyyrqa... ....6a....565...
    ....k12211k..... ................ ...arrroorrqa... ....5a....5k5a..
    .....dddddkk.... ............h... ...arrrrrrrqa... ...656.....5aa..
    ...........k.... ....hg.....hig.. ...arrrqqrrqa... ...5k5a.........
    ...........ak... ..ghihg..gghhhg. ...arrqaaqrqa... ....5aa.........
    ................ .gghhgggggghggg. ...aqqa..aqqa... ................
    ................ ................ ................ ................
""")

_FLAMES = strip("""
    ..p... ...... ...p.. .p....
    ..pp.. ...p.. ...p.. ...p..
    .pyp.. ..pyp. ..pyp. ..pp..
    .pyyp. .pyyp. .pyyp. .pyyp.
    pyllyp pyllyp .yllyp pylly.
    pylwyp pywlyp pylwyp pywlyp
    .ywwy. .ywwy. .ywwy. .ywwy.
""")
(_SCONCE,) = strip("""
    k6554k
    .k54k.
    .anma.
    .anma.
    ..aa..
""")
_GLOW_RADII = (7.2, 6.6, 7.5, 6.9)


def wall(*, up: bool, right: bool, down: bool, left: bool) -> Grid:
    """A wall with floor on the sides named."""
    y, x = np.indices(_TOP.shape)
    # How far in from the nearest edge that meets floor, counting the rim as 1.
    inset = np.full(_TOP.shape, SIZE)
    for meets_floor, distance in ((up, y), (right, SIZE - 1 - x), (down, _CAP - y), (left, x)):
        if meets_floor:
            inset = np.minimum(inset, distance)
    lit = recoloured(_TOP, LIGHTER)
    tile = np.select([inset <= 1, inset <= 3], [recoloured(lit, LIGHTER), lit], _TOP)
    if down:
        tile[_CAP:] = BRICKS[_CAP:]
        tile[_CAP] = tile[-1] = "a"
    # The dark edge goes on last, so that it cuts the rims short where two meet.
    if up:
        tile[0] = "k"
    if left:
        tile[:, 0] = "k"
    if right:
        tile[:, -1] = "k"
    return tile


def variants(face: Grid) -> list[Grid]:
    return [over(face, detail, y=_CAP) for detail in (_CRACKED, _MOSSY, _BANNER, _CHAINS)]


def torches(face: Grid) -> list[Grid]:
    y, x = np.indices(face.shape)
    distance = np.hypot(x - 7.5, y - 8)
    lit = recoloured(face, LIGHTER)
    frames = []
    for flame, radius in zip(_FLAMES, _GLOW_RADII, strict=True):
        glowing = np.where((distance < radius) & (y >= _CAP), lit, face)
        frames.append(over(over(glowing, flame, 5, 3), _SCONCE, 5, 10))
    return frames
