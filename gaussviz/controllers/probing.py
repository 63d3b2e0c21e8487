"""The Distance topic: probe points, and how far out they lie."""

import math
from dataclasses import dataclass

import numpy as np

from gaussviz.controllers.gestures import rounded
from gaussviz.controllers.limits import check_size
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import pair_of
from gaussviz.maths.spectrum import direction
from gaussviz.maths.stages import tidy_product
from gaussviz.model.animation import LOOP_SECONDS, Animation
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _


@dataclass(frozen=True)
class Reading:
    point: Array
    along: Array  # k₁ and k₂
    euclidean: float
    radius: float
    density: float  # NaN for a singular Σ
    beyond: float  # the probability of lying further out


def obstacle(document: Document) -> str:
    if shown(document).outdated:
        return _("This Σ is not a covariance matrix: it would make r² negative in some directions.")
    return ""


def reading(document: Document, index: int) -> Reading:
    picture, point = shown(document), np.array(document.distance.probes[index])
    gaussian = picture.gaussian
    arm, radius = point - gaussian.mean, float(gaussian.mahalanobis(point))
    # Not 1 − P(inside), which is 0 long before the true value is.
    beyond = (0.0, math.erfc(radius / math.sqrt(2)), math.exp(-(radius**2) / 2))[gaussian.rank]
    density = math.nan if picture.singular else picture.peak * beyond
    return Reading(point, tidy_product(arm, picture.directions), math.hypot(*arm), radius, density, beyond)


def between(document: Document) -> tuple[float, float]:
    """The Euclidean and the Mahalanobis distance from one probe to the other."""
    gaussian, step = shown(document).gaussian, np.subtract(*document.distance.probes)
    return math.hypot(*step), float(gaussian.mahalanobis(gaussian.mean + step))


def set_probe(document: Document, point: Array, index: int) -> Document:
    check_size(float(np.abs(point).max()))
    probes = list(document.distance.probes)
    probes[index] = pair_of(point)
    return document.amended("distance", probes=tuple(probes))


def set_coordinate(document: Document, value: float, index: int, axis: int) -> Document:
    point = np.array(document.distance.probes[index])
    point[axis] = value
    return set_probe(document, point, index)


def drag_probe(document: Document, point: Array, reach: Array, index: int) -> Document:
    """The line of a singular Gaussian attracts it, since no other place has a finite distance."""
    picture = shown(document)
    if picture.singular:
        along = picture.directions[:, int(np.argmax(picture.variances))] * picture.gaussian.rank
        foot = picture.gaussian.mean + along * ((point - picture.gaussian.mean) @ along)
        if np.all(np.abs(foot - point) <= 2 * reach):
            return set_probe(document, foot, index)
    return set_probe(document, rounded(document, point, reach), index)


def animation(document: Document) -> Animation:
    """Round the Euclidean circle, on which r still changes."""
    mean = shown(document).gaussian.mean
    x, y = np.array(document.distance.probes[0]) - mean
    length, angle = math.hypot(x, y) or float(shown(document).stds.max()), math.degrees(math.atan2(y, x))

    def at(start: Document, seconds: float) -> Document:
        return set_probe(start, mean + length * direction(angle + 360 * seconds / LOOP_SECONDS), 0)

    return Animation(at, LOOP_SECONDS)
