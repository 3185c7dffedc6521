"""Who may come in to a host's game, and which seat they get."""

import hmac
import secrets

from msgspec import Struct, field

from tilewright import __version__
from tilewright.core import limits
from tilewright.net.links import Link
from tilewright.net.protocol import SPECTATORS, Hello, Press, Ready, Refusal, encode, plain

_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(2))


def name_of(typed: str) -> str:
    return plain(typed)[: limits.PLAYER_NAME].strip()


class Visitor(Struct, eq=False):
    """One connection. It says `hello`, is `ready`, and from its Welcome on has been `sent` up to some tick."""

    link: Link
    heard_from: float
    hello: Hello | None = None
    ready: Ready | None = None
    player: int = 0
    sent: int | None = None
    needs_welcome: bool = False
    presses: list[Press] = field(default_factory=list)
    """Those whose tick has not come."""
    used: int = 0
    heard: int = 0
    heard_at: int = 0
    may_report: bool = False
    is_refused: bool = False

    @property
    def title(self) -> str:
        name = name_of(self.hello.name) if self.hello else ""
        return name or (
            f"Player {self.player}" if self.player else "A spectator" if self.sent is not None else "A caller"
        )

    def refuse(self, code: str, reason: str) -> None:
        self.link.send(encode(Refusal(code, reason)))
        self.link.close(f"was refused: {reason}")
        self.link.trouble, self.is_refused = f"was refused: {reason}", True


class Lobby:
    def __init__(self, code: str | None, first_seat: int) -> None:
        self.visitors: list[Visitor] = []
        self.tokens: dict[int, str] = {}
        self._code = code
        self._free = list(range(first_seat, limits.PLAYERS + 1))
        """Those that nobody has had, and then those left longest."""

    def lets_in(self, visitor: Visitor, hello: Hello) -> bool:
        if self._code and not hmac.compare_digest(_bare(hello.code), _bare(self._code)):
            visitor.refuse("wrong-code", "the join code is wrong" if hello.code else "the host asks for a join code")
        elif hello.engine != __version__:
            visitor.refuse(
                "other-engine", f"the host has Tilewright {__version__}, and the guest {plain(hello.engine)}"
            )
        return not visitor.is_refused

    def seat(self, visitor: Visitor, ready: Ready) -> bool:
        assert visitor.hello
        if visitor.hello.spectates:
            if sum(one.ready is not None and not one.player for one in self.visitors) >= SPECTATORS:
                visitor.refuse("full", f"there are {SPECTATORS} spectators already")
            return not visitor.is_refused
        claimed = (seat for seat, token in self.tokens.items() if hmac.compare_digest(_bare(token), _bare(ready.token)))
        own = next(claimed, 0)
        if own and ready.resumes:
            for stale in [one for one in self.visitors if one.player == own]:
                stale.link.close("called again")
                self.remove(stale)
        if own not in self._free and self._free:
            own = self._free[0]
            self.tokens[own] = secrets.token_hex(16)
        if own not in self._free:
            visitor.refuse("full", f"there are {limits.PLAYERS} players already")
            return False
        self._free.remove(own)
        visitor.player = own
        return True

    def remove(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self._free += [visitor.player] * bool(visitor.player)


def _bare(code: str) -> bytes:
    return "".join(filter(str.isalnum, code)).upper().encode()
