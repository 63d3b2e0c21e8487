"""Maximum-likelihood factor analysis of a correlation matrix: R ≈ L Lᵀ + diag(ψ).

Given the uniquenesses ψ, the best loadings L follow from the eigenvalues θ of ψ^(−1/2) R ψ^(−1/2).
That leaves a function of log ψ alone, which Newton's method minimises in a few dozen steps. EM would
take thousands wherever a uniqueness tends to zero.
"""

import math
from dataclasses import dataclass

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.spectrum import standardise

_LOWEST = math.log(1e-6)  # of log ψ; further down, rounding in θ would hide the slope
_AS_GOOD_AS_ZERO = 3e-6
_LONGEST_STEP = 2.0
_MOST_STEPS = 200
_SETTLED = 1e-13  # the gain that a further step promises
_CLEARLY_BETTER = 1e-8


@dataclass(frozen=True)
class _Trial:
    log_uniquenesses: Array  # (p,)
    values: Array  # (p,) θ, descending
    vectors: Array  # (p, p) in columns
    used: int  # a factor with θ ≤ 1 explains nothing
    cost: float  # −2/n times the log-likelihood, up to a constant


def factor_analysis(correlation: Array, factors: int) -> tuple[Array, Array]:
    """The fitted correlation matrix (p, p) and the uniquenesses (p,), exactly 0 in a Heywood case."""
    best, *others = (_descend(correlation, factors, start) for start in _starts(correlation, factors))
    for trial in others:
        if trial.cost < best.cost - _CLEARLY_BETTER:
            best = trial
    noise = np.exp(best.log_uniquenesses)
    loadings = np.sqrt(noise)[:, None] * best.vectors[:, : best.used] * np.sqrt(best.values[: best.used] - 1)
    zero = noise < _AS_GOOD_AS_ZERO
    uniquenesses = np.where(zero, 0.0, noise)
    if zero.any() and standardise(correlation[np.ix_(zero, zero)]).values[-1] <= 0:
        # The likelihood has no maximum. A singular Σ says so; otherwise the bound would set the figure.
        noise = uniquenesses
    return loadings @ loadings.T + np.diag(noise), uniquenesses


def _starts(correlation: Array, factors: int) -> list[Array]:
    """Jöreskog's start, then seeded ones, since the likelihood can have several maxima."""
    dim = len(correlation)
    unexplained = 1 / np.linalg.inv(correlation + 1e-7 * np.eye(dim)).diagonal()
    others = np.random.default_rng(0).uniform(0.02, 1.0, (min(11, max(2, 200 // dim)), dim))
    return [np.log(start) for start in (max(0.5, 1 - factors / (2 * dim)) * unexplained, *others)]


def _descend(correlation: Array, factors: int, start: Array) -> _Trial:
    current = _evaluate(correlation, factors, start)
    for _step in range(_MOST_STEPS):
        step, promised = _newton_step(current)
        if promised < _SETTLED:
            break
        for halvings in range(12):
            trial = _evaluate(correlation, factors, current.log_uniquenesses + step / 2**halvings)
            if trial.cost < current.cost:
                current = trial
                break
        else:
            break
    return current


def _evaluate(correlation: Array, factors: int, log_uniquenesses: Array) -> _Trial:
    log_uniquenesses = log_uniquenesses.clip(_LOWEST, 0.0)
    scale = np.exp(-log_uniquenesses / 2)
    values, vectors = np.linalg.eigh(correlation * np.outer(scale, scale))
    values, vectors = values[::-1], vectors[:, ::-1]
    used = int((values[:factors] > 1).sum())
    cost = log_uniquenesses.sum() + np.log(values[:used]).sum() + used + values[used:].sum()
    return _Trial(log_uniquenesses, values, vectors, used, float(cost))


def _newton_step(trial: _Trial) -> tuple[Array, float]:
    """In log ψ, and the gain that it promises."""
    values, vectors = trial.values[trial.used :], trial.vectors[:, trial.used :]
    slope = vectors**2 @ (1 - values)
    curvature = ((vectors * values) @ vectors.T) * (vectors @ vectors.T)
    # As ψ changes, each eigenvector of a factor also turns towards each of the others.
    leading = trial.values[: trial.used, None]
    weights = (1 - values) * (leading + values) / np.maximum(leading - values, 1e-9)
    pairs = (trial.vectors[:, : trial.used, None] * vectors[:, None]).reshape(len(slope), -1)
    curvature += (pairs * weights.ravel()) @ pairs.T
    free = (trial.log_uniquenesses > _LOWEST + 1e-3) | (slope < 0)
    bends, axes = np.linalg.eigh(curvature[np.ix_(free, free)])
    along = slope[free] @ axes
    # Downhill also at a saddle, and not far along a direction that is nearly flat.
    step = np.zeros(len(slope))
    step[free] = -axes @ (along / np.maximum(np.abs(bends), np.abs(along) / _LONGEST_STEP + 1e-10))
    return step, float(-slope @ step)
