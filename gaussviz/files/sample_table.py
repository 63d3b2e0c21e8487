"""Samples as CSV."""

import csv
import io
import unicodedata

from gaussviz.maths.arrays import Array


def csv_bytes(names: tuple[str, ...], rows: Array) -> bytes:
    """x₁ becomes x1, which every program can read, and no name can be taken for a spreadsheet formula."""
    plain = [unicodedata.normalize("NFKC", name).strip() for name in names]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow("'" * name.startswith(("=", "+", "-", "@")) + name for name in plain)
    writer.writerows(rows.tolist())
    return text.getvalue().encode()
