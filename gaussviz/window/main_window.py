"""The main window. It holds one workspace, and builds it anew when the scale changes."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter

from gaussviz import __version__
from gaussviz.editor.panel import Editor
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import column, holding
from gaussviz.widgets.session import Session
from gaussviz.window.actions import Actions
from gaussviz.window.style import style_sheet
from gaussviz.window.workspace import TopBar, Workspace

_PRESENTED_SIZE = 790, 555  # what the presenting layout needs, at scale 1


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("GaussViz")
        self.session = session
        self._before_presenting: tuple[QByteArray, dict[str, QByteArray]] | None = None
        self.commands = Actions(self, self)
        self._build(1.0)

    @property
    def editor(self) -> Editor:
        return self.workspace.editor

    @property
    def presenting(self) -> bool:
        return self._before_presenting is not None

    def present(self, on: bool) -> None:
        self.session.finish()
        if on and self._before_presenting is None:
            splitters = {
                each.objectName(): each.saveState() for each in self.workspace.findChildren(QSplitter)
            }
            self._before_presenting = self.saveGeometry(), splitters
            screen = self.screen().size()
            self._build(
                max(1.0, min(screen.width() / _PRESENTED_SIZE[0], screen.height() / _PRESENTED_SIZE[1]))
            )
            self.showFullScreen()
        elif not on and self._before_presenting is not None:
            (geometry, splitters), self._before_presenting = self._before_presenting, None
            self._build(1.0)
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

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.finish()
        super().closeEvent(event)

    def _build(self, scale: float) -> None:
        if old := self.takeCentralWidget():
            old.hide()
            old.deleteLater()
        session = self.session
        session.theme = replace(session.theme, scale=scale)
        self.setStyleSheet(style_sheet(session.theme))
        self.workspace = Workspace(session, self.commands, self.presenting)
        layout = column(0) if self.presenting else column(0, TopBar(session, self.commands))
        layout.addWidget(self.workspace, 1)
        page = holding(layout)
        self.setCentralWidget(page)
        page.setFocus()  # no control has it, so no stray key changes anything
        self.layout().activate()  # type: ignore[union-attr]
