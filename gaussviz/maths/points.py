"""The points that a caller hands to `fit` or `fit_mixture`, checked."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gaussviz.maths.arrays import Array
from gaussviz.maths.moments import Moments, moments_of
from gaussviz.text.i18n import _

Names = Sequence[str] | None


def read_points(points: ArrayLike) -> tuple[Array, Moments, Names]:
    """The rows (n, p), their moments and, of a DataFrame, the column names. A flat list is one variable."""
    names = _column_names(points)
    rows = _numbers(points, names)
    if rows.ndim == 1:
        rows = rows[:, None]
    if rows.ndim != 2 or not rows.shape[1]:
        message = _("Points must have the shape (rows, columns), but the shape is {shape}.")
        raise ValueError(message.format(shape=rows.shape))
    moments = moments_of([rows])
    if not np.isfinite(moments.scatter).all():  # spares ordinary data a pass of its own
        _refuse_gaps(rows, names)
    return rows, moments, names


def column_label(index: int, names: Names) -> str:
    return str(index + 1) if names is None else f"“{names[index]}”"


def whole_number(value: Any) -> int | None:
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def _column_names(points: object) -> Names:
    columns = list(getattr(points, "columns", ()))
    return columns if columns and all(isinstance(name, str) for name in columns) else None


def _numbers(points: Any, names: Names) -> Array:
    try:
        if np.ma.isMaskedArray(points):
            return np.ma.filled(points.astype(float), np.nan)
        cells = np.asarray(points)
    except ValueError as error:
        raise ValueError(_("Every row must have the same number of values, all numbers.")) from error
    if cells.dtype == object and hasattr(points, "isna"):  # pandas' own mark for a gap is no float
        cells = np.where(np.asarray(points.isna()), np.nan, cells)
    rows = _as_floats(cells)
    if rows is not None:
        return rows
    if cells.ndim != 2:
        raise ValueError(_("Only real numbers are allowed."))
    first = next((j for j, column in enumerate(cells.T) if _as_floats(column) is None), 0)
    message = _("Column {column} holds something other than real numbers. Leave it out.")
    raise ValueError(message.format(column=column_label(first, names)))


def _as_floats(cells: np.ndarray) -> Array | None:
    if cells.dtype.kind in "cmM":  # NumPy would drop an imaginary part, or count a date's nanoseconds
        return None
    try:
        return cells.astype(float, copy=False)
    except TypeError, ValueError, OverflowError:
        return None


def _refuse_gaps(rows: Array, names: Names) -> None:
    bad = ~np.isfinite(rows)
    if not bad.any():
        return
    row, column = divmod(int(bad.argmax()), rows.shape[1])
    message = (
        _("Row {row} of column {column} is missing (NaN). Leave out such rows first: {count} of {total}.")
        if np.isnan(rows[row, column])
        else _("Row {row} of column {column} is infinite. Leave out such rows first: {count} of {total}.")
    )
    count = int(bad.any(axis=1).sum())
    raise ValueError(
        message.format(row=row + 1, column=column_label(column, names), count=count, total=len(rows))
    )
