"""What every entity has: an id, a name, a parent, a place and a facing."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import numpy as np

from tilewright.core import family_kernel
from tilewright.core.arrays import NDArray
from tilewright.core.columns import Columns, Pool, SavedColumns
from tilewright.core.content import Blueprint
from tilewright.core.fixed import ONE

FARTHEST = 1_000_000 * ONE
FULL_PACE = 2
_DTYPES = {
    "id": "i8",
    "alive": "u1",
    "enabled": "u1",
    "active": "u1",  # alive, and enabled like all its ancestors
    "parent": "i4",  # a row, or -1
    "pace": "u1",  # how many halves of its speed it has in this tick
    "maker": "i8",  # the id of the entity that spawned it, or 0
    "x": "i8",  # on the map, not from the parent
    "y": "i8",
    "face_x": "i4",
    "face_y": "i4",
    "side": "i4",  # -1 or 1: the way it last faced along x
    "start_x": "i8",  # as the tick began
    "start_y": "i8",
    "lag_x": "i4",  # how far its picture is from its place, while it glides after a step
    "lag_y": "i4",
    "start_lag_x": "i4",
    "start_lag_y": "i4",
}
_POOLED = ("name", "prefabs", "tags", "vars")
_HASHED = ("id", "enabled", "maker", "asleep", "x", "y", "face_x", "face_y", "side", "lag_x", "lag_y", *_POOLED)


class Entities(Columns):
    """Rows are in the order of ids, which is oldest first, so a parent always comes before its children.

    An id is never used twice. A row can change between ticks, when dead rows are dropped.
    One that sleeps outside the scene is not `alive`, but keeps its row; `asleep` says where it waits.
    """

    def __init__(self) -> None:
        pools = {name: Pool() for name in _POOLED}
        super().__init__(_DTYPES, pools | {"asleep": Pool((None,)), "blueprint": Pool(by_identity=True)})
        self.version = 0
        """Grows when any entity comes, goes, changes its row, or is switched on or off. Never goes back."""
        self.edition = 0
        """Grows with that, and when a property is set. `derived` is emptied whenever it does."""
        self.changes = 0
        """Grows with that, and whenever anything moves. Whoever writes a place must see to it."""
        self.derived: dict[Any, Any] = {}
        self.lags = False
        """Whether a lag may ever have been set. Whoever sets one must say so."""
        self.living = 0
        self.sleeping = 0
        self.with_parent = 0
        self._last_parent = -1
        self._found: dict[tuple[str, Any], list[int]] = {}

    def add(self, entity: int, blueprint: Blueprint, parent_row: int, x: int, y: int, maker: int) -> int:
        active = blueprint.enabled and (parent_row < 0 or self.views["active"][parent_row])
        stored = self.stored(
            {
                "name": blueprint.name,
                "prefabs": blueprint.prefabs,
                "tags": blueprint.tags,
                "vars": blueprint.variables,
                "blueprint": blueprint,
            }
        )
        stored.update(id=entity, alive=1, enabled=blueprint.enabled, active=active, parent=parent_row)
        stored.update(x=x, y=y, start_x=x, start_y=y, face_y=ONE, side=1, maker=maker, pace=FULL_PACE)
        self.living += 1
        self.with_parent += parent_row >= 0
        self._last_parent = max(self._last_parent, parent_row)
        self._note_change()
        return self.append(stored)

    def kill(self, rows: list[int]) -> None:
        views = self.views
        for row in rows:
            views["alive"][row] = views["active"][row] = 0
            self.with_parent -= views["parent"][row] >= 0
        self.living -= len(rows)
        self._note_change()

    def set_enabled(self, entity: int, enabled: bool) -> None:
        self.views["enabled"][self.row(entity)] = enabled
        self._refresh_active(self.family_rows(self.row(entity)))

    def detach(self, entity: int) -> None:
        """From its parent. It stays where it is."""
        self.views["parent"][self.row(entity)] = -1
        self._recount()

    def put_to_sleep(self, rows: list[int], where: str) -> None:
        self.arrays["asleep"][rows] = self.pools["asleep"].place(where)
        self.arrays["alive"][rows] = self.arrays["active"][rows] = 0
        self._recount()

    def wake(self, where: str) -> bool:
        """Whether any slept there."""
        rows = np.flatnonzero(self["asleep"] == self.pools["asleep"].find(where))
        self.arrays["asleep"][rows], self.arrays["alive"][rows] = 0, 1
        self._refresh_active(rows.tolist())
        self._recount()
        return bool(len(rows))

    def sleeping_places(self) -> list[str]:
        return [self.pools["asleep"].values[place] for place in np.unique(self["asleep"]).tolist() if place]

    def is_asleep(self, entity: int) -> bool:
        return bool(self.sleeping) and self.remembered(entity, "asleep") is not None

    def existing(self) -> NDArray[np.bool_]:
        """For each row, whether it lives or sleeps."""
        found: NDArray[np.bool_] = (self["alive"] | self["asleep"]) != 0
        return found

    def remembered(self, entity: int, column: str) -> Any:
        """As `value`, but also of one that sleeps or was removed in this tick. None if it is long gone."""
        ids = self.views["id"]
        row = bisect_left(ids, entity, 0, self.count)
        return self.get(column, row) if row < self.count and ids[row] == entity else None

    def has_mark(self, entity: int, mark: str) -> bool:
        """As `remembered`, it also knows of one that was just removed."""
        return any(mark in (self.remembered(entity, column) or ()) for column in ("tags", "prefabs"))

    def row(self, entity: int) -> int:
        """-1 if it is gone."""
        ids = self.views["id"]
        row = bisect_left(ids, entity, 0, self.count)
        return row if row < self.count and ids[row] == entity and self.views["alive"][row] else -1

    def value(self, entity: int, column: str) -> Any:
        row = self.row(entity)
        if row < 0:
            raise KeyError(entity)
        return self.get(column, row)

    def blueprint(self, entity: int) -> Blueprint:
        blueprint: Blueprint = self.value(entity, "blueprint")
        return blueprint

    def at(self, entity: int) -> tuple[int, int]:
        row = self.row(entity)
        return self.views["x"][row], self.views["y"][row]

    def face(self, entity: int, x: int, y: int) -> None:
        row, views = self.row(entity), self.views
        views["face_x"][row], views["face_y"][row] = x, y
        if x:
            views["side"][row] = 1 if x > 0 else -1

    def is_active(self, entity: int) -> bool:
        row = self.row(entity)
        return row >= 0 and bool(self.views["active"][row])

    def parent(self, entity: int) -> int:
        """0 if it has none."""
        row = self.value(entity, "parent")
        return self.views["id"][row] if row >= 0 else 0

    def ancestry(self, entity: int) -> Iterator[int]:
        """Itself, its parent, and so on."""
        while entity:
            yield entity
            entity = self.parent(entity)

    def all(self) -> list[int]:
        return self._ids(self["alive"] != 0)

    def children(self, entity: int) -> list[int]:
        return self._ids(self["parent"] == self.row(entity))

    def family_rows(self, *roots: int) -> list[int]:
        """Some rows and those of all their living descendants, in order."""
        if not self.with_parent or not roots:
            return sorted(set(roots))
        marks = np.zeros(self.count, np.uint8)
        marks[list(roots)] = 1
        family_kernel.mark_families(self.count, min(roots), self.views["parent"], self.views["alive"], marks.data)
        rows: list[int] = np.flatnonzero(marks).tolist()
        return rows

    def named(self, name: str) -> list[int]:
        """Oldest first. Do not change the list."""
        if ("name", name) not in self._found:
            self._found["name", name] = self._ids(self["name"] == self.pools["name"].find(name))
        return self._found["name", name]

    def marked(self, mark: str) -> list[int]:
        """Those with a tag, or made from a prefab or one that inherits it. Oldest first; do not change the list."""
        if ("mark", mark) not in self._found:
            tagged, made = (
                np.array([mark in marks for marks in self.pools[column].values], bool)[self[column]]
                for column in ("tags", "prefabs")
            )
            self._found["mark", mark] = self._ids(tagged | made)
        return self._found["mark", mark]

    def find(self, path: str, near: int = 0) -> list[int]:
        """`Name` or `Parent/Child`: sought first inside the prefab instance that `near` is part of, then anywhere."""
        found = self._found.get(("name", path))
        if found is not None and len(found) == 1:
            return found
        first, *rest = path.split("/")
        found = self.named(first.strip())
        for name in rest:
            parents = set(found)
            found = [child for child in self.named(name.strip()) if self.parent(child) in parents]
        if len(found) > 1 and self.row(near) >= 0:
            for instance in self.ancestry(near):
                if self.value(instance, "prefabs"):
                    inside = [entity for entity in found if instance in self.ancestry(entity)]
                    if inside:
                        return inside
        return found

    def forget_derived(self) -> None:
        self.edition += 1
        self.changes += 1
        self.derived.clear()

    def begin_tick(self) -> None:
        views, count = self.views, self.count
        views["start_x"][:count] = views["x"][:count]
        views["start_y"][:count] = views["y"][:count]
        if self.lags:
            views["start_lag_x"][:count] = views["lag_x"][:count]
            views["start_lag_y"][:count] = views["lag_y"][:count]

    def carry_children(self) -> None:
        """Moves each child as far as its parent has moved in this tick."""
        if self.with_parent:
            v = self.views
            family_kernel.carry(self.count, self._last_parent, v["parent"], v["x"], v["y"], v["start_x"], v["start_y"])
            self.changes += 1

    def drop_dead(self) -> NDArray[np.int32]:
        """Returns each old row's new one, or -1."""
        existing = self.existing()
        moved_to = np.where(existing, np.cumsum(existing) - 1, -1).astype(np.int32)
        self.keep(existing)
        parents = self["parent"]
        parents[:] = np.where(parents >= 0, moved_to[parents], -1)
        self._recount()
        return moved_to

    def restore(self, saved: SavedColumns) -> None:
        super().restore(saved)
        self.lags = any(self[column].any() for column in self.arrays if "lag" in column)
        self._recount()

    def hashed(self) -> Iterator[bytes]:
        rows = np.flatnonzero(self.existing())
        parents = self["parent"][rows]
        yield np.where(parents >= 0, self["id"][parents], 0).astype("<i8").tobytes()
        for column in _HASHED:
            yield self.canonical(column, rows)

    def _refresh_active(self, rows: list[int]) -> None:
        views = self.views
        for row in rows:
            parent = views["parent"][row]
            views["active"][row] = views["enabled"][row] and (parent < 0 or views["active"][parent])
        self.version += 1
        self.forget_derived()

    def _recount(self) -> None:
        alive = self["alive"] != 0
        self.living, self.sleeping = int(np.count_nonzero(alive)), int(np.count_nonzero(self["asleep"]))
        self.with_parent = int(np.count_nonzero(alive & (self["parent"] >= 0)))
        self._last_parent = int(self["parent"].max(initial=-1))
        self._note_change()

    def _note_change(self) -> None:
        self.version += 1
        self._found.clear()
        self.forget_derived()

    def _ids(self, wanted: NDArray[np.bool_]) -> list[int]:
        ids: list[int] = self["id"][wanted & (self["alive"] != 0)].tolist()
        return ids
