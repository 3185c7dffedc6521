"""The Python API, for tests and tools."""

import json
from collections import deque
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright.core import limits
from tilewright.core.problems import ContentError, Problem, Problems, error
from tilewright.core.snapshot import world_hash
from tilewright.core.source import Source, typed_text
from tilewright.core.world import World
from tilewright.modules.sprites.framing import Framing
from tilewright.modules.wiring.references import find_one
from tilewright.project.overrides import Setting
from tilewright.timeline.opening import check_path, open_playtest, open_run
from tilewright.timeline.playtests import play_steps, require_control
from tilewright.timeline.reading import value_of, values_of
from tilewright.timeline.run import Bookmark, Run
from tilewright.timeline.state import entity_state, state_of

if TYPE_CHECKING:
    from PIL.Image import Image

    from tilewright.paint.studio import Studio

__all__ = ["ContentError", "Game", "Problem", "Snapshot", "check", "load"]


class Snapshot:
    """A game as it stood at `tick`. It never changes, and can be restored any number of times."""

    def __init__(self, bookmark: Bookmark) -> None:
        self._bookmark = bookmark
        self.tick: int = bookmark.now.tick


class Game:
    """A running game, made by `load`. Time passes only when you ask. Games share nothing."""

    def __init__(self, run: Run, warnings: list[Problem]) -> None:
        self._run = run
        self._warnings = warnings
        self._studio: tuple[World, Studio] | None = None

    @property
    def _world(self) -> World:
        return self._run.world

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return self._world.tick

    @property
    def hash(self) -> str:
        """Sixteen hex digits that stand for the whole simulation."""
        return world_hash(self._world)

    @property
    def warnings(self) -> list[Problem]:
        """Those from loading and from `play`, then those that arose as it ran."""
        return self._warnings + [notice.problem for notice in self._run.notices]

    def step(self, ticks: int = 1) -> None:
        """Runs some ticks."""
        if ticks < 0:
            raise ValueError(f"cannot step {ticks} ticks; use rewind to go back")
        for _ in range(ticks):
            self._run.step()

    def press(self, control: str, ticks: int = 1, *, player: int = 1) -> None:
        """Runs some ticks with a control held, then lets go of it."""
        if ticks < 1 or not 1 <= player <= limits.PLAYERS:
            raise ValueError(f"ticks must be 1 or more, and player from 1 to {limits.PLAYERS}")
        self._run.hold(player, require_control(typed_text("control", control), self._world.content), ticks)
        self.step(ticks)

    def play(self, lines: str) -> None:
        """Runs playtest steps. Raises ContentError if one is wrong or an expectation fails."""
        problems, source = Problems(), Source("lines", lines)
        playtest = open_playtest(source, self._world.content, problems, self._world.scene)
        problems.raise_errors()
        if playtest.scene or playtest.seed is not None:
            span = typed_text("lines", lines).span
            raise error(span, "syntax", "a game that has started cannot take a scene or a seed", "give them to load()")
        self._warnings += problems.sorted()
        deque(play_steps(playtest, self._run), maxlen=0)

    def read(self, expression: str) -> float | bool | str | None:
        """The value of an expression, such as "Dungeon.Floor" or "count(@Gold)"."""
        return value_of(self._world, expression)

    def read_each(self, expression: str) -> list[float | bool | str | None]:
        """Its value for each entity that it names, oldest first: "@Rat.X" gives every rat's."""
        return values_of(self._world, expression)

    def entity(self, reference: str) -> dict[str, Any]:
        """The one entity that a name, a `Parent/Child` or an `@tag` means, as `run --json` prints it."""
        return entity_state(self._world, find_one(typed_text("reference", reference), self._world))

    def state(self) -> dict[str, Any]:
        """What `run --json` prints."""
        return state_of(self._run)

    def snapshot(self) -> Snapshot:
        """The game as it stands."""
        return Snapshot(self._run.bookmark())

    def restore(self, snapshot: Snapshot) -> None:
        """Goes to a snapshot of this game, or of another that was loaded from the same files."""
        if snapshot._bookmark.now.content.digest != self._world.content.digest:
            raise ValueError("this snapshot is of another game, or its files have changed since")
        self._run.go_to(snapshot._bookmark)

    def rewind(self, tick: int) -> None:
        """Goes back to the end of an earlier tick, and forgets what came after."""
        if not self._run.first_tick <= tick <= self.tick:
            raise ValueError(f"cannot rewind to tick {tick}: the game is at tick {self.tick}")
        self._run.rewind(tick)

    def record(self, path: str | PathLike[str]) -> None:
        """Writes a recording of the game so far. Raises ContentError if the file cannot be written."""
        from tilewright.timeline.recordings.writing import write_recording

        write_recording(self._run, Path(path))

    def picture(self, *, size: tuple[int, int] | None = None, whole: bool = False) -> "Image":
        """The view as an RGBA Pillow image, one pixel to a pixel. With `whole`, the entire map."""
        from tilewright.paint.export import as_image
        from tilewright.paint.studio import Studio

        if size and whole:
            raise ValueError("a whole map has its own size")
        if size and not 1 <= min(size) <= max(size) <= limits.IMAGE_SIDE:
            raise ValueError(f"a picture's sides must be from 1 to {limits.IMAGE_SIDE:,} pixels")
        if not self._studio or self._studio[0] is not self._world:
            self._studio = self._world, Studio(self._world)
        return as_image(self._studio[1].paint(Framing(size=size, whole=whole)))


def load(
    path: str | PathLike[str],
    *,
    scene: str | None = None,
    seed: int = 1,
    set: Mapping[str, Any] | None = None,
    mods: Iterable[str | PathLike[str]] = (),
    trust: bool = False,
) -> Game:
    """A game folder or a Tiled map, at tick 0. `set` is like `--set`: {"Dungeon.DungeonGenerator.seed": 7}.

    `mods` are folders, like `--mod`. With `trust` the game's own Python runs, this once.
    Raises ContentError, with every problem, if the files have an error.
    """
    if abs(seed) > limits.SEED:
        raise ValueError(f"a seed must be within {limits.SEED} of 0")
    settings = [Setting(f"{key}={json.dumps(value, ensure_ascii=False)}") for key, value in (set or {}).items()]
    opened = open_run(Path(path), scene=scene, seed=seed, settings=settings, mods=_folders(mods), trust=trust)
    if opened.playtest:
        raise ValueError("load the game's folder, and give the playtest's steps to Game.play")
    return Game(opened.run, opened.warnings)


def check(path: str | PathLike[str], *, mods: Iterable[str | PathLike[str]] = (), trust: bool = False) -> list[Problem]:
    """Every problem of a game folder or a lone file, as `tilewright check` lists them."""
    return check_path(Path(path), _folders(mods), trust=trust)


def _folders(mods: Iterable[str | PathLike[str]]) -> list[Path]:
    return [Path(mods)] if isinstance(mods, str | PathLike) else [Path(mod) for mod in mods]
