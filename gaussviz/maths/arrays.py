"""Array types and helpers."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
EPSILON = float(np.finfo(float).eps)


def frozen(values: ArrayLike) -> Array:
    """A copy that nobody can write to."""
    array = np.array(values, dtype=float)
    array.flags.writeable = False
    return array


def symmetric_part(matrix: Array) -> Array:
    return np.where(matrix == matrix.T, matrix, matrix / 2 + matrix.T / 2)
