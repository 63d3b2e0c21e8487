"""Known ways in which Gaussian software goes wrong. Expected values have ten significant digits."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gaussviz import Gaussian, InvalidCovariance, SingularCovariance
from gaussviz.files.tables import load_table
from gaussviz.files.writing import FileProblem


def centred(cov):
    return Gaussian(np.zeros(len(cov)), cov)


def assert_digits(actual, expected):
    assert_allclose(actual, expected, rtol=1e-9)


def test_ellipses_do_not_follow_the_68_95_997_rule():
    g = centred([[5, 2], [2, 2]])
    assert_digits(g.probability([1, 2, 3, 1.96]), [0.3934693403, 0.8646647168, 0.9888910035, 0.8535102765])
    assert_digits(centred(np.eye(3)).probability(1), 0.1987480431)


def test_the_radius_is_the_distributions_and_no_confidence_region():
    points = np.random.default_rng(0).standard_normal((25, 2))
    assert_digits(centred(np.cov(points.T)).radius(0.95), 2.447746831)


def test_the_ellipse_has_the_right_size_and_tilt():
    g = centred([[5, 2], [2, 2]])
    semi_axes, (x, y) = np.sqrt(g.eigenvalues), g.eigenvectors[:, 0]
    assert_digits(semi_axes, [2.449489743, 1])
    assert_digits(math.degrees(math.atan2(y, x)), 26.56505118)
    angles = np.linspace(0, 2 * np.pi, 17)
    assert_digits(g.mahalanobis(np.c_[np.cos(angles), np.sin(angles)] * semi_axes @ g.eigenvectors.T), 1)


def test_eigenvectors_are_in_columns():
    axes = np.array([[2, 3, 6], [6, 2, -3], [-3, 6, -2]]).T / 7
    g = centred(axes * [9, 4, 1] @ axes.T)
    assert_digits(g.eigenvalues, [9, 4, 1])
    assert_digits(g.eigenvectors, axes)


def test_arrows_keep_their_sense_when_the_variances_cross():
    before, after = (centred([[a, 1], [1, 2]]).eigenvectors for a in (2.001, 1.999))
    assert_allclose(before, after, atol=1e-3)
    assert_allclose(after[:, 0], math.sqrt(0.5), atol=1e-3)


@pytest.mark.parametrize(
    "path",
    [
        [[[a, 1], [1, 2]] for a in (2.001, 2, 1.999)],
        [[[2, c], [c, 2]] for c in (0.001, 0, -0.001)],
        [[[1, c], [c, 1]] for c in (1 - 1e-6, 1)],
    ],
)
def test_samples_do_not_jump(path):
    assert np.ptp([centred(cov).sample(200) for cov in path], axis=0).max() < 0.01


def test_a_density_can_exceed_one():
    g = centred(np.diag([0.01, 0.04]))
    assert_digits([g.pdf([0, 0]), g.logpdf([0, 0])], [7.957747155, 2.074145939])


@pytest.mark.parametrize(
    ("cov", "cause"),
    [
        ([[2, 0.9], [0.1, 1]], "not symmetric"),
        ([[2e-20, 0.9e-20], [0.1e-20, 1e-20]], "not symmetric"),
        ([[1, 3], [3, 4]], r"ρ = 1\.5,.* −0\.8541:"),
        ([[1e-10, 3e-10], [3e-10, 4e-10]], r"ρ = 1\.5,.* −8\.541e−11:"),
        ([[1, 0.8, 0.6], [0.8, 1, -0.5], [0.6, -0.5, 1]], r"ρ₂₃ must lie in \[0, 0\.96\].* −0\.2753:"),
        ([[1, 1, -1], [1, 1, 1], [-1, 1, 1]], r"impossible together.* −1:"),
        ([[3, 0.1], [0.1, 0]], "variance 0"),
    ],
)
def test_invalid_matrices_are_refused(cov, cause):
    with pytest.raises(InvalidCovariance, match=cause):
        centred(cov)


def test_units_do_not_make_a_matrix_singular():
    g = centred([[1e8, 0.5], [0.5, 1e-8]])
    assert g.rank == 2
    assert_digits(g.eigenvalues[1], 7.5e-9)
    assert_digits([g.mahalanobis([1e4, 1e-4]), g.logpdf([1e4, 1e-4])], [1.154700538, -2.360702697])


@pytest.mark.parametrize(
    "cov", [[[1, 2], [2, 4]], [[0.01, 0.07], [0.07, 0.49]], [[0.09, 0.21], [0.21, 0.49]], [[3, 0], [0, 0]]]
)
def test_singular_matrices_are_valid_and_have_no_density(cov):
    g = centred(cov)
    assert (g.rank, g.determinant) == (1, 0)
    assert_digits(g.eigenvalues, [np.trace(cov), 0])
    with pytest.raises(SingularCovariance):
        g.logpdf([0, 0])


def test_a_gaussian_on_a_line():
    g = centred([[1, 2], [2, 4]])
    x, y = g.sample(50).T
    assert_digits(y, 2 * x)
    assert_digits(g.box_probability([-1, -2], [1, 2]), 0.6826894921)
    assert_digits(g.mahalanobis([[1, 2], [2, -1]]), [1, math.inf])


def test_conditioning_on_a_singular_block():
    g = centred([[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]])
    third = g.condition({0: 2, 1: 2})
    assert_digits([third.mean[0], third.cov[0, 0]], [1, 0.75])
    with pytest.raises(SingularCovariance, match="cannot occur"):
        g.condition({0: 2, 1: 0})


@pytest.mark.parametrize(
    ("corner", "opposite", "expected"),
    [
        ([-1, 0], [1, 2], 0.3320076909),
        ([1, 0], [-1, 2], 0.3320076909),
        ([1, 2], [-1, 0], 0.3320076909),
        ([-10, -10], [-9, -9], 1.708693984e-26),
        ([9, 9], [10, 10], 1.708693984e-26),
    ],
)
def test_rectangles_in_any_direction_and_in_the_tails(corner, opposite, expected):
    assert_digits(centred([[1, 0.5], [0.5, 1]]).box_probability(corner, opposite), expected)


def test_a_large_offset_does_not_swamp_a_small_spread():
    steps = np.arange(5.0)[:, None]
    assert_digits(Gaussian(1700000002, 2).mahalanobis(1700000000 + steps) ** 2, [2, 0.5, 0, 0.5, 2])
    assert_array_equal(Gaussian(1700000002, 0).mahalanobis([[1700000002], [1700000003]]), [0, math.inf])
    line = Gaussian([1700000002, 0], [[2, 2], [2, 2]])
    assert np.isfinite(line.mahalanobis(line.sample(50))).all()


def test_log_densities_neither_underflow_nor_overflow():
    assert_digits(centred(np.eye(2)).logpdf([30, 30]), -901.8378771)
    wide, narrow = centred(1000 * np.eye(120)), centred(0.001 * np.eye(120))
    assert_digits([wide.logpdf(wide.mean), narrow.logpdf(narrow.mean)], [-524.7379407, 304.1926928])
    assert (wide.rank, narrow.rank, wide.determinant, narrow.determinant) == (120, 120, math.inf, 0)


def test_three_rows_give_rank_two():
    g = centred(np.cov(np.array([[1, 2, 4], [2, 1, 0], [4, 5, 3]]).T))
    assert g.rank == 2
    with pytest.raises(SingularCovariance, match="rank 2 in 3 dimensions"):
        _ = g.precision


def test_correlations_that_are_valid_in_pairs_are_refused_together():
    with pytest.raises(InvalidCovariance, match=r"0\.2753"):
        centred([[1, 0.8, 0.6], [0.8, 1, -0.5], [0.6, -0.5, 1]])


def test_gaps_are_not_dropped_pair_by_pair():
    with pytest.raises(FileProblem, match=r"(?i)no row"):
        load_table("a,b,c\n1,1,\n2,2,\n,1,1\n,2,2\n1,,2\n2,,1\n")
