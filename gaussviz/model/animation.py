"""An animation is a function from time to Document, so playing and exporting it agree."""

from collections.abc import Callable
from dataclasses import dataclass

from gaussviz.model.document import Document


@dataclass(frozen=True)
class Animation:
    at: Callable[[Document, float], Document]  # from the document at the start, and seconds
    seconds: float  # after which it repeats
