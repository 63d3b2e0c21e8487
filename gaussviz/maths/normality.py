"""Whether data look Gaussian: Mardia's tests and the χ² Q–Q plot."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths import lazy_scipy
from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import whitener
from gaussviz.maths.moments import (
    Blocks,
    Moments,
    centred_columns,
    chunks,
    count_of,
    dim_of,
    moments_of,
    subsample,
)
from gaussviz.maths.probability import interval_probability, radius_holding

_MOST_WORK = 2 * 10**10  # n · p³, about a second


@dataclass(frozen=True)
class Mardia:
    b1: float  # skewness: 0 for a Gaussian
    b2: float  # kurtosis: p (p + 2) for a Gaussian
    skewness_statistic: float  # n b₁ / 6, χ² with p (p + 1) (p + 2) / 6 degrees of freedom
    skewness_p: float
    kurtosis_z: float  # (b₂ − p (p + 2)) / √(8 p (p + 2) / n)
    kurtosis_p: float  # two-sided
    rows_used: int
    # From b₂'s exact mean and variance. The textbook's `kurtosis_p` needs n far above p²: with 300
    # rows of 30 Gaussian columns it is below 0.05 one time in five.
    adjusted_kurtosis_p: float


def mardia(blocks: Blocks) -> Mardia | None:
    """With the divisor n. None if Σ is singular, or the rows are so few that b₁ and b₂ cannot vary."""
    dim = dim_of(blocks)
    if count_of(blocks) < max(4, dim + 2):
        return None
    most = max(_MOST_WORK // dim**3, 10 * dim)
    if count_of(blocks) > most:
        blocks = [subsample(blocks, most, np.random.default_rng(0))]
    moments = moments_of(blocks)
    if moments.gaussian.rank < dim:
        return None

    n, freedom, gaussian_b2 = moments.count, math.comb(dim + 2, 3), dim * (dim + 2)
    b1, b2 = _skewness_and_kurtosis(blocks, moments)
    z = (b2 - gaussian_b2) / math.sqrt(8 * gaussian_b2 / n)
    mean_b2 = gaussian_b2 * (n - 1) / (n + 1)
    variance_b2 = 8 * gaussian_b2 * (n - 3) * ((n - dim) ** 2 - 1) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    return Mardia(
        b1=b1,
        b2=b2,
        skewness_statistic=n * b1 / 6,
        skewness_p=float(lazy_scipy.special().chdtrc(freedom, n * b1 / 6)),
        kurtosis_z=z,
        kurtosis_p=_two_sided(z),
        rows_used=n,
        adjusted_kurtosis_p=_two_sided((b2 - mean_b2) / math.sqrt(variance_b2)),
    )


def qq_points(squared_distances: Array, dim: int, most: int = 400) -> tuple[Array, Array, NDArray[np.intp]]:
    """χ² quantiles at (rank − ½) / n, the r² of those ranks, and their places in `squared_distances`.

    All three ascend with r². Of more than `most` points, the furthest are all kept and the rest thinned.
    """
    count = len(squared_distances)
    ranks = np.arange(count) if count <= most else _thinned_ranks(count, most)
    indices = np.argsort(squared_distances)[ranks]
    return radius_holding((ranks + 0.5) / count, dim) ** 2, squared_distances[indices], indices


def _thinned_ranks(count: int, most: int) -> NDArray[np.intp]:
    tail = max(1, most // 4)
    # Even steps in rank alone would leave a gap below the tail, where the quantiles spread out.
    from_top = [np.arange(1, tail + 1), np.geomspace(tail + 1, count, most // 4)]
    from_top.append(np.linspace(count, tail + 1, most - tail - most // 4))
    return np.unique(count - np.concatenate(from_top).round().astype(np.intp))


def _skewness_and_kurtosis(blocks: Blocks, moments: Moments) -> tuple[float, float]:
    """b₁ is defined as a sum over pairs of rows, but equals the sum of the squared third moments."""
    dim, to_white = moments.dim, whitener(moments.gaussian).T
    off_centre = to_white @ np.broadcast_to(moments.mean_remainder, dim)
    third = [np.zeros((dim - i, dim - i)) for i in range(dim)]  # Σ zᵢ zⱼ zₖ for j, k ≥ i
    fourth = 0.0
    for chunk in chunks(blocks):
        white = to_white @ centred_columns(chunk, moments.mean) - off_centre[:, None]
        squared = np.einsum("ij,ij->j", white, white)
        fourth += float(np.square(squared).sum())
        for i, sums in enumerate(third):
            sums += (white[i:] * white[i]) @ white[i:].T
    # Each counts as often as its indices can be arranged.
    total = sum(sums[0, 0] ** 2 + 3 * np.square(sums[:, 1:]).sum() for sums in third)
    return float(total) / moments.count**2, fourth / moments.count


def _two_sided(z: float) -> float:
    return 2 * interval_probability(abs(z), math.inf)
