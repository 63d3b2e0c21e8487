"""Uses the window as a person does: events enter at the window, and checks read what is shown."""

from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QMessageBox,
    QPushButton,
    QWidget,
)

from gaussviz.export.formats import svg_bytes
from gaussviz.model.marks import Cloud
from gaussviz.model.table import Table
from gaussviz.widgets.controls import Readout
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.session import Session
from gaussviz.window.main_window import MainWindow
from gaussviz.window.presentation import presenting_scale

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def pixels_of(image):
    """(rows, columns, 4) as red, green, blue, alpha."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


class Driver:
    def __init__(self, qtbot, document, size):
        self.qtbot = qtbot
        self.session = Session(document)
        self.window = MainWindow(self.session)
        self.window.resize(*size)
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        for formula in self.window.findChildren(Formula):
            formula.complete()
        self.settle()

    def close(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.hide()
        self.session.finish()
        if self.window.autosave:
            self.window.autosave.stop(keep=True)
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def document(self):
        return self.session.document

    @property
    def cov(self):
        return self.document.component.gaussian.cov.tolist()

    def __getitem__(self, name):
        return next(each for each in self.window.findChildren(QWidget, name) if each.isVisible())

    def shows(self, name):
        return any(each.isVisible() for each in self.window.findChildren(QWidget, name))

    def texts(self, *names):
        return [self[name].text() for name in names]

    def matrix(self, kind="covariance"):
        return self.texts(f"{kind}-1-1", f"{kind}-1-2", f"{kind}-2-1", f"{kind}-2-2")

    def labels(self, view):
        return [text for text, _box in self[view].labels]

    def says(self, view, words):
        return any(words in text for text in self.labels(view))

    def picture(self, name):
        return pixels_of(self[name].grab().toImage())[..., :3]

    def settle(self):
        for _turn in range(5):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def rest(self):
        """Until the views have stopped gliding."""
        self.qtbot.waitUntil(lambda: not self.session.clock.runs())
        self.settle()

    def key(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(sequence))
            self.settle()

    def write(self, text):
        for character in text:
            target = QApplication.focusWidget()
            QTest.sendKeyEvent(QTest.KeyAction.Click, target, Qt.Key.Key_unknown, character, PLAIN)
        self.settle()

    def type(self, name, text, then="Return"):
        self.click(name)
        self.key("Ctrl+A")
        self.write(text)
        self.key(*[then] if then else [])

    def point(self, widget, position=None):
        widget = self[widget] if isinstance(widget, str) else widget
        editor = self.window.editor
        if editor.isAncestorOf(widget):
            editor.ensureWidgetVisible(widget, 0, 0)
        local = widget.rect().center() if position is None else QPoint(*map(round, position))
        return widget.mapTo(self.window, local)

    def click(self, widget, position=None):
        QTest.mouseClick(self.window.windowHandle(), LEFT, PLAIN, self.point(widget, position))
        self.settle()

    def hover(self, widget, position):
        QTest.mouseMove(self.window.windowHandle(), self.point(widget, position))
        self.settle()

    def press(self, widget, position=None):
        self._pointer = self.point(widget, position)
        QTest.mouseMove(self.window.windowHandle(), self._pointer)
        QTest.mousePress(self.window.windowHandle(), LEFT, PLAIN, self._pointer)
        self.settle()

    def move(self, right, down=0, steps=4):
        start = self._pointer
        for step in range(1, steps + 1):
            self._pointer = start + QPoint(round(right * step / steps), round(down * step / steps))
            QTest.mouseMove(self.window.windowHandle(), self._pointer)
            self.settle()

    def release(self):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, PLAIN, self._pointer)
        self.settle()

    def drag(self, widget, position, right, down=0):
        self.press(widget, position)
        self.move(right, down)
        self.release()

    def drag_grip(self, name, target, release=True, view="plane"):
        """To a point in data coordinates."""
        plane = self[view]
        start = plane.grip(name).position
        self.press(plane, start)
        self.move(*(plane.to_pixels(np.array(target, float)) - start), steps=8)
        if release:
            self.release()

    def slide(self, name, start, end, release=True):
        slider = self[f"{name}-slider"]
        self.press(slider, (slider.position_of(start), slider.height() / 2))
        self.move(slider.position_of(end) - slider.position_of(start))
        if release:
            self.release()

    def wheel(self, view, position, notches):
        where, phase = QPointF(*position), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            where, where, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN, phase, False
        )
        QApplication.sendEvent(self[view].viewport(), event)
        self.settle()

    def offers(self, bar):
        return {
            each.accessibleName(): each for each in self[bar].findChildren(QPushButton) if each.isVisible()
        }

    def accept(self, bar, words):
        self.click(next(button for title, button in self.offers(bar).items() if words in title))

    def menu(self, *path):
        """Clicks through the menus by their titles."""
        menu = self.window.findChild(QMenuBar)
        for title in path:
            action = next(each for each in menu.actions() if each.text().startswith(title))
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            if isinstance(menu := action.menu(), QMenu):
                self.qtbot.waitUntil(menu.isVisible)
                assert QTest.qWaitForWindowExposed(menu)  # or it would come on top of its own submenu
        self.settle()

    def choose(self, name, words):
        """From a drop-down list."""
        box = self[name]
        self.click(box)
        index = box.model().index(box.findText(words, Qt.MatchFlag.MatchContains), 0)
        box.view().setCurrentIndex(index)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.come_back()
        self.rest()

    def pop_up(self, name, words):
        """From a button's menu, which runs a loop of its own while it is open."""
        menu = self[name].menu()

        def choose():
            action = next(each for each in menu.actions() if words in each.text())
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())

        QTimer.singleShot(0, menu, choose)
        self.click(name)
        self.rest()

    def cell(self, row, column):
        """Of the heat map, counting from 1."""
        self.click("heat-map", self["heat-map"].cell_box(row - 1, column - 1).center().toTuple())

    def terms(self, line):
        """The matrices of one line of the derivation, by their titles."""
        while self.document.view.line != line - 1:
            self.click("line-on")
        return {each.title: each.cells for each in self["line-terms"].terms if not isinstance(each, str)}

    def present(self, size=(1280, 720)):
        """There is no window manager to size the window."""
        self.key("F5")
        self.resize(size)

    def resize(self, size):
        self.window.setGeometry(0, 0, *size)
        self.qtbot.waitUntil(lambda: self.session.theme.scale == presenting_scale(QSize(*size)))
        self.typeset()

    def typeset(self):
        self.settle()
        for formula in filter(Formula.isVisible, self.window.findChildren(Formula)):
            formula.complete()
        self.settle()

    def drawn_texts(self):
        """Every piece of text in the window, with its size in pixels."""
        svg = svg_bytes(lambda painter: self.window.render(painter, QPoint()), self.window.size().toTuple())
        texts = (each for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("}text"))
        return [
            (each.text.strip(), float(each.get("font-size"))) for each in texts if (each.text or "").strip()
        ]

    def clipped(self):
        """What does not fit where it is."""
        found = []
        for each in filter(QWidget.isVisible, self.window.findChildren(QWidget)):
            parent = each.parentWidget()
            if each.isWindow() or any(
                area.isAncestorOf(each) for area in self.window.findChildren(QAbstractScrollArea)
            ):
                continue
            wraps = isinstance(each, QLabel | Formula) and each.hasHeightForWidth()
            if (
                not parent.rect().contains(each.geometry())
                or (isinstance(each, Readout) and not each.fits())
                or (wraps and each.heightForWidth(each.width()) > each.height())
                or (isinstance(each, QLineEdit) and each.height() < each.fontMetrics().height())
            ):
                found.append((type(each).__name__, each.objectName(), getattr(each, "text", str)()))
        return found

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.key("Ctrl+V")

    def dialog(self, kind):
        """The one that is open, or None."""
        return next((each for each in self.window.findChildren(kind) if each.isVisible()), None)

    def name_file(self, path):
        field = self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.come_back()

    def answer(self, choice):
        QTest.mouseClick(self.dialog(QMessageBox).button(QMessageBox.StandardButton[choice]), LEFT)
        self.come_back()

    def come_back(self):
        """There is no window manager to hand the focus back."""
        self.settle()
        if self.window.isVisible() and not self.dialog(QDialog):
            with self.qtbot.waitActive(self.window):
                self.window.activateWindow()

    def drop(self, *paths, on="plane"):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(self.point(on)), actions, data, LEFT, PLAIN)
            QApplication.sendEvent(self.window.windowHandle(), event)
        self.settle()
        return event.dropAction()

    def topic(self, title):
        tabs = self["topics"]
        index = next(index for index in range(tabs.count()) if tabs.tabText(index) == title)
        self.click(tabs, tabs.tabRect(index).center().toTuple())
        self.rest()

    def finish_work(self):
        self.session.work.wait()
        self.rest()

    def load(self, table):
        self.window.tables.take(table)
        self.finish_work()

    def numbers(self, line=None):
        """Of the derivation's formula, after stepping on to this line."""
        for _step in range(0 if line is None else 9):
            if self.document.view.line == line - 1:
                break
            self.click("line-on")
        return self["line-formula"].numbers

    def marks(self, kind, view="plane"):
        return [mark for mark in self[view].marks if isinstance(mark, kind)]

    def cloud(self, index=0):
        """(n, 2) as the plane view draws it."""
        cloud = self.marks(Cloud)[index]
        return (cloud.matrix @ cloud.source).T + cloud.shift


def table_of(values, **more):
    values = np.array(values, float)
    names = (
        tuple("abcdefghijklmnopqrstuvwxyz"[: values.shape[1]])
        if values.shape[1] < 27
        else tuple(map(str, range(values.shape[1])))
    )
    return Table("test.csv", names, values, np.arange(2, len(values) + 2, dtype=np.int32), **more)
