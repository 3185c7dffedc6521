"""Whole games, through the tools alone."""

import base64
import io
from collections import deque

from assistant import serving
from games import cli
from PIL import Image

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def way_to(chart, name):
    """The presses that lead there, by the map as text."""
    cells = {(x, y): key for y, row in enumerate(chart["rows"]) for x, key in enumerate(row) if key not in "# "}
    goal = next(key for key, about in chart["legend"].items() if about.startswith(f"{name}:"))
    waiting, seen = deque((cell, []) for cell, key in cells.items() if key == "@"), set()
    while cells[(step := waiting.popleft())[0]] != goal:
        for way, (x, y) in WAYS.items():
            if (cell := (step[0][0] + x, step[0][1] + y)) in cells and cell not in seen:
                seen.add(cell)
                waiting.append((cell, [*step[1], way]))
    return step[1]


def test_a_dungeon_game_is_built_played_rewound_explained_and_kept_as_a_playtest(tmp_path):
    with serving(tmp_path / "crypt") as ai:
        assert "project_new" in ai.mistake("scene_tree")
        assert ai.project_new()["scenes"] == ["Main"]
        ai.entity_delete(entity="Hello")
        ai.dungeon_generate(settings={"seed": 3, "width": 30, "height": 20, "rooms": 4})
        ai.entity_update(entity="Player", changes={"components": {"Health": {"max": 50}, "Attack": {"damage": 2}}})
        rat = {
            "Sprite": {"image": "rat.png", "frame": 0},
            "Health": {"max": 2},
            "GridMovement": {},
            "Chase": {},
            "Attack": {"damage": 3},
        }
        ai.prefab_create(name="Rat", entity={"components": rat})
        ai.dungeon_generate(settings={"spawns": ["Rat 1"]})
        counter = {"name": "Depth", "components": {"Counter": {"label": "Floor ", "output": "Dungeon.Floor"}}}
        assert ai.entity_create(entities=[counter]) == {"files": ["scenes/Main.json"], "newProblems": []}
        assert "live" not in ai.entity_get(entity="Dungeon")["components"]["DungeonGenerator"]

        assert ai.play_start()["tick"] == 1
        generator = ai.entity_get(entity="Dungeon")["components"]["DungeonGenerator"]
        assert generator["minRoomSize"] == 4 and generator["live"]["usedSeed"] == 3
        assert generator["live"]["exitCell"] == ai.entity_get(entity="Stairs")["at"]
        while ai.play_read(read=["Player.Health"])["values"]["Player.Health"] == 50:
            way = way_to(ai.map_read(), "Rat")
            hurt = ai.play_run(lines=f"press {way[0]}\nwait 10" if len(way) > 1 else "wait 60")
        while (status := ai.play_read(read=["Dungeon.Floor"]))["values"]["Dungeon.Floor"] == 1:
            ai.play_run(lines="\n".join(f"press {way}\nwait 10" for way in way_to(ai.map_read(), "Stairs")))
        assert [one["name"] for one in ai.play_read(search="floor")["messages"]] == ["Floor"]
        assert ai.play_read()["hash"] == status["hash"], "time stands still between calls"

        assert ai.play_seek(tick=hurt["tick"])["hash"] == hurt["hash"]
        reasons = ai.why(value="Player.Health.current")
        assert reasons["value"] == reasons["before"] - 3 and "Rat" in reasons["causes"][0]["text"]
        assert "prefabs/Rat.json" in {cause.get("file") for cause in reasons["causes"]}

        assert ai.play_seek()["hash"] == status["hash"]
        assert ai.playtest_save(name="descends", expect=["Dungeon.Floor == 2"])["note"] == "It passes."
        assert (ai.playtest_run()["passed"], ai.playtest_run()["failed"]) == (2, 0)
        picture = ai.ask("call_tool", "screenshot", {}).content[0]
        image = Image.open(io.BytesIO(base64.b64decode(picture.data)))
        assert picture.mime_type == "image/png" and image.size == (640, 360) and len(image.getcolors(9999)) > 10
    assert cli("test", tmp_path / "crypt").exit_code == 0


def test_branches_are_compared_and_a_sweep_reports_progress(tmp_path, home):
    with serving(tmp_path / "walk") as ai:
        ai.project_new()
        ai.tiles_paint(strokes=[{"rows": ["#####", "#...#", "#####"], "legend": {"#": 0, ".": 1}}])
        ai.entity_create(
            entities=[{"name": "Player", "at": [2, 1], "components": {"GridMovement": {}, "Health": {"max": 5}}}]
        )
        ai.play_start()
        right = ai.play_run(lines="press right\nwait 20")
        assert right["changed"]["Player.at"] == [3, 1]
        assert ai.branch_create(tick=1)["otherBranches"] == {"1": "ticks 1 to 22"}
        left = ai.play_run(lines="press left\nwait until Player.X == 1")
        compared = ai.branch_compare(first=1, search="X")
        assert compared["partedAt"] == 2
        assert {"entity": 3, "name": "Player", "key": "X", "first": 3, "second": 1} in compared["differences"]
        assert ai.play_read()["hash"] == left["hash"] and ai.play_seek(branch=1)["hash"] == right["hash"]
        assert ai.action_do(action=":3 Damage 2", read=["Player.Health"])["values"] == {"Player.Health": 3}
        assert "at tick 28" in ai.mistake("play_run", lines="wait 5\nexpect Player.Health == 5")

        seen = []

        async def note(done, total, message):
            seen.append((done, total))

        plan = {"seeds": "1..2", "vary": ["Player.Health.max=4,6"], "ticks": 5, "read": ["Player.Health"]}
        swept = ai.ask("call_tool", "sweep_run", plan, progress_callback=note).structured_content
        assert [one["outputs"]["Player.Health"]["mean"] for one in swept["combinations"]] == [4, 6]
        assert seen == [(done, 4) for done in range(5)]
    assert not list(home.iterdir()), "nothing is written outside the game"


def test_a_platformer_is_built_lost_and_then_won(tmp_path):
    with serving(tmp_path / "jump") as ai:
        ai.project_new()
        ai.tiles_paint(strokes=[{"rows": ["#           #", "######  #####"], "legend": {"#": 0}, "at": [0, 8]}])
        coin = {"components": {"Pickup": {"do": "Game Add coins 1"}}}
        assert 'declare it in "vars"' in ai.mistake("prefab_create", name="Coin", entity=coin)
        ai.entity_update(entity="Game", changes={"vars": {"coins": 0}})
        ai.prefab_create(name="Coin", entity=coin)
        hero = {"name": "Player", "at": [2, 8], "components": {"PlatformMovement": {}}}
        ai.entity_create(entities=[hero, {"prefab": "Coin", "at": [11, 8]}])
        ai.entity_update(entity="Player", changes={"Health.max": 3})
        ai.play_start()
        assert ai.play_run(lines="hold right 60")["removed"] == {"Player": 1}
        assert "fell off the map" in str(ai.why(value="Player")["causes"])
        ai.branch_create(tick=25)
        won = ai.play_run(lines="down right\nhold jump 25\nwait until Game.coins == 1 within 2s")
        assert won["removed"] == {"Coin": 1} and won["changed"]["Game.coins"] == 1
