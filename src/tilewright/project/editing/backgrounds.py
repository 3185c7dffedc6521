"""Edits to a background's INI file, and its keys as a form shows them."""

import math
import re
from typing import Any

from tilewright.core.fields import Field
from tilewright.core.kinds import Choice, Flag, Kind, Number, Scalar, Whole, Words
from tilewright.core.problems import Problems, Refused, quote
from tilewright.core.source import Source, Span
from tilewright.formats.media import Picture
from tilewright.formats.moondust import keys, values
from tilewright.formats.moondust.entries import Entry, read_entry
from tilewright.formats.moondust.keys import Key
from tilewright.formats.moondust.records import FAR
from tilewright.formats.moondust.settings import Settings
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.entities import free_name
from tilewright.project.editing.texts import (
    appending,
    line_after,
    one_line,
    replacing,
    source_of,
    splice,
    without_lines,
)

_DOCS = {
    "name": "What actions and the list call it.",
    "image|img|second-image": "Its picture, from the file's own folder.",
    "fill-color": "What lies behind every layer: auto, a colour's name, or #RRGGBB.",
    "legacy": "Whether the rows of the older format are drawn.",
    "focus": "The depth at which a layer moves half as fast as the map.",
    "tiled-in-editor": "Here, a legacy picture lies still on the map, over and over.",
    "depth": "How far behind the map it is: a number, INFINITE, MAX or MIN. Below 0 is in front.",
    "z-value|priority": "Its place in the order of drawing.",
    "opacity": "From 0, unseen, to 1.",
    r"parallax-?[xyXY]": "The part of the camera's movement that it follows. By default its depth decides.",
    "parallax-mode-.": "It scrolls with the camera, fits its picture to the section, or stands still.",
    r"repeat-?[xyXY]": "Whether the picture is laid again and again.",
    r"speed-?[xyXY]": "How fast it scrolls by itself.",
    "offset-.|x|y": "Pixels by which it is shifted.",
    "reference-point-.|align.": "The edge that it is placed from.",
    "margin.*": "Empty pixels outside the picture.",
    "padding-.|pad.": "Pixels between two copies.",
    "frames": "How many frames the picture has, one above another.",
    "frame-delay": "Milliseconds for each frame.",
    "(second-)?repeat-h": "Divides the camera's movement, so a larger one is further away.",
}
_GROUPS = {
    "Across": r".*(-x|X)(-.*)?|x|margin(Left|Right)|sourceWidth",
    "Down": r".*(-y|Y)(-.*)?|y|margin(Top|Bottom)|sourceHeight",
    "Animation": r"frame.*|display-frame|startingFrame|animated",
    "Second row": "second-.*",
    "Strips": "magic.*",
}
_KINDS: dict[int, Kind[Any]] = {}
"""A form knows its rows again by their kinds."""
_NOT_SHOWN = ("dialect", "multi-layer-count", "vertshader", "fragshader")


class _Loose(Scalar):
    """A number, a list of them or a word."""

    example = "automatic"


class LayerPicture(Picture):
    """It is sought beside the background's file."""


def read_background_file(source: Source) -> Entry:
    """Raises ContentError only if it is no INI file."""
    return read_entry(source, Problems())


def keys_of(entry: Entry, settings: Settings) -> list[Key]:
    is_header = settings is entry.header
    if entry.dialect == "smbx2":
        return keys.SMBX2_HEADER if is_header else keys.SMBX2_LAYER
    return [key for key in keys.HEADER if entry.is_legacy or key not in keys.LEGACY] if is_header else keys.LAYER


def fields_of(entry: Entry, settings: Settings) -> dict[str, Field]:
    fields = {}
    for key in keys_of(entry, settings):
        if key.name not in _NOT_SHOWN:
            doc = next((doc for names, doc in _DOCS.items() if re.fullmatch(names, key.name)), "")
            group = next((group for group, names in _GROUPS.items() if re.fullmatch(names, key.name)), "")
            fields[key.name] = Field(
                "property",
                _KINDS.setdefault(id(key), _kind_of(key)),
                shown(key.default, key.name) if key.name != "legacy" else entry.is_legacy,
                doc,
                group,
            )
    return fields


def shown(value: Any, name: str) -> Any:
    """As a form has it."""
    if isinstance(value, tuple):
        return ", ".join(f"{one:g}" for one in value)
    if isinstance(value, float) and abs(value) > FAR:
        return "INFINITE" if value == math.inf else "MIN" if value < 0 else "MAX"
    return round(value) if name == "frame-delay" else value


def set_background_key(draft: Draft, file: str, section: str, name: str, value: Any) -> None:
    """None takes the key out, in all its spellings."""
    source = source_of(draft, file)
    entry = read_background_file(source)
    settings = _settings(entry, section)
    key = next(key for key in keys_of(entry, settings) if key.name == name)
    written = {one: node for one in key.spellings if (node := settings.section.values.get(one.lower()))}
    # Another spelling may have another unit.
    kept = next((node for one, node in reversed(written.items()) if key.spellings[one] is key.spellings[name]), None)
    kept = None if value is None else kept
    splices = [without_lines(node.key_span) for node in written.values() if node is not kept]
    text = str(value).lower() if isinstance(value, bool) else one_line(str(value))
    if name == "name":
        text = re.sub(r'[\\"]', r"\\\g<0>", text)
    is_quoted = kept and source.text[kept.span.start - 1] == '"'
    text = f'"{text}"' if not is_quoted and (name == "name" or ";" in text) else text
    if kept:
        splices.append(replacing(kept.span, text))
    elif value is not None:
        others = [node.span for node in settings.section.values.values() if node not in written.values()]
        last = max([settings.section.span, *others], key=lambda span: span.end)
        is_headless = not others and not last.text.startswith("[")
        splices.append(
            (0, 0, f"[background2]\n{name} = {text}\n") if is_headless else line_after(last, f"{name} = {text}")
        )
    splice(draft, file, splices)


def add_layer(draft: Draft, file: str, image: str) -> str:
    """Returns its section's name."""
    source = source_of(draft, file)
    entry = read_background_file(source)
    name = free_name("layer1", [one.section.name for one in entry.layers])
    lines = [f"img = {image}", "repeatX = true"] if entry.dialect == "smbx2" else [f"image = {image}"]
    splice(draft, file, [appending(source, "\n".join(["", f"[{name}]", *lines, "depth = 400"]))])
    return name


def delete_layer(draft: Draft, file: str, section: str) -> None:
    found = _settings(read_background_file(source_of(draft, file)), section).section
    lines: list[Span] = [found.span, *(node.key_span for node in found.values.values())]
    splice(draft, file, map(without_lines, lines))


def _settings(entry: Entry, section: str) -> Settings:
    for settings in (entry.header, *entry.layers):
        if settings.section.name == section:
            return settings
    raise Refused("unknown-layer", f"the background has no section {quote(section)}", "choose one from the list")


def _kind_of(key: Key) -> Kind[Any]:
    read = key.spellings[key.name]
    if isinstance(read, values.OneOf):
        return Choice(*read.words)
    if read in (values.flag, values.path):
        return Flag() if read is values.flag else LayerPicture()
    if key.name == "opacity":
        return Number(0, 1)
    if re.fullmatch("frames|frame-delay|display-frame|magic-strips|startingFrame|source.", key.name):
        return Whole(0, 1_000_000)
    if type(key.default) is int:
        return Number(-1_000_000, 1_000_000)
    return Words() if key.name in ("name", "fill-color", "color") else _Loose()
