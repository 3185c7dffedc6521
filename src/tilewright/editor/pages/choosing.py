"""Which page a file opens in."""

import posixpath
import re

from tilewright.core.problems import Refused
from tilewright.editor.pages.background import BackgroundPage
from tilewright.editor.pages.maps import LevelPage, MapPage
from tilewright.editor.pages.page import Page
from tilewright.editor.pages.powers import PowersPage
from tilewright.editor.pages.scene import ScenePage
from tilewright.editor.pages.small import PicturePage, SettingsPage
from tilewright.editor.pages.text import TextPage
from tilewright.editor.pages.towers import TowerMapPage
from tilewright.formats.flare.places import POWER_FILES
from tilewright.formats.moondust.places import sort_by_name
from tilewright.formats.towers.places import CONFIGS, TILEMAPS
from tilewright.project.editing.choices import PICTURES
from tilewright.project.editing.workspace import Workspace


def page_class(workspace: Workspace, file: str) -> type[Page]:
    name, found = file.lower(), workspace.found
    leaf, lone_sort = posixpath.basename(name), found.sort if found.file == file else None
    if name.endswith(PICTURES):
        return PicturePage
    if re.fullmatch(r"game\.jsonc?", name):
        return SettingsPage
    if re.fullmatch(r"(scenes|prefabs)/.*\.jsonc?", name):
        return ScenePage
    if name.endswith(POWER_FILES) or lone_sort == "powers":
        return PowersPage
    if name.endswith((".lvl", ".props")) or lone_sort == "level":
        return LevelPage
    if sort_by_name(leaf) == "background":
        return BackgroundPage
    if leaf in CONFIGS and any(_is_there(workspace, posixpath.join(posixpath.dirname(file), one)) for one in TILEMAPS):
        return TowerMapPage
    return MapPage if name.endswith((".tmx", ".tmj")) or leaf in TILEMAPS or lone_sort == "map" else TextPage


def first_file(workspace: Workspace, start: str | None) -> str | None:
    """What was asked for, or else the file of the scene that the game starts in."""
    found, names = workspace.found, workspace.names()
    if found.sort != "game" and found.file in names:
        return found.file
    folder = re.escape(found.file) if found.sort in ("tower-map", "tower") else f"maps/{re.escape(start or '')}"
    patterns = [rf"(scenes|data)/(.*/)?{re.escape(start or '')}\.(jsonc?|lvl)", rf"{folder}/(properties|config)\.json"]
    patterns = [
        *(patterns[::-1] if found.sort != "game" else patterns),
        r"scenes/.*\.jsonc?",
        r"maps/.*/properties\.json",
        r"game\.jsonc?",
    ]
    return next((name for pattern in patterns for name in names if re.fullmatch(pattern, name, re.IGNORECASE)), None)


def _is_there(workspace: Workspace, name: str) -> bool:
    try:
        return workspace.data(name) is not None
    except Refused:
        return False
