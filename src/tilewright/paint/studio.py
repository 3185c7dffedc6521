"""Pictures of one world, frame after frame."""

import pygame

from tilewright.core.world import World
from tilewright.modules import draw_frame, draw_screen_alone
from tilewright.modules.sprites.framing import Framing
from tilewright.modules.tiles.view import View, Viewer
from tilewright.paint.painter import Painter


class Studio:
    def __init__(self, world: World, player: int = 1) -> None:
        self.painter = Painter(world.content.files)
        self._world = world
        self._viewer = Viewer(player)

    def view(self, framing: Framing, part: float = 1) -> View:
        return draw_frame(self._world, self._viewer, framing, part)

    def rgba(self, view: View) -> bytes:
        """Four bytes a pixel, row by row."""
        return pygame.image.tobytes(self.painter.paint(view.draw), "RGBA")

    def screen_alone(self) -> View:
        return draw_screen_alone(self._world, self._viewer)

    def paint(self, framing: Framing) -> pygame.Surface:
        """The result is painted over by the next call."""
        return self.painter.paint(self.view(framing).draw)
