"""Tells pasted data from a pasted Σ or μ."""

import re

from gaussviz.files.matrix_reading import MAX_DIM, read_matrix, read_vector
from gaussviz.files.tables.layout import NO_HEADER, Shape, find_layout
from gaussviz.files.tables.records import split_records
from gaussviz.files.tables.separators import find_separator
from gaussviz.text.parsing import UnreadableText

_LOOKED_AT = 20_000  # characters
_CODE = re.compile(r"\\begin|\\\\|\[\s*[\[\d.-]+[\s,]|\b(?:array|matrix|c)\(")


def is_table_text(text: str) -> bool:
    """A square of numbers is a matrix, even a mistyped one, and one short row or column is a vector."""
    start = re.sub(r"\r\n?", "\n", text[:_LOOKED_AT]).strip("\n")
    if "\n" not in start or _CODE.search(start) or _reads_as_matrix(text):
        return False
    try:
        separator = find_separator(start)
        records = list(split_records(start, separator))[: 3 * MAX_DIM]
    except UnreadableText:
        return False
    shape = Shape(records, separator)
    layout = find_layout(records, shape)
    rows = sum(row.number >= layout.first_row for row in shape.rows)
    if rows < 2 or not shape.numeric:
        return False
    if len(text) > _LOOKED_AT or rows > MAX_DIM:
        return True
    if len(shape.numeric) == 1:
        return layout.header_row != NO_HEADER and not _reads_as_vector(text)
    return rows > len(shape.numeric) or (layout.header_row != NO_HEADER and rows != len(shape.numeric))


def _reads_as_matrix(text: str) -> bool:
    try:
        return len(text) <= _LOOKED_AT and len(read_matrix(text)) > 0
    except UnreadableText:
        return False


def _reads_as_vector(text: str) -> bool:
    try:
        return len(read_vector(text)) > 0
    except UnreadableText:
        return False
