"""The editor's sections, from top to bottom."""

import math
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gaussviz.controllers import covariance
from gaussviz.controllers.data import set_standardised, spread_ratio
from gaussviz.controllers.drafts import explain_draft
from gaussviz.controllers.problems import Offer, Problem
from gaussviz.editor.matrix import MatrixGrid
from gaussviz.editor.sliders import SliderRows
from gaussviz.editor.steps import slider_end, step_for
from gaussviz.maths.spectrum import determinant, direction, standardise
from gaussviz.model.document import Document, FormKind, MatrixKind, Structure
from gaussviz.model.projection import has_columns, listed_variables, shown
from gaussviz.text.formatting import UNDEFINED, indexed, number, point
from gaussviz.text.i18n import _, ngettext
from gaussviz.widgets.controls import STRETCH, Readout, Segmented, column, label, row
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider
from gaussviz.widgets.theme import HUGE, SMALL

_CENTRE = Qt.AlignmentFlag.AlignHCenter


class Section(Panel):
    """It has its own messages, and explains a draft that was made in one of its forms."""

    forms: tuple[FormKind, ...] = ()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.bar = MessageBar(session, f"{name}-message")

    def refresh(self, document: Document) -> None:
        self.bar.set_standing(explain_draft(document) if document.component.form.kind in self.forms else None)


class MeanSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "mean")
        self.fields = []
        for index in listed_variables(session.document):
            title = _("Mean {symbol}").format(symbol=indexed("μ", index))
            setter = partial(covariance.set_mean_entry, index=index)
            quantity = Quantity(f"mean-{index + 1}", title, setter, partial(self._step, index))
            self.fields.append(NumberField(session, quantity, self.bar))
        heading, px = label(_("Mean  μ"), "heading"), self.theme.px
        heading.setMinimumWidth(px(64))
        fields = row(px(5), *self.fields)
        entry = row(px(5), heading, fields) if len(self.fields) <= 2 else column(px(4), heading, fields)
        self.setLayout(column(px(4), entry, self.bar))

    def refresh(self, document: Document) -> None:
        gaussian = document.component.gaussian
        for field, index in zip(self.fields, listed_variables(document), strict=True):
            value, variance = float(gaussian.mean[index]), gaussian.cov[index, index]
            # Far from 0, four digits would not place it within its own spread.
            needed = (
                math.ceil(math.log10(abs(value)) - math.log10(variance) / 2) + 1 if value and variance else 0
            )
            field.show_value(value, min(max(needed, 4), 15))

    @staticmethod
    def _step(index: int, document: Document) -> float:
        return step_for(
            2 * float(np.sqrt(document.component.gaussian.cov[index, index])), document.view.half[0]
        )


class CovarianceSection(Section):
    forms = ("covariance",)

    def __init__(self, session: Session, tools: list[QWidget]) -> None:
        super().__init__(session, "covariance")
        self._status = Readout(self.theme, "status", align=_CENTRE)
        header = row(
            0,
            label(_("Covariance  Σ") if session.document.dim > 1 else _("Variance  σ²"), "heading"),
            STRETCH,
            *tools,
        )
        grid = MatrixGrid(session, "covariance", self.bar, HUGE - 1)
        layout = column(self.theme.px(4), header, grid, self._status, self.bar)
        if len(listed_variables(session.document)) < (dim := session.document.dim):
            words = label(
                _("The block of the two variables shown. The determinant is of all {count}.").format(
                    count=dim
                ),
                "caption",
            )
            words.setWordWrap(True)
            layout.insertWidget(2, words)
        self.setLayout(layout)

    def refresh(self, document: Document) -> None:
        super().refresh(document)
        component = document.component
        gaussian, matrix = component.gaussian, component.matrix
        if document.dim == 1:
            self._status.set_text("✗ " + _("Not a variance") if component.draft else "", "error")
        elif component.draft:
            value = number(determinant(matrix, standardise(matrix))) if component.draft.cells else UNDEFINED
            self._status.set_text("✗ " + _("Not a covariance") + f"   |Σ| = {value}", "error")
        elif gaussian.rank < gaussian.dim:
            self._status.set_text(
                _("Singular, of rank {rank}").format(rank=gaussian.rank) + "   |Σ| = 0", "text"
            )
        else:
            self._status.set_text(
                "✓ " + _("Positive definite") + f"   |Σ| = {number(gaussian.determinant)}", "good"
            )


class SpreadsSection(Section):
    forms = ("spreads",)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "spreads")
        layout = column(self.theme.px(4), SliderRows(session, "spreads", self.bar), self.bar)
        if session.document.dim > 2:
            first, second = shown(session.document).names
            caption = _("σ, ρ, λ, θ and u are of {first} and {second} alone.").format(
                first=first, second=second
            )
            words = label(
                _("σ, ρ, λ, θ and u are of the two variables shown.")
                if has_columns(session.document)
                else caption,
                "caption",
            )
            words.setWordWrap(True)
            layout.insertWidget(0, words)
        self.setLayout(layout)


class SpreadSection(Section):
    """In one dimension, where σ is the Cholesky factor."""

    forms = ("precision", "cholesky")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "spread")
        setter, px = partial(covariance.set_cell, kind="cholesky", row=0, column=0), self.theme.px
        title = _("Standard deviation {symbol}").format(symbol="σ")
        std = Quantity(
            "std-1", title, setter, lambda document: step_for(shown(document).stds[0]), (0.0, math.inf)
        )
        self._slider, self._field = Slider(session, std, "first"), NumberField(session, std, self.bar)
        self._field.setFixedWidth(px(68))
        precision = row(
            px(6), label(_("Precision") + "  1/σ²", "heading"), MatrixGrid(session, "precision", self.bar)
        )
        self.setLayout(
            column(px(12), row(px(6), label("σ", "first"), self._slider, self._field), precision, self.bar)
        )

    def refresh(self, document: Document) -> None:
        super().refresh(document)
        std = float(covariance.numbers_of(document, "cholesky")[0, 0])
        if not self.session.dragging:
            self._slider.high = slider_end(self._slider.high, std)
        self._slider.show_value(std)
        self._field.show_value(std)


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
        self._units = MessageBar(session, "units-message")
        self._units.setProperty("hint", True)
        self._standardise = Problem(
            _("The standard deviations differ more than tenfold, and eigenvectors depend on the units."),
            (Offer(_("Standardise"), partial(set_standardised, on=True)),),
        )
        self.setLayout(
            column(px(6), self._units, self._tabs, self._pages, self.bar, column(0, *self._vectors))
        )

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
        self._units.set_standing(self._standardise if spread_ratio(document) > 10 else None)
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
        self._count = Readout(self.theme, "free-parameters", size=SMALL, align=_CENTRE)
        self.setLayout(column(self.theme.px(4), self._choice, self._count, self.bar))

    def refresh(self, document: Document) -> None:
        self._choice.set_choice(document.component.structure)
        count = covariance.free_parameters(document.component.structure, document.dim)
        self._count.set_text(
            ngettext("{count} free parameter in Σ", "{count} free parameters in Σ", count).format(count=count)
        )

    def _choose(self, structure: Structure) -> None:
        self.bar.attempt(partial(covariance.set_structure, structure=structure))
        self.refresh(self.session.document)
