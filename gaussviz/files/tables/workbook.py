"""A workbook's sheets: a sample of one, and all of it in blocks."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from gaussviz.files.tables.blocks import Block, Wanted, block_of_records
from gaussviz.files.tables.cells import Stored
from gaussviz.files.tables.records import Record, Sample
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText

_SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CELLS_AT_ONCE, _FEWEST_ROWS = 20_000, 50


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _SIGNATURES


def sheet_names(path: Path) -> tuple[str, ...]:
    """Hidden sheets come last."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _explained(), path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return tuple(sheet.name for sheet in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible))


class Sheet:
    def __init__(self, path: Path, name: str) -> None:
        from python_calamine import CalamineWorkbook

        # From the content, since the suffix may be wrong.
        with _explained(), path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            self._sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        self._height = self._sheet.end[0] + 1 if self._sheet.end else 0
        self._rows_at_once = max(_FEWEST_ROWS, CELLS_AT_ONCE // max(1, self._sheet.width))

    def sample(self) -> Sample:
        rows = self._rows()
        head = [_record(*row) for row in islice(rows, self._rows_at_once)]
        tail = [_record(*row) for row in deque(rows, _FEWEST_ROWS)]
        return Sample(head, tail) if len(tail) == _FEWEST_ROWS else Sample(head + tail, [])

    def has_more_rows_than(self, limit: int, sample: Sample) -> bool:
        return self._sheet.height > limit + len(sample.head)

    def blocks(self, sample: Sample, footer: list[Record], wanted: Wanted) -> Iterator[tuple[Block, float]]:
        rows = islice(self._rows(), wanted.layout.first_row - 1, self._height - len(footer))
        while records := [_record(*row) for row in islice(rows, self._rows_at_once)]:
            yield block_of_records(records, wanted), records[-1].number / self._height

    def _rows(self) -> Iterator[tuple[int, Sequence[object]]]:
        if self._height:
            rows: Iterator[Sequence[object]] = self._sheet.iter_rows(preserve_errors=True)
            yield from enumerate(rows, 1)


def _record(number: int, cells: Sequence[object]) -> Record:
    return Record(number, [_text(cell) for cell in cells])


def _text(cell: object) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        return Stored(repr(cell).removesuffix(".0"))
    return str(getattr(cell, "value", cell)).strip()  # an error has its #DIV/0! there


@contextmanager
def _explained() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError:
        raise UnreadableText(_("It is protected by a password. Save a copy without one.")) from None
    except CalamineError:
        raise UnreadableText(_("It is damaged, protected by a password, or not an Excel workbook.")) from None
