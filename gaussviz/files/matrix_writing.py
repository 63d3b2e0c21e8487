"""Writes a matrix for pasting into another program, with every digit kept."""

import re
from collections.abc import Callable

from gaussviz.maths.arrays import Array
from gaussviz.text.formatting import exact
from gaussviz.text.i18n import N_

SPELLINGS: dict[str, str] = {
    "numpy": "NumPy",
    "matlab": "MATLAB",
    "r": "R",
    "latex": "LaTeX",
    "cells": N_("Spreadsheet cells"),
}


def write_matrix(matrix: Array, spelling: str, decimal_mark: str = ".") -> str:
    """matrix: (n, n). `spelling` is a key of SPELLINGS; `decimal_mark` applies to "cells" only."""

    def joined(between_cells: str, between_rows: str, write: Callable[[float], str] = exact) -> str:
        return between_rows.join(between_cells.join(write(value) for value in row) for row in matrix)

    match spelling:
        case "numpy":
            return "np.array([[" + joined(", ", "], [") + "]])"
        case "matlab":
            return "[" + joined(" ", "; ") + "]"
        case "r":
            return f"matrix(c({joined(', ', ', ')}), nrow = {len(matrix)}, byrow = TRUE)"
        case "latex":
            return r"\begin{pmatrix} " + joined(" & ", r" \\ ", _latex) + r" \end{pmatrix}"
        case "cells":
            return joined("\t", "\n", lambda value: _cell(value, decimal_mark))
    raise ValueError(f"unknown spelling {spelling!r}")


def _latex(value: float) -> str:
    return re.sub("e(.+)", r" \\times 10^{\1}", exact(value))


def _cell(value: float, decimal_mark: str) -> str:
    text = exact(value).replace(".", decimal_mark)
    # 1,234 could be taken for a thousand and more; 1,2340 cannot.
    return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text) else text
