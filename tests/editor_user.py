"""Works the editor's real widgets with clicks and keys, as its user does."""

import pytest
from qt_presence import QT_OBSTACLE

if QT_OBSTACLE:
    pytest.skip(QT_OBSTACLE, allow_module_level=True)

from games import read_json
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLineEdit, QMenu

from tilewright.editor.values.tiles import WORD

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
MAIN = "scenes/Main.json"
__all__ = ["LEFT", "MAIN", "NONE", "QApplication", "QLineEdit", "QMimeData", "QPoint", "QPointF", "QTest", "Qt", "User"]


class User:
    def __init__(self, window, qtbot):
        self.window, self.session, self.qtbot = window, window.session, qtbot
        self.root = window.session.workspace.root
        window.show()
        self.settle()

    @property
    def page(self):
        return self.window.tabs.page

    def settle(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self.session.worker.is_busy, timeout=60_000)
        front = QApplication.activeModalWidget() or self.window
        if not front.isActiveWindow() and not QApplication.activePopupWidget():
            front.activateWindow()
            self.qtbot.waitUntil(front.isActiveWindow)
        QApplication.processEvents()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)
        self.settle()

    def keys(self, *sequences):
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.activePopupWidget() or QApplication.focusWidget(), character)
        self.settle()

    def click(self, widget, point=None, keys=NONE, button=LEFT):
        QTest.mouseClick(widget, button, keys, point or widget.rect().center())
        self.settle()

    def click_item(self, view, item, twice=False):
        view.scrollToItem(item)
        point = view.visualItemRect(item).center()
        self.click(view.viewport(), point)
        if twice:
            view.setFocus()
            self.keys("Return")

    def button(self, holder, name):
        buttons = holder.findChildren(QAbstractButton)
        return next(one for one in buttons if name in (one.accessibleName(), one.text()) and one.isVisible())

    def press(self, holder, name):
        self.click(self.button(holder, name))

    def menu(self, title, name):
        bar, menu = self.window.menuBar(), self.window.menus.menus[title]
        QTest.mouseClick(bar, LEFT, NONE, bar.actionGeometry(menu.menuAction()).center())
        self.pick(name)

    def pick(self, name):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        (action,) = (one for one in menu.actions() if one.text() == name)
        assert action.isEnabled()
        self.click(menu, menu.actionGeometry(action).center())

    def dialog(self):
        return next(one for one in self.window.findChildren(QDialog) if one.isVisible())

    def answer(self, text):
        self.type(text)
        self.keys("Return")

    def open(self, file):
        self.click_item(self.window.files.tree, self.window.files.rows[file], twice=True)
        return self.page

    def select(self, name):
        tree = self.page.tree
        self.click_item(tree, next(row for row in tree.rows.values() if row.text(0) == name))

    def line(self, *keys, form=None):
        """Found through the filter, since its group may be folded."""
        form = form or self.page.form
        form.search.clear()
        if not ((line := form.line(*keys)) and line.isVisible()):
            form.search.setText(keys[-1].replace("_", "").replace("-", ""))
        self.settle()
        form.scroller.ensureWidgetVisible(line := form.line(*keys))
        return line

    def fill(self, widget, text):
        widget.setFocus()
        self.keys("Ctrl+A", "Backspace")
        self.answer(text)

    def set(self, *keys_and_text):
        self.fill(self.line(*keys_and_text[:-1]).input, keys_and_text[-1])

    def line_menu(self, line, name):
        line.customContextMenuRequested.emit(QPoint())
        self.pick(name)

    def add_component(self, name):
        self.page.form.search.clear()
        self.click(self.page.form.footer)
        self.answer(name)

    def point(self, x, y):
        return self.page.view.point_of(x, y).toPoint()

    def click_cell(self, x, y, keys=NONE):
        self.page.view.setFocus()
        self.click(self.page.view, self.point(x, y), keys)

    def drag(self, start, end, widget=None, button=LEFT):
        """From cell to cell in the view, or from point to point in a widget."""
        start, end = (QPoint(*one) if widget else self.point(*one) for one in (start, end))
        widget = widget or self.page.view
        widget.setFocus()
        QTest.mousePress(widget, button, NONE, start)
        QTest.mouseMove(widget, (start + end) / 2)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, button, NONE, end)
        self.settle()

    def drop(self, widget, data, point):
        """Qt cannot be made to carry out a drag of its own, so this sends its two ends."""
        for sort in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(widget, sort(QPointF(point), Qt.DropAction.CopyAction, data, LEFT, NONE))
        self.settle()

    def tool(self, key, word=None, layer=None):
        palette = self.page.brush.palette
        self.page.view.setFocus()
        self.keys(key)
        while layer and palette.layers.currentText() != layer:
            QTest.keyClick(palette.layers, Qt.Key.Key_Down)
        if word is not None:
            self.click_swatch(palette.sheet, word)

    def click_swatch(self, sheet, word):
        self.click_item(sheet, next(item for item in map(sheet.item, range(sheet.count())) if item.data(WORD) == word))

    def saved(self, file=MAIN):
        self.keys("Ctrl+S")
        return read_json(self.root / file) if file.endswith(".json") else (self.root / file).read_bytes().decode()

    def entity(self, name):
        """As it is saved."""
        return next(one for one in self.saved()["entities"] if one.get("name") == name)

    def colour_at(self, widget, point):
        return widget.grab().toImage().pixelColor(point).getRgb()
