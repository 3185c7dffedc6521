"""Why the editor's tests cannot run here, if they cannot."""

try:
    import PySide6.QtSvg
    import PySide6.QtTest
    import PySide6.QtWidgets  # noqa: F401
    import pytestqt  # noqa: F401
except ImportError as failure:
    QT_OBSTACLE = f"the editor's tests need the extras editor and dev, and Qt's system libraries: {failure}"
else:
    QT_OBSTACLE = ""
