"""How many times as fast `fit` and EM are as scikit-learn, with equal results."""

import warnings
from itertools import islice

import numpy as np
from densities import time_ratio
from numpy.testing import assert_allclose
from sklearn.covariance import EmpiricalCovariance
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from gaussviz import fit
from gaussviz.maths.em import run_em
from gaussviz.maths.mixture_fitting import kmeans_start
from gaussviz.maths.moments import moments_of

GOAL = "goal: 2 or more, and 1 in 100 dimensions"
_FIT_SHAPES = ((1_000, 2), (1_000_000, 2), (1_000_000, 10), (200_000, 100))
_EM_POINTS, _EM_STEPS = 100_000, 10
_EM_SHAPES = ((2, 3), (2, 8), (10, 3), (10, 8), (100, 3))  # dimensions, components


def report() -> None:
    print(f"\nFit: EmpiricalCovariance's time over GaussViz's ({GOAL})")
    print(f"{'dim':>4} {'points':>10} {'fit':>7} {'mahalanobis':>12}")
    for count, dim in _FIT_SHAPES:
        fitting, distances = _fit_ratios(count, dim)
        print(f"{dim:>4} {count:>10,} {fitting:>7.1f} {distances:>12.1f}")
    print(f"\nEM on {_EM_POINTS:,} points: GaussianMixture's time over GaussViz's ({GOAL})")
    print(f"{'dim':>4} {'components':>10} {'ratio':>7}")
    for dim, components in _EM_SHAPES:
        print(f"{dim:>4} {components:>10} {_em_step_ratio(dim, components):>7.1f}")


def _fit_ratios(count: int, dim: int) -> tuple[float, float]:
    rng = np.random.default_rng(0)
    points = rng.standard_normal((count, dim)) @ rng.standard_normal((dim, dim)) + 10
    ours, theirs = fit(points).gaussian, EmpiricalCovariance().fit(points)
    assert_allclose(ours.mean, theirs.location_, rtol=1e-10)
    assert_allclose(ours.cov, theirs.covariance_, atol=1e-10)
    some = points[: 2_000_000 // dim]
    assert_allclose(ours.mahalanobis(some[:99]) ** 2, theirs.mahalanobis(some[:99]), rtol=1e-6)
    distances = time_ratio(lambda: theirs.mahalanobis(some), lambda: ours.mahalanobis(some))
    return time_ratio(lambda: EmpiricalCovariance().fit(points), lambda: fit(points)), distances


def _em_step_ratio(dim: int, components: int) -> float:
    rng = np.random.default_rng(0)
    centres = rng.standard_normal((components, dim)) * 2 / np.sqrt(dim)  # overlapping, so EM takes a while
    points = rng.standard_normal((_EM_POINTS, dim)) + rng.choice(centres, _EM_POINTS)
    start = kmeans_start([points], components)

    def ours():
        return list(islice(run_em([points], start, moments_of([points])), _EM_STEPS))[-1].mixture

    def theirs():
        model = GaussianMixture(
            components,
            max_iter=_EM_STEPS,
            tol=0,
            reg_covar=0,
            init_params="random_from_data",  # the cheapest; the start below replaces it
            weights_init=start.weights,
            means_init=[gaussian.mean for gaussian in start.gaussians],
            precisions_init=[gaussian.precision for gaussian in start.gaussians],
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return model.fit(points)

    mixture, model = ours(), theirs()
    assert_allclose(mixture.weights, model.weights_, atol=1e-9)
    assert_allclose([gaussian.mean for gaussian in mixture.gaussians], model.means_, atol=1e-9)
    assert_allclose([gaussian.cov for gaussian in mixture.gaussians], model.covariances_, atol=1e-9)
    # scikit-learn ends with one more E step, which is counted as a whole step in its favour.
    return time_ratio(theirs, ours, rounds=3) * _EM_STEPS / (_EM_STEPS + 1)


if __name__ == "__main__":
    report()
