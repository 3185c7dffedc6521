"""Finds the mistakes in an action line before the game runs."""

from collections.abc import Iterable
from typing import Any

from tilewright.core.content import Blueprint, Scope
from tilewright.core.kinds import Kind
from tilewright.core.names import LedgerName, Place
from tilewright.core.problems import error, nearest, quote, suggest
from tilewright.formats.wiring.tree import Argument
from tilewright.modules.movement.heading import NAMED_HEADINGS
from tilewright.modules.sprites.sprite import Sprite
from tilewright.modules.wiring import members
from tilewright.modules.wiring.binding import (
    Bound,
    Line,
    action_names,
    actions_of,
    bind,
    is_number,
    member_of,
    reference_of,
    spelt,
)
from tilewright.modules.wiring.builtin_actions import CELLS, GAME_ACTIONS, Bearing, MemberName, Spelt
from tilewright.modules.wiring.checks import check_expression, located
from tilewright.modules.wiring.references import candidates

_ASSIGNMENTS = {"=": "Set", "+=": "Add"}


def check_line(line: Line, scope: Scope) -> None:
    line = line.meant(scope.content)
    for argument in line.arguments:
        if argument.computed:
            check_expression(argument.computed, scope)
    with scope.problems.collecting():
        _check_start(line, scope)
        blueprints = candidates(line.target, scope)
        bound = bind(line, blueprints, scope.content)
        _warn_of_rivals(line, bound, blueprints, scope)
        to_set: Kind[Any] = Spelt()
        scope.arguments, scope.targets = [], blueprints
        for kind, words in bound.arguments:
            word, value = words[0], None
            if isinstance(kind, MemberName):
                with located(word.span):
                    to_set = kind.kind_of(scope.content, blueprints, member_of(word))
            elif isinstance(kind, Place):
                _check_place(kind, words, scope)
            elif word.computed:
                if isinstance(kind, LedgerName) and kind.offers:
                    scope.ledger.open_sorts.add(kind.sort)
            else:
                if isinstance(kind, Spelt) and isinstance(spelt(word, to_set, None).value, str) and not word.quoted:
                    _warn_of_bare_word(line.arguments[0].text, word, blueprints, scope)
                value = _check_word(word, to_set if isinstance(kind, Spelt) else kind, scope)
            scope.arguments.append(value)
        _warn_of_words(line, bound, blueprints, scope)


def warn_of_nobody(lines: Iterable[Line], sort: str, why: str, scope: Scope) -> None:
    """Of the lines that act on `other` or `spawned`, where there can be none."""
    for line in lines:
        if line.target.sort == sort:
            message = f"{quote(sort)} is nobody here, because {why}"
            scope.problems.warn(line.target.span, "no-effect", message, "name the entity")


def warn_of_enabling_self(lines: Iterable[Line], scope: Scope) -> None:
    """For a list that starts only while its entity is enabled."""
    line = next((one for one in lines if one.name.text in ("Enable", "Disable", "Toggle", "Wait")), None)
    if line and (line.name.text, line.target.sort, line.target.path) == ("Enable", "self", ""):
        message = "this enables nothing, because a disabled entity's Triggers and Wires do not run"
        scope.problems.warn(
            line.span, "no-effect", message, "move it to an entity that stays enabled, such as a parent"
        )


def _warn_of_words(line: Line, bound: Bound, blueprints: list[Blueprint], scope: Scope) -> None:
    """Of a message's name that has lost its quotes, and of an animation that is not there."""
    words, action = line.arguments, bound.action
    if not words or any(word.computed for word in words):
        return
    if action is GAME_ACTIONS["Send"] and len(words) == 2 and not (words[0].quoted or words[1].quoted):
        name, parts = f"{words[0].text} {words[1].text}", (part for one in scope.cast.all for part in one.parts)
        cues = (getattr(part.values.get("on"), "subject", None) for part in parts)
        if any(subject and subject.value == name for subject in cues):
            message = f"this sends {quote(words[0].text)}, with {quote(words[1].text)} as its data"
            scope.problems.warn(words[1].span, "arguments", message, f"put the name in quotes: Send '{name}'")
    elif action is Sprite.actions["Play"]:
        sprites = [part for one in blueprints for part in one.parts_of(Sprite)]
        names = [name for part in sprites for name, _ in part.values["animations"]]
        if words[0].text not in ("", "null", *names) and all(part.sound("animations") for part in sprites):
            hint = suggest(words[0].text, names, 'add it to the Sprite\'s "animations"')
            scope.problems.warn(
                words[0].span, "unknown-animation", f"there is no animation {quote(words[0].text)}", hint
            )


def _check_start(line: Line, scope: Scope) -> None:
    if scope.owner is None and line.names_nobody:
        message = f"{quote(line.span.text)} needs an entity and then an action"
        raise error(line.name.span, "unknown-action", message, 'for example "Dungeon NextFloor" or "Game Add score 1"')
    if line.name.text in _ASSIGNMENTS:
        who, _, member = line.target.span.text.partition(".")
        meant = f"{who} {_ASSIGNMENTS[line.name.text]} {member}" if member else f"{_ASSIGNMENTS[line.name.text]} {who}"
        raise error(line.name.span, "unknown-action", f"{quote(line.name.text)} is no action", f'write "{meant} …"')
    if line.target.sort == "name" and not scope.find(line.target.path):
        names = sorted(action_names(scope.content.components.values()))
        if line.name.text.rpartition(".")[2] not in names:
            message = f"{quote(line.target.path)} is neither an entity nor an action"
            own = [name for name in actions_of([scope.owner] if scope.owner else []) if "." not in name]
            close = nearest(line.target.path, [*names, *scope.cast.by_name])
            hint = f"did you mean {quote(close)}?" if close else suggest(line.target.path, own)
            raise error(line.target.span, "unknown-action", message, hint)


def _check_word(word: Argument, kind: Kind[Any], scope: Scope) -> Any:
    node, scope.word = spelt(word, kind, None), word.span
    value = members.read_as(kind, node, scope.content, scope.problems)
    kind.check(value, node, scope)
    return value


def _check_place(kind: Place, words: tuple[Argument, ...], scope: Scope) -> None:
    if is_number(words[0]):
        for word in words:
            if not word.computed:
                _check_word(word, CELLS, scope)
    elif not (isinstance(kind, Bearing) and words[0].text in NAMED_HEADINGS):
        reference = reference_of(words[0])
        if reference.sort == "Game":
            raise error(reference.span, "arguments", "the game is at no place", "name an entity, or give x and y")
        candidates(reference, scope)


def _warn_of_rivals(line: Line, bound: Bound, blueprints: list[Blueprint], scope: Scope) -> None:
    name = line.name.text
    rivals = [part.key for part in blueprints[0].parts if name in part.type.actions] if len(blueprints) == 1 else []
    if bound.part and len(rivals) > 1:
        message = f"{' and '.join(rivals)} each have the action {name}, and only the first gets it"
        scope.problems.warn(line.name.span, "ambiguous-action", message, f'say which, as in "{rivals[1]}.{name}"')


def _warn_of_bare_word(variable: str, argument: Argument, blueprints: list[Blueprint], scope: Scope) -> None:
    pairs = [pair for one in blueprints for pair in one.variables] if blueprints else scope.content.settings.vars
    if not isinstance(dict(pairs).get(variable, ""), str):
        message = f"this makes {variable} the text {quote(argument.text)}"
        hint = f"write ({argument.text}) for its value, or '{argument.text}' if you do mean text"
        scope.problems.warn(argument.span, "wrong-kind", message, hint)
