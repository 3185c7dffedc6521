"""Which of Tiled's files something is, and opening it as that."""

import posixpath
import re
from typing import Literal, TypeAlias

from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problems, error, quote
from tilewright.core.source import Node, Span
from tilewright.formats import jsonc, xml_tree
from tilewright.formats.tiled import from_xml
from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.spelling import check_names

Kind: TypeAlias = Literal["map", "tileset", "template"]

_KINDS: dict[str | None, Kind] = {"map": "map", "tileset": "tileset", "template": "template"}
_SUFFIXES: dict[str, Kind] = {
    ".tmx": "map",
    ".tmj": "map",
    ".tsx": "tileset",
    ".tsj": "tileset",
    ".tx": "template",
    ".tj": "template",
}
_ENGINE_KEYS = {"format", "entities", "components"}
_XML_START = re.compile(r"\s*+<")
_JSON_START = re.compile(r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+\{", re.DOTALL)
# A string or comment that is never closed runs to the end, so that no text is scanned twice.
_JSON_LANDMARK = re.compile(
    r'[^][{}"/]*+(?:(?P<open>[{[])|(?P<close>[]}])|//[^\r\n]*+|/\*.*?(?:\*/|\Z)|/|\Z'
    r'|"(?P<key>(?:[^"\\]++|\\.?)*+)"?(?P<colon>\s*+:\s*+(?:"(?P<word>\w*+)")?)?)',
    re.DOTALL,
)


def sniff(name: str, files: Files) -> Kind | None:
    """Goes by the content. Where that says nothing, as in a damaged file, one of Tiled's own suffixes decides."""
    try:
        text = files.source(name).text
    except ContentError:
        text = ""
    if _XML_START.match(text):
        kind = _KINDS.get(xml_tree.root_tag(text))
    else:
        keys = _top_level_keys(text)
        if _ENGINE_KEYS & keys.keys():
            return None
        kind = _json_kind(keys)
    return kind or _SUFFIXES.get(posixpath.splitext(name)[1].lower())


def open_document(name: str, kind: Kind, files: Files, problems: Problems, span: Span | None = None) -> Fields:
    """Raises ContentError if it cannot be parsed or is another kind of file. `span` is where it was asked for."""
    source = files.source(name, span)
    hint = f"name a file that Tiled saved as a {kind}"
    if _XML_START.match(source.text):
        root = xml_tree.parse(source, problems, bulk=from_xml.BULK)
        if root.tag != kind:
            message = f"{quote(name)} holds a <{root.tag}>, not a Tiled {kind}"
            raise error(span or root.span, "wrong-file", message, hint)
        check_names(root, problems)
        return Fields(from_xml.as_json(root), kind, files, problems)
    if not _JSON_START.match(source.text):
        start = source.text[:200].strip()
        message = f"a Tiled {kind} starts with < or {{, but this file " + (
            f"has {quote(start)}" if start else "is empty"
        )
        raise error(Span(source), "syntax", message, "save it again from Tiled, as XML or JSON")
    node = jsonc.parse(source, problems, bulk_keys=("data",))
    keys = {key.lower(): item.value if isinstance(item.value, str) else None for key, item in node.value.items()}
    found = "Tilewright file" if _ENGINE_KEYS & keys.keys() else _json_kind(keys) or kind
    if found != kind:
        raise error(span or node.span, "wrong-file", f"{quote(name)} is a {found}, not a Tiled {kind}", hint)
    return Fields(node, kind, files, problems)


def find_document(path: Node, kind: Kind, files: Files) -> str:
    """The name of the file that a path in another file means. Raises ContentError if there is none."""
    folder = posixpath.dirname(path.span.source.name)
    name = files.find(path.value, path.span, folder)
    if name is None:
        message = f"the {kind} {quote(path.value)} is missing"
        raise error(path.span, "missing-file", message, files.hint(path.value, folder))
    return name


def _top_level_keys(text: str) -> dict[str, str | None]:
    """Each with its value, if that is one word. Broken JSON gives as many as can be made out."""
    keys: dict[str, str | None] = {}
    start = _JSON_START.match(text)
    if not start:
        return keys
    depth = 1
    for found in _JSON_LANDMARK.finditer(text, start.end()):
        depth += bool(found["open"]) - bool(found["close"])
        if depth == 1 and found["colon"]:
            keys[found["key"].lower()] = found["word"]
            if found["key"] in _ENGINE_KEYS:
                break
    return keys


def _json_kind(keys: dict[str, str | None]) -> Kind | None:
    """Old files have no "type", and one that is cut short has lost it, because Tiled sorts its keys."""
    if stated := _KINDS.get((keys.get("type") or "").lower()):
        return stated
    if "layers" in keys and keys.keys() & {"tilewidth", "tileheight", "orientation", "infinite"}:
        return "map"
    if "tileheight" in keys and keys.keys() & {"image", "tiles", "tilecount"}:
        return "tileset"
    return None
