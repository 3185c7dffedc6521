"""Pages that paint one file in its stand-in game: a Tiled map, or a level."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from tilewright.core import limits
from tilewright.core.content import Content
from tilewright.core.fields import Field
from tilewright.core.kinds import Whole
from tilewright.core.problems import ContentError, Refused
from tilewright.core.world import World
from tilewright.editor.inspector.subject import Keyed
from tilewright.editor.pages.page import Page
from tilewright.editor.session import Session
from tilewright.editor.theme import THEMES
from tilewright.editor.views.brush import Brush
from tilewright.editor.views.map_view import MapView, Tool, thin_pen
from tilewright.editor.views.overlays import tag
from tilewright.editor.views.view_bar import view_actions
from tilewright.editor.widgets import column, toolbar
from tilewright.modules.levels.level import Level
from tilewright.modules.levels.plan import Plan, squares
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.easel import Easel
from tilewright.project.editing.levels import LevelSquares
from tilewright.project.editing.tiled_tiles import TiledTiles
from tilewright.timeline.staging import lone_loader, mended_world

_SIDES = {
    "width": Field("property", Whole(1, limits.MAP_SIDE), 1, "Squares across. It grows and shrinks at the right."),
    "height": Field("property", Whole(1, limits.MAP_SIDE), 1, "Squares down. It grows and shrinks at the bottom."),
}


class MapPage(Page):
    picture = "grid"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self.view = MapView()
        self._easel: Easel | None = None
        self._easel_at = -1
        self.brush = Brush(self.view, session, self._current_easel, lambda: (0, 0), Tool())
        self.brush.palette.layer_adder.hide()
        self.brush.actions["brush"].trigger()
        self.brush.actions["select"].setVisible(False)
        self.side, self.side_title = self.brush.palette, "Tiles"
        self.view.pointed.connect(self.pointed)
        column(
            self, toolbar(*self.brush.actions.values(), None, *view_actions(self.view)), self.banner, self.view
        ).setStretch(2, 1)

    def easel_of(self, world: World) -> Easel | None:
        tiled = next((one.map for one in world.active(Tilemap) if one.map), None)
        self.form.subject.hint = "Its tile layers can be painted here. Objects and tilesets are edited in Tiled."
        return TiledTiles(tiled, self.file) if tiled else None

    def text_changed(self) -> None:
        version = self.session.workspace.version
        self.later(lone_loader(self.session.workspace, self.file), lambda content: self._show(content, version))

    def _show(self, content: Content, version: int) -> None:
        world = mended_world(content, content.settings.start)
        self._easel, self._easel_at = self.easel_of(world), version
        self.brush.palette.pictures.files = content.files
        self.brush.palette.show_easel(self._easel)
        self.brush.dry()
        self.view.show_world(world)
        self.form.refresh()

    def _current_easel(self) -> Easel | None:
        if self._easel_at != (version := self.session.workspace.version):
            try:
                self._show(lone_loader(self.session.workspace, self.file)(), version)
            except (ContentError, Refused) as failure:
                self.tell_of(failure)
                return None
        return self._easel


class LevelPage(MapPage):
    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self._plan: Plan | None = None
        self.view.overlays.append(self._draw_marks)

    def easel_of(self, world: World) -> Easel | None:
        self._plan = plan = next((one.file for one in world.active(Level)), None)
        if plan is None:
            return None
        easel, sides = LevelSquares(plan, world.content), {"width": plan.width, "height": plan.height}

        def resize(draft: Draft, key: str, value: Any) -> None:
            if value is not None and isinstance(current := self._current_easel(), LevelSquares) and self._plan:
                current.resize(draft, **{"width": self._plan.width, "height": self._plan.height, key: value})

        self.form.inspect(
            Keyed(
                self.session,
                self.file,
                plan.level.title,
                _SIDES,
                {key: (side, None) for key, side in sides.items()},
                resize,
            )
        )
        return easel

    def _draw_marks(self, painter: QPainter) -> None:
        """What play does not show: triggers, chains and the start."""
        if (plan := self._plan) is None:
            return
        look, layout = THEMES["dark"], plan.level.layout
        marks = [(trap.at, f"^{trap.number}", look.error) for trap in layout.traps] + [(plan.start, "start", look.good)]
        for key, mark in layout.marks.items():
            marks += [
                (square, "?", look.warning)
                for square in (squares(layout.upper == ord(key)) if mark.sort == "chain" else ())
            ]
        for square, text, colour in marks:
            if self.view.rect().contains((at := self.view.point_of(*square)).toPoint()):
                painter.setPen(thin_pen(colour, 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPolygon(self.view.outline_of(*square))
                if self.view.projection.height * self.view.zoom >= self.fontMetrics().height():
                    tag(painter, at, text, colour)
