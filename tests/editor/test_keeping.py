"""Nothing is lost: saving, outside changes, crashes, and the window's own memory."""

import shutil

from editor_user import MAIN, QApplication, QMimeData, Qt
from games import BLUE, entity, read_json, strip

SCENE = '\ufeff{\r\n\t"format": 1, // ours\r\n\t"entities": [\r\n'
SCENE += '\t\t{"name": "Hero", "components": {"Health": {"max": 3}}}, // brave\r\n\t]\r\n}'
MAX = ("components", "Health", "max")


def changed(edit, folder):
    user = edit(folder(files={MAIN: SCENE}))
    user.select("Hero")
    user.set(*MAX, "8")
    return user


def test_saving_changes_only_what_was_edited_and_undo_goes_past_it(edit, folder):
    user = changed(edit, folder)
    assert user.window.isWindowModified() and (user.root / MAIN).read_bytes() == SCENE.encode()
    user.keys("Ctrl+S")
    assert (user.root / MAIN).read_bytes() == SCENE.replace("3", "8").encode() and not user.window.isWindowModified()
    user.keys("Ctrl+Z", "Ctrl+S")
    assert (user.root / MAIN).read_bytes() == SCENE.encode()
    user.keys("Ctrl+Y")
    assert user.line(*MAX).row.value == 8


def test_what_is_still_being_typed_is_saved(edit, folder):
    user = changed(edit, folder)
    user.line(*MAX).input.setFocus()
    user.keys("Ctrl+A")
    user.type("12")
    user.keys("Ctrl+S")
    assert b'"max": 12' in (user.root / MAIN).read_bytes()


def test_a_change_made_outside_appears(edit, folder):
    user = edit(folder(files={MAIN: SCENE}))
    user.qtbot.wait(200)
    (user.root / MAIN).write_text(SCENE.replace("Hero", "Ada"), "utf-8")
    user.until(lambda: user.page.tree.rows[0,].text(0) == "Ada")


def test_a_clash_asks_and_either_answer_loses_nothing(edit, folder):
    user = changed(edit, folder)
    (user.root / MAIN).write_bytes(SCENE.replace("3", "5").encode())
    user.until(QApplication.activeModalWidget)
    user.press(user.dialog(), "Take Theirs")
    assert user.line(*MAX).row.value == 5
    user.keys("Ctrl+Z")
    assert user.line(*MAX).row.value == 8
    (user.root / MAIN).write_bytes(SCENE.replace("3", "6").encode())
    user.until(QApplication.activeModalWidget)
    user.press(user.dialog(), "Keep Mine")
    user.keys("Ctrl+S")
    assert b'"max": 8' in (user.root / MAIN).read_bytes()


def test_unsaved_work_is_recovered_after_a_crash(edit, folder, home, tmp_path):
    user = changed(edit, folder)
    user.until(lambda: [path for path in (home / "data/unsaved").iterdir() if not path.suffix])
    shutil.copytree(home / "data/unsaved", tmp_path / "left", ignore=shutil.ignore_patterns("*.lock"))
    assert not edit(user.root).session.recovered, "a second window takes nothing from the first"
    user.window.give_up()
    shutil.copytree(tmp_path / "left", home / "data/unsaved", dirs_exist_ok=True)
    again = edit(user.root)
    assert "Recovered" in again.window.banner.words.text()
    again.keys("Ctrl+S")
    assert b'"max": 8' in (user.root / MAIN).read_bytes()


def test_closing_asks(edit, folder):
    user = changed(edit, folder)
    user.keys("Ctrl+Q")
    user.press(user.dialog(), "Cancel")
    user.keys("Ctrl+Q")
    user.button(user.dialog(), "Save").click()
    assert not user.window.isVisible() and b'"max": 8' in (user.root / MAIN).read_bytes()


def test_a_scene_with_errors_opens_and_problems_lead_to_the_line(edit, folder):
    wrong = entity("Hero", at=(2, 2), Sprite={"image": "dot.png"}, Helth={}, Chase={"target": "Nobody"})
    user = edit(folder(wrong, {"prefab": "Gone"}, files={"assets/dot.png": strip(BLUE)}))
    assert user.colour_at(user.page.view, user.point(2, 2)) == BLUE
    problems = user.window.problems
    user.click_item(problems, problems.findItems("Helth", Qt.MatchFlag.MatchContains, 1)[0], twice=True)
    assert "Helth" in user.page.code.textCursor().block().text()


def test_a_scene_that_is_no_json_offers_its_text(edit, folder):
    user = edit(folder(files={MAIN: '{"format": 1, "entities": [{"name": "A"}'}))
    scene = user.page
    user.press(scene.banner, "Mend in Text")
    user.keys("Ctrl+End")
    user.type("]}")
    user.keys("Ctrl+W")
    assert user.page is scene and scene.tree.rows[0,].text(0) == "A" and not scene.banner.isVisible()


def test_renaming_a_prefab_from_the_files_follows_its_uses(edit, folder):
    user = edit(folder({"prefab": "Rat"}, entity("Nest", Trigger={"do": "Spawn Rat"}), prefabs={"Rat": {}}))
    files = user.window.files
    user.click_item(files.tree, files.rows["prefabs/Rat.json"])
    files.tree.customContextMenuRequested.emit(files.tree.rect().center())
    user.pick("Rename…")
    user.answer("prefabs/Big Mouse.json")
    first, nest = user.saved()["entities"]
    assert first == {"prefab": "Big Mouse"} and nest["components"]["Trigger"]["do"] == "Spawn 'Big Mouse'"
    assert [path.name for path in (user.root / "prefabs").iterdir()] == ["Big Mouse.json"]


def test_a_dropped_picture_is_imported_and_has_a_thumbnail(edit, folder, tmp_path):
    from PySide6.QtCore import QUrl

    strip(BLUE).save(tmp_path / "dot.png")
    user, data = edit(folder()), QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "dot.png")])
    files = user.window.files
    user.drop(files.tree.viewport(), data, files.tree.rect().center())
    files.rows["assets"].setExpanded(True)
    user.until(lambda: files.rows["assets/dot.png"].icon(0).pixmap(24).toImage().pixelColor(12, 12).getRgb() == BLUE)
    assert user.saved() == read_json(user.root / MAIN) and (user.root / "assets/dot.png").exists()


def test_docks_and_the_theme_are_remembered(edit, folder):
    from tilewright.editor import preferences

    user = edit(folder())
    user.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, user.window.docks["Files"])
    user.menu("View", "Light Theme")
    assert user.window.palette().window().color().lightness() > 200 and preferences.recalled_text("theme") == "light"
    user.window.close()
    again = edit(user.root).window
    assert again.dockWidgetArea(again.docks["Files"]) == Qt.DockWidgetArea.RightDockWidgetArea


def test_the_start_page_makes_a_game_from_a_template_and_lists_it_afterwards(edit, qtbot, tmp_path):
    from tilewright.editor.launching import Windows

    windows = Windows()
    start = windows.show_start()
    start.templates.setCurrentItem(start.templates.findItems("Puzzle", Qt.MatchFlag.MatchExactly)[0])
    (tmp_path / "taken.txt").write_text("mine")
    start.folder.setText(str(tmp_path))
    start.creator.click()
    assert "not an empty folder" in start.mistake.text()
    start.folder.setText(str(tmp_path / "crates"))
    start.creator.click()
    assert not start.isVisible() and windows.all[-1].session.workspace.root == tmp_path / "crates"
    windows.all[-1].close()
    again = windows.show_start()
    assert again.recent.item(0).text().startswith("crates")
    again.close()
