"""Entities, children and prefabs."""

import pytest
from games import cli_json, entity, room

import tilewright

PREFABS = {
    "Beast": {
        "tags": ["wild", "loud"],
        "vars": {"hp": 3, "mood": "calm"},
        "components": {"Walker": {"speed": 1, "size": 0.5}, "Sprite": {"animations": {"idle": "0", "walk": "1"}}},
        "children": [{"name": "Tail", "at": [-1, 0], "vars": {"length": 1}}, {"name": "Horn"}],
    },
    "Wolf": {"prefab": "Beast", "vars": {"hp": 5}, "components": {"Walker": {"speed": 4}}},
}


def test_objects_merge_and_lists_replace(game):
    own = {"prefab": "Wolf", "tags": ["tame"], "components": {"Sprite": {"animations": {"walk": {"frames": "2"}}}}}
    wolf = game(own, prefabs=PREFABS).entity("Wolf")
    assert (wolf["prefab"], wolf["tags"], wolf["vars"]) == ("Wolf", ["tame"], {"hp": 5, "mood": "calm"})
    assert (wolf["components"]["Walker"]["speed"], wolf["components"]["Walker"]["size"]) == (4, 0.5)
    animations = wolf["components"]["Sprite"]["animations"]
    assert {name: one["frames"] for name, one in animations.items()} == {"idle": "0", "walk": "2"}


def test_children_merge_by_name_and_are_placed_from_their_parent(game):
    children = [{"name": "Tail", "vars": {"length": 2}}, {"name": "Collar", "at": [0.5, 0]}]
    state = game({"prefab": "Wolf", "at": [10, 5], "children": children}, prefabs=PREFABS).state()
    assert [(one["name"], one["parent"], one["at"], one["vars"]) for one in state["entities"][1:]] == [
        ("Tail", 1, [9, 5], {"length": 2}),
        ("Horn", 1, [10, 5], {}),
        ("Collar", 1, [10.5, 5], {}),
    ]


def test_false_removes_a_component_even_from_a_childs_prefab(game):
    prefabs = PREFABS | {"Den": {"children": [{"prefab": "Wolf"}]}}
    den = {"prefab": "Den", "children": [{"name": "Wolf", "components": {"Walker": False}}]}
    assert list(game(den, prefabs=prefabs).entity("Den/Wolf")["components"]) == ["Sprite"]


def test_a_mark_finds_tags_and_inherited_prefabs(game):
    played = game({"prefab": "Wolf"}, {"prefab": "Beast"}, {"tags": ["wild"]}, prefabs=PREFABS)
    assert [played.read(f"count(@{mark})") for mark in ("Wolf", "Beast", "wild")] == [1, 2, 3]


def test_children_move_switch_off_and_go_with_their_parent(game):
    played = game({"prefab": "Wolf"}, prefabs=PREFABS)
    played.play("""
        wait 1s
        expect Wolf.X == 4 and Tail.X == 3
        do Wolf MoveTo 20 7
        do Wolf Disable
        wait 1s
        expect Wolf.X == 20 and Tail.X == 19 and Tail.Y == 7 and not Tail.Enabled
        do Wolf Remove
        wait 1
    """)
    assert played.state()["entities"] == []


def test_a_legend_places_tiles_and_prefabs(game):
    legend = {"#": 0, "w": "Wolf", "@": {"tile": "1h", "prefab": "Beast", "name": "Player"}}
    played = game(entity("Map", (10, 0), Tilemap={"legend": legend, "tiles": ["#w#", " @"]}), prefabs=PREFABS)
    assert (played.entity("Wolf")["at"], played.entity("Map/Player")["at"]) == ([11, 0], [11, 1])
    assert (played.read("Map.Width"), played.read("Map.Height")) == (3, 2)


def test_ids_are_never_reused_and_rows_survive_mass_removal(game):
    played = game(room("." * 9), entity("Keeper", Walker={"speed": 1}), prefabs=PREFABS)
    played.play("do Game Spawn Wolf\n" * 100 + "do Game Spawn Beast 0 5\nwait 1\ndo @Wolf Remove\nwait 59")
    assert [one["id"] for one in played.state()["entities"]] == [1, 2, 303, 304, 305]
    assert (played.entity("Keeper")["at"], played.entity("Beast/Tail")["at"]) == ([1, 0], [0, 5])


@pytest.mark.parametrize(
    ("setting", "expression", "value"),
    [
        ("Wolf.Walker.speed=0.5", "Wolf.Walker.speed", 0.5),
        ("Wolf.Sprite.tint=#ff0000", "Wolf.Sprite.tint", "#ff0000"),
        ("Wolf.mood=very cross", "Wolf.mood", "very cross"),
        ("Wolf.at=3,4", "Wolf/Tail.Y", 4),
        ("Wolf/Tail.length=7", "Wolf/Tail.length + Beast/Tail.length", 8),
        ("@Beast.hp=10", "sum(@Beast.hp)", 20),
        ("Game.score=12", "Game.score", 12),
    ],
)
def test_set_changes_a_value_before_the_start(folder, setting, expression, value):
    check = {"t.playtest": f"expect {expression} == {value!r}"}
    path = folder({"prefab": "Wolf"}, {"prefab": "Beast"}, prefabs=PREFABS, files=check, vars={"score": 0})
    assert cli_json("run", path, "--json", "--playtest", path / "t.playtest", "--set", setting)["tick"] == 1


@pytest.mark.parametrize(
    ("key", "value", "code"),
    [
        ("Wulf.hp", 1, "unknown-entity"),
        ("Wolf.Walker.sped", 1, "unknown-key"),
        ("Wolf.Walker.speed", -1, "out-of-range"),
    ],
)
def test_a_wrong_set_is_an_error_at_the_option(folder, key, value, code):
    with pytest.raises(tilewright.ContentError) as raised:
        tilewright.load(folder({"prefab": "Wolf"}, prefabs=PREFABS), set={key: value})
    assert [(problem.file, problem.code) for problem in raised.value.problems] == [("--set", code)]


def test_set_by_a_prefabs_name_reaches_its_own_instances(folder):
    path = folder({"name": "Fang", "prefab": "Beast"}, {"prefab": "Wolf"}, prefabs=PREFABS)
    played = tilewright.load(path, set={"Beast.hp": 7})
    assert (played.read("Fang.hp"), played.read("Wolf.hp"), played.warnings) == (7, 5, [])
    assert [problem.code for problem in tilewright.load(path, set={"Fang.hp": "lots"}).warnings] == ["wrong-kind"]
