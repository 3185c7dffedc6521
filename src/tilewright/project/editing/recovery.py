"""Keeps a copy of unsaved work in the user's folder, so that it outlives a crash."""

from pathlib import Path

import msgspec
import xxhash

from tilewright.project.editing.workspace import Changes, Step, Workspace
from tilewright.project.user_folders import data_folder, write_atomically


class _Kept(msgspec.Struct):
    format: int
    unsaved: Changes
    seen: Changes


def keep(workspace: Workspace) -> None:
    """With nothing unsaved, it clears the copy. Raises OSError."""
    if workspace.unsaved:
        write_atomically(backup_path(workspace), msgspec.msgpack.encode(_Kept(1, workspace.unsaved, workspace.seen())))
    else:
        discard(workspace)


def discard(workspace: Workspace) -> None:
    backup_path(workspace).unlink(missing_ok=True)


def recover(workspace: Workspace) -> list[str]:
    """Brings any such work back, as one step that can be undone. Returns its files."""
    try:
        kept = msgspec.msgpack.decode(backup_path(workspace).read_bytes(), type=_Kept)
    except (OSError, msgspec.DecodeError):
        return []
    changes = {name: data for name, data in kept.unsaved.items() if data != workspace.data(name)}
    if changes:
        workspace.done.append(Step("Recover unsaved work", {name: workspace.data(name) for name in changes}, changes))
        workspace.take(changes, kept.seen)
    return sorted(changes)


def backup_path(workspace: Workspace) -> Path:
    return data_folder() / "unsaved" / xxhash.xxh3_64_hexdigest(bytes(workspace.path))
