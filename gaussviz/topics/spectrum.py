"""The Spectrum topic: the variance that each eigenvalue explains, and Σ with only q factors."""

from operator import attrgetter
from typing import cast

import numpy as np
from PySide6.QtWidgets import QLayout

from gaussviz.controllers import simplifying
from gaussviz.controllers.data import set_standardised, spread_ratio
from gaussviz.editor.sections import parameter_counts
from gaussviz.maths.arrays import Array
from gaussviz.maths.blocks import scaled_by
from gaussviz.maths.fitting import divergence
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import ellipse_in, on_ellipse
from gaussviz.maths.rounding import round_step
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.marks import Busy, Contour, Curve, Handle, Ink, Label, Mark, Matrix, Note, dragging
from gaussviz.model.projection import shown, shown_instead
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.derivation import Line, current_matrices
from gaussviz.topics.common.limits import chance
from gaussviz.topics.common.plot import Picture, bar, between, graph
from gaussviz.views.common import share_in
from gaussviz.widgets.controls import STRETCH, column, label, row, wrapping
from gaussviz.widgets.quantity import Quantity


def spectrum_controls(controls: Controls) -> QLayout:
    title, px = _("Number of factors"), controls.px
    typed = Quantity("spectrum-factors", title, simplifying.set_factors, lambda _: 1, (1, 99), whole=True)
    dragged = Quantity("spectrum-factors", title, simplifying.drag_factors, lambda _: 1)
    slider = controls.slider(dragged, simplifying.factors_of, lambda document: (1, max(document.dim - 1, 2)))
    field = controls.field(typed, simplifying.factors_of, 52)
    words = wrapping("", "spectrum-counts")
    controls.follow(
        words,
        lambda document: words.setText(
            _("Parameters in Σ: {counts}").format(counts=parameter_counts(document))
        ),
    )
    standardise = controls.fitting_switch(
        "standardise", _("Standardise"), attrgetter("data.standardised"), set_standardised
    )
    return column(
        px(3),
        row(px(4), label("q", "caption"), slider, field, controls.play(_("Vary q"))),
        controls.readout("explained", _explained, "cut", strong=True),
        words,
        STRETCH,
        row(0, controls.enabled(standardise, attrgetter("data.table")), STRETCH, controls.show_large()),
    )


def _explained(document: Document) -> str:
    message = _("{count} of {total} eigenvalues explain {share}")
    return message.format(
        count=simplifying.factors_of(document),
        total=document.dim,
        share=chance(simplifying.explained(document)),
    )


def spectrum_overlay(document: Document) -> list[Mark]:
    if simplifying.obstacle(document):
        return []
    forms = {
        "PPCA": ("cut", simplifying.as_ppca(document)),
        _("factor"): ("third", simplifying.as_factors(document)),
    }
    marks: list[Mark] = [Busy(has_ellipses=True), Contour(2.0, "gaussian", "bold")]
    own = shown(document).gaussian
    share = share_in(float(own.probability(2.0)), own.rank)
    for name, (ink, form) in forms.items():
        if isinstance(form, Gaussian):
            picture = shown_instead(document, form)
            points = ellipse_in(document.view.region, picture.gaussian.mean, 2 * picture.semi_axes)
            places = on_ellipse(
                picture.gaussian.mean,
                2 * picture.semi_axes,
                np.radians([90, 45, 135]) * (1 if ink == "cut" else -1),
            )
            marks += [
                Curve(points, cast(Ink, ink), lies="floor"),
                Label(name, places, cast(Ink, ink), strong=True),
            ]
    return [
        *marks,
        Note(_("Σ and its simpler forms at r = 2: {share}").format(share=share)),
        *current_matrices(document, spectrum_lines(document)),
    ]


def spectrum_picture(document: Document) -> Picture:
    shares, factors = 100 * simplifying.shares(document), simplifying.factors_of(document)
    places = np.arange(1.0, len(shares) + 1)
    total = graph(places, np.minimum(shares.cumsum(), 100))
    marks: list[Mark] = [
        bar(place, share, "cut" if place <= factors else "muted")
        for place, share in zip(places, shares, strict=True)
    ]
    drag = dragging(lambda document, point, _reach: simplifying.drag_factors(document, float(point[0])))
    marks += [
        Curve(total, "gaussian"),
        Handle("factors", _("Number of factors"), total[factors - 1], "cut", drag, total),
        Label(_("running total"), total[::-1] - (0, 12), "gaussian"),
    ]
    stride = int(round_step(max(len(shares) / 7, 1)))
    ticks = tuple((place, str(place)) for place in range(stride, len(shares) + 1, stride))
    return Picture(
        between((0.4, len(shares) + 0.6), (0, 105)), marks, ("i", _("% of the variance in λᵢ")), ticks
    )


def spectrum_lines(document: Document) -> list[Line]:
    gaussian, factors = document.component.gaussian, simplifying.factors_of(document)
    ppca, factor = simplifying.as_ppca(document), simplifying.as_factors(document)
    forms = {"PPCA": ppca} | ({_("factor"): factor} if isinstance(factor, Gaussian) else {})

    def heat_map(title: str, cells: Array) -> Matrix:
        cells = np.where(np.abs(cells) < 1e-6 * np.sqrt(np.outer(*[gaussian.cov.diagonal()] * 2)), 0.0, cells)
        return Matrix(title, cells, scaled_by(cells, gaussian.cov.diagonal()), names=document.names)

    if factor is PENDING:
        words = _("Working…")
    elif factor is None:
        words = _("Factor analysis cannot identify {count} factors in {dim} variables.").format(
            count=factors, dim=document.dim
        )
    elif spread_ratio(document) > 10:
        words = _("The standard deviations differ more than tenfold, and eigenvectors depend on the units.")
    else:
        words = _("PPCA has one noise level, factor analysis one per variable.")
    lost = " · ".join(f"{name} {number(divergence(gaussian, form), 3)}" for name, form in forms.items())
    values = gaussian.eigenvalues
    return [
        Line(
            _("Σ, and its forms with q = {count}").format(count=factors),
            (),
            (),
            words,
            terms=(heat_map("Σ", gaussian.cov), *(heat_map(name, form.cov) for name, form in forms.items())),
        ),
        Line(
            _("What each form misses"),
            (),
            (),
            _("Log-likelihood lost per point (KL divergence): {values}").format(values=lost),
            terms=tuple(heat_map(f"Σ − {name}", gaussian.cov - form.cov) for name, form in forms.items()),
        ),
        Line(
            _("The variance explained"),
            (
                r"\frac{\lambda_1 + \cdots + \lambda_q}{\mathrm{tr} \, \Sigma}",
                r"= \frac{<cut>}{<text>}",
                "= <cut>",
                r"\sigma^2 = <muted>",
            ),
            (
                values[:factors].sum(),
                values.sum(),
                chance(simplifying.explained(document)),
                values[factors:].mean(),
            ),
            _("PPCA keeps the first q eigenvalues, and replaces the others by their average σ²."),
        ),
    ]
