"""A world as its player sees it, scaled to fit."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tilewright.core.world import World
from tilewright.editor.pictures import image_of
from tilewright.editor.theme import theme
from tilewright.modules.sprites.framing import Framing
from tilewright.modules.tiles.view import View
from tilewright.paint.studio import Studio


class GameView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.image = QImage()
        self._studio: Studio | None = None
        self.setMinimumSize(200, 120)

    def show_world(self, world: World, framing: Framing | None = None, part: float = 1) -> None:
        if not (self._studio and self.view and self.view.world is world):
            self._studio = Studio(world)
        self.view = self._studio.view(framing or Framing(), part)
        self.image = image_of(self._studio, self.view)
        self.update()

    def picture_area(self) -> QRectF:
        """Each of the game's pixels is a whole number of the screen's, if there is room for two."""
        ratio, (width, height) = self.devicePixelRatio(), (max(1, self.image.width()), max(1, self.image.height()))
        scale = ratio * min(self.width() / width, self.height() / height)
        scale = (int(scale) if scale >= 2 else scale) / ratio
        return QRectF(
            (self.width() - width * scale) // 2, (self.height() - height * scale) // 2, width * scale, height * scale
        )

    def scale(self) -> float:
        return self.picture_area().width() / max(1, self.image.width())

    def to_view(self, at: tuple[float, float]) -> tuple[float, float]:
        pixel = (QPointF(*at) - self.picture_area().topLeft()) / self.scale()
        return pixel.x(), pixel.y()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().canvas))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.scale() * self.devicePixelRatio() < 2)
            painter.drawImage(self.picture_area(), self.image)
            self.draw_over(painter)

    def draw_over(self, painter: QPainter) -> None:
        pass
