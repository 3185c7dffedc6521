"""Line icons on a grid of 16, in colours that suit both themes."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_GREY = "#8d8ba3"
_PATHS = {
    "select": "M4 2v11l3-3 2 4 2-1-2-4h4z",
    "brush": "M14 2L7.5 8.5M7.5 8.5C4 8 5 13 2 13.5c4 1 7-1 5.5-5z",
    "rectangle": "M2.5 3.5h11v9h-11z",
    "fill": "M7 2l5 5-5 5-5-5zM2.5 7.5h9M13.5 10c-2 3-1 4 0 4s2-1 0-4z",
    "eraser": "M9 2.5l5 5-6 6H5l-3-3zM5.5 6.5l5 4.5M8 13.5h6",
    "picker": "M9 4l3 3M10.5 5.5l3-3M10 6l-7 7-1 1M2.5 13.5v-2L9 5l2 2-6.5 6.5z",
    "grid": "M2.5 2.5h11v11h-11zM6.2 2.5v11M9.8 2.5v11M2.5 6.2h11M2.5 9.8h11",
    "wires": "M2 3.5h3v3H2zM11 9.5h3v3h-3zM5 5c4 0 2 6 6 6",
    "screen": "M1.5 3.5h13v9h-13zM3.5 5.5h4M10.5 10.5h2",
    "isometric": "M8 3l7 5-7 5-7-5zM4.5 5.5l7 5M11.5 5.5l-7 5",
    "fit": "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
    "dungeon": "M2 2h5v5H2zM9 9h5v5H9zM7 4.5h4.5V9",
    "dice": "M2.5 2.5h11v11h-11zM5.5 5.5h.1M8 8h.1M10.5 10.5h.1",
    "play": "M4.5 2.5v11l9-5.5z",
    "pause": "M5.5 3v10M10.5 3v10",
    "stop": "M3.5 3.5h9v9h-9z",
    "step": "M3.5 3v10l7-5zM12.5 3v10",
    "back": "M12.5 3v10l-7-5zM3.5 3v10",
    "save": "M2.5 2.5h9l2 2v9h-11zM5 2.5v3.5h5V2.5M5 13.5V9h6v4.5",
    "undo": "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 010 7H7",
    "redo": "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 000 7H9",
    "reset": "M3 3v3.5h3.5M3.3 6.3A5 5 0 113.5 10.5",
    "add": "M8 3v10M3 8h10",
    "remove": "M4 4l8 8M12 4l-8 8",
    "copy": "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
    "up": "M4 10l4-4 4 4",
    "down": "M4 6l4 4 4-4",
    "right": "M6 4l4 4-4 4",
    "more": "M8 3.5v.1M8 8v.1M8 12.5v.1",
    "why": "M5.5 5.5A2.5 2.5 0 118 8v2M8 13v.1",
    "entity": "M8 3a5 5 0 100 10A5 5 0 008 3z",
    "prefab": "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
    "scene": "M2 3.5h12v9H2zM2 11l4-4 3 3 2-2 3 3",
    "camera": "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
    "bolt": "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
    "text": "M3.5 4V3h9v1M8 3v10M6 13h4",
    "file": "M3.5 1.5h6l3 3v10h-9zM6 8h4M6 11h4",
    "script": "M5.5 4L2 8l3.5 4M10.5 4L14 8l-3.5 4",
    "folder": "M1.5 3.5h5l1.5 2h6.5v7.5h-13z",
    "sound": "M2.5 6v4h2.5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 010 5",
    "check": "M3 8.5l3.5 3.5L13 4",
    "settings": "M2 4.5h12M2 11.5h12M5.5 2.5v4M10.5 9.5v4",
    "error": "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.5M8 11v.1",
    "warning": "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
}
_COLOURS = {
    "#4fb565": ("play", "check"),
    "#e5584f": ("stop", "error"),
    "#d99a2b": ("warning", "bolt", "folder"),
    "#4f93ee": ("prefab", "why"),
    "#a879e6": ("script", "sound", "camera"),
}


@cache
def icon(name: str) -> QIcon:
    colour = next((colour for colour, names in _COLOURS.items() if name in names), _GREY)
    width = 2.4 if name == "more" else 1.4
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
    drawing = QSvgRenderer(f'<svg viewBox="0 0 16 16"><path d="{_PATHS[name]}" fill="none" {stroke}/></svg>'.encode())
    made = QIcon()
    for side in (16, 20, 24, 32, 40, 48, 64, 96):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            drawing.render(painter)
        made.addPixmap(pixmap)
    return made
