"""The Distance topic: Mahalanobis against Euclidean, for one probe point or two."""

import math
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout, QWidget

from gaussviz.controllers import probing
from gaussviz.maths.geometry import ellipse_in, segment_in
from gaussviz.maths.sections import bell, bell_positions
from gaussviz.model.document import Document
from gaussviz.model.marks import Busy, Contour, Curve, Dot, Handle, Ink, Label, Mark, dragging
from gaussviz.model.projection import shown
from gaussviz.text.formatting import indexed, number, percent
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls, position_step
from gaussviz.topics.common.derivation import Line
from gaussviz.topics.common.plot import RIGHT, Picture, between, graph, roomy, upright
from gaussviz.widgets.controls import STRETCH, column, holding, label, row
from gaussviz.widgets.quantity import Quantity

_PROBES: tuple[tuple[str, Ink], ...] = ("P", "cut"), ("Q", "text")


def distance_controls(controls: Controls) -> QLayout:
    px, rows = controls.px, []
    for index, (name, ink) in enumerate(_PROBES):
        fields = [_coordinate(controls, index, axis) for axis in (0, 1)]
        radius = controls.readout(
            f"probe-{index + 1}-distances", partial(_distances, index), ink, strong=True
        )
        title = label(name, "heading")
        title.setFixedWidth(px(12))
        rows.append(holding(row(px(4), title, *fields, radius)))
    controls.follow(controls, lambda document: rows[1].setEnabled(document.distance.compares))
    compare = controls.switch("distance", "compares", _("Second probe"))
    header = row(px(6), compare, STRETCH, controls.play(_("Take P round its Euclidean circle")))
    return column(px(5), header, *rows, controls.readout("verdict", _verdict, "text"), STRETCH)


def _coordinate(controls: Controls, index: int, axis: int) -> QWidget:
    title = _("{coordinate} of the probe {name}").format(
        coordinate=indexed("x", axis), name=_PROBES[index][0]
    )
    setter = partial(probing.set_coordinate, index=index, axis=axis)
    quantity = Quantity(f"probe-{index + 1}-{axis + 1}", title, setter, partial(position_step, axis=axis))
    return controls.field(quantity, lambda document: document.distance.probes[index][axis], 58)


def _distances(index: int, document: Document) -> str:
    if index >= _count(document):
        return ""
    reading = probing.reading(document, index)
    return f" r = {number(reading.radius)}   ‖d‖ = {number(reading.euclidean)}"


def _count(document: Document) -> int:
    return 1 + document.distance.compares


def _verdict(document: Document) -> str:
    picture = shown(document)
    if np.array_equal(picture.gaussian.cov, np.eye(2)):
        return _("With Σ = I the two distances agree.")
    if not document.distance.compares:
        return _("‖d‖ is the Euclidean distance from μ.")
    (near, near_name), (far, _far_name) = sorted(
        ((probing.reading(document, index), name) for index, (name, _ink) in enumerate(_PROBES)),
        key=lambda each: each[0].euclidean,
    )
    if math.isinf(near.radius) or math.isinf(far.radius):
        return _("A probe off the line cannot occur.")
    if math.isclose(near.radius, far.radius):
        return _("P and Q have the same r.")
    if math.isclose(near.euclidean, far.euclidean):
        return _("P and Q are equally near, but differ in r.")
    text = (
        _("{name} is nearer, and yet less likely.")
        if near.radius > far.radius
        else _("{name} is nearer, and more likely.")
    )
    return text.format(name=near_name)


def distance_overlay(document: Document) -> list[Mark]:
    picture, region, marks = shown(document), document.view.region, list[Mark]()
    mean = picture.gaussian.mean
    for index, (name, ink) in enumerate(_PROBES[: _count(document)]):
        reading = probing.reading(document, index)
        point, title = reading.point, _("Drag to move the probe {name}").format(name=name)
        marks += [Contour(reading.radius, ink, "normal" if index else "bold")] if reading.radius < 1e6 else []
        if document.view.equal_scales:
            marks.append(
                Curve(ellipse_in(region, mean, reading.euclidean * np.eye(2)), ink, "dashed", lies="floor")
            )
        marks += [
            Dot(point, ink, "bell"),
            Handle(
                f"probe-{index + 1}",
                title,
                point,
                ink,
                dragging(partial(probing.drag_probe, index=index)),
                lies="bell",
            ),
            Label(name, point[None], ink, point - mean, strong=True, lies="bell"),
        ]
    if document.distance.compares:
        first, second = np.array(document.distance.probes)
        marks.append(Curve(segment_in(region, first, second - first, 0, 1), "muted", "thin", lies="bell"))
    return [Busy(), *marks] + (_projections(document) if document.view.equal_scales else [])


def _projections(document: Document) -> list[Mark]:
    picture, region, reading = shown(document), document.view.region, probing.reading(document, 0)
    mean, marks = picture.gaussian.mean, list[Mark]()
    inks: tuple[Ink, Ink] = "first", "second"
    for axis, ink in enumerate(inks):
        arm, other = (reading.along[each] * picture.directions[:, each] for each in (axis, 1 - axis))
        marks += [
            Curve(segment_in(region, mean, arm, 0, 1), ink, "dashed"),
            Curve(segment_in(region, mean + other, arm, 0, 1), ink, "bold", lies="bell"),
            Dot(mean + arm, ink),
            Label(
                f"{indexed('k', axis)} = {number(reading.along[axis])}",
                (mean + other + arm / 2)[None],
                ink,
                other,
            ),
        ]
    return marks


def distance_picture(document: Document) -> Picture:
    """The density along the ray from the mean through each probe; for a singular Σ, what lies further out."""
    picture = shown(document)
    readings = [probing.reading(document, index) for index in range(_count(document))]
    reach = roomy(0, max(*(each.euclidean for each in readings), 2.5 * math.sqrt(max(picture.variances))))[1]
    span, marks = (0.0, 1.0) if picture.singular else roomy(0, picture.peak), list[Mark]()
    for reading, (name, ink) in zip(readings, _PROBES, strict=False):
        place = np.array([reading.euclidean, reading.beyond if picture.singular else reading.density])
        if 0 < reading.radius < math.inf:
            std = reading.euclidean / reading.radius
            x = bell_positions(0.0, reach, 0.0, std, 40)
            heights = (
                1 - picture.gaussian.probability(x / std)
                if picture.singular
                else picture.peak * bell(x, 0.0, std)
            )
            marks.append(Curve(graph(x, heights), ink))
        marks += [
            Curve(upright(place[0], (0, place[1])), ink, "dashed"),
            Dot(place, ink),
            Label(name, place[None], ink, RIGHT, True),
        ]
    title = _("probability further out") if picture.singular else _("density towards the probe")
    return Picture(between((0, reach), span), marks, ("‖d‖", title))


def distance_lines(document: Document) -> list[Line]:
    picture, reading = shown(document), probing.reading(document, 0)
    (k1, k2), (first, second) = reading.along.tolist(), picture.variances
    square = (
        r"@cut{r^2} = @first{\frac{k_1^2}{\lambda_1}} + @second{\frac{k_2^2}{\lambda_2}}",
        r"= \frac{(<first>)^2}{<first>} + \frac{(<second>)^2}{<second>}",
        "= <cut>",
    )
    if picture.singular:
        words = _(
            "Σ is singular. Off its line r is infinite, "
            "since no point falls there; on it, the term with λ = 0 is left out."
        )
        k1, k2 = (
            0.0 if not variance and math.isfinite(reading.radius) else k
            for k, variance in ((k1, first), (k2, second))
        )
        outside = Line(
            _("How far out P lies"),
            (r"\Pr(R > r) = <cut>",),
            (percent(reading.beyond) if reading.beyond < 1 else "100%",),
            _("The probability of lying further out, in {dim}-D. There is no density.").format(
                dim=picture.gaussian.rank
            ),
        )
    else:
        words = _("kᵢ = (x − μ) · uᵢ. Divided by √λᵢ, it counts standard deviations along uᵢ.")
        outside = Line(
            _("How far out P lies"),
            (r"p(\mathbf{x}) = <gaussian> \, e^{-r^2/2} = <cut>", r"\Pr(R > r) = e^{-r^2/2} = <cut>"),
            (picture.peak, reading.density, percent(reading.beyond) if reading.beyond < 1 else "100%"),
            _("The density at P, and the probability (2-D) of lying outside its ellipse."),
        )
    lines = [
        Line(_("The Mahalanobis distance of P"), square, (k1, first, k2, second, reading.radius**2), words),
        outside,
    ]
    if not document.distance.compares:
        return lines
    other, (euclidean, mahalanobis) = probing.reading(document, 1), probing.between(document)
    densities = () if picture.singular else ("p(@cut{P}) = <cut>", "p(Q) = <text>")
    equations = (
        *densities,
        (r"r(@cut{P}, Q)" if picture.singular else r"\sqrt{(@cut{P} - Q)^T \Sigma^{-1} (@cut{P} - Q)}")
        + " = <gaussian>",
        r"\|@cut{P} - Q\| = <text>",
    )
    numbers = (*(reading.density, other.density)[: len(densities)], mahalanobis, euclidean)
    return [
        *lines,
        Line(
            _("P against Q"),
            equations,
            numbers,
            _("The Mahalanobis and the Euclidean distance between the two."),
        ),
    ]
