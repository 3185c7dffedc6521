"""Listening to one of the game's sounds."""

from typing import Any

from tilewright.core.fixed import ONE
from tilewright.core.kinds import Kind
from tilewright.core.outbox import Sound
from tilewright.core.problems import Problems
from tilewright.core.source import whole_file
from tilewright.editor.session import Session
from tilewright.formats.flare.power_keys import ASSET_FOLDERS
from tilewright.formats.media import FOLDERS, find_sound
from tilewright.player.speaker import Speaker
from tilewright.project.editing.powers import PowerSound


def preview_sound(session: Session, kind: Kind[Any] | None, written: str) -> None:
    if not (session.content and written.strip()):
        return
    files, problems, file = session.content.files, Problems(), None
    folders = (
        [beside + ASSET_FOLDERS["sfx"] for beside in ("", "assets/", "resources/")]
        if isinstance(kind, PowerSound)
        else FOLDERS
    )
    with problems.collecting():
        file = find_sound(written, whole_file(written), files, problems, *folders)
    if file:
        speaker = Speaker(files, warn=problems.add)
        speaker.hush()
        speaker.play([Sound(0, file, ONE)])
        session.said.emit(f"Playing {file}" if speaker.is_on else f"There is no sound device to play {file}")
    for problem in problems.sorted():
        session.refused.emit(f"{problem.message}: {problem.help}")
