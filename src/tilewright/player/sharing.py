"""Several players at one machine."""

from collections.abc import Iterable

from tilewright.core.commands import Join, Leave
from tilewright.modules.wiring.party import players_here
from tilewright.project.controls import DEFAULT_CONTROLS, WINDOW_CONTROLS
from tilewright.timeline.run import Run

_SECOND_KEYS = {
    "left": "Left",
    "right": "Right",
    "up": "Up",
    "down": "Down",
    "fire": "Slash RightCtrl",
    "jump": "RightShift",
    "use": "Enter",
    "cancel": "Backspace",
    "wait": "Period",
    "power1": "7",
    "power2": "8",
    "power3": "9",
    "power4": "0",
    "power5": "Minus",
    "power6": "Equals",
}
SECOND_PLAYERS_KEYS = "Player 2 has the arrows, Enter to use, right Shift to jump, / to fire and 7 to 0 for powers."
_SPARE_KEYS = ("L", "K", "J", "Semicolon", "Apostrophe", "O", "I", "U")


def second_keys(controls: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The right of the keyboard. A game's own controls take the spare keys in their order."""
    own = (name for name in controls if name not in DEFAULT_CONTROLS and name not in WINDOW_CONTROLS)
    keys = _SECOND_KEYS | dict(zip(own, _SPARE_KEYS, strict=False))
    return {control: tuple(f"key:{name}" for name in names.split()) for control, names in keys.items()}


def seat(run: Run, players: int) -> None:
    """Makes the party just those at this machine, whoever was in a save."""
    here, wanted = players_here(run.world), range(1, players + 1)
    for player in sorted(set(here) ^ set(wanted)):
        run.issue(Join(player) if player in wanted else Leave(player))
