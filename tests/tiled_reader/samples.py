"""Small Tiled files to build tests from."""

import base64
import gzip
import json
import struct
import zlib

import zstandard

COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
SHEET = '<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>'
"""Eight tiles, four across."""
JSON_SHEET = {"firstgid": 1, "name": "sheet", "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}
_MAP = {"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8}


def tmx(body="", tilesets=SHEET, **attributes):
    """A map of 2 by 2 whose body starts on line 3."""
    written = " ".join(f'{name}="{value}"' for name, value in (_MAP | attributes).items() if value is not None)
    return f"<map {written}>\n{tilesets}\n{body}\n</map>\n"


def tmj(*layers, **keys):
    return json.dumps({"type": "map", **_MAP, "tilesets": [JSON_SHEET], "layers": layers, **keys}, indent=1)


def tile_layer(data, encoding="csv", compression=""):
    return f'<layer name="floor"><data encoding="{encoding}" compression="{compression}">{data}</data></layer>'


def objects(*written):
    return f"<objectgroup>{''.join(written)}</objectgroup>"


def packed(gids, compression=""):
    return as_base64(COMPRESSORS[compression](struct.pack(f"<{len(gids)}I", *gids)))


def as_base64(data):
    return base64.b64encode(data).decode()
