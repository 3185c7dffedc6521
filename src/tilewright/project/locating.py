"""What a PATH is, and loading the game that it stands for."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from tilewright.core.content import Content
from tilewright.core.disk import current_disk
from tilewright.core.files import Files, folded
from tilewright.core.problems import Problems, error, quote
from tilewright.core.source import whole_file
from tilewright.formats.flare.places import POWER_FILES, FlareSort, sort_by_place, sort_by_text
from tilewright.formats.hworld import places as hworld
from tilewright.formats.moondust import places as moondust
from tilewright.formats.towers.places import CONFIGS, TowerSort, key_of, map_folders, sort_of_folder, tower_folders
from tilewright.project.documents import SUFFIXES, document_named, name_of
from tilewright.project.folder import Extras, open_game, read_folder, with_mods
from tilewright.project.overrides import Setting
from tilewright.project.packs import folder_of, is_pack

if TYPE_CHECKING:
    from tilewright.project.mods.manifest import Mod

Sort = (
    Literal["game", "scene", "prefab", "playtest", "map", "tileset", "template"]
    | FlareSort
    | TowerSort
    | hworld.LevelSort
    | moondust.BackgroundSort
)
_FOLDERS: dict[str, Sort] = {"scenes": "scene", "prefabs": "prefab"}
_INNER_FOLDERS = (*_FOLDERS, "tests", "powers", "enemies", "maps", "towers", "data")
_READABLE = (
    "give a game folder or pack, its game.json, a scene, a prefab, a playtest, "
    "a map saved by Tiled, a Flare file, a level, a background, or a tower-defence map's folder"
)


class Located(Struct, frozen=True):
    """`file` is its name among `files`. `game` is the game.json of the folder that another engine's file lies in.

    The `file` of a map folder or a tower folder is that folder, and it may have a `game` too.
    """

    sort: Sort
    files: Files
    file: str
    extras: Extras = Extras()
    game: str | None = None

    def name_among(self, known: Collection[str]) -> str:
        """Of this scene or prefab. A mod's may spell the game's in another letter case."""
        name = name_of(self.file)
        return name if name in known else next((one for one in known if folded(one) == folded(name)), name)

    @property
    def in_game_folder(self) -> bool:
        return self.sort in ("game", "scene", "prefab", "playtest") or self.game is not None

    @property
    def is_flare_file(self) -> bool:
        return self.sort in ("powers", "enemy", "flare-map")

    @property
    def is_tower_defence(self) -> bool:
        return self.sort in ("tower-map", "tower", "tower-maps")

    @property
    def is_background(self) -> bool:
        return self.sort in ("background", "background-pack")

    @property
    def map_key(self) -> str | None:
        return key_of(self.file) if self.sort == "tower-map" else None


def locate(path: Path, mods: Sequence[Path] = (), *, trust: bool = False) -> Located:
    """Raises ContentError if it is nothing that the engine reads."""
    found = _in_a_mod(Path(os.path.abspath(path))) or (_in_a_pack(path) if is_pack(path) else _locate(path))
    if mods and not found.in_game_folder:
        message = f"{quote(found.file)} is no game folder, so it cannot have mods"
        raise error(whole_file(found.file), "not-a-game", message, "give a game folder, or leave out --mod")
    return structs.replace(found, extras=Extras(mods, trust, found.extras.opened_by))


def _in_a_mod(path: Path) -> Located | None:
    """A folder in a game's mods/, or one of our own files in it, stands for that game with that mod."""
    for mod in (path, *path.parents) if os.path.exists(path) else ():
        if mod.parent.name.lower() == "mods" and (game := document_named("game", files := Files(mod.parent.parent))):
            if is_pack(mod):
                return Located("game", files, game, Extras(opened_by=folder_of(mod)))
            inner, extras = path.relative_to(mod), Extras(opened_by=mod.resolve())
            if (folder := _tower_defence_folder(path)) and folder.files.root == mod.resolve() and "/" in folder.file:
                return Located(folder.sort, files, folder.file, extras, game)
            if path.is_dir() or (len(inner.parts) == 1 and inner.stem.lower() in ("game", "mod")):
                return Located("game", files, game, extras)
            if background := moondust.sort_by_name(path.name):
                return Located(background, files, inner.as_posix(), extras, game)
            if flare_sort := sort_by_place(inner.as_posix(), Files(mod)):
                return Located(flare_sort, files, inner.as_posix(), extras, game)
            if level_sort := hworld.sort_by_text(inner.as_posix(), Files(mod)):
                return Located(level_sort, files, inner.as_posix(), extras, game)
            sort = _sort_of(inner)
            return Located(sort, files, inner.as_posix(), extras) if sort else None
    return None


def _in_a_pack(path: Path) -> Located:
    files = Files(folder_of(path))
    if not (game := document_named("game", files)) or document_named("mod", files):
        hint = f"if it is a mod, give its game, and --mod {path}"
        raise error(whole_file(str(path)), "not-a-game", "this zip has no game.json at its top, or is a mod", hint)
    return Located("game", files, game)


def _locate(path: Path) -> Located:
    span = whole_file(str(path))
    if not (os.path.exists(path) or current_disk().is_file(os.path.abspath(path))):
        raise error(span, "missing-file", f"{quote(str(path))} does not exist", _READABLE)
    path = Path(os.path.abspath(path))
    if path.is_dir():
        for files in map(Files, (path, path.parent) if path.name.lower() in _INNER_FOLDERS else (path,)):
            if file := document_named("game", files):
                return Located("game", files, file)
        if document_named("mod", Files(path)):
            raise error(span, "not-a-game", "this folder is a mod", f"give its game's folder, and --mod {path}")
        if found := _tower_defence_folder(path) or _with_tower_defence_folders(path):
            return found
        if pack_list := Files(path).file_named(moondust.PACK_LIST):
            return _background_file(path / pack_list, "background-pack")
        if path.name.lower() == moondust.FOLDER and (file := document_named("game", files := Files(path.parent))):
            return Located("game", files, file)
        known = (*hworld.level_files(Files(path)), *map(Files(path).file_named, (*POWER_FILES, "powers.txt")))
        one = next(filter(None, known), None)
        hint = f"give one of its files, such as {path / one}" if one else "start a game with `tilewright new DIR`"
        raise error(span, "not-a-game", "this folder has no game.json", hint)
    if path.stem.lower() == "game" and path.suffix.lower() in SUFFIXES:
        return Located("game", Files(path.parent), path.name)
    if background := moondust.sort_by_name(path.name):
        return _background_file(path, background)
    if found := _in_a_game(path) or _level_file(path) or _flare_file(path) or _tower_defence_folder(path):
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
    for folder in path.parents if path.suffix.lower() in (*SUFFIXES, ".playtest") else ():
        files = Files(folder)
        if document_named("game", files):
            inner = path.relative_to(folder)
            sort = _sort_of(inner)
            return Located(sort, files, inner.as_posix()) if sort else None
    return None


def _background_file(path: Path, sort: Sort) -> Located:
    """It is read alone, from the folder of the game or else the pack that it lies in, where its pictures may be."""
    games = (files for files in map(Files, path.parents) if document_named("game", files))
    if not (files := next(games, None)):
        packs = (folder for folder in path.parents if Files(folder).file_named(moondust.PACK_LIST))
        files = Files(next(packs, path.parent), confined=False)
    name = Path(os.path.relpath(path.parent.resolve() / path.name, files.root)).as_posix()
    return Located(sort, files, name, game=document_named("game", files))


def _level_file(path: Path) -> Located | None:
    if not (sort := hworld.sort_by_text(path.name, Files(path.parent, confined=False))):
        return None
    folder = hworld.module_folder(path)
    return Located(
        sort, files := Files(folder), path.relative_to(folder).as_posix(), game=document_named("game", files)
    )


def _flare_file(path: Path) -> Located | None:
    """Its folder is the one that it has its usual place in, where the pictures and the other files are."""
    if path.suffix.lower() != ".txt":
        return None
    for folder in reversed(path.parents[1:3]):
        files, name = Files(folder, confined=False), path.relative_to(folder).as_posix()
        if sort := sort_by_place(name, files):
            game = document_named("game", files)
            return Located(sort, Files(folder) if game else files, name, game=game)
    folder = path.parent.parent if path.parent.name.lower() == "powers" else path.parent
    files, name = Files(folder, confined=False), path.relative_to(folder).as_posix()
    sort = sort_by_text(name, files)
    return Located(sort, files, name) if sort else None


def _tower_defence_folder(path: Path) -> Located | None:
    """Its config stands for it. One in maps/ or towers/ belongs to the folder that has those."""
    if not path.is_dir():
        return _tower_defence_folder(path.parent) if path.name.lower() in (*CONFIGS, "animation.json") else None
    is_placed = path.parent.name.lower() in ("maps", "towers")
    root = path.parent.parent if is_placed else path.parent
    files, folder = Files(root, confined=False), path.relative_to(root).as_posix()
    sort = sort_of_folder(folder, files)
    game = document_named("game", files) if sort and is_placed else None
    return Located(sort, Files(root) if game else files, folder, game=game) if sort else None


def _with_tower_defence_folders(path: Path) -> Located | None:
    files = Files(
        path.parent if path.name.lower() in ("maps", "towers") and not (path / "maps").is_dir() else path,
        confined=False,
    )
    return Located("tower-maps", files, "") if map_folders(files) or tower_folders(files) else None


def _sort_of(inner: Path) -> Sort | None:
    if inner.suffix.lower() == ".playtest":
        return "playtest"
    return _FOLDERS.get(inner.parts[0].lower()) if inner.suffix.lower() in SUFFIXES else None


def load_content(
    found: Located, problems: Problems, settings: Sequence[Setting] = (), *, hero: bool = True, to_run: bool = True
) -> Content:
    """Reports every mistake that it can reach, and raises ContentError only where there is no game at all."""
    if found.is_background:
        from tilewright.project.backgrounds import around_background

        return around_background(under_its_mods(found, problems)[0], problems, settings, hero)
    if found.is_flare_file:
        return _around_flare_file(found, problems, settings, hero)
    if found.sort == "level":
        from tilewright.project.levels.lone import around_level

        return around_level(found, problems, settings, hero=hero, to_run=to_run)
    if found.sort == "sects" and not found.game:
        message = f"{quote(found.file)} lists sections, which cannot be played"
        raise error(whole_file(found.file), "not-a-game", message, "give a level that uses them")
    if found.in_game_folder:
        return read_folder(
            found.files,
            problems,
            settings,
            found.extras,
            to_run=to_run,
            only_map=found.map_key,
            only_tower=found.sort == "tower",
        )
    if found.is_tower_defence:
        from tilewright.project.towers.stand_in import around_folders

        return around_folders(found, problems, settings, to_run=to_run)
    if found.sort != "map":
        message = f"{quote(found.file)} is a Tiled {found.sort}, which cannot be played"
        raise error(whole_file(found.file), "not-a-game", message, "give a map that uses it")
    from tilewright.project.stand_in import around_map

    return around_map(found.file, found.files, problems, settings, hero)


def _around_flare_file(found: Located, problems: Problems, settings: Sequence[Setting], hero: bool) -> Content:
    from tilewright.project.flare.stand_ins import around_flare_file

    return around_flare_file(under_its_mods(found, problems)[0], problems, settings, hero)


def under_its_mods(found: Located, problems: Problems) -> "tuple[Located, list[Mod]]":
    """The same file, with its game's mods laid over its `files`."""
    mods = mods_of(found, problems)
    return structs.replace(found, files=with_mods(found.files, mods)), mods


def mods_of(found: Located, problems: Problems) -> "list[Mod]":
    """First to last. It reads no more of the game than it must, and runs none of it."""
    return open_game(found.files, problems, (), found.extras)[1] if found.in_game_folder else []
