"""A host and its guests in one process, over real sockets, on a clock that gives one tick a turn."""

import time

from games import entity, room

from tilewright.api import Game
from tilewright.net.guest import Guest
from tilewright.net.host import Host
from tilewright.net.joining import Joining
from tilewright.net.links import Door
from tilewright.net.peer import Voice
from tilewright.timeline.opening import open_run

HALL = room("#" * 40, *["#" + "." * 38 + "#"] * 6, "#" * 40)
HERO = entity("Player", (3, 3), GridMovement={"speed": 20}, Health={"max": 10})


class Table:
    def __init__(self, path, code=None, name="Host", **more):
        self.path, self.news, self.warnings = path, [], []
        self.voice = Voice(self.news.append, self.warnings.append)
        self.host = Host(open_run(path).run, Door("127.0.0.1", 0), self.voice, code=code, name=name, **more)
        self.address = f"127.0.0.1:{self.host.door.port}"
        self.peers = [self.host]

    def call(self, name="", code="", spectates=False, path=None, address=None):
        """Returns the Joining and its Welcome."""
        joining = Joining(address or self.address, code, name, spectates, lambda _: open_run(path or self.path).run)
        return joining, self.until(joining.poll)

    def join(self, *words, **more):
        guest = Guest(*self.call(*words, **more), self.voice)
        self.peers.append(guest)
        self.until(lambda: guest.prediction.confirmed > guest.run.first_tick or self.host.status)
        return guest

    def leave(self, guest):
        self.peers.remove(guest)
        guest.close()

    def turn(self, turns=1):
        for _ in range(turns):
            for peer in self.peers:
                peer.pass_time(1 / 60)
            time.sleep(0.002)

    def until(self, look, seconds=20):
        deadline = time.monotonic() + seconds
        while not (seen := look()):
            assert time.monotonic() < deadline, self.news
            self.turn()
        return seen

    def hears(self, words):
        return self.until(lambda: next((line for line in self.news if words in line), None))

    def end(self):
        """Returns the hashes on which all end."""
        host, *guests = everyone = self.peers
        self.peers = guests
        host.close()
        self.until(lambda: all(guest.is_over for guest in guests))
        self.close()
        return {Game(peer.run, []).hash for peer in everyone}

    def close(self):
        while self.peers:
            self.peers.pop().close()


def seen(peer):
    return Game(peer.run, [])
