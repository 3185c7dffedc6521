"""What all the levels of a module share: its sections, its features' tiles and its traps' script."""

from typing import TYPE_CHECKING

from tilewright.core.files import Files
from tilewright.core.problems import Problems
from tilewright.core.source import whole_file
from tilewright.formats.hworld.levels import read_level
from tilewright.formats.hworld.modules import read_module
from tilewright.formats.hworld.properties import MOST
from tilewright.modules.levels.features import feature_of
from tilewright.modules.levels.keys import Keys
from tilewright.modules.levels.plan import Plan, is_free_name
from tilewright.modules.levels.slips import warn_of_misspelt_section_keys

if TYPE_CHECKING:
    from tilewright.modules.scripting.sandbox import LoadedScript


class Library:
    def __init__(self, files: Files, problems: Problems) -> None:
        self.files = files
        self.module = read_module(files, problems)
        self.features = {name: feature_of(one, files, problems) for name, one in self.module.features.items()}
        for section in (*self.module.features.values(), *self.module.things.values()):
            warn_of_misspelt_section_keys(section, problems)
        things = [
            (name, one) for name, one in sorted(self.module.things.items()) if is_free_name(name, one.span, problems)
        ]
        self.ranked = [(name, Keys(one.properties, problems).whole("ILevel", 0, 0, MOST)) for name, one in things]
        """Each thing and being with its ILevel, by name."""
        self.script: LoadedScript | None = None
        self.script_is_broken = True
        with problems.collecting():
            self.script, self.script_is_broken = _traps_script(files), False
        self._plans: dict[str, Plan | None] = {}

    def plan(self, file: str, problems: Problems) -> Plan | None:
        """None if the level has an error."""
        if file not in self._plans:
            level = read_level(file, self.files, problems)
            self._plans[file] = Plan(level, self, problems) if level else None
        return self._plans[file]


def _traps_script(files: Files) -> "LoadedScript | None":
    """traps.lua after init.lua, or whichever of them there is."""
    paths = ("scripts/traps.lua", "scripts/init.lua")
    found = [file for path in paths if (file := files.find(path, whole_file(path)))]
    if not found or (len(found) == 1 and not found[0].lower().endswith("traps.lua") and not _handles(found[0], files)):
        return None
    from tilewright.modules.scripting.sandbox import LoadedScript

    return LoadedScript(found[0], files, whole_file(found[0]), *found[1:])


def _handles(file: str, files: Files) -> bool:
    return any(word in files.source(file).text for word in ("trap_triggered", "require"))
