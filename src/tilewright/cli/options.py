"""Options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tilewright.core import limits

if TYPE_CHECKING:
    from tilewright.project.overrides import Setting

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(exists=True, path_type=Path)
TICKS = click.IntRange(0)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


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


def starting(command: F) -> F:
    """How a run starts: the keyword arguments of `open_run`."""
    options = (
        click.option("--scene", metavar="NAME", help="Start in this scene."),
        click.option("--seed", type=click.IntRange(-limits.SEED, limits.SEED), metavar="N", help="The run's seed."),
        click.option(
            "--playtest", "playtest_path", type=click.Path(dir_okay=False, path_type=Path), help="Play its steps first."
        ),
        click.option(
            "--set",
            "settings",
            multiple=True,
            callback=_settings,
            metavar="Entity.Component.key=VALUE",
            help="Change a value for this run. May be given several times.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command
