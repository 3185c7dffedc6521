"""Paints hard-edged stamps from the front to the back, so that each pixel of a crowd is written only once.

`covered` has a bit for each pixel, in upright strips that start every 32 pixels from -64. A strip is 63 pixels wide,
overlapping the next, so that one number holds all that lies under a row of a stamp.
"""

from tilewright.core.kernels import Int32s, Int64s, UInt32s

LARGEST = 32
ALL_BITS = 0xFFFFFFFF
DE_BRUIJN = 0x077CB531
# A shape is a row of SHAPE_SIZE numbers.
LEFT = 0
TOP = 1
HEIGHT = 2
FIRST_ROW = 3
SHAPE_SIZE = 4


def _place(bit_places: Int32s, bit: int) -> int:
    return bit_places[(bit * DE_BRUIJN & ALL_BITS) >> 27]


def paint_front_first(
    stamps: Int32s,
    xs: Int32s,
    ys: Int32s,
    shapes: Int64s,
    masks: Int64s,
    colours: UInt32s,
    bit_places: Int32s,
    covered: Int64s,
    canvas: UInt32s,
    width: int,
    height: int,
) -> None:
    """Each row of a stamp has a mask of its opaque pixels, and LARGEST colours."""
    for index in range(len(stamps) - 1, -1, -1):
        shape = stamps[index] * SHAPE_SIZE
        x = xs[index] + shapes[shape + LEFT]
        top = ys[index] + shapes[shape + TOP]
        if x <= -LARGEST or x >= width:
            continue
        shift = x & 31
        strip = ((x >> 5) + 2) * height
        rows = shapes[shape + FIRST_ROW] - top
        # Noted as bits with no branch, because which rows show is too hard to predict.
        showing = 0
        first = max(0, top)
        bit = 1
        for y in range(first, min(height, top + shapes[shape + HEIGHT])):
            showing |= bit & -(masks[rows + y] & ~(covered[strip + y] >> shift)) >> 63
            bit <<= 1
        while showing:
            bit = showing & -showing
            showing ^= bit
            y = first + _place(bit_places, bit)
            bits = masks[rows + y] & ~(covered[strip + y] >> shift)
            covered[strip - height + y] |= (bits << shift & 0x7FFFFFFF) << 32
            covered[strip + y] |= bits << shift
            covered[strip + height + y] |= bits << shift >> 32
            source = (rows + y) * LARGEST
            target = y * width + x
            while bits:
                bit = bits & -bits
                bits ^= bit
                column = _place(bit_places, bit)
                canvas[target + column] = colours[source + column]
