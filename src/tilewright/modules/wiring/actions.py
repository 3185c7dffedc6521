"""Action lines: `Ref Action arguments`. Reading, checking and running one."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from tilewright.core.component import Action
from tilewright.core.content import Blueprint, Scope
from tilewright.core.fixed import to_number
from tilewright.core.kinds import Kind, Whole, to_plain
from tilewright.core.problems import ContentError, Problems, Refused, error, quote, suggest
from tilewright.core.source import Node, Source, Span, as_node
from tilewright.formats import jsonc
from tilewright.formats.wiring.expressions import parse_reference
from tilewright.formats.wiring.lines import split_line
from tilewright.formats.wiring.tree import Argument, Member, Reference
from tilewright.modules.wiring import members
from tilewright.modules.wiring.builtin_actions import ENTITY_ACTIONS, GAME_ACTIONS, EntityActions, MemberName, Spelt
from tilewright.modules.wiring.checks import check_expression, located
from tilewright.modules.wiring.evaluate import evaluate
from tilewright.modules.wiring.references import GAME, Context, candidates, resolve

_PLAIN = re.compile(r"-?(?:[0-9]{1,20}(?:\.[0-9]*)?|\.[0-9]+)")


class Line(Struct, frozen=True):
    target: Reference
    name: Argument
    arguments: tuple[Argument, ...]
    span: Span


def parse_line(node: Node, action_names: Iterable[str]) -> Line:
    """The first word is the action if there is one of that name and the second word is none: then it is self's."""
    words = split_line(node)
    if not words or words[0].computed:
        message = f"{quote(node.value)} does not start with an entity or an action"
        raise error(node.span, "syntax", message, 'for example "Dungeon NextFloor"')
    known = [not word.quoted and word.text in action_names for word in words[:2]]
    if known in ([True], [True, False], [False]):
        return Line(Reference("self", "", words[0].span), words[0], tuple(words[1:]), node.span)
    first = words[0]
    target = (
        Reference("name", first.text, first.span) if first.quoted else parse_reference(Node(first.text, first.span))
    )
    return Line(target, words[1], tuple(words[2:]), node.span)


def action_names(components: Iterable[Any]) -> set[str]:
    return {*ENTITY_ACTIONS, *(name for component in components for name in component.actions)}


def _actions_of(blueprints: list[Blueprint]) -> dict[str, Action]:
    if not blueprints:
        return GAME_ACTIONS
    components = dict.fromkeys(part.type for blueprint in blueprints for part in blueprint.parts)
    return {name: one for component in components for name, one in component.actions.items()} | ENTITY_ACTIONS


def _find_action(line: Line, blueprints: list[Blueprint]) -> Action:
    known, name = _actions_of(blueprints), line.name.text
    if name not in known:
        who = "this entity" if line.target.span is line.name.span else quote(line.target.span.text)
        raise error(line.name.span, "unknown-action", f"{who} has no action {quote(name)}", suggest(name, known))
    found = known[name]
    if not found.required <= len(line.arguments) <= len(found.arguments):
        span = line.arguments[len(found.arguments)].span if len(line.arguments) > found.required else line.name.span
        hint = f"write {usage(found)}, with spaces between; put text in quotes, and an expression in brackets"
        raise error(
            span,
            "arguments",
            f"{name} is given too {'many' if len(line.arguments) > found.required else 'few'} arguments",
            hint,
        )
    return found


def usage(action: Action) -> str:
    names = [name if index < action.required else f"[{name}]" for index, name in enumerate(action.arguments)]
    return " ".join([action.name, *names])


def _spelt(argument: Argument, kind: Kind[Any], context: Context | None) -> Node:
    """An argument as a file would spell it."""
    plain: Any = argument.text
    if argument.computed and context:
        value = evaluate(argument.computed, context)
        # Arithmetic may leave a fraction where only a whole number will do.
        plain = round(to_number(value)) if type(value) is int and isinstance(kind, Whole) else to_plain(value)
    elif plain.startswith(("[", "{")) and not kind.is_scalar:
        with suppress(ContentError):
            plain = jsonc.parse(Source("", plain), Problems()).plain()
    elif not argument.quoted:
        if _PLAIN.fullmatch(plain) and not kind.is_text:
            plain = float(plain) if "." in plain else int(plain)
        elif plain == "null" or (plain in ("true", "false") and not kind.is_text):
            plain = json.loads(plain)
    return as_node(plain, argument.span)


def _member(argument: Argument) -> Member:
    component, _, name = argument.text.rpartition(".")
    return Member(component or None, name, argument.span)


def check_line(line: Line, scope: Scope) -> None:
    for argument in line.arguments:
        if argument.computed:
            check_expression(argument.computed, scope)
    with scope.problems.collecting():
        if scope.owner is None and line.target.span is line.name.span:
            message = f"{quote(line.span.text)} needs an entity and then an action"
            raise error(
                line.name.span, "unknown-action", message, 'for example "Dungeon NextFloor" or "Game Add score 1"'
            )
        if line.target.sort == "name" and not scope.find(line.target.path):
            names = sorted(action_names(scope.content.components.values()))
            if line.name.text not in names:
                message = f"{quote(line.target.path)} is neither an entity nor an action"
                raise error(
                    line.target.span,
                    "unknown-action",
                    message,
                    suggest(line.target.path, [*names, *scope.cast.by_name]),
                )
        blueprints = candidates(line.target, scope)
        action = _find_action(line, blueprints)
        to_set: Kind[Any] = Spelt()
        for argument, kind in zip(line.arguments, action.arguments.values(), strict=False):
            if isinstance(kind, MemberName):
                member = _member(argument)
                with located(argument.span):
                    to_set = members.kind_to_set(members.lookup(scope.content, blueprints, member), member)
            elif not argument.computed:
                wanted = to_set if isinstance(kind, Spelt) else kind
                node = _spelt(argument, wanted, None)
                if isinstance(kind, Spelt) and isinstance(node.value, str) and not argument.quoted:
                    _warn_of_bare_word(line.arguments[0].text, argument, blueprints, scope)
                wanted.check(members.read_as(wanted, node, scope.content, scope.problems), node, scope)


def _warn_of_bare_word(variable: str, argument: Argument, blueprints: list[Blueprint], scope: Scope) -> None:
    pairs = [pair for one in blueprints for pair in one.variables] if blueprints else scope.content.settings.vars
    if not isinstance(dict(pairs).get(variable, ""), str):
        message = f"this makes {variable} the text {quote(argument.text)}"
        hint = f"write ({argument.text}) for its value, or '{argument.text}' if you do mean text"
        scope.problems.warn(argument.span, "wrong-kind", message, hint)


def run_lines(lines: Iterable[Line], context: Context) -> None:
    """An entity that removes itself stays until its list ends, so that the rest can still read it."""
    for line in lines:
        for entity in list(resolve(line.target, context)):
            if entity == GAME or context.world.entities.row(entity) >= 0:
                _run_on(entity, line, context)
    if context.owner_is_removed and context.world.entities.row(context.owner) >= 0:
        context.world.remove(context.owner)


def _run_on(entity: int, line: Line, context: Context) -> None:
    world = context.world
    blueprints = [] if entity == GAME else [world.entities.blueprint(entity)]
    if line.target.sort == "mark" and line.name.text not in _actions_of(blueprints):
        return
    action = _find_action(line, blueprints)
    try:
        values: list[Any] = []
        for argument, kind in zip(line.arguments, action.arguments.values(), strict=False):
            if isinstance(kind, MemberName):
                values.append(_member(argument))
            elif isinstance(kind, Spelt):
                wanted = members.kind_to_set(members.lookup(world.content, blueprints, values[0]), values[0])
                values.append(_spelt(argument, wanted, context))
            else:
                values.append(members.read_as(kind, _spelt(argument, kind, context), world.content))
        if action.name in ENTITY_ACTIONS:
            action.run(EntityActions(context, entity, line.span), *values)
        else:
            action.run(next(one for one in world.components(entity) if action.name in one.actions), *values)
    except Refused as refused:
        raise error(line.span, refused.code, refused.message, refused.help) from None
