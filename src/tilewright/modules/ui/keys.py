"""Short names for the keys that work a control."""

from collections.abc import Mapping

from tilewright.core.lettering import measure
from tilewright.core.world import World

_SHORT = {
    "key:Left": "←",
    "key:Up": "↑",
    "key:Right": "→",
    "key:Down": "↓",
    "key:Space": "Spc",
    "key:Enter": "Ent",
    "key:Minus": "-",
    "key:Equals": "=",
    "key:Comma": ",",
    "key:Period": ".",
    "key:Slash": "/",
    "key:Grave": "`",
    "key:LeftBracket": "[",
    "key:RightBracket": "]",
    "key:Semicolon": ";",
    "key:Apostrophe": "'",
    "key:Backslash": "\\",
    "key:Backspace": "Bks",
    "mouse:left": "LMB",
    "mouse:middle": "MMB",
    "mouse:right": "RMB",
    "mouse:wheelUp": "M↑",
    "mouse:wheelDown": "M↓",
    "mouse:back": "M4",
    "mouse:forward": "M5",
}
_LONGEST = 3


def show_keys(world: World, controls: Mapping[str, tuple[str, ...]], player: int = 0) -> None:
    """Tells the screen how the user has bound the controls, for one player or for all. No tick reads this."""
    world.cache[show_keys, player] = dict(controls)


def key_of(world: World, control: str, room: int) -> str:
    """Its mouse button, or else its first key, or else its gamepad's button, cut short if it is wider than `room`."""
    shown = world.cache.get((show_keys, world.onlooker)) or world.cache.get((show_keys, 0))
    bindings = (shown or dict(world.content.settings.controls)).get(control, ())
    binding = min(bindings, key=lambda one: ("mouse", "key", "pad").index(one.partition(":")[0]), default="")
    device, _, name = binding.partition(":")
    name = name.upper() if device == "pad" else name.removeprefix("Left").removeprefix("Right").replace("Keypad", "K")
    short = _SHORT.get(binding) or name[:_LONGEST]
    return name if device == "key" and short.isalpha() and measure(name)[0] <= room else short
