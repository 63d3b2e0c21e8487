"""A mixture in the plane as a landscape: its peak, its true contours, and the borders between its parts."""

import math
from functools import cached_property, lru_cache
from typing import cast

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import NO_POINTS, Box, joined
from gaussviz.maths.mixture import Mixture

_POINTS_PER_PART = 1500
_EVEN_LINES, _LINES_PER_PART = 90, 25


class Terrain:
    def __init__(self, mixture: Mixture) -> None:
        """Every component has full rank."""
        self.mixture = mixture
        self._means = np.array([each.mean for each in mixture.gaussians])
        self._precisions = np.array([each.precision for each in mixture.gaussians])
        self._log_peaks = np.log(mixture.weights) + [
            float(each.logpdf(each.mean)) for each in mixture.gaussians
        ]
        self._grid: tuple[Box, Array, Array, Array] | None = None

    @cached_property
    def summit(self) -> Array:
        """By the fixed-point iteration for modes, from every mean."""
        points = self._means - self._means[0]
        pulls = np.einsum("kij,kj->ki", self._precisions, points)
        for _round in range(25 if len(points) > 1 else 0):
            logs = self._logs(*(points + self._means[0]).T)
            shares = np.exp(logs - logs.max(axis=0))
            points = np.linalg.solve(
                np.einsum("kn,kij->nij", shares, self._precisions), (shares.T @ pulls)[..., None]
            )[..., 0]
        points = points + self._means[0]
        return points[self.density(points).argmax()]

    @cached_property
    def peak(self) -> float:
        return float(self.density(self.summit[None])[0])

    def density(self, points: Array) -> Array:
        return np.exp(self._logs(*points.T)).sum(axis=0)

    def height_holding(self, probability: float) -> float:
        """The contour at this height holds about this probability."""
        heights, held = self._held
        return float(np.exp(np.interp(probability, held, heights)))

    def held_above(self, height: float) -> float:
        heights, held = self._held
        return float(np.interp(math.log(height), heights[::-1], held[::-1]))

    def contour(self, region: Box, height: float) -> Array:
        x, y, logs = self._on(region)
        top = logs.max(axis=0)
        points = _level_lines(x, y, top + np.log(np.exp(logs - top).sum(axis=0)), math.log(height))
        # One Newton step takes each corner from the grid's line onto the true curve.
        logs = self._logs(*points.T)
        shares = np.exp(logs - math.log(height))
        away = points - self._means[:, None]
        slope = -np.einsum("kn,kni->ni", shares, away @ self._precisions) * region.half
        step = slope * ((shares.sum(axis=0) - 1) / np.maximum((slope**2).sum(axis=1), 1e-300))[:, None]
        return (points - step.clip(-0.01, 0.01) * region.half).clip(region.low, region.high)

    def borders(self, region: Box) -> Array:
        """Where the most responsible component changes."""
        x, y, logs = self._on(region)
        lead = (logs[index] - np.delete(logs, index, axis=0).max(axis=0) for index in range(len(logs) - 1))
        return joined([_level_lines(x, y, each, 0.0) for each in lead])

    @cached_property
    def _held(self) -> tuple[Array, Array]:
        """Log heights from the top down, and the probability above each, on points of equal probability."""
        points = np.concatenate([each.mean + _sunflower() @ each.root.T for each in self.mixture.gaussians])
        heights = np.log(np.maximum(self.density(points), 1e-300))
        order = np.argsort(-heights)
        weights = np.repeat(self.mixture.weights, len(_sunflower()))[order] / len(_sunflower())
        return np.append(math.log(self.peak), heights[order]), np.append(
            0.0, np.cumsum(weights) - weights / 2
        )

    def _logs(self, x: Array, y: Array) -> Array:
        """(k, ...) of each weighted component."""
        shape = (-1,) + (1,) * max(x.ndim, y.ndim)
        across, up = x - self._means[:, 0].reshape(shape), y - self._means[:, 1].reshape(shape)
        a, b, _mirrored, c = (each.reshape(shape) for each in self._precisions.reshape(-1, 4).T)
        return (self._log_peaks.reshape(shape) - a / 2 * across**2) - (b * across + c / 2 * up) * up

    def _on(self, region: Box) -> tuple[Array, Array, Array]:
        """A grid that is finer around each component, however small."""
        if self._grid is None or self._grid[0] != region:
            lines = []
            for axis, (low, high) in enumerate(zip(region.low, region.high, strict=True)):
                spans = (
                    (each.mean[axis], math.sqrt(each.cov[axis, axis])) for each in self.mixture.gaussians
                )
                near = [
                    mean + std * np.linspace(-3.6, 3.6, _LINES_PER_PART)
                    for mean, std in spans
                    if std < (high - low) / 16
                ]
                lines.append(
                    np.unique(np.concatenate([np.linspace(low, high, _EVEN_LINES), *near]).clip(low, high))
                )
            self._grid = region, lines[0], lines[1], self._logs(lines[0][None], lines[1][:, None])
        return self._grid[1:]


def _level_lines(x: Array, y: Array, values: Array, level: float) -> Array:
    from contourpy import contour_generator

    if min(values.shape) < 2:
        return NO_POINTS
    return joined(cast(list[Array], contour_generator(x, y, values, line_type="Separate").lines(level)))


@lru_cache(maxsize=1)
def _sunflower() -> Array:
    """Points that stand for equal shares of N(0, I)."""
    steps = np.arange(_POINTS_PER_PART) + 0.5
    angles = steps * math.pi * (3 - math.sqrt(5))
    return np.sqrt(-2 * np.log1p(-steps / len(steps)))[:, None] * np.array([np.cos(angles), np.sin(angles)]).T
