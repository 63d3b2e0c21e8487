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
from gaussviz.model.document import Component, Document, Form, Level, Projection
from gaussviz.text.formatting import indexed


@dataclass(frozen=True)
class Shown:
    gaussian: Gaussian
    dim: int  # 2; or 1, and then it lies on the x₁ axis of the plane
    name: str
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
        if self.gaussian.rank < self.dim:
            return math.inf
        determinant = self.gaussian.determinant if self.dim == 2 else self.variances[0]
        return 1 / math.sqrt(math.tau**self.dim * determinant)

    def radius(self, level: Level) -> float:
        return level.value if level.measure == "radius" else float(self.gaussian.radius(level.value))


def shown(document: Document) -> Shown:
    return _shown(document.component, document.projection, document.names)


def others_shown(document: Document) -> list[Shown]:
    """The visible Gaussians but the selected one."""
    return [
        _shown(component, document.projection, document.names)
        for index, component in enumerate(document.components)
        if index != document.selected and not component.hidden
    ]


def shown_instead(document: Document, gaussian: Gaussian) -> Shown:
    """Another Gaussian, of the document's variables or of the two shown, in the selected one's colour."""
    component = Component(
        gaussian, Form("covariance", ()), colour=document.component.colour, name=document.component.name
    )
    if gaussian.dim == document.dim:
        return _shown(component, document.projection, document.names)
    return _shown(component, Projection(), shown(document).names)


def has_columns(document: Document) -> bool:
    """Whether the variables are a table's. They are also after its rows were left out."""
    typed = document.dim <= 12 and document.names == tuple(
        indexed("x", index) for index in range(document.dim)
    )
    return document.data.table is not None or not typed


def listed_variables(document: Document) -> tuple[int, ...]:
    """Those that the editor has fields for. A wide table would need thousands."""
    fits = document.dim <= (3 if has_columns(document) else 12)
    return tuple(range(document.dim)) if fits else document.projection.pair


def shown_rows(document: Document, array: Array) -> Array:
    """Of an array with a row for each variable."""
    return array[list(document.projection.pair)] if document.dim > 1 else np.concatenate([array, 0 * array])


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


@lru_cache(maxsize=32)
def _shown(component: Component, projection: Projection, names: tuple[str, ...]) -> Shown:
    pair, draft = projection.pair, component.draft
    whole = component.gaussian
    if whole.dim == 1:
        gaussian, names = Gaussian([whole.mean[0], 0], np.diag([whole.cov[0, 0], 0])), (names[0], "")
    else:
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
    draft_axes = (
        axes_of(component.matrix[np.ix_(pair, pair)]) if draft and draft.cells and whole.dim > 1 else None
    )
    return Shown(
        gaussian,
        min(whole.dim, 2),
        component.name,
        (_short(names[pair[0]]), _short(names[pair[1]])),
        (first, second),
        heading,
        component.reversed,
        component.colour,
        draft is not None,
        draft_axes,
    )


def _short(name: str) -> str:
    return name if len(name) <= 26 else name[:25] + "…"
