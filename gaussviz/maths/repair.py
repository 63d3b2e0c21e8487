"""Ways from a symmetric matrix that is no covariance to one that is."""

from contextlib import suppress

import numpy as np

from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.validity import InvalidCovariance, check_covariance

REPAIRED_CORRELATION = 0.95
_MAX_PROJECTIONS = 2000


def keep_variances(matrix: Array) -> Array:
    """Weakens all correlations alike until a bell appears; in two dimensions, to |ρ| = 0.95.

    A negative variance loses its sign, and a constant its covariances.
    """
    variances = np.abs(matrix.diagonal())
    bounds = np.outer(np.sqrt(variances), np.sqrt(variances))
    with np.errstate(over="ignore"):
        correlations = np.divide(matrix, bounds, out=np.zeros_like(bounds), where=bounds > 0)
    correlations = correlations.clip(-1e300, 1e300)
    np.fill_diagonal(correlations, 0.0)
    strength = -np.linalg.eigvalsh(correlations)[0]
    if strength < 1 - 1e-12:
        return np.where(correlations != 0, matrix, np.diag(variances))
    return symmetric_part(correlations / strength * REPAIRED_CORRELATION * bounds) + np.diag(variances)


def nearest_covariance(matrix: Array) -> Array:
    """Nearest in the Frobenius norm. A correlation matrix keeps its unit diagonal."""
    with suppress(InvalidCovariance):  # a valid matrix would only lose its small entries to rounding
        return check_covariance(matrix)[0]
    if np.all(matrix.diagonal() == 1):
        if len(matrix) == 2:
            return matrix.clip(-1, 1)
        return _nearest_correlation(matrix.clip(-1e100, 1e100))
    size = np.abs(matrix).max()
    # `eigh` loses far less of the variables in small units when the large ones come first.
    order = np.argsort(-np.abs(matrix).max(axis=0), kind="stable")
    root = _root_of_nearest(matrix[np.ix_(order, order)] / size)[order.argsort()] * np.sqrt(size)
    root[:, 0] = 0.0  # the smallest eigenvalue is negative, even where rounding hides that
    # A variance that underflows must take its covariances with it, and none may overflow.
    root[np.abs(root).max(axis=1) < 1e-153] = 0.0
    root /= np.maximum(1.0, np.linalg.norm(root / 1.34e154, axis=1, keepdims=True))
    return symmetric_part(root @ root.T)


def _nearest_correlation(matrix: Array) -> Array:
    """Higham's alternating projections, with Dykstra's correction."""
    current, correction = matrix, np.zeros_like(matrix)
    for _ in range(_MAX_PROJECTIONS):
        root = _root_of_nearest(current - correction)
        projected = root @ root.T
        correction = projected - (current - correction)
        current = projected.copy()
        np.fill_diagonal(current, 1.0)
        if np.abs(projected.diagonal() - 1).max() < 1e-13:
            break
    root /= np.linalg.norm(root, axis=1, keepdims=True)
    result = symmetric_part(root @ root.T)
    np.fill_diagonal(result, 1.0)
    return result


def _root_of_nearest(matrix: Array) -> Array:
    """F such that F Fᵀ is the matrix without its negative eigenvalues: valid even after rounding."""
    values, vectors = np.linalg.eigh(matrix)
    return vectors * np.sqrt(values.clip(min=0.0))


def with_absolute_eigenvalues(matrix: Array) -> Array:
    """U|Λ|Uᵀ, which is what NumPy's `multivariate_normal` draws from when it is given no covariance."""
    values, vectors = np.linalg.eigh(matrix)
    root = vectors * np.sqrt(np.abs(values))
    return symmetric_part(root @ root.T)
