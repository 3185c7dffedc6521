"""The swarm's walkers in pygame-ce: a Sprite each, looking walls up in a dict."""

import math
import random

import pygame


class Walker(pygame.sprite.Sprite):
    def __init__(self, x: float, y: float, angle: float) -> None:
        super().__init__()
        self.x, self.y = x, y
        self.step_x, self.step_y = math.cos(angle) / 30, math.sin(angle) / 30
        self.rect = pygame.FRect(0, 0, 16, 16)

    def update(self, walls: dict[tuple[int, int], bool]) -> None:
        x, y = self.x + self.step_x, self.y + self.step_y
        if (int(x), int(y)) in walls:
            self.step_x, self.step_y = -self.step_x, -self.step_y
        else:
            self.x, self.y = x, y
            self.rect.center = (x * 16, y * 16)


class Swarm:
    def __init__(self, rows: list[str]) -> None:
        cells = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]
        draw = random.Random(1)
        walkers = [Walker(x + 0.5, y + 0.5, draw.uniform(0, math.tau)) for x, y, mark in cells if mark == "w"]
        self._walls = {(x, y): True for x, y, mark in cells if mark == "#"}
        self._walkers = pygame.sprite.Group(walkers)

    def tick(self) -> None:
        self._walkers.update(self._walls)
