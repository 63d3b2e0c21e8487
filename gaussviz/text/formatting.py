"""Numbers and symbols as they are shown: four significant digits and a true minus sign."""

import math
import re
from collections.abc import Iterable

UNDEFINED = "—"
_RESULT = re.compile(
    r"(?P<kept>^r = [\d.]+(?= ·|$)|^[\d.]+$|^x[₀-₉]+ = \S+$|± 2 |\d+(?:-D| "
    r"维)|[A-Za-z]\d+)|[−+>]?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?(?<!,)"
)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4, edges: Iterable[float] = ()) -> str:
    """`edges` are values that mean something else: ρ = 0.99999 must not be shown as 1."""
    if math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    edges = tuple(edges)  # an iterator would be spent after one look
    rounded = float(f"{value:.{digits}g}")
    if rounded != value and rounded in edges:
        return number(value, digits + 1, edges)
    if 10**digits <= abs(rounded) < 1e6:
        return f"{value:.0f}".replace("-", "−")
    return _short_exponent(f"{value + 0.0:.{digits}g}").replace("-", "−")


def figure(value: float | None) -> str:
    """A log-likelihood or a BIC. Only differences matter, so it keeps its decimals while it is short."""
    if value is None:
        return UNDEFINED
    decimals = 3 if abs(value) < 1e4 else 1 if abs(value) < 1e7 else 0
    return f"{value:.{decimals}f}".replace("-", "−") if abs(value) < 1e10 else number(value)


def exact(value: float) -> str:
    """The shortest text that other programs read back as the same number."""
    return _short_exponent(repr(float(value) + 0.0).removesuffix(".0"))


def percent(probability: float, digits: int = 4) -> str:
    """An ellipse never holds everything, so rounding stops short of 100%."""
    if math.isnan(probability):
        return UNDEFINED
    if probability > 0.999999:
        return ">99.9999%"
    return number(100 * probability, digits, edges=(100.0,)) + "%"


def two_decimals(correlation: float) -> str:
    """As short as it can be. Only 0 and ±1 themselves are written without a point."""
    if not 0 < abs(correlation) < 1:
        return number(correlation, 2, edges=(-1, 1))
    return "−" * (correlation < 0) + f"{min(abs(correlation), 0.99):.2f}"[1:]


def point(coordinates: Iterable[float]) -> str:
    return "(" + ", ".join(number(value) for value in coordinates) + ")"


def masked(text: str) -> str:
    """With ? for its numbers. A contour keeps its r, a cut its place, and a probability its dimension."""
    return _RESULT.sub(lambda found: found["kept"] or "?", text)


def indexed(symbol: str, *indices: int) -> str:
    """Indices count from 0 in Python and from 1 on screen: ("Σ", 0, 1) gives Σ₁₂."""
    separator = "," if max(indices) >= 9 else ""
    return symbol + separator.join(str(index + 1) for index in indices).translate(_SUBSCRIPTS)


def _short_exponent(text: str) -> str:
    mantissa, marker, exponent = text.partition("e")
    return f"{mantissa}e{int(exponent)}" if marker else text
