"""The main window. It holds one workspace, and builds it anew when the scale changes."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter

from gaussviz.editor.panel import Editor
from gaussviz.text.i18n import _
from gaussviz.version import __version__
from gaussviz.widgets.controls import column, holding
from gaussviz.widgets.session import Session
from gaussviz.window.actions import Actions
from gaussviz.window.style import style_sheet
from gaussviz.window.workspace import TopBar, Workspace, is_squarish

# What the presenting layout needs, at scale 1.
_PRESENTED_WIDTH, _PRESENTED_SQUARISH_WIDTH, _PRESENTED_HEIGHT = 1036, 850, 576


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("GaussViz")
        self.session = session
        self._before_presenting: tuple[QByteArray, QSize, dict[str, QByteArray]] | None = None
        self.commands = Actions(self, self)
        self._build(1.0, QSize(16, 9))

    @property
    def editor(self) -> Editor:
        return self.workspace.editor

    @property
    def presenting(self) -> bool:
        return self._before_presenting is not None

    def present(self, on: bool) -> None:
        if self.session.dragging:
            self.session.finish()
        if on and self._before_presenting is None:
            splitters = {
                each.objectName(): each.saveState() for each in self.workspace.findChildren(QSplitter)
            }
            self._before_presenting = self.saveGeometry(), self.size(), splitters
            screen = self.screen().size()
            width = _PRESENTED_SQUARISH_WIDTH if is_squarish(screen) else _PRESENTED_WIDTH
            self._build(max(1.0, min(screen.width() / width, screen.height() / _PRESENTED_HEIGHT)), screen)
            self.showFullScreen()
        elif not on and self._before_presenting is not None:
            (geometry, size, splitters), self._before_presenting = self._before_presenting, None
            self._build(1.0, size)
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
            self.restoreGeometry(geometry)
            for splitter in self.workspace.findChildren(QSplitter):
                splitter.restoreState(splitters[splitter.objectName()])
        self.commands.refresh()

    def about(self) -> None:
        text = _("GaussViz {version} makes the multivariate Gaussian visible. It has the MIT licence.")
        box = QMessageBox(
            QMessageBox.Icon.NoIcon, _("About GaussViz"), text.format(version=__version__), parent=self
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.workspace.suit(self.screen().size() if self.presenting else event.size())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.finish()
        super().closeEvent(event)

    def _build(self, scale: float, size: QSize) -> None:
        if old := self.takeCentralWidget():
            old.hide()
            old.deleteLater()
        session = self.session
        session.theme = replace(session.theme, scale=scale)
        self.setStyleSheet(style_sheet(session.theme))
        self.workspace = Workspace(session, self.commands, self.presenting)
        self.workspace.suit(size)
        layout = column(0, TopBar(session, self.commands, self.presenting))
        layout.addWidget(self.workspace, 1)
        page = holding(layout)
        self.setCentralWidget(page)
        page.setFocus()  # no control has it, so no stray key changes anything
        self.layout().activate()  # type: ignore[union-attr]
