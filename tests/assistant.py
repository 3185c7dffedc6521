"""The SDK's own client, talking to `tilewright mcp` in another process."""

import json
import sys
from contextlib import contextmanager
from functools import partial

import pytest

pytest.importorskip("mcp", reason="the server's tests need the extra mcp")

from anyio.from_thread import start_blocking_portal
from games import environment
from mcp import Client, StdioServerParameters


class Assistant:
    """A tool is a method, which gives its structured answer. The client checks that against the tool's schema."""

    def __init__(self, portal, client, root):
        self.portal, self.client, self.root = portal, client, root

    def ask(self, method, *arguments, **options):
        return self.portal.call(partial(getattr(self.client, method), *arguments, **options))

    def __getattr__(self, tool):
        def call(**arguments):
            result = self.ask("call_tool", tool, arguments)
            assert not result.is_error, result.content[0].text
            assert json.loads(result.content[-1].text) == result.structured_content
            return result.structured_content

        return call

    def mistake(self, tool, /, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert result.is_error and "crash" not in result.content[0].text, result.content[0].text
        return result.content[0].text


@contextmanager
def serving(root, *flags, **options):
    words = ["-m", "tilewright", "mcp", str(root), *flags]
    server = StdioServerParameters(command=sys.executable, args=words, env=environment(DISPLAY=None))
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, read_timeout_seconds=120, **options)) as client,
    ):
        yield Assistant(portal, client, root)
