"""Parents and children. A parent's row comes before its children's, so one pass reaches every generation."""

from tilewright.core.kernels import Int32s, Int64s, UInt8s


def mark_families(count: int, first: int, parent: Int32s, alive: UInt8s, marks: UInt8s) -> None:
    """Marks the living descendants of the marked rows, of which `first` is the first."""
    for row in range(first + 1, count):
        above = parent[row]
        if above >= first and marks[above] and alive[row]:
            marks[row] = 1


def carry(count: int, last_parent: int, parent: Int32s, x: Int64s, y: Int64s, start_x: Int64s, start_y: Int64s) -> None:
    first = 0
    while first <= last_parent and x[first] == start_x[first] and y[first] == start_y[first]:
        first += 1
    if first > last_parent:
        return
    last = -1
    moved_x = 0
    moved_y = 0
    for row in range(first + 1, count):
        above = parent[row]
        if above < 0:
            continue
        if above != last:
            last = above
            moved_x = x[above] - start_x[above]
            moved_y = y[above] - start_y[above]
        if moved_x or moved_y:
            x[row] += moved_x
            y[row] += moved_y
