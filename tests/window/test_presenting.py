"""A lecture from a clicker, read from the back row."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu
from states import every_topic

from gaussviz.controllers.framing import is_in_view


@pytest.mark.parametrize(
    ("size", "language"),
    [((1280, 720), "en"), ((1024, 768), "zh_CN"), ((1920, 1080), "zh_CN"), ((3840, 2160), "en")],
)
def test_nothing_clips_or_is_too_small(open_window, size, language):
    ui = open_window(language=language)
    ui.present(size)
    for document in every_topic():
        if size[0] > 1280 and document.view.line:  # these two are laid out like 1280×720
            continue
        ui.session.start_over(document)
        ui.typeset()
        where = document.dim, document.view.topic, document.view.line
        assert ui.clipped() == [], where
        if size == (1280, 720):
            assert [each for each in ui.drawn_texts() if each[1] < 20] == [], where
    assert ui.window.size().toTuple() == size


def test_the_main_numbers_have_32_pixels(ui):
    ui.type("covariance-1-2", "-2")
    ui.present()
    sizes = dict(ui.drawn_texts())
    assert min(sizes[text] for text in ("−2", "2.236", "−0.6325", "3.464", "6")) >= 32
    assert ui["line-formula"].mapTo(ui.window, ui["line-formula"].rect().center()).y() < 100


def test_it_fills_the_screen_and_escape_returns(ui):
    states = []
    ui.window.windowHandle().windowStateChanged.connect(states.append)
    ui.present()
    ui.key("F5", "]")
    assert (ui.window.presenting, Qt.WindowState.WindowFullScreen in states) == (True, True)
    ui.key("Escape")
    assert (ui.window.isFullScreen(), ui["rho"].text(), ui.shows("topics")) == (False, "0.65", True)


def test_axes_are_locked_only_while_presenting(ui):
    ui.present()
    before = ui.document.view.half
    ui.type("covariance-1-1", "900")
    ui.rest()
    assert ui.document.view.half == before
    ui.key("Escape")
    assert not ui["lock"].isChecked()


def test_everything_else_is_one_key_away(ui):
    ui.present()
    for key, name, gone in (
        ("S", "surface", "plane"),
        ("P", "plane", "surface"),
        ("V", "surface", "level-95"),
    ):
        ui.key(key)
        assert (ui.shows(name), ui.shows(gone)) == (True, False)
    ui.key("T")
    ui.click("level-95")
    assert ui.numbers()[2] == "5.991"
    ui.key("E")
    assert ui.shows("theta")
    ui.key("M")
    menu = ui.window.findChild(QMenu, "all-menus")
    assert "Examples" in [each.text() for each in menu.actions()]
    menu.close()


@pytest.mark.parametrize("touched", ["rho-slider", "rho", "covariance-1-2", "plane"])
def test_a_clickers_keys_never_reach_a_control(ui, touched):
    ui.present()
    ui.drag(touched, None, -12)
    cov, texts = ui.cov, ui.matrix()
    for key in ("B", "."):
        ui.key(key)
        assert not ui.picture("blank").any()
        assert ui["blank"].size() == ui.window.size()
        ui.key("PgDown")
        assert not ui.shows("blank")
    ui.key("PgDown")
    assert ui.session.playing
    ui.key("PgUp", "PgUp")
    assert (ui.cov, ui.matrix(), ui.session.playing) == (cov, texts, False)
    assert not QApplication.focusWidget().testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


def test_a_point_within_a_number_is_no_clickers(ui):
    ui.present()
    ui.click("rho")
    ui.key("0", ".", "5", "Return")
    assert (ui["rho"].text(), ui.shows("blank")) == ("0.5", False)


def test_the_clicker_steps_plays_advances_and_comes_back(ui):
    ui.topic("Distance")
    ui.type("covariance-1-1", "7")
    own = ui.document
    ui.present()
    ui.key("PgDown")
    assert ui.document.view.line == 1
    ui.key("PgDown")
    assert ui.session.playing
    ui.key("PgDown")
    assert (ui.matrix(), ui.document.view.line, ui.session.playing) == (["1", "0", "0", "1"], 0, False)
    ui.key("PgUp")
    assert ui.document.same_work(own)


def test_the_clicker_alone_goes_through_every_example(ui):
    ui.present()
    ui.session.animates = False
    for _press in range(70):
        ui.key("PgDown")
        assert is_in_view(ui.document) or ui.document.data.present or ui.document.component.draft
    assert ui.document.dim == 13


def test_the_class_guesses_and_the_next_example_is_hidden_again(ui):
    ui.present()
    ui.key("N", "Shift+S")
    assert set(ui.numbers()) == {"?"}
    assert ui.shows("matrix-veil")
    assert len(np.unique(ui.picture("right-veil")[:100].reshape(-1, 3), axis=0)) == 1
    assert "r = 1 · ?%" in ui.labels("plane")
    ui.key("PgDown")
    assert (ui.numbers()[:2], ui.shows("right-veil"), ui.shows("matrix-veil")) == (["6", "1"], False, False)
    ui.key("PgDown", "PgDown")
    assert (ui.cov, ui.shows("matrix-veil")) == ([[1, 0], [0, 1]], True)


def test_another_screen_keeps_the_state(ui):
    ui.present((1920, 1080))
    ui.key("]", "T", "Shift+P", "B")
    before = ui.document
    ui.resize((1024, 768))
    assert ui.document.same_work(before)
    assert all(map(ui.shows, ("blank", "left-veil", "level-95")))
    assert ui.window.childAt(500, 400).objectName() == "blank"


def test_guessing_from_the_points_has_points_and_no_telling_title(open_window):
    ui = open_window("1,0;0,1")
    ui.present()
    ui.key("G")
    assert (len(ui.cloud()), "circle" in ui["line-words"].text()) == (200, False)
    ui.key("PgDown")
    assert (len(ui.cloud()), "circle" in ui["line-words"].text()) == (200, True)


def test_it_fills_the_chosen_screen_and_comes_back(tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1280, "height": 720},
        {"name": "projector", "x": 1280, "y": 0, "width": 1024, "height": 768},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    script = """
from gaussviz import app
from gaussviz.controllers.loading import starting_document
application = app.application("en")
app.preferences().choose("screen", "projector")
window = app.open_window(starting_document(), starting_document())
for name in ("present", "leave"):
    application.processEvents()
    window.commands[name].trigger()
    application.processEvents()
    print(window.screen().name(), window.windowHandle().visibility().name)
"""
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert printed.splitlines() == ["projector FullScreen", "laptop Maximized"]


def test_the_numbers_follow_a_change_of_dimension_behind_a_drawer(ui):
    ui.present()
    ui.key("E")
    ui.type("dimensions", "1")
    ui.key("E")
    assert (ui["covariance-1-1"].text(), ui.shows("rho")) == ("5", False)
