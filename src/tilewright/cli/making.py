"""The commands that help to write a game: new, describe and schema."""

import json
import shlex
from pathlib import Path
from typing import Any

import click

from tilewright.cli.options import as_json
from tilewright.cli.printing import print_json
from tilewright.core.problems import quote, suggest

_SECTIONS = {
    "properties": "Properties",
    "actions": "Actions",
    "outputs": "Outputs",
    "live": "Live values",
    "events": "Events",
}


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--template", default="empty", metavar="NAME", help="empty (the default) or roguelike.")
def new(folder: Path, template: str) -> None:
    """Start a game in a new folder, from a template."""
    from tilewright.project.templates import new_game, template_names

    if template.lower() not in template_names():
        raise click.UsageError(f"there is no template {quote(template)}; choose from {', '.join(template_names())}")
    try:
        new_game(folder, template.lower())
    except FileExistsError:
        raise click.UsageError(f"{folder} exists and is not an empty folder; nothing was changed") from None
    click.echo(f"Made {folder} from the {template.lower()} template. Try: tilewright play {shlex.quote(str(folder))}")


@click.command()
@click.argument("component", required=False)
@as_json
def describe(component: str | None, as_json: bool) -> None:
    """List the components, or explain one."""
    from tilewright.modules import COMPONENTS
    from tilewright.project import describing

    described = {name.lower(): describing.describe(one) for name, one in COMPONENTS.items()}
    if component is None and as_json:
        print_json({"components": list(described.values())})
    elif component is None:
        page = click.HelpFormatter()
        page.write_dl([(one["name"], one["description"]) for one in described.values()])
        click.echo(page.getvalue(), nl=False)
    elif component.lower() not in described:
        raise click.UsageError(f"there is no component {quote(component)}; {suggest(component, COMPONENTS)}")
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
@click.argument("sort", metavar="[game|scene|prefab]", type=click.Choice(["game", "scene", "prefab"]), required=False)
def schema(sort: str | None) -> None:
    """Print the JSON Schema of one sort of file, or one that fits all three."""
    from tilewright.project.schemas import schema_for

    click.echo(json.dumps(schema_for(sort), indent=2, ensure_ascii=False))
