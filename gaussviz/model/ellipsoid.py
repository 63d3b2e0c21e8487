"""The Gaussian in three coordinates, its ellipsoid's shadows, and the cut where the third is held."""

import math
from dataclasses import dataclass
from functools import lru_cache

from gaussviz.maths.gaussian import Gaussian
from gaussviz.model.document import Component, Document
from gaussviz.model.lens import Lens, lens_of


@dataclass(frozen=True)
class Ellipsoid:
    gaussian: Gaussian  # of three coordinates
    radius: float
    level: float | None  # the third coordinate's held value

    def shadow_probability(self, axes: tuple[int, int]) -> float:
        """The shadow is the marginal's contour of the same radius, and so holds more."""
        return float(self.gaussian.marginal(axes).probability(self.radius))

    @property
    def cut_radius(self) -> float | None:
        """Under the conditional: the held value has used up some of r². None if the plane misses."""
        std = math.sqrt(self.gaussian.cov[2, 2])
        if self.level is None or (std == 0 and self.level != self.gaussian.mean[2]):
            return None
        left = self.radius**2 - (float(self.level - self.gaussian.mean[2]) / (std or 1.0)) ** 2
        return math.sqrt(left) if left >= 0 else None


def axes_of_ellipsoid(document: Document) -> tuple[int, int, int]:
    return *document.projection.pair, document.projection.third


def ellipsoid_of(document: Document, component: Component | None = None) -> Ellipsoid:
    gaussian = (component or document.component).gaussian
    return _ellipsoid(gaussian, lens_of(document), axes_of_ellipsoid(document), document.projection.inside)


@lru_cache(maxsize=16)
def _ellipsoid(whole: Gaussian, lens: Lens, axes: tuple[int, int, int], inside: float) -> Ellipsoid:
    gaussian, _possible = lens.seen(whole, axes)
    level = next((each.value for each in lens.held if each.index == axes[2]), None)
    return Ellipsoid(
        gaussian, float(gaussian.radius(inside)), level if lens.seen(whole, axes[:2])[1] else None
    )
