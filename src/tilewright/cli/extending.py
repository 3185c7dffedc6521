"""The commands for mods and a game's own Python: mods, trust and reference."""

from pathlib import Path

import click

from tilewright.cli.options import PATH, as_json, loading, with_mods
from tilewright.cli.printing import print_json, print_problems, printable
from tilewright.core.problems import Problems
from tilewright.project.packs import folder_of, is_pack


@click.command()
@click.argument("path", type=PATH, default=".")
@with_mods
@as_json
def mods(path: Path, mods: tuple[Path, ...], as_json: bool) -> None:
    """List the mods that a game uses, in the order in which they are laid."""
    from tilewright.project.locating import locate, mods_of

    problems = Problems()
    used = mods_of(locate(path, mods), problems)
    problems.raise_errors()
    print_problems(problems.sorted())
    if as_json:
        each = [
            {"name": one.name, "version": one.version, "folder": one.files.label, "description": one.description}
            for one in used
        ]
        print_json({"mods": each})
        return
    for number, one in enumerate(used, 1):
        line = " ".join(filter(None, (f"{number}.", one.name, one.version, f"({one.files.label})", one.description)))
        click.echo(printable(line))
    if not used:
        click.echo("It uses no mod.")


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), required=False)
@click.option("--revoke", is_flag=True, help="Stop trusting DIR, and the mods inside it.")
def trust(folder: Path | None, revoke: bool) -> None:
    """Let the Python in one game's or mod's folder run. With no DIR, list the trusted folders."""
    from tilewright.project.own_python.trusting import set_trust, trusted_folders

    folder = folder_of(folder) if folder and is_pack(folder) else folder
    if folder is None and revoke:
        raise click.UsageError("say which folder, as in: tilewright trust --revoke DIR")
    if folder is None:
        click.echo("\n".join(map(str, trusted_folders())) or "No folder is trusted.")
    elif revoke:
        folder = folder.resolve()
        revoked = [one for one in trusted_folders() if one.is_relative_to(folder) and set_trust(one, False)]
        click.echo("\n".join(f"{one} is no longer trusted." for one in revoked) or f"{folder} was not trusted.")
    elif folder.is_dir():
        set_trust(folder, True)
        click.echo(f"{folder.resolve()} is trusted.")
    else:
        raise click.UsageError(f"there is no folder {folder}")


@click.command()
@click.argument("path", type=PATH, required=False)
@loading
def reference(path: Path | None, mods: tuple[Path, ...], trust: bool) -> None:
    """Print a Markdown page about a game's own components. With no PATH, about the built-in ones."""
    from tilewright.project.own_components import own_components_of
    from tilewright.project.reference import built_in_page, own_page

    click.echo(own_page(*own_components_of(path, mods, trust=trust)) if path else built_in_page(), nl=False)
