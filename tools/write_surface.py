"""Adds what is new to docs/public.md. It never takes a name out, so a test can tell when one has gone."""

import inspect
import json
import re
from pathlib import Path
from typing import Any

import click
from click.testing import CliRunner

import tilewright
from tilewright import make
from tilewright.agent import tools as _  # noqa: F401 - importing them declares them
from tilewright.agent.declaring import TOOLS, schema_of
from tilewright.cli import main
from tilewright.formats.playtest import USAGE
from tilewright.modules import COMPONENTS
from tilewright.project import describing
from tilewright.project.lua_definitions import lua_definitions
from tilewright.project.templates import TEMPLATES, template_names

PAGE = Path(__file__).parent.parent / "docs" / "public.md"
Surface = dict[str, dict[str, list[str]]]
"""By section and then by owner, the names that it has."""
_HEAD = """# What we promise to keep

Everything on this page works in every later release, and a test fails if part of it goes. A wrong result may be
corrected.

- Game folders, mods, packs, saves and recordings open whole, as they are or through a migration.
- A dungeon's seed keeps its floors.
- An older recording is compared hash by hash only while [the rules](recordings.md) are the same.
- Exit statuses and problems' codes stay. The wording of messages, and whatever is printed without `--json`, may change.
- Co-op needs the same release on every machine. Python modules that are not named here are internal.

<!-- `./dev docs` adds to the tables. Never take a name out. -->
"""


def surface() -> Surface:
    context = click.Context(main)
    return {
        "Commands": {name: _options(main.get_command(context, name)) for name in main.list_commands(context)},
        "JSON output": _json_keys(),
        "Python": _python(tilewright) | _python(make),
        "Lua": _lua(),
        "MCP tools": {name: _tool(tool.arguments, tool.answer) for name, tool in TOOLS.items()},
        "Words": {"playtest steps": list(USAGE), "templates": template_names()},
        "Components": _components(),
    }


def _options(command: click.Command) -> list[str]:
    return [
        max(one.opts, key=len) if isinstance(one, click.Option) else str(one.name).upper() for one in command.params
    ]


def _json_keys() -> dict[str, list[str]]:
    game = str(TEMPLATES / "empty")
    asked = {"run": [game], "check": [__file__], "test": [game], "mods": [game], "describe": ["Health"]}
    found = {}
    for command, words in asked.items():
        printed = json.loads(CliRunner().invoke(main, [command, *words, "--json"]).stdout)
        inner = ((key, value[0]) for key, value in printed.items() if isinstance(value, list) and value)
        found[command] = [
            *printed,
            *(f"{key}[].{name}" for key, first in inner if isinstance(first, dict) for name in first),
        ]
    return found


def _python(module: Any) -> dict[str, list[str]]:
    found = {module.__name__: list(module.__all__)}
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.isfunction(value):
            found[f"{module.__name__}.{name}"] = list(inspect.signature(value).parameters)
        elif value.__module__.startswith(("tilewright.api", "tilewright.make")) or name == "Problem":
            members = [(key, member) for key, member in vars(value).items() if not key.startswith("_")]
            names = [key for key, _ in members]
            for key, member in members if name in ("Game", "Entity") else ():
                parameters = list(inspect.signature(member).parameters)[1:] if inspect.isfunction(member) else []
                names += [f"{key}({parameter})" for parameter in parameters]
            found[f"{module.__name__}.{name}"] = names
    return {owner: names for owner, names in found.items() if names}


def _lua() -> dict[str, list[str]]:
    """A component's actions and values are there too, under the names that it has everywhere."""
    text = lua_definitions({})
    fields = re.findall(r"^---@field ([a-z]\w*)", text, re.MULTILINE)
    return {"functions": re.findall(r"^function ([\w.:]+)", text, re.MULTILINE), "fields": list(dict.fromkeys(fields))}


def _tool(arguments: Any, answer: Any) -> list[str]:
    return [
        *schema_of(arguments).get("properties", ()),
        *(f"→{key}" for key in schema_of(answer).get("properties", ())),
    ]


def _components() -> dict[str, list[str]]:
    described = [*describing.describe_built_ins(), *map(describing.describe, COMPONENTS.values())]
    marks = {"properties": "{}", "live": "{}", "actions": "{}()", "outputs": "{}", "events": "on:{}"}
    return {
        one["name"]: [mark.format(its["name"]) for sort, mark in marks.items() for its in one[sort]]
        for one in described
    }


def promised() -> Surface:
    sections = re.split(r"^## (.*)$", PAGE.read_text("utf-8") if PAGE.exists() else "", flags=re.MULTILINE)[1:]
    rows = (re.findall(r"^\| `(.*?)` \| `?(.*?)`? \|$", body, re.MULTILINE) for body in sections[1::2])
    return {
        title: {owner: names.split() for owner, names in its} for title, its in zip(sections[::2], rows, strict=True)
    }


def names_in(whole: Surface) -> set[tuple[str, ...]]:
    return {
        (title, owner, name) for title, rows in whole.items() for owner, names in rows.items() for name in ("", *names)
    }


def write() -> None:
    whole, lines = promised(), [_HEAD]
    for title, rows in surface().items():
        for owner, names in rows.items():
            whole.setdefault(title, {})[owner] = list(dict.fromkeys([*whole.get(title, {}).get(owner, ()), *names]))
    for title, rows in whole.items():
        table = [
            f"| `{owner}` | {'`' * bool(names)}{' '.join(names)}{'`' * bool(names)} |" for owner, names in rows.items()
        ]
        lines += [f"## {title}\n", "| Of | Names |", "|---|---|", *table, ""]
    PAGE.write_text("\n".join(lines), "utf-8", newline="\n")
