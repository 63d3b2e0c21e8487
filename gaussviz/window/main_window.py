"""The main window. It holds one workspace, and builds it anew when the scale changes."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter

from gaussviz.editor.chooser import Chooser
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.topics.common.derivation import Derivation
from gaussviz.version import __version__
from gaussviz.widgets.controls import column, holding
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import submit_typing
from gaussviz.window import settings
from gaussviz.window.actions import Actions
from gaussviz.window.export_dialog import ExportDialog
from gaussviz.window.notices import Notices
from gaussviz.window.recovery import Autosave
from gaussviz.window.scenes import Scenes
from gaussviz.window.style import style_sheet
from gaussviz.window.tables import Tables
from gaussviz.window.workspace import TopBar, Workspace, is_squarish

# What the presenting layout needs, at scale 1.
_PRESENTED_WIDTH, _PRESENTED_SQUARISH_WIDTH, _PRESENTED_HEIGHT = 1036, 850, 576


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.notices = Notices(self, session)
        self.tables = Tables(self, session, self.notices)
        self.scenes = Scenes(self, session, self.notices, self.tables)
        self.autosave: Autosave | None = None
        self._before_presenting: tuple[QByteArray, QSize, dict[str, QByteArray]] | None = None
        self._export_dialog: ExportDialog | None = None
        self._answered = False  # the user has said what becomes of unsaved work
        self.commands = Actions(self, self)
        self.setAcceptDrops(True)
        self._build(1.0, QSize(16, 9))

    @property
    def editor(self) -> Editor:
        return self.workspace.editor

    @property
    def chooser(self) -> Chooser:
        return self.workspace.chooser

    @property
    def presenting(self) -> bool:
        return self._before_presenting is not None

    def keep_recoverable(self, blank: Document) -> None:
        self.autosave = Autosave(self, self.session, self.scenes, self.notices, blank)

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

    def export(self) -> None:
        self._export_dialog = self._export_dialog or ExportDialog(self, self.session, self.notices)
        self._export_dialog.begin(self.scenes.proposal().with_suffix(""))

    def step_line(self, count: int) -> None:
        for derivation in self.workspace.findChildren(Derivation):
            if derivation.isVisible():
                derivation.step(count)

    def about(self) -> None:
        text = _("GaussViz {version} makes the multivariate Gaussian visible. It has the MIT licence.")
        box = QMessageBox(
            QMessageBox.Icon.NoIcon, _("About GaussViz"), text.format(version=__version__), parent=self
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete it
        event.accept()
        paths = _dropped_files(event.mimeData())
        if len(paths) == 1:
            self.scenes.open(paths[0])
        else:
            self.notices.post("file", _("Drop one file at a time."), problem=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.workspace.suit(self.screen().size() if self.presenting else event.size())
        self.notices.arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Untitled work closes without a question, since the next start offers it again."""
        submit_typing()
        self.session.finish()
        self.scenes.wait()
        recoverable = self.autosave is not None and self.autosave.flush()
        if self.scenes.modified and not self._answered and (self.scenes.path or not recoverable):
            event.ignore()
            self.scenes.after_asking(self._close_as_answered)
            return
        self.session.work.cancel()
        if self.autosave:
            self.autosave.stop(keep=not (self._answered and self.scenes.modified))
            self.autosave = None
        settings.remember_geometry(
            self._before_presenting[0] if self._before_presenting else self.saveGeometry()
        )
        self.closed.emit()

    def _close_as_answered(self) -> None:
        self._answered = True
        self.close()

    def _build(self, scale: float, size: QSize) -> None:
        for old in (self.takeCentralWidget(), self._export_dialog):
            if old:
                old.hide()
                old.deleteLater()
        self._export_dialog = None
        session = self.session
        session.theme = replace(session.theme, scale=scale)
        self.setStyleSheet(style_sheet(session.theme))
        self.workspace = Workspace(session, self.commands, self.presenting)
        self.workspace.suit(size)
        layout = column(0, TopBar(session, self.commands, self.presenting))
        layout.addWidget(self.workspace, 1)
        page = holding(layout)
        self.setCentralWidget(page)
        page.show()
        page.setFocus()  # no control has it, so no stray key changes anything
        self.layout().activate()  # type: ignore[union-attr]
        self.notices.arrange()


def _dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
