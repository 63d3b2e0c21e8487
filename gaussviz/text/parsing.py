"""Reads a number as people type it. Nothing is evaluated as code."""

import math
import re
import unicodedata
from typing import Literal

from gaussviz.text.i18n import _

DecimalMark = Literal[".", ","]

_LOOKALIKES = str.maketrans("−–‐。、⁄∕⋅【】", "---.,//·[]")
_SUPERSCRIPTS = re.compile("[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SUBSCRIPTS = re.compile("[₀-₉]+")
_VULGAR_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅟])")
_POWER_OF_TEN = re.compile(
    r"(?:(?P<times>(?<=[\d.])\s*[×*·xX]\s*)|(?<![\d.,]))10(?:\^|\*\*)"
    r"(?:([+-]?\d+)|\(([+-]?\d+)\)|\{([+-]?\d+)\})\Z"
)
_NUMBER = re.compile(r"([+-]?)\s*([\d.,]+(?: \d{3}(?:[.,]\d*)?)*)(e[+-]?\d+)?", re.IGNORECASE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")  # copied along from web pages
_MAX_LENGTH = 100


class UnreadableText(ValueError):
    """The message is for the user, and names the cause."""


def normalise(text: str) -> str:
    """Turns full-width digits and typographic signs into ASCII."""
    # Unicode folding alone would read 2² and 2₂ as 22, and 1½ as 11/2.
    text = _SUBSCRIPTS.sub(r"_\g<0>", _SUPERSCRIPTS.sub(r"^\g<0>", text))
    text = unicodedata.normalize("NFKC", _VULGAR_FRACTION.sub("+", text))
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
    return _INVISIBLE.sub("", text).translate(_LOOKALIKES)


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
    if not divisor:
        return value + 0.0
    power = _POWER_OF_TEN.search(parts[1])
    if power and power["times"]:
        message = _("“{text}” could multiply or divide by the power of ten. Write it as one number.")
        raise UnreadableText(message.format(text=shortened(text)))
    if divisor[0] == 0:
        raise UnreadableText(_("“{text}” divides by zero.").format(text=shortened(text)))
    return _in_range(value / divisor[0], value == 0, text) + 0.0


def decimal_mark_of(cells: list[str]) -> DecimalMark | None:
    """The mark that a table of numbers uses, if any of them gives it away and none disagrees."""
    marks: set[DecimalMark] = set()
    for cell in cells:
        found = _NUMBER.fullmatch(normalise(cell).strip())
        if not found or not (written := re.findall("[.,]", found[2])):
            continue
        last = written[-1]
        if found[3] or not _is_grouped(found[2], last):
            marks.add(last)
        elif len(written) > 1:  # 1.234.567 can only be grouped
            marks.add("." if last == "," else ",")
    return marks.pop() if len(marks) == 1 else None


def shortened(text: str) -> str:
    """Someone's input, cut to fit into a message."""
    text = " ".join(text.split())
    return text if len(text) <= 24 else text[:23] + "…"


def _parse_decimal(part: str, typed: str, decimal_mark: DecimalMark | None) -> float:
    if power := _POWER_OF_TEN.search(part):
        part = part[: power.start()] + ("e" if power["times"] else "1e") + (power[2] or power[3] or power[4])
    found = _NUMBER.fullmatch(part)
    if not found:
        raise _not_a_number(typed)
    sign, digits, exponent = found.groups(default="")
    marks = re.findall("[.,]", digits)
    if _is_grouped(digits, ",") and len(marks) == 1 and not exponent and decimal_mark is None:
        message = _("“{text}” could mean {small} or {large}. Write one of these.")
        raise UnreadableText(
            message.format(
                text=typed, small=sign + digits.replace(",", "."), large=sign + digits.replace(",", "")
            )
        )
    may_group = bool(marks) and decimal_mark not in (None, marks[-1]) and not exponent
    if not marks or marks.count(marks[-1]) > 1 or (may_group and _is_grouped(digits, marks[-1])):
        whole, fraction = digits, ""
    else:
        whole, _mark, fraction = digits.rpartition(marks[-1])
    plain = whole.isdigit() or (not whole and fraction) or any(_is_grouped(whole, mark) for mark in "., ")
    if not plain or " " in fraction:
        raise _not_a_number(typed)
    whole = re.sub("[., ]", "", whole)
    value = float(f"{sign}{whole}.{fraction}{exponent}")
    return _in_range(value, not (whole + fraction).strip("0"), typed)


def _in_range(value: float, is_zero: bool, typed: str) -> float:
    if not math.isfinite(value):
        raise UnreadableText(_("“{text}” is too large.").format(text=shortened(typed)))
    if value == 0 and not is_zero:
        raise UnreadableText(_("“{text}” is too small to tell from 0.").format(text=shortened(typed)))
    return value


def _is_grouped(digits: str, mark: str) -> bool:
    return re.fullmatch(rf"[1-9]\d{{0,2}}(?:{re.escape(mark)}\d{{3}})+", digits) is not None


def _not_a_number(text: str) -> UnreadableText:
    message = _("“{text}” is not a number. Write it like 0.75, 1/3 or 1e-3.")
    return UnreadableText(message.format(text=shortened(text)))
