"""Laying an entity over its prefab. Nodes are shared, not copied, so each value keeps its place."""

from tilewright.core.source import Node


def merge(under: Node | None, over: Node) -> Node:
    """Objects merge, and anything else replaces."""
    if under is None or not (isinstance(under.value, dict) and isinstance(over.value, dict)):
        return over
    if not over.value:
        return under
    merged = under.value | {key: merge(under.value.get(key), item) for key, item in over.value.items()}
    return Node(merged, over.span, over.key)


def merge_entity(under: dict[str, Node], over: dict[str, Node]) -> dict[str, Node]:
    merged = under | {key: merge(under.get(key), item) for key, item in over.items()}
    old, new = under.get("children"), over.get("children")
    if old and new and isinstance(old.value, list) and isinstance(new.value, list):
        merged["children"] = Node(_merge_children(old.value, new.value), new.span, new.key)
    return merged


def _merge_children(under: list[Node], over: list[Node]) -> list[Node]:
    """By name: the second of a name over the second of that name. The others are added."""
    children = list(under)
    free: dict[str | None, list[int]] = {}
    for index, child in enumerate(under):
        free.setdefault(_text(child, "name") or _text(child, "prefab"), []).append(index)
    for child in over:
        name = _text(child, "name")
        if name and free.get(name):
            index = free[name].pop(0)
            children[index] = Node(merge_entity(children[index].value, child.value), child.span)
        else:
            children.append(child)
    return children


def _text(entity: Node, key: str) -> str | None:
    found = entity.value.get(key) if isinstance(entity.value, dict) else None
    return found.value.strip() if found and isinstance(found.value, str) else None
