"""Edits to the properties.json of a tower-defence map."""

from typing import Any

from tilewright.core.containers import Maybe
from tilewright.core.fields import Field
from tilewright.core.kinds import Number, Whole, Words
from tilewright.core.source import Node
from tilewright.formats.jsonc_editing import JsonText, Steps
from tilewright.formats.towers.entries import loosely
from tilewright.project.editing.draft import Draft

MAP_FIELDS = {
    "name": Field("property", Words(), "", "What the list of maps calls it."),
    "lives": Field("property", Whole(1), 10, "How many enemies may reach the end."),
    "money": Field("property", Maybe(Number(0)), None, "What the player starts with, in place of the game's own."),
}
COLUMNS = {
    "type": "The enemy: a prefab or a picture.",
    "amount": "How many come.",
    "health": "Of each.",
    "speed": "Pixels a second, on the map shown at twice its size.",
    "points": "The money for each.",
    "delay": "Milliseconds from the wave's start.",
    "spawnInterval": "Milliseconds between two.",
    "layer": "The route: its layer, counted from 0.",
}
_OTHER_SPELLINGS = {"points": "reward", "name": "label"}
_FIRST_GROUP = {"type": "Enemy", "health": 10, "amount": 5, "points": 2, "speed": 40, "spawnInterval": 1000}


def spelling_in(holder: Node | None, key: str) -> str:
    """As that object has it, if it does."""
    written = {loosely(one): one for one in holder.value} if holder and isinstance(holder.value, dict) else {}
    return written.get(loosely(key)) or written.get(_OTHER_SPELLINGS.get(key, "")) or key


def member(holder: Node | None, key: str) -> Node | None:
    return holder.value.get(spelling_in(holder, key)) if holder and isinstance(holder.value, dict) else None


def groups_of(root: Node) -> list[tuple[int, int, Node]]:
    """Each with the index of its wave, and its own."""
    waves = enumerate(_listed(member(root, "waves")))
    return [(wave, *pair) for wave, node in waves for pair in enumerate(_listed(member(node, "enemies")))]


def set_map_key(draft: Draft, file: str, key: str, value: Any) -> None:
    _set(draft.json(file), (), key, value)


def set_group_key(draft: Draft, file: str, wave: int, group: int, key: str, value: Any) -> None:
    """None takes the key out."""
    _set(document := draft.json(file), (*_enemies(document, wave), group), key, value)


def add_group(draft: Draft, file: str, wave: int, group: int) -> None:
    """A copy of that one, after it."""
    steps = _enemies(document := draft.json(file), wave)
    document.insert(steps, document.written((*steps, group)), group + 1)


def add_wave(draft: Draft, file: str, after: int | None, route: int) -> None:
    """A copy of that one, after it; or with none, a first wave on that route."""
    steps = _waves(document := draft.json(file))
    if after is None:
        document.insert(steps, {"enemies": [{"layer": route, **_FIRST_GROUP}]})
    else:
        document.insert(steps, document.written((*steps, after)), after + 1)


def delete_group(draft: Draft, file: str, wave: int, group: int) -> None:
    """A wave goes with its last group."""
    steps = _enemies(document := draft.json(file), wave)
    if len(_listed(document.node(steps))) > 1:
        document.remove(steps, group)
    else:
        document.remove(_waves(document), wave)


def _set(document: JsonText, steps: Steps, key: str, value: Any) -> None:
    key = spelling_in(document.node(steps), key)
    if value is None:
        document.remove(steps, key)
    else:
        document.set((*steps, key), value)


def _waves(document: JsonText) -> Steps:
    return (spelling_in(document.node(()), "waves"),)


def _enemies(document: JsonText, wave: int) -> Steps:
    steps = (*_waves(document), wave)
    return (*steps, spelling_in(document.node(steps), "enemies"))


def _listed(node: Node | None) -> list[Node]:
    return node.value if node and isinstance(node.value, list) else []
