"""A resizable window that shows the view at a whole-number scale."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import pygame
from pygame._sdl2 import error as sdl2_error
from pygame._sdl2.video import Renderer, Texture

from tilewright.core.content import Content, Settings
from tilewright.formats.media import icon_of

_DRIVERS_WITH_NO_SCREEN = ("dummy", "offscreen", "evdev")
_MOST_OF_THE_DESKTOP = 0.85
_NEAREST_PIXEL = 0
_LEAST_ROOM, _AMPLE_ROOM = (320, 180), (400, 240)
"""For a menu, in its own pixels."""
_VEIL = (10, 8, 18, 176)
_PANEL_INSET = 4
Anchor = tuple[float, float]
"""Where a panel is in the window: (0, 0) is the top left, and (1, 1) the bottom right."""
_MIDDLE = (0.5, 0.5)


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


def _first_size(view: tuple[int, ...], grid: tuple[int, int]) -> tuple[int, int]:
    """Views that are abreast may take the whole width."""
    width, height = pygame.display.get_desktop_sizes()[0]
    return fit(
        view, (width if grid[0] > 1 else int(width * _MOST_OF_THE_DESKTOP), int(height * _MOST_OF_THE_DESKTOP))
    ).size


class Window:
    """It has room for a `grid` of views."""

    def __init__(self, content: Content, fullscreen: bool, grid: tuple[int, int] = (1, 1)) -> None:
        self._grid = grid
        self._view = self._all_views(content.settings)
        size = _first_size(self._view, self._grid)
        self._window = pygame.Window(content.settings.name, size, resizable=True, allow_high_dpi=True)
        with suppress(pygame.error):
            self._window.set_icon(pygame.image.load(io.BytesIO(content.files.read(icon_of(content.settings)))))
        try:
            self._renderer = Renderer(self._window, vsync=True)
        except (pygame.error, sdl2_error):
            self._renderer = Renderer(self._window, accelerated=0)
        self._texture = Texture(self._renderer, self._view, streaming=True, scale_quality=_NEAREST_PIXEL)
        self._window.minimum_size = _LEAST_ROOM
        self._renderer.draw_blend_mode = pygame.BLENDMODE_BLEND
        self.is_fullscreen = False
        if fullscreen:
            self.toggle_fullscreen()

    def toggle_fullscreen(self) -> None:
        self.is_fullscreen = not self.is_fullscreen
        if self.is_fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def follow(self, settings: Settings) -> None:
        """A view of another size gets the window that it would have had at the start."""
        self._window.title = settings.name
        if self._all_views(settings) != self._view:
            self._view = self._all_views(settings)
            self._texture = Texture(self._renderer, self._view, streaming=True, scale_quality=_NEAREST_PIXEL)
            if not self.is_fullscreen:
                self._window.size = _first_size(self._view, self._grid)

    def show(
        self,
        frame: pygame.Surface | None,
        menu: pygame.Surface | None = None,
        panels: Sequence[tuple[pygame.Surface, Anchor]] = (),
    ) -> None:
        """With no `frame`, the last one again. Menus and panels have a scale of their own, which suits any view."""
        if frame:
            self._texture.update(frame)
        self._renderer.draw_color = "black"
        self._renderer.clear()
        self._texture.draw(dstrect=fit(self._view, self._pixels))
        if menu:
            self._renderer.draw_color = _VEIL
            self._renderer.fill_rect(((0, 0), self._pixels))
            self._lay(menu, _MIDDLE)
        for panel, anchor in panels:
            self._lay(panel, anchor)
        self._renderer.present()

    def _lay(self, picture: pygame.Surface, anchor: Anchor) -> None:
        texture = Texture(self._renderer, picture.size, streaming=True, scale_quality=_NEAREST_PIXEL)
        texture.update(picture)
        texture.draw(dstrect=self._place_of_menu(picture.size, anchor))

    def to_view(self, point: tuple[int, int]) -> tuple[float, float]:
        """The pixel of the view under a point of the window."""
        return self._within(fit(self._view, self._pixels), self._view, point)

    def to_menu(self, point: tuple[int, int], size: tuple[int, int], anchor: Anchor = _MIDDLE) -> tuple[float, float]:
        return self._within(self._place_of_menu(size, anchor), size, point)

    def rows_under(self, size: tuple[int, int], anchor: Anchor) -> tuple[float, float]:
        """The top and the bottom of a panel, in the view's pixels."""
        panel, game = self._place_of_menu(size, anchor), fit(self._view, self._pixels)
        top, bottom = ((edge - game.top) * self._view[1] / game.height for edge in (panel.top, panel.bottom))
        return top, bottom

    def room_for_menu(self) -> tuple[int, int]:
        width, height = (
            max(side // self._menu_scale(), least) for side, least in zip(self._pixels, _LEAST_ROOM, strict=True)
        )
        return width, height

    def _all_views(self, settings: Settings) -> tuple[int, int]:
        return settings.view[0] * self._grid[0], settings.view[1] * self._grid[1]

    @property
    def _pixels(self) -> tuple[int, int]:
        return self._renderer.get_viewport().size

    def _menu_scale(self) -> int:
        largest, ample = (min(self._pixels[0] // x, self._pixels[1] // y) for x, y in (_LEAST_ROOM, _AMPLE_ROOM))
        return max(1, min(2, largest), ample)

    def _place_of_menu(self, size: tuple[int, int], anchor: Anchor = _MIDDLE) -> pygame.Rect:
        scale = self._menu_scale()
        room = pygame.Rect((0, 0), self._pixels).inflate(-2 * _PANEL_INSET * scale, -2 * _PANEL_INSET * scale)
        left, top = (room[axis] + int(anchor[axis] * (room.size[axis] - size[axis] * scale)) for axis in (0, 1))
        return pygame.Rect(left, top, size[0] * scale, size[1] * scale)

    def _within(self, shown: pygame.Rect, size: tuple[int, ...], point: tuple[int, int]) -> tuple[float, float]:
        """On a dense screen a point is several pixels."""
        pixels, points = self._pixels, self._window.size
        x, y = ((point[axis] + 0.5) * pixels[axis] / points[axis] - shown[axis] for axis in (0, 1))
        return x * size[0] / shown.width, y * size[1] / shown.height

    def close(self) -> None:
        del self._texture, self._renderer
        self._window.destroy()
