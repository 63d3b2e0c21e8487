"""The best mixture that EM finds from several k-means++ starts."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from gaussviz.maths.arrays import Array
from gaussviz.maths.degeneracy import explain_rank, listed
from gaussviz.maths.em import Components, MixtureStructure, Progress, Units, iterate
from gaussviz.maths.fitting import bic_of, describe, free_parameters
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.mixture import Mixture, mixture_log_likelihood
from gaussviz.maths.moments import Blocks, count_of, dim_of, moments_of, subsample
from gaussviz.maths.points import Names, read_points, whole_number
from gaussviz.text.i18n import _

_STARTS = 12
_TRIAL_STEPS, _TRIAL_SETTLED = 100, 1e-5  # enough to tell which start is ahead
_LLOYD_STEPS = 20
_SAMPLE_ROWS = 4000


@dataclass(frozen=True, repr=False)
class MixtureFit:
    mixture: Mixture  # in the order of the means' first coordinates
    structure: MixtureStructure
    count: int  # of rows
    parameters: int
    log_likelihood: float | None  # None after a collapse, where the variance floor would set the figure
    converged: bool
    collapsed: tuple[int, ...]
    notes: tuple[str, ...]

    @property
    def weights(self) -> tuple[float, ...]:
        return self.mixture.weights

    @property
    def gaussians(self) -> tuple[Gaussian, ...]:
        return self.mixture.gaussians

    @property
    def bic(self) -> float | None:
        return bic_of(self.log_likelihood, self.parameters, self.count)

    def __repr__(self) -> str:
        figures = ["count", "parameters", "log_likelihood", "bic", "converged", "collapsed"]
        return describe(self, [*figures, "weights", "gaussians", "notes"])


def fit_mixture(points: ArrayLike, components: int = 2, seed: int = 0) -> MixtureFit:
    """A mixture of Gaussians with full covariances, fitted to points (n, p) by EM from several starts."""
    rows, _moments, names = read_points(points)
    return best_mixture([rows], components, seed, names=names)


def kmeans_start(blocks: Blocks, components: int, seed: int = 0) -> Mixture:
    """The clusters of k-means, seeded by k-means++, on standardised variables."""
    units, rng = Units.of(moments_of(blocks)), np.random.default_rng(seed)
    points = _standardised(_sample(blocks, components, rng), units)
    return units.mixture(_clusters(points, _spread_centres(points, components, rng), _LLOYD_STEPS))


def best_mixture(
    blocks: Blocks,
    components: int,
    seed: int = 0,
    structure: MixtureStructure = "full",
    cancelled: Callable[[], bool] = lambda: False,
    names: Names = None,
) -> MixtureFit:
    """Once `cancelled`, it returns what it has: not converged, and without a log-likelihood."""
    moments = moments_of(blocks)
    units, rng = Units.of(moments, structure), np.random.default_rng(seed)
    sample = _sample(blocks, components, rng)

    def last(steps: Iterator[Progress]) -> Progress:
        for step in steps:  # noqa: B007
            if cancelled():
                break
        return step

    trials = []
    for start in _starts(_standardised(sample, units), components, rng):
        trials.append(last(islice(iterate([sample], units, start, structure, _TRIAL_SETTLED), _TRIAL_STEPS)))
        if cancelled():
            break
    # A collapse always has the higher likelihood, and means nothing. It may also come late in a run.
    trials.sort(key=_demerit)
    finished = []
    for trial in trials[:1] + [trial for trial in trials[1:4] if not trial.collapsed]:
        finished.append(last(iterate(blocks, units, trial.components, structure)))
        if not finished[-1].collapsed or cancelled():
            break
    best = min(finished, key=_demerit)

    found = best.components
    order = np.lexsort(found.means.round(6).T[::-1])
    mixture = units.mixture(Components(found.weights[order], found.means[order], found.covs[order]))
    collapsed = tuple(place for place, k in enumerate(order) if k in best.collapsed)
    notes = [*explain_rank(moments, names), explain_collapse(collapsed)] if collapsed else []
    if not best.converged:
        notes.append(_("EM stopped before it had converged. Fewer components may fit as well."))
    return MixtureFit(
        mixture=mixture,
        structure=structure,
        count=moments.count,
        parameters=mixture_parameters(components, moments.dim, structure),
        log_likelihood=None if collapsed or cancelled() else mixture_log_likelihood(blocks, mixture),
        converged=best.converged,
        collapsed=collapsed,
        notes=tuple(notes),
    )


def mixture_parameters(components: int, dim: int, structure: MixtureStructure = "full") -> int:
    return int(components) * (free_parameters(structure, dim) + 1) - 1  # the weights sum to 1


def explain_collapse(collapsed: tuple[int, ...]) -> str:
    message = (
        _("Component {components} collapsed: it holds no points, or only points that span no volume.")
        if len(collapsed) == 1
        else _("Components {components} collapsed: they hold no points, or only points that span no volume.")
    )
    consequence = _("{cause} A log-likelihood or BIC would mean nothing. Try fewer components.")
    return consequence.format(cause=message.format(components=listed(collapsed, None)))


def _demerit(trial: Progress) -> tuple[int, float]:
    return len(trial.collapsed), -trial.log_likelihood


def _sample(blocks: Blocks, components: int, rng: np.random.Generator) -> Array:
    count = count_of(blocks)
    if not 1 <= (whole_number(components) or 0) <= count:
        message = _("The number of components must be a whole number from 1 to the number of rows, {count}.")
        raise ValueError(message.format(count=count))
    return subsample(blocks, max(_SAMPLE_ROWS, 10 * components * dim_of(blocks)), rng)


def _standardised(rows: Array, units: Units) -> Array:
    """Rounded, so that equal distances are settled alike in any units."""
    return ((rows - units.centre) / units.scale).round(7)


def _starts(points: Array, components: int, rng: np.random.Generator) -> Iterator[Components]:
    seen = set()
    for number in range(_STARTS):
        if number % 3 < 2:
            # Lloyd's steps lead most seeds to the same few round clusters, so some starts do without.
            start = _clusters(
                points, _spread_centres(points, components, rng), 0 if number % 3 else _LLOYD_STEPS
            )
        else:  # k-means++ is drawn to outliers, on which components collapse
            start = _clusters(points, rng.choice(points, components, replace=False), 0)
        key = np.sort(start.means, axis=0).tobytes()
        if key not in seen:
            seen.add(key)
            yield start


def _spread_centres(points: Array, components: int, rng: np.random.Generator) -> Array:
    """Greedy k-means++: each centre is the best of a few drawn in proportion to the squared distance."""
    centres = [points[rng.integers(len(points))]]
    nearest = _squared_gaps(points, np.array(centres))[0]
    for _centre in range(1, components):
        chances = nearest / nearest.sum() if nearest.any() else None
        candidates = rng.choice(points, 2 + int(math.log(components)), p=chances)
        outcomes = np.minimum(nearest, _squared_gaps(points, candidates))
        best = outcomes.sum(axis=1).argmin()
        centres.append(candidates[best])
        nearest = outcomes[best]
    return np.array(centres)


def _clusters(points: Array, centres: Array, steps: int) -> Components:
    """After this many further steps of Lloyd's algorithm."""
    for _step in range(steps + 1):
        members = _squared_gaps(points, centres).argmin(axis=0) == np.arange(len(centres))[:, None]
        sizes = np.maximum(members.sum(axis=1), 1)
        before = centres
        centres = np.where(members.any(axis=1)[:, None], members @ points / sizes[:, None], before)
        if np.array_equal(centres, before):
            break
    scatters = np.array([moments_of([points[inside]]).scatter for inside in members])
    # As if each cluster had one more point, at a typical distance, so that none starts singular.
    typical = max(1e-4, np.trace(scatters.sum(axis=0)) / points.size) * np.eye(points.shape[1])
    return Components(sizes / sizes.sum(), centres, (scatters + typical) / (sizes + 1)[:, None, None])


def _squared_gaps(points: Array, centres: Array) -> Array:
    """(centres, points)."""
    squared = np.vecdot(centres, centres)[:, None] - 2 * centres @ points.T + np.vecdot(points, points)
    return squared.clip(min=0.0)
