"""The matrices view: those of the topic's current line, or else Σ and its inverse, as large as they fit."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF

from gaussviz.controllers import entries
from gaussviz.model.document import Document
from gaussviz.model.marks import Matrices, Matrix, Note, Overlay
from gaussviz.model.view import Reading, View
from gaussviz.text.i18n import _
from gaussviz.views import descriptions
from gaussviz.views.canvas import Canvas
from gaussviz.views.common import first_of
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.matrices import (
    Arrangement,
    draw_names,
    draw_terms,
    fitted_terms,
    without_numbers,
)
from gaussviz.widgets.session import Session


class MatricesView(Canvas):
    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        self.placed = Arrangement()
        super().__init__(session, "matrices", _("Matrices"))

    def depends(self, document: Document) -> object:
        return document.amended("view", orbit=View.orbit, cell=(0, 0))

    def summary(self, document: Document) -> str:
        return descriptions.of_terms(tuple(term for term, _box in self.placed))

    def draw(self, pencil: Pencil) -> Labels:
        document, painter = self.session.document, pencil.painter
        subject = first_of(self._overlay(document), Matrices) or _usual(document)
        labels = Labels(pencil, QRectF(self.rect()))
        labels.notes([Note(subject.words)])
        top = labels.placed[0][1].bottom() + self.theme.px(4)
        names = next((each.names for each in subject.terms if isinstance(each, Matrix)), ())
        widest = QFontMetricsF(self.theme.font()).horizontalAdvance(max(names, key=len, default=""))
        left = (
            min(widest + self.theme.px(10), self.width() / 5)
            if len(names) <= (8 if self.theme.presenting else 20)
            else self.theme.px(10)
        )
        room = QSizeF(self.width() - left - self.theme.px(10), self.height() - top - self.theme.px(6))
        terms = (
            without_numbers(subject.terms)
            if {"matrix", "results"} & set(document.view.hidden)
            else subject.terms
        )
        theme, self.placed, height = fitted_terms(terms, self.theme, room, 1.7)
        painter.save()
        painter.translate(round(left), round(top + max(room.height() - height, 0) / 2))
        draw_terms(painter, theme, self.placed, document.component.colour)
        for index, (term, box) in enumerate(self.placed):
            starts_row = index == 0 or self.placed[index - 1][1].left() >= box.left()
            if isinstance(term, Matrix) and term.names and starts_row:
                draw_names(painter, self.theme, list(term.names), box, box.left() + left)
        painter.restore()
        return labels


def _usual(document: Document) -> Matrices:
    readings: tuple[Reading, Reading] = ("covariance", "precision")
    if document.view.reading in ("correlation", "partial"):
        readings = "correlation", "partial"
    terms = tuple(entries.matrix_as(document, each) for each in readings)
    if np.isnan(terms[1].cells).all():
        return Matrices(terms[:1], _("Σ is singular: it has no inverse."))
    if document.component.draft:
        return Matrices(terms[:1], _("This is not a covariance matrix."))
    return Matrices(
        terms, _("Blue is positive, and red negative. A ringed 0: independent, given all the others.")
    )
