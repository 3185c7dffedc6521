"""The entities of a scene's or a prefab's file as a tree, with what each has of its own and what it inherits."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from tilewright.core.component import Component
from tilewright.core.content import Blueprint, Content
from tilewright.core.fields import Field
from tilewright.core.problems import Refused, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.modules import COMPONENTS
from tilewright.project.documents import ENTITY_FIELDS, SUFFIXES, name_of
from tilewright.project.editing.workspace import Workspace
from tilewright.project.merging import merge_entity, name_given, name_known_by

Keys: TypeAlias = tuple[str, ...]
"""The way to a value in an entity: ("at",), ("vars", "gold") or ("components", "Trigger:open", "do")."""
Items: TypeAlias = dict[str, Node]


class Setting(Struct, frozen=True):
    """A value as a file spells it. `overrides` if it is the entity's own and its prefab has one too."""

    value: Any
    origin: Literal["own", "prefab", "default"]
    overrides: bool
    span: Span | None


class Item:
    """One entity, as of when its outline was made. `places` finds it again: its index among its siblings, from the top.

    `index` is its place in its file's list, and None if only its parent's prefab has it. `namesake` says which of its
    name it is among that prefab's children, and is None if the prefab has no such child.
    """

    def __init__(
        self,
        outline: "Outline",
        parent: "Item | None",
        place: int,
        own: Node | None,
        index: int | None,
        under: Node | None = None,
        namesake: int | None = None,
    ) -> None:
        self.outline, self.parent, self.node, self.index, self.namesake = outline, parent, own, index, namesake
        self.places: tuple[int, ...] = (*(parent.places if parent else ()), place)
        self.own: Items = own.value if own else {}
        self._under: Items = under.value if under else {}
        self.span = (own or under).span  # type: ignore[union-attr]

    @property
    def file(self) -> str:
        return self.outline.file

    @property
    def is_prefab(self) -> bool:
        """Whether it is the whole of a prefab's file."""
        return self.parent is None and self.outline.sort == "prefab"

    @cached_property
    def prefab(self) -> str | None:
        node = self.own.get("prefab") or self._under.get("prefab")
        return node.value.strip() or None if node and isinstance(node.value, str) else None

    @cached_property
    def name(self) -> str:
        """Empty if it has none."""
        node = self.own.get("name") or (None if self.is_prefab else self.inherited.get("name"))
        return node.value.strip() if node and isinstance(node.value, str) else self.outline.name * self.is_prefab

    @property
    def path(self) -> str:
        """Like `Map/Door`."""
        return f"{self.parent.path}/{self.name}" if self.parent else self.name

    @cached_property
    def inherited(self) -> Items:
        prefab = self.outline.prefabs.get(self.prefab or "")
        return merge_entity(dict(prefab.nodes), self._under) if prefab else self._under

    @cached_property
    def merged(self) -> Items:
        return merge_entity(self.inherited, self.own)

    @cached_property
    def children(self) -> "list[Item]":
        return _children(self.outline, self, self.inherited.get("children"), self.own.get("children"))

    @cached_property
    def components(self) -> dict[str, type[Component] | None]:
        """By key, in file order. One that the game does not know is None."""
        listed = _found(self.merged, ("components",))
        parts = listed.value.items() if listed and isinstance(listed.value, dict) else ()
        return {
            key: self.outline.components.get(key.partition(":")[0]) for key, node in parts if node.value is not False
        }

    def field(self, keys: Keys) -> Field | None:
        if len(keys) == 3 and keys[0] == "components":
            component = self.components.get(keys[1])
            return component.fields.get(keys[2]) if component else None
        return ENTITY_FIELDS.get(keys[0]) if len(keys) == 1 else None

    def setting(self, keys: Keys) -> Setting:
        own, inherited, merged = (_found(items, keys) for items in (self.own, self.inherited, self.merged))
        if merged:
            return Setting(merged.plain(), "own" if own else "prefab", bool(own and inherited), merged.span)
        field = self.field(keys)
        return Setting(field.written_default if field else None, "default", False, None)

    def inherits(self, keys: Keys) -> bool:
        found = _found(self.inherited, keys)
        return found is not None and found.value is not False

    def family(self) -> "Iterator[Item]":
        """Itself and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.family()


class Outline:
    """Raises ContentError if the file is not JSON. With other mistakes, it has what can be made out."""

    def __init__(self, workspace: Workspace, file: str, content: Content | None = None) -> None:
        """`content` is where prefabs and components come from: by default, the workspace's as it now is."""
        self.file, self.name = workspace.name_of(file), name_of(file)
        self.sort = "prefab" if "prefabs" in self.file.lower().split("/")[:3] else "scene"
        content = content or workspace.loaded.content
        self.prefabs: Mapping[str, Blueprint] = content.prefabs if content else {}
        self.components: Mapping[str, type[Component]] = content.components if content else COMPONENTS
        root, self._workspace, self._data = workspace.parsed(self.file), workspace, workspace.data(self.file)
        if not isinstance(root.value, dict):
            self.roots = []
        elif self.sort == "prefab":
            self.roots = [Item(self, None, 0, root, 0)]
        else:
            self.roots = _children(self, None, None, root.value.get("entities"))

    def is_stale(self) -> bool:
        """Whether its file has changed since."""
        return self._workspace.data(self.file) != self._data

    def all(self) -> Iterator[Item]:
        return (item for root in self.roots for item in root.family())

    def at(self, places: tuple[int, ...]) -> Item | None:
        item, siblings = None, self.roots
        for place in places:
            if place >= len(siblings):
                return None
            item = siblings[place]
            siblings = item.children
        return item

    def find(self, path: str) -> list[Item]:
        """By `Name` or `Parent/Child`. Raises Refused if there is none."""
        wanted = "/".join(name.strip() for name in path.split("/"))
        if found := [item for item in self.all() if f"/{item.path}".endswith(f"/{wanted}")]:
            return found
        hint = suggest(wanted, {name for item in self.all() for name in (item.name, item.path)}, "look at the tree")
        raise Refused("unknown-entity", f"{self.file} has no entity named {quote(path)}", hint)


def files_of(workspace: Workspace, folder: Literal["scenes", "prefabs"]) -> dict[str, str]:
    """By name, those that are the game's own JSON files."""
    names = (name for name in workspace.names() if name.lower().startswith(f"{folder}/"))
    return {name_of(name): name for name in names if name.lower().endswith(SUFFIXES)}


def _children(outline: Outline, parent: Item | None, under: Node | None, own: Node | None) -> list[Item]:
    """Paired by name, as loading does."""
    inherited, seen = [], Counter[str | None]()
    for node in _entities(under).values():
        if "remove" not in node.value or node.value["remove"].value is False:
            inherited.append((node, (name_known_by(node), seen[name_known_by(node)])))
            seen[name_known_by(node)] += 1
    over, added, given = {}, [], Counter[str | None]()
    for index, node in _entities(own).items():
        name = name_given(node)
        if name and given[name] < seen[name]:
            over[name, given[name]] = node, index
            given[name] += 1
        else:
            added.append((node, index, None, None))
    rows = [(*over.get(key, (None, None)), node, key[1]) for node, key in inherited] + added  # type: ignore[arg-type]
    shown = [row for row in rows if not (row[0] and "remove" in row[0].value and row[0].value["remove"].value is True)]
    return [Item(outline, parent, place, *row) for place, row in enumerate(shown)]


def _entities(listed: Node | None) -> dict[int, Node]:
    items = listed.value if listed and isinstance(listed.value, list) else ()
    return {index: node for index, node in enumerate(items) if isinstance(node.value, dict)}


def _found(items: Items, keys: Keys) -> Node | None:
    node = items.get(keys[0])
    for key in keys[1:]:
        node = node.value.get(key) if node and isinstance(node.value, dict) else None
    return node
