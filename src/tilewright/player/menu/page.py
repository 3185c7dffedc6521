"""What every page of the menu can be asked."""

from abc import ABC, abstractmethod
from typing import Literal

from tilewright.core.drawlist import Stamps
from tilewright.player.menu.sheet import Sheet

Wish = Literal["left", "right", "up", "down", "accept", "back", "clear"]


class Page(ABC):
    focus = (0, 0)
    """A row and a column."""
    uses_pad = False
    """Whether the last press was on a gamepad, so that hints can name its buttons."""
    is_listening = False
    """Whether it takes the next press as it is, through `hear`."""

    @abstractmethod
    def draw(self, stamps: Stamps, room: tuple[int, int]) -> Sheet: ...

    @abstractmethod
    def obey(self, wish: Wish) -> None: ...

    def takes(self, binding: str) -> bool:
        """Whether this press, too, goes to `hear`."""
        return False

    def type(self, text: str) -> None:
        return

    def hear(self, binding: str) -> None:
        return

    def scroll(self, rows: int) -> None:
        return

    def pass_time(self, seconds: float) -> None:
        return
