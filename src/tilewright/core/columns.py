"""Rows of integers, kept as a NumPy array for each column."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.digest import digest_of, encode


class Pool:
    """The distinct values of a column that holds something other than numbers. The column holds places in here."""

    def __init__(self, values: tuple[Any, ...] = (), *, by_identity: bool = False) -> None:
        self.values = list(values)
        self._by_identity = by_identity
        self._places = {self._key(value): place for place, value in enumerate(values)}
        self._digests: list[int] = []

    def _key(self, value: Any) -> Any:
        # Not the value itself: Python holds that True equals 1.
        return id(value) if self._by_identity else encode(value)

    def place(self, value: Any) -> int:
        place = self._places.setdefault(self._key(value), len(self.values))
        if place == len(self.values):
            self.values.append(value)
        return place

    def find(self, value: Any) -> int:
        return self._places.get(self._key(value), -1)

    def digests(self) -> NDArray[np.uint64]:
        self._digests += [digest_of(value) for value in self.values[len(self._digests) :]]
        return np.array(self._digests, "<u8")

    def restored(self, values: tuple[Any, ...]) -> "Pool":
        """Itself if it starts with these values, so that whatever was worked out from it stays valid."""
        if len(values) <= len(self.values) and all(a is b for a, b in zip(values, self.values, strict=False)):
            return self
        return Pool(values, by_identity=self._by_identity)


class SavedColumns(Struct, frozen=True):
    count: int
    data: dict[str, bytes]
    pools: dict[str, tuple[Any, ...]]


class Columns:
    """`views` are what kernels take, with `count`. They are replaced when the table grows, so do not keep one."""

    def __init__(self, dtypes: Mapping[str, str], pools: Mapping[str, Pool]) -> None:
        self.count = 0
        self.pools = dict(pools)
        self.arrays: dict[str, NDArray[Any]] = {
            name: np.zeros(0, dtype) for name, dtype in {**dtypes, **dict.fromkeys(pools, "i4")}.items()
        }
        self.views = {name: array.data for name, array in self.arrays.items()}
        self._capacity = 0

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.arrays[name][: self.count]

    def get(self, name: str, row: int) -> Any:
        pool = self.pools.get(name)
        return pool.values[self.views[name][row]] if pool else self.views[name][row]

    def set(self, name: str, row: int, value: Any) -> None:
        pool = self.pools.get(name)
        self.views[name][row] = pool.place(value) if pool else value

    def stored(self, values: Mapping[str, Any]) -> dict[str, int]:
        """Values as their columns hold them."""
        return {name: self.pools[name].place(value) if name in self.pools else value for name, value in values.items()}

    def append(self, stored: Mapping[str, int]) -> int:
        """Adds a row, with 0 in the columns left out."""
        row = self.count
        self.reserve(row + 1)
        for name, view in self.views.items():
            view[row] = stored.get(name, 0)
        self.count += 1
        return row

    def keep(self, wanted: NDArray[np.bool_]) -> None:
        """Drops the other rows. The order stays."""
        rows = np.flatnonzero(wanted)
        for array in self.arrays.values():
            array[: len(rows)] = array[rows]
        self.count = len(rows)

    def save(self, earlier: SavedColumns | None) -> SavedColumns:
        """Shares with `earlier` whatever has not changed."""
        if earlier and not (self.count or earlier.count):
            return earlier
        before = earlier.data if earlier and earlier.count == self.count else {}
        # startswith compares in place, so that only a column that has changed is copied.
        data = {
            name: before[name] if before and before[name].startswith(self[name].data) else self[name].tobytes()
            for name in self.arrays
        }
        return SavedColumns(self.count, data, {name: tuple(pool.values) for name, pool in self.pools.items()})

    def restore(self, saved: SavedColumns) -> None:
        self.reserve(saved.count)
        self.count = saved.count
        for name, array in self.arrays.items():
            array[: saved.count] = np.frombuffer(saved.data[name], array.dtype)
        self.pools = {name: pool.restored(saved.pools[name]) for name, pool in self.pools.items()}

    def canonical(self, name: str, rows: NDArray[np.intp]) -> bytes:
        """Some rows of a column, in a form that does not depend on the machine or on the order of its pool."""
        values = self.arrays[name][rows]
        if name in self.pools:
            values = self.pools[name].digests()[values]
        return values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()

    def reserve(self, count: int) -> None:
        if count > self._capacity:
            self._capacity = max(16, count, self._capacity * 3 // 2)
            for name, array in self.arrays.items():
                self.arrays[name] = np.zeros(self._capacity, array.dtype)
                self.arrays[name][: self.count] = array[: self.count]
                self.views[name] = self.arrays[name].data
