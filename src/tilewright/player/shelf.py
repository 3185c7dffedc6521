"""Which of a user's folders belongs to a game."""

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import xxhash

from tilewright.core.content import Content
from tilewright.player.user_files import UserFiles
from tilewright.project.packs import origin_of
from tilewright.project.user_folders import data_folder

_ORIGIN = "origin.json"


class Shelf:
    """One user's files for one game.

    A game with an `id` is known by that alone. Any other is known by its name and folder, and takes over the shelf of
    a game with the same name or the same content whose folder is gone: that is the same game, moved.
    """

    def __init__(self, content: Content, files: UserFiles) -> None:
        self._files = files
        self._id = content.settings.id
        self._origin = {
            "name": content.settings.name,
            "folder": str(origin_of(content.files.root)),
            "content": content.digest,
        }
        self._origin_is_noted = bool(self._id)

    def read(self, name: str) -> dict[str, Any]:
        return self._files.read(self._folder / name)

    def update(self, name: str, changes: dict[str, Any]) -> bool:
        self.note_origin()
        return self._files.update(self._folder / name, changes)

    def note_origin(self) -> None:
        """Whenever something is put on it, so that the game can find it again after a move."""
        if not self._origin_is_noted:
            self._origin_is_noted = self._files.update(self._folder / _ORIGIN, self._origin)

    @property
    def saves_folder(self) -> Path:
        return self._folder / "saves"

    @cached_property
    def _folder(self) -> Path:
        games = data_folder() / "games"
        if self._id:
            return games / _folder_name(self._id, self._id)
        own = games / _folder_name(self._origin["name"], "{name}\0{folder}".format(**self._origin))
        with suppress(OSError):
            if not own.exists() and (left := self._left_behind(games)):
                left.rename(own)
            if own.exists() and self._files.read(own / _ORIGIN) != self._origin:
                self._files.update(own / _ORIGIN, self._origin)
        return own

    def _left_behind(self, games: Path) -> Path | None:
        """The likeliest: the same content before the same name, then the last written."""
        found = []
        for path in games.glob(f"*/{_ORIGIN}"):
            origin = self._files.read(path)
            likeness = [origin.get(key) == self._origin[key] for key in ("content", "name")]
            if any(likeness) and not os.path.exists(str(origin.get("folder"))):
                found.append((likeness, path.parent.stat().st_mtime, path.parent))
        return max(found)[-1] if found else None


def _folder_name(label: str, identity: str) -> str:
    """Readable, and safe on any file system whatever a game calls itself."""
    readable = "-".join(re.findall("[a-z0-9]+", label.lower()))[:32] or "game"
    return f"{readable}-{xxhash.xxh3_64_hexdigest(identity.encode(errors='backslashreplace'))}"
