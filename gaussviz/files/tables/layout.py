"""Finds the table among a file's rows: below titles and comments, and above totals and notes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from gaussviz.files.tables.cells import number_in
from gaussviz.files.tables.records import SPACES, Record, is_spaced, split_at_gaps

NO_HEADER = 0
_UNIT = re.compile(
    r"[(\[].*[)\]]|[:=-]{2,}|[%‰°$€£¥]|°[CF]|\w{1,3}[²³]|\w{1,4}/\w{1,3}[23]?"
    r"|[kcdmµμn]?(?:m[23]?|g|s|[lL]|V|W|J|Hz|Pa|mol)|min|h|ppm|lbs?|ft|USD|EUR|units?|years|days"
)
_DETAIL_ROWS = 40


@dataclass(frozen=True)
class Layout:
    separator: str  # empty for a workbook
    width: int
    header_row: int  # or NO_HEADER
    names: tuple[str, ...]  # one for each column, empty where it has none
    first_row: int
    has_row_names: bool = False  # as R writes them: the header is one cell short
    has_numbers_as_names: bool = False


class Shape:
    """What most rows with numbers look like."""

    def __init__(self, records: list[Record], separator: str) -> None:
        rows = [record for record in records if "number" in record.kinds]
        rows = [record for record in rows if not record.is_comment] or rows
        self.separator, self.rows = separator, rows
        widths = Counter(len(record.cells) for record in reversed(rows))
        self.width = widths.most_common(1)[0][0] if rows else 0
        self.filled = median_high(len(record.filled) for record in rows) if rows else 0
        kinds = [Counter(record.kind(index) for record in rows) for index in range(self.width)]
        self.numeric = [
            index for index, count in enumerate(kinds) if count["number"] >= max(1, count["text"])
        ]

    def count(self, record: Record, kind: str) -> int:
        return sum(record.kind(index) == kind for index in self.numeric)

    def names_in(self, record: Record) -> list[str]:
        names = record.cells
        if self.separator == SPACES and len(names) > self.width:  # names of several words
            names = split_at_gaps(record.text) if len(split_at_gaps(record.text)) == self.width else names
        if not record.is_comment or not names:
            return names
        # “#” alone, or “# of children”, may be a name too.
        first = re.sub(r"\A(?:#+(?! of )|%(?= )|//)\s*", "", names[0])
        if first:
            return [first, *names[1:]]
        return names[1:] if len(names) > self.width else names

    def could_be_header(self, record: Record) -> bool:
        names = self.names_in(record)
        short = self.width - len(names)
        if short and (record.is_comment or (is_spaced(self.separator) and short != 1)):
            return False
        has_corner = len(names) == self.width == 2 and names[1]  # as over pandas' index and one column
        if sum(map(bool, names)) < min(2, self.filled) and not (has_corner or self._heads_pairs(names)):
            return False
        if short > 0:  # the names do not stand over their columns
            return "number" not in record.kinds and "text" in record.kinds
        named = Record(record.number, names)
        words = self.count(named, "text")
        return words > self.count(named, "number") and 2 * words >= len(self.numeric)

    def is_data(self, record: Record) -> bool:
        """Beyond doubt: a detail such as “Samples: 150” has a number too."""
        if not self.count(record, "number") or self.could_be_header(record):
            return False
        if record.is_comment and not self.rows[-1].is_comment:
            return False
        if is_spaced(self.separator) and (len(record.cells) != self.width or self.count(record, "text")):
            return False
        is_detail = record.kind(0) == "text" and len(record.filled) <= max(2, self.filled // 2)
        return not (is_detail and (self.filled > 2 or 0 in self.numeric))

    def has_numbers_as_names(self, record: Record) -> bool:
        """Years, wavelengths or pandas' 0, 1, 2 over data that look otherwise."""
        others = [each for each in self.rows if each.number > record.number][:20]
        numbers = self._numbers(record)
        if not others or len(numbers) < 2 or any(a >= b for a, b in pairwise(numbers)):
            return False
        below = [self._numbers(each) for each in others]
        if _are_years(numbers):
            return not any(map(_are_years, below))
        if not _is_even(numbers) or any(map(_is_even, below if len(numbers) > 2 else [])):
            return False
        has_fractions = any(value % 1 for row in below for value in row)
        counts = numbers == list(range(len(numbers))) and (has_fractions or not record.cell(0))
        has_corner = len(numbers) < len(record.cells) and len(numbers) > 3 and has_fractions
        return counts or has_corner

    def _heads_pairs(self, names: list[str]) -> bool:
        """One name over R's row names and one column. Otherwise a lone word is a title."""
        return self.width == 2 and len(names) == 1 and all(row.text.startswith('"') for row in self.rows)

    def _numbers(self, record: Record) -> list[float]:
        cells = (record.cell(index) for index in self.numeric if record.kind(index) == "number")
        return [number_in(cell, ".") or 0.0 for cell in cells]


def find_layout(records: list[Record], shape: Shape, header_row: int | None = None) -> Layout:
    """header_row: None finds it."""
    records = _below_details(records, shape) if header_row is None else records
    below = [record for record in records if record.number > (header_row or 0)]
    start = next((record for record in below if shape.is_data(record)), None)
    start = start or next((record for record in below if shape.count(record, "number")), None)
    first_row = start.number if start else (header_row or 0) + 1
    numbers_as_names = False
    if header_row is None:
        header = _best_header([record for record in records if record.number < first_row], shape)
        # A row of years may stand under a title that is as wide as a header.
        if start and (header is None or header.number < first_row - 1) and shape.has_numbers_as_names(start):
            header, numbers_as_names = start, True
    else:
        header = next((record for record in records if record.number == header_row), None)
    if header is None:
        first_row = _first_without_header(records, shape, first_row)
        return Layout(shape.separator, shape.width, NO_HEADER, ("",) * shape.width, first_row)
    body = [record for record in records if record.number > header.number]
    while len(body) > 1 and (body[0].is_blank or _holds_units(body[0], shape)):
        del body[0]
    names = shape.names_in(header)
    row_names = _has_row_names(names, [row for row in shape.rows if row.number > header.number], shape)
    names = ["", *names] if row_names else names
    if shape.separator != "," and len(names) < shape.width:  # with commas, the extra cells may be decimals
        names = names + [""] * (shape.width - len(names))
    first_row = body[0].number if body else header.number + 1
    return Layout(
        shape.separator, len(names), header.number, tuple(names), first_row, row_names, numbers_as_names
    )


def _below_details(records: list[Record], shape: Shape) -> list[Record]:
    """Above a narrow table, pairs of a name and a value look like its rows. A blank row ends them."""
    for index, record in enumerate(records[: min(_DETAIL_ROWS, len(records) // 2)]):
        if len(record.filled) > 2 or record.kind(0) == "number":
            break
        if record.is_blank and shape.filled > 1 and records[index + 1].kinds[:2] == ["text", "text"]:
            return records[index + 1 :] if shape.could_be_header(records[index + 1]) else records
    return records


def _best_header(above: list[Record], shape: Shape) -> Record | None:
    """Among rows that touch, group names above it repeat themselves, and units come below it."""
    touching: list[Record] = []
    for record in filter(shape.could_be_header, above):
        joins = touching and touching[-1].number == record.number - 1
        if touching and _are_units(record) and not record.is_comment and len(touching[-1].filled) > 1:
            continue
        is_title = touching and _is_title(touching[-1], record, shape)
        touching = [*touching, record] if joins and not is_title else [record]
    return max(touching, key=lambda record: len(set(shape.names_in(record)) - {""}), default=None)


def _is_title(record: Record, below: Record, shape: Shape) -> bool:
    # Over a single column, the row below may also be the first value, with a stray word.
    is_wordier = shape.filled == 1 and " " in " ".join(record.filled) and not re.search(r"\d", below.cell(0))
    return record.is_comment or ":" in record.cell(0) or is_wordier


def _are_units(record: Record) -> bool:
    words = [cell for cell, kind in zip(record.cells, record.kinds, strict=True) if kind == "text"]
    return all(_UNIT.fullmatch(cell) for cell in words)


def _holds_units(record: Record, shape: Shape) -> bool:
    words = shape.count(record, "text")
    if set(record.filled) == {"-"}:  # no units, and no label either
        return True
    if not words or shape.count(record, "number"):
        return False
    is_unlabelled = not record.cell(0) and 0 not in shape.numeric
    is_all_words = words > 1 and (0 in shape.numeric or any(map(_UNIT.fullmatch, record.cells)))
    return is_all_words or is_unlabelled or _are_units(record)


def _first_without_header(records: list[Record], shape: Shape, first_row: int) -> int:
    """Full rows just above the first clear one are data with a gap or a stray word."""
    for record in reversed([record for record in records if record.number < first_row]):
        is_full = len(record.cells) == shape.width and not record.is_comment
        if not is_full or (shape.count(record, "text") and 2 * len(record.filled) <= shape.filled + 1):
            break
        if not shape.count(record, "number") and "text" in record.kinds:
            break
        first_row = first_row if record.is_blank else record.number
    return first_row


def _has_row_names(names: list[str], rows: list[Record], shape: Shape) -> bool:
    rows = [row for row in rows if len(row.cells) == shape.width]
    if len(names) != shape.width - 1 or not any(row.cells[-1] for row in rows):
        return False
    firsts = [row.cells[0] for row in rows]
    if shape.separator == ",":  # or an unquoted 1,234 would shift every column
        counts = firsts == [str(index + 1) for index in range(len(rows))]
        return counts or all(row.text.startswith('"') for row in rows)
    return is_spaced(shape.separator) or len(set(firsts)) == len(firsts)


def _are_years(numbers: list[float]) -> bool:
    return bool(numbers) and all(value % 1 == 0 and 1800 <= value <= 2200 for value in numbers)


def _is_even(numbers: list[float]) -> bool:
    return len({round(b - a, 9) for a, b in pairwise(numbers)}) == 1
