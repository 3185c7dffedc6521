"""Action lines: `Ref Action arguments`. Reading one, and matching it to an action and its arguments."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from msgspec import Struct, field

from tilewright.core.component import ACTIONS_EVER_DECLARED, Action
from tilewright.core.content import Blueprint, Content, Part
from tilewright.core.fixed import to_number
from tilewright.core.kinds import Kind, Whole, to_plain
from tilewright.core.names import Place
from tilewright.core.problems import ContentError, Problems, error, quote, suggest
from tilewright.core.source import Node, Source, Span, as_node
from tilewright.formats import jsonc
from tilewright.formats.wiring.expressions import parse_reference
from tilewright.formats.wiring.lines import split_line
from tilewright.formats.wiring.tree import Argument, Member, Reference
from tilewright.modules.wiring.builtin_actions import ENTITY_ACTIONS, GAME_ACTIONS, Bearing
from tilewright.modules.wiring.evaluate import evaluate
from tilewright.modules.wiring.references import Context

Known: TypeAlias = dict[str, tuple[Action, Part | None]]
_PLAIN = re.compile(r"-?(?:[0-9]{1,20}(?:\.[0-9]*)?|\.[0-9]+)")


class Line(Struct, frozen=True, eq=False):
    """Where its first two words are both actions, as in "Send Start", `on_self` reads the first as the action."""

    target: Reference
    name: Argument
    arguments: tuple[Argument, ...]
    span: Span
    on_self: "Line | None" = None
    bound: "dict[tuple[Part, ...] | None, Bound | None]" = field(default_factory=dict)
    """What it has come to for entities with these components, or for the game."""

    @property
    def names_nobody(self) -> bool:
        return self.target.span is self.name.span

    def meant(self, content: Content) -> "Line":
        return self.on_self if self.on_self and self.target.path not in content.everyone.by_name else self


class Bound(Struct, frozen=True):
    """`part` is the component that has the action, if one has. A kind comes with one word, or a place's two."""

    action: Action
    part: Part | None
    arguments: tuple[tuple[Kind[Any], tuple[Argument, ...]], ...]
    known: dict[int, Any] = field(default_factory=dict)
    """The values of those that never change, by their place, once they have been read."""


def parse_line(node: Node, action_names: Iterable[str]) -> Line:
    """The first word is the action if there is one of that name and the second word is none: then it is self's."""
    words = split_line(node)
    if not words or words[0].computed:
        message = f"{quote(node.value)} does not start with an entity or an action"
        raise error(node.span, "syntax", message, 'for example "Dungeon NextFloor"')
    known = [not word.quoted and word.text.rpartition(".")[2] in action_names for word in words[:2]]
    on_self = Line(Reference("self", "", words[0].span), words[0], tuple(words[1:]), node.span)
    if known in ([True], [True, False], [False]):
        return on_self
    return Line(reference_of(words[0]), words[1], tuple(words[2:]), node.span, on_self if all(known) else None)


def reference_of(word: Argument) -> Reference:
    if isinstance(word.computed, Reference):
        return word.computed
    return Reference("name", word.text, word.span) if word.quoted else parse_reference(Node(word.text, word.span))


def action_names(components: Iterable[Any]) -> set[str]:
    return {*ENTITY_ACTIONS, *GAME_ACTIONS, *(name for component in components for name in component.actions)}


def actions_of(blueprints: Sequence[Blueprint]) -> Known:
    """By `Action` and by `Component.Action`. The first component in the file wins, and over a built-in action too."""
    found: Known = {}
    for part in dict.fromkeys(part for blueprint in blueprints for part in blueprint.parts):
        for name, action in part.type.actions.items():
            found.setdefault(name, (action, part))
            found.setdefault(f"{part.key}.{name}", (action, part))
    for name, action in (ENTITY_ACTIONS if blueprints else GAME_ACTIONS).items():
        found.setdefault(name, (action, None))
    return found


def find_action(line: Line, blueprints: Sequence[Blueprint]) -> tuple[Action, Part | None] | None:
    """One of `actions_of`. With no blueprints it is the game's. A line that names nobody can use the game's too."""
    key, dot, name = line.name.text.rpartition(".")
    for blueprint in blueprints if name in ACTIONS_EVER_DECLARED else ():
        for part in blueprint.parts:
            if name in part.type.actions and (not dot or key == part.key):
                return part.type.actions[name], part
    action = ENTITY_ACTIONS.get(line.name.text) if blueprints else None
    action = action or (GAME_ACTIONS.get(line.name.text) if line.names_nobody or not blueprints else None)
    return (action, None) if action else None


def _no_such_action(line: Line, blueprints: Sequence[Blueprint], content: Content) -> ContentError:
    name, who = line.name.text, "this entity" if line.names_nobody else quote(line.target.span.text)
    if name.removeprefix("Game.") in GAME_ACTIONS:
        hint = f'it is the game\'s: write "Game {name.removeprefix("Game.")}"'
    elif owners := [key for key, component in content.components.items() if name in component.actions]:
        hint = f"it belongs to the component {' or '.join(owners)}: add that, or name an entity that has it"
    else:
        known = (actions_of(()) if line.names_nobody else {}) | actions_of(blueprints)
        hint = suggest(name, [other for other in known if ("." in other) == ("." in name)])
    return error(line.name.span, "unknown-action", f"{who} has no action {quote(name)}", hint)


def bind(line: Line, blueprints: Sequence[Blueprint], content: Content) -> Bound:
    name, found = line.name.text, find_action(line, blueprints)
    if found is None:
        raise _no_such_action(line, blueprints, content)
    action, part = found
    words, arguments = list(line.arguments), []
    for kind in action.arguments.values():
        count = 2 if words and isinstance(kind, Place) and _starts_a_pair(words, kind) else 1
        if len(words) < count:
            break
        arguments.append((kind, tuple(words[:count])))
        del words[:count]
    too_few = len(arguments) < action.required
    if too_few or words:
        hint = f"write {usage(action)}, with spaces between; put text in quotes, and an expression in brackets"
        message = f"{name} is given too {'few' if too_few else 'many'} arguments"
        raise error(line.name.span if too_few else words[0].span, "arguments", message, hint)
    return Bound(action, part, tuple(arguments))


def is_number(word: Argument) -> bool:
    if word.computed:
        return not isinstance(word.computed, Reference)
    return not word.quoted and bool(_PLAIN.fullmatch(word.text))


def _starts_a_pair(words: list[Argument], kind: Place) -> bool:
    return is_number(words[0]) and not (isinstance(kind, Bearing) and len(words) == 1)


def usage(action: Action) -> str:
    names = ["x y" if type(kind) is Place else name for name, kind in action.arguments.items()]
    names = [name if index < action.required else f"[{name}]" for index, name in enumerate(names)]
    return " ".join([action.name, *names])


def spelt(argument: Argument, kind: Kind[Any], context: Context | None) -> Node:
    """An argument as a file would spell it."""
    plain: Any = argument.text
    if argument.computed and context:
        value = evaluate(argument.computed, context)
        # Arithmetic may leave a fraction where only a whole number will do.
        plain = round(to_number(value)) if type(value) is int and isinstance(kind, Whole) else to_plain(value)
    elif plain.startswith(("[", "{")) and not kind.is_scalar:
        with suppress(ContentError):
            plain = jsonc.parse(Source("", _in_double_quotes(plain)), Problems()).plain()
    elif not argument.quoted:
        if _PLAIN.fullmatch(plain) and not kind.is_text:
            plain = float(plain) if "." in plain else int(plain)
        elif plain == "null" or (plain in ("true", "false") and not kind.is_text):
            plain = json.loads(plain)
    return as_node(plain, argument.span)


def _in_double_quotes(text: str) -> str:
    """An action line is itself a JSON string, so the texts in its lists are easier to write in single ones."""
    return re.sub(
        r""""(?:\\.|[^"\\])*"|'([^']*)'""", lambda one: one[0] if one[1] is None else json.dumps(one[1]), text
    )


def member_of(argument: Argument) -> Member:
    component, _, name = argument.text.rpartition(".")
    return Member(component or None, name, argument.span)
