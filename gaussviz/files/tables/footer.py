"""Totals and notes below a table, which would pass for rows of it."""

import math
import re

from gaussviz.files.tables.cells import LARGEST, number_in
from gaussviz.files.tables.layout import Shape
from gaussviz.files.tables.records import Record

_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt|mean|average|avg\.?"
    r"|median|mittelwert|moyenne|promedio|std\.? ?dev\.?|standard deviation|variance|итого"
    r"|[合总小]计|合計|总和|平均[值数]?|均值|标准差) ?[:：]?(?: ?\(.*\))?",
    re.IGNORECASE,
)
# Max is also a person, so these count only beside one of the above.
_MAYBE_SUMMARY = re.compile(
    r"(?:min|max|minimum|maximum|count|n|sd|std|se|var|最[大小]值)\.?:?", re.IGNORECASE
)
_NOTE = re.compile(r"[(\[*©]|[^\d:：]+[:：]|(?:sources?|notes?)\b|\S+(?: \S+){3}", re.IGNORECASE)
_FEWEST_CELLS_FOR_A_SUM, _MOST_SUMMARIES = 12, 12


def is_summary(record: Record) -> bool:
    return any(_SUMMARY.fullmatch(cell) for cell in record.filled[:1])


def find_footer(records: list[Record], shape: Shape, is_whole: bool) -> list[Record]:
    """records: the end of the file, without its header. is_whole: they are all of its data."""
    start = len(records)
    has_summary = False
    labels = {record.filled[0].lower() for record in records[-_MOST_SUMMARIES:] if record.filled}
    for index in reversed(range(1, len(records))):
        record = records[index]
        if is_summary(record) or (is_whole and index == start - 1 and _adds_up(records, index, shape)):
            start, has_summary = index, True
        elif record.filled and _MAYBE_SUMMARY.fullmatch(record.filled[0]):
            is_a_name = record.filled[0] == "Max" and "min" not in labels
            start = index if has_summary and not is_a_name else start
        elif record.is_blank or _is_note(record, records[index - 1], shape):
            start = index if index == start - 1 else start
        else:
            break
    # “mean” at the end of a column of “mean” and “median” is a value like the others.
    names = {record.filled[0] for record in records[start:] if is_summary(record)}
    if any(record.filled[:1] == [name] for name in names for record in records[:start]):
        return []
    return records[start:]


def _is_note(record: Record, previous: Record, shape: Shape) -> bool:
    # The end of a long file is read from a guessed place, where a closing quotation mark may seem to open.
    if record.spans_lines or record.kind(record.cells.index(record.filled[0])) != "text":
        return False
    reads_as_note = record.is_comment or _NOTE.match(record.filled[0])
    if len(record.cells) != shape.width and not shape.count(record, "number"):
        return True
    if shape.count(record, "number"):
        return bool(reads_as_note) and (
            (record.kind(0) == "text" and 0 in shape.numeric) or _odd(record, shape)
        )
    stands_alone = len(record.filled) == 1 and shape.filled > 1
    return bool(reads_as_note or (stands_alone and (previous.is_blank or 0 in shape.numeric)))


def _odd(record: Record, shape: Shape) -> bool:
    return len(record.cells) != shape.width or 2 * len(record.filled) < shape.filled


def _adds_up(records: list[Record], index: int, shape: Shape) -> bool:
    """A row of sums needs no label. A few cells could add up by chance, so it takes many, or a gap."""
    record = records[index]
    columns = [column for column in shape.numeric if record.kind(column) == "number"]
    is_enough = len(columns) > 1 and index * len(columns) >= _FEWEST_CELLS_FOR_A_SUM
    if not (is_enough or (columns and records[index - 1].is_blank)):
        return False
    for column in columns:
        values = [number_in(each.cell(column), ".") for each in records[: index + 1]]
        *parts, total = [value for value in values if value is not None and abs(value) <= LARGEST] or [0.0]
        if sum(map(bool, parts)) < 3 or not math.isclose(math.fsum(parts), total, rel_tol=1e-12):
            return False
    return True
