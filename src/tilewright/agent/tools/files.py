"""The game's text files, in any of its formats."""

from typing import Annotated

import xxhash

from tilewright.agent.answers import Answer, Edited, Force, Limit, Offset, page
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.core import limits
from tilewright.core.problems import Refused, nearest, quote
from tilewright.project.editing.renaming import rename_file
from tilewright.project.editing.texts import retype, with_plain_ends

FilePath = Annotated[str, doc("From the game's folder, such as powers/powers.txt.")]
_LONGEST_TEXT = 16_000


class Listing(Answer):
    files: list[str]
    total: int
    next: int | None = None


class Text(Answer):
    text: str
    lines: int
    version: str
    next: int | None = None


@tool("reads")
def file_list(
    desk: Desk,
    search: Annotated[str, doc("Only paths that have this, such as .png.")] = "",
    offset: Offset = 0,
    limit: Limit = 100,
) -> Listing:
    """Lists the game's files."""
    names = [name for name in desk.workspace.names() if search.casefold() in name.casefold()]
    shown, following = page(names, offset, limit)
    return Listing(shown, len(names), following)


@tool("reads")
def file_read(
    desk: Desk, path: FilePath, offset: Offset = 0, limit: Annotated[int, doc("The most lines.", ge=1, le=2_000)] = 300
) -> Text:
    """Reads lines of a text file."""
    whole = _text(desk, path)
    lines = [f"{line}\n" for line in whole.split("\n")]
    lines[-1:] = [lines[-1][:-1]] * (lines[-1] != "\n")
    text, count = "", 0
    for line in lines[offset : offset + limit]:
        if count and len(text) + len(line) > _LONGEST_TEXT:
            break
        text, count = (
            text + (line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}… (the line goes on)\n"),
            count + 1,
        )
    return Text(text, len(lines), _version(whole), offset + count if offset + count < len(lines) else None)


@tool("changes")
def file_write(
    desk: Desk,
    path: FilePath,
    text: str,
    old: Annotated[str | None, doc("Replace just this, which must be in the file exactly once.")] = None,
    version: Annotated[
        str | None, doc("From file_read. It is needed to replace a whole file, so that nobody's change is lost.")
    ] = None,
    force: Force = False,
) -> Edited:
    """Writes a text file: a script, a playtest, a level, powers, a background, a map, or JSON. Line ends are kept."""
    name, text = desk.file_named(path), with_plain_ends(text)
    if len(text) > limits.FILE_BYTES // 4:
        raise Refused("limit", "the text is past the limit of 16 million characters", "split it")
    with desk.change(f"write {name}", force) as change, change.draft() as draft:
        if old is None and draft.data(name) is None:
            draft.write(name, text)
        else:
            before = _text(desk, name)
            retype(draft, name, before, _replaced(name, before, old, text, version))
    return change.answer


@tool("changes")
def file_move(
    desk: Desk, path: FilePath, to: Annotated[str, doc("Its new path; or empty, to delete it.")], force: Force = False
) -> Edited:
    """Renames or deletes a file. What refers to a renamed scene, prefab, picture or sound is changed too."""
    name = desk.file_named(path)
    with desk.change(f"move {name}", force) as change, change.draft() as draft:
        draft.text(name)
        rename_file(draft, name, desk.file_named(to)) if to.strip() else draft.write(name, None)
    return change.answer


def _text(desk: Desk, path: str) -> str:
    text = desk.workspace.text(name := desk.file_named(path))
    if "\0" in text:
        raise Refused(
            "wrong-kind", f"{quote(name)} is not text", "screenshot shows a picture that is given as its file"
        )
    return with_plain_ends(text)


def _version(text: str) -> str:
    return xxhash.xxh32_hexdigest(text.encode(errors="replace"))


def _replaced(name: str, before: str, old: str | None, new: str, version: str | None) -> str:
    if version not in (None, _version(before)) or (old is None and version is None):
        cause = "has changed since that version" if version else "is there already"
        raise Refused("clash", f"{quote(name)} {cause}", "read it, and give its version; or replace a part, with old")
    if old is None:
        return new
    old = with_plain_ends(old)
    if not old or (count := before.count(old)) > 1:
        raise Refused("not-one-place", f"{quote(old)} is in {name} more than once", "give more of the text round it")
    if not count:
        close = nearest(old.strip().partition("\n")[0], [line.strip() for line in before.split("\n")[:5_000]])
        raise Refused(
            "missing-text",
            f"{name} does not have {quote(old)}",
            f"the nearest line is {quote(close)}" if close else "read it again",
        )
    return before.replace(old, new)
