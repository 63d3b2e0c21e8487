"""Steps, slider ranges and digits that suit a number of any size."""

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.rounding import round_step, to_digits
from gaussviz.maths.spectrum import quick_whitening, standardise


def step_for(*sizes: float) -> float:
    """About a fiftieth of the first size that is above 0."""
    return round_step(next((size for size in sizes if size > 0), 5.0) / 50)


def slider_end(current: float, *values: float) -> float:
    """One end for sliders that are compared. It stays while it suits."""
    size = max((value for value in values if value > 0), default=current / 2)
    return current if current / 8 <= size < current else round_step(1.5 * size)


def digits_for(matrix: Array) -> int:
    """Four, or as many more as keep the matrix shown from looking singular, or valid, when it is not."""
    verdict = _verdict(matrix) if np.isfinite(matrix).all() else 0
    for digits in range(4, 13) if verdict else ():
        rounded = np.reshape([to_digits(cell, digits) for cell in matrix.ravel().tolist()], matrix.shape)
        if _verdict(rounded) == verdict:
            return digits
    return 4


def _verdict(matrix: Array) -> float:
    """The sign of the least eigenvalue."""
    return 1.0 if quick_whitening(matrix) else np.sign(standardise(matrix).values[-1])
