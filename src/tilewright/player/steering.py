"""The devices as a run meets them: silent while a menu is open, and bound as the user has chosen."""

from collections.abc import Callable, Mapping

import pygame
from msgspec import structs

from tilewright.core.commands import Command, Down, Input, Up
from tilewright.core.content import Settings
from tilewright.modules.tiles.view import View
from tilewright.player.devices import Devices
from tilewright.player.keymap import PAUSE
from tilewright.player.presses import lets_go

_PLUGGING = (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED)
_PAD_USE = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)


class Steering:
    def __init__(
        self,
        settings: Settings,
        controls: Mapping[str, tuple[str, ...]],
        to_view: Callable[[tuple[int, int]], tuple[float, float]],
        players: int = 1,
    ) -> None:
        self._players = players
        self._settings = structs.replace(settings, controls=tuple(controls.items()))
        self._to_view = to_view
        self._devices = Devices(self._settings, to_view, players)
        self._held: dict[Up, None] = {}
        self._mouse_buttons: set[int] = set()
        """Those that were pressed in play. The end of a click on a menu is none of the game's business."""
        self._pads: dict[int, None] = {}
        """In the order of their first use, which is that of their players."""

    def commands(self, event: pygame.Event, view: View, in_menu: bool) -> list[Command]:
        """In a menu, the only commands are those that let go of what was held as it opened."""
        if in_menu and not lets_go(event) and event.type not in _PLUGGING:
            return []
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._mouse_buttons.add(event.button)
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button not in self._mouse_buttons:
                return []
            self._mouse_buttons.remove(event.button)
        elif event.type in _PAD_USE:
            self._pads[event.instance_id] = None
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._pads.pop(event.instance_id, None)
        commands = []
        for command in self._devices.commands(event, view):
            if isinstance(command, Up):
                if command not in self._held:
                    continue
                del self._held[command]
            elif in_menu or (isinstance(command, Down) and command.control == PAUSE):
                continue
            elif isinstance(command, Down):
                self._held[Up(command.player, command.control)] = None
            commands.append(command)
        return commands

    def aims(self, view: View) -> list[Command]:
        return self._devices.aims(view)

    def align(self, inputs: Mapping[int, Input]) -> list[Command]:
        """The commands that make these hold just what the devices hold. The aims will all be given again."""
        self._devices.forget_aims()
        held = [Up(player, control) for player, now in sorted(inputs.items()) for control in now.held]
        presses = [Down(one.player, one.control) for one in self._held if one not in held]
        return [*(one for one in held if one not in self._held), *presses]

    def rebind(self, controls: Mapping[str, tuple[str, ...]], view: View) -> list[Command]:
        """If anything has changed, returns the commands that let go of every control."""
        if dict(self._settings.controls) == controls:
            return []
        self._settings = structs.replace(self._settings, controls=tuple(controls.items()))
        # The new devices open the gamepads before the old ones drop them, and meet them in the same order.
        devices = Devices(self._settings, self._to_view, self._players)
        for index in range(pygame.joystick.get_count() if pygame.joystick.get_init() else 0):
            devices.commands(pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=index), view)
        for pad in self._pads:
            devices.commands(pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=0, value=0), view)
        self._devices, held, self._held = devices, self._held, {}
        return list(held)
