"""Which entities act on which, through Triggers, Wires and messages."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tilewright.core.names import AwaitedMessage, MessageName
from tilewright.core.world import World
from tilewright.formats.wiring.tree import Expression, Operation, Read, Reference
from tilewright.modules.wiring.actions import ActionList
from tilewright.modules.wiring.cues import Cue
from tilewright.modules.wiring.kinds import Formula
from tilewright.modules.wiring.references import Context, resolve

_MOST_FROM_ONE = 24
"""A tag may mean thousands."""


class Connection(Struct, frozen=True):
    """`start` acts on `end`, is watched by it, or sends a message that it waits for."""

    start: int
    end: int
    sort: Literal["action", "signal", "message"]
    label: str


def connections_of(world: World) -> list[Connection]:
    found: list[Connection] = []
    senders: dict[str, list[int]] = defaultdict(list)
    listeners: dict[str, list[int]] = defaultdict(list)
    components = (one for store in world.records.values() if store.count for one in store)
    for component in components:
        owner, context = component.entity, Context(world, component.entity)
        for field in component.fields.values():
            value, kind = getattr(component, field.name), getattr(field.kind, "kind", field.kind)
            if isinstance(value, ActionList):
                for line in (one.meant(world.content) for one in value.lines):
                    if line.name.text == "Send" and line.arguments:
                        senders[line.arguments[0].text].append(owner)
                    else:
                        found += [
                            Connection(owner, end, "action", line.name.text) for end in _meant(line.target, context)
                        ]
            elif isinstance(value, Formula) and type(component).__name__ == "Wire":
                for reference, label in _reads(value.tree):
                    found += [Connection(start, owner, "signal", label) for start in _meant(reference, context)]
            elif isinstance(value, Cue) and value.verb == "message" and value.subject:
                listeners[value.subject.value].append(owner)
            elif isinstance(value, Cue) and value.reference and value.event not in ("touch", "bump", "use", "leave"):
                found += [Connection(start, owner, "signal", value.verb) for start in _meant(value.reference, context)]
            elif value and isinstance(kind, MessageName):
                (listeners if isinstance(kind, AwaitedMessage) else senders)[value].append(owner)
    for name, starts in senders.items():
        ends = listeners[name][:_MOST_FROM_ONE]
        found += [Connection(start, end, "message", name) for start in starts[:_MOST_FROM_ONE] for end in ends]
    return [one for one in dict.fromkeys(found) if one.start != one.end]


def _meant(reference: Reference, context: Context) -> list[int]:
    return [entity for entity in resolve(reference, context)[:_MOST_FROM_ONE] if entity]


def _reads(tree: Expression) -> Iterator[tuple[Reference, str]]:
    if isinstance(tree, Read) and tree.reference:
        yield tree.reference, tree.member.name
    elif isinstance(tree, Reference):
        yield tree, "count"
    elif isinstance(tree, Operation):
        for operand in tree.operands:
            yield from _reads(operand)
