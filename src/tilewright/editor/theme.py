"""The light and the dark look."""

from msgspec import Struct
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


class Theme(Struct, frozen=True):
    window: str
    base: str
    raised: str
    line: str
    text: str
    dim: str
    accent: str
    selected: str
    canvas: str
    error: str
    warning: str
    good: str
    keyword: str


THEMES = {
    "dark": Theme(
        *[
            "#26252e",
            "#1c1b22",
            "#34333f",
            "#42414f",
            "#e6e4ee",
            "#9a98ab",
            "#6aa9ff",
            "#33507a",
            "#15141a",
            "#ff7b72",
            "#f0b95a",
            "#7fd08a",
            "#d2a8ff",
        ]
    ),
    "light": Theme(
        *[
            "#f0eff3",
            "#ffffff",
            "#e2e1e8",
            "#c6c4d1",
            "#201f27",
            "#66647a",
            "#1f66cc",
            "#c5dbfa",
            "#cfced8",
            "#c42b21",
            "#946200",
            "#1c7a34",
            "#7d3ac1",
        ]
    ),
}
_STYLE = """
QToolBar {{ border: 0; spacing: 2px; padding: 3px; background: {window}; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 4px 5px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 3px; }}
QToolButton:hover, QToolButton:focus {{ background: {raised}; }}
QToolButton:checked {{ background: {selected}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#heading {{ background: {raised}; font-weight: bold; text-align: left; }}
QToolButton#group {{ background: none; color: {dim}; padding: 1px; }}
QDockWidget::title {{ background: {raised}; padding: 4px 8px; }}
QMainWindow::separator {{ background: {canvas}; width: 3px; height: 3px; }}
QTreeView, QListView, QPlainTextEdit, QTableView, QScrollArea {{ border: 0; }}
QTabBar::tab {{ background: {window}; color: {dim}; padding: 5px 10px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ background: {raised}; color: {text}; border-bottom-color: {accent}; }}
QToolTip {{ background: {raised}; color: {text}; border: 1px solid {line}; padding: 4px; }}
QCheckBox::indicator:unchecked {{ width: 12px; height: 12px; border: 1px solid {line}; background: {base}; }}
QLabel#dim {{ color: {dim}; }}
QLabel#problem {{ color: {error}; }}
QFrame#banner {{ background: {selected}; }}
"""
_current = ["dark"]


def theme() -> Theme:
    return THEMES[_current[0]]


def apply_theme(name: str) -> None:
    _current[0] = name if name in THEMES else "dark"
    look, role, palette = theme(), QPalette.ColorRole, QPalette()
    colours = {
        look.window: (role.Window, role.AlternateBase),
        look.base: (role.Base,),
        look.raised: (role.Button, role.ToolTipBase, role.Light, role.Midlight),
        look.line: (role.Mid, role.Dark, role.Shadow),
        look.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        look.dim: (role.PlaceholderText,),
        look.accent: (role.Link, role.Accent),
        look.selected: (role.Highlight,),
    }
    for colour, roles in colours.items():
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(look.dim))
    application = QApplication.instance()
    assert isinstance(application, QApplication), "a window needs one"
    style = _STYLE.format(**{key: getattr(look, key) for key in look.__struct_fields__})
    if application.styleSheet() != style:
        application.setStyleSheet("")
        application.setStyle("Fusion")
        application.setPalette(palette)
        application.setStyleSheet(style)
