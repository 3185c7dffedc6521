"""Gids from text with commas between them."""

from tilewright.core.kernels import UInt8s, UInt32s

LARGEST_GID = 4294967295
COMMA = 44
ZERO = 48
SPACE = 32
TAB = 9
CARRIAGE_RETURN = 13


def parse_gids(text: UInt8s, length: int, cells: UInt32s, room: int) -> int:
    """Stores the first `room` and returns how many there are, or -1 - index for the first that is not a gid."""
    count = 0
    value = 0
    digits = 0
    ended = 0
    for at in range(length):
        character = text[at]
        if ZERO <= character <= ZERO + 9:
            value = value * 10 + (character - ZERO)
            if ended or value > LARGEST_GID:
                return -1 - count
            digits = 1
        elif character == COMMA and digits:
            if count < room:
                cells[count] = value
            count += 1
            value = 0
            digits = 0
            ended = 0
        elif character == SPACE or TAB <= character <= CARRIAGE_RETURN:
            ended = digits
        else:
            return -1 - count
    if digits and count < room:
        cells[count] = value
    return count + digits
