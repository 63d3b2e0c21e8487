"""What a tester ran into with three or more variables."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from gaussviz.controllers import entries, loading, partition, projecting, variables
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes


def example(ui, title):
    ui.menu("Examples", title)
    ui.finish_work()


def test_opening_a_topic_flashes_no_window(ui):
    windows = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
                windows.append(type(watched).__name__)
            return False

    QApplication.instance().installEventFilter(watcher := Watcher())
    ui.topic("Condition")
    ui.topic("Mixture")
    QApplication.instance().removeEventFilter(watcher)
    assert windows == []


def test_wide_blocks_leave_the_lines_buttons_in_reach(ui):
    example(ui, "Wine")
    ui.topic("Condition")
    ui.click("given-2")
    for line in range(7):
        assert ui.document.view.line == line
        assert not ui["line-larger"].visibleRegion().isEmpty()
        ui.click("line-on")


def test_the_spectrum_says_whose_it_is(ui):
    example(ui, "Iris: three")
    ui.topic("Spectrum")
    assert "setosa" in ui["topic-subject"].text()
    assert "all 4 variables" in ui["topic-subject"].text()


@pytest.mark.parametrize(
    ("cov", "reading", "value"),
    [
        ("1,1,1,-3;1,10,4,-3;1,4,2,-3;-3,-3,-3,9", "Covariance", "1"),
        ("1,1,1,-3;1,10,4,-3;1,4,2,-3;-3,-3,-3,9", "Correlation", "0.3162"),
        ("2,1,2;1,3,1;2,1,2", "Correlation", "0.4082"),
    ],
)
def test_an_entry_that_the_rest_fixes_has_a_range_of_one_value(open_window, cov, reading, value):
    ui = open_window(cov)
    ui.choose("reading", reading)
    assert ui["entry-range"].text() == f"Valid from {value} to {value}"
    low, high = entries.valid_range(ui.document)
    assert low <= entries.chosen_value(ui.document) + 1e-15 <= high + 2e-15


def test_components_do_not_inherit_a_variables_given_value():
    document = partition.toggle(loading.example_document("ellipsoid"), 0)
    assert len(partition.given(document)) == 2
    assert partition.given(projecting.set_principal(document, True)) == ()


def test_several_gaussians_in_components_open_as_they_were_saved(tmp_path):
    document = projecting.set_principal(loading.example_document("iris"), True)
    (path := tmp_path / "iris.gaussviz").write_bytes(scene_bytes(document))
    assert open_scene(path) == document


def test_the_spectrums_tab_comes_with_the_third_variable(ui):
    ui.type("dimensions", "3")
    ui.topic("Spectrum")
    assert ui.document.view.topic == "spectrum"


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize("view", ["Ellipsoid", "Pairs", "Matrices"])
def test_a_view_may_be_painted_before_it_learns_that_its_variables_have_gone(open_window, view, dim):
    ui = open_window("4,2,1;2,2,0;1,0,3")
    ui.choose("right-view", view)
    ui.session.do(lambda document: variables.set_dimension(document, dim))
    ui.window.grab()
    ui.settle()
    assert not ui.shows(view.lower())
