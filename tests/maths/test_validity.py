"""A refusal names its cause and the allowed range."""

import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gaussviz import Gaussian, InvalidCovariance
from gaussviz.maths.validity import correlation_range

IMPOSSIBLE = np.array([[1, 0.8, 0.6], [0.8, 1, -0.5], [0.6, -0.5, 1]])


def refusal(cov):
    with pytest.raises(InvalidCovariance) as caught:
        Gaussian([0, 0], cov)
    return str(caught.value)


@pytest.mark.parametrize(
    ("cov", "phrases"),
    [
        ([[4, -3], [-3, 0.25]], ["ρ = −3,", "must lie in [−1, 1]", "eigenvalue is −1.41"]),
        ([[1, 1.00001], [1.00001, 1]], ["ρ = 1.00001,"]),
        ([[2, 2.4495], [2.4495, 3]], ["ρ = 1.000004,", "[−2.449, 2.449]"]),
        ([[1, 0, 0], [0, 4, 9], [0, 9, 9]], ["ρ₂₃ = 1.5,", "[−6, 6]"]),
        ([[1, 0], [0, -2]], ["Σ₂₂ = −2", "0 or more"]),
        ([[1, 1e-30], [1e-30, 0]], ["x₂ has variance 0", "Σ₁₂ must be 0"]),
        ([[1, 0.500001], [0.5, 1]], ["not symmetric", "Σ₁₂ = 0.500001 but Σ₂₁ = 0.5"]),
        (np.triu(np.ones((4, 4))), ["Σ₁₄ = 1 but Σ₄₁ = 0; …"]),
        ([[1, math.nan], [math.nan, 1]], ["Σ₁₂ is not a finite number"]),
        (np.diag([1, 1, math.inf]), ["Σ₃₃ is not a finite number"]),
        ([[0, 1.7e308], [1.7e308, 1.7e308]], ["x₁ has variance 0"]),
        ([1, 2], ["square"]),
        ([], ["square"]),
        (np.ones((2, 3)), ["square", "(2, 3)"]),
        (np.ones((2, 2, 2)), ["square"]),
        ([[1, 0], [0]], ["square"]),
        ([[1, 1j], [-1j, 1]], ["real numbers"]),
        ([["a", 0], [0, 1]], ["real numbers"]),
        ([[10**400, 0], [0, 1]], ["real numbers"]),
    ],
)
def test_the_cause_is_named(cov, phrases):
    message = refusal(cov)
    assert [phrase for phrase in phrases if phrase not in message] == []


def test_asymmetry_from_rounding_is_evened_out():
    cov = Gaussian([0, 0], [[1, 0.1 + 0.2], [0.3, 1]]).cov
    assert_array_equal(cov, cov.T)


def test_there_is_no_gap_between_singular_and_a_named_correlation():
    for step in range(64):
        covariance = math.sqrt(21) * (1 + step * 2.0**-52)
        try:
            assert Gaussian([0, 0], [[3, covariance], [covariance, 7]]).rank == 1
        except InvalidCovariance as error:
            assert "ρ = 1.00000000000" in str(error)


def test_an_eigenvalue_lost_in_rounding_is_not_quoted():
    units = np.array([1e-6, 1, 1e6])
    message = refusal(IMPOSSIBLE * np.outer(units, units))
    assert "ρ₂₃ must lie in [0, 0.96]" in message
    assert "eigenvalue" not in message


def test_no_range_is_offered_where_no_single_change_helps():
    message = refusal(np.kron(np.eye(2), IMPOSSIBLE))
    assert "impossible together" in message
    assert "must lie in" not in message


def test_the_range_of_one_correlation():
    assert correlation_range(IMPOSSIBLE, 1, 2) == (0, 0.96)
    assert correlation_range(np.eye(2), 0, 1) == (-1, 1)
    assert correlation_range(np.array([[1, 1, 0.3], [1, 1, 0], [0.3, 0, 1]]), 1, 2) == (0.3, 0.3)
