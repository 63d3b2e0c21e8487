"""Both repairs give a valid matrix, and the one that they promise."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gaussviz import Gaussian
from gaussviz.maths.repair import keep_variances, nearest_covariance

TOO_STRONG = np.array([[4, -3], [-3, 0.25]])
IMPOSSIBLE = np.array([[1, 0.8, 0.6], [0.8, 1, -0.5], [0.6, -0.5, 1]])


def rank(cov):
    return Gaussian(np.zeros(len(cov)), cov).rank


def test_keeping_the_variances_gives_a_correlation_of_095():
    assert_array_equal(keep_variances(TOO_STRONG), [[4, -0.95], [-0.95, 0.25]])


def test_all_correlations_are_weakened_alike():
    expected = np.eye(3) + (IMPOSSIBLE - np.eye(3)) * 0.95 / 1.2752971669
    assert_allclose(keep_variances(IMPOSSIBLE), expected)


def test_a_negative_variance_loses_its_sign_and_a_constant_its_covariances():
    matrix = np.array([[-4.0, 1, 5], [1, 1, 5], [5, 5, 0]])
    assert_array_equal(keep_variances(matrix), [[4, 1, 0], [1, 1, 0], [0, 0, 0]])


def test_the_nearest_matrix_drops_the_negative_eigenvalue():
    nearest, reach = nearest_covariance(TOO_STRONG), math.hypot(1.875, 3)
    assert rank(nearest) == 1
    assert np.trace(nearest) == pytest.approx(2.125 + reach)
    assert np.linalg.norm(nearest - TOO_STRONG) == pytest.approx(reach - 2.125)


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ([[2, 4], [4, 2]], [[3, 3], [3, 3]]),
        ([[3, 0], [0, -1]], [[3, 0], [0, 0]]),
        ([[-1, 0], [0, -1]], [[0, 0], [0, 0]]),
        ([[1, -80], [-80, 1]], [[1, -1], [-1, 1]]),
        (2 * np.eye(3) - 1, 1.5 * np.eye(3) - 0.5),
    ],
)
def test_nearest_by_hand(matrix, expected):
    assert_allclose(nearest_covariance(np.array(matrix, dtype=float)), expected, rtol=1e-12)


def test_the_nearest_correlation_matrix_is_singular_with_a_unit_diagonal():
    nearest = nearest_covariance(IMPOSSIBLE)
    assert_array_equal(nearest.diagonal(), 1)
    assert rank(nearest) == 2


@pytest.mark.parametrize("repair", [keep_variances, nearest_covariance])
def test_a_valid_matrix_is_left_alone(repair):
    matrix = np.array([[1e-12, 0.5, 0], [0.5, 1e12, 1e5], [0, 1e5, 1]])
    assert_array_equal(repair(matrix), matrix)


@pytest.mark.parametrize("repair", [keep_variances, nearest_covariance])
def test_the_ends_of_the_float_range_are_repaired_too(repair):
    for a, b, c in itertools.product([-1e300, 0, 5e-324, 1e-300, 1, 1.7e308], repeat=3):
        assert rank(repair(np.array([[a, b], [b, c]], dtype=float))) <= 2


def test_nearest_keeps_a_variable_in_small_units_accurate():
    # Here the nearest matrix raises only the middle variance, to the 0.75 that the others explain.
    units = np.outer([1e4, 1e-6, 1e6], [1e4, 1e-6, 1e6])
    matrix = np.array([[1, 0.75, 0.5], [0.75, 0.1, 0.75], [0.5, 0.75, 1]])
    nearest = nearest_covariance(matrix * units)
    assert_allclose(nearest / units, matrix + np.diag([0, 0.65, 0]), rtol=1e-9)
    assert rank(nearest) == 2
