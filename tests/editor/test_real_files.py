"""Other people's files, in the editor."""

import shutil

import pytest
from editor_user import QApplication

FILES = [
    "flare/powers/powers.txt",
    "flare/maps/goblin_warrens.txt",
    "tower-defence/maps/Level1/properties.json",
    "tower-defence/maps/BeachDefense/properties.json",
    "tiled/tiled-examples/desert.tmx",
    "tiled/tiled-examples/isometric_grass_and_water.tmx",
    "moondust/level-override/background2-3.ini",
]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("file", FILES)
def test_opening_and_saving_changes_no_byte(edit, corpus, tmp_path, file):
    top = file.partition("/")[0]
    copy = shutil.copytree(corpus / top, tmp_path / top)
    before = contents(copy)
    user = edit(tmp_path / file)
    user.keys("Ctrl+S")
    assert user.page and not QApplication.activeModalWidget()
    assert contents(copy) == before
