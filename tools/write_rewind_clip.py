"""Makes docs/rewind.gif: a battle of the towers template, played and then wound back as the window shows it."""

from collections.abc import Iterator
from types import SimpleNamespace

from PIL import Image

from tilewright.modules.sprites.framing import Framing
from tilewright.paint.export import as_image
from tilewright.paint.studio import Studio
from tilewright.player.panel import BOTTOM, Panel
from tilewright.player.travel.rewinding import Rewinding
from tilewright.project.templates import TEMPLATES
from tilewright.timeline.opening import open_run
from tools.clips import write_clip

FIRST_TICK, TICKS_A_FRAME, FRAMES_A_SECOND = 9_000, 4, 15
FRAMES_FORWARD = 45


def frames() -> Iterator[Image.Image]:
    opened = open_run(TEMPLATES / "towers" / "tests" / "win-pass.playtest")
    run = opened.run
    studio, panel = Studio(run.world), Panel(run.world.content.files)
    for _ in opened.script():
        if run.world.tick >= FIRST_TICK and run.world.tick % TICKS_A_FRAME == 0:
            yield as_image(studio.paint(Framing()))
        if run.world.tick == FIRST_TICK + FRAMES_FORWARD * TICKS_A_FRAME:
            break
    rewinding = Rewinding(SimpleNamespace(run=run, earliest=1))
    while True:
        rewinding.pass_time(1 / FRAMES_A_SECOND)
        if run.world.tick < FIRST_TICK:
            return
        frame = studio.paint(Framing())
        rewinding.retouch(frame)
        for strip, _ in panel.showing(rewinding.draw(panel.stamps, frame.size, False), BOTTOM):
            frame.blit(strip, strip.get_rect(midbottom=(frame.width // 2, frame.height - 4)))
        yield as_image(frame)


if __name__ == "__main__":
    write_clip("rewind.gif", frames())
