"""The Density topic in the two views."""

import math
from functools import partial

import numpy as np

from gaussviz.controllers import density, probing
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import clipped, joined, pair_of, segment_in
from gaussviz.maths.regions import HalfPlane, polygon_in
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.marks import (
    Arrow,
    Busy,
    Cloud,
    Contour,
    Curve,
    Handle,
    Ink,
    Label,
    Mark,
    OfDraft,
    Relief,
    dragging,
)
from gaussviz.model.projection import shown
from gaussviz.model.sampling import sample_of
from gaussviz.text.formatting import indexed, number
from gaussviz.text.i18n import _

_DEGREES = np.linspace(0, 360, 121)
_UNITS = np.array([np.cos(np.radians(_DEGREES)), np.sin(np.radians(_DEGREES))]).T
AXIS_INKS: tuple[Ink, Ink] = ("first", "second")


def density_overlay(document: Document) -> list[Mark]:
    state = document.density
    if density.obstacle(document):
        return []
    if state.part == "formula":
        return [] if state.stage == "normalised" else [Relief(state.stage)]
    if state.part == "skew":
        return _skew_marks(document)
    return [
        Busy(),
        *(_term_marks if state.part == "terms" else _spread_marks)(document),
        *_direction_marks(document),
    ]


def _term_marks(document: Document) -> list[Mark]:
    """A term of Σ alone is a line; a term of Σ⁻¹ alone allows a strip."""
    picture, region, marks = shown(document), document.view.region, list[Mark]()
    mean = picture.gaussian.mean
    for axis, ink in enumerate(AXIS_INKS):
        if picture.variances[axis] > 0:
            arm, vector = picture.semi_axes[:, axis], indexed("u", axis)
            if document.view.line < 2:
                name = f"{indexed('λ', axis)}{vector}{vector}ᵀ"
                marks += [
                    Curve(segment_in(region, mean, arm, -1, 1), ink, "bold", lies="bell"),
                    Label(name, (mean - arm)[None], ink, -arm),
                ]
                continue
            edges = [
                segment_in(region, mean + side * arm, picture.directions[:, 1 - axis]) for side in (-1, 1)
            ]
            marks.append(Curve(joined(edges), ink, lies="bell"))
            if len(edges[1]):
                places = edges[1][0] + np.outer([0.14, 0.86, 0.25], edges[1][1] - edges[1][0])
                marks.append(Label(f"{indexed('k', axis)}²/{indexed('λ', axis)} = 1", places, ink))
    return marks


def _skew_marks(document: Document) -> list[Mark]:
    picture, reading = shown(document), probing.reading(document, 0)
    mean, arm = picture.gaussian.mean, reading.point - picture.gaussian.mean
    # K d is a quarter turn from d. It is drawn in the units of x, by √|Σ|.
    tip = reading.point + document.density.skew * np.array([arm[1], -arm[0]]) * math.sqrt(
        picture.gaussian.determinant
    )
    move = dragging(partial(probing.drag_probe, index=0))
    marks: list[Mark] = [
        Contour(min(reading.radius, 1e6), "cut", "bold"),
        Arrow(mean, reading.point, "text"),
        Handle("probe-1", _("Drag to move the point x"), reading.point, "text", move, lies="bell"),
        Label("d = x − μ", reading.point[None], "text", arm, strong=True),
    ]
    if document.view.equal_scales and document.density.skew:
        marks += [
            Arrow(reading.point, tip, "cut"),
            Label(_("K d, at a right angle to d"), tip[None], "cut", tip - reading.point),
        ]
    return marks


def _spread_marks(document: Document) -> list[Mark]:
    picture, region = shown(document), document.view.region
    mean, along, variance = (
        picture.gaussian.mean,
        direction(document.density.angle),
        density.variance_along(document),
    )
    variances = density.variance_terms(document, _DEGREES).sum(axis=0)
    marks: list[Mark] = [
        Curve(
            clipped(region, mean + _UNITS * np.sqrt(np.where(variances < 0, np.nan, variances))[:, None]),
            "cut",
            "thin",
        ),
    ]
    outermost = mean + _UNITS * np.sqrt(variances.clip(min=0))[:, None]
    widest = int(variances.argmax()) % 60
    marks.append(
        Label(_("SD along each direction"), outermost[[widest + 60, widest]], "cut", -_UNITS[widest])
    )
    if picture.outdated:
        marks += [OfDraft(), *_impossible_directions(document)]
    else:
        sample = sample_of(document)
        shadows = Cloud(sample.draws.single, np.outer(along, along) @ sample.root, mean, ("cut",))
        marks += [sample.cloud("gaussian"), shadows]
    if variance > 0:
        marks.append(
            Curve(segment_in(region, mean, math.sqrt(variance) * along, -1, 1), "cut", "bold", lies="floor")
        )
    return marks


def _impossible_directions(document: Document) -> list[Mark]:
    (first, second, heading), mean = density.axes(document), shown(document).gaussian.mean
    if second >= 0:
        return []
    opening = math.degrees(math.atan2(math.sqrt(-second), math.sqrt(max(first, 0))))
    marks: list[Mark] = []
    for middle in (heading + 90, heading - 90):
        normals = (direction(middle + side * (90 - opening)) for side in (-1, 1))
        wedge = polygon_in(
            document.view.region, *(HalfPlane(pair_of(each), float(each @ mean)) for each in normals)
        )
        marks.append(Curve(wedge, "error", "none", fill=0.1))
        places = mean + np.outer([0.7, 0.5], direction(middle) * _reach(document, direction(middle)))
        marks.append(Label("zᵀΣz < 0", places, "error"))
    return marks


def _direction_marks(document: Document) -> list[Mark]:
    mean, along, variance = (
        shown(document).gaussian.mean,
        direction(document.density.angle),
        density.variance_along(document),
    )
    tip, line = mean + 0.8 * _reach(document, along) * along, segment_in(document.view.region, mean, along)
    ink: Ink = "error" if variance < 0 else "cut"
    return [
        Curve(line, ink, "thin", lies="floor"),
        Arrow(tip - 0.12 * (tip - mean), tip, ink, "floor"),
        Handle("direction", _("Drag to turn z"), tip, ink, dragging(density.drag_direction), line),
        Label(f"zᵀΣz = {number(variance)}", tip[None], ink, along, strong=True, lies="floor"),
    ]


def _reach(document: Document, along: Array) -> float:
    region = document.view.region
    return min(region.half) if document.view.equal_scales else 1 / math.hypot(*(along / region.half))
