import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaussviz.controllers import contours, covariance, framing, slicing
from gaussviz.controllers.drafts import explain_draft
from gaussviz.controllers.gestures import settled
from gaussviz.controllers.loading import new_document, starting_document
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.model.projection import shown

START = new_document(np.array([[5.0, 2.0], [2.0, 2.0]]))
THREE = new_document(np.array([[5.0, 2.0, 1.0], [2.0, 2.0, 0.0], [1.0, 0.0, 3.0]]))

values = st.one_of(
    st.sampled_from([0.0, 1.0, -1.0, 1e-12, 1e12, 90.0]), st.floats(-4, 4).map(lambda x: round(x, 2))
)
axes, kinds = st.integers(0, 1), st.sampled_from(["covariance", "precision", "cholesky"])


def cell(value, kind, row, column):
    return lambda document: covariance.set_cell(document, value, kind, max(row, column), min(row, column))


edits = st.one_of(
    st.builds(cell, values, kinds, axes, axes),
    st.builds(lambda value, axis: lambda d: covariance.set_std(d, value, axis), values, axes),
    st.builds(lambda value, axis: lambda d: covariance.set_eigenvalue(d, value, axis), values, axes),
    st.builds(lambda value: lambda d: covariance.set_rho(d, value), values),
    st.builds(lambda value: lambda d: covariance.set_angle(d, value), values),
    st.builds(
        lambda name: lambda d: covariance.set_structure(d, name),
        st.sampled_from(["full", "diagonal", "isotropic"]),
    ),
)


@given(st.sampled_from([START, THREE]), st.lists(edits, min_size=4, max_size=10))
def test_any_series_of_edits_keeps_the_forms_in_step_and_the_structure(document, series):
    for edit in series:
        try:
            document = settled(edit(document))
        except InvalidEdit:
            continue
        component, picture = document.component, shown(document)
        for matrix in (component.matrix, component.gaussian.cov):
            assert np.allclose(
                matrix, covariance.constrained(matrix, component.structure), rtol=1e-14, atol=0
            )
        cov = picture.gaussian.cov
        assert picture.semi_axes @ picture.semi_axes.T == pytest.approx(cov, abs=1e-9 * cov.max())
        assert picture.variances[0] >= picture.variances[1] >= 0
        assert -90 < picture.heading <= 90
        problem = explain_draft(document)
        assert (problem is None) == (component.draft is None)
        for offer in problem.offers if problem else ():
            assert problem.text
            assert offer.edit(document).component.draft is None


def test_a_thousand_edits_leave_the_other_numbers_exactly_as_they_were():
    document = START
    for step in range(1000):
        document = settled(covariance.set_rho(document, math.sin(step)))
    assert document.component.gaussian.cov.diagonal().tolist() == [5, 2]
    document = START
    for step in range(1000):
        document = settled(covariance.set_angle(document, 0.37 * step))
    assert shown(document).variances == (6, 1)


def test_rho_steps_through_exact_multiples_and_stops_at_one():
    document, seen = covariance.set_rho(START, -1), []
    for _step in range(42):
        document = covariance.step_rho(document, 1)
        seen.append(covariance.numbers_of(document, "spreads")[2])
    assert seen == [min(step / 20, 1) for step in range(-19, 23)]
    assert document.component.gaussian.rank == 1


def test_stretching_a_marginal_keeps_how_well_it_explains_the_third_variable():
    def unexplained(document):
        return document.component.gaussian.condition({0: 0, 1: 0}).cov[0, 0]

    assert unexplained(covariance.set_eigenvalue(THREE, 40, 0)) == pytest.approx(3 - 1 / 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2,3", "1, 2, 3"),
        ("0,5; 1,5", "0.5, 1.5"),
        ("50 %,95%", "50%, 95%"),
        ("1 2 2", "1, 2"),
        ("１，２", "1, 2"),
        ("", ""),
    ],
)
def test_contour_levels_are_read_as_people_list_them(text, expected):
    assert contours.levels_text(contours.set_levels(START, text)) == expected


@pytest.mark.parametrize("text", ["-1", "100%", "31", "1,2,3,4,5,6,7,8,9"])
def test_impossible_contours_are_refused(text):
    with pytest.raises(InvalidEdit):
        contours.set_levels(START, text)


@given(st.lists(st.floats(-30, 30), min_size=1, max_size=30))
def test_a_turning_plane_keeps_its_distance_and_does_not_jump_across_the_mean(turns):
    document, total = covariance.set_mean(START, np.array([3.0, -2.0])), 0.0
    for turn in turns:
        document, total = slicing.set_angle(document, document.slice.angle + turn), total + turn
        nearest = (document.slice.offset - slicing.mean_offset(document)) * document.slice.across
        assert nearest == pytest.approx(
            [-math.sin(math.radians(total)), math.cos(math.radians(total))], abs=1e-9
        )


def test_fitting_leaves_room_for_twice_the_peak():
    assert START.view.top == pytest.approx(1 / (math.pi * math.sqrt(6)))
    assert framing.is_usable(START)
    assert not framing.is_usable(covariance.set_mean(START, np.array([50.0, 0.0])))


def test_a_valid_matrix_never_shows_a_negative_eigenvalue():
    document = covariance.set_eigenvalue(covariance.set_eigenvalue(starting_document(), -1, 1), 1e24, 0)
    assert (document.component.draft, document.component.form.numbers[:2]) == (None, (1e24, 0))
