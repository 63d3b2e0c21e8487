"""The χ² distribution of r², and the region's probability as a formula."""

import math

import numpy as np

from gaussviz.controllers import events
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import clipped
from gaussviz.maths.probability import chi_square_density, interval_probability, share_below
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Handle, Ink, Label, Mark, dragging
from gaussviz.model.projection import shown
from gaussviz.text.formatting import percent, point
from gaussviz.text.i18n import _
from gaussviz.topics.common.derivation import Line, named
from gaussviz.topics.common.limits import chance
from gaussviz.topics.common.plot import RIGHT, Picture, area_under, between, graph, upright
from gaussviz.topics.probability.shell import shell_lines, shell_picture

_FURTHEST, _TOP = 10.0, 0.6
_SQUARES = np.linspace(0.03, math.sqrt(_FURTHEST), 48) ** 2
_RULE = (
    r"\begin{matrix} & r = 1 & r = 2 & r = 3 \\ p = 1 & <muted> & <muted> & <muted> \\ "
    r"p = 2 & <gaussian> & <gaussian> & <gaussian> \end{matrix}"
)


def picture_inputs(document: Document) -> object:
    return (
        document.probability.shape,
        document.probability.radius,
        document.probability.shell_dim,
        shown(document).gaussian.rank,
    )


def chi_square_picture(document: Document) -> Picture:
    if document.probability.shape == "shell":
        return shell_picture(document)
    region, rank, state = (
        between((0, _FURTHEST), (0, _TOP)),
        shown(document).gaussian.rank,
        document.probability,
    )
    marks: list[Mark] = [
        Curve(
            clipped(region, graph(_SQUARES, chi_square_density(_SQUARES, dim))),
            ink,
            "normal" if dim == rank else "dashed",
        )
        for dim, ink in zip((1, 2), list[Ink](("muted", "gaussian")), strict=True)
    ]
    if state.shape == "ellipse" and rank:
        square = min(state.radius**2, _FURTHEST)
        within, line = np.minimum(_SQUARES, max(square, _SQUARES[0])), upright(square, (0, _TOP))
        marks.append(area_under(within, np.minimum(chi_square_density(within, rank), _TOP), "cut"))
        marks += (
            []
            if state.radius**2 > _FURTHEST
            else [
                Curve(line, "cut", "thin"),
                Handle(
                    "region",
                    _("Drag to resize the ellipse"),
                    line[0] + (0, 0.3),
                    "cut",
                    dragging(_drag_square),
                    line,
                ),
            ]
        )
    marks += [
        Label(_("χ² in 1-D"), np.array([[0.4, 0.52]]), "muted", RIGHT * (1, 0)),
        Label(_("χ² in 2-D"), np.array([[4.0, 0.068], [6.0, 0.025]]), "gaussian", RIGHT),
    ]
    return Picture(region, marks, ("r²", _("density of r²")))


def _drag_square(document: Document, point: Array, _reach: Array) -> Document:
    return events.set_radius(document, round(math.sqrt(max(float(point[0]), 0.0)), 2))


def probability_lines(document: Document) -> list[Line]:
    if document.probability.shape == "shell":
        return shell_lines(document)
    rule = [interval_probability(-r, r) for r in (1, 2, 3)] + [-math.expm1(-r * r / 2) for r in (1, 2, 3)]
    words = _("The 68–95–99.7 rule holds in one dimension only. With p = 2 there is more room further out.")
    region = {"ellipse": _ellipse, "rectangle": _rectangle, "half-plane": _half_plane}[
        document.probability.shape
    ]
    return [region(document), Line(_("Probability within distance r"), (_RULE,), map(percent, rule), words)]


def _ellipse(document: Document) -> Line:
    radius, rank, result = (
        document.probability.radius,
        shown(document).gaussian.rank,
        chance(events.outcome(document)[0]),
    )
    if rank == 2:
        equations = r"\Pr(R \le r) = 1 - e^{-r^2/2}", r"= 1 - \exp(-<cut> / 2) = <cut>"
        words = _("r² follows the χ² distribution with 2 degrees of freedom, whatever μ and Σ are.")
        return Line(_("Inside the ellipse"), equations, (radius**2, result), words)
    if rank == 1:
        words = _("Σ is singular, so the ellipse is a piece of its line, and the 1-D rule applies.")
        return Line(
            _("Inside the ellipse"),
            (r"\Pr(R \le r) = 2\Phi(r) - 1", r"= 2\Phi(<cut>) - 1 = <cut>"),
            (radius, result),
            words,
        )
    return Line(
        _("Inside the ellipse"),
        (r"\Pr(R \le r) = <cut>",),
        (result,),
        _("Σ = 0, so every point is the mean."),
    )


def _rectangle(document: Document) -> Line:
    picture, (low, high) = shown(document), events.limits(document)
    first, second = (
        picture.gaussian.marginal([axis]).box_probability(low[axis], high[axis]) for axis in (0, 1)
    )
    if picture.singular:
        words = _(
            "Σ is singular: this is the probability of the piece of its line that the rectangle covers."
        )
    else:
        words = _(
            "It is the volume under the bell. "
            "Multiplying the two sides' probabilities is right only without correlation."
        )
    integral = r"\Pr(\mathbf{x} \in @cut{B_1 \times B_2})" + r" = \int p \, d\mathbf{x}" * (
        not picture.singular
    )
    equations = named(
        document, f"{integral} = <cut>", r"\Pr(x_{#1} \in @cut{B_1}) \Pr(x_{#2} \in @cut{B_2}) = <muted>"
    )
    return Line(
        _("Inside the rectangle"),
        equations,
        (chance(events.outcome(document)[0]), chance(first * second)),
        words,
    )


def _half_plane(document: Document) -> Line:
    (mean, std), offset = events.across(document), document.probability.offset
    result = chance(share_below(offset, mean, std))
    event = r"\Pr(\mathbf{a}^T \mathbf{x} \le @cut{c})"
    if std == 0:
        words = _("Σ is singular across this edge: a · x is a constant, so it is all or nothing.")
        return Line(
            _("In the half-plane"),
            (r"\mathbf{a}^T \mathbf{x} = <gaussian>", f"{event} = <cut>"),
            (mean, result),
            words,
        )
    equations = (
        event + r" = \Phi((@cut{c} - \mathbf{a}^T \boldsymbol{\mu}) / \sqrt{\mathbf{a}^T \Sigma \mathbf{a}})",
        r"= \Phi(<cut> / <gaussian>)",
        "= <cut>",
    )
    return Line(
        _("In the half-plane"),
        equations,
        (offset - mean, std, result),
        _("With the unit vector a = {vector}, a · x is a one-dimensional Gaussian.").format(
            vector=point(direction(document.probability.angle))
        ),
    )
