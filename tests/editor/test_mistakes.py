"""A mistake is a lesson, and loses nothing."""

import pytest
from PySide6.QtWidgets import QApplication

BAR = "covariance-message"


def test_the_tutorials_matrix_is_explained_and_drawn_as_hyperbolas(ui):
    ui.menu("Examples", "Not a covariance")
    ui.rest()
    assert ui.matrix() == ["4", "−3", "−3", "0.25"]
    for words in ("ρ = −3", "[−1, 1]", "−1.41"):
        assert words in ui[BAR].text()
    assert ui["status"].text() == "✗ Not a covariance   |Σ| = −8"
    assert ui.says("plane", "hyperbolas")
    red, green, blue = ui.picture("plane")[120:].transpose(2, 0, 1)
    assert ((red > 150) & (green < 80) & (blue < 80)).sum() > 300
    assert ui.picture("surface")[100:250, 150:350].min() > 120  # dimmed


def test_one_repair_keeps_the_variances(open_window):
    ui = open_window("4,-3;-3,0.25")
    ui.accept(BAR, "Keep the variances")
    assert ui.matrix() == ["4", "−0.95", "−0.95", "0.25"]
    assert not ui.shows(BAR)
    assert ui.says("surface", "peak 0.5097")  # 1 / (2π √0.0975)


def test_the_other_repair_is_singular_and_says_so(open_window):
    ui = open_window("4,-3;-3,0.25")
    ui.accept(BAR, "singular")
    assert ui.texts("eigenvalue-1", "eigenvalue-2", "rho") == ["5.663", "0", "−1"]
    assert ui["status"].text() == "Singular, of rank 1   |Σ| = 0"


def test_a_matrix_typed_cell_by_cell_passes_through_invalid_states(ui):
    ui.type("covariance-1-1", "0.1", then="Tab")
    assert "Not a covariance" in ui["status"].text()
    assert ui.cov == [[5, 2], [2, 2]]
    ui.write("30")
    ui.key("Tab", "Tab")
    ui.write("10000")
    ui.key("Return")
    assert ui.cov == [[0.1, 30], [30, 10000]]
    ui.key("Ctrl+Z")
    assert ui.matrix() == ["0.1", "30", "30", "2"]


@pytest.mark.parametrize(
    ("field", "text", "bar", "words"),
    [
        ("mean-1", "nan", "mean-message", "not a number"),
        ("covariance-1-1", "1,234", BAR, "could mean"),
        ("covariance-1-1", "1e30", BAR, "too large"),
        ("covariance-1-1", "1e-30", BAR, "between 1e-24 and 1e24"),
        ("std-1", "-2", "spreads-message", "cannot be negative"),
        ("inside", "100", "topic-message", "below 100%"),
        ("height", "0", "topic-message", "above 0"),
        ("levels", "1, x", "levels-message", "not a number"),
    ],
)
def test_refused_text_stays_with_its_cause_until_escape(ui, field, text, bar, words):
    before, shown = ui.document, ui[field].text()
    ui.type(field, text)
    assert ui[field].text() == text
    assert ui[field].property("invalid")
    assert words in ui[bar].text()
    assert ui.document.same_work(before)
    ui.key("Escape")
    assert ui[field].text() == shown
    assert not ui.shows(bar)


def test_a_negative_deviation_is_offered_its_size(ui):
    ui.type("std-1", "-3")
    ui.accept("spreads-message", "Use 3")
    assert ui.texts("std-1", "covariance-1-1") == ["3", "9"]


@pytest.mark.parametrize(
    ("tab", "field", "text", "bar", "words"),
    [
        ("axes", "rho", "1.5", "spreads-message", "ρ = 1.5"),
        ("axes", "eigenvalue-2", "-1", "forms-message", "λ₂ = −1"),
        ("axes", "covariance-2-2", "-1", BAR, "cannot be negative"),
        ("precision", "precision-1-2", "5", "forms-message", "between −0.527 and 0.527"),
        ("precision", "precision-1-1", "0", "forms-message", "above 0"),
    ],
)
def test_every_form_explains_its_draft_and_every_offer_repairs_it(ui, tab, field, text, bar, words):
    ui.click(tab)
    ui.type(field, text)
    assert words in ui[bar].text()
    assert ui.cov == [[5, 2], [2, 2]]
    titles = list(ui.offers(bar))
    assert titles
    for title in titles:
        ui.accept(bar, title)
        assert ui.document.component.draft is None
        ui.key("Ctrl+Z")


def test_no_message_moves_a_control_during_a_drag(ui):
    place = ui.point("rho-slider")
    ui.press("covariance-1-2")
    ui.move(150)
    assert "Not a covariance" in ui["status"].text()
    assert ui.point("rho-slider") == place
    ui.release()
    assert "This means ρ" in ui[BAR].text()
    place = ui.point("rho-slider")
    ui.slide("rho", 1, 0.5, release=False)
    assert "Positive definite" in ui["status"].text()
    assert ui.point("rho-slider") == place
    ui.release()
    assert not ui.shows(BAR)


@pytest.mark.parametrize(
    ("cov", "words"), [("1,2;2,4", "on a line"), ("3,0;0,0", "on a line"), ("0,0;0,0", "one point")]
)
def test_a_singular_matrix_is_valid_and_has_no_density(open_window, cov, words):
    ui = open_window(cov)
    assert not ui.shows(BAR)
    for view in ("plane", "surface"):
        assert ui.says(view, words)
        assert ui.says(view, "no density and no inverse")
    red, _green, blue = ui.picture("surface")[100:].transpose(2, 0, 1)
    assert (blue - red > 100).sum() > 30
    assert not ui["play"].isEnabled()
    ui.click("precision")
    assert ui.matrix("precision") == ["—"] * 4


def test_contours_on_a_line_hold_one_dimensional_probabilities(open_window):
    ui = open_window("1,2;2,4")
    assert {"r = 1 · 68.3%", "r = 2 · 95.4%", "r = 3 · 99.7%"} <= set(ui.labels("plane"))
    assert "(1-D)" in ui["plane"].readout()


@pytest.mark.parametrize(
    "text", ["np.array([[4, 1], [1, 3]])", "[4 1; 1 3]", "matrix(c(4, 1, 1, 3), 2)", "4\t1\r\n1\t3\r\n"]
)
def test_a_matrix_is_pasted_even_while_a_cell_has_the_focus(ui, text):
    ui.click("covariance-2-2")
    ui.paste(text)
    assert ui.matrix() == ["4", "1", "1", "3"]


def test_one_number_is_pasted_into_its_field_and_a_vector_into_the_mean(ui):
    ui.click("covariance-2-2")
    ui.paste("7")
    ui.key("Return")
    ui.click("mean-1")
    ui.paste("[1, -2]")
    assert ui.texts("covariance-2-2", "mean-1", "mean-2") == ["7", "1", "−2"]


def test_an_asymmetric_matrix_names_its_cells_and_offers_its_symmetric_part(ui):
    QApplication.clipboard().setText("[[2, 0.9], [0.1, 1]]")
    ui.click("paste-matrix")
    assert "Σ₁₂ = 0.9 but Σ₂₁ = 0.1" in ui[BAR].text()
    assert ui.cov == [[5, 2], [2, 2]]
    ui.accept(BAR, "symmetric part")
    assert ui.cov == [[2, 0.5], [0.5, 1]]


def test_pasting_respects_the_structure(ui):
    ui.click("diagonal")
    ui.paste("4,1;1,3")
    assert "not diagonal" in ui[BAR].text()
    ui.accept(BAR, "nearest")
    assert ui.cov == [[4, 0], [0, 3]]
    assert ui["diagonal"].isChecked()
    ui.paste("4,1;1,3")
    ui.accept(BAR, "Switch to Full")
    assert ui.cov == [[4, 1], [1, 3]]
    assert ui["full"].isChecked()


def test_pasting_another_size_can_be_undone(ui):
    ui.paste("diag(c(1, 2, 3))")
    assert ui["heat-map"].matrix.cells[2, 2] == 3
    ui.key("Ctrl+Z")
    assert not ui.shows("heat-map")
    assert ui.matrix() == ["5", "2", "2", "2"]


def test_copying_gives_the_exact_numbers(ui):
    ui.type("covariance-1-2", "1/3")
    ui.menu("Edit", "Copy Σ as", "MATLAB")
    assert QApplication.clipboard().text() == "[5 0.3333333333333333; 0.3333333333333333 2]"
