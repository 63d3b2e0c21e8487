"""Matrices as source code spells them: brackets, a scalar factor and a few known functions."""

import re

import numpy as np

from gaussviz.files.matrix_refusals import (
    MAX_DIM,
    check_rows,
    not_understood,
    too_large,
    two_meanings,
    unclear_commas,
)
from gaussviz.maths.arrays import Array
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText, parse_number, shortened

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MAX_DEPTH = 10
_WRAPPED_LINE = 50  # NumPy breaks a printed vector only after a line this long
_CALL = re.compile(r"(?:(?:np|numpy|jnp|torch|sympy|sp)\.)?(\w+) *\((_*)\)")
_TRANSPOSE = re.compile(r"(?<=[\])}]) *(?:\.?'|[.^]T)\Z")
_BARE_FACTOR = re.compile(
    r"\A[-+]? *(?:\(\([^()]*\)/\([^()]*\)\)|\([\d./]+\)|[\d.](?:[-+\d.,e*/^ ]{0,40}\d)?) *"
    r"(?=\[|\( *\[|\([^()]*,|eye\(|Diag\()"
)
_TRUTH = {"TRUE": True, "T": True, "FALSE": False, "F": False}


def read_code(text: str) -> Array:
    """Returns a scalar, (n,) or (rows, columns)."""
    text = re.sub(r"#.*|(?<=;) *%.*|\.\.\. *\n", " ", text).strip().rstrip("; ")
    text = _BARE_FACTOR.sub(r"\g<0>*", re.sub(r" *([*/^]) *", r"\1", text))
    rows = _split(text, "[,;\n]+ *\n?")
    if len(rows) > 1 and all(re.fullmatch(r"\[_*\]", _masked(row)) for row in rows):
        text = f"[{text}]"
    return _value(text)


def _masked(text: str) -> str:
    """The text with everything inside brackets blanked out, so that patterns see only the top level."""
    expected: list[str] = []
    shown = []
    for character in text:
        if character in ")]}" and (not expected or expected.pop() != character):
            raise _unpaired()
        shown.append("_" if expected else character)
        if character in _CLOSERS:
            expected.append(_CLOSERS[character])
        if len(expected) > _MAX_DEPTH:
            raise not_understood(text)
    if expected:
        raise _unpaired()
    return "".join(shown)


def _unpaired() -> UnreadableText:
    return UnreadableText(_("The brackets do not pair up."))


def _split(text: str, separator: str) -> list[str]:
    """Splits outside brackets. A last separator with nothing after it is allowed."""
    cuts = [0, *(end for found in re.finditer(separator, _masked(text)) for end in found.span()), len(text)]
    parts = [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    return parts if parts[-1] or len(parts) == 1 else parts[:-1]


def _value(text: str, in_list: bool = False) -> Array:
    if not re.search(r"[\[({]", text):
        return np.array(parse_number(text))
    top = _masked(text)
    if re.search("[*/]", top):
        return _product(text)
    if re.match(r"[-+] *[^-+ ]", text):
        return (-1 if text[0] == "-" else 1) * _value(text[1:].strip())
    if transpose := _TRANSPOSE.search(top):
        return np.atleast_2d(_value(text[: transpose.start()])).T
    if re.fullmatch(r"[\[({]_*[\])}]", top):
        return _list(text, in_list)
    if call := _CALL.fullmatch(top):
        return _call(call[1], text[call.start(2) : call.end(2)], text)
    leftover = re.match(r"[\w.]*[\[({]_*[\])}]", top)
    raise not_understood(text[leftover.end() :] or text if leftover else text)


def _product(text: str) -> Array:
    """At most one factor is an array: `*` between two differs from language to language."""
    operators = ["*", *re.findall("[*/]", _masked(text))]
    factors = _split(text, r"(?:(?<=[\])])\.)?[*/]")
    if len(factors) != len(operators):
        raise not_understood(text)
    result = np.array(1.0)
    for operator, factor in zip(operators, factors, strict=True):
        value = _value(factor)
        if value.ndim and (result.ndim or operator == "/"):
            raise not_understood(text)
        is_python_list = value.ndim == 1 and factor[0] == "[" and ("," in factor or value.size == 1)
        if is_python_list and "/" not in operators and any(other.isdigit() for other in factors):
            raise two_meanings(text)  # in Python, [0] * 3 is [0, 0, 0]
        if operator == "/" and value == 0:
            raise UnreadableText(_("“{text}” divides by zero.").format(text=shortened(text)))
        before, result = result, np.asarray(result * value if operator == "*" else result / value)
        if np.any((result == 0) & (before != 0) & (value != 0)):
            raise UnreadableText(_("“{text}” is too small to tell from 0.").format(text=shortened(text)))
    if not result.ndim and "," in _masked(text):
        raise unclear_commas(text)
    return result


def _list(text: str, in_list: bool) -> Array:
    body = text[1:-1].strip()
    top = _masked(body)
    # A line break ends a row, as in MATLAB, except after a comma or inside a row of a printed array.
    lines = _split(body, r";\s*" if in_list else r";\s*|(?<![,\s])\s*\n\s*(?![,;\s])")
    rows = [[_value(item, in_list=True) for item in _items(line)] for line in lines]
    items = [item for row in rows for item in row]
    if len(items) == 1 and ((text[0] != "[" and "," not in top) or (items[0].ndim == 2 and ";" in body)):
        return items[0]  # the brackets only group
    if all(item.ndim == 1 for item in items) and (len(rows) == 1 or len(rows) == len(items)):
        check_rows(items)
        return np.array(items)
    if any(item.ndim for item in items):
        raise not_understood(text)
    wrapped = len(lines[0]) >= _WRAPPED_LINE and len(rows) != len(rows[0]) and len(items) <= MAX_DIM
    if ";" not in top and (len(rows) == 1 or wrapped):
        return np.array(items)
    check_rows(rows)
    return np.array(rows)


def _items(line: str) -> list[str]:
    top = _masked(line)
    if "," not in top:
        return _split(line, r"\s+")
    items = _split(line, ",")
    if re.search(r"[\d.]\s+\.?\d|\d,0\d", top):
        raise unclear_commas(line)
    return items


def _call(name: str, inside: str, text: str) -> Array:
    arguments = [_argument(part) for part in _split(inside, ",")]
    unnamed = [value for key, value in arguments if not key]
    match name:
        case "array" | "asarray" | "tensor" | "Matrix" | "float64" | "float32":
            return _typed(_bind(arguments, "object", "dtype"))
        case "matrix" if inside.lstrip().startswith("["):
            return _typed(_bind(arguments, "object", "dtype"))
        case "matrix":
            return _r_matrix(_bind(arguments, "data", "nrow", "ncol", "byrow", "dimnames"), text)
        case "c":
            parts = [_vector(value) for _key, value in arguments]
            return np.concatenate(parts).squeeze()
        case "rbind" | "cbind":
            parts = [np.atleast_1d(_value(value)) for _key, value in arguments]
            if any(part.ndim > 1 for part in parts):
                raise not_understood(text)
            check_rows(parts)
            return np.array(parts) if name == "rbind" else np.array(parts).T
        case "t" | "transpose":
            return np.atleast_2d(_value(_bind(arguments, "x")["x"])).T
        case "eye" | "identity":
            given = _bind(arguments, "N", "M", "dtype")
            rows, columns = _size(given["N"]), _size(given.get("M", given["N"]))
            return _with_dtype(np.eye(rows, columns), given)
        case "diag" | "Diag" if len(unnamed) == len(arguments) > 1:
            return _listed_diagonal(unnamed, text, could_be_r=name == "diag")
        case "diag" | "Diag":
            return _diagonal(_bind(arguments, "x", "nrow"), could_be_r=text.startswith("diag"))
    raise not_understood(text)


def _argument(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"([\w.]+)\s*=\s*(.*)", text, re.DOTALL)
    return (found[1], found[2]) if found else ("", text)


def _bind(arguments: list[tuple[str, str]], *names: str) -> dict[str, str]:
    """Arguments by name; unnamed ones fill the names left over, as in R. The first is required."""
    free = [name for name in names if name not in dict(arguments)]
    given: dict[str, str] = {}
    for key, value in arguments:
        name = key or (free.pop(0) if free else "")
        if name not in names or name in given:
            raise not_understood(f"{key}={value}" if key else value)
        given[name] = value
    return {names[0]: ""} | given


def _typed(given: dict[str, str]) -> Array:
    return _with_dtype(_value(given["object"]), given)


def _with_dtype(values: Array, given: dict[str, str]) -> Array:
    dtype = given.get("dtype", "float")
    kind = re.fullmatch(r"""["']?(?:\w+\.)?(float|double|int)(?:32|64)?["']?""", dtype)
    if not kind or (kind[1] == "int" and np.any(values % 1)):  # NumPy would cut the fractions off
        raise not_understood(f"dtype={dtype}")
    return values


def _vector(text: str) -> Array:
    values = _value(text)
    if values.ndim == 2 and min(values.shape) > 1:
        raise not_understood(text)
    return values.ravel()


def _size(text: str) -> int:
    found = re.fullmatch(r"([1-9]\d{0,8})L?", text)
    if not found:
        raise not_understood(text) if text else UnreadableText(_("There are no numbers here."))
    if int(found[1]) > MAX_DIM:
        raise too_large()
    return int(found[1])


def _r_matrix(given: dict[str, str], text: str) -> Array:
    values = _vector(given["data"])
    by_row = _TRUTH.get(given.get("byrow", "F"))
    if by_row is None:
        raise not_understood(f"byrow={given['byrow']}")
    if not re.fullmatch(r"NULL|list\(_*\)", _masked(given.get("dimnames", "NULL"))):
        raise not_understood(text)
    rows, columns = (_size(given[key]) if key in given else 0 for key in ("nrow", "ncol"))
    rows = rows or -(-values.size // (columns or 1))
    columns = columns or -(-values.size // rows)
    if rows * columns != values.size:  # R would recycle the numbers, which is seldom meant
        message = _("A {rows}×{columns} matrix needs {needed} numbers, not {count}.")
        raise UnreadableText(
            message.format(rows=rows, columns=columns, needed=rows * columns, count=values.size)
        )
    return values.reshape((rows, columns), order="C" if by_row else "F")


def _listed_diagonal(entries: list[str], text: str, could_be_r: bool) -> Array:
    """A textbook's diag(4, 1). In R, diag(2, 3) is twice the 3×3 identity."""
    values = [_value(entry) for entry in entries]
    is_r_size = len(entries) <= 3 and len(set(entries[1:])) == 1 and entries[1].isdigit() and values[1] > 1
    if any(value.ndim for value in values) or (could_be_r and is_r_size):
        raise two_meanings(text)
    return _from_diagonal(np.array(values))


def _diagonal(given: dict[str, str], could_be_r: bool) -> Array:
    if "nrow" in given:
        values, size = _vector(given["x"] or "1"), _size(given["nrow"])
        if values.size not in (1, size):
            raise not_understood(f"nrow={size}")
        return values * np.eye(size)
    if could_be_r and _value(given["x"]).ndim == 0:
        return np.eye(_size(given["x"]))
    return _from_diagonal(_vector(given["x"]))


def _from_diagonal(values: Array) -> Array:
    if values.size > MAX_DIM:
        raise too_large()
    return np.diag(values)
