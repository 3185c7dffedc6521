"""Starting a game from a template."""

import json
import os
import shutil
from pathlib import Path

_LUA_DEFINITIONS = ".schemas/tilewright.lua"
TEMPLATES = Path(__file__).parent.parent / "templates"
SUMMARIES = {
    "empty": "A blank scene and a few pictures to start from.",
    "showcase": "A valley, a crypt and a siege: every format in one game.",
    "roguelike": "Seven generated floors, taken in turns, with a boss.",
    "puzzle": "Five levels of crates, with undo.",
    "shooter": "Ten waves, and a town with a shop.",
    "arena": "An isometric fight made from a powers.txt and Flare enemy files.",
    "towers": "Three tower-defence maps, four towers and five enemies.",
    "castle": "Four H-World levels, with traps in Lua.",
    "platformer": "Three Tiled levels under Moondust skies.",
}
_PATTERNS = {"game": ["/game.json*"], "scene": ["/scenes/**/*.json*"], "prefab": ["/prefabs/**/*.json*"]}


def template_names() -> list[str]:
    return sorted(path.parent.name for path in TEMPLATES.glob("*/game.json"))


def template_called(name: str) -> Path | None:
    """By the name in its game.json."""
    key = f'"name": {json.dumps(name, ensure_ascii=False)},'
    return next((path.parent for path in sorted(TEMPLATES.glob("*/game.json")) if key in path.read_text("utf-8")), None)


def new_game(folder: Path, template: str) -> None:
    """Raises FileExistsError rather than replace anything. Hidden files, such as `.git`, may be there already."""
    if folder.exists() and (not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())):
        raise FileExistsError(folder)
    source = TEMPLATES / template
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        copy = folder / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    settings = folder / "game.json"
    named = settings.read_text("utf-8").replace('"format": 1,', f'"format": 1,\n  "id": "{os.urandom(8).hex()}",', 1)
    settings.write_text(named, "utf-8", newline="\n")
    write_schemas(folder)
    _name_schemas(folder)


def write_schemas(folder: Path) -> None:
    """With the scripts' definitions. The imports are here so that `--help` can list the templates without them."""
    from tilewright.modules import COMPONENTS
    from tilewright.project.lua_definitions import editor_settings, lua_definitions
    from tilewright.project.schemas import schema_for

    (folder / ".schemas").mkdir(exist_ok=True)
    for sort in _PATTERNS:
        _write_json(_schema_file(folder, sort), schema_for(sort))
    (folder / _LUA_DEFINITIONS).write_text(lua_definitions(COMPONENTS), "utf-8", newline="\n")
    if not (folder / ".luarc.json").exists():
        _write_json(folder / ".luarc.json", editor_settings(_LUA_DEFINITIONS))


def _name_schemas(folder: Path) -> None:
    """`$schema` serves most editors; VS Code's settings also cover new files, and allow comments."""
    for sort, pattern in (("game", "game.json"), ("scene", "scenes/**/*.json"), ("prefab", "prefabs/**/*.json")):
        for path in folder.glob(pattern):
            schema = Path(os.path.relpath(_schema_file(folder, sort), path.parent)).as_posix()
            text = path.read_text("utf-8").replace('"format": 1,', f'"$schema": "{schema}",\n  "format": 1,', 1)
            path.write_text(text, "utf-8", newline="\n")
    settings = folder / ".vscode" / "settings.json"
    if not settings.exists():
        settings.parent.mkdir(exist_ok=True)
        schemas = [{"fileMatch": _PATTERNS[sort], "url": f"./.schemas/{sort}.schema.json"} for sort in _PATTERNS]
        _write_json(settings, {"files.associations": {"*.json": "jsonc"}, "json.schemas": schemas})


def _schema_file(folder: Path, sort: str) -> Path:
    return folder / ".schemas" / f"{sort}.schema.json"


def _write_json(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", "utf-8", newline="\n")
