"""The main window. It holds the workspace or the presentation, and builds it anew when the look changes."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QMimeData, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMessageBox, QSplitter

from gaussviz.editor.chooser import Chooser
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.version import __version__
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import submit_typing
from gaussviz.widgets.theme import theme_for
from gaussviz.window import settings
from gaussviz.window.actions import Actions
from gaussviz.window.clicker import Clicker
from gaussviz.window.command import Drawer
from gaussviz.window.export_dialog import ExportDialog
from gaussviz.window.keys import show_keys
from gaussviz.window.lessons import Lessons
from gaussviz.window.notices import Notices
from gaussviz.window.preferences import no_font_text, preferences
from gaussviz.window.presentation import Presentation, presenting_scale
from gaussviz.window.recovery import Autosave
from gaussviz.window.scenes import Scenes
from gaussviz.window.style import style_sheet
from gaussviz.window.tables import Tables
from gaussviz.window.workspace import Workspace


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.destroyed.connect(session.deleteLater)
        self.notices = Notices(self, session)
        self.tables = Tables(self, session, self.notices)
        self.scenes = Scenes(self, session, self.notices, self.tables)
        self.lessons = Lessons(self, session, self.scenes, self.notices)
        self.autosave: Autosave | None = None
        self.clicker = Clicker(self, session)
        self.drawer: Drawer = "numbers"
        self.workspace: Workspace | Presentation
        self._windowed: tuple[QByteArray, QSize, str] | None = (
            None  # its place, size and screen, while presenting
        )
        self._splitters: dict[str, list[int]] = {}
        self._splitters_scale = 1.0
        self._export_dialog: ExportDialog | None = None
        self._answered = False  # the user has said what becomes of unsaved work
        self.commands = Actions(self, self)
        self.setAcceptDrops(True)
        self.lay_out(self.size(), presenting=False)  # narrow, so that it can be given any size
        session.started_over.connect(self.clicker.forget)
        preferences().changed.connect(self._follow_preferences)
        app = cast(QApplication, QApplication.instance())
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._follow_screens, Qt.ConnectionType.QueuedConnection)
        self._say_if_font_lacks()

    @property
    def editor(self) -> Editor:
        return self.workspace.editor

    @property
    def chooser(self) -> Chooser:
        return self.workspace.chooser

    @property
    def presenting(self) -> bool:
        return self.session.theme.presenting

    def keep_recoverable(self, blank: Document) -> None:
        self.autosave = Autosave(self, self.session, self.scenes, self.notices, blank)

    def present(self, on: bool) -> None:
        if on and self._windowed is None:
            self._windowed = self.saveGeometry(), self.size(), self.screen().name()
            screen = self._chosen_screen()
            self.lay_out(screen.size(), presenting=True)
            self._fill(screen)
        elif not on and self._windowed is not None:
            (geometry, size, screen_name), self._windowed = self._windowed, None
            self.clicker.blank.hide()
            self.lay_out(size, presenting=False)
            if screen_name != self.screen().name():
                self._let_go()
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
            self.restoreGeometry(geometry)
            self.show()

    def open_drawer(self, drawer: Drawer) -> None:
        self.drawer = drawer
        if isinstance(self.workspace, Presentation):
            self.workspace.open_drawer(drawer)

    def pop_up_menu(self) -> None:
        menu = QMenu(self)
        menu.setObjectName("all-menus")
        self.commands.fill(menu)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.mapToGlobal(QPoint(0, 0)))
        menu.setActiveAction(menu.actions()[0])

    def describe_views(self) -> None:
        views = (view for view in self.workspace.findChildren(Canvas) if view.isVisible())
        text = "\n".join(f"{view.accessibleName()}: {view.description()}" for view in views)
        self.notices.post("description", text).close_button.setFocus()

    def show_keys(self) -> None:
        show_keys(self, self.session.theme)

    def export(self) -> None:
        self._export_dialog = self._export_dialog or ExportDialog(self, self.session, self.notices)
        self._export_dialog.begin(self.scenes.proposal().with_suffix(""))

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
        if isinstance(self.workspace, Workspace):
            self.workspace.suit(event.size())
        else:
            QTimer.singleShot(0, self, self._follow_size)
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
        settings.remember_geometry(self._windowed[0] if self._windowed else self.saveGeometry())
        self.closed.emit()

    def _close_as_answered(self) -> None:
        self._answered = True
        self.close()

    def lay_out(self, size: QSize, presenting: bool) -> None:
        session, chosen = self.session, preferences()
        submit_typing()
        if session.dragging:
            session.finish()
        if self.centralWidget() and not self.presenting:
            self._splitters = {
                each.objectName(): each.sizes() for each in self.workspace.findChildren(QSplitter)
            }
            self._splitters_scale = session.theme.scale
        for old in (self.takeCentralWidget(), self._export_dialog):
            if old:
                old.hide()
                old.deleteLater()
        self._export_dialog = None
        room = self.screen().availableSize()
        scale = min(int(chosen["text"]) / 100, max(min(room.width() / 880, room.height() / 500), 1.0))
        session.theme = theme_for(chosen.dark, presenting, presenting_scale(size) if presenting else scale)
        session.animates, session.holds_axes = chosen["animation"] == "on", presenting
        self.setStyleSheet(style_sheet(session.theme))
        self.commands.translate()
        self.workspace = (Presentation if presenting else Workspace)(session, self.commands)
        self.open_drawer(self.drawer)
        if isinstance(self.workspace, Workspace):
            self.workspace.suit(size)
        self.setCentralWidget(self.workspace)
        self.workspace.show()
        self.workspace.setFocus()  # no control has it, so no stray key changes anything
        self.layout().activate()  # type: ignore[union-attr]
        for splitter in self.workspace.findChildren(QSplitter):
            sizes = self._splitters.get(splitter.objectName(), [])
            if (
                not presenting
                and len(sizes) == splitter.count()
                and all(sizes)
                and self._splitters_scale == scale
            ):
                splitter.setSizes(sizes)
        self.notices.arrange()
        self.commands.refresh()
        self.lessons.rebuild()

    def _chosen_screen(self) -> QScreen:
        return next(
            (each for each in QApplication.screens() if each.name() == preferences()["screen"]), self.screen()
        )

    def _fill(self, screen: QScreen) -> None:
        if screen is not self.screen():
            self._let_go()
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()

    def _let_go(self) -> None:
        """A window manager moves no maximised or full-screen window, and learns of a change only later."""
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.windowHandle().setWindowStates(
            Qt.WindowState.WindowNoState
        )  # a hidden widget does not pass it on

    def _follow_screens(self) -> None:
        """A projector was plugged in, or unplugged."""
        if self._windowed and self.geometry() != (screen := self._chosen_screen()).geometry():
            self._fill(screen)

    def _follow_size(self) -> None:
        if self.presenting and presenting_scale(self.size()) != self.session.theme.scale:
            self.lay_out(self.size(), presenting=True)

    def _follow_preferences(self) -> None:
        self.lay_out(self.size(), self.presenting)
        self._follow_screens()
        self._say_if_font_lacks()
        self.session.changed.emit()

    def _say_if_font_lacks(self) -> None:
        if preferences().lacks_font:
            self.notices.post("font", no_font_text(), problem=True)


def _dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
