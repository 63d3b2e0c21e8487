"""The coordinates that a document is looked at in, and what becomes of those that are not shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.blocks import any_inverse, block
from gaussviz.maths.gaussian import Gaussian, SingularCovariance
from gaussviz.maths.mixture import Mixture
from gaussviz.maths.stages import tidy_product
from gaussviz.model.document import Component, Document, Held, Projection
from gaussviz.text.formatting import indexed

MOST_LISTED = 12


@dataclass(frozen=True, eq=False)
class Lens:
    """The coordinates are the variables, or else the scores (x − μ)ᵀuᵢ of `basis`."""

    basis: Gaussian | None
    names: tuple[str, ...]
    pair: tuple[int, int]
    held: tuple[Held, ...]

    @cached_property
    def given(self) -> list[int]:
        return [each.index for each in self.held]

    @cached_property
    def values(self) -> Array:
        return np.array([each.value for each in self.held])

    def symbol(self, index: int) -> str:
        """Short, whatever the variable is called."""
        return self.names[index] if self.basis else indexed("x", index)

    def turned(self, gaussian: Gaussian) -> Gaussian:
        return _turned(gaussian, self.basis) if self.basis else gaussian

    def turned_matrix(self, matrix: Array) -> Array:
        if self.basis is None:
            return matrix
        return symmetric_part(self.basis.eigenvectors.T @ matrix @ self.basis.eigenvectors)

    def seen(self, gaussian: Gaussian, axes: Sequence[int]) -> tuple[Gaussian, bool]:
        """Given the other held coordinates. If their values cannot occur: the marginal, and False."""
        whole, held = self.turned(gaussian), [each for each in self.held if each.index not in axes]
        if not held:
            return whole if list(axes) == list(range(whole.dim)) else whole.marginal(axes), True
        joint = whole.marginal([*axes, *(each.index for each in held)])
        try:
            return joint.condition({len(axes) + place: each.value for place, each in enumerate(held)}), True
        except SingularCovariance:
            return whole.marginal(axes), False

    def conditioned(self, gaussian: Gaussian) -> tuple[Array, Array]:
        """Given the held coordinates, all the variables are this mean plus this matrix times normal draws."""
        if not self.held or not self.seen(gaussian, self.pair)[1]:
            return gaussian.mean, gaussian.root
        whole = self.turned(gaussian)
        sources = steps_along(self.basis, gaussian.root, self.given)
        back = sources.T @ any_inverse(block(whole.cov, self.given, self.given))
        mean = gaussian.mean + gaussian.root @ back @ (self.values - whole.mean[self.given])
        root = gaussian.root - gaussian.root @ back @ sources
        if self.basis is None:
            mean[self.given], root[self.given] = self.values, 0.0
        return mean, root


def coordinates(basis: Gaussian | None, points: Array, axes: Sequence[int]) -> Array:
    """(..., p) in the variables gives (..., len(axes))."""
    if basis is None:
        return points[..., list(axes)]
    vectors = basis.eigenvectors[:, list(axes)]
    return points @ vectors - basis.mean @ vectors  # centring first would copy a whole table


def steps_along(basis: Gaussian | None, steps: Array, axes: Sequence[int]) -> Array:
    """(p, k) in the variables gives (len(axes), k)."""
    return steps[list(axes)] if basis is None else tidy_product(basis.eigenvectors[:, list(axes)].T, steps)


def lens_of(document: Document) -> Lens:
    projection = document.projection
    return _lens(projection, document.names, document.components if projection.principal else ())


def listed_coordinates(document: Document) -> tuple[int, ...]:
    return document.projection.listed or tuple(range(min(document.dim, MOST_LISTED)))


def short_name(name: str, most: int = 26) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


@lru_cache(maxsize=16)
def _lens(projection: Projection, names: tuple[str, ...], components: tuple[Component, ...]) -> Lens:
    """The components are of all the Gaussians together, so that selecting or hiding one moves nothing."""
    if not components:
        return Lens(None, names, projection.pair, projection.held)
    basis = _overall(Mixture(*zip(*((each.weight, each.gaussian) for each in components), strict=True)))
    names = tuple(f"PC{index + 1}" for index in range(len(names)))
    return Lens(basis, names, projection.pair, projection.held)


@lru_cache(maxsize=2)
def _overall(mixture: Mixture) -> Gaussian:
    return mixture.overall


@lru_cache(maxsize=20)
def _turned(gaussian: Gaussian, basis: Gaussian) -> Gaussian:
    if gaussian == basis:
        return Gaussian(np.zeros(basis.dim), np.diag(basis.eigenvalues))
    root = tidy_product(basis.eigenvectors.T, gaussian.root)
    return Gaussian(tidy_product(gaussian.mean - basis.mean, basis.eigenvectors), root @ root.T)
