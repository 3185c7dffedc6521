"""An object's custom properties, spelt as a scene would spell them."""

import posixpath
import re
from collections.abc import Mapping

from tilewright.core.problems import Problems, quote
from tilewright.core.source import Node
from tilewright.formats.tiled.records import Property


def as_overrides(properties: Mapping[str, Property], names: Mapping[int, str], problems: Problems) -> dict[str, Node]:
    """`names` has each object's name by its id. A colour, file or object that is not set overrides nothing."""
    overrides = {}
    for key, given in properties.items():
        node, value = given.node, given.node.value
        if given.type in ("color", "file", "object") and not value:
            continue
        if given.type == "color":
            value = _alpha_last(f"#{value.removeprefix('#')}")
        elif given.type == "class":
            value = _members(value)
        elif given.type == "file":
            value = posixpath.normpath(posixpath.join(posixpath.dirname(node.span.source.name), value))
        elif given.type == "object":
            if not names.get(value):
                fault = "has no name" if value in names else "is not in the map"
                message = f"the property {quote(key)} means object {value}, which {fault}"
                problems.error(node.span, "unknown-entity", message, "in Tiled, pick an object that has a name")
                continue
            value = names[value]
        overrides[key] = Node(value, node.span, node.key)
    return overrides


def _members(members: dict[str, Node]) -> dict[str, Node]:
    """A map does not always say what type a member has, so a colour is known by its looks."""
    spelt = {}
    for key, node in members.items():
        value = _alpha_last(node.value) if isinstance(node.value, str) else node.value
        spelt[key] = Node(_members(value) if isinstance(value, dict) else value, node.span, node.key)
    return spelt


def _alpha_last(text: str) -> str:
    return re.sub(r"\A#([0-9a-fA-F]{2})([0-9a-fA-F]{6})\Z", r"#\2\1", text)
