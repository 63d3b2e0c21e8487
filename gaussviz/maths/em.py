"""Expectation–maximisation for a mixture of Gaussians. Each step is a value, so a learner can step back.

The work is done on standardised variables, which frees the results and the variance floor from units.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.mixture import Mixture, posterior
from gaussviz.maths.moments import Blocks, Moments, chunks, count_of, estimated_gaussian
from gaussviz.text.i18n import _

MixtureStructure = Literal["full", "diagonal", "isotropic"]

MOST_STEPS = 1000
VARIANCE_FLOOR = 1e-8  # of the data's variance: a component may be 10,000 times as narrow as the data
_SINGULAR_START_VARIANCE = 1e-2  # at the floor, a line would be too thin to catch any point
_SETTLED = 1e-10  # the gain in log-likelihood per row
_NO_POINTS = 1e-3  # a component's total responsibility
_BEYOND_RECOVERY = 1e-250


@dataclass(frozen=True)
class Step:
    mixture: Mixture  # after the step
    log_likelihood: float  # of the mixture before the step
    collapsed: tuple[int, ...]  # the components that are at the variance floor or have no points
    converged: bool = False  # on the last step of `run_em`, unless it gave up


@dataclass(frozen=True)
class Components:
    """A mixture as arrays, in standardised variables."""

    weights: Array  # (k,)
    means: Array  # (k, p)
    covs: Array  # (k, p, p)


@dataclass(frozen=True)
class Progress:
    """A `Step` in standardised variables, which spares a search the building of Gaussians."""

    components: Components
    log_likelihood: float
    collapsed: tuple[int, ...]
    converged: bool


@dataclass(frozen=True)
class Units:
    """x = centre + scale · z."""

    centre: Array
    scale: Array

    @classmethod
    def of(cls, moments: Moments, structure: MixtureStructure = "full") -> Units:
        if structure not in get_args(MixtureStructure):
            raise ValueError(_("A mixture's structure must be “full”, “diagonal” or “isotropic”."))
        variances = moments.covariance().diagonal()
        if structure == "isotropic":  # circles must stay circles
            variances = np.full(moments.dim, variances.mean())
        return cls(moments.mean, np.sqrt(np.where(variances > 0, variances, 1.0)))

    def components(self, mixture: Mixture) -> Components:
        means = (np.array([gaussian.mean for gaussian in mixture.gaussians]) - self.centre) / self.scale
        covs = np.array([gaussian.cov for gaussian in mixture.gaussians]) / np.outer(self.scale, self.scale)
        if singular := [k for k, gaussian in enumerate(mixture.gaussians) if gaussian.rank < gaussian.dim]:
            covs[singular] = _floored(covs[singular], _SINGULAR_START_VARIANCE)[0]
        return Components(np.array(mixture.weights), means, covs)

    def mixture(self, components: Components) -> Mixture:
        means = self.centre + self.scale * components.means
        covs = components.covs * np.outer(self.scale, self.scale)
        return Mixture(tuple(components.weights), tuple(map(estimated_gaussian, means, covs, strict=True)))


def run_em(
    blocks: Blocks, start: Mixture, moments: Moments, structure: MixtureStructure = "full"
) -> Iterator[Step]:
    """The steps until the log-likelihood settles, or `MOST_STEPS` of them. `moments` are those of `blocks`.

    A singular component is first given some width. One that no point reaches stays put, with weight 0.
    """
    units = Units.of(moments, structure)
    for step in iterate(blocks, units, units.components(start), structure):
        yield Step(units.mixture(step.components), step.log_likelihood, step.collapsed, step.converged)


def iterate(
    blocks: Blocks,
    units: Units,
    components: Components,
    structure: MixtureStructure,
    settled: float = _SETTLED,
) -> Iterator[Progress]:
    count, previous = count_of(blocks), -math.inf
    for _step in range(MOST_STEPS):
        sums, log_likelihood = _expect(blocks, units, components)
        improved, collapsed = _maximise(sums, components, structure)
        # A component that is coming back from almost no weight does not yet show in the likelihood.
        recovering = np.any(improved.weights > 1.1 * components.weights)
        converged = abs(log_likelihood - previous) <= settled * count and not recovering
        yield Progress(improved, log_likelihood, collapsed, converged)
        if converged:
            return
        components, previous = improved, log_likelihood


@np.errstate(divide="ignore", over="ignore", invalid="ignore")
def _expect(blocks: Blocks, units: Units, components: Components) -> tuple[Array, float]:
    """Each component's Σ r (z, 1)(z, 1)ᵀ over the rows, as (k, p + 1, p + 1); and the log-likelihood.

    With the 1 appended, one matrix product whitens, and one more gives all the sums. Taken component
    by component, they are too small for BLAS to use threads, which stall when the other cores are busy.
    """
    count, dim = components.means.shape
    lower = np.linalg.cholesky(components.covs)
    undo = np.linalg.inv(lower) * math.sqrt(0.5)
    to_white = np.concatenate([undo, -undo @ components.means[:, :, None]], axis=2)
    log_volumes = np.log(lower.diagonal(axis1=1, axis2=2) * units.scale * math.sqrt(2 * math.pi)).sum(axis=1)
    log_peaks = (np.log(components.weights) - log_volumes)[:, None]
    sums, log_likelihood = np.zeros((count, dim + 1, dim + 1)), 0.0
    for chunk in chunks(blocks, copies=2 * count):
        points = np.ones((dim + 1, len(chunk)))
        np.subtract(chunk.T, units.centre[:, None], out=points[:dim])
        points[:dim] *= 1 / units.scale[:, None]
        white = to_white @ points
        half_squares = np.fmin(np.einsum("kij,kij->kj", white, white), 1e290)  # some component must win
        shares, log_densities = posterior(np.subtract(log_peaks, half_squares, out=half_squares))
        sums += (shares[:, None] * points) @ points.T
        log_likelihood += float(log_densities.sum())
    return sums, log_likelihood


def _maximise(
    sums: Array, before: Components, structure: MixtureStructure
) -> tuple[Components, tuple[int, ...]]:
    totals = sums[:, -1, -1]
    means = sums[:, -1, :-1] / totals[:, None]
    # Standardised, the cancellation here is far below the floor.
    covs = sums[:, :-1, :-1] / totals[:, None, None] - means[:, :, None] * means[:, None]
    if structure == "full":
        covs, at_floor = _floored(covs, VARIANCE_FLOOR)
    else:
        variances = covs.diagonal(axis1=1, axis2=2)
        if structure == "isotropic":
            variances = variances.mean(axis=1, keepdims=True)
        at_floor = variances.min(axis=1) < VARIANCE_FLOOR
        covs = np.maximum(variances, VARIANCE_FLOOR)[:, None] * np.eye(means.shape[1])
    gone = totals < _BEYOND_RECOVERY
    means[gone], covs[gone] = before.means[gone], before.covs[gone]
    weights = np.where(gone, 0.0, totals / totals.sum())
    return Components(weights, means, covs), tuple(np.flatnonzero(at_floor | (totals < _NO_POINTS)).tolist())


def _floored(covs: Array, floor: float) -> tuple[Array, np.ndarray]:
    """Raises only the eigenvalues below the floor. Unlike a ridge, that leaves a sound fit exact."""
    values, vectors = np.linalg.eigh(covs)
    least = np.maximum(floor, 1e-11 * values[:, -1:])  # the rank must be able to tell it from 0
    lift = (least - values).clip(min=0.0)
    return covs + (vectors * lift[:, None]) @ vectors.mT, lift.any(axis=1)
