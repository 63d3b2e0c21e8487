import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from gaussviz import Gaussian
from gaussviz.maths.blocks import Partition, entry_range
from gaussviz.maths.fitting import divergence
from gaussviz.maths.mixture import Mixture
from gaussviz.maths.probability import radius_density
from gaussviz.maths.rounding import rounded_inwards

SEEDS, DIMS = st.integers(0, 10**6), st.integers(3, 8)


def random_cov(seed, dim):
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(dim, dim + 2)) * 10.0 ** rng.integers(-4, 5, (dim, 1))
    return root @ root.T


def is_valid(matrix):
    scale = np.sqrt(np.abs(matrix.diagonal()))
    return np.linalg.eigvalsh(matrix / np.outer(scale, scale))[0] >= 0


@given(SEEDS, DIMS, st.data())
def test_an_entry_is_valid_just_within_its_range_and_invalid_just_beyond(seed, dim, data):
    cov, (row, column) = random_cov(seed, dim), data.draw(st.tuples(*[st.integers(0, dim - 1)] * 2))
    low, high = entry_range(cov, row, column)
    nudge = 1e-6 * math.sqrt(cov[row, row] * cov[column, column])
    for end, inwards in ((low, nudge), (high, -nudge))[: 1 + (row != column)]:
        for value, valid in ((end + inwards, True), (end - inwards, False)):
            cov[row, column] = cov[column, row] = value
            assert is_valid(cov) == valid


def test_ranges_by_hand():
    impossible = np.array([[1, 0.8, 0.6], [0.8, 1, -0.5], [0.6, -0.5, 1]])
    assert entry_range(impossible, 1, 2) == pytest.approx((0, 0.96))
    assert entry_range(np.array([[4.0, 2, 0], [2, 5, 0], [0, 0, 1]]), 1, 1) == (1, math.inf)
    assert entry_range(np.diag([1.0, 0, 1]), 0, 1) == (0, 0)
    assert entry_range(np.array([[1.0, 2, 0], [2, 1, 0], [0, 0, 1]]), 0, 2) is None
    assert entry_range(np.array([[1.0, 2, 0], [2, 1, 0], [0, 0, 1]]), 2, 2) is None


@given(SEEDS, DIMS, st.data())
def test_both_routes_and_the_block_inverse_agree_with_mpmath(seed, dim, data):
    cov, mean = random_cov(seed, dim), np.arange(dim, dtype=float)
    b = tuple(sorted(data.draw(st.sets(st.integers(0, dim - 1), min_size=1, max_size=dim - 1))))
    stds = np.sqrt(cov.diagonal())
    split = Partition(Gaussian(mean, cov), b, tuple((mean + stds)[list(b)]))
    with mpmath.workdps(50):
        precision = np.array((mpmath.matrix(cov.tolist()) ** -1).tolist())
        own, across, last = split.blocks(precision)
        inverse = np.array((mpmath.matrix(own.tolist()) ** -1).tolist())
        shift = (-inverse @ across @ split.surprise).astype(float)
    a_stds, b_stds = stds[list(split.a)], stds[list(b)]
    for found_mean, found_cov in (split.from_precision(), (split.conditional.mean, split.conditional.cov)):
        assert_allclose((found_mean - mean[list(split.a)]) / a_stds, shift / a_stds, atol=1e-7)
        assert_allclose(
            *(each / np.outer(a_stds, a_stds) for each in (found_cov, inverse.astype(float))), atol=1e-9
        )
    units = np.outer(a_stds, a_stds), np.outer(a_stds, b_stds), np.outer(b_stds, b_stds)
    for found, expected, unit in zip(split.block_inverse(), (own, across, last), units, strict=True):
        assert_allclose(found * unit, expected.astype(float) * unit, rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("dim", [1, 2, 13, 100])
def test_the_density_of_r(dim):
    radii = np.linspace(0.1, 12, 30)
    assert_allclose(radius_density(radii, dim), stats.chi.pdf(radii, dim), rtol=1e-10)


def test_divergence_by_hand():
    truth, model = Gaussian([0, 0], [[1, 0.6], [0.6, 1]]), Gaussian([0, 0], np.eye(2))
    assert divergence(truth, model) == pytest.approx(-math.log(0.8))
    assert divergence(truth, truth) == 0


def test_a_mixtures_own_moments():
    overall = Mixture((1, 3), (Gaussian([0, 0], np.eye(2)), Gaussian([4, 8], 2 * np.eye(2)))).overall
    assert_allclose(overall.mean, [3, 6])
    assert_allclose(overall.cov, [[4.75, 6], [6, 13.75]])


def test_the_ends_of_a_range_are_rounded_to_values_within_it():
    assert [rounded_inwards(each, 1) for each in (-2.62499, 0.12341, 0.96)] == [-2.624, 0.1235, 0.96]
    assert [rounded_inwards(each, -1) for each in (2.14499, -0.12341, 0.96)] == [2.144, -0.1235, 0.96]
