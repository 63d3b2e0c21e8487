"""The marks of the plane view."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from gaussviz.controllers.gestures import drag_arrow, drag_mean
from gaussviz.controllers.projecting import slots_of
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, hyperbola_in, joined, on_ellipse, segment_in
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.ellipsoid import ellipsoid_of
from gaussviz.model.marks import (
    Arrow,
    Busy,
    Cloud,
    Contour,
    Curve,
    Dot,
    Handle,
    Ink,
    Key,
    Label,
    Mark,
    Note,
    OfDraft,
    Subject,
    Sum,
    dragging,
)
from gaussviz.model.projection import Shown, others_shown, shown
from gaussviz.text.formatting import indexed, number, percent
from gaussviz.text.i18n import _
from gaussviz.views.common import (
    backdrop,
    cut_text,
    first_of,
    lone_support,
    outdated_note,
    share_in,
    subject_of,
    support_marks,
)
from gaussviz.views.plane.flattening import contour_curves, flattened, radii_of
from gaussviz.views.rest import rest_notes

_LABEL_TURNS = np.radians([0, 25, -25, 180, 155, -155, 50, -50, 130, -130, 70, -70, 110, -110, 90, -90])
_LABEL_PIXELS = 17
_AXIS_INKS: tuple[Ink, Ink] = ("first", "second")


def plane_marks(document: Document, overlay: list[Mark], pixel: float) -> tuple[list[Mark], list[Mark]]:
    """The faded marks and the others, in drawing order. `pixel` is its size in data units."""
    rest = [part for mark in backdrop(document, overlay) for part in flattened(mark, document)]
    rest[:0] = rest_notes(document, document.projection.pair)
    faded: list[Mark] = []
    if "shape" in document.view.hidden:
        return faded, [mark for mark in (*rest, *overlay) if isinstance(mark, Cloud)]
    if total := first_of(overlay, Sum):
        return faded, sorted(rest + _sum_marks(document, total, overlay), key=_layer)
    for picture in others_shown(document):
        (faded if picture.outdated else rest).extend(_other_marks(document, picture))
    if shown(document).outdated:
        of_draft = first_of(overlay, OfDraft) is not None
        faded += [
            mark
            for mark in _selected_marks(document, [] if of_draft else overlay, pixel)
            if isinstance(mark, Curve | Arrow | Dot)
        ]
        crowded = of_draft or first_of(rest, Cloud) is not None  # no room for hyperbolas
        own = [outdated_note(), *(overlay if of_draft else [])] if crowded else draft_marks(document)
    else:
        own = _selected_marks(document, overlay, pixel)
    if len(document.components) > 1:
        rest += [_name(picture) for picture in others_shown(document)]
        rest += [_name(shown(document))] if shown(document).outdated else []
    # The topic lies over the contours, and under the arrows.
    return faded, sorted(own + rest, key=_layer)


def _layer(mark: Mark) -> int:
    if isinstance(mark, Curve):
        return 0 if mark.fill else 3 if mark.ink == "cut" else 2
    return 1 if isinstance(mark, Cloud) else 4 if isinstance(mark, Arrow) else 5


def _selected_marks(document: Document, overlay: list[Mark], pixel: float) -> list[Mark]:
    picture, view = subject_of(document, overlay).picture, document.view
    editable, mean = first_of(overlay, Subject) is None, picture.gaussian.mean
    marks: list[Mark] = (
        support_marks(picture, view.region, not editable or document.dim > 2) if picture.singular else []
    )
    busy = first_of(overlay, Busy)
    radii = [] if busy and busy.has_ellipses else radii_of(document, picture)
    for radius in radii:
        marks += contour_curves(
            picture, Contour(radius, "gaussian", "hair" if busy else "normal"), view.region
        )
        if document.contours.box:
            marks += _box(picture, radius, view.region)
    marks.append(Dot(mean, "text"))
    if editable:
        marks += _mean_handle(document, picture) + _of_ellipsoid(document, picture)
    marks += [part for mark in overlay for part in flattened(mark, document)]
    if editable and view.equal_scales and _wants_arrows(document):
        marks += _axis_marks(picture, document.dim)
    marks.append(_key(picture, sorted(radii), pixel))
    if len(document.components) > 1:
        marks.append(replace(_name(picture), beside=-picture.arrows.sum(axis=1)))
    elif editable:
        marks.append(Label("μ", mean[None], "text", -picture.arrows.sum(axis=1), strong=True))
    if document.contours.box and radii:
        corners = mean + max(radii) * picture.stds * np.array([(-1, 1), (1, -1), (1, 1), (-1, -1)]) * (0.7, 1)
        marks.append(Label("μ ± rσᵢ", corners, "muted"))
    return marks + list(_notes(document, picture, pixel))


def _sum_marks(document: Document, total: Sum, overlay: list[Mark]) -> list[Mark]:
    """The contours are the sum's, so each Gaussian shows only one ellipse."""
    picture, region = shown(document), document.view.region
    marks: list[Mark] = [part for mark in overlay for part in flattened(mark, document)]
    for each in total.pictures:
        marks += [
            *contour_curves(each, Contour(2, each.colour, "normal" if each is picture else "thin"), region),
            Dot(each.gaussian.mean, each.colour),
        ]
    marks += _mean_handle(document, picture)
    marks += [
        mark
        for mark in _axis_marks(picture, document.dim)
        if document.view.equal_scales and _wants_arrows(document) and not isinstance(mark, Label)
    ]
    return marks + list(map(_name, total.pictures))


def _wants_arrows(document: Document) -> bool:
    """Among components they would be the axes themselves, under other names."""
    return document.contours.arrows and not document.projection.principal


def _mean_handle(document: Document, picture: Shown) -> list[Mark]:
    title = _("Drag to move the mean") + _(". Only these two variables move.") * (document.dim > 2)
    return [Handle("mean", title, picture.gaussian.mean, "text", dragging(drag_mean))] * picture.has_handles


def _of_ellipsoid(document: Document, picture: Shown) -> list[Mark]:
    """While that view is open: its cut, or else its shadow on the floor."""
    if "ellipsoid" not in slots_of(document) or picture.outdated or not picture.gaussian.rank:
        return []
    ellipsoid = ellipsoid_of(document)
    radius = ellipsoid.radius if ellipsoid.level is None else ellipsoid.cut_radius
    if radius is None:
        return []
    ink: Ink = "muted" if ellipsoid.level is None else "cut"
    share = share_in(float(picture.gaussian.probability(radius)), picture.gaussian.rank)
    text = _("shadow {share}").format(share=share) if ellipsoid.level is None else cut_text(picture, radius)
    places = on_ellipse(
        picture.gaussian.mean, radius * picture.semi_axes, np.radians([90, 60, 120, 30, 150, -90])
    )
    return [
        *contour_curves(picture, Contour(radius, ink, "bold"), document.view.region),
        Label(text, places, ink, picture.directions[:, 1], strong=True),
    ]


def _other_marks(document: Document, picture: Shown) -> list[Mark]:
    region = document.view.region
    marks = lone_support(picture, region) if picture.singular else []
    for radius in radii_of(document, picture):
        marks += contour_curves(
            picture, Contour(radius, picture.colour, "hair" if document.data.present else "thin"), region
        )
    return [*marks, Dot(picture.gaussian.mean, picture.colour)]


def _name(picture: Shown) -> Label:
    name = picture.name + " ✗" * picture.outdated
    return Label(name, picture.gaussian.mean[None], picture.colour, np.array([1.0, 1.0]), strong=True)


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
    return Key(labels, bool(crowded), on_right=bool(picture.gaussian.cov[0, 1] >= 0))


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


def _axis_marks(picture: Shown, dim: int) -> list[Mark]:
    marks: list[Mark] = []
    for axis, ink in enumerate(_AXIS_INKS):
        tip: Array = picture.gaussian.mean + picture.arrows[:, axis] * math.sqrt(picture.variances[axis])
        title = _("Drag to stretch and turn {vector}").format(vector=indexed("u", axis))
        title += _(". This maps the two variables linearly, which keeps Σ valid.") * (dim > 2)
        name = "−" * picture.reversed[axis] + f"√{indexed('λ', axis)} {indexed('u', axis)}"
        marks += [
            Arrow(picture.gaussian.mean, tip, ink),
            *[Handle(f"u{axis + 1}", title, tip, ink, dragging(partial(drag_arrow, axis=axis)))]
            * picture.has_handles,
            Label(name, tip[None], ink, picture.arrows[:, axis], strong=True),
        ]
    return marks


def _notes(document: Document, picture: Shown, pixel: float) -> Iterator[Note]:
    if not _wants_arrows(document):
        return
    if not document.view.equal_scales:
        yield Note(_("Unequal scales: no arrows or circles."))
    elif picture.circular:
        yield Note(_("A circle: every direction is an eigenvector."))
    elif not picture.singular and 3 * math.sqrt(min(picture.variances)) < pixel / 2 < math.sqrt(
        max(picture.variances)
    ):
        yield Note(_("Σ is not singular, but thinner than a pixel. Turn off Equal scales to see it."))
