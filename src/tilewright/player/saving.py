"""A player's saves: where they are kept, what the window says of them, and the autosave."""

import os
from collections.abc import Callable
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from tilewright.core.outbox import Load, Request, Save
from tilewright.core.problems import ContentError, Problem
from tilewright.player.notices import Notices
from tilewright.player.progress import is_in_play
from tilewright.player.shelf import Shelf
from tilewright.player.user_files import UserFiles
from tilewright.project.locating import locate
from tilewright.timeline.recordings.file import SUFFIX
from tilewright.timeline.run import Run
from tilewright.timeline.saves import Saves, Slot

QUICK, AUTO, _LATEST = "quick", "auto", "latest"
_USUAL_SECONDS, _LEAST_SECONDS, _SECONDS_TO_RETRY = 60, 5, 0.25


def is_a_whole_game(run: Run) -> bool:
    """And not a stand-in around a lone file."""
    found = run.recipe and locate(run.recipe.path)
    return bool(found and (found.sort in ("game", "scene", "prefab") or (found.map_key and found.game)))


def load_at_start(run: Run, wanted: str, warn: Callable[[Problem], None]) -> None:
    """`wanted` is a file, one of the user's slots, or "latest". Raises ContentError."""
    saves = Saves(run, Shelf(run.world.content, UserFiles(warn)).saves_folder)
    if os.path.isfile(wanted) or wanted.lower().endswith(SUFFIX):
        warnings = saves.load_file(Path(wanted))
    else:
        is_a_slot = any(slot.name.casefold() == _LATEST for slot in saves.listed())
        warnings = saves.load("" if wanted.casefold() == _LATEST and not is_a_slot else wanted)
    run.on_request = None
    for warning in warnings:
        warn(warning)


class Saving:
    """With no `shelf`, saves last only until `close`. `on_load` is called once the player has loaded one."""

    def __init__(
        self,
        run: Run,
        shelf: Shelf | None,
        notices: Notices,
        warn: Callable[[Problem], None],
        on_load: Callable[[], None],
    ) -> None:
        self._run = run
        self._shelf = shelf
        self._notices = notices
        self._warn = warn
        self._on_load = on_load
        self._scratch = None if shelf else TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True)
        self._saves = Saves(run, shelf.saves_folder if shelf else Path(self._scratch.name if self._scratch else ""))
        self._saves.on_done = self._note_action
        self._auto_slot: str | None = None
        self._scene = run.world.scene
        self._seconds_unsaved = self._until_retry = 0.0
        self._has_failed_to_autosave = False

    def pass_invitations_to(self, ask: Callable[[Request], None]) -> None:
        self._saves.on_invitation = ask

    def listed(self) -> list[Slot]:
        return self._saves.listed()

    def count(self) -> None:
        self._saves.count()

    def save(self, slot: str) -> bool:
        try:
            self._write(slot)
        except ContentError as failure:
            self._complain("Not saved", failure.problems)
            return False
        self._notices.say("Saved" if self._shelf else "Saved, until you quit")
        return True

    def load(self, slot: Slot) -> None:
        try:
            warnings = self._saves.load_file(slot.path)
        except ContentError as failure:
            self._complain("Not loaded", failure.problems)
            return
        for warning in warnings:
            self._warn(warning)
        self._scene, self._seconds_unsaved = self._run.world.scene, 0
        self._notices.say(f"Loaded, but {warnings[0].message}" if warnings else "Loaded")
        self._on_load()

    def quick_load(self) -> None:
        if slot := next((one for one in self.listed() if one.name.casefold() == QUICK), None):
            self.load(slot)
        else:
            self._notices.say("There is no quick save yet")

    def pass_time(self, seconds: float) -> None:
        """Of live play. An autosave that is due waits for a moment that is worth going back to."""
        self._seconds_unsaved += seconds
        self._until_retry -= seconds
        is_new_scene = self._run.world.scene != self._scene
        if self._until_retry <= 0 and (is_new_scene or self._seconds_unsaved >= self._interval):
            self._until_retry = _SECONDS_TO_RETRY
            if self.autosave() and is_new_scene:
                self._notices.say("Autosaved")

    def autosave(self) -> bool:
        """Only after some seconds of play, so that a glance at a game leaves nothing behind."""
        if not (self._shelf and self._interval and self._seconds_unsaved >= min(_LEAST_SECONDS, self._interval)):
            return False
        if not is_in_play(self._run.world):
            return False
        self._scene, self._seconds_unsaved = self._run.world.scene, 0
        self._auto_slot = self._auto_slot or self._older_auto_slot()
        try:
            self._write(self._auto_slot)
        except ContentError as failure:
            if not self._has_failed_to_autosave:
                self._complain("Not autosaved", failure.problems)
            self._has_failed_to_autosave = True
            return False
        return True

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    @property
    def _interval(self) -> int:
        settings = self._run.world.content.settings
        return _USUAL_SECONDS * settings.saving if settings.autosave is None else settings.autosave

    def _older_auto_slot(self) -> str:
        """Launches take turns at two, so starting a new game never costs the last one. A damaged one is left alone."""
        slots = {slot.name: slot for slot in self.listed()}
        names = (f"{AUTO}-{number}" if number > 1 else AUTO for number in count(1))
        whole = (name for name in names if name not in slots or slots[name].head)
        return min(islice(whole, 2), key=lambda name: slots[name].written if name in slots else 0)

    def _write(self, slot: str) -> None:
        self._saves.save(slot)
        if self._shelf:
            self._shelf.note_origin()

    def _note_action(self, request: Request, problems: list[Problem]) -> None:
        """The problems are in the outbox too, and are printed from there."""
        if isinstance(request, Save) and problems:
            self._notices.say(f"Not saved: {problems[0].message}", is_bad=True)
        elif isinstance(request, Save) and self._shelf:
            self._shelf.note_origin()
        elif isinstance(request, Load) and self._run.world.tick != self._run.first_tick and problems:
            self._notices.say(f"Not loaded: {problems[0].message}", is_bad=True)
        elif isinstance(request, Load):
            self._scene, self._seconds_unsaved = self._run.world.scene, 0

    def _complain(self, what: str, problems: list[Problem]) -> None:
        self._notices.say(f"{what}: {problems[0].message}", is_bad=True)
        for problem in problems:
            self._warn(structs.replace(problem, severity="warning"))
