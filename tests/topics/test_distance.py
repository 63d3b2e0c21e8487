"""Σ = [[5, 2], [2, 2]] has λ = 6 and 1, u₁ = (2, 1)/√5, u₂ = (−1, 2)/√5 and Σ⁻¹ = [[2, −2], [−2, 5]] / 6."""

import numpy as np
import pytest

from gaussviz.model.marks import Curve


@pytest.fixture
def ui(ui):
    ui.topic("Distance")
    return ui


def test_the_probes_numbers(ui):
    assert ui.numbers(1) == ["4.025", "6", "−0.8944", "1", "3.5"]  # at (4, 1): 9/√5 and −2/√5
    assert ui.numbers(2) == ["0.06497", "0.01129", "17.38%"]  # exp(−1.75) = 0.1738


def test_the_ellipse_and_the_circle_pass_through_a_dragged_probe(ui):
    ui.drag_grip("probe-1", (-3, 2))
    x, y = ui.document.distance.probes[0]
    assert (x, y) == pytest.approx((-3, 2), abs=0.05)
    curves = {mark.stroke: mark.points for mark in ui.marks(Curve) if mark.ink == "cut"}
    a, b = curves["bold"][np.isfinite(curves["bold"][:, 0])].T
    assert 2 * a * a - 4 * a * b + 5 * b * b == pytest.approx(2 * x * x - 4 * x * y + 5 * y * y)
    assert np.hypot(*curves["dashed"].T) == pytest.approx(np.hypot(x, y))
    ui.key("Ctrl+Z")
    assert ui.texts("probe-1-1", "probe-1-2") == ["4", "1"]


def test_the_probe_is_dragged_on_the_surface_too(ui):
    ui.key("Ctrl+1")
    ui.rest()
    ui.drag("surface", ui["surface"].grip("probe-1").position, -40, 0)
    x, y = ui.document.distance.probes[0]
    assert (x < 3, y) == (True, 1)


def test_the_nearer_point_can_be_the_less_likely(ui):
    ui.click("compares")
    assert ui["verdict"].text() == "Q is nearer, and yet less likely."
    assert ui.numbers(3) == ["0.01129", "0.005333", "3.536", "5.099"]  # P − Q = (5, −1): √12.5 and √26


def test_the_distances_agree_for_the_identity(ui):
    ui.menu("Examples", "Standard")
    ui.type("probe-1-1", "3")
    ui.type("probe-1-2", "4")
    assert ui["probe-1-distances"].text().split() == ["r", "=", "5", "‖d‖", "=", "5"]
    assert "agree" in ui["verdict"].text()


def test_a_singular_gaussians_line_attracts_the_probe(ui):
    ui.menu("Examples", "Singular")
    ui.rest()
    ui.drag_grip("probe-1", (4, -1))
    assert ui.numbers()[-1] == "∞"
    ui.drag_grip("probe-1", (4, 2.05))
    assert float(ui.numbers()[-1]) == pytest.approx(4, abs=0.1)
