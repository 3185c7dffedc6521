"""From a run to a recording of it, up to the tick that it is at."""

import os
from pathlib import Path

from tilewright import __version__
from tilewright.core import snapshot
from tilewright.core.problems import ContentError, Problem, problem_at
from tilewright.core.snapshot import SavedWorld
from tilewright.core.source import whole_file
from tilewright.core.world import World
from tilewright.project.templates import TEMPLATES
from tilewright.timeline.packing.packing import pack
from tilewright.timeline.recordings.file import FORMAT, Head, Recording, Whereabouts, write_file
from tilewright.timeline.recordings.journal import checkpoint_of
from tilewright.timeline.recordings.rules import rules_of
from tilewright.timeline.run import Run
from tilewright.timeline.state import outputs_of_game

_MOST_CHECKPOINTS, _MOST_IN_A_SAVE = 64, 4
_ENTITIES_IN_CHECKPOINTS = 100_000


def write_recording(run: Run, path: Path) -> None:
    """With the tick that failed, if one did. Raises ContentError if the file cannot be written."""
    write_file(path, *record(run, path.parent))


def problems_of(failure: Exception) -> list[Problem]:
    if isinstance(failure, ContentError):
        return [problem for problem in failure.args if isinstance(problem, Problem)]
    message = f"the engine failed with {type(failure).__name__}: {failure}"
    return [problem_at(whole_file("tilewright"), "error", "crash", message, "please report this, with the recording")]


def record(run: Run, folder: Path, slot: str = "") -> tuple[Head, Recording]:
    """For a file in `folder`. A save, which has a `slot`, is quicker to make, and has less to check a replay by."""
    world, first, recipe = run.world, run.history.snapshots[0], run.recipe
    past, name = run.branch.up_to(world.tick), world.content.settings.name
    past.log.pop(world.tick + 1, None)
    if failure := (run.failure if world.tick == run.last_tick and not slot else None):
        past.log[world.tick + 1] = run.failed_commands
    recording = Recording(
        name=first.content.settings.name,
        game=_whereabouts(recipe.path if recipe else first.content.files.root, folder),
        mods=[_whereabouts(mod, folder) for mod in (recipe.mods if recipe else ())],
        settings=list(recipe.settings if recipe else ()),
        hero=not recipe or recipe.hero,
        content=first.content.digest,
        rules=rules_of(first.content),
        seed=first.globals.seed,
        scene=first.globals.scene,
        first_tick=first.tick,
        last_tick=world.tick,
        start_state=run.start_state,
        commands=past.log,  # type: ignore[arg-type]
        originals=run.editions.originals if run.editions else {},
        checkpoints=_checkpoints(run, _MOST_IN_A_SAVE if slot else _MOST_CHECKPOINTS),
        journal={} if slot else past.journal,
        words=run.journalist.surveyor.words if run.journalist and not slot else {},
        state=pack(world),
        outputs=outputs_of_game(world),
        failure=problems_of(failure) if failure else [],
        chosen={tick: run.chosen[tick] for tick in past.log if tick in run.chosen},
    )
    return Head(FORMAT, __version__, name, world.scene, world.tick, world.clock // world.tick_rate, slot), recording


def _whereabouts(path: Path, folder: Path) -> Whereabouts:
    if not path.is_absolute():
        return Whereabouts(None, path.as_posix())
    if path.is_relative_to(templates := TEMPLATES.resolve()):
        return Whereabouts(None, None, path.relative_to(templates).as_posix())
    folder = folder.resolve()
    return Whereabouts(
        Path(os.path.relpath(path, folder)).as_posix() if path.drive == folder.drive else None, str(path)
    )


def _checkpoints(run: Run, most: int) -> dict[int, bytes]:
    """The first and the last tick, and snapshots between. Those of one save serve for the next."""
    world, known = run.world, run.branch.checkpoints
    most = min(most, _ENTITIES_IN_CHECKPOINTS // max(1, world.entities.count))
    if not most:
        return {world.tick: checkpoint_of(world, with_cells=False)}
    earlier, every = [saved for saved in run.history.snapshots if saved.tick < world.tick], 1
    while len(earlier) > every * most:
        every *= 2
    chosen = {saved.tick: known.get(saved.tick) or checkpoint_at(saved) for saved in earlier[::every]}
    run.branch.checkpoints = chosen
    return chosen | {world.tick: checkpoint_of(world)}


def checkpoint_at(saved: SavedWorld) -> bytes:
    world = World(saved.content, saved.globals.seed)
    snapshot.restore(world, saved)
    return checkpoint_of(world)
