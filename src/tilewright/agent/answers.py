"""What several tools take and give, and how answers are kept short."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import Struct

from tilewright.agent.declaring import doc
from tilewright.core.problems import Problem

T = TypeVar("T")
Plain: TypeAlias = bool | int | float | str | None
Offset: TypeAlias = Annotated[int, doc("How many to skip; an answer's `next` goes on from where it ended.", ge=0)]
Limit: TypeAlias = Annotated[int, doc("The most to list.", ge=1, le=200)]
Force: TypeAlias = Annotated[bool, doc("Make the edit even if it brings new errors, to mend them in a later one.")]
Scene: TypeAlias = Annotated[
    str | None,
    doc("A scene's name, a prefab's, or the path of either. By default the one that is playing, or else the first."),
]
Who: TypeAlias = Annotated[str | int, doc("A name, Parent/Child, or an id from scene_tree.")]
MOST_PROBLEMS = 20
_MOST_ITEMS, _LONGEST_TEXT = 40, 400


class Answer(Struct, omit_defaults=True, rename="camel", forbid_unknown_fields=True):
    pass


class Finding(Answer):
    file: str
    line: int
    column: int
    severity: str
    code: str
    message: str
    help: str


class Edited(Answer):
    """The edit is saved."""

    files: list[str]
    new_problems: list[Finding]
    more_problems: int = 0
    note: str = ""


def findings(problems: Sequence[Problem], most: int = MOST_PROBLEMS) -> list[Finding]:
    return [
        Finding(one.file, one.line, one.column, one.severity, one.code, clipped(one.message), clipped(one.help))
        for one in problems[:most]
    ]


def page(items: Sequence[T], offset: int, limit: int) -> tuple[list[T], int | None]:
    """With the offset of the next, if there is one."""
    return list(items[offset : offset + limit]), offset + limit if offset + limit < len(items) else None


def clipped(value: Any) -> Any:
    """Long lists, objects and texts end in a note of how much is left out."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[:_LONGEST_TEXT]}… ({len(value) - _LONGEST_TEXT:,} more characters)"
    if isinstance(value, list | tuple):
        return [
            *map(clipped, value[:_MOST_ITEMS]),
            *[f"… ({len(value) - _MOST_ITEMS:,} more)"] * (len(value) > _MOST_ITEMS),
        ]
    if isinstance(value, dict):
        kept = {key: clipped(item) for key, item in list(value.items())[: 2 * _MOST_ITEMS]}
        return kept | ({"…": f"{len(value) - len(kept):,} more"} if len(kept) < len(value) else {})
    return value
