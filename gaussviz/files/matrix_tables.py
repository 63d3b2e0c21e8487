"""Matrices without brackets: a spreadsheet's cells, printed output, and `4,1;1,2`."""

import csv
import re
from decimal import Decimal

import numpy as np

from gaussviz.files.matrix_refusals import check_rows, not_understood, unclear_commas
from gaussviz.maths.arrays import Array
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText, decimal_mark_of, parse_number

Rows = list[list[str]]

_COMMON_FACTOR = re.compile(r"\A\s*([-+\d.e^]+) *\* *\n")
_COLUMNS_HEADING = re.compile(r"(?m)^ *Columns? \d+(?: (?:through|and) \d+)?:? *$")
_ONE_NUMBER = re.compile(r"[-+]?[\d.]*(?:,\d[\d.]*)?(?:e[-+]?\d+)?", re.IGNORECASE)
# These stand for a value, so they must not be dropped as if they were names.
_VALUE_WORDS = re.compile(r"nan|na|n/a|inf|infinity|none|null|true|false|pi|π|sqrt\(.*", re.IGNORECASE)


def read_table(text: str, vector: bool) -> Array:
    """Returns (rows, columns). `vector` says which shape is wanted, which settles some commas."""
    factor = _COMMON_FACTOR.match(text)
    text = _without_print_marks(text[factor.end() :] if factor else text)
    rows, is_table = _cells(text, vector)
    if is_table:
        rows = _without_names(rows)
        # Blanks in a typed list are slips; only a table can be a triangle.
        rows = rows if vector else _mirrored(rows)
    check_rows(rows)
    check_filled(rows)
    mark = decimal_mark_of([cell for row in rows for cell in row])
    values = [[parse_number(cell, mark) for cell in row] for row in rows]
    if factor:  # in decimal, so that 1.0e+03 * 1.0011 is 1001.1 and not its neighbour
        scale = Decimal(repr(parse_number(factor[1])))
        values = [[float(scale * Decimal(repr(value))) for value in row] for row in values]
    return np.array(values)


def check_filled(rows: Rows) -> None:
    for index, row in enumerate(rows or [[]]):
        if not row or "" in row:
            column = [*row, ""].index("") + 1
            message = _("The cell in row {row}, column {column} is empty.")
            raise UnreadableText(message.format(row=index + 1, column=column))


def _without_print_marks(text: str) -> str:
    """Drops what Octave, R and pandas print around the numbers."""
    text = re.sub(r"\A\s*Diagonal Matrix\n|(?m: +\\$)", "", text)
    if re.match(r"\s*\[1\] ", text):
        return " ".join(re.sub(r"(?m)^ *\[\d+\] ", "", text).split())
    if series := re.search(r"\n(?:Name: .*, )?dtype: \w+\Z", text):
        return "\n".join(line.split()[-1] for line in text[: series.start()].split("\n") if line.strip())
    return re.sub(r"\[,(\d+)\]|\[(\d+),\]", r"V\1\2", text)


def _cells(text: str, vector: bool) -> tuple[Rows, bool]:
    """The rows of cells, and whether they form a table, which may have names and blanks."""
    if re.search(r"\S *\t\s*\S", text) and not re.search(r";\s*(?:\n|\Z)", text):
        return _trimmed(_delimited(text.split("\n"), "\t")), True
    text = re.sub(r" *([*/^]) *", r"\1", text).rstrip("; ")
    lines = [line.strip() for line in text.split("\n") if line.strip()] or [""]
    if len(lines) > 1 and all(";" in line.rstrip(";") for line in lines[1:]):
        return _delimited(lines, ";"), True
    is_table = len(lines) > 1 and ";" not in text
    if ";" in text:
        lines = [line.strip() for line in re.split(r";\s*|\n\s*", text.strip())]
    elif _is_column(lines, vector):
        return [[line.strip()] for line in text.strip().split("\n")], True
    if _COLUMNS_HEADING.match(text.lstrip("\n")):
        return _joined_columns(text), False
    rows = _split_at_commas(lines) if _commas_separate(lines) else _split_at_spaces(lines)
    if not is_table:
        return rows, False
    rows = _with_whole_names(_unwrapped(rows))
    if "," in text:  # a short row may hide a misread comma, so it is not part of a triangle
        check_rows(_without_names(rows))
    return rows, True


def _commas_separate(lines: list[str]) -> bool:
    """Otherwise spaces do, and a comma is a decimal mark. The last line is never a header."""
    has_loose_comma = re.search(r",\s|\s,", lines[-1])
    return "," in "".join(lines) and bool(has_loose_comma or not re.search(r"\s[-+.\d]", lines[-1]))


def _split_at_commas(lines: list[str]) -> Rows:
    for line in lines:
        if re.search(r"\d\s+\.?\d|\d,0\d", re.sub('"[^"]*"', "", line)):
            raise unclear_commas(line)
    return _delimited(lines, ",")


def _split_at_spaces(lines: list[str]) -> Rows:
    for line in lines:
        if re.search(r"\d,\s|\d 0\d", line):
            raise unclear_commas(line)
    return [line.split() for line in lines]


def _is_column(lines: list[str], vector: bool) -> bool:
    """One number a line, so that a comma is a decimal mark: a 1×1 matrix, or a column of cells."""
    numbers = lines[1:] if len(lines) > 2 and _is_name(lines[0]) and "," not in lines[0] else lines
    return (len(numbers) > 1) == vector and all(_ONE_NUMBER.fullmatch(line) for line in numbers)


def _delimited(lines: list[str], delimiter: str) -> Rows:
    rows = []
    for line in lines:  # one at a time, or a quotation mark could join the digits of two lines
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            raise not_understood(line) from None
        rows.append([cell.strip() for cell in cells])
    return rows


def _trimmed(rows: Rows) -> Rows:
    """Drops the empty margin of a generous selection."""
    filled = [(index, column) for index, row in enumerate(rows) for column, cell in enumerate(row) if cell]
    if not filled:
        return []
    left, right = min(column for _row, column in filled), max(column for _row, column in filled)
    return [row[left : right + 1] for row in rows[filled[0][0] : filled[-1][0] + 1]]


def _joined_columns(text: str) -> Rows:
    """MATLAB prints a wide matrix in blocks, each under “Columns 1 through 6”."""
    blocks = [block.strip().split("\n") for block in _COLUMNS_HEADING.split(text)[1:]]
    height = max(map(len, blocks))
    return [" ".join(block[row] for block in blocks if row < len(block)).split() for row in range(height)]


def _unwrapped(rows: Rows) -> Rows:
    """R and pandas print a wide matrix in blocks, each with a header and the same row names."""
    if len(rows) < 4 or not all(rows):
        return rows
    headers = [all(map(_is_name, row)) for row in rows]
    if headers == [True, False] * (len(rows) // 2):  # a named vector
        return [[cell for row in rows[start::2] for cell in row] for start in (0, 1)]
    names = [row[: _name_length(row)] for row in rows]
    height = next((index - 1 for index in range(4, len(rows)) if names[index] == names[1]), 0)
    if not height or len(rows) % height:
        return rows
    if any(names[index] != names[index % height] for index in range(len(rows)) if index % height):
        return rows
    blocks = [rows[start : start + height] for start in range(0, len(rows), height)]
    if not all(_is_name(block[0][0]) or len(block[0]) < len(block[1]) for block in blocks):
        return rows
    body = [
        names[row] + [cell for block in blocks for cell in block[row][len(names[row]) :]]
        for row in range(1, height)
    ]
    return [[name for block in blocks for name in block[0]], *body]


def _name_length(row: list[str]) -> int:
    return next((index for index in range(1, len(row)) if _ONE_NUMBER.fullmatch(row[index])), len(row))


def _with_whole_names(rows: Rows) -> Rows:
    """Puts names such as “sepal length (cm)” together again; the header shows where each one ends."""
    header, *body = rows
    names = [row[: -len(body)] for row in body]
    if not all(names) or header != [word for name in names for word in name]:
        return rows
    joined = [" ".join(name) for name in names]
    return [joined, *([name, *row[-len(body) :]] for name, row in zip(joined, body, strict=True))]


def _is_name(cell: str) -> bool:
    return re.match(r"\"?[^\W\d]", cell) is not None and not _VALUE_WORDS.fullmatch(cell)


def _repeats_names(header: list[str], side: list[str]) -> bool:
    """Whether both edges hold the same names, after an optional corner."""
    if not side or header[-len(side) :] != side or len(header) > len(side) + 1:
        return False
    if len(header) > len(side) and header[0] and not _is_name(header[0]):
        return False
    # A symmetric matrix has equal edges too, so numbers are names only if they count, as pandas' do.
    start = int(side[0]) if re.fullmatch(r"\d{1,4}", side[0]) and len(side) > 1 else 0
    return _counts(side, start) or not all(map(_ONE_NUMBER.fullmatch, side))


def _counts(cells: list[str], start: int) -> bool:
    return cells == [str(start + index) for index in range(len(cells))]


def _without_names(rows: Rows) -> Rows:
    if not rows or not all(rows):
        return rows
    header, *body = rows
    side = [row[0] for row in body]
    if _repeats_names(header, side) and max(map(len, body)) == len(side) + 1:
        return [row[1:] for row in body]
    names = header if header[0] else header[1:]
    has_header = bool(body and names) and all(map(_is_name, names))
    if not has_header:
        return [row[1:] for row in rows] if all(_is_name(row[0]) for row in rows) else rows
    if len(side) > 1 and sorted(side) == sorted(names[-len(side) :]) and side != names[-len(side) :]:
        raise UnreadableText(_("The rows and the columns name the variables in different orders."))
    width = max(map(len, body))
    if all(map(_is_name, side)) and width in (len(header), len(names) + 1):
        return [row[1:] for row in body]
    if (_counts(side, 0) or _counts(side, 1)) and width == len(names) + 1:
        return [row[1:] for row in body]
    return body if width == len(header) == len(names) else rows


def _mirrored(rows: Rows) -> Rows:
    """Completes a matrix of which exactly one triangle is given."""
    size = len(rows)
    if any(len(row) > size for row in rows):
        return rows
    cells = [row + [""] * (size - len(row)) for row in rows]
    filled = np.array([[cell != "" for cell in row] for row in cells])
    lower = np.tri(size, dtype=bool)
    if not (np.array_equal(filled, lower) or np.array_equal(filled, lower.T)):
        return rows
    return [[cells[row][column] or cells[column][row] for column in range(size)] for row in range(size)]
