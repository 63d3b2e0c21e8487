"""Finds the separator that explains a text best."""

import re
from collections import Counter

from gaussviz.files.tables.layout import Shape, find_layout
from gaussviz.files.tables.records import SEPARATORS, SPACES, TooWide, is_spaced, split_records
from gaussviz.text.parsing import UnreadableText

_LINES, _FEWEST_LINES, _CHARACTERS = 250, 12, 8_000
_DECLARED = re.compile(r'"?sep=(.)"?\n')  # a first line that Excel obeys


def find_separator(text: str) -> str:
    if (declared := _DECLARED.match(text)) and declared[1] in SEPARATORS:
        return declared[1]
    count = max(_FEWEST_LINES, min(_LINES, text.count("\n", 0, _CHARACTERS)))
    text = "\n".join(text.split("\n", count)[:count])
    present = [separator for separator in SEPARATORS if separator in text or separator == SPACES]
    return max(present, key=lambda separator: _score(text, separator))


def _score(text: str, separator: str) -> float:
    """The share of the digits that become numbers in rows of one width. A header that fits counts as much."""
    try:
        records = list(split_records(text, separator))
    except UnreadableText as refusal:
        if isinstance(refusal, TooWide) and not is_spaced(separator):  # long names have many spaces
            raise
        return -1.0
    if not records:
        return -1.0
    shape = Shape(records, separator)
    if not shape.numeric:  # it can still show a table of words as what it is
        width, count = Counter(len(record.cells) for record in records).most_common(1)[0]
        return -1.0 + 0.5 * (width > 1) * count / len(records)
    if shape.width == 1 and separator != SPACES:
        return -0.25
    layout = find_layout(records, shape)
    header = next((record for record in records if record.number == layout.header_row), None)
    named = len(shape.names_in(header)) if header else 0
    # Under a header, rows may leave out their last, empty cells.
    widths = {shape.width} if is_spaced(separator) else {shape.width, *range(2, named + 1)}
    rows = [row for row in shape.rows if len(row.cells) in widths and row.number >= layout.first_row]
    read = "".join(row.cell(index) for row in rows for index in shape.numeric if row.kind(index) == "number")
    share = _digits(read) / max(1, _digits(text))
    fits = any(len(row.cells) == named for row in rows) and named >= shape.width
    # A title split at its spaces can fit by chance, so there the header only breaks a tie.
    bonus = 0.0 if not fits else 0.01 if is_spaced(separator) else 1.0
    return round(share + bonus * len(rows) / len(shape.rows), 3)


def _digits(text: str) -> int:
    return sum(map(text.count, "0123456789"))
