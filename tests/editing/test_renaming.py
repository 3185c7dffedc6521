"""What refers to a name follows it."""

import pytest
from games import entity, read_json

import tilewright
from tilewright.core.problems import Refused
from tilewright.project.editing.outline import Outline
from tilewright.project.editing.renaming import rename_entity, rename_file
from tilewright.project.templates import new_game
from tilewright.timeline.staging import open_workspace

MAIN = "scenes/Main.json"


def rename(path, old, new, file=MAIN):
    workspace = open_workspace(path)
    with workspace.editing("Rename") as draft:
        rename_file(draft, old, new) if "." in old else rename_entity(draft, Outline(workspace, file).find(old)[0], new)
    workspace.save()
    return workspace


def test_every_sort_of_reference_follows_an_entity_and_other_text_stays(folder):
    lever = entity(
        "Lever",
        Trigger={"on": "touch Door", "if": "Door.Health > 0", "do": ["Door/Knob Remove", "Send Door", "MoveTo Door"]},
        Text={"text": "Door {Door.Health}"},
        Camera={"follow": "Door"},
        Script={"file": "scripts/a.lua"},
    )
    files = {
        "tests/a.playtest": "wait 1\nexpect Door.X == 0 # Door\n",
        "scripts/a.lua": 'local a = "Door"\nfunction start() Game.Find("Door") end\n',
    }
    path = folder(entity("Door", Health={}) | {"children": [{"name": "Knob"}]}, lever, files=files)
    rename(path, "Door", "Iron Gate")
    parts = read_json(path / MAIN)["entities"][1]["components"]
    assert parts["Trigger"] == {
        "on": "touch 'Iron Gate'",
        "if": "'Iron Gate'.Health > 0",
        "do": ["'Iron Gate'/Knob Remove", "Send Door", "MoveTo 'Iron Gate'"],
    }
    assert parts["Text"]["text"] == "Door {'Iron Gate'.Health}" and parts["Camera"]["follow"] == "Iron Gate"
    assert (path / "tests/a.playtest").read_text() == "wait 1\nexpect 'Iron Gate'.X == 0 # Door\n"
    assert (path / "scripts/a.lua").read_text() == files["scripts/a.lua"].replace('("Door")', '("Iron Gate")')
    assert tilewright.check(path) == []


def test_a_default_that_named_it_is_spelt_out(folder):
    path = folder(entity("Player", Health={}), {"prefab": "Rat"}, prefabs={"Rat": {"components": {"Chase": {}}}})
    rename(path, "Player", "Ada")
    assert read_json(path / "prefabs/Rat.json")["components"]["Chase"] == {"target": "Ada"}


def test_a_namesake_in_an_unrelated_scene_stays(folder):
    scene = {"format": 1, "entities": [entity("Door"), entity("Eye", Camera={"follow": "Door"})]}
    path = folder(*scene["entities"], files={"scenes/Other.json": scene})
    rename(path, "Door", "Gate")
    assert read_json(path / "scenes/Other.json") == scene and tilewright.check(path) == []


def test_references_stay_while_another_has_the_name(folder):
    path = folder(entity("Rat"), entity("Rat"), entity("Cat", Trigger={"do": "Rat Remove"}))
    rename(path, "Rat", "King")
    assert read_json(path / MAIN)["entities"][2]["components"]["Trigger"]["do"] == "Rat Remove"


def test_overrides_follow_a_prefabs_child(folder):
    instance = {"prefab": "Rat", "children": [{"name": "Tail", "at": [2, 0]}]}
    path = folder(
        instance, entity("Cat", Trigger={"do": "Rat/Tail Remove"}), prefabs={"Rat": {"children": [{"name": "Tail"}]}}
    )
    rename(path, "Tail", "Whip", "prefabs/Rat.json")
    rat, cat = read_json(path / MAIN)["entities"]
    assert rat["children"][0]["name"] == "Whip" and cat["components"]["Trigger"]["do"] == "Rat/Whip Remove"


@pytest.mark.parametrize("name", ["a.b", "", "x/y"])
def test_a_bad_name_is_refused(folder, name):
    with pytest.raises(Refused, match="cannot be a name"):
        rename(folder(entity("Door")), "Door", name)


@pytest.mark.parametrize(
    ("template", "old", "new", "file"),
    [
        ("roguelike", "Player", "Dame Ada", "scenes/Crypt.json"),
        ("roguelike", "Dungeon", "Vaults", "scenes/Crypt.json"),
        ("roguelike", "prefabs/monsters/Rat.json", "prefabs/monsters/Grey Mouse.json", None),
        ("roguelike", "scenes/Crypt.json", "scenes/Tomb.json", None),
        ("roguelike", "assets/hero.png", "assets/people/ada.png", None),
        ("puzzle", "prefabs/pieces/Crate.json", "prefabs/Box.json", None),
        ("platformer", "prefabs/Fox.json", "prefabs/Vixen.json", None),
        ("towers", "prefabs/enemies/Soldier.json", "prefabs/enemies/Grunt.json", None),
    ],
)
def test_a_template_checks_clean_after_a_renaming(tmp_path, template, old, new, file):
    new_game(tmp_path / "game", template)
    rename(tmp_path / "game", old, new, file)
    assert tilewright.check(tmp_path / "game") == []
