"""Exact curves in the plane, cut to a box. A row of NaN separates the pieces of a curve."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from gaussviz.maths.arrays import Array

Pair = tuple[float, float]
GAP = np.full((1, 2), np.nan)
NO_POINTS = np.empty((0, 2))


@dataclass(frozen=True)
class Box:
    centre: Pair
    half: Pair

    @property
    def low(self) -> Array:
        return np.subtract(self.centre, self.half)

    @property
    def high(self) -> Array:
        return np.add(self.centre, self.half)

    def contains(self, points: Array) -> np.ndarray:
        return np.asarray((np.abs(points - self.centre) <= self.half).all(axis=-1))

    def extent(self, along: Array) -> Pair:
        """Of its shadow on a unit vector, just short of the corners."""
        middle, reach = float(along @ self.centre), 0.98 * float(np.abs(along) @ self.half)
        return middle - reach, middle + reach

    def span(self, origins: Array, heading: Array) -> tuple[Array, Array]:
        """Where the lines `origins + t·heading` enter and leave. A line that misses has enter > leave."""
        enter, leave = np.full(origins.shape[:-1], -np.inf), np.full(origins.shape[:-1], np.inf)
        for axis in (0, 1):
            away = origins[..., axis] - self.centre[axis]
            if heading[axis] == 0:
                enter = np.where(np.abs(away) <= self.half[axis], enter, np.inf)
                leave = np.where(np.abs(away) <= self.half[axis], leave, -np.inf)
            else:
                reach = self.half[axis] / abs(heading[axis])
                enter = np.maximum(enter, -away / heading[axis] - reach)
                leave = np.minimum(leave, -away / heading[axis] + reach)
        return enter, leave


def pair_of(values: Array) -> Pair:
    return float(values[0]) + 0.0, float(values[1]) + 0.0


def segment_in(box: Box, origin: Array, heading: Array, start: float = -np.inf, end: float = np.inf) -> Array:
    """The two ends of what the box shows of `origin + t·heading`, or no points."""
    enter, leave = box.span(origin, heading)
    start, end = max(float(enter), start), min(float(leave), end)
    return origin + np.outer([start, end], heading) if start <= end else NO_POINTS


def on_ellipse(centre: Array, semi_axes: Array, angles: Array) -> Array:
    """semi_axes: (2, 2), the two vectors in columns. Returns (len(angles), 2)."""
    return centre + np.array([np.cos(angles), np.sin(angles)]).T @ semi_axes.T


def ellipse_in(box: Box, centre: Array, semi_axes: Array, count: int = 97) -> Array:
    """Each arc inside the box gets `count` points, so it stays smooth at any zoom."""
    crossings = []
    for axis, (a, b) in enumerate(semi_axes.tolist()):
        reach, phase = math.hypot(a, b), math.atan2(b, a)
        for side in (-1, 1):
            gap = box.centre[axis] - centre[axis] + side * box.half[axis]
            if abs(gap) < reach:
                crossings += [(phase + sign * math.acos(gap / reach)) % math.tau for sign in (-1, 1)]
    if not crossings:
        whole = centre + _circle(count) @ semi_axes.T
        return whole if box.contains(whole[count // 7]) else NO_POINTS
    starts = np.array(sorted(crossings))
    ends = np.append(starts[1:], starts[0] + math.tau)
    # Off the middle, which may be the point where the ellipse only touches an edge.
    inside = box.contains(on_ellipse(centre, semi_axes, starts + 0.47 * (ends - starts)))
    arcs = zip(starts[inside], ends[inside], strict=True)
    return joined([on_ellipse(centre, semi_axes, np.linspace(start, end, count)) for start, end in arcs])


def hyperbola_in(box: Box, centre: Array, semi_axes: Array, count: int = 161) -> Array:
    """Both branches of k₁²/a² − k₂²/b² = 1, cut to the box. Columns hold a and b."""
    furthest = float(np.hypot(*(np.abs(centre - box.centre) + box.half)))
    limit = math.asinh(furthest / float(np.linalg.norm(semi_axes)))
    steps = np.linspace(-limit, limit, count)
    branch = np.array([np.cosh(steps), np.sinh(steps)]).T @ semi_axes.T
    return clipped(box, joined([centre + branch, centre - branch]))


def clipped(box: Box, curve: Array) -> Array:
    """For a curve in short steps: the last step of each piece ends at the edge."""
    inside = box.contains(curve)
    result = np.where(inside[:, None], curve, np.nan)
    for index in np.flatnonzero(inside[:-1] != inside[1:]).tolist():
        near, far = (index, index + 1) if inside[index] else (index + 1, index)
        if np.isfinite(curve[far]).all():
            result[far] = curve[near] + box.span(curve[near], curve[far] - curve[near])[1] * (
                curve[far] - curve[near]
            )
    return result


def joined(pieces: list[Array]) -> Array:
    return np.concatenate([part for piece in pieces for part in (GAP, piece)][1:] or [NO_POINTS])


def pieces_of(curve: Array) -> list[Array]:
    gaps = [-1, *np.flatnonzero(np.isnan(curve[:, 1])).tolist(), len(curve)]
    return [curve[before + 1 : after] for before, after in pairwise(gaps) if after - before > 2]


def distance_to(curve: Array, point: Array) -> float:
    starts, steps = curve[:-1], np.diff(curve, axis=0)
    along = ((point - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-300)
    distances = np.hypot(*(starts + along.clip(0, 1)[:, None] * steps - point).T)
    return float(distances.min(initial=np.inf, where=np.isfinite(distances)))


@cache
def _circle(count: int) -> Array:
    return on_ellipse(np.zeros(2), np.eye(2), np.linspace(0, math.tau, count))


def subdivided(curve: Array, count: int) -> Array:
    """Each step in `count` parts, so that a straight line can follow a surface."""
    shares = np.linspace(0, 1, count + 1)[:, None]
    return (curve[:-1, None] + shares * np.diff(curve, axis=0)[:, None]).reshape(-1, 2)
