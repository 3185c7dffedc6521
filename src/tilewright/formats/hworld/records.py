"""H-World's files once they are read. A property's Node holds an int or else its text."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.source import Node, Span
from tilewright.formats.media import Asset

FIRST_TEXTURE = 10_000
BLACK = 32
Properties: TypeAlias = Mapping[str, Node]
Square: TypeAlias = tuple[int, int]


class Section(Struct, frozen=True):
    """`picture` is its `img`, if that is a path. `blocks` is decided for features, by the key or else by the name."""

    name: str
    sort: Literal["feature", "thing", "being"]
    properties: Properties
    picture: Asset | None
    blocks: bool
    span: Span


class Module(Struct, frozen=True):
    """Things and beings share their names."""

    features: Mapping[str, Section]
    things: Mapping[str, Section]


class Link(Struct, frozen=True):
    """One entry of a chain."""

    thing: str
    chance: int
    span: Span


class Mark(Struct, frozen=True):
    """What a character of a row's first line stands for. An anonymous feature has no `name`, and always an `image`."""

    sort: Literal["feature", "thing", "chain"]
    name: str
    image: int | None
    span: Span


class Ground(Struct, frozen=True):
    image: int
    span: Span


class Placement(Struct, frozen=True):
    thing: str
    at: Square
    span: Span


class Trap(Struct, frozen=True):
    number: int
    at: Square
    span: Span


class Layout(Struct, frozen=True, eq=False):
    """A `.lvl`. `upper` and `lower` are the code points of each row's first and second line, [y, x].

    A space that `marks` lacks is an empty square. `rows` has each row's first line, for problems to point into.
    """

    file: str
    description: Properties
    chains: Mapping[str, tuple[Link, ...]]
    marks: Mapping[str, Mark]
    grounds: Mapping[str, Ground]
    upper: NDArray[np.uint32]
    lower: NDArray[np.uint32]
    placements: tuple[Placement, ...]
    traps: tuple[Trap, ...]
    rows: tuple[Span, ...] = ()


class Level(Struct, frozen=True, eq=False):
    """A layout with its template, or with the defaults if it has none. `file` is the template's, or else the layout's.

    `properties` has all that the template says, known or not. `textures[n]` is the ground FIRST_TEXTURE + n.
    """

    file: str
    layout: Layout
    title: str
    properties: Properties
    unseen: int = BLACK
    random_chance: int = 0
    floor: int | None = None
    textures: tuple[Asset, ...] = ()
    item_level: int | None = None
    item_range: int = 0
    start: Square | None = None
    entrances: tuple[Square, ...] = ()
