"""Why data do not fill their dimensions, in sentences that name the columns."""

from collections.abc import Iterable

import numpy as np

from gaussviz.maths.moments import Moments
from gaussviz.maths.points import Names, column_label
from gaussviz.maths.spectrum import noise_level, standardise
from gaussviz.text.i18n import _

_MOST_LISTED = 8
_INVOLVED = 1e-10  # a column's squared share of the directions in which nothing varies


def explain_rank(moments: Moments, names: Names = None) -> list[str]:
    """Empty for data of full rank."""
    count, dim = moments.count, moments.dim
    if moments.gaussian.rank == dim:
        return []
    notes = []
    if count <= dim:
        message = _("Too few rows: n = {count} gives rank {most} at most. A full Σ needs {needed} or more.")
        notes.append(message.format(count=count, most=count - 1, needed=dim + 1))
    constant = moments.scatter.diagonal() == 0
    if count > 1 and constant.any():
        message = (
            _("Column {columns} is constant: its variance is 0 and its correlations are undefined.")
            if constant.sum() == 1
            else _("Columns {columns} are constant: their variances are 0 and their correlations undefined.")
        )
        notes.append(message.format(columns=listed(np.flatnonzero(constant).tolist(), names)))
    if count > 2:  # any two rows lie on a line
        notes += _explain_dependence(moments, np.flatnonzero(~constant).tolist(), names)
    return notes


def listed(columns: Iterable[int], names: Names) -> str:
    labels = [column_label(column, names) for column in columns]
    return ", ".join(labels[:_MOST_LISTED] + ["…"] * (len(labels) > _MOST_LISTED))


def _explain_dependence(moments: Moments, varying: list[int], names: Names) -> list[str]:
    groups = _duplicates(moments, varying)
    message = _("Columns {columns} are duplicates, apart from scale and offset. Keep only one of them.")
    notes = [message.format(columns=listed(group, names)) for group in groups if len(group) > 1]
    del notes[_MOST_LISTED:]
    distinct = [group[0] for group in groups]
    if 2 < len(distinct) < moments.count:  # with fewer rows, columns cannot help being dependent
        parts = standardise(moments.marginal(distinct).scatter)
        involved = (parts.vectors[:, parts.values <= 0] ** 2).sum(axis=1) > _INVOLVED
        if involved.any():
            message = _("Columns {columns} are linearly dependent: one follows exactly from the others.")
            notes.append(message.format(columns=listed(np.array(distinct)[involved].tolist(), names)))
    return notes


def _duplicates(moments: Moments, columns: list[int]) -> list[list[int]]:
    """The columns, in groups whose correlations are ±1."""
    scale = np.sqrt(moments.scatter.diagonal())
    same = np.abs(moments.scatter) >= (1 - 2 * noise_level(moments.dim)) * np.outer(scale, scale)
    groups: dict[int, list[int]] = {}
    for column in columns:
        groups.setdefault(next((first for first in groups if same[first, column]), column), []).append(column)
    return list(groups.values())
