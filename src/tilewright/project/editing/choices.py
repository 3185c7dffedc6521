"""What a value could be: the names that an editor offers for each kind."""

import posixpath
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tilewright.core.content import Blueprint, Cast, Content
from tilewright.core.kinds import Kind
from tilewright.core.names import ControlUse, EntityName, EntityNames, LedgerName, Place, PrefabName, SceneName
from tilewright.formats.flare.power_keys import ASSET_FOLDERS
from tilewright.formats.media import Picture, SoundFile
from tilewright.formats.wiring.expressions import as_word
from tilewright.modules.backgrounds.kinds import BackgroundFile
from tilewright.modules.levels.level_file import LevelFile
from tilewright.modules.powers.kinds import PowerName
from tilewright.modules.scripting.script import ScriptFile
from tilewright.modules.sprites.sprite import AnimationName
from tilewright.modules.tiles.map_file import MapFile
from tilewright.modules.towers.kinds import MapKey
from tilewright.modules.wiring.binding import actions_of, usage
from tilewright.modules.wiring.builtin_actions import ENTITY_ACTIONS, GAME_ACTIONS
from tilewright.modules.wiring.cues import MEETINGS, CueText
from tilewright.modules.wiring.kinds import Entities, Expression
from tilewright.modules.wiring.members import ENTITY_OUTPUTS, GAME_OUTPUTS
from tilewright.project.editing.backgrounds import LayerPicture
from tilewright.project.editing.outline import Item
from tilewright.project.editing.powers import PowerPicture, PowerSound

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga")
SOUNDS = (".wav", ".ogg", ".flac", ".mp3")
_FILES: dict[type, tuple[str, ...]] = {
    Picture: PICTURES,
    SoundFile: SOUNDS,
    ScriptFile: (".lua",),
    MapFile: (".tmx", ".tmj"),
    LevelFile: (".lvl", ".props"),
    BackgroundFile: (".ini",),
}
_NAMING = (
    EntityName,
    EntityNames,
    Entities,
    Expression,
    CueText,
    SceneName,
    MapKey,
    ControlUse,
    LedgerName,
    PowerName,
    AnimationName,
)
_MOST_ENTITIES = 300


def has_choices(kind: Kind[Any]) -> bool:
    return isinstance(kind, (*_FILES, *_NAMING))


@lru_cache(maxsize=1)
def _cast_of(content: Content, scene: str) -> Cast:
    return Cast(content, content.scenes[scene]) if scene in content.scenes else content.everyone


class Choices:
    """For values in one `file`, and perhaps of one `item`. `names` are all the game's files."""

    def __init__(self, content: Content, names: list[str], file: str, item: Item | None = None) -> None:
        self.content, self.item = content, item
        self._names, self._file = names, file

    def of(self, kind: Kind[Any]) -> list[str]:
        content = self.content
        for sort, suffixes in _FILES.items():
            if isinstance(kind, sort):
                return self._paths(kind, suffixes)
        match kind:
            case PrefabName():
                return sorted(content.prefabs)
            case EntityName() | EntityNames():
                return list(self._named())
            case Entities():
                return self.references()
            case Expression():
                return self.readable()
            case CueText():
                return self._cues()
            case SceneName():
                return sorted(content.scenes)
            case MapKey():
                return sorted(content.tower_maps)
            case ControlUse():
                return [name for name, _ in content.settings.controls]
            case LedgerName():
                return self._ledger(kind.sort)
            case PowerName():
                return [one.name or str(one.id) for one in content.powers.by_id.values()] if content.powers else []
            case AnimationName() if self.item:
                animations = self.item.setting(("components", "Sprite", "animations")).value
                return list(dict.fromkeys([*(animations if isinstance(animations, dict) else ()), "idle", "walk"]))
        return []

    def references(self) -> list[str]:
        return [*map(as_word, self._named()), *(f"@{as_word(mark)}" for mark in sorted(self._cast().by_mark))]

    def readable(self) -> list[str]:
        """Outputs and variables, as an expression reads them."""
        found = [f"Game.{name}" for name in (*dict(self.content.settings.vars), *GAME_OUTPUTS)]
        for name, (one, *_) in self._named().items():
            members = (
                *(output for part in one.parts for output in part.type.outputs),
                *dict(one.variables),
                *ENTITY_OUTPUTS,
            )
            found += [f"{as_word(name)}.{member}" for member in dict.fromkeys(members)]
        return found

    def targets(self) -> list[str]:
        return ["self", "Game", "other", *self.references()]

    def actions(self, target: str) -> list[tuple[str, str, str]]:
        """Each action that it can do: its name, how it is used, and what it does."""
        cast, name = self._cast(), target.removeprefix("@").strip("'\"")
        blueprints = (cast.by_mark if target.startswith("@") else cast.by_name).get(name, [])[:_MOST_ENTITIES]
        if target == "other":
            blueprints = [one[0] for one in self._named().values()]
        known = {key: action for key, (action, _) in actions_of(blueprints).items() if "." not in key}
        if target == "self":
            own = (one.actions for one in (self.item.components.values() if self.item else ()) if one)
            known = {key: action for actions in own for key, action in actions.items()}
            known |= ENTITY_ACTIONS
        return [(key, usage(action), action.doc) for key, action in known.items()]

    def arguments(self, target: str, action: str) -> list[str]:
        """What may follow an action's name."""
        if action in ("Set", "Add", "Tween"):
            if target == "Game":
                return list(dict(self.content.settings.vars))
            found = self._named().get(self.item.name if self.item and target == "self" else target.strip("'\""), [])[:1]
            keys = [
                f"{part.key}.{key}"
                for one in found
                for part in one.parts
                for key, field in part.type.fields.items()
                if field.role == "property" and not field.constant
            ]
            return [*(name for one in found for name in dict(one.variables)), *keys]
        declared = [one.actions for one in self.content.components.values()] + [GAME_ACTIONS, ENTITY_ACTIONS]
        kinds = (kind for actions in declared if action in actions for kind in actions[action].arguments.values())
        words = (
            word
            for kind in kinds
            for word in (
                self.references() if isinstance(kind, Place) else getattr(kind, "choices", None) or self.of(kind)
            )
        )
        return list(dict.fromkeys(as_word(word) if " " in word and "'" not in word else word for word in words))

    def _cast(self) -> Cast:
        scene = self.item.outline.name if self.item and self.item.outline.sort == "scene" else ""
        return _cast_of(self.content, scene)

    def _named(self) -> dict[str, list[Blueprint]]:
        cast = self._cast()
        names = dict.fromkeys(one.name for one in cast.own if one.name)
        return {name: cast.by_name[name] for name in list(names)[:_MOST_ENTITIES]}

    def _ledger(self, sort: str) -> list[str]:
        ledger = self.content.ledger
        entries: Iterable[tuple[Any, ...]] = (*ledger.offered, *ledger.wanted) if ledger else ()
        return sorted({entry[1] for entry in entries if entry[0] == sort})

    def _cues(self) -> list[str]:
        events = [event for one in (self.item.components.values() if self.item else ()) if one for event in one.events]
        controls = [name for name, _ in self.content.settings.controls]
        return [
            *("start", *MEETINGS, "step", "death", "every 1", *events),
            *(f"touch {reference}" for reference in self.references()),
            *(f"message {as_word(name)}" for name in self._ledger("message")),
            *(f"{verb} {control}" for verb in ("press", "hold") for control in controls),
        ]

    def _paths(self, kind: Kind[Any], suffixes: tuple[str, ...]) -> list[str]:
        names = [name for name in self._names if name.lower().endswith(suffixes) and not name.startswith("mods/")]
        if isinstance(kind, PowerPicture | PowerSound):
            folder = ASSET_FOLDERS["gfx" if isinstance(kind, PowerPicture) else "sfx"] + "/"
            return [name.partition(folder)[2] for name in names if folder in name]
        folder = posixpath.dirname(self._file) + "/" if isinstance(kind, LayerPicture) else "assets/"
        return [name.removeprefix(folder) for name in sorted(names, key=lambda name: not name.startswith(folder))]
