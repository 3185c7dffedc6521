"""Whole games, with every text file saved again as editors and systems do, play as the clean ones."""

import re
import shutil
from functools import cache

import pytest
from games import RED, ROGUELIKE, entity, strip
from tower_files import group, map_files

import tilewright

# Between them these have every format.
SCENES = {
    "showcase": ("Valley", "Crypt", "Gate"),
    "castle": ("cellar1",),
    "arena": ("Arena",),
    "platformer": ("Shore",),
}
TEXTS = (".json", ".txt", ".ini", ".lvl", ".props", ".sects", ".lua", ".tmx", ".tsx", ".playtest")
PATH = re.compile(r"[\w\[\]./-]+\.(?:png|wav|tmx|tsx|ini|lvl|lua)\b")


def outside_rows(change):
    """In a level's rows, spaces and empty lines are squares."""

    def changed(text):
        head, mark, rows = text.partition("\nQ\n")
        return change(head) + mark + rows

    return changed


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode(
        "cp1252" if text.encode("cp1252", "ignore").decode("cp1252") == text else "utf-8"
    ),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n" + outside_rows(lambda part: part.replace("\n", "\n\n \n"))(text) + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": outside_rows(lambda part: re.sub(r"\n(?!.:)", "\n\t ", part)),
    "spaces round =": outside_rows(lambda part: re.sub(r"(?m)^( *[\w.\[\]-]+) ?= ?", "\\1 \t=\t ", part)),
    "backslashes": lambda text: PATH.sub(
        lambda path: path[0].replace("/", "\\\\" if '"format"' in text or "function" in text else "\\"), text
    ),
}


HARDEST = ("utf-16", "blank lines", "trailing spaces", "spaces round =", "backslashes")


def outcome(game, name):
    ends = []
    for scene in SCENES[name]:
        played = tilewright.load(game, scene=scene)
        played.play("wait 5\nhold right 40\npress fire\nwait 20")
        ends.append(
            (
                played.hash,
                [one["at"] for one in played.state()["entities"]],
                played.picture().tobytes(),
                played.warnings,
            )
        )
    return ends


@cache
def clean(name):
    return outcome(ROGUELIKE.with_name(name), name)


@pytest.fixture
def copy(tmp_path, name):
    return shutil.copytree(ROGUELIKE.with_name(name), tmp_path / "Мои игры" / "新しい game (2)")


@pytest.mark.parametrize(
    ("name", "form"), [(name, form) for name in SCENES for form in FORMS if name == "showcase" or form in HARDEST]
)
def test_a_game_saved_otherwise_is_the_same_game(copy, name, form):
    for path in (path for path in copy.rglob("*") if path.suffix in TEXTS):
        saved = FORMS[form](path.read_text("utf-8"))
        path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    assert tilewright.check(copy) == []
    first = int(form == "backslashes")  # a path is hashed as it is written
    assert [end[first:] for end in outcome(copy, name)] == [end[first:] for end in clean(name)]


@pytest.mark.parametrize("name", SCENES)
def test_letter_case_on_disk_does_not_matter(copy, name):
    """A scene, a prefab or a map is named by its file, so those keep their stems."""
    for path in sorted(copy.rglob("*"), reverse=True):
        keeps_stem = path.suffix in (".json", ".txt", ".lvl", ".props") or path.parent.name == "maps"
        path.rename(path.with_name(path.stem + path.suffix.upper() if keeps_stem else path.name.upper()))
    assert tilewright.check(copy) == []
    assert [end[1:] for end in outcome(copy, name)] == [end[1:] for end in clean(name)]


TMX = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><group opacity="0,5"/></map>'
COMMAS = {
    "scenes/Main.json": '{"format": 1, "entities": [{"components": {"FreeMovement": {"speed": 2,5}}}]}',
    "prefabs/Text.json": '{"format": 1, "components": {"FreeMovement": {"speed": "2,5"}}}',
    "prefabs/Action.json": '{"format": 1, "components": {"Trigger": {"on": "start", "do": "Wait 0,5"}}}',
    "prefabs/Every.json": '{"format": 1, "components": {"Trigger": {"on": "every 0,5", "do": "Remove"}}}',
    "prefabs/If.json": '{"format": 1, "components": {"Trigger": {"on": "start", "if": "X > 0,5", "do": "Remove"}}}',
    "tests/a.playtest": "wait 0,5s",
    "powers/powers.txt": "id=1\ntype=missile\nlifespan=9\nradius=9\nspeed=2,5",
    "backgrounds/a.ini": "[background2]\n[Sky]\nimage = builtin:icon.png\nparallax-x = 0,5",
    "data/beings.sects": "begin section rat\nimg = a.png\nscale = 0,5\nend section",
    "maps/Field/properties.json": None,
    "a.tmx": TMX,
}


@pytest.mark.parametrize("file", COMMAS)
def test_a_decimal_comma_is_named_as_the_cause(folder, file):
    files = {file: COMMAS[file]} if COMMAS[file] else map_files("Field", ("S##E",), waves=[[group(speed="32,5")]])
    game = folder(entity("Thing"), files=files | {"a.png": strip(RED)})
    told = [one for one in tilewright.check(game / file if file == "a.tmx" else game) if one.file == file]
    assert any("decimal" in one.message + one.help for one in told), told
