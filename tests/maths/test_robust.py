"""The reweighted MCD: it finds outliers that hide, and invents few."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from references import entries, rows_of
from scipy.stats import chi2
from sklearn.covariance import MinCovDet

from gaussviz import fit
from gaussviz.maths.robust import robust_fit


def normal(count, dim, seed=0):
    return np.random.default_rng(seed).standard_normal((count, dim))


def flags(gaussian, rows):
    return gaussian.mahalanobis(rows) ** 2 > chi2.ppf(0.975, gaussian.dim)


@pytest.mark.parametrize("spread", [0, 0.1, 1])
def test_15_of_100_points_are_unmasked(spread):
    rows = normal(100, 2)
    rows[:15] = 20 + spread * rows[:15]
    assert flags(fit(rows).gaussian, rows)[:15].mean() < 0.5
    flagged = flags(robust_fit([rows]), rows)
    assert flagged[:15].all()
    assert flagged[15:].sum() <= 5


@pytest.mark.parametrize(
    ("count", "dim", "bad", "shift"), [(100, 2, 40, 10), (100, 2, 15, 1e12), (30, 1, 6, 20), (500, 40, 75, 5)]
)
def test_outliers_do_not_move_the_fit(count, dim, bad, shift):
    rows = normal(count, dim)
    rows[:bad] += shift
    gaussian = robust_fit([rows])
    assert flags(gaussian, rows)[:bad].all()
    assert_allclose(gaussian.mean, rows[bad:].mean(axis=0), atol=0.2)


@pytest.mark.parametrize(("count", "dim", "repeats"), [(20, 2, 100), (100, 2, 30), (100, 10, 15)])
def test_clean_data_get_about_the_nominal_share_of_flags(count, dim, repeats):
    tables = [normal(count, dim, seed) for seed in range(repeats)]
    assert 0.01 < np.mean([flags(robust_fit([rows]), rows) for rows in tables]) < 0.04


def test_a_large_table_in_blocks_is_consistent():
    rows = normal(200_000, 2)
    rows[:20_000] += 20
    rows.flags.writeable = False
    gaussian = robust_fit(np.split(rows, [7, 90_000]))
    assert_allclose(gaussian.cov, np.eye(2), atol=0.015)
    assert gaussian == robust_fit(np.split(rows, [7, 90_000]))


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_it_is_affine_equivariant(seed):
    rows, matrix = normal(60, 3, seed), normal(3, 3, seed + 1) * [1e-6, 1, 1e6]
    rows[:9] += 6
    moved = (rows + 100) @ matrix
    assert_allclose(robust_fit([moved]).mahalanobis(moved), robust_fit([rows]).mahalanobis(rows), rtol=1e-5)


def test_it_is_close_to_scikit_learn():
    rows = normal(1000, 2) @ [[2, 1], [0, 1]]
    rows[:100] += [-15, 15]
    ours, theirs = robust_fit([rows]), MinCovDet(random_state=0).fit(rows)
    assert_allclose(ours.mean, theirs.location_, atol=0.1)
    assert_allclose(ours.cov, theirs.covariance_, rtol=0.15)


@entries("mardia")
def test_rounded_measurements_still_have_a_fit(entry):
    assert robust_fit([rows_of(entry["input"])]).rank == 4  # 29 of the 50 petals are 0.2 cm wide


@pytest.mark.parametrize(
    "rows",
    [
        normal(0, 2),
        normal(5, 2),
        np.c_[normal(50, 1), np.full(50, 0.1)],
        normal(50, 1) * [1, 3],
        np.r_[np.ones((45, 2)), normal(5, 2)],
        np.r_[normal(45, 1) * [1, 3], normal(5, 2)],
    ],
    ids=["no rows", "few rows", "constant", "duplicate", "ties", "mostly a line"],
)
def test_there_is_no_fit_without_a_volume(rows):
    assert robust_fit([rows]) is None


@given(st.integers(0, 10**6), st.integers(4, 30), st.integers(1, 4))
def test_ties_give_a_full_rank_or_nothing(seed, count, dim):
    gaussian = robust_fit([normal(count, dim, seed).round() * 0.1])
    assert gaussian is None or gaussian.eigenvalues[-1] > 1e-7
