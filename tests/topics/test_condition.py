import numpy as np
import pytest

from gaussviz.model.marks import Curve


@pytest.fixture
def exams(open_window):
    """A published exercise: given a first mark of 80, the second has mean 69 and variance 144."""
    ui = open_window("100,90;90,225", "70,60")
    ui.topic("Condition")
    ui.type("given-value", "80")
    return ui


def test_blocks_and_precision_give_the_same_conditional(exams):
    assert exams["conditional"].text() == "Mean 69, SD 12 = √144"
    assert exams.numbers(1) == ["60", "90", "100", "10", "69"]
    assert exams.numbers(2) == ["225", "90", "100", "144"]
    assert exams.numbers(3) == ["0.006944", "−69", "1"]
    assert exams.numbers(4) == ["−0.00625", "0.006944", "69", "144"]


def test_it_is_the_vertical_slice(exams):
    exams.key("F7")
    exams.click("along-x2")
    exams.type("offset", "80")
    assert exams.numbers()[1:] == ["69", "144", "12"]


def test_dragging_the_other_variable_makes_it_the_given_one(exams):
    exams.drag_grip("given-2", (100, 60))
    assert exams["given-1"].isChecked()
    assert exams["conditional"].text() == "Mean 70, SD 8 = √64"


def test_the_regression_line_is_flatter_than_the_major_axis(exams):
    def slope(ink, stroke):
        (line,) = (
            mark.points
            for mark in exams.marks(Curve)
            if (mark.ink, mark.stroke, len(mark.points)) == (ink, stroke, 2)
        )
        return np.divide(*(line[1] - line[0])[::-1])

    assert slope("cut", "normal") == pytest.approx(0.9)
    assert slope("first", "dashed") == pytest.approx((62.5 + np.hypot(62.5, 90)) / 90)
    assert {"p(x₁)", "p(x₂)"} <= set(exams.labels("plane")) & set(exams.labels("surface"))


def test_the_product_of_the_marginals_matches_only_a_diagonal_sigma(exams):
    def strays():
        (wire,) = (
            mark.points for mark in exams.marks(Curve) if (mark.ink, mark.stroke) == ("text", "dashed")
        )
        radii = exams.document.component.gaussian.mahalanobis(wire[np.isfinite(wire[:, 0])])
        return np.abs(radii - radii.round()).max()

    exams.click("product")
    assert strays() > 0.3
    exams.click("diagonal")
    assert strays() < 1e-9
    exams.numbers(5)
    assert "independent" in exams["line-words"].text()


def test_singular_cases_are_explained(open_window):
    ui = open_window("4,2;2,1")
    ui.topic("Condition")
    ui.type("given-value", "3")
    assert ui["conditional"].text() == "Mean 1.5, SD 0 = √0"
    ui.paste("0,0;0,1")
    assert "x₁ has variance 0" in ui["obstacle"].text()
