"""Says what was left out of a table, and what had to be guessed."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from gaussviz.files.tables.cells import number_in
from gaussviz.files.tables.columns import Column
from gaussviz.files.tables.footer import is_summary
from gaussviz.files.tables.layout import NO_HEADER, Layout, Shape
from gaussviz.files.tables.records import Record, Sample
from gaussviz.model.table import LeftOut, Table
from gaussviz.text.formatting import exact
from gaussviz.text.i18n import _, ngettext
from gaussviz.text.parsing import DecimalMark, shortened

_COMMA_NUMBER = re.compile(r"(?:-?\d+(?:,\d+)?)?")
_MOST_CAUSES, _MOST_NAMES = 4, 20


def left_out_text(table: Table, with_rows: bool = True) -> str:
    count = sum(each.count for each in table.left_out)
    if not count:
        return _("No rows were left out.")
    message = ngettext(
        "{count} row of {total} was left out: {causes}.",
        "{count} rows of {total} were left out: {causes}.",
        count,
    )
    return message.format(
        count=f"{count:,}", total=f"{count + len(table.rows):,}", causes=causes(table.left_out, with_rows)
    )


def causes(left_out: Sequence[LeftOut], with_rows: bool = True) -> str:
    # Gaps are expected, and a stray word is not, so it is never among those that are only counted.
    ordered = sorted(left_out, key=lambda each: (each.cause == "missing", -each.count))
    parts = [_cause(each, with_rows) for each in ordered[:_MOST_CAUSES]]
    if others := sum(each.count for each in ordered[_MOST_CAUSES:]):
        parts.append(_("{count} with no usable value in other columns").format(count=f"{others:,}"))
    return reduce(lambda first, second: _("{first}; {second}").format(first=first, second=second), parts)


def listed(names: Sequence[str]) -> str:
    return ", ".join([*map(shortened, names[:_MOST_NAMES]), *["…"] * (len(names) > _MOST_NAMES)])


def skipped(sample: Sample, layout: Layout, footer: list[Record]) -> list[str]:
    above = [record for record in sample.head[: layout.first_row - 1] if record.number != layout.header_row]
    sentences = []
    if above := [record for record in above if not record.is_blank]:
        message = ngettext(
            "Skipped {count} row above the data: “{text}”.",
            "Skipped {count} rows above the data, from “{text}”.",
            len(above),
        )
        sentences.append(message.format(count=len(above), text=_quoted(above[0])))
    if below := [record for record in footer if not record.is_blank]:
        message = ngettext(
            "Skipped {count} row of totals or notes at the end: “{text}”.",
            "Skipped {count} rows of totals or notes at the end, from “{text}”.",
            len(below),
        )
        sentences.append(message.format(count=len(below), text=_quoted(below[0])))
    return sentences


def passed_over(columns: list[Column]) -> list[str]:
    wording = {
        ("identifier", "code"): _("Not chosen, as counters, codes or years: {names}."),
        ("sparse",): _("Not chosen, as most of their values are missing: {names}."),
        ("mixed",): _("Not chosen, as they hold more text than numbers: {names}."),
    }
    return [
        message.format(names=listed(names))
        for roles, message in wording.items()
        if (names := [column.name for column in columns if column.role in roles])
    ]


def doubts(body: list[Record], layout: Layout, shape: Shape) -> list[str]:
    found = []
    if layout.has_numbers_as_names:
        message = _("Row {row} was taken for the header, although it holds numbers.")
        found.append(message.format(row=layout.header_row))
    is_pair = layout.separator == "," and layout.width == 2 and layout.header_row == NO_HEADER
    if is_pair and body and all(_COMMA_NUMBER.fullmatch(record.text.strip()) for record in body):
        message = _("“{text}” was read as two columns. If it is one number, choose spaces as the separator.")
        found.append(message.format(text=shortened(body[0].text)))
    if summary := next((record for record in body if is_summary(record) and shape.is_data(record)), None):
        message = _("Row {row} (“{text}”) looks like a total, but was read as data.")
        found.append(message.format(row=summary.number, text=shortened(summary.filled[0])))
    for gap, record in pairwise(body):
        if gap.is_blank and shape.filled > 1 and shape.could_be_header(record):
            message = _("Row {row} seems to begin another table. Its rows were read as part of the first.")
            return [*found, message.format(row=record.number)]
    return found


def unclear_mark(cell: str) -> str:
    small, large = sorted((number_in(cell, ".") or 0.0, number_in(cell, ",") or 0.0), key=abs)
    message = _("“{text}” could mean {small} or {large}. Choose the decimal mark.")
    return message.format(text=shortened(cell), small=exact(small), large=exact(large))


def guessed_mark(cell: str, mark: DecimalMark) -> str:
    message = _("“{text}” was read as {value}. If that is wrong, choose the other decimal mark.")
    return message.format(text=shortened(cell), value=exact(number_in(cell, mark) or 0.0))


def _quoted(record: Record) -> str:
    return shortened(" ".join(record.filled))


def _cause(left_out: LeftOut, with_row: bool) -> str:
    wording = {
        "missing": _("{count} with no value in “{column}”"),
        "text": _("{count} with text such as “{text}” in “{column}”"),
        "infinite": _("{count} with an infinite or too large value in “{column}”"),
        "not-positive": _("{count} with no logarithm, as “{column}” is zero or negative"),
    }
    cause = (wording[left_out.cause] if left_out.column else _("{count} with too few cells")).format(
        count=f"{left_out.count:,}", column=shortened(left_out.column), text=shortened(left_out.first_text)
    )
    placed = _("{cause} (row {row})") if left_out.count == 1 else _("{cause} (first in row {row})")
    return placed.format(cause=cause, row=left_out.first_row) if with_row else cause
