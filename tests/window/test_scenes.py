import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from gaussviz.controllers.loading import example_document
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes


@pytest.fixture
def other(tmp_path):
    path = tmp_path / "第 2 讲.gaussviz"
    path.write_bytes(scene_bytes(example_document("diagonal")))
    return path


def test_a_saved_scene_gives_the_same_picture_in_a_new_window(open_window, tmp_path):
    first = open_window()
    first.type("rho", "-0.4")
    first.key("F7", "Ctrl+K")
    first.drag("surface", (440, 30), -60, 20)
    first.wheel("plane", (100, 100), 2)
    assert first.window.windowTitle() == "Untitled* – GaussViz"
    first.key("Ctrl+S")
    first.name_file(tmp_path / "week 1.2")
    assert first.window.windowTitle() == "week 1.2 – GaussViz"
    second = open_window()
    second.key("Ctrl+O")
    second.name_file(tmp_path / "week 1.2.gaussviz")
    assert second.document == first.document
    assert second.labels("surface") == first.labels("surface")


def test_save_takes_in_a_number_that_was_typed_but_not_entered(ui, other):
    ui.drop(other)
    ui.type("covariance-1-1", "7", then=None)
    ui.key("Ctrl+S")
    assert open_scene(other).component.matrix[0, 0] == 7


@pytest.mark.parametrize("target", ["plane", "surface", "rho"])
def test_a_file_dropped_anywhere_opens_and_is_not_moved(ui, other, target):
    assert ui.drop(other, on=target) == Qt.DropAction.CopyAction
    assert ui.matrix() == ["4", "0", "0", "1"]


def test_recent_files_open_from_the_menu(open_window, other):
    open_window().drop(other)
    ui = open_window()
    ui.menu("File", "Open recent", "第 2 讲")
    assert ui.matrix() == ["4", "0", "0", "1"]


def test_opening_asks_about_unsaved_work(ui, other, tmp_path):
    ui.type("covariance-1-1", "7")
    ui.drop(other)
    ui.answer("Cancel")
    assert ui.cov == [[7, 2], [2, 2]]
    ui.drop(other)
    ui.answer("Save")
    ui.dialog(QFileDialog).reject()
    ui.come_back()
    assert ui.cov == [[7, 2], [2, 2]]
    ui.drop(other)
    ui.answer("Save")
    ui.name_file(tmp_path / "mine")
    assert ui.cov == [[4, 0], [0, 1]]
    assert open_scene(tmp_path / "mine.gaussviz").component.matrix[0, 0] == 7


def test_opening_takes_in_a_number_that_was_typed_but_not_entered(ui, other):
    ui.type("covariance-1-1", "7", then=None)
    ui.drop(other)
    ui.answer("Cancel")
    assert ui.cov == [[7, 2], [2, 2]]


def test_a_bad_file_is_named_and_the_work_stays(ui, other):
    other.write_text("not a zip")
    ui.type("covariance-1-1", "7")
    ui.drop(other)
    assert ui["file-notice"].text() == "“第 2 讲.gaussviz” is not a GaussViz scene."
    assert ui.dialog(QMessageBox) is None
    assert ui.cov == [[7, 2], [2, 2]]


def test_a_save_that_fails_says_so_and_does_not_close(ui, other):
    ui.drop(other)
    ui.type("covariance-1-1", "7")
    other.parent.rename(other.parent.with_name(other.parent.name + " unplugged"))
    ui.key("Ctrl+Q")
    ui.answer("Save")
    assert "could not be written" in ui["file-notice"].text()
    assert ui.window.isVisible()
    assert "*" in ui.window.windowTitle()


def test_a_file_that_was_changed_elsewhere_is_replaced_only_on_request(ui, other):
    ui.drop(other)
    other.write_bytes(scene_bytes(example_document("isotropic")))
    ui.key("Ctrl+S")
    assert open_scene(other) == example_document("isotropic")
    ui.click("file-choice-1")
    assert open_scene(other) == ui.document


def test_a_files_prepared_view_counts_as_work(ui, other):
    ui.drop(other)
    ui.window.resize(1100, 700)
    ui.settle()
    assert "*" not in ui.window.windowTitle()
    ui.key("Ctrl+L")
    assert "*" in ui.window.windowTitle()


@pytest.mark.parametrize("replacing", ["an example", "example data", "the clicker", "reset"])
def test_what_replaces_the_work_is_not_saved_over_its_file(ui, tmp_path, replacing):
    ui.type("covariance-1-1", "7")
    ui.key("Ctrl+S")
    ui.name_file(tmp_path / "mine")
    if replacing == "the clicker":
        ui.present()
        while ui.cov[0][0] == 7:
            ui.key("PgDown")
    elif replacing == "reset":
        ui.key("Ctrl+R")
    else:
        ui.menu("Examples", "Diagonal" if replacing == "an example" else "Old Faithful")
    ui.finish_work()
    assert ui.window.windowTitle() == "Untitled* – GaussViz"
    ui.key("Ctrl+S")
    ui.dialog(QFileDialog).reject()
    ui.come_back()
    assert open_scene(tmp_path / "mine.gaussviz").component.matrix[0, 0] == 7
    ui.key("PgUp" if replacing == "the clicker" else "Ctrl+Z")
    assert (ui.cov[0][0], ui.window.scenes.path) == (7, tmp_path / "mine.gaussviz")
    ui.key("Ctrl+Z" if replacing == "the clicker" else "Ctrl+Shift+Z")
    assert ui.window.windowTitle() == "Untitled* – GaussViz"


def test_reset_returns_to_the_opened_file_with_its_name_and_its_scales(ui, tmp_path):
    (tmp_path / "geyser.gaussviz").write_bytes(scene_bytes(example_document("faithful")))
    ui.drop(tmp_path / "geyser.gaussviz")
    ui.menu("Examples", "Diagonal")
    ui.key("Ctrl+R")
    assert (ui.window.scenes.path.name, ui.document.view.equal_scales) == ("geyser.gaussviz", False)


def test_undoing_a_reset_brings_a_table_back_on_its_own_scales(ui):
    ui.menu("Examples", "Old Faithful")
    ui.finish_work()
    before = ui.document.view.region
    ui.key("Ctrl+R")
    ui.rest()
    ui.key("Ctrl+Z")
    ui.rest()
    assert ui.document.view.region == before
