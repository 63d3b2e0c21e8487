"""Σ = [[5, 2], [2, 2]] has λ = 6 and 1, u₁ = (2, 1)/√5, u₂ = (−1, 2)/√5 and Σ⁻¹ = [[2, −2], [−2, 5]] / 6."""

import numpy as np
import pytest


@pytest.fixture
def ui(ui):
    ui.topic("Density")
    return ui


@pytest.mark.parametrize(
    ("stage", "axis", "tick", "numbers"),
    [
        ("square", "r²", "10", ["0.3333", "−0.6667", "+0.8333"]),
        ("exponent", "−r²/2", "−4", ["−0.1667", "+0.3333", "−0.4167"]),
        ("exponential", "exp(−r²/2)", "peak 1", ["6", "15.39"]),
        ("normalised", "density", "peak 0.06497", ["0.06497"]),
    ],
)
def test_each_stage_has_its_formula_and_its_height_axis(ui, stage, axis, tick, numbers):
    ui.click(f"stage-{stage}")
    assert ui.numbers() == numbers
    assert {axis, tick} <= set(ui.labels("surface"))


def test_sigma_and_its_inverse_term_by_term(ui):
    ui.click("part-terms")
    assert ui.numbers(1) == ["0.8944", "−0.4472", "0.4472", "0.8944", "6", "1"]
    assert ui.numbers(2) == ["4.8", "2.4", "2.4", "1.2", "0.2", "−0.4", "−0.4", "0.8"]
    assert ui.numbers(3) == ["0.1333", "0.06667", "0.06667", "0.03333", "0.2", "−0.4", "−0.4", "0.8"]


def test_an_antisymmetric_part_leaves_the_exponent_and_changes_the_determinant(ui):
    ui.click("part-skew")
    ui.type("skew", "2")
    assert ui.numbers(1) == ["3.5", "+8", "−8", "3.5"]  # at d = (4, 1)
    assert ui.numbers(2) == ["0.3333", "1.667", "−2.333", "0.8333", "4.167", "0.1667"]
    assert ui.says("surface", "peak 0.06497")


def test_the_variance_along_z_runs_from_one_eigenvalue_to_the_other(ui):
    ui.click("part-direction")
    ui.drag_grip("direction", (4, 2.02))
    assert (ui["direction"].text(), ui.numbers()) == ("26.57°", ["6", "+0", "6"])
    ui.click("along-u2")
    assert ui.numbers() == ["0", "+1", "1"]
    ui.type("direction", "45")
    assert ui.numbers()[-1] == "5.5"  # (5 + 2·2 + 2) / 2
    assert ui.cloud(1) == pytest.approx(np.repeat(ui.cloud(0).mean(axis=1)[:, None], 2, axis=1), abs=1e-5)
    ui.drag_grip("direction", (90, 2), view="topic-plot")
    assert float(ui.numbers()[-1]) == pytest.approx(2, abs=0.3)


def test_an_invalid_matrix_has_a_direction_of_negative_variance(ui):
    ui.click("part-direction")
    ui.menu("Examples", "Not a covariance")
    ui.rest()
    ui.type("direction", "45")
    assert ui.numbers()[-1] == "−0.875"  # (4 − 2·3 + 0.25) / 2
    assert ui.says("plane", "zᵀΣz = −0.875")
    assert "semi-definite" in ui["line-words"].text()
