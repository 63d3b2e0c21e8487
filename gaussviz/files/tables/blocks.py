"""Turns a stretch of rows into columns. pandas does that for regular text, many times faster."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gaussviz.files.tables.cells import MISSING
from gaussviz.files.tables.columns import Column
from gaussviz.files.tables.layout import Layout
from gaussviz.files.tables.records import SPACES, WIDE_SPACES, Record, check_quotes, is_spaced, split_records
from gaussviz.maths.arrays import Array
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText

Verdict = Literal["data", "skip", "short"]


@dataclass(frozen=True)
class Wanted:
    layout: Layout
    variables: Sequence[Column]
    texts: Sequence[Column]


@dataclass(frozen=True)
class Block:
    length: int  # with the blank rows and comments
    rows: NDArray[np.int32]
    variables: list[Array | list[str]]  # numbers already, or cells yet to be read
    texts: list[list[str]]
    short_rows: list[int]  # between spaces, nothing shows which of their values is missing

    def moved(self, rows: int) -> Block:
        return replace(self, rows=self.rows + rows, short_rows=[row + rows for row in self.short_rows])


class _Feed:
    """Hands pandas a header, then bytes as they are. It would decode a BytesIO, only to encode it again."""

    def __init__(self, header: str, raw: bytes) -> None:
        self._header, self._body = header.encode(), io.BytesIO(raw)

    def read(self, size: int = -1) -> bytes:
        header, self._header = self._header, b""
        return header or self._body.read(size)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.read, b"")


def judge(record: Record, layout: Layout) -> Verdict:
    if record.is_blank or (record.is_comment and len(record.cells) != layout.width):
        return "skip"
    if not layout.separator:  # beside a sheet's table, anything may stand
        return "data" if any(record.cells[: layout.width]) else "skip"
    check_quotes(record, layout.separator)
    is_words = layout.width == 1 and record.kind(0) == "text"  # “about 5” in a single column shifts nothing
    if any(record.cells[layout.width :]) and "number" in record.kinds and not is_words:
        message = _(
            "Row {row} has {count} cells, but the table has {width}. "
            "Put quotation marks around any value that contains the separator, or choose another separator."
        )
        raise UnreadableText(message.format(row=record.number, count=len(record.cells), width=layout.width))
    return "short" if is_spaced(layout.separator) and len(record.cells) < layout.width else "data"


def block_of_records(records: Iterable[Record], wanted: Wanted) -> Block:
    numbers: dict[Verdict, list[int]] = {"data": [], "skip": [], "short": []}
    variables: list[list[str]] = [[] for _column in wanted.variables]
    texts: list[list[str]] = [[] for _column in wanted.texts]
    places = [column.index for column in (*wanted.variables, *wanted.texts)]
    for record in records:
        verdict = judge(record, wanted.layout)
        numbers[verdict].append(record.number)
        if verdict == "data":
            for cells, place in zip(variables + texts, places, strict=True):
                cells.append(record.cell(place))
    rows = np.array(numbers["data"], dtype=np.int32)
    return Block(sum(map(len, numbers.values())), rows, [*variables], texts, numbers["short"])


def block_of_text(raw: bytes, first_row: int, wanted: Wanted) -> Block:
    """raw: whole rows in UTF-8."""
    layout = wanted.layout
    frame = _frame(raw, wanted)
    if frame is None:
        text = io.TextIOWrapper(io.BytesIO(raw), "utf_8", "replace").read()
        return block_of_records(split_records(text, layout.separator, first_row), wanted)
    variables = [frame[str(column.index)].to_numpy() for column in wanted.variables]
    keep = np.ones(len(frame), dtype=bool)
    short_rows = []
    # pandas pads and cuts rows without a word, so those that may be blank, long or short get a second look.
    doubtful = _is_empty(variables[0]) | ~_is_empty(frame[str(layout.width)].to_numpy())
    if layout.separator == SPACES:
        doubtful |= _is_empty(frame[str(layout.width - 1)].to_numpy())
    lines = raw.splitlines() if doubtful.any() else []
    for index in np.flatnonzero(doubtful).tolist():
        line = lines[index].decode(errors="replace") + "\n"
        record = next(split_records(line, layout.separator, first_row + index))
        verdict = judge(record, layout)
        keep[index] = verdict == "data"
        if verdict == "short":
            short_rows.append(record.number)
    kept = slice(None) if keep.all() else keep
    return Block(
        len(frame),
        np.arange(first_row, first_row + len(frame), dtype=np.int32)[kept],
        [
            column[kept].astype(float, copy=False)
            if column.dtype.kind in "fiu"
            else [str(cell) for cell in column[kept].tolist()]
            for column in variables
        ],
        [frame[str(column.index)].to_numpy()[kept].tolist() for column in wanted.texts],
        short_rows,
    )


def _is_empty(column: NDArray[Any]) -> NDArray[np.bool_]:
    return (column != column) | (column == "") if column.dtype == object else np.isnan(column)


def _frame(raw: bytes, wanted: Wanted) -> Any:
    """One row for each line, and one column past the table's width. None if the text is not that regular."""
    layout = wanted.layout
    has_comments = any(
        sign[:1] in raw and (raw.startswith(sign) or b"\n" + sign in raw) for sign in (b"#", b"%", b"//")
    )
    if layout.separator == WIDE_SPACES or has_comments:
        return None

    import pandas as pd

    mark = "," if layout.separator != "," and wanted.variables[0].decimal == "," else "."
    as_text = {column.index for column in wanted.texts}
    as_text |= {column.index for column in wanted.variables if (column.decimal or ".") != mark}
    read = {column.index for column in wanted.variables} | as_text | {layout.width - 1, layout.width}
    header = layout.separator.join(map(str, range(layout.width + 1)))
    missing = {str(index): MISSING for index in read - as_text} | {str(layout.width): frozenset({""})}
    try:
        frame = pd.read_csv(
            _Feed(header + "\n", raw),
            sep=r"\s+" if layout.separator == SPACES else layout.separator,
            decimal=mark,
            usecols=sorted(read),
            index_col=False,
            dtype=dict.fromkeys(map(str, as_text), object) or None,
            na_values=missing,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=b" " in raw,
            low_memory=False,
        )
    except ValueError, OverflowError:
        return None
    may_join_lines = b'"' in raw or layout.separator == SPACES
    return None if may_join_lines and len(frame) != _count_lines(raw) else frame


def _count_lines(raw: bytes) -> int:
    return (
        len(raw.splitlines()) if b"\r" in raw else int(np.count_nonzero(np.frombuffer(raw, np.uint8) == 10))
    )
