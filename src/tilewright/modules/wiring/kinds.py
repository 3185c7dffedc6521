"""Kinds of value written in the wiring language. Each is parsed as it is read, and hashed as its text."""

from typing import Any

from tilewright.core.content import Scope
from tilewright.core.digest import Digested
from tilewright.core.kinds import Kind, ParsedText, Reading, Schema
from tilewright.core.source import Node
from tilewright.formats.wiring.expressions import parse_reference
from tilewright.formats.wiring.tree import Reference
from tilewright.modules.wiring.actions import Line, action_names, check_line, parse_line
from tilewright.modules.wiring.references import candidates


class Who(Digested):
    def __init__(self, node: Node) -> None:
        self.digest = node.value
        self.reference: Reference = parse_reference(node)


class Entities(ParsedText[Who]):
    title = "a reference to entities"
    example = '"Player", or "@hero" for a tag or a prefab'

    def parse(self, node: Node, reading: Reading) -> Who:
        return Who(node)

    def check(self, value: Who, node: Node, scope: Scope) -> None:
        with scope.problems.collecting():
            candidates(value.reference, scope)


class ActionList(Digested):
    def __init__(self, written: list[str], lines: list[Line]) -> None:
        self.written = written
        self.lines = lines
        self.digest = "\0".join(written)


class Actions(Kind[ActionList]):
    title = "an action line, or a list of them"
    example = '["Game Add score 1", "self Remove"]'
    is_text = True

    def read(self, node: Node, reading: Reading) -> ActionList:
        names = action_names(reading.components.values())
        written, lines = [], []
        for item in node.each():
            with reading.problems.collecting():
                if not isinstance(item.value, str):
                    raise self.wrong(item)
                lines.append(parse_line(item, names))
                written.append(item.value)
        return ActionList(written, lines)

    def write(self, value: ActionList) -> Any:
        return value.written

    def check(self, value: ActionList, node: Node, scope: Scope) -> None:
        for line in value.lines:
            check_line(line, scope)

    def schema(self) -> Schema:
        return {"type": ["string", "array"], "items": {"type": "string"}}
