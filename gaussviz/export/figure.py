"""Views of their own, off screen and without handles, that paint onto any device."""

from dataclasses import replace
from typing import cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gaussviz.controllers.projecting import slots_of
from gaussviz.export.request import Request
from gaussviz.model.derived import derived
from gaussviz.model.document import Document
from gaussviz.model.view import ViewId
from gaussviz.text.i18n import _
from gaussviz.topics import active_topic
from gaussviz.topics.slots import make_view
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import theme_for

# A figure is laid out at about this size and then scaled, so its text keeps its proportion.
_VIEW_SIZE, _PLOT_SIZE = (500, 420), (400, 240)
_SMALLEST_SCALE = 0.75
_VECTOR_DENSITY = 3.0  # samples per pixel in the shading of a vector file


class Figure:
    def __init__(self, document: Document, request: Request, hindered_too: bool = False) -> None:
        """With `hindered_too`, a topic that has no plot just now gives its reason in the picture."""
        topic = active_topic(document)
        if (
            not hindered_too
            and (request.subject == "topic" or request.format == "gif")
            and (obstacle := topic.obstacle(document))
        ):
            raise ValueError(obstacle)
        if request.format == "gif" and topic.animation is None:
            raise ValueError(_("This topic has no animation."))
        # Whatever its shape, it shows at least what the window does.
        self._session = Session(
            document.amended("view", half=document.view.region.half) if document.dim > 1 else document
        )
        self._session.theme = theme_for(request.dark)
        names = slots_of(document) if request.subject == "both" else (cast(ViewId, request.subject),)
        self._views = [make_view(self._session, name) for name in names]
        self._request = request
        width, height = request.size[0] / len(self._views), request.size[1]
        natural = _PLOT_SIZE if request.subject == "topic" else _VIEW_SIZE
        self._scale = max(min(width / natural[0], height / natural[1]), _SMALLEST_SCALE)
        density = self._scale if request.format in ("png", "gif") else max(self._scale, _VECTOR_DENSITY)
        for view in self._views:
            view.prepare_for_export(density)
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.resize(int(width / self._scale), int(height / self._scale))
            view.show()
        self.show(self._session.document)

    def show(self, document: Document) -> None:
        self._session.store.preview(replace(document, view=self._session.document.view))
        with derived.waiting():
            for _round in range(2):  # the second lets the surface follow the plane view's shape
                self._session.changed.emit()

    def paint(self, painter: QPainter) -> None:
        if not self._request.transparent:
            painter.fillRect(QRect(0, 0, *self._request.size), QColor(self._session.theme.card))
        painter.scale(self._scale, self._scale)
        for view in self._views:
            view.render(painter, QRectF(view.rect()), view.rect())
            painter.translate(view.width(), 0)

    def close(self) -> None:
        for view in self._views:
            view.hide()
            view.deleteLater()
        self._session.deleteLater()
