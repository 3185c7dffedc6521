"""Draws each player's name over their hero, or their cursor."""

from tilewright.core.drawlist import SCREEN
from tilewright.core.lettering import letter
from tilewright.modules.movement.steering import hero_of
from tilewright.modules.sprites.sprite import Sprite
from tilewright.modules.tiles.view import View
from tilewright.modules.towers.battlefield import defence_of
from tilewright.modules.towers.build_menu import BuildMenu
from tilewright.modules.towers.cursor import pixel_of
from tilewright.modules.ui.pins import extent_of_sprite
from tilewright.modules.wiring.party import seats_of

COLOURS = (0x7FD8FFFF, 0xFFD166FF, 0x8FE388FF, 0xFF8FB8FF, 0xC7A2FFFF, 0xFFA25EFF, 0x74E6DCFF, 0xF2F2F2FF)
"""By player."""


def draw_names(view: View) -> None:
    world, projection = view.world, view.projection
    seats = [seat for seat in seats_of(world) if seat.is_here]
    for seat in seats if len(seats) > 1 else ():
        points = []
        if hero := hero_of(world, seat.player):
            row, sprite = world.entities.row(hero), world.get(hero, Sprite)
            top = extent_of_sprite(sprite.look, projection, world.content.settings)[0] if sprite else 0
            points.append((view.entity_boxes[0][row] + projection.width // 2, view.entity_boxes[1][row] + top))
        for menu in world.active(BuildMenu):
            if menu.player == seat.player != view.viewer.player and menu.has_moved and (defence := defence_of(world)):
                points.append(pixel_of(view, defence, *menu.cell))
        for x, y in points:
            name = letter(
                view.draw.stamps,
                seat.name or f"P{seat.player}",
                (float(x), float(y)),
                (0.5, 1),
                COLOURS[seat.player - 1],
            )
            view.draw.add(SCREEN - 1, name)
