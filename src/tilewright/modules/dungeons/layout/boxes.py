"""Rectangles as a range for each axis, so that what is written for one direction serves for the other."""

from typing import TypeAlias

from tilewright.core.random import Stream

X, Y = 0, 1
Box: TypeAlias = tuple[range, range]


def box(axis: int, along: range, across: range) -> Box:
    return (along, across) if axis == X else (across, along)


def shared(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def gap(one: range, other: range) -> range:
    """What lies between the two; empty if they touch or overlap."""
    return range(one.stop, other.start) or range(other.stop, one.start)


def pick(stream: Stream, choices: range) -> int:
    return choices[stream.below(len(choices))]
