"""The pictures, maps and sounds of the showcase, many of which it borrows from the other templates."""

from pathlib import Path

from PIL import Image

from ..grids import sheet, to_image, write_files
from ..platformer import fox, things
from ..platformer import maps as side_maps
from ..towers import maps as tower_maps
from . import dawn, props
from .plans import GATE, VALLEY

_BORROWED = {
    "platformer/assets": "fox.png flame.png frame.png heart.png lantern.png sign.png snail.png gull.png toadstool.png "
    "bramble.png lift.png puff.png burn.wav fall.wav flame.wav heal.wav hurt.wav jump.wav land.wav lantern.wav "
    "lose.wav select.wav spring.wav stomp.wav win.wav music-hills.wav",
    "platformer/images/powers": "foxfire.png",
    "platformer/soundfx/powers": "foxfire.wav",
    "roguelike/assets": "crypt.png deep.png stairs.png gold.png bat.png slime.png skeleton.png cultist.png lich.png "
    "urn.png bones.png brazier.png coin.wav die.wav smash.wav stairs.wav roar.wav music-crypt.wav",
    "towers/assets": "coil.png frost.png icons.png alarm.wav bugle.wav build.wav chill.wav coins.wav deny.wav "
    "upgrade.wav zap.wav music-march.wav",
    "towers/images/powers": "lightning.png blizzard.png",
    "castle/images/powers": "fireball.png",
    "castle/soundfx/powers": "fire.wav",
}


def write(templates: Path, *, optimize: bool) -> None:
    """After the others."""
    own = props.sheets()
    stamps = {name.capitalize(): frames[0] for name, frames in (things.sheets() | own | {"fox": fox.frames()}).items()}
    stamps |= {"Bridge": stamps["Lift"], "Gold": props.coin()}
    level_pictures, level_texts = side_maps.folder({"valley": VALLEY}, stamps)
    spritesheet, gate_texts = tower_maps.folder(GATE)
    grids = {f"assets/{name}.png": sheet(frames) for name, frames in own.items()}
    grids |= {f"levels/{name}": picture for name, picture in level_pictures.items()}
    grids |= {
        "maps/Gate/spritesheet.png": spritesheet,
        "assets/title.png": props.title(),
        "assets/spire.png": props.spire(),
    }
    images = {name: to_image(grid) for name, grid in grids.items()}
    images |= {f"backgrounds/{name}.png": Image.fromarray(pixels) for name, pixels in dawn.pictures().items()}
    others = {f"levels/{name}": text.encode() for name, text in level_texts.items()}
    others |= {f"maps/Gate/{name}": text.encode() for name, text in gate_texts.items()}
    for folder, names in _BORROWED.items():
        others |= {
            f"{folder.partition('/')[2]}/{name}": (templates / folder / name).read_bytes() for name in names.split()
        }
    write_files(templates / "showcase", images, others, optimize=optimize)
