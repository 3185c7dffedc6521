"""A background as it is drawn. Every style and dialect comes down to layers that differ only in their axes."""

from typing import Literal

from msgspec import Struct

Dialect = Literal["moondust", "smbx2"]
Stage = Literal["back", "scene", "front"]
Rect = tuple[int, int, int, int]
"""Left, top, width and height."""

FAR = 1e9
"""No number of a background goes past this, either way."""
SMBX2_TICK_MS = 15.6


class Picture(Struct, frozen=True):
    """`file` is None if it is missing, and the size is then its placeholder's."""

    written: str
    file: str | None
    width: int
    height: int


class Frames(Struct, frozen=True):
    """Frames lie one under another, `height` apart. `order` is played in a loop, `delay` milliseconds each."""

    height: int
    order: range | tuple[int, ...] = (0,)
    delay: float = 1
    start: int = 0


class _Axis(Struct, frozen=True, kw_only=True):
    """`speed` is in pixels a second, whatever the file's unit is. With no `step` there is one copy."""

    offset: float = 0
    speed: float = 0
    step: float | None = None
    copies: int | None = None


class LayerAxis(_Axis, frozen=True):
    """Of a Moondust layer. Its picture lies `lead` pixels into a `cell` that has the margins and the padding."""

    mode: str
    parallax: float
    from_end: bool
    lead: float
    cell: float


class Smbx2Axis(_Axis, frozen=True):
    """`extent` is that of all its copies, or of one if they are endless, with the margins."""

    parallax: float
    fit: bool
    most_parallax: float | None
    align: float
    lead: float
    extent: float


class RowAcross(_Axis, frozen=True):
    """A legacy row moves 1 / `divisor` as fast as the world. With 0, a wide one pans once across the section."""

    divisor: float


class RowDown(_Axis, frozen=True):
    """`formula` places a row of that `height`, and the layer lies `lead` pixels below the row's top."""

    formula: Literal["world", "half", "fit", "screen"]
    from_top: bool
    height: int
    lead: int = 0


Axis = LayerAxis | Smbx2Axis | RowAcross | RowDown


class Layer(Struct, frozen=True):
    """`rect` is what it shows of the picture's first frame. `tint` is 0xRRGGBBAA.

    A legacy background has layers too: "image" and "second-image", or magic strips that are all named "image".
    """

    name: str
    section: str
    picture: Picture
    rect: Rect
    frames: Frames
    x: Axis
    y: Axis
    stage: Stage = "back"
    z: float = -FAR
    opacity: float = 1
    hidden: bool = False
    flip_h: bool = False
    flip_v: bool = False
    tint: int = 0xFFFFFFFF


class Pixel(Struct, frozen=True):
    file: str
    x: int
    y: int


class Background(Struct, frozen=True):
    """`layers` are in drawing order. `fill` is 0xRRGGBB, or the pixel that has the colour."""

    name: str
    dialect: Dialect
    legacy: bool
    fill: int | Pixel
    layers: tuple[Layer, ...]
    tiled_in_editor: bool = False

    def named(self, name: str) -> list[int]:
        """The numbers of the layers with that `name`, or else of the one with that section, in any letter case."""
        names, sections = [one.name for one in self.layers], [one.section for one in self.layers]
        for spell in (str, str.casefold):
            for labels in (names, sections):
                if found := [index for index, label in enumerate(labels) if spell(label) == spell(name)]:
                    return found
        return []
