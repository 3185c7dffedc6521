"""Results go to stdout, and problems to stderr."""

import io
import json
import sys
from collections.abc import Iterable
from typing import Any

import click

from tilewright.core.problems import ContentError, Problem

_JSON_KEYS = ("file", "line", "column", "severity", "code", "message", "help")


class Commands(click.Group):
    """Wrong content, or a file that cannot be written, ends a command with status 1 and no traceback."""

    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ContentError as failure:
            print_problems(failure.problems)
            ctx.exit(1)
        except BrokenPipeError:
            raise  # click ends quietly on this
        except OSError as failure:
            raise click.ClickException(f"{failure.filename or 'a file'}: {failure.strerror or failure}") from None


def print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        if problem.code == "print":
            click.echo(f"{problem.file}:{problem.line}: {printable(problem.message)}", err=True)
            continue
        label = f"{problem.severity}[{problem.code}]"
        colour = "red" if problem.severity == "error" else "yellow"
        lines = [str(problem).replace(label, click.style(label, fg=colour, bold=True), 1)]
        for gutter, line in zip((problem.line, ""), problem.excerpt.splitlines(), strict=False):
            lines.append(click.style(f"  {gutter:>4} | ", dim=True) + line)
        click.echo("\n".join(lines), err=True)


def printable(text: str) -> str:
    """Keeps a game's control characters from reaching a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def plain_problems(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    return [{key: getattr(problem, key) for key in _JSON_KEYS} for problem in problems]


def print_json(data: Any) -> None:
    """Indented for a person at a terminal, and on one line for a program."""
    click.echo(json.dumps(data, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
