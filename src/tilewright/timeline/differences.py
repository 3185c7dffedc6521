"""A world as a flat list of numbers, one for each entity and property, so that two can be compared."""

from array import array
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import xxhash
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.columns import Columns, Pool
from tilewright.core.commands import Input
from tilewright.core.digest import digest_of
from tilewright.core.fixed import to_number
from tilewright.core.world import World

Cells = NDArray[np.int64]
_LARGEST_PLAIN = 2**61
_LONGEST_WORDS = 80
_EXISTS = "exists"
_OF_ENTITIES = {"X": "x", "Y": "y", "enabled": "enabled", "name": "name", "tags": "tags", "maker": "maker"}
_OF_ENTITIES |= {"asleep": "asleep", "facingX": "face_x", "facingY": "face_y", "side": "side"}
_OF_ENTITIES |= {"glideX": "lag_x", "glideY": "lag_y"}
_FIXED_POINT = ("X", "Y", "facingX", "facingY", "glideX", "glideY")
_names: dict[int, str] = {}
_codes: dict[str, int] = {}


class Facts(Struct, frozen=True):
    """A key is a property's code above an entity's id. A value is twice a number, or else an odd digest.

    What is not listed is 0. `words` has short texts by their digests.
    """

    keys: Cells
    values: Cells
    words: Mapping[int, Any] = {}


class Difference(Struct, frozen=True):
    """Entity 0 is the game. A value that is not a number or short text is `...`."""

    entity: int
    name: str | None
    key: str
    first: Any
    second: Any

    @property
    def who(self) -> str:
        return "Game" if not self.entity else f"{self.name or 'entity'} (id {self.entity})"


class Surveyor:
    """Takes facts, and takes them faster the next time."""

    def __init__(self) -> None:
        self.words: dict[int, Any] = {}
        self._pools: WeakKeyDictionary[Pool, Cells] = WeakKeyDictionary()
        self._records: dict[tuple[int, str], tuple[dict[str, Any], bytes, bytes]] = {}

    def facts(self, world: World) -> Facts:
        """They cover what the hash does."""
        entities = world.entities
        existing = entities.existing()
        rows = np.flatnonzero(existing)
        ids, parents = entities["id"][rows], entities["parent"][rows]
        extra = {_EXISTS: np.ones(len(rows), np.int64), "parent": np.where(parents >= 0, entities["id"][parents], 0)}
        blocks = [self._block(entities, None, rows, ids), *(_column(*one, ids) for one in extra.items())]
        for kind, table in world.tables.items():
            if table.count and not kind.cosmetic:
                own = np.flatnonzero(existing[table["owner"]])
                blocks.append(self._block(table, kind, own, entities["id"][table["owner"][own]]))
        loose = [(code_of(name) | entity, self._coded(value)) for entity, name, value in _loose_values(world, rows)]
        keys, values = np.array(loose, np.int64).T
        blocks += [self._of_records(world), (keys, values)]
        return Facts(np.concatenate([one[0] for one in blocks]), np.concatenate([one[1] for one in blocks]), self.words)

    def _block(self, table: Columns, kind: Any, rows: NDArray[Any], ids: Cells) -> tuple[Cells, Cells]:
        codes, names = _columns_of(kind)
        cells = np.concatenate([table.arrays[name] for name in names], dtype=np.int64).reshape(len(names), -1)[:, rows]
        doubled = 2 * cells
        for name, pool in table.pools.items():
            if name in names:
                known = self._pools.get(pool)
                if known is None or len(known) < len(pool.values):
                    known = self._pools[pool] = np.array(list(map(self._coded, pool.values)), np.int64)
                doubled[names[name]] = known[cells[names[name]]]
        return (codes | ids).ravel(), doubled.ravel()

    def _of_records(self, world: World) -> tuple[Cells, Cells]:
        earlier, self._records = self._records, {}
        for kind, store in world.records.items():
            for record in store if store.count and not kind.cosmetic else ():
                own, address = vars(record), (record.entity, record.part.key)
                known = earlier.get(address)
                if not known or known[0] != own:
                    keys = array("q", [code_of(f"{address[1]}.{key}") | record.entity for key in kind.fields])
                    values = array("q", [self._coded(own[field.name]) for field in kind.fields.values()])
                    known = dict(own), keys.tobytes(), values.tobytes()
                self._records[address] = known
        _, *sides = zip(({}, b"", b""), *self._records.values(), strict=True)
        return np.frombuffer(b"".join(sides[0]), np.int64), np.frombuffer(b"".join(sides[1]), np.int64)

    def _coded(self, value: Any) -> int:
        if type(value) is int and abs(value) < _LARGEST_PLAIN:
            return 2 * value
        coded = digest_of(value) >> 34 | 1
        if value is None or type(value) is bool or (type(value) is str and len(value) <= _LONGEST_WORDS):
            self.words[coded] = value
        return coded


def facts_of(world: World) -> Facts:
    return Surveyor().facts(world)


def code_of(name: str) -> int:
    if name not in _codes:
        _codes[name] = (xxhash.xxh32_intdigest(name.encode(errors="replace")) >> 1) << 32
        _names[_codes[name]] = name
    return _codes[name]


def name_of(key: int) -> str:
    return _names.get(key >> 32 << 32, "a property that is gone")


def changes(before: Facts, after: Facts) -> Facts:
    """By how much each value that differs has grown, sorted by key."""
    if np.array_equal(before.keys, after.keys):
        at = np.flatnonzero(before.values != after.values)
        at = at[np.argsort(after.keys[at])]
        return Facts(after.keys[at], after.values[at] - before.values[at])
    return added(Facts(before.keys, -before.values), after)


def added(first: Facts, second: Facts) -> Facts:
    """Sorted by key, and without zeros."""
    keys, places = np.unique(np.concatenate((first.keys, second.keys)), return_inverse=True)
    sums = np.zeros(len(keys), np.int64)
    sums[places[: len(first.keys)]] = first.values
    sums[places[len(first.keys) :]] += second.values
    return Facts(keys[sums != 0], sums[sums != 0], first.words or second.words)


def differences(first: Facts, second: Facts, world: World) -> list[Difference]:
    """What a maker can name comes first. `world` is either side, and tells what the numbers mean."""
    keys = changes(first, second).keys
    words = {**first.words, **second.words}
    ones, others = (dict(zip(side.keys.tolist(), side.values.tolist(), strict=True)) for side in (first, second))
    lone = {key & 0xFFFFFFFF for key in keys.tolist() if key >> 32 == code_of(_EXISTS) >> 32}
    found = []
    for key in keys.tolist():
        entity, name = key & 0xFFFFFFFF, name_of(key)
        if entity not in lone or name == _EXISTS:
            named = code_of("name") | entity
            called = words.get(others.get(named) or ones.get(named, 0))
            values = (_shown(side.get(key, 0), name, entity, words, world) for side in (ones, others))
            found.append(Difference(entity, called, name, *values))
    return sorted(found, key=lambda one: (_rank(one, world), one.entity, one.key))


def field_of(name: str, world: World) -> Any:
    key, _, member = name.partition(".")
    kind = world.content.components.get(key.partition(":")[0])
    return kind and kind.fields.get(member)


def _rank(difference: Difference, world: World) -> int:
    field = field_of(difference.key, world)
    if field:
        return 0 if field.role == "property" else 2 if field.role == "live" else 3
    return 1 if difference.key in (_EXISTS, "X", "Y", "enabled") or _is_variable(difference, world) else 4


def _is_variable(difference: Difference, world: World) -> bool:
    declared = world.entities.remembered(difference.entity, "vars") if difference.entity else world.variables
    return difference.key in dict(declared or ())


def _shown(coded: int, name: str, entity: int, words: Mapping[int, Any], world: World) -> Any:
    if coded & 1:
        return words.get(coded, ...)
    number, field = coded >> 1, field_of(name, world)
    if name in (_EXISTS, "enabled") or (field and field.kind.dtype == "?"):
        return bool(number)
    if field:
        with suppress(AttributeError, LookupError, TypeError):  # a damaged file has a number where none can be
            return field.kind.write(number) if field.kind.is_scalar else number
        return ...
    is_fixed = name in _FIXED_POINT or _is_variable(Difference(entity, None, name, 0, 0), world)
    return to_number(number) if is_fixed else number


def _loose_values(world: World, rows: NDArray[Any]) -> Iterable[tuple[int, str, Any]]:
    yield from ((0, name, value) for name, value in world.variables.items())
    yield from ((0, name, value) for name, value in (("Scene", world.scene), ("(last id)", world.last_id)))
    yield 0, "(paused ticks)", world.tick - world.clock
    yield from ((0, f"(random numbers for {name})", stream.drawn) for name, stream in world.streams.items())
    yield from ((0, f"(input of player {one})", now) for one, now in world.inputs.items() if now != Input())
    yield from ((0, f"({name})", value) for name, value in world.notes.items())
    for kind, table in world.loose.items():
        if chunks := b"".join(table.hashed()):
            yield 0, f"({kind.__name__.lower()})", chunks
    entities = world.entities
    having = np.array(list(map(bool, entities.pools["vars"].values)), bool)
    for row in rows[having[entities["vars"][rows]]].tolist():
        entity = entities.views["id"][row]
        for name, first in entities.get("vars", row):
            yield entity, name, world.changed_variables.get((entity, name), first)


@lru_cache(maxsize=256)
def _columns_of(kind: Any) -> tuple[Cells, dict[str, int]]:
    """A crowd's, or with None the entities' own: their codes as a column, and their places by Python name."""
    columns = {f"{kind.__name__}.{key}": field.name for key, field in kind.fields.items()} if kind else _OF_ENTITIES
    codes = np.array([[code_of(key)] for key in columns], np.int64)
    return codes, {name: place for place, name in enumerate(columns.values())}


def _column(name: str, values: Cells, ids: Cells) -> tuple[Cells, Cells]:
    return code_of(name) | ids, 2 * values
