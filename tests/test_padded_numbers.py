"""Python counts U+001C to U+001F as spaces everywhere but in int() and float(), which refuse them."""

import pytest
from games import ROGUELIKE, cli, cli_json, entity

import tilewright

PADS = pytest.mark.parametrize("pad", ["\x1d", " " * 25], ids=["separator", "spaces"])
TMX = (
    '<map orientation="orthogonal" width="{0}2" height="1" tilewidth="8" tileheight="8"><group opacity="{0}0.5"/></map>'
)
FLARE_MAP = "[header]\nwidth=2\nheight=1\n[layer]\nid=collision\ndata=\n0,{0}1\n"


@PADS
@pytest.mark.parametrize(("name", "text"), [("a.tmx", TMX), ("maps/a.txt", FLARE_MAP)], ids=["tiled", "flare"])
def test_in_a_map(folder, name, text, pad):
    clean, padded = (cli_json("dump", folder(files={name: text.format(one)}) / name) for one in ("", pad))
    assert padded == clean


@PADS
def test_in_a_scene(folder, pad):
    def hash_with(pad):
        caster = {"items": {f"{pad}7": "Key"}, "meleePower": f"{pad}1"}
        game = folder(
            entity("Hero", Caster=caster),
            entity("Map", Tilemap={"legend": {"#": 0}, "tiles": ["#"]}, Fog={"seers": "Hero", "unseenTile": f"{pad}0"}),
            files={"powers/powers.txt": "id=1\ntype=effect\n"},
        )
        return tilewright.load(game).hash

    assert hash_with(pad) == hash_with("")


def test_in_an_option(tmp_path):
    result = cli("shot", ROGUELIKE, "-o", tmp_path / "a.png", "--section", "9,\x1d0,4,600")
    assert "is -5 by 600 pixels" in result.output
