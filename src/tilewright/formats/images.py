"""The size of a picture, from its header."""

import io
import struct
import warnings

from tilewright.core import limits
from tilewright.core.files import Files
from tilewright.core.problems import Problems, error, quote
from tilewright.core.source import Span

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_PNG_END = b"IEND\xaeB`\x82"


def find_picture(
    written: str, span: Span, files: Files, problems: Problems, *folders: str
) -> tuple[str, tuple[int, int]] | None:
    """A picture's file name and size. One that is missing or is no picture gets a warning, and gives None."""
    name = files.find(written, span, *folders)
    if name is None:
        message = f"the picture {quote(written)} is missing, so a placeholder is drawn"
        problems.warn(span, "missing-file", message, files.hint(written, *folders))
        return None
    size = _size(files.read(name, span))
    if size is None or not min(size):
        message = f"{quote(written)} is damaged or is not a picture, so a placeholder is drawn"
        problems.warn(span, "bad-picture", message, "save it again as a PNG")
        return None
    if max(size) > limits.IMAGE_SIDE:
        message = f"{quote(written)} is {size[0]} × {size[1]}, past the limit of {limits.IMAGE_SIDE:,} pixels a side"
        raise error(span, "limit", message, "split it into smaller pictures")
    return name, size


def _size(data: bytes) -> tuple[int, int] | None:
    # PNG is read directly because importing Pillow would slow every start.
    if data.startswith(_PNG_START) and len(data) >= 24:
        width, height = struct.unpack_from(">II", data, 16)
        return (width, height) if max(width, height) > limits.IMAGE_SIDE or _PNG_END in data else None
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
