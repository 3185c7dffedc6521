"""The pictures and tilemaps of the towers template, by their paths in it."""

from ..grids import Grid
from . import attacks, clockwork, hud, maps, title, turrets
from .plans import PLANS


def pictures() -> dict[str, Grid]:
    assets = turrets.sheets() | clockwork.sheets()
    assets |= {
        "bolt": attacks.bolt("w"),
        "bolt-gold": attacks.bolt("y"),
        "frame": hud.frame(),
        "icons": hud.icons(),
        "spark": attacks.spark(),
        "title": title.title(),
        "title-name": title.name(),
    }
    powers = {draw.__name__: draw() for draw in (attacks.blizzard, attacks.flake, attacks.lightning)}
    powers |= {"shell": attacks.shell(18), "big-shell": attacks.shell(24)}
    folders = {"assets": assets, "images/powers": powers}
    folders |= {f"maps/{key}": {"spritesheet": maps.folder(PLANS[key])[0]} for key in PLANS}
    return {f"{folder}/{name}.png": picture for folder, named in folders.items() for name, picture in named.items()}


def texts() -> dict[str, str]:
    return {f"maps/{key}/{name}": text for key in PLANS for name, text in maps.folder(PLANS[key])[1].items()}
