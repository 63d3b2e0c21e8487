"""Reads a matrix or a mean as its author meant it, or refuses. Nothing is evaluated as code."""

import re

import numpy as np

from gaussviz.files.matrix_code import read_code
from gaussviz.files.matrix_latex import is_latex, latex_to_code
from gaussviz.files.matrix_refusals import MAX_DIM, too_large, unclear_commas
from gaussviz.files.matrix_tables import read_table
from gaussviz.maths.arrays import Array
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText, normalise, shortened

__all__ = ["MAX_DIM", "read_matrix", "read_vector"]

_MAX_LENGTH = 10_000
_MAX_LINES = 300
_PREAMBLE = re.compile(r"\A\s*(?:import numpy(?: as np)?\n\s*)?(?:>{1,3} |Out\[\d+\]:)?")
_ASSIGNMENT = re.compile(r"\A\s*([^=<\n\[\t]{1,60}?)\s*(?::?=|<-|≈)")
# Only a plain name: Σ^-1 or 2Σ on the left would change what the numbers mean.
_NAME = re.compile(r"[^\W\d][\w.$\u0300-\u036f]*|(?i:cov|var|E)\([\w, ]+\)")
# A table ends with a number; code ends with a bracket, then perhaps a transposition, factor or comment.
_ENDS_AS_CODE = re.compile(r"[\])}](?:['.^]\S*| *[*/#].*| *; *(?:[%#].*)?)?\Z")
# One line that opens a bracket is code however it ends, unless the bracket is R's printed index.
_STARTS_AS_CODE = re.compile(r"\s*[\w.]*[\[({](?![,\d]+\] +[-\d\[])[^\t\n]*\Z")


def read_matrix(text: str) -> Array:
    """Returns (n, n), with every cell in its written place, symmetric or not."""
    matrix = np.atleast_2d(_read(text, vector=False))
    rows, columns = matrix.shape
    if rows != columns:
        message = _("This is {rows}×{columns}, but the matrix must be square, like 5, 2; 2, 2.")
        raise UnreadableText(message.format(rows=rows, columns=columns))
    if rows > MAX_DIM:
        raise too_large()
    return matrix


def read_vector(text: str) -> Array:
    """Returns (n,). Within one line a comma separates: `-1,2` is two numbers."""
    vector = np.atleast_2d(_read(text, vector=True))
    rows, columns = vector.shape
    if rows > 1 and columns > 1:
        message = _("This is {rows}×{columns}, but one row or column is needed, like -1, 2.")
        raise UnreadableText(message.format(rows=rows, columns=columns))
    if vector.size > MAX_DIM:
        raise too_large()
    return vector.ravel()


def _read(text: str, vector: bool) -> Array:
    text = _tidied(text)
    if is_latex(text):
        text = latex_to_code(text)
    text = _without_assignment(text).rstrip(" \n")
    if not re.search(r"\w", text):
        raise UnreadableText(_("There are no numbers here."))
    if vector and _mixes_separators(text):
        raise unclear_commas(text)
    is_code = _STARTS_AS_CODE.match(text) or _ENDS_AS_CODE.search(text.rstrip())
    with np.errstate(all="ignore"):
        values = read_code(text) if is_code else read_table(text, vector)
    if not np.isfinite(values).all():
        raise UnreadableText(_("“{text}” is too large.").format(text=shortened(text)))
    return values + 0.0


def _tidied(text: str) -> str:
    if len(text) > _MAX_LENGTH or len(text.splitlines()) > _MAX_LINES:
        raise too_large()
    text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3})", "", text)  # thin spaces group digits
    text = "\n".join(normalise(text.replace("ᵀ", "^T")).splitlines())
    text = re.sub(r"([ \t]{40})[ \t]+", r"\1", text)  # longer runs would make the patterns slow
    if re.search(r"(?<![\w.])\.\.\.(?![\w.]| *\n)|[⋮⋯⋱]|\\[cdlv]?dots", text):
        raise UnreadableText(_("Some numbers are left out (…). Print the whole matrix and copy it again."))
    text = re.sub(r"(?m)^(?:##|#>) ", "", text) if text.startswith(("## ", "#> ")) else text
    text = text.replace("**", "^").replace("×", "*").replace("·", "*").replace("’", "'").replace("′", "'")
    text = re.sub(r"\^(?:\(([+-]?\d+)\)|\{([+-]?\d+)\})(?![\d.])", r"^\1\2", text)
    return _PREAMBLE.sub(lambda found: "" if found[0].strip() else found[0], text)


def _without_assignment(text: str) -> str:
    found = _ASSIGNMENT.match(text)
    return text[found.end() :] if found and _NAME.fullmatch(found[1]) else text


def _mixes_separators(text: str) -> bool:
    """`1,5; 2,5` may be two numbers or four. Inside a call such as c(…), commas only separate."""
    if "\t" in text or re.search(r"[a-z]\(|\n", text.strip()):
        return False
    return bool(re.search(r"\d,\d", text) and re.search(r"[\d.](?:, |[ ;]) *[-+]?\.?\d", text))
