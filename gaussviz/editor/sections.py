"""The editor's sections, from top to bottom."""

import math
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gaussviz.controllers import covariance, simplifying
from gaussviz.controllers.data import MODELS, set_standardised, spread_ratio
from gaussviz.controllers.drafts import explain_draft
from gaussviz.controllers.problems import Offer, Problem
from gaussviz.editor.matrix import MatrixGrid
from gaussviz.editor.sliders import SliderRows, StdRow
from gaussviz.editor.steps import step_for
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.spectrum import determinant, direction, standardise
from gaussviz.model.document import Document, FormKind, MatrixKind, Structure
from gaussviz.model.projection import shown
from gaussviz.text.formatting import UNDEFINED, indexed, number, point
from gaussviz.text.i18n import _, ngettext
from gaussviz.widgets.controls import (
    STRETCH,
    Readout,
    Segmented,
    column,
    hide_quietly,
    holding,
    label,
    row,
    wrapping,
)
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import HUGE, SMALL, Theme

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_MEANS_IN_A_ROW = 4


class Section(Panel):
    """It has its own messages, and explains a draft that was made in one of its forms."""

    forms: tuple[FormKind, ...] = ()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.setAutoFillBackground(True)  # opaque, so Qt does not repaint the card behind each number
        self.bar = MessageBar(session, f"{name}-message")

    def refresh(self, document: Document) -> None:
        self.bar.set_standing(explain_draft(document) if document.component.form.kind in self.forms else None)


class MeanSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "mean")
        self.fields, grid, px = [], QGridLayout(), self.theme.px
        grid.setSpacing(px(4))
        for index in range(session.document.dim):
            title = _("Mean {symbol}").format(symbol=indexed("μ", index))
            setter = partial(covariance.set_mean_entry, index=index)
            quantity = Quantity(f"mean-{index + 1}", title, setter, partial(mean_step, index))
            self.fields.append(NumberField(session, quantity, self.bar))
            self.fields[-1].setMinimumWidth(px(40))
            grid.addWidget(self.fields[-1], *divmod(index, _MEANS_IN_A_ROW))
        heading = label(_("Mean  μ"), "heading")
        heading.setMinimumWidth(px(64))
        entry = row(px(5), heading, grid) if len(self.fields) <= 2 else column(px(4), heading, grid)
        self.setLayout(column(px(4), entry, self.bar))

    def refresh(self, document: Document) -> None:
        for index, field in enumerate(self.fields):
            show_mean(field, document.component.gaussian, index)


def show_mean(field: NumberField, gaussian: Gaussian, index: int) -> None:
    """Far from 0, four digits would not place it within its own spread."""
    value, variance = float(gaussian.mean[index]), gaussian.cov[index, index]
    needed = math.ceil(math.log10(abs(value)) - math.log10(variance) / 2) + 1 if value and variance else 0
    field.show_value(value, min(max(needed, 4), 15))


def mean_step(index: int, document: Document) -> float:
    return step_for(2 * float(np.sqrt(document.component.gaussian.cov[index, index])), document.view.half[0])


class Status(Readout):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "status", align=_CENTRE)

    def show_for(self, document: Document) -> None:
        component = document.component
        gaussian, matrix = component.gaussian, component.matrix
        if document.dim == 1:
            self.set_text("✗ " + _("Not a variance") if component.draft else "", "error")
        elif component.draft:
            value = number(determinant(matrix, standardise(matrix))) if component.draft.cells else UNDEFINED
            self.set_text("✗ " + _("Not a covariance") + f"   |Σ| = {value}", "error")
        elif gaussian.rank < gaussian.dim:
            self.set_text(_("Singular, of rank {rank}").format(rank=gaussian.rank) + "   |Σ| = 0", "text")
        else:
            self.set_text("✓ " + _("Positive definite") + f"   |Σ| = {number(gaussian.determinant)}", "good")


class CovarianceSection(Section):
    forms = ("covariance",)

    def __init__(self, session: Session, tools: list[QWidget]) -> None:
        super().__init__(session, "covariance")
        self._status = Status(self.theme)
        title = _("Covariance  Σ") if session.document.dim > 1 else _("Variance  σ²")
        grid = MatrixGrid(session, "covariance", self.bar, HUGE - 1)
        header = row(0, label(title, "heading"), STRETCH, *tools)
        self.setLayout(column(self.theme.px(4), header, grid, self._status, self.bar))

    def refresh(self, document: Document) -> None:
        super().refresh(document)
        self._status.show_for(document)


class SpreadsSection(Section):
    forms = ("spreads",)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "spreads")
        self.setLayout(column(self.theme.px(4), SliderRows(session, "spreads", self.bar), self.bar))


class PairSection(Section):
    """With three or more variables: the two that are shown, unless those are components."""

    forms = ("spreads", "axes")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "pair")
        spreads = wrapping(
            _("The two variables alone, whatever is held. Changing σ keeps every correlation.")
        )
        axes = wrapping(_("The axes of the picture. Changing them maps the two variables linearly."))
        rows = SliderRows(session, "spreads", self.bar), SliderRows(session, "axes", self.bar)
        self._body = holding(column(self.theme.px(4), spreads, rows[0], axes, rows[1]))
        self.setLayout(column(self.theme.px(4), self._body, self.bar))

    def refresh(self, document: Document) -> None:
        super().refresh(document)
        self._body.show() if shown(document).has_handles else hide_quietly(self._body)


class UnitsSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "units")
        self.bar.setProperty("hint", True)
        self._standardise = Problem(
            _("The standard deviations differ more than tenfold, and eigenvectors depend on the units."),
            (Offer(_("Standardise"), partial(set_standardised, on=True)),),
        )
        self.setLayout(column(0, self.bar))

    def depends(self, document: Document) -> object:
        return document.data

    def refresh(self, document: Document) -> None:
        self.bar.set_standing(self._standardise if spread_ratio(document) > 10 else None)


class SpreadSection(Section):
    forms = ("precision", "cholesky")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "spread")
        px, title = self.theme.px, label(_("Precision") + "  1/σ²", "heading")
        precision = row(px(6), title, MatrixGrid(session, "precision", self.bar))
        self.setLayout(column(px(12), StdRow(session, self.bar), precision, self.bar))


class MatrixPage(Panel):
    def __init__(self, session: Session, kind: MatrixKind, bar: MessageBar) -> None:
        super().__init__(session)
        self._kind, self._caption = kind, Readout(self.theme, f"{kind}-caption", size=SMALL, align=_CENTRE)
        self.setLayout(column(0, MatrixGrid(session, kind, bar), self._caption, STRETCH))

    def refresh(self, document: Document) -> None:
        component = document.component
        if self._kind == "cholesky":
            self._caption.set_text(
                _("This matrix has no such factor.") if component.draft else _("L, with Σ = L Lᵀ")
            )
        else:
            singular = not component.draft and component.gaussian.rank < document.dim
            self._caption.set_text(
                _("Σ is singular: it has no inverse.") if singular else _("Σ⁻¹, the inverse of Σ")
            )


class FormsSection(Section):
    forms = ("axes", "precision", "cholesky")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "forms")
        theme, px = self.theme, self.theme.px
        titles: dict[Literal["axes", "precision", "cholesky"], str]
        titles = {"axes": _("Axes"), "precision": _("Precision"), "cholesky": _("Cholesky")}
        self._tabs = Segmented(
            theme, titles, lambda form: session.look(lambda view: replace(view, form=form))
        )
        self._pages = Pages(session, lambda document: document.view.form, self._page)
        self._pages.setMinimumHeight(px(90))  # so that the tabs below do not move
        self._vectors = [Readout(theme, "u1", "first", SMALL), Readout(theme, "u2", "second", SMALL)]
        self.setLayout(column(px(6), self._tabs, self._pages, self.bar, column(0, *self._vectors)))

    def _page(self, kind: Literal["axes", "precision", "cholesky"]) -> QWidget:
        return (
            SliderRows(self.session, kind, self.bar)
            if kind == "axes"
            else MatrixPage(self.session, kind, self.bar)
        )

    def depends(self, document: Document) -> object:
        return super().depends(document), document.view.form

    def refresh(self, document: Document) -> None:
        super().refresh(document)
        component, picture = document.component, shown(document)
        self._tabs.set_choice(document.view.form)
        heading = picture.draft_axes[2] if picture.draft_axes else picture.heading
        for axis, readout in enumerate(self._vectors):
            text = f"{indexed('u', axis)} = {point(direction(heading + 90 * axis))}"
            any_direction = picture.circular and not component.draft
            readout.set_text(
                _("{vector}, or any other").format(vector=text) if any_direction and not axis else text
            )


class StructureSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "structure")
        titles: dict[Structure, str] = {
            "full": _("Full"),
            "diagonal": _("Diagonal"),
            "isotropic": _("Isotropic"),
        }
        self._choice = Segmented(self.theme, titles, self._choose)
        self._others = wrapping("", "parameter-counts")
        self._others.setAlignment(_CENTRE)
        self._count = Readout(self.theme, "free-parameters", size=SMALL, align=_CENTRE)
        self.setLayout(column(self.theme.px(4), self._choice, self._count, self._others, self.bar))
        self._others.setVisible(session.document.dim > 2)

    def depends(self, document: Document) -> object:
        return document.component.structure, document.spectrum

    def refresh(self, document: Document) -> None:
        self._choice.set_choice(document.component.structure)
        counts = simplifying.parameters(document)
        count = counts[document.component.structure]
        self._others.setText(parameter_counts(document))
        self._count.set_text(
            ngettext("{count} free parameter in Σ", "{count} free parameters in Σ", count).format(count=count)
        )

    def _choose(self, structure: Structure) -> None:
        self.bar.attempt(partial(covariance.set_structure, structure=structure))
        self.refresh(self.session.document)


def parameter_counts(document: Document) -> str:
    names = {**{key: _(title) for key, title in MODELS.items()}, "full": "p(p + 1)/2 ="}
    factors = f" (q = {simplifying.factors_of(document)})"
    counts = (
        f"{names[key]} {count}" + factors * (key in ("ppca", "factor"))
        for key, count in simplifying.parameters(document).items()
    )
    return "\u00a0· ".join(each.replace(" ", "\u00a0") for each in counts)
