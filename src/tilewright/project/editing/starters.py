"""What new files and ready-made entities start as."""

import posixpath
from pathlib import Path
from typing import Any

from tilewright.core import limits
from tilewright.core.problems import Refused, quote
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.entities import create_document, require_name
from tilewright.project.templates import TEMPLATES

_TEXTS = {
    "script": ("scripts/{}.lua", "function start(self)\nend\n\nfunction tick(self)\nend\n"),
    "playtest": ("tests/{}.playtest", "wait 1s\nexpect Game.Tick > 0\n"),
    "powers": ("powers/powers.txt", ""),
    "background": ("backgrounds/{}.ini", "[background2]\nfill-color = #3b6ea5\n"),
    "level": (
        "data/{}.lvl",
        "section description\n  width = 9\n  height = 7\nend section\nW:f:wall img=feature_default\n.:ground img=1\nQ\n"
        + "".join(f"{row}\n.........\n" for row in ["W" * 9, *["W       W"] * 5, "W" * 9]),
    ),
}
SORTS = ("scene", "prefab", *_TEXTS)
_ART = TEMPLATES / "empty" / "assets"


def create_file(draft: Draft, sort: str, name: str) -> str:
    """`sort` is one of SORTS. Returns its path."""
    if sort in ("scene", "prefab"):
        return create_document(draft, f"{sort}s", name)
    require_name(name)
    path, text = _TEXTS[sort]
    draft.create(file := path.format(name.strip()), text)
    return file


def import_file(draft: Draft, path: Path) -> str:
    """Copies it into assets/. Returns its path there."""
    try:
        if not path.is_file() or path.stat().st_size > limits.FILE_BYTES:
            raise Refused("limit", f"{quote(path.name)} is no file, or is past the limit of 64 MB", "choose another")
        draft.create(file := f"assets/{path.name}", path.read_bytes())
    except OSError as failure:
        raise Refused("unreadable", f"{quote(path.name)} cannot be read", failure.strerror or "") from None
    return file


def stock_art(draft: Draft, leaf: str) -> str:
    """One of the empty template's pictures, copied in unless the game has it. Returns its path as a scene gives it."""
    data, (stem, suffix) = (_ART / leaf).read_bytes(), posixpath.splitext(leaf)
    names = (f"{stem}{number or ''}{suffix}" for number in (0, *range(2, 1000)))
    name = next(name for name in names if draft.data(f"assets/{name}") in (None, data))
    draft.write(f"assets/{name}", data)
    return name


def stock_tilemap(draft: Draft) -> dict[str, Any]:
    """Tile 0 is a wall and tile 1 a floor."""
    return {
        "tilesets": [stock_art(draft, "crypt.png")],
        "tileSize": 16,
        "backgroundTiles": "1-7",
        "autoTiles": {"0": "16-31", "1": "32-47"},
    }


def stock_player(draft: Draft) -> dict[str, Any]:
    animations = {"idle": {"frames": "0-1", "fps": 2}, "walk": {"frames": "2-5", "fps": 12}}
    sprite = {"image": stock_art(draft, "hero.png"), "frameSize": 16, "facing": "rows", "animations": animations}
    return {"Sprite": sprite, "GridMovement": {}}
