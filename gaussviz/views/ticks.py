"""Where an axis has its ticks, and what they say."""

import math

from gaussviz.maths.rounding import multiples_between, round_step
from gaussviz.text.formatting import number


def ticks(low: float, high: float, pixels: float, spacing: float) -> list[tuple[float, str]]:
    """At least `spacing` pixels apart, and with as many digits as tell them apart."""
    step = round_step((high - low) * min(spacing / max(pixels, 1.0), 0.5))
    digits = math.floor(math.log10(max(abs(low), abs(high)))) - math.floor(math.log10(step)) + 1
    return [(value, number(value, max(digits, 4))) for value in multiples_between(low, high, step)]
