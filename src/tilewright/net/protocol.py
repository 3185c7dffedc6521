"""What a host and a guest say to each other: one MessagePack array in each binary WebSocket message."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tilewright.core import limits
from tilewright.core.commands import CANCEL, Aim, Choose, Click, Command, CountSaves, Down, Join, Leave, Recall, Up
from tilewright.core.content import Settings
from tilewright.timeline.recordings.opening import makes_sense

PORT = 7480
GUEST_BYTES, HOST_BYTES = 4_096, limits.FILE_BYTES
"""The most in one message."""
GUEST_MESSAGES_A_SECOND, GUEST_BURST = 120, 1_200
MOST_COMMANDS = 32
"""Of one guest's, in one tick."""
SILENT_SECONDS = 5
"""After which either side takes the other for gone."""
SPECTATORS = 16
LONGEST_WORDS = 600
_LONGEST_KEY, _LARGEST_CHOICE = 300, 2**53

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Word = Annotated[str, Meta(max_length=100)]
Words = Annotated[str, Meta(max_length=LONGEST_WORDS)]
Own = Down | Up | Aim | Click | Choose
"""All that a guest may do."""
Ordered = Own | Join | Leave | Recall | CountSaves


class BadMessage(Exception):
    """Its text ends a sentence that begins with who sent it."""


class _Message(Struct, frozen=True, tag=True, array_like=True):
    pass


class Hello(_Message, frozen=True):
    """The first two fields stay in every version, so that any two can tell that they differ."""

    engine: Word
    code: Word
    name: Word = ""
    spectates: bool = False


class Offer(_Message, frozen=True):
    """`files` has a hash for each that the game has read. `settings` are the texts of `--set`."""

    session: Word
    game: str
    digest: Word
    rules: dict[str, str]
    files: dict[str, str]
    settings: list[str]


class Ready(_Message, frozen=True):
    """A `token` claims a seat. One that `resumes` takes it even from a connection that seems alive."""

    digest: Word
    token: Word
    resumes: bool


class Welcome(_Message, frozen=True):
    """`state` is a packed world, compressed. A spectator is player 0."""

    player: Annotated[int, Meta(ge=0, le=limits.PLAYERS)]
    token: Word
    state: bytes
    hash: Word


class Press(_Message, frozen=True):
    """Numbered from 1 on each connection. With no commands it is only a sign of life."""

    number: Count
    tick: Count
    commands: Annotated[tuple[Own, ...], Meta(max_length=MOST_COMMANDS)]


class Ticks(_Message, frozen=True):
    """All up to `last`. They hold the Presses up to `used`. The Press `heard` came just after the tick `heard_at`."""

    last: Count
    commands: dict[Count, tuple[Ordered, ...]]
    hashes: dict[Count, Word]
    used: Count
    heard: Count
    heard_at: Count


class Mismatch(_Message, frozen=True):
    tick: Count


class Truth(_Message, frozen=True):
    """The host's checkpoint of a tick that did not match, compressed. A Welcome follows."""

    tick: Count
    checkpoint: bytes


class Finding(_Message, frozen=True):
    text: Words


class Refusal(_Message, frozen=True):
    """Like Hello, it is the same in every version."""

    code: Word
    reason: Words


class End(_Message, frozen=True):
    tick: Count
    hash: Word


FromGuest = Hello | Ready | Press | Mismatch | Finding
FromHost = Offer | Welcome | Ticks | Truth | Refusal | End
encode = msgspec.msgpack.Encoder().encode
_FROM_GUEST, _FROM_HOST = msgspec.msgpack.Decoder(FromGuest), msgspec.msgpack.Decoder(FromHost)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError, OverflowError)


def from_guest(data: bytes) -> FromGuest:
    try:
        message: FromGuest = _FROM_GUEST.decode(data)
    except _UNREADABLE as failure:
        raise BadMessage(f"sent a message that cannot be read ({plain(str(failure), 100)})") from None
    return message


def from_host(data: bytes) -> FromHost:
    try:
        message: FromHost = _FROM_HOST.decode(data)
    except _UNREADABLE as failure:
        raise BadMessage(f"sent a message that cannot be read ({plain(str(failure), 100)})") from None
    return message


def check_command(command: Command, settings: Settings) -> None:
    match command:
        case Down(control=control) | Up(control=control) if all(control != name for name, _ in settings.controls):
            raise BadMessage("pressed a control that the game does not have")
        case Choose(entity=entity, component=key, choice=choice):
            if not (0 < entity < 2**31 and len(key) <= _LONGEST_KEY and CANCEL <= choice < _LARGEST_CHOICE):
                raise BadMessage("chose something that cannot be on the screen")
        case Recall(name=name) if name not in settings.stored:
            raise BadMessage("recalled a variable that is not stored")
        case CountSaves(player=0, count=count) if 0 <= count < 2**20:
            return
    if isinstance(command, CountSaves) or not (command.player and makes_sense(command)):
        raise BadMessage("sent a command that is out of range")


def plain(text: str, longest: int = LONGEST_WORDS) -> str:
    """Another machine's words, with nothing that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text[:longest]).split())


def compressed(data: bytes) -> bytes:
    import zstandard

    return zstandard.compress(data)


def expanded(data: bytes) -> bytes:
    import zstandard

    try:
        if not 0 <= zstandard.frame_content_size(data) <= limits.DECOMPRESSED_BYTES:
            raise BadMessage("sent a world past the limit of 256 MB")
        return zstandard.decompress(data)
    except zstandard.ZstdError:
        raise BadMessage("sent a world that is damaged") from None
