"""Saves and recordings that earlier releases wrote. They, and the game keepsake/, are never changed."""

import shutil
from pathlib import Path

import pytest
from games import TEMPLATES, cli, cli_json
from journeys import opened

from tilewright.timeline.recordings.opening import open_recording
from tilewright.timeline.saves import Saves
from tilewright.timeline.state import outputs_of_game

FIXTURES = Path(__file__).parent / "fixtures"
FILES = sorted(FIXTURES.glob("format-*/*.recording"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")


def test_every_template_has_a_save_and_a_recording():
    wanted = {template.name + ending for template in TEMPLATES for ending in ("", "-save")}
    assert wanted <= {file.stem for file in FILES}, "run python -m tools.write_fixtures"


@each_file
def test_it_opens_as_a_save_with_all_that_it_had(file):
    replay = open_recording(file)
    game, run = opened(replay.run.recipe.path)
    Saves(run).load_file(file)
    then, now = replay.recording.outputs, outputs_of_game(run.world)
    assert (game.tick, game.read("Game.Scene")) == (replay.head.tick, replay.head.scene)
    if replay.same_content:
        assert {name: now.get(name) for name in then} == then
    game.step(30)
    game.picture(size=(64, 64))


@pytest.mark.parametrize("file", [file for file in FILES if "-save" not in file.stem], ids=lambda file: file.stem)
def test_it_replays_as_it_did(file, tmp_path):
    """as-they-were/ has the files of a template that have changed since."""
    game = open_recording(file).run.recipe.path
    if (earlier := file.parent / "as-they-were" / file.stem).exists():
        game = shutil.copytree(earlier, shutil.copytree(game, tmp_path / "game"), dirs_exist_ok=True)
    assert open_recording(file, game).same_content, f"keep the old form of what has changed in {earlier}"
    result = cli("replay", file, "--verify", "--game", game)
    assert result.exit_code == 0, f"if the change is meant, raise RULES in recordings/rules.py\n{result.output}"


def test_the_first_save_of_the_keepsake_is_played_to_its_end():
    game, run = opened(FIXTURES / "keepsake")
    assert Saves(run).load_file(FIXTURES / "format-1/keepsake-save.recording") == []
    game.play("expect Game.Scene == 'Field' and Player.Health == 13 and Player.Inventory.Idol == 1")
    game.play("wait until Map.Won\nexpect Map.Lives == 10 and Map.Money == 121\nwait until Game.Scene == 'Main'")
    assert cli_json("check", FIXTURES / "keepsake", "--json") == {"problems": []}
