"""The protocol: tools and resources, over standard input and output."""

import base64
import json
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import anyio
import msgspec
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from tilewright import __version__
from tilewright.agent import tools
from tilewright.agent.answers import MOST_PROBLEMS
from tilewright.agent.declaring import TOOLS, Tool, schema_of
from tilewright.agent.desk import Desk
from tilewright.agent.manual import manual_pages, title_of
from tilewright.core.problems import ContentError, Problem, Refused, quote, suggest
from tilewright.project.own_python.trusting import ignore_the_list

_MANUAL = "tilewright://manual/"
_LONGEST_ANSWER = 40_000
_INSTRUCTIONS = """\
Tilewright is a 2D engine. A game is a folder of text files: scenes of entities, each with components, and prefabs.
Places are [x, y] in cells, y down. Rules are Triggers, such as {"on": "touch Player", "do": ["Game Add score 1", \
"self Remove"]}, whose variables are declared in `vars`.
Start with project_check, or project_new in an empty folder. component_describe has every key; the manual's pages \
"wiring" and "playtests" have the language of actions and expressions.
An edit is checked, saved at once, and can be undone. Time passes only in play_run and action_do, and the same seed \
and lines always give the same game, so look, seek back and try again freely."""


class Service:
    """Tools run one at a time, in a thread, so that the protocol goes on meanwhile."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._turn = desk, anyio.Lock()

    async def list_tools(self, context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(tool) for tool in TOOLS.values()])

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        def report(done: int, total: int | None) -> None:
            anyio.from_thread.check_cancelled()
            if total:
                anyio.from_thread.run(context.session.report_progress, done, total)

        async with self._turn:
            self._desk.report = report
            return await anyio.to_thread.run_sync(self._call, params.name, params.arguments or {})

    async def list_resources(self, context: ServerRequestContext[Any], params: object) -> types.ListResourcesResult:
        pages = manual_pages().items()
        return types.ListResourcesResult(
            resources=[
                types.Resource(name=name, title=title_of(text), uri=_MANUAL + name, mime_type="text/markdown")
                for name, text in pages
            ]
        )

    async def read_resource(
        self, context: ServerRequestContext[Any], params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        pages, name = manual_pages(), str(params.uri).removeprefix(_MANUAL)
        if name not in pages:
            raise MCPError(types.INVALID_PARAMS, f"the manual has no page {quote(name)}; {suggest(name, pages)}")
        return types.ReadResourceResult(
            contents=[types.TextResourceContents(uri=params.uri, mime_type="text/markdown", text=pages[name])]
        )

    def _call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            if name not in TOOLS:
                raise Refused("unknown-tool", f"there is no tool {quote(name)}", suggest(name, TOOLS))
            self._desk.look_outside()
            return _result(TOOLS[name].run(self._desk, **TOOLS[name].read_arguments(arguments)))
        except Refused as refusal:
            text = f"error[{refusal.code}]: {refusal.message}\n  help: {refusal.help}"
        except ContentError as failure:
            errors = sorted(failure.problems, key=lambda one: (not one.file, one.severity))
            text = "\n".join(map(_told, errors[: MOST_PROBLEMS + 1]))
        except (Exception, SystemExit) as failure:  # the server must outlive any one call
            traceback.print_exc()
            text = f"error[crash]: {name} failed with {type(failure).__name__}: {failure}\n  help: please report this"
        plain = text[:_LONGEST_ANSWER].encode(errors="replace").decode()
        return types.CallToolResult(content=[types.TextContent(text=plain)], is_error=True)


def _told(problem: Problem) -> str:
    return str(problem) if problem.file else f"{problem.message}\n  help: {problem.help}"


def _result(answer: Any) -> types.CallToolResult:
    pictures: list[types.ContentBlock] = []
    if isinstance(answer, tools.looking.Shot):
        pictures.append(types.ImageContent(data=base64.b64encode(vars(answer)["png"]).decode(), mime_type="image/png"))
    # A file's name may hold half a character, which JSON over UTF-8 cannot.
    text = (
        json.dumps(msgspec.to_builtins(answer), ensure_ascii=False, separators=(",", ":"))
        .encode(errors="replace")
        .decode()
    )
    if len(text) > _LONGEST_ANSWER:
        raise Refused(
            "limit", f"the answer would have {len(text):,} characters", "ask for less, with a filter or a lower limit"
        )
    return types.CallToolResult(content=[*pictures, types.TextContent(text=text)], structured_content=json.loads(text))


def _described(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=tool.effect == "reads", destructive_hint=tool.effect == "changes", open_world_hint=False
    )
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=schema_of(tool.arguments),
        output_schema=schema_of(tool.answer),
        annotations=hints,
    )


def serve(root: Path, trust: bool) -> None:
    """Returns when standard input ends."""
    # The user trusted the Python that they had seen, not what an assistant may bring.
    ignore_the_list()

    async def run() -> None:
        service = Service(Desk(root, trust))
        server = Server(
            "tilewright",
            version=__version__,
            instructions=_INSTRUCTIONS,
            on_list_tools=service.list_tools,
            on_call_tool=service.call_tool,
            on_list_resources=service.list_resources,
            on_read_resource=service.read_resource,
        )
        async with stdio_server() as (incoming, outgoing):
            with redirect_stdout(sys.stderr):
                await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)
