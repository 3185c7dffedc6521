"""Writes a recording as a playtest, and runs that to see that it ends as the recording does."""

import os
import shlex
from collections import deque
from pathlib import Path

import msgspec
from msgspec import Struct

from tilewright.core.commands import Reload
from tilewright.core.files import Files
from tilewright.core.problems import Problem, Problems, error, problem_at
from tilewright.core.snapshot import world_hash
from tilewright.core.source import Source, whole_file
from tilewright.core.world import World
from tilewright.formats.playtest import read_playtest
from tilewright.project.user_folders import write_atomically
from tilewright.timeline.differences import differences, facts_of
from tilewright.timeline.opening import open_playtest, start
from tilewright.timeline.playtests import play_steps
from tilewright.timeline.recordings.expecting import expectations
from tilewright.timeline.recordings.file import damaged
from tilewright.timeline.recordings.journal import Checkpoint
from tilewright.timeline.recordings.opening import Replay
from tilewright.timeline.recordings.phrasing import phrased
from tilewright.timeline.recordings.spelling import comment, quoted
from tilewright.timeline.recordings.transcribing import Transcript
from tilewright.timeline.recordings.writing import problems_of

_MOST_NAMED = 4


class Exported(Struct, frozen=True):
    """It is faithful if it ends with the recording's last hash, and fails where that did."""

    steps: int
    is_faithful: bool
    warnings: list[Problem]


def is_playtest(path: Path) -> bool:
    problems = Problems()
    with problems.collecting():
        read_playtest(Files(Path(), confined=False).source(str(path)), problems)
    return not problems.errors


def export_playtest(replay: Replay, path: Path) -> Exported:
    """Raises ContentError, and then writes nothing."""
    source, exported = playtest_of(replay, path)
    try:
        write_atomically(path, source.text)
    except OSError as trouble:
        message = f"the file cannot be written ({trouble.strerror})"
        raise error(whole_file(str(path)), "unwritable", message, "see that its folder is writable") from None
    return exported


def playtest_of(replay: Replay, path: Path) -> tuple[Source, Exported]:
    """The text that it would have at that path. Raises ContentError."""
    _refuse_what_has_no_steps(replay)
    recording, transcript = replay.recording, Transcript(replay)
    steps = phrased(transcript.beats, transcript.last_tick)
    lines = [*_heading(replay, path), *map(str, steps), ""]
    if failure := recording.failure or transcript.failure:
        lines.append(comment(f"Tick {transcript.last_tick:,} fails: {failure[0].message}"))
    else:
        lines += expectations(transcript.run.world, replay.head.scene, recording.outputs, transcript.first_outputs)
    source = Source(str(path), "\n".join(lines) + "\n")
    warnings = _checked(replay, source)
    return source, Exported(sum(bool(line.verb) for line in steps), not warnings and replay.same_rules, warnings)


def _refuse_what_has_no_steps(replay: Replay) -> None:
    recording, span = replay.recording, whole_file(replay.name)
    if recording.start_state:
        message = f"it goes on from a save that was loaded at tick {recording.first_tick:,}, and a playtest cannot"
        hint = (
            "write that save as a playtest instead, or record a run that loads none; --verify tests this one as it is"
        )
        raise error(span, "not-a-playtest", message, hint)
    for tick, commands in sorted(recording.commands.items()):
        if any(isinstance(command, Reload) for command in commands):
            message = f"the game's files were reloaded at tick {tick:,}, and a playtest cannot change them"
            hint = "record it again without saving a file on the way; --verify tests this one as it is"
            raise error(span, "not-a-playtest", message, hint)


def _heading(replay: Replay, path: Path) -> list[str]:
    recording, recipe = replay.recording, replay.run.recipe
    lines = [comment(f"{recording.name}, as played in {Path(replay.name).name}.")]
    if recipe and (recipe.mods or recipe.settings or not any(recipe.path.glob("game.json*"))):
        folder = path.resolve().parent
        words = ["tilewright", "run", _way(recipe.path, folder), "--playtest", path.name]
        words += [word for mod in recipe.mods for word in ("--mod", _way(mod, folder))]
        words += [word for setting in recipe.settings for word in ("--set", setting)]
        lines += [comment("It needs the same options. From this folder:"), comment(f"  {shlex.join(words)}")]
    scene = recording.scene if recording.scene.isidentifier() else quoted(recording.scene)
    return [*lines, f"scene {scene}", f"seed {recording.seed}", ""]


def _way(place: Path, folder: Path) -> str:
    is_reachable = place.is_absolute() and place.drive == folder.drive
    return Path(os.path.relpath(place, folder) if is_reachable else place).as_posix()


def _checked(replay: Replay, source: Source) -> list[Problem]:
    """Warnings of how the playtest falls short."""
    recording, content, problems = replay.recording, replay.run.world.content, Problems()
    playtest, failure = open_playtest(source, content, problems), []
    run = start(content, playtest)
    try:
        problems.raise_errors()
        deque(play_steps(playtest, run), 0)
    except Exception as stop:
        failure = [one for one in problems_of(stop) if one.severity == "error"]
    world, expected = run.world, [one.code for one in recording.failure if one.severity == "error"]
    if failure and (world.tick != recording.last_tick or [one.code for one in failure] != expected):
        first = failure[0]
        return [msgspec.structs.replace(first, severity="warning", message=f"the playtest fails: {first.message}")]
    if expected and not failure:
        message = f"tick {world.tick:,} no longer fails, so the playtest passes"
        return [_warning(source, message, "add an expect for what should happen there")]
    return _compared(replay, world, source) if replay.same_rules else []


def _compared(replay: Replay, world: World, source: Source) -> list[Problem]:
    try:
        last = msgspec.msgpack.decode(replay.recording.checkpoints.get(world.tick, b""), type=Checkpoint)
    except msgspec.DecodeError as mistake:
        raise damaged(replay.name, f"its last checkpoint makes no sense ({mistake})") from None
    if last.hash == world_hash(world):
        return []
    if not replay.same_content:
        message = "the playtest passes, but the game was edited, so it ends in another state than the recording"
        return [_warning(source, message, "`tilewright diff` tells whether play differs")]
    found = differences(last.facts(), facts_of(world), world) if last.words else []
    names = ", ".join(f"{one.name or one.who}.{one.key}" for one in found[:_MOST_NAMED])
    message = "the playtest passes, but ends in another state than the recording" + f": see {names}" * bool(names)
    return [_warning(source, message, 'look for "Left out" in it, or see whether the recording passes --verify')]


def _warning(source: Source, message: str, hint: str) -> Problem:
    return problem_at(whole_file(source.name), "warning", "other-ending", message, hint)
