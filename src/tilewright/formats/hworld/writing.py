"""A level as text that reads back as the same level."""

import re

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.formats.hworld.mappings import DEFAULT_IMAGE, LETTERS
from tilewright.formats.hworld.properties import OPENING, POSITION, text_of
from tilewright.formats.hworld.records import Layout, Level, Mark, Properties

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff]")


def write_layout(layout: Layout) -> str:
    """The chains are written with the description, whose keys they are."""
    height, width = layout.upper.shape
    description = {"width": "", "height": ""} | _texts(layout.description) | {"width": width, "height": height}
    lines = ["section description", *(f"  {key} = {text}".rstrip() for key, text in description.items()), "end section"]
    lines += [_mapping(key, mark) for key, mark in layout.marks.items()]
    lines += [f"{key}:ground img={ground.image}" for key, ground in layout.grounds.items()]
    lines.append("Q")
    lines += [line for pair in zip(as_lines(layout.upper), as_lines(layout.lower), strict=True) for line in pair]
    records = [(one.thing, one.at) for one in layout.placements] + [(f"^{one.number}", one.at) for one in layout.traps]
    lines += [f"{name}\n{x}, {y}" for name, (x, y) in records]
    return "\n".join(lines) + "\n"


def write_template(level: Level, layout_path: str) -> str:
    """`layout_path` is from the module's folder."""
    height, width = level.layout.upper.shape
    fixed = {"type": "file", "file": f"[module]/{layout_path}", "width": width, "height": height}
    usual = {"title": level.title, "unseen": level.unseen, "random_chance": level.random_chance}
    pictures = {f"image[{index}]": f"[module]/{one.written}" for index, one in enumerate(level.textures)}
    keys = fixed | usual | _texts(level.properties) | pictures | fixed
    return "".join(f"{key} = {text}".rstrip() + "\n" for key, text in keys.items())


def as_lines(code_points: NDArray[np.uint32]) -> list[str]:
    text, width = code_points.astype("<u4").tobytes().decode("utf-32-le"), code_points.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def can_write_name(name: str) -> bool:
    """Whether it would be read back as a name, both in a mapping and in a placement."""
    misleading = re.search(rf"(?i)^[#^]|(^|\s)(img\s*=|{POSITION.pattern}$)", name)
    return bool(name) and name == name.strip() and not _CONTROL.search(name) and not misleading


def can_write_property(key: str, text: str) -> bool:
    is_key = bool(key) and key == key.strip() and key[0] != "#" and "=" not in key and key[1:2] != ":"
    return is_key and not _CONTROL.search(key + text) and not OPENING.fullmatch(f"{key} = {text}")


def _texts(properties: Properties) -> dict[str, str]:
    return {key: text_of(node) for key, node in properties.items()}


def _mapping(key: str, mark: Mark) -> str:
    name = f":{mark.name}" if mark.name else ""
    return f"{key}:{LETTERS[mark.sort]}{name} img={DEFAULT_IMAGE if mark.image is None else mark.image}"
