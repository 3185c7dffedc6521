"""The World: all of one running simulation, and nothing else."""

from collections import deque
from typing import Any, TypeVar

from tilewright.core import limits
from tilewright.core.commands import Input
from tilewright.core.component import Component
from tilewright.core.content import Blueprint, Content
from tilewright.core.entities import FARTHEST, Entities
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Value
from tilewright.core.outbox import Effect, Event, Message, Notice, Outgoing, Sound, Store
from tilewright.core.post import Post
from tilewright.core.problems import error, problem_at, quote
from tilewright.core.random import Stream
from tilewright.core.source import Span
from tilewright.core.stores import Records, Table

C = TypeVar("C", bound=Component)
_DEAD_ROWS_KEPT = 64
_EFFECTS_KEPT = 2_000
_FEW = 4
_NONE: list[Any] = []


class World:
    def __init__(self, content: Content, seed: int) -> None:
        self.content = content
        self.tick_rate = content.settings.tick_rate
        self.seed = seed
        self.tick = 0
        self.clock = 0
        """How many of the ticks were not paused."""
        self.scene = ""
        self.last_id = 0
        self.entities = Entities()
        self.variables: dict[str, Value] = dict(content.settings.vars)
        self.changed_variables: dict[tuple[int, str], Value] = {}
        """Entities' variables that differ from how they began."""
        self.streams: dict[str, Stream] = {}
        self.inputs: dict[int, Input] = {}
        self.steering: dict[int, Input] = {}
        """Those of the inputs that do something in this tick, unless a modal Panel has taken them."""
        self.notes: dict[str, Any] = {}
        """What systems remember beside components. Values never change, and an empty one is taken out."""
        self.paused = False
        self.input_is_taken = False
        """A modal Panel sets these two, for one tick at a time."""
        self.busy_players: tuple[int, ...] = ()
        """In this tick their directions work a menu, and move nothing."""
        self.actor = 0
        """While an action runs: the entity whose list it is in."""
        self.onlooker = 0
        """While the screen is drawn or worked for one player of a party: that player."""
        self.tables: dict[type[Component], Table[Any]] = {}
        self.records: dict[type[Component], Records[Any]] = {}
        self.stores: dict[type[Component], Table[Any] | Records[Any]] = {}
        for component in (*content.components.values(), *content.shadowed):
            if component.crowd:
                self.stores[component] = self.tables[component] = Table(self, component)
            else:
                self.stores[component] = self.records[component] = Records(self, component)
        self.loose: dict[Any, Any] = {table: table(self) for table in content.tables}
        self.is_ticking = False
        self.outbox: list[Outgoing] = []
        self.cache: dict[Any, Any] = {}
        """What systems work out from the state. Losing it must change nothing but speed."""
        self.derived = self.entities.derived
        """The same, but emptied whenever an entity comes, goes or is switched, or a property is set."""
        self.effects: deque[Effect] = deque(maxlen=_EFFECTS_KEPT)
        """The latest, oldest first. They are for drawing alone."""
        self.post = Post(self)

    def take_input(self) -> None:
        """Once a tick's commands are in."""
        inputs = {} if self.input_is_taken else self.inputs
        self.steering = {player: now for player, now in sorted(inputs.items()) if now.held or now.pressed or now.click}

    def input_of(self, player: int) -> Input:
        """As it reaches the game."""
        return Input() if self.input_is_taken else self.inputs.get(player, Input())

    def table_named(self, name: str) -> Table[Any]:
        """Of a built-in component, for code that it imports itself."""
        return next(table for kind, table in self.tables.items() if kind.__qualname__ == name)

    def clear_loose(self) -> None:
        for table in self.loose.values():
            table.clear()

    def note(self, name: str, value: Any) -> None:
        if value:
            self.notes[name] = value
        else:
            self.notes.pop(name, None)

    def enter_scene(self, name: str) -> None:
        self.scene = name
        self.post.forget_listeners()
        for blueprint in self.content.scenes[name]:
            self.spawn(blueprint)

    def spawn(self, blueprint: Blueprint, parent: int = 0, at: tuple[int, ...] | None = None, maker: int = 0) -> int:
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
        row = entities.add(entity, blueprint, parent_row, _within_reach(x), _within_reach(y), maker)
        parts = enumerate(blueprint.parts)
        components = [self.stores[part.type].add(entity, row, part, order) for order, part in parts]
        for child in blueprint.children:
            self.spawn(child, entity)
        for component in components:
            component.added()
        entities.forget_derived()
        return entity

    def remove(self, *doomed: int) -> None:
        """With their children."""
        entities = self.entities
        rows = entities.family_rows(*(entities.row(entity) for entity in doomed))
        gone = dict.fromkeys(entities.views["id"][row] for row in rows)
        if len(gone) > _FEW:
            self.post.forget_listeners()
        for store in self.records.values():
            if store.count:
                for entity in gone:
                    store.discard(entity)
        for entity, row in zip(gone, rows, strict=True) if self.changed_variables else ():
            for name, _ in entities.get("vars", row):
                self.changed_variables.pop((entity, name), None)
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
        self.entities.changes += 1
        for component in self.components(entity):
            component.moved()

    def shift(self, entity: int, x: int, y: int) -> None:
        """Moves it by so much, through anything, and draws it on the way. Only before children are carried."""
        views, row = self.entities.views, self.entities.row(entity)
        views["x"][row], views["y"][row] = _within_reach(views["x"][row] + x), _within_reach(views["y"][row] + y)
        self.entities.changes += 1

    def set_property(self, component: Component, name: str, value: Any) -> None:
        """By its Python name. Unlike plain assignment, this tells the component and whatever is cached."""
        setattr(component, name, value)
        self.note_change(component)
        component.changed(next(field.key for field in component.fields.values() if field.name == name))

    def note_change(self, component: Component) -> None:
        self.entities.forget_derived()
        if not component.crowd:
            self.records[type(component)].note_change()

    def get(self, entity: int, component: type[C], label: str = "") -> C | None:
        for found in self.stores[component].of(entity):
            if found.label == label:
                return found  # type: ignore[no-any-return]
        return None

    def components(self, entity: int) -> list[Component]:
        """In file order."""
        parts = self.entities.blueprint(entity).parts
        return [found for part in parts if (found := self.get(entity, part.type, part.label))]

    def active(self, component: type[C]) -> list[C]:
        """The enabled components of a type that is no crowd, oldest first. Do not change the list."""
        store = self.records[component]
        return store.active() if store.count else _NONE

    def variables_of(self, entity: int) -> dict[str, Value]:
        """Entity 0 is the game."""
        if not entity:
            return dict(self.variables)
        declared = self.entities.value(entity, "vars")
        return {name: self.changed_variables.get((entity, name), first) for name, first in declared}

    def set_variable(self, entity: int, name: str, value: Value) -> None:
        if not entity:
            if name in self.content.settings.stored and value != self.variables[name]:
                self.outbox.append(Store(self.tick, name, value))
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
        sent = Message(self.tick, name, data, sender, cause)
        self.post.send(sent)
        self.outbox.append(sent)

    def announce(self, name: str, entity: int, other: int = 0, data: Value = None) -> None:
        """Queues an event. It is noticed within the tick."""
        event = Event(self.tick, name, entity, other, data)
        self.post.announce(event)
        self.outbox.append(event)

    def play_sound(self, file: str | None, volume: int = ONE) -> None:
        if file:
            self.outbox.append(Sound(self.tick, file, volume))

    def show(self, sort: str, entity: int, look: Any) -> None:
        x, y = (self.entities.remembered(entity, axis) or 0 for axis in "xy")
        self.effects.append(Effect(self.tick, sort, entity, x, y, look))

    def warn(self, span: Span, code: str, message: str, help: str) -> None:
        self.outbox.append(Notice(self.tick, problem_at(span, "warning", code, message, help)))

    def begin_tick(self) -> None:
        self.tick += 1
        self.forget_tick()
        self.is_ticking = True
        self.entities.begin_tick()

    def forget_tick(self) -> None:
        self.outbox = []
        self.paused = self.input_is_taken = False
        self.post.forget_tick()

    def end_tick(self) -> None:
        self.clock += not self.paused
        self.is_ticking = False
        for player, now in self.inputs.items():
            if now.pressed or now.click:
                self.inputs[player] = Input(now.held, now.aim)
        entities = self.entities
        if entities.count - entities.living - entities.sleeping > max(_DEAD_ROWS_KEPT, entities.living // 4):
            moved_to = entities.drop_dead()
            for table in self.tables.values():
                table.renumber(moved_to)


def _within_reach(coordinate: int) -> int:
    return max(-FARTHEST, min(FARTHEST, coordinate))
