"""A weighted sum of Gaussians. `em` improves one, and `mixture_fitting` finds the best."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.moments import Blocks, chunks
from gaussviz.text.i18n import _

_NEGLIGIBLE = -600.0  # the log of a responsibility; below it lie the subnormal numbers, which are slow


@dataclass(frozen=True)
class Mixture:
    """The weights are scaled to sum to 1. With a singular component, densities raise SingularCovariance."""

    weights: tuple[float, ...]
    gaussians: tuple[Gaussian, ...]

    def __post_init__(self) -> None:
        weights, gaussians = tuple(map(float, self.weights)), tuple(self.gaussians)
        if len(weights) != len(gaussians) or len({gaussian.dim for gaussian in gaussians}) != 1:
            raise ValueError(_("A mixture needs Gaussians of one dimension, and a weight for each."))
        total = sum(weights)
        if not (min(weights) >= 0 and 0 < total < math.inf):
            raise ValueError(_("Weights must be finite, 0 or more, and not all 0."))
        if abs(total - 1) > 1e-12:  # dividing again would change the last digits, and so the value
            weights = tuple(weight / total for weight in weights)
        object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "gaussians", gaussians)

    @property
    def dim(self) -> int:
        return self.gaussians[0].dim

    @property
    def has_density(self) -> bool:
        return all(g.rank == g.dim for weight, g in zip(self.weights, self.gaussians, strict=True) if weight)

    def logpdf(self, points: ArrayLike) -> Array:
        """points: (..., dim). Returns (...)."""
        return self._posterior(points)[1]

    def pdf(self, points: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(self.logpdf(points))

    def responsibilities(self, points: ArrayLike) -> Array:
        """(..., components): the probability that each point came from each component."""
        return np.moveaxis(self._posterior(points)[0], 0, -1)

    def marginal(self, variables: Iterable[int]) -> Mixture:
        kept = list(variables)
        return Mixture(self.weights, tuple(gaussian.marginal(kept) for gaussian in self.gaussians))

    @property
    def overall(self) -> Gaussian:
        """With the mixture's own mean and covariance."""
        if len(self.gaussians) == 1:
            return self.gaussians[0]
        weights, means = np.array(self.weights), np.array([each.mean for each in self.gaussians])
        mean = means[0] + weights @ (means - means[0])
        roots = [np.column_stack([each.root, each.mean - mean]) for each in self.gaussians]
        root = np.hstack([math.sqrt(weight) * each for weight, each in zip(weights, roots, strict=True)])
        return Gaussian(mean, root @ root.T)

    def _posterior(self, points: ArrayLike) -> tuple[Array, Array]:
        present = [k for k, weight in enumerate(self.weights) if weight]
        log_joint = np.stack([math.log(self.weights[k]) + self.gaussians[k].logpdf(points) for k in present])
        shares, log_density = posterior(log_joint)
        if len(present) == len(self.weights):
            return shares, log_density
        padded = np.zeros((len(self.weights), *shares.shape[1:]))
        padded[present] = shares
        return padded, log_density


def posterior(log_joint: Array) -> tuple[Array, Array]:
    """Responsibilities (k, ...) and log densities (...) from log(weight · density), which is overwritten."""
    top = log_joint.max(axis=0)
    log_joint -= np.maximum(top, np.finfo(float).min)  # infinitely far from all, −∞ + ∞ would be NaN
    shares = np.exp(np.maximum(log_joint, _NEGLIGIBLE, out=log_joint), out=log_joint)
    total = shares.sum(axis=0)
    shares /= total
    return shares, top + np.log(total)


def mixture_log_likelihood(blocks: Blocks, mixture: Mixture) -> float | None:
    """The total over the rows. None with a singular component."""
    if not mixture.has_density:
        return None
    return math.fsum(mixture.logpdf(chunk).sum() for chunk in chunks(blocks))
