"""Whole games, made by clicks and keys alone."""

from editor_user import Qt, QTest
from games import cli

import tilewright

GENERATOR = ("components", "DungeonGenerator")


def test_a_game_is_built_from_empty_saved_and_won(edit):
    user = edit("empty")
    user.select("Hello")
    user.set("components", "Text", "text", "Gold {Game.gold}")
    user.set("name", "Score")

    user.menu("File", "Game Settings")
    variables = user.line("vars", form=user.page.settings)
    user.press(variables, "Add")
    user.fill(variables.input.editor.rows[0][1][0], "gold")
    user.keys("Ctrl+W")

    user.menu("Entity", "Create Tilemap")
    user.tool("R", "0")
    user.drag((0, 0), (8, 4))
    user.tool("R", "1")
    user.drag((1, 1), (7, 3))
    user.tool("S")
    user.menu("Entity", "Create Player")
    user.drag(user.entity("Player")["at"], (1, 2))

    user.menu("Entity", "Create Entity")
    user.set("name", "Coin")
    user.add_component("Sprite")
    user.set("components", "Sprite", "image", "gold.png")
    user.click(user.line("components", "Sprite", "frame").input.editor.focusProxy())
    user.add_component("Trigger")
    user.set("components", "Trigger", "on", "touch Player")
    for action in ("Game Add gold 1", "PlaySound coin.wav", "self Remove"):
        user.press(user.line("components", "Trigger", "do"), "Add")
        user.answer(action)
    user.drag(user.entity("Coin")["at"], (4, 2))
    user.menu("Entity", "Make Prefab…")
    user.keys("Return")
    user.page.view.setFocus()
    user.keys("Ctrl+D", "Right")

    user.menu("File", "New Scene…")
    user.answer("Won")
    user.open("scenes/Main.json")
    user.select("Map")
    user.add_component("Wire")
    user.set("components", "Wire", "output", "Game.gold == 2")
    user.press(user.line("components", "Wire", "input"), "Add")
    user.answer("Game Scene Won")

    user.keys("F5")
    QTest.keyPress(user.page.screen_view, Qt.Key.Key_Right)
    user.until(lambda: user.window.playing.run.world.scene == "Won")
    user.menu("Play", "Save as Playtest…")
    user.answer("wins")
    user.keys("F8")
    assert "expect Game.Scene == 'Won'" in user.saved("tests/wins.playtest")
    assert user.window.problems.shown == [] and tilewright.check(user.root) == []
    assert cli("test", user.root).exit_code == 0
    (user.root / "tests/own.playtest").write_text("hold right 2s\nexpect Game.gold == 2\nexpect Game.Scene == 'Won'\n")
    assert cli("test", user.root).exit_code == 0


def tiles(user):
    from tilewright.modules.tiles.tilemap import Tilemap

    return user.page.view.world.active(Tilemap)[0].tiles.cells.tolist()


def test_create_dungeon_makes_a_game_whose_settings_are_previewed_at_once(edit):
    user = edit("empty")
    user.menu("Entity", "Create Dungeon")
    first = tiles(user)
    assert (len(first[0]), len(first)) == (48, 32)
    user.set(*GENERATOR, "width", "30")
    assert len(tiles(user)[0]) == 30
    narrow = tiles(user)
    user.set(*GENERATOR, "seed", "7")
    assert tiles(user) != narrow
    user.saved()
    assert tilewright.check(user.root) == []
    game = tilewright.load(user.root)
    game.step()
    assert game.read("Dungeon.Width") == 30 and game.read("Dungeon.Floor") == 1


def test_generate_dungeon_writes_the_floor_that_play_would_make_and_one_undo_takes_it_back(edit):
    user = edit("roguelike")
    user.open("scenes/Crypt.json")
    before = (user.root / "scenes/Crypt.json").read_bytes()

    def start():
        game = tilewright.load(user.root, scene="Crypt", seed=1)
        game.step()
        state = game.state()["entities"]
        return state[0]["components"]["Tilemap"]["tiles"], sorted((one["name"] or "", one["at"]) for one in state)

    generated = start()
    user.menu("Entity", "Generate Dungeon")
    dungeon = user.saved("scenes/Crypt.json")["entities"][0]["components"]
    assert dungeon["DungeonGenerator"]["generateOnPlay"] is False and dungeon["Tilemap"]["tiles"] == generated[0]
    assert start() == generated
    user.keys("Ctrl+Z", "Ctrl+S")
    assert (user.root / "scenes/Crypt.json").read_bytes() == before


def test_every_field_of_the_dungeon_generator_has_its_editor(edit):
    user = edit("empty")
    user.menu("Entity", "Create Dungeon")
    fields = {
        "NumberEditor": "seed width height rooms minRoomSize maxRoomSize corridorWidth loops floor",
        "FlagEditor": "generateOnPlay fillWalls descendOnExit",
        "TilesEditor": "wallTile floorTile",
        "PrefabCountsEditor": "spawns",
        "NamesEditor": "players",
        "TextEditor": "exit nextFloorMessage floorMessage",
        "SoundEditor": "floorSound",
    }
    for sort, keys in fields.items():
        for key in keys.split():
            widget = user.line(*GENERATOR, key).input.editor
            assert type(widget._slot.editor if type(widget).__name__ == "MaybeEditor" else widget).__name__ == sort, key
    groups = {one.field.group for one in user.page.form.subject.sections()[-1].rows}
    assert groups >= {"Size and Rooms", "Tiles", "Placing", "Floors"}
