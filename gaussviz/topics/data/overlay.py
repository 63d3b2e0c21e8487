"""The Data topic in the two views: the tools, the outliers, and the three regions."""

import math
from functools import lru_cache, partial

import numpy as np

from gaussviz.controllers import data, diagnosis, points
from gaussviz.maths.arrays import Array
from gaussviz.maths.fitting import region_radii
from gaussviz.maths.geometry import ellipse_in, joined, on_ellipse, segment_in
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.marks import Brush, Busy, Curve, Dot, Handle, Ink, Label, Mark, Note, Stroke, dragging
from gaussviz.model.points import is_near, place_of, plain_clouds, point_clouds, rows_near
from gaussviz.model.projection import shown_marginal
from gaussviz.model.rows import rows_of, selected_rows
from gaussviz.text.i18n import N_, _

REGIONS: tuple[tuple[str, Ink, Stroke], ...] = (
    (N_("fitted distribution"), "gaussian", "bold"),
    (N_("confidence region of the mean"), "cut", "bold"),
    (N_("prediction region"), "text", "dashed"),
)
_NAMED_OUTLIERS = 6
_MOST_CROSSES = 200
_TURNS = np.radians([90, -90, 60, 120, -60, -120, 0, 180])


def data_overlay(document: Document) -> list[Mark]:
    state, marks = document.data, list[Mark]()
    if state.part == "points" and document.projection.principal and state.tool != "erase":
        marks.append(Note(_("Points are sprayed and moved in the variables, not in the components.")))
    elif state.part == "points":
        tools = {"add": points.spray, "erase": points.erase, "move": points.grab}
        marks.append(
            Brush(
                partial(_is_on_a_point, document) if state.tool == "move" else lambda _point, _reach: True,
                dragging(tools[state.tool]),
            )
        )
    if data.obstacle(document):
        return marks
    if state.part == "outliers":
        marks += [
            Brush(partial(_is_on_a_point, document), dragging(points.pick_near)),
            *_picked(document),
            *_outliers(document),
        ]
    elif state.part == "points":
        marks += _picked(document)
    elif state.part == "regions":
        marks += _regions(document)
    return marks + _crosses(document)


def row_name(document: Document, number: int) -> str:
    table, label = document.data.table, rows_of(document).label(number)
    name = _("Row {number}") if table and number <= table.rows[-1] else _("Point {number}")
    return name.format(number=number) + f" ({label})" * bool(label)


def _is_on_a_point(document: Document, point: Array, reach: Array) -> bool:
    return bool(rows_near(document, point, reach))


def _picked(document: Document) -> list[Mark]:
    if (found := rows_of(document).find(document.data.picked)) is None:
        return []
    if not is_near(document, found[0][None])[0]:
        return []
    place, name = place_of(document, found[0]), row_name(document, document.data.picked)
    marks: list[Mark] = [
        Dot(place, "text", "floor"),
        Label(name, place[None], "text", np.ones(2), strong=True, lies="floor"),
    ]
    if document.data.part == "points" and document.data.tool == "move" and not document.projection.principal:
        marks.append(
            Handle("point", _("Drag to move this point"), place, "text", dragging(points.move_picked))
        )
    return marks


def _crosses(document: Document) -> list[Mark]:
    region, values = document.view.region, rows_of(document).excluded.values
    places = place_of(document, values[is_near(document, values)][:_MOST_CROSSES])
    strokes = [
        segment_in(region, place, 0.022 * np.array([1, side]) * region.half, -1, 1)
        for place in places
        for side in (-1, 1)
    ]
    return [Curve(joined(strokes), "error", lies="floor")] if strokes else []


@lru_cache(maxsize=2)
def _flags(found: diagnosis.Diagnosis, level: float) -> np.ndarray:
    return found.squares > found.cut_off(level)


def _outliers(document: Document) -> list[Mark]:
    found, rows, level = diagnosis.diagnosis(document), selected_rows(document), document.data.outlier_level
    if found is PENDING:
        return []
    own: Ink = document.component.colour if document.data.by_group else "muted"
    marks: list[Mark] = [
        Busy(has_ellipses=True),
        *plain_clouds(document, but=rows),
        *point_clouds(document, rows, (own, "cut"), _flags(found, level)),
    ]
    for number in rows.numbers[found.order[: min(found.count(level), _NAMED_OUTLIERS)]].tolist():
        if (
            number != document.data.picked
            and (row := rows.find(number))
            and is_near(document, row[0][None])[0]
        ):
            place = place_of(document, row[0])
            marks += [
                Dot(place, "cut", "floor"),
                Label(rows.label(number) or str(number), place[None], "cut", np.ones(2)),
            ]
    if document.dim > 2:
        message = _("Judged in all {count} variables, so a flagged point can lie inside this ellipse.")
        marks.append(Note(message.format(count=document.dim), "cut"))
    judge = shown_marginal(document, found.judge)
    name = _("robust limit") if found.robust else _("limit")
    name = name if document.dim == 2 else _("shadow of the {limit}").format(limit=name)
    return marks + _ellipse(
        document,
        judge.gaussian.mean,
        math.sqrt(found.cut_off(level)) * judge.semi_axes,
        name,
        "cut",
        "normal",
    )


def _regions(document: Document) -> list[Mark]:
    picture = shown_marginal(document, data.fit_of(selected_rows(document), "full", 1, 1).gaussian)
    marks: list[Mark] = [Busy(has_ellipses=True)]
    for radius, (name, ink, stroke) in zip(radii_of(document), REGIONS, strict=True):
        if math.isfinite(radius):
            marks += _ellipse(
                document, picture.gaussian.mean, radius * picture.semi_axes, _(name), ink, stroke
            )
    return marks


def radii_of(document: Document, count: int = 0) -> tuple[float, float, float]:
    rows = selected_rows(document)
    rank = shown_marginal(document, data.fit_of(rows, "full", 1, 1).gaussian).gaussian.rank
    # Two rows lie on a line by necessity, and not because the variables do.
    return region_radii(
        count or rows.count, rank if rank and rows.count > 2 else 2, document.data.region_level
    )


def _ellipse(
    document: Document, mean: Array, semi_axes: Array, name: str, ink: Ink, stroke: Stroke
) -> list[Mark]:
    places = on_ellipse(mean, semi_axes, math.atan2(semi_axes[1, 1], semi_axes[1, 0]) + _TURNS - _TURNS[0])
    beside = np.array([0.0, -1.0 if ink == "gaussian" else 1.0])
    places = places[np.argsort(-beside[1] * places[:, 1])]
    return [
        Curve(ellipse_in(document.view.region, mean, semi_axes), ink, stroke, lies="floor"),
        Label(name, places, ink, beside),
    ]
