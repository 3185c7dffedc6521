"""`tilewright edit` says what it lacks."""

import sys

import pytest
from games import cli, cli_process
from qt_presence import QT_OBSTACLE

on_linux_with_qt = pytest.mark.skipif(sys.platform != "linux" or bool(QT_OBSTACLE), reason=QT_OBSTACLE or "Linux only")


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    result = cli("edit")
    assert result.exit_code == 1 and "pip install" in result.output and "[editor]" in result.output


@on_linux_with_qt
@pytest.mark.parametrize(("platform", "wanted"), [(None, "needs a display"), ("missing", "apt-get install libegl1")])
def test_where_qt_cannot_start_it_says_why(platform, wanted):
    result = cli_process("edit", QT_QPA_PLATFORM=platform, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert result.returncode == 1 and wanted in result.stderr


@on_linux_with_qt
def test_what_is_no_game_is_refused(tmp_path):
    result = cli_process("edit", tmp_path, QT_QPA_PLATFORM="offscreen")
    assert result.returncode == 1 and "not-a-game" in result.stderr and "Traceback" not in result.stderr
