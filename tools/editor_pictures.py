"""Takes the pictures of the manual's page on the editor. It needs a display, such as Xvfb's."""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication, QWidget

from tilewright.core.commands import Down
from tilewright.editor.start_page import StartPage
from tilewright.editor.theme import apply_theme
from tilewright.editor.window import EditorWindow
from tilewright.project.templates import new_game

FOLDER = Path(__file__).parent.parent / "docs" / "editor"


def wait(seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.005)


def take(window: QWidget, name: str, seconds: float = 1.5) -> None:
    wait(seconds)
    window.grab().save(str(path := FOLDER / f"{name}.png"))
    Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)
    window.give_up() if isinstance(window, EditorWindow) else window.close()


def opened(template: str, file: str) -> EditorWindow:
    if not Path(template).exists():
        new_game(Path(template), template)
    window = EditorWindow(Path(template))
    window.show()
    window.tabs.open_file(file)
    wait(1)
    return window


def main() -> None:
    application = QApplication([])
    apply_theme("dark")
    window = opened("roguelike", "scenes/Crypt.json")
    page = window.tabs.page
    page.select([(0,)])
    page.hud.trigger()
    page.wires.trigger()
    page.form.search.setText("DungeonGenerator")
    page.brush.actions["brush"].trigger()
    take(window, "scene")

    window = opened("roguelike", "scenes/Crypt.json")
    window.play_this()
    wait(0.5)
    run = window.playing.run
    window.playing.set_value(player := run.world.entities.named("Player")[0], ("components", "Health", "current"), 9)
    wait(0.3)
    window.playing.steer([Down(1, "use")])
    wait(0.4)
    window.tabs.page.choose(player)
    window.tabs.page.form.search.setText("Health")
    window.playing.ask("Player.Health.current")
    take(window, "playing")

    take(opened("arena", "powers/powers.txt"), "powers")
    take(opened("towers", "maps/Junction/properties.json"), "towers")
    window = opened("platformer", "backgrounds/background2-3.ini")
    window.tabs.page.layers.setCurrentRow(2)
    take(window, "background")
    apply_theme("light")
    take(opened("castle", "data/home.lvl"), "level")
    apply_theme("dark")
    (start := StartPage(lambda path: "")).show()
    start.folder.setText("games/first")
    start.recent.clear()
    take(start, "start", 6)
    application.quit()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TILEWRIGHT_HOME"] = scratch
        os.chdir(scratch)
        main()
