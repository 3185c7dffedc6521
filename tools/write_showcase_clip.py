"""Makes docs/showcase.gif, of three moments of the showcase's winning playtest."""

from collections.abc import Iterator

from PIL.Image import Image

from tilewright.api import Game
from tilewright.project.templates import TEMPLATES
from tilewright.timeline.opening import open_run
from tools.clips import write_clip

MOMENTS = {"Valley": "Player.X > 56", "Crypt": "any(distance(Player, @Plate) < 3)", "Gate": "any(@Lich.X > 8)"}
FRAMES, TICKS_A_FRAME = 50, 4


def frames() -> Iterator[Image]:
    opened = open_run(TEMPLATES / "showcase" / "tests" / "win.playtest")
    game, moments, left = Game(opened.run, []), dict(MOMENTS), 0
    for _ in opened.script():
        if game.tick % TICKS_A_FRAME:
            continue
        if not left and (scene := opened.run.world.scene) in moments and game.read(moments[scene]):
            del moments[scene]
            left = FRAMES
        if left:
            left -= 1
            yield game.picture()


if __name__ == "__main__":
    write_clip("showcase.gif", frames())
