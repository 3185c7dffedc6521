"""A game folder as someone edits it: unsaved changes laid over the disk, with undo."""

import os
import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from msgspec import Struct

from tilewright.core import limits
from tilewright.core.content import Content, Ledger, Mention
from tilewright.core.disk import Disk, laid_over_disk
from tilewright.core.files import folded
from tilewright.core.problems import ContentError, Problem, Problems, Refused, quote, suggest
from tilewright.core.source import Node, Source
from tilewright.formats import jsonc
from tilewright.project.checking import check_content
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.line_merging import merged_lines
from tilewright.project.locating import Located, load_content, locate
from tilewright.project.user_folders import write_atomically

Changes = dict[str, bytes | None]
"""By a file's path from the game's folder. None is a file that is not there."""


class Loaded(Struct, frozen=True):
    """With errors, `content` is as much as could be read, and may not run."""

    content: Content | None
    problems: list[Problem]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


class Step(Struct, frozen=True):
    label: str
    before: Changes
    after: Changes
    merges: object = None


class Workspace:
    """`check_further` reports on what loading does not read, such as playtests."""

    def __init__(
        self,
        path: Path,
        mods: Sequence[Path] = (),
        *,
        trust: bool = False,
        check_further: Callable[[Located, Content, Problems], None] | None = None,
    ) -> None:
        self.found = locate(path, mods, trust=trust)
        self.root = self.found.files.root
        self.path = self.root if self.found.in_game_folder and not self.found.extras.opened_by else path.resolve()
        """What is loaded: the game's folder, or a lone file."""
        self.mods, self.trust = tuple(mods), trust
        self.unsaved: Changes = {}
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.version = 0
        """Grows whenever any file changes, here or outside."""
        self._check_further = check_further
        self._seen: Changes = {}
        """The disk, as it was last read or written here."""
        self._loaded: Loaded | None = None
        self._parsed: dict[str, tuple[bytes | None, Node]] = {}
        self._listed = self._listing()

    def name_of(self, written: str | Path) -> str:
        """As it is spelt on disk, if it is there. Raises Refused if it leads outside the folder, even by a link."""
        name = posixpath.normpath(str(written).replace("\\", "/"))
        if "\0" not in name and os.path.isabs(name) and Path(name).is_relative_to(self.root):
            name = Path(name).relative_to(self.root).as_posix()
        if name not in self._listed and name not in self.unsaved:
            name = next((one for one in self.names() if folded(one) == folded(name)), name)
        is_plain = "\0" not in name and name.split("/")[0] not in ("", ".", "..") and name[1:2] != ":"
        if not (is_plain and Path(os.path.realpath(self.root / name)).is_relative_to(self.root)):
            message = f"{quote(str(written))} is not a file inside the game's folder"
            raise Refused("outside-folder", message, 'give its path from there, such as "scenes/Main.json"')
        return name

    def names(self) -> list[str]:
        """Of all its files, saved or not, but for hidden ones."""
        return sorted(name for name in self._listed | self.unsaved.keys() if self.unsaved.get(name, b"") is not None)

    def hint(self, name: str) -> str:
        return suggest(name, self.names(), "check its path")

    def data(self, name: str) -> bytes | None:
        """None if there is no such file."""
        name = self.name_of(name)
        if name in self.unsaved:
            return self.unsaved[name]
        if name not in self._seen:
            self._seen[name] = self._on_disk(name)
        return self._seen[name]

    def text(self, name: str) -> str:
        """With its own line ends. Raises Refused if there is no such file."""
        return Draft(self).text(name)

    def parsed(self, name: str) -> Node:
        """A JSON file. Raises ContentError or Refused. Do not change it."""
        data, known = self.data(name), self._parsed.get(name)
        if not known or known[0] is not data:
            known = self._parsed[name] = data, jsonc.parse(Source(name, self.text(name)), Problems())
        return known[1]

    def laid_over(self) -> AbstractContextManager[None]:
        """Whatever is loaded inside this sees the unsaved changes."""
        return laid_over_disk({self.root / name: data for name, data in self.unsaved.items()})

    @property
    def loaded(self) -> Loaded:
        """Loaded again when it is first asked for after a change."""
        self._loaded = self._loaded or self.load(self.unsaved)
        return self._loaded

    def accept(self, version: int, loaded: Loaded) -> None:
        """What another thread has loaded, unless a file has changed since that `version`."""
        if version == self.version:
            self._loaded = loaded

    def load(self, changes: Changes, mentions: list[Mention] | None = None) -> Loaded:
        """The disk with these changes. It alters nothing, so it may run in another thread. It fills `mentions`."""
        problems, content = Problems(), None
        with laid_over_disk({self.root / name: data for name, data in changes.items()}), problems.collecting():
            found = locate(self.path, self.mods, trust=self.trust)
            content = load_content(found, problems, to_run=False)
            if mentions is not None:
                check_content(content, Problems(), Ledger(mentions=mentions))
            if self._check_further:
                self._check_further(found, content, problems)
        return Loaded(content, problems.sorted())

    @contextmanager
    def editing(self, label: str, *, strict: bool = False, merges: object = None) -> Iterator[Draft]:
        """One step of undo, or none if it raises. With `strict`, a new error raises ContentError and nothing changes.

        Steps in a row that have the same `merges` are undone as one, as when typing or dragging.
        """
        draft = Draft(self)
        yield draft
        if not (after := draft.changes()):
            return
        loaded = self.load(self.unsaved | after) if strict else None
        if loaded and (errors := new_problems(self.loaded.errors, loaded.errors)):
            raise ContentError(*errors)
        step = Step(label, {name: self.data(name) for name in after}, after, merges)
        if merges is not None and self.done and not self.undone and self.done[-1].merges == merges:
            last = self.done.pop()
            step = Step(label, step.before | last.before, last.after | after, merges)
        self.done.append(step)
        self.undone.clear()
        self.take(after)
        self._loaded = loaded

    def undo(self) -> str:
        """Returns the step's label. Raises Refused if there is none, or if it would undo someone else's change too."""
        return self._retrace(self.done, self.undone, "undo")

    def redo(self) -> str:
        return self._retrace(self.undone, self.done, "redo")

    def save(self) -> list[str]:
        """Returns the files written. Raises Refused, before it writes any, if one has changed outside meanwhile."""
        if clashes := self.clashes():
            message = f"{quote(clashes[0])} was changed by something else, and is not written over"
            raise Refused("clash", message, "choose which of the two to keep")
        names = sorted(self.unsaved, key=lambda name: self.unsaved[name] is None)
        for name in names:
            path, data = Path(os.path.realpath(self.root / self.name_of(name))), self.unsaved[name]
            try:
                (self.root / name).unlink(missing_ok=True) if data is None else write_atomically(path, data)
            except OSError as failure:
                message = f"{quote(name)} cannot be written ({failure.strerror})"
                raise Refused("unwritable", message, "the changes are still here: mend that and save again") from None
            self._seen[name] = self.unsaved.pop(name)
            (self._listed.discard if data is None else self._listed.add)(name)
        return names

    def clashes(self) -> list[str]:
        """Unsaved files that have also changed on the disk."""
        return [name for name, data in self.unsaved.items() if self._on_disk(name) not in (self._seen[name], data)]

    def settle(self, name: str, *, keep_mine: bool) -> None:
        """Ends a clash. Taking the disk's can be undone."""
        mine, self._seen[name] = self.unsaved[name], self._on_disk(name)
        if not keep_mine:
            self.done.append(Step(f"Reload {name}", {name: mine}, {name: self._seen[name]}))
            self.undone.clear()
            self.take({name: self._seen[name]})

    def refresh(self) -> list[str]:
        """Takes in what has changed outside, but for clashes. Returns those files."""
        listed, content = self._listing(), self._loaded and self._loaded.content
        used = content.files.used() if content else {}
        known = {name: data for name, data in used.items() if data is not None} | self._seen
        changed = (listed ^ self._listed) | {name for name, data in known.items() if self._on_disk(name) != data}
        same = {name for name, data in self.unsaved.items() if name in changed and self._on_disk(name) == data}
        changed -= self.unsaved.keys()
        for name in changed | same:
            self._seen.pop(name, None)
            self.unsaved.pop(name, None)
        self._listed = listed
        if changed:
            self.version, self._loaded = self.version + 1, None
        return sorted(changed)

    def take(self, changes: Changes, seen: Changes | None = None) -> None:
        """With no step of undo. `seen` is the disk as it was when these were made, if that was in an earlier launch."""
        for name, data in changes.items():
            self.data(name)
            self._seen[name] = seen[name] if seen else self._seen[name]
            self.unsaved[name] = data
            if data == self._seen[name]:
                del self.unsaved[name]
        self.version, self._loaded = self.version + 1, None

    def seen(self) -> Changes:
        """The unsaved files as the disk had them."""
        return {name: self._seen[name] for name in self.unsaved}

    def _retrace(self, source: list[Step], target: list[Step], verb: str) -> str:
        if not source:
            raise Refused("nothing", f"there is nothing to {verb}", "make an edit first")
        step = source[-1]
        expected, wanted = (step.after, step.before) if source is self.done else (step.before, step.after)
        self.take({name: _retraced(name, self.data(name), expected[name], wanted[name], verb) for name in wanted})
        target.append(source.pop())
        return step.label

    def _listing(self) -> set[str]:
        if not self.found.in_game_folder and self.found.sort == "map":
            return {self.found.file}  # its folder may be all of the user's files
        paths = Disk({}).files_under(self.root)
        inside = (
            path for path in paths if not path.is_symlink() or Path(os.path.realpath(path)).is_relative_to(self.root)
        )
        return {path.relative_to(self.root).as_posix() for path in inside}

    def _on_disk(self, name: str) -> bytes | None:
        path = self.root / name
        try:
            if path.is_file() and path.stat().st_size > limits.FILE_BYTES:
                raise Refused("limit", f"{quote(name)} is past the limit of 64 MB for a file", "make it smaller")
            return path.read_bytes() if path.is_file() else None
        except OSError:
            return None


def new_problems(before: Sequence[Problem], after: Sequence[Problem]) -> list[Problem]:
    """One that has only moved to another line is not new."""
    known, new = Counter((one.file, one.code, one.message) for one in before), []
    for one in after:
        known[one.file, one.code, one.message] -= 1
        if known[one.file, one.code, one.message] < 0:
            new.append(one)
    return new


def _retraced(name: str, now: bytes | None, expected: bytes | None, wanted: bytes | None, verb: str) -> bytes | None:
    if now == expected:
        return wanted
    if None not in (now, expected, wanted) and (merged := merged_lines(expected or b"", now or b"", wanted or b"")):
        return merged
    message = f"those lines of {quote(name)} have been changed by something else since, so they are left"
    raise Refused("clash", message, f"{verb} it by hand")
