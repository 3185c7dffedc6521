"""A game as a folder that needs no Python, built by PyInstaller for the system that it runs on."""

import ast
import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tilewright.core.content import Content
from tilewright.core.problems import error
from tilewright.core.source import whole_file
from tilewright.formats.media import icon_of
from tilewright.project.packs import is_safe
from tilewright.project.shipping.licences import write_licences
from tilewright.project.shipping.packing import APP_MARK, write_folder

_ENGINE = Path(__file__).parents[2]
_LEFT_OUT = [
    "tilewright.editor",
    "tilewright.agent",
    "tilewright.project.shipping",
    "PySide6",
    "shiboken6",
    "PyQt5",
    "PyQt6",
    "tkinter",
    "mcp",
    "matplotlib",
    "dask",
    "distributed",
    "PyInstaller",
    "Cython",
    "setuptools",
    "pkg_resources",
    "pytest",
    "mypy",
    "yaml",
    "psutil",
    "anyio",
    "readline",
    "sqlite3",
    "pydoc_data",
    "PIL._avif",
    "PIL.AvifImagePlugin",
    "PIL._imagingft",
    "PIL._imagingcms",
    "PIL.ImageQt",
    "PIL.ImageTk",
    "numpy.f2py",
    "numpy.testing",
    "lupa.lua51",
    "lupa.lua52",
    "lupa.lua53",
    "lupa.lua55",
    "lupa.luajit20",
    "lupa.luajit21",
    "zstandard._cffi",
    "zstandard.backend_cffi",
    "cffi",
]
_ICON_SIDE = 256
_LAUNCHER = """import sys
from pathlib import Path

from tilewright.__main__ import start

start(Path(sys._MEIPASS, "game", {name!r}))
"""
_SPEC = """import json
import sys

found = Analysis([{launcher!r}], pathex={paths!r}, datas={data!r}, hiddenimports={modules!r}, excludes={left_out!r})
with open({listing!r}, "w") as listing:
    json.dump([source for _, source, _ in found.pure + found.binaries], listing)
program = EXE(
    PYZ(found.pure), found.scripts, exclude_binaries=True, name={name!r}, icon={icon!r}, console=sys.platform == "linux"
)
folder = COLLECT(program, found.binaries, found.datas, name="folder")
if sys.platform == "darwin":
    BUNDLE(folder, name={name!r} + ".app", icon={icon!r})
"""


def can_hold_an_app(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and ((folder / APP_MARK).exists() or not any(folder.iterdir())))


def build_app(content: Content, shipped: dict[str, bytes], folder: Path) -> Path:
    """Returns the program. It replaces an earlier app there, once the new one is whole. Raises ContentError."""
    name = " ".join(re.sub(r"[^\w ()'!&+,-]", " ", content.settings.name).split())[:60].strip()
    name = name if is_safe(name) and name.lower() not in ("_internal", "licences") else "Game"
    (folder := folder.resolve()).parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".") as made:
        scratch = Path(made)
        write_folder(shipped, scratch / "game" / name)
        (scratch / "icon.png").write_bytes(_icon(content))
        (scratch / "launcher.py").write_text(_LAUNCHER.format(name=name), "utf-8")
        _run_pyinstaller(scratch, name, _imports_of(shipped))
        built = scratch / "dist" / "folder"
        if sys.platform == "darwin":
            shutil.rmtree(built)
            built.mkdir()
            (scratch / "dist" / f"{name}.app").rename(built / f"{name}.app")
        shutil.copyfile(scratch / "icon.png", built / "icon.png")
        write_licences(list(map(Path, json.loads((scratch / "bundled.json").read_text()))), built / "licences")
        (built / APP_MARK).write_text("`tilewright export --app` may replace this folder.\n")
        if folder.exists():
            folder.rename(scratch / "earlier")
        built.rename(folder)
    return folder / (name + {"win32": ".exe", "darwin": ".app"}.get(sys.platform, ""))


def _run_pyinstaller(scratch: Path, name: str, imports: list[str]) -> None:
    data = {scratch / "game": "game"} | {
        _ENGINE / inner: f"tilewright/{inner}" for inner in ("assets", "modules/scripting/lua")
    }
    spec = _SPEC.format(
        launcher=str(scratch / "launcher.py"),
        paths=[str(_ENGINE.parent)],
        data=[(str(source), target) for source, target in data.items()],
        modules=[*_engine_modules(), *imports],
        left_out=[module for module in _LEFT_OUT if module not in imports],
        listing=str(scratch / "bundled.json"),
        name=name,
        icon=None if sys.platform == "linux" else str(scratch / "icon.png"),
    )
    (scratch / "app.spec").write_text(spec, "utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR", "app.spec"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = " ".join(done.stderr.strip().splitlines()[-3:])
        hint = "on Linux it needs binutils, and a Python that has its shared library"
        raise error(whole_file(name), "build-failed", f"PyInstaller failed: {cause}", hint)


def _engine_modules() -> list[str]:
    """All by name, since PyInstaller cannot see what a compiled kernel imports."""
    paths = (path.relative_to(_ENGINE.parent).with_suffix("") for path in _ENGINE.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(name for name in names if not name.startswith((*_LEFT_OUT, "tilewright.templates")))


def _imports_of(shipped: dict[str, bytes]) -> list[str]:
    """What the game's own Python needs."""
    names: set[str] = set()
    for data in (data for name, data in shipped.items() if name.lower().endswith(".py")):
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(data)):
                if isinstance(node, ast.Import):
                    names.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names.add(node.module)
    return sorted(names)


def _icon(content: Content) -> bytes:
    from PIL import Image

    picture = Image.open(io.BytesIO(content.files.read(icon_of(content.settings)))).convert("RGBA")
    side = max(picture.size)
    square = Image.new("RGBA", (side, side))
    square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
    way = Image.Resampling.NEAREST if side <= _ICON_SIDE else Image.Resampling.LANCZOS
    square.resize((_ICON_SIDE, _ICON_SIDE), way).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
