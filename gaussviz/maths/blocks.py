"""A symmetric matrix in parts: what some variables say about the others, and what one entry may be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.spectrum import standardise
from gaussviz.maths.stages import tidy_product
from gaussviz.maths.validity import correlation_range

Indices = Sequence[int]


def block(matrix: Array, rows: Indices, columns: Indices) -> Array:
    return matrix[np.ix_(rows, columns)]


def any_inverse(matrix: Array) -> Array:
    """The inverse, or else a generalised one that does not depend on the units."""
    parts = standardise(matrix)
    vectors = parts.vectors[:, parts.values != 0] / parts.scale[:, None]
    return symmetric_part(tidy_product(vectors / parts.values[parts.values != 0], vectors.T))


def explained_by(matrix: Array, given: Indices) -> Array:
    """Σ·b Σbb⁻¹ Σb·, which knowing the given variables takes from the whole matrix."""
    if not given:
        return np.zeros_like(matrix)
    links = matrix[:, given]
    result = symmetric_part(links @ any_inverse(block(matrix, given, given)) @ links.T)
    result[:, given], result[given] = links, links.T
    return result


def scaled_by(matrix: Array, variances: Array) -> Array:
    """In units of these standard deviations; NaN where one is 0."""
    scale = np.sqrt(np.where(variances > 0, variances, np.nan))
    return matrix / scale / scale[:, None]


def correlations(matrix: Array) -> Array:
    result = scaled_by(matrix, matrix.diagonal())
    return np.where(np.abs(np.abs(result) - 1) < 1e-15, np.sign(result), result)


def partial_correlations(precision: Array) -> Array:
    """Of each pair, given all the other variables."""
    return 2 * np.eye(len(precision)) - correlations(precision)


def entry_range(matrix: Array, row: int, column: int) -> tuple[float, float] | None:
    """The values of one entry that leave the matrix positive semi-definite, if there are any."""
    variances, rest = matrix.diagonal(), [index for index in range(len(matrix)) if index != row]
    if row == column:
        lowest = float(explained_by(matrix, rest)[row, row])
        trial = matrix.copy()
        trial[row, row] = 2 * abs(lowest) or 1.0
        return (lowest, math.inf) if _is_valid(trial) else None
    scale = np.sqrt(np.where(variances > 0, variances, 1.0))
    trial = matrix.copy()
    trial[row, column] = trial[column, row] = 0.0
    if variances.min() < 0 or trial[variances == 0].any():
        return None
    if not variances[row] * variances[column]:
        return (0.0, 0.0) if _is_valid(trial) else None
    allowed = correlation_range(trial / scale / scale[:, None], row, column)
    size = float(scale[row] * scale[column])
    return None if allowed is None else (allowed[0] * size, allowed[1] * size)


def _is_valid(matrix: Array) -> bool:
    return bool(standardise(matrix).values[-1] >= 0) and not matrix[matrix.diagonal() == 0].any()


@dataclass(frozen=True)
class Partition:
    """The variables as a, and the given ones as b."""

    whole: Gaussian
    b: tuple[int, ...]
    values: tuple[float, ...]

    @cached_property
    def a(self) -> tuple[int, ...]:
        return tuple(index for index in range(self.whole.dim) if index not in self.b)

    def blocks(self, matrix: Array) -> tuple[Array, Array, Array]:
        """aa, ab and bb."""
        return block(matrix, self.a, self.a), block(matrix, self.a, self.b), block(matrix, self.b, self.b)

    def ordered(self, matrix: Array) -> Array:
        return block(matrix, self.a + self.b, self.a + self.b)

    @cached_property
    def inverse_bb(self) -> Array:
        return any_inverse(block(self.whole.cov, self.b, self.b))

    @cached_property
    def slopes(self) -> Array:
        """K = Σab Σbb⁻¹."""
        return tidy_product(block(self.whole.cov, self.a, self.b), self.inverse_bb)

    @cached_property
    def surprise(self) -> Array:
        return np.array(self.values) - self.whole.mean[list(self.b)]

    @cached_property
    def marginal(self) -> Gaussian:
        return self.whole.marginal(self.a)

    @cached_property
    def conditional(self) -> Gaussian:
        return self.whole.condition(dict(zip(self.b, self.values, strict=True)))

    def block_inverse(self) -> tuple[Array, Array, Array]:
        """The blocks of Σ⁻¹, from those of Σ alone."""
        own = any_inverse(self.conditional.cov)
        across = tidy_product(own, self.slopes)
        given = tidy_product(
            np.hstack([np.eye(len(self.b)), self.slopes.T]), np.vstack([self.inverse_bb, across])
        )
        return own, 0.0 - across, given

    def from_precision(self) -> tuple[Array, Array]:
        """The conditional's mean and covariance, from the blocks of Σ⁻¹ alone."""
        own, across, _given = self.blocks(self.whole.precision)
        cov = any_inverse(own)
        return self.marginal.mean - tidy_product(tidy_product(cov, across), self.surprise), cov
