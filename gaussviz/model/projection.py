"""From the document to the two-dimensional Gaussian on screen, and from edits of that back again."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.forms import axes_of, with_marginal
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import Pair
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Component, Document, Level, Projection


@dataclass(frozen=True)
class Shown:
    gaussian: Gaussian
    names: tuple[str, str]
    # Along u₁ and u₂. During a drag they keep their arrows, so the second may be the larger.
    variances: Pair
    heading: float
    reversed: tuple[bool, bool]
    colour: int
    outdated: bool  # the editor holds an invalid draft, and this is the last valid Gaussian
    draft_axes: tuple[float, float, float] | None  # λ₁, λ₂, θ of that draft

    @cached_property
    def directions(self) -> Array:
        """u₁ and u₂, in columns."""
        return np.array([direction(self.heading), direction(self.heading + 90)]).T

    @cached_property
    def arrows(self) -> Array:
        """The directions as they are drawn."""
        return self.directions * np.where(self.reversed, -1, 1)

    @cached_property
    def semi_axes(self) -> Array:
        """√λ₁ u₁ and √λ₂ u₂, in columns."""
        return self.directions * np.sqrt(self.variances)

    @property
    def stds(self) -> Array:
        return np.sqrt(self.gaussian.cov.diagonal())

    @property
    def singular(self) -> bool:
        return self.gaussian.rank < 2

    @property
    def circular(self) -> bool:
        return not self.singular and math.isclose(*self.variances, rel_tol=1e-12)

    @property
    def peak(self) -> float:
        """Infinite where there is no density."""
        return math.inf if self.singular else 1 / (math.tau * math.sqrt(self.gaussian.determinant))

    def radius(self, level: Level) -> float:
        return level.value if level.measure == "radius" else float(self.gaussian.radius(level.value))


def shown(document: Document) -> Shown:
    return _shown(document.component, document.projection, document.names)


def shown_block(document: Document) -> Array:
    """The 2×2 block of the editor's matrix, valid or not."""
    pair = document.projection.pair
    return document.component.matrix[np.ix_(pair, pair)]


def with_shown_mean(document: Document, point: Array) -> Array:
    mean = document.component.gaussian.mean.copy()
    mean[list(document.projection.pair)] = point
    return mean


def with_shown_block(document: Document, block: Array) -> Array:
    return with_marginal(document.component.gaussian.cov, document.projection.pair, block)


@lru_cache(maxsize=8)
def _shown(component: Component, projection: Projection, names: tuple[str, ...]) -> Shown:
    pair, draft = projection.pair, component.draft
    whole = component.gaussian
    gaussian = whole if pair == tuple(range(whole.dim)) else whole.marginal(pair)
    first, second = gaussian.eigenvalues.tolist()
    heading = component.heading
    if component.form.kind == "axes" and draft is None and gaussian.rank == 2:
        first, second, heading = component.form.numbers
    elif first != second:
        angle = math.degrees(math.atan2(*gaussian.eigenvectors[::-1, 0]))
        if (
            component.form.kind == "axes"
            and draft is None
            and component.form.numbers[0] < component.form.numbers[1]
        ):
            first, second, angle = second, first, angle - 90
        heading = angle + 180 * round((heading - angle) / 180)
    draft_axes = axes_of(component.matrix[np.ix_(pair, pair)]) if draft and draft.cells else None
    return Shown(
        gaussian,
        (names[pair[0]], names[pair[1]]),
        (first, second),
        heading,
        component.reversed,
        component.colour,
        draft is not None,
        draft_axes,
    )
