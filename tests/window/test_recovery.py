import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from gaussviz.app import offer_recovery
from gaussviz.controllers.loading import example_document, starting_document
from gaussviz.files.scene import scene_bytes
from gaussviz.window import recovery
from gaussviz.window.main_window import MainWindow


@pytest.fixture
def start(open_window):
    def start():
        ui = open_window()
        ui.window.keep_recoverable(starting_document())
        offer_recovery(ui.window)
        ui.settle()
        return ui

    return start


def copies():
    return list(recovery.folder().glob("*.gaussviz"))


def leave_work(start, variance):
    ui = start()
    ui.type("covariance-1-1", variance)
    ui.key("Ctrl+Q")
    assert not ui.window.isVisible()


def test_work_is_offered_after_a_quit_but_not_shown(start):
    leave_work(start, "7")
    ui = start()
    assert ui.cov == [[5, 2], [2, 2]]
    ui.click("recovery-choice-0")
    assert ui.matrix() == ["7", "2", "2", "2"]
    assert (ui.window.windowTitle(), len(copies())) == ("Untitled* – GaussViz", 1)


def test_declining_deletes_it(start):
    leave_work(start, "7")
    start().click("recovery-choice-1")
    assert list(recovery.folder().iterdir()) == []


def test_an_unanswered_offer_comes_again(start):
    leave_work(start, "7")
    start().key("Ctrl+Q")
    assert start().shows("recovery-notice")


def test_an_untouched_window_leaves_nothing(start):
    start().key("Ctrl+Q")
    assert not start().shows("recovery-notice")


def test_changes_that_were_discarded_are_not_offered(start, tmp_path):
    (tmp_path / "a.gaussviz").write_bytes(scene_bytes(starting_document()))
    ui = start()
    ui.drop(tmp_path / "a.gaussviz")
    ui.type("covariance-1-1", "7")
    ui.key("Ctrl+Q")
    ui.answer("Discard")
    assert (ui.window.isVisible(), copies()) == (False, [])


def test_both_of_two_killed_programs_are_offered_but_not_while_they_run(start, qtbot):
    programs = [subprocess.Popen([sys.executable, "-m", "gaussviz", "--cov", f"{v},0;0,1"]) for v in (7, 8)]
    try:
        qtbot.waitUntil(lambda: len(copies()) == 2, timeout=30_000)
        assert not start().shows("recovery-notice")
    finally:
        for program in programs:
            program.kill()
            program.wait()
    ui = start()
    ui.click("recovery-choice-0")
    ui.click("recovery-choice-0")
    (beside,) = others(ui)
    assert {ui.cov[0][0], beside.session.document.component.matrix[0, 0]} == {7, 8}
    beside.close()


def others(ui):
    windows = QApplication.topLevelWidgets()
    return [
        each
        for each in windows
        if isinstance(each, MainWindow) and each.scenes.modified and each is not ui.window
    ]


def test_where_no_copy_can_be_kept_closing_asks(start, qtbot):
    recovery.folder().parent.write_text("a file in the folder's place")
    ui = start()
    ui.type("covariance-1-1", "7")
    qtbot.waitUntil(lambda: ui.shows("autosave-notice"))
    ui.key("Ctrl+Q")
    ui.answer("Cancel")
    assert ui.window.isVisible()


def test_an_old_copy_cannot_be_saved_over_a_newer_file(start, tmp_path):
    path = tmp_path / "a.gaussviz"
    path.write_bytes(scene_bytes(starting_document()))
    for _week in range(2):
        ui = start()
        ui.drop(path)
        ui.key("Ctrl+Q")
    path.write_bytes(scene_bytes(example_document("diagonal")))
    ui = start()
    assert len(copies()) == 1
    ui.click("recovery-choice-0")
    assert ui.window.windowTitle() == "Untitled* – GaussViz"


def test_no_stray_key_puts_earlier_work_on_the_projector(start):
    leave_work(start, "7")
    ui = start()
    ui.key("F5", "Space", "Return")
    assert ui.cov == [[5, 2], [2, 2]]


def test_the_offer_waits_while_presenting(start):
    leave_work(start, "7")
    ui = start()
    ui.present()
    assert not ui.shows("recovery-notice")
    ui.key("Escape")
    assert ui.shows("recovery-notice")


def test_what_is_open_already_is_not_offered(start, open_window, tmp_path):
    (tmp_path / "a.gaussviz").write_bytes(scene_bytes(example_document("negative")))
    first = start()
    first.drop(tmp_path / "a.gaussviz")
    first.key("Ctrl+Q")
    second = open_window()
    second.drop(tmp_path / "a.gaussviz")
    assert len(copies()) == 1
    offer_recovery(second.window)
    assert (second.shows("recovery-notice"), copies()) == (False, [])
