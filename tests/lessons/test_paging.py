"""A student alone with a lesson."""

import pytest
from PySide6.QtWidgets import QMessageBox
from states import every_topic

from gaussviz.controllers.loading import example_document, new_document, starting_document
from gaussviz.lessons.placeholders import PLACEHOLDERS, filled
from gaussviz.model.document import Place


@pytest.fixture
def reading(ui):
    ui.menu("Lessons", "Reading Σ")
    return ui


def test_the_question_comes_before_the_picture_changes(reading):
    reading.click("lesson-on")
    reading.rest()
    assert (reading.cov, reading["lesson-on"].text()) == ([[4, 0], [0, 1]], "Reveal ›")
    reading.click("lesson-on")
    reading.qtbot.waitUntil(lambda: 0 < reading.cov[0][1] < 1.6)
    reading.rest()
    assert (reading["rho"].text(), reading["lesson-heading"].text()) == ("0.8", "Reading Σ  2/8")


def test_a_touch_midway_changes_the_numbers_in_the_text_and_the_lesson_goes_on(reading):
    reading.key("PgDown", "PgDown")
    reading.type("rho", "0.25")
    assert "0.25 says how strongly" in reading["lesson-words"].text()
    reading.key("PgDown")
    reading.rest()
    assert reading.shows("matrix-veil")
    reading.key("PgDown")
    reading.rest()
    assert reading["rho"].text() == "−0.6"
    reading.key("Ctrl+Z", "Ctrl+Z")
    assert (reading["rho"].text(), reading.document.place) == ("0.25", Place(1))


def test_a_cloud_to_guess_gives_nothing_away(reading):
    reading.key("PgDown", "PgDown", "PgDown")
    reading.rest()
    assert all(map(reading.shows, ("matrix-veil", "shape-veil")))
    assert not reading.says("plane", "r = ")


def test_reset_returns_to_the_step(reading):
    reading.type("rho", "0.25")
    reading.key("Ctrl+R")
    reading.rest()
    assert (reading.cov, reading.shows("lesson-words")) == ([[4, 0], [0, 1]], True)


def test_paging_is_no_unsaved_work_but_an_edit_is(reading):
    reading.key("PgDown", "PgDown")
    reading.menu("Lessons", "Slicing")
    assert reading["lesson-heading"].text() == "Slicing the bell  1/8"
    reading.type("rho", "0.25")
    reading.click("lesson-close")
    assert reading.dialog(QMessageBox)
    reading.answer("Discard")
    assert (reading.shows("lesson-words"), reading["rho"].text()) == (False, "0.25")


def test_any_number_can_be_named_over_any_scene():
    text = " ".join(f"{{{name}}}" for name in PLACEHOLDERS)
    scenes = [each for each in every_topic() if not each.view.line]
    for document in (
        *scenes,
        example_document("singular"),
        new_document(0 * starting_document().component.matrix),
    ):
        assert not {"{", "nan"} & set(filled(text, document).replace("{", " { ").split())


@pytest.mark.parametrize("text", ["{rho.__class__}", "{1+1}", "{rho:>99}", "{0}", "x_{rho}", "%s {"])
def test_nothing_but_a_listed_name_is_filled(text):
    assert filled(text, starting_document()) == text
