"""Σ = [[5, 2], [2, 2]] has λ = 6 and 1, u₁ = (2, 1)/√5, u₂ = (−1, 2)/√5 and Σ⁻¹ = [[2, −2], [−2, 5]] / 6."""

import math

import numpy as np
import pytest


@pytest.fixture
def ui(ui):
    ui.topic("Probability")
    return ui


def counted(ui):
    return int(ui["share"].text().split()[1].replace(",", ""))


def orange(ui):
    pixels = ui.picture("surface")
    return (pixels[..., 0] - pixels[..., 2] > 60).mean()


def test_the_ellipse_holds_less_than_the_one_dimensional_rule(ui):
    ui.click("region-r1")
    assert ui["exact"].text() == "Exact (2-D): 39.35%"
    x, y = ui.cloud().T
    assert counted(ui) == np.sum(2 * x * x - 4 * x * y + 5 * y * y <= 6)
    assert ui.numbers(2) == ["68.27%", "95.45%", "99.73%", "39.35%", "86.47%", "98.89%"]
    small = orange(ui)
    ui.drag_grip("region", (-4, -2))
    assert float(ui["region-radius"].text()) == pytest.approx(math.sqrt(20 / 6), abs=0.03)
    assert orange(ui) > 1.15 * small > 0.01


def test_a_rectangle_in_either_direction(ui):
    ui.paste("1,0.5;0.5,1")
    ui.click("shape-rectangle")
    for name, text in {"1-1": "1", "1-2": "-1", "2-1": "0", "2-2": "2"}.items():
        ui.type(f"limit-{name}", text)
    assert ui.numbers() == ["33.2%", "32.58%"]  # 0.3320076909, and 0.6827 · 0.4772
    x, y = ui.cloud().T
    assert counted(ui) == np.sum((np.abs(x) <= 1) & (y >= 0) & (y <= 2))


def test_an_edge_is_infinite_when_typed_so_or_dragged_out(ui):
    ui.click("shape-rectangle")
    ui.type("limit-1-1", "0")
    ui.type("limit-2-1", "0")
    ui.type("limit-2-2", "inf")
    ui.drag_grip("limit-1-2", (9, 2))
    assert ui.texts("limit-1-2", "limit-2-2") == ["∞", "∞"]
    assert ui.numbers()[0] == "35.9%"  # 1/4 + asin(ρ) / 2π
    ui.drag_grip("limit-1-2", (3, 2))
    assert float(ui["limit-1-2"].text()) == pytest.approx(3, abs=0.05)


def test_a_half_plane(ui):
    ui.click("shape-half-plane")
    ui.type("region-angle", "45")
    ui.type("region-offset", str(math.sqrt(5.5)))
    assert ui["exact"].text() == "Exact (2-D): 84.13%"
    assert counted(ui) == np.sum(ui.cloud().sum(axis=1) <= math.sqrt(11))
    ui.drag_grip("region", (0, 0))
    assert ui["exact"].text() == "Exact (2-D): 50%"


def test_a_singular_gaussian_follows_the_one_dimensional_rule(ui):
    ui.menu("Examples", "Singular")
    ui.click("region-r1")
    assert ui["exact"].text() == "Exact (1-D): 68.27%"
    assert counted(ui) == np.sum(np.abs(ui.cloud()[:, 0]) <= 2)
