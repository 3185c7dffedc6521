"""The `tilewright` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import click

from tilewright import __version__
from tilewright.cli import (
    converting,
    diffing,
    editing,
    explaining,
    exporting,
    extending,
    inspecting,
    making,
    meeting,
    replaying,
    running,
    sweeping,
)
from tilewright.cli.printing import Commands
from tilewright.core.kernels import kernel_mode


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"tilewright {__version__} ({kernel_mode()} kernels)")
        context.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernels are compiled.",
)
def main() -> None:
    """A 2D game engine in which a game is a folder of text files and every run is exactly repeatable.

    PATH is a game folder or pack, one of its scenes or playtests, or one thing that the engine reads: a Tiled map,
    a Flare file, a tower-defence map folder, an H-World level or a Moondust background.
    """


for _command in (
    making.new,
    editing.edit,
    editing.mcp,
    running.play,
    running.run,
    running.shot,
    meeting.host,
    meeting.join,
    replaying.replay,
    diffing.diff,
    inspecting.check,
    inspecting.dump,
    inspecting.test,
    explaining.why,
    sweeping.sweep,
    exporting.export,
    converting.convert,
    making.describe,
    making.schema,
    extending.reference,
    extending.mods,
    extending.trust,
):
    main.add_command(_command)
