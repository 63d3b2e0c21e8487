"""Reads a number as people type it. Nothing is evaluated as code."""

import math
import re
import unicodedata
from typing import Literal

from gaussviz.text.i18n import _

DecimalMark = Literal[".", ","]

_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "‐": "-", "。": ".", "、": ",", "⁄": "/", "【": "[", "】": "]"})
_SUPERSCRIPTS = re.compile("[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_POWER_OF_TEN = re.compile(r"(?:(?<=[\d.])\s*[×*·x]\s*|(?<![\d.,]))10\^[({]?([+-]?\d+)[)}]?")
_NUMBER = re.compile(r"([+-]?)\s*([\d.,]+(?: \d{3}(?:[.,]\d*)?)*)(e[+-]?\d+)?", re.IGNORECASE)
_MAX_LENGTH = 100


class UnreadableText(ValueError):
    """The message is for the user, and names the cause."""


def normalise(text: str) -> str:
    """Turns full-width digits and typographic signs into ASCII."""
    # Unicode folding alone would read 2² as 22, and 1½ as 11/2.
    text = _VULGAR_FRACTION.sub("+", _SUPERSCRIPTS.sub(r"^\g<0>", text))
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def parse_number(text: str, decimal_mark: DecimalMark | None = None) -> float:
    """Reads `0.75`, `0,75`, `1e-3`, `2×10^3` or `1/3`.

    `decimal_mark` settles `1,234`, where something else shows which mark is in use.
    """
    text = text.strip()
    if not text:
        raise UnreadableText(_("A number is needed here, such as 0.75, 1/3 or 1e-3."))
    parts = normalise(text).split("/")
    if len(parts) > 2 or len(text) > _MAX_LENGTH:
        raise _not_a_number(text)
    value, *divisor = (_parse_decimal(part.strip(), text, decimal_mark) for part in parts)
    if divisor == [0]:
        raise UnreadableText(_("“{text}” divides by zero.").format(text=text))
    value = value / divisor[0] if divisor else value
    if not math.isfinite(value):
        raise UnreadableText(_("“{text}” is too large.").format(text=text))
    return value + 0.0


def decimal_mark_of(cells: list[str]) -> DecimalMark | None:
    """The mark that a table of numbers uses, if any of them gives it away."""
    marks: tuple[DecimalMark, ...] = (",", ".")
    for mark in marks:
        for cell in cells:
            found = _NUMBER.fullmatch(cell.strip())
            if found and re.findall("[.,]", found[2])[-1:] == [mark] and not _is_grouped(found[2], mark):
                return mark
    return None


def shortened(text: str) -> str:
    """Someone's input, cut to fit into a message."""
    text = " ".join(text.split())
    return text if len(text) <= 24 else text[:23] + "…"


def _parse_decimal(part: str, typed: str, decimal_mark: DecimalMark | None) -> float:
    part = _POWER_OF_TEN.sub(lambda power: ("e" if power[0][:2] != "10" else "1e") + power[1], part)
    found = _NUMBER.fullmatch(part)
    if not found:
        raise _not_a_number(typed)
    sign, digits, exponent = found.groups(default="")
    marks = re.findall("[.,]", digits)
    if _is_grouped(digits, ",") and len(marks) == 1 and not exponent and decimal_mark is None:
        message = _("“{text}” could mean {small} or {large}. Write one of these.")
        raise UnreadableText(
            message.format(text=typed, small=digits.replace(",", "."), large=digits.replace(",", ""))
        )
    if not marks or marks.count(marks[-1]) > 1:
        whole, fraction = digits, ""
    elif decimal_mark not in (None, marks[-1]) and _is_grouped(digits, marks[-1]):
        whole, fraction = digits, ""
    else:
        whole, _mark, fraction = digits.rpartition(marks[-1])
    plain = whole.isdigit() or (not whole and fraction) or any(_is_grouped(whole, mark) for mark in "., ")
    if not plain or " " in fraction:
        raise _not_a_number(typed)
    whole = re.sub("[., ]", "", whole)
    value = float(f"{sign}{whole}.{fraction}{exponent}")
    if value == 0 and (whole + fraction).strip("0"):
        raise UnreadableText(_("“{text}” is too small to tell from 0.").format(text=typed))
    return value


def _is_grouped(digits: str, mark: str) -> bool:
    return re.fullmatch(rf"[1-9]\d{{0,2}}(?:{re.escape(mark)}\d{{3}})+", digits) is not None


def _not_a_number(text: str) -> UnreadableText:
    message = _("“{text}” is not a number. Write it like 0.75, 1/3 or 1e-3.")
    return UnreadableText(message.format(text=shortened(text)))
