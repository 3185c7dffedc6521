"""The text of a game's files, for questions that a search for a word can answer."""

import re

from tilewright.core.files import Files, decode, utf16_of


def texts_read(files: Files) -> dict[str, str]:
    """Of those that loading the game has read, by the names that problems show."""
    read = ((layer, name) for layer in files.layers for name in layer.names_read())
    return {layer.shown(name): decode(data) for layer, name in read if _is_text(data := layer.read(name))}


def mentions(word: str, text: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def _is_text(data: bytes) -> bool:
    return bool(utf16_of(data)) or b"\0" not in data[:1000]
