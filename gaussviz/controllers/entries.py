"""A Σ of three or more variables, entry by entry, in each of the ways that it can be read."""

import math
from functools import lru_cache

import numpy as np

from gaussviz.controllers import covariance
from gaussviz.controllers.limits import check_size
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.blocks import correlations, entry_range, partial_correlations
from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.model.document import Document, MatrixKind
from gaussviz.model.marks import Matrix
from gaussviz.model.view import Reading
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import N_, _

READINGS: dict[Reading, str] = {
    "covariance": N_("Covariance  Σ"),
    "correlation": N_("Correlation  ρ"),
    "precision": N_("Precision  Σ⁻¹"),
    "partial": N_("Partial correlation"),
    "cholesky": N_("Cholesky  L"),
}
# A correlation is edited in the matrix behind it, whose diagonal stays.
_BEHIND: dict[Reading, MatrixKind] = {
    "covariance": "covariance",
    "correlation": "covariance",
    "precision": "precision",
    "partial": "precision",
    "cholesky": "cholesky",
}
_SYMBOLS = {"covariance": "Σ", "correlation": "ρ", "precision": "(Σ⁻¹)", "partial": "ρ", "cholesky": "L"}


def chosen_cell(document: Document) -> tuple[int, int]:
    row, column = (min(index, document.dim - 1) for index in document.view.cell)
    return row, column


def symbol_of(document: Document) -> str:
    return indexed(_SYMBOLS[document.view.reading], *chosen_cell(document))


def matrix_as(document: Document, reading: Reading) -> Matrix:
    """Its colour is free of units: that of the correlation, or of the same for Σ⁻¹ or L."""
    cells = behind = covariance.numbers_of(document, _BEHIND[reading])
    if reading == "cholesky":
        heat = behind / np.maximum(np.linalg.norm(behind, axis=1, keepdims=True), 1e-300)
    else:
        heat = partial_correlations(behind) if reading == "partial" else correlations(behind)
        cells = heat if reading in ("correlation", "partial") else behind
    rings = _BEHIND[reading] == "precision" and document.component.draft is None
    return Matrix(_(READINGS[reading]), cells, heat, names=document.names, rings_zeros=rings)


def chosen_value(document: Document) -> float:
    return float(matrix_as(document, document.view.reading).cells[chosen_cell(document)])


def why_fixed(document: Document) -> str:
    """Empty if the chosen entry can be edited."""
    (row, column), reading = chosen_cell(document), document.view.reading
    if reading == "cholesky" and column > row:
        return _("L is 0 above its diagonal.")
    if row != column and document.component.structure != "full":
        return _("A diagonal or isotropic Σ has 0 here.")
    if reading in ("correlation", "partial") and row == column:
        return _("A variable's correlation with itself is 1.")
    if reading == "correlation" and not _unit(document) > 0:
        return _("A correlation needs two variances above 0.")
    if reading == "partial" and not _unit(document) < 0:
        return _("Partial correlations need Σ⁻¹, with a diagonal above 0.")
    return ""


def set_chosen(document: Document, value: float) -> Document:
    if cause := why_fixed(document):
        raise InvalidEdit(cause)
    check_size(value)
    kind = _BEHIND[document.view.reading]
    return covariance.set_cell(document, value * _unit(document), kind, *chosen_cell(document))


def valid_range(document: Document) -> Pair | None:
    """Of the chosen entry, given all the others."""
    (row, column), reading = chosen_cell(document), document.view.reading
    if reading == "cholesky":
        return 0.0 if row == column else -math.inf, math.inf
    behind = covariance.numbers_of(document, _BEHIND[reading])
    if document.component.structure == "isotropic":
        return 0.0, math.inf
    allowed = None if np.isnan(behind).any() else _entry_range(behind.tobytes(), len(behind), row, column)
    if allowed is None:
        return None
    if allowed[0] == allowed[1] and document.component.draft is None:
        allowed = (behind[row, column],) * 2  # the rest fixes it, and rounding would miss it
    return pair_of(np.sort(np.array(allowed) / _unit(document)))


def natural_size(document: Document) -> float:
    """The chosen entry could not pass this with two variables alone. On the diagonal, it is the entry."""
    (row, column), reading = chosen_cell(document), document.view.reading
    if reading in ("correlation", "partial"):
        return 1.0
    behind = np.nan_to_num(covariance.numbers_of(document, _BEHIND[reading]))
    if reading == "cholesky":
        return float(np.linalg.norm(behind[row])) or 1.0
    return math.sqrt(abs(behind[row, row])) * math.sqrt(abs(behind[column, column])) or 1.0


def _unit(document: Document) -> float:
    """The entry of the matrix behind, for 1 in the chosen one."""
    reading = document.view.reading
    if reading not in ("correlation", "partial"):
        return 1.0
    first, second = covariance.numbers_of(document, _BEHIND[reading]).diagonal()[list(chosen_cell(document))]
    size = math.sqrt(first * second) if first > 0 and second > 0 else math.nan
    return -size if reading == "partial" else size


@lru_cache(maxsize=1)  # Σ stays while the mean is dragged
def _entry_range(matrix: bytes, dim: int, row: int, column: int) -> Pair | None:
    return entry_range(np.frombuffer(matrix).reshape(dim, dim), row, column)
