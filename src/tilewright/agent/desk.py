"""What the server keeps between calls: one game folder, and at most one run of it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from msgspec import structs

from tilewright.agent.answers import MOST_PROBLEMS, Edited, findings
from tilewright.core.content import Content
from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problem, Refused, quote
from tilewright.project.documents import document_named
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.workspace import Workspace, new_problems
from tilewright.timeline.branch import Branch
from tilewright.timeline.reloading import Reloader
from tilewright.timeline.run import Run
from tilewright.timeline.staging import lone_checker, open_workspace

_CHECKED_ALONE = (".lua", ".lvl", ".props", ".sects", ".tmx", ".tmj", ".tsx", ".tsj")
_PYTHON = (".py", ".pyc", ".pyd", ".pyw", ".so", ".pth")


class Change:
    """Its drafts are one step of undo. `answer` is there once it is saved."""

    answer: Edited

    def __init__(self, workspace: Workspace, label: str) -> None:
        self._workspace, self._label = workspace, label
        self.note = ""

    def draft(self) -> AbstractContextManager[Draft]:
        return self._workspace.editing(self._label, merges=self)


class Desk:
    """Every edit is saved at once, and every call begins by taking in what others have saved."""

    def __init__(self, root: Path, trust: bool) -> None:
        self.root, self.trust = root.resolve(), trust
        self.running: Run | None = None
        self.report: Callable[[int, int | None], None] = lambda done, total: None
        """Of the call at hand. It raises if that has been cancelled."""
        self._workspace: Workspace | None = None
        self._reloader: Reloader | None = None
        self._run_version = 0
        self._branches: list[Branch] = []

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None:
            if not document_named("game", Files(self.root)):
                raise Refused("not-a-game", "the folder has no game yet", "call project_new")
            self._workspace = open_workspace(self.root, trust=self.trust)
            if self._workspace.root != self.root:
                self._workspace = None
                raise Refused("not-a-game", "this folder is a mod of another game", "serve that game's folder")
        return self._workspace

    @property
    def content(self) -> Content:
        """As much as can be read."""
        if (loaded := self.workspace.loaded).content is None:
            raise ContentError(*loaded.problems)
        return loaded.content

    @property
    def run(self) -> Run:
        if self.running is None:
            raise Refused("not-playing", "no game is running", "call play_start")
        return self.running

    @property
    def is_run_current(self) -> bool:
        """Whether the world is of the files as they now are."""
        used = self.run.world.content.files.used()
        return all(data is None or self.workspace.data(name) == data for name, data in used.items())

    def look_outside(self) -> None:
        if self._workspace:
            self._workspace.refresh()

    def file_named(self, path: str) -> str:
        """Raises Refused for one that is not the assistant's to touch."""
        name = self.workspace.name_of(path)
        real = (self.root / name).resolve().relative_to(self.root)
        if any(part.startswith(".") for part in (*Path(name).parts, *real.parts)):
            raise Refused("hidden-file", f"{quote(name)} is hidden, so it is no part of the game", "choose another")
        return name

    @contextmanager
    def change(self, label: str, force: bool = False) -> Iterator[Change]:
        """It is checked and saved as the block ends. If anything is raised, the files are as they were."""
        workspace, change = self.workspace, Change(self.workspace, label)
        loaded, undone = workspace.loaded, list(workspace.undone)
        try:
            yield change
            new = self._new_problems(loaded.problems)
            # A misspelt key is only a warning in a file, but nobody means to write one.
            if (faults := [one for one in new if one.severity == "error" or one.code == "unknown-key"]) and not force:
                hint = "mend that and try again, or give force to make the edit anyway"
                refusal = Problem("", 0, 0, "error", "refused", "Nothing was changed.", hint)
                raise ContentError(*faults[:MOST_PROBLEMS], refusal)
            change.answer = self._saved(new, change.note)
        except BaseException:
            if workspace.done and workspace.done[-1].merges is change:
                workspace.take(workspace.done.pop().before)
                workspace.undone[:] = undone
                self._put_back(workspace)
            raise

    def retrace(self, *, forward: bool) -> Edited:
        workspace = self.workspace
        before, (there, back) = workspace.loaded.problems, (workspace.redo, workspace.undo)[:: 1 if forward else -1]
        label = there()
        try:
            return self._saved(self._new_problems(before), f"{'Redid' if forward else 'Undid'}: {label}.")
        except Refused:
            back()
            self._put_back(workspace)
            raise

    def begin(self, run: Run) -> None:
        self.running, self._reloader, self._run_version, self._branches = run, Reloader(run), self.workspace.version, []

    def prepare_tick(self) -> None:
        """Edits come in with the next tick, since time moves only when asked. Raises ContentError for their errors."""
        assert self._reloader, "there is a run"
        if self._run_version != self.workspace.version:
            if errors := [one for one in self._reloader.read() if one.severity == "error"]:
                raise ContentError(*errors)
            self._run_version = self.workspace.version
        self._reloader.announce()

    def branches(self) -> dict[int, Branch]:
        """By numbers that last as long as the run. The one that is being played is among them."""
        alive = [*self.run.branches, self.run.branch]
        self._branches += [one for one in alive if one not in self._branches]
        return {self._branches.index(one) + 1: one for one in alive}

    def _new_problems(self, before: list[Problem]) -> list[Problem]:
        loaded, workspace = self.workspace.loaded, self.workspace
        used = loaded.content.files.used() if loaded.content else {}
        alone = [
            name
            for name, data in workspace.unsaved.items()
            if data is not None and name.lower().endswith(_CHECKED_ALONE) and not used.get(name)
        ]
        found = new_problems(before, loaded.problems) + [
            one for name in alone for one in lone_checker(workspace, name)()
        ]
        return sorted((structs.replace(one, excerpt="") for one in found), key=lambda one: one.severity)

    def _saved(self, new: list[Problem], note: str) -> Edited:
        for name in self.workspace.unsaved:
            # An editor or a game that trusts this folder would run it.
            if not self.trust and (self.root / self.file_named(name)).resolve().name.lower().rstrip(". ").endswith(
                _PYTHON
            ):
                raise Refused(
                    "untrusted",
                    f"{quote(name)} is Python, which this server may not write",
                    "use a Lua script, or ask the user to start the server with --trust",
                )
        files = self.workspace.save()
        if self.running and files:
            note = f"{note} The running game takes this in with its next tick.".strip()
        return Edited(files, findings(new), max(0, len(new) - MOST_PROBLEMS), note)

    def _put_back(self, workspace: Workspace) -> None:
        """Whatever a save that failed half way had written."""
        for name in workspace.clashes():
            workspace.settle(name, keep_mine=False)
        workspace.save()
