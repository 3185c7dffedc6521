"""The World: all of one running simulation, and nothing else."""

from collections import Counter, deque
from typing import Any, TypeVar

from tilewright.core import limits
from tilewright.core.commands import Input
from tilewright.core.component import Component
from tilewright.core.content import Blueprint, Content
from tilewright.core.entities import FARTHEST, Entities
from tilewright.core.kinds import Value
from tilewright.core.outbox import Message, Notice, Outgoing, Sound
from tilewright.core.problems import error, problem_at, quote
from tilewright.core.random import Stream
from tilewright.core.source import Span
from tilewright.core.stores import Records, Table

C = TypeVar("C", bound=Component)
_DEAD_ROWS_KEPT = 64


class World:
    def __init__(self, content: Content, seed: int) -> None:
        self.content = content
        self.tick_rate = content.settings.tick_rate
        self.seed = seed
        self.tick = 0
        self.scene = ""
        self.last_id = 0
        self.entities = Entities()
        self.variables: dict[str, Value] = dict(content.settings.vars)
        self.changed_variables: dict[tuple[int, str], Value] = {}
        """Entities' variables that differ from how they began."""
        self.streams: dict[str, Stream] = {}
        self.inputs: dict[int, Input] = {}
        self.tables: dict[type[Component], Table[Any]] = {}
        self.records: dict[type[Component], Records[Any]] = {}
        self.stores: dict[type[Component], Table[Any] | Records[Any]] = {}
        for component in content.components.values():
            if component.crowd:
                self.stores[component] = self.tables[component] = Table(self, component)
            else:
                self.stores[component] = self.records[component] = Records(self, component)
        self.outbox: list[Outgoing] = []
        self.cache: dict[Any, Any] = {}
        """What systems work out from the state. Losing it must change nothing but speed."""
        self._queue: deque[Message] = deque()
        self._messages_sent = 0
        self._listeners = [store for kind, store in self.records.items() if kind.hear is not Component.hear]

    def enter_scene(self, name: str) -> None:
        self.scene = name
        for blueprint in self.content.scenes[name]:
            self.spawn(blueprint)

    def spawn(self, blueprint: Blueprint, parent: int = 0, at: tuple[int, ...] | None = None) -> int:
        """Makes an entity and its children, `at` from its parent. Returns its id."""
        entities = self.entities
        if entities.living + blueprint.size > limits.ENTITIES:
            message = f"making {quote(blueprint.name)} would pass the limit of {limits.ENTITIES:,} entities"
            raise error(blueprint.span, "limit", message, "make fewer, or remove those that are done with")
        x, y = at or blueprint.at
        parent_row = entities.row(parent) if parent else -1
        if parent_row >= 0:
            x, y = x + entities.views["x"][parent_row], y + entities.views["y"][parent_row]
        entity = self.last_id = self.last_id + 1
        row = entities.add(entity, blueprint, parent_row, x, y)
        components = [self.stores[part.type].add(entity, row, part) for part in blueprint.parts]
        for child in blueprint.children:
            self.spawn(child, entity)
        for component in components:
            component.added()
        return entity

    def remove(self, *doomed: int) -> None:
        """With their children."""
        entities = self.entities
        rows = entities.family_rows(*(entities.row(entity) for entity in doomed))
        gone = {entities.views["id"][row] for row in rows}
        for store in self.records.values():
            if store.count:
                for entity in gone:
                    store.discard(entity)
        self.changed_variables = {key: value for key, value in self.changed_variables.items() if key[0] not in gone}
        entities.kill(rows)

    def place(self, entity: int, x: int, y: int) -> None:
        """Puts an entity somewhere on the map at once, with its children: it is not drawn on the way."""
        entities = self.entities
        old_x, old_y = entities.at(entity)
        rows = entities.family_rows(entities.row(entity))
        for axis, shift in (("x", _within_reach(x) - old_x), ("y", _within_reach(y) - old_y)):
            entities.arrays[axis][rows] += shift
            entities.arrays[f"start_{axis}"][rows] += shift
            entities.views[f"lag_{axis}"][rows[0]] = entities.views[f"start_lag_{axis}"][rows[0]] = 0
        for component in self.components(entity):
            component.moved()

    def set_enabled(self, entity: int, enabled: bool) -> None:
        views = self.entities.views
        views["enabled"][self.entities.row(entity)] = enabled
        for row in self.entities.family_rows(self.entities.row(entity)):
            parent = views["parent"][row]
            views["active"][row] = views["enabled"][row] and (parent < 0 or views["active"][parent])

    def get(self, entity: int, component: type[C], label: str = "") -> C | None:
        return next((found for found in self.stores[component].of(entity) if found.label == label), None)

    def components(self, entity: int) -> list[Component]:
        """In file order."""
        parts = self.entities.blueprint(entity).parts
        return [found for part in parts if (found := self.get(entity, part.type, part.label))]

    def active(self, component: type[C]) -> list[C]:
        """The enabled components of a type that is no crowd, oldest first."""
        store = self.records[component]
        return store.active() if store.count else []

    def variables_of(self, entity: int) -> dict[str, Value]:
        """Entity 0 is the game."""
        if not entity:
            return dict(self.variables)
        declared = self.entities.value(entity, "vars")
        return {name: self.changed_variables.get((entity, name), first) for name, first in declared}

    def set_variable(self, entity: int, name: str, value: Value) -> None:
        if not entity:
            self.variables[name] = value
            return
        first = dict(self.entities.value(entity, "vars"))[name]
        if value == first and type(value) is type(first):
            self.changed_variables.pop((entity, name), None)
        else:
            self.changed_variables[entity, name] = value

    def stream(self, name: str) -> Stream:
        """The run's random numbers for one use."""
        if name not in self.streams:
            self.streams[name] = Stream(self.seed, name)
        return self.streams[name]

    def send(self, name: str, data: Value, sender: int, cause: Span) -> None:
        """Queues a message. It is heard within the tick."""
        self._messages_sent += 1
        if self._messages_sent > limits.MESSAGES_PER_TICK:
            names = Counter(sent.name for sent in self.outbox if isinstance(sent, Message))
            most = ", ".join(quote(name) for name, _ in names.most_common(5))
            message = f"tick {self.tick} passed the limit of {limits.MESSAGES_PER_TICK:,} messages, mostly {most}"
            raise error(cause, "limit", message, "send fewer, and see that these do not send each other in a loop")
        sent = Message(self.tick, name, data, sender, cause)
        self._queue.append(sent)
        self.outbox.append(sent)

    def deliver_messages(self) -> None:
        while self._queue:
            message = self._queue.popleft()
            listeners = [listener for store in self._listeners if store.count for listener in store.active()]
            for listener in sorted(listeners, key=lambda listener: listener.entity):
                listener.hear(message)

    def play_sound(self, file: str | None) -> None:
        if file:
            self.outbox.append(Sound(self.tick, file))

    def warn(self, span: Span, code: str, message: str, help: str) -> None:
        self.outbox.append(Notice(self.tick, problem_at(span, "warning", code, message, help)))

    def begin_tick(self) -> None:
        self.tick += 1
        self.forget_tick()
        self.entities.begin_tick()

    def forget_tick(self) -> None:
        self.outbox = []
        self._queue.clear()
        self._messages_sent = 0

    def end_tick(self) -> None:
        for player, now in self.inputs.items():
            if now.pressed or now.click:
                self.inputs[player] = Input(now.held, now.aim)
        entities = self.entities
        if entities.count - entities.living > max(_DEAD_ROWS_KEPT, entities.living // 4):
            moved_to = entities.drop_dead()
            for table in self.tables.values():
                table.renumber(moved_to)


def _within_reach(coordinate: int) -> int:
    return max(-FARTHEST, min(FARTHEST, coordinate))
