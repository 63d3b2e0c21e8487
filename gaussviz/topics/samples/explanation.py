"""The estimates against the truth: in the views, as they converge, and in formulas."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, clipped, ellipse_in, joined, pair_of, segment_in
from gaussviz.maths.regions import HalfPlane, polygon_in
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Dot, Ink, Label, Mark
from gaussviz.model.projection import shown
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _
from gaussviz.topics.common.derivation import Line, matrix, named, vector
from gaussviz.topics.common.plot import UP, Picture, between, graph, roomy

_ENTRIES: tuple[tuple[int, int, Ink, str], ...] = (
    (0, 0, "gaussian", "S₁₁"),
    (1, 1, "muted", "S₂₂"),
    (0, 1, "cut", "S₁₂"),
)
_COUNT_TICKS = tuple(enumerate(("1", "10", "100", "10³", "10⁴", "10⁵")))
_MU, _X = r"\boldsymbol{\mu}", r"\mathbf{x}"


@lru_cache(maxsize=1)  # the views and the formula both ask
def _products(document: Document) -> Array:
    """(n,) of each sample's two deviations from the sample mean."""
    sample = sample_of(document)
    deviations = sample.deviations()
    deviations -= (sample.root @ sample.draws.running[1][-1])[:, None]
    return deviations[0] * deviations[1]


def samples_overlay(document: Document) -> list[Mark]:
    picture, region, sample = shown(document), document.view.region, sample_of(document)
    if picture.outdated:
        return []
    mean, marks = sample.mean, list[Mark]()
    if document.samples.quadrants:
        marks += [sample.cloud("gaussian", "cut", classes=_products(document) > 0), *_quadrants(region, mean)]
    if sample.count > 1:
        values, vectors = np.linalg.eigh(sample.covariance)
        semi_axes, radii = (
            vectors * np.sqrt(values.clip(min=0)),
            sorted(map(picture.radius, document.contours.levels)) or [1.0],
        )
        marks.append(
            Curve(
                joined([ellipse_in(region, mean, radius * semi_axes, 65) for radius in radii]),
                "text",
                "dashed",
                lies="floor",
            )
        )
        places = mean + radii[-1] * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]) @ semi_axes.T
        marks.append(Label(_("from the samples"), places[np.argsort(-places[:, 1])], "text"))
    cross = [
        segment_in(region, mean, step, -1, 1) for step in 0.03 * np.array([(1, 1), (1, -1)]) * region.half
    ]
    return [*marks, Curve(joined(cross), "text"), Dot(mean, "text", "floor")]


def _quadrants(region: Box, mean: Array) -> list[Mark]:
    marks: list[Mark] = []
    for signs in np.array([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]):
        sides = (HalfPlane(pair_of(normal), float(normal @ mean)) for normal in np.diag(signs))
        ink: Ink = "cut" if signs.prod() > 0 else "gaussian"
        marks.append(Curve(polygon_in(region, *sides), ink, "none", fill=0.06))
        corner = region.centre + 0.9 * signs * region.half
        if np.all((corner - mean) * signs > 0):
            marks.append(Label("+" if signs.prod() > 0 else "−", corner[None], ink, strong=True))
    lines = [segment_in(region, mean, heading) for heading in np.eye(2)]
    return [*marks, Curve(joined(lines), "muted", "thin", lies="floor")]


def samples_picture(document: Document) -> Picture:
    sample = sample_of(document)
    true, magnitudes = sample.root @ sample.root.T, np.log10(sample.draws.running[0])
    decades = max(math.ceil(magnitudes[-1]), 2)
    region, marks = between((0, decades), roomy(1.3 * true.min(), 1.3 * true.max())), list[Mark]()
    for i, j, ink, name in _ENTRIES:
        level = graph(np.array([0.0, decades]), np.full(2, true[i, j]))
        estimates = graph(magnitudes, sample.running_covariances[:, i, j])
        marks += [
            Curve(level, ink, "dashed"),
            Curve(clipped(region, estimates), ink),
            Dot(estimates[-1], ink),
        ]
        marks.append(Label(name, level[1] * np.array([(0.95, 1), (0.75, 1), (0.55, 1)]), ink, UP))
    return Picture(region, marks, ("n", _("estimates, as n grows")), _COUNT_TICKS[: decades + 1])


def samples_lines(document: Document) -> list[Line]:
    sample, state = sample_of(document), document.samples
    true, divisor = sample.root @ sample.root.T, "n-1" if state.ddof else "n"
    if document.component.draft:
        equation = r"U |\Lambda| U^T = " + matrix("gaussian")
        words = _(
            "No points have this Σ. NumPy warns, drops the eigenvalues' signs, "
            "and draws from this matrix instead. The editor offers a repair."
        )
        return [Line(_("What NumPy draws instead"), (equation,), true.ravel(), words)]
    true = shown(document).gaussian.cov
    if sample.count <= state.ddof:
        words = _("One sample has no spread, and n − 1 is 0.")
    elif shown(document).singular:
        words = _("Σ is singular, so the samples lie on its line, and S is singular too.")
    else:
        words = (
            _("The divisor n − 1 makes S unbiased.")
            if state.ddof
            else _("The divisor n gives the maximum-likelihood estimate.")
        )
    scatter = rf"S = \frac{{1}}{{{divisor}}} \sum ({_X}_i - \bar{{{_X}}})({_X}_i - \bar{{{_X}}})^T"
    return [
        Line(
            _("The sample covariance"),
            (scatter, "S = " + matrix("text"), r"\Sigma = " + matrix("gaussian")),
            (*sample.covariance.ravel(), *true.ravel()),
            words,
        ),
        Line(
            _("The sample mean"),
            (
                rf"\bar{{{_X}}} = \frac{{1}}{{n}} \sum {_X}_i = " + vector("text"),
                f"{_MU} = " + vector("gaussian"),
            ),
            (*sample.mean, *sample.shift),
            _("Its error shrinks as 1/√n: a hundred times the samples give one more digit."),
        ),
        _matrix_line(document),
        _sign_line(document),
        Line(
            _("Σ from second moments"),
            (rf"\Sigma = E[{_X} {_X}^T] - {_MU} {_MU}^T", "= " + matrix("text"), "- " + matrix("muted")),
            (
                *(true + np.outer(sample.shift, sample.shift)).ravel(),
                *np.outer(sample.shift, sample.shift).ravel(),
            ),
            _("Move the mean: both matrices change, and their difference does not."),
        ),
    ]


def _matrix_line(document: Document) -> Line:
    sample = sample_of(document)
    first_and_last = sample.draws.normals[:, sorted({0, min(1, sample.count - 1), sample.count - 1})]
    rows = sample.shift + (sample.root @ first_and_last).T
    cells = ["<text> & <text>"] * len(rows)
    if sample.count > 3:
        cells.insert(2, r"\vdots & \vdots")
    equation = r"X = \begin{bmatrix}" + r" \\ ".join(cells) + r"\end{bmatrix}"
    title = _("The sample matrix, n × p = {rows} × {columns}").format(
        rows=f"{sample.count:,}", columns=document.dim
    )
    return Line(title, (equation,), rows.ravel(), _("One row for each sample. Table shows them all."))


def _sign_line(document: Document) -> Line:
    def numbers() -> Iterator[float | str]:  # worked out only if this line is shown
        products, sample = _products(document), sample_of(document)
        positive = float(np.maximum(products, 0).sum())
        yield from (
            positive,
            float(np.maximum(-products, 0).sum()),
            str(sample.count - sample.ddof),
            sample.covariance[0, 1],
        )

    equations = named(document, r"S_{#1#2} = \frac{<cut> - <gaussian>}{<text>}", "= <text>")
    words = _(
        "Each sample adds the product of its two deviations: positive in the + "
        "quadrants, negative in the others. The heavier pair gives the sign."
    )
    return Line(_("Why the covariance has its sign"), equations, numbers(), words)
