"""Expressions that are asked of a world from outside. Each raises ContentError for a mistake."""

from tilewright.core.content import Scope
from tilewright.core.kinds import to_plain
from tilewright.core.problems import Problems
from tilewright.core.source import typed_text
from tilewright.core.world import World
from tilewright.formats.wiring.expressions import parse_expression
from tilewright.formats.wiring.tree import Expression
from tilewright.modules.wiring.checks import check_expression
from tilewright.modules.wiring.evaluate import evaluate, evaluate_each
from tilewright.modules.wiring.references import Context


def value_of(world: World, expression: str) -> float | bool | str | None:
    value: float | bool | str | None = to_plain(evaluate(_checked(world, expression), Context(world)))
    return value


def values_of(world: World, expression: str) -> list[float | bool | str | None]:
    """One for each entity that it names, oldest first."""
    return [to_plain(value) for value in evaluate_each(_checked(world, expression), Context(world))]


def _checked(world: World, expression: str) -> Expression:
    tree, problems = parse_expression(typed_text("expression", expression)), Problems()
    check_expression(tree, Scope(world.content, problems, world.content.everyone), only_reads=True)
    problems.raise_errors()
    return tree
