"""Where a world keeps the components of one type: a Table for a crowd, Records for the rest."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.columns import Columns, Pool, SavedColumns
from tilewright.core.component import Component
from tilewright.core.content import Part
from tilewright.core.digest import encode
from tilewright.core.fields import Field

if TYPE_CHECKING:
    from tilewright.core.world import World

C = TypeVar("C", bound=Component)
SavedRecords = tuple[tuple[int, Part, int, dict[str, Any]], ...]
"""An entity, the part and its order, and the values."""


class Table(Columns, Generic[C]):
    """A column for each field, and `owner`: the entity's row. Rows are oldest first.

    The row of a removed entity stays until the world drops dead rows, so kernels look at the entity's `active`.
    """

    def __init__(self, world: "World", component: type[C]) -> None:
        kinds = {field.name: field.kind.dtype for field in component.fields.values()}
        dtypes = {name: "u1" if dtype == "?" else dtype for name, dtype in kinds.items() if dtype}
        super().__init__({"owner": "i4", **dtypes}, {name: Pool() for name, dtype in kinds.items() if not dtype})
        self._world = world
        self._handle = _handle_class(cast(Any, component))
        self._stored: dict[Part, dict[str, int]] = {}

    def add(self, entity: int, entity_row: int, part: Part, order: int) -> C:
        if part not in self._stored:
            self._stored[part] = self.stored(part.values)
        row = self.append(self._stored[part])
        self.views["owner"][row] = entity_row
        return self._make(entity, row)

    def handle(self, row: int) -> C:
        """Good until the tick ends."""
        return self._make(self._world.entities.views["id"][self.views["owner"][row]], row)

    def of(self, entity: int) -> list[C]:
        owners, entity_row = self.views["owner"], self._world.entities.row(entity)
        row = bisect_left(owners, entity_row, 0, self.count)
        return [self._make(entity, row)] if row < self.count and owners[row] == entity_row else []

    def entities(self) -> list[int]:
        entities, owners = self._world.entities, self["owner"]
        ids: list[int] = entities["id"][owners[entities["alive"][owners] != 0]].tolist()
        return ids

    def renumber(self, moved_to: NDArray[np.int32]) -> None:
        owners = self["owner"]
        owners[:] = moved_to[owners]
        self.keep(owners >= 0)

    def restore(self, saved: SavedColumns) -> None:
        super().restore(saved)
        self._stored.clear()

    def hashed(self) -> Iterator[bytes]:
        entities = self._world.entities
        rows = np.flatnonzero(entities.existing()[self["owner"]])
        if len(rows):
            yield entities.canonical("id", self["owner"][rows])
            yield from (self.canonical(name, rows) for name in self.arrays if name != "owner")

    def _make(self, entity: int, row: int) -> C:
        handle: C = self._handle()
        handle.world, handle.entity, handle.label = self._world, entity, ""
        handle.__dict__ = {"_table": self, "_row": row}
        return handle


@cache
def _handle_class(component: Any) -> Any:
    def through_column(field: Field) -> property:
        name = field.name

        def read_number(self: Any) -> Any:
            return self._table.views[name][self._row]

        def read_flag(self: Any) -> bool:
            return bool(self._table.views[name][self._row])

        def read_pooled(self: Any) -> Any:
            return self._table.get(name, self._row)

        read = read_flag if field.kind.dtype == "?" else read_number if field.kind.dtype else read_pooled
        return property(read, lambda self, value: self._table.set(name, self._row, value))

    columns = {field.name: through_column(field) for field in component.fields.values()}
    return type(component.__name__, (component,), columns, handle=True)


class Records(Generic[C]):
    """An object for each component, oldest first. Its `__dict__` holds its fields and nothing else."""

    def __init__(self, world: "World", component: type[C]) -> None:
        self.count = 0
        self._world = world
        self._component = component
        self._by_entity: dict[int, list[C]] = {}
        self.unbegun: list[C] = []
        self._listens = component.hear is not Component.hear or component.notice is not Component.notice

    def __iter__(self) -> Iterator[C]:
        return iter([record for records in self._by_entity.values() for record in records])

    def active(self) -> list[C]:
        """Those that are enabled, on entities that are. Do not change the list."""
        entities = self._world.entities
        found: list[C] | None = entities.derived.get(self)
        if found is None:
            found = entities.derived[self] = [one for one in self if one.enabled and entities.is_active(one.entity)]
        return found

    def ready_to_begin(self) -> list[C]:
        ready: list[C] = []
        waiting: list[C] = []
        for record in self.unbegun:
            if not record.has_begun and record.entity in self._by_entity:
                is_ready = record.enabled and self._world.entities.is_active(record.entity)
                (ready if is_ready else waiting).append(record)
        # One that is disabled again before its turn comes must still begin some day.
        self.unbegun = ready + waiting
        return ready

    def add(self, entity: int, entity_row: int, part: Part, order: int) -> C:
        return self._make(entity, part, order, part.values)

    def note_change(self) -> None:
        if self._listens:
            self._world.post.forget_listeners()

    def of(self, entity: int) -> list[C]:
        return self._by_entity.get(entity, [])

    def entities(self) -> list[int]:
        return [entity for entity in self._by_entity if self._world.entities.row(entity) >= 0]

    def discard(self, entity: int) -> None:
        if entity in self._by_entity:
            for record in self._by_entity[entity]:
                record.removed()
            self.count -= len(self._by_entity.pop(entity))
            if self._listens:
                self._world.post.drop_listeners_of(entity)

    def save(self, earlier: SavedRecords | None) -> SavedRecords:
        return tuple([(record.entity, record.part, record.order, record.__dict__.copy()) for record in self])

    def restore(self, saved: SavedRecords) -> None:
        self.count = 0
        self._by_entity, self.unbegun = {}, []
        self.note_change()
        for one in saved:
            self._make(*one)

    def hashed(self) -> Iterator[bytes]:
        for record in self:
            yield encode((record.entity, record.label, vars(record)))

    def _make(self, entity: int, part: Part, order: int, values: dict[str, Any]) -> C:
        record = self._component()
        record.world, record.entity, record.label = self._world, entity, part.label
        record.part, record.order = part, order
        vars(record).update(values)
        self._by_entity.setdefault(entity, []).append(record)
        self.count += 1
        if not record.has_begun:
            self.unbegun.append(record)
        if self._listens:
            self._world.post.add_listener(record)
        return record
