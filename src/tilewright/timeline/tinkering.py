"""Changing a running game, and asking about it, by an entity's id."""

import json
from typing import Any

from tilewright.core.commands import Do
from tilewright.core.problems import Refused, quote
from tilewright.core.source import typed_text
from tilewright.core.world import World
from tilewright.formats.wiring.expressions import as_word
from tilewright.project.editing.outline import Keys
from tilewright.timeline.run import Run


def set_live(run: Run, entity: int, keys: Keys, value: Any) -> None:
    """As a command for the next tick, so that the run can still be repeated. `value` is as a file spells it."""
    if keys == ("at",):
        action = "MoveTo {} {}".format(*value)
    elif keys == ("enabled",):
        action = "Enable" if value else "Disable"
    elif len(keys) > 1:
        action = f"Set {'.'.join(keys[1:])} {_argument(value)}"
    else:
        raise Refused("read-only", f"{quote(keys[0])} cannot change while the game runs", "set it in the scene")
    run.issue(Do(1, typed_text("the Inspector", f"{reference_to(run.world, entity)} {action}")))


def reference_to(world: World, entity: int) -> str:
    """Its name, if that means it alone. Entity 0 is the game."""
    if not entity:
        return "Game"
    name = world.entities.value(entity, "name")
    return as_word(name) if name and world.entities.named(name) == [entity] else f":{entity}"


def question_about(world: World, entity: int, keys: Keys) -> str:
    """As `why` takes it."""
    member = ".".join(keys[1:] or keys)
    who = reference_to(world, entity)
    return ".".join(filter(None, [f"#{entity}" if who.startswith(":") else who, member]))


def _argument(value: Any) -> str:
    if not isinstance(value, str):
        spelt = json.dumps(value, ensure_ascii=False)
        return f"'{spelt}'" if isinstance(value, dict) else spelt
    if "'" in value and '"' in value:
        raise Refused(
            "syntax", "text with both sorts of quote cannot be set while the game runs", "set it in the scene"
        )
    return f'"{value}"' if "'" in value else f"'{value}'"
