"""Applies commands to a world."""

from tilewright.core.commands import Command, CountSaves, Do, Input, Join, Leave, Recall, Reload, Send
from tilewright.core.world import World
from tilewright.modules.wiring.actions import ActionList, run_actions
from tilewright.modules.wiring.binding import action_names, parse_line
from tilewright.modules.wiring.members import SAVES
from tilewright.modules.wiring.party import come_or_go
from tilewright.modules.wiring.references import GAME, Context


def obey(world: World, command: Command) -> None:
    if isinstance(command, Do):
        line = parse_line(command.line, action_names(world.content.components.values()))
        run_actions(ActionList([command.line.value], [line]), Context(world))
    elif isinstance(command, Send):
        world.send(command.name, command.data, GAME, command.cause)
    elif isinstance(command, Recall):
        if command.name in world.content.settings.stored:
            world.variables[command.name] = command.value
    elif isinstance(command, CountSaves):
        world.note(SAVES, command.count)
    elif isinstance(command, Join | Leave):
        come_or_go(world, command)
    elif not isinstance(command, Reload):
        world.inputs[command.player] = world.inputs.get(command.player, Input()).after(command)
