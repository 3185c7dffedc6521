"""The crypt's wildlife, facing right."""

from .grids import Grid, sprite, strip

_BAT = strip("""
    .jj.........j. .............. .............. ..............
    jzzj.......jz. .............. ......j..j.... ......j..j....
    jzzzj.....jzzz .............. ......jjjj.... ..jj..jjjj..j.
    z.zzj.j..jzzz. ......j..j.... .....jjljlz... .jzzjjjljlzjzz
    ..zzzjjjjjzz.. .jjj..jjjj.jj. ...jjzjjjjzj.. jzzzzzjjjjzzzz
    ...z.jjljlz... jzzzjjjljlzzzj ..jzzzzwzwzzj. z..zzzzwzw.z..
    .....zjjjj.... zzzzzzjjjjzzzz .jzzzzzzz.zzz. .....zzzz.....
    .....zzwzw.... z.z..zzwzw.z.z .jzzz.z.z.zzz. .....z.z......
    .....zzzz..... .....zzzz..... .jz.z......zz. ..............
    .....z.z...... .....z.z...... ..z.........z. ..............
""")

_RAT = strip("""
    .............. ........ss.... ........ss.... ..............
    ........ss.... .....eeesne... s....ee.sne... ........ss....
    s....eeesne... ....effeeeee.. s...effeeeee.. .s...ee.sne...
    s...effeeeee.. ss.eeeeeeeree. .s.eeeeeeeree. s...effeeeee..
    .s.eeeeeeeree. ..sdeeeddeeeep ..sdeeeddeeeep s..eeeeeeeree.
    ..sdeeeddeeeep ...ddddddcdd.. ...dddddccdd.. .ssdeeeddeeeep
    ...dddccdcdd.. ..sdc....ds... ....dcccd..... ...dddccdcdd..
    ...ss....ss... .............. .....s..s..... .....ss.s.....
""")


def bat() -> list[Grid]:
    return [sprite(frame, y=2) for frame in _BAT]


def rat() -> list[Grid]:
    return [sprite(frame, y=6) for frame in _RAT]
