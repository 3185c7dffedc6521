"""Brings changed files into a running game, as a command, so that the run can still be repeated."""

from collections.abc import Iterable
from pathlib import Path

from tilewright.core.commands import Reload
from tilewright.core.content import Content
from tilewright.core.digest import digest_of
from tilewright.core.disk import current_disk
from tilewright.core.problems import ContentError, Problem, Problems, problem_at
from tilewright.core.source import whole_file
from tilewright.timeline.editions import Editions
from tilewright.timeline.run import Run


class Reloader:
    """Each reload runs one tick. If that fails, it is taken back, and the old content goes on."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._latest: tuple[Editions, Reload] | None = None

    def reload(self, paths: Iterable[Path] = ()) -> list[Problem]:
        """Returns the game's problems. It compares all that the game reads, so `paths` is not needed."""
        problems = self.read()
        return problems if any(one.severity == "error" for one in problems) else problems + self.catch_up()

    def read(self) -> list[Problem]:
        """Only reads the files. `catch_up` then brings them in."""
        run, problems = self._run, Problems()
        assert run.recipe, "a run that can be reloaded was opened from a path"
        try:
            content = run.recipe.load(problems)
        except ContentError:
            return problems.sorted()
        run.editions = run.editions or Editions(run.recipe, run.history.snapshots[0].content, {})
        if files := _changed_files(run.editions, content):
            self._latest = run.editions, Reload(0, files)
            run.editions.keep(self._latest[1], content)
        return problems.sorted()

    def announce(self) -> bool:
        """As `catch_up`, but it waits for whoever runs the next tick. Returns whether there is anything to reload."""
        run = self._run
        if not self._latest or self._latest[0] is not run.editions:
            return False
        if run.world.content.edition == digest_of(self._latest[1].files):
            return False
        run.branch_off()
        coming = run.log.get(run.world.tick + 1, ())
        run.log[run.world.tick + 1] = (*(one for one in coming if not isinstance(one, Reload)), self._latest[1])
        return True

    def catch_up(self) -> list[Problem]:
        """If the world is of older files than were last read, as it is after a rewind, reloads those."""
        run = self._run
        if not self.announce():
            return []
        waiting = run.log[run.world.tick + 1][:-1]
        try:
            run.step()
        except ContentError as failure:
            problems = failure.problems
        except Exception as failure:
            problems = [_cannot_carry_over(failure)]
        else:
            return []
        self._latest = None
        run.log[run.world.tick + 1] = waiting
        return problems


def _changed_files(editions: Editions, content: Content) -> tuple[tuple[str, bytes | None], ...]:
    """Every file that has ever differed from the run's start, as it now is. It adds to the originals."""
    then, now, root = editions.first.files.used(), content.files.used(), content.files.root
    files = {}
    for name in sorted(then.keys() | now.keys() | editions.originals.keys()):
        if name.lower().endswith(".playtest"):
            continue
        data = now.get(name) or _on_disk(root / name)
        # One that was found but never read may as well have been what it is now.
        original = then[name] if then.get(name) is not None else (data or b"") if name in then else None
        if name in editions.originals or data != original:
            editions.originals.setdefault(name, original)
            files[name] = data
    return tuple(files.items())


def _on_disk(path: Path) -> bytes | None:
    try:
        disk = current_disk()
        return (disk.laid(path) if disk.laid(path) is not None else path.read_bytes()) if disk.is_file(path) else None
    except OSError:
        return None


def _cannot_carry_over(failure: Exception) -> Problem:
    message = f"the running game does not fit the changed files ({type(failure).__name__}: {failure})"
    return problem_at(whole_file("game.json"), "error", "reload", message, "start the game again, or undo the change")
