"""Placing the slicing plane."""

import math
from functools import partial
from typing import Literal

import numpy as np

from gaussviz.controllers.limits import check_size
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array
from gaussviz.maths.rounding import round_step, to_digits, to_multiple
from gaussviz.maths.sections import Measure, Sections, level_measures, sections
from gaussviz.maths.spectrum import direction, half_turn
from gaussviz.model.animation import Animation, to_and_fro
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.model.slice import Mode
from gaussviz.text.i18n import _

Alignment = Literal["x1", "x2", "u1", "u2"]

LARGEST_RADIUS = 30.0
LOWEST_FRACTION = 0.001  # that a drag reaches


def can_slice(document: Document) -> bool:
    return not shown(document).singular and not shown(document).outdated


def obstacle(document: Document) -> str:
    if can_slice(document):
        return ""
    if shown(document).outdated:
        return _("This Σ is not a covariance matrix, so there is no density to slice.")
    return _("Σ is singular, so there is no density to slice. Make both eigenvalues larger than 0.")


def level_of(document: Document) -> dict[Measure, float]:
    return level_measures(document.slice.measure, document.slice.value, shown(document).peak)


def cuts_of(document: Document) -> Sections:
    picture = shown(document)
    return sections(picture.gaussian.mean, picture.semi_axes, document.slice.across, document.slice.along)


def cut_mean(document: Document) -> float:
    """Of the vertical cut. Where it is 0 on paper, rounding noise does not show."""
    cuts, offset = cuts_of(document), document.slice.offset
    mean = float(cuts.mean(offset))
    size = float(np.abs(shown(document).gaussian.mean) @ np.abs(document.slice.along)) + cuts.std
    return 0.0 if abs(mean) < 1e-13 * size else mean


def set_mode(document: Document, mode: Mode) -> Document:
    return plane_into_view(document.amended("slice", mode=mode))


def check_level(measure: Measure, value: float) -> None:
    if measure == "inside" and not 0 <= value < 1:
        raise InvalidEdit(
            _("The probability inside must be 0% or more and below 100%: no ellipse holds it all.")
        )
    if measure == "radius" and not 0 <= value <= LARGEST_RADIUS:
        raise InvalidEdit(_("r is a distance, from 0 to 30. A probability needs its % sign."))
    if measure == "square" and not 0 <= value <= LARGEST_RADIUS**2:
        raise InvalidEdit(_("r² is a squared distance: give a value from 0 to 900."))
    if measure in ("height", "fraction") and not value > 0:
        raise InvalidEdit(_("The height must be above 0: the density comes close to 0 but never reaches it."))


def set_level(document: Document, value: float, measure: Measure) -> Document:
    check_level(measure, value)
    check_size(value)
    measures = level_measures(measure, value, shown(document).peak)
    if document.slice.holds_height:
        measure = "height"
    elif measure == "height":
        measure = "fraction"
    return document.amended("slice", measure=measure, value=measures[measure])


def hold(document: Document, held: Literal["radius", "height"]) -> Document:
    """Says what stays while Σ changes. The plane does not move."""
    if document.slice.holds_height == (held == "height"):
        return document
    measure: Measure = "height" if held == "height" else "fraction"
    return document.amended("slice", measure=measure, value=level_of(document)[measure])


def drag_height(document: Document, height: float) -> Document:
    lowest = LOWEST_FRACTION * min(shown(document).peak, document.view.top)
    return set_level(document, to_digits(min(max(height, lowest), document.view.top), 3), "height")


def drag_level(document: Document, point: Array, _reach: Array) -> Document:
    radius = float(shown(document).gaussian.mahalanobis(point))
    return set_level(document, min(round(radius, 2), LARGEST_RADIUS), "radius")


def set_offset(document: Document, value: float) -> Document:
    check_size(value)
    return document.amended("slice", offset=value)


def through_mean(document: Document) -> Document:
    return document.amended("slice", offset=mean_offset(document))


def mean_offset(document: Document) -> float:
    return float(document.slice.across @ shown(document).gaussian.mean)


def set_angle(document: Document, value: float) -> Document:
    """Turns the line about the mean, so that it keeps its distance from it."""
    check_size(value)
    old = document.slice
    turned = document.amended("slice", angle=half_turn(value))
    # The side of the mean that the line is on, carried round with it.
    side = direction(old.angle + half_turn(value - old.angle) + 90) @ turned.slice.across
    away = (old.offset - mean_offset(document)) * np.sign(side * (direction(old.angle + 90) @ old.across))
    return turned.amended("slice", offset=mean_offset(turned) + float(away))


def alignments(document: Document) -> dict[Alignment, float]:
    heading = shown(document).heading
    return {"x1": 0.0, "x2": 90.0, "u1": half_turn(heading), "u2": half_turn(heading + 90)}


def align(document: Document, alignment: Alignment) -> Document:
    return set_angle(document, alignments(document)[alignment])


def drag_offset(document: Document, point: Array, reach: Array) -> Document:
    across = document.slice.across
    offset = float(across @ point)
    if abs(offset - mean_offset(document)) <= np.abs(across) @ reach:
        return through_mean(document)
    low, high = offset_range(document)
    return set_offset(document, to_multiple(min(max(offset, low), high), round_step((high - low) / 1000)))


def drag_angle(document: Document, point: Array, reach: Array, pivot: Array) -> Document:
    """Turns the line about `pivot`, a point on it, to pass through `point`."""
    arm = point - pivot
    if not arm.any():
        return document
    angle = math.degrees(math.atan2(arm[1], arm[0]))
    angle = round(angle, 1) if document.view.equal_scales else angle
    for special in alignments(document).values():
        normal = direction(special + 90)
        if abs(normal @ arm) <= np.abs(normal) @ reach:
            angle = special
    turned = document.amended("slice", angle=round(half_turn(angle), 12) if abs(angle) >= 90 else angle)
    if document.slice.offset == mean_offset(document):
        return through_mean(turned)
    return turned.amended("slice", offset=float(turned.slice.across @ pivot))


def offset_range(document: Document) -> tuple[float, float]:
    """Of the lines that cross the region shown."""
    return document.view.region.extent(document.slice.across)


def plane_into_view(document: Document) -> Document:
    """A vertical plane that was left far from the Gaussian comes back to its mean."""
    picture = shown(document)
    spread = math.hypot(*(document.slice.across @ picture.semi_axes))
    return (
        through_mean(document)
        if abs(document.slice.offset - mean_offset(document)) > 4 * spread
        else document
    )


def sweep(document: Document) -> Animation:
    """The plane at each time, going to and fro through the surface from where it is now."""
    if document.slice.mode == "level":
        return to_and_fro(0.01, 1.0, level_of(document)["fraction"], partial(set_level, measure="fraction"))
    cuts = cuts_of(document)
    low, high = cuts.offset_mean - 3 * cuts.offset_std, cuts.offset_mean + 3 * cuts.offset_std
    return to_and_fro(low, high, document.slice.offset, set_offset)
