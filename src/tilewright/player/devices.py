"""Keyboard, mouse and gamepads, turned into commands through the game's named controls."""

import math
from collections.abc import Callable

import pygame
from pygame._sdl2 import controller

from tilewright.core import fixed, limits
from tilewright.core.commands import Aim, Click, Command, Down, Up
from tilewright.core.content import Settings
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.pointer import click_screen, point_at
from tilewright.player.sharing import second_keys
from tilewright.project.controls import KEYS, MOUSE, PAD_AXES, PAD_BUTTONS, PAD_STICKS

_KEY_NAMES = {scancode: name for name, scancode in KEYS.items()}
_KEYBOARD_AND_MOUSE, _SECOND_KEYBOARD = -1, -2
_FULL_TILT = 32_767
# A stick is let go nearer the middle than it is pushed, so that it does not chatter on the edge.
_PUSHED, _LET_GO = 0.4, 0.3
_STICK_AIM_CELLS = 4


class Devices:
    """The keyboard, the mouse and the first gamepad are player 1. Each further gamepad is the next player.

    Where several `players` share them, the second has the right of the keyboard, and the first is last to get a pad.
    """

    def __init__(
        self, settings: Settings, to_view: Callable[[tuple[int, int]], tuple[float, float]], players: int = 1
    ) -> None:
        self._pad_order = [*range(2, players + 1), 1, *range(players + 1, limits.PLAYERS + 1)]
        keys = second_keys(name for name, _ in settings.controls) if players > 1 else {}
        self._second_controls = {key: [control] for control, bindings in keys.items() for key in bindings}
        self._to_view = to_view
        self._controls: dict[str, list[str]] = {}
        for control, bindings in settings.controls:
            for binding in bindings:
                self._controls.setdefault(binding, []).append(control)
        self._holders: dict[tuple[int, str], set[tuple[int, str]]] = {}
        """For a player's control, the devices and buttons that hold it down."""
        self._players = {_KEYBOARD_AND_MOUSE: 1, _SECOND_KEYBOARD: 2}
        self._pads: dict[int, controller.Controller] = {}
        self._tilts: dict[tuple[int, int], float] = {}
        self._pointer: tuple[int, int] | None = None
        self._aims: dict[int, Aim] = {}
        controller.init()

    def commands(self, event: pygame.Event, view: View) -> list[Command]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return self.key(_KEY_NAMES.get(event.scancode, ""), event.type == pygame.KEYDOWN)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            is_button = event.type != pygame.MOUSEMOTION and event.button < len(MOUSE)
            button = MOUSE[event.button - 1] if is_button else None
            return self.mouse(event.pos, button, event.type == pygame.MOUSEBUTTONDOWN, view)
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button < len(PAD_BUTTONS):
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            return self._set(event.instance_id, f"pad:{PAD_BUTTONS[event.button]}", is_down)
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis < len(PAD_AXES):
            return self._tilt(event.instance_id, event.axis, event.value / _FULL_TILT)
        if event.type == pygame.CONTROLLERDEVICEADDED and controller.is_controller(event.device_index):
            pad = controller.Controller(event.device_index)
            self._pads[pad.as_joystick().get_instance_id()] = pad
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            return self._unplug(event.instance_id)
        return []

    def aims(self, view: View) -> list[Command]:
        """Those that have changed. The place under a still mouse moves with the camera."""
        pixels = {1: self._to_view(self._pointer)} if self._pointer else {}
        for device, player in self._players.items():
            for stick, name in enumerate(PAD_STICKS):
                x, y = (self._tilts.get((device, 2 * stick + axis), 0) for axis in (0, 1))
                if math.hypot(x, y) > _PUSHED and "aim" in self._controls.get(f"pad:{name}", ()):
                    reach, (from_x, from_y) = (
                        _STICK_AIM_CELLS * view.projection.width,
                        pixel_of_player(max(player, view.viewer.player), view),
                    )
                    pixels[player] = (from_x + x * reach, from_y + y * reach)
                    self._pointer = None if player == 1 else self._pointer
        aims = [Aim(player, *map(fixed.from_number, view.cell_at(*pixel))) for player, pixel in pixels.items()]
        changed: list[Command] = [aim for aim in aims if aim != self._aims.get(aim.player)]
        self._aims.update((aim.player, aim) for aim in aims)
        return changed

    def forget_aims(self) -> None:
        """So that `aims` gives them all again."""
        self._aims.clear()

    def key(self, name: str, is_down: bool) -> list[Command]:
        device = _SECOND_KEYBOARD if f"key:{name}" in self._second_controls else _KEYBOARD_AND_MOUSE
        return self._set(device, f"key:{name}", is_down)

    def mouse(self, at: tuple[int, int], button: str | None, is_down: bool, view: View) -> list[Command]:
        """With no button, it has only moved."""
        if "aim" in self._controls.get("mouse:move", ()):
            self._pointer = at
        x, y = self._to_view(at)
        point_at(view, (x, y))
        if button is None:
            return []
        is_click = is_down and button == "left"
        if is_click and (taken := click_screen(view, (x, y))) is not None:
            return taken
        commands = self._set(_KEYBOARD_AND_MOUSE, f"mouse:{button}", is_down)
        if is_click and 0 <= x < view.draw.width and 0 <= y < view.draw.height:
            commands.append(Click(1, *(math.floor(along + 0.5) for along in view.cell_at(x, y))))
        return commands

    def _tilt(self, device: int, axis: int, tilt: float) -> list[Command]:
        self._tilts[device, axis] = tilt
        self._player(device)
        commands = []
        for name, push in zip(PAD_AXES[axis], (-tilt, tilt), strict=True):
            if not _LET_GO <= push <= _PUSHED:
                commands += self._set(device, f"pad:{name}", push > _PUSHED)
        return commands

    def _unplug(self, device: int) -> list[Command]:
        held = sorted({binding for holders in self._holders.values() for other, binding in holders if other == device})
        commands = [command for binding in held for command in self._set(device, binding, False)]
        self._pads.pop(device, None)
        self._players.pop(device, None)
        return commands

    def _player(self, device: int) -> int:
        if device not in self._players:
            taken = {player for other, player in self._players.items() if other >= 0}
            self._players[device] = next((one for one in self._pad_order if one not in taken), limits.PLAYERS)
        return self._players[device]

    def _set(self, device: int, binding: str, is_down: bool) -> list[Command]:
        player = self._player(device)
        commands: list[Command] = []
        for control in (self._second_controls if device == _SECOND_KEYBOARD else self._controls).get(binding, ()):
            holders = self._holders.setdefault((player, control), set())
            was_down = bool(holders)
            (holders.add if is_down else holders.discard)((device, binding))
            if bool(holders) != was_down:
                commands.append(Down(player, control) if is_down else Up(player, control))
        return commands


def pixel_of_player(player: int, view: View) -> tuple[float, float]:
    """Where the entity that a player steers is in the view, or else the view's middle."""
    for table in view.world.tables.values():
        for row in (table["player"] == player).nonzero()[0].tolist() if "player" in table.arrays else ():
            if view.world.entities.is_active(entity := table.handle(row).entity):
                x, y = view.projection.centre(*view.moment.place(entity))
                return x - view.left, y - view.top
    return view.draw.width / 2, view.draw.height / 2
