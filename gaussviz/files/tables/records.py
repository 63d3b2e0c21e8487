"""Splits text into rows of cells, numbered as a spreadsheet would number them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gaussviz.files.tables.cells import Kind, kind_of
from gaussviz.text.i18n import N_, _
from gaussviz.text.parsing import UnreadableText

SPACES, WIDE_SPACES = " ", "  "
# If two of them explain a file equally well, the earlier one is taken.
SEPARATORS = {
    "\t": N_("Tab"),
    ";": N_("Semicolon"),
    "|": N_("Vertical bar"),
    ",": N_("Comma"),
    SPACES: N_("Spaces"),
    WIDE_SPACES: N_("Two or more spaces"),
}

_WIDEST = 32_768  # twice a spreadsheet's
_GAP = re.compile(r"[ \t]{2,}|\t")
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?])|%|//|```|sep=)")  # #DIV/0! is a cell


class TooWide(UnreadableText):
    """No other separator would help."""


@dataclass
class Record:
    number: int
    cells: list[str]
    text: str = ""  # as the file has it, with its line end; a workbook has none

    @cached_property
    def kinds(self) -> list[Kind]:
        return [kind_of(cell) for cell in self.cells]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_blank(self) -> bool:
        return not any(self.cells)

    @property
    def is_comment(self) -> bool:
        return _COMMENT.match(self.text or self.cell(0)) is not None

    @property
    def spans_lines(self) -> bool:
        return "\n" in self.text.rstrip("\n")

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def kind(self, index: int) -> Kind:
        return self.kinds[index] if index < len(self.cells) else "missing"


@dataclass(frozen=True)
class Sample:
    head: list[Record]
    tail: list[Record]  # empty if the head is everything; the numbers of these rows may be unknown


def is_spaced(separator: str) -> bool:
    """Spaces cannot show an empty cell."""
    return separator in (SPACES, WIDE_SPACES)


def split_at_gaps(line: str) -> list[str]:
    return [cell.strip('"') for cell in _GAP.split(line.strip())]


def split_records(text: str, separator: str, first_number: int = 1) -> Iterator[Record]:
    lines = io.StringIO(text)
    if separator == WIDE_SPACES:
        yield from (_checked(at, split_at_gaps(line), line) for at, line in enumerate(lines, first_number))
        return
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line.replace("\t", " ").strip() if separator == SPACES else line

    number = first_number
    try:
        for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True):
            yield _checked(number, [cell.strip() for cell in cells], "".join(taken))
            taken.clear()
            number += 1
    except csv.Error:  # the cell outgrew the module's limit
        if '"' in taken[0]:
            raise _open_quote(number) from None
        raise UnreadableText(
            _("Row {row} has a cell of over 131,072 characters.").format(row=number)
        ) from None


def _checked(number: int, cells: list[str], text: str) -> Record:
    if len(cells) > _WIDEST:
        raise TooWide(_("Row {row} has more than {limit} cells.").format(row=number, limit=f"{_WIDEST:,}"))
    return Record(number, cells, text)


def check_quotes(record: Record, separator: str) -> None:
    """A cell may span lines, but a stray quotation mark must not swallow the rows after it."""
    if record.spans_lines:
        try:
            list(csv.reader([record.text], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise _open_quote(record.number) from None


def _open_quote(row: int) -> UnreadableText:
    return UnreadableText(_("Row {row} opens a quotation mark that is not closed.").format(row=row))
