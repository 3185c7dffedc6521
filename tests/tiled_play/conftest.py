import json

import pytest
from tiled_play import maps

import tilewright


class Folder:
    """Holds the pictures of `maps.make_pictures`, and one map: alone, or as a game's Tilemap."""

    def __init__(self, root):
        self.root = root
        maps.make_pictures(root)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def shot(self, tmx, *options):
        return maps.shot(self.write("town.tmx", tmx), self.root / "ours.png", *options)

    def both(self, tmx):
        """Tilewright's picture and tmxrasterizer's."""
        return self.shot(tmx, "--whole"), maps.rasterize(self.root / "town.tmx", self.root / "theirs.png")

    def walk(self, tmx):
        return tilewright.load(self.write("town.tmx", tmx))

    def write_game(self, tmx, *entities, name="town.tmx", **prefabs):
        self.write(name, tmx)
        self.write("game.json", {"format": 1, "start": "Town", "view": [48, 40]})
        town = {"name": "Town", "components": {"Tilemap": {"map": name}}}
        self.write("scenes/Town.json", {"format": 1, "entities": [town, *entities]})
        for prefab, content in prefabs.items():
            self.write(f"prefabs/{prefab}.json", {"format": 1, **content})
        return self.root

    def game(self, tmx, *entities, **keys):
        game = tilewright.load(self.write_game(tmx, *entities, **keys))
        game.step()
        return game


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
