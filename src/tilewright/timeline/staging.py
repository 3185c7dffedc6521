"""Worlds and runs of a game that is being edited, unsaved changes and all."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import structs

from tilewright.core.content import Blueprint, Content, Part
from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problem, Problems
from tilewright.core.source import whole_file
from tilewright.core.world import World
from tilewright.formats import tiled
from tilewright.modules.dungeons.floors import make_floors
from tilewright.modules.dungeons.generator import DungeonGenerator
from tilewright.modules.scripting.sandbox import LoadedScript
from tilewright.project.editing.outline import Item, Outline
from tilewright.project.editing.workspace import Workspace
from tilewright.project.locating import load_content, locate
from tilewright.timeline.opening import Opened, check_further, check_path, open_run
from tilewright.timeline.reloading import Reloader

Floors: TypeAlias = Literal["none", "played", "all"]


def open_workspace(path: Path, mods: Sequence[Path] = (), *, trust: bool = False) -> Workspace:
    """Raises ContentError only if it is nothing that the engine reads."""
    return Workspace(path, mods, trust=trust, check_further=check_further)


def start_run(workspace: Workspace, scene: str | None = None, seed: int | None = None) -> Opened:
    """Raises ContentError if the game has an error."""
    with workspace.laid_over():
        return open_run(workspace.path, scene=scene, seed=seed, mods=workspace.mods, trust=workspace.trust)


def reload_run(workspace: Workspace, reloader: Reloader) -> list[Problem]:
    with workspace.laid_over():
        return reloader.reload()


def still_world(
    content: Content, name: str, *, is_prefab: bool = False, floors: Floors = "played", seed: int = 1
) -> World:
    """A scene or a lone prefab before its first tick, to be looked at. Raises ContentError if a floor cannot be made.

    `floors` says which dungeons show a generated floor: none, those that play would begin with one, or all.
    """
    world = World(content, seed)
    if is_prefab:
        world.spawn(content.prefabs[name])
    else:
        world.enter_scene(name)
    if floors != "none":
        for dungeon in world.active(DungeonGenerator):
            dungeon.generate_on_play |= floors == "all"
        make_floors(world)
    world.entities.begin_tick()
    return world


def mended_world(
    content: Content, name: str, *, is_prefab: bool = False, floors: Floors = "played", seed: int = 1
) -> World:
    """As `still_world`, for content that may have any mistake. It leaves out more and more until one can be made."""
    roots = [content.prefabs[name]] if is_prefab and name in content.prefabs else content.scenes.get(name, ())
    attempts: list[tuple[Callable[[Part], bool], Floors]] = [(bool, floors), (bool, "none"), (_is_only_seen, "none")]
    for sound, shown in attempts:
        try:
            stripped = roots if sound is bool else [_with_only(root, sound) for root in roots]
            return still_world(
                structs.replace(content, scenes={**content.scenes, name: stripped}), name, floors=shown, seed=seed
            )
        except Exception:  # components count on their checks having passed
            continue
    bare = [_with_only(root, lambda part: False) for root in roots]
    return still_world(structs.replace(content, scenes={name: bare}), name, floors="none")


def lone_loader(workspace: Workspace, file: str) -> Callable[[], Content]:
    """Loads a map, a level or a background in its stand-in game, in any thread. That raises ContentError."""
    laid_over, path, trust = workspace.laid_over(), workspace.root / file, workspace.trust

    def load() -> Content:
        with laid_over:
            content = load_content(found := locate(path, trust=trust), problems := Problems(), hero=False, to_run=False)
        if own := [one for one in problems.sorted() if one.severity == "error" and one.file.startswith(found.file)]:
            raise ContentError(*own)
        return content

    return load


def lone_checker(workspace: Workspace, file: str) -> Callable[[], list[Problem]]:
    """The same for the problems of a file that the game does not use."""
    laid_over, root, is_in_a_game = workspace.laid_over(), workspace.root, workspace.found.in_game_folder

    def check() -> list[Problem]:
        with laid_over, (problems := Problems()).collecting():
            if file.lower().endswith(".lua"):
                LoadedScript(file, Files(root), whole_file(file))
            elif is_in_a_game and file.lower().endswith((".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json")):
                if tiled.sniff(file, files := Files(root)):
                    tiled.dump(file, files, problems)
            else:
                found = (one for one in check_path(root / file) if one.code != "not-a-game" and file.endswith(one.file))
                problems.add(*(structs.replace(one, file=file) for one in found))
        return problems.sorted()

    return check


def _is_only_seen(part: Part) -> bool:
    return part.type.__name__ in ("Sprite", "Tilemap", "Camera") and not part.broken


def _with_only(blueprint: Blueprint, wanted: Callable[[Part], bool]) -> Blueprint:
    children = tuple(_with_only(child, wanted) for child in blueprint.children)
    return structs.replace(blueprint, parts=tuple(filter(wanted, blueprint.parts)), children=children)


def entities_of(outline: Outline, world: World) -> dict[tuple[int, ...], int]:
    """By their `places`, the ids of the items that are in a world of the same text."""
    entities, found = world.entities, dict[tuple[int, ...], int]()
    by_start: dict[tuple[int, str, int], int] = {}
    for entity in entities.all():
        span = entities.blueprint(entity).span
        by_start.setdefault((entities.parent(entity), span.source.name, span.start), entity)

    def match(items: list[Item], parent: int) -> None:
        for item in items:
            if entity := by_start.get((parent, item.span.source.name, item.span.start)):
                found[item.places] = entity
                match(item.children, entity)

    match(outline.roots, 0)
    return found
