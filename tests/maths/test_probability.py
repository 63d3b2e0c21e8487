"""Balls and boxes, against closed forms and mpmath."""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

from gaussviz import Gaussian

INF = math.inf
ONE_SIGMA = 0.6826894921370859


def standard(dim):
    return Gaussian(np.zeros(dim), np.eye(dim))


def correlated(rho):
    return Gaussian([0, 0], [[1, rho], [rho, 1]])


@pytest.mark.parametrize("dim", [1, 2, 3, 12, 120])
def test_radius_and_probability_against_mpmath(dim):
    g, radii = standard(dim), math.sqrt(dim) * np.array([0.01, 0.5, 1, 1.2])
    inside = [float(mpmath.gammainc(dim / 2, 0, r * r / 2, regularized=True)) for r in radii.tolist()]
    assert_allclose(g.probability(radii), inside, rtol=1e-11)
    assert_allclose(g.radius(inside), radii, rtol=1e-11)
    assert g.probability([0, 1e300, INF]).tolist() == [0, 1, 1]
    assert g.radius([0, 1]).tolist() == [0, INF]


def test_single_precision_input_is_worked_in_double():
    assert standard(2).probability(np.float32(1)) == standard(2).probability(1.0)


def test_a_singular_gaussian_uses_its_rank():
    assert correlated(1).probability(1) == pytest.approx(ONE_SIGMA)
    assert correlated(-1).radius(ONE_SIGMA) == pytest.approx(1)


@pytest.mark.parametrize("value", [-0.1, math.nan, [0.5, -1]])
def test_a_bad_radius_is_refused(value):
    with pytest.raises(ValueError, match="0 or more"):
        standard(2).probability(value)


@pytest.mark.parametrize("value", [-0.1, 95, math.nan, [0.5, 2]])
def test_a_bad_probability_is_refused(value):
    with pytest.raises(ValueError, match="between 0 and 1"):
        standard(2).radius(value)


@pytest.mark.parametrize(("low", "high"), [(-1, 1), (0.2, 0.7), (9, 10), (-INF, -30), (-1e-9, 1e-9), (2, 2)])
def test_intervals_against_mpmath(low, high):
    with mpmath.workdps(50):
        expected = float(mpmath.ncdf(high) - mpmath.ncdf(low))
    assert_allclose(Gaussian(0, 4).box_probability(2 * low, 2 * high), expected, rtol=1e-12)


@pytest.mark.parametrize("rho", [-1, -1 + 1e-12, -0.999, -0.3, 0, 1e-300, 0.5, 0.999999, 1])
def test_the_quadrant_has_a_closed_form(rho):
    g = correlated(rho)
    assert_allclose(g.box_probability([0, 0], [INF, INF]), math.acos(-rho) / (2 * math.pi), rtol=1e-9)
    assert g.box_probability([-INF, -INF], [INF, INF]) == pytest.approx(1, rel=1e-12)
    assert g.box_probability([-INF, -1], [INF, 1]) == pytest.approx(ONE_SIGMA, rel=1e-12)


@pytest.mark.parametrize(
    ("rho", "lower", "upper"),
    [
        (0.3, [-2, 0.5], [1, 4]),
        (-0.99, [-1, -0.5], [0.7, 2]),
        (0.9, [-3, 2], [-2, 3]),
        (-0.6, [7, -9], [8, -8]),
    ],
)
def test_boxes_against_mpmath(rho, lower, upper):
    def strip(y):  # the other order of integration
        low, high = ((x - rho * y) / mpmath.sqrt(1 - rho**2) for x in (lower[0], upper[0]))
        return mpmath.npdf(y) * (mpmath.ncdf(high) - mpmath.ncdf(low))

    with mpmath.workdps(30):
        expected = mpmath.quad(strip, mpmath.linspace(lower[1], upper[1], 9), method="gauss-legendre")
    assert_allclose(correlated(rho).box_probability(lower, upper), float(expected), rtol=1e-10)


def test_a_box_is_closed_around_a_constant():
    g = Gaussian([0, 5], [[4, 0], [0, 0]])
    assert g.box_probability([-2, 5], [2, 5]) == pytest.approx(ONE_SIGMA)
    assert g.box_probability([-2, 5.1], [2, 6]) == 0
    assert Gaussian(5, 0).box_probability(5, 5) == 1


def test_limits_that_overflow_when_standardised_are_infinite():
    g = Gaussian([0, 0], [[2e-300, 1e-300], [1e-300, 2e-300]])
    assert g.box_probability([0, 0], [1e300, 1e300]) == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("dim", "lower", "upper", "cause"),
    [
        (3, [0, 0, 0], [1, 1, 1], "one or two dimensions"),
        (2, [0, math.nan], [1, 1], "without NaN"),
        (2, [0], [1], "shape"),
        (2, [[0, 0], [0, 0]], [1, 1], "one point"),
    ],
)
def test_bad_boxes_are_refused(dim, lower, upper, cause):
    with pytest.raises(ValueError, match=cause):
        standard(dim).box_probability(lower, upper)
