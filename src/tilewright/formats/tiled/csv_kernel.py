"""Gids from text with commas between them."""

from tilewright.core.kernels import Int64s, UInt8s, UInt32s

LARGEST_GID = 4294967295
COMMA = 44
ZERO = 48
SPACE = 32
TAB = 9
CARRIAGE_RETURN = 13


def parse_gids(text: UInt8s, length: int, cells: UInt32s, room: int, bad: Int64s, bad_room: int) -> int:
    """Stores the first `room` and returns how many there are. `bad` gets the indexes of the first that are not gids."""
    count = 0
    bad_count = 0
    value = 0
    digits = 0
    ended = 0
    wrong = 0
    for at in range(length + 1):
        character = text[at] if at < length else COMMA
        if ZERO <= character <= ZERO + 9:
            value = value * 10 + (character - ZERO)
            digits = 1
            if ended or value > LARGEST_GID:
                wrong = 1
                value = 0
        elif character == COMMA:
            if digits and not wrong:
                if count < room:
                    cells[count] = value
            elif at == length and not wrong:
                break
            elif bad_count < bad_room:
                bad[bad_count] = count
                bad_count += 1
            count += 1
            value = 0
            digits = 0
            ended = 0
            wrong = 0
        elif character == SPACE or TAB <= character <= CARRIAGE_RETURN:
            ended = digits
        else:
            wrong = 1
    return count
