"""Play in place."""

import pytest
from editor_user import MAIN, QPoint, Qt, QTest
from games import BLUE, entity, room, strip

CURRENT = ("components", "Health", "current")
SPIKES = {"on": "touch Player", "do": ["other Damage 2"]}


@pytest.fixture
def user(edit, folder):
    player = entity("Player", at=(1, 1), GridMovement={}, Health={"max": 9}, Sprite={"image": "dot.png"})
    rats = [entity("Rat", at=(x, 2), Health={}) for x in (1, 2)]
    things = room("#####", "#...#", "#...#", "#####"), player, entity("Spikes", at=(2, 1), Trigger=SPIKES), *rats
    user = edit(folder(*things, files={"assets/dot.png": strip(BLUE)}, view=[160, 90]))
    user.keys("F5", "F7")
    user.run = user.window.playing.run
    return user


def step_right(user):
    QTest.keyPress(user.page.screen_view, Qt.Key.Key_Right)
    user.keys("F10")
    QTest.keyRelease(user.page.screen_view, Qt.Key.Key_Right)
    user.keys(*["F10"] * 12)


def click_entity(user, x, y):
    screen = user.page.screen_view
    left, top = screen.view.projection.centre(x, y)
    point = (
        screen.picture_area().topLeft().toPoint()
        + QPoint(int(left - screen.view.left), int(top - screen.view.top)) * screen.scale()
    )
    user.click(screen, point)


def test_it_pauses_steps_and_scrubs(user):
    tick = user.run.world.tick
    user.qtbot.wait(50)
    user.keys("F10", "F10", "F9")
    assert (user.run.world.tick, user.run.last_tick) == (tick + 1, tick + 2)
    track = user.window.timeline.track
    user.click(track, QPoint(2, track.height() // 2))
    assert user.run.world.tick == 0
    user.keys("F7")
    user.until(lambda: user.run.world.tick > tick + 2)
    assert not user.run.branches


def test_a_clicked_entity_shows_live_values_and_why_leads_to_the_line(user):
    step_right(user)
    click_entity(user, 2, 1)
    assert user.line(*CURRENT).row.value == 7
    user.click(user.line(*CURRENT).quick)
    causes = user.window.why.causes
    assert "Player.Health.current is 7" in user.window.why.summary.text()
    user.click_item(causes, next(iter(causes.findItems("other Damage 2", Qt.MatchFlag.MatchContains, 1))), twice=True)
    assert user.page.file == MAIN and "other Damage 2" in user.page.code.textCursor().block().text()


def test_a_value_is_changed_while_it_runs_and_stopping_leaves_the_scene(user):
    before = (user.root / MAIN).read_bytes()
    click_entity(user, 2, 2)
    user.set(*CURRENT, "2")
    world = user.run.world
    healths = [world.components(rat)[0].current >> 16 for rat in world.entities.named("Rat")]
    assert healths[1] == 2 != healths[0]
    user.click(user.line(*CURRENT).quick)
    assert "Set Health.current 2" in user.window.why.causes.topLevelItem(0).text(1)
    user.keys("F8")
    assert user.page.file == MAIN and not user.session.workspace.done
    assert user.saved() and (user.root / MAIN).read_bytes() == before


def test_playing_on_from_the_past_keeps_the_other_future(user):
    step_right(user)
    hurt_at = user.run.world.tick
    user.window.playing.seek(1)
    click_entity(user, 1, 1)
    user.set(*CURRENT, "4")
    branches = user.window.timeline.branches
    assert branches.isVisible()
    branches.activated.emit(0)
    assert user.run.world.tick == hurt_at and user.line(*CURRENT).row.value == 7


def test_an_edit_reaches_the_running_game(user):
    user.open(MAIN)
    user.select("Player")
    user.set("components", "Health", "max", "20")
    world = user.run.world
    assert world.components(world.entities.named("Player")[0])[1].max >> 16 == 20


def test_a_tick_that_fails_pauses_with_its_problem(edit, folder):
    user = edit(folder(entity("Bad", Trigger={"on": "every 0.05", "do": ["Game Set n (1 / Game.n)"]}), vars={"n": 0}))
    user.keys("F5")
    user.until(lambda: user.window.playing.is_paused)
    assert user.page.banner.isVisible() and user.window.problems.shown[0].file == MAIN


def test_a_game_with_an_error_does_not_start_and_says_why(edit, folder):
    user = edit(folder(entity("Bad", Helth={})))
    user.keys("F5")
    assert user.window.playing.run is None and 'did you mean "Health"' in user.window.banner.words.text()
