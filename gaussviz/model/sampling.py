"""The samples of a component, from the document's seed and count."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.draws import Draws, draws
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.repair import with_absolute_eigenvalues
from gaussviz.model.document import Component, Document
from gaussviz.model.lens import Lens, coordinates, lens_of, steps_along
from gaussviz.model.marks import Cloud, Ink, Placed


@dataclass(frozen=True)
class Sample:
    """The two variables shown are `shift + root @ draws.normals`."""

    basis: Gaussian | None
    whole: tuple[Array, Array]  # the same as `shift` and `root`, for every variable
    draws: Draws
    root: Array  # (2, p)
    shift: Array
    ddof: int

    @property
    def count(self) -> int:
        return self.draws.normals.shape[1]

    @property
    def mean(self) -> Array:
        return self.shift + self.root @ self.draws.running[1][-1]

    @cached_property
    def running_covariances(self) -> Array:
        """(k, 2, 2), up to each of the running counts; NaN where the divisor is 0."""
        counts, _means, scatters = self.draws.running
        divisors = np.where(counts > self.ddof, counts - self.ddof, np.nan)
        return self.root @ scatters @ self.root.T / divisors[:, None, None]

    @property
    def covariance(self) -> Array:
        return self.running_covariances[-1]

    def deviations(self) -> Array:
        """(2, n), from the true mean."""
        return self.root @ self.draws.normals

    def rows(self, which: slice | list[int] = slice(None)) -> Array:
        """Of the n×p sample matrix, with every variable."""
        return self.whole[0] + self.draws.normals[:, which].T @ self.whole[1].T

    def cloud(self, *inks: Ink, classes: np.ndarray | None = None) -> Cloud:
        return Cloud(self.draws.single, self.root, self.shift, inks, classes, placing=self._placing)

    def _placing(self, axes: tuple[int, ...]) -> Placed:
        mean, root = self.whole
        return self.draws.single, steps_along(self.basis, root, axes), coordinates(self.basis, mean, axes)


def sample_of(document: Document, component: Component | None = None) -> Sample:
    component, state = component or document.component, document.samples
    lens = lens_of(document)
    whole = mean, root = _conditioned(_source(component), lens)
    if document.dim == 1:
        root, shift = np.concatenate([root, 0 * root]), np.append(mean, 0.0)
    else:
        root, shift = steps_along(lens.basis, root, lens.pair), coordinates(lens.basis, mean, lens.pair)
    normals = draws(state.seed, component.colour, document.dim, state.count)
    return Sample(lens.basis, whole, normals, root, shift, state.ddof)


@lru_cache(maxsize=16)
def _conditioned(gaussian: Gaussian, lens: Lens) -> tuple[Array, Array]:
    return lens.conditioned(gaussian)


@lru_cache(maxsize=8)
def _source(component: Component) -> Gaussian:
    """An invalid matrix gets the points that NumPy would draw from it."""
    if component.draft is None:
        return component.gaussian
    return Gaussian(component.gaussian.mean, with_absolute_eigenvalues(component.matrix))
