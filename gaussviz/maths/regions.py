"""Convex regions of the plane. Like a Box, each says what it `contains` and where a line `span`s it."""

from dataclasses import dataclass

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, Pair, on_ellipse
from gaussviz.maths.sections import sections

_TURN = np.linspace(0, 2 * np.pi, 97)


@dataclass(frozen=True)
class HalfPlane:
    """The positions p with normal·p ≥ offset."""

    normal: Pair
    offset: float

    def contains(self, points: Array) -> np.ndarray:
        return points @ self.normal >= self.offset - 1e-9

    def span(self, origins: Array, heading: Array) -> tuple[Array, Array]:
        rate = float(heading @ self.normal)
        crossing = (self.offset - origins @ self.normal) / (rate if abs(rate) > 1e-12 else 1e-12)
        endless = np.full_like(crossing, np.inf)
        return (-endless, crossing) if rate < -1e-12 else (crossing, endless)


@dataclass(frozen=True)
class Ellipse:
    centre: Pair
    semi_axes: tuple[Pair, Pair]  # the rows of a matrix whose columns are conjugate semi-axes

    def contains(self, points: Array) -> np.ndarray:
        enter, leave = self.span(points, np.array([1.0, 0.0]))
        return (enter <= 1e-9) & (leave >= -1e-9)

    def span(self, origins: Array, heading: Array) -> tuple[Array, Array]:
        across = np.array([heading[1], -heading[0]])
        cuts, offsets = (
            sections(np.array(self.centre), np.array(self.semi_axes), across, heading),
            origins @ across,
        )
        left = 1 - np.square((offsets - cuts.offset_mean) / cuts.offset_std)
        reach, middle = (
            cuts.std * np.sign(left) * np.sqrt(np.abs(left)),
            cuts.mean(offsets) - origins @ heading,
        )
        return middle - reach, middle + reach


Region = Box | HalfPlane | Ellipse


def rows_of(matrix: Array) -> tuple[Pair, Pair]:
    (a, b), (c, d) = matrix.tolist()
    return (a, b), (c, d)


def polygon_in(box: Box, *regions: Region) -> Array:
    """The closed outline of what the box shows of these regions' overlap. An ellipse must come first."""
    cuts = [region for region in regions if not isinstance(region, Ellipse)]
    if isinstance(first := regions[0], Ellipse):
        polygon = on_ellipse(np.array(first.centre), np.array(first.semi_axes), _TURN)
        cuts += [] if box.contains(polygon).all() else [box]
    else:
        polygon = box.centre + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * box.half
    for cut in cuts:
        for half in [cut] if isinstance(cut, HalfPlane) else _sides(cut):
            polygon = _clipped(polygon, half)
    return polygon


def _sides(box: Box) -> list[HalfPlane]:
    (left, bottom), (right, top) = box.low.tolist(), box.high.tolist()
    normals = (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)
    return list(map(HalfPlane, normals, (left, bottom, -right, -top), strict=True))


def _clipped(polygon: Array, half: HalfPlane) -> Array:
    depth = polygon @ half.normal - half.offset
    inside = depth >= 0
    if inside.all() or not inside.any():
        return polygon[inside]
    (edges,) = np.nonzero(inside[:-1] != inside[1:])
    share = depth[edges] / (depth[edges] - depth[edges + 1])
    crossings = polygon[edges] + share[:, None] * (polygon[edges + 1] - polygon[edges])
    kept = np.insert(polygon, edges + 1, crossings, axis=0)[np.insert(inside, edges + 1, True)]
    return np.concatenate([kept, kept[:1]])
