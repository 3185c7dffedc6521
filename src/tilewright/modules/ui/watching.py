"""Tells cheaply whether a widget still looks as it did, which matters when every monster has a Bar."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tilewright.core.component import Output
from tilewright.core.fields import Field
from tilewright.core.problems import ContentError, Refused
from tilewright.core.stores import Table
from tilewright.formats.wiring.tree import Expression, Literal, Read
from tilewright.modules.ui.captions import Caption, Slot
from tilewright.modules.ui.widget import Widget, shown_hero
from tilewright.modules.wiring import members
from tilewright.modules.wiring.evaluate import evaluate
from tilewright.modules.wiring.kinds import Formula
from tilewright.modules.wiring.references import Context


class Watch:
    """For a widget whose face follows from its properties and the values of their expressions alone."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._properties = dict(vars(widget))
        self._rows: dict[Table[Any], int] = {}
        trees = [value.tree for value in self._properties.values() if isinstance(value, Formula)]
        for caption in self._properties.values():
            if isinstance(caption, Caption):
                trees += [piece.expression for piece in caption.pieces if isinstance(piece, Slot)]
        self._readers = [
            self._direct(tree) or partial(self._evaluate, tree) for tree in trees if not isinstance(tree, Literal)
        ]
        self._values: list[Any] | None = None

    def is_stale(self) -> bool:
        """Whether a property was set, or a row that it reads has moved."""
        widget = self._widget
        ids = widget.world.entities.views["id"]
        for table, row in self._rows.items():
            if row >= table.count or ids[table.views["owner"][row]] != widget.entity:
                return True
        return vars(widget) != self._properties

    def has_changed(self) -> bool:
        """Since it was last asked."""
        before, self._values = self._values, [read() for read in self._readers]
        return before != self._values

    def _evaluate(self, tree: Expression) -> str | None:
        world = self._widget.world
        try:
            return repr(evaluate(tree, Context(world, self._widget.entity, shown_hero(world))))  # false is not 0
        except ContentError:
            return None

    def _direct(self, tree: Expression) -> Callable[[], Any] | None:
        """For a value of a crowd on the widget's own entity, a reader that looks nothing up."""
        if not isinstance(tree, Read) or (tree.reference and (tree.reference.sort != "self" or tree.reference.path)):
            return None
        world, entity, member = self._widget.world, self._widget.entity, tree.member
        blueprint = world.entities.blueprint(entity)
        try:
            found = members.require_readable(world.content, [blueprint], member)
        except Refused:
            return None
        parts = blueprint.parts
        part = next((one for one in parts if one.key == member.component), None)
        part = part or next((one for one in parts if member.name in one.type.outputs), None)
        if part is None or not part.type.crowd:
            return None
        table = world.tables[part.type]
        row = self._rows[table] = int(table["owner"].searchsorted(world.entities.row(entity)))
        if isinstance(found, Field):
            return partial(table.get, found.name, row)
        return partial(found.read, table.handle(row)) if isinstance(found, Output) else None
