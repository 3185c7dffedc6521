"""A zip as a game or a mod. It is unpacked once, among the user's data, into a folder named by its hash."""

import os
import re
import stat
import time
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from tilewright.core import limits
from tilewright.core.files import folded
from tilewright.core.problems import ContentError, error, quote
from tilewright.core.source import whole_file
from tilewright.project.user_folders import data_folder

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

SUFFIX = ".zip"
MOST_FILES = 20_000
_OWN_FOLDERS = "scenes prefabs assets scripts components tests powers enemies maps towers data backgrounds"
_UNSAFE_PART = re.compile(r"\.*|.*[\0-\x1f:].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE | re.DOTALL)
_SECONDS_TO_KEEP = 30 * 86_400
_CHUNK = 2**20
_unpacked: dict[tuple[Path, int, int], Path] = {}


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and os.path.isfile(path)


def origin_of(folder: Path) -> Path:
    """The pack that this process last found to be in it, or else itself."""
    return next((pack for (pack, _, _), its in reversed(_unpacked.items()) if its == folder), folder)


def folder_of(pack: Path, shown: str = "") -> Path:
    """Raises ContentError."""
    import hashlib

    try:
        status = pack.stat()
        key = pack.resolve(), status.st_mtime_ns, status.st_size
        if key not in _unpacked or not _unpacked[key].is_dir():
            if status.st_size > limits.DECOMPRESSED_BYTES:
                raise _too_large(shown or str(pack))
            with pack.open("rb") as file:
                shelf = data_folder().resolve() / "packs" / hashlib.file_digest(file, "sha256").hexdigest()[:32]
            if not (folder := shelf / (pack.stem.strip(". ") or "pack")).is_dir():
                unpack(pack, folder, shown)
                _forget_old(shelf.parent)
            os.utime(shelf)
            _unpacked[key] = folder
    except OSError as failure:
        message = f"it cannot be unpacked: {failure.strerror} ({failure.filename})"
        raise _refusal(
            shown or str(pack), "unreadable", message, "see that there is room, and that you may write there"
        ) from None
    return _unpacked[key]


def unpack(pack: Path, folder: Path, shown: str = "") -> None:
    """Into a new folder, whole or not at all. Raises ContentError or OSError."""
    import shutil
    import tempfile
    import zipfile
    import zlib

    name = shown or str(pack)
    try:
        with zipfile.ZipFile(pack) as archive:
            members = _members(archive, name)
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
                (draft := Path(scratch, "draft")).mkdir()
                for inner, member in members.items():
                    (draft / inner).parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as packed, (draft / inner).open("xb") as plain:
                        shutil.copyfileobj(packed, plain, _CHUNK)
                try:
                    draft.rename(folder)
                except OSError:
                    if not folder.is_dir():  # or another process was quicker
                        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as failure:
        raise _refusal(
            name, "damaged-file", f"this is no zip, or a damaged one: {failure}", "copy or download it again"
        ) from None


def is_safe(inner: str) -> bool:
    """Whether a path stays in its folder, and means the same file, on every system."""
    parts = inner.split("/")
    return len(parts) <= limits.NESTING and not any(map(_UNSAFE_PART.fullmatch, parts))


def _members(archive: "ZipFile", name: str) -> "dict[PurePosixPath, ZipInfo]":
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    listed = archive.infolist()
    if len(listed) > MOST_FILES:
        raise _refusal(
            name, "limit", f"it has {len(listed):,} entries, past the limit of {MOST_FILES:,}", "take some out"
        )
    if sum(member.file_size for member in listed) > limits.DECOMPRESSED_BYTES:
        raise _too_large(name)
    members, seen = {}, set()
    for member in listed:
        inner = member.filename.replace("\\", "/").removeprefix("./")
        if not inner or (inner.endswith("/") and is_safe(inner[:-1])):
            continue
        if not is_safe(inner) or stat.S_ISLNK(member.external_attr >> 16):
            message = f"{quote(member.filename)} in it is a link, or a path that may lead outside it"
            raise _refusal(name, "outside-folder", message, "make the pack with `tilewright export`")
        if member.file_size > limits.FILE_BYTES:
            raise _refusal(
                name, "limit", f"{quote(inner)} in it is past the limit of 64 MB for a file", "make it smaller"
            )
        # Other methods cannot be unpacked a piece at a time.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = f"{quote(inner)} in it has a password, or is not compressed in the usual way"
            raise _refusal(name, "unreadable", message, "zip it again with no password, and with Deflate")
        if folded(inner) in seen:
            raise _refusal(name, "duplicate-name", f"{quote(inner)} is in it twice", "take one out")
        seen.add(folded(inner))
        if not any(part.startswith(".") or part == "__MACOSX" for part in inner.split("/")):
            members[PurePosixPath(inner)] = member
    tops = {inner.parts[0] if len(inner.parts) > 1 else "" for inner in members}
    is_wrapped = len(tops) == 1 and tops.pop().lower() not in ("", *_OWN_FOLDERS.split())
    return {PurePosixPath(*inner.parts[is_wrapped:]): member for inner, member in members.items()}


def _forget_old(shelves: Path) -> None:
    import shutil

    with suppress(OSError):
        for shelf in shelves.iterdir():
            if shelf.stat().st_mtime < time.time() - _SECONDS_TO_KEEP:
                shutil.rmtree(shelf)


def _too_large(name: str) -> ContentError:
    return _refusal(
        name, "limit", "it unpacks to more than the limit of 256 MB", "take something out, or use Ogg for music"
    )


def _refusal(name: str, code: str, message: str, hint: str) -> ContentError:
    return error(whole_file(name), code, message, hint)
