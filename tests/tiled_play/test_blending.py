"""Blits onto a canvas with clear pixels."""

import pygame

from tilewright.paint.blending import blend_onto


def surface(colour, flags=pygame.SRCALPHA):
    made = pygame.Surface((2, 2), flags, 32)
    made.fill(colour)
    return made


def test_colours_mix_by_how_much_of_each_shows():
    canvas, faint, solid = surface((255, 0, 0, 51)), surface((0, 0, 255, 51)), surface((1, 2, 3), 0)
    blend_onto(canvas, [(faint, (-1, -1)), (faint, (9, 9)), (solid, (1, 1))])
    assert [tuple(canvas.get_at(at)) for at in ((0, 0), (1, 0), (1, 1))] == [
        (113, 0, 142, 92),
        (255, 0, 0, 51),
        (1, 2, 3, 255),
    ]
