"""A game folder as a zip."""

import io
import zipfile
from pathlib import Path

from tilewright.core import limits
from tilewright.core.files import Files, folded
from tilewright.core.problems import Problems, quote
from tilewright.core.source import whole_file
from tilewright.project.packs import MOST_FILES, SUFFIX, is_safe

APP_MARK = ".tilewright-app"
_SCRATCH = (".pyc", ".recording", ".bak", ".swp", ".tmp", "~")
_DATE, _UNIX, _READABLE_FILE = (1980, 1, 1, 0, 0, 0), 3, 0o100644 << 16


def files_to_ship(files: Files) -> dict[str, bytes]:
    """All but hidden files, scratch, recordings, and what was exported before. Raises ContentError."""
    apps = tuple(f"{mark.parent.relative_to(files.root).as_posix()}/" for mark in files.root.rglob(APP_MARK))
    problems, shipped, seen, total = Problems(), {}, dict[str, str](), 0
    for name in files.under("", ""):
        lower = name.lower()
        if (
            name.startswith(apps)
            or lower.endswith(_SCRATCH)
            or (lower.endswith(SUFFIX) and not lower.startswith("mods/"))
        ):
            continue
        if not is_safe(name) or "\\" in name or not name.isprintable():
            problems.error(whole_file(name), "bad-name", "this name cannot be used on every system", "rename it")
        elif seen.setdefault(folded(name), name) != name:
            message = f"{quote(seen[folded(name)])} differs from it only in letter case"
            problems.error(
                whole_file(name), "duplicate-name", message, "rename one, since many systems cannot hold both"
            )
        with problems.collecting():
            shipped[name] = files.peek(name)
            total += len(shipped[name])
        if total > limits.DECOMPRESSED_BYTES or len(shipped) > MOST_FILES:
            message = f"with this file the game is past the limit of 256 MB or {MOST_FILES:,} files for a pack"
            problems.error(whole_file(name), "limit", message, "take out what it does not use, or use Ogg for music")
            break
    problems.raise_errors()
    return shipped


def pack_of(shipped: dict[str, bytes]) -> bytes:
    """Nothing goes in but the names and the contents, so that the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(shipped):
            member = zipfile.ZipInfo(name, _DATE)
            member.create_system, member.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(member, shipped[name], zipfile.ZIP_DEFLATED, 9)
    return data.getvalue()


def write_folder(shipped: dict[str, bytes], folder: Path) -> None:
    for name, data in shipped.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
