"""The table as it is analysed: logged, standardised, or one group's part of it."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.moments import Moments, moments_of
from gaussviz.model.table import LeftOut, Table


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    logged: list[int]
    centre: Array
    scale: Array

    def forward(self, values: Array) -> Array:
        """From the file's units. What has no logarithm becomes NaN."""
        return (_logged(values, self.logged) - self.centre) / self.scale

    def back(self, values: Array) -> Array:
        result = values * self.scale + self.centre
        result[..., self.logged] = np.exp(result[..., self.logged].clip(-300, 300))
        return result


@lru_cache(maxsize=2)
def prepared(table: Table, logged: tuple[int, ...], standardising_ddof: int | None) -> Prepared:
    """Standardising uses every row that was read, so that editing one point moves no other."""
    centre, scale = np.zeros(len(table.names)), np.ones(len(table.names))
    for column in logged:
        if not (positive := table.values[:, column] > 0).all():
            gone = LeftOut(
                "not-positive",
                table.names[column],
                int((~positive).sum()),
                int(table.rows[positive.argmin()]),
            )
            table = replace(_subset(table, positive), left_out=(*table.left_out, gone))
    if logged:
        names = tuple(f"ln({name})" if index in logged else name for index, name in enumerate(table.names))
        table = replace(table, names=names, values=_logged(table.values, list(logged)))
    if standardising_ddof is not None and len(table.values):
        moments = moments_of([table.values])
        centre, scale = (
            moments.mean,
            np.sqrt(moments.scatter.diagonal() / max(moments.count - standardising_ddof, 1)),
        )
        scale = np.where(scale > 0, scale, 1.0)
        values = table.values - centre
        values /= scale
        table = replace(table, names=tuple(f"z({name})" for name in table.names), values=values)
    return Prepared(table, list(logged), centre, scale)


@lru_cache(maxsize=8)
def group_of(table: Table, group: int) -> Table:
    return table if table.groups is None else _subset(table, table.groups == group)


@lru_cache(maxsize=10)
def whole_moments(table: Table) -> Moments:
    return moments_of([table.values])


@lru_cache(maxsize=1)
def empty_table(names: tuple[str, ...]) -> Table:
    return Table("", names, np.empty((0, len(names))), np.empty(0, np.int32))


def _logged(values: Array, columns: list[int]) -> Array:
    result = values.copy()
    for column in columns:
        result[..., column] = np.log(np.where(values[..., column] > 0, values[..., column], np.nan))
    return result


def _subset(table: Table, kept: np.ndarray) -> Table:
    return replace(table, **{name: array[kept] for name, array in table.arrays.items()})
