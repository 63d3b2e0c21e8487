"""The editor with three or more variables."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

COV = "4,2,1;2,2,0;1,0,3"


@pytest.fixture
def ui(open_window):
    return open_window(COV, "1,2,3", size=(1280, 1000))


def test_entries_are_typed_one_after_another(ui):
    ui.cell(1, 3)
    for text, then in (("0.5", "Down"), ("-1/4", "Down"), ("9", "Left")):
        ui.write(text)
        ui.key("Return", then)
    assert ui.cov == [[4, 2, 0.5], [2, 2, -0.25], [0.5, -0.25, 9]]
    assert ui.texts("entry-symbol", "entry") == ["Σ₃₂", "−0.25"]


def test_the_four_readings_by_hand(ui):
    """|Σ| = 10, and the adjugate is [[6, −6, −2], [−6, 11, 2], [−2, 2, 4]]."""
    expected = {"Correlation": 2 / 8**0.5, "Precision": -0.6, "Partial": 6 / 66**0.5, "Covariance": 2}
    for reading, value in expected.items():
        ui.choose("reading", reading)
        assert ui["entry"].value == ui["heat-map"].matrix.cells[0, 1] == pytest.approx(value)


def test_a_correlation_keeps_the_variances(ui):
    ui.choose("reading", "Correlation")
    ui.type("entry", "0.25")
    assert_allclose(ui.cov, [[4, 8**0.5 / 4, 1], [8**0.5 / 4, 2, 0], [1, 0, 3]])
    ui.cell(2, 2)
    assert not ui["entry"].isEnabled()
    assert "itself" in ui["entry-range"].text()


def test_a_partial_correlation_of_0_is_conditional_independence(ui):
    ui.choose("reading", "Partial")
    ui.cell(2, 3)
    ui.type("entry", "0")
    assert_allclose(np.linalg.inv(ui.cov) * 10, [[6, -6, -2], [-6, 11, 0], [-2, 0, 4]], atol=1e-12)
    assert "independent" in ui["entry-names"].text()


def test_the_range_that_is_shown_is_the_valid_one(ui):
    ui.cell(2, 3)
    assert ui["entry-range"].text().endswith("−1.158 to 2.158")  # 1/2 ± √(1 · 11/4)
    for text, valid in (("2.158", True), ("2.159", False), ("-1.158", True), ("-1.159", False)):
        ui.type("entry", text)
        assert ui["status"].text().startswith("✓") == valid
        assert ui["entry-range"].text().endswith("−1.158 to 2.158")


def test_dragging_a_cell_is_one_step(ui):
    ui.drag("heat-map", ui["heat-map"].cell_box(1, 2).center().toTuple(), 30)
    assert ui.cov[1][2] == ui.cov[2][1] == pytest.approx(6**0.5 / 4, abs=0.03)
    ui.key("Ctrl+Z")
    assert ui.cov[1][2] == 0


def test_impossible_correlations_are_explained_and_repaired(open_window):
    ui = open_window("4,2,0;2,1,3;0,3,9", size=(1280, 1000))  # Higham's example, in other units
    assert "impossible together" in ui["covariance-message"].text()
    ui.accept("covariance-message", "nearest valid correlations")
    assert np.diag(ui.cov).tolist() == [4, 1, 9]
    assert [ui.cov[0][1] / 2, ui.cov[0][2] / 6] == pytest.approx([0.760689853402, 0.157298106138])


def test_variables_are_named_added_and_removed(ui):
    ui.cell(3, 3)
    ui.type("variable-name", "<b>age</b>")
    ui.click("add-variable")
    assert ui.document.names == ("x₁", "x₂", "<b>age</b>", "x₄")
    ui.type("variable-name", "x₁")
    assert "Another variable" in ui["variable-message"].text()
    ui.cell(1, 1)
    ui.click("remove-variable")
    assert ui.document.names == ("x₁", "<b>age</b>", "x₃")
    assert ui.cov == [[2, 0, 0], [0, 3, 0], [0, 0, 3]]
    assert ui.texts("mean-1", "mean-2", "mean-3") == ["2", "3", "0"]


def test_the_counts_of_parameters(open_window):
    ui = open_window(";".join(",".join(map(str, row)) for row in np.eye(12)))
    counts = ui["parameter-counts"].text().replace("\u00a0", " ")
    assert (
        counts == "p(p + 1)/2 = 78 · Diagonal 12 · Isotropic 1 · PPCA 13 (q = 1) · Factor analysis 24 (q = 1)"
    )
    assert not ui.window.editor.horizontalScrollBar().isVisible()


@pytest.mark.parametrize("width", [120, 175, 200, 225])
def test_a_number_is_shown_whole_or_not_at_all(open_window, width):
    ui = open_window("0.01,0,0;0,0.01,0;0,0,0.01949")
    ui["status"].setFixedWidth(width)
    (text,) = [text for text, _size in ui.drawn_texts() if text.startswith("✓")]
    assert text.endswith(ui["status"].text().split()[-1]) or "1" not in text
