"""Writes the art and sound files."""

import argparse
import json
from pathlib import Path

from . import (
    arena,
    audio,
    castle,
    creatures,
    font,
    hero,
    items,
    marks,
    platformer,
    puzzle,
    shooter,
    showcase,
    stand_ins,
    tiles,
    towers,
)
from . import roguelike as crypt_game
from .grids import sheet, to_image

_REPOSITORY = Path(__file__).resolve().parents[2]


def write_all(root: Path) -> None:
    engine = root / "src/tilewright/assets"
    templates = root / "src/tilewright/templates"
    roguelike = templates / "roguelike/assets"
    empty = templates / "empty/assets"
    benchmarks = root / "benchmarks"
    hero_sheet = sheet(hero.frames(), columns=6)
    font_sheet, font_metrics = font.build()
    pictures = {
        engine / "font.png": font_sheet,
        engine / "hero.png": hero_sheet,
        engine / "icon.png": hero.icon(),
        engine / "marks.png": marks.marks(),
        roguelike / "bat.png": sheet(creatures.bat()),
        roguelike / "crypt.png": sheet(tiles.crypt(), columns=8),
        roguelike / "gem.png": sheet(items.gem()),
        roguelike / "gold.png": sheet(items.gold()),
        roguelike / "hero.png": hero_sheet,
        roguelike / "rat.png": sheet(creatures.rat()),
        roguelike / "stairs.png": items.stairs(),
    }
    for game, name in (("crowd", "hero"), ("dungeons", "crypt"), ("swarm", "crypt"), ("swarm", "rat")):
        pictures[benchmarks / game / "assets" / f"{name}.png"] = pictures[roguelike / f"{name}.png"]
    pictures[benchmarks / "towers/assets/rat.png"] = pictures[roguelike / "rat.png"]
    pictures[benchmarks / "towers/maps/Snake/spritesheet.png"] = pictures[roguelike / "crypt.png"]
    for name in ("crypt", "gold", "hero", "rat", "stairs"):
        pictures[empty / f"{name}.png"] = pictures[roguelike / f"{name}.png"]
    for name, artist in (("puzzle", puzzle), ("roguelike", crypt_game), ("shooter", shooter)):
        pictures |= {templates / name / "assets" / file: grid for file, grid in artist.pictures().items()}
    for name, artist in (("arena", arena), ("castle", castle), ("towers", towers)):
        pictures |= {templates / name / file: grid for file, grid in artist.pictures().items()}
    pictures |= {engine / file: grid for file, grid in stand_ins.pictures().items()}
    for path, grid in pictures.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        to_image(grid).save(path, optimize=root == _REPOSITORY)  # it is slow, and only those are shipped
    for name, text in towers.texts().items():
        (templates / "towers" / name).write_bytes(text.encode())
    platformer.write(templates / "platformer", optimize=root == _REPOSITORY)
    (engine / "font.json").write_bytes(json.dumps(font_metrics, ensure_ascii=False).encode() + b"\n")
    for name, files in (audio.files() | castle.sounds.files()).items():
        folder = templates / name
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in files.items():
            (folder / file).write_bytes(content)
    showcase.write(templates, optimize=root == _REPOSITORY)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.art", description=__doc__)
    parser.add_argument(
        "root",
        nargs="?",
        type=Path,
        default=_REPOSITORY,
        help="the folder to write src/tilewright/... under (default: this repository)",
    )
    write_all(parser.parse_args().root)
