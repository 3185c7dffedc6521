"""The buttons that every map's view has."""

from PySide6.QtGui import QAction, QKeySequence

from tilewright.editor.views.map_view import MapView
from tilewright.editor.widgets import action


def view_actions(view: MapView) -> list[QAction]:
    def toggle_grid() -> None:
        view.shows_grid = grid.isChecked()
        view.update()

    def turn() -> None:
        view.wanted_projection = "isometric" if view.projection.shape == "square" else "topDown"
        view.redraw()
        view.fit()

    grid = action(view, "Grid", toggle_grid, "grid", "G", checked=view.shows_grid)
    view.addAction(action(view, "Zoom in", lambda: view.zoom_by(1), "", QKeySequence.StandardKey.ZoomIn, "Ctrl+="))
    view.addAction(action(view, "Zoom out", lambda: view.zoom_by(-1), "", QKeySequence.StandardKey.ZoomOut))
    return [
        action(view, "Show it all", view.fit, "fit", "Ctrl+0"),
        grid,
        action(view, "Top-down or isometric", turn, "isometric", "V"),
    ]
