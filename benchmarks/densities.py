"""How many times as fast `Gaussian.logpdf` is as SciPy's `multivariate_normal(...).logpdf`."""

import statistics
import time
from collections.abc import Callable

import numpy as np
from scipy.stats import multivariate_normal

from gaussviz import Gaussian

GOAL = 2.0
# A million points in 100 dimensions would take 800 MB, and SciPy copies them three times.
_POINT_COUNTS = {2: (1, 1_000, 1_000_000), 10: (1, 1_000, 1_000_000), 100: (1, 1_000, 100_000)}
_SECONDS_PER_BURST = 0.2
_FEWEST_CALLS = 3


def report() -> None:
    print(f"Log density: SciPy's time over GaussViz's (goal: {GOAL:g} or more)")
    print(f"{'dim':>4} {'points':>10} {'logpdf alone':>14} {'with construction':>19}")
    for dim, counts in _POINT_COUNTS.items():
        for count in counts:
            alone, with_construction = _ratios(dim, count)
            print(f"{dim:>4} {count:>10,} {alone:>14.1f} {with_construction:>19.1f}")


def _ratios(dim: int, count: int) -> tuple[float, float]:
    rng = np.random.default_rng(0)
    factor = rng.standard_normal((dim, 2 * dim))
    mean, cov = rng.standard_normal(dim), factor @ factor.T / (2 * dim)
    points = rng.standard_normal((count, dim))
    ours, theirs = Gaussian(mean, cov), multivariate_normal(mean, cov)
    np.testing.assert_allclose(ours.logpdf(points[:1000]), theirs.logpdf(points[:1000]), rtol=1e-10)
    return (
        time_ratio(lambda: theirs.logpdf(points), lambda: ours.logpdf(points)),
        time_ratio(
            lambda: multivariate_normal(mean, cov).logpdf(points), lambda: Gaussian(mean, cov).logpdf(points)
        ),
    )


def time_ratio(theirs: Callable[[], object], ours: Callable[[], object], rounds: int = 7) -> float:
    return statistics.median(_best_time(theirs) / _best_time(ours) for _round in range(rounds))


def _best_time(call: Callable[[], object]) -> float:
    """In one burst: taking turns would set NumPy's and SciPy's BLAS threads against each other."""
    times: list[float] = []
    deadline = time.perf_counter() + _SECONDS_PER_BURST
    while len(times) < _FEWEST_CALLS or time.perf_counter() < deadline:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


if __name__ == "__main__":
    report()
