import numpy as np
import pytest

from gaussviz.model.marks import Curve


@pytest.fixture
def ui(open_window):
    return open_window("4", "1")


def test_the_curve_and_the_parabola(ui):
    x, y = next(mark.points for mark in ui.marks(Curve, "curve") if mark.stroke == "bold").T
    assert y == pytest.approx(np.exp(-((x - 1) ** 2) / 8) / np.sqrt(8 * np.pi))
    x, y = next(mark.points for mark in ui.marks(Curve, "exponent") if mark.stroke == "bold").T
    assert y[y > -5.9] == pytest.approx(-((x[y > -5.9] - 1) ** 2) / 8)
    assert ui.numbers(1) == ["0.1995", "−1", "8"]


@pytest.mark.parametrize("view", ["curve", "exponent"])
def test_mu_and_sigma_are_dragged(ui, view):
    ui.drag_grip("mean", (0, 0.1), view=view)
    ui.drag_grip("spread", (3, 0.1), view=view)
    assert ui["mean-1"].text() == "0"
    assert [
        ui["std-1"].value,
        ui["covariance-1-1"].value ** 0.5,
        ui["precision-1-1"].value ** -0.5,
    ] == pytest.approx([3] * 3, abs=0.03)


def test_interval_probabilities(ui):
    for count, expected in ((1, "68.27%"), (2, "95.45%"), (3, "99.73%")):
        ui.click(f"within-{count}")
        assert ui["exact"].text() == f"Exact (1-D): {expected}"
    ui.type("limit-1-1", "−∞")
    ui.type("limit-1-2", "3")
    assert ui.numbers(2) == ["1", "−∞", "84.13%"]


def test_the_histogram_is_a_density(ui):
    ui.type("count", "100000")
    x, y = next(mark.points for mark in ui.marks(Curve, "curve") if mark.stroke == "hair").T
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.003)
    assert y.max() == pytest.approx(0.1995, rel=0.06)


def test_two_dimensions_keep_it_as_the_marginal_and_back(ui):
    ui.type("dimensions", "2")
    assert (ui.texts("mean-1", "mean-2"), ui.matrix()) == (["1", "0"], ["4", "0", "0", "4"])
    assert ui.shows("surface")
    ui.type("rho", "0.5")
    ui.type("dimensions", "1")
    assert (ui.cov, ui.shows("surface")) == ([[4]], False)
    ui.key("Ctrl+Z")
    assert ui.matrix() == ["4", "2", "2", "4"]


def test_zero_and_negative_variances_are_explained(ui):
    ui.type("std-1", "0")
    assert ui.says("curve", "There is no density")
    ui.type("covariance-1-1", "-1")
    assert "cannot be negative" in ui["covariance-message"].text()
    ui.accept("covariance-message", "positive")
    assert ui.cov == [[1]]
