"""A recording's file: a line that says what it is, a line of JSON, and then MessagePack compressed with Zstandard."""

from pathlib import Path
from typing import Any

import msgspec
import xxhash
from msgspec import Struct

from tilewright.core import limits
from tilewright.core.commands import Aim, Choose, Click, CountSaves, Do, Down, Join, Leave, Recall, Reload, Send, Up
from tilewright.core.problems import ContentError, Problem, error
from tilewright.core.source import Source, whole_file
from tilewright.project.user_folders import write_atomically
from tilewright.timeline.choices import Chosen

FORMAT = 1
SUFFIX = ".recording"
_MARK = b"Tilewright recording\n"
_LONGEST_HEAD = 65_536
_WINDOW_BITS = 26
_Command = Down | Up | Aim | Click | Send | Do | Recall | Choose | CountSaves | Reload | Join | Leave


class Head(Struct, rename="camel"):
    """Enough to list a save without reading the rest."""

    format: int
    engine: str
    game: str
    scene: str
    tick: int
    seconds: int
    slot: str = ""
    bytes: int = 0
    checksum: str = ""


class Whereabouts(Struct, rename="camel"):
    """Ways to a game or a mod: from the recording's folder, and either absolute or among the templates."""

    relative: str | None
    absolute: str | None
    template: str | None = None


class Recording(Struct, rename="camel"):
    """It begins at `first_tick`, in `start_state` or else in a fresh `scene`, and `state` is how it ended.

    `originals` has the files that were reloaded on the way, as they were at first. A `failure` is of the tick after
    the last, whose commands it has too.
    """

    name: str
    game: Whereabouts
    mods: list[Whereabouts]
    settings: list[str]
    hero: bool
    content: str
    rules: dict[str, str]
    seed: int
    scene: str
    first_tick: int
    last_tick: int
    start_state: bytes | None
    commands: dict[int, tuple[_Command, ...]]
    originals: dict[str, bytes | None]
    checkpoints: dict[int, bytes]
    journal: dict[int, bytes]
    words: dict[int, Any]
    state: bytes
    outputs: dict[str, Any]
    failure: list[Problem] = []
    chosen: Chosen = {}


class _Body(Struct):
    """Commands point into texts, such as a playtest, and each of those is kept once."""

    sources: list[tuple[str, str]]
    recording: bytes


def is_recording(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_MARK)) == _MARK or path.suffix.lower() == SUFFIX
    except OSError:
        return False


def write_file(path: Path, head: Head, recording: Recording) -> None:
    """Raises ContentError, and then leaves any old file as it was."""
    data = encoded(head, recording)
    try:
        write_atomically(path, data)
    except OSError as failure:
        message = f"the file cannot be written ({failure.strerror})"
        raise error(whole_file(str(path)), "unwritable", message, "see that its folder is writable") from None


def encoded(head: Head, recording: Recording) -> bytes:
    import zstandard

    sources: dict[tuple[str, str], int] = {}

    def number_of(source: Source) -> int:
        return sources.setdefault((source.name, source.text), len(sources))

    inner = msgspec.msgpack.encode(recording, enc_hook=number_of)
    # A wide window finds what one checkpoint shares with the last.
    options = zstandard.ZstdCompressionParameters.from_level(3, window_log=_WINDOW_BITS, enable_ldm=True)
    body = zstandard.ZstdCompressor(compression_params=options).compress(
        msgspec.msgpack.encode(_Body(list(sources), inner))
    )
    head = msgspec.structs.replace(head, bytes=len(body), checksum=xxhash.xxh3_64_hexdigest(body))
    return _MARK + msgspec.json.encode(head) + b"\n" + body


def read_file(path: Path) -> tuple[Head, Recording]:
    """Raises ContentError. It never changes the file."""
    return decoded(_bytes_of(path), str(path))


def read_head(path: Path) -> Head:
    """It also sees that the rest is whole."""
    return _split(_bytes_of(path), str(path))[0]


def decoded(data: bytes, name: str) -> tuple[Head, Recording]:
    import zstandard

    head, body = _split(data, name)
    try:
        if not 0 <= zstandard.frame_content_size(body) <= limits.DECOMPRESSED_BYTES:
            raise _refusal(name, "limit", "it unpacks to more than the limit of 256 MB", "record a shorter run")
        outer = msgspec.msgpack.decode(zstandard.ZstdDecompressor().decompress(body), type=_Body)
        sources = [Source(*one) for one in outer.sources]
        recording = msgspec.msgpack.decode(outer.recording, type=Recording, dec_hook=lambda _, number: sources[number])
    except (zstandard.ZstdError, msgspec.DecodeError, IndexError, RecursionError, UnicodeError) as failure:
        raise damaged(name, f"its contents make no sense ({failure})") from None
    return head, recording


def damaged(name: str, cause: str) -> ContentError:
    return _refusal(
        name, "damaged-file", f"the recording is damaged: {cause}", "use another copy; this one is as it was"
    )


def _bytes_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise _refusal(str(path), "limit", "it is past the limit of 64 MB for a file", "record a shorter run")
        return path.read_bytes()
    except OSError as failure:
        message = f"the file cannot be read: {failure.strerror}"
        raise _refusal(str(path), "unreadable", message, "see that it exists and that you may read it") from None


def _split(data: bytes, name: str) -> tuple[Head, bytes]:
    if not data.startswith(_MARK):
        if _MARK.startswith(data):
            raise _cut(name, f"it has only {len(data)} bytes")
        if data.startswith(_MARK[:-1] + b"\r\n"):
            raise damaged(name, "it was copied as text, which changed its line ends")
        raise _refusal(name, "not-a-recording", "this is not a recording or a save", "make one with --record FILE")
    end = data.find(b"\n", len(_MARK), _LONGEST_HEAD)
    if end < 0:
        raise _cut(name, "it ends in its second line")
    line, body = data[len(_MARK) : end], data[end + 1 :]
    try:
        plain = msgspec.json.decode(line, type=dict[str, Any])
        if type(version := plain.get("format")) is int and version > FORMAT:
            message = f"it is of format {version}, but this Tilewright reads format {FORMAT}"
            raise _refusal(name, "newer-format", message, f"upgrade to Tilewright {plain.get('engine', '')}".strip())
        head = msgspec.convert(plain, Head)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise damaged(name, "its second line cannot be read") from None
    if len(body) < head.bytes:
        raise _cut(name, f"its last {head.bytes - len(body):,} bytes are missing")
    if head.format != FORMAT or xxhash.xxh3_64_hexdigest(body) != head.checksum:
        raise damaged(name, "its checksum does not match")
    return head, body


def _cut(name: str, cause: str) -> ContentError:
    return _refusal(name, "cut-file", f"the recording is cut short: {cause}", "copy or download it again")


def _refusal(name: str, code: str, message: str, hint: str) -> ContentError:
    return error(whole_file(name), code, message, hint)
