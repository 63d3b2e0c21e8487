"""Eigenvalues of symmetric matrices, with small ones kept accurate whatever the units."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from gaussviz.maths import lazy_scipy
from gaussviz.maths.arrays import EPSILON, Array

# Variances whose products and reciprocals are all ordinary floats.
_ORDINARY = (1e-150, 1e150)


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


def quick_whitening(matrix: Array) -> tuple[Array, float] | None:
    """W with Wᵀ Σ W = I, and log det Σ, by Cholesky, which is several times as fast as `standardise`.

    None unless the matrix is a covariance matrix so far from singular that `standardise` must agree.
    """
    if matrix.shape == (2, 2):
        return _quick_whitening_2x2(matrix)
    if matrix.ndim != 2 or not matrix.size or not np.array_equal(matrix, matrix.T):
        return None
    with np.errstate(all="ignore"):  # whatever goes wrong fails the last test
        scale = np.sqrt(matrix.diagonal())
        try:
            lower = np.linalg.cholesky(matrix / scale / scale[:, None])
            undo = np.linalg.inv(lower)
        except np.linalg.LinAlgError:
            return None
        # The correlation matrix's eigenvalues lie between 1 / ‖L⁻¹‖² and dim.
        if not np.vdot(undo, undo) * len(matrix) * noise_level(len(matrix)) < 1e-3:
            return None
    return (undo / scale).T, 2 * float(np.log(lower.diagonal() * scale).sum())


def inverse(parts: Standardised) -> Array:
    """Of a matrix of full rank."""
    result = (parts.vectors / parts.values) @ parts.vectors.T
    # An entry that is zero on paper (conditional independence) should not show as 1e-17.
    size = np.sqrt(parts.vectors**2 @ (1 / np.abs(parts.values)))
    result[np.abs(result) <= noise_level(len(result)) * np.outer(size, size)] = 0.0
    with np.errstate(over="ignore"):
        result = result / parts.scale / parts.scale[:, None]
    return np.triu(result) + np.triu(result, 1).T


def determinant(matrix: Array, parts: Standardised) -> float:
    """Infinite or 0 only where the true value is beyond the range of a float."""
    if parts.rank < len(matrix):
        return 0.0
    if len(matrix) == 2:
        return determinant_of_plane(matrix)
    variances = np.where(matrix.diagonal() == 0, 1.0, np.abs(matrix.diagonal()))
    return _rounded(math.prod(map(Fraction, [*parts.values, *variances]), start=Fraction(1)))


def determinant_of_plane(matrix: Array) -> float:
    return _rounded(_determinant_2x2(matrix))


def eigen_2x2(matrix: Array, singular: bool) -> tuple[float, float, float]:
    """λ₁ ≥ λ₂ and u₁'s angle in degrees, in (−90, 90], for any symmetric 2×2 matrix."""
    (a, b), (_, c) = matrix.tolist()
    if b == 0:
        return max(a, c), min(a, c), 0.0 if a >= c else 90.0
    middle = a / 2 + c / 2
    outer = middle + math.copysign(math.hypot(a / 2 - c / 2, b), middle)
    if math.isinf(outer):
        first, second, angle = eigen_2x2(matrix / 4, singular)
        return 4 * first, 4 * second, angle
    inner = 0.0 if singular else _rounded(_determinant_2x2(matrix) / Fraction(outer))  # no cancellation
    return max(outer, inner), min(outer, inner), half_turn(math.degrees(math.atan2(b, a / 2 - c / 2)) / 2)


def eigen(cov: Array, parts: Standardised) -> tuple[Array, Array]:
    """Of a covariance matrix: eigenvalues (p,), descending, and eigenvectors (p, p) in columns."""
    dim, rank = len(cov), parts.rank
    if dim == 2:
        return eigen_of_plane(cov, rank)
    if not np.any(cov - np.diag(cov.diagonal())):
        order = np.argsort(-cov.diagonal(), kind="stable")
        return cov.diagonal()[order], np.eye(dim)[:, order]

    # Jacobi's method on a square root keeps each eigenvalue accurate relative to itself, where
    # `eigh` is accurate only relative to the largest. The options: badly scaled input, all of U, no V.
    root = parts.scale[:, None] * parts.vectors[:, :rank] * np.sqrt(parts.values[:rank])
    roots, vectors, _, scaling, *_ = lazy_scipy.lapack().dgejsv(root, joba=2, jobu=1, jobv=3, jobr=0, jobp=0)
    deviations = np.zeros(dim)
    deviations[:rank] = roots * (scaling[0] / scaling[1])
    with np.errstate(over="ignore", divide="ignore"):
        # A component that is zero on paper should not show as 1e-17; one that the units make small stays.
        ratio = deviations / parts.scale[:, None]
        vectors[np.abs(vectors) <= noise_level(dim) * np.minimum(ratio, 1 / ratio)] = 0.0
        values = deviations**2
    # The largest component is positive; of several that are equal but for rounding, the first.
    largest = (np.abs(vectors) >= (1 - 1e-9) * np.abs(vectors).max(axis=0)).argmax(axis=0)
    return values, vectors * np.sign(vectors[largest, np.arange(dim)]) + 0.0


def eigen_of_plane(cov: Array, rank: int) -> tuple[Array, Array]:
    """`eigen` in closed form. u₁ points at θ, and u₂ a quarter turn anticlockwise from it."""
    first, second, angle = eigen_2x2(cov, rank < 2)
    (a, b), (_, c) = cov.tolist()
    if b == 0:
        x, y = direction(angle)
    else:
        # Not from the angle: near 90° that would lose the small component, which whitening magnifies.
        size = max(a, c) if max(a, c) > _ORDINARY[1] else 1.0
        a, b, c = a / size, b / size or math.copysign(math.ulp(0), b), c / size
        lead = math.hypot(a / 2 - c / 2, b) + abs(a / 2 - c / 2)
        x, y = np.array((lead, b) if a >= c else (abs(b), math.copysign(lead, b))) / math.hypot(lead, b)
    return np.array([first, second]), np.array([[x, -y], [y, x]]) + 0.0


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


def whole_turn(degrees: float) -> float:
    """The same direction, named by an angle in (−180, 180]."""
    return 2 * half_turn(degrees / 2)


def _quick_whitening_2x2(matrix: Array) -> tuple[Array, float] | None:
    (a, b), (mirrored, c) = matrix.tolist()
    if not (b == mirrored and _ORDINARY[0] < a < _ORDINARY[1] and _ORDINARY[0] < c < _ORDINARY[1]):
        return None
    slope = b / a
    unexplained = c - slope * b
    if not unexplained > 1e-9 * c:
        return None
    spread = math.sqrt(unexplained)
    return np.array([[1 / math.sqrt(a), -slope / spread], [0.0, 1 / spread]]), math.log(a * unexplained)


def _rounded(value: Fraction) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def _determinant_2x2(matrix: Array) -> Fraction:
    (a, b), (_, c) = matrix.tolist()
    (a, per_a), (b, per_b), (c, per_c) = (each.as_integer_ratio() for each in (a, b, c))
    return Fraction(a * c * per_b**2 - b**2 * per_a * per_c, per_a * per_c * per_b**2)
