"""The data's points, in the two variables shown."""

from functools import lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.model.document import Document
from gaussviz.model.marks import Cloud, Ink
from gaussviz.model.rows import Rows, rows_of
from gaussviz.model.table import Table


def pair_shown(document: Document) -> tuple[int, int]:
    return document.projection.pair if document.dim > 1 else (0, 0)


def point_clouds(document: Document, rows: Rows, inks: tuple[Ink, ...], classes: np.ndarray | None = None) -> list[Cloud]:
    """`classes` are in the rows' order."""
    return _clouds(rows, pair_shown(document), inks, (None, None) if classes is None else rows.split(classes))


def plain_clouds(document: Document) -> list[Cloud]:
    """In their groups' colours, where the groups have Gaussians."""
    rows = rows_of(document)
    if not document.data.by_group:
        return point_clouds(document, rows, ("text",))
    inks = tuple(range(len(rows.table.group_names)))
    return _clouds(rows, pair_shown(document), inks, (rows.table.groups, rows.edited.groups))


def extent(document: Document) -> list[Array]:
    """Corners of boxes around the points."""
    clouds = plain_clouds(document) if document.data.present else []
    return [cloud.shift + side * cloud.matrix.diagonal() for cloud in clouds for side in (-1, 1)]


def rows_near(document: Document, point: Array, reach: Array) -> list[int]:
    """Their numbers, nearest first."""
    rows, found = rows_of(document), list[tuple[float, int]]()
    pair = list(pair_shown(document))
    if len(rows.table.rows):
        source, matrix, shift = _compact_table(rows.table, pair_shown(document))
        across = np.abs(source[0] - np.float32((point[0] - shift[0]) / (matrix[0, 0] or 1.0)))
        places = np.setdiff1d(np.flatnonzero(across <= reach[0] / (matrix[0, 0] or 1.0) + 1e-6), rows.gone)
        found += _within(rows.table.values[places[:, None], pair], rows.table.rows[places], point, reach)
    for loose in (rows.edited, rows.excluded):
        found += _within(loose.values[:, pair], loose.numbers, point, reach)
    return [number for _distance, number in sorted(found)]


def _within(points: Array, numbers: np.ndarray, point: Array, reach: Array) -> list[tuple[float, int]]:
    distances = np.hypot(*((points - point) / reach).T)
    return list(zip(distances[distances <= 1].tolist(), numbers[distances <= 1].tolist(), strict=True))


def _clouds(rows: Rows, pair: tuple[int, int], inks: tuple[Ink, ...], classes: tuple[np.ndarray | None, np.ndarray | None]) -> list[Cloud]:
    clouds, gone = [], tuple(rows.gone.tolist())
    if len(rows.table.rows):
        clouds.append(Cloud(*_compact_table(rows.table, pair), inks, classes[0], gone, rows.count, is_data=True))
    if len(rows.edited.numbers):
        clouds.append(Cloud(*_compact(rows.edited.values, pair), inks, classes[1], (), rows.count, is_data=True))
    return clouds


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
