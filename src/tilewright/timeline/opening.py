"""From a path to a run that is ready to start, or to everything that is wrong with it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from tilewright.core.content import Content, families, find_scene
from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problem, Problems
from tilewright.core.source import Source, typed_text
from tilewright.formats.playtest import Playtest, dump_playtest, read_playtest
from tilewright.modules.tiles.terrain import terrain_of
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.project.dumping import (
    dump_background_file,
    dump_flare,
    dump_level_file,
    dump_own_file,
    dump_tower_defence,
)
from tilewright.project.locating import Located, load_content, locate
from tilewright.project.overrides import Setting
from tilewright.project.packs import origin_of
from tilewright.timeline.playtests import check_playtest, play_steps, scene_of, warn_of_unplayed_steps
from tilewright.timeline.recipe import Recipe
from tilewright.timeline.run import Run


class Opened(Struct):
    run: Run
    playtest: Playtest | None
    warnings: list[Problem]

    def script(self) -> Iterator[None] | None:
        return play_steps(self.playtest, self.run) if self.playtest else None

    def advance(self, ticks: int | None) -> None:
        """Plays the playtest, then `ticks` more: by default, only what it takes to have run one."""
        for _ in self.script() or ():
            pass
        for _ in range(int(not self.run.world.tick) if ticks is None else ticks):
            self.run.step()
            if self.run.has_quit:
                return


def open_run(
    path: Path,
    *,
    scene: str | None = None,
    seed: int | None = None,
    default_seed: int = 1,
    playtest_path: Path | None = None,
    settings: Sequence[Setting] = (),
    hero: bool = True,
    mods: Sequence[Path] = (),
    trust: bool = False,
) -> Opened:
    """Raises ContentError with every problem, if any is an error. What is asked for wins over the playtest's own."""
    problems = Problems()
    with problems.collecting():
        found = locate(path, mods, trust=trust)
        content = load_content(found, problems, settings, hero=hero)
        if scene is not None:
            scene = find_scene(typed_text("--scene", scene), content.scenes)
        elif found.sort == "scene":
            scene = found.name_among(content.scenes)
        elif found.map_key:
            scene = find_scene(typed_text(found.file, found.map_key), content.scenes)
        playtest = None
        if playtest_path or found.sort == "playtest":
            files = content.files
            source = _playtest_source(playtest_path, files) if playtest_path else files.source(found.file)
            playtest = open_playtest(source, content, problems, scene)
    problems.raise_errors()
    run = start(content, playtest, scene, seed, default_seed)
    texts = tuple(setting.text for setting in settings)
    is_whole_game = found.sort in ("game", "scene", "playtest", "prefab") and not found.extras.opened_by
    place = origin_of(found.files.root) if is_whole_game else path.resolve()
    # A mod that is not found from here is sought in the game's folder.
    run.recipe = Recipe(place, tuple(mod.resolve() if mod.exists() else mod for mod in mods), texts, hero, trust)
    return Opened(run, playtest, problems.sorted())


def start(
    content: Content,
    playtest: Playtest | None,
    scene: str | None = None,
    seed: int | None = None,
    default_seed: int = 1,
) -> Run:
    if playtest:
        seed = playtest.seed if seed is None else seed
        default_seed = 1
    scene = scene or scene_of(playtest, content)
    if scene in content.broken_maps:
        raise ContentError(content.broken_maps[scene])
    return Run(content, default_seed if seed is None else seed, scene)


def open_playtest(source: Source, content: Content, problems: Problems, scene: str | None = None) -> Playtest:
    playtest = read_playtest(source, problems)
    with problems.collecting():
        scene = scene or scene_of(playtest, content)
    if scene not in content.broken_maps:
        check_playtest(playtest, content, problems, scene)
    return playtest


def playtest_files(found: Located, content: Content) -> list[str]:
    if found.sort == "playtest":
        return [found.file]
    if found.sort == "tower-maps":
        return found.files.under("tests", ".playtest")
    is_whole_game = found.in_game_folder and not (found.is_flare_file or found.is_tower_defence)
    return content.files.under("tests", ".playtest") if is_whole_game else []


def check_path(path: Path, mods: Sequence[Path] = (), *, trust: bool = False) -> list[Problem]:
    problems = Problems()
    with problems.collecting():
        found = locate(path, mods, trust=trust)
        if found.game and not (found.is_tower_defence or found.is_background):
            _check_level_file(found, problems)
            found = Located("game", found.files, found.game, found.extras)
        if found.sort in ("tileset", "template"):
            _dump_tiled(found, problems)
        elif found.sort == "powers":
            dump_flare(found, problems)
        elif found.sort == "sects":
            dump_level_file(found, problems)
        elif found.is_background:
            dump_background_file(found, problems)
        elif found.sort == "tower":
            dump_tower_defence(found, problems)
        else:
            content = load_content(found, problems, to_run=False)
            check_further(found, content, problems)
    return problems.sorted()


def check_further(found: Located, content: Content, problems: Problems) -> None:
    """What loading does not look at."""
    if not problems.errors:
        _check_terrain(content, problems)
    for file in playtest_files(found, content):
        with problems.collecting():
            warn_of_unplayed_steps(open_playtest(content.files.source(file), content, problems), problems)
    if found.sort == "game":
        _check_backgrounds(content.files, problems)


def _check_backgrounds(files: Files, problems: Problems) -> None:
    if files.under("backgrounds", ".ini", ".txt"):
        from tilewright.project.backgrounds_unused import check_unused_backgrounds

        check_unused_backgrounds(files, problems)


def _check_level_file(found: Located, problems: Problems) -> None:
    """By itself as well, since its game may not use it."""
    with problems.collecting():
        if found.sort == "level":
            load_content(found, problems, to_run=False)
        elif found.sort == "sects":
            dump_level_file(found, problems)


def _check_terrain(content: Content, problems: Problems) -> None:
    """Maps that are each within the limit may pass it together, which shows only once they are placed."""
    for scene, roots in content.scenes.items():
        if sum(bool(one.parts_of(Tilemap)) for one in families(roots)) > 1:
            with problems.collecting():
                terrain_of(Run(content, 1, scene).world)


def dump_path(path: Path, problems: Problems, mods: Sequence[Path] = (), *, trust: bool = False) -> dict[str, Any]:
    """Raises ContentError if that file has an error. A game's other files are read too, but not reported on."""
    own = Problems()
    with own.collecting():
        found = locate(path, mods, trust=trust)
        if found.sort == "playtest":
            files = (
                load_content(found, Problems(), to_run=False).files if mods or found.extras.opened_by else found.files
            )
            dumped = dump_playtest(read_playtest(files.source(found.file), own))
        elif found.sort in ("level", "sects"):
            dumped = dump_level_file(found, own)
        elif found.is_background:
            dumped = dump_background_file(found, own)
        elif found.is_flare_file:
            dumped = dump_flare(found, own)
        elif found.is_tower_defence:
            dumped = dump_tower_defence(found, own)
        elif found.in_game_folder:
            everything = Problems()
            content = load_content(found, everything, to_run=False)
            own.add(*(one for one in everything.sorted() if _bears_on(one, found, content.files)))
            own.raise_errors()
            dumped = dump_own_file(found, content)
        else:
            dumped = _dump_tiled(found, own)
    own.raise_errors()
    problems.add(*own.sorted())
    return dumped


def _bears_on(problem: Problem, found: Located, files: Files) -> bool:
    """A scene is made of its patches, its prefabs and their components, so their mistakes are its own."""
    if problem.code in ("unknown-mod", "missing-mod", "old-mod", "mod-cycle"):
        return True
    starts = [found.file.rpartition(".")[0] + ".", *(() if found.sort == "game" else ("prefabs/", "components/"))]
    return any(
        problem.file.lower().startswith(layer.shown(start).lower()) for layer in files.layers for start in starts
    )


def _dump_tiled(found: Located, problems: Problems) -> dict[str, Any]:
    from tilewright.formats import tiled

    return tiled.dump(found.file, found.files, problems)


def _playtest_source(path: Path, game: Files) -> Source:
    """The path is tried as typed, then from the mods' and the game's folders. One in those is named from there."""
    if not path.exists():
        path = next((layer.root / path for layer in reversed(game.layers) if (layer.root / path).exists()), path)
    for layer in reversed(game.layers):
        if path.resolve().is_relative_to(layer.root):
            return layer.source(path.resolve().relative_to(layer.root).as_posix())
    return Files(Path(), confined=False).source(str(path))
