import pytest

from tilewright.project.templates import new_game


@pytest.fixture(scope="session")
def qapp_args():
    return ["tilewright", "-platform", "offscreen"]


@pytest.fixture
def edit(qtbot, monkeypatch, tmp_path):
    """Opens a path, or a copy of a template, and gives its user."""
    from editor_user import QApplication, User

    from tilewright.editor.theme import apply_theme
    from tilewright.editor.window import EditorWindow

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    apply_theme("dark")
    windows = []

    def open_editor(path, **options):
        if isinstance(path, str):
            new_game(tmp_path / path, path)
        windows.append(EditorWindow(tmp_path / path, **options))
        return User(windows[-1], qtbot)

    yield open_editor
    while popup := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        popup.close()
    for window in reversed(windows):
        if window.isVisible():
            window.give_up()
        window.deleteLater()
    qtbot.wait(1)
