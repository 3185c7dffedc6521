"""A tool is a typed function: its schemas come from its annotations, and its description from its docstring."""

import inspect
from collections.abc import Callable
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
from msgspec import Meta, Struct

from tilewright.core.problems import Refused, quote, suggest

F = TypeVar("F", bound=Callable[..., Any])
Effect = Literal["reads", "plays", "adds", "changes"]
"""It only reads; it moves the running game; it adds to the files; or it may write over what they have."""


class Tool(Struct, frozen=True):
    name: str
    description: str
    effect: Effect
    run: Callable[..., Any]
    arguments: type[Struct]
    answer: type[Struct]

    def read_arguments(self, given: dict[str, Any]) -> dict[str, Any]:
        """Raises Refused. Null stands for an argument that is left out."""
        fields = {field.name: field for field in msgspec.structs.fields(self.arguments)}
        for name in given:
            if name not in fields:
                hint = suggest(name, fields, "it takes none")
                raise Refused("arguments", f"{self.name} has no argument {quote(name)}", hint)
        try:
            wanted = {name: value for name, value in given.items() if value is not None}
            return msgspec.structs.asdict(msgspec.convert(wanted, self.arguments, strict=False))
        except msgspec.ValidationError as mistake:
            usage = ", ".join(name if field.required else f"[{name}]" for name, field in fields.items())
            raise Refused("arguments", str(mistake).replace("`$.", "`"), f"{self.name} takes {usage}") from None


TOOLS: dict[str, Tool] = {}


def tool(effect: Effect) -> Callable[[F], F]:
    """For a function that takes the Desk and then its arguments."""

    def declare(function: F) -> F:
        hints, (_, *parameters) = (
            get_type_hints(function, include_extras=True),
            inspect.signature(function).parameters.values(),
        )
        fields: list[Any] = [
            (one.name, hints[one.name], *[one.default] * (one.default is not one.empty)) for one in parameters
        ]
        arguments = msgspec.defstruct(function.__name__, fields, forbid_unknown_fields=True)
        about = " ".join((function.__doc__ or "").split())
        TOOLS[function.__name__] = Tool(function.__name__, about, effect, function, arguments, hints["return"])
        return function

    return declare


def doc(text: str, **limits: Any) -> Meta:
    return Meta(description=text, **limits)


def schema_of(shape: type[Struct]) -> dict[str, Any]:
    """Written out whole, since not every client follows a $ref."""
    (root,), parts = msgspec.json.schema_components([shape], ref_template="{name}")

    def whole(node: Any) -> Any:
        if isinstance(node, list):
            return [whole(one) for one in node]
        if not isinstance(node, dict):
            return node
        if isinstance(node.get("$ref"), str):
            part = {key: value for key, value in parts[node["$ref"]].items() if key != "title"}
            node = part | {key: value for key, value in node.items() if key != "$ref"}
        return {key: whole(value) for key, value in node.items()}

    schema: dict[str, Any] = whole(root)
    return schema
