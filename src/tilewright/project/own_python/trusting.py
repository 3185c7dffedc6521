"""The folders whose Python the user has agreed to run. The list is the user's, so no game can bring its own."""

import json
import os
from pathlib import Path

from tilewright.core.files import decode
from tilewright.project.packs import origin_of
from tilewright.project.user_folders import config_folder, write_atomically

_FILE = "trusted.json"
_IGNORED = "TILEWRIGHT_IGNORE_TRUSTED"
_bundled: list[Path] = []


def ignore_the_list() -> None:
    """In this process and those that it starts, only an explicit `trust` lets Python run."""
    os.environ[_IGNORED] = "1"


def trust_what_is_bundled(game: Path) -> None:
    """Whoever runs an app runs its Python anyway."""
    _bundled.append(game.resolve())


def is_trusted(folder: Path) -> bool:
    return folder in trusted_folders() or any(origin_of(folder).is_relative_to(game) for game in _bundled)


def trusted_folders() -> list[Path]:
    """A list that is missing or damaged trusts nothing."""
    if os.environ.get(_IGNORED):
        return []
    try:
        listed = json.loads(decode((config_folder() / _FILE).read_bytes()))["folders"]
        return [Path(folder) for folder in listed] if isinstance(listed, list) else []
    except (OSError, ValueError, LookupError, TypeError):
        return []


def set_trust(folder: Path, trusted: bool) -> bool:
    """Of that folder alone, not of those inside it. Returns whether that changes anything; raises OSError."""
    folder, folders = folder.resolve() if trusted else folder, trusted_folders()
    if (folder in folders) == trusted:
        return False
    folders = [*folders, folder] if trusted else [one for one in folders if one != folder]
    text = json.dumps({"format": 1, "folders": sorted(map(str, folders))}, indent=2)
    write_atomically(config_folder() / _FILE, text + "\n")
    return True
