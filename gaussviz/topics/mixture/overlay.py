"""The sum in the two views, with its contours, cuts and borders, and the points by responsibility."""

from dataclasses import replace
from functools import partial

import numpy as np

from gaussviz.controllers import em, mixing, slicing
from gaussviz.maths.draws import draws
from gaussviz.maths.geometry import pieces_of, segment_in
from gaussviz.maths.relief import Terrain
from gaussviz.model.data_records import Run
from gaussviz.model.derived import PENDING, derived
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Handle, Label, LevelPlane, Margin, Mark, Sum, dragging
from gaussviz.model.points import point_clouds
from gaussviz.model.projection import shown
from gaussviz.model.rows import rows_of
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _
from gaussviz.topics.common.cuts import vertical_plane

_PICKING_STREAM = 99  # no component draws from it


def mixture_overlay(document: Document) -> list[Mark]:
    if mixing.obstacle(document):
        return []
    state, terrain = document.mixture, mixing.terrain(document)
    run = em.current_run(document)
    marks: list[Mark] = [Sum(mixing.pictures(document), terrain), *_coloured_points(document, run)]
    if state.part == "sum":
        marks += {"none": _marginals, "level": _level_cut, "vertical": _vertical_cut}[state.cut](
            document, terrain
        )
        marks += _samples(document) if state.samples else []
    if document.data.present and len(terrain.mixture.weights) > 1 and not _before_first_step(run):
        marks.append(Curve(terrain.borders(document.view.region), "text", "dashed", lies="floor"))
    return marks + _contours(document, terrain)


def _contours(document: Document, terrain: Terrain) -> list[Mark]:
    marks: list[Mark] = []
    for level in document.contours.levels:
        probability = float(shown(document).gaussian.probability(shown(document).radius(level)))
        points = terrain.contour(document.view.region, terrain.height_holding(probability))
        if 0 < probability < 0.9995 and len(points):
            longest = max(pieces_of(points), key=len, default=points)
            places = longest[np.argsort(longest[:, 1])][:: len(longest) // 8 + 1]
            marks += [Curve(points, "text", "thin", lies="bell"), Label(_about(probability), places, "text")]
    return marks


def _about(probability: float) -> str:
    return f"≈ {100 * probability:.{0 if probability < 0.985 else 1}f}%"


def _before_first_step(run: Run | None) -> bool:
    """No point has been shared out yet."""
    return run is not None and run.half_steps == 0


def _coloured_points(document: Document, run: Run | None) -> list[Mark]:
    rows = rows_of(document)
    if not rows.count:
        return []
    mixture = run.colouring if run else mixing.mixture_of(document)
    shares = (
        PENDING
        if _before_first_step(run) or not mixture.has_density
        else derived(em.responsibilities, rows, mixture, slow=rows.large)
    )
    if shares is PENDING:
        return [*point_clouds(document, rows, ("muted",))]
    return [*point_clouds(document, rows, tuple(each.colour for each in mixing.visible(document)), shares)]


def _samples(document: Document) -> list[Mark]:
    """Each point first picks its component, by a fixed draw, so that it stays while the weights change."""
    picks = draws(document.samples.seed, _PICKING_STREAM, 1, document.samples.count).shares
    counts = np.diff(np.searchsorted(picks, np.cumsum(mixing.shown_weights(document))), prepend=0)
    clouds = (
        sample_of(document, each).cloud("cut" if document.data.present else each.colour)
        for each in mixing.visible(document)
    )
    return [
        replace(cloud, source=cloud.source[:, :count], crowd=len(picks))
        for cloud, count in zip(clouds, counts, strict=True)
    ]


def _marginals(document: Document, terrain: Terrain) -> list[Mark]:
    parts, names = (
        list(zip(terrain.mixture.weights, mixing.pictures(document), strict=True)),
        shown(document).names,
    )
    return [
        Margin(
            axis,
            tuple((weight, each.gaussian.mean[axis], each.stds[axis]) for weight, each in parts),
            "text",
            f"p({name})",
        )
        for axis, name in enumerate(names)
    ]


def _level_cut(document: Document, terrain: Terrain) -> list[Mark]:
    height, title = document.mixture.fraction * terrain.peak, _("Drag to move the slicing plane")
    plane = LevelPlane(
        height, document.mixture.cut_away, title, lambda height: partial(mixing.drag_height, height=height)
    )
    points = terrain.contour(document.view.region, height)
    if not len(points):
        return [plane]
    knob = points[np.nanargmin(points[:, 0])]
    return [
        plane,
        Curve(points, "cut", "bold", lies="bell"),
        Handle("plane", title, knob, "cut", dragging(mixing.drag_level), points),
        Label(_about(terrain.held_above(height)), knob[None], "cut", np.array([-1.0, 0.3]), strong=True),
    ]


def _vertical_cut(document: Document, _terrain: Terrain) -> list[Mark]:
    state = document.slice
    plane = replace(
        vertical_plane(document, dragging(slicing.drag_offset)), cut_away=document.mixture.cut_away
    )
    ends = segment_in(document.view.region, state.offset * state.across, state.along)
    if not len(ends):
        return [plane]
    knob = ends[0] + 0.1 * (ends[1] - ends[0])
    return [
        plane,
        Handle("plane", plane.title, knob, "cut", plane.move, ends),
        Label(plane.label, knob[None], "cut", state.across, strong=True),
    ]
