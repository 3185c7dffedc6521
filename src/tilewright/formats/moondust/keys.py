"""Every key of both dialects: how it is read, its default, and its other spellings."""

import math
from typing import Any

from msgspec import Struct

from tilewright.core.problems import Problems
from tilewright.core.source import Node
from tilewright.formats.moondust import values
from tilewright.formats.moondust.ini import unescaped
from tilewright.formats.moondust.records import FAR
from tilewright.formats.moondust.values import OneOf, Reader, flag, list_of, number, whole

FOCUS = 200
SIDES = {"x": ("left", "right"), "y": ("top", "bottom")}
ALIGNMENTS = {"LEFT": 0, "TOP": 0, "CENTRE": 0.5, "CENTER": 0.5, "MID": 0.5, "MIDDLE": 0.5, "RIGHT": 1, "BOTTOM": 1}


class Key(Struct, frozen=True):
    """Of its `spellings`, a later one wins over an earlier. A `default` of None is worked out from other keys."""

    name: str
    default: Any
    spellings: dict[str, Reader]


def _key(name: str, read: Reader, default: Any, spellings: str = "", **readers: Reader) -> Key:
    """`readers` are for the spellings that have another unit, with _ for each hyphen."""
    return Key(name, default, {one: readers.get(one.replace("-", "_"), read) for one in (spellings or name).split()})


def _header_framespeed(node: Node, problems: Problems) -> float:
    """The manual says 65ths of a second, but real packs hold milliseconds, always more than 65."""
    value: int = whole(1)(node, problems)
    return value * 1000 / 65 if value < 65 else value


def _reciprocal(node: Node, problems: Problems) -> float:
    value: float = number(0)(node, problems)
    return 1 / value if value else 0


def _divisor(node: Node, problems: Problems) -> float:
    return float(number(0, otherwise=1)(node, problems))


def _twins(axis: str) -> list[Key]:
    first, last = SIDES[axis]
    parallaxes = f"parallax-coefficient-{axis} parallax-{axis} parallax{axis}"
    return [
        _key(f"repeat-{axis}", flag, axis == "x", f"repeat-{axis} repeat{axis}"),
        _key(f"parallax-{axis}", number(0), None, parallaxes, **{f"parallax_coefficient_{axis}": _reciprocal}),
        _key(f"parallax-mode-{axis}", OneOf("scroll", "fit", "fixed"), "scroll" if axis == "x" else "fit"),
        _key(f"reference-point-{axis}", OneOf(first, last), first if axis == "x" else last),
        _key(f"offset-{axis}", number(), 0, f"offset-{axis} {axis}"),
        _key(f"margin-{axis}", number(0), 0),
        _key(f"margin-{axis}-{first}", number(0), None),
        _key(f"margin-{axis}-{last}", number(0), None),
        _key(f"padding-{axis}", number(), 0),
        _key(f"speed-{axis}", number(), 0, f"speed-{axis} auto-scroll-speed-{axis} speed{axis}"),
    ]


def _smbx2_twins(axis: str) -> list[Key]:
    big = axis.upper()
    return [
        _key(axis, number(), 0),
        _key(f"speed{big}", number(), 0),
        _key(f"repeat{big}", values.copies, False),
        _key(f"parallax{big}", number(), None),
        _key(f"align{big}", OneOf(*ALIGNMENTS, any_case=True), SIDES[axis][0].upper()),
        _key(f"fit{big}", flag, False),
        _key(f"maxParallax{big}", number(), None),
        _key(f"pad{big}", number(), 0),
        *(_key(f"margin{side.title()}", number(), 0) for side in SIDES[axis]),
        _key(f"source{big}", whole(), 0),
        _key("sourceWidth" if axis == "x" else "sourceHeight", whole(1), None),
    ]


_NAME = _key("name", unescaped, None)
_DEPTH = _key("depth", values.depth, math.inf)
_OPACITY = _key("opacity", number(0, 1, otherwise=1), 1)
_FORMULA = OneOf("NR", "ZR", "RP", "RZ")
DIALECT = _key("dialect", OneOf("moondust", "smbx2", any_case=True), None)

PACK = [_key("total", whole(), 0), _key("config-dir", values.path, "")]
LEGACY = [
    _key("type", OneOf("single-row", "double-row", "tiled"), "single-row"),
    _key("image", values.path, ""),
    _key("repeat-h", _divisor, 2),
    _key("repeat-v", _FORMULA, "NR"),
    _key("attached", OneOf("bottom", "top"), "bottom"),
    _key("magic", flag, False, "segmented magic"),
    _key("magic-strips", whole(1), 1, "segmented-strips magic-strips"),
    _key("magic-splits", list_of(whole()), (), "segmented-splits magic-splits"),
    _key("magic-speeds", list_of(number()), (), "segmented-speeds magic-speeds"),
    _key("animated", flag, False),
    _key("frames", whole(1), 1, "frames framecount frame-count"),
    _key("frame-delay", whole(1), 128, "frame-speed frame-delay framespeed", framespeed=_header_framespeed),
    _key("display-frame", whole(), 0),
    _key("second-image", values.path, ""),
    _key("second-repeat-h", _divisor, 2),
    _key("second-repeat-v", _FORMULA, "NR"),
    _key("second-attached", OneOf("overfirst", "bottom", "top"), "overfirst"),
]
HEADER = [
    DIALECT,
    _NAME,
    _key("fill-color", values.fill, "auto"),
    _key("legacy", flag, None),
    _key("multi-layer-count", whole(), 0),
    _key("focus", number(0.001, FAR, otherwise=FOCUS), FOCUS, "focus multi-layer-parallax-focus"),
    _key("tiled-in-editor", flag, False),
    *LEGACY,
]
LAYER = [
    _NAME,
    _key("image", values.path, "", "image img"),
    _DEPTH,
    _key("z-value", number(), None, "z-value z-index z-position priority"),
    _key("in-scene-draw", flag, False, "in-scene-draw in-world-draw"),
    _OPACITY,
    _key("flip-h", flag, False),
    _key("flip-v", flag, False),
    *_twins("x"),
    *_twins("y"),
    _key("frames", whole(1), 1),
    _key("frame-delay", whole(), 128, "frame-delay framespeed"),
    _key("display-frame", whole(), 0),
    _key("frame-sequence", list_of(whole(-int(FAR))), ()),
]

SMBX2_HEADER = [DIALECT, _NAME, _key("fill-color", values.fill, "#000000")]
SMBX2_LAYER = [
    _NAME,
    _key("img", values.path, "", "image img"),
    _DEPTH,
    _key("priority", number(), None),
    _OPACITY,
    _key("color", values.tint, "#FFFFFFFF"),
    _key("hidden", flag, False),
    *_smbx2_twins("x"),
    *_smbx2_twins("y"),
    _key("frames", whole(1), 1),
    _key("framespeed", number(0), 8),
    _key("startingFrame", whole(), 1),
    _key("vertshader", values.path, ""),
    _key("fragshader", values.path, ""),
]


def spellings_of(keys: list[Key]) -> dict[str, Key]:
    """In lower case, as a section has them."""
    return {spelling.lower(): key for key in keys for spelling in key.spellings}
