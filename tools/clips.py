"""The GIFs of the manual."""

from collections.abc import Iterable
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent.parent / "docs"


def write_clip(name: str, frames: Iterable[Image.Image]) -> None:
    """With one palette for all, so that what stands still is stored once."""
    pictures = [frame.convert("RGB") for frame in frames]
    samples, (width, height) = pictures[::8], pictures[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(DOCS / name, save_all=True, append_images=rest, duration=70, loop=0, optimize=True)
