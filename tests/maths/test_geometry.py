import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from gaussviz.maths.geometry import Box, ellipse_in, hyperbola_in, pieces_of, segment_in
from gaussviz.maths.rounding import multiples_between, next_multiple, round_step
from gaussviz.maths.sections import level_measures, sections
from gaussviz.maths.spectrum import direction

COV = np.array([[5.0, 2.0], [2.0, 2.0]])
ROOT = np.linalg.cholesky(COV)
MEAN = np.array([0.5, -1.0])
coordinates, sizes = st.floats(-4, 4), st.floats(0.01, 8)


@given(coordinates, coordinates, sizes, sizes)
def test_a_clipped_ellipse_is_exact_inside_and_complete(x, y, width, height):
    box = Box((x, y), (width, height))
    points = np.concatenate([np.empty((0, 2)), *pieces_of(ellipse_in(box, MEAN, ROOT))])
    centred = points - MEAN
    assert np.einsum("ni,ij,nj->n", centred, np.linalg.inv(COV), centred) == pytest.approx(
        np.ones(len(points))
    )
    assert np.all(np.abs(points - (x, y)) <= np.add((width, height), 1e-9))
    angles = np.linspace(0, math.tau, 200)
    dense = MEAN + np.array([np.cos(angles), np.sin(angles)]).T @ ROOT.T
    for point in dense[np.all(np.abs(dense - (x, y)) < np.multiply((width, height), 0.99), axis=1)]:
        assert np.hypot(*(points - point).T).min() < 0.1


def test_a_tiny_arc_stays_smooth():
    (arc,) = pieces_of(ellipse_in(Box((1.0, 0.0), (1e-5, 1e-5)), np.zeros(2), np.eye(2)))
    assert np.abs(np.diff(arc[:, 1])).max() < 1e-6


def test_hyperbolas_are_level_sets_of_the_indefinite_form():
    matrix = np.array([[4, -3], [-3, 0.25]])
    values, vectors = np.linalg.eigh(matrix)
    branches = pieces_of(
        hyperbola_in(Box((0, 0), (6, 6)), np.zeros(2), (vectors * np.sqrt(np.abs(values)))[:, ::-1])
    )
    assert len(branches) == 2
    for branch in branches:
        form = np.einsum("ni,ij,nj->n", branch, np.linalg.inv(matrix), branch)
        assert form[1:-1] == pytest.approx(1)
        assert form == pytest.approx(1, rel=1e-3)  # the last step is cut short at the edge
        assert np.abs(branch[[0, -1]]).max(axis=1) == pytest.approx(6)


def test_segments_are_cut_to_the_box():
    box = Box((0, 0), (2, 1))
    assert segment_in(box, np.zeros(2), np.array([1.0, 1.0])).tolist() == [[-1, -1], [1, 1]]
    assert segment_in(box, np.zeros(2), np.array([4.0, 0.0]), 0, 1).tolist() == [[0, 0], [2, 0]]
    assert len(segment_in(box, np.array([0.0, 3.0]), np.array([1.0, 0.0]))) == 0


@given(st.floats(-90, 90), coordinates)
def test_a_vertical_cut_agrees_with_integrating_scipys_density(angle, offset):
    along, across = direction(angle), direction(angle + 90)
    cuts, t = sections(MEAN, ROOT, across, along), np.linspace(-30, 30, 601)
    density = multivariate_normal(MEAN, COV).pdf(offset * across + np.outer(t, along))
    area = np.trapezoid(density, t)
    mean = np.trapezoid(t * density, t) / area
    variance = np.trapezoid((t - mean) ** 2 * density, t) / area
    assert (cuts.area(offset), cuts.mean(offset), cuts.std**2) == pytest.approx(
        (area, mean, variance), abs=1e-9
    )


def test_level_measures_by_hand():
    expected = {"height": 0.1, "fraction": 0.05, "radius": 2.447746831, "square": 5.991464547, "inside": 0.95}
    for measure, value in expected.items():
        assert level_measures(measure, value, peak=2.0) == pytest.approx(expected)
    assert math.isnan(level_measures("height", 2.1, peak=2.0)["radius"])


def test_round_numbers_are_the_ones_a_person_would_type():
    assert [round_step(size) for size in (0.011, 0.2, 3e-13, 700)] == [0.02, 0.2, 5e-13, 1000]
    assert multiples_between(0.05, 0.3, 0.1) == [0.1, 0.2, 0.3]
    assert [next_multiple(0.6325, 0.05, 1), next_multiple(0.6325, 0.05, -1), next_multiple(0.1, 0.05, 1)] == [
        0.65,
        0.6,
        0.15,
    ]
