"""What is found out, and kept, when a guest's hash is not the host's."""

import json

import msgspec

from tilewright.core.problems import ContentError, problem_with
from tilewright.net.peer import Voice
from tilewright.net.protocol import BadMessage, Truth, expanded, plain
from tilewright.project.user_folders import data_folder
from tilewright.timeline.differences import differences
from tilewright.timeline.recordings.file import SUFFIX
from tilewright.timeline.recordings.journal import Checkpoint
from tilewright.timeline.recordings.writing import checkpoint_at, write_recording
from tilewright.timeline.run import Run

_MOST_RECORDINGS, _MOST_NAMED = 3, 3


def finding(run: Run, truth: Truth) -> str:
    """Names the first entities and properties that differ."""
    saved, named = run.history.before(max(truth.tick, run.first_tick)), []
    try:
        hosts, own = (
            msgspec.msgpack.decode(one, type=Checkpoint) for one in (expanded(truth.checkpoint), checkpoint_at(saved))
        )
        found = differences(hosts.facts(), own.facts(), run.world) if saved.tick == truth.tick else []
        for one in found[:_MOST_NAMED]:
            first, second = (
                "something else" if value is ... else json.dumps(value) for value in (one.first, one.second)
            )
            named.append(f"{one.key} of {one.who} is {first} for the host and {second} for the guest")
    except (msgspec.DecodeError, ArithmeticError, LookupError, RecursionError, TypeError, ValueError):
        raise BadMessage("sent a checkpoint that makes no sense") from None
    more = f"; and {len(found) - _MOST_NAMED:,} more" * (len(found) > _MOST_NAMED)
    return plain(f"at tick {truth.tick:,}, {'; '.join(named) or 'the hashes differ'}{more}")


class Evidence:
    """Each side keeps its own recordings, of the first few mismatches."""

    def __init__(self, session: str, side: str) -> None:
        self._stem = f"{''.join(filter(str.isalnum, session.encode('ascii', 'ignore').decode()))[:16]}-{side}"
        self._kept = 0

    def keep(self, run: Run, message: str, voice: Voice) -> None:
        hint, self._kept = "the game goes on from the host's world", self._kept + 1
        if self._kept <= _MOST_RECORDINGS:
            path = data_folder() / "mismatches" / f"{self._stem}-{self._kept}{SUFFIX}"
            try:
                write_recording(run, path)
                hint += f"; this side's recording is {path}"
            except ContentError as failure:
                hint += f"; no recording was kept, since {failure.problems[0].message}"
        voice.warn(problem_with(run.world.content.settings.name, "warning", "mismatch", message, hint))
