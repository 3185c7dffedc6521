"""A TCP relay on loopback that makes a line slow, uneven and unreliable."""

import asyncio
import random
import threading
from contextlib import suppress


class Relay:
    """Each way takes `delay` seconds and up to `jitter` more. The order of the bytes is kept."""

    def __init__(self, port, delay=0.075, jitter=0.03):
        self._target, self._delay, self._jitter = port, delay, jitter
        self._random = random.Random(port)
        self._writers = []
        self.is_frozen = False
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self):
        self._loop.call_soon_threadsafe(self._abort)

    def close(self):
        async def end():
            self._server.close()
            self._abort()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(end(), self._loop).result(5)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(5)
        self._loop.close()

    def _abort(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _carry(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            self._writers.append(writer)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            self._writers.append(far_writer)
            there, back = asyncio.Queue(), asyncio.Queue()
            await asyncio.gather(
                self._take(reader, there),
                self._give(far_writer, there),
                self._take(far_reader, back),
                self._give(writer, back),
            )
        writer.close()

    async def _take(self, reader, queue):
        with suppress(OSError):
            while data := await reader.read(65_536):
                queue.put_nowait((self._loop.time() + self._delay + self._random.random() * self._jitter, data))
        queue.put_nowait((0, b""))

    async def _give(self, writer, queue):
        while (item := await queue.get())[1] and not writer.is_closing():
            await asyncio.sleep(item[0] - self._loop.time())
            while self.is_frozen:
                await asyncio.sleep(0.02)
            writer.write(item[1])
        writer.close()
