"""The data's points, in the two variables shown."""

from functools import lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.model.document import Document
from gaussviz.model.marks import Cloud, Ink
from gaussviz.model.rows import Rows, rows_of
from gaussviz.model.table import Table


def pair_shown(document: Document) -> tuple[int, int]:
    return document.projection.pair if document.dim > 1 else (0, 0)


def point_clouds(
    document: Document, rows: Rows, inks: tuple[Ink, ...], classes: np.ndarray | None = None
) -> list[Cloud]:
    """`classes` are in the rows' order."""
    pair, crowd, clouds = pair_shown(document), rows_of(document).count, []
    of_table, of_edited = (None, None) if classes is None else rows.split(classes)
    if len(rows.table.rows):
        clouds.append(
            Cloud(
                *_compact_table(rows.table, pair),
                inks,
                of_table,
                tuple(rows.gone.tolist()),
                crowd,
                is_data=True,
            )
        )
    if len(rows.edited.numbers):
        clouds.append(Cloud(*_compact(rows.edited.values, pair), inks, of_edited, (), crowd, is_data=True))
    return clouds


def visible_groups(document: Document) -> list[int | None]:
    """A group is hidden with its Gaussian. None stands for all the rows."""
    hidden = {each.colour for each in document.components if each.hidden}
    groups = range(len(rows_of(document).table.group_names))
    return [group for group in groups if group not in hidden] if document.data.by_group else [None]


def plain_clouds(document: Document, but: Rows | None = None) -> list[Cloud]:
    parts = {group: rows_of(document, group) for group in visible_groups(document)}
    return [
        cloud
        for group, rows in parts.items()
        if rows is not but
        for cloud in point_clouds(document, rows, ("muted" if group is None else group,))
    ]


def extent(document: Document) -> list[Array]:
    """Corners of boxes around the points."""
    clouds = point_clouds(document, rows_of(document), ()) if document.data.present else []
    used = (1, document.dim > 1)
    return [used * (cloud.shift + side * cloud.matrix.diagonal()) for cloud in clouds for side in (-1, 1)]


def rows_near(document: Document, point: Array, reach: Array) -> list[int]:
    """Their numbers, nearest first."""
    groups = tuple(rows_of(document, group) for group in visible_groups(document))
    return _rows_near(groups, pair_shown(document), pair_of(point), pair_of(reach))


@lru_cache(maxsize=2)  # every step of a drag asks again about its start
def _rows_near(groups: tuple[Rows, ...], pair: tuple[int, int], point: Pair, reach: Pair) -> list[int]:
    places, numbers = [], list[np.ndarray]()
    for rows in groups:
        if len(rows.table.rows):
            source, matrix, shift = _compact_table(rows.table, pair)
            scale = np.where(matrix.diagonal() > 0, matrix.diagonal(), 1.0)
            (x, y), (across, up) = ((point - shift) / scale).tolist(), (reach / scale + 1e-6).tolist()
            found = np.flatnonzero((source[0] >= x - across) & (source[0] <= x + across))
            found = np.setdiff1d(found[np.abs(source[1, found] - y) <= up], rows.gone, assume_unique=True)
            places.append(rows.table.values[found[:, None], list(pair)])
            numbers.append(rows.table.rows[found])
        places += [loose.values[:, list(pair)] for loose in (rows.edited, rows.excluded)]
        numbers += [rows.edited.numbers, rows.excluded.numbers]
    distances = np.hypot(*((np.concatenate(places) - point) / reach).T)
    return np.concatenate(numbers)[np.argsort(distances)[: np.count_nonzero(distances <= 1)]].tolist()


@lru_cache(maxsize=10)
def _compact_table(table: Table, pair: tuple[int, int]) -> tuple[np.ndarray, Array, Array]:
    return _compact(table.values, pair)


def _compact(values: Array, pair: tuple[int, int]) -> tuple[np.ndarray, Array, Array]:
    """From −1 to 1, so that a huge offset survives single precision."""
    source, halves, middles = np.empty((2, len(values)), np.float32), np.empty(2), np.empty(2)
    for axis, variable in enumerate(pair):
        column = np.ascontiguousarray(values[:, variable])
        low, high = column.min(), column.max()
        middles[axis], halves[axis] = (low + high) / 2, (high - low) / 2
        source[axis] = (column - middles[axis]) / (halves[axis] or 1.0)
    return source, np.diag(halves), middles
