"""The game's pictures and worlds as Qt images."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from tilewright.core.files import BUILT_IN, Files
from tilewright.core.problems import ContentError, Refused
from tilewright.editor.theme import theme
from tilewright.modules.tiles.view import View
from tilewright.paint.studio import Studio
from tilewright.project.editing.easel import Swatch

if TYPE_CHECKING:
    from tilewright.editor.session import Session

_WHITE = 0xFFFFFFFF
_MOST_KEPT = 20_000


def image_of(studio: Studio, view: View) -> QImage:
    width, height = view.draw.width, view.draw.height
    pixels = studio.rgba(view)
    return QImage(pixels, width, height, 4 * width, QImage.Format.Format_RGBA8888).convertToFormat(
        QImage.Format.Format_ARGB32_Premultiplied
    )


def colour_of(rgba: int) -> QColor:
    return QColor(*rgba.to_bytes(4))


def fitted(image: QImage, side: int) -> QIcon:
    """Pixel art stays sharp, on a dense screen too."""
    made = QIcon()
    for pixels in (side, 2 * side):
        longest = max(1, image.width(), image.height())
        mode = (
            Qt.TransformationMode.FastTransformation
            if longest <= pixels
            else Qt.TransformationMode.SmoothTransformation
        )
        size = pixels // longest * longest or pixels
        scaled = image.scaled(size, size, Qt.AspectRatioMode.KeepAspectRatio, mode)
        square = QPixmap(pixels, pixels)
        square.fill(Qt.GlobalColor.transparent)
        with QPainter(square) as painter:
            painter.drawImage((pixels - scaled.width()) // 2, (pixels - scaled.height()) // 2, scaled)
        made.addPixmap(square)
        made.addPixmap(square, QIcon.Mode.Selected)
    return made


class Pictures:
    """Each is decoded once, and again when its file changes."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self.files: Files | None = None
        """In place of the game's, for a file that was loaded by itself."""
        self._images: dict[str, tuple[bytes, QImage]] = {}
        self._icons: dict[tuple[Swatch, int, int], QIcon] = {}

    def image(self, file: str) -> QImage:
        """A null one if it is missing or damaged."""
        data, known = self._data(file), self._images.get(file)
        if not known or (known[0] is not data and known[0] != data):
            known = self._images[file] = data, QImage.fromData(data)
        return known[1]

    def piece(self, swatch: Swatch) -> QImage:
        image = self.image(swatch.file) if swatch.file else QImage()
        if image.isNull():
            return _lettered(swatch)
        piece = (image.copy(QRect(*swatch.rect)) if swatch.rect else image).convertToFormat(QImage.Format.Format_ARGB32)
        if swatch.tint != _WHITE:
            shape = piece.copy()
            with QPainter(piece) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
                painter.fillRect(piece.rect(), colour_of(swatch.tint | 0xFF))
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                painter.drawImage(0, 0, shape)
        return piece

    def icon(self, swatch: Swatch, side: int) -> QIcon:
        key = swatch, side, self.image(swatch.file).cacheKey() if swatch.file else 0
        if key not in self._icons:
            if len(self._icons) > _MOST_KEPT:
                self._icons.clear()
            self._icons[key] = fitted(self.piece(swatch), side)
        return self._icons[key]

    def _data(self, file: str) -> bytes:
        """The content's files know of mods and built-in pictures, and the workspace's of what is new."""
        content = self._session.content
        files = self.files or (content.files if content else None)
        try:
            if files and (file.startswith(BUILT_IN) or files.file_named(file)):
                return files.peek(file)
            return self._session.workspace.data(file) or b""
        except (ContentError, Refused):
            return b""


def _lettered(swatch: Swatch) -> QImage:
    """A plain colour, or with none, the start of its word."""
    image = QImage(32, 32, QImage.Format.Format_ARGB32)
    is_coloured = swatch.tint not in (0, _WHITE)
    image.fill(colour_of(swatch.tint) if is_coloured else QColor(theme().line))
    if not is_coloured:
        with QPainter(image) as painter:
            painter.setPen(QColor(theme().text))
            painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, swatch.word.rpartition(":")[2][:3])
    return image
