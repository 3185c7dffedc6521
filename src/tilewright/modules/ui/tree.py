"""Which widgets are on the screen, which Panel holds each, and which modal is on top."""

from typing import TypeVar

from tilewright.core.derived import derived
from tilewright.core.world import World
from tilewright.modules.ui.button import Button
from tilewright.modules.ui.dialogue import Dialogue
from tilewright.modules.ui.faces import Face, Nudged
from tilewright.modules.ui.gauges import Bar, Counter
from tilewright.modules.ui.image import Image
from tilewright.modules.ui.panel import Panel, Window
from tilewright.modules.ui.text import Text
from tilewright.modules.ui.widget import Widget, holds, shown_hero
from tilewright.modules.wiring.party import seen_by
from tilewright.modules.wiring.pausing import MODALS
from tilewright.modules.wiring.references import Context

W = TypeVar("W", bound=Widget)
WIDGETS: tuple[type[Widget], ...] = (Text, Counter, Bar, Image, Button, Panel, Dialogue)


def active_widgets(world: World, sort: type[W]) -> list[W]:
    """Of that class or a subclass, whichever module declares it."""
    if (active_widgets, sort) not in world.cache:
        world.cache[active_widgets, sort] = [kind for kind in world.records if issubclass(kind, sort)]
    return [widget for kind in world.cache[active_widgets, sort] for widget in world.active(kind)]


def holder_of(widget: Widget) -> Panel | None:
    """The Panel that lays it out."""
    if widget.is_pinned or (isinstance(widget, Window) and widget.floats):
        return None
    world = widget.world
    for entity in world.entities.ancestry(widget.entity):
        for panel in world.records[Panel].of(entity):
            if panel is not widget:
                found: Panel = panel
                return found
    return None


def lineage(widget: Widget) -> list[Widget]:
    """Itself, and the Panels round it."""
    holder = holder_of(widget)
    return [widget, *lineage(holder)] if holder else [widget]


def is_visible(widget: Widget) -> bool:
    """Whatever the Panels round it say."""
    world = widget.world
    if world.onlooker:
        if isinstance(widget, Window) and widget.is_modal:
            with seen_by(world, 0):  # it is open for all or for none
                return is_visible(widget)
        if widget.whose() not in (0, world.onlooker) and not _is_shared(widget):
            return False
    if widget.visible is None:
        return True
    listener = widget.listener if isinstance(widget, Dialogue) else shown_hero(world)
    return holds(widget.visible, Context(world, widget.entity, listener))


def _is_shared(widget: Widget) -> bool:
    outermost = lineage(widget)[-1]
    return outermost is not widget and (outermost.is_pinned or (isinstance(outermost, Window) and outermost.is_modal))


def is_shown(widget: Widget) -> bool:
    is_active = widget.world.entities.is_active(widget.entity)
    return is_active and all(one.enabled and is_visible(one) for one in lineage(widget))


@derived
def possible_modals(world: World) -> list[Window]:
    """Those that are open if they are visible."""
    return [window for window in active_widgets(world, Window) if window.is_modal]


def stacked(world: World, possible: list[Window]) -> list[Window]:
    """The open ones, topmost last. Of those that opened in one tick, the last in the file is on top."""
    earlier = {name: place for place, name in enumerate(world.notes.get(MODALS, ()))}

    def height(window: Window) -> tuple[int, ...]:
        return window.z, earlier.get((window.entity, window.part.key), len(earlier)), window.entity, window.order

    return sorted(filter(is_visible, possible), key=height)


def open_modals(world: World) -> list[Window]:
    return stacked(world, possible_modals(world))


class Tree:
    """The widgets that are switched on. `fixed` and `pinned` are the outermost that are not modal, back to front."""

    def __init__(self, world: World) -> None:
        self.fixed: list[Widget] = []
        self.pinned: list[Widget] = []
        self._members: dict[Widget, list[Widget]] = {}
        self._world = world
        for widget in sorted(active_widgets(world, Widget), key=lambda one: (one.entity, one.order)):
            if holder := holder_of(widget):
                self._members.setdefault(holder, []).append(widget)
            elif not (isinstance(widget, Window) and widget.floats):
                (self.pinned if widget.is_pinned else self.fixed).append(widget)
        for outermost in (self.fixed, self.pinned):
            outermost.sort(key=lambda one: one.z)

    def face(self, widget: Widget, hero: int, is_outermost: bool = True) -> Face | None:
        if not is_visible(widget):
            return None
        if isinstance(widget, Panel):
            cells = (self.face(member, hero, False) for member in self._members.get(widget, ()))
            face = widget.holding(tuple(cell for cell in cells if cell), is_outermost)
        else:
            face = widget.face(Context(self._world, widget.entity, hero))
        return Nudged(face, widget.offset) if face and not is_outermost and any(widget.offset) else face


@derived
def tree_of(world: World) -> Tree:
    return Tree(world)
