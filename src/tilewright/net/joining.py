"""From an address to a seat in a host's game."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import xxhash

from tilewright import __version__
from tilewright.core.problems import ContentError, problem_with, quote
from tilewright.net.agreeing import disagreement, offer_of
from tilewright.net.links import call
from tilewright.net.lobby import name_of
from tilewright.net.protocol import (
    PORT,
    SILENT_SECONDS,
    BadMessage,
    Finding,
    Hello,
    Offer,
    Ready,
    Refusal,
    Welcome,
    encode,
    from_host,
    plain,
)
from tilewright.project.user_folders import data_folder, write_atomically
from tilewright.timeline.run import Run

_ADDRESS = re.compile(r"(?:(wss?)://)?([\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?(/[\w./~-]*)?", re.IGNORECASE)
_HINTS = {
    "wrong-code": "give the one that the host printed, with --code",
    "other-engine": "install the same version on both",
    "full": "wait for a place, or watch with --spectate",
}
_SECONDS_FOR_A_WORLD = 60
_SECONDS_TO_KEEP_A_SEAT = 86_400


class Unreachable(ContentError):
    """Calling again may help."""


def url_of(address: str) -> str:
    found = _ADDRESS.fullmatch(address.strip())
    if not found or int(found[3] or 1) not in range(1, 2**16):
        hint = "give it as the host printed it, such as 192.168.1.5:7480, or as wss://NAME"
        raise ContentError(
            problem_with(plain(address), "error", "bad-address", f"{quote(address)} is no address", hint)
        )
    port = f":{found[3] or PORT}" if found[3] or not found[1] else ""
    return f"{(found[1] or 'ws').lower()}://{found[2]}{port}{found[4] or ''}"


class Joining:
    """`open_game` gives the run to play in, once the host has said what it plays. All but `call` raise ContentError."""

    def __init__(self, address: str, code: str, name: str, spectates: bool, open_game: Callable[[Offer], Run]) -> None:
        self.address = address
        self.session = ""
        self.run: Run | None = None
        self._url = url_of(address)
        self._hello = Hello(__version__, plain(code, 100), name_of(name), spectates)
        self._open_game = open_game
        self._token: str | None = None
        self.call()

    def call(self) -> None:
        self.link = call(self._url)
        self.link.send(encode(self._hello))
        self._is_ready, self._deadline = False, time.monotonic() + SILENT_SECONDS + 1

    def wait(self) -> Welcome:
        while not (welcome := self.poll()):
            time.sleep(0.01)
        return welcome

    def poll(self) -> Welcome | None:
        try:
            for message in map(from_host, self.link.received()):
                if isinstance(message, Refusal):
                    raise self.refused(message)
                if isinstance(message, Offer) and not self._is_ready:
                    self._accept(message)
                elif isinstance(message, Welcome) and self._is_ready and bool(message.player) != self._hello.spectates:
                    self._keep(message.token)
                    return message
                else:
                    raise BadMessage(f"sent {type(message).__name__} out of turn")
        except BadMessage as mistake:
            raise self.bad_host(mistake) from None
        if time.monotonic() > self._deadline:
            self.link.close("does not answer")
        if self.link.is_spent:
            hint = "see that it is running, and from another machine that it was given --listen"
            raise Unreachable(*self._error("no-host", f"the host {self.link.trouble}", hint).problems)
        return None

    def refused(self, refusal: Refusal) -> ContentError:
        code = refusal.code if refusal.code in _HINTS else "dropped"
        return self._error(
            code, f"the host refused this guest: {plain(refusal.reason)}", _HINTS.get(code, "join again")
        )

    def bad_host(self, mistake: BadMessage) -> ContentError:
        return self._error("bad-host", f"the host {mistake}", "see that the address is that of a Tilewright host")

    def _error(self, code: str, message: str, hint: str) -> ContentError:
        self.link.close()
        return ContentError(problem_with(self.address, "error", code, message, hint))

    def _accept(self, offer: Offer) -> None:
        if self._token is not None and offer.session != self.session:
            raise self._error("no-host", "the host has begun another game", "join again")
        self.run, self.session = self.run or self._open_game(offer), offer.session
        if cause := disagreement(offer, offer_of(self.run, "")):
            self.link.send(encode(Finding(plain(cause))))
            failure = self._error(
                "other-content",
                f"the host has another game: {cause}",
                "both need the same files and mods; `tilewright export` makes a pack to share",
            )
            self.link.linger()
            raise failure
        token = self._token or ""
        with suppress(OSError, UnicodeError):
            token = token or self._token_file.read_text("utf-8")[:100]
        self.link.send(encode(Ready(offer.digest, token, self._token is not None)))
        self._is_ready, self._deadline = True, time.monotonic() + _SECONDS_FOR_A_WORLD

    @property
    def _token_file(self) -> Path:
        """With it, a guest that is started again comes back to its hero."""
        return data_folder() / "seats" / xxhash.xxh3_64_hexdigest(f"{self.session} {self._hello.name}".encode())

    def _keep(self, token: str) -> None:
        self._token = token
        with suppress(OSError):
            if token:
                write_atomically(self._token_file, token)
            for old in self._token_file.parent.iterdir():
                if old.stat().st_mtime < time.time() - _SECONDS_TO_KEEP_A_SEAT:
                    old.unlink()
