"""The whole window as a picture, for `gaussviz render`."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QPainter, QPicture
from PySide6.QtWidgets import QApplication

from gaussviz.export.job import still
from gaussviz.export.request import Request
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.session import Session
from gaussviz.window.main_window import MainWindow

_VECTOR_DENSITY = 3.0


def window_bytes(document: Document, request: Request) -> bytes:
    window = MainWindow(Session(document))
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.lay_out(QSize(*request.size), request.presenting)
    window.resize(*request.size)
    window.show()
    QApplication.processEvents()
    for formula in filter(Formula.isVisible, window.findChildren(Formula)):
        formula.complete()
        formula.as_vectors = request.format != "png"
    for view in window.findChildren(Canvas):
        view.prepare_for_export(1.0 if request.format == "png" else _VECTOR_DENSITY, handles=True)
    for _turn in range(4):  # the layout settles, and the views agree on their region
        QApplication.processEvents()
    if window.size() != QSize(*request.size):
        message = _("The window needs a size of at least {width}x{height}.")
        raise ValueError(message.format(width=window.minimumWidth(), height=window.minimumHeight()))

    def paint(painter: QPainter) -> None:
        if request.format != "pdf":
            window.render(painter, QPoint())
            return
        recording = QPicture()  # Qt would draw widgets on a PDF page as one bitmap
        with QPainter(recording) as recorder:
            window.render(recorder, QPoint())
        painter.drawPicture(0, 0, recording)

    content = still(paint, request)()
    window.hide()
    return content
