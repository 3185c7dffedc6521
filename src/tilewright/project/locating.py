"""What a PATH is, and loading the game that it stands for."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tilewright.core.content import Content
from tilewright.core.files import Files
from tilewright.core.problems import Problems, error, quote
from tilewright.core.source import whole_file
from tilewright.project.documents import SUFFIXES
from tilewright.project.folder import game_file, name_of, read_folder
from tilewright.project.overrides import Setting

Sort = Literal["game", "scene", "prefab", "playtest", "map", "tileset", "template"]
_FOLDERS: dict[str, Sort] = {"scenes": "scene", "prefabs": "prefab"}
_READABLE = "give a game folder, its game.json, a scene, a prefab, a playtest, or a map saved by Tiled"


class Located(Struct, frozen=True):
    """`file` is its name among `files`."""

    sort: Sort
    files: Files
    file: str

    @property
    def scene(self) -> str | None:
        return name_of(self.file) if self.sort == "scene" else None

    @property
    def in_game_folder(self) -> bool:
        return self.sort in ("game", "scene", "prefab", "playtest")


def locate(path: Path) -> Located:
    """Raises ContentError if it is nothing that the engine reads."""
    span = whole_file(str(path))
    if not os.path.exists(path):
        raise error(span, "missing-file", f"{quote(str(path))} does not exist", _READABLE)
    path = Path(os.path.abspath(path))
    if path.is_dir():
        for files in map(Files, (path, path.parent) if path.name.lower() in (*_FOLDERS, "tests") else (path,)):
            if file := game_file(files):
                return Located("game", files, file)
        raise error(span, "not-a-game", "this folder has no game.json", "start a game with `tilewright new DIR`")
    if path.stem.lower() == "game" and path.suffix.lower() in SUFFIXES:
        return Located("game", Files(path.parent), path.name)
    if found := _in_a_game(path):
        return found
    # Imported here so that a game with no Tiled map starts without the reader.
    from tilewright.formats.tiled import sniff

    files = Files(path.parent, confined=False)
    files.read(path.name)
    if sort := sniff(path.name, files):
        return Located(sort, files, path.name)
    if path.suffix.lower() in (*SUFFIXES, ".playtest"):
        message = f"{quote(path.name)} is not a Tiled map, and is not in a game's scenes/, prefabs/ or tests/"
        raise error(span, "not-a-game", message, _READABLE)
    raise error(span, "not-a-game", f"{quote(path.name)} is not a kind of file that Tilewright reads", _READABLE)


def _in_a_game(path: Path) -> Located | None:
    suffix = path.suffix.lower()
    for folder in path.parents if suffix in (*SUFFIXES, ".playtest") else ():
        files = Files(folder)
        if game_file(files):
            inner = path.relative_to(folder)
            sort = "playtest" if suffix == ".playtest" else _FOLDERS.get(inner.parts[0].lower())
            return Located(sort, files, inner.as_posix()) if sort else None
    return None


def load_content(found: Located, problems: Problems, settings: Sequence[Setting] = (), *, hero: bool = True) -> Content:
    """Reports every mistake that it can reach, and raises ContentError only where there is no game at all."""
    if found.in_game_folder:
        return read_folder(found.files, problems, settings)
    if found.sort != "map":
        message = f"{quote(found.file)} is a Tiled {found.sort}, which cannot be played"
        raise error(whole_file(found.file), "not-a-game", message, "give a map that uses it")
    from tilewright.project.stand_in import around_map

    return around_map(found.file, found.files, problems, settings, hero)
