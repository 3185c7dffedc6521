"""The commands, their flags and their JSON."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest
from games import GREEN, RED, ROGUELIKE, TEMPLATES, cli, cli_json, cli_process, entity, read_json, room, strip
from PIL import Image

import tilewright


@pytest.fixture
def two_scenes(folder):
    other = {"format": 1, "entities": [entity("Player", (5, 5), GridMovement={})]}
    files = {"scenes/Town Gate.jsonc": other, "tests/walk.playtest": "Scene town gate\nseed 7\npress left\nwait 2"}
    return folder(entity("Player", GridMovement={}), files=files, start="MAIN ")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", ("Main", 1, 1)),
        ("--ticks 0 --scene main", ("Main", 1, 0)),
        ("--playtest tests/walk.playtest", ("Town Gate", 7, 3)),
        ("--playtest tests/walk.playtest --ticks 0", ("Town Gate", 7, 3)),
        ("--playtest tests/walk.playtest --ticks 10 --scene Main --seed 0", ("Main", 0, 13)),
    ],
)
def test_flags_win_over_the_playtest_and_ticks_run_on_after_it(two_scenes, words, expected):
    state = cli_json("run", two_scenes, "--json", *words.split())
    assert (state["scene"], state["seed"], state["tick"]) == expected


def test_a_scene_or_a_playtest_is_a_path_too(two_scenes):
    assert cli_json("run", two_scenes / "scenes/Town Gate.jsonc", "--json")["entities"][0]["at"] == [5, 5]
    assert cli_json("run", two_scenes / "tests/walk.playtest", "--json")["entities"][0]["at"] == [4, 5]


def test_run_prints_the_state(folder):
    pair = [entity("Twin", GridMovement={})] * 2
    path = folder(room("..") | {"children": [{"prefab": "Rat", "at": [1, 0.5]}]}, *pair, prefabs={"Rat": {}})
    state = cli_json("run", path, "--ticks", 2, "--json")
    assert re.fullmatch("[0-9a-f]{16}", state["hash"]) and (state["format"], state["tick"]) == (1, 2)
    assert state["outputs"] == {"Map.Width": 2, "Map.Height": 1}
    assert (
        state["entities"][1].items() >= {"id": 2, "name": "Rat", "prefab": "Rat", "parent": 1, "at": [1, 0.5]}.items()
    )
    assert {"tick: 2", f"hash: {state['hash']}", "Rat.at: [1, 0.5]"} <= set(
        cli("run", path, "--ticks", 2).stdout.split("\n")
    )


def test_a_failed_expectation_says_what_it_read(folder):
    files = {"tests/a.playtest": "wait 2 # settle\n\nexpect Player.X == 3", "tests/b.playtest": "wait until Tick == 4"}
    path = folder(entity("Player"), files=files | {"tests/c.playtest": "wait until Player.Y > 0 within 0.5s"})
    result = cli("test", path)
    assert result.exit_code == 1 and result.stdout.endswith("1 passed, 2 failed\n")
    assert (
        "tests/a.playtest:3:8: error[expect-failed]: Player.X == 3 is false at tick 2\n  help: Player.X is 0"
        in result.stderr
    )
    outcomes = cli_json("test", path, "--json", status=1)["playtests"]
    assert [(one["passed"], one["tick"]) for one in outcomes] == [(False, 2), (True, 4), (False, 30)]
    assert cli_json("run", path / "tests/a.playtest", "--json", status=1)["tick"] == 2
    assert cli("test", path / "tests/b.playtest").exit_code == 0


def test_a_broken_playtest_does_not_stop_the_game(folder):
    path = folder(files={"tests/a.playtest": "dance"})
    assert [cli(command, path).exit_code for command in ("run", "check", "test")] == [0, 1, 1]


@pytest.mark.parametrize(
    "words",
    [
        "run GAME/nowhere",
        "run GAME --ticks -1",
        "run GAME --set Player",
        "run GAME --set Player.at=caf\udce9",
        "shot GAME",
        "shot GAME -o a.txt",
        "shot GAME -o a.png --frames 3",
        "shot GAME -o a.png --size 0x5",
        "shot GAME -o a.png --size 16385x5",
        "shot GAME -o a.png --whole --camera Player",
        "describe Sprit",
        "new GAME",
        "new GAME/inner --template nothing",
    ],
)
def test_wrong_usage_is_status_2(two_scenes, words):
    result = cli(*(word.replace("GAME", str(two_scenes)) for word in words.split()))
    assert (result.exit_code, result.stdout) == (2, "") and "Error" in result.stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("run GAME --scene Mian", 'did you mean "Main"'),
        ("run GAME/..", "no game.json"),
        ("run GAME --playtest GAME/none.playtest", "cannot be read"),
        ("shot GAME -o GAME/a.png --camera Playr", 'did you mean "Player"'),
        ("shot GAME -o GAME/game.json/a.png", "game.json"),
    ],
)
def test_what_cannot_be_done_is_status_1(two_scenes, words, said):
    result = cli(*(word.replace("GAME", str(two_scenes)) for word in words.split()))
    assert (result.exit_code, result.stdout) == (1, "") and said in result.stderr


@pytest.mark.parametrize(
    ("words", "size", "red_at"),
    [
        ("--whole", (48, 16), (16, 0)),
        ("--size 40x30 --origin 10,-5", (40, 30), (6, 5)),
        ("--size 40x30 --camera 1,0", (40, 30), (12, 7)),
        ("--size 64x32 --camera Map", (64, 32), (40, 8)),
    ],
)
def test_shot_frames_the_view(folder, tmp_path, words, size, red_at):
    path = folder(room(".#.", tilesets=["tiles.png"]), files={"tiles.png": strip(RED, GREEN)})
    assert cli("shot", path, "-o", tmp_path / "new/a.png", *words.split()).exit_code == 0
    picture, (x, y) = Image.open(tmp_path / "new/a.png").convert("RGBA"), red_at
    assert picture.size == size and picture.crop((x, y, x + 16, y + 16)).getcolors() == [(256, RED)]


def test_a_clip_has_its_frames_at_the_games_pace(folder, tmp_path):
    blinker = entity("Player", Sprite={"image": "a.png", "animations": {"idle": {"frames": "0-1", "fps": 10}}})
    path = folder(blinker, files={"a.png": strip(RED, GREEN)}, view=[16, 16])
    assert cli("shot", path, "-o", tmp_path / "a.gif", "--frames", 6).exit_code == 0
    clip = Image.open(tmp_path / "a.gif")
    frames = [
        clip.seek(at) or (clip.convert("RGBA").getpixel((8, 8)), clip.info["duration"]) for at in range(clip.n_frames)
    ]
    assert [colour for colour, _ in frames] == [RED] * 3 + [GREEN] * 3
    assert sum(duration for _, duration in frames) == 200


def test_dump_fills_in_prefabs_and_defaults(folder):
    prefabs = {"Rat": {"components": {"Walker": {"speed": 3}}}}
    files = {"tests/a.playtest": 'seed 3\nplayer 2 hold up 0.5s\nsend "Red Alert"'}
    path = folder({"prefab": "Rat"}, prefabs=prefabs, files=files, controls={"Fire": "KEY: space"})
    (rat,) = cli_json("dump", path / "scenes/Main.json")["entities"]
    assert rat["components"] == {"Walker": {"direction": "right", "speed": 3, "size": 0.75, "enabled": True}}
    assert cli_json("dump", path / "prefabs/Rat.json") == {"format": 1, **rat, "prefab": None}
    settings = cli_json("dump", path / "game.json")
    assert (settings["tickRate"], settings["view"], settings["controls"]["fire"]) == (60, [640, 360], ["key:Space"])
    assert "key:Left" in settings["controls"]["left"]
    assert cli_json("dump", path / "tests/a.playtest")["steps"] == [
        {"step": "hold", "player": 2, "control": "up", "seconds": 0.5},
        {"step": "send", "message": "Red Alert", "data": None},
    ]


def test_a_dumped_scene_reads_back_as_the_same_game(tmp_path):
    cli("new", tmp_path, "--template", "roguelike")
    before = cli_json("run", tmp_path, "--scene", "Crypt", "--json")
    (tmp_path / "scenes/Crypt.json").write_text(cli("dump", tmp_path / "scenes/Crypt.json").stdout, "utf-8")
    assert not tilewright.check(tmp_path) and cli_json("run", tmp_path, "--scene", "Crypt", "--json") == before


def test_describe():
    assert "DungeonGenerator" in cli("describe").stdout
    page = " ".join(cli("describe", "dungeongenerator").stdout.split())
    assert all(word in page for word in ("Requires: Tilemap", "corridorWidth", "NextFloor", "usedSeed", "default 48"))
    assert [one["name"] for one in cli_json("describe", "DungeonGenerator", "--json")["outputs"]] == ["Floor"]
    assert "Restart" in cli("describe", "Game").stdout and "MoveTo x y" in cli("describe", "entity").stdout


def test_each_new_game_has_its_own_id(tmp_path):
    ids = {cli("new", tmp_path / name) and cli_json("dump", tmp_path / name / "game.json")["id"] for name in "ab"}
    assert len(ids - {""}) == 2


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.name)
def test_new_wires_up_schemas_that_its_files_obey(tmp_path, template):
    assert cli("new", tmp_path / "my game", "--template", template.name).exit_code == 0
    assert not tilewright.check(tmp_path / "my game")
    of_any_file = jsonschema.Draft7Validator(cli_json("schema"))
    of_any_file.check_schema(of_any_file.schema)
    for name in (template / "game.json", *template.glob("scenes/**/*.json"), *template.glob("prefabs/**/*.json")):
        path = tmp_path / "my game" / name.relative_to(template)
        document = read_json(path)
        jsonschema.Draft7Validator(json.loads((path.parent / document["$schema"]).read_text("utf-8"))).validate(
            document
        )
        of_any_file.validate(document)
    for one in json.loads((tmp_path / "my game/.vscode/settings.json").read_text())["json.schemas"]:
        assert (tmp_path / "my game" / one["url"]).exists()


@pytest.mark.parametrize(
    ("components", "valid"),
    [
        ({"Text:top": {"anchor": "top"}, "Walker": False}, True),
        ({"Walker": {"sped": 1}}, False),
        ({"Walker": {"speed": -1}}, False),
        ({"Text": {"anchor": "middle"}}, False),
        ({"Wanderer": {}}, False),
    ],
)
def test_the_schema_knows_keys_kinds_and_ranges(components, valid):
    scene = {"format": 1, "entities": [{"children": [{"components": components}]}]}
    assert jsonschema.Draft7Validator(cli_json("schema", "scene")).is_valid(scene) == valid


def test_play_with_no_display_says_so_and_saves_a_picture(tmp_path):
    done = cli_process("play", cwd=tmp_path, DISPLAY=None, WAYLAND_DISPLAY=None, SDL_VIDEODRIVER="dummy")
    assert done.returncode == 0 and "no display" in done.stderr and "scene: Valley" in done.stdout
    assert len(Image.open(tmp_path / "tilewright-demo.png").getcolors(2**24)) > 15


def test_running_needs_no_pygame():
    script = f"import sys, tilewright; tilewright.load({str(ROGUELIKE)!r}).step(9); print('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
