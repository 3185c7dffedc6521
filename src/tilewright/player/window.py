"""A resizable window that shows the view at a whole-number scale."""

import io
import os
import sys

import pygame
from pygame._sdl2 import error as sdl2_error
from pygame._sdl2.video import Renderer, Texture

from tilewright.core.content import Content
from tilewright.core.files import BUILT_IN

_DRIVERS_WITH_NO_SCREEN = ("dummy", "offscreen", "evdev")
_MOST_OF_THE_DESKTOP = 0.85
_NEAREST_PIXEL = 0


def has_display() -> bool:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver().lower() not in _DRIVERS_WITH_NO_SCREEN


def fit(view: tuple[int, ...], space: tuple[int, ...]) -> pygame.Rect:
    """The largest whole multiple of the view, centred. Only a space that is smaller than the view shrinks it."""
    scale = min(space[0] / view[0], space[1] / view[1])
    width, height = (max(1, int(side * (int(scale) or scale))) for side in view)
    return pygame.Rect((space[0] - width) // 2, (space[1] - height) // 2, width, height)


class Window:
    def __init__(self, content: Content, fullscreen: bool) -> None:
        self._view = content.settings.view
        desktop = tuple(int(side * _MOST_OF_THE_DESKTOP) for side in pygame.display.get_desktop_sizes()[0])
        size = fit(self._view, desktop).size
        self._window = pygame.Window(content.settings.name, size, resizable=True, allow_high_dpi=True)
        self._window.set_icon(pygame.image.load(io.BytesIO(content.files.read(f"{BUILT_IN}icon.png"))))
        try:
            self._renderer = Renderer(self._window, vsync=True)
        except (pygame.error, sdl2_error):
            self._renderer = Renderer(self._window, accelerated=0)
        self._texture = Texture(self._renderer, self._view, streaming=True, scale_quality=_NEAREST_PIXEL)
        self._fullscreen = False
        if fullscreen:
            self.toggle_fullscreen()

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def show(self, frame: pygame.Surface) -> None:
        self._texture.update(frame)
        self._renderer.draw_color = "black"
        self._renderer.clear()
        self._texture.draw(dstrect=fit(self._view, self._renderer.get_viewport().size))
        self._renderer.present()

    def to_view(self, point: tuple[int, int]) -> tuple[float, float]:
        """The pixel of the view under a point of the window. On a dense screen a point is several pixels."""
        pixels, points = self._renderer.get_viewport().size, self._window.size
        shown = fit(self._view, pixels)
        x, y = ((point[axis] + 0.5) * pixels[axis] / points[axis] - shown[axis] for axis in (0, 1))
        return x * self._view[0] / shown.width, y * self._view[1] / shown.height

    def close(self) -> None:
        del self._texture, self._renderer
        self._window.destroy()
