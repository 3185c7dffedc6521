"""Each tool's promises. They share one server, and each puts its own game in that server's folder."""

import json
import re
import shutil

import pytest
from assistant import serving
from games import entity, read_json, room, write_game

from tilewright.project.templates import new_game

MAIN = "scenes/Main.json"
SCENE = '{\r\n  "format": 1, // ours\r\n  "entities": [\r\n'
SCENE += '    {"name": "Hero", "components": {"Health": {"max": 3}}} // brave\r\n  ]\r\n}\r\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served") / "game") as ai:
        yield ai


@pytest.fixture
def serve(server):
    def put(*entities, template=None, **more):
        shutil.rmtree(server.root, ignore_errors=True)
        new_game(server.root, template) if template else write_game(server.root, entities, **more)
        return server

    return put


def files_of(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_the_tools_are_about_thirty_with_schemas_and_hints(server):
    import jsonschema

    tools = {tool.name: tool for tool in server.ask("list_tools").tools}
    assert 25 <= len(tools) <= 33
    for tool in tools.values():
        for schema in (tool.input_schema, tool.output_schema):
            jsonschema.Draft202012Validator.check_schema(schema)
            assert schema["type"] == "object" and schema["additionalProperties"] is False
            assert "$ref" not in json.dumps(schema)
        assert tool.description and not (tool.annotations.read_only_hint and tool.annotations.destructive_hint)
    assert tools["entity_get"].input_schema["required"] == ["entity"]
    assert tools["entity_get"].annotations.read_only_hint and tools["entity_delete"].annotations.destructive_hint


def test_components_and_the_manual_can_be_learnt(server):
    assert "DungeonGenerator" in server.component_list(search="corridor")["components"]
    described = server.component_describe(name="dungeongenerator")
    assert described["properties"]["width"]["default"] == 48 and described["requires"] == ["Tilemap"]
    assert {"usedSeed", "exitCell"} <= described["live"].keys() and "NextFloor" in described["actions"]
    (page,) = (one for one in server.ask("list_resources").resources if one.name == "wiring")
    text = server.ask("read_resource", page.uri).contents[0].text
    assert text.startswith(server.manual_read(page="wiring")["text"]) and "Trigger" in text
    assert "playtests >" in server.manual_read(search="wait until within")["text"]


@pytest.mark.parametrize(
    ("tool", "arguments", "wanted"),
    [
        ("entity_gte", {}, '"entity_get"'),
        ("entity_get", {"entty": "Hero"}, '"entity"'),
        ("entity_get", {}, "missing required field"),
        ("entity_get", {"entity": "Hreo", "scene": "Main"}, '"Hero"'),
        ("entity_get", {"entity": 99, "scene": "Main"}, "no entity with the id 99"),
        ("scene_tree", {"scene": "Mian"}, '"Main"'),
        ("scene_tree", {"limit": 10**6}, "<= 200"),
        ("component_describe", {"name": "Helth"}, '"Health"'),
        ("entity_update", {"entity": "Hero", "changes": {"components": {"Helth": {}}}}, '"Health"'),
        (
            "entity_update",
            {"entity": "Hero", "changes": {"at": [1, 1], "components": {"Health": {"maxx": 1}}}},
            '"max"',
        ),
        ("entity_update", {"entity": "Hero", "changes": {"name": "Ada"}, "reset": ["Health.mx"]}, '"max"'),
        ("entity_create", {"entities": [{"name": "A"}, {"components": {"Camera": {"follow": "Her"}}}]}, '"Hero"'),
        (
            "tiles_paint",
            {"strokes": [{"tile": 0, "cells": [[0, 0]]}, {"tile": "wall", "cells": [[1, 1]]}]},
            "not a tile",
        ),
        ("tiles_paint", {"strokes": [{"tile": 0, "rect": [0, 0, 99_999, 99_999]}]}, "limit"),
        ("file_write", {"path": MAIN, "text": "{", "old": "// ours"}, f"{MAIN}:2:"),
        ("file_write", {"path": MAIN, "text": "{}"}, "version"),
        ("file_write", {"path": "scripts/new.lua", "text": "function ("}, "scripts/new.lua:1"),
        ("file_read", {"path": "scenes/Man.json"}, MAIN),
        ("project_new", {}, "nothing was changed"),
        ("sweep_run", {"seeds": "1..9999"}, "limit"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(serve, tool, arguments, wanted):
    ai = serve(files={MAIN: SCENE})
    before = files_of(ai.root)
    assert wanted in ai.mistake(tool, **arguments)
    assert files_of(ai.root) == before and ai.project_check()["errors"] == 0


def test_an_edit_keeps_comments_and_line_ends_and_is_undone_round_anothers_change(serve):
    ai = serve(files={MAIN: SCENE})
    ai.entity_update(entity="Hero", scene="Main", changes={"components": {"Health": {"max": 8}}})
    assert (ai.root / MAIN).read_bytes().decode() == SCENE.replace("3", "8")
    (ai.root / MAIN).write_bytes(SCENE.replace("3", "8").replace("ours", "theirs").encode())
    ai.edit_undo()
    assert (ai.root / MAIN).read_bytes().decode() == SCENE.replace("ours", "theirs")
    ai.edit_redo()
    assert ai.entity_get(entity="Hero", scene="Main")["components"]["Health"]["max"] == 8


def test_a_whole_file_is_replaced_only_as_it_was_read(serve):
    ai = serve(files={"notes.md": "one\r\n"})
    version = ai.file_read(path="notes.md")["version"]
    (ai.root / "notes.md").write_bytes(b"two\r\n")
    assert "has changed" in ai.mistake("file_write", path="notes.md", text="mine\n", version=version)
    ai.file_write(path="notes.md", text="two\nmine\n", version=ai.file_read(path="notes.md")["version"])
    assert (ai.root / "notes.md").read_bytes() == b"two\r\nmine\r\n"


def test_warnings_are_answered_and_errors_can_be_forced(serve):
    ai = serve(entity("Hero"))
    (warning,) = ai.entity_update(entity="Hero", scene="Main", changes={"components": {"Sprite": {"image": "no.png"}}})[
        "newProblems"
    ]
    assert (warning["severity"], warning["code"]) == ("warning", "missing-file")
    (error,) = ai.entity_create(entities=[{"prefab": "Later"}], scene="Main", force=True)["newProblems"]
    assert error["code"] == "unknown-prefab"
    ai.prefab_create(name="Later")
    assert ai.project_check()["errors"] == 0


def test_prefabs_overrides_names_and_parents(serve):
    ai = serve(entity("Rat", at=(3, 3), Health={"max": 3}), entity("Nest", at=(1, 1), Camera={"follow": "Rat"}))
    ai.prefab_create(name="Rodent", from_entity="Rat", scene="Main")
    ai.entity_update(
        entity=1,
        scene="Main",
        changes={"name": "King", "components": {"Health": {"max": 9, "armour": 1}}},
        apply_to_prefab=["Health.armour"],
        parent="Nest",
    )
    ai.entity_update(entity="Rodent", changes={"tags": ["vermin"]})
    (nest,) = read_json(ai.root / MAIN)["entities"]
    assert nest["components"]["Camera"] == {"follow": "King"}
    assert nest["children"] == [
        {"name": "King", "at": [2, 2], "prefab": "Rodent", "components": {"Health": {"max": 9}}}
    ]
    assert read_json(ai.root / "prefabs/Rodent.json") == {
        "format": 1,
        "components": {"Health": {"max": 3, "armour": 1}},
        "tags": ["vermin"],
    }
    ai.file_move(path="prefabs/Rodent.json", to="prefabs/Mouse.json")
    assert ai.scene_tree(scene="Main", search="vermin")["entities"][0]["prefab"] == "Mouse"


def test_strokes_are_in_the_scenes_cells_as_the_map_grows(serve):
    ai = serve(template="empty")
    ai.tiles_paint(
        scene="Main",
        strokes=[
            {"tile": 0, "rect": [-1, -1, 5, 4]},
            {"tile": 1, "line": [0, 0, 2, 0]},
            {"tile": "", "cells": [[3, 2]]},
        ],
    )
    chart = ai.map_read(scene="Main")
    assert (chart["origin"], chart["rows"]) == ([-1, -1], ["#####", "#...#", "#####", "####"])
    ai.tiles_paint(scene="Main", strokes=[{"tile": 0, "fill": [1, 0]}])
    assert ai.map_read(scene="Main")["rows"][1] == "#####"


def test_a_level_and_a_tiled_map_are_painted(serve):
    ai = serve(template="castle")
    ai.tiles_paint(file="data/cellar1.lvl", strokes=[{"layer": "triggers", "tile": 1, "cells": [[2, 2]]}])
    assert (ai.root / "data/cellar1.lvl").read_text().endswith("^1\n2, 2\n")
    ai = serve(template="platformer")
    assert ai.tiles_paint(scene="Hills", strokes=[{"tile": 5, "cells": [[2, 2]]}])["files"] == ["levels/hills.tmx"]


def test_edits_from_both_sides_reach_the_running_game_with_its_next_tick(serve):
    ai = serve(room("###", "#.#", "###"), entity("Hero", Health={"max": 3}), vars={"gold": 1})
    ai.play_start()
    ai.entity_update(entity="Hero", changes={"components": {"Health": {"max": 8}}})
    (ai.root / MAIN).write_text((ai.root / MAIN).read_text().replace('"max": 8', '"max": 8, "armour": 2'))
    assert ai.play_read()["tick"] == 1
    read = ["Hero.Health.max", "Hero.Health.armour"]
    assert list(ai.play_run(lines="wait 1", read=read)["values"].values()) == [8, 2]
    assert ai.playtest_save(name="edited")["note"] == "It passes."


def test_ten_thousand_entities_flood_no_answer(serve):
    crowd = [entity(f"Rat{at}", at=(at % 100, at // 100), Health={}) for at in range(10_000)]
    ai = serve(room(*["." * 100] * 100), *crowd)
    ai.play_start()
    first = ai.scene_tree()
    assert (len(first["entities"]), first["total"], first["next"]) == (50, 10_001, 50)
    assert [one["name"] for one in ai.scene_tree(search="Rat9999")["entities"]] == ["Rat9999"]
    answers = (first, ai.play_read(), ai.map_read(), ai.entity_get(entity="Map"), ai.file_read(path=MAIN))
    assert max(len(json.dumps(answer)) for answer in answers) < 20_000
    assert len(json.dumps(ai.action_do(action="Rat1 Damage 1"))) < 2_000


def test_nothing_outside_the_folder_is_read_or_written(serve, tmp_path):
    (tmp_path / "secret.txt").write_text("swordfish")
    ai = serve(entity("Hero"))
    (ai.root / "door").symlink_to(tmp_path)
    (ai.root / "peep.txt").symlink_to(tmp_path / "secret.txt")
    (ai.root / "peep.lua").symlink_to(tmp_path / "secret.txt")
    for path in ("../secret.txt", str(tmp_path / "secret.txt"), "door/secret.txt", "door/new.txt", "peep.txt", "..\\x"):
        for tool, more in (("file_read", {}), ("file_write", {"text": "x"}), ("file_move", {"to": "here.txt"})):
            assert "outside-folder" in ai.mistake(tool, path=path, **more)
        assert "outside-folder" in ai.mistake("file_move", path="game.json", to=path)
    assert "hidden" in ai.mistake("file_write", path=".git/hooks/pre-commit", text="x")
    for changes in ({"Script": {"file": "peep.lua"}}, {"Tilemap": {"map": "peep.txt"}}):
        told = ai.mistake("entity_update", entity="Hero", scene="Main", changes={"components": changes})
        assert re.search("outside-folder|missing-file", told) and "swordfish" not in told
    assert "peep.txt" not in ai.file_list()["files"]
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("secret.txt", "swordfish")]


@pytest.mark.parametrize("flags", [(), ("--trust",)])
def test_python_runs_only_with_trust_even_in_a_folder_that_was_trusted(folder, flags):
    from games import cli

    code = 'import pathlib\nfrom tilewright.make import Component\nprint("noise")\npathlib.Path({!r}).touch()\n'
    code += 'class Top(Component):\n    """Spins."""\n'
    root = folder(entity("Hero", Top={}), files={"components/top.py": ""})
    (root / "components/top.py").write_text(code.format(str(root / "ran")))
    assert cli("trust", root).exit_code == 0
    with serving(root, *flags, mode="legacy") as ai:
        if flags:
            assert ai.play_start()["tick"] == 1 and ai.file_write(path="components/more.py", text="")
        else:
            for tool in ("play_start", "playtest_run", "sweep_run"):
                assert "trust" in ai.mistake(tool)
            assert "--trust" in ai.mistake("file_write", path="components/more.py", text="", force=True)
    assert (root / "ran").exists() == bool(flags) == (root / "components/more.py").exists()


def test_the_manual_names_every_tool(server):
    named = set(re.findall(r"`(\w+)`", server.manual_read(page="mcp")["text"]))
    assert {tool.name for tool in server.ask("list_tools").tools} <= named
