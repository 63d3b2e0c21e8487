"""The Density topic: the formula's stages, an antisymmetric part, and the variance along a direction."""

import math
from typing import get_args

import numpy as np

from gaussviz.controllers.gestures import dragged_angle
from gaussviz.controllers.limits import check_size
from gaussviz.maths.arrays import Array
from gaussviz.maths.rounding import round_step, to_digits
from gaussviz.maths.spectrum import whole_turn
from gaussviz.model.animation import LOOP_SECONDS, Animation, to_and_fro
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.model.records import DensityStage
from gaussviz.text.i18n import _

STAGES: tuple[DensityStage, ...] = get_args(DensityStage)


def obstacle(document: Document) -> str:
    picture, part = shown(document), document.density.part
    if picture.outdated and not (part == "direction" and picture.draft_axes):
        return _("This Σ is not a covariance matrix, so it has no density. Direction shows what goes wrong.")
    if picture.singular and part in ("formula", "skew"):
        return _(
            "Σ is singular: the formula needs Σ⁻¹ and divides by √|Σ| = 0. Terms and Direction still work."
        )
    return ""


def axes(document: Document) -> tuple[float, float, float]:
    """λ₁, λ₂ and θ of the editor's matrix, valid or not."""
    picture = shown(document)
    return picture.draft_axes or (*picture.variances, picture.heading)


def variance_terms(document: Document, angles: Array) -> Array:
    """(2, n): λᵢ (zᵀuᵢ)², which add up to zᵀΣz."""
    first, second, heading = axes(document)
    turned = np.radians(angles - heading)
    shares = np.square([np.cos(turned), np.sin(turned)])
    return np.array([[first], [second]]) * np.where(shares < 1e-30, 0.0, shares)


def variance_along(document: Document) -> float:
    return float(variance_terms(document, np.array([document.density.angle])).sum())


def set_angle(document: Document, value: float) -> Document:
    check_size(value)
    return document.amended("density", angle=whole_turn(value))


def align(document: Document, axis: int) -> Document:
    return set_angle(document, axes(document)[2] + 90 * axis)


def drag_direction(document: Document, point: Array, reach: Array) -> Document:
    heading = axes(document)[2]
    arm = point - shown(document).gaussian.mean
    return set_angle(document, dragged_angle(arm, reach, (heading, heading + 90, 0, 90)))


def drag_angle_plot(document: Document, point: Array, reach: Array) -> Document:
    specials = [whole_turn(axes(document)[2] + turn) for turn in (0, 90, 180, 270)]
    return set_angle(
        document, next((each for each in specials if abs(each - point[0]) <= reach[0]), round(point[0]))
    )


def set_skew(document: Document, value: float) -> Document:
    check_size(value)
    return document.amended("density", skew=value)


def skew_reach(document: Document) -> float:
    """An antisymmetric part of about the precision's own size."""
    picture = shown(document)
    return 1.0 if picture.singular else round_step(1.5 * math.tau * picture.peak)


def animation(document: Document) -> Animation:
    state = document.density
    if state.part == "skew":
        reach = skew_reach(document)
        return to_and_fro(
            -reach, reach, state.skew, lambda start, value: set_skew(start, to_digits(value, 3))
        )

    def at(start: Document, seconds: float) -> Document:
        share = seconds / LOOP_SECONDS
        if state.part == "formula":
            return start.amended("density", stage=STAGES[(STAGES.index(state.stage) + int(4 * share)) % 4])
        return set_angle(start, round(state.angle + 360 * share, 1))

    return Animation(at, LOOP_SECONDS)
