"""The pictures, maps and sounds of the platformer template. `python -m tools.art.platformer` writes these alone."""

from pathlib import Path

import numpy as np
from PIL import Image

from ..grids import sheet, to_image, write_files
from . import fox, maps, skies, sounds, things, title
from .plans import PLANS


def write(template: Path, *, optimize: bool) -> None:
    sprites = things.sheets() | {"fox": fox.frames()}
    stamps = {name.capitalize(): frames[0] for name, frames in sprites.items()}
    stamps |= {"Hoist": stamps["Lift"], "CeilingSpikes": np.flip(stamps["Spikes"])}
    map_pictures, map_texts = maps.folder(PLANS, stamps)
    grids = {f"assets/{name}.png": sheet(frames) for name, frames in sprites.items()}
    grids |= {f"levels/{name}": picture for name, picture in map_pictures.items()}
    grids |= {
        "assets/frame.png": things.frame(),
        "assets/title.png": sheet([title.name(flame) for flame in sprites["flame"]], 1),
        "images/powers/foxfire.png": things.foxfire(),
    }
    images = {name: to_image(grid) for name, grid in grids.items()}
    images |= {f"backgrounds/{name}.png": Image.fromarray(pixels) for name, pixels in skies.pictures().items()}
    others = sounds.files() | {f"levels/{name}": text.encode() for name, text in map_texts.items()}
    write_files(template, images, others, optimize=optimize)
