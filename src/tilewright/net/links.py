"""WebSocket connections that never make the game wait: a thread does all the sending and receiving."""

import asyncio
import logging
import os
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from tilewright.core.problems import ContentError, problem_with
from tilewright.net.protocol import (
    GUEST_BURST,
    GUEST_BYTES,
    GUEST_MESSAGES_A_SECOND,
    HOST_BYTES,
    PORT,
    SILENT_SECONDS,
    plain,
)

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_MOST_WAITING = 1_000
"""Messages that have not been sent, or not been read."""
_MOST_CONNECTIONS = 64
_SECONDS_TO_CLOSE = 2
_SILENT_LOG = logging.Logger("websockets", logging.CRITICAL + 1)


class Link:
    """Once it is closed, `trouble` says why, as the end of a sentence about the other side."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.trouble: str | None = None
        self.received_bytes = self.sent_bytes = 0
        self._loop = loop
        self._inbox: deque[bytes] = deque()
        self._read_bytes = 0
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._done = threading.Event()

    def send(self, data: bytes) -> None:
        if self._outbox.qsize() > _MOST_WAITING:
            self.close("is not taking what is sent")
        elif self.trouble is None:
            self.sent_bytes += len(data)
            self._post(data)

    def received(self) -> Iterator[bytes]:
        for _ in range(len(self._inbox)):
            self._read_bytes += len(self._inbox[0])
            yield self._inbox.popleft()

    @property
    def is_spent(self) -> bool:
        return self.trouble is not None and not self._inbox

    def close(self, trouble: str = "was told goodbye") -> None:
        """What was sent before still goes, if it can soon."""
        if self.trouble is None:
            self.trouble = trouble
            self._post(None)

    def linger(self) -> None:
        self._done.wait(_SECONDS_TO_CLOSE)

    def _post(self, data: bytes | None) -> None:
        with suppress(RuntimeError):  # the thread has ended
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)

    async def carry(self, connection: Connection, *, is_rationed: bool) -> None:
        tasks = [asyncio.create_task(self._write(connection)), asyncio.create_task(self._read(connection, is_rationed))]
        while self.trouble is None:
            await asyncio.wait(tasks, timeout=0.1, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait(tasks[:1], timeout=_SECONDS_TO_CLOSE)
        connection.transport.abort()
        for task in tasks:
            task.cancel()
        self._done.set()

    def give_up(self, trouble: str) -> None:
        self.close(trouble)
        self._done.set()

    async def _write(self, connection: Connection) -> None:
        with suppress(ConnectionClosed):
            while (data := await self._outbox.get()) is not None:
                await connection.send(data)
            await connection.close()
        self.close("lost the connection")

    async def _read(self, connection: Connection, is_rationed: bool) -> None:
        allowance, then = float(GUEST_BURST), time.monotonic()
        try:
            async for data in connection:
                now = time.monotonic()
                allowance, then = min(GUEST_BURST, allowance + (now - then) * GUEST_MESSAGES_A_SECOND) - 1, now
                if isinstance(data, str):
                    return self.close("sent text, which is no message")
                if is_rationed and allowance < 0:
                    return self.close(f"sent more than {GUEST_MESSAGES_A_SECOND} messages a second")
                self.received_bytes += len(data)
                self._inbox.append(data)
                while len(self._inbox) > 2 * _MOST_WAITING or self.received_bytes - self._read_bytes > HOST_BYTES:
                    await asyncio.sleep(0.05)
        except ConnectionClosed as closed:
            is_too_big = closed.sent is not None and closed.sent.code == CloseCode.MESSAGE_TOO_BIG
            return self.close("sent a message past the limit of size" if is_too_big else "lost the connection")
        return self.close("left")


class Door:
    """Listens from the start. Raises ContentError if it cannot."""

    def __init__(self, address: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        try:
            self._socket = socket.create_server((address, port), family=family)
        except (OSError, UnicodeError) as failure:
            message, hint = (
                f"nothing can listen there: {_cause(failure)}",
                "give another --port, or one of this machine's addresses",
            )
            raise ContentError(problem_with(f"{address}:{port}", "error", "cannot-listen", message, hint)) from None
        self.address, self.port = address, int(self._socket.getsockname()[1])
        self._arrived: deque[Link] = deque()
        self._connections = 0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(),), daemon=True)
        self._thread.start()

    def arrivals(self) -> Iterator[Link]:
        while self._arrived:
            yield self._arrived.popleft()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_SECONDS_TO_CLOSE)

    async def _serve(self) -> None:
        # No Origin is allowed, so that a web page cannot reach a host on loopback, which asks for no code.
        server = await serve(
            self._greet,
            sock=self._socket,
            origins=[None],
            compression=None,
            server_header=None,
            open_timeout=SILENT_SECONDS,
            ping_interval=None,
            close_timeout=1,
            max_size=GUEST_BYTES,
            logger=_SILENT_LOG,
        )
        while not self._closing.is_set():
            await asyncio.sleep(0.05)
        server.close()
        await server.wait_closed()

    async def _greet(self, connection: Connection) -> None:
        if self._connections < _MOST_CONNECTIONS:
            self._connections += 1
            self._arrived.append(link := Link(asyncio.get_running_loop()))
            try:
                await link.carry(connection, is_rationed=True)
            finally:
                self._connections -= 1


def usual_door(address: str) -> Door:
    """On the usual port, or on any if that is taken."""
    try:
        return Door(address, PORT)
    except ContentError:
        return Door(address, 0)


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        """A guest calls only the address that its user gave."""
        return exc


def call(url: str) -> Link:
    """It returns at once. What is sent meanwhile waits."""
    loop = asyncio.new_event_loop()
    link = Link(loop)

    async def talk() -> None:
        try:
            connection = await _Connect(
                url,
                proxy=None,
                compression=None,
                user_agent_header=None,
                open_timeout=SILENT_SECONDS,
                ping_interval=None,
                close_timeout=1,
                max_size=HOST_BYTES,
                max_queue=2,
                logger=_SILENT_LOG,
            )
        except (OSError, WebSocketException, ValueError, EOFError) as failure:
            link.give_up(f"cannot be reached: {plain(_cause(failure))}")
        else:
            await link.carry(connection, is_rationed=False)

    def work() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(talk())

    threading.Thread(target=work, daemon=True).start()
    return link


def _cause(failure: Exception) -> str:
    if isinstance(failure, TimeoutError):
        return "it does not answer"
    is_of_the_system = isinstance(failure, OSError) and not isinstance(failure, socket.gaierror | ssl.SSLError)
    number = getattr(failure, "errno", None)
    return os.strerror(number) if is_of_the_system and number else str(failure)
