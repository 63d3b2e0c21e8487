"""Dragging the Gaussian by its handles, and keeping its arrows steady from press to release."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gaussviz.controllers.covariance import set_axes, set_cell, set_matrix, set_mean
from gaussviz.maths.arrays import Array
from gaussviz.maths.rounding import round_step, to_digits, to_multiple
from gaussviz.maths.spectrum import direction, half_turn, whole_turn
from gaussviz.model.document import Document, Form
from gaussviz.model.projection import shown, with_shown_mean


def rounded(document: Document, point: Array, reach: Array | float = 0.0) -> Array:
    """To about a pixel, so that a dragged position is one that could be typed. 0 attracts it."""
    halves = document.view.region.half if document.dim > 1 else document.view.half
    grains = [round_step(half / 400) for half in halves]
    return np.where(np.abs(point) <= reach, 0.0, list(map(to_multiple, point.tolist(), grains, strict=True)))


def drag_mean(document: Document, point: Array, reach: Array) -> Document:
    point = rounded(document, point, reach)
    return set_mean(document, with_shown_mean(document, point) if document.dim > 1 else point[:1])


def drag_spread(document: Document, point: Array, reach: Array) -> Document:
    """In one dimension, where σ is the Cholesky factor."""
    std = abs(float(point[0] - document.component.gaussian.mean[0]))
    return set_cell(document, to_digits(std, 3) if std > reach[0] else 0.0, "cholesky", 0, 0)


def dragged_angle(arm: Array, reach: Array, specials: Iterable[float]) -> float:
    """The direction of `arm`, in whole degrees unless a special one, or its opposite, attracts it."""
    for special in specials:
        normal = direction(special + 90)
        if abs(normal @ arm) <= np.abs(normal) @ reach:
            return whole_turn(special if direction(special) @ arm >= 0 else special + 180)
    return whole_turn(round(math.degrees(math.atan2(arm[1], arm[0]))))


def drag_arrow(document: Document, point: Array, reach: Array, axis: int) -> Document:
    """Stretches one eigenvector to the point and, if Σ is full, turns both with it."""
    picture = shown(document)
    arrow = (point - picture.gaussian.mean) * (-1 if picture.reversed[axis] else 1)
    heading = picture.heading
    if document.component.structure == "full" and np.any(np.abs(arrow) > reach):
        snapped = np.where(np.abs(arrow) <= reach, 0.0, arrow)
        heading = round(math.degrees(math.atan2(snapped[1], snapped[0])) - 90 * axis, 1)
        length = math.hypot(*snapped)
    else:
        length = abs(float(arrow @ picture.directions[:, axis]))
    numbers = np.array([*picture.variances, heading])
    numbers[axis] = to_digits(length**2, 3) if length > reach.min() else 0.0
    return set_axes(set_matrix(document, document.component.gaussian.cov), numbers, axis)


def continued(document: Document, previous: Document) -> Document:
    """The next picture of a drag: u₁ keeps its sense, where the other would be just as right."""
    aimed = document.with_component(replace(document.component, heading=shown(previous).heading))
    if document.component.draft and previous.component.gaussian.dim == document.dim:
        valid = set_mean(previous, document.component.gaussian.mean).component.gaussian
        return aimed.with_component(replace(aimed.component, gaussian=valid))
    return aimed


def settled(document: Document) -> Document:
    """After a finished edit, λ₁ ≥ λ₂ and θ lies in (−90°, 90°]."""
    component = replace(document.component, heading=0.0)
    if component.form.kind == "axes" and component.draft is None:
        first, second, angle = component.form.numbers
        if first < second:
            first, second, angle = second, first, angle + 90
        angle = angle if -90 < angle <= 90 else round(half_turn(angle), 12)
        component = replace(component, form=Form("axes", (first, second, angle)), heading=angle)
    heading = half_turn(shown(document.with_component(component)).heading)
    return document.with_component(replace(component, heading=heading))


def released(document: Document) -> Document:
    """Settles a drag. The labels are sorted, and the arrows stay where they are."""
    before, result = shown(document), settled(document)
    drawn = before.arrows[:, ::-1] if before.variances[0] < before.variances[1] else before.arrows
    first, second = ((shown(result).directions * drawn).sum(axis=0) < -0.99).tolist()
    return result.with_component(replace(result.component, reversed=(first, second)))


def entered(document: Document, previous: Document) -> Document:
    """Settles an edit that was made in one go. A new Σ gets its arrows the usual way round."""
    if np.array_equal(document.component.gaussian.cov, previous.component.gaussian.cov):
        return settled(document)
    return settled(document.with_component(replace(document.component, reversed=(False, False))))


def all_settled(document: Document) -> Document:
    each_selected = (replace(document, selected=index) for index in range(len(document.components)))
    return replace(document, components=tuple(settled(each).component for each in each_selected))
