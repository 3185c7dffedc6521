"""The command that ships a game: export."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tilewright.cli.options import PATH, loading
from tilewright.cli.printing import counted, print_problems
from tilewright.core.kernels import kernel_mode
from tilewright.core.problems import ContentError, Problems, error
from tilewright.core.source import whole_file

if TYPE_CHECKING:
    from tilewright.core.content import Content


@click.command()
@click.argument("path", type=PATH, default=".")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="A .zip, or with --app a folder.")
@click.option("--app", is_flag=True, help="Build a program for this system, which needs no Python.")
@loading
def export(path: Path, output: Path, app: bool, mods: tuple[Path, ...], trust: bool) -> None:
    """Check a game, and write it as one file or as a program."""
    from tilewright.project.locating import load_content, locate
    from tilewright.project.shipping.packing import files_to_ship, pack_of
    from tilewright.project.user_folders import write_atomically
    from tilewright.timeline.opening import check_path

    _require_a_place(output, app)
    found = locate(path, trust=trust)
    if found.sort != "game" or mods or found.extras.opened_by:
        raise click.UsageError("give a whole game, with the mods that it should have in its mods/")
    problems = check_path(path, trust=trust)
    print_problems(problems)
    if any(problem.severity == "error" for problem in problems):
        raise ContentError
    content, shipped = load_content(found, Problems(), to_run=False), files_to_ship(found.files)
    _require_the_same(content, shipped)
    if app:
        from tilewright.project.shipping.apps import build_app
        from tilewright.project.shipping.licences import unlicensed

        if kernel_mode() != "compiled":
            click.echo("The kernels are not compiled here, so the program will be slow with crowds.", err=True)
        click.echo("Building; this takes a minute or so.", err=True)
        program = build_app(content, shipped, output)
        if names := unlicensed(output / "licences"):
            click.echo(f"No licence text was found for {', '.join(names)}.", err=True)
            click.echo("Add them to licences/ before you ship; the manual's page on shipping says how.", err=True)
        size = sum(one.lstat().st_size for one in output.rglob("*"))
        click.echo(f"Built {output / program.name}; its folder has {size / 2**20:,.0f} MB")
    else:
        write_atomically(output, data := pack_of(shipped))
        click.echo(f"Wrote {output}: {counted(len(shipped), 'file')} in {len(data) / 1024:,.0f} KB")


def _require_a_place(output: Path, app: bool) -> None:
    if not app:
        if output.suffix.lower() != ".zip" or output.is_dir():
            raise click.UsageError("the output's name must end in .zip; for a folder that runs by itself, add --app")
        return
    from tilewright.project.extras import how_to_install, is_installed
    from tilewright.project.shipping.apps import can_hold_an_app

    if not is_installed("PyInstaller"):
        raise click.ClickException(f"--app needs PyInstaller, which is not installed; {how_to_install('export')}")
    if not can_hold_an_app(output):
        raise click.UsageError(f"{output} is there already and is no app, so it is not replaced")


def _require_the_same(content: "Content", shipped: dict[str, bytes]) -> None:
    """A game may use a file of a sort that is left out."""
    from tilewright.project.packs import origin_of

    for layer in (one for one in content.files.layers if origin_of(one.root) == one.root or not one.label):
        for name in layer.used().keys() - shipped.keys():
            hint = "give it an ordinary name, in a folder that is neither hidden nor a link"
            raise error(whole_file(name), "left-out", "the game uses this file, but a pack would leave it out", hint)
