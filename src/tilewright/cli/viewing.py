"""The options of `play` and `shot` that are for a lone background."""

import re
from pathlib import Path
from typing import Any

import click

from tilewright.core import limits

_FARTHEST = 900_000
_LONGEST_MS = 10**12
_SETTINGS = "Background.Background"


class _Edges(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic only in newer releases
    name = "L,T,R,B"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> list[int]:
        if not re.fullmatch(r"(\s*-?[0-9]{1,20}\s*,){3}\s*-?[0-9]{1,20}\s*", value):
            self.fail(f"{value!r} is not four whole numbers: the left, top, right and bottom edges")
        left, top, right, bottom = edges = [int(edge.strip()) for edge in value.split(",")]
        if max(map(abs, edges)) > _FARTHEST:
            self.fail(f"each number of {value!r} must be within the limit of {_FARTHEST:,} either way")
        if right <= left or bottom <= top:
            self.fail(f"{value!r} is {right - left} by {bottom - top} pixels; give edges, not a width and a height")
        return edges


section_option = click.option("--section", type=_Edges(), help="For a lone background: the section's edges in pixels.")
time_option = click.option(
    "--time",
    type=click.IntRange(0, _LONGEST_MS),
    metavar="MS",
    help="For a lone background: the milliseconds since it began.",
)


def set_up_background(
    path: Path,
    start: dict[str, Any],
    section: list[int] | None,
    time: int | None = None,
    size: tuple[int, int] | None = None,
    *,
    whole: bool = False,
) -> bool:
    """Whether `path` is a lone background. If so, the options are added to the settings of `start`."""
    from tilewright.project.locating import locate
    from tilewright.project.overrides import Setting

    may_be = path.is_dir() or path.suffix.lower() in (".ini", ".txt")
    if not (may_be and locate(path, start["mods"], trust=start["trust"]).is_background):
        if section or time is not None:
            hint = f"in a game, use --set NAME.Background.{'section' if section else 'time'}=…"
            raise click.UsageError(f"--section and --time are for a lone background's file; {hint}")
        return False
    if whole:
        from tilewright.project.backgrounds import SECTION

        left, top, right, bottom = section or SECTION
        size = right - left, bottom - top
        if max(size) > limits.IMAGE_SIDE:
            raise click.UsageError(f"the whole section is past the limit of {limits.IMAGE_SIDE:,} pixels a side")
    given = {f"{_SETTINGS}.section": section, f"{_SETTINGS}.time": time and time / 1000, "Game.view": size and [*size]}
    start["settings"] = [*start["settings"], *(Setting(f"{key}={value}") for key, value in given.items() if value)]
    return True
