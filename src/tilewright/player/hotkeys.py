"""The controls that the window obeys itself, and how they give way to a game's own."""

from tilewright.core.content import Content
from tilewright.player.keymap import OF_THE_WINDOW
from tilewright.player.menu.usage import listens_for
from tilewright.project.controls import WINDOW_CONTROLS

REWIND, TIMELINE, QUICK_SAVE, QUICK_LOAD, LOOP = (OF_THE_WINDOW + name for name in WINDOW_CONTROLS)


def controls_of(content: Content, always_rewinds: bool, is_online: bool = False) -> dict[str, tuple[str, ...]]:
    """The game's, then those of the window that it allows.

    A game that declares one of the window's names, and never listens for it, is choosing the window's keys.
    """
    settings = content.settings
    controls = dict(settings.controls)
    chosen = {
        name: controls.pop(name) for name in WINDOW_CONTROLS if name in controls and not listens_for(name, content)
    }
    taken = {one for bindings in (*controls.values(), *chosen.values()) for one in bindings}
    for name, usual in () if is_online else WINDOW_CONTROLS.items():
        control = OF_THE_WINDOW + name
        if settings.saving if control in (QUICK_SAVE, QUICK_LOAD) else settings.rewind or always_rewinds:
            controls[control] = chosen.get(name, tuple(one for one in usual if one not in taken))
    return controls
