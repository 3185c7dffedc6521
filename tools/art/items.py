"""Treasure and the way down."""

from .grids import Grid, grid, over, sprite, strip

_COIN = strip("""
    ..llly.. ...lly.. ...ly... ...ll... ...yl... ..yll...
    .lwyyyy. ..lwyyn. ..lwon.. ...wy... ..nowl.. .nlwyy..
    lwyooyyo .lwyoyon ..lyon.. ...wy... ..noly.. nolyoyy.
    lyoyylyo .lyoylon ..lyon.. ...lo... ..noly.. noloyly.
    lyoyylyo .lyoylon ..lyon.. ...yo... ..noly.. noloyly.
    lyoyylyo .lyoylon ..yyon.. ...yo... ..noyy.. noyoyly.
    yyyllyyo .yyylyon ..yyon.. ...yo... ..noyy.. noyylyo.
    .yyyyyo. ..yyyon. ..yoon.. ...on... ..nooy.. .noyyo..
    ..oooo.. ...oon.. ...on... ...on... ...no... ..noo...
""")

_GEM = grid("""
    ..xxxxvv..
    .xwwxxxvv.
    xwxxxxvvvu
    vxxvvvvuuu
    .vxxvvvuu.
    ..vxvvuu..
    ...vxvu...
    ....vu....
""")
# Laid on after the outline, so that the sparkle breaks out of it.
_GLINTS = strip("""
    ............. ............. ............. ..........w..
    ............. ............. ............. ..........w..
    ............. ......ww..... ..........w.. ........wwwww
    ............. .....ww...... ........wwww. ..........w..
    ............. ....ww....... .......ww.w.. ..........w..
    ............. ....w........ ......wx..... .............
    ............. ............. .....wx...... ........v....
    ............. ............. .....x....... .......x.....
""")

_STAIRS = grid("""
    efffffeefffffeed
    eaaaaaaaaaaaaaad
    ekkkkkkkkkkkkkad
    ebkkkkkkkkkkkkad
    ebak11111111kabd
    dbak22222222kabc
    ebak11111111kabd
    eba3444444444abd
    eba2333333333abd
    eba1111111111abd
    db455555555555bc
    eb344444444444bd
    eb222222222222bd
    e56666666666666d
    e45555555555555d
    dc444444444444cc
""")


def gold() -> list[Grid]:
    return [sprite(frame, y=4) for frame in _COIN]


def gem() -> list[Grid]:
    return [over(sprite(_GEM, y=5), glint, 1, 3) for glint in _GLINTS]


def stairs() -> Grid:
    return _STAIRS
