"""Reads an entity's `components` into Parts."""

import re

from tilewright.core.component import Component
from tilewright.core.content import Part, Placer
from tilewright.core.fields import read_fields
from tilewright.core.kinds import Reading
from tilewright.core.problems import error, quote, suggest
from tilewright.core.source import Node


class PartReader:
    """A component that a thousand entities take unchanged from one prefab is read once, and they share it."""

    def __init__(self, reading: Reading, placer: Placer) -> None:
        self._reading = reading
        self._placer = placer
        self._read: dict[Node, Part] = {}

    def read_all(self, components: Node) -> tuple[Part, ...]:
        if not isinstance(components.value, dict):
            message = f'"components" must be an object, not {quote(components.plain())}'
            raise error(components.span, "wrong-kind", message, 'for example {"Sprite": {"image": "hero.png"}}')
        parts = []
        for key, node in components.value.items():
            with self._reading.problems.collecting():
                if node not in self._read:
                    component, label = self._named(key, node)
                    if node.value is False:
                        continue
                    self._read[node] = self._part(component, label, node)
                parts.append(self._read[node])
        return tuple(parts)

    def _named(self, key: str, node: Node) -> tuple[type[Component], str]:
        known = self._reading.components
        name, colon, label = key.partition(":")
        if name not in known:
            raise error(
                node.key_span, "unknown-component", f"there is no component {quote(name)}", suggest(name, known)
            )
        if colon and not known[name].many:
            message = f"an entity can have only one {name}, so {quote(key)} cannot have a label"
            raise error(node.key_span, "bad-name", message, f"put the second {name} on a child")
        if colon and not re.fullmatch(r"[\w-]+", label):
            raise error(node.key_span, "bad-name", f"the label in {quote(key)} is not one word", f'write "{name}:top"')
        return known[name], label

    def _part(self, component: type[Component], label: str, node: Node) -> Part:
        if not isinstance(node.value, dict):
            message = f"{component.__name__} must be an object of its keys, not {quote(node.plain())}"
            raise error(node.span, "wrong-kind", message, "write {} for its defaults, or false to remove it")
        self._reading.begin_component()
        given, broken = read_fields(component.fields, node.value, self._reading, component.__name__)
        values = {field.name: field.default for field in component.fields.values()} | given
        nodes = {key: node.value[key] for key, field in component.fields.items() if field.name in given}
        part = Part(component, label, values, nodes, node.key_span, broken)
        with self._reading.problems.collecting():
            component.prepare(part, self._placer)
        return part
