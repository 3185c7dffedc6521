"""Custom properties, with their values typed."""

from typing import Any

from tilewright.core.problems import Problems, quote, suggest
from tilewright.core.source import Node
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
    types = owner.child("propertytypes", "table of property types")
    properties = {}
    for name, value in values.items():
        keys = {"value": value} | ({"type": types.nodes[name]} if types and name in types else {})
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
    kind = fields.text("type") or type_of(written.value if written else "")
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
            return None if as_color(written, label, problems) is None else written.value
        case "list":
            return [found.node for item in fields.children("value", "item") if (found := _property(item, name))]
        case "class" if isinstance(written.value, list):
            return {member: found.node for member, found in _from_list(fields, "value").items()}
        case "class":
            return written.value if fields.child("value", "class") and _is_plain(written, problems) else None
    return as_text(written, label, problems)


def _is_plain(node: Node, problems: Problems) -> bool:
    """JSON gives no types for the members of a class, so any value but null and a bare list of numbers will do."""
    if isinstance(node.value, dict | list):
        members = node.value.values() if isinstance(node.value, dict) else node.value
        return sum(not _is_plain(member, problems) for member in members) == 0
    if not isinstance(node.value, str | int | float):
        wrong_kind(node, "a member of a class", "text, a number, true, false or a class", "remove it", problems)
        return False
    return True
