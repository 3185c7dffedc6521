"""Read-only access to a game's files. Each is read once, so content never changes under a running game."""

import codecs
import os
import posixpath
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import xxhash

from tilewright.core import limits
from tilewright.core.disk import current_disk
from tilewright.core.problems import error, nearest, quote
from tilewright.core.source import Source, Span, whole_file

BUILT_IN = "builtin:"
_BUILT_IN_FOLDER = Path(__file__).parent.parent / "assets"
_MEDIA = ((".wav", ".ogg", ".flac", ".mp3"), (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga"))


class Files:
    """Files by name: a path from `root` with forward slashes, spelt as on disk.

    A `confined` folder gives nothing from outside it, through `..`, an absolute path or a link.
    A mod's has a `label`: the way to it from the game's folder, which problems show before a file's name.
    """

    def __init__(self, root: Path, *, confined: bool = True, label: str = "") -> None:
        self.root = root.resolve()
        self.label = label
        self._confined = confined
        self._disk = current_disk()
        self._read: dict[str, bytes] = {}
        self._listings: dict[str | Path, list[str]] = {}
        self._files: dict[str, str | None] = {}
        self._inside: dict[str, bool] = {"": True}

    @property
    def layers(self) -> "Sequence[Files]":
        """The folders that it reads: the game's, then its mods'."""
        return (self,)

    def find(self, written: str, span: Span, *folders: str) -> str | None:
        """The name of the file that `written` means from the first of `folders` that has it, in any letter case."""
        if written.startswith(BUILT_IN):
            return written if written.removeprefix(BUILT_IN) in self._listing(_BUILT_IN_FOLDER) else None
        for index, folder in enumerate(folders or ("",)):
            name = _normal(folder, written)
            if self._confined and (name.split("/")[0] == ".." or name.startswith("/") or name[1:2] == ":"):
                if index:
                    continue
                raise _outside(written, span)
            if found := self.file_named(name):
                if self._confined and not self._is_inside(found):
                    raise _outside(written, span, self.label)
                return found
        return None

    def file_named(self, name: str) -> str | None:
        """As it is spelt on disk, if there is one."""
        if name not in self._files:
            found = self._spelt_as_on_disk(name)
            self._files[name] = found if found and self._disk.is_file(os.path.join(self.root, found)) else None
        return self._files[name]

    def hint(self, written: str, *folders: str) -> str:
        """What to do about a file that `find` did not find."""
        for folder in folders or ("",):
            parent, leaf = posixpath.split(_normal(folder, written))
            on_disk = None if self._confined and ".." in parent else self._spelt_as_on_disk(parent)
            names = () if on_disk is None else self._listing(self.root / on_disk)
            # A picture is no cure for a missing sound, nor a sound for a picture.
            unlike = next((other for own, other in (_MEDIA, _MEDIA[::-1]) if leaf.lower().endswith(own)), ())
            if close := nearest(leaf, [name for name in names if not name.lower().endswith(unlike)]):
                return f"did you mean {quote(posixpath.join(posixpath.dirname(written), close))}?"
        places = " or ".join(f"{folder}/" if folder else f"{self.root.name}/" for folder in folders or ("",))
        return f"put the file in {places}, or correct the path"

    def under(self, folder: str, *suffixes: str) -> list[str]:
        """The names of the files in a folder and below it, sorted, without hidden ones."""
        top = self._spelt_as_on_disk(folder)
        if top is None:
            return []
        wanted = [path for path in self._disk.files_under(self.root / top) if path.name.lower().endswith(suffixes)]
        return sorted(path.relative_to(self.root).as_posix() for path in wanted)

    def folders_in(self, folder: str) -> list[str]:
        """The names of those directly in a folder, without hidden ones."""
        top = self._spelt_as_on_disk(folder)
        names = [f"{top}/{leaf}" for leaf in self._listing(self.root / top) if leaf[0] != "."] if top else []
        return [name for name in names if self._disk.is_folder(self.root / name)]

    def read(self, name: str, span: Span | None = None) -> bytes:
        """A file by the name that `find` or `under` gave. `span` is where it was asked for."""
        if name not in self._read:
            self._read[name] = self._load(name, span or whole_file(self.shown(name)))
        return self._read[name]

    def peek(self, name: str) -> bytes:
        """As `read`, for a file that the game may not use: it is not kept, and the digest leaves it out."""
        return self._read.get(name) or self._load(name, whole_file(self.shown(name)))

    def names_read(self) -> list[str]:
        return sorted(self._read)

    def used(self) -> dict[str, bytes | None]:
        """By their way from the game's folder: the files read so far, and with None those only found."""
        found = dict.fromkeys(filter(None, self._files.values()))
        return {self.shown(name): data for name, data in (found | self._read).items() if not name.startswith(BUILT_IN)}

    def shown(self, name: str) -> str:
        """What problems call a file."""
        return f"{self.label}/{name}" if self.label else name

    def source(self, name: str, span: Span | None = None) -> Source:
        return Source(self.shown(name), decode(self.read(name, span)))

    def digest(self) -> str:
        """Identifies everything read so far."""
        state = xxhash.xxh3_64()
        for name in sorted(self._read):
            state.update(os.fsencode(name) + b"\0" + xxhash.xxh3_64_digest(self._read[name]))
        return state.hexdigest()

    def _load(self, name: str, span: Span) -> bytes:
        built_in = name.startswith(BUILT_IN)
        path = _BUILT_IN_FOLDER / name.removeprefix(BUILT_IN) if built_in else self.root / name
        try:
            if self._confined and not built_in and not self._is_inside(name):
                raise _outside(name, span, self.label)
            if (laid := self._disk.laid(path)) is not None:
                return laid
            size = path.stat().st_size
            if size > limits.FILE_BYTES:
                message = f"{quote(name)} has {size:,} bytes, past the limit of 64 MB for a file"
                raise error(span, "limit", message, "make the file smaller, or split it")
            if not path.is_file():
                raise error(span, "unreadable", f"{quote(name)} is not an ordinary file", "put a file in its place")
            return path.read_bytes()
        except OSError as failure:
            message = f"{quote(name)} cannot be read: {failure.strerror}"
            raise error(span, "unreadable", message, "see that it exists and that you may read it") from None

    def _is_inside(self, name: str) -> bool:
        """Resolving a path is slow, so it is done only where there is a link or a way up."""
        if name not in self._inside:
            path, (parent, leaf) = os.path.join(self.root, name), posixpath.split(name)
            is_plain = os.name == "posix" and leaf not in ("", "..") and not (name[0] == "/" or os.path.islink(path))
            self._inside[name] = (is_plain and self._is_inside(parent)) or Path(os.path.realpath(path)).is_relative_to(
                self.root
            )
        return self._inside[name]

    def _listing(self, folder: str | Path) -> list[str]:
        if folder not in self._listings:
            self._listings[folder] = self._disk.listing(folder)
        return self._listings[folder]

    def _spelt_as_on_disk(self, name: str) -> str | None:
        if os.path.isabs(name):
            return name if os.path.exists(name) else None
        parts: list[str] = []
        for part in name.split("/"):
            if part in ("", "."):
                continue
            entries = self._listing(os.path.join(self.root, *parts))
            if part != ".." and part not in entries:
                part = next((entry for entry in entries if folded(entry) == folded(part)), "")
                if not part:
                    return None
            parts.append(part)
        return "/".join(parts)


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a mark, or else Windows-1252."""
    if encoding := utf16_of(data):
        return data.decode(encoding, "replace").removeprefix("\ufeff")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def utf16_of(data: bytes) -> str | None:
    """With no mark, it is known by the zeros beside its first two letters, which are ASCII in every format."""
    zeros = [not byte for byte in data[:4]]
    if data.startswith(codecs.BOM_UTF16_LE) or zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) or zeros == [True, False, True, False] else None


def _normal(folder: str, written: str) -> str:
    return posixpath.normpath(posixpath.join(folder, written.strip().replace("\\", "/")))


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _outside(written: str, span: Span, mod: str = "") -> Exception:
    if mod:
        message = f"{quote(written)} leads outside the mod's folder, {mod}"
        return error(span, "outside-folder", message, "put the file itself there, in place of a link to it")
    message = f"{quote(written)} leads outside the game folder"
    return error(span, "outside-folder", message, "a game reads only its own files: copy this one into assets/")
