"""The pages of game.json and of a picture."""

from tilewright.core.fields import Field
from tilewright.core.names import SceneName
from tilewright.editor.inspector.form import Form
from tilewright.editor.inspector.subject import Subject, json_keys
from tilewright.editor.pages.page import Page
from tilewright.editor.session import Session
from tilewright.editor.views.game_view import GameView
from tilewright.editor.widgets import column, row
from tilewright.project.documents import GAME_FIELDS

_START = GAME_FIELDS["start"]
_FIELDS = GAME_FIELDS | {"start": Field("property", SceneName(), _START.written_default, _START.doc)}


class SettingsPage(Page):
    picture = "settings"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self.settings = Form(Subject(session))
        self.settings.setMaximumWidth(620)
        self.form.subject.hint = "The game's settings are in the middle."
        column(self, self.banner, row(None, self.settings)).setStretch(1, 1)

    def text_changed(self) -> None:
        self.settings.inspect(json_keys(self.session, self.file, "Game", _FIELDS))

    def content_changed(self) -> None:
        self.settings.refresh()


class PicturePage(Page):
    picture = "scene"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self._view = GameView()
        column(self, self.banner, self._view).setStretch(1, 1)

    def content_changed(self) -> None:
        self._view.image = image = self.session.pictures.image(self.file)
        self.form.subject.hint = (
            "This is damaged, or is no picture." if image.isNull() else f"{image.width()} × {image.height()} pixels"
        )
        self._view.update()
