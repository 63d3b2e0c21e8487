"""The Slice topic's record."""

from dataclasses import dataclass
from typing import Literal

from gaussviz.maths.arrays import Array
from gaussviz.maths.sections import Measure
from gaussviz.maths.spectrum import direction

Mode = Literal["level", "vertical"]


@dataclass(frozen=True)
class Slice:
    mode: Mode = "level"
    cut_away: bool = False
    # The level, as it was given. Every measure but the height fixes r while Σ changes.
    measure: Measure = "square"
    value: float = 2.0
    # The vertical plane stands on the line `offset·across + t·along`.
    angle: float = 0.0  # of the line, in (−90, 90]
    offset: float = -1.0

    @property
    def holds_height(self) -> bool:
        return self.measure == "height"

    @property
    def along(self) -> Array:
        return direction(self.angle)

    @property
    def across(self) -> Array:
        """Chosen so that on a line along either axis, the offset is the other variable's value."""
        return direction(0.0 if self.angle == 90 else self.angle + 90)
