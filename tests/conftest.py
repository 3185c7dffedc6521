import itertools
import os
from pathlib import Path

import pytest
from games import write_game
from qt_presence import QT_OBSTACLE

import tilewright

ROOT = Path(__file__).parent.parent
pytest_plugins = [] if QT_OBSTACLE else ["pytestqt.plugin"]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Stands in for the user's own folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TILEWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("TILEWRIGHT_CORPUS", ROOT.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip("there is no corpus of real files here; set TILEWRIGHT_CORPUS to its folder")
    return folder


@pytest.fixture
def folder(tmp_path):
    """Writes a game whose scene Main has these entities, and returns its folder."""
    numbers = itertools.count()
    return lambda *entities, **more: write_game(tmp_path / f"game{next(numbers)}", entities, **more)


@pytest.fixture
def game(folder):
    """The same, loaded."""
    return lambda *entities, seed=1, **more: tilewright.load(folder(*entities, **more), seed=seed)
