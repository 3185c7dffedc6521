"""Devices, sound and scaling, with SDL's dummy drivers."""

import pygame
import pytest
from games import ROGUELIKE, entity, room

from tilewright.core.commands import Down, Up
from tilewright.core.fixed import ONE
from tilewright.core.snapshot import world_hash
from tilewright.modules.sprites.framing import Framing
from tilewright.paint.studio import Studio
from tilewright.player.devices import Devices
from tilewright.player.loop import Player
from tilewright.player.speaker import Speaker
from tilewright.player.window import fit
from tilewright.timeline.opening import open_run


@pytest.fixture(autouse=True)
def dummy_drivers(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.display.init()
    yield
    pygame.quit()


@pytest.fixture
def rig(folder):
    world = open_run(folder(entity("Player", (3, 3), FreeMovement={}), controls={"dash": "key:LeftShift"})).run.world
    view, devices = Studio(world).view(Framing()), Devices(world.content.settings, lambda point: point)
    return lambda kind=None, **facts: devices.commands(pygame.Event(kind, facts), view) if kind else devices.aims(view)


@pytest.mark.parametrize(
    ("space", "shown"),
    [((1920, 1080), (0, 0, 1920, 1080)), ((1900, 1080), (310, 180, 1280, 720)), ((320, 360), (0, 90, 320, 180))],
)
def test_the_view_is_scaled_by_whole_numbers(space, shown):
    assert fit((640, 360), space) == shown


def test_a_control_is_down_while_any_of_its_keys_is(rig):
    assert rig(pygame.KEYDOWN, scancode=pygame.KSCAN_A) == [Down(1, "left")]
    assert rig(pygame.KEYDOWN, scancode=pygame.KSCAN_LEFT) == rig(pygame.KEYUP, scancode=pygame.KSCAN_A) == []
    assert rig(pygame.KEYUP, scancode=pygame.KSCAN_LEFT) == [Up(1, "left")]
    assert rig(pygame.KEYDOWN, scancode=pygame.KSCAN_LSHIFT) == [Down(1, "dash")]


def test_each_gamepad_is_a_player_and_lets_go_when_unplugged(rig):
    press = pygame.CONTROLLERBUTTONDOWN
    assert rig(press, instance_id=8, button=pygame.CONTROLLER_BUTTON_A) == [Down(1, "jump")]
    assert rig(press, instance_id=5, button=pygame.CONTROLLER_BUTTON_DPAD_LEFT) == [Down(2, "left")]
    assert rig(pygame.CONTROLLERDEVICEREMOVED, instance_id=5) == [Up(2, "left")]


def test_sticks_and_triggers_have_a_dead_zone(rig):
    def tilt(axis, value):
        return rig(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)

    moves = [tilt(pygame.CONTROLLER_AXIS_LEFTY, value) for value in (-4000, -20_000, -12_000, 30_000)]
    assert moves == [[], [Down(1, "up")], [], [Up(1, "up"), Down(1, "down")]]
    assert tilt(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 32_767) == [Down(1, "fire")]
    tilt(pygame.CONTROLLER_AXIS_RIGHTX, 32_767)
    (aim,) = rig()
    assert aim.x > 3 * ONE == aim.y and rig() == []


def test_the_mouse_fires_clicks_and_aims_in_cells(rig):
    fire, click = rig(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(320 + 36, 180 - 16))
    (aim,) = rig()
    assert (fire, click.x, click.y, aim.x / ONE, aim.y / ONE) == (Down(1, "fire"), 5, 2, 5.25, 2)


@pytest.mark.parametrize(("driver", "plays"), [("dummy", True), ("no such driver", False)])
def test_sounds_play_or_are_silent_with_no_device(monkeypatch, capfd, driver, plays):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    opened = open_run(ROGUELIKE / "tests/treasure.playtest")
    speaker = Speaker(opened.run.world.content.files)
    for _ in opened.script():
        speaker.play(opened.run.world.outbox)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == plays
    assert capfd.readouterr().err == ""


def test_the_window_plays_a_playtest_to_the_hash_that_run_gives(folder):
    files = {"t.playtest": "hold right 9\nrewind 4\nhold down 5"}
    path = folder(room("....", "...."), entity("Player", FreeMovement={}), files=files, tickRate=500) / "t.playtest"
    windowed, headless = open_run(path), open_run(path)
    Player(windowed.run, windowed.script(), 3, False, print).play()
    headless.advance(3)
    assert windowed.run.world.tick == 12 and world_hash(windowed.run.world) == world_hash(headless.run.world)
