"""The keys of game.json, a scene and an entity, and opening such a file."""

import posixpath
import re
import unicodedata
from collections.abc import Mapping

from tilewright.core import limits
from tilewright.core.containers import ListOf, MapOf, Maybe, Numbers
from tilewright.core.content import Settings
from tilewright.core.fields import declared_fields, prop, read_fields
from tilewright.core.files import Files
from tilewright.core.kinds import Flag, Number, Reading, Scalar, Whole, Words
from tilewright.core.names import RESERVED_CHARACTERS, NewName, PrefabName, VariableName
from tilewright.core.problems import error, quote, suggest
from tilewright.core.source import Node, whole_file
from tilewright.formats import jsonc
from tilewright.formats.media import Picture
from tilewright.project.controls import DEFAULT_CONTROLS, Bindings, ControlName

FORMAT = 1
SUFFIXES = (".json", ".jsonc")
Documents = dict[str, Node | None]
"""Scenes or prefabs by name. One that could not be read is None."""
_VARIABLES = MapOf(VariableName(), Scalar(), "an object from names to first values", stand_in=0)

GAME_FIELDS = declared_fields(
    {
        "name": prop(Words(), "", "The window's title. By default the folder's name."),
        "id": prop(Words(), "", "What a player's stored variables and keys are kept under. `new` makes one up."),
        "icon": prop(Maybe(Picture()), None, "That of the window, and of an exported app."),
        "start": prop(Words(), "", "The scene that the game starts in."),
        "tick_rate": prop(Whole(1, 1000), 60, "Ticks a second."),
        "view": prop(
            Numbers(Whole(1, limits.IMAGE_SIDE), "width", "height"), [640, 360], "The view's pixels, before scaling."
        ),
        "cell_size": prop(Maybe(Whole(1, 4096)), None, "A cell's pixels. By default the Tilemap's tileSize, or 16."),
        "vars": prop(_VARIABLES, {}, "The game's variables, read as `Game.name`."),
        "stored": prop(
            ListOf(VariableName(), "a list of the game's variables"), [], "Variables that last from launch to launch."
        ),
        "power_icons": prop(Maybe(Picture()), None, "The sheet of the powers' icons. With none, they show initials."),
        "power_icon_size": prop(Whole(1, 1024), 32, "The side of an icon on that sheet, in pixels."),
        "power_tile_width": prop(
            Whole(1, 4096), 64, "The width in pixels of the isometric tile that the powers' pictures were drawn for."
        ),
        "controls": prop(
            MapOf(ControlName(), Bindings(), "an object from controls to keys and buttons"),
            {},
            "Replaces the keys of these controls, or adds new ones.",
        ),
        "rewind": prop(Flag(), True, "With false, players have no rewind key and no timeline."),
        "saving": prop(Flag(), True, "With false, players cannot save or load by themselves. The actions still work."),
        "autosave": prop(
            Maybe(Whole(0, 86_400)), None, "Seconds between autosaves, or 0 for none. By default 60, if `saving` is on."
        ),
        "mods": prop(
            Maybe(ListOf(Words(), "a list of mods' names")),
            None,
            "Those of `mods/` to use, first to last. By default all, by name.",
        ),
    }
)
ENTITY_FIELDS = declared_fields(
    {
        "name": prop(Maybe(NewName()), None, "What references call it. By default its prefab's name."),
        "prefab": prop(Maybe(PrefabName()), None, "The prefab that it starts from."),
        "at": prop(Numbers(Number(-1_000_000, 1_000_000), "x", "y"), [0, 0], "Cells right and down from its parent."),
        "tags": prop(ListOf(NewName(), "a list of tags"), [], "Words by which `@tag` finds it."),
        "vars": prop(_VARIABLES, {}, "Its variables, read as `Name.variable`."),
        "enabled": prop(Flag(), True, "With false, it and its children do nothing and are not drawn."),
        "keep": prop(
            Flag(), False, "Whether it and its children go along to the next scene, in place of their namesake."
        ),
    }
)
SCENE_FIELDS = declared_fields(
    {"remember": prop(Flag(), False, "Whether the scene is as it was left when the game comes back to it.")}
)


def document_named(stem: str, files: Files) -> str | None:
    found = (files.find(f"{stem}{suffix}", whole_file(files.shown(f"{stem}.json"))) for suffix in SUFFIXES)
    return next(filter(None, found), None)


def name_of(file: str) -> str:
    """A scene's or a prefab's. Some file systems store accents apart from their letters."""
    return unicodedata.normalize("NFC", posixpath.splitext(posixpath.basename(file))[0])


def open_folder(folder: str, reading: Reading) -> Documents:
    problems = reading.problems
    opened: Documents = {}
    first_files: dict[str, str] = {}
    for file in reading.files.under(folder, *SUFFIXES):
        name, shown = name_of(file), reading.files.shown(file)
        if name in opened:
            message = f"{first_files[name]} is named {quote(name)} too"
            problems.error(whole_file(shown), "duplicate-name", message, "rename one of the two files")
        elif re.search(rf"[{RESERVED_CHARACTERS}\ud800-\udfff]", name):
            message = f"the name {quote(name)} holds one of . / : @, which references use, or is not valid Unicode"
            problems.error(whole_file(shown), "bad-name", message, "rename the file")
        else:
            if folder == "prefabs" and re.search(r"\s[0-9]+(-[0-9]+)?$", name):
                message = f"the prefab's name {quote(name)} ends in a space and a number, which would read as a count"
                problems.error(whole_file(shown), "bad-name", message, "rename the file, as by dropping the space")
            opened[name], first_files[name] = None, shown
            with problems.collecting():
                opened[name] = open_document(file, reading)
    return opened


def open_document(name: str, reading: Reading) -> Node:
    """One of our own files, less the keys that they all have. Raises ContentError if nothing can be made of it."""
    problems = reading.problems
    root = jsonc.parse(reading.files.source(name), problems)
    if not isinstance(root.value, dict):
        message = f"the file holds {quote(root.plain())}, not an object"
        raise error(root.span, "wrong-kind", message, 'it should start like {"format": 1, …')
    root.value.pop("$schema", None)
    version = root.value.pop("format", None)
    if version is None:
        problems.error(root.span, "missing-key", 'the file has no "format"', f'add "format": {FORMAT}')
    elif type(version.value) is int and version.value > FORMAT:
        message = f"the file is of format {version.value}, but this Tilewright reads format {FORMAT}"
        raise error(version.span, "newer-format", message, "upgrade Tilewright")
    elif version.value != FORMAT or version.value is True:
        message = f'"format" is {quote(version.plain())}, which is no format'
        problems.error(version.span, "wrong-kind", message, f'write "format": {FORMAT}')
    return root


def read_settings(items: Mapping[str, Node], reading: Reading) -> Settings:
    given, _ = read_fields(GAME_FIELDS, items, reading, "game.json")
    values = {field.name: field.default for field in GAME_FIELDS.values()} | given
    values["name"] = values["name"] or reading.files.root.name
    values["controls"] = tuple((DEFAULT_CONTROLS | dict(values["controls"])).items())
    variables = dict(values["vars"])
    for node in items["stored"].each() if values["stored"] else ():
        if isinstance(node.value, str) and node.value not in variables:
            hint = suggest(node.value, variables, 'declare it in "vars"')
            reading.problems.error(node.span, "unknown-variable", f"there is no variable {quote(node.value)}", hint)
    return Settings(**values)
