"""Checked values out of Nodes. A wrong one is reported and the default stands in, so that reading goes on."""

import re
from collections.abc import Iterator
from typing import TypeVar

from tilewright.core.files import Files
from tilewright.core.problems import Problems, quote, suggest
from tilewright.core.source import Node
from tilewright.formats.tiled.spelling import respelt

LARGEST = 2**31 - 1
"""Of an id or a length in pixels."""
LARGEST_GID = 2**32 - 1

_WHOLE = re.compile(r"[-+]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_COLOR = re.compile(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})")
_FLAGS = {"0": False, "1": True, "false": False, "true": True}

Choice = TypeVar("Choice", bound=str)


def shown(node: Node) -> str:
    """A value for a message."""
    if node.value is None or isinstance(node.value, str | int | float):
        return quote(node.value)
    written = " ".join(node.span.text[:200].split())
    return written if len(written) <= 40 else written[:39] + "…"


def wrong_kind(node: Node, label: str, wanted: str, hint: str, problems: Problems) -> None:
    problems.error(node.span, "wrong-kind", f"{label} should be {wanted}, not {shown(node)}", hint)


def as_number(node: Node, label: str, low: float, high: float, problems: Problems) -> float | None:
    """A whole number stays an int."""
    value = _numeric(node.value)
    if value is None:
        wrong_kind(node, label, "a number", "write digits, with a point for any decimals", problems)
        return None
    if not low <= value <= high:
        message = f"{label} is {shown(node)}, which is too {'small' if value < low else 'large'}"
        problems.error(node.span, "out-of-range", message, f"use a number from {low:,} to {high:,}")
        return None
    return value


def as_whole(node: Node, label: str, low: int, high: int, problems: Problems) -> int | None:
    value = as_number(node, label, low, high, problems)
    if value is not None and value != int(value):
        wrong_kind(node, label, "a whole number", f"write {round(value)}, for example", problems)
        return None
    return None if value is None else int(value)


def as_flag(node: Node, label: str, problems: Problems) -> bool | None:
    flag = _FLAGS.get(str(node.value).strip().lower()) if isinstance(node.value, str | int) else None
    if flag is None:
        wrong_kind(node, label, "true or false", "write true or 1, or else false or 0", problems)
    return flag


def as_text(node: Node, label: str, problems: Problems) -> str | None:
    if isinstance(node.value, str):
        return node.value
    wrong_kind(node, label, "text", "put it in double quotes", problems)
    return None


def as_color(node: Node, label: str, problems: Problems) -> int | None:
    """Tiled puts alpha first, and the result has it last. An empty string is no colour."""
    if found := isinstance(node.value, str) and _COLOR.fullmatch(node.value.strip()):
        return int(found[2] + (found[1] or "ff"), 16)
    if not isinstance(node.value, str) or node.value.strip():
        wrong_kind(node, label, "a colour", 'write "#RRGGBB" or "#AARRGGBB" in hexadecimal', problems)
    return None


class Fields:
    """The keys of one JSON object or XML element, where null is the same as absent. `what` names it in messages."""

    def __init__(self, node: Node, what: str, files: Files, problems: Problems) -> None:
        self.nodes = respelt(_without_nulls(node), problems)
        self.span = node.span
        self.what = what
        self.files = files
        self.problems = problems

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def require(self, *keys: str) -> bool:
        missing = [key for key in keys if key not in self.nodes]
        for key in missing:
            hint = f"add {quote(key)}, or save the file again from Tiled"
            self.problems.error(self.span, "missing-key", f"this {self.what} has no {quote(key)}", hint)
        return not missing

    def whole(self, key: str, default: int = 0, low: int = 0, high: int = LARGEST) -> int:
        value = as_whole(self.nodes[key], f'"{key}"', low, high, self.problems) if key in self.nodes else None
        return default if value is None else value

    def needed(self, key: str, low: int = 0, high: int = LARGEST) -> int | None:
        """A whole number that has no default."""
        return as_whole(self.nodes[key], f'"{key}"', low, high, self.problems) if self.require(key) else None

    def limited(self, key: str, low: int, limit: int, unit: str) -> int | None:
        """A size that has no default, and that one of the engine's limits applies to."""
        node = self.nodes.get(key)
        if node and (_numeric(node.value) or 0) > limit:
            message = f'"{key}" of this {self.what} is {shown(node)}, past the limit of {limit:,} {unit}'
            self.problems.error(node.span, "limit", message, f"make the {self.what} smaller, or split it")
            return None
        return self.needed(key, low, limit)

    def number(self, key: str, default: float = 0.0, low: int = -LARGEST, high: int = LARGEST) -> float:
        value = as_number(self.nodes[key], f'"{key}"', low, high, self.problems) if key in self.nodes else None
        return default if value is None else float(value)

    def flag(self, key: str, default: bool = False) -> bool:
        value = as_flag(self.nodes[key], f'"{key}"', self.problems) if key in self.nodes else None
        return default if value is None else value

    def text(self, key: str, default: str = "") -> str:
        value = as_text(self.nodes[key], f'"{key}"', self.problems) if key in self.nodes else None
        return default if value is None else value

    def color(self, key: str) -> int | None:
        return as_color(self.nodes[key], f'"{key}"', self.problems) if key in self.nodes else None

    def choice(self, key: str, choices: tuple[Choice, ...]) -> Choice:
        """The first is the default."""
        written = self.text(key, choices[0])
        for choice in choices:
            if choice == written.strip().lower():
                return choice
        message = f"{quote(written)} is not a known {quote(key)} for this {self.what}"
        self.problems.error(self.nodes[key].span, "unknown-choice", message, suggest(written, filter(None, choices)))
        return choices[0]

    def inside(self, node: Node, what: str) -> "Fields | None":
        return Fields(node, what, self.files, self.problems) if self._has_keys(node, what) else None

    def table(self, key: str, what: str) -> dict[str, Node]:
        """Keys and values where the keys are the user's own, and so are kept as written."""
        node = self.nodes.get(key)
        return _without_nulls(node) if node and self._has_keys(node, what) else {}

    def child(self, key: str, what: str) -> "Fields | None":
        return self.inside(self.nodes[key], what) if key in self.nodes else None

    def children(self, key: str, what: str) -> Iterator["Fields"]:
        node = self.nodes.get(key)
        if node and isinstance(node.value, list):
            yield from filter(None, (self.inside(item, what) for item in node.value))
        elif node:
            wrong_kind(node, f'"{key}"', "a list", "write it in square brackets: […]", self.problems)

    def ignore(self, key: str, instead: str) -> None:
        """Warns of something that Tiled shows and the engine does not."""
        message = f"{quote(key)} is not supported, so this {self.what} is {instead}"
        self.problems.warn(self.nodes[key].key_span, "unsupported", message, "remove it in Tiled to see the same there")

    def _has_keys(self, node: Node, what: str) -> bool:
        if not isinstance(node.value, dict):
            wrong_kind(node, f"this {what}", "keys and values", "write it in braces: {…}", self.problems)
        return isinstance(node.value, dict)


def _without_nulls(node: Node) -> dict[str, Node]:
    return {key: item for key, item in node.value.items() if item.value is not None}


def _numeric(value: object) -> float | None:
    if isinstance(value, str):
        text = value.strip()
        return int(text) if _WHOLE.fullmatch(text) else float(text) if _DECIMAL.fullmatch(text) else None
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None
