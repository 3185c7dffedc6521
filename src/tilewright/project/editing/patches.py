"""Edits that are given as JSON, spelt as a scene spells an entity."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tilewright.core.content import Content
from tilewright.core.problems import Refused, quote, suggest
from tilewright.formats.jsonc_editing import JsonText, Steps, Written, spelt
from tilewright.project.documents import ENTITY_FIELDS
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.entities import add_component, create_entity, remove_component, steps_to
from tilewright.project.editing.outline import Item, Keys, Outline

_MOST_ROOM = 110


def with_required(entity: Mapping[str, Any], content: Content) -> dict[str, Any]:
    """With the components that its own, and its children's, require. Whatever is misspelt is left for the checks."""
    entity = dict(entity)
    prefab = content.prefabs.get(entity["prefab"]) if isinstance(entity.get("prefab"), str) else None
    if isinstance(parts := entity.get("components"), dict):
        had = {*parts, *(part.key for part in (prefab.parts if prefab else ()))}
        known = (content.components.get(key.partition(":")[0]) for key, values in parts.items() if values is not False)
        entity["components"] = {
            needed.__name__: {} for one in known if one for needed in one.requires if needed.__name__ not in had
        } | parts
    if isinstance(children := entity.get("children"), list):
        entity["children"] = [with_required(child, content) if isinstance(child, dict) else child for child in children]
    return entity


def add_entities(draft: Draft, outline: Outline, parent: Item | None, entities: Sequence[Mapping[str, Any]]) -> None:
    content = draft.workspace.loaded.content
    texts = (spelt(with_required(one, content) if content else dict(one), room=_MOST_ROOM) for one in entities)
    create_entity(draft, outline, parent, Written(",\n".join(texts)))


def patch_entity(draft: Draft, item: Item, changes: Mapping[str, Any]) -> None:
    """Objects merge and anything else replaces. A component that is new brings those that it requires.

    A key may also be a path, such as `Health.max` or `vars.gold`.
    """
    for key, value in (_nested(path, value, item) for path, value in changes.items()):
        if key != "components" or not isinstance(value, dict):
            _merge(draft.json(item.file), (*steps_to(draft, item), key), value)
            continue
        for name, values in value.items():
            if values is False:
                remove_component(draft, item, name)
                continue
            steps = (*steps_to(draft, item), key, name)
            if name not in item.components and not (
                (own := draft.json(item.file).node(steps)) and own.value is not False
            ):
                add_component(draft, item, name)
            _merge(draft.json(item.file), steps, values)


def patch_file(draft: Draft, file: str, changes: Mapping[str, Any], removed: Iterable[Keys]) -> None:
    document = draft.json(file)
    _merge(document, (), dict(changes))
    for keys in removed:
        document.remove(keys[:-1], keys[-1])


def keys_of(item: Item, path: str) -> Keys:
    """From `at`, `vars.gold`, `Health` or `Health.max`."""
    keys = tuple(path.removeprefix("components.").split("."))
    if keys[0] in (*ENTITY_FIELDS, "children", "components"):
        return keys
    written = item.merged["components"].value if "components" in item.merged else {}
    if not isinstance(written, dict) or keys[0] not in written:
        hint = suggest(keys[0], [*item.components, *ENTITY_FIELDS])
        raise Refused("unknown-key", f"{quote(item.name)} has no {quote(keys[0])}", hint)
    component = item.components.get(keys[0])
    if component and keys[1:] and keys[1] not in component.fields and item.setting(("components", *keys)).span is None:
        raise Refused("unknown-key", f"{quote(keys[1])} is not a key of {keys[0]}", suggest(keys[1], component.fields))
    return ("components", *keys)


def _nested(path: str, value: Any, item: Item) -> tuple[str, Any]:
    keys = path.split(".")
    if keys[0].partition(":")[0] in item.outline.components:
        keys.insert(0, "components")
    for key in reversed(keys[1:]):
        value = {key: value}
    return keys[0], value


def _merge(document: JsonText, steps: Steps, value: Any) -> None:
    node = document.node(steps)
    if isinstance(value, dict) and node and isinstance(node.value, dict) and (node.value or not steps):
        for key, item in value.items():
            _merge(document, (*steps, key), item)
    else:
        document.set(steps, value)
