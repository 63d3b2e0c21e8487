import sys

import pytest
from PySide6.QtCore import QEventLoop, QPoint, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from gaussviz import app
from gaussviz.controllers import framing
from gaussviz.controllers.loading import starting_document
from gaussviz.views.surface.view import SurfaceView
from gaussviz.window import settings
from gaussviz.window.faults import FaultReporter


def fail(*_arguments, **_options):
    raise ZeroDivisionError("planted")


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("place", [(framing, "fitted"), (SurfaceView, "draw")])
def test_a_fault_is_logged_and_shown_and_the_window_goes_on(ui, home, monkeypatch, place):
    ui.type("covariance-1-1", "7")
    ui.rest()
    monkeypatch.setattr(sys, "excepthook", FaultReporter())
    with monkeypatch.context() as patch:
        patch.setattr(*place, fail)
        QTimer.singleShot(0, ui.window.commands["fit"], ui.window.commands["fit"].trigger)
        ui["surface"].viewport().update()
        loop = QEventLoop()  # as in the app: under QTest, Qt would raise the fault in the test
        QTimer.singleShot(200, loop.quit)
        loop.exec()
    ui.click("fault-choice-0")
    assert 'raise ZeroDivisionError("planted")' in QApplication.clipboard().text()
    assert next(home.rglob("gaussviz.log")).read_text().count("Traceback") == 1
    ui.type("covariance-1-2", "1")
    ui.rest()
    assert ui.cov == [[7, 1], [1, 2]]
    assert ui.says("surface", "peak 0.04414")  # 1 / (2π √13)


@pytest.fixture
def started(qtbot):
    windows = []

    def started():
        app.application("en")
        windows.append(app.open_window(starting_document(), starting_document()))
        qtbot.waitExposed(windows[-1])
        return windows[-1]

    yield started
    for window in windows:
        window.close()


@pytest.mark.parametrize(
    "content",
    [b"\x00\xff[[[=\n" * 50, b"[General]\ngeometry=@ByteArray(\\x1\\xd9)\nrecent=@Size(1 2)\n", None],
)
def test_damaged_or_unwritable_settings_do_not_stop_a_start(started, home, content):
    if content is None:
        (home / "GaussViz").write_text("a file in the folder's place")
    else:
        (home / "GaussViz").mkdir()
        (home / "GaussViz" / "settings.ini").write_bytes(content)
    assert started().size().toTuple() == (1280, 720)
    assert settings.recent_files() == []


def test_a_window_left_on_an_unplugged_screen_comes_back(started):
    elsewhere = QWidget()
    elsewhere.setGeometry(9000, 100, 1100, 700)
    settings.remember_geometry(elsewhere.saveGeometry())
    window = started()
    assert window.screen().geometry().contains(window.geometry().center() - QPoint(0, 300))
    assert window.size().toTuple() == (1100, 700)
