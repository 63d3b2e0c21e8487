"""A line of text that becomes an edit. Text that is refused stays, with the reason beside it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from gaussviz.model.document import Document
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.rich_text import plain_tip


class TextField(QLineEdit):
    ended = Signal()  # what was typed has been taken, or given up

    def __init__(
        self, name: str, title: str, read: Callable[[Document, str], Document], bar: MessageBar
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setToolTip(plain_tip(title))
        self.setAcceptDrops(False)  # a dropped file is for the window
        self._read, self._bar = read, bar
        self._current = ""
        self._refused = self._flagged = False

    def show_text(self, text: str, changed: bool = False) -> None:
        """What is being typed, or was refused, stays until the document's own value changes."""
        if changed or text != self._current:
            self._current = text
            self.restore()

    def flag(self, flagged: bool) -> None:
        """Marks a value that was accepted, but makes the whole invalid."""
        self._flagged = flagged
        self._restyle()

    def restore(self) -> None:
        if self.text() != self._current:
            self.setText(self._current)
            if self.hasFocus():
                self.selectAll()
            else:
                self.setCursorPosition(0)
        self.setModified(False)
        self._refused = False
        self._restyle()

    def submit(self) -> None:
        if self.isModified():
            text = self.text()
            self.setModified(False)
            self._refused = not self._bar.attempt(lambda document: self._read(document, text))
            if self._refused:
                self._restyle()
            else:
                self.restore()

    def leaves_to_window(self, event: QKeyEvent) -> bool:
        """Whether this key is the window's shortcut, though a text field would claim it."""
        history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        # X11 gives text fields Ctrl+E, Ctrl+K and more, which few people know.
        command = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in map(
            ord, "BDEKU"
        )
        return not self.isModified() if history else command

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape and (self.isModified() or self._refused):
                event.accept()
                return True
            if self.leaves_to_window(event):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
            self.selectAll()
            self._end()
        elif event.key() == Qt.Key.Key_Escape:
            self._bar.refuse(None)
            self.restore()
            self._end()
        elif not self.leaves_to_window(event):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Switching to the slides in the middle of a number must not enter half of it.
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.submit()
            self._end()
        super().focusOutEvent(event)

    def _end(self) -> None:
        if not self._refused:
            self.ended.emit()

    def _restyle(self) -> None:
        invalid = self._refused or self._flagged
        if invalid != bool(self.property("invalid")):
            self.setProperty("invalid", invalid)
            self.style().polish(self)
            self.update()


def submit_typing() -> None:
    """Before a command, so that a number which was typed but not entered is not lost."""
    if isinstance(field := QApplication.focusWidget(), TextField):
        field.submit()
