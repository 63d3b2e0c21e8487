"""A fit that outliers cannot drag along: the reweighted minimum covariance determinant (MCD).

FastMCD looks for the half of the rows whose covariance has the smallest determinant. That half is
clean but too tight, so every row that could plausibly have come from its Gaussian is then taken back.
"""

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths.arrays import Array
from gaussviz.maths.fitting import region_radii
from gaussviz.maths.gaussian import Gaussian, whitener
from gaussviz.maths.moments import (
    Blocks,
    Moments,
    chunks,
    count_of,
    dim_of,
    estimated_gaussian,
    moments_of,
    subsample,
)
from gaussviz.maths.probability import probability_within, radius_holding

Subsets = NDArray[np.intp]  # (subsets, size): numbers of rows

_MOST_STARTS, _FEWEST_STARTS, _FINALISTS = 200, 12, 5
_START_CELLS = 1_000_000  # starts · rows · columns
_MOST_STEPS = 30
_KEPT_LEVEL = 0.99


def robust_fit(blocks: Blocks, seed: int = 0) -> Gaussian | None:
    """None with fewer than 2 (p + 1) rows, or where about three quarters of them lie on one hyperplane."""
    count, dim = count_of(blocks), dim_of(blocks)
    if count < 2 * (dim + 1):
        return None
    rng = np.random.default_rng(seed)
    rows = subsample(blocks, max(1500, 40 * dim), rng)
    half = (len(rows) + dim + 1) // 2
    # Rounded measurements often put half the rows on a hyperplane; a larger core may still have a volume.
    for size in (half, (half + len(rows)) // 2):
        core = _tightest_subset(rows, size, rng)
        kept = None if core is None else _reweighted(rows, core)
        if kept is not None:
            if len(rows) < count:
                kept = _plausible_moments(blocks, kept)
            gaussian = _consistent(kept, _KEPT_LEVEL)
            return gaussian if gaussian.rank == dim else None
    return None


def _tightest_subset(rows: Array, size: int, rng: np.random.Generator) -> NDArray[np.intp] | None:
    count, dim = rows.shape
    centred = rows - np.median(rows, axis=0)
    scale = np.partition(np.abs(centred), size - 1, axis=0)[size - 1]
    if not scale.all():
        return None
    points = (centred / scale).clip(-1e100, 1e100)  # only for the arithmetic's sake: no step needs units
    starts = min(_MOST_STARTS, max(_FEWEST_STARTS, _START_CELLS // points.size))
    subsets = _concentrate(points, rng.random((starts, count)).argpartition(dim)[:, : dim + 1], size)[0]
    subsets = np.concatenate([subsets, _least_outlying(points, size)])
    for _step in range(2):
        subsets, volumes = _concentrate(points, subsets, size)
    subsets, volumes = subsets[np.argsort(volumes)[:_FINALISTS]], np.full(_FINALISTS, np.inf)
    for _step in range(_MOST_STEPS):
        before = volumes
        subsets, volumes = _concentrate(points, subsets, size)
        if np.all(volumes > before - 1e-9):
            break
    return subsets[volumes.argmin()]


def _concentrate(points: Array, subsets: Subsets, size: int) -> tuple[Subsets, Array]:
    """The `size` points nearest to each subset's fit, which are never less tight; and each fit's log det."""
    members = points[subsets]
    means = np.full((1, subsets.shape[1]), 1 / subsets.shape[1]) @ members
    members -= means
    values, vectors = np.linalg.eigh(members.mT @ members)
    values = np.maximum(values, 1e-15 * values[:, -1:] + 1e-30)  # a flat subset attracts its hyperplane
    to_white = (vectors / np.sqrt(values)[:, None]).mT
    white = to_white @ points.T
    white -= to_white @ means.mT
    squared = np.einsum("sij,sij->sj", white, white)
    return squared.argpartition(size - 1)[:, :size], np.log(values).sum(axis=1)


def _least_outlying(points: Array, size: int) -> Subsets:
    """Starts for many dimensions, where p + 1 random rows are hardly ever all clean.

    A cluster of outliers makes the data skewed along its direction. Whitened, that needs no units.
    """
    gaussian = moments_of([points]).gaussian
    if gaussian.rank < gaussian.dim:
        return np.empty((0, size), dtype=np.intp)
    white = (points - gaussian.mean) @ whitener(gaussian)
    squared = np.vecdot(white, white)
    views = white @ np.linalg.eigh((white.T * squared) @ white)[1]  # along the axes of kurtosis
    for _step in range(10):  # each climbs to a direction of greatest skewness
        directions = white.T @ views**2
        views = white @ (directions / np.maximum(np.linalg.norm(directions, axis=0), 1e-300))
    away = np.abs(views - np.median(views, axis=0))
    outlying = (away / np.maximum(np.median(away, axis=0), 1e-100)).max(axis=1)
    return np.stack([squared, outlying]).argpartition(size - 1)[:, :size]


def _reweighted(rows: Array, core: NDArray[np.intp]) -> Moments | None:
    """Of the rows that are plausible given the core, then given those, and so on until none joins."""
    kept, share = moments_of([rows[core]]), len(core) / len(rows)
    for step in range(_MOST_STEPS):
        if kept.gaussian.rank < kept.dim:
            return None
        before, kept, share = kept, _plausible_moments([rows], kept, share), _KEPT_LEVEL
        if step and kept.count <= before.count:
            break
    return kept if kept.gaussian.rank == kept.dim else None


def _plausible_moments(blocks: Blocks, kept: Moments, share: float = _KEPT_LEVEL) -> Moments:
    """Of the rows within the prediction region of `kept`, which is the central `share` of a Gaussian.

    The χ² radius would be too small: in a small sample, a fit is far from the rows that it has not seen.
    """
    gaussian = _consistent(kept, share)
    radius = region_radii(kept.count, kept.dim, _KEPT_LEVEL)[2]
    total = moments_of([])
    for chunk in chunks(blocks):
        total = total.plus(moments_of([chunk[gaussian.mahalanobis(chunk) <= radius]]))
    return total


def _consistent(kept: Moments, share: float) -> Gaussian:
    """The Gaussian whose central `share` has these moments."""
    shrinkage = probability_within(radius_holding(share, kept.dim), kept.dim + 2) / share
    return estimated_gaussian(kept.mean, kept.covariance(ddof=1) / shrinkage)
