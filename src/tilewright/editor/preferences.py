"""What the editor remembers for its user."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from tilewright.project.user_folders import config_folder

_MOST_RECENT = 12


def remember(key: str, value: object) -> None:
    _settings().setValue(key, value)


def recalled_text(key: str) -> str:
    value = _settings().value(key)
    return value if isinstance(value, str) else ""


def recalled_bytes(key: str) -> QByteArray:
    value = _settings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def recent_games() -> list[Path]:
    """Those that are still there, the latest first."""
    return [path for line in recalled_text("recent").split("\n") if line and (path := Path(line)).exists()]


def note_opened(path: Path) -> None:
    remember("recent", "\n".join(map(str, [*dict.fromkeys([path, *recent_games()])][:_MOST_RECENT])))


def _settings() -> QSettings:
    return QSettings(str(config_folder() / "editor.ini"), QSettings.Format.IniFormat)
