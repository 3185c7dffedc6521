"""Kinds of value that name a picture or a sound. A path may leave out its leading `assets/`."""

from typing import Any

from msgspec import Struct

from tilewright.core.content import Settings
from tilewright.core.files import BUILT_IN, Files
from tilewright.core.kinds import Kind, Reading, Schema
from tilewright.core.problems import Problems, quote
from tilewright.core.source import Node, Span
from tilewright.formats.images import find_picture

FOLDERS = ("", "assets")
_SOUND_STARTS = (b"RIFF", b"OggS", b"fLaC", b"ID3", b"\xff", b"FORM")


class Asset(Struct, frozen=True):
    """`file` is None if it is missing. Only a picture has a size."""

    written: str
    file: str | None = None
    width: int = 0
    height: int = 0


class _AssetKind(Kind[Asset]):
    is_text = True
    is_scalar = True

    def path(self, node: Node) -> str:
        if not isinstance(node.value, str) or not node.value.strip():
            raise self.wrong(node)
        return node.value

    def write(self, value: Asset) -> Any:
        return value.written

    def schema(self) -> Schema:
        return {"type": "string"}


class Picture(_AssetKind):
    title = "a picture's path"
    example = '"hero.png"'

    def read(self, node: Node, reading: Reading) -> Asset:
        found = find_picture(self.path(node), node.span, reading.files, reading.problems, *FOLDERS)
        return Asset(node.value, found[0], *found[1]) if found else Asset(node.value)


class SoundFile(_AssetKind):
    title = "a sound's path"
    example = '"Sounds/hit.wav"'

    def read(self, node: Node, reading: Reading) -> Asset:
        return Asset(node.value, find_sound(self.path(node), node.span, reading.files, reading.problems, *FOLDERS))


def find_sound(written: str, span: Span, files: Files, problems: Problems, *folders: str) -> str | None:
    """A sound's file name. One that is missing or is no sound gets a warning, and gives None."""
    name = files.find(written, span, *folders)
    if name is None:
        message = f"the sound {quote(written)} is missing, so nothing is played"
        problems.warn(span, "missing-file", message, files.hint(written, *folders))
    elif not files.read(name, span).startswith(_SOUND_STARTS):
        message = f"{quote(written)} is not a sound, so nothing is played"
        problems.warn(span, "bad-sound", message, "save it as WAV, Ogg, FLAC or MP3")
        return None
    return name


def icon_of(settings: Settings) -> str:
    """The name of its file."""
    return (settings.icon and settings.icon.file) or f"{BUILT_IN}icon.png"
