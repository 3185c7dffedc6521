"""The Walker component."""

from typing import Any

import numpy as np

from tilewright.core import fixed
from tilewright.core.component import Component, action
from tilewright.core.fields import prop
from tilewright.core.kinds import Choice, Kind, Number, Reading, Schema
from tilewright.core.source import Node
from tilewright.core.world import World
from tilewright.modules.movement import move_kernel
from tilewright.modules.movement.steering import part_of_second, surroundings

_NAMED_DEGREES = {"right": 0, "down": 90, "left": 180, "up": 270}


class Heading(Kind[int | str]):
    """A word, or fixed-point degrees."""

    title = 'degrees clockwise from the right, "left", "right", "up", "down" or "random"'
    example = '45, or "left"'
    is_scalar = True
    _words = Choice(*_NAMED_DEGREES, "random")
    _degrees = Number(-100_000, 100_000)

    def read(self, node: Node, reading: Reading) -> int | str:
        if type(node.value) not in (str, int, float):
            raise self.wrong(node)
        return self._words.read(node, reading) if isinstance(node.value, str) else self._degrees.read(node, reading)

    def write(self, value: int | str) -> Any:
        return value if isinstance(value, str) else fixed.to_number(value)

    def schema(self) -> Schema:
        return {"anyOf": [self._words.schema(), self._degrees.schema()]}


class Walker(Component, crowd=True):
    """Walks in a straight line, and turns back at walls."""

    direction = prop(Heading(), "right", "The way it sets out.")
    speed = prop(Number(0, 1000), 2, "Cells a second.")
    size = prop(Number(0, 64), 0.75, "Its length in cells: it turns when its front meets a wall.")

    @action("Turns back, as at a wall.")
    def turn_back(self) -> None:
        entities = self.world.entities
        entities.face(self.entity, -entities.value(self.entity, "face_x"), -entities.value(self.entity, "face_y"))

    def added(self) -> None:
        self.changed("direction")

    def changed(self, key: str) -> None:
        if key == "direction":
            degrees = self.direction
            if degrees == "random":
                degrees = self.world.stream("walkers").below(fixed.TURN)
            elif isinstance(degrees, str):
                degrees = _NAMED_DEGREES[degrees] * fixed.ONE
            self.world.entities.face(self.entity, *fixed.direction(degrees))


def walk(world: World) -> None:
    table = world.tables[Walker]
    if table.count:
        own = table.views
        columns = (own["owner"], own["enabled"], own["speed"], own["size"])
        scratch = np.empty(table.count, np.int32).data
        move_kernel.walk(*surroundings(world), table.count, *columns, *part_of_second(world), scratch)
