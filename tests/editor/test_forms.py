"""Σ in its five forms, through the keyboard and the mouse."""

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication


def test_the_window_opens_on_the_textbook_matrix_in_every_form(ui):
    assert ui.matrix() == ["5", "2", "2", "2"]
    assert ui.texts("std-1", "std-2", "rho") == ["2.236", "1.414", "0.6325"]
    assert ui.texts("eigenvalue-1", "eigenvalue-2", "theta") == ["6", "1", "26.57°"]
    assert ui.texts("u1", "u2") == ["u₁ = (0.8944, 0.4472)", "u₂ = (−0.4472, 0.8944)"]
    assert ui["status"].text() == "✓ Positive definite   |Σ| = 6"
    ui.click("precision")
    assert ui.matrix("precision") == ["0.3333", "−0.3333", "−0.3333", "0.8333"]
    ui.click("cholesky")
    assert ui.texts("cholesky-1-1", "cholesky-2-1", "cholesky-2-2") == ["2.236", "0.8944", "1.095"]


def test_mirrored_cells_move_together(ui):
    ui.type("covariance-2-1", "-1")
    assert ui.matrix() == ["5", "−1", "−1", "2"]
    assert ui["status"].text().endswith("|Σ| = 9")


@pytest.mark.parametrize(
    ("tab", "field", "text", "expected"),
    [
        ("axes", "std-1", "10", [[100, 2 * 20**0.5], [2 * 20**0.5, 2]]),
        ("axes", "rho", "0", [[5, 0], [0, 2]]),
        ("axes", "theta", "90", [[1, 0], [0, 6]]),
        ("axes", "theta", "45°", [[3.5, 2.5], [2.5, 3.5]]),
        ("axes", "eigenvalue-1", "11", [[9, 4], [4, 3]]),
        ("precision", "precision-1-2", "0", [[3, 0], [0, 1.2]]),
        ("cholesky", "cholesky-2-1", "0", [[5, 0], [0, 1.2]]),
    ],
)
def test_each_form_edits_the_same_matrix(ui, tab, field, text, expected):
    ui.click(tab)
    ui.type(field, text)
    assert ui.cov == [pytest.approx(row, rel=1e-14, abs=0) for row in expected]


@pytest.mark.parametrize(
    ("text", "value"), [("1/3", 1 / 3), ("1e-3", 0.001), ("0,75", 0.75), ("０．７５", 0.75), ("−0.75", -0.75)]
)
def test_numbers_are_read_as_people_type_them(ui, text, value):
    ui.type("covariance-1-2", text)
    assert ui.cov[0][1] == value


def test_visiting_every_field_changes_nothing(ui):
    ui.type("covariance-1-2", "1/3")
    before = ui.document
    ui.click("mean-1")
    ui.key(*["Return", "Tab"] * 16)
    assert ui.document.same_work(before)


def test_typing_is_not_bounded_by_the_slider(ui):
    ui.type("std-2", "2500")
    assert ui.cov[1][1] == 2500**2
    assert ui["std-2-slider"].high > 2500


def test_a_correlation_near_one_is_never_shown_as_one(ui):
    ui.type("rho", "0.99999")
    assert ui["rho"].text() == "0.99999"
    assert "Positive definite" in ui["status"].text()


def test_rho_and_theta_are_remembered_where_the_matrix_forgets_them(ui):
    ui.type("rho", "0.6")
    ui.type("std-1", "0")
    assert ui["rho"].text() == "0.6"
    ui.type("std-1", "1")
    assert ui.cov[0][1] == pytest.approx(0.6 * 2**0.5)
    for field, text in [("eigenvalue-1", "3"), ("eigenvalue-2", "3"), ("theta", "30"), ("eigenvalue-1", "7")]:
        ui.type(field, text)
    assert ui.cov[0] == pytest.approx([6, 3**0.5])


def test_a_drag_of_a_field_is_live_and_one_undo_step(ui):
    ui.press("covariance-1-1")
    ui.move(50)
    assert ui.matrix() == ["6", "2", "2", "2"]
    assert ui["eigenvalue-1"].text() == "6.828"  # 4 + √8
    ui.release()
    ui.key("Ctrl+Z")
    assert ui.cov == [[5, 2], [2, 2]]
    assert not ui["undo"].isEnabled()
    ui.key("Ctrl+Shift+Z")
    assert ui.cov == [[6, 2], [2, 2]]


def test_arrow_keys_step_fields_and_sliders_through_round_numbers(ui):
    ui.click("rho")
    ui.key("Up")
    assert ui["rho"].value == 0.65
    ui.key("Down", "Down", "Ctrl+Up")
    assert ui["rho"].value == 0.555
    ui.key("Shift+Tab", "Right")
    assert ui["rho"].value == 0.6
    ui.key("Shift+Right", "Shift+Right")
    assert ui["rho"].value == 1


def test_dragging_rho_snaps_to_exactly_zero_and_keeps_the_variances(ui):
    ui.slide("rho", 0.6325, 0.03)
    assert ui.cov == [[5, 0], [0, 2]]


def test_brackets_step_rho_also_from_a_number_field_and_an_input_method(ui):
    ui.key("]")
    assert ui["rho"].value == 0.65
    ui.click("mean-1")
    ui.key("[", "[")
    assert ui["rho"].value == 0.55
    event = QInputMethodEvent()
    event.setCommitString("】")
    QApplication.sendEvent(ui["mean-1"], event)
    ui.settle()
    assert ui.texts("rho", "mean-1") == ["0.6", "0"]
    ui.type("levels", "1", then="]")
    assert ui.texts("rho", "levels") == ["0.6", "1]"]


def test_a_number_typed_but_not_entered_survives_a_shortcut(ui):
    ui.type("mean-1", "1.5", then="F7")
    assert ui.document.component.gaussian.mean.tolist() == [1.5, 0]


def test_diagonal_constrains_every_way_of_editing(ui):
    assert ui["free-parameters"].text() == "3 free parameters in Σ"
    ui.click("diagonal")
    assert ui.cov == [[5, 0], [0, 2]]
    assert ui["free-parameters"].text() == "2 free parameters in Σ"
    assert not any(ui[name].isEnabled() for name in ("covariance-1-2", "rho", "rho-slider", "theta"))
    ui.key("]")
    ui.drag_grip("u1", (3, 2))
    assert ui.cov == [[pytest.approx(9, abs=0.2), 0], [0, 2]]
    for tab in ("precision", "cholesky"):
        ui.click(tab)
        assert not ui[f"{tab}-2-1"].isEnabled()


@pytest.mark.parametrize(
    ("tab", "field", "text"),
    [
        ("axes", "covariance-2-2", "4"),
        ("axes", "std-1", "2"),
        ("axes", "eigenvalue-2", "4"),
        ("precision", "precision-1-1", "1/4"),
        ("cholesky", "cholesky-2-2", "2"),
    ],
)
def test_isotropic_links_every_way_of_editing(ui, tab, field, text):
    ui.click("isotropic")
    assert ui.cov == [[3.5, 0], [0, 3.5]]
    assert ui["free-parameters"].text() == "1 free parameter in Σ"
    ui.click(tab)
    ui.type(field, text)
    assert ui.cov == [[4, 0], [0, 4]]


def test_three_variables_open_on_the_marginal_of_the_first_two(open_window):
    ui = open_window("5,2,1;2,2,0;1,0,3", "1,2,3")
    assert ui.texts("eigenvalue-1", "eigenvalue-2", "entry", "mean-3") == ["6", "1", "2", "3"]
    assert ui.says("plane", "Integrated out: x₃")
    assert ui.says("surface", "peak 0.06497")
    assert ui["free-parameters"].text() == "6 free parameters in Σ"
    ui.drag_grip("u1", (1, 4))
    assert ui.document.component.draft is None
    assert ui.cov[2][2] == 3
    assert ui["theta"].text() == "90°"


def test_a_nearly_singular_matrix_gets_the_digits_that_show_it_is_not(open_window):
    assert open_window("1,0.99999;0.99999,1").matrix() == ["1", "0.99999", "0.99999", "1"]
