"""Text for spreadsheets, in which no name can be taken for a formula."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

from gaussviz.model.derived import progress

Cell = str | float | None

_ROWS_AT_ONCE = 1000


def as_text(text: str) -> str:
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + text


def csv_bytes(names: Sequence[str], rows: Iterable[Sequence[Cell]], count: int) -> bytes:
    """x₁ becomes x1. Excel reads other letters only after a byte order mark, which R would misread."""
    header, rest, pieces = (
        [as_text(unicodedata.normalize("NFKC", name)) for name in names],
        iter(rows),
        list[bytes](),
    )
    batch: list[Sequence[Cell]] = [header]
    while batch:
        progress(len(pieces) * _ROWS_AT_ONCE / max(count, 1))
        pieces.append(table_text(batch, ",").encode())
        batch = list(islice(rest, _ROWS_AT_ONCE))
    return b"".join([b"" if all(piece.isascii() for piece in pieces) else codecs.BOM_UTF8, *pieces])


def table_text(rows: Iterable[Sequence[Cell]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()
