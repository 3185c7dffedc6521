import pytest
from PIL import Image

from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problems
from tilewright.formats import tiled


class Folder:
    """A game folder that starts with sheet.png."""

    def __init__(self, root):
        self.root = root
        self.picture("sheet.png", 32, 16)

    def write(self, name, content):
        self._path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def picture(self, name, width, height):
        Image.new("1", (width, height)).save(self._path(name))

    def attempt(self, content, name="map.tmx", reader=tiled.read_map, confined=True):
        """What was read, or None, and every problem."""
        problems, result = Problems(), None
        try:
            result = reader(self.write(name, content), Files(self.root, confined=confined), problems)
        except ContentError as failure:
            problems.add(*failure.problems)
        return result, problems.sorted()

    def read(self, content, name="map.tmx", **options):
        result, problems = self.attempt(content, name, **options)
        assert problems == []
        return result

    def dump(self, content, name="map.tmx"):
        return self.read(content, name, reader=tiled.dump)

    def problems(self, content, name="map.tmx"):
        return self.attempt(content, name)[1]

    def problem(self, content, name="map.tmx"):
        (only,) = self.problems(content, name)
        return only

    def _path(self, name):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "game")
