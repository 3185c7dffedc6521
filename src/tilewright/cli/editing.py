"""The commands that need an extra: edit and mcp."""

import os
import subprocess
import sys
from pathlib import Path

import click

from tilewright.cli.options import PATH, loading
from tilewright.project.extras import how_to_install, is_installed
from tilewright.project.packs import is_pack, unpack

_LINUX_LIBRARIES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 libxcb-image0 libxcb-randr0 libxcb-render-util0 fonts-dejavu-core"
)


@click.command()
@click.argument("path", type=PATH, required=False)
@loading
def edit(path: Path | None, mods: tuple[Path, ...], trust: bool) -> None:
    """Open the editor: on a game, on one file, or on its start page."""
    if obstacle := editor_obstacle():
        raise click.ClickException(obstacle)
    from tilewright.editor.launching import edit as run_editor

    sys.exit(run_editor(path and _to_edit(path), mods, trust))


@click.command()
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("--trust", is_flag=True, help="Let the assistant write and run the game's Python. It is not remembered.")
def mcp(path: Path, trust: bool) -> None:
    """Serve one game folder to an assistant, over standard input and output. The folder need not exist yet."""
    if path.is_file() and not is_pack(path):
        raise click.BadParameter(f"{path} is a file; give a folder or a pack", param_hint="PATH")
    if not is_installed("mcp"):
        raise click.ClickException(f"the server needs the mcp package, which is not installed; {how_to_install('mcp')}")
    from tilewright.agent.server import serve

    serve(_to_edit(path), trust)


def _to_edit(path: Path) -> Path:
    """A pack cannot be changed, so a folder of its name beside it is."""
    if not is_pack(path):
        return path
    if (folder := path.with_suffix("")).exists():
        raise click.UsageError(
            f"a pack is edited as a new folder, but {folder} is there already; give that, or move it"
        )
    unpack(path, folder)
    click.echo(f"Unpacked it as {folder}", err=True)
    return folder


def editor_obstacle() -> str:
    """What must be installed first, if anything."""
    if not is_installed("PySide6"):
        return f"the editor needs PySide6, which is not installed; {how_to_install('editor')}"
    if sys.platform != "linux":
        return ""
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return "the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set"
    # Qt aborts its whole process when a library of its platform is missing, so it is tried in another.
    trial = (
        "import resource as r; r.setrlimit(r.RLIMIT_CORE, (0, 0)); from PySide6.QtWidgets import "
        "QApplication as A; A([])"
    )
    tried = subprocess.run(
        [sys.executable, "-I" if sys.flags.isolated else "-P", "-c", trial],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if not tried.returncode:
        return ""
    lines = tried.stderr.strip().splitlines() or ["it gave no reason"]
    cause = lines[-1] if "ImportError" in lines[-1] else lines[0]
    return (
        f"Qt cannot start ({cause}).\nIf the display works, a library is missing. On Debian or Ubuntu, "
        f"run: sudo apt-get install {_LINUX_LIBRARIES}"
    )
