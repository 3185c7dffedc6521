"""Recordings whose checksum is right and whose contents are not, as fuzzing made them."""

import msgspec
import pytest
from games import cli, entity

import tilewright
from tilewright.timeline.differences import code_of
from tilewright.timeline.recordings.file import read_file, write_file


@pytest.fixture
def recorded(folder, tmp_path):
    hud = entity("Hud", Text={"text": "Hi"}, SoundPlayer={}, Trigger={"on": "start", "do": "Set Text.anchor top"})
    game = tilewright.load(folder(hud))
    game.step(2)
    game.record(path := tmp_path / "a.recording")
    return path, *read_file(path)


@pytest.mark.parametrize("anchor", ["tip", 7, [1]])
def test_a_saved_value_that_cannot_be_is_refused(recorded, anchor):
    path, head, recording = recorded
    state = msgspec.msgpack.decode(recording.state)
    state["world"]["components"]["Text"]["anchor"]["values"] = [anchor]
    recording.start_state, recording.first_tick = msgspec.msgpack.encode(state), 2
    write_file(path, head, recording)
    result = cli("replay", path, "--verify")
    assert (result.exit_code, "error[damaged-file]" in result.stderr) == (1, True)


def test_a_number_where_a_checkpoint_can_have_none_is_only_a_difference(recorded):
    path, head, recording = recorded
    cells = [[code_of("SoundPlayer.sound") | 1], [8], ""]
    recording.checkpoints[2] = msgspec.msgpack.encode({"hash": "0", "cells": cells, "words": {}})
    write_file(path, head, recording)
    assert cli("replay", path, "--verify").exit_code == 1
