"""Reads a game folder into Content."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from tilewright.core.content import Blueprint, Content, find_scene
from tilewright.core.fields import read_fields
from tilewright.core.files import Files
from tilewright.core.kinds import Reading
from tilewright.core.problems import Problems, error, quote, suggest
from tilewright.core.source import Node, whole_file
from tilewright.formats.flare.places import has_enemies_or_maps, has_powers
from tilewright.formats.hworld.places import has_levels
from tilewright.formats.towers.places import map_folders, tower_folders
from tilewright.modules import COMPONENTS
from tilewright.modules.movement.switching import lend_movers
from tilewright.modules.powers.hazards import Hazards
from tilewright.project.blueprints import Builder
from tilewright.project.checking import check_content
from tilewright.project.documents import SCENE_FIELDS, document_named, open_document, open_folder, read_settings
from tilewright.project.flare_files import laid_over, load_powers, over_enemies_and_maps
from tilewright.project.overrides import Setting, game_targets

if TYPE_CHECKING:
    from tilewright.formats.flare.power import Powers
    from tilewright.project.mods.manifest import Mod
    from tilewright.project.towers.maps import TowerMaps


class Extras(Struct, frozen=True):
    """What the user asks for beside the game. `opened_by` is the mod in mods/ that the path led into."""

    mods: Sequence[Path] = ()
    trust: bool = False
    opened_by: Path | None = None


def read_folder(
    files: Files,
    problems: Problems,
    settings: Sequence[Setting],
    extras: Extras,
    *,
    to_run: bool = True,
    only_map: str | None = None,
    only_tower: bool = False,
    level: str | None = None,
) -> Content:
    """Reads as much as it can. The result can be run only if `problems` has no error.

    Python that is not trusted is an error `to_run`, and otherwise a warning. With a broken map folder it is the other
    way round, as with a broken tower folder, unless that is the `only_map` or the `only_tower` that was asked for.
    A `level` is made a scene wherever its file lies.
    """
    game, mods = open_game(files, problems, settings, extras)
    prefabs, scenes = (open_folder(folder, Reading(files, problems)) for folder in ("prefabs", "scenes"))
    files = with_mods(files, mods)
    powers = load_powers(files, mods, problems) if has_powers(files) else None
    if has_enemies_or_maps(files):
        powers = powers or load_powers(files, mods, problems)
        game, prefabs, scenes = over_enemies_and_maps(game, prefabs, scenes, files, powers, problems)
    patcher = maps = None
    if mods:
        from tilewright.project.mods.patching import Patcher

        patcher = Patcher(mods, problems)
        game = patcher.game(game)
    if folders := tower_folders(files):
        from tilewright.project.towers.towers import over_towers

        cell_size = game and game.plain().get("cellSize")
        prefabs = over_towers(folders, cell_size, prefabs, files, problems, to_run=to_run and not only_tower)
    if level or has_levels(files) or files.under("data", ".sects"):
        from tilewright.project.levels.documents import over_levels

        prefabs, scenes = over_levels(game, prefabs, scenes, files, problems, level)
    prefabs = patcher.folder("prefabs", prefabs) if patcher else prefabs
    if folders := map_folders(files):
        from tilewright.project.towers.maps import TowerMaps

        maps = TowerMaps(folders, files)
        prefabs = maps.with_enemies(prefabs)
        scenes = laid_over(maps.scenes(), scenes)
    scenes = patcher.folder("scenes", scenes) if patcher else scenes
    if files.under("components", ".py"):
        from tilewright.project.own_python.loading import load_python

        python, found = load_python(files, problems, trust=extras.trust, to_run=to_run), Problems()
        content = assemble(game, prefabs, scenes, Reading(files, found, python.components), settings, powers, maps)
        python.add_to(content)
        problems.add(*filter(python.leaves_standing, found.sorted()))
    else:
        content = assemble(game, prefabs, scenes, Reading(files, problems, COMPONENTS), settings, powers, maps)
    if maps:
        maps.report(problems, to_run=to_run, only=only_map)
    if patcher:
        patcher.report(files)
    return content


def open_game(
    files: Files, problems: Problems, settings: Sequence[Setting], extras: Extras
) -> "tuple[Node | None, list[Mod]]":
    """Its game.json before any patch, and its mods in order."""
    game = None
    with problems.collecting():
        game = open_document(document_named("game", files) or "game.json", Reading(files, problems))
    items = _with_settings(game.value if game else {}, [setting for setting in settings if setting.key == "mods"])
    if not (extras.mods or "mods" in items or files.folders_in("mods") or files.under("mods", ".zip")):
        return game, []
    # Imported here so that a game with no mod starts without them.
    from tilewright.project.mods.ordering import choose_mods

    return game, choose_mods(files, items.get("mods"), extras.mods, problems, extras.opened_by)


def with_mods(files: Files, mods: "Sequence[Mod]") -> Files:
    if not mods:
        return files
    from tilewright.project.mods.layers import LayeredFiles

    return LayeredFiles(files, [mod.files for mod in mods])


def _with_settings(items: dict[str, Node], settings: Sequence[Setting]) -> dict[str, Node]:
    for setting in settings:
        if setting.who == "Game":
            items = setting.apply(items, game_targets(items))
    return items


def assemble(
    game: Node | None,
    prefab_files: Mapping[str, Node | None],
    scene_files: Mapping[str, Node | None],
    reading: Reading,
    settings: Sequence[Setting],
    powers: "Powers | None" = None,
    maps: "TowerMaps | None" = None,
) -> Content:
    """A file that could not be read is None."""
    if maps:
        # A mistake in a map's objects shows only once its scene is built, so the game is tried first.
        trial = Reading(reading.files, Problems(), reading.components)
        content = _assemble(game, prefab_files, scene_files, trial, settings, powers, maps)
        if not (trial.problems.errors or reading.problems.errors):
            reading.problems.add(*trial.problems.sorted())
            return content
        maps.take_blame(trial.problems)
    return _assemble(game, prefab_files, scene_files, reading, settings, powers, maps)


def _assemble(
    game: Node | None,
    prefab_files: Mapping[str, Node | None],
    scene_files: Mapping[str, Node | None],
    reading: Reading,
    settings: Sequence[Setting],
    powers: "Powers | None",
    maps: "TowerMaps | None",
) -> Content:
    problems = reading.problems
    if maps:
        game, scene_files = game and maps.with_records(game), maps.with_notices(dict(scene_files))
        reading.loaded |= maps.tilemaps
    items = _with_settings(game.value if game else {}, settings)
    game_settings = read_settings(items, reading)
    if game:
        with problems.collecting():
            game_settings = structs.replace(game_settings, start=_start(game, items.get("start"), scene_files))

    builder = Builder(reading, prefab_files, [setting for setting in settings if setting.who != "Game"])
    prefabs = {name: Blueprint(name, whole_file(name), (name,)) for name in prefab_files}
    scenes: dict[str, Sequence[Blueprint]] = dict.fromkeys(scene_files, ())
    for name, root in prefab_files.items():
        with problems.collecting():
            prefabs[name] = builder.prefab(name) if root else prefabs[name]
    remembered = set()
    for name, root in scene_files.items():
        if root and _scene_values(root, reading).get("remember"):
            remembered.add(name)
        with problems.collecting():
            scenes[name] = _read_scene(root, builder) if root else ()

    content = Content(
        game_settings, reading.files, reading.components, prefabs, scenes, remembered=frozenset(remembered)
    )
    content.nodes = items
    content.powers, content.tables = powers, (Hazards,) if powers else ()
    if maps:
        maps.add_to(content, problems)
    if powers and game_settings.power_icons:
        from tilewright.formats.flare.power_sheets import check_icons

        check_icons(powers, game_settings.power_icons, game_settings.power_icon_size, problems)
    for setting in settings:
        setting.report(list(content.everyone.by_name), problems)
    check_content(content, problems)
    lend_movers(content)
    content.digest = reading.files.digest() + "".join(f" {setting.value.span.source.text}" for setting in settings)
    return content


def _start(game: Node, start: Node | None, scenes: Mapping[str, object]) -> str:
    if start is None:
        hint = f'add "start": {quote(next(iter(scenes), "Main"))}'
        raise error(game.span, "missing-key", 'the game has no "start" scene', hint)
    return find_scene(start, scenes) if isinstance(start.value, str) else ""


def _scene_values(root: Node, reading: Reading) -> dict[str, Any]:
    for key, item in root.value.items():
        if key not in ("entities", *SCENE_FIELDS):
            hint = suggest(key, ["format", "entities", *SCENE_FIELDS])
            reading.problems.warn(item.key_span, "unknown-key", f"{quote(key)} is not a key of a scene", hint)
    own = {key: item for key, item in root.value.items() if key in SCENE_FIELDS}
    return read_fields(SCENE_FIELDS, own, reading, "a scene")[0]


def _read_scene(root: Node, builder: Builder) -> tuple[Blueprint, ...]:
    entities = builder.entities(root.value["entities"]) if "entities" in root.value else ()
    builder.refuse_crowd(sum(entity.size for entity in entities), root.span)
    return entities
