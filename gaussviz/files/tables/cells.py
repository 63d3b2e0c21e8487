"""What one cell holds: a number, nothing, or text."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from gaussviz.text.parsing import DecimalMark, UnreadableText, decimal_mark_of, normalise, parse_number

Kind = Literal["number", "missing", "text"]

LARGEST = 1e150  # its square still fits a float

# Even a group's name is absent if it is one of these. “None” and “-” may well name a group.
ABSENT = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null"})
MISSING = ABSENT | {"na", "n.a.", "NAN", "-nan", "None", "none", "missing", "\\N", ".", "..", "...", "?"}
MISSING |= {"-", "--", "–", "—", "…"}

_PLAIN = r"[+-]?(?:[0-9]++{0}?[0-9]*+|{0}[0-9]+)(?:[eE][+-]?[0-9]+)?"
_WITH_POINT, _WITH_COMMA = (re.compile(_PLAIN.format(mark)) for mark in (r"\.", ","))
_INFINITY = re.compile(r"[+−-]?(?:inf|infinity|∞)", re.IGNORECASE)
_COULD_BE_NUMBER = re.compile(r"\W*\d[\W\deEdDx]*")
_CURRENCY = re.compile(r"\s*[$€£¥₹₩]\s*")
_ACCOUNTANTS_MINUS = re.compile(r"\((\d.*)\)|(\d.*)-")
_SWISS_THOUSANDS = re.compile(r"(?<=\d)['’](?=\d{3}(?!\d))")
_FORTRAN_EXPONENT = re.compile(r"(?<=\d)[dD](?=[+-]\d+\Z)")
_MOST_WITNESSES, _MOST_ASKED, _LONGEST_NUMBER = 5, 200, 120


class Stored(str):
    """A number that a workbook holds as one, so that no decimal mark applies to it."""


def number_in(cell: str, mark: DecimalMark | None) -> float | None:
    """NaN for a missing value and None for text. Without a mark, “1,234” is text."""
    if isinstance(cell, Stored):
        return float(cell)
    cell = cell.strip()
    if (_WITH_COMMA if mark == "," else _WITH_POINT).fullmatch(cell):
        return float(cell.replace(",", "."))
    if cell in MISSING:
        return math.nan
    if _INFINITY.fullmatch(cell):
        return math.inf
    if len(cell) > _LONGEST_NUMBER or not _COULD_BE_NUMBER.fullmatch(cell):
        return None
    digits, factor = _undressed(cell)
    if "/" in digits or (mark and digits.count(mark) > 1):  # a date, or a version such as 1.200.300
        return None
    try:
        return parse_number(digits, mark) / factor
    except UnreadableText:
        return None


def kind_of(cell: str) -> Kind:
    """With whichever decimal mark suits the cell."""
    if _WITH_POINT.fullmatch(cell) or _WITH_COMMA.fullmatch(cell):
        return "number"
    value = number_in(cell, ".")
    if value is None and "." in cell:
        value = number_in(cell, ",")
    return "text" if value is None else "missing" if math.isnan(value) else "number"


def marks_shown(cells: Iterable[str]) -> Counter[DecimalMark]:
    """The decimal marks that the first telling cells give away. “1,234” gives away nothing."""
    marks: Counter[DecimalMark] = Counter()
    for cell in islice(filter(has_mark, cells), _MOST_ASKED):
        if kind_of(cell) == "number" and (mark := decimal_mark_of([_undressed(cell)[0]])):
            marks[mark] += 1
            if marks[mark] == _MOST_WITNESSES:
                break
    return marks


def has_mark(cell: str) -> bool:
    return ("." in cell or "," in cell) and not isinstance(cell, Stored)


def _undressed(cell: str) -> tuple[str, float]:
    """The number without a spreadsheet's formatting, and what to divide it by."""
    cell = _CURRENCY.sub("", normalise(cell), count=1)
    cell = _FORTRAN_EXPONENT.sub("e", _SWISS_THOUSANDS.sub("", cell))
    divisor = 1.0
    if negative := _ACCOUNTANTS_MINUS.fullmatch(cell):
        cell, divisor = negative[1] or negative[2], -1.0
    return (cell[:-1].rstrip(), 100 * divisor) if cell.endswith("%") else (cell, divisor)
