"""The region, the volume over it, and the samples inside and outside."""

from functools import partial

import numpy as np

from gaussviz.controllers import events
from gaussviz.maths.geometry import Box, ellipse_in, joined, on_ellipse, pair_of, segment_in
from gaussviz.maths.regions import Ellipse, HalfPlane, rows_of
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.marks import Contour, Curve, Handle, Label, Mark, Note, Volume, dragging
from gaussviz.model.projection import shown
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _
from gaussviz.topics.common.limits import chance, limit_handle

_HANDLE_TURNS = np.radians([160, -20, 120, -60, 45, -135])


def probability_overlay(document: Document) -> list[Mark]:
    if events.obstacle(document):
        return []
    if document.probability.shape == "shell":
        note = _("Any two variables alone crowd the middle, however many there are.")
        return [sample_of(document).cloud("gaussian"), Note(note)]
    probability, inside = events.outcome(document)
    marks = {"ellipse": _ellipse, "rectangle": _rectangle, "half-plane": _half_plane}[
        document.probability.shape
    ](document)
    knobs = [mark.position for mark in marks if isinstance(mark, Handle)]
    if knobs:
        outward = knobs[0] - shown(document).gaussian.mean
        marks.append(Label(chance(probability), np.array(knobs), "cut", outward, strong=True, lies="bell"))
    return [sample_of(document).cloud("gaussian", "cut", classes=inside), *marks]


def _ellipse(document: Document) -> list[Mark]:
    picture, region, radius = shown(document), document.view.region, document.probability.radius
    mean, semi_axes = picture.gaussian.mean, radius * picture.gaussian.root
    track = ellipse_in(region, mean, semi_axes, 49)
    places = on_ellipse(mean, semi_axes, _HANDLE_TURNS)
    knob = places[np.argmax(region.contains(places))]
    if picture.singular:
        longest = radius * picture.semi_axes.sum(axis=1)
        knob, marks = (
            mean - longest,
            list[Mark]([Curve(segment_in(region, mean, longest, -1, 1), "cut", "bold", lies="floor")]),
        )
    else:
        marks = [Contour(radius, "cut", "bold")]
        marks += [Volume(Ellipse(pair_of(mean), rows_of(semi_axes)))] if radius > 1e-6 else []
    return [
        *marks,
        Handle(
            "region",
            _("Drag to resize the ellipse"),
            knob,
            "cut",
            dragging(events.drag_radius),
            track,
            lies="bell",
        ),
    ]


def _rectangle(document: Document) -> list[Mark]:
    region, corners = document.view.region, np.array(document.probability.corners)
    seen = corners.clip(region.low, region.high)
    # Just inside the picture, so that an infinite limit can be fetched back.
    held = corners.clip(*(region.centre + side * 0.985 * np.array(region.half) for side in (-1, 1)))
    marks: list[Mark] = []
    edges = []
    for corner, axis in np.ndindex(2, 2):
        edge = held.copy()
        edge[:, axis] = held[corner, axis]
        marks.append(limit_handle(corner, axis, edge))
        edges += [edge] * bool(held[corner, axis] == corners[corner, axis])
    middle = held.mean(axis=0)

    def move(document: Document, point: np.ndarray, _reach: np.ndarray) -> Document:
        return events.move_rectangle(document, point - middle)

    marks.insert(
        0, Handle("region", _("Drag to move the rectangle"), middle, "cut", dragging(move), lies="bell")
    )
    if np.all(seen[0] != seen[1]):
        marks.append(Volume(Box(pair_of(seen.mean(axis=0)), pair_of(np.abs(seen[1] - seen[0]) / 2))))
    return [*marks, Curve(joined(edges), "cut", "bold", lies="bell")]


def _half_plane(document: Document) -> list[Mark]:
    state, mean = document.probability, shown(document).gaussian.mean
    normal, along = direction(state.angle), direction(state.angle + 90)
    pivot = mean + (state.offset - normal @ mean) * normal
    ends = segment_in(document.view.region, pivot, along)
    marks: list[Mark] = [Volume(HalfPlane(pair_of(-normal), -state.offset))]
    if len(ends):
        near, far = ends[0] + np.outer([0.25, 0.85], ends[1] - ends[0])
        turn = dragging(partial(events.drag_angle, pivot=pivot, side=1 if (far - pivot) @ along >= 0 else -1))
        marks += [
            Curve(ends, "cut", "bold", lies="bell"),
            Handle(
                "region",
                _("Drag to move the edge"),
                near,
                "cut",
                dragging(events.drag_offset),
                ends,
                lies="bell",
            ),
            Handle(
                "turn",
                _("Drag to turn the edge"),
                far,
                "cut",
                turn,
                caption=Label(_("turn"), far[None], "cut", normal),
            ),
        ]
    return marks
