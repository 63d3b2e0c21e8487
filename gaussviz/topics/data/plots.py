"""The Data topic's small plots."""

import math

import numpy as np

from gaussviz.controllers import data, diagnosis
from gaussviz.maths.geometry import clipped, segment_in
from gaussviz.maths.moments import log_likelihood
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.marks import Cloud, Curve, Dot, Label, Mark
from gaussviz.model.rows import selected_rows
from gaussviz.text.i18n import _
from gaussviz.topics.common.plot import UP, Picture, bar, between, graph, roomy, waiting
from gaussviz.topics.data.models import fits_of
from gaussviz.topics.data.overlay import REGIONS, radii_of

_SCALES = np.geomspace(0.4, 3, 40)


def data_picture(document: Document) -> Picture:
    return {"outliers": _quantiles, "regions": _radii, "models": _bic}.get(document.data.part, _likelihood)(
        document
    )


def _likelihood(document: Document) -> Picture:
    """As the Gaussian is made wider or narrower: per row, and from the best fit."""
    rows, gaussian = selected_rows(document), document.component.gaussian
    own, best = log_likelihood(gaussian, rows.moments), data.best_fit(document).log_likelihood
    if own is None or best is None or document.component.draft:
        return waiting(_("No likelihood"))
    mean_square = 2 * (float(gaussian.logpdf(gaussian.mean)) - own / rows.count)
    gap = (own - best) / rows.count
    gaps = gap - document.dim * np.log(_SCALES) - mean_square / 2 * (_SCALES**-2 - 1)
    low = roomy(min(1.3 * gap, -0.4 * document.dim), 0)[0]
    region, place = between((0, 3), (low, -low / 4)), np.array([1.0, gap])
    marks: list[Mark] = [
        Curve(np.array([[0.0, 0.0], [3.0, 0.0]]), "good", "dashed"),
        Curve(clipped(region, graph(_SCALES, gaps)), "gaussian"),
        Dot(place, "gaussian"),
        Label(_("best"), np.array([[2.6, 0.0]]), "good", UP),
    ]
    return Picture(region, marks, ("×σ", _("ℓ per row, from the best")))


def _quantiles(document: Document) -> Picture:
    if (found := diagnosis.diagnosis(document)) is PENDING:
        return waiting()
    points, cut_off = (
        found.quantiles[np.isfinite(found.quantiles[:, 1])],
        found.cut_off(document.data.outlier_level),
    )
    reach = roomy(0, found.quantiles[-1, 0])
    region = between(reach, roomy(0, max(points[:, 1].max(initial=0), reach[1] / 1.1, cut_off)))
    marks: list[Mark] = [
        Curve(segment_in(region, np.zeros(2), np.ones(2)), "gaussian"),
        Curve(graph(np.array(reach), np.full(2, cut_off)), "cut", "dashed"),
        Cloud(
            points.T.astype(np.float32),
            np.eye(2),
            np.zeros(2),
            ("muted", "cut"),
            points[:, 1] > cut_off,
            crowd=600,
        ),
    ]
    return Picture(region, marks, ("χ²", _("Q–Q plot of r²")))


def _radii(document: Document) -> Picture:
    count = selected_rows(document).count
    decades = max(math.ceil(math.log10(count + 1)), 2)
    counts = np.unique(np.geomspace(3, 10**decades, 24).round().astype(int))
    radii, region = (
        np.array([radii_of(document, each) for each in counts.tolist()]),
        between((0, decades), (0, 6)),
    )
    marks: list[Mark] = []
    for curve, now, (_name, ink, stroke) in zip(radii.T, radii_of(document), REGIONS, strict=True):
        marks += [
            Curve(
                clipped(region, graph(np.log10(counts), curve)),
                ink,
                "dashed" if stroke == "dashed" else "normal",
            ),
            Dot(np.array([math.log10(count), now]), ink),
        ]
    return Picture(
        region,
        marks,
        ("n", _("radius, as n grows")),
        tuple((power, "10" + "⁰¹²³⁴⁵⁶⁷"[power]) for power in range(decades + 1)),
    )


def _bic(document: Document) -> Picture:
    scores = {
        model: fit.bic
        for model, fit in fits_of(document).items()
        if fit is not PENDING and fit.bic is not None
    }
    if not scores:
        return waiting(_("No likelihood"))
    lowest = min(scores.values())
    span, marks = roomy(0, max(scores.values()) - lowest), list[Mark]()
    models = list(fits_of(document))
    for model, score in scores.items():
        marks.append(
            bar(models.index(model), score - lowest, "cut" if model == document.data.model else "muted")
        )
    ticks = tuple((index, str(index + 1)) for index in range(len(models)))
    return Picture(between((-0.5, len(models) - 0.5), span), marks, ("", _("BIC above the lowest")), ticks)
