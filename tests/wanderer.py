"""Someone who does anything that the window offers, in any order. `pick` chooses among what is there."""

from collections import Counter
from itertools import count

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTabBar,
    QWidget,
)

from gaussviz.editor.heat_map import HeatMap
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.slider import Slider
from gaussviz.window.commands import COMMANDS
from gaussviz.window.import_dialog import ImportDialog

_file_numbers = count()


class Wanderer:
    """It prefers what it has done least, so that a short walk still reaches everything."""

    def __init__(self, ui, folder, done: Counter):
        self.ui, self.folder, self.done, self.trail = ui, folder, done, []

    def command(self, pick):
        if name := self._rarest(
            "command", [each.id for each in COMMANDS if each.enabled(self.ui.window)], pick
        ):
            self.ui.window.commands[name].trigger()

    def run(self, name):
        self.trail.append(name)
        self.ui.window.commands[name].trigger()

    def type(self, pick, text):
        if field := self._widget("type", QLineEdit, pick):
            self.trail.append(text)
            self.ui.click(field)
            if QApplication.focusWidget() is field:
                self.ui.key("Ctrl+A")
                self.ui.write(text)
                self.ui.key("Return")

    def slide(self, pick, right, down):
        if widget := self._widget("slide", Slider | QLineEdit | HeatMap, pick):
            self._drag(widget, _somewhere(widget, pick), right, down, pick)

    def drag(self, pick, right, down):
        views = self._usable(Canvas)
        places = {(view.objectName(), "background"): (view, _somewhere(view, pick)) for view in views}
        for view in views:
            inside = (
                grip
                for grip in view.grips
                if np.all((grip.position > 0) & (grip.position < view.size().toTuple()))
            )
            places |= {(view.objectName(), grip.id): (view, grip.position) for grip in inside}
        if name := self._rarest("drag", list(places), pick):
            self._drag(*places[name], right, down, pick)

    def click(self, pick):
        widget = self._widget("click", QAbstractButton | QComboBox | QTabBar, pick)
        if isinstance(widget, QComboBox):
            widget.setFocus()
            self.ui.key(*[["Down"], ["Up"], ["End"], ["Home"]][pick % 4])
        elif widget:
            timer = QTimer(interval=1)  # a button's menu runs a loop of its own
            timer.timeout.connect(lambda: self._choose_from_menu(pick))
            timer.start()
            self.ui.click(widget, _somewhere(widget, pick) if isinstance(widget, QTabBar) else None)
            timer.stop()

    def keys(self, keys):
        self.trail.append(keys)
        self.ui.key(*keys)

    def answer_dialogs(self, pick):
        for turn in count():
            self.ui.session.work.wait()
            self.ui.settle()
            self._choose_from_menu(pick)
            dialogs = [each for each in self.ui.window.findChildren(QDialog) if each.isVisible()]
            if not dialogs:
                break
            self._answer(dialogs[-1], pick // 7**turn)
        if self.ui.window.isVisible() and QApplication.activeWindow() is not self.ui.window:
            self.ui.come_back()

    def _answer(self, dialog, pick):
        self.trail.append(type(dialog).__name__)
        if isinstance(dialog, QMessageBox):
            QTest.mouseClick(dialog.buttons()[pick % len(dialog.buttons())], Qt.MouseButton.LeftButton)
        elif isinstance(dialog, QFileDialog):
            files = sorted(each for each in self.folder.iterdir() if each.suffix in (".csv", ".gaussviz"))
            saves = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(self.folder / str(next(_file_numbers)) if saves else files[pick % len(files)]))
            QTest.keyClick(field, Qt.Key.Key_Return)
        elif isinstance(dialog, ImportDialog):
            for _task in ("survey", "read"):
                dialog._jobs.wait()
                dialog.findChild(QPushButton, "import-open").click()
            dialog.reject()
        else:
            dialog.reject()

    def _choose_from_menu(self, pick):
        if menu := QApplication.activePopupWidget():
            actions = [
                each for each in menu.actions() if each.isEnabled() and each.text() and not each.menu()
            ]
            if actions:
                self.trail.append(actions[pick % len(actions)].text())
                menu.setActiveAction(actions[pick % len(actions)])
                QTest.keyClick(menu, Qt.Key.Key_Return)
            else:
                menu.close()

    def _drag(self, widget, position, right, down, pick):
        self.trail.append((right, down))
        self.ui.press(widget, position)
        self._move(right, down, steps=2)
        if pick % 10 == 1:  # with the other hand
            self.keys([["Ctrl+Z"], ["]"], ["PgDown"], ["Alt+3"], ["Ctrl+N"]][pick // 10 % 5])
            self._move(down, right, steps=1)
        self.ui.release()

    def _move(self, right, down, steps):
        start = np.array(self.ui._pointer.toTuple())
        end = np.clip(start + np.array([right, down]), 0, np.subtract(self.ui.window.size().toTuple(), 1))
        self.ui.move(*(end - start), steps=steps)

    def _usable(self, kind):
        widgets = self.ui.window.findChildren(QWidget)
        return [each for each in widgets if isinstance(each, kind) and each.isVisible() and each.isEnabled()]

    def _widget(self, verb, kind, pick):
        widgets = {each.objectName() or each.accessibleName(): each for each in self._usable(kind)}
        return widgets.get(self._rarest(verb, list(widgets), pick))

    def _rarest(self, verb, names, pick):
        if not names:
            return None
        fewest = min(self.done[verb, name] for name in names)
        rarest = [name for name in names if self.done[verb, name] == fewest]
        self.done[verb, name := rarest[pick % len(rarest)]] += 1
        self.trail.append((verb, name))
        return name


def _somewhere(widget, pick):
    return widget.width() * (0.05 + pick % 91 / 100), widget.height() * (0.1 + pick % 79 / 100)
