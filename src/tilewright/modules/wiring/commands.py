"""Applies commands to a world."""

from tilewright.core.commands import Command, Do, Input, Send
from tilewright.core.world import World
from tilewright.modules.wiring.actions import action_names, parse_line, run_lines
from tilewright.modules.wiring.references import GAME, Context


def obey(world: World, command: Command) -> None:
    if isinstance(command, Do):
        run_lines([parse_line(command.line, action_names(world.content.components.values()))], Context(world))
    elif isinstance(command, Send):
        world.send(command.name, command.data, GAME, command.cause)
    else:
        world.inputs[command.player] = world.inputs.get(command.player, Input()).after(command)
