"""Mixtures and EM, against hand calculation, published figures and scikit-learn."""

import math
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from references import entries, rows_of
from sklearn.mixture import GaussianMixture

from gaussviz import Gaussian, SingularCovariance, fit, fit_mixture
from gaussviz.maths.em import run_em
from gaussviz.maths.mixture import Mixture, mixture_log_likelihood
from gaussviz.maths.mixture_fitting import best_mixture, kmeans_start
from gaussviz.maths.moments import moments_of

COLLAPSING = np.array([[0, 0]] * 4 + [[4, 4], [6, 4], [4, 6], [6, 6]], dtype=float)
STRUCTURES = {"full": "full", "diagonal": "diag", "isotropic": "spherical"}  # and scikit-learn's names


def two_clusters(size=200, seed=0, gap=4):
    rows = np.random.default_rng(seed).standard_normal((size, 2)) @ [[1, 0.5], [0, 1]]
    rows[: size // 4] += [gap, 0]
    rows.flags.writeable = False
    return rows


def circles(*means):
    return Mixture((1,) * len(means), tuple(Gaussian(mean, np.eye(2)) for mean in means))


def means_of(mixture):
    return np.array([gaussian.mean for gaussian in mixture.gaussians])


def covs_of(mixture):
    return np.array([gaussian.cov for gaussian in mixture.gaussians])


def steps(rows, start, structure="full"):
    return run_em([rows], start, moments_of([rows]), structure)


def test_density_and_responsibilities_by_hand():
    mixture = Mixture((1, 3), circles([0, 0], [2, 0]).gaussians)
    assert mixture.weights == (0.25, 0.75)
    assert mixture.pdf([0, 0]) == pytest.approx((0.25 + 0.75 * math.exp(-2)) / (2 * math.pi))
    assert_allclose(mixture.responsibilities(np.ones((4, 3, 2))), np.tile([0.25, 0.75], (4, 3, 1)))
    assert mixture.marginal([1]).pdf([0]) == pytest.approx(1 / math.sqrt(2 * math.pi))
    assert {mixture} == {Mixture(mixture.weights, mixture.gaussians)}


def test_far_points_do_not_underflow():
    mixture = circles([0, 0], [60, 60])
    assert mixture.logpdf([30, 30]) == pytest.approx(-901.8378771)
    assert_allclose(mixture.responsibilities([[30, 30], [-1e4, 0]]), [[0.5, 0.5], [1, 0]], atol=1e-200)
    assert mixture.logpdf([np.inf, 0]) == -np.inf


def test_a_singular_component_has_no_density_unless_it_has_no_weight():
    gaussians = Gaussian([0, 0], np.eye(2)), Gaussian([0, 0], np.ones((2, 2)))
    assert Mixture((1, 0), gaussians).responsibilities([1, 1]).tolist() == [1, 0]
    assert mixture_log_likelihood([COLLAPSING], Mixture((1, 1), gaussians)) is None
    with pytest.raises(SingularCovariance):
        Mixture((1, 1), gaussians).pdf([0, 0])


@pytest.mark.parametrize("weights", [(1,), (0, 0), (2, -1), (1, np.nan), (1, np.inf)])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="eight"):
        Mixture(weights, circles([0, 0], [1, 1]).gaussians)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("structure", STRUCTURES)
def test_a_step_equals_scikit_learns(structure):
    rows, start = two_clusters(30_000) * [1, 3], circles([0, 1], [3, 0])
    ones = {"full": [np.eye(2)] * 2, "diagonal": np.ones((2, 2)), "isotropic": np.ones(2)}[structure]
    theirs = GaussianMixture(2, covariance_type=STRUCTURES[structure], reg_covar=0, max_iter=1)
    theirs.set_params(weights_init=start.weights, means_init=means_of(start), precisions_init=ones).fit(rows)
    blocks = np.split(rows, [3, 20_000])
    step = next(run_em(blocks, start, moments_of(blocks), structure))
    assert step.log_likelihood == pytest.approx(len(rows) * theirs.lower_bound_, rel=1e-12)
    assert_allclose(step.mixture.logpdf(rows), theirs.score_samples(rows), rtol=1e-10)
    assert_allclose(step.mixture.responsibilities(rows), theirs.predict_proba(rows), atol=1e-10)
    best = best_mixture([rows[::100]], 2, structure=structure)
    assert best.parameters == theirs._n_parameters()


@given(st.integers(0, 10**6), st.integers(1, 5), st.sampled_from(list(STRUCTURES)))
def test_the_likelihood_never_falls(seed, components, structure):
    rows = two_clusters(24, seed).round()
    run = list(islice(steps(rows, kmeans_start([rows], components, seed), structure), 1, 15))
    assert np.all(np.diff([step.log_likelihood for step in run]) > -1e-5)


@entries("mixture")
@pytest.mark.parametrize("seed", range(3))
def test_published_mixture(entry, seed):
    m = fit_mixture(rows_of(entry["input"]), entry["input"]["components"], seed)
    results = {
        "log_likelihood": m.log_likelihood,
        "weights": m.weights,
        "means": means_of(m),
        "covs": covs_of(m),
    }
    assert (m.converged, m.collapsed, m.notes) == (True, (), ())
    for name, expected in entry["expected"].items():
        assert_allclose(results[name], expected, rtol=0, atol=entry["tolerance"], err_msg=name)


def test_one_component_is_the_ordinary_fit():
    m, f = fit_mixture(two_clusters(), 1), fit(two_clusters())
    assert_allclose(m.gaussians[0].cov, f.gaussian.cov)
    assert m.bic == pytest.approx(f.bic)


def test_bic_finds_two_clusters_also_through_a_subsample():
    rows = two_clusters(6000, gap=6)
    fits = [fit_mixture(rows, components) for components in (1, 2, 3)]
    assert fits[1].bic < min(fits[0].bic, fits[2].bic)
    assert fits[1].weights == pytest.approx((0.75, 0.25), abs=0.005)


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(-12, 12), st.integers(-12, 12))
def test_results_do_not_depend_on_units(seed, first, second):
    rows, units = two_clusters(80, seed).round(1), 10.0 ** np.array([first, second])
    plain, scaled = fit_mixture(rows, 2, seed), fit_mixture((rows + 1e4) * units, 2, seed)
    assert_allclose(means_of(scaled) / units - 1e4, means_of(plain), atol=1e-4)
    assert scaled.log_likelihood + 80 * np.log(units).sum() == pytest.approx(plain.log_likelihood)


def test_timestamps_keep_their_variance():
    rows = 1_700_000_000 + np.array([[0.0], [1], [2], [3], [4], [100], [101], [102], [103], [104]])
    assert_allclose(covs_of(best_mixture([rows], 2, structure="diagonal")), 2, rtol=1e-9)


@pytest.mark.parametrize("unit", [1, 1e-4])
def test_a_collapse_is_reported_in_any_units(unit):
    m = fit_mixture(COLLAPSING * unit)
    assert m.weights == pytest.approx((0.5, 0.5))
    assert_allclose(means_of(m) / unit, [[0, 0], [5, 5]], atol=1e-9)
    assert_allclose(m.gaussians[1].cov / unit**2, np.eye(2), atol=1e-9)
    assert (m.collapsed, m.log_likelihood, m.bic) == ((0,), None, None)
    assert "Component 1 collapsed" in m.notes[0]
    assert "collapsed=(0,)" in repr(m)


@given(st.integers(0, 10**6), st.integers(1, 7), st.integers(1, 3), st.integers(1, 4))
def test_any_small_table_of_ties_is_fitted(seed, size, dim, components):
    m = fit_mixture(np.random.default_rng(seed).integers(0, 3, (size, dim)), min(size, components), seed)
    assert m.mixture.has_density
    assert (m.log_likelihood is None) == bool(m.collapsed)


def test_a_constant_column_is_named_as_the_cause():
    assert "Column 3 is constant" in fit_mixture(np.c_[two_clusters(), np.full(200, 0.1)]).notes[0]


def test_a_singular_start_reaches_the_best_fit():
    rows = two_clusters()
    start = Mixture((1, 1), (Gaussian([0, 0], np.eye(2)), Gaussian([4, 0], np.ones((2, 2)))))
    *_, last = steps(rows, start)
    assert (last.converged, last.collapsed) == (True, ())
    assert last.log_likelihood == pytest.approx(fit_mixture(rows).log_likelihood)


@pytest.mark.parametrize("far", [1e3, 1e100])
def test_a_component_that_no_point_reaches_stays_put_and_is_reported(far):
    rows = two_clusters()
    *_, last = steps(rows, circles([far, 0], [3 * far, 0]))
    assert (last.mixture.weights, last.collapsed) == ((1, 0), (1,))
    assert_allclose(means_of(last.mixture), [rows.mean(axis=0), [3 * far, 0]], atol=1e-12)


def test_cancelling_returns_at_once_without_a_figure():
    calls = count()
    m = best_mixture([two_clusters()], 3, cancelled=lambda: next(calls) >= 2)
    assert (m.converged, m.log_likelihood) == (False, None)
    assert next(calls) < 12


@pytest.mark.parametrize("components", [0, 9, 1.5, "2"])
def test_a_bad_number_of_components_is_refused(components):
    with pytest.raises(ValueError, match="from 1 to the number of rows, 8"):
        fit_mixture(COLLAPSING, components)
