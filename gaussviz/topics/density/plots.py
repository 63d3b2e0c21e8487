"""The Density topic's small plots."""

import math

import numpy as np

from gaussviz.controllers import density
from gaussviz.maths.geometry import clipped
from gaussviz.maths.rounding import to_digits
from gaussviz.maths.spectrum import whole_turn
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Dot, Handle, Label, Mark, dragging
from gaussviz.model.projection import shown
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import _
from gaussviz.topics.common.plot import RIGHT, UP, Picture, area_under, between, graph, roomy, upright
from gaussviz.topics.density.overlay import AXIS_INKS

_ANGLES = np.linspace(-180, 180, 91)
_ANGLE_TICKS = (-180.0, "−180°"), (-90.0, "−90°"), (0.0, "0°"), (90.0, "90°"), (180.0, "180°")
_RADII = np.linspace(-4, 4, 65)


def density_picture(document: Document) -> Picture:
    part = document.density.part
    return (_stage_picture if part == "formula" else _skew_picture if part == "skew" else _angle_picture)(
        document
    )


def _stage_picture(document: Document) -> Picture:
    picture, square = shown(document), _RADII**2
    heights, span, name = {
        "square": (square, (0.0, 10.0), "r²"),
        "exponent": (-square / 2, (-5.0, 1.0), "−r²/2"),
        "exponential": (np.exp(-square / 2), (0.0, 1.2), "exp(−r²/2)"),
        "normalised": (picture.peak * np.exp(-square / 2), roomy(0, picture.peak), _("density")),
    }[document.density.stage]
    reach = roomy(0, 3 * math.sqrt(max(picture.variances)))[1]
    region, marks = between((-reach, reach), span), list[Mark]()
    for axis, ink in enumerate(AXIS_INKS):
        curve = graph(_RADII * math.sqrt(picture.variances[axis]), heights)
        name_along = _("along {vector}").format(vector=indexed("u", axis))
        marks += [
            Curve(clipped(region, curve), ink),
            Label(name_along, curve[[42, 48] if not axis else [16, 12]], ink, RIGHT * (1 - 2 * axis, 1)),
        ]
    return Picture(region, marks, ("k", name))


def _skew_picture(document: Document) -> Picture:
    """Against a, as multiples of their values at a = 0."""
    reach, skew, picture = density.skew_reach(document), document.density.skew, shown(document)
    values = np.linspace(-reach, reach, 41)
    growth = 1 + values**2 * picture.gaussian.determinant
    span = roomy(0, float(growth[0]))
    line = upright(min(max(skew, -reach), reach), span)
    drag = dragging(lambda document, point, _reach: density.set_skew(document, to_digits(float(point[0]), 2)))
    marks: list[Mark] = [
        Curve(graph(values, growth), "muted"),
        Curve(graph(values, np.ones_like(values)), "gaussian", "bold"),
        Curve(line, "cut"),
        Handle("skew", _("Size a of the antisymmetric part"), np.array([line[0, 0], 1.0]), "cut", drag, line),
        Label(_("exponent"), np.array([[-0.6 * reach, 1.0]]), "gaussian", UP),
        Label("|Σ⁻¹ + K|", graph(values, growth)[[3, 37]], "muted", RIGHT),
    ]
    return Picture(between((-reach, reach), span), marks, ("a", _("relative to a = 0")))


def _angle_picture(document: Document) -> Picture:
    (first, second, heading), angle = density.axes(document), document.density.angle
    terms, span = density.variance_terms(document, _ANGLES), roomy(min(first, second), max(first, second))
    total, line = terms.sum(axis=0), upright(angle, span)
    marks: list[Mark] = [area_under(_ANGLES, np.minimum(total, 0), "error")] if total.min() < 0 else []
    if document.density.part == "terms":
        marks += [Curve(graph(_ANGLES, term), ink) for term, ink in zip(terms, AXIS_INKS, strict=True)]
    knob = np.array([angle, density.variance_along(document)])
    marks += [
        Curve(graph(_ANGLES, total), "cut"),
        Curve(line, "cut", "thin"),
        Handle("direction", _("Drag to turn z"), knob, "cut", dragging(density.drag_angle_plot), line),
    ]
    for axis, (value, ink) in enumerate(zip((first, second), AXIS_INKS, strict=True)):
        places = np.array([[whole_turn(heading + 90 * axis + turn), value] for turn in (180, 0)])
        marks += [
            Dot(places[0], ink),
            Dot(places[1], ink),
            Label(indexed("λ", axis), places, ink, UP if axis else RIGHT),
        ]
    return Picture(between((-180, 180), span), marks, ("", "Var(zᵀx) = zᵀΣz"), _ANGLE_TICKS)
