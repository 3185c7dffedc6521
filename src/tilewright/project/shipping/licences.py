"""The licences of all that an app bundles."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE = re.compile(r"(licen[cs]e|copying|notice|lgpl)[^/]*(?<!\.py)(?<!\.pyc)$", re.IGNORECASE)
_ALWAYS = ("tilewright", "pyinstaller")
_WITHOUT_ITS_LIBRARIES_TEXTS = "pygame-ce"
_PART_OF = {"libsharpyuv": "libwebp", "libwebpdemux": "libwebp"}
_NOT_FOUND = "; its licence was not found"
_HEAD = "This program is made of the game and of what is listed here. Each licence is in the folder of that name.\n\n"


def write_licences(bundled: list[Path], folder: Path) -> None:
    """`bundled` has the modules and libraries, by where they were found."""
    left = {path.resolve() for path in bundled if path.is_absolute()}
    lines = []
    for package in sorted(
        {one.name.lower(): one for one in distributions()}.values(), key=lambda one: one.name.lower()
    ):
        own = (
            {Path(str(file.locate())).resolve() for file in package.files or ()}
            if _may_be_among(package, left)
            else set()
        )
        if own & left:
            lines.append(_copy_package(package, sorted(own & left), folder))
            left -= own
    for name in _ALWAYS:
        if not (folder / name).exists():
            having = (one for one in distributions(name=name) if _licences_of(one))
            lines += [_copy_package(package, [], folder) for package in list(having)[:1]]
    homes = (
        Path(sysconfig.get_path("stdlib")),
        Path(sys.base_prefix),
        Path("/usr/share/doc", f"python{sysconfig.get_python_version()}"),
    )
    texts = [home / name for home in homes for name in ("LICENSE.txt", "copyright") if (home / name).is_file()]
    lines.append(_copy("Python", f"{platform.python_version()}, PSF-2.0", texts[:1], folder))
    libraries = sorted(
        path for path in left if _is_library(path) and not path.name.startswith(("libpython", "python3"))
    )
    lines += [
        _copy(path.name, "of the system that built this", _system_licence(path.name), folder) for path in libraries
    ]
    (folder / "README.txt").write_text(_HEAD + "\n".join(lines) + "\n", "utf-8")


def unlicensed(folder: Path) -> list[str]:
    """The names for which `write_licences` found no text."""
    lines = (folder / "README.txt").read_text("utf-8").splitlines()
    return [line.strip().partition(":")[0] for line in lines if line.endswith(_NOT_FOUND)]


def _may_be_among(package: Distribution, paths: set[Path]) -> bool:
    """Resolving every file of every package would be slow."""
    names = {path.name for path in paths} - {"__init__.py"}
    return any(file.name in names for file in package.files or ())


def _is_library(path: Path) -> bool:
    return path.suffix.lower() in (".dll", ".dylib") or (path.name.startswith("lib") and ".so" in path.suffixes)


def _licences_of(package: Distribution) -> list[Path]:
    paths = (Path(str(file.locate())) for file in package.files or () if _LICENCE.match(file.name))
    return [path for path in paths if path.is_file()]


def _copy_package(package: Distribution, bundled: list[Path], folder: Path) -> str:
    about = package.metadata
    licence = (about.get_all("License-Expression") or about.get_all("License") or [""])[0].partition("\n")[0]
    line = _copy(
        package.name.lower(), ", ".join(filter(None, (package.version, licence))), _licences_of(package), folder
    )
    libraries = dict.fromkeys(re.split(r"-[0-9a-f]{8}|\.", path.name)[0] for path in bundled if _is_library(path))
    if not libraries:
        return line
    if package.name.lower() != _WITHOUT_ITS_LIBRARIES_TEXTS:
        return f"{line}\n    with the libraries that it brings, under their own licences: {', '.join(libraries)}"
    lines = [line, "with these libraries, whose texts are the building system's, perhaps of another version:"]
    for name in libraries:
        texts = _system_licence(f"{_PART_OF.get(name, name)}[.-]*so*")
        lines.append(_copy(name, f"brought by {package.name}", texts, folder))
    return "\n    ".join(lines)


def _system_licence(pattern: str) -> list[Path]:
    if not shutil.which("dpkg"):
        return []
    found = subprocess.run(["dpkg", "--search", f"*/{pattern}"], capture_output=True, text=True).stdout
    text = Path("/usr/share/doc", found.partition(":")[0], "copyright")
    return [text] if found and text.is_file() else []


def _copy(name: str, about: str, texts: list[Path], folder: Path) -> str:
    for number, text in enumerate(texts):
        (folder / name).mkdir(parents=True, exist_ok=True)
        is_taken = (folder / name / text.name).exists()
        shutil.copyfile(text, folder / name / (f"{text.parent.name}-{number}-{text.name}" if is_taken else text.name))
    return f"{name}: {about}" + _NOT_FOUND * (not texts)
