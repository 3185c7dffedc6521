"""Paints draw lists onto a surface."""

from collections.abc import Iterable

import numpy as np
import pygame

from tilewright.core.drawlist import Batch, Bitmap, DrawList, Polygon, Stamps, Wallpaper
from tilewright.core.files import Files
from tilewright.paint.blending import blend_onto
from tilewright.paint.crowds import CrowdPainter
from tilewright.paint.pieces import Pictures
from tilewright.paint.surfaces import blank_canvas, blank_surface, fastest_surface
from tilewright.paint.wallpapers import Paperhanger


def _keep_freed_memory() -> None:
    """A frame's arrays are made afresh, and glibc would hand their pages back to the system each time.

    Freeing one large block raises its thresholds for that: see mallopt(3). The block is never touched, so it is free.
    """
    np.empty(16 << 20, np.uint8)


class Painter:
    """Keeps a surface for each stamp that it has painted, and the canvas, from frame to frame."""

    def __init__(self, files: Files) -> None:
        _keep_freed_memory()
        self._pictures = Pictures(files)
        self._hanger = Paperhanger(self._pictures)
        self._canvas = blank_surface((0, 0), alpha=False)
        self._forget(None)

    def paint(self, draw: DrawList) -> pygame.Surface:
        """The result is painted over by the next call."""
        size, alpha = (draw.width, draw.height), draw.background & 0xFF != 0xFF
        if self._canvas.size != size or bool(self._canvas.get_masks()[3]) != alpha:
            self._canvas = blank_canvas(size, alpha)
            self._forget(None)
        self._catch_up(draw.stamps)
        items = draw.items()
        bare, hangings = self._hanger.plan([item for item in items if isinstance(item, Wallpaper)], size)
        for rows in bare:
            self._canvas.fill(self._background(draw), (0, rows.start, draw.width, len(rows)))
        for item in items:
            if isinstance(item, Batch):
                for stretch, is_crowd in self._crowds.split(item):
                    if is_crowd:
                        self._crowds.paint(stretch, self._canvas)
                    else:
                        self._paint_batch(stretch)
            elif isinstance(item, Bitmap):
                self._paint_bitmap(item)
            elif isinstance(item, Wallpaper):
                hangings.pop().paint(self._canvas)
            else:
                self._paint_polygon(item)
        return self._canvas

    def _background(self, draw: DrawList) -> pygame.Color:
        pixels = self._pictures.render(draw.background_from)[0] if draw.background_from else None
        return pygame.Color(*pixels[0, 0, :3]) if pixels is not None and pixels.size else pygame.Color(draw.background)

    def _forget(self, stamps: Stamps | None) -> None:
        self._stamps = stamps
        self._crowds = CrowdPainter()
        self._surfaces: list[pygame.Surface] = []
        self._offsets = np.zeros((2, 0), np.int32)

    def _catch_up(self, stamps: Stamps) -> None:
        if stamps is not self._stamps:
            self._forget(stamps)
        if new := [self._pictures.render(stamp) for stamp in stamps.all[len(self._surfaces) :]]:
            self._surfaces += [fastest_surface(pixels) for pixels, _, _ in new]
            self._crowds.learn(new)
            offsets = np.array([(x, y) for _, x, y in new]).clip(-(2**29), 2**29).astype(np.int32)
            self._offsets = np.concatenate([self._offsets, offsets.T], axis=1)

    def _paint_batch(self, batch: Batch) -> None:
        x, y = batch.x + self._offsets[0].take(batch.stamps), batch.y + self._offsets[1].take(batch.stamps)
        # Lazy on purpose: a list of tuples would set off the garbage collector again and again.
        surfaces = map(self._surfaces.__getitem__, batch.stamps.tolist())
        self._blit(zip(surfaces, zip(x.tolist(), y.tolist(), strict=True), strict=True))

    def _paint_bitmap(self, bitmap: Bitmap) -> None:
        pixels = np.ascontiguousarray(bitmap.pixels, "<u4")
        height, width = pixels.shape
        if pixels.size:
            self._blit([(pygame.image.frombuffer(pixels.data, (width, height), "BGRA"), (bitmap.x, bitmap.y))])

    def _paint_polygon(self, polygon: Polygon) -> None:
        xs, ys = zip(*polygon.points, strict=True)
        box = pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(8, 8)
        visible = pygame.Rect(box.clip(self._canvas.get_rect()))
        if len(xs) < 2 or not visible:
            return
        points = [(x - visible.x, y - visible.y) for x, y in polygon.points]
        layer = blank_surface(visible.size, alpha=True)
        if polygon.fill is not None and len(points) > 2:
            pygame.draw.polygon(layer, pygame.Color(polygon.fill), points)
        pygame.draw.lines(layer, pygame.Color(polygon.line), polygon.fill is not None, points, polygon.line_width)
        self._blit([(layer, visible.topleft)])

    def _blit(self, blits: Iterable[tuple[pygame.Surface, tuple[int, int]]]) -> None:
        if self._canvas.get_masks()[3]:
            blend_onto(self._canvas, blits)
        else:
            self._canvas.fblits(blits)
