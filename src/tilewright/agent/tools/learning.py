"""What the engine has, and how to use it."""

import re
from typing import Annotated, Any

from tilewright.agent.answers import Answer, Offset
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.agent.manual import manual_pages, title_of
from tilewright.core.problems import ContentError, Refused, quote, suggest
from tilewright.modules import COMPONENTS
from tilewright.project.describing import describe, describe_built_ins

_LONGEST_PASSAGE, _MOST_HITS = 12_000, 25


class Components(Answer):
    components: dict[str, str]


class Property(Answer):
    kind: str
    default: Any
    description: str
    range: list[float] | None = None
    example: str = ""
    keys: dict[str, str] = {}
    """Of each item, if it is an object."""


class Description(Answer):
    name: str
    description: str
    properties: dict[str, Property]
    requires: list[str] = []
    many: Annotated[bool, doc('An entity may have several, with keys like "Trigger:open".')] = False
    actions: dict[str, str] = {}
    outputs: dict[str, str] = {}
    live: dict[str, str] = {}
    events: dict[str, str] = {}


class Passage(Answer):
    text: str
    next: int | None = None


def _described(desk: Desk) -> dict[str, dict[str, Any]]:
    try:
        components = desk.content.components
    except (Refused, ContentError):
        components = COMPONENTS
    return {one["name"]: one for one in (*describe_built_ins(), *map(describe, components.values()))}


@tool("reads")
def component_list(
    desk: Desk, search: Annotated[str, doc("Only those whose name, keys or descriptions have this.")] = ""
) -> Components:
    """Lists the components, each with what it is for. Game and Entity have the keys and actions that need none."""
    found = [one for one in _described(desk).values() if search.casefold() in str([*_texts(one)]).casefold()]
    return Components({one["name"]: one["description"].partition(". ")[0] for one in found})


@tool("reads")
def component_describe(desk: Desk, name: str) -> Description:
    """Gives a component's properties under their scene-file keys, and its actions, outputs, live values and events."""
    known = _described(desk)
    one = next((one for key, one in known.items() if key.casefold() == name.partition(":")[0].strip().casefold()), None)
    if one is None:
        raise Refused("unknown-component", f"there is no component {quote(name)}", suggest(name, known))
    fields = COMPONENTS[one["name"]].fields if one["name"] in COMPONENTS else {}
    properties = {
        entry["name"]: Property(
            entry["kind"],
            entry["default"],
            entry["description"],
            entry["range"],
            fields[entry["name"]].kind.example
            if entry["name"] in fields and not entry["default"] and not entry["range"] and entry["default"] is not False
            else "",
            {key["name"]: f"{key['kind']}. {key['description']}" for key in entry["keys"]},
        )
        for entry in one["properties"]
    }
    lists = (
        {entry.get("usage", entry["name"]): entry["description"] for entry in one[key]}
        for key in ("actions", "outputs", "live", "events")
    )
    return Description(one["name"], one["description"], properties, one["requires"], one["many"], *lists)


@tool("reads")
def manual_read(
    desk: Desk,
    page: Annotated[str | None, doc("With none, it lists the pages.")] = None,
    search: Annotated[
        str, doc("Gives the lines that have the most of these words, each with its page and heading.")
    ] = "",
    offset: Offset = 0,
) -> Passage:
    """Reads or searches the manual. Its pages are resources too."""
    pages = manual_pages()
    if page is not None:
        if (name := page.strip().removesuffix(".md").lower()) not in pages:
            raise Refused("missing-file", f"the manual has no page {quote(page)}", suggest(name, pages))
        pages = {name: pages[name]}
    if search.strip():
        found = [hit for name, text in pages.items() for hit in _hits(name, text, search.casefold().split())]
        hits = [hit for _, hit in sorted(found, key=lambda hit: -hit[0])]
        return Passage(
            "\n".join(hits[offset : offset + _MOST_HITS]) or "No line has any of those words.",
            offset + _MOST_HITS if len(hits) > offset + _MOST_HITS else None,
        )
    text = "\n".join(pages.values()) if page else "\n".join(f"{name}: {title_of(text)}" for name, text in pages.items())
    end = offset + _LONGEST_PASSAGE
    return Passage(text[offset:end], end if end < len(text) else None)


def _hits(name: str, text: str, words: list[str]) -> list[tuple[int, str]]:
    heading, found = "", []
    for line in text.splitlines():
        heading = line.lstrip("# ") if re.match("#+ ", line) else heading
        if any(word in line.casefold() for word in words):
            hit = f"{name} > {heading}: {line.strip()}"
            found.append((sum((word in line.casefold()) + (word in hit.casefold()) for word in words), hit))
    return found


def _texts(described: dict[str, Any]) -> list[str]:
    entries = (described, *described["properties"], *described["actions"], *described["outputs"])
    return [entry[key] for entry in entries for key in ("name", "description")]
