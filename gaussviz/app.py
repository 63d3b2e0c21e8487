"""Wires the application."""

import gc
import os
import signal
import sys
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QEventLoop,
    QObject,
    QSize,
    Qt,
    QThread,
    QTimer,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from gaussviz.controllers.loading import starting_document
from gaussviz.export.job import export_now
from gaussviz.export.request import Request
from gaussviz.model.derived import derived
from gaussviz.model.document import Document
from gaussviz.resources import resource
from gaussviz.widgets.session import Session
from gaussviz.window import settings
from gaussviz.window.faults import FaultReporter
from gaussviz.window.hints import point_out_once
from gaussviz.window.main_window import MainWindow
from gaussviz.window.preferences import no_font_text, preferences
from gaussviz.window.recovery import Offers
from gaussviz.window.rendering import window_bytes
from gaussviz.window.warm_up import warm_up

_OPENING_SIZE = QSize(1280, 720)
_windows: set[MainWindow] = set()  # Python would otherwise collect a window that nobody names


def application(language: str | None, remembered: bool = False, theme: str | None = None) -> QApplication:
    """With no language given or remembered, it is the system's."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    if app.applicationName() != "GaussViz":
        app.setApplicationName("GaussViz")
        app.setWindowIcon(QIcon(str(resource("icons", "gaussviz.svg"))))
        app.setStyle("Fusion")
        # A paint enters Python hundreds of times, and beside a worker it would wait 5 ms for each.
        sys.setswitchinterval(0.0005)
    preferences().start(remembered, language=language, theme=theme)
    return app


def run(
    document: Document, path: Path | None, language: str | None, present: bool, to_open: Path | None
) -> int:
    """`path` is where the document came from. `to_open` is a file whose faults the window reports."""
    app = application(language, remembered=True)
    sys.excepthook = FaultReporter()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would never run inside Qt's loop
    window = open_window(document, starting_document(), path)
    if to_open:
        window.scenes.open(to_open)
    window.present(present)
    offer_recovery(window)
    if not (present or to_open) and document.same_work(starting_document()):
        point_out_once(window, window.session)
    if sys.platform == "darwin":
        app.installEventFilter(_FileOpener(app))
    warm_up(window, owns_process=True)
    gc.freeze()  # or each full collection would go through every module, and stall a drag
    gc.enable()
    return app.exec()


def show_document(document: Document, block: bool | None) -> None:
    if not _windows:
        application(None, remembered=True)
    window = open_window(document, document)
    warm_up(window, owns_process=False)
    if block is None:
        block = not _loop_runs()
    if block:
        _wait_for(window)


def _wait_for(window: MainWindow) -> None:
    loop, heartbeat = QEventLoop(), QTimer(interval=200)
    window.closed.connect(loop.quit)
    heartbeat.timeout.connect(lambda: None)  # Python notices Ctrl+C only while it runs
    heartbeat.start()
    handler = signal.signal(signal.SIGINT, lambda _signal, _frame: loop.exit(1))
    try:
        interrupted = loop.exec()
    finally:
        heartbeat.stop()
        signal.signal(signal.SIGINT, handler)
    if interrupted:
        window.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()  # or the closed window would stay on screen
    if interrupted:
        raise KeyboardInterrupt


def render(document: Document, language: str, request: Request) -> bytes:
    """Needs no display."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    qInstallMessageHandler(_report_unless_about_offscreen)
    application(language, theme="dark" if request.dark else "light")
    if preferences().lacks_font:
        raise ValueError(no_font_text())
    return (window_bytes if request.subject == "window" else export_now)(document, request)


def open_window(document: Document, blank: Document, path: Path | None = None) -> MainWindow:
    work_in_background(session := Session(document))
    window = MainWindow(session)
    if path:
        window.scenes.adopt(document, path)
    window.keep_recoverable(blank)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _place(window)
    _windows.add(window)
    window.destroyed.connect(lambda: _windows.discard(window))
    window.show()
    return window


def work_in_background(session: Session) -> None:
    derived.announce = _Announcer.shared().arrived.emit
    _Announcer.shared().arrived.connect(session.changed)


def offer_recovery(window: MainWindow) -> None:
    offers = Offers(window, window.notices, partial(_restore, window), window.scenes, window.session.document)
    window.closed.connect(offers.release)


def _restore(window: MainWindow, document: Document, path: Path | None, saved: bool) -> None:
    """Beside any work that the window already holds, not over it."""
    blank = starting_document()
    if window.scenes.path or not window.session.document.same_work(blank):
        window = open_window(document, blank)
    window.scenes.adopt(document, path, saved)
    assert window.autosave is not None
    window.autosave.flush()  # before the old copy goes


def _place(window: MainWindow) -> None:
    """Qt moves a remembered window whose screen is gone onto one that is there."""
    if window.restoreGeometry(settings.geometry()):
        window.setWindowState(window.windowState() & Qt.WindowState.WindowMaximized)
        if _windows and window.screen().availableGeometry().contains(window.geometry().translated(32, 64)):
            window.move(window.x() + 32, window.y() + 32)
        return
    room = window.screen().availableSize()
    window.resize(_OPENING_SIZE.boundedTo(room))
    if room.width() <= _OPENING_SIZE.width() or room.height() <= _OPENING_SIZE.height() + 40:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def _loop_runs() -> bool:
    """IPython runs Qt's loop only while it waits at its prompt."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return (
        str(getattr(shell, "active_eventloop", "")).startswith("qt")
        or QThread.currentThread().loopLevel() > 0
    )


def _report_unless_about_offscreen(_kind: object, _context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


class _Announcer(QObject):
    """Carries the news of a derived value from its worker to the windows."""

    arrived = Signal()

    @classmethod
    @cache
    def shared(cls) -> _Announcer:
        return cls()


class _FileOpener(QObject):
    """macOS sends a double-clicked file as an event, not as an argument."""

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and _windows:
            max(_windows, key=MainWindow.isActiveWindow).scenes.open(Path(event.file()))
            return True
        return False
