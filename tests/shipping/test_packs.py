import os
import shutil
import stat
import zipfile

import pytest
from games import RED, ROGUELIKE, cli, cli_json, entity, strip

PATCH = '{"format": 1, "entities": [{"name": "Rat", "at": [5, 5]}]}'


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    path = tmp_path_factory.mktemp("packs") / "crypt.zip"
    assert cli("export", ROGUELIKE, "-o", path).exit_code == 0
    return path


def test_the_same_game_gives_the_same_bytes_wherever_and_whenever(pack, tmp_path):
    copy = shutil.copytree(ROGUELIKE, tmp_path / "другое имя", copy_function=shutil.copyfile)
    (copy / "game.json").chmod(0o700)
    for stray in (".git/HEAD", "run.recording", "components/__pycache__/a.pyc"):
        (copy / stray).parent.mkdir(parents=True, exist_ok=True)
        (copy / stray).write_text("x")
    for _ in range(2):
        assert cli("export", copy, "-o", copy / "again.zip").exit_code == 0
        assert (copy / "again.zip").read_bytes() == pack.read_bytes()


def test_every_command_takes_a_pack(pack, tmp_path):
    demo, record = ("--playtest", "tests/demo.playtest"), tmp_path / "run.recording"
    assert cli_json("run", pack, *demo, "--json", "--record", record) == cli_json("run", ROGUELIKE, *demo, "--json")
    assert cli_json("dump", pack) == cli_json("dump", ROGUELIKE)
    for words in (
        ("check", pack),
        ("shot", pack, "-o", tmp_path / "a.png"),
        ("mods", pack),
        ("reference", pack),
        ("describe", "--game", pack),
        ("sweep", pack, "--seeds", 2, "--ticks", 5, "--jobs", 1),
        ("convert", pack, tmp_path / "a.tmx", "--scene", "Crypt"),
        ("replay", record, "--verify"),
        ("diff", record, "--game", pack),
        ("why", record, "Player.X"),
        ("export", pack, "-o", tmp_path / "again.zip"),
    ):
        assert (result := cli(*words)).exit_code == 0, (words, result.output)
    assert (tmp_path / "again.zip").read_bytes() == pack.read_bytes()


def test_a_game_with_an_error_is_not_exported(folder, tmp_path):
    result = cli("export", folder(entity("Rat", Helth={})), "-o", tmp_path / "a.zip")
    assert (result.exit_code, "Health" in result.stderr, (tmp_path / "a.zip").exists()) == (1, True, False)


def test_a_hidden_file_that_the_game_uses_is_not_lost_in_silence(folder, tmp_path):
    path = folder(entity("Rat", Sprite={"image": ".secret/a.png"}), files={".secret/a.png": strip(RED)})
    assert ".secret/a.png:1:1: error[left-out]" in cli("export", path, "-o", tmp_path / "a.zip").stderr


def test_a_link_out_of_the_game_is_not_packed(folder, tmp_path):
    (tmp_path / "private").write_text("x")
    os.symlink(tmp_path / "private", (path := folder()) / "notes.txt")
    assert "error[outside-folder]" in cli("export", path, "-o", tmp_path / "a.zip").stderr


@pytest.mark.parametrize("top", ["", "My Mod/"])
def test_a_mod_can_be_a_zip(folder, tmp_path, top):
    def rat(*words):
        return cli_json("run", *words, "--json")["entities"][0]["at"]

    path, files = folder(entity("Rat")), {f"{top}scenes/Main.json": PATCH, "__MACOSX/._x": ""}
    assert rat(path, "--mod", zipped(tmp_path / "hard.zip", files)) == [5, 5] != rat(path)
    zipped(path / "mods/hard.zip", files)
    assert (rat(path), cli_json("mods", path, "--json")["mods"][0]["name"]) == ([5, 5], "hard")
    assert cli_json("check", path, "--json")["problems"] == []
    cli("export", path, "-o", tmp_path / "whole.zip")
    assert rat(tmp_path / "whole.zip") == [5, 5]


def link():
    member = zipfile.ZipInfo("assets")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"../out.txt": ""}, "outside-folder"),
        ({"a/../../out.txt": ""}, "outside-folder"),
        ({"..\\out.txt": ""}, "outside-folder"),
        ({"/out.txt": ""}, "outside-folder"),
        ({"C:out.txt": ""}, "outside-folder"),
        ({link(): ".."}, "outside-folder"),
        ({"a.txt": "", "A.txt": ""}, "duplicate-name"),
        ({"a": "", "a/b": ""}, "unreadable"),
        ({"a": 2**26 + 1}, "limit"),
        (dict.fromkeys("abcde", 2**26), "limit"),
        (dict.fromkeys(map(str, range(20_000)), ""), "limit"),
    ],
)
def test_a_pack_that_leads_outside_or_past_a_limit_is_refused(tmp_path, home, files, code):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, data in ({"game.json": "{}"} | files).items():
            archive.writestr(name, "" if isinstance(data, int) else data)
            if isinstance(data, int):
                archive.filelist[-1].file_size = data
    result = cli("run", tmp_path / "a.zip")
    assert (result.exit_code, f"error[{code}]" in result.stderr) == (1, True), result.stderr
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_cut_pack_and_one_that_lies_about_its_size_are_refused(pack, tmp_path):
    (tmp_path / "cut.zip").write_bytes(pack.read_bytes()[:-500])
    with zipfile.ZipFile(tmp_path / "liar.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.json", bytes(10**7))
        archive.filelist[0].file_size = 10
    for name in ("cut.zip", "liar.zip"):
        assert "error[damaged-file]" in cli("run", tmp_path / name).stderr


def test_trust_in_a_pack_ends_when_it_changes(folder, tmp_path):
    path, pack = folder(files={"components/a.py": "A = 1"}), tmp_path / "a.zip"
    cli("export", path, "-o", pack)
    assert [cli(*words).exit_code for words in (("run", pack), ("trust", pack), ("run", pack))] == [1, 0, 0]
    (path / "components/a.py").write_text("A = 22")
    cli("export", path, "-o", pack)
    assert "untrusted" in cli("run", pack).stderr
