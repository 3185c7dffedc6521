"""Kinds made of other kinds."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from tilewright.core.fields import Field, declared_fields, fields_schema, read_fields
from tilewright.core.kinds import Kind, Reading, Schema
from tilewright.core.problems import ContentError, error, quote
from tilewright.core.source import Node

if TYPE_CHECKING:
    from tilewright.core.content import Scope

T = TypeVar("T")
K = TypeVar("K")


class Maybe(Kind[T | None]):
    """Null, or for text also "", means none."""

    def __init__(self, kind: Kind[T]) -> None:
        self.kind = kind
        self.title = f"{kind.title}, or null"
        self.example = kind.example
        self.is_text = kind.is_text
        self.is_scalar = kind.is_scalar

    def read(self, node: Node, reading: Reading) -> T | None:
        if node.value is None or (self.is_text and node.value == ""):
            return None
        return self.kind.read(node, reading)

    def write(self, value: T | None) -> Any:
        return None if value is None else self.kind.write(value)

    def check(self, value: T | None, node: Node, scope: "Scope") -> None:
        if value is not None:
            self.kind.check(value, node, scope)

    def schema(self) -> Schema:
        return {"anyOf": [self.kind.schema(), {"type": "null"}]}


class ListOf(Kind[tuple[T, ...]]):
    def __init__(self, kind: Kind[T], title: str = "") -> None:
        self.kind = kind
        self.title = title or f"a list, each {kind.title}"
        self.example = f"[{kind.example}]"

    def read(self, node: Node, reading: Reading) -> tuple[T, ...]:
        if not isinstance(node.value, list):
            raise self.wrong(node)
        items = []
        for item in node.value:
            with reading.problems.collecting():
                items.append(self.kind.read(item, reading))
        return tuple(items)

    def write(self, value: tuple[T, ...]) -> Any:
        return [self.kind.write(item) for item in value]

    def check(self, value: tuple[T, ...], node: Node, scope: "Scope") -> None:
        if len(value) == len(node.value):
            for item, item_node in zip(value, node.value, strict=True):
                self.kind.check(item, item_node, scope)

    def schema(self) -> Schema:
        return {"type": "array", "items": self.kind.schema()}


class Numbers(ListOf[int]):
    """A fixed count of numbers, such as [x, y]. If `square`, one number stands for them all."""

    def __init__(self, kind: Kind[int], *names: str, square: bool = False) -> None:
        super().__init__(kind, f"[{', '.join(names)}]" + (f" or {kind.title}" if square else ""))
        self.count = len(names)
        self.square = square
        self.example = f"[{', '.join([kind.example] * self.count)}]"

    def read(self, node: Node, reading: Reading) -> tuple[int, ...]:
        if self.square and type(node.value) in (int, float):
            return (self.kind.read(node, reading),) * self.count
        if not isinstance(node.value, list) or len(node.value) != self.count:
            raise self.wrong(node)
        return tuple(self.kind.read(item, reading) for item in node.value)

    def write(self, value: tuple[int, ...]) -> Any:
        return self.kind.write(value[0]) if self.square and len(set(value)) == 1 else super().write(value)

    def check(self, value: tuple[int, ...], node: Node, scope: "Scope") -> None:
        pass

    def schema(self) -> Schema:
        several = super().schema() | {"minItems": self.count, "maxItems": self.count}
        return {"anyOf": [self.kind.schema(), several]} if self.square else several


class MapOf(Kind[tuple[tuple[K, T], ...]]):
    """An object whose keys the user picks, as pairs in file order."""

    def __init__(self, keys: Kind[K], values: Kind[T], title: str, stand_in: T | None = None) -> None:
        """`stand_in` replaces a wrong value, so that what uses its key is not reported too."""
        self.stand_in = stand_in
        self.keys = keys
        self.kind = values
        self.title = title
        self.example = f"{{{keys.example}: {values.example}}}"

    def read(self, node: Node, reading: Reading) -> tuple[tuple[K, T], ...]:
        if not isinstance(node.value, dict):
            raise self.wrong(node)
        pairs = []
        for key, item in node.value.items():
            with reading.problems.collecting():
                name = self.keys.read(Node(key, item.key_span), reading)
                value = self.stand_in
                with reading.problems.collecting():
                    value = self.kind.read(item, reading)
                if value is not None:
                    pairs.append((name, value))
        return tuple(pairs)

    def write(self, value: tuple[tuple[K, T], ...]) -> Any:
        return {str(self.keys.write(key)): self.kind.write(item) for key, item in value}

    def check(self, value: tuple[tuple[K, T], ...], node: Node, scope: "Scope") -> None:
        if len(value) == len(node.value):
            for (key, item), (written, item_node) in zip(value, node.value.items(), strict=True):
                self.keys.check(key, Node(written, item_node.key_span), scope)
                self.kind.check(item, item_node, scope)

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.kind.schema()}


class Record(Kind[T]):
    """An object with declared keys, read into a frozen Struct. Its `main` key may be written alone in its place."""

    def __init__(self, make: Callable[..., T], title: str, example: str, main: str = "", /, **fields: Any) -> None:
        self.make = make
        self.title = title
        self.example = example
        self.main = main
        self.fields: Mapping[str, Field] = declared_fields(fields)

    def read(self, node: Node, reading: Reading) -> T:
        items = self.items(node)
        if self.main and self.main not in items:
            raise error(
                node.span, "missing-key", f"{self.title} needs {quote(self.main)}", f"for example {self.example}"
            )
        values, _ = read_fields(self.fields, items, reading, self.title)
        if self.main and self.fields[self.main].name not in values:
            raise ContentError  # its cause is reported already
        return self.make(**{field.name: field.default for field in self.fields.values()} | values)

    def write(self, value: T) -> Any:
        return {key: field.kind.write(getattr(value, field.name)) for key, field in self.fields.items()}

    def check(self, value: T, node: Node, scope: "Scope") -> None:
        for key, item in self.items(node).items():
            if (field := self.fields.get(key)) and (found := getattr(value, field.name)) != field.default:
                field.kind.check(found, item, scope)

    def schema(self) -> Schema:
        whole = fields_schema(self.fields)
        return {"anyOf": [self.fields[self.main].kind.schema(), whole]} if self.main else whole

    def items(self, node: Node) -> dict[str, Node]:
        if isinstance(node.value, dict):
            return node.value
        if not self.main or node.value is None:
            raise self.wrong(node)
        return {self.main: node}
