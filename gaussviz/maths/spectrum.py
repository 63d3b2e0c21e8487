"""Eigenvalues of symmetric matrices, with small ones kept accurate whatever the units."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from gaussviz.maths.arrays import EPSILON, Array


@dataclass(frozen=True)
class Standardised:
    """A matrix as D V diag(values) Vᵀ D. One tolerance here settles validity, rank and inverse."""

    scale: Array  # (p,) the diagonal of D: the standard deviations, with 1 in place of 0
    values: Array  # (p,) the correlation matrix's eigenvalues, descending; rounding noise is exactly 0
    vectors: Array  # (p, p) in columns

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.values))


def noise_level(dim: int) -> float:
    """What rounding alone can add to an eigenvalue of a correlation matrix, relative to the largest."""
    return 8 * dim * EPSILON


def standardise(matrix: Array) -> Standardised:
    scale = np.sqrt(np.abs(matrix.diagonal()))
    constant = ~matrix.any(axis=0)
    scale[scale == 0] = 1.0
    values, vectors = np.linalg.eigh(matrix / scale / scale[:, None])
    values[np.abs(values) <= noise_level(len(matrix)) * np.abs(values).max()] = 0.0
    vectors[np.ix_(constant, values != 0)] = 0.0
    return Standardised(scale, values[::-1], vectors[:, ::-1])


def inverse(parts: Standardised) -> Array:
    """Of a matrix of full rank."""
    rows = parts.vectors / parts.scale[:, None]
    result = (rows / parts.values) @ rows.T
    # An entry that is zero on paper (conditional independence) should not show as 1e-17.
    size = np.abs(rows) / np.abs(parts.values) @ np.abs(rows).T
    result[np.abs(result) <= noise_level(len(rows)) * size] = 0.0
    return np.triu(result) + np.triu(result, 1).T


def determinant(matrix: Array, parts: Standardised) -> float:
    if parts.rank < len(matrix):
        return 0.0
    if len(matrix) == 2:
        return float(_determinant_2x2(matrix))
    return float(np.prod(parts.values * parts.scale**2))


def eigen_2x2(matrix: Array, singular: bool) -> tuple[float, float, float]:
    """λ₁ ≥ λ₂ and u₁'s angle in degrees, in (−90, 90], for any symmetric 2×2 matrix."""
    (a, b), (_, c) = matrix.tolist()
    if b == 0:
        return max(a, c), min(a, c), 0.0 if a >= c else 90.0
    middle = a / 2 + c / 2
    outer = middle + math.copysign(math.hypot(a / 2 - c / 2, b), middle)
    inner = 0.0 if singular else float(_determinant_2x2(matrix) / Fraction(outer))  # no cancellation
    return max(outer, inner), min(outer, inner), half_turn(math.degrees(math.atan2(b, a / 2 - c / 2)) / 2)


def eigen(cov: Array, parts: Standardised) -> tuple[Array, Array]:
    """Of a covariance matrix: eigenvalues (p,), descending, and eigenvectors (p, p) in columns."""
    dim, rank = len(cov), parts.rank
    if dim == 2:
        return _eigen_of_plane(cov, rank)
    if not np.any(cov - np.diag(cov.diagonal())):
        order = np.argsort(-cov.diagonal(), kind="stable")
        return cov.diagonal()[order], np.eye(dim)[:, order]

    from scipy.linalg.lapack import dgejsv

    # Jacobi's method on a square root keeps each eigenvalue accurate relative to itself, where
    # `eigh` is accurate only relative to the largest. The options: badly scaled input, all of U, no V.
    root = parts.scale[:, None] * parts.vectors[:, :rank] * np.sqrt(parts.values[:rank])
    roots, vectors, _, scaling, *_ = dgejsv(root, joba=2, jobu=1, jobv=3, jobr=0, jobp=0)
    values = np.zeros(dim)
    values[:rank] = (roots * (scaling[0] / scaling[1])) ** 2
    largest = vectors[np.abs(vectors).argmax(axis=0), np.arange(dim)]
    return values, vectors * np.sign(largest) + 0.0


def direction(degrees: float) -> Array:
    """The unit vector at this angle; exact along the axes."""
    quarter_turns = round(degrees / 90)
    rest = math.radians(degrees - 90 * quarter_turns)
    x, y = math.cos(rest), math.sin(rest)
    for _ in range(quarter_turns % 4):
        x, y = -y, x
    return np.array([x + 0.0, y + 0.0])


def half_turn(degrees: float) -> float:
    """The same axis, named by an angle in (−90, 90]."""
    return degrees - 180 * math.ceil((degrees - 90) / 180) + 0.0


def _eigen_of_plane(cov: Array, rank: int) -> tuple[Array, Array]:
    first, second, angle = eigen_2x2(cov, rank < 2)
    (a, b), (_, c) = cov.tolist()
    if b == 0:
        x, y = direction(angle)
    else:
        # Not from the angle: near 90° that would lose the small component, which whitening magnifies.
        lead = math.hypot(a / 2 - c / 2, b) + abs(a / 2 - c / 2)
        x, y = np.array((lead, b) if a >= c else (abs(b), math.copysign(lead, b))) / math.hypot(lead, b)
    return np.array([first, second]), np.array([[x, -y], [y, x]]) + 0.0


def _determinant_2x2(matrix: Array) -> Fraction:
    (a, b), (_, c) = matrix.tolist()
    return Fraction(a) * Fraction(c) - Fraction(b) ** 2
