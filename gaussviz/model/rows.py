"""The rows that are fitted: the prepared table, with the user's edits laid over it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths.arrays import Array
from gaussviz.maths.moments import Moments, moments_of
from gaussviz.model.data_records import Edits
from gaussviz.model.document import Document
from gaussviz.model.preparation import Prepared, empty_table, group_of, prepared, whole_moments
from gaussviz.model.table import Table

Numbers = NDArray[np.int64]

_SMALL_CELLS = 60_000  # up to here, a pass over the rows fits into a frame


@dataclass(frozen=True, eq=False)
class Loose:
    """Rows that are held apart from the table."""

    numbers: Numbers
    values: Array
    groups: Numbers


@dataclass(frozen=True, eq=False)
class Rows:
    """In order: the table's but those that are `gone`, and then the `edited` ones."""

    table: Table
    gone: Numbers  # places in the table
    edited: Loose
    excluded: Loose

    @property
    def count(self) -> int:
        return len(self.table.rows) - len(self.gone) + len(self.edited.numbers)

    @property
    def large(self) -> bool:
        return self.count * len(self.table.names) > _SMALL_CELLS

    @cached_property
    def blocks(self) -> list[Array]:
        return [*kept_blocks(self.table, self.gone.tolist()), self.edited.values]

    @cached_property
    def numbers(self) -> Numbers:
        return np.concatenate([np.delete(self.table.rows, self.gone), self.edited.numbers])

    @cached_property
    def moments(self) -> Moments:
        if self.large:
            rest = (
                whole_moments(self.table).minus(moments_of([self.table.values[self.gone]]))
                if len(self.gone)
                else whole_moments(self.table)
            )
            if rest is not None:
                return rest.plus(moments_of([self.edited.values])) if len(self.edited.numbers) else rest
        return moments_of(self.blocks)

    def find(self, number: int) -> tuple[Array, int] | None:
        """The values and the group of a row that is drawn, whether or not it is excluded."""
        for loose in (self.edited, self.excluded):
            if len(found := np.flatnonzero(loose.numbers == number)):
                return loose.values[found[0]], int(loose.groups[found[0]])
        places = places_of(self.table, [number])
        if not len(places) or places[0] in self.gone:
            return None
        return self.table.values[places[0]], 0 if self.table.groups is None else int(
            self.table.groups[places[0]]
        )

    def label(self, number: int) -> str:
        if self.table.labels is None:
            return ""
        place = min(int(self.table.rows.searchsorted(np.int32(number))), len(self.table.rows) - 1)
        return (
            self.table.labels[place].decode(errors="ignore")
            if place >= 0 and self.table.rows[place] == number
            else ""
        )

    def split(self, results: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Results in the rows' order, as one for each row of the table and one for each edited row."""
        if not len(self.gone) + len(self.edited.numbers):
            return results, results[:0]
        kept = len(self.table.rows) - len(self.gone)
        return np.insert(results[:kept], self.gone - np.arange(len(self.gone)), 0, axis=0), results[kept:]


def preparation(document: Document) -> Prepared:
    state = document.data
    return prepared(
        state.table or empty_table(document.names), state.logged, state.ddof if state.standardised else None
    )


def rows_of(document: Document, group: int | None = None) -> Rows:
    return _rows(preparation(document), document.data.edits, group)


def selected_rows(document: Document) -> Rows:
    """Those that the selected Gaussian is judged on."""
    return rows_of(document, document.component.colour if document.data.by_group else None)


def kept_blocks(table: Table, gone: Sequence[int]) -> list[Array]:
    """Views of the rows between those that are gone."""
    gaps = pairwise([-1, *gone, len(table.rows)])
    return [table.values[before + 1 : after] for before, after in gaps if after - before > 1]


def places_of(table: Table, numbers: list[int]) -> Numbers:
    """Of those that the table has."""
    wanted = np.array(sorted(numbers), np.int32)
    places = np.searchsorted(table.rows, wanted)
    found = places < len(table.rows)
    return places[found][table.rows[places[found]] == wanted[found]]


@lru_cache(maxsize=20)
def _rows(source: Prepared, edits: Edits, group: int | None) -> Rows:
    table = source.table if group is None else group_of(source.table, group)
    points = [point for point in edits.points if group in (None, point.group)]
    numbers, groups = (
        np.array([getattr(point, name) for point in points], np.int64) for name in ("row", "group")
    )
    values = source.forward(np.reshape([point.values for point in points], (-1, len(table.names))))
    usable, excluded = np.isfinite(values).all(axis=1), np.isin(numbers, edits.excluded)
    replaced = {*edits.deleted, *(point.row for point in edits.points)}
    aside = places_of(table, list(set(edits.excluded) - replaced))
    aside_groups = np.zeros(len(aside), np.int64) if table.groups is None else table.groups[aside]
    parts: Iterable[tuple[np.ndarray, np.ndarray]] = zip(
        (table.rows[aside], table.values[aside], aside_groups), (numbers, values, groups), strict=True
    )
    return Rows(
        table,
        places_of(table, list(replaced | set(edits.excluded))),
        Loose(numbers[usable & ~excluded], values[usable & ~excluded], groups[usable & ~excluded]),
        Loose(*(np.concatenate([first, second[usable & excluded]]) for first, second in parts)),
    )
