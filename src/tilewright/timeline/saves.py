"""A game's save slots, and the actions that only a run can do: Save, Load and Rewind."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tilewright.core.commands import CountSaves, Recall
from tilewright.core.digest import digest_of
from tilewright.core.outbox import Load, Notice, Request, Rewind, Save
from tilewright.core.problems import ContentError, Problem, error, problem_at, quote, suggest
from tilewright.core.source import whole_file
from tilewright.modules.wiring.members import SAVES
from tilewright.timeline.recordings.file import SUFFIX, Head, decoded, encoded, read_file, read_head, write_file
from tilewright.timeline.recordings.opening import world_of
from tilewright.timeline.recordings.writing import record
from tilewright.timeline.run import Run

_MOST_SLOTS = 1_000
_LONGEST_NAME = 100


class Slot(Struct, frozen=True):
    """`written` is in seconds since 1970. One that cannot be opened has a `problem` and no `head`."""

    name: str
    path: Path
    written: float
    head: Head | None
    problem: Problem | None = None


class Saves:
    """With no folder the saves last only as long as it does, so that a run without a window is always the same."""

    def __init__(self, run: Run, folder: Path | None = None) -> None:
        self.on_done: Callable[[Request, list[Problem]], None] | None = None
        """Told of each action that it has obeyed, or tried to."""
        self.on_invitation: Callable[[Request], None] | None = None
        """Obeys Host and Join."""
        self._run = run
        self._folder = folder
        self._in_memory: dict[str, bytes] = {}
        run.on_request = self.obey
        self.count()

    def save(self, slot: str) -> None:
        """The world as it stands. Raises ContentError, and then the slot's old save is still there."""
        slot = slot.strip()[:_LONGEST_NAME] or "quick"
        if len(names := self._file_names()) >= _MOST_SLOTS and _file_name(slot) not in names:
            message = f"there are {_MOST_SLOTS:,} saves, which is the limit"
            raise error(whole_file(str(self._folder)), "limit", message, "save over one, or delete some")
        head, recording = record(self._run, self._folder or Path(), slot=slot)
        if self._folder:
            write_file(self._folder / _file_name(slot), head, recording)
        else:
            self._in_memory.pop(_file_name(slot), None)
            self._in_memory[_file_name(slot)] = encoded(head, recording)
        self.count()

    def load(self, slot: str = "") -> list[Problem]:
        """With no slot, the latest that is whole. Returns warnings. Raises ContentError, and then nothing changes."""
        name = _file_name(slot.strip()[:_LONGEST_NAME]) if slot.strip() else self._latest()
        if name not in self._file_names():
            message = f"there is no save {quote(slot)}" if slot else "there is no save to load"
            hint = suggest(slot, [one.name for one in self.listed()], 'save first; "Game.Saves" counts the saves')
            raise error(whole_file(slot or "saves"), "no-save", message, hint)
        if self._folder:
            return self.load_file(self._folder / name)
        return self._go_on_from(decoded(self._in_memory[name], slot)[1].state, slot)

    def load_file(self, path: Path) -> list[Problem]:
        """Any recording is a save of its last tick."""
        return self._go_on_from(read_file(path)[1].state, str(path))

    def listed(self) -> list[Slot]:
        """Those in the folder, latest first."""
        slots = []
        for path in (self._folder / name for name in self._file_names()) if self._folder else ():
            with suppress(OSError):
                try:
                    head = read_head(path)
                    slots.append(Slot(head.slot or path.stem, path, path.stat().st_mtime, head))
                except ContentError as failure:
                    slots.append(Slot(path.stem, path, path.stat().st_mtime, None, failure.problems[0]))
        return sorted(slots, key=lambda slot: -slot.written)

    def count(self) -> None:
        """Tells the game how many there are, unless it knows, or is showing its past."""
        run, count = self._run, len(self._file_names())
        coming = (one.count for one in reversed(run.log.get(run.world.tick + 1, ())) if isinstance(one, CountSaves))
        if run.world.tick == run.last_tick and next(coming, run.world.notes.get(SAVES, 0)) != count:
            run.issue(CountSaves(0, count))

    def obey(self, request: Request) -> None:
        """What goes wrong is a warning: the game goes on."""
        run, problems = self._run, []
        try:
            if isinstance(request, Save):
                self.save(request.slot)
            elif isinstance(request, Load):
                problems = self.load(request.slot)
            elif isinstance(request, Rewind):
                run.rewind(max(run.first_tick, min(run.world.tick, request.tick - request.ticks)))
                self.count()
            elif self.on_invitation:
                self.on_invitation(request)
            else:
                hint = "with none, use `tilewright host` and `tilewright join`"
                raise error(request.cause, "no-window", "Host and Join work only in the window", hint)
        except ContentError as failure:
            problems = [problem_at(request.cause, "warning", *_told(one)) for one in failure.problems]
        notices = [Notice(run.world.tick, problem) for problem in problems]
        run.notices.extend(notices)
        run.world.outbox.extend(notices)
        if self.on_done:
            self.on_done(request, problems)

    def _go_on_from(self, state: bytes, name: str) -> list[Problem]:
        """Stored variables belong to the player, and not to the save."""
        run, content, warnings = self._run, self._run.world.content, list[Problem]()
        stored = {variable: run.world.variables[variable] for variable in content.settings.stored}
        run.begin_from(world_of(state, content, name, warnings), state)
        for variable, value in stored.items():
            if run.world.variables[variable] != value:
                run.issue(Recall(1, variable, value))
        run.let_go()
        self.count()
        return warnings

    def _file_names(self) -> list[str]:
        return [path.name for path in self._folder.glob(f"[!.]*{SUFFIX}")] if self._folder else list(self._in_memory)

    def _latest(self) -> str:
        whole = (slot.path.name for slot in self.listed() if slot.head)
        return next(whole if self._folder else reversed(self._in_memory), "")


def _told(problem: Problem) -> tuple[str, str, str]:
    return (
        problem.code,
        problem.message if problem.code in ("no-save", "no-window") else f"{problem.file}: {problem.message}",
        problem.help,
    )


def _file_name(slot: str) -> str:
    """Safe on any file system, whatever a game calls its slots. Letter case does not matter."""
    slot = slot.casefold()
    if re.fullmatch(r"[a-z0-9_-]{1,32}", slot) and not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", slot):
        return slot + SUFFIX
    return f"{'-'.join(re.findall('[a-z0-9]+', slot))[:32]}~{digest_of(slot) >> 32:08x}{SUFFIX}"
