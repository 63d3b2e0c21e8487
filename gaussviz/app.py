"""Wires the application."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QSize, Qt, QTranslator, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from gaussviz.model.document import Document
from gaussviz.resources import resource
from gaussviz.text.i18n import _, set_language
from gaussviz.topics import active_overlay
from gaussviz.views.registry import VIEWS
from gaussviz.views.surface.view import SurfaceView
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import Theme
from gaussviz.window.main_window import MainWindow
from gaussviz.window.style import palette

_OPENING_SIZE = QSize(1280, 720)


def application(language: str | None) -> QApplication:
    """With no language given, it is the system's."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("GaussViz")
    app.setWindowIcon(QIcon(str(resource("icons", "gaussviz.svg"))))
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Light)
    app.setPalette(palette(Theme()))
    app.setFont(Theme().font())
    language = language or ("zh_CN" if QLocale.system().uiLanguages()[0].startswith("zh") else "en")
    set_language(language)
    translator = app.findChild(QTranslator) or QTranslator(app)
    if translator.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)
    return app


def run(document: Document, language: str | None, present: bool) -> int:
    app = application(language)
    window = MainWindow(Session(document))
    window.resize(_OPENING_SIZE)
    room = window.screen().availableSize()
    if room.width() <= _OPENING_SIZE.width() or room.height() <= _OPENING_SIZE.height() + 40:
        window.resize(_OPENING_SIZE.boundedTo(room))
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    window.present(present)
    return app.exec()


def render(document: Document, language: str, view: str, size: tuple[int, int], path: Path) -> None:
    """Needs no display."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    qInstallMessageHandler(_report_unless_about_offscreen)
    app = application(language)
    session = Session(document)
    widget: QWidget = MainWindow(session) if view == "window" else VIEWS[view](session, active_overlay)
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(*size)
    widget.show()
    for formula in widget.findChildren(Formula):
        formula.complete()
    for _turn in range(4):  # the layout settles, and the views agree on their region
        app.processEvents()
    if widget.size() != QSize(*size):
        message = _("The window needs a size of at least {width}x{height}.")
        raise ValueError(message.format(width=widget.minimumWidth(), height=widget.minimumHeight()))
    for surface in [widget, *widget.findChildren(SurfaceView)]:
        if isinstance(surface, SurfaceView):
            surface.sharpen()
    saved = widget.grab().save(str(path), "PNG")
    widget.close()
    if not saved:
        raise ValueError(_("“{path}” could not be written.").format(path=path))


def _report_unless_about_offscreen(_kind: object, _context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
