"""The data's points in the coordinates shown, and which of them lie near the held values."""

import math
from functools import lru_cache, partial

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.maths.moments import chunks
from gaussviz.maths.rounding import to_digits
from gaussviz.model.document import Document
from gaussviz.model.lens import coordinates, lens_of
from gaussviz.model.marks import Cloud, Ink, Placed
from gaussviz.model.rows import Rows, kept_blocks, rows_of
from gaussviz.model.table import Table

SLAB = 0.25  # of the data's standard deviation, on either side of a held value
Slab = tuple[tuple[int, float, float], ...]  # for each held coordinate: its index, its value and that reach


def pair_shown(document: Document) -> tuple[int, int]:
    return document.projection.pair if document.dim > 1 else (0, 0)


def place_of(document: Document, values: Array) -> Array:
    """Rows (..., p) as points of the plane."""
    return coordinates(lens_of(document).basis, values, pair_shown(document))


def slab_of(document: Document) -> Slab:
    """No row has exactly the held values, so those near them are shown."""
    lens, rows = lens_of(document), rows_of(document)
    if not lens.held or not rows.count:
        return ()
    variances = np.maximum(lens.turned_matrix(rows.moments.covariance(0)).diagonal(), 0)
    return tuple(
        (each.index, each.value, to_digits(SLAB * math.sqrt(variances[each.index]), 2)) for each in lens.held
    )


def is_near(document: Document, values: Array) -> np.ndarray:
    """Of rows (n, p)."""
    return _within(values, lens_of(document).basis, slab_of(document))


def point_clouds(
    document: Document, rows: Rows, inks: tuple[Ink, ...], classes: np.ndarray | None = None
) -> list[Cloud]:
    """`classes` are in the rows' order."""
    basis, slab, crowd = lens_of(document).basis, slab_of(document), rows_of(document).count
    of_table, of_edited = (None, None) if classes is None else rows.split(classes)
    clouds = []
    if len(rows.table.rows):
        placing, skipped = partial(_compact_table, rows.table, basis), tuple(rows.gone.tolist())
        near = _table_within(rows.table, basis, slab) if slab else None
        clouds.append(
            Cloud(*placing(pair_shown(document)), inks, of_table, skipped, crowd, True, near, placing)
        )
    if len(rows.edited.numbers):
        placing = partial(_compact, rows.edited.values, basis)
        near = _within(rows.edited.values, basis, slab) if slab else None
        clouds.append(Cloud(*placing(pair_shown(document)), inks, of_edited, (), crowd, True, near, placing))
    return clouds


def count_near(document: Document) -> tuple[int, int]:
    """How many of the visible groups' points are shown, and how many they have."""
    near = total = 0
    for cloud in plain_clouds(document):
        assert cloud.near is not None
        near += int(np.count_nonzero(cloud.near) - np.count_nonzero(cloud.near[list(cloud.skipped)]))
        total += len(cloud.near) - len(cloud.skipped)
    return near, total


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
    used, pair = (1, document.dim > 1), list(pair_shown(document))
    return [used * corner[pair] for box in limits_of_rows(document) for corner in box]


def limits_of_rows(document: Document) -> list[Array]:
    """The lowest and the highest value of every coordinate, among the rows in use."""
    if not document.data.present:
        return []
    basis, rows = lens_of(document).basis, rows_of(document)
    return _table_limits(rows.table, tuple(rows.gone.tolist()), basis) + _limits([rows.edited.values], basis)


def rows_near(document: Document, point: Array, reach: Array) -> list[int]:
    """Their numbers, nearest first."""
    groups = tuple(rows_of(document, group) for group in visible_groups(document))
    where = lens_of(document).basis, pair_shown(document), slab_of(document)
    return _rows_near(groups, *where, pair_of(point), pair_of(reach))


@lru_cache(maxsize=2)  # every step of a drag asks again about its start
def _rows_near(
    groups: tuple[Rows, ...],
    basis: Gaussian | None,
    pair: tuple[int, int],
    slab: Slab,
    point: Pair,
    reach: Pair,
) -> list[int]:
    values, numbers = [], list[np.ndarray]()
    for rows in groups:
        if len(rows.table.rows):
            source, matrix, shift = _compact_table(rows.table, basis, pair)
            scale = np.where(matrix.diagonal() > 0, matrix.diagonal(), 1.0)
            (x, y), (across, up) = ((point - shift) / scale).tolist(), (reach / scale + 1e-6).tolist()
            found = np.flatnonzero((source[0] >= x - across) & (source[0] <= x + across))
            found = np.setdiff1d(found[np.abs(source[1, found] - y) <= up], rows.gone, assume_unique=True)
            values.append(rows.table.values[found])
            numbers.append(rows.table.rows[found])
        values += [rows.edited.values, rows.excluded.values]
        numbers += [rows.edited.numbers, rows.excluded.numbers]
    candidates = np.concatenate(values)
    distances = np.hypot(*((coordinates(basis, candidates, pair) - point) / reach).T)
    distances[~_within(candidates, basis, slab)] = np.inf
    return np.concatenate(numbers)[np.argsort(distances)[: np.count_nonzero(distances <= 1)]].tolist()


@lru_cache(maxsize=18)
def _compact_table(table: Table, basis: Gaussian | None, axes: tuple[int, ...]) -> Placed:
    return _compact(table.values, basis, axes)


def _compact(values: Array, basis: Gaussian | None, axes: tuple[int, ...]) -> Placed:
    """From −1 to 1, so that a huge offset survives single precision."""
    source, (halves, middles) = np.empty((len(axes), len(values)), np.float32), np.empty((2, len(axes)))
    columns = coordinates(basis, values, axes).T if basis else (values[:, axis] for axis in axes)
    for place, column in enumerate(map(np.ascontiguousarray, columns)):
        low, high = column.min(), column.max()
        middles[place], halves[place] = (low + high) / 2, (high - low) / 2
        source[place] = (column - middles[place]) / (halves[place] or 1.0)
    return source, np.diag(halves), middles


@lru_cache(maxsize=10)
def _table_within(table: Table, basis: Gaussian | None, slab: Slab) -> np.ndarray:
    source, matrix, shift = _compact_table(table, basis, tuple(index for index, _value, _reach in slab))
    near = np.ones(len(table.rows), bool)
    for column, half, middle, (_index, value, reach) in zip(
        source, matrix.diagonal(), shift, slab, strict=True
    ):
        low, high = ((np.array([-reach, reach]) + value - middle) / (half or 1.0)).clip(-2, 2).tolist()
        near &= (column >= low - 1e-6) & (column <= high + 1e-6)
    return near


def _within(values: Array, basis: Gaussian | None, slab: Slab) -> np.ndarray:
    near = np.ones(len(values), bool)
    for index, value, reach in slab:
        near &= np.abs(coordinates(basis, values, [index])[:, 0] - value) <= reach * (1 + 1e-9)
    return near


@lru_cache(maxsize=2)
def _table_limits(table: Table, gone: tuple[int, ...], basis: Gaussian | None) -> list[Array]:
    return _limits(kept_blocks(table, gone), basis)


def _limits(blocks: list[Array], basis: Gaussian | None) -> list[Array]:
    ends = []
    for part in chunks(blocks) if blocks else ():
        columns = np.ascontiguousarray((coordinates(basis, part, range(basis.dim)) if basis else part).T)
        ends += [columns.min(axis=1), columns.max(axis=1)]
    return [np.array([np.min(ends, axis=0), np.max(ends, axis=0)])] if ends else []
