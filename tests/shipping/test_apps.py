import json
import re
import shlex
import subprocess
import sys

import pytest
from games import ROGUELIKE, cli, cli_json
from PIL import Image

from tilewright.core.kernels import kernel_mode

pytest.importorskip("PyInstaller")
OWN_PYTHON = "import colorsys\n\nHUE = colorsys.rgb_to_hsv(1, 0, 0)\n"


@pytest.mark.skipif(sys.platform != "linux", reason="looks at a Linux build")
def test_the_workflows_commands_build_an_app_that_needs_nothing_else(tmp_path, monkeypatch):
    game = tmp_path / "a game"
    assert cli("new", game, "--template", "castle", "--workflow").exit_code == 0
    (game / "components").mkdir()
    (game / "components/hue.py").write_text(OWN_PYTHON)
    for slow in sorted(game.glob("tests/*.playtest"), key=lambda path: path.stat().st_size)[1:]:
        slow.rename(tmp_path / slow.name)
    monkeypatch.chdir(game)
    workflow = (game / ".github/workflows/game.yml").read_text()
    commands = re.findall(r"^ *(?:run: )?tilewright (.*)$", workflow, re.MULTILINE)
    assert [command.split()[0] for command in commands] == ["check", "test", "export", "export"]
    for command in commands:
        result = cli(*shlex.split(command))
        assert result.exit_code == 0, result.output
    warned_of = set(re.findall(r"lib[\w-]+", "".join(re.findall("No licence text.*", result.output))))
    playtest = ["--playtest", max(tmp_path.glob("*.playtest"), key=lambda path: path.stat().st_size), "--json"]
    wanted = cli_json("run", game, *playtest)["hash"]
    app = (game / "dist/app").rename(tmp_path / "moved")
    game.rename(tmp_path / "gone")

    def run(*words):
        bare = {"HOME": str(tmp_path / "nobody"), "PATH": ""}
        done = subprocess.run(
            [app / "Castle", *words], env=bare, cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert json.loads(run("run", *playtest))["hash"] == wanted
    assert f"({kernel_mode()} kernels)" in run("--version")
    run("shot", "-o", "title.png")
    assert Image.open(tmp_path / "title.png").getcolors(20) is None
    assert Image.open(app / "icon.png").size == (256, 256)
    assert not [path for path in app.rglob("*") if re.search("qt|pyside|shiboken", path.name, re.IGNORECASE)]
    assert b"tilewright.editor" not in (app / "Castle").read_bytes()
    licensed = {path.parent.name for path in app.glob("licences/*/*")}
    assert licensed >= {"tilewright", "Python", "pygame-ce", "numpy", "lupa", "websockets", "pyinstaller"}
    brought = {re.split(r"-[0-9a-f]{8}", path.name)[0] for path in app.rglob("pygame_ce.libs/*")}
    assert "libSDL2-2" in brought and warned_of & brought == brought - licensed


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result = cli("export", ROGUELIKE, "--app", "-o", tmp_path)
    assert (result.exit_code, (tmp_path / "notes.txt").read_text()) == (2, "mine")
