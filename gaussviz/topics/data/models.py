"""The comparison of covariance models, as a table whose rows can be chosen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from gaussviz.controllers import data
from gaussviz.maths.fitting import Fit, FitStructure, structures_for
from gaussviz.model.derived import PENDING, Pending, derived
from gaussviz.model.document import Document
from gaussviz.model.rows import selected_rows
from gaussviz.text.formatting import figure
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Obstacle
from gaussviz.widgets.controls import STRETCH, Readout, button, column
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import SMALL

_RIGHT = Qt.AlignmentFlag.AlignRight


def fits_of(document: Document) -> dict[FitStructure, Fit | Pending]:
    """Of the models that the dimension can identify."""
    rows, factors = selected_rows(document), document.data.factors
    return {
        model: derived(
            data.fit_of, rows, model, factors, 0, slow=model == "factor" and document.dim > 6, kind=model
        )
        for model in structures_for(document.dim)
    }


class ModelTable(Panel):
    def __init__(self, session: Session, obstacle: Obstacle) -> None:
        super().__init__(session)
        self._obstacle, self._bar, grid = obstacle, MessageBar(session, "models-message"), QGridLayout()
        grid.setSpacing(0)
        for place, title in enumerate((_("Parameters"), _("Log-likelihood"), "BIC"), 1):
            heading = Readout(self.theme, "", size=SMALL, align=_RIGHT)
            heading.set_text(title)
            grid.addWidget(heading, 0, place)
            grid.setColumnStretch(place, 3 if place == 1 else 4)
        self._rows = {}
        for line, (model, title) in enumerate(data.MODELS.items(), 1):
            choose = button(f"{line}. {_(title)}", f"model-{model}", partial(self._choose, model))
            choose.setCheckable(True)
            choose.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            cells = [
                Readout(self.theme, f"{model}-{name}", "text", align=_RIGHT)
                for name in ("parameters", "likelihood", "bic")
            ]
            for place, widget in enumerate((choose, *cells)):
                grid.addWidget(widget, line, place)
            self._rows[model] = choose, cells
        self.setLayout(column(0, grid, self._bar, STRETCH))

    def depends(self, document: Document) -> object:
        return document.data, document.component.colour, document.view.hidden

    def refresh(self, document: Document) -> None:
        fits = {} if self._obstacle(document) else fits_of(document)
        lowest = min(
            (fit.bic for fit in fits.values() if fit is not PENDING and fit.bic is not None), default=None
        )
        for model, (choose, cells) in self._rows.items():
            fit = fits.get(model)
            for widget in (choose, *cells):
                widget.setVisible(fit is not None)
            choose.setChecked(model == document.data.model)
            if fit is PENDING or fit is None or "results" in document.view.hidden:
                texts, best = ["…" if fit is PENDING else "?"] * 3, False
            else:
                best = fit.bic is not None and fit.bic == lowest
                texts = [
                    str(fit.parameters) + f" (q = {fit.factors})" * bool(fit.factors),
                    figure(fit.log_likelihood),
                    "✓ " * best + figure(fit.bic),
                ]
            for cell, text in zip(cells, texts, strict=True):
                cell.set_text(text, "good" if best else "text")

    def _choose(self, model: FitStructure) -> None:
        self._bar.attempt_fit(partial(data.choose, model=model))
        self.refresh(self.session.document)
