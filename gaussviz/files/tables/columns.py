"""What each column is good for, and which ones to propose."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gaussviz.files.tables.cells import ABSENT, kind_of, marks_shown, number_in
from gaussviz.files.tables.layout import NO_HEADER, Layout
from gaussviz.model.table import LONGEST_COLUMN_NAME, MOST_COLUMNS
from gaussviz.text.i18n import _
from gaussviz.text.parsing import DecimalMark

MOST_GROUPS = 8
# Only a variable is chosen by default. A mixed column has some numbers, but more words.
Role = Literal["variable", "identifier", "code", "sparse", "mixed", "text", "empty"]

_IDENTIFIER = re.compile(
    r"(?i:(?:.*[ _.-])?id|id[ _.-].*|#|unnamed: 0|row[ _.]?names?)|.*[a-z](?:ID|Id)|.*(?:编号|序号|学号|番号)"
)
_IDENTIFIER_IF_DISTINCT = re.compile(
    r"(?:.+[ _.])?(?:no|nr)\.?|n°|№|index|idx|row|obs\.?|observation|case|subject|sample|patient|record"
    r"|(?:row|case|sample|serial|subject|patient)[ _.]?number",
    re.IGNORECASE,
)
_GROUP = re.compile(
    r"group|class|cluster|species|category|label|target|sex|gender"
    r"|[组班类簇]|.*(?:组别|组号|分组|小组|班级|类别|类型|分类|种类|物种|品种|标签|性别)",
    re.IGNORECASE,
)
_CODE = re.compile(r"(?:.+[ _.])?(?:date|datum|code|zip|postcode|phone)|.*(?:日期|代码|邮编)", re.IGNORECASE)
_YEAR = re.compile(r"(?:.+[ _.])?(?:year|yr|jahr|ann[ée]e|año)|.*年[份度]?", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[<>~]?-?\d[\d.,]* ?[^\d\s]{1,6}")
_LEADING_ZERO = re.compile(r"0\d{2,}")
_FEWEST_TO_COUNT = 6


@dataclass(frozen=True)
class Column:
    index: int  # its place in the file
    name: str  # no two are alike
    role: Role
    decimal: DecimalMark | None
    groups: int  # different values in the sample; an empty cell is one of them
    is_distinct: bool  # enough so to tell rows apart

    @property
    def is_numeric(self) -> bool:
        return self.role not in ("mixed", "text", "empty")


@dataclass(frozen=True)
class Choice:
    """Columns by name."""

    columns: tuple[str, ...]
    group: str | None = None
    label: str | None = None
    most_groups: int = MOST_GROUPS

    @property
    def obstacle(self) -> str:
        if len(self.columns) > MOST_COLUMNS:
            message = _("{count} columns are chosen, and the limit is {limit}. Choose fewer.")
            return message.format(count=f"{len(self.columns):,}", limit=MOST_COLUMNS)
        return "" if self.columns else _("Choose at least one column.")


def find_marks(cells: list[list[str]]) -> tuple[DecimalMark | None, list[DecimalMark | None]]:
    """The file's decimal mark, and each column's: one pasted in from elsewhere may have its own."""
    shown = [marks_shown(column) for column in cells]
    overall = _commonest(sum(shown, Counter()))
    return overall, [_commonest(marks) or overall for marks in shown]


def describe_columns(
    cells: list[list[str]], layout: Layout, marks: list[DecimalMark | None]
) -> tuple[Column, ...]:
    """cells: the sample by columns. Columns with neither a name nor a value are left out."""
    used = [index for index in range(layout.width) if layout.names[index] or any(cells[index])]
    values = {index: [number_in(cell, marks[index]) for cell in cells[index]] for index in used}
    roles = {index: _role(index, cells[index], values[index], layout) for index in used}
    variables = [index for index in used if roles[index] == "variable"]
    counters = [index for index in variables if _counts(values[index])]
    if len(variables) - len(counters) >= 2:  # x = 1, 2, 3 beside a single y is meant as a variable
        roles |= dict.fromkeys(counters, "identifier")
    columns = []
    for index, name in zip(used, _names(used, layout), strict=True):
        groups = len({"" if cell in ABSENT else cell for cell in cells[index]})
        is_distinct = 2 * groups > len(cells[index]) and (
            roles[index] == "text" or not _counts(values[index])
        )
        columns.append(Column(index, name, roles[index], marks[index], groups, is_distinct))
    return tuple(columns)


def propose(columns: tuple[Column, ...]) -> Choice:
    chosen = [column for column in columns if column.role == "variable"]
    chosen = chosen or [column for column in columns if column.is_numeric]
    others = [column for column in columns if column not in chosen]
    groupings = [
        column
        for column in others
        if (column.role in ("text", "mixed") or _GROUP.fullmatch(column.name))
        and 2 <= column.groups <= MOST_GROUPS
        and not column.is_distinct
    ]
    groupings.sort(key=lambda column: not _GROUP.fullmatch(column.name))
    labels = [
        column for column in others if column.role in ("text", "mixed", "identifier") and column.is_distinct
    ]
    labels.sort(key=lambda column: column.role != "text")
    return Choice(
        tuple(column.name for column in chosen),
        groupings[0].name if groupings else None,
        labels[0].name if labels else None,
    )


def _commonest(marks: Counter[DecimalMark]) -> DecimalMark | None:
    return marks.most_common(1)[0][0] if marks else None


def _names(used: list[int], layout: Layout) -> list[str]:
    names: dict[str, None] = {}
    copies = Counter[str]()
    for index in used:
        header = " ".join(layout.names[index].split())[:LONGEST_COLUMN_NAME]
        name = given = header or _("Column {number}").format(number=index + 1)
        while name in names:
            copies[given] += 1
            name = f"{given} ({copies[given] + 1})"
        names[name] = None
    return list(names)


def _role(index: int, cells: list[str], values: list[float | None], layout: Layout) -> Role:
    numbers = [value for value in values if value is not None and not math.isnan(value)]
    words = sum(value is None and kind_of(cell) == "text" for cell, value in zip(cells, values, strict=True))
    if index == 0 and layout.has_row_names:
        return "text"
    if words > len(numbers):
        with_units = sum(bool(_WITH_UNIT.fullmatch(cell)) for cell in cells)
        return "mixed" if 10 * (len(numbers) + with_units) >= words else "text"
    if not numbers:
        return "empty"
    if 2 * len(numbers) < len(cells):
        return "sparse"
    if any(value % 1 for value in numbers):
        return "variable"
    name, is_distinct = layout.names[index], len(set(numbers)) == len(numbers)
    is_unnamed = index == 0 and not name and layout.header_row != NO_HEADER
    if _IDENTIFIER.fullmatch(name) or (
        is_distinct and (is_unnamed or _IDENTIFIER_IF_DISTINCT.fullmatch(name))
    ):
        return "identifier"
    is_year = _YEAR.fullmatch(name) and min(numbers) >= 1000 and max(numbers) < 3000
    is_group = _GROUP.fullmatch(name) and len(set(numbers)) <= min(MOST_GROUPS, len(numbers) // 2)
    is_padded = 2 * sum(bool(_LEADING_ZERO.fullmatch(cell)) for cell in cells) > len(cells)
    return "code" if is_year or is_group or is_padded or _CODE.fullmatch(name) else "variable"


def _counts(values: list[float | None]) -> bool:
    """Whether they go up in ones. The sample of a long file jumps once, to its last rows."""
    steps = [b - a for a, b in pairwise(value for value in values if value is not None)]
    if len(steps) + 1 < _FEWEST_TO_COUNT or not all(step >= 1 and step % 1 == 0 for step in steps):
        return False
    return steps.count(1) >= 0.9 * len(steps)
