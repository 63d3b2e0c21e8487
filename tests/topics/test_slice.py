import math

import numpy as np
import pytest

FIELDS = "height", "fraction", "radius", "square", "inside"
AT_TWO = ["0.008793", "0.1353", "2", "4", "86.47%"]  # e⁻² / (2π √6)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("radius", "2"),
        ("square", "4"),
        ("fraction", "0.1353353"),
        ("inside", "86.46647%"),
        ("height", "0.00879338"),
    ],
)
def test_the_five_measures_of_the_level_are_linked(ui, field, text):
    ui.type(field, text)
    assert ui.texts(*FIELDS) == AT_TWO
    assert ui.numbers() == ["6", "1", "4", "4.899", "2"]


@pytest.mark.parametrize(
    ("preset", "expected"),
    [("r1", ["1", "39.35%"]), ("r2", ["2", "86.47%"]), ("e", ["1.414", "63.21%"]), ("95", ["2.448", "95%"])],
)
def test_presets(ui, preset, expected):
    ui.type("radius", "3")
    ui.click(f"level-{preset}")
    assert ui.texts("radius", "inside") == expected


def test_the_formula_is_typeset_with_a_slot_for_each_number(ui):
    assert ui["line-formula"].ready
    before = ui.picture("line-formula")
    assert (before.max(axis=2) < 120).sum() > 150
    ui.type("eigenvalue-1", "8")
    assert np.any(ui.picture("line-formula") != before)


def test_r_is_held_by_default_and_the_height_on_request(ui):
    ui.type("covariance-2-2", "5")
    assert ui.texts("radius", "height") == ["1.414", "0.01278"]
    ui.key("Ctrl+Z")
    ui.click("hold-height")
    ui.type("covariance-2-2", "5")
    assert ui.texts("radius", "height") == ["0.8644", "0.0239"]
    ui.type("covariance-2-2", "12")
    assert ui.texts("radius", "inside", "height") == ["—", "0%", "0.0239"]
    assert "the cut is empty" in ui["line-title"].text()
    assert ui.says("plane", "the cut is empty")
    assert ui.says("surface", "the cut is empty")


def test_the_level_is_dragged_by_slider_by_its_curve_and_in_the_small_plot(ui):
    ui.slide("level", 0.3679, 0.8)
    assert ui["fraction"].value == pytest.approx(0.8, abs=0.01)
    ui.click("level-r2")
    plane, minor = ui["plane"], np.array([1, -2]) / math.sqrt(5)
    start, end = plane.to_pixels(np.outer([2, 3], minor))
    ui.drag("plane", start, *(end - start))
    assert ui["radius"].value == pytest.approx(3, abs=0.05)
    plot = ui["topic-plot"]
    ui.drag("topic-plot", plot.grip("plane").position, -2 * plot.scale_to_pixels[0])
    assert ui["radius"].value == pytest.approx(1, abs=0.08)


@pytest.mark.parametrize(
    ("along", "offset", "expected"),
    [
        ("x1", "-1", ["0.2197", "−1", "3"]),  # N(−1 | 0, 2); 2/2 · (−1); 5 − 4/2
        ("x2", "2", ["0.1196", "0.8", "1.2"]),  # N(2 | 0, 5); 2/5 · 2; 2 − 4/5
        ("u1", "1", ["0.242", "0", "6"]),
        ("u2", "0", ["0.1629", "0", "1"]),
    ],
)
def test_the_vertical_cut_is_a_marginal_times_a_conditional(ui, along, offset, expected):
    ui.click("mode-vertical")
    ui.click(f"along-{along}")
    ui.type("offset", offset)
    assert ui.numbers()[:3] == expected
    cut, rescaled = (mark.points for mark in ui["topic-plot"].marks[:2])
    assert np.trapezoid(*cut.T[::-1]) == pytest.approx(float(expected[0]), rel=0.01)
    assert np.trapezoid(*rescaled.T[::-1]) == pytest.approx(1, rel=0.01)


def test_the_vertical_plane_snaps_to_the_mean_and_to_the_eigenvectors(open_window):
    ui = open_window(mean="0.123,0.777")
    ui.click("mode-vertical")
    start = ui["plane"].to_data(ui["plane"].grip("plane").position)
    ui.drag_grip("plane", (start[0], 0.85))
    assert ui["offset"].value == 0.777
    ui.drag_grip("turn", (4.123, 2.82))
    assert ui["angle"].value == pytest.approx(math.degrees(math.atan(0.5)), rel=1e-12)
    assert ui.numbers()[0] == "0.3989"
    ui.slide("angle", 26.57, 2)
    assert ui.texts("angle", "offset") == ["0°", "0.777"]


@pytest.mark.parametrize(("mode", "field"), [("level", "fraction"), ("vertical", "offset")])
def test_play_sweeps_the_plane_and_is_one_undo_step(ui, qtbot, mode, field):
    ui.click(f"mode-{mode}")
    start = ui[field].value
    ui.click("play")
    qtbot.waitUntil(lambda: ui[field].value > start + 0.05)
    ui.drag("surface", (460, 20), -20)
    assert "Stop" in ui["play"].text()
    ui.click("play")
    assert "Play" in ui["play"].text()
    ui.key("Ctrl+Z")
    assert ui[field].value == start


def test_an_edit_stops_play(ui, qtbot):
    ui.key("F8")
    qtbot.waitUntil(lambda: ui["fraction"].value > 0.4)
    ui.key("]")
    assert not ui.session.clock.runs("play")
    assert ui["rho"].text() == "0.65"


def test_play_survives_cutting_away_and_stops_for_typing(ui):
    ui.key("F8")
    ui.click("cut-away")
    assert ui.session.playing
    ui.type("radius", "1.5")
    assert not ui.session.playing
    assert ui["square"].text() == "2.25"


def test_a_bare_fraction_is_not_taken_for_a_percentage(ui):
    ui.type("inside", "0.95")
    assert list(ui.offers("topic-message")) == ["95%", "0.95%"]
    ui.click(ui.offers("topic-message")["95%"])
    assert ui["radius"].text() == "2.448"


def test_the_vertical_plane_comes_along_when_the_views_refit(ui):
    ui.click("mode-vertical")
    ui.type("mean-2", "1700000002")
    ui.rest()
    assert ui["offset"].value == 1700000002
    assert ui["mean-2"].text() == "1700000002"
