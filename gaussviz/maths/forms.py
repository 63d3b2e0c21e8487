"""The usual ways of writing Σ. They accept invalid matrices too; what is undefined comes back as NaN."""

import math

import numpy as np

from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.spectrum import direction, eigen_2x2, inverse, standardise

Triple = tuple[float, float, float]


def spreads_of(matrix: Array) -> Triple:
    """σ₁, σ₂ and ρ of a 2×2 matrix."""
    (a, b), (_, c) = matrix.tolist()
    first, second = (math.sqrt(variance) if variance >= 0 else math.nan for variance in (a, c))
    if not first * second > 0:
        return first, second, math.nan
    rho = b / (first * second)
    on_a_line = abs(rho) > 0.99 and standardise(matrix).rank == 1
    return first, second, math.copysign(1.0, rho) if on_a_line else rho


def axes_of(matrix: Array) -> Triple:
    """λ₁ ≥ λ₂ and θ of a 2×2 matrix."""
    return eigen_2x2(matrix, standardise(matrix).rank < 2)


def from_axes(first: float, second: float, angle: float) -> Array:
    """Exactly diagonal for a circle or a right angle, and accurate when one λ is far smaller."""
    if first == second:
        return np.diag([first, second])
    cos, sin = direction(angle).tolist()
    cos2, sin2, both = cos * cos, sin * sin, cos * sin
    if angle % 90 == 45:
        cos2, sin2, both = 0.5, 0.5, math.copysign(0.5, both)
    covariance = (first - second) * both + 0.0
    return np.array([[first * cos2 + second * sin2, covariance], [covariance, first * sin2 + second * cos2]])


def inverse_of(matrix: Array) -> Array:
    """Σ⁻¹ from Σ, and Σ from Σ⁻¹."""
    parts = standardise(matrix)
    return inverse(parts) if parts.rank == len(matrix) else np.full_like(matrix, np.nan)


def from_cholesky(lower: Array) -> Array:
    return symmetric_part(lower @ lower.T)


def with_marginal(cov: Array, pair: tuple[int, int], block: Array) -> Array:
    """Gives two variables a new covariance by mapping them linearly, which leaves the rest valid."""
    cells, variables = np.ix_(pair, pair), list(pair)
    result = cov.copy()
    if len(cov) > 2:
        scale = np.where(cov[cells].diagonal() > 0, np.sqrt(np.abs(cov[cells].diagonal())), 1.0)
        whitened = np.linalg.pinv(_root(cov[cells]) / scale[:, None]) @ (cov[variables] / scale[:, None])
        result[variables] = _root(block) @ whitened
        result[:, variables] = result[variables].T
    result[cells] = block
    return result


def _root(matrix: Array) -> Array:
    parts = standardise(matrix)
    return parts.scale[:, None] * (parts.vectors * np.sqrt(parts.values.clip(min=0))) @ parts.vectors.T
