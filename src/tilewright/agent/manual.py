"""The manual's pages."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_FOLDERS = (_PACKAGE / "manual", _PACKAGE.parent.parent / "docs")


def manual_pages() -> dict[str, str]:
    """Their text, by name."""
    folder = next((folder for folder in _FOLDERS if folder.is_dir()), _FOLDERS[0])
    return {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*.md"))}


def title_of(text: str) -> str:
    return text.partition("\n")[0].lstrip("# ")
