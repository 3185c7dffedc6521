"""The first window: templates to start from, and the games that were opened last."""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QColor, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFileDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from tilewright.core.problems import quote
from tilewright.editor import preferences
from tilewright.editor.icons import icon
from tilewright.editor.pictures import image_of
from tilewright.editor.theme import theme
from tilewright.editor.widgets import column, label, plain_tip, push_button, row
from tilewright.editor.worker import Worker
from tilewright.modules.sprites.framing import Framing
from tilewright.paint.studio import Studio
from tilewright.project.templates import SUMMARIES, TEMPLATES, new_game, template_names
from tilewright.timeline.opening import open_run

_DATA = Qt.ItemDataRole.UserRole
_CARD = QSize(208, 117)
_TICKS_TO_A_PICTURE = 240


class StartPage(QWidget):
    """`open_game` gives what is wrong with a path, or nothing once it has opened it."""

    def __init__(self, open_game: Callable[[Path], str]) -> None:
        super().__init__()
        self._open_game, self._worker = open_game, Worker(self)
        self.setWindowTitle("Tilewright")
        self.templates, self.recent = QListWidget(), QListWidget()
        self.folder, self.mistake, self._about = (
            QLineEdit(str(_free_folder())),
            label("", "problem", wraps=True),
            label("", "dim"),
        )
        self.folder.setAccessibleName("Folder")
        self.folder.returnPressed.connect(self._create)
        self.creator = push_button("Create", self._create, "add")
        self._list_templates()
        self._list_recent()
        title = label("Tilewright")
        title.setStyleSheet("font-size: 24pt; font-weight: bold")
        openers = (
            push_button("Open a Game…", lambda: self._browse(QFileDialog.FileMode.Directory, self._open), "folder"),
            push_button("Open a File…", lambda: self._browse(QFileDialog.FileMode.ExistingFile, self._open), "file"),
        )
        browser = push_button(
            "Browse…",
            lambda: self._browse(
                QFileDialog.FileMode.Directory, lambda path: self.folder.setText(str(_free_folder(path)))
            ),
        )
        left = column(None, title, label("Recent games", "dim"), self.recent, *openers, gap=8)
        right = column(
            None,
            label("Start a game from a template", "dim"),
            self.templates,
            self._about,
            row(None, label("Folder"), self.folder, browser, self.creator),
            self.mistake,
            gap=8,
        )
        halves = row(self, gap=20, margin=20)
        halves.addLayout(left, 1)
        halves.addLayout(right, 3)
        self.resize(1040, 660)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._worker.close()

    def _list_templates(self) -> None:
        cards, blank = self.templates, QPixmap(_CARD)
        blank.fill(QColor(theme().canvas))
        cards.setViewMode(QListWidget.ViewMode.IconMode)
        cards.setResizeMode(QListWidget.ResizeMode.Adjust)
        cards.setMovement(QListWidget.Movement.Static)
        cards.setIconSize(_CARD)
        cards.setSpacing(8)
        cards.currentItemChanged.connect(lambda item: self._about.setText(SUMMARIES.get(item.data(_DATA), "")))
        for name in sorted(template_names(), key=lambda name: name != "empty"):
            item = QListWidgetItem(QIcon(blank), name.title(), cards)
            item.setData(_DATA, name)
            item.setToolTip(plain_tip(SUMMARIES.get(name, "")))
            self._worker.run(name, lambda name=name: _picture_of(name), lambda result, item=item: _put(result, item))  # type: ignore[misc]
        cards.setCurrentRow(0)

    def _list_recent(self) -> None:
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setSpacing(3)
        for path in preferences.recent_games():
            item = QListWidgetItem(
                icon("folder" if path.is_dir() else "file"), f"{path.name}\n{path.parent}", self.recent
            )
            item.setData(_DATA, str(path))
        self.recent.itemActivated.connect(lambda item: self._open(Path(item.data(_DATA))))

    def _browse(self, mode: QFileDialog.FileMode, chosen: Callable[[Path], None]) -> None:
        dialog = QFileDialog(self, fileMode=mode)
        dialog.fileSelected.connect(lambda path: chosen(Path(path)))
        dialog.open()

    def _create(self) -> None:
        folder = Path(self.folder.text().strip()).expanduser()
        try:
            new_game(folder, self.templates.currentItem().data(_DATA))
        except FileExistsError:
            self.mistake.setText(f"{quote(str(folder))} exists and is not an empty folder. Choose another.")
        except (OSError, ValueError) as failure:
            self.mistake.setText(f"{quote(str(folder))} cannot be made: {getattr(failure, 'strerror', failure)}")
        else:
            self._open(folder)

    def _open(self, path: Path) -> None:
        self._worker.close()
        self.mistake.setText(mistake := self._open_game(path))
        if not mistake:
            self.close()


def _free_folder(inside: Path | None = None) -> Path:
    folders = ((inside or Path.cwd()) / f"game{number or ''}" for number in (0, *range(2, 10_000)))
    return next(folder for folder in folders if not folder.exists())


def _picture_of(template: str) -> QImage:
    """Some way into its longest playtest, since most begin on a title."""
    playtest = max((TEMPLATES / template).glob("tests/*.playtest"), key=lambda path: path.stat().st_size)
    opened = open_run(TEMPLATES / template, playtest_path=playtest)
    for _ in islice(opened.script() or (), _TICKS_TO_A_PICTURE):
        pass
    studio = Studio(opened.run.world)
    return image_of(studio, studio.view(Framing()))


def _put(result: "Future[QImage]", item: QListWidgetItem) -> None:
    picture = QIcon()
    for size in (_CARD, _CARD * 2):
        scaled = result.result().scaled(
            size, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        )
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            picture.addPixmap(QPixmap.fromImage(scaled.copy(0, 0, size.width(), size.height())), mode)
    item.setIcon(picture)
