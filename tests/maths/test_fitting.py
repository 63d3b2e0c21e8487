"""Moments and single Gaussians, against exact arithmetic, published figures and scikit-learn."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from references import entries, rows_of
from scipy import stats
from sklearn.decomposition import FactorAnalysis

from gaussviz import Gaussian, fit
from gaussviz.maths.fitting import STRUCTURES, factor_range, fit_moments, region_radii, structures_for
from gaussviz.maths.moments import Moments, chunks, log_likelihood, moments_of, squared_distances, take

FIVE = np.array([[4, 8], [5, 7], [6, 6], [7, 5], [8, 8]], dtype=float)
seeds = st.integers(0, 10**6)


def correlated(count, dim, seed=0):
    rng = np.random.default_rng(seed)
    return rng.standard_normal((count, 2)) @ rng.standard_normal((2, dim)) + rng.standard_normal((count, dim))


def exact_scatter(rows):
    cells = np.vectorize(Fraction)(rows)
    centred = cells - cells.sum(axis=0) / len(rows)
    return (centred.T @ centred).astype(float)


def notes(*arguments):
    return " ".join(fit(*arguments).notes)


@given(seeds, st.lists(st.integers(0, 12), max_size=5), st.sampled_from([0, 1.7e9, -1e13]))
def test_moments_are_exact_however_the_rows_are_cut_and_shifted(seed, cuts, offset):
    rows = correlated(12, 3, seed) + offset
    blocks = np.split(rows, sorted(cuts))
    joined = moments_of([])
    for block in blocks:
        joined = joined.plus(moments_of([block]))
    for moments in moments_of(blocks), joined:
        assert moments.count == 12
        assert_allclose(moments.scatter, exact_scatter(rows), rtol=0, atol=1e-12)
    rest = joined.minus(moments_of([rows[:2]]))
    assert_allclose(rest.scatter, exact_scatter(rows[2:]), rtol=0, atol=1e-11)
    assert_allclose(rest.marginal([2, 0]).scatter, exact_scatter(rows[2:, [2, 0]]), rtol=0, atol=1e-11)


def test_many_read_only_blocks_keep_their_order():
    rows = correlated(90_000, 3)
    rows.flags.writeable = False
    blocks = np.split(rows, [0, 1, 1, 5, *range(10, 3000, 7), 70_000])
    pieces = list(chunks(blocks))
    assert_array_equal(np.concatenate(pieces), rows)
    assert 2 < len(pieces) < 10
    assert_array_equal(take(blocks, [89_999, 0, 5, 4, 5]), rows[[89_999, 0, 5, 4, 5]])
    assert_allclose(moments_of(blocks).covariance(), np.cov(rows.T, ddof=0), rtol=1e-12)
    assert_allclose(squared_distances(Gaussian([0, 0, 0], 4 * np.eye(3)), blocks), (rows**2).sum(axis=1) / 4)
    with pytest.raises(IndexError):
        take(blocks, [90_000])


def test_no_rows():
    none = moments_of([FIVE[:0]])
    assert (none.count, none.dim) == (0, 2)
    assert moments_of([FIVE]).minus(moments_of([FIVE])).count == 0
    assert squared_distances(Gaussian([0, 0], np.eye(2)), []).shape == (0,)


@pytest.mark.parametrize(
    "rows",
    [
        [[1e9, 1e9], *FIVE],
        [[3, 7], [1, 0.1], [2, 0.1], [4, 0.1]],
        [[0.3, 0.1], [0.1, 0.3], [0.2, 0.6], [0.7, 2.1]],
    ],
    ids=["far outlier", "leaves a constant", "leaves a line"],
)
def test_minus_gives_up_rather_than_return_noise(rows):
    rows = np.array(rows, dtype=float)
    assert moments_of([rows]).minus(moments_of([rows[:1]])) is None


def test_log_likelihood_of_any_gaussian_needs_no_points():
    rows, gaussian = correlated(40, 2), Gaussian([1, -2], [[5, 2], [2, 2]])
    expected = stats.multivariate_normal(gaussian.mean, gaussian.cov).logpdf(rows).sum()
    assert log_likelihood(gaussian, moments_of([rows])) == pytest.approx(expected, rel=1e-13)
    assert log_likelihood(Gaussian([0, 0], [[1, 2], [2, 4]]), moments_of([rows])) is None
    assert log_likelihood(Gaussian([1e200, 0], np.eye(2)), moments_of([rows])) == -math.inf


@entries("fit", "ppca")
def test_published_fit(entry):
    given = entry["input"]
    rows, ddof = rows_of(given), int(given["divisor"] == "n-1")
    f = fit(rows, "ppca", given["components"]) if "components" in given else fit(rows, ddof=ddof)
    scale = np.sqrt(f.gaussian.cov.diagonal())
    results = {"n": f.count, "mean": f.gaussian.mean, "cov": f.gaussian.cov} | vars(f)
    results["correlation"] = f.gaussian.cov / np.outer(scale, scale)
    for name, expected in entry["expected"].items():
        assert_allclose(results[name], expected, rtol=0, atol=entry["tolerance"], err_msg=name)


@entries("factor_analysis")
def test_published_uniquenesses(entry):
    count, correlation = entry["input"]["n"], np.array(entry["input"]["correlation"])
    f = fit_moments(Moments(count, np.zeros(8), count * correlation), "factor", entry["input"]["factors"])
    assert_allclose(f.uniquenesses, entry["expected"]["uniquenesses"], rtol=0, atol=entry["tolerance"])
    assert f.notes == ()


@pytest.mark.parametrize(
    ("structure", "cov", "parameters", "determinant"),
    [
        ("full", [[2, -0.4], [-0.4, 1.36]], 5, 2.56),
        ("diagonal", [[2, 0], [0, 1.36]], 4, 2.72),
        ("isotropic", [[1.68, 0], [0, 1.68]], 3, 1.68**2),
    ],
)
def test_five_points_by_hand(structure, cov, parameters, determinant):
    f = fit(FIVE.tolist(), structure)
    expected = -5 * (math.log(2 * math.pi) + math.log(determinant) / 2 + 1)
    assert_allclose(f.gaussian.cov, cov, rtol=1e-14)
    assert (f.parameters, f.notes) == (parameters, ())
    assert f.log_likelihood == pytest.approx(expected)
    assert f.bic == pytest.approx(parameters * math.log(5) - 2 * expected)
    assert_allclose(fit(FIVE, structure, ddof=1).gaussian.cov, np.multiply(cov, 5 / 4), rtol=1e-14)


def test_only_what_the_dimension_identifies_is_offered():
    assert structures_for(2) == ("full", "diagonal", "isotropic")
    assert structures_for(3) == STRUCTURES
    assert [len(factor_range("factor", dim)) for dim in range(1, 11)] == [0, 0, 1, 1, 2, 3, 3, 4, 5, 6]
    assert [len(factor_range("ppca", dim)) for dim in range(1, 6)] == [0, 0, 1, 2, 3]
    assert [fit(correlated(30, 6), each, 2).parameters for each in ("ppca", "factor")] == [18, 23]


@given(seeds)
def test_a_freer_structure_never_fits_worse(seed):
    rows = correlated(25, 4, seed)
    of = {structure: fit(rows, structure).log_likelihood for structure in STRUCTURES}
    assert of["isotropic"] <= min(of["diagonal"], of["ppca"])
    assert max(of["diagonal"], of["ppca"]) <= of["factor"] <= of["full"]


def test_factor_analysis_agrees_with_scikit_learn_and_ignores_units():
    rows, units = correlated(400, 12), np.logspace(-8, 8, 12)
    theirs = FactorAnalysis(2, svd_method="lapack", tol=1e-10).fit(rows)
    ours, scaled = fit(rows, "factor", 2), fit(rows * units, "factor", 2)
    assert_allclose(ours.gaussian.cov, theirs.get_covariance(), atol=1e-4)
    assert ours.log_likelihood == pytest.approx(400 * theirs.score(rows), abs=1e-6)
    assert_allclose(scaled.gaussian.cov / np.outer(units, units), ours.gaussian.cov, atol=1e-6)


def test_a_heywood_case_is_reported():
    # The first loading would have to be √(0.8 · 0.7 / 0.4) > 1. At 1, the others are 0.8 and 0.7.
    scatter = 100 * np.array([[1, 0.8, 0.7], [0.8, 1, 0.4], [0.7, 0.4, 1]])
    f = fit_moments(Moments(100, np.zeros(3), scatter), "factor", 1, names=["a", "b", "c"])
    assert f.uniquenesses[0] == 0
    assert_allclose(f.uniquenesses[1:], [0.36, 0.51], atol=1e-5)
    assert "column “a” reached 0" in f.notes[0]
    assert f.log_likelihood == pytest.approx(
        -50 * (3 * math.log(2 * math.pi * math.e) + math.log(0.36 * 0.51))
    )


def test_factor_analysis_of_duplicates_has_no_likelihood():
    assert fit(correlated(50, 5)[:, [0, 1, 2, 3, 4, 0]], "factor", 2).log_likelihood is None


def test_timestamps():
    f = fit(1_700_000_000 + np.arange(5))
    assert (f.gaussian.mean.tolist(), f.gaussian.cov.tolist()) == ([1_700_000_002], [[2]])


def test_too_few_rows():
    f = fit([[1, 2, 4], [2, 1, 0], [4, 5, 3]])
    assert (f.gaussian.rank, f.log_likelihood, f.bic) == (2, None, None)
    assert "needs 4 or more" in f.notes[0]
    assert "no log-likelihood" in f.notes[1]
    assert fit([[1, 2]], ddof=1).gaussian.rank == 0


def test_constant_duplicate_and_dependent_columns_are_named():
    assert "Columns 1, 2 are constant" in notes([[5, 0.1, 1], [5, 0.1, 2], [5, 0.1, 4]])
    a, b, c = correlated(30, 3).T
    assert "Columns 1, 3 are duplicates" in notes(np.c_[a, b, 32 - 1.8 * a])
    assert "Columns 1, 2, 4 are linearly dependent" in notes(np.c_[a, b, c, a + b])
    assert "Column “k” is constant" in notes(pd.DataFrame({"a": a, "k": 0.1}))


def test_a_million_rows_keep_a_constant_and_a_duplicate_exact():
    a = correlated(1_000_000, 1)[:, 0]
    f = fit(np.c_[a, 0.3 * a + 1, np.full_like(a, 0.1)])
    assert (f.gaussian.rank, f.gaussian.mean[2], f.gaussian.cov[2, 2]) == (1, 0.1, 0)


@given(seeds, st.integers(1, 8), st.integers(3, 6), st.sampled_from(STRUCTURES))
def test_any_small_table_of_ties_is_fitted(seed, count, dim, structure):
    rng = np.random.default_rng(seed)
    ties = rng.integers(0, 2, (count, dim))
    f = fit(ties * 10.0 ** rng.integers(-3, 4, dim) + 0.1, structure)
    assert (f.log_likelihood is None) == any("no log-likelihood" in note for note in f.notes)
    assert structure != "full" or f.gaussian.rank == np.linalg.matrix_rank(ties - ties[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [3, np.nan], [5, 6]],), "Row 2 of column 2 is missing.*1 of 3"),
        (([[np.inf, 2]],), "Row 1 of column 1 is infinite"),
        (([1, None, 3],), "Row 2 of column 1 is missing"),
        ((np.ma.masked_equal([1, 2, 9], 9),), "Row 3 of column 1 is missing"),
        ((pd.DataFrame({"a": [1.0, 2], "b": pd.array([1, None], dtype="Int64")}),), "“b” is missing"),
        ((pd.DataFrame({"a": [1, 2], "species": ["x", "y"]}),), "“species” holds something other"),
        (([[1, 2], [3]],), "same number of values"),
        (([1j, 2],), "real numbers"),
        (([],), "no rows"),
        ((np.zeros((2, 2, 2)),), "shape"),
        (([1e200, -1e200],), "overflow"),
        ((FIVE, "round"), "structure must be"),
        ((FIVE, "ppca"), "at least 3 columns"),
        ((FIVE, "full", 1), "have factors"),
        ((FIVE, "full", None, 2), "ddof"),
        ((correlated(9, 5), "factor", 3), "from 1 to 2"),
        ((correlated(9, 5), "ppca", 1.5), "whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit(*arguments)


def test_the_repr_shows_the_figures():
    assert "count=5,\n    parameters=5,\n    log_likelihood=-16.539" in repr(fit(FIVE))


def test_the_three_regions():
    assert region_radii(25, 2, 0.95) == pytest.approx((2.447746831, 0.5344844667, 2.725346726), abs=1e-9)
    assert np.isnan(region_radii(2, 2, 0.95)).tolist() == [False, True, True]
    assert region_radii(9, 1, 0.95)[1] == pytest.approx(2.306004135 / 3)  # Student's t


@given(st.integers(1, 100), st.integers(1, 10**6), st.floats(0.01, 0.9999))
def test_the_regions_follow_the_f_distribution(dim, spare, level):
    count = dim + spare
    t_squared = dim * (count - 1) / spare * stats.f.ppf(level, dim, spare)
    expected = [stats.chi2.ppf(level, dim), t_squared / count, t_squared * (count + 1) / count]
    assert_allclose(np.square(region_radii(count, dim, level)), expected, rtol=1e-6)
