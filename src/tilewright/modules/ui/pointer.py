"""The mouse over the screen."""

from tilewright.core.commands import Choose, Command
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.canvas import Spot, Target


class Pointer:
    """Where one viewer's mouse is, and what its last frame offered, back to front."""

    def __init__(self) -> None:
        self.at: tuple[float, float] | None = None
        self.spots: list[Spot] = []

    def spot(self) -> Spot | None:
        at = self.at
        return next((spot for spot in reversed(self.spots) if spot.box.holds(*at)), None) if at else None

    def hover(self) -> Target | None:
        spot = self.spot()
        return spot.target if spot else None


def pointer_of(view: View) -> Pointer:
    return view.viewer.kept(Pointer, Pointer)


def point_at(view: View, pixel: tuple[float, float]) -> None:
    pointer_of(view).at = pixel


def click_screen(view: View, pixel: tuple[float, float]) -> list[Command] | None:
    """What a click there chooses. None if nothing on the screen is in its way to the map."""
    point_at(view, pixel)
    spot = pointer_of(view).spot()
    if spot is None:
        return None
    return [Choose(view.viewer.player, *spot.target.address)] if spot.target and not spot.is_greyed else []
