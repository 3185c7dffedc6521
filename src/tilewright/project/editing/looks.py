"""What things look like in a palette or a list, worked out without running anything."""

from collections.abc import Iterable
from typing import Any

from tilewright.core.content import Blueprint, Content, families
from tilewright.core.fields import read_fields
from tilewright.core.kinds import Reading
from tilewright.core.problems import Problems
from tilewright.modules.sprites.sprite import Look, Sprite
from tilewright.modules.tiles.pictures import TilePicture
from tilewright.project.editing.easel import Swatch
from tilewright.project.editing.outline import Item


def values_of(item: Item, component: str, keys: Iterable[str], content: Content) -> dict[str, Any]:
    """Some properties as the engine reads them, by their Python names. One with a mistake has its default."""
    declared = content.components[component.partition(":")[0]].fields
    fields = {key: declared[key] for key in keys}
    written = item.merged["components"].value[component].value if component in item.components else {}
    nodes = {key: written[key] for key in fields if isinstance(written, dict) and key in written}
    given = read_fields(fields, nodes, Reading(content.files, Problems(), content.components), component)[0]
    return {field.name: field.default for field in fields.values()} | given


def picture_swatch(word: str, label: str, picture: TilePicture) -> Swatch:
    image = picture.image
    if image and image.file:
        return Swatch(word, label, image.file, picture.rect(image, 0), picture.tint)
    return Swatch(word, label, tint=picture.tint)


def prefab_swatch(word: str, label: str, prefab: Blueprint | None, content: Content) -> Swatch:
    """Its first sprite, standing still."""
    for part in (part for one in families([prefab] if prefab else []) for part in one.parts_of(Sprite)):
        look: Look | None = part.values.get("look")
        if look and look.image and look.image.file:
            animations = dict(look.animations)
            playing = animations.get(look.animation or "idle") or animations.get("walk")
            frame = playing.frames.numbers[0] if playing else look.frame or 0
            width, height = look.frame_pixels(content.settings)
            row, column = divmod(frame, max(1, look.image.width // width))
            left, top, across, down = look.figure_pixels(content.settings)
            rect = (column * width + left, row * height + top, across, down)
            return Swatch(word, label, look.image.file, rect, part.values["tint"])
    return Swatch(word, label, tint=0)


def frame_swatches(item: Item, content: Content) -> list[Swatch]:
    """Of its Sprite's sheet."""
    values = values_of(item, "Sprite", ("image", "frameSize"), content)
    image, (width, height) = values["image"], values["frame_size"] or (content.settings.cell_size or 16,) * 2
    if not (image and image.file):
        return []
    corners = [(x * width, y * height) for y in range(image.height // height) for x in range(image.width // width)]
    return [Swatch(str(at), str(at), image.file, (*corner, width, height)) for at, corner in enumerate(corners)]
