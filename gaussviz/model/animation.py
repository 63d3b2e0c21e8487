"""An animation is a function from time to Document, so playing and exporting it agree."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from gaussviz.model.document import Document

LOOP_SECONDS = 8.0


@dataclass(frozen=True)
class Animation:
    at: Callable[[Document, float], Document]  # from the document at the start, and seconds
    seconds: float  # after which it repeats


def to_and_fro(
    low: float, high: float, now: float, setter: Callable[[Document, float], Document]
) -> Animation:
    """Smoothly between two values, from where it is now."""
    phase = math.acos(1 - 2 * min(max((now - low) / (high - low), 0.0), 1.0)) if high > low else 0.0

    def at(start: Document, seconds: float) -> Document:
        return setter(
            start, low + (high - low) * (1 - math.cos(phase + math.tau * seconds / LOOP_SECONDS)) / 2
        )

    return Animation(at, LOOP_SECONDS)
