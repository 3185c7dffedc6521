"""Works out the value of an expression."""

import operator
from collections.abc import Callable, Iterator

from tilewright.core import fixed
from tilewright.core.content import Content
from tilewright.core.fixed import LARGEST, ONE
from tilewright.core.kinds import Value, to_plain
from tilewright.core.problems import Refused, error, quote
from tilewright.formats.wiring.tree import Expression, Literal, Member, Operation, Read, Reference
from tilewright.modules.wiring import members
from tilewright.modules.wiring.party import one_among
from tilewright.modules.wiring.references import GAME, Context, resolve, resolve_one, self_is_gone

OVER_MANY = ("count", "sum", "any", "all")
DATA = "data"
_ARITHMETIC: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": fixed.multiply,
    "/": fixed.divide,
    "%": operator.mod,
    "negate": operator.neg,
    "abs": abs,
    "floor": lambda number: number // ONE * ONE,
    "ceil": lambda number: -(-number // ONE) * ONE,
    "round": lambda number: fixed.to_cell(number) * ONE,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
Chosen = tuple[Reference, int] | None
"""Inside count, sum, any or all: the reference that they run over, and the entity whose turn it is."""


def evaluate(tree: Expression, context: Context, chosen: Chosen = None) -> Value:
    """Raises ContentError where it has no value."""
    if isinstance(tree, Literal):
        return tree.value
    if isinstance(tree, Reference):
        return bool(resolve(tree, context))
    if isinstance(tree, Operation):
        return _operate(tree, context, chosen)
    if tree.member.name == DATA and not tree.reference and not _declares_data(context):
        return context.data
    tree = as_own(tree, context.world.content) or tree
    try:
        entity = _entity(tree.reference, context, chosen) if tree.reference else _holder_of_bare(tree, context)
        return members.read(context.world, entity, tree.member)
    except Refused as refused:
        raise error(tree.member.span, refused.code, refused.message, refused.help) from None


def as_own(tree: Read, content: Content) -> Read | None:
    """`Health.current` is self's, unless some entity is named Health."""
    named, member = tree.reference, tree.member
    if not (named and named.path in content.components and named.sort == "name") or member.component:
        return None
    if named.path in content.everyone.by_name:
        return None
    return Read(Reference("self", "", named.span), Member(named.path, member.name, tree.span), tree.span)


def as_number(value: Value, tree: Expression) -> int:
    if isinstance(value, str):
        message = f"{tree.span.text} is the text {quote(value)}, where a number is needed"
        raise error(tree.span, "wrong-kind", message, "text can only be compared, with == and !=")
    return ONE if value is True else value or 0


def references_in(tree: Expression, content: Content) -> Iterator[Reference]:
    """Left to right, but not those that an inner count, sum, any or all runs over."""
    if isinstance(tree, Reference):
        yield tree
    elif isinstance(tree, Read) and tree.reference and not as_own(tree, content):
        yield tree.reference
    elif isinstance(tree, Operation) and tree.name not in OVER_MANY:
        for operand in tree.operands:
            yield from references_in(operand, content)


def run_over(tree: Operation, content: Content) -> Reference:
    """The reference whose matches a count, sum, any or all goes through: the first `@mark`, or else the first name."""
    found = sorted(references_in(tree.operands[0], content), key=lambda one: (one.sort != "mark", one.sort != "name"))
    if not found:
        message = f"{tree.span.text} names no entities to go through"
        raise error(tree.span, "arguments", message, "for example count(@Slime) or any(@Slime.X > 5)")
    return found[0]


def _entity(reference: Reference, context: Context, chosen: Chosen) -> int:
    if chosen and (chosen[0].sort, chosen[0].path) == (reference.sort, reference.path):
        return chosen[1]
    return resolve_one(reference, context)


def _declares_data(context: Context) -> bool:
    world = context.world
    return DATA in world.variables or (
        world.entities.row(context.owner) >= 0 and DATA in world.variables_of(context.owner)
    )


def _holder_of_bare(tree: Read, context: Context) -> int:
    """A bare variable is self's or else the game's. A bare output is self's, or else the scene's only one."""
    world, name = context.world, tree.member.name
    is_there = world.entities.row(context.owner) >= 0
    if members.is_variable(tree.member):
        if context.owner and not is_there and name not in world.variables:
            raise self_is_gone(tree.span, world)
        return context.owner if is_there and name in world.variables_of(context.owner) else GAME
    if is_there:
        parts = world.entities.blueprint(context.owner).parts
        if name in members.ENTITY_OUTPUTS or any(name in part.type.outputs for part in parts):
            return context.owner
    stores = [store for component, store in world.stores.items() if name in component.outputs]
    having_it = sorted({entity for store in stores for entity in store.entities()})
    holders = one_among(world, having_it, context.owner, context.other)
    if not holders and name in members.GAME_OUTPUTS:
        return GAME
    if len(holders) != 1:
        if context.owner and not is_there:
            raise self_is_gone(tree.span, world)
        message = f"{len(holders)} entities have the output {quote(name)} at tick {world.tick}"
        having = " or ".join(component.__name__ for component in world.stores if name in component.outputs)
        own = f", or give this entity the component {having}" if is_there and having else ""
        raise Refused("not-one-entity", message, f"say whose, as in Name.{name}{own}")
    return holders[0]


def _operate(tree: Operation, context: Context, chosen: Chosen) -> Value:
    name, operands = tree.name, tree.operands
    if name in OVER_MANY:
        return _over_many(tree, context)
    if name == "distance":
        ends = [_entity(one, context, chosen) for one in operands if isinstance(one, Reference)]
        (first_x, first_y), (last_x, last_y) = map(context.world.entities.at, ends)
        return fixed.length(last_x - first_x, last_y - first_y)
    if name == "if":
        return evaluate(operands[1 if evaluate(operands[0], context, chosen) else 2], context, chosen)
    values = (evaluate(operand, context, chosen) for operand in operands)
    if name in ("and", "or", "not"):
        return all(values) if name == "and" else any(values) if name == "or" else not next(values)
    if name in ("==", "!="):
        first, second = (ONE if value is True else 0 if value is False else value for value in values)
        return (first == second) == (name == "==")
    numbers = [as_number(value, operand) for value, operand in zip(values, operands, strict=True)]
    if name in _ORDER:
        return bool(_ORDER[name](*numbers))
    if name == "random":
        return _random(numbers, context)
    if name in ("/", "%") and not numbers[1]:
        message = f"{tree.span.text} divides by zero at tick {context.world.tick}"
        raise error(operands[1].span, "divide-by-zero", message, "guard it, as in max(1, …)")
    return max(-LARGEST, min(LARGEST, _ARITHMETIC[name](*numbers)))


def _over_many(tree: Operation, context: Context) -> Value:
    inner, reference = tree.operands[0], run_over(tree, context.world.content)
    entities = resolve(reference, context)
    if tree.name == "count" and inner is reference:
        return len(entities) * ONE
    values = [evaluate(inner, context, (reference, entity)) for entity in entities]
    if tree.name == "sum":
        return max(-LARGEST, min(LARGEST, sum(as_number(value, inner) for value in values)))
    if tree.name == "count":
        return sum(map(bool, values)) * ONE
    return any(values) if tree.name == "any" else bool(values) and all(values)


def evaluate_each(tree: Expression, context: Context) -> list[Value]:
    """Its value for each entity that `sum` would go through."""
    reference = run_over(Operation("each", (tree,), tree.span), context.world.content)
    return [evaluate(tree, context, (reference, entity)) for entity in resolve(reference, context)]


def _random(numbers: list[int], context: Context) -> int:
    """Between whole numbers it is whole and may be either. With one number it is from 0 to just below that."""
    stream = context.world.stream("expressions")
    if not numbers:
        return stream.below(ONE)
    step = 1 if any(number % ONE for number in numbers) else ONE
    if len(numbers) == 1:
        return stream.below(max(1, numbers[0] // step)) * step
    return stream.between(min(numbers) // step, max(numbers) // step) * step


def explain(tree: Expression, context: Context) -> list[str]:
    """What the parts of a condition were, for saying why it failed."""
    if isinstance(tree, Operation) and tree.name not in (*OVER_MANY, "distance"):
        return [line for operand in tree.operands for line in explain(operand, context)]
    if isinstance(tree, Literal):
        return []
    if isinstance(tree, Read) and tree.reference and len(found := resolve(tree.reference, context)) != 1:
        return [f"{tree.reference.span.text} means {len(found)} entities"]
    return [f"{tree.span.text} is {quote(to_plain(evaluate(tree, context)))}"]
