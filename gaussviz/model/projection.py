"""From the document to the two-dimensional Gaussian on screen, and from edits of that back again."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.blocks import block, explained_by
from gaussviz.maths.forms import axes_of, with_marginal
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import Pair
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Component, Document, Form, Level
from gaussviz.model.lens import Lens, lens_of, short_name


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
    impossible: bool = False  # the held values cannot occur, so this is the marginal
    has_handles: bool = True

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


def shown(document: Document, component: Component | None = None) -> Shown:
    return _shown(component or document.component, lens_of(document))


def others_shown(document: Document) -> list[Shown]:
    """The visible Gaussians but the selected one."""
    return [
        shown(document, component)
        for index, component in enumerate(document.components)
        if index != document.selected and not component.hidden
    ]


def shown_instead(document: Document, gaussian: Gaussian) -> Shown:
    """Another Gaussian, of the document's variables or of the two shown, in the selected one's colour."""
    component = Component(
        gaussian, Form("covariance", ()), colour=document.component.colour, name=document.component.name
    )
    if gaussian.dim == document.dim:
        return shown(document, component)
    return _shown(component, Lens(None, shown(document).names, (0, 1), ()))


def shown_marginal(document: Document, gaussian: Gaussian) -> Shown:
    """Whatever is held."""
    lens = lens_of(document)
    return shown_instead(document, lens.turned(gaussian).marginal(lens.pair) if lens.held else gaussian)


def shown_symbols(document: Document) -> tuple[str, str]:
    lens = lens_of(document)
    return lens.symbol(lens.pair[0]), lens.symbol(lens.pair[1])


def pair_block(document: Document) -> Array:
    """The two variables' block of the editor's matrix, valid or not."""
    return block(document.component.matrix, document.projection.pair, document.projection.pair)


def shown_block(document: Document) -> Array:
    """The covariance of the picture, from the editor's matrix, valid or not."""
    return _block(document.component.matrix, lens_of(document))


def with_shown_mean(document: Document, point: Array) -> Array:
    """The two means move, and the conditional mean with them. The other variables stay."""
    mean, pair = document.component.gaussian.mean.copy(), list(document.projection.pair)
    mean[pair] = point - (shown(document).gaussian.mean - mean[pair])
    return mean


def with_shown_block(document: Document, new: Array) -> Array:
    """What the held variables leave open of the two is mapped linearly, so Σ stays valid."""
    cov, lens = document.component.gaussian.cov, lens_of(document)
    explained, pair, result = explained_by(cov, lens.given), list(lens.pair), cov.copy()
    rows = (with_marginal(cov - explained, lens.pair, new) + explained)[pair]
    result[pair], result[:, pair] = rows, rows.T
    return result


def _block(matrix: Array, lens: Lens) -> Array:
    matrix = lens.turned_matrix(matrix)
    return block(matrix - explained_by(matrix, lens.given), lens.pair, lens.pair)


@lru_cache(maxsize=48)
def _shown(component: Component, lens: Lens) -> Shown:
    pair, draft, names = lens.pair, component.draft, lens.names
    whole, possible = component.gaussian, True
    if whole.dim == 1:
        gaussian, names = Gaussian([whole.mean[0], 0], np.diag([whole.cov[0, 0], 0])), (names[0], "")
    else:
        gaussian, possible = lens.seen(whole, pair)
    first, second = gaussian.eigenvalues.tolist()
    heading, by_axes = component.heading, component.form.kind == "axes" and draft is None and possible
    if by_axes and gaussian.rank == 2:
        first, second, heading = component.form.numbers
    elif first != second:
        angle = math.degrees(math.atan2(*gaussian.eigenvectors[::-1, 0]))
        if by_axes and component.form.numbers[0] < component.form.numbers[1]:
            first, second, angle = second, first, angle - 90
        heading = angle + 180 * round((heading - angle) / 180)
    return Shown(
        gaussian,
        min(whole.dim, 2),
        component.name,
        (short_name(names[pair[0]]), short_name(names[pair[1]])),
        (first, second),
        heading,
        component.reversed,
        component.colour,
        draft is not None,
        axes_of(_block(component.matrix, lens)) if draft and draft.cells and whole.dim > 1 else None,
        not possible,
        possible and lens.basis is None,  # components would turn under the pointer
    )
