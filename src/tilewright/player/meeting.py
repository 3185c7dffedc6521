"""A network game in the window: the pages that begin and end one, and its peer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tilewright.core.outbox import AskToJoin, Request
from tilewright.core.problems import ContentError, Problem
from tilewright.player.menu.asking_page import AskingPage
from tilewright.player.menu.overlay import Overlay
from tilewright.player.notices import Notices
from tilewright.timeline.run import Run

if TYPE_CHECKING:
    from tilewright.net.joining import Joining
    from tilewright.net.peer import Peer, Voice

_HOSTING = "Let others join this game? Those on the network will need the code that is shown next."
_JOINING = "Type what the host's screen shows."


class Meeting:
    """A game can only ask: nothing listens or calls until the player has said so. `begin` is told of the peer."""

    def __init__(
        self,
        run: Run,
        overlay: Overlay,
        notices: Notices,
        warn: Callable[[Problem], None],
        begin: Callable[["Peer"], None],
        end: Callable[[], None],
    ) -> None:
        self.peer: Peer | None = None
        self.is_over = self.has_failed = False
        self._run = run
        self._overlay = overlay
        self._notices = notices
        self._warn = warn
        self._begin = begin
        self._end = end
        self._typed = {"Address": "", "Code": "", "Name": ""}
        self._page = AskingPage("", "", {})
        self._joining: Joining | None = None

    def ask(self, request: Request) -> None:
        if isinstance(request, AskToJoin):
            self._typed["Address"] = self._typed["Address"] or request.address
            self._page = AskingPage("Join a game", _JOINING, {"Join": self._join, "Back": self._back}, self._typed)
        else:
            ways = {"The network": lambda: self._host(True), "This computer": lambda: self._host(False)}
            self._page = AskingPage("Host a game", _HOSTING, ways | {"Back": self._back})
        self._overlay.ask(self._page)

    def adopt(self, peer: "Peer") -> None:
        from tilewright.net.peer import Voice

        self.peer, tell = peer, peer.voice.tell

        def tell_here_too(news: str) -> None:
            tell(news)
            self._notices.say(news)

        peer.voice = Voice(tell_here_too, self._warn)
        self._run.on_request = peer.refuse
        self._begin(peer)

    def poll(self) -> None:
        try:
            if self._joining and (welcome := self._joining.poll()):
                from tilewright.net.guest import Guest

                guest, self._joining = Guest(self._joining, welcome, self._voice()), None
                self._overlay.close()
                self.adopt(guest)
        except ContentError as failure:
            self._joining, self._page.words = None, _told(failure)

    def keep_up(self, pass_time: Callable[[], None]) -> None:
        """A tick that fails ends the network game, and is raised."""
        if not self.peer or self.is_over:
            return
        try:
            pass_time()
        except Exception as failure:
            self.close()
            if failure is self._run.failure or not isinstance(failure, ContentError):
                raise
            self.has_failed = True
            self._warn(failure.problems[0])
            self._say_goodbye(_told(failure))
        else:
            if self.peer.is_over:
                self.close()
                self._say_goodbye(self.peer.status) if self.peer.status else self._end()

    def close(self) -> None:
        if self.peer and not self.is_over:
            self.is_over = True
            self.peer.close()

    def _say_goodbye(self, words: str) -> None:
        self._notices.hush()
        self._overlay.ask(AskingPage("The game is over", words, {"Quit": self._end}))

    def _voice(self) -> "Voice":
        from tilewright.net.peer import Voice

        return Voice(lambda news: None, self._warn)

    def _back(self) -> None:
        if self._joining:
            self._joining.link.close()
        self._joining = None
        self._overlay.close()

    def _host(self, for_all: bool) -> None:
        from tilewright.net.host import Host
        from tilewright.net.links import EVERYWHERE, LOOPBACK, usual_door
        from tilewright.net.lobby import new_code

        try:
            door = usual_door(EVERYWHERE if for_all else LOOPBACK)
        except ContentError as failure:
            self._page.words = _told(failure)
            return
        self._overlay.close()
        self.adopt(Host(self._run, door, self._voice(), code=new_code() if for_all else None, name=""))

    def _join(self) -> None:
        from tilewright.net.joining import Joining

        address, code, name = self._typed.values()
        try:
            self._joining = self._joining or Joining(address, code, name, False, lambda offer: self._run)
            self._page.words = "Calling…"
        except ContentError as failure:
            self._page.words = _told(failure)


def _told(failure: ContentError) -> str:
    message = failure.problems[0].message
    return f"{message[:1].upper()}{message[1:]}."
