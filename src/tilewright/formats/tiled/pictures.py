"""The picture of a tileset, a tile or an image layer."""

import posixpath

from tilewright.core import limits
from tilewright.formats.images import find_picture
from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.records import Picture


def read_picture(owner: Fields) -> Picture | None:
    source = owner.text("image")
    size = owner.whole("imagewidth"), owner.whole("imageheight")
    transparent_color = owner.color("transparentcolor")
    file, errors = None, owner.problems.errors
    if source:
        span = owner.nodes["image"].span
        with owner.problems.collecting():
            found = find_picture(source, span, owner.files, owner.problems, posixpath.dirname(span.source.name))
            file, size = found or (None, size)
    elif "imagedata" in owner:
        message = "a picture stored inside the file as <data> is not read, so a placeholder is drawn"
        hint = 'save it as a PNG, and name that in source="…"'
        owner.problems.warn(owner.nodes["imagedata"].span, "bad-picture", message, hint)
    else:
        return None
    if file is None and owner.problems.errors == errors:
        _refuse_claimed_size(owner, size)
    width, height = (min(side, limits.IMAGE_SIDE) for side in size)
    return Picture(source=source, file=file, width=width, height=height, transparent_color=transparent_color)


def _refuse_claimed_size(owner: Fields, size: tuple[int, int]) -> None:
    """It matters only with no picture to measure, when it becomes the size of the placeholder."""
    for key, side in zip(("imagewidth", "imageheight"), size, strict=True):
        if side > limits.IMAGE_SIDE:
            message = f"this picture is said to be {side:,} pixels a side, past the limit of {limits.IMAGE_SIDE:,}"
            owner.problems.error(owner.nodes[key].span, "limit", message, "correct the size, or split the picture")
