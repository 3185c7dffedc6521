"""The game as a whole."""

from typing import Annotated

from msgspec import structs

from tilewright.agent.answers import Answer, Edited, Finding, Limit, Offset, clipped, findings, page
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.core.problems import Refused, quote, suggest
from tilewright.project.editing.entities import create_document
from tilewright.project.templates import new_game, template_names

_STOCK_ART = (
    'Its art has frames of 16 pixels. hero.png: "facing": "rows", idle 0-1 and walk 2-5. rat.png: 0-3. gold.png: 0-5. '
    "stairs.png: one. crypt.png is the tileset that tiles_paint uses. The entity Hello is only a greeting."
)


class Checked(Answer):
    name: str
    start: str
    scenes: list[str]
    prefabs: list[str]
    errors: int
    warnings: int
    problems: list[Finding]
    next: int | None = None
    note: str = ""


@tool("adds")
def project_new(
    desk: Desk, template: Annotated[str, doc(f"One of: {', '.join(template_names())}.")] = "empty"
) -> Checked:
    """Starts a game in the server's folder, which must be empty. The empty template has one scene and a little art."""
    if template.lower() not in template_names():
        raise Refused(
            "unknown-template", f"there is no template {quote(template)}", suggest(template, template_names())
        )
    try:
        if any(
            path.is_symlink()
            for pattern in (".*", ".*/*")
            for path in desk.root.glob(pattern)
            if ".git" not in path.parts
        ):
            raise FileExistsError
        new_game(desk.root, template.lower())
    except FileExistsError:
        raise Refused(
            "not-empty",
            "the folder has files already, so nothing was changed",
            "call project_check, or ask the user to serve an empty folder",
        ) from None
    except OSError as failure:
        raise Refused("unwritable", f"the folder cannot be written ({failure.strerror})", "tell the user") from None
    return structs.replace(project_check(desk), note=_STOCK_ART * (template.lower() == "empty"))


@tool("reads")
def project_check(
    desk: Desk,
    file: Annotated[str, doc("Only the problems of files whose paths have this.")] = "",
    offset: Offset = 0,
    limit: Limit = 20,
) -> Checked:
    """Names the game's scenes and prefabs, and lists its problems, errors first."""
    content = desk.content
    problems = sorted(
        (one for one in desk.workspace.loaded.problems if file.casefold() in one.file.casefold()),
        key=lambda one: one.severity,
    )
    errors, (shown, following) = sum(one.severity == "error" for one in problems), page(problems, offset, limit)
    names = clipped(sorted(content.scenes)), clipped(sorted(content.prefabs))
    return Checked(
        content.settings.name,
        content.settings.start,
        *names,
        errors,
        len(problems) - errors,
        findings(shown, limit),
        following,
    )


@tool("adds")
def scene_create(desk: Desk, name: str) -> Edited:
    """Adds an empty scene. To start in it, set `start` with entity_update on Game."""
    with desk.change(f"create the scene {name}") as change, change.draft() as draft:
        create_document(draft, "scenes", name)
    return change.answer


@tool("changes")
def edit_undo(desk: Desk) -> Edited:
    """Takes back the last edit made through these tools. What others have changed since then stays."""
    return desk.retrace(forward=False)


@tool("changes")
def edit_redo(desk: Desk) -> Edited:
    """Makes the last undone edit again."""
    return desk.retrace(forward=True)
