"""The pages of the other engines' files, and of plain text."""

import json

import pytest
from games import BLUE, GREEN, RED, cli_json, entity, strip
from PIL import Image

POWERS = "# mine\r\n[power]\r\nid=20\r\nname=Spark\r\ntype=missile\r\nrequires_mana=2\r\nspeed=20\r\nlifespan=9\r\n"
LEVEL = """section description
  width = 4
  height = 2
end section
# walls
W:f:wall img=feature_default
.:ground img=1
Q
WWWW
....
W  W
....
"""


def test_a_power_is_edited_beside_its_looping_preview(edit, folder):
    user = edit(folder(files={"powers/powers.txt": POWERS}))
    page = user.open("powers/powers.txt")
    user.set("requires_mp", "5")
    user.set("radius", "40")
    user.click(user.line("speed").quick)
    assert (
        user.saved("powers/powers.txt")
        == POWERS.replace("mana=2", "mana=5").replace("speed=20\r\n", "") + "radius=40\r\n"
    )
    run = page.showing.opened.run
    assert run.world.content.powers.find(20).radius == 40
    user.until(lambda: run.world.tick < run.last_tick)
    user.press(page.side, "Duplicate it")
    user.set("post_power", "Spark")
    assert [
        (one["id"], one["post_power"])
        for one in (user.saved(), cli_json("dump", user.root / "powers/powers.txt"))[1]["powers"]
    ] == [(20, -1), (21, 20)]
    user.press(page.side, "Delete it")
    assert "id=21" not in user.saved("powers/powers.txt")


def test_a_backgrounds_layers_go_by_name_under_a_camera_that_is_dragged(edit, folder):
    text = (
        '[background2]\nfill-color = #0000ff\n\n; near\n[a]\nname = "Hills"\nimage = hills.png ; art\nparallax-x = 1\n'
    )
    hills = Image.new("RGBA", (64, 400), RED)
    hills.paste(GREEN, (32, 0, 64, 400))
    user = edit(folder(files={"backgrounds/sky.ini": text, "backgrounds/hills.png": hills}, view=[128, 100]))
    page = user.open("backgrounds/sky.ini")

    def seen():
        return page.scenery.image.pixelColor(8, 50).getRgb()

    assert page.layers.item(1).text() == "Hills" and seen() == RED
    user.drag((300, 100), (300 - round(32 * page.scenery.scale()), 100), page.scenery)
    assert seen() == GREEN
    user.click_item(page.layers, page.layers.item(1))
    user.keys("Space")
    assert seen() == BLUE
    user.set("parallax-x", "0.5")
    user.set("opacity", "0.25")
    assert user.saved("backgrounds/sky.ini") == text.replace("x = 1", "x = 0.5\nopacity = 0.25")
    user.press(page.side, "Add a layer")
    user.answer("hills")
    assert page.layers.count() == 3 and user.window.problems.shown == []


@pytest.mark.parametrize(("is_tiled", "wanted"), [("true", RED), ("false", BLUE)])
def test_tiled_in_editor_is_obeyed(edit, folder, is_tiled, wanted):
    text = f"[background2]\nlegacy = true\nfill-color = #0000ff\nimage = a.png\ntiled-in-editor = {is_tiled}\n"
    user = edit(folder(files={"backgrounds/sky.ini": text, "backgrounds/a.png": strip(RED)}, view=[128, 100]))
    page = user.open("backgrounds/sky.ini")
    assert page.scenery.image.pixelColor(60, 4).getRgb() == wanted
    page.as_played.trigger()
    assert page.scenery.image.pixelColor(60, 4).getRgb() == BLUE


def test_a_tower_map_shows_its_routes_and_its_waves_are_a_table(edit):
    user, file = edit("towers"), "maps/Brook/properties.json"
    before, page = (user.root / file).read_text(), user.open(file)
    marked = page.view.grab().toImage()
    page.view.setFocus()
    user.keys("W")
    assert page.view.grab().toImage() != marked
    assert [page.table.item(0, at).text() for at in range(5)] == ["Soldier", "8", "9", "48", "8"]
    user.click_item(page.table, page.table.item(0, 4))
    user.answer("25")
    assert user.saved(file) and (user.root / file).read_text() == before.replace('"reward": 8', '"reward": 25', 1)
    waves = json.loads(before)["waves"]
    user.press(page, "Add Wave")
    user.press(page, "Add Group")
    assert [len(wave["enemies"]) for wave in user.saved(file)["waves"][:3]] == [2, 1, 2]
    user.press(page, "Delete Group")
    user.press(page, "Delete Group")
    assert len(user.saved(file)["waves"]) == len(waves)


def test_a_level_is_painted(edit, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/things.sects").write_text("begin section rat\n  name = rat\nend section\n")
    (tmp_path / "data/cellar.lvl").write_text(LEVEL)
    user = edit(tmp_path / "data/cellar.lvl")
    for layer, word, cell in (
        ("features", "wall", (1, 1)),
        ("things", "rat", (2, 1)),
        ("grounds", "3", (2, 1)),
        ("triggers", "7", (2, 1)),
    ):
        user.tool("B", word, layer)
        user.click_cell(*cell)
    added = "r:i:rat img=feature_default\n,:ground img=3\nQ"
    assert user.saved("data/cellar.lvl") == LEVEL.replace("Q", added).replace("W  W\n....", "WWrW\n..,.\n^7\n2, 1")
    user.set("width", "5")
    assert "WWrW \n..,..\n" in user.saved("data/cellar.lvl")


def test_a_tiled_map_is_painted_from_its_scene_and_by_itself(edit):
    user, file = edit("platformer"), "levels/hills.tmx"
    before = (user.root / file).read_bytes()
    for opened, cell in (("scenes/Hills.json", (20, 2)), (file, (30, 3))):
        user.open(opened)
        user.tool("B", "5")
        user.click_cell(*cell)
    changed = [
        new for old, new in zip(before.decode().splitlines(), user.saved(file).splitlines(), strict=True) if old != new
    ]
    assert len(changed) == 2 and changed[0].split(",")[20] == changed[1].split(",")[30] == "6"


def test_text_is_highlighted_and_marked_as_it_is_typed_and_keeps_its_line_ends(edit, folder):
    script = "-- é\u00a0😀\r\nfunction start(self)\nend\r\n"
    user = edit(folder(entity("Hero"), files={"scripts/unused.lua": script}))
    page = user.open("scripts/unused.lua")
    assert page.code.document().findBlockByNumber(1).layout().formats()
    user.keys("Down", "End", "Return")
    user.type("if")
    assert [one.code for one in page.code.problems] == ["syntax"] and page.code.extraSelections()
    user.type(" 1 then end")
    assert page.code.problems == []
    assert user.saved("scripts/unused.lua") == script.replace("\nend", "\nif 1 then end\r\nend")
    user.keys("Ctrl+Z")
    assert user.saved("scripts/unused.lua") == script and "if" not in page.code.toPlainText()


def test_text_is_found(edit, folder):
    user = edit(folder(files={"notes.md": "one\ntwo\none\n"}))
    code = user.open("notes.md").code
    user.keys("Ctrl+F")
    user.answer("one")
    assert (code.textCursor().blockNumber(), code.textCursor().selectedText()) == (2, "one")


@pytest.mark.parametrize("sort", ["Scene", "Prefab", "Script", "Playtest", "Background", "Level"])
def test_a_new_file_opens_in_its_page_with_no_error(edit, sort):
    user = edit("empty")
    user.menu("File", f"New {sort}…")
    user.answer("fresh")
    assert "fresh." in user.page.file and not user.page.banner.isVisible()
    assert not [one for one in user.window.problems.shown if one.severity == "error"]
    user.keys("Ctrl+Z")
    assert not user.session.workspace.unsaved and "fresh" not in user.page.file
