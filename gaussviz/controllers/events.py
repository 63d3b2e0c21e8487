"""The Probability topic: an ellipse, a rectangle or a half-plane; in one dimension, an interval."""

import math
from functools import lru_cache, partial

import numpy as np

from gaussviz.controllers.gestures import dragged_angle, rounded
from gaussviz.controllers.limits import check_size, whole_number
from gaussviz.controllers.slicing import LARGEST_RADIUS, check_level
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import pair_of
from gaussviz.maths.probability import share_below
from gaussviz.maths.regions import rows_of
from gaussviz.maths.spectrum import direction, whole_turn
from gaussviz.maths.stages import tidy_product, turn_between
from gaussviz.model.animation import Animation, to_and_fro
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.model.rows import selected_rows
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _

LARGEST_SHELL = 100


def obstacle(document: Document) -> str:
    return (
        _("This Σ is not a covariance matrix, so it gives no probabilities.")
        if shown(document).outdated
        else ""
    )


def limits(document: Document) -> Array:
    """The rectangle's lower and upper corner, in rows."""
    result = np.sort(document.probability.corners, axis=0)
    if document.dim == 1:
        result[:, 1] = -np.inf, np.inf
    return result


def across(document: Document) -> tuple[float, float]:
    """The mean and the standard deviation of a·x, for the half-plane's normal a."""
    picture, normal = shown(document), direction(document.probability.angle)
    return float(tidy_product(normal, picture.gaussian.mean)), math.hypot(
        *tidy_product(normal, picture.semi_axes)
    )


@lru_cache(maxsize=2)  # the views, the plot and the formula all ask
def outcome(document: Document) -> tuple[float, np.ndarray]:
    """The exact probability, and which of the samples lie inside."""
    picture, state, sample = shown(document), document.probability, sample_of(document)
    if state.shape == "rectangle" or document.dim == 1:
        low, high = limits(document)
        points = sample.deviations()
        within = (points >= (low - sample.shift)[:, None]) & (points <= (high - sample.shift)[:, None])
        return picture.gaussian.box_probability(low, high), within[0] & within[1]
    if state.shape == "ellipse":
        white = (
            turn_between(picture.semi_axes, sample.root)[np.array(picture.variances) > 0]
            @ sample.draws.normals
        )
        return float(picture.gaussian.probability(state.radius)), np.einsum(
            "ij,ij->j", white, white
        ) <= state.radius**2
    mean, std = across(document)
    values = (direction(state.angle) @ sample.root * (std > 0)) @ sample.draws.normals
    return share_below(state.offset, mean, std), values <= state.offset - mean


def line_values(document: Document) -> Array:
    """In one dimension: the data, or else the samples."""
    if document.data.present:
        return np.concatenate(selected_rows(document).blocks)[:, 0]
    return sample_of(document).rows()[:, 0]


def set_radius(document: Document, value: float) -> Document:
    check_level("radius", value)
    return document.amended("probability", radius=value)


def set_shell_dim(document: Document, value: float) -> Document:
    return document.amended("probability", shell_dim=whole_number(value, 1, LARGEST_SHELL))


def set_shell_magnitude(document: Document, value: float) -> Document:
    return set_shell_dim(document, min(max(round(10**value), 1), LARGEST_SHELL))


def set_percent(document: Document, value: float) -> Document:
    check_level("inside", value / 100)
    return set_radius(document, float(shown(document).gaussian.radius(value / 100)))


def drag_radius(document: Document, point: Array, _reach: Array) -> Document:
    picture = shown(document)
    along, variances = (point - picture.gaussian.mean) @ picture.directions, np.array(picture.variances)
    radius = math.sqrt((along[variances > 0] ** 2 / variances[variances > 0]).sum())
    return set_radius(document, min(round(radius, 2), LARGEST_RADIUS))


def set_limit(document: Document, value: float, corner: int, axis: int) -> Document:
    if math.isfinite(value):
        check_size(value)
    corners = np.array(document.probability.corners)
    corners[corner, axis] = value
    return document.amended("probability", corners=rows_of(corners))


def drag_limit(document: Document, point: Array, reach: Array, corner: int, axis: int) -> Document:
    """At the edge of the picture it goes on to infinity."""
    view = document.view
    away = (point[axis] - view.centre[axis]) / (view.region.half if document.dim > 1 else view.half)[axis]
    value = (
        math.copysign(math.inf, away) if abs(away) > 0.97 else float(rounded(document, point, reach)[axis])
    )
    return set_limit(document, value, corner, axis)


def move_rectangle(document: Document, step: Array) -> Document:
    corners = np.array(document.probability.corners)
    moved = [rounded(document, np.nan_to_num(corner, posinf=0, neginf=0) + step) for corner in corners]
    return document.amended("probability", corners=rows_of(np.where(np.isinf(corners), corners, moved)))


def around_mean(document: Document, value: float) -> Document:
    """The box μ ± value·σ."""
    picture = shown(document)
    corners = [pair_of(picture.gaussian.mean + side * value * picture.stds) for side in (-1, 1)]
    if document.dim == 1:
        corners = [(new[0], old[1]) for new, old in zip(corners, document.probability.corners, strict=True)]
    return document.amended("probability", corners=tuple(corners))


def set_offset(document: Document, value: float) -> Document:
    check_size(value)
    return document.amended("probability", offset=value)


def set_angle(document: Document, value: float) -> Document:
    """Turns the edge about the mean, so that it keeps its distance from it."""
    check_size(value)
    turned = document.amended("probability", angle=whole_turn(value))
    return turned.amended(
        "probability", offset=document.probability.offset - across(document)[0] + across(turned)[0]
    )


def drag_offset(document: Document, point: Array, reach: Array) -> Document:
    normal, mean = direction(document.probability.angle), across(document)[0]
    offset = float(normal @ point)
    if abs(offset - mean) <= np.abs(normal) @ reach:
        return set_offset(document, mean)
    return set_offset(document, float(rounded(document, np.full(2, offset))[np.abs(normal).argmax()]))


def drag_angle(document: Document, point: Array, reach: Array, pivot: Array, side: int) -> Document:
    """Turns the edge about `pivot`, a point on it, to pass through `point`."""
    heading = shown(document).heading
    angle = whole_turn(dragged_angle(side * (point - pivot), reach, (0, 90, heading, heading + 90)) - 90)
    return document.amended("probability", angle=angle, offset=float(direction(angle) @ pivot))


def animation(document: Document) -> Animation:
    state = document.probability
    if document.dim == 1:
        return to_and_fro(0.0, 3.0, 1.0, around_mean)
    if state.shape == "ellipse":
        return to_and_fro(0.0, 3.5, state.radius, lambda start, value: set_radius(start, round(value, 2)))
    if state.shape == "shell":
        return to_and_fro(0.0, 2.0, math.log10(state.shell_dim), set_shell_magnitude)
    if state.shape == "half-plane":
        mean, std = across(document)
        return to_and_fro(mean - 3 * std, mean + 3 * std, state.offset, set_offset)
    return to_and_fro(-1.5, 1.5, 0.0, partial(_slide, step=shown(document).semi_axes[:, 0]))


def _slide(document: Document, value: float, step: Array) -> Document:
    return move_rectangle(document, value * step)
