"""`check`. In each case » stands just before the text that the problem must point at."""

import codecs
import json
import os
import random
from itertools import pairwise

import pytest
from games import TEMPLATES, cli, cli_json, entity, read_json, strip
from PIL import Image

import tilewright

SCENE = "scenes/Main.json"
FILES = {"assets/tiles.png": strip("red", "green"), "prefabs/Giant Rat.json": {"format": 1}}


def scene(entities):
    return '{"format": 1, "entities": [\n{"name": "Player", "vars": {"keys": 0}},\n' + entities + "\n]}"


def components(text):
    return scene('{"name": "Thing", "components": {\n  ' + text + "}}")


def dungeon(keys, tilemap=""):
    return components(f'"Tilemap": {{{tilemap}}},\n  "DungeonGenerator": {{{keys}}}')


def pickup(line):
    return components(f'"Pickup": {{"do": "{line}"}}')


def text(words):
    return components(f'"Text": {{"text": "{words}"}}')


ERRORS = [
    (scene('{"name": "A" »"at": [1, 2]}'), "syntax", "comma"),
    (scene("{\"name\": »'A'}"), "syntax", "double quotes"),
    (scene('{"name": "A", »"name": "B"}'), "duplicate-key", "line 3"),
    ('»{"entities": []}', "missing-key", '"format": 1'),
    ('{"format": »2}', "newer-format", "upgrade"),
    ("»[]", "wrong-kind", "format"),
    (scene('»"Slime"'), "wrong-kind", "name"),
    (scene('{"name": »"Mr. Rat"}'), "bad-name", ". / : @"),
    (scene('{"at": »[1]}'), "wrong-kind", "[0.5, 0.5]"),
    (scene('{"vars": {»"Hit Points": 3}}'), "bad-name", "hitPoints"),
    (scene('{"prefab": »"Giant Rot"}'), "unknown-prefab", "Giant Rat"),
    (components('»"Sprit": {}'), "unknown-component", "Sprite"),
    (components('»"Sprite:hat": {}'), "bad-name", "child"),
    (components('"Sprite": »true'), "wrong-kind", "{}"),
    (components('"Sprite": {"tint": »"reddish"}'), "wrong-kind", "#ff8800"),
    (components('"Sprite": {"facing": »"flipp"}'), "wrong-kind", "flip"),
    (components('"Sprite": {"animations": {"run": "0"}, "animation": »"rum"}'), "unknown-animation", "run"),
    (components('"Sprite": {"image": »"../../secret.png"}'), "outside-folder", "assets/"),
    (components('"Walker": {"speed": »"2"}'), "wrong-kind", "without quotes"),
    (components('"Walker": {"speed": »-1}'), "out-of-range", "from 0"),
    (components('"Camera": {"follow": »"Playr"}'), "unknown-entity", "Player"),
    (components('"Camera": {"follow": »"Giant Rat"}'), "unknown-entity", '"prefab"'),
    (components('"Tilemap": {"tiles": ["0 0", »"0"]}'), "row-length", "equally long"),
    (components('"Tilemap": {"tiles": ["0 »x"]}'), "bad-tile", "legend"),
    (components('"Tilemap": {"legend": {"#": 0}, "tiles": ["##»?"]}'), "bad-tile", "legend"),
    (components('"Tilemap": {"legend": {"r": »"Giant Rot"}, "tiles": ["r"]}'), "unknown-prefab", "Giant Rat"),
    (components('"Tilemap": {"backgroundTiles": "1, »two"}'), "wrong-kind", "10-15"),
    (components('"Tilemap": {"map": »"town.tmx"}'), "missing-file", "correct the path"),
    (components('"Tilemap": {"tiles": [»"' + "0 " * 4097 + '"]}'), "limit", "split"),
    (components('»"DungeonGenerator": {}'), "missing-component", "Tilemap"),
    (dungeon('"minRoomSize": »10'), "conflict", "maxRoomSize"),
    (dungeon('"maxRoomSize": »3'), "conflict", "minRoomSize"),
    (dungeon('"width": »5'), "conflict", "at least 6"),
    (dungeon('"height": »4097'), "out-of-range", "4,096"),
    (dungeon('"rooms": »2.5'), "wrong-kind", "round"),
    (dungeon('"floorTile": »1'), "conflict", "backgroundTiles"),
    (dungeon('"wallTile": »1', '"backgroundTiles": "1"'), "conflict", "backgroundTiles"),
    (dungeon('"exit": »"Stairs"'), "unknown-entity", ""),
    (dungeon('"players": "Player, »Dog"'), "unknown-entity", ""),
    (dungeon('"spawns": "Giant Rat 2\\n»Giant Rot 1-2"'), "unknown-prefab", "Giant Rat"),
    (dungeon('"spawns": ["Giant Rat »4-2"]'), "out-of-range", "2-4"),
    (dungeon('"spawns": ["»Giant Rat x3"]'), "wrong-kind", "Giant Rat 4"),
    (dungeon('"spawns": ["Giant Rat »1000001"]'), "limit", "fewer"),
    (dungeon('"nextFloorMessage": »"Floor"'), "conflict", "different"),
    (pickup("other »Remov"), "unknown-action", "Remove"),
    (pickup("Player Add »kees 1"), "unknown-variable", "keys"),
    (pickup("Player Add keys »one"), "wrong-kind", ""),
    (pickup("Player »MoveTo 1"), "arguments", "MoveTo x y"),
    (pickup("»Nap 0.5"), "unknown-action", "Remove"),
    (pickup("Player Set »enabled false"), "unknown-variable", "Disable"),
    (dungeon('"exit": »"Player"'), "conflict", "another"),
    (dungeon('"players": »"Thing"'), "conflict", "another"),
    (
        scene(
            '{"components": {"Tilemap": {"tiles": ["0"]}}},\n'
            '{"at": [5000, 0], "components": {"Tilemap": {"tiles": »["0"]}}}'
        ),
        "limit",
        "closer",
    ),
    (scene('{"vars": {"hp": »1e20}, "components": {"Text": {"text": "{hp:.2f}"}}}'), "out-of-range", "1,000,000,000"),
    (pickup("»@rats Remove"), "unknown-tag", ""),
    (text("HP {Player.»Hp}"), "unknown-output", ""),
    (text("{Player.keys »= 1}"), "syntax", "=="),
    (text("{»random(6)}"), "random-refused", "variable"),
    (text("a »{ b"), "syntax", "{{"),
    (text("{" + "(" * 64 + "»(1" + ")" * 65 + "}"), "limit", "split"),
    ('{"format": 1, "entities": ' + "[" * 63 + "»[" + "]" * 64 + "}", "limit", "flatten"),
]
WARNINGS = [
    (pickup("Player Set keys »other.X"), "wrong-kind", "(other.X)"),
    (components('"Text": {"text": »"階"}'), "missing-letter", "Cyrillic"),
    (scene('{"name": »"Game", "vars": {"lives": 3}}'), "bad-name", "game.json"),
    ('{"format": 1, »"entitys": []}', "unknown-key", "entities"),
    (scene('{"name": "A", »"Sprite": {}}'), "unknown-key", "components"),
    (components('"Walker": {»"sped": 1}'), "unknown-key", "speed"),
    (dungeon('»"usedSeed": 1'), "unknown-key", "works it out"),
    (components('"Sprite": {"image": »"tile.png"}'), "missing-file", "tiles.png"),
    (components('"Sprite": {"image": »"game.json"}'), "bad-picture", "PNG"),
    (components('"Sprite": {"image": "tiles.png", "frame": »2}'), "unknown-frame", "2 frames"),
    (components('"Pickup": {"sound": »"coin.wav"}'), "missing-file", ""),
    (components('"Tilemap": {"tilesets": ["tiles.png"], "tiles": ["0 1 »2"]}'), "unknown-tile", "0-1"),
]
CASES = [
    *((SCENE, marked, "error", code, hint) for marked, code, hint in ERRORS),
    *((SCENE, marked, "warning", code, hint) for marked, code, hint in WARNINGS),
    ("game.json", '»{"format": 1}', "error", "missing-key", '"start": "Main"'),
    ("game.json", '{"format": 1, "start": »"main menu"}', "error", "unknown-scene", "Main"),
    ("game.json", '{"format": 1, "start": "Main", "tickRate": »0}', "error", "out-of-range", "from 1"),
    ("game.json", '{"format":1,"start":"Main","controls":{"fire":[»"key:Spcae"]}}', "error", "unknown-button", "Space"),
    ("prefabs/Rat 2.json", '»{"format": 1}', "error", "bad-name", "rename"),
    ("prefabs/Loop.json", '{"format": 1, "prefab": »"Loop"}', "error", "prefab-cycle", ""),
    ("prefabs/Nest.json", '{"format": 1, "children": [{"prefab": »"Nest"}]}', "error", "prefab-cycle", ""),
    (
        "prefabs/Unused.json",
        '{"format": 1, "components": {»"DungeonGenerator": {"players": ""}}}',
        "error",
        "missing-component",
        "",
    ),
    ("tests/a.playtest", "wait 1\n»hlod right 3", "error", "unknown-step", "hold"),
    ("tests/a.playtest", "hold »rihgt 3", "error", "unknown-control", "right"),
    ("prefabs/Later.json", '{"format": 1, "components": {"Pickup": {"by": »"Hero"}}}', "warning", "unknown-entity", ""),
    ("tests/a.playtest", "wait 1\n»send Hello\nexpect true", "warning", "no-effect", "wait 1"),
    ("tests/a.playtest", "do »spawned Remove\nwait 1", "error", "unknown-entity", "name"),
    ("tests/a.playtest", "wait »0.5", "error", "syntax", "0.5s"),
    ("tests/a.playtest", "scene »Mian", "error", "unknown-scene", "Main"),
    ("tests/a.playtest", "wait 1\n»seed 3", "error", "syntax", "top"),
    ("tests/a.playtest", "expect »Nobody.X == 1", "error", "unknown-entity", ""),
    ("tests/a.playtest", "player »9 press up", "error", "syntax", "player 2"),
]


@pytest.mark.parametrize(("file", "marked", "severity", "code", "hint"), CASES, ids=[case[3] for case in CASES])
def test_a_mistake_is_reported_once_at_its_place(folder, file, marked, severity, code, hint):
    before = marked[: marked.index("»")].split("\n")
    path = folder(files=FILES | {file: marked.replace("»", "")})
    (problem,) = cli_json("check", path, "--json", status=int(severity == "error"))["problems"]
    assert list(problem) == ["file", "line", "column", "severity", "code", "message", "help"]
    assert list(problem.values())[:5] == [file, len(before), len(before[-1]) + 1, severity, code]
    assert problem["help"] and hint in problem["help"]


def test_one_pass_finds_every_mistake_in_every_file(folder):
    path = folder(
        entity("A", Walker={"speed": -1, "size": "big"}, Sprit={}),
        entity("B", Camera={"follow": "Nobody"}),
        prefabs={"Odd": {"at": 3}},
        files={"prefabs/Broken.json": "{", "tests/t.playtest": "jump\nexpect A.Z"},
        tickRate=0,
    )
    assert sorted(problem.code for problem in tilewright.check(path)) == sorted(
        ["out-of-range"] * 2
        + ["wrong-kind"] * 2
        + ["unknown-component", "unknown-entity", "syntax", "unknown-step", "unknown-output"]
    )


def test_text_output_shows_the_offending_line(folder):
    result = cli("check", folder(files={SCENE: components('"Walker": {"sped": 1}')}))
    assert (result.exit_code, result.stdout) == (0, "0 errors, 1 warning\n")
    assert result.stderr.splitlines() == [
        'scenes/Main.json:4:14: warning[unknown-key]: "sped" is not a key of Walker',
        '  help: did you mean "speed"?',
        '     4 |   "Walker": {"sped": 1}}}',
        "       |              ^^^^^^",
    ]


def test_a_prefabs_mistake_is_reported_once_in_its_own_file(folder):
    path = folder(*[{"prefab": "Rat"}] * 3, prefabs={"Rat": {"components": {"Walker": {"speed": -1}}}})
    assert [problem.file for problem in tilewright.check(path)] == ["prefabs/Rat.json"]


def more_scenes(**scenes):
    return {f"scenes/{name}.json": {"format": 1, "entities": entities} for name, entities in scenes.items()}


def ground(row):
    return {"prefab": "Ground", "components": {"Tilemap": {"tiles": [row]}}}


SHARED_LEGEND = {
    "Ground": {"components": {"Tilemap": {"legend": {"_": "Plate"}}}},
    "Plate": {"components": {"Body": {}, "Wire": {"output": "Occupied", "input": "Gate Disable"}}},
}


def test_a_legends_prefab_is_only_in_the_scenes_whose_rows_place_it(folder):
    def check(**rows):
        files = more_scenes(**{name: [ground(row)] for name, row in rows.items()})
        found = tilewright.check(folder(ground("._"), entity("Gate"), prefabs=SHARED_LEGEND, files=files))
        return [problem.message for problem in found]

    assert check(A="..") == []
    assert check(A="..", B="_.") == ['there is no entity named "Gate" in the scene "B"']
    assert check(A="_", B=".", C="_") == ['there is no entity named "Gate" in the scenes "A" and "C"']


def test_a_wrong_row_does_not_make_what_it_places_missing(folder):
    path = folder(ground("_?"), entity("Gate", Camera={"follow": "Plate"}), prefabs=SHARED_LEGEND)
    assert [problem.code for problem in tilewright.check(path)] == ["bad-tile"]


def test_a_mistake_that_two_scenes_meet_is_reported_once(folder):
    door = {"components": {"Body": {}, "Trigger": {"on": "touch", "do": "other Juggle"}}}
    files = more_scenes(Cave=[entity("Bat", Timer={}), {"prefab": "Door"}])
    path = folder(entity("Rat", Health={}), {"prefab": "Door"}, prefabs={"Door": door}, files=files)
    assert [problem.file for problem in tilewright.check(path)] == ["prefabs/Door.json"]


@pytest.mark.parametrize("python", [{}, {"components/own.py": ""}])
@pytest.mark.parametrize("broken", ["prefabs/Hero.json", "prefabs/Ground.json", "scenes/Cave.json"])
def test_a_file_that_cannot_be_read_is_the_only_problem(folder, broken, python):
    prefabs = SHARED_LEGEND | {"Hero": {"vars": {"keys": 0}, "components": {"Inventory": {}, "Health": {}}}}
    rules = entity("Gate", Trigger={"on": "start", "do": ["Player Damage 1", "Player Add keys 1", "Scene Cave Arch"]})
    files = more_scenes(Cave=[entity("Arch")]) | {"tests/a.playtest": "expect Player.Inventory.Key == count(Arch)"}
    path = folder({"name": "Player", "prefab": "Hero"}, rules, ground("._"), prefabs=prefabs, files=files | python)
    assert tilewright.check(path, trust=True) == []
    (path / broken).write_text('{"format": 1, "name": "Oops}')
    assert [(problem.file, problem.code) for problem in tilewright.check(path, trust=True)] == [(broken, "syntax")]


def test_a_cycle_names_its_members(folder):
    prefabs = {"A": {"prefab": "B"}, "B": {"children": [{"prefab": "C"}]}, "C": {"prefab": "A"}}
    (problem,) = tilewright.check(folder({"prefab": "A"}, {"prefab": "C"}, prefabs=prefabs))
    assert "A → B → C → A" in problem.message


def test_a_prefab_cannot_place_itself_through_a_legend(folder):
    prefabs = {"Room": {"components": {"Tilemap": {"legend": {"r": "Room"}, "tiles": ["r"]}}}}
    assert [problem.code for problem in tilewright.check(folder({"prefab": "Room"}, prefabs=prefabs))] == [
        "prefab-cycle"
    ]


def test_a_scene_may_complete_a_prefab(folder):
    prefabs = {"Maze": {"components": {"DungeonGenerator": {}}}}
    assert not tilewright.check(
        folder({"prefab": "Maze", "components": {"Tilemap": {}}}, {"name": "Player"}, prefabs=prefabs)
    )


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("link", [lambda name: {"prefab": name}, lambda name: {"children": [{"prefab": name}]}])
def test_prefabs_that_nest_too_deep_are_refused(folder, link, step):
    names = [f"P{index:03}" for index in range(300)][::step]
    prefabs = {name: link(inner) for name, inner in pairwise(names)} | {names[-1]: {}}
    assert {problem.code for problem in tilewright.check(folder(prefabs=prefabs))} == {"limit"}


def test_prefabs_that_multiply_past_the_limit_are_refused(folder):
    prefabs = {f"P{index}": {"children": [{"prefab": f"P{index + 1}"}] * 10} for index in range(9)} | {"P9": {}}
    problem, *_ = tilewright.check(folder({"prefab": "P0"}, prefabs=prefabs))
    assert problem.code == "limit" and "1,000,000" in problem.message


def test_a_huge_file_or_picture_is_refused(folder):
    path = folder(entity("A", Sprite={"image": "wide.png"}), files={"wide.png": Image.new("1", (16_385, 1))})
    with (path / "scenes/Huge.json").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    huge, wide = tilewright.check(path)
    assert "64 MB" in huge.message and "16,384" in wide.message


def test_a_link_cannot_lead_out_of_the_folder(folder, tmp_path):
    strip("red").save(tmp_path / "outside.png")
    path = folder(entity("A", Sprite={"image": "inside.png"}))
    (path / "inside.png").symlink_to(tmp_path / "outside.png")
    assert [problem.code for problem in tilewright.check(path)] == ["outside-folder"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", " // why\n").replace("]}", ",],} /* end */").encode(),
    ],
)
def test_ordinary_ways_of_saving_just_work(folder, saved):
    written = scene('{"name": "Крыса é", "components": {"Sprite": {"image": "Assets\\\\TILES.png"}}}')
    game = tilewright.load(folder(files=FILES | {SCENE: saved(written)}))
    assert not game.warnings and game.entity("Крыса é")["id"] == 2


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.name)
def test_no_value_in_any_place_gives_a_traceback(tmp_path, template):
    odd = [
        None,
        True,
        False,
        -1,
        0,
        1.5,
        1e12,
        "",
        " ",
        "x",
        "@",
        "0-3",
        "{",
        "a/b",
        "Gold",
        [],
        [[]],
        [None],
        {},
        {"": 0},
    ]
    assert cli("new", tmp_path, "--template", template.name).exit_code == 0
    draw, statuses = random.Random(1), set()
    files = sorted(path.relative_to(template) for path in template.rglob("*.json"))
    scenes = [file.stem for file in files if file.parts[0] == "scenes"]
    for _ in range(int(os.environ.get("TILEWRIGHT_FUZZ", 40))):
        file = draw.choice(files)
        document = read_json(template / file)
        holder, key = draw.choice(list(places_in(document)))
        holder[key] = draw.choice(odd)
        (tmp_path / file).write_text(json.dumps(document))
        start = ("--scene", file.stem if file.stem in scenes else draw.choice(scenes))
        statuses.add(cli("shot", tmp_path, *start, "--ticks", 2, "--size", "32x32", "-o", tmp_path / "a.bmp").exit_code)
        (tmp_path / file).write_bytes((template / file).read_bytes())
    assert statuses == {0, 1}


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def test_a_picture_is_not_offered_for_a_missing_sound(folder):
    path = folder(entity("Bell", SoundPlayer={"sound": "bell.wav"}), files={"bell.png": strip("red")})
    (missing,) = [one for one in tilewright.check(path) if one.code == "missing-file"]
    assert "bell.png" not in missing.help


def test_a_slip_is_found_among_very_many_names(folder):
    crowd = [entity(f"Rat{number}") for number in range(400)] + [entity("Zebra"), entity("Mole")]
    slips = entity("Keeper", Trigger={"on": "start", "do": ["Xebra Remove", "Molr Remove"]})
    hints = [problem["help"] for problem in cli_json("check", folder(*crowd, slips), "--json", status=1)["problems"]]
    assert hints == ['did you mean "Zebra"?', 'did you mean "Mole"?']
