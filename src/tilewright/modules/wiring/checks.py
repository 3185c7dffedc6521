"""Finds the mistakes in an expression before the game runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilewright.core.content import Scope
from tilewright.core.problems import Refused, error, quote, suggest
from tilewright.core.source import Span
from tilewright.formats.wiring.tree import Expression, Literal, Operation, Read, Reference
from tilewright.modules.wiring import members
from tilewright.modules.wiring.evaluate import DATA, OVER_MANY, as_number, as_own, run_over
from tilewright.modules.wiring.references import candidates

_TAKES_TEXT = ("==", "!=", "and", "or", "not", "if")


@contextmanager
def located(span: Span) -> Iterator[None]:
    """Makes a problem at this place of anything refused inside."""
    try:
        yield
    except Refused as refused:
        raise error(span, refused.code, refused.message, refused.help) from None


def check_expression(tree: Expression, scope: Scope, *, only_reads: bool = False) -> None:
    """With `only_reads` it must leave the game as it is, so `random` is refused."""
    with scope.problems.collecting():
        if isinstance(tree, Reference):
            candidates(tree, scope)
        elif isinstance(tree, Read):
            tree = (scope.owner and as_own(tree, scope.content)) or tree
            with located(tree.member.span):
                if tree.reference:
                    members.check_readable(scope, candidates(tree.reference, scope), tree.member)
                else:
                    _check_bare(tree, scope)
        elif isinstance(tree, Operation):
            for operand in tree.operands:
                check_expression(operand, scope, only_reads=only_reads)
            _check_operation(tree, scope, only_reads)


def _check_operation(tree: Operation, scope: Scope, only_reads: bool) -> None:
    if tree.name == "random" and only_reads:
        message = f"{tree.span.text} cannot be used here, where looking must not change the game"
        raise error(tree.span, "random-refused", message, "set a variable to it with an action, and read that")
    if tree.name in OVER_MANY:
        run_over(tree, scope.content)
    if tree.name in ("==", "!=") and any(map(_is_the_scene, tree.operands)):
        for name in (one for one in tree.operands if isinstance(one, Literal) and isinstance(one.value, str)):
            scope.mention("scene", str(name.value), name.span, is_word=True)
            if name.value not in scope.content.scenes:
                hint = suggest(str(name.value), scope.content.scenes)
                scope.problems.warn(name.span, "unknown-scene", f"no scene is spelt {quote(name.value)}", hint)
    for operand in tree.operands:
        if tree.name == "distance" and (not isinstance(operand, Reference) or operand.sort == "Game"):
            message = f"distance needs two entities, but {operand.span.text} is none"
            raise error(operand.span, "arguments", message, "for example distance(self, Player)")
        if isinstance(operand, Literal) and tree.name not in _TAKES_TEXT:
            as_number(operand.value, operand)


def _is_the_scene(tree: Expression) -> bool:
    return isinstance(tree, Read) and tree.member.name == "Scene" and not tree.member.component


def _warn_of_rival_holders(tree: Read, scope: Scope) -> None:
    """Of a bare output that is not self's, and that several entities of the scene have."""
    name, owner = tree.member.name, scope.owner
    if not owner or name not in scope.cast.outputs or any(name in part.type.outputs for part in owner.parts):
        return
    holders = [one for one in scope.cast.own if any(name in part.type.outputs for part in one.parts)]
    if len(holders) > 1 and scope.cast is not scope.content.everyone:
        having = next(part.type.__name__ for part in holders[0].parts if name in part.type.outputs)
        message = f"this entity has no output {quote(name)}, and several others have"
        hint = f'add "{having}": {{}} to it, or say whose, as in Name.{name}'
        scope.problems.warn(tree.span, "not-one-entity", message, hint)


def _check_bare(tree: Read, scope: Scope) -> None:
    name, owner = tree.member.name, scope.owner
    known = [*dict(scope.content.settings.vars), *members.GAME_OUTPUTS, *scope.cast.outputs]
    if owner:
        known += [*dict(owner.variables), *members.ENTITY_OUTPUTS, DATA]
    if name in known:
        _warn_of_rival_holders(tree, scope)
        return
    hint = suggest(name, known)
    hyphened = [other for other in scope.cast.by_name if other.startswith(f"{name}-")]
    if name.lower() in ("true", "false", "null"):
        hint = f"write it in lower case: {name.lower()}"
    elif hyphened:
        hint = f"a hyphen reads as minus, so put the name in quotes: '{hyphened[0]}'"
    elif name in scope.content.scenes:
        hint = f"write a scene's name in quotes, as '{name}'"
    elif name in scope.cast.by_name:
        hint = f"read one of its values, as in {name}.X, or test count({name}) > 0"
    elif not hint.startswith("did"):
        hint = f"write text in quotes, as '{name}', or {hint}"
    sort = "variable" if members.is_variable(tree.member) else "output"
    raise Refused(f"unknown-{sort}", f"there is no {sort} {quote(name)}", hint)
