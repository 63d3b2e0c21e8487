"""Mardia's tests and the Q–Q plot, against their definitions and published figures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from references import entries, rows_of
from scipy import stats

from gaussviz.maths import normality
from gaussviz.maths.normality import mardia, qq_points


def normal(count, dim, seed=0):
    return np.random.default_rng(seed).standard_normal((count, dim))


@entries("mardia")
def test_published_statistics(entry):
    result = mardia([rows_of(entry["input"])])
    assert result.rows_used == 50
    for name, expected in entry["expected"].items():
        assert getattr(result, name) == pytest.approx(expected, abs=entry["tolerance"]), name


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_the_sums_over_pairs_of_rows_in_any_units(seed, dim):
    rows = np.exp(normal(20, dim, seed))
    centred = rows - rows.mean(axis=0)
    pairs = centred @ np.linalg.solve(centred.T @ centred / 20, centred.T)
    result = mardia(np.split((rows + 1000) * np.logspace(-9, 9, dim), [3, 11]))
    assert result.b1 == pytest.approx(np.mean(pairs**3))
    assert result.b2 == pytest.approx(np.mean(pairs.diagonal() ** 2))


def test_one_long_column_gives_the_usual_skewness_and_kurtosis():
    rows = normal(300_000, 1) ** 2
    result = mardia([rows])
    assert (result.rows_used, result.skewness_p, result.kurtosis_p) == (300_000, 0, 0)
    assert result.b1 == pytest.approx(stats.skew(rows[:, 0]) ** 2)
    assert result.b2 == pytest.approx(stats.kurtosis(rows[:, 0], fisher=False))


def test_the_adjusted_kurtosis_test_keeps_its_level_in_many_dimensions():
    results = [mardia([normal(60, 20, seed)]) for seed in range(300)]
    assert np.mean([result.kurtosis_p < 0.05 for result in results]) > 0.3
    assert 0.02 < np.mean([result.adjusted_kurtosis_p < 0.05 for result in results]) < 0.08


def test_too_much_work_uses_a_seeded_subsample(monkeypatch):
    monkeypatch.setattr(normality, "_MOST_WORK", 800)
    assert mardia([normal(500, 2)]).rows_used == 100
    assert mardia([normal(500, 2)]) == mardia(np.split(normal(500, 2), [200]))


@pytest.mark.parametrize("blocks", [[], [normal(3, 1)], [normal(4, 3)], [normal(50, 1) * [1, 2]]])
def test_there_is_no_test_without_a_volume(blocks):
    assert mardia(blocks) is None


def test_qq_points_by_hand():
    theoretical, observed, indices = qq_points(np.array([5.0, 1.0]), 2)
    assert_allclose(theoretical, -2 * np.log([0.75, 0.25]))
    assert (observed.tolist(), indices.tolist()) == ([1, 5], [1, 0])
    assert [len(part) for part in qq_points(np.array([]), 3)] == [0, 0, 0]


@pytest.mark.parametrize("count", [401, 100_000])
def test_thinning_keeps_both_ends_and_the_whole_upper_tail(count):
    squared = (normal(count, 3) ** 2).sum(axis=1)
    theoretical, observed, indices = qq_points(squared, 3)
    assert 200 < len(observed) <= 400
    assert_array_equal(observed, squared[indices])
    assert_array_equal(observed[-100:], np.sort(squared)[-100:])
    assert observed[0] == squared.min()
    assert_allclose(theoretical, stats.chi2.ppf((stats.rankdata(squared)[indices] - 0.5) / count, 3))
