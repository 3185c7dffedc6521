"""What Panels, Buttons and dialogue do in a tick."""

from tilewright.core.commands import Choose
from tilewright.core.world import World
from tilewright.modules.ui.tree import is_shown, lineage, open_modals, possible_modals, stacked
from tilewright.modules.ui.widget import Widget
from tilewright.modules.wiring.party import seen_by
from tilewright.modules.wiring.pausing import MODALS
from tilewright.modules.wiring.speed import is_held


def watch_modals(world: World) -> None:
    """Sets `world.input_is_taken` and `world.paused` if a modal Panel or a Dialogue says so, or SetPaused."""
    possible = possible_modals(world)
    if not possible and MODALS not in world.notes:
        world.input_is_taken, world.paused = False, is_held(world)
        return
    modals = stacked(world, possible)
    world.note(MODALS, tuple((modal.entity, modal.part.key) for modal in modals))
    world.input_is_taken = bool(modals)
    world.paused = is_held(world) or any(modal.pause for modal in modals)


def is_behind_a_modal(widget: Widget) -> bool:
    modals = open_modals(widget.world)
    return bool(modals) and modals[-1] is not lineage(widget)[-1]


def widget_at(world: World, entity: int, key: str) -> Widget | None:
    components = world.components(entity) if world.entities.row(entity) >= 0 else []
    return next((one for one in components if isinstance(one, Widget) and one.part.key == key), None)


def choose(world: World, command: Choose) -> None:
    """Presses a Button, picks a choice or backs out. What is gone, hidden, greyed or behind a modal does nothing."""
    widget = widget_at(world, command.entity, command.component)
    with seen_by(world, command.player):
        if widget and is_shown(widget) and not is_behind_a_modal(widget):
            widget.choose(command.choice, command.player)
