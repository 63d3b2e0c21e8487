"""The public Gaussian, against values worked out by hand or with mpmath."""

import copy
import math
import pickle

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gaussviz import Gaussian, SingularCovariance
from gaussviz.maths.gaussian import moved

START = Gaussian([1, -1], [[5, 2], [2, 2]])
LINE = Gaussian([0, 0], [[1, 2], [2, 4]])
POINT = Gaussian([1, 2], np.zeros((2, 2)))
CHAIN = Gaussian([1, 2, 3], [[1, 0.5, 0.25], [0.5, 1, 0.5], [0.25, 0.5, 1]])
ROOT_5 = math.sqrt(5)


def test_the_starting_matrix():
    assert (START.dim, START.rank, START.determinant) == (2, 2, 6)
    assert_array_equal(START.eigenvalues, [6, 1])
    assert_allclose(START.eigenvectors, np.array([[2, -1], [1, 2]]) / ROOT_5)
    assert_allclose(START.precision, np.array([[2, -2], [-2, 5]]) / 6)
    assert_allclose(START.cholesky, [[ROOT_5, 0], [2 / ROOT_5, math.sqrt(1.2)]])
    assert START.mahalanobis([2, 0]) == pytest.approx(math.sqrt(0.5))
    assert START.pdf([2, 0]) == pytest.approx(math.exp(-0.25) / (2 * math.pi * math.sqrt(6)))


def test_plain_numbers_make_one_dimension():
    g = Gaussian(3, 4)
    assert g == Gaussian([3], [4]) == Gaussian([3], [[4]])
    assert g.pdf(5) == pytest.approx(math.exp(-0.5) / math.sqrt(8 * math.pi))
    assert_allclose(g.mahalanobis([[1], [9]]), [1, 3])


@pytest.mark.parametrize(
    "name", ["mean", "cov", "precision", "eigenvalues", "eigenvectors", "root", "cholesky"]
)
def test_arrays_are_read_only_in_copies_too(name):
    for g in (START, copy.deepcopy(START), pickle.loads(pickle.dumps(START))):
        assert g == START
        assert not getattr(g, name).flags.writeable


def test_the_callers_arrays_are_neither_kept_nor_changed():
    mean, cov, points = np.zeros(2), np.eye(2), np.ones((3, 2))
    g = Gaussian(mean, cov)
    mean[0] = cov[0, 0] = 9
    g.logpdf(points)
    assert g == Gaussian([0, 0], np.eye(2))
    assert_array_equal(points, 1)


def test_it_compares_by_value():
    assert len({Gaussian([0, 0], np.eye(2)), Gaussian([-0.0, 0], [[1, -0.0], [-0.0, 1]])}) == 1
    assert Gaussian([1, 1], START.cov) != START
    assert Gaussian(START.mean, np.eye(2)) != START
    assert START != "START"


def test_repr():
    assert repr(START) == "Gaussian(mean=[1.0, -1.0], cov=[[5.0, 2.0], [2.0, 2.0]])"
    assert repr(Gaussian(np.zeros(9), np.ones((9, 9)))) == "<Gaussian in 9 dimensions, of rank 1>"


@pytest.mark.parametrize("mean", [0, [0], [0, 0, 0], [[0], [0]], [0, math.nan], [0, math.inf], [0, None]])
def test_a_bad_mean_is_refused(mean):
    with pytest.raises(ValueError, match="mean must be a list of 2 finite numbers"):
        Gaussian(mean, np.eye(2))


@pytest.mark.parametrize("shape", [(), (1,), (1, 1), (0,), (3,), (4, 5), (300, 1)])
@pytest.mark.parametrize("method", [START.pdf, START.logpdf, START.mahalanobis, LINE.mahalanobis])
def test_results_have_the_shape_of_the_points(method, shape):
    result = method(np.zeros((*shape, 2)))
    assert result.shape == shape
    assert isinstance(result, np.ndarray if shape else float)


@pytest.mark.parametrize("points", [1, [1, 2, 3], np.zeros((2, 5)), [1j, 0], ["a", "b"], {}, [10**400, 0]])
def test_bad_points_are_refused(points):
    with pytest.raises(ValueError, match=r"shape \(\.\.\., 2\)|Only real numbers"):
        START.logpdf(points)


@pytest.mark.parametrize("dim", [1, 2, 3, 20])
def test_log_density_agrees_with_mpmath_for_any_number_of_points(dim):
    rng = np.random.default_rng(dim)
    factor = rng.standard_normal((dim, dim + 2))
    g, points = Gaussian(rng.standard_normal(dim), factor @ factor.T), rng.standard_normal((40_000, dim))
    with mpmath.workdps(30):
        cov, offset = mpmath.matrix(g.cov.tolist()), mpmath.matrix((points[-1] - g.mean).tolist())
        squared = (offset.T * mpmath.lu_solve(cov, offset))[0]
        expected = float(-(squared + mpmath.log(mpmath.det(2 * mpmath.pi * cov))) / 2)
    for count in (1, 2, 500, len(points)):
        assert g.logpdf(points[-count:])[-1] == pytest.approx(expected, rel=1e-12)
    assert_allclose(g.logpdf(points), g.logpdf(points[::-1])[::-1], rtol=1e-12)


@pytest.mark.parametrize("g", [START, LINE, POINT, Gaussian([0, 0], [[3, 0], [0, 0]])])
def test_infinite_points_are_far_and_missing_ones_unknown(g):
    points = [[math.inf, 0], [0, -math.inf], [math.inf, math.inf], [1e300, -1e300], [math.nan, 0], g.mean]
    expected = [math.inf] * 4 + [math.nan, 0]
    assert_array_equal(g.mahalanobis(points), expected)
    assert_array_equal([g.mahalanobis(point) for point in points], expected)


def test_the_density_is_zero_at_infinity():
    assert START.logpdf([math.inf, math.inf]) == -math.inf
    assert_array_equal(START.pdf([[math.inf, math.inf], [math.nan, 0]]), [0, math.nan])


@pytest.mark.parametrize("ask", [lambda g: g.pdf([0, 0]), lambda g: g.precision, lambda g: g.whiten([0, 0])])
def test_a_singular_gaussian_has_no_inverse(ask):
    with pytest.raises(SingularCovariance, match="rank 1 in 2 dimensions"):
        ask(LINE)


def test_a_point_mass():
    assert (POINT.rank, POINT.determinant, POINT.radius(0.95), POINT.probability(0)) == (0, 0, 0, 1)
    assert_array_equal(POINT.sample(2), [[1, 2], [1, 2]])
    assert_array_equal(POINT.cholesky, np.zeros((2, 2)))
    assert_array_equal(POINT.mahalanobis([[1, 2], [1, 2.000001]]), [0, math.inf])
    assert POINT.condition({0: 1}) == Gaussian(2, 0)


def test_cholesky_has_a_zero_column_for_a_determined_variable():
    g = Gaussian(np.zeros(3), [[1, 2, 1], [2, 4, 2], [1, 2, 10]])
    assert_allclose(g.cholesky, [[1, 0, 0], [2, 0, 0], [1, 0, 3]])


def test_a_marginal_keeps_the_order_asked_for():
    assert CHAIN.marginal([2, 0]) == Gaussian([3, 1], [[1, 0.25], [0.25, 1]])


def test_a_marginal_stays_valid_where_the_whole_was_allowed_more_rounding():
    cov = np.eye(40)
    cov[0, 1] = cov[1, 0] = 1 + 5e-14
    assert Gaussian(np.zeros(40), cov).marginal([0, 1]).rank == 1


@pytest.mark.parametrize("variables", [[], [3], [-1], [0, 0], [True, False], np.array([True, False])])
def test_bad_variables_are_refused(variables):
    with pytest.raises(ValueError, match=r"numbered from 0 to 2|must remain"):
        CHAIN.marginal(variables)


def test_conditioning_by_hand():
    given = START.condition({1: 1})
    assert_allclose([given.mean[0], given.cov[0, 0]], [3, 3])
    given = CHAIN.condition({2: 4, 0: 2})
    assert_allclose([given.mean[0], given.cov[0, 0]], [2.8, 0.6])
    assert CHAIN.condition({}) == CHAIN


def test_what_is_zero_on_paper_is_exactly_zero():
    given = CHAIN.condition({1: 0})
    assert_allclose(given.mean, [0, 2], rtol=1e-14)
    assert_allclose(given.cov, [[0.75, 0], [0, 0.75]], rtol=1e-14)
    assert_allclose(CHAIN.precision, np.array([[4, -2, 0], [-2, 5, -2], [0, -2, 4]]) / 3, rtol=1e-14)


def test_conditioning_on_an_independent_variable_changes_nothing():
    assert Gaussian([1, 2], [[3, 0], [0, 7]]).condition({0: 50}) == Gaussian(2, 7)


def test_a_determined_variable_can_be_given_in_a_second_step():
    steps = np.array([0.1, 0.7, 0.3])
    rest = Gaussian([0, 0, 0], np.outer(steps, steps)).condition({0: 0.3}).condition({0: 2.1})
    assert rest.rank == 0
    assert rest.mean == pytest.approx([0.9])


@pytest.mark.parametrize(
    ("given", "cause"), [({0: 1, 1: 1}, "must remain"), ({2: 1}, "from 0 to 1"), ({0: math.nan}, "finite")]
)
def test_bad_conditions_are_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        START.condition(given)


def test_samples_have_the_right_moments():
    points = CHAIN.sample(100_000)
    assert_allclose(points.mean(axis=0), CHAIN.mean, atol=0.015)
    assert_allclose(np.cov(points.T), CHAIN.cov, atol=0.02)


def test_the_seed_fixes_the_samples_and_more_only_add_to_them():
    assert_allclose(START.sample(9, seed=3)[:4], START.sample(4, seed=3))
    assert not np.allclose(START.sample(4, seed=3), START.sample(4, seed=4))
    assert [START.sample(n).shape for n in (0, 1)] == [(0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("pca", [math.sqrt(5 / 6), 0]),
        ("zca", [2 / math.sqrt(6), 1 / math.sqrt(6)]),
        ("cholesky", [2 / ROOT_5, 0.2 / math.sqrt(1.2)]),
    ],
)
def test_whitening_a_point_on_the_major_axis(method, expected):
    assert_allclose(START.whiten([3, 0], method), expected, atol=1e-15)


def test_an_unknown_whitening_is_refused():
    with pytest.raises(ValueError, match="“pca”, “zca” or “cholesky”"):
        START.whiten([0, 0], "PCA")


def test_a_moved_gaussian_keeps_nothing_of_its_old_mean():
    cov = [[5, 2, 1], [2, 2, 0], [1, 0, 3]]
    old, fresh = Gaussian([1, 2, 3], cov), Gaussian([4, 5, 6], cov)
    assert old != fresh  # which also works out its key
    new = moved(old, [4, 5, 6])
    assert (new, hash(new), new.logpdf([0, 1, 0])) == (fresh, hash(fresh), fresh.logpdf([0, 1, 0]))
    assert old.mean.tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match="3 finite numbers"):
        moved(old, [0, np.nan, 0])
