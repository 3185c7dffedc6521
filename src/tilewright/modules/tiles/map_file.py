"""The kind of value that names a Tiled map."""

from typing import TYPE_CHECKING

from tilewright.core.kinds import ParsedText, Reading
from tilewright.core.problems import error, quote
from tilewright.core.source import Node
from tilewright.formats.media import FOLDERS

if TYPE_CHECKING:
    from tilewright.modules.tiles.tiled.file import TiledFile


class MapFile(ParsedText["TiledFile"]):
    title = "a Tiled map's path"
    example = '"town.tmx"'

    def parse(self, node: Node, reading: Reading) -> "TiledFile":
        # Imported here so that a game with no Tiled map starts without the reader.
        from tilewright.formats.tiled import read_map
        from tilewright.modules.tiles.tiled.file import TiledFile

        name = reading.files.find(node.value, node.span, *FOLDERS)
        if name is None:
            hint = reading.files.hint(node.value, *FOLDERS)
            raise error(node.span, "missing-file", f"the map {quote(node.value)} is missing", hint)
        if (MapFile, name) not in reading.loaded:
            reading.loaded[MapFile, name] = read_map(name, reading.files, reading.problems, node.span)
        return TiledFile(node.value, reading.loaded[MapFile, name], reading.problems)
