"""Reads the chosen columns of a surveyed table, once, a block at a time."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gaussviz.files.tables import remarks
from gaussviz.files.tables.blocks import Block, Wanted, block_of_records
from gaussviz.files.tables.cells import ABSENT, LARGEST, number_in
from gaussviz.files.tables.columns import Choice, Column
from gaussviz.files.tables.surveying import Survey, refusing, survey
from gaussviz.maths.arrays import Array
from gaussviz.model.table import LONGEST_LABEL, MOST_CELLS, MOST_ROWS, LeftOut, Table
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText, shortened

_ROWS_IN_CACHE = 8192


def load_table(
    source: Path | str,
    columns: Sequence[str] | None = None,
    group: str | None = None,
    label: str | None = None,
    sheet: str | None = None,
) -> Table:
    """The columns and the label default to the proposal. Rows are grouped only if `group` is given."""
    found = survey(source, sheet=sheet)
    return read_table(found, choose(found, columns, group, label or found.choice.label))


def choose(found: Survey, columns: Sequence[str] | None, group: str | None, label: str | None) -> Choice:
    if columns is None:
        with refusing(found.name):
            grouping = _column(found, group).name if group and not found.obstacle else None
        columns = [name for name in found.choice.columns if name != grouping]
    return Choice(tuple(columns), group, label)


def read_table(survey: Survey, choice: Choice, progress: Callable[[float], object] | None = None) -> Table:
    """`progress` gets the share that is read, and may raise to cancel."""
    with refusing(survey.name):
        if obstacle := survey.obstacle or choice.obstacle:
            raise UnreadableText(obstacle)
        variables = [_column(survey, name) for name in choice.columns]
        group, label = (
            None if name is None else _column(survey, name) for name in (choice.group, choice.label)
        )
        _check_size(survey, variables)
        collector = _Collector(variables, group, label, choice.most_groups, _room(survey, len(variables)))
        wanted = Wanted(survey.layout, variables, [column for column in (group, label) if column])
        for block, share in _blocks(survey, wanted):
            collector.add(block)
            if progress:
                progress(min(1.0, share))
        return collector.table(survey.name)


def _blocks(found: Survey, wanted: Wanted) -> Iterator[tuple[Block, float]]:
    head = found.sample.head
    if found.sample.tail:
        yield from found.source.blocks(found.sample, found.footer, wanted)
    else:  # the sample is all there is
        yield block_of_records(head[found.layout.first_row - 1 : len(head) - len(found.footer)], wanted), 1.0


def _column(found: Survey, name: str) -> Column:
    def folded(text: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

    matches = [column for column in found.columns if column.name == name]
    matches = matches or [column for column in found.columns if folded(column.name) == folded(name)]
    if len(matches) != 1:
        message = _("It has no column “{name}”. Its columns are: {names}.")
        names = remarks.listed([column.name for column in found.columns])
        raise UnreadableText(message.format(name=shortened(name), names=names))
    return matches[0]


def _check_size(found: Survey, variables: list[Column]) -> None:
    if twice := next((column for column in variables if variables.count(column) > 1), None):
        raise UnreadableText(_("The column “{name}” is chosen twice.").format(name=shortened(twice.name)))
    if found.sample.tail and found.source.has_more_rows_than(_most_rows(len(variables)), found.sample):
        raise _too_long(len(variables))


def _room(found: Survey, columns: int) -> int:
    """Rows to reserve. Memory never written to costs nothing, while joining blocks would cost a copy."""
    return _most_rows(columns) if found.sample.tail else len(found.sample.head)


def _most_rows(columns: int) -> int:
    return min(MOST_ROWS, MOST_CELLS // columns)


def _too_long(columns: int) -> UnreadableText:
    if _most_rows(columns) == MOST_ROWS:
        return UnreadableText(
            _("It has more than {limit} rows, which is the limit.").format(limit=f"{MOST_ROWS:,}")
        )
    message = _("Its {count} chosen columns have more than {limit} cells, which is the limit. Choose fewer.")
    return UnreadableText(message.format(count=columns, limit=f"{MOST_CELLS:,}"))


class _Collector:
    """Keeps the complete rows of each block, and counts the others."""

    def __init__(
        self, variables: list[Column], group: Column | None, label: Column | None, most: int, room: int
    ) -> None:
        self._variables, self._group, self._label, self._most_groups = variables, group, label, most
        self._seen = self._kept = 0
        self._values = np.empty((room, len(variables)))
        self._rows: list[NDArray[np.int32]] = []
        self._groups: list[NDArray[np.int32]] = []
        self._labels: list[NDArray[np.bytes_]] = []
        self._group_places: dict[str, int] = {}
        self._left_out: dict[tuple[str, str], LeftOut] = {}

    def add(self, block: Block) -> None:
        self._seen += len(block.rows)
        if self._seen > _most_rows(len(self._variables)):
            raise _too_long(len(self._variables))
        if block.short_rows:
            self._count(LeftOut("missing", "", len(block.short_rows), block.short_rows[0]))
        keep = np.ones(len(block.rows), dtype=bool)
        columns = [
            self._numbers(column, cells, block.rows, keep)
            for column, cells in zip(self._variables, block.variables, strict=True)
        ]
        kept = slice(None) if keep.all() else keep
        self._rows.append(block.rows[kept])
        start, self._kept = self._kept, self._kept + len(self._rows[-1])
        _interleave([column[kept] for column in columns], self._values[start : self._kept])
        if self._group:
            self._groups.append(self._places(self._group, np.array(block.texts[0], object)[kept].tolist()))
        if self._label:
            self._labels.append(_encoded(block.texts[-1])[kept])

    def table(self, source: str) -> Table:
        left_out = tuple(self._left_out.values())
        if not self._kept:
            message = _("No row has a number in every chosen column: {causes}.")
            cause = (
                message.format(causes=remarks.causes(left_out)) if left_out else _("It has no rows of data.")
            )
            raise UnreadableText(cause)
        self._values.resize((self._kept, len(self._variables)), refcheck=False)
        return Table(
            source,
            tuple(column.name for column in self._variables),
            self._values,
            np.concatenate(self._rows),
            tuple(name or _("(no group)") for name in self._group_places),
            np.concatenate(self._groups) if self._group else None,
            np.concatenate(self._labels) if self._label else None,
            left_out,
        )

    def _numbers(
        self, column: Column, cells: Array | list[str], rows: NDArray[np.int32], keep: NDArray[np.bool_]
    ) -> Array:
        """Strikes the rows that fail from `keep`."""
        if isinstance(cells, list):
            read = [number_in(cell, column.decimal) for cell in cells]
            values, is_text = np.array(read, dtype=float), np.array([value is None for value in read], bool)
        elif max(-cells.min(initial=0), cells.max(initial=0)) <= LARGEST:  # and so no NaN
            return cells
        else:
            values, is_text = cells, np.zeros(len(cells), dtype=bool)
        fails = keep & ~(np.abs(values) <= LARGEST)
        if fails.any():
            keep &= ~fails
            is_missing = np.isnan(values) & ~is_text
            for left_out, among in (
                (LeftOut("text", column.name, 0, 0), fails & is_text),
                (LeftOut("missing", column.name, 0, 0), fails & is_missing),
                (LeftOut("infinite", column.name, 0, 0), fails & ~is_text & ~is_missing),
            ):
                if among.any():
                    first = int(among.argmax())
                    text = shortened(cells[first]) if is_text[first] else ""
                    self._count(
                        replace(left_out, count=int(among.sum()), first_row=int(rows[first]), first_text=text)
                    )
        return values

    def _count(self, left_out: LeftOut) -> None:
        key = left_out.cause, left_out.column
        earlier = self._left_out.get(key)
        self._left_out[key] = replace(earlier, count=earlier.count + left_out.count) if earlier else left_out

    def _places(self, group: Column, cells: list[str]) -> NDArray[np.int32]:
        """Groups are numbered as they first appear."""
        places = {}
        for cell in dict.fromkeys(cells):
            name = unicodedata.normalize("NFC", " ".join(cell.split()))
            places[cell] = self._group_places.setdefault(
                "" if name in ABSENT else name, len(self._group_places)
            )
            if len(self._group_places) > self._most_groups:
                message = _("“{name}” has more than {limit} groups. Choose another grouping column, or none.")
                raise UnreadableText(message.format(name=shortened(group.name), limit=self._most_groups))
        return np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))


def _interleave(columns: list[Array], rows: Array) -> None:
    for start in range(0, len(rows), _ROWS_IN_CACHE):
        part = slice(start, start + _ROWS_IN_CACHE)
        rows[part] = np.array([column[part] for column in columns]).T


def _encoded(labels: list[str]) -> NDArray[np.bytes_]:
    if "".join(labels).isascii():
        return np.strings.strip(np.array(labels, f"S{min(LONGEST_LABEL, max(map(len, labels), default=1))}"))
    encoded = [label.strip().encode() for label in labels]
    for index in [index for index, label in enumerate(encoded) if len(label) > LONGEST_LABEL]:
        encoded[index] = encoded[index][:LONGEST_LABEL].decode(errors="ignore").encode()  # whole characters
    return np.array(encoded, dtype=np.bytes_)
