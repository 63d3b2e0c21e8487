"""Eigenvalues, determinants and inverses keep their accuracy whatever the units."""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gaussviz import Gaussian
from gaussviz.maths import spectrum

ROOT_2 = math.sqrt(2)


def centred(cov):
    return Gaussian(np.zeros(len(cov)), cov)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("dim", [2, 3, 5, 9])
def test_widely_different_units_against_mpmath(dim, seed):
    rng = np.random.default_rng([dim, seed])
    factor = rng.standard_normal((dim, dim + 3)) * rng.permutation(np.logspace(-6, 6, dim))[:, None]
    g = centred(factor @ factor.T)
    with mpmath.workdps(70):
        exact = mpmath.matrix(g.cov.tolist())
        values, vectors = (np.array(part.tolist(), dtype=float) for part in mpmath.eigsy(exact))
        inverse, determinant = np.array((exact**-1).tolist(), dtype=float), float(mpmath.det(exact))
    values, vectors = values[::-1, 0], vectors[:, ::-1]
    vectors = vectors * np.sign((vectors * g.eigenvectors).sum(axis=0))
    assert_allclose(g.eigenvalues, values, rtol=1e-11)
    assert_allclose(g.eigenvectors, vectors, atol=1e-11)
    assert_allclose(g.precision, inverse, rtol=1e-9)
    assert_allclose(g.determinant, determinant, rtol=1e-11)
    assert_allclose(g.whiten(factor.T), factor.T @ (vectors / np.sqrt(values)), atol=1e-10)


@pytest.mark.parametrize("dim", [1, 2, 3, 7])
def test_rank_zero(dim):
    g = centred(np.zeros((dim, dim)))
    assert_array_equal(g.eigenvalues, np.zeros(dim))
    assert_array_equal(g.eigenvectors, np.eye(dim))


@pytest.mark.parametrize("unit", [1e-150, 1, 1e150])
def test_rank_one_has_a_full_set_of_eigenvectors(unit):
    line = np.array([2, -3, 0, 6]) * unit
    g = centred(np.outer(line, line))
    assert_allclose(g.eigenvalues, [49 * unit**2, 0, 0, 0])
    assert_allclose(g.eigenvectors[:, 0], np.array([2, -3, 0, 6]) / 7)
    assert_allclose(g.eigenvectors.T @ g.eigenvectors, np.eye(4), atol=1e-15)


def test_zero_components_are_exact_and_signs_do_not_hang_on_rounding():
    g = centred([[2, 1, 0], [1, 2, 1], [0, 1, 2]])
    assert_allclose(g.eigenvalues, [2 + ROOT_2, 2, 2 - ROOT_2])
    assert_allclose(2 * g.eigenvectors.T, [[1, ROOT_2, 1], [ROOT_2, 0, -ROOT_2], [-1, ROOT_2, -1]])


def test_a_diagonal_matrix_is_only_sorted():
    g = centred(np.diag([0.1, 7, 0.1]))
    assert_array_equal(g.eigenvalues, [7, 0.1, 0.1])
    assert_array_equal(g.eigenvectors.T, [[0, 1, 0], [1, 0, 0], [0, 0, 1]])


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ([[2, 1], [1, 2]], (3, 1, 45)),
        ([[2, -1], [-1, 2]], (3, 1, -45)),
        ([[1, 0], [0, 4]], (4, 1, 90)),
        ([[1, -1e-30], [-1e-30, 4]], (4, 1, 90)),
        ([[3, 0], [0, 3]], (3, 3, 0)),
        ([[0, 2], [2, 0]], (2, -2, 45)),
        ([[-2, 1], [1, -2]], (-1, -3, 45)),
        ([[1e308, 9e307], [9e307, 1e308]], (math.inf, 1e307, 45)),
    ],
)
def test_any_symmetric_2x2(matrix, expected):
    assert spectrum.eigen_2x2(np.array(matrix, dtype=float), False) == pytest.approx(expected)


def test_the_smaller_eigenvalue_suffers_no_cancellation():
    rho = 1 - 2.0**-40
    assert centred([[1, rho], [rho, 1]]).eigenvalues[1] == 2.0**-40


@pytest.mark.parametrize(
    ("variances", "expected"),
    [
        ([2, 3, 5], 30),
        ([1e200, 1e200], math.inf),
        ([1e200] * 3, math.inf),
        ([1e-200] * 3, 0),
        ([2.0**600, 2.0**600, 2.0**-600, 2.0**-600], 1),
    ],
)
def test_the_determinant_overflows_only_if_it_must(variances, expected):
    assert centred(np.diag(variances)).determinant == pytest.approx(expected, rel=1e-14, abs=0)


@pytest.mark.parametrize("dim", [2, 3, 12])
@pytest.mark.parametrize("gap", [1, 1e-3, 1e-8, 1e-10, 1e-13, 1e-15, 0, -1e-15, -1e-3])
def test_the_quick_path_never_disagrees_about_rank(dim, gap):
    matrix = np.full((dim, dim), 1 - gap, dtype=float)
    np.fill_diagonal(matrix, 1)
    quick = spectrum.quick_whitening(matrix)
    assert quick is None or spectrum.standardise(matrix).values[-1] > 0
    assert quick is not None or gap < 1e-3


@pytest.mark.parametrize(("degrees", "expected"), [(0, [1, 0]), (90, [0, 1]), (180, [-1, 0]), (-90, [0, -1])])
def test_directions_along_the_axes_are_exact(degrees, expected):
    assert_array_equal(spectrum.direction(degrees), expected)


def test_other_directions():
    assert_allclose(spectrum.direction(150), [-math.sqrt(3) / 2, 0.5])


@pytest.mark.parametrize(("degrees", "expected"), [(90, 90), (-90, 90), (135, -45), (180, 0), (-400, -40)])
def test_half_turn(degrees, expected):
    assert spectrum.half_turn(degrees) == expected
