"""Finds how a table is laid out, from its first and last rows."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from gaussviz.files.tables import remarks
from gaussviz.files.tables.cells import has_mark, kind_of
from gaussviz.files.tables.columns import Choice, Column, describe_columns, find_marks, propose
from gaussviz.files.tables.footer import find_footer
from gaussviz.files.tables.layout import Layout, Shape, find_layout
from gaussviz.files.tables.records import Record, Sample
from gaussviz.files.tables.separators import find_separator
from gaussviz.files.tables.text_source import TextSource
from gaussviz.files.tables.workbook import Sheet, is_workbook, sheet_names
from gaussviz.files.writing import FileProblem, cause_of
from gaussviz.text.i18n import _
from gaussviz.text.parsing import DecimalMark, UnreadableText

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xlsm")
_ROWS_FOR_THE_SHAPE = 200


@dataclass(frozen=True)
class Survey:
    name: str
    source: TextSource | Sheet
    sample: Sample
    layout: Layout
    footer: list[Record]
    columns: tuple[Column, ...]
    decimal: DecimalMark | None
    doubts: tuple[str, ...]  # guesses that decide the numbers
    obstacle: str  # why it cannot be read like this; the preview is still of use
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    @cached_property
    def choice(self) -> Choice:
        """The proposal."""
        return propose(self.columns)

    @property
    def encoding(self) -> str | None:
        return self.source.encoding if isinstance(self.source, TextSource) else None

    @property
    def skipped(self) -> list[str]:
        """Sentences on what is in the file, but not in the table."""
        return remarks.skipped(self.sample, self.layout, self.footer)

    def passed_over(self, chosen: Collection[str]) -> list[str]:
        """Sentences on why other columns with numbers were not proposed."""
        return remarks.passed_over([each for each in self.columns if each.name not in chosen])


def survey(
    source: Path | str,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: DecimalMark | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    keep_footer: bool = False,
) -> Survey:
    """A `str` is pasted text. What is left None is found; a `header_row` of 0 means that there is none."""
    name = source_name(source)
    examine = partial(_examine, name, decimal=decimal, header_row=header_row, keep_footer=keep_footer)
    with refusing(name):
        if header_row is not None and header_row < 0:
            raise UnreadableText(_("The header row must be 1 or more, or 0 if there is none."))
        if isinstance(source, str) or not is_workbook(source):
            if sheet is not None:
                raise UnreadableText(_("It is not a workbook, so it has no sheets."))
            text = TextSource(source, encoding)
            separator = separator or find_separator(text.head)
            return examine(text, text.sample(separator), separator)
        sheets = sheet_names(source)
        if sheet is not None and sheet not in sheets:
            message = _("It has no sheet “{name}”. Its sheets are: {names}.")
            raise UnreadableText(message.format(name=sheet, names=remarks.listed(sheets)))
        found = []
        for each in sheets if sheet is None else [sheet]:
            opened = Sheet(source, each)
            found.append(examine(opened, opened.sample(), "", sheets=sheets, sheet=each))
            if _is_full_table(found[-1]):
                return found[-1]
        if not found:
            raise UnreadableText(_("It is empty."))
        return max(found, key=lambda each: len(each.choice.columns) * len(each.sample.head))


def source_name(source: Path | str) -> str:
    return source.name if isinstance(source, Path) else _("Pasted table")


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Puts the file's name before any cause."""
    try:
        yield
    except OSError as error:
        message = _("“{name}” could not be read: {cause}.")
        raise FileProblem(message.format(name=name, cause=cause_of(error))) from error
    except (UnreadableText, UnicodeError) as error:
        cause = _("It is not text in this encoding.") if isinstance(error, UnicodeError) else error
        raise FileProblem(_("“{name}” could not be read. {cause}").format(name=name, cause=cause)) from error


def _is_full_table(found: Survey) -> bool:
    """A cover sheet has a number or two as well."""
    return len(found.choice.columns) > 1 and len(found.sample.head) > found.layout.first_row


def _examine(
    name: str,
    source: TextSource | Sheet,
    sample: Sample,
    separator: str,
    *,
    decimal: DecimalMark | None,
    header_row: int | None,
    keep_footer: bool,
    sheets: tuple[str, ...] = (),
    sheet: str | None = None,
) -> Survey:
    below = [record for record in sample.head if record.number > (header_row or 0) and not record.is_blank]
    shape = Shape(below[:_ROWS_FOR_THE_SHAPE], separator)
    shape = shape if shape.numeric else Shape(below, separator)
    layout = find_layout(sample.head, shape, header_row)
    body = sample.head[layout.first_row - 1 :]
    footer = [] if keep_footer else find_footer(sample.tail or body, shape, is_whole=not sample.tail)
    ending = body + sample.tail
    rows = [
        record
        for record in ending[: len(ending) - len(footer)]
        if not record.is_blank and (len(record.cells) == layout.width or not record.is_comment)
    ]
    cells = [[record.cell(index) for record in rows] for index in range(layout.width)]
    doubts, obstacle = remarks.doubts(body[: len(body) - len(footer) * (not sample.tail)], layout, shape), ""
    if decimal:
        marks: list[DecimalMark | None] = [decimal] * layout.width
    else:
        decimal, marks = find_marks(cells)
    if decimal is None and (unclear := _unclear_mark(cells, separator)):
        cell, decimal, confidence = unclear
        marks = [decimal] * layout.width
        obstacle = remarks.unclear_mark(cell) if confidence == "none" else ""
        doubts += [remarks.guessed_mark(cell, decimal)] if confidence == "some" else []
        decimal = None if obstacle else decimal
    columns = describe_columns(cells, layout, marks)
    if not any(column.is_numeric for column in columns):
        count = sum(not record.is_blank for record in sample.head)
        causes = _("It is empty."), _("It has no rows of data."), _("No column holds numbers.")
        obstacle = causes[min(count, 2)]
    return Survey(
        name, source, sample, layout, footer, columns, decimal, tuple(doubts), obstacle, sheets, sheet
    )


def _unclear_mark(cells: list[list[str]], separator: str) -> tuple[str, DecimalMark, str] | None:
    """Where all numbers with a mark are like 1,234: one of them, the likelier mark, and how sure that is."""
    found = None
    for column in cells:
        cell = next((cell for cell in column if has_mark(cell) and kind_of(cell) == "number"), None)
        if cell is None or (separator == "," and "," not in cell):
            continue
        if separator == ",":
            return cell, ".", "some"
        written: DecimalMark = "," if "," in cell else "."
        # Three decimals throughout would make 800 into 800.000, so such a column may well count thousands.
        if any(map(str.isdigit, column)) or (written == "," and separator != ";"):
            return cell, written, "none"
        if separator == ";":
            found = cell, written, "some"
    return found
