"""The names that Tiled writes, to tell a slip of the hand from what another tool or a later Tiled added."""

from functools import lru_cache

from tilewright.core.problems import Problems, nearest, quote
from tilewright.core.source import Node, Span
from tilewright.formats.xml_tree import Element

_TAGS = """
    animation capsule chunk chunksize data editorsettings ellipse export frame grid group image imagelayer item layer
    map object objectgroup point polygon polyline properties property template terrain terraintypes text tile
    tileoffset tileset transformations wangcolor wangcornercolor wangedgecolor wangset wangsets wangtile
"""
_KEYS = """
    animation backgroundcolor bold capsule chunks class color columns compression compressionlevel data draworder
    duration editorsettings ellipse encoding fillmode firstgid fontfamily format gid grid halign height hexsidelength
    id image imagedata imageheight imagewidth infinite italic kerning layers locked margin mode name nextlayerid
    nextobjectid object objectalignment objectgroup objects offsetx offsety opacity orientation parallaxoriginx
    parallaxoriginy parallaxx parallaxy pixelsize point points polygon polyline probability properties propertytype
    propertytypes renderorder repeatx repeaty rotation skewx skewy source spacing staggeraxis staggerindex startx
    starty strikeout template terrain terrains text tilecount tiledversion tileheight tileid tileoffset tileproperties
    tilepropertytypes tilerendersize tiles tileset tilesets tilewidth tintcolor trans transformations transparentcolor
    type underline valign value version visible wangsets width wrap x y
"""
TAGS = frozenset(_TAGS.split())
KEYS = frozenset(_KEYS.split())
_EDITOR_ONLY = {"editorsettings", "terraintypes", "transformations", "wangsets"}


def respelt(nodes: dict[str, Node], problems: Problems) -> dict[str, Node]:
    """With keys in lower case, and a warning for each that is nearly one of Tiled's."""
    if nodes.keys() <= KEYS:
        return nodes
    folded: dict[str, Node] = {}
    for written, node in nodes.items():
        key = written.strip().lower()
        if key not in KEYS:
            _warn_if_close(key, node.key_span, KEYS, problems)
        elif key in folded:
            problems.error(node.key_span, "duplicate-key", f"{quote(key)} is given twice", "keep only one of them")
        folded[key] = node
    return folded


def check_names(element: Element, problems: Problems) -> None:
    """Of an element and all inside it, before the unknown ones are dropped unseen."""
    if element.tag not in TAGS:
        start = element.span.start + len("<")
        _warn_if_close(element.tag, Span(element.span.source, start, start + len(element.tag)), TAGS, problems)
    elif element.tag not in _EDITOR_ONLY:
        respelt(element.attributes, problems)
        for child in element.children:
            check_names(child, problems)


def _warn_if_close(name: str, span: Span, known: frozenset[str], problems: Problems) -> None:
    if close := _nearest(name, known):
        message = f"{quote(name)} is not a name that Tiled uses, so it is ignored"
        problems.warn(span, "unknown-key", message, f"did you mean {quote(close)}?")


@lru_cache(maxsize=256)
def _nearest(name: str, known: frozenset[str]) -> str | None:
    """Cached, because a tool that adds a key adds it to every object."""
    return nearest(name, known)
