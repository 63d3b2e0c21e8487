"""A Gaussian's density as a solid on the floor: the shape that the renderer scans."""

import math
from dataclasses import dataclass

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair
from gaussviz.maths.regions import Region, rows_of
from gaussviz.maths.sections import Sections, bell, sections

_FLAT = 2e-4  # lower than this cannot be told from the floor, even on a large screen


@dataclass(frozen=True)
class Bell:
    mean: Pair
    semi_axes: tuple[Pair, Pair]  # the rows of F, with F Fᵀ = Σ
    peak: float
    ceiling: float  # what is higher is cut off
    kept: Region | None = None  # the rest is cut away

    @property
    def parts(self) -> tuple[Bell, ...]:
        return (self,)

    @property
    def reach(self) -> float:
        """The Mahalanobis distance at which it merges with the floor."""
        return math.sqrt(2 * math.log(max(self.peak, 1.0) / _FLAT))

    def sections(self, across: Array, along: Array) -> Sections:
        return sections(np.array(self.mean), np.array(self.semi_axes), across, along)

    def full_height(self, points: Array) -> Array:
        """Before anything is cut off. points: (..., 2)."""
        cuts = self.sections(np.array([1.0, 0.0]), np.array([0.0, 1.0]))
        x, y = points[..., 0], points[..., 1]
        return self.peak * cuts.falloff(x) * bell(y, cuts.mean(x), cuts.std)

    def ring_height(self, radius: float) -> float | None:
        height = self.peak * math.exp(-(radius**2) / 2)
        return height if height <= self.ceiling * (1 + 1e-9) else None

    def height(self, points: Array) -> Array:
        return _cut(self, points)


@dataclass(frozen=True)
class Mound:
    """The sum of weighted bells."""

    parts: tuple[Bell, ...]
    mean: Pair  # under its peak
    peak: float
    ceiling: float
    kept: Region | None = None

    def full_height(self, points: Array) -> Array:
        return np.sum([part.full_height(points) for part in self.parts], axis=0)

    def height(self, points: Array) -> Array:
        return _cut(self, points)


Hill = Bell | Mound


def at_least_as_thick(semi_axes: Array, thinnest: float) -> tuple[Pair, Pair]:
    """Widens a ridge that would fall between the pixels."""
    directions, lengths, _ = np.linalg.svd(semi_axes)
    return rows_of(directions * np.maximum(lengths, thinnest))


def _cut(hill: Hill, points: Array) -> Array:
    heights = np.minimum(hill.full_height(points), hill.ceiling)
    return heights if hill.kept is None else heights * hill.kept.contains(points)
