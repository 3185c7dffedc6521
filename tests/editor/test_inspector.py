"""The Inspector, and the widget of each kind."""

import pytest
from editor_user import QApplication, QLineEdit, QPoint
from games import BLUE, GREEN, RED, TEMPLATES, entity, read_json, strip

from tilewright.modules import COMPONENTS

RAT = {"components": {"Health": {"max": 3}}}
MAX = ("components", "Health", "max")
SHEET = {"assets/tiles.png": strip(RED, GREEN, BLUE, RED)}
PYTHON = '''from tilewright.make import Component, Number, prop


class Spinner(Component):
    """Turns."""

    speed = prop(Number(0, 360), 90, "Degrees a second.", group="Motion")
'''


def offered():
    model = QApplication.activePopupWidget().model()
    return [model.index(at, 0).data() for at in range(model.rowCount())]


def test_a_number_keeps_to_its_range_and_can_be_reset(edit, folder):
    user = edit(folder(entity("Hero", Sprite={})))
    user.select("Hero")
    user.set("components", "Sprite", "z", "99")
    user.keys("Up", "Up")
    assert user.entity("Hero")["components"] == {"Sprite": {"z": 100}}
    line = user.line("components", "Sprite", "z")
    assert "-100 to 100" in line._name.toolTip()
    user.click(line.quick)
    assert user.entity("Hero")["components"] == {"Sprite": {}}


def test_flags_choices_and_colours(edit, folder):
    user = edit(folder(entity("Hero", Sprite={})))
    user.select("Hero")
    user.line("components", "Sprite", "enabled").input.setFocus()
    user.keys("Space")
    user.line("components", "Sprite", "facing").input.setFocus()
    user.keys("Down")
    user.press(user.line("components", "Sprite", "tint"), "Pick a colour")
    user.dialog().setCurrentColor("#ff8800")
    user.dialog().accept()
    user.settle()
    assert user.entity("Hero")["components"]["Sprite"] == {"enabled": False, "facing": "flip", "tint": "#ff8800"}


def test_tile_numbers_are_clicked(edit, folder):
    tilemap = {"tilesets": ["tiles.png"]}
    user = edit(
        folder(
            entity(
                "Map",
                Tilemap=tilemap,
                DungeonGenerator={},
            ),
            entity("Player"),
            files=SHEET,
        )
    )
    user.select("Map")
    for keys, clicks in ((("Tilemap", "backgroundTiles"), "01231"), (("DungeonGenerator", "wallTile"), "21")):
        user.press(line := user.line("components", *keys), "Show the tiles to click")
        for word in clicks:
            user.click_swatch(line.input.editor.sheet, word)
    components = user.entity("Map")["components"]
    assert components["Tilemap"]["backgroundTiles"] == "0, 2-3" and components["DungeonGenerator"] == {"wallTile": 1}


def test_prefab_counts_have_a_row_each_and_pick_the_prefab(edit, folder):
    dungeon = entity("Map", Tilemap={}, DungeonGenerator={"spawns": "Rat 4"})
    user = edit(folder(dungeon, entity("Player"), prefabs={"Rat": RAT, "Bat": {}, "Gold Bar": {}}))
    user.select("Map")
    user.press(line := user.line("components", "DungeonGenerator", "spawns"), "Add")
    name, count = line.input.editor.rows[1][1]
    name.setFocus()
    user.keys("Down")
    assert offered() == ["Bat", "Gold Bar", "Rat"]
    user.keys("Down", "Down", "Return")
    user.fill(count, "1-2")
    assert user.entity("Map")["components"]["DungeonGenerator"]["spawns"] == ["Rat 4", "Gold Bar 1-2"]
    user.press(line.input.editor.rows[0][0], "Remove")
    assert user.entity("Map")["components"]["DungeonGenerator"]["spawns"] == ["Gold Bar 1-2"]


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        (("DungeonGenerator", "exit"), "Player"),
        (("DungeonGenerator", "nextFloorMessage"), "Alarm"),
        (("DungeonGenerator", "floorSound"), "coin.wav"),
        (("Counter", "output"), "Map.Floor"),
        (("AutoCast", "power"), "Spark"),
    ],
)
def test_names_are_offered(edit, folder, keys, wanted):
    from tilewright.project.templates import TEMPLATES

    files = {
        "assets/coin.wav": (TEMPLATES / "empty/assets/coin.wav").read_bytes(),
        "powers/powers.txt": "id=20\nname=Spark\ntype=missile\n",
    }
    everything = entity("Map", Tilemap={}, DungeonGenerator={}, Counter={}, AutoCast={})
    user = edit(folder(everything, entity("Player", Trigger={"do": "Send Alarm"}), files=files))
    user.select("Map")
    line = user.line("components", *keys)
    field = line.findChild(QLineEdit)
    field.setFocus()
    user.keys("Down")
    user.keys(*["Down"] * (offered().index(wanted) + 1), "Return")
    assert user.entity("Map")["components"][keys[0]] == {keys[1]: wanted}


def test_a_sound_can_be_heard(edit):
    import pygame

    user = edit("empty")
    user.select("Hello")
    user.add_component("SoundPlayer")
    user.set("components", "SoundPlayer", "sound", "coin.wav")
    user.button(user.line("components", "SoundPlayer", "sound"), "Listen").click()
    assert user.window.statusBar().currentMessage() == "Playing assets/coin.wav" and pygame.mixer.get_init()


def test_action_lines_are_completed_chosen_and_ordered(edit, folder):
    user = edit(folder(entity("Lever", Trigger={"do": "Wait 1"}), entity("Iron Door", Health={})))
    user.select("Lever")
    user.press(line := user.line("components", "Trigger", "do"), "Add")
    user.type("Iro")
    assert offered() == ["'Iron Door'"]
    user.keys("Down", "Return")
    user.type(" Dam")
    user.keys("Down", "Return")
    user.answer(" 2")
    user.press(line.input.editor.rows[1][0], "Move up")
    menu = user.button(line, "Choose an action").menu()
    menu.aboutToShow.emit()
    door = next(one for one in menu.findChildren(type(menu)) if one.title() == "'Iron Door'")
    next(one for one in door.actions() if one.text() == "Remove").trigger()
    assert user.entity("Lever")["components"]["Trigger"]["do"] == [
        "'Iron Door' Damage 2",
        "Wait 1",
        "'Iron Door' Remove",
    ]


def test_an_override_is_marked_and_is_reverted_or_applied(edit, folder):
    user = edit(folder({"name": "Big", "prefab": "Rat"}, prefabs={"Rat": RAT}))
    user.select("Big")
    plain = user.colour_at(line := user.line(*MAX), QPoint(1, 8))
    user.set(*MAX, "9")
    assert user.colour_at(line, QPoint(1, 8)) != plain
    user.line_menu(line, "Revert to Prefab")
    assert user.entity("Big") == {"name": "Big", "prefab": "Rat"} and line.row.value == 3
    user.set(*MAX, "8")
    user.line_menu(line, "Apply to Prefab")
    assert user.entity("Big") == {"name": "Big", "prefab": "Rat"}
    assert read_json(user.root / "prefabs/Rat.json")["components"]["Health"] == {"max": 8}


def test_adding_a_component_adds_what_it_requires_and_one_can_be_removed(edit, folder):
    user = edit(folder(entity("Map")))
    user.select("Map")
    user.add_component("DungeonGen")
    assert list(user.entity("Map")["components"]) == ["Tilemap", "DungeonGenerator"]
    user.click(user.page.form.shown[-1].menu_button)
    user.pick("Remove Component")
    assert list(user.entity("Map")["components"]) == ["Tilemap"]


def test_a_games_own_component_is_shown_once_it_is_trusted(edit, folder):
    user = edit(folder(entity("Top", Spinner={}), files={"components/spinner.py": PYTHON}))
    user.press(user.window.banner, "Trust It")
    user.select("Top")
    user.set("components", "Spinner", "speed", "12.5")
    line = user.line("components", "Spinner", "speed")
    assert (line.row.field.group, line.row.field.doc) == ("Motion", "Degrees a second.")
    assert user.entity("Top")["components"] == {"Spinner": {"speed": 12.5}}


def test_a_change_goes_to_all_that_are_selected(edit, folder):
    user = edit(folder(entity("A", Health={}), entity("B", Health={"max": 2}, Sprite={})))
    user.page.view.setFocus()
    user.keys("Ctrl+A")
    user.set(*MAX, "7")
    assert [one["components"]["Health"] for one in user.saved()["entities"]] == [{"max": 7}] * 2


def test_a_wrong_value_is_shown_with_its_problem_and_can_be_mended(edit, folder):
    user = edit(folder(entity("Hero", Health={"max": "lots"})))
    user.select("Hero")
    assert "must be a number" in user.line(*MAX)._problem.text()
    user.set(*MAX, "5")
    assert user.entity("Hero")["components"]["Health"] == {"max": 5} and user.window.problems.shown == []


def test_every_component_can_be_shown(edit, folder):
    user = edit(folder(*(entity(name, **{name: {}}) for name in COMPONENTS)))
    form = user.page.form
    for place, (name, component) in enumerate(COMPONENTS.items()):
        user.page.select([(place,)])
        form.search.setText(name)
        properties = [key for key, field in component.fields.items() if field.role == "property"]
        assert all(form.line("components", name, key).isVisible() for key in properties)
    assert not user.session.workspace.unsaved


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.name)
def test_looking_at_every_file_of_a_template_and_saving_changes_no_byte(edit, template):
    user = edit(template.name)
    before = {path: path.read_bytes() for path in user.root.rglob("*") if path.is_file()}
    for name in user.session.workspace.names():
        if not name.endswith((".wav", ".png")):
            user.window.tabs.open_file(name)
            user.settle()
            assert not user.page.banner.isVisible(), name
            if hasattr(user.page, "tree") and name.startswith("scenes/"):
                user.page.select([(0,)])
            user.page.grab()
            user.window.tabs.close_page(user.page)
    user.keys("Ctrl+S")
    assert {path: path.read_bytes() for path in user.root.rglob("*") if path.is_file()} == before
