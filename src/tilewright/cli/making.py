"""The commands that help to write a game: new, describe and schema."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tilewright.cli.options import PATH, as_json
from tilewright.cli.printing import print_json
from tilewright.core.problems import quote, suggest
from tilewright.project.templates import new_game, template_names

if TYPE_CHECKING:
    from tilewright.core.component import Component

_SORTS = ("game", "scene", "prefab", "lua")
_SECTIONS = {
    "properties": "Properties",
    "actions": "Actions",
    "outputs": "Outputs",
    "live": "Live values",
    "events": "Events",
}
_of_game = click.option("--game", type=PATH, metavar="PATH", help="Include this game's own components.")


def _components(game: Path | None) -> "dict[str, type[Component]]":
    from tilewright.modules import COMPONENTS
    from tilewright.project.own_components import components_of, folders_with_python

    components = components_of(game) if game else COMPONENTS
    if game and components == COMPONENTS and folders_with_python(game, ()):
        click.echo("None of the game's own components is included. Is it trusted? See `tilewright trust`.", err=True)
    return components


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--template", default="empty", metavar="NAME", help=f"{', '.join(template_names())}.  [default: empty]")
@click.option("--workflow", is_flag=True, help="Add a GitHub Actions workflow that checks, tests and builds it.")
def new(folder: Path, template: str, workflow: bool) -> None:
    """Start a game in a new folder, from a template."""
    if template.lower() not in template_names():
        raise click.UsageError(f"there is no template {quote(template)}; choose from {', '.join(template_names())}")
    try:
        new_game(folder, template.lower())
    except FileExistsError:
        raise click.UsageError(f"{folder} exists and is not an empty folder; nothing was changed") from None
    if workflow:
        from tilewright.project.shipping.workflow import add_workflow

        add_workflow(folder)
    click.echo(f"Made {folder} from the {template.lower()} template. Try: tilewright play {shlex.quote(str(folder))}")


@click.command()
@click.argument("component", required=False)
@_of_game
@as_json
def describe(component: str | None, game: Path | None, as_json: bool) -> None:
    """List the components, or explain one. Game and Entity have the actions that need none."""
    from tilewright.project import describing

    components = _components(game)
    described = {name.lower(): describing.describe(one) for name, one in components.items()}
    if component:
        described = {one["name"].lower(): one for one in describing.describe_built_ins()} | described
    if component is None and as_json:
        print_json({"components": list(described.values())})
    elif component is None:
        page = click.HelpFormatter()
        page.write_dl([(one["name"], one["description"]) for one in described.values()])
        click.echo(page.getvalue(), nl=False)
    elif component.lower() not in described:
        raise click.UsageError(
            f"there is no component {quote(component)}; {suggest(component, ['Game', 'Entity', *components])}"
        )
    elif as_json:
        print_json(described[component.lower()])
    else:
        click.echo(_page(described[component.lower()]), nl=False)


def _page(component: dict[str, Any]) -> str:
    page = click.HelpFormatter()
    page.write_text(f"{component['name']}: {component['description']}")
    if component["requires"]:
        page.write_text(f"Requires: {', '.join(component['requires'])}")
    for key, title in _SECTIONS.items():
        if component[key]:
            with page.section(title):
                page.write_dl([row for entry in component[key] for row in _rows(entry, "")])
    return page.getvalue()


def _rows(entry: dict[str, Any], indent: str) -> list[tuple[str, str]]:
    facts = [entry["kind"]] if "kind" in entry else []
    if entry.get("range"):
        facts.append("{:,} to {:,}".format(*entry["range"]))
    if "default" in entry:
        facts.append(f"default {json.dumps(entry['default'])}")
    row = (
        indent + entry.get("usage", entry["name"]),
        entry["description"] + (f" ({'; '.join(facts)})" if facts else ""),
    )
    return [row, *(inner for key in entry.get("keys", ()) for inner in _rows(key, indent + "  "))]


@click.command()
@click.argument("sort", metavar=f"[{'|'.join(_SORTS)}]", type=click.Choice(_SORTS), required=False)
@_of_game
def schema(sort: str | None, game: Path | None) -> None:
    """Print the JSON Schema of one sort of file or of all three, or the API of Lua scripts."""
    from tilewright.project.lua_definitions import lua_definitions
    from tilewright.project.schemas import schema_for

    if sort == "lua":
        click.echo(lua_definitions(_components(game)), nl=False)
    else:
        click.echo(json.dumps(schema_for(sort, _components(game)), indent=2, ensure_ascii=False))
