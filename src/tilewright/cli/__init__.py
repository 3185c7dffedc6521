"""The `tilewright` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

from importlib import import_module

import click

from tilewright import __version__
from tilewright.cli.printing import Commands
from tilewright.core.kernels import kernel_mode

_MODULES = {
    "new": "making",
    "edit": "editing",
    "mcp": "editing",
    "play": "running",
    "run": "running",
    "shot": "running",
    "host": "meeting",
    "join": "meeting",
    "replay": "replaying",
    "diff": "diffing",
    "check": "inspecting",
    "dump": "inspecting",
    "test": "inspecting",
    "why": "explaining",
    "sweep": "sweeping",
    "export": "exporting",
    "convert": "converting",
    "describe": "making",
    "schema": "making",
    "reference": "extending",
    "mods": "extending",
    "trust": "extending",
}


class _OnDemand(Commands):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """For a name that is wrong it loads them all, so that click can suggest one."""
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            self.add_command(getattr(import_module(f"{__name__}.{_MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"tilewright {__version__} ({kernel_mode()} kernels)")
        context.exit()


@click.group(cls=_OnDemand, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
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
