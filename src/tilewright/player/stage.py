"""The picture and the sound of a run, through any change of its world."""

from collections.abc import Callable, Sequence

import pygame

from tilewright.core.problems import Problem
from tilewright.modules.sprites.framing import Framing
from tilewright.paint.studio import Studio
from tilewright.player.preferences import Options
from tilewright.player.speaker import Speaker
from tilewright.player.window import Window
from tilewright.timeline.run import Run

_DIVIDER = (10, 8, 18)


class Stage:
    """Each of so many `players` has a whole view of their own, two abreast."""

    def __init__(
        self, run: Run, options: Options, fullscreen: bool, warn: Callable[[Problem], None], players: int = 1
    ) -> None:
        self._run = run
        self._world = world = run.world
        self._grid = min(2, players), (players + 1) // 2
        self.window = Window(world.content, fullscreen or options.fullscreen, self._grid)
        self.speaker = Speaker(world.content.files, options, warn)
        self.show_players(range(1, players + 1))

    def show_players(self, players: Sequence[int]) -> None:
        self.players = players
        self._studios = [Studio(self._world, player) for player in players]
        self.view = self._studios[0].view(Framing())
        """The last that was drawn for the first of them, who has the mouse."""

    def follow(self) -> bool:
        """Returns whether the run has another world than before."""
        before, world = self._world, self._run.world
        if world is not before:
            self._world, self._studios = world, [Studio(world, player) for player in self.players]
            self.window.follow(world.content.settings)
            if world.content is not before.content:
                self.speaker.use(world.content.files)
        return world is not before

    def paint(self, part: float) -> pygame.Surface:
        views = [studio.view(Framing(), part) for studio in self._studios]
        self.view = views[0]
        pictures = [studio.painter.paint(view.draw) for studio, view in zip(self._studios, views, strict=True)]
        if len(pictures) == 1:
            return pictures[0]
        (width, height), (across, down) = pictures[0].size, self._grid
        whole = pygame.Surface((width * across, height * down), 0, pictures[0])
        whole.fill(_DIVIDER)
        for index, picture in enumerate(pictures):
            pygame.draw.rect(whole, _DIVIDER, whole.blit(picture, (index % 2 * width, index // 2 * height)), 1)
        return whole
