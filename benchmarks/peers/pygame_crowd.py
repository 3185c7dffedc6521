"""The crowd as an unsorted pygame-ce Group of `convert_alpha` sprites."""

import os
from pathlib import Path

import pygame


class Crowd:
    def __init__(self, sheet_file: Path, places: list[tuple[int, int]], size: tuple[int, ...]) -> None:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        self._screen = pygame.display.set_mode(size, depth=32)
        sheet = pygame.image.load(sheet_file)
        frames = [sheet.subsurface(16 * x, 16 * y, 16, 16).convert_alpha() for y in range(4) for x in range(2, 6)]
        self._group: pygame.sprite.Group = pygame.sprite.Group()
        for index, place in enumerate(places):
            sprite = pygame.sprite.Sprite(self._group)
            sprite.image, sprite.rect = frames[index % len(frames)], pygame.Rect(place, (16, 16))

    def draw(self) -> None:
        self._screen.fill("black")
        self._group.draw(self._screen)
