"""Whether a matrix is a covariance matrix, and if not, why. The verdict does not depend on units."""

import math
from itertools import combinations

import numpy as np

from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.spectrum import Standardised, eigen_2x2, noise_level, standardise
from gaussviz.text.formatting import indexed, number
from gaussviz.text.i18n import _

# Computed matrices, such as A Σ Aᵀ or an inverse, are symmetric only up to rounding.
_SYMMETRY_TOLERANCE = 1e-10


class InvalidCovariance(ValueError):
    """The matrix is not a covariance matrix. The message names the cause."""


def check_covariance(matrix: Array) -> tuple[Array, Standardised]:
    """Returns the matrix, made exactly symmetric, and its decomposition."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        message = _("Σ must be a square matrix, but its shape is {shape}.")
        raise InvalidCovariance(message.format(shape=matrix.shape))
    if not np.isfinite(matrix).all():
        cell = indexed("Σ", *np.argwhere(~np.isfinite(matrix))[0])
        raise InvalidCovariance(_("{cell} is not a finite number.").format(cell=cell))
    if cause := explain_asymmetry(matrix):
        raise InvalidCovariance(cause)
    matrix = symmetric_part(matrix)
    if cause := _explain_entries(matrix):
        raise InvalidCovariance(cause)
    parts = standardise(matrix)
    if parts.values[-1] < 0:
        raise InvalidCovariance(_explain_combination(matrix, parts))
    return matrix, parts


def explain_asymmetry(matrix: Array) -> str | None:
    scale = np.sqrt(np.abs(matrix.diagonal()))
    size = np.maximum(np.outer(scale, scale), np.abs(matrix))
    unequal = np.argwhere(np.triu(np.abs(matrix / 2 - matrix.T / 2) > _SYMMETRY_TOLERANCE * size))
    if not len(unequal):
        return None
    pairs = []
    for i, j in unequal[:3].tolist():
        upper, lower = matrix[i, j], matrix[j, i]
        digits = next(count for count in range(4, 18) if number(upper, count) != number(lower, count))
        pairs.append(
            _("{upper} but {lower}").format(
                upper=f"{indexed('Σ', i, j)} = {number(upper, digits)}",
                lower=f"{indexed('Σ', j, i)} = {number(lower, digits)}",
            )
        )
    cells = "; ".join(pairs + ["…"] * (len(unequal) > 3))
    return _("The matrix is not symmetric: {cells}. Mirrored cells must be equal.").format(cells=cells)


def _explain_entries(matrix: Array) -> str | None:
    variances = matrix.diagonal()
    if variances.min() < 0:
        i = int(variances.argmin())
        message = _(
            "{cell} = {value} is a variance, and a variance cannot be negative: it must be 0 or more."
        )
        return message.format(cell=indexed("Σ", i, i), value=number(variances[i]))
    bounds = np.outer(np.sqrt(variances), np.sqrt(variances))
    # A little stricter than the test on eigenvalues, so that a single bad pair is always named here.
    too_large = np.abs(matrix) - bounds > 1.5 * noise_level(len(matrix)) * bounds
    if not too_large.any():
        return None
    i, j = np.argwhere(too_large)[0].tolist()
    bound = float(bounds[i, j])
    if bound == 0:
        cause = _("{variable} has variance 0, so it is a constant, and its covariance {cell} must be 0.")
        cause = cause.format(variable=indexed("x", i if variances[i] == 0 else j), cell=indexed("Σ", i, j))
    else:
        cause = _(
            "This means {rho} = {value}, but a correlation lies between −1 and 1. "
            "With these variances the covariance must lie in [{low}, {high}]."
        ).format(
            rho="ρ" if len(matrix) == 2 else indexed("ρ", i, j),
            value=number(float(matrix[i, j]) / bound, edges=(-1, 1)),
            low=number(-bound, edges=(-abs(matrix[i, j]),)),
            high=number(bound, edges=(abs(matrix[i, j]),)),
        )
    return _with_eigenvalue(cause, matrix)


def _explain_combination(matrix: Array, parts: Standardised) -> str:
    # The pairs that contribute most to the negative eigenvalue are the ones to change.
    correlation = matrix / parts.scale / parts.scale[:, None]
    blame = np.triu(-correlation * np.outer(parts.vectors[:, -1], parts.vectors[:, -1]), 1)
    pairs = sorted(combinations(range(len(matrix)), 2), key=lambda pair: -blame[pair])
    ranges = [(i, j, allowed) for i, j in pairs[:12] if (allowed := correlation_range(correlation, i, j))]
    if not ranges:
        return _with_eigenvalue(
            _("Each correlation is possible alone, but they are impossible together."), matrix
        )
    choices = [
        _("{rho} must lie in [{low}, {high}]").format(
            rho=indexed("ρ", i, j),
            low=number(low, edges=(correlation[i, j],)),
            high=number(high, edges=(correlation[i, j],)),
        )
        for i, j, (low, high) in sorted(ranges[:3])
    ]
    cause = _(
        "Each correlation is possible alone, but they are impossible together. Given the others: {ranges}."
    )
    return _with_eigenvalue(cause.format(ranges="; ".join(choices)), matrix)


def correlation_range(correlation: Array, i: int, j: int) -> tuple[float, float] | None:
    """The values of one correlation that are valid given all the others, if there are any."""
    rest = [k for k in range(len(correlation)) if k not in (i, j)]
    if any(standardise(correlation[np.ix_([k, *rest], [k, *rest])]).values[-1] < 0 for k in (i, j)):
        return None
    links = correlation[np.ix_([i, j], rest)]
    explained = links @ np.linalg.pinv(correlation[np.ix_(rest, rest)], hermitian=True) @ links.T
    reach = math.sqrt(max(0.0, (1 - explained[0, 0]) * (1 - explained[1, 1])))
    middle = float(explained[0, 1])
    return round(middle - reach, 12) + 0.0, round(middle + reach, 12) + 0.0


def _with_eigenvalue(cause: str, matrix: Array) -> str:
    if len(matrix) == 2:
        smallest, noise = eigen_2x2(matrix, False)[1], 0.0
    else:
        smallest, noise = np.linalg.eigvalsh(matrix)[0], noise_level(len(matrix)) * np.abs(matrix).max()
    if not -smallest > 1e4 * noise:  # its four digits are lost in rounding beside a far larger one
        return cause
    message = _("{cause} One eigenvalue is {value}: a negative variance along its eigenvector.")
    return message.format(cause=cause, value=number(smallest))
