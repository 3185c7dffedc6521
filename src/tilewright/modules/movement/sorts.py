"""The kind of value that picks entities by name, tag or prefab."""

import re
from typing import Any

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.content import Scope
from tilewright.core.entities import Entities
from tilewright.core.kinds import Kind, Reading, Schema
from tilewright.core.problems import quote, suggest
from tilewright.core.source import Node

_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")


class Sorts(Kind[tuple[str, ...]]):
    title = "names, and @tags or @prefabs: a list, or text with commas"
    example = '"@Crate, Player"'
    is_text = True
    is_scalar = True

    def read(self, node: Node, reading: Reading) -> tuple[str, ...]:
        return tuple(item.value for item in self._items(node))

    def write(self, value: tuple[str, ...]) -> Any:
        return ", ".join(value)

    def check(self, value: tuple[str, ...], node: Node, scope: Scope) -> None:
        cast = scope.content.everyone
        known = [*cast.by_name, *(f"@{mark}" for mark in cast.by_mark)]
        for item in self._items(node):
            scope.mention("mark" if item.value[0] == "@" else "entity", item.value.removeprefix("@"), item.span)
            if item.value not in known:
                code, what = ("unknown-tag", "tag or prefab") if item.value[0] == "@" else ("unknown-entity", "name")
                message = f"nothing has the {what} {quote(item.value.removeprefix('@'))}"
                scope.problems.error(item.span, code, message, suggest(item.value, known))

    def schema(self) -> Schema:
        return {"type": ["string", "array"], "items": {"type": "string"}}

    def _items(self, node: Node) -> list[Node]:
        for item in node.each():
            if not isinstance(item.value, str):
                raise self.wrong(item)
        return [item.part(*found.span()) for item in node.each() for found in _ITEM.finditer(item.value)]


def rows_of_sorts(entities: Entities, sorts: tuple[str, ...]) -> NDArray[np.bool_]:
    """For each row, whether it is of any of them."""
    marks, pools = {one[1:] for one in sorts if one[0] == "@"}, entities.pools
    found: NDArray[np.bool_] = np.array([name in sorts for name in pools["name"].values], bool)[entities["name"]]
    for column in ("tags", "prefabs"):
        found |= np.array([not marks.isdisjoint(own) for own in pools[column].values], bool)[entities[column]]
    return found
