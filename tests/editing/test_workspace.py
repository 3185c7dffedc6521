"""Edits with undo, which reach the disk only when they are saved."""

import codecs
import json

import pytest
from games import TEMPLATES, entity, read_json

import tilewright
from tilewright.core.problems import Refused
from tilewright.project.editing import entities, recovery
from tilewright.project.editing.outline import Outline, files_of
from tilewright.timeline.staging import entities_of, open_workspace, start_run, still_world

MAIN, MAX = "scenes/Main.json", ("components", "Health", "max")
RAT = {"components": {"Health": {"max": 3}, "Walker": {}}, "children": [entity("Tail", at=(1, 0), Sprite={})]}


@pytest.fixture
def workspace(folder):
    return open_workspace(folder(entity("Hero", Health={}), {"prefab": "Rat", "at": [4, 4]}, prefabs={"Rat": RAT}))


def item(workspace, path):
    return Outline(workspace, MAIN).find(path)[0]


def do(workspace, edit, path, *arguments, **options):
    with workspace.editing("Edit", **options) as draft:
        return edit(draft, item(workspace, path), *arguments)


def saved(workspace):
    workspace.save()
    return tilewright.load(workspace.root)


def test_an_edit_is_played_before_it_is_saved_and_undo_gives_back_every_byte(workspace):
    before = (workspace.root / MAIN).read_bytes()
    do(workspace, entities.set_value, "Hero", MAX, 9)
    assert (workspace.root / MAIN).read_bytes() == before
    assert start_run(workspace).run.world.content.scenes["Main"][0].parts[0].nodes["max"].value == 9
    assert saved(workspace).read("Hero.Health.max") == 9
    workspace.undo()
    assert workspace.save() == [MAIN] and (workspace.root / MAIN).read_bytes() == before
    workspace.redo()
    assert saved(workspace).read("Hero.Health.max") == 9


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "cp1252")]
)
def test_a_files_encoding_and_line_ends_stay(folder, mark, encoding):
    text = '{"format": 1, // café\r\n"entities": [{"name": "Hero", "at": [1, 2]}]}'
    workspace = open_workspace(folder(files={MAIN: mark + text.encode(encoding)}))
    do(workspace, entities.set_value, "Hero", ("at",), [1, 3])
    workspace.save()
    assert (workspace.root / MAIN).read_bytes() == mark + text.replace("2]", "3]").encode(encoding)


def test_a_strict_edit_with_a_new_error_changes_nothing(workspace):
    with pytest.raises(tilewright.ContentError, match="must be a number"), workspace.editing("", strict=True) as draft:
        draft.write("notes.txt", "hello")
        entities.set_value(draft, item(workspace, "Hero"), MAX, "lots")
    assert (workspace.unsaved, workspace.done) == ({}, [])


def test_overrides_are_told_apart_reverted_and_applied(workspace):
    assert [item(workspace, name).setting(MAX).origin for name in ("Hero", "Rat")] == ["default", "prefab"]
    before = workspace.text(MAIN)
    do(workspace, entities.set_value, "Rat", MAX, 8)
    assert item(workspace, "Rat").setting(MAX).overrides
    do(workspace, entities.reset_value, "Rat", MAX)
    assert workspace.text(MAIN) == before
    do(workspace, entities.set_value, "Rat/Tail", ("components", "Sprite", "z"), 2)
    do(workspace, entities.apply_to_prefab, "Rat/Tail", ("components", "Sprite", "z"))
    do(workspace, entities.set_value, "Rat", MAX, 8)
    do(workspace, entities.apply_to_prefab, "Rat", ("components",))
    workspace.save()
    prefab = read_json(workspace.root / "prefabs/Rat.json")
    assert (prefab["components"]["Health"], prefab["children"][0]["components"]) == ({"max": 8}, {"Sprite": {"z": 2}})
    assert "components" not in workspace.text(MAIN).partition('"Rat"')[2]


def test_components_come_with_what_they_require_and_inherited_things_can_be_taken_off(workspace):
    do(workspace, entities.add_component, "Hero", "DungeonGenerator")
    assert [do(workspace, entities.add_component, "Hero", "Trigger") for _ in "12"] == ["Trigger", "Trigger:2"]
    assert list(item(workspace, "Hero").components)[:3] == ["Health", "Tilemap", "DungeonGenerator"]
    do(workspace, entities.remove_component, "Rat", "Walker")
    with workspace.editing("Delete") as draft:
        entities.delete_entities(draft, [item(workspace, "Tail"), item(workspace, "Hero")])
    [rat] = saved(workspace).state()["entities"]
    assert (list(rat["components"]), item(workspace, "Rat").children) == (["Health"], [])


def test_copies_moves_and_new_prefabs_keep_their_places(workspace):
    with workspace.editing("Duplicate") as draft:
        texts = entities.copied(draft, [item(workspace, "Hero"), item(workspace, "Tail")])
        entities.paste_entities(draft, Outline(workspace, MAIN), None, texts, (2, 0))
    do(workspace, entities.move_entity, "Hero2", item(workspace, "Rat"))
    do(workspace, entities.move_entity, "Tail2", None, item(workspace, "Hero"))
    do(workspace, entities.make_prefab, "Hero", "Knight")
    found = [(one["name"], one["prefab"], one["at"]) for one in saved(workspace).state()["entities"]]
    assert found == [
        ("Tail2", None, [3, 0]),
        ("Hero", "Knight", [0, 0]),
        ("Rat", "Rat", [4, 4]),
        ("Tail", None, [5, 4]),
        ("Hero2", None, [2, 0]),
    ]


def test_an_outside_change_comes_in_and_one_to_unsaved_work_is_never_written_over(workspace):
    path = workspace.root / MAIN
    assert item(workspace, "Hero")
    path.write_text(path.read_text().replace("Hero", "Knight"))
    assert workspace.refresh() == [MAIN]
    do(workspace, entities.set_value, "Knight", MAX, 9)
    path.write_text(theirs := path.read_text().replace("Knight", "Squire"))
    assert (workspace.refresh(), workspace.clashes()) == ([], [MAIN])
    with pytest.raises(Refused, match="changed by something else"):
        workspace.save()
    workspace.settle(MAIN, keep_mine=False)
    assert workspace.text(MAIN) == theirs == path.read_text()
    workspace.undo()
    assert saved(workspace).read("Knight.Health.max") == 9


def test_undo_leaves_what_someone_else_has_changed_since(workspace):
    do(workspace, entities.set_value, "Rat", ("at",), [4, 7])
    workspace.save()
    path = workspace.root / MAIN
    path.write_text(path.read_text().replace("Hero", "Knight"))
    workspace.refresh()
    workspace.undo()
    game = saved(workspace)
    assert (game.read("Knight.X"), game.read("Rat.Y")) == (0, 4)
    path.write_text(json.dumps(read_json(path)))
    workspace.refresh()
    with pytest.raises(Refused, match="changed by something else"):
        workspace.redo()


@pytest.mark.parametrize("name", ["../outside.txt", "/outside.txt", "C:\\outside.txt", "link/outside.txt", "", "a\0b"])
def test_nothing_outside_the_folder_is_reached(workspace, tmp_path, name):
    (workspace.root / "link").symlink_to(tmp_path)
    with pytest.raises(Refused, match="not a file inside"), workspace.editing("Write") as draft:
        draft.write(name, "x")


def test_unsaved_work_is_recovered(workspace):
    do(workspace, entities.set_value, "Hero", MAX, 9)
    recovery.keep(workspace)
    later = open_workspace(workspace.root)
    assert recovery.recover(later) == [MAIN] and saved(later).read("Hero.Health.max") == 9
    recovery.keep(later)
    assert recovery.recover(open_workspace(workspace.root)) == []


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.name)
def test_every_item_of_a_template_is_found_in_its_still_world(template):
    workspace = open_workspace(template)
    for folder in ("scenes", "prefabs"):
        for name, file in files_of(workspace, folder).items():
            if folder == "scenes" or not {"Level", "TowerDefence"} & {*Outline(workspace, file).roots[0].components}:
                outline = Outline(workspace, file)
                world = still_world(workspace.loaded.content, name, is_prefab=folder == "prefabs", floors="none")
                ids = entities_of(outline, world)
                names = [world.entities.value(ids[one.places], "name") or "" for one in outline.all()]
                assert names == [one.name for one in outline.all()]
    assert workspace.save() == []
