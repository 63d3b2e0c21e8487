"""Σ and its main sliders, large enough for the back row."""

from PySide6.QtWidgets import QWidget

from gaussviz.controllers import entries
from gaussviz.editor.entry import ChosenEntry
from gaussviz.editor.matrix import MatrixGrid
from gaussviz.editor.shown import HeldRows
from gaussviz.editor.sliders import SliderRows, StdRow
from gaussviz.model.document import Document
from gaussviz.model.lens import short_name
from gaussviz.text.formatting import number, point
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, Readout, column
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import HUGE, LARGE


class LargeNumbers(Panel):
    """For one number of dimensions."""

    def __init__(self, session: Session, bar: MessageBar) -> None:
        super().__init__(session)
        px, dim = self.theme.px, session.document.dim
        self._title = Readout(self.theme, "large-title", "text", LARGE, strong=True)
        self._mean = Readout(self.theme, "large-mean", "text", LARGE)
        self._status = Readout(self.theme, "status", "text", LARGE)
        parts: list[QWidget]
        if dim > 2:
            parts = [ChosenEntry(session, bar, HUGE), HeldRows(session, bar, most=2)]
        else:
            sliders = SliderRows(session, "spreads", bar, HUGE) if dim == 2 else StdRow(session, bar, HUGE)
            parts = [MatrixGrid(session, "covariance", bar, HUGE), self._status, sliders, self._mean]
        self.setLayout(column(px(3), self._title, *parts, STRETCH))

    def depends(self, document: Document) -> object:
        return document.component, document.view.reading, len(document.components)

    def refresh(self, document: Document) -> None:
        component, gaussian = document.component, document.component.gaussian
        title = _(entries.READINGS[document.view.reading if document.dim > 2 else "covariance"])
        title = _("Variance  σ²") if document.dim == 1 else title
        several = len(document.components) > 1
        self._title.set_text(
            f"{short_name(component.name, 9)}: " * several + title, component.colour if several else "text"
        )
        self._mean.set_text("μ = " + (point(gaussian.mean) if document.dim > 1 else number(gaussian.mean[0])))
        if component.draft:
            self._status.set_text(
                "✗ " + (_("Not a covariance") if document.dim > 1 else _("Not a variance")), "error"
            )
        else:
            self._status.set_text(f"|Σ| = {number(gaussian.determinant)}" * (document.dim > 1), "text")
