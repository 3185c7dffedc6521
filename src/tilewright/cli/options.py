"""Options that several commands share."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from tilewright.core import limits

if TYPE_CHECKING:
    from tilewright.project.overrides import Setting

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(exists=True, path_type=Path)
TICKS = click.IntRange(0)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
with_mods = click.option(
    "--mod",
    "mods",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Lay this mod, a folder or a zip, over the game. May be given several times; a later one wins.",
)


class Pair(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic only in newer releases
    """Two whole numbers, as in 640x360 or 12,5."""

    def __init__(self, name: str, low: int, high: int) -> None:
        self.name = name
        self._low = low
        self._high = high

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, int]:
        found = re.fullmatch(r"\s*(-?[0-9]{1,20})\s*[xX×,]\s*(-?[0-9]{1,20})\s*", value)
        if not found:
            self.fail(f"{value!r} is not two whole numbers, as {self.name}")
        pair = int(found[1]), int(found[2])
        if min(pair) < self._low or max(pair) > self._high:
            self.fail(f"both numbers of {value!r} must be from {self._low:,} to the limit of {self._high:,}")
        return pair


def _settings(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> "list[Setting]":
    from tilewright.project.overrides import Setting

    try:
        return [Setting(text) for text in texts]
    except ValueError as mistake:
        raise click.BadParameter(str(mistake)) from None


with_settings = click.option(
    "--set",
    "settings",
    multiple=True,
    callback=_settings,
    metavar="Entity.Component.key=VALUE",
    help="Change a value for this run. May be given several times.",
)


def loading(command: F) -> F:
    """For a command that loads the game at its `path`: the keyword arguments `mods` and `trust`."""

    @with_mods
    @click.option("--trust", is_flag=True, help="Let the Python of the game and its mods run, now and from now on.")
    @functools.wraps(command)
    def remembering(**given: Any) -> Any:
        if given["trust"] and given["path"]:
            _remember_trust(given["path"], given["mods"])
        return command(**given)

    return cast(F, remembering)


def _remember_trust(path: Path, mods: tuple[Path, ...]) -> None:
    from tilewright.project.own_components import folders_with_python
    from tilewright.project.own_python.trusting import set_trust

    try:
        for folder in folders_with_python(path, mods):
            if set_trust(folder, True):
                click.echo(f"From now on {folder} is trusted. `tilewright trust --revoke` takes that back.", err=True)
    except OSError as failure:
        click.echo(f"Trust holds only for now: {failure.filename} cannot be written ({failure.strerror}).", err=True)


def starting(command: F) -> F:
    """How a run starts: the keyword arguments of `open_run`."""
    playtest = click.option(
        "--playtest", "playtest_path", type=click.Path(dir_okay=False, path_type=Path), help="Play its steps first."
    )
    return choosing_a_scene(playtest(command))


def choosing_a_scene(command: F) -> F:
    """The keyword arguments `scene`, `seed` and `settings`, and those of `loading`."""
    options = (
        click.option("--scene", metavar="NAME", help="Start in this scene."),
        click.option("--seed", type=click.IntRange(-limits.SEED, limits.SEED), metavar="N", help="The run's seed."),
        with_settings,
    )
    command = loading(command)
    for option in reversed(options):
        command = option(command)
    return command
