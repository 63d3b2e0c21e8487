"""Rewrites LaTeX in the spelling that `matrix_code` reads. What it does not know stays, and is refused."""

import re

from gaussviz.files.matrix_code import read_code
from gaussviz.files.matrix_refusals import check_rows, not_understood, unclear_commas
from gaussviz.files.matrix_tables import check_filled
from gaussviz.text.formatting import exact
from gaussviz.text.parsing import DecimalMark, decimal_mark_of, parse_number

_GROUP = r"\s*(?:\{([^{}]*)\}|(\d))"
_ACCENT = r"(?:hat|widehat|bar|tilde|vec)(?![\s{]*\d)"  # over a digit, a bar means a recurring decimal
_STYLE = rf"\\(?:math(?:bf|rm|it|sf)|bm|boldsymbol|pmb|text(?:bf|rm)?|operatorname|{_ACCENT})"
_REWRITES = [
    (r"\\\\\*?(?:\[[\d.]+ *(?:pt|ex|em|mm|cm)\])?|\\cr\b", r"\\cr "),
    (r"\\(?:begin|end)\{(?:equation|displaymath|align|gather)\*?\}|\\label\{[^{}]*\}|\$|\\[\[\]()]", " "),
    (r"\\h?phantom\{[^{}]*\}|\\!|\\(?:left|right|[bB]igg?[lr]?|displaystyle|hline)(?![a-zA-Z])", ""),
    (r"\\[,;: ]|\\q?quad|~", " "),
    *[(_STYLE + r"(?:\s*\{([^{}]*)\}|(?![a-zA-Z]) *)", r"\1")] * 3,  # styles nest
    (r"\\(Sigma|mu|Lambda)(?![a-zA-Z])", r"\1"),
    (r"_\{(\w+)\}", r"_\1"),
    (r"\A\s*\{(\w+)\}", r"\1"),
    (r"&?\s*(?:=|\\approx)\s*", "="),
    (r"\\(?:times|cdot)(?![a-zA-Z])", "*"),
    (r"\^(?:\{ *(?:T|\\top|\\intercal|\\prime) *\}|T|\\top|\\intercal|\\prime)", "'"),
    (r"\\[dt]?frac" + _GROUP * 2, r"((\1\2)/(\3\4))"),
    (r"(?<![a-zA-Z])I_(\d+)(?!\s*=)", r"eye(\1)"),
    (r"\\?diag\s*", "Diag"),
    (r"\\\{", "("),
    (r"\\\}", ")"),
    (r"\s+", " "),
]
# Not vmatrix, which is a determinant.
_ENVIRONMENT = re.compile(
    r"\\begin\{(?:([pbB]?(?:small)?matrix)\}|(?:([pbB]?matrix\*)\}(?:\[[lcr]\])?)|(array)\} ?\{[lcr| ]*\})"
    r"(.*?)\\end\{(?:\1|\2|\3)\}"
)


def is_latex(text: str) -> bool:
    return re.search(r"\\[a-zA-Z\\\[(]|\A\s*\$.*\$\s*\Z", text, re.DOTALL) is not None


def latex_to_code(text: str) -> str:
    text = re.sub(r"(?<![\d.])[\d.]+(?:\{,\}[\d.]+)+", _with_point, text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = _ENVIRONMENT.sub(lambda found: _bracketed(found[4]), text).rstrip(" .,")
    if "&" in text and r"\begin" not in text and "[" not in text:  # the rows without their environment
        return _bracketed(text)
    if unknown := re.search(r"\\(?:begin\{\w*\}|[a-zA-Z]+)", text):
        raise not_understood(unknown[0])
    return text


def _with_point(found: re.Match[str]) -> str:
    return exact(parse_number(found[0].replace("{,}", ",")))


def _bracketed(body: str) -> str:
    lines = body.strip().removesuffix(r"\cr").split(r"\cr")
    rows = [[cell.strip() for cell in line.split("&")] for line in lines]
    check_rows(rows)
    check_filled(rows)
    if "," in body and len(rows) == len(rows[0]) == 1:
        raise unclear_commas(body)
    mark = decimal_mark_of([cell for row in rows for cell in row])
    return "[" + "".join(" ".join(exact(_cell(cell, mark)) for cell in row) + ";" for row in rows) + "]"


def _cell(text: str, mark: DecimalMark | None) -> float:
    if not text.endswith((")", "}")) and "((" not in text:
        return parse_number(text, mark)
    value = read_code(text)
    if value.ndim:
        raise not_understood(text)
    return float(value)
