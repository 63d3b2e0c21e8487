"""An orthographic camera above the floor, so that each pixel column sees one vertical section."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair
from gaussviz.maths.spectrum import direction


@dataclass(frozen=True)
class Camera:
    azimuth: float  # degrees; at 0, x₁ runs to the right and x₂ away
    elevation: float  # degrees, from 0 (level with the floor) to 90 (straight down)
    scale: float  # pixels per scene unit
    origin: Pair  # the pixel that shows the middle of the floor

    @cached_property
    def right(self) -> Array:
        return direction(self.azimuth)

    @cached_property
    def away(self) -> Array:
        return direction(self.azimuth + 90)

    @cached_property
    def rise(self) -> Pair:
        """Pixels up the screen per unit of depth, and per unit of height."""
        cos, sin = direction(self.elevation).tolist()
        return self.scale * sin, self.scale * cos

    def project(self, points: Array, heights: Array | float = 0.0) -> Array:
        """Floor positions (..., 2) at these heights, as pixels (..., 2)."""
        pixels = points @ self._floor_to_screen + self.origin
        pixels[..., 1] -= self.rise[1] * heights
        return pixels

    @cached_property
    def _floor_to_screen(self) -> Array:
        return np.array([self.scale * self.right, -self.rise[0] * self.away]).T
