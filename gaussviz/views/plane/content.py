"""The marks of the plane view."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from gaussviz.controllers.gestures import drag_arrow, drag_mean
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, ellipse_in, hyperbola_in, joined, on_ellipse, segment_in
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.marks import (
    Arrow,
    Contour,
    Curve,
    Dot,
    Handle,
    Ink,
    Key,
    Label,
    Mark,
    Note,
    VerticalPlane,
    dragging,
)
from gaussviz.model.projection import Shown, shown
from gaussviz.text.formatting import indexed, number, percent
from gaussviz.text.i18n import _
from gaussviz.views.common import outdated_note, support_marks

_LABEL_TURNS = np.radians([0, 25, -25, 180, 155, -155, 50, -50, 130, -130, 70, -70, 110, -110, 90, -90])
_LABEL_PIXELS = 17
_AXIS_INKS: tuple[Ink, Ink] = ("first", "second")


def gaussian_marks(document: Document, overlay: list[Mark], pixel: float) -> list[Mark]:
    """In drawing order; labels in order of importance. `pixel` is its size in data units."""
    picture, view = shown(document), document.view
    marks: list[Mark] = support_marks(picture, view.region) if picture.singular else []
    radii = [picture.radius(level) for level in document.contours.levels] if picture.gaussian.rank else []
    for radius in radii:
        marks += _contour(picture, Contour(radius, "gaussian"), view.region)
        if document.contours.box:
            marks += _box(picture, radius, view.region)
    marks += _axis_marks(picture) if view.equal_scales else []
    for mark in overlay:
        if isinstance(mark, Contour):
            marks[:0] = _contour(picture, mark, view.region)
        elif isinstance(mark, VerticalPlane):
            marks.insert(
                0, Curve(segment_in(view.region, mark.offset * mark.across, mark.along), "cut", "bold")
            )
    # The cut lies over the contours, and under the arrows.
    marks.sort(key=lambda mark: 2 if isinstance(mark, Arrow | Label) else getattr(mark, "ink", "") == "cut")
    mean = picture.gaussian.mean
    marks.append(Dot(mean, "text"))
    marks.append(Handle("mean", _("Drag to move the mean"), mean, "text", dragging(drag_mean)))
    marks += [mark for mark in overlay if not isinstance(mark, Contour | VerticalPlane)]
    marks.append(_key(picture, sorted(radii), pixel))
    marks.append(Label("μ", mean[None], "text", -picture.arrows.sum(axis=1), strong=True))
    if document.contours.box and radii:
        corners = mean + max(radii) * picture.stds * np.array([(-1, 1), (1, -1), (1, 1), (-1, -1)]) * (0.7, 1)
        marks.append(Label("μ ± rσᵢ", corners, "muted"))
    return marks + list(_notes(document, picture, pixel))


def draft_marks(document: Document) -> list[Mark]:
    """What an indefinite matrix gives in place of ellipses."""
    picture, region = shown(document), document.view.region
    first, second, angle = picture.draft_axes or (0.0, 0.0, 0.0)
    if not first > 0 > second:
        return [outdated_note()]
    mean = picture.gaussian.mean
    semi_axes = np.array([math.sqrt(first) * direction(angle), math.sqrt(-second) * direction(angle + 90)]).T
    radii = [radius for level in document.contours.levels if (radius := picture.radius(level)) > 0] or [1.0]
    asymptotes = joined([segment_in(region, mean, semi_axes @ (1, side)) for side in (-1, 1)])
    note = _("Not a covariance matrix: it gives hyperbolas, not ellipses, and no bell with volume 1.")
    return [
        Curve(asymptotes, "error", "dashed"),
        *(Curve(hyperbola_in(region, mean, radius * semi_axes), "error") for radius in radii),
        Note(note, "error"),
    ]


def _contour(picture: Shown, contour: Contour, region: Box) -> list[Mark]:
    mean, semi_axes = picture.gaussian.mean, contour.radius * picture.semi_axes
    if not picture.singular:
        return [Curve(ellipse_in(region, mean, semi_axes), contour.ink, contour.stroke)]
    # On a line, a contour is its two ends.
    longest = semi_axes.sum(axis=1)
    along = longest / region.half
    across = 0.03 * np.array([-along[1], along[0]]) / (np.hypot(*along) or 1.0) * region.half
    if region.half[0] != region.half[1]:
        across = np.array([-longest[1], longest[0]]) * np.hypot(*across) / (np.hypot(*longest) or 1.0)
    ends = [segment_in(region, mean + side * longest, across, -1, 1) for side in (-1, 1) if across.any()]
    return [Curve(joined(ends), contour.ink)]


def _box(picture: Shown, radius: float, region: Box) -> list[Mark]:
    reach = np.diag(radius * picture.stds)
    sides = [
        segment_in(region, picture.gaussian.mean + side * reach[axis], reach[1 - axis], -1, 1)
        for axis in (0, 1)
        for side in (-1, 1)
        if reach[1 - axis].any()
    ]
    contacts = [
        radius * column / std for column, std in zip(picture.gaussian.cov, picture.stds, strict=True) if std
    ]
    dots = (Dot(picture.gaussian.mean + side * contact, "muted") for contact in contacts for side in (-1, 1))
    return [Curve(joined(sides), "muted", "dashed"), *dots]


def _key(picture: Shown, radii: list[float], pixel: float) -> Key:
    """A label must not reach the next contour, or it would be read as that one's."""
    closest = min(np.diff(radii), default=math.inf) * math.sqrt(min(picture.variances))
    crowded = not picture.singular and closest < _LABEL_PIXELS * pixel
    labels = tuple(_contour_labels(picture, radius) for radius in radii)
    return Key(labels, bool(crowded), on_right=picture.gaussian.cov[0, 1] >= 0)


def _contour_labels(picture: Shown, radius: float) -> tuple[Label, Label]:
    brief = f"r = {number(radius)}"
    text = f"{brief} · {percent(float(picture.gaussian.probability(radius)), 3)}"
    mean, semi_axes = picture.gaussian.mean, radius * picture.semi_axes
    longest = semi_axes[:, int(np.argmax(picture.variances))]
    ends = np.array([mean - longest, mean + longest])
    if picture.singular:
        beside = np.array([longest[1], -longest[0]])
        return Label(text, ends, "gaussian", beside), Label(brief, ends, "gaussian", beside)
    lowest = math.atan2(-semi_axes[1, 1], -semi_axes[1, 0])  # where the curve runs level, like the text
    places = on_ellipse(mean, semi_axes, lowest + _LABEL_TURNS)
    return Label(text, places, "gaussian"), Label(number(radius), np.concatenate([ends, places]), "gaussian")


def _axis_marks(picture: Shown) -> list[Mark]:
    marks: list[Mark] = []
    for axis, ink in enumerate(_AXIS_INKS):
        tip: Array = picture.gaussian.mean + picture.arrows[:, axis] * math.sqrt(picture.variances[axis])
        title = _("Drag to stretch and turn {vector}").format(vector=indexed("u", axis))
        name = "−" * picture.reversed[axis] + f"√{indexed('λ', axis)} {indexed('u', axis)}"
        marks += [
            Arrow(picture.gaussian.mean, tip, ink),
            Handle(f"u{axis + 1}", title, tip, ink, dragging(partial(drag_arrow, axis=axis))),
            Label(name, tip[None], ink, picture.arrows[:, axis], strong=True),
        ]
    return marks


def _notes(document: Document, picture: Shown, pixel: float) -> Iterator[Note]:
    if document.dim > 2:
        message = _("The marginal of {first} and {second}: the rest is integrated out.")
        yield Note(message.format(first=picture.names[0], second=picture.names[1]))
    if not document.view.equal_scales:
        yield Note(_("Unequal scales distort angles, so the eigenvectors are hidden."))
    elif picture.circular:
        yield Note(_("A circle: every direction is an eigenvector."))
    elif not picture.singular and 3 * math.sqrt(min(picture.variances)) < pixel / 2 < math.sqrt(
        max(picture.variances)
    ):
        yield Note(_("Σ is not singular, but thinner than a pixel. Turn off Equal scales to see it."))
