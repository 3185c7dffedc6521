"""The page of any text file."""

import re

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from tilewright.core.problems import Problem
from tilewright.editor.pages.highlighting import Highlighter, qt_length
from tilewright.editor.pages.page import Page
from tilewright.editor.session import Session
from tilewright.editor.theme import theme
from tilewright.editor.widgets import column, label, row, search_box
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.texts import common_ends, retype, with_plain_ends
from tilewright.timeline.staging import lone_checker

_MARKED = re.compile(r""""(?:\\.|[^"\\])*"|[\w.@-]+|.""")
_MOST_MARKS = 500


class _Gutter(QWidget):
    def __init__(self, code: "Code") -> None:
        super().__init__(code)
        self._code = code

    def paintEvent(self, event: QPaintEvent) -> None:
        code, block = self._code, self._code.firstVisibleBlock()
        severities = {one.line: one.severity for one in sorted(code.problems, key=lambda one: one.severity == "error")}
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().window))
            while (
                block.isValid()
                and (top := code.blockBoundingGeometry(block).translated(code.contentOffset()).top()) < self.height()
            ):
                number = block.blockNumber() + 1
                painter.setPen(QColor(getattr(theme(), severities.get(number, "dim"))))
                area = QRect(0, round(top), self.width() - 6, self.fontMetrics().height())
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, "● " * (number in severities) + str(number))
                block = block.next()


class Code(QPlainTextEdit):
    """It has no undo of its own, since the game's files share one."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.problems: list[Problem] = []
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(max(10, font.pointSizeF()))
        self.setFont(font)
        self.setUndoRedoEnabled(False)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self._highlighter, self._gutter = Highlighter(self.document(), file), _Gutter(self)
        self._gutter.setFixedWidth(self.fontMetrics().horizontalAdvance("0000000") + 4)
        self.setViewportMargins(self._gutter.width(), 0, 0, 0)
        self.updateRequest.connect(lambda: self._gutter.update())

    def cursor_at(self, line: int, column: int) -> QTextCursor:
        block = self.document().findBlockByNumber(max(0, min(line, self.blockCount()) - 1))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + qt_length(block.text()[: max(0, column - 1)]))
        return cursor

    def mark(self, problems: list[Problem]) -> None:
        self.problems, marks = problems, []
        for problem in problems[:_MOST_MARKS]:
            cursor, look, mark = (
                self.cursor_at(problem.line, problem.column),
                QTextCharFormat(),
                QTextEdit.ExtraSelection(),
            )
            found = _MARKED.match(cursor.block().text(), problem.column - 1)
            cursor.setPosition(
                max(0, cursor.position() + (qt_length(found[0]) if found else -1)), QTextCursor.MoveMode.KeepAnchor
            )
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(colour := QColor(getattr(theme(), problem.severity)))
            colour.setAlpha(45)
            look.setBackground(colour)
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)
        self._gutter.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            before = cursor.block().text()[: cursor.positionInBlock()]
            self.insertPlainText("\n" + before[: len(before) - len(before.lstrip(" \t"))])
        elif event.key() == Qt.Key.Key_Tab and not cursor.hasSelection() and "\n\t" not in self.toPlainText():
            self.insertPlainText("  ")
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._gutter.setFixedHeight(self.height())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._highlighter.rehighlight()


class TextPage(Page):
    picture = "script"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self.code, self.about = Code(file), label("", "problem", wraps=True)
        self.search = search_box("Find", lambda _: self._find(again=False))
        self.search.returnPressed.connect(lambda: self._find(again=True))
        self.search.hide()
        self._file_text = self._shown = ""
        """The file with plain line ends, and the same as Qt gives it back."""
        self._burst = 0
        self.code.textChanged.connect(self._typed)
        self.code.cursorPositionChanged.connect(self._explain)
        self.setFocusProxy(self.code)
        self.form.subject.hint = "Text has no Inspector."
        self.deeds = {
            "Cut": self.code.cut,
            "Copy": self.code.copy,
            "Paste": self.code.paste,
            "Select All": self.code.selectAll,
            "Find": self._open_search,
        }
        column(self, self.banner, self.search, self.code, row(None, self.about, margin=4)).setStretch(2, 1)

    def go_to(self, line: int, column: int) -> None:
        self.code.setTextCursor(self.code.cursor_at(line, column))
        self.code.centerCursor()
        self.code.setFocus()

    def text_changed(self) -> None:
        self.code.setReadOnly(True)
        text = with_plain_ends(self.session.workspace.text(self.file))
        if "\0" in text:
            self.banner.tell("This is no text file.")
            return
        self.code.setReadOnly(False)
        if text == self._file_text:
            return
        tail, top = common_ends(text, self._file_text)[1], self.code.verticalScrollBar().value()
        self.code.blockSignals(True)
        self.code.setPlainText(text)
        self.code.blockSignals(False)
        cursor = self.code.textCursor()
        cursor.setPosition(qt_length(text[: len(text) - tail]) if self._file_text else 0)
        self.code.verticalScrollBar().setValue(top)
        self.code.setTextCursor(cursor)
        self._file_text, self._shown, self._burst = text, self.code.toPlainText(), self._burst + 1

    def content_changed(self) -> None:
        content = self.session.content
        self._mark(self.session.problems)
        if not self.code.problems and not (content and content.files.used().get(self.file)):
            self.later(lone_checker(self.session.workspace, self.file), self._mark)

    def _mark(self, problems: list[Problem]) -> None:
        self.code.mark([one for one in problems if one.file == self.file])
        self._explain()

    def _typed(self) -> None:
        before, after = self._shown, self.code.toPlainText()
        if after == before:
            return
        # A step of undo is a run of typing within a line.
        self._burst += after.count("\n") != before.count("\n") or abs(len(after) - len(before)) > 1

        def write(draft: Draft) -> None:
            retype(draft, self.file, before, after)
            self._file_text, self._shown = with_plain_ends(draft.text(self.file)), after

        self.session.edit("Typing", write, (self.file, self._burst, self.code.textCursor().blockNumber()))

    def _explain(self) -> None:
        cursor = self.code.textCursor()
        line = cursor.blockNumber() + 1
        problem = min(self.code.problems, key=lambda one: abs(one.line - line), default=None)
        self.about.setText(f"Line {problem.line}: {problem.message}; {problem.help}" if problem else "")
        self.pointed.emit(f"{line}:{cursor.positionInBlock() + 1}")

    def _open_search(self) -> None:
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def _find(self, *, again: bool) -> None:
        cursor = self.code.textCursor()
        starts = (cursor.selectionEnd() if again else cursor.selectionStart(), 0)
        found = (self.code.document().find(self.search.text(), start, QTextDocument.FindFlag(0)) for start in starts)
        self.code.setTextCursor(next((one for one in found if not one.isNull()), cursor))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.search.hide()
            self.code.setFocus()
