import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaussviz.text.formatting import exact, indexed, number, percent, point
from gaussviz.text.parsing import parse_number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (-0.0, "0"),
        (6, "6"),
        (2 / 3, "0.6667"),
        (-0.75, "−0.75"),
        (np.float64(0.004), "0.004"),
        (9999.7, "10000"),
        (-123456.0, "−123456"),
        (999_960.0, "1e6"),
        (1234567.0, "1.235e6"),
        (-0.00001234, "−1.234e−5"),
        (math.inf, "∞"),
        (-math.inf, "−∞"),
        (math.nan, "—"),
    ],
)
def test_number(value, text):
    assert number(value) == text


def test_a_number_near_an_edge_is_not_shown_as_the_edge():
    assert number(0.99999) == "1"
    assert number(0.999999, edges=iter([-1, 1])) == "0.999999"
    assert number(-0.999961, edges=(-1, 1)) == "−0.99996"
    assert number(math.nextafter(1, 2), edges=(1,)) == "1.0000000000000002"
    assert number(1.0, edges=(1,)) == "1"


@given(st.floats(-1e308, 1e308, allow_subnormal=False))
def test_what_is_shown_can_be_typed_back(value):
    assert parse_number(number(value)) == pytest.approx(value, rel=5.001e-4, abs=0)


@pytest.mark.parametrize(
    ("value", "text"),
    [(5.0, "5"), (100.0, "100"), (-0.0, "0"), (np.float64(-0.1), "-0.1"), (1e-7, "1e-7"), (1e16, "1e16")],
)
def test_exact(value, text):
    assert exact(value) == text


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_exact_loses_nothing(value):
    assert float(exact(value)) == parse_number(exact(value)) == value


@pytest.mark.parametrize(
    ("probability", "text"),
    [(0, "0%"), (0.95, "95%"), (0.393469, "39.35%"), (0.99999, "99.999%"), (1, ">99.9999%"), (math.nan, "—")],
)
def test_percent(probability, text):
    assert percent(probability) == text


def test_point():
    assert point(np.array([-1, 1 / 3])) == "(−1, 0.3333)"


def test_indices_count_from_one_and_stay_apart_past_nine():
    assert indexed("x", 0) == "x₁"
    assert indexed("Σ", 0, 8) == "Σ₁₉"
    assert indexed("Σ", 0, 9) == "Σ₁,₁₀"
