"""The sizes of number that the views can draw."""

import numpy as np

from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _

LARGEST = 1e24
SMALLEST_VARIANCE = 1e-24


def check_size(value: float) -> None:
    if abs(value) > LARGEST:
        message = _("{value} is too large: numbers here lie between −1e24 and 1e24.")
        raise InvalidEdit(message.format(value=number(value, edges=(-LARGEST, LARGEST))))


def whole_number(value: float, low: int, high: int) -> int:
    if not (low <= value <= high and value == int(value)):
        raise InvalidEdit(
            _("Give a whole number from {low} to {high}.").format(low=f"{low:,}", high=f"{high:,}")
        )
    return int(value)


def check_matrix(matrix: Array) -> None:
    for variance in np.abs(matrix.diagonal()).tolist():
        if variance and not SMALLEST_VARIANCE * (1 - 1e-9) <= variance <= LARGEST * (1 + 1e-9):
            message = _("That makes a variance of {value}. A variance here is 0, or between 1e-24 and 1e24.")
            raise InvalidEdit(message.format(value=number(variance, edges=(SMALLEST_VARIANCE, LARGEST))))
    check_size(float(np.abs(matrix).max()) * (1 - 1e-9))


def without_dust(matrix: Array) -> Array:
    """A computed variance that is too small to draw becomes 0."""
    kept = matrix.diagonal() >= SMALLEST_VARIANCE
    return matrix * np.outer(kept, kept)
