"""Several players in the window."""

import pygame
from games import entity
from tables import HALL, HERO, Table, seen

from tilewright.api import Game
from tilewright.net import links


def test_two_share_the_keyboard_and_the_second_gets_the_first_pad(play, folder):
    launch = play(folder(HALL, HERO), "D ~5 Down ~5 #1 pad:a ~1 #2 pad:b ~1", players=2)
    assert launch.presses == "+right -right ++down --down ++jump --jump +cancel -cancel"
    assert Game(launch.run, []).read("Game.Players") == 2
    assert launch._player._stage.paint(1).size == (1280, 360)


def test_a_button_hosts_once_the_player_agrees_and_then_nothing_pauses_or_rewinds(play, folder, monkeypatch):
    monkeypatch.setattr(links, "PORT", 0)
    path = folder(HALL, HERO, entity("Menu", Trigger={"on": "press use", "do": "Game Host"}))
    launch = play(path, "E ~2 ? @This_computer mouse:left ~2 ? Escape ~10 ? Escape +R ~10 ?")
    assert "Let others join this game?" in launch.seen[0]
    assert "Others can join 127.0.0.1:" in launch.seen[1]
    assert "Menu" in launch.seen[2] and "Rewind" not in launch.seen[2]
    assert launch.ticks[1] + 9 < launch.ticks[2] < launch.ticks[3] - 9


def test_a_button_joins_what_the_player_types(play, folder):
    path = folder(HALL, HERO, entity("Menu", Trigger={"on": "press use", "do": "Game Join 127.0.0.1"}))
    table = Table(path, code="QRST")

    def typing(text):
        return lambda launch: launch._player._handle(pygame.Event(pygame.TEXTINPUT, text=text))

    def until(look):
        return lambda launch: table.until(lambda: launch._player._frame(1 / 60) or look(launch))

    deeds = [
        typing(f":{table.host.door.port}x"),
        typing("qrst"),
        until(lambda launch: launch._player._meeting.peer and len(seen(table.host).read_each("Player.X")) == 2),
        until(lambda launch: table.host.run.world.inputs[2].held == ("wait",)),
        lambda launch: table.close(),
        until(lambda launch: launch._player._overlay.is_open),
    ]
    launch = play(path, "E ~2 ! Backspace Tab ~1 ! Q Enter Enter Enter ~1 ! +Period ~1 ! ! ! ?", deeds=deeds)
    assert "The host has ended the game." in launch.seen[0]
    assert Game(launch.run, []).hash == seen(table.host).hash
