"""The plane and its cut, as marks for both views."""

import math
from functools import partial

import numpy as np

from gaussviz.controllers import slicing
from gaussviz.maths.geometry import ellipse_in, on_ellipse, segment_in
from gaussviz.model.document import Document
from gaussviz.model.marks import Contour, Dot, Handle, Label, LevelPlane, Mark, Note, dragging
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _
from gaussviz.topics.common.cuts import cut_top, vertical_plane

_HANDLE_TURNS = np.radians([160, -20, 120, -60, 45, -135, 90, -90])


def slice_overlay(document: Document) -> list[Mark]:
    if shown(document).singular:
        return []
    return _level_marks(document) if document.slice.mode == "level" else _vertical_marks(document)


def _level_marks(document: Document) -> list[Mark]:
    picture, region, level = shown(document), document.view.region, slicing.level_of(document)
    title = _("Drag to move the slicing plane")
    plane = LevelPlane(
        level["height"],
        document.slice.cut_away,
        title,
        lambda height: partial(slicing.drag_height, height=height),
    )
    if math.isnan(level["radius"]):
        return [plane, Note(_("The plane is above the peak: the cut is empty."), "cut")]
    mean, semi_axes = picture.gaussian.mean, level["radius"] * picture.gaussian.root
    track = ellipse_in(region, mean, semi_axes, 49)
    places = np.concatenate([on_ellipse(mean, semi_axes, _HANDLE_TURNS), track[24:25]])
    knob = places[np.argmax(region.contains(places))]
    handle = Handle("plane", title, knob, "cut", dragging(slicing.drag_level), track)
    return [plane, Contour(level["radius"], "cut", "bold"), handle]


def _vertical_marks(document: Document) -> list[Mark]:
    state, region = document.slice, document.view.region
    plane = vertical_plane(document, dragging(slicing.drag_offset))
    marks: list[Mark] = [plane]
    ends = segment_in(region, state.offset * state.across, state.along)
    if not len(ends):
        return [*marks, Note(_("The plane lies outside the region shown."), "cut")]
    mean = shown(document).gaussian.mean
    pivot = mean + (state.offset - state.across @ mean) * state.across
    turn = dragging(partial(slicing.drag_angle, pivot=pivot))
    places = ends[0] + np.outer([0.1, 0.9, 0.25, 0.75], ends[1] - ends[0])
    caption = Label(_("turn"), places[1:2], "cut", state.across)
    if state.angle not in (0, 90):
        origin = state.offset * state.across
        marks += [Dot(origin, "muted"), Label("t = 0", origin[None], "muted", -state.across)]
    return [
        *marks,
        Dot(cut_top(document), "cut", "bell"),
        Handle("plane", plane.title, places[0], "cut", plane.move, ends),
        Handle("turn", _("Drag to turn the slicing plane"), places[1], "cut", turn, caption=caption),
        Label(plane.label, places[[0, 2, 3]], "cut", state.across, strong=True),
    ]
