"""Custom properties, with their values typed."""

from typing import Any

from tilewright.core.problems import quote, suggest
from tilewright.core.source import Node
from tilewright.formats.jsonc import NumberList
from tilewright.formats.tiled.fields import Fields, as_color, as_flag, as_number, as_text, as_whole, wrong_kind
from tilewright.formats.tiled.records import Property

_EMPTY: dict[str, type] = {
    "string": str,
    "int": int,
    "float": float,
    "bool": bool,
    "color": str,
    "file": str,
    "object": int,
    "class": dict,
    "list": list,
}
_TYPE_OF_VALUE = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
_LARGEST_INT = 2**63 - 1
_LARGEST_FLOAT = 1e30


def read_properties(owner: Fields) -> dict[str, Property]:
    node = owner.nodes.get("properties")
    if node is None:
        return {}
    if isinstance(node.value, dict):
        return _from_old_json(owner, node.value)
    return _from_list(owner, "properties")


def type_of(value: Any) -> str:
    """The type of a property that states none."""
    return _TYPE_OF_VALUE.get(type(value), "string")


def _from_old_json(owner: Fields, values: dict[str, Node]) -> dict[str, Property]:
    types = owner.table("propertytypes", "table of property types")
    properties = {}
    for name, value in values.items():
        keys = {"value": value} | ({"type": types[name]} if name in types else {})
        fields = Fields(Node(keys, value.span), "property", owner.files, owner.problems)
        if found := _property(fields, Node(name, value.key_span)):
            properties[name] = found
    return properties


def _from_list(owner: Fields, key: str) -> dict[str, Property]:
    properties: dict[str, Property] = {}
    for fields in owner.children(key, "property"):
        if not fields.require("name") or (name := as_text(fields.nodes["name"], '"name"', owner.problems)) is None:
            continue
        if name in properties:
            message = f"the property {quote(name)} is given twice, and only this one counts"
            owner.problems.warn(fields.nodes["name"].span, "duplicate-key", message, "remove or rename one of them")
        if found := _property(fields, fields.nodes["name"]):
            properties[name] = found
    return properties


def _property(fields: Fields, name: Node) -> Property | None:
    written = fields.nodes.get("value")
    kind = fields.text("type").strip().lower() or type_of(written.value if written else "")
    if kind not in _EMPTY:
        message = f"{quote(kind)} is not a known type of property, so its value is taken as it stands"
        fields.problems.warn(fields.nodes["type"].span, "unknown-choice", message, suggest(kind, _EMPTY))
        kind = type_of(written.value if written else "")
    value = _EMPTY[kind]() if written is None or written.value == "" else _value(fields, kind, name)
    if value is None:
        return None
    return Property(kind, Node(value, written.span if written else fields.span, name.span), fields.text("propertytype"))


def _value(fields: Fields, kind: str, name: Node) -> Any:
    """None if it is wrong."""
    written, problems = fields.nodes["value"], fields.problems
    label = f"the {kind} property {quote(name.value)}"
    match kind:
        case "int" | "object":
            return as_whole(written, label, -_LARGEST_INT if kind == "int" else 0, _LARGEST_INT, problems)
        case "float":
            number = as_number(written, label, -_LARGEST_FLOAT, _LARGEST_FLOAT, problems)
            return None if number is None else float(number)
        case "bool":
            return as_flag(written, label, problems)
        case "color":
            return None if as_color(written, label, problems) is None else written.value.strip()
        case "list" if isinstance(written.value, list):
            return _items(fields, written, name)
        case "list":
            wrong_kind(written, label, "a list", "write it in square brackets: […]", problems)
            return None
        case "class" if isinstance(written.value, list):
            return {member: found.node for member, found in _from_list(fields, "value").items()}
        case "class":
            return _members(fields, fields.table("value", "class"))
    return as_text(written, label, problems)


def _items(owner: Fields, items: Node, name: Node) -> list[Node]:
    typed = filter(None, (owner.inside(item, "item") for item in items.value))
    return [found.node for item in typed if (found := _property(item, name))]


def _members(owner: Fields, members: dict[str, Node]) -> dict[str, Node]:
    """JSON gives no types for the members of a class, except for the items of one that is a list."""
    typed = {}
    for name, member in members.items():
        value = member.value
        if isinstance(value, dict):
            value = _members(owner, value)
        elif isinstance(value, list):
            value = _items(owner, member, Node(name, member.key_span))
        elif isinstance(value, NumberList):
            # Any list under the key "data" is left unread, in case it holds tiles.
            value = []
            if member.span.text[1:-1].strip():
                hint = 'write each item like {"type": "int", "value": 1}'
                wrong_kind(member, quote(name), "a list of typed items", hint, owner.problems)
        if value is not None:
            typed[name] = Node(value, member.span, member.key)
    return typed
