"""Σ = [[5, 2], [2, 2]] has λ = 6 and 1, u₁ = (2, 1)/√5, u₂ = (−1, 2)/√5 and Σ⁻¹ = [[2, −2], [−2, 5]] / 6."""

import numpy as np
import pytest

from gaussviz import Gaussian

GAUSSIAN = Gaussian([1, -2], [[5, 2], [2, 2]])
POINTS = GAUSSIAN.sample(200)


@pytest.fixture
def ui(open_window):
    ui = open_window(mean="1,-2")
    ui.topic("Transform")
    return ui


def test_scale_rotate_and_shift_lead_to_the_samples(ui):
    white = ui.cloud()
    assert ui["stage-names"].text() == "scale → rotate → shift"
    assert ui.says("surface", "peak 0.1592")
    ui.slide("progress", 0, 1)
    assert ui.numbers() == ["2.449", "0", "0", "1"]
    assert ui.cloud() == pytest.approx(white * (6**0.5, 1), abs=1e-5)
    ui.slide("progress", 1, 2)
    assert ui.numbers() == ["0.8944", "−0.4472", "0.4472", "0.8944"]
    ui.drag_grip("progress", (3, 2), view="topic-plot")
    assert ui.numbers() == ["1", "−2"]
    assert ui.cloud() == pytest.approx(POINTS, abs=1e-5)
    assert ui.says("surface", "peak 0.06497")


@pytest.mark.parametrize(
    ("method", "stages", "whitener"),
    [
        ("pca", "shift → rotate → scale", np.array([[2 / 6**0.5, 1 / 6**0.5], [-1, 2]]) / 5**0.5),
        (
            "zca",
            "shift → rotate → scale → rotate back",
            (np.array([[4, 2], [2, 1]]) / 6**0.5 + [[1, -2], [-2, 4]]) / 5,
        ),
        ("cholesky", "shift → shear → scale", np.array([[1 / 5**0.5, 0], [-0.4 / 1.2**0.5, 1 / 1.2**0.5]])),
    ],
)
def test_each_whitening_carries_the_samples(ui, method, stages, whitener):
    ui.click("mode-whiten")
    ui.click(f"method-{method}")
    assert ui["stage-names"].text() == stages
    assert ui.cloud() == pytest.approx(POINTS, abs=1e-5)
    ui.type("progress", str(stages.count("→") + 1))
    assert ui.cloud() == pytest.approx((POINTS - (1, -2)) @ whitener.T, abs=1e-5)
    assert [float(each.replace("−", "-")) for each in ui.numbers(2)] == pytest.approx(
        whitener.ravel(), abs=1e-4
    )


def type_map(ui, *entries):
    ui.click("mode-map")
    for (row, column), entry in zip(np.ndindex(2, 3), entries, strict=True):
        ui.type(f"map-{row + 1}-{column + 1}", str(entry))
        ui.rest()


def test_a_typed_map(ui):
    type_map(ui, 1, 1, 3, 0, -2, 0)
    assert ui.numbers(1) == ["11", "−8", "−8", "8", "2", "4"]
    assert ui.numbers(2) == ["0.06497", "2", "0.03249"]
    assert ui.cloud() == pytest.approx(POINTS @ [[1, 0], [1, -2]] + (3, 0), abs=1e-5)


def test_a_singular_map_leaves_a_line(ui):
    type_map(ui, 0.1, 0.2, 0, 0.3, 0.6, 0)
    assert ui.numbers(1)[:4] == ["0.21", "0.63", "0.63", "1.89"]
    assert ui.says("plane", "span no area")
    assert ui.numbers(2) == ["0"]


def test_the_views_make_room_for_the_standard_gaussian(open_window):
    ui = open_window(mean="30,0")
    ui.topic("Transform")
    assert ui["plane"].region.contains(np.array([(-2, 0), (35, 0)])).all()


@pytest.mark.parametrize("matrix", ["4,6;6,9", "16,-12;-12,9"])
def test_zca_leads_to_a_singular_gaussians_samples(ui, matrix):
    ui.paste(matrix)
    ui.click("method-zca")
    ui.type("progress", "4")
    assert ui.cloud() == pytest.approx(ui.document.component.gaussian.sample(200), abs=1e-4)
