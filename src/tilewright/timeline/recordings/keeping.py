"""What was just played, as a playtest among a game's unsaved files."""

from tilewright.core.commands import Reload
from tilewright.core.problems import Problem, Refused, quote
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.entities import require_name
from tilewright.timeline.recordings.exporting import playtest_of
from tilewright.timeline.recordings.opening import Replay
from tilewright.timeline.recordings.writing import record
from tilewright.timeline.run import Run


def add_playtest(draft: Draft, run: Run, name: str, *, replace: bool = False) -> tuple[str, list[Problem]]:
    """Up to the run's tick. Returns the file, and how it falls short. Raises ContentError or Refused.

    If the files were edited on the way, its steps are tried on them as they were last.
    """
    require_name(name := name.strip().removeprefix("tests/").removesuffix(".playtest"))
    file, root = f"tests/{name}.playtest", draft.workspace.root
    head, recording = record(run, root)
    for tick, commands in recording.commands.items():
        recording.commands[tick] = tuple(one for one in commands if not isinstance(one, Reload))
    if recording.scene not in (content := run.world.content).scenes:
        raise Refused(
            "unknown-scene", f"the scene that it began in, {quote(recording.scene)}, is gone", "play it again"
        )
    again = Run(content, recording.seed, recording.scene)
    again.recipe, again.branch.last_tick, again.chosen = run.recipe, recording.last_tick, dict(recording.chosen)
    again.log.update(recording.commands)
    source, exported = playtest_of(
        Replay(name, head, recording, again, [], content.digest == recording.content, True), root / file
    )
    (draft.write if replace else draft.create)(file, source.text)
    return file, exported.warnings
