import math

import numpy as np
import pytest
from PySide6.QtGui import QSurface
from PySide6.QtWidgets import QGraphicsView


def colour_at(ui, point, density):
    stage = ui["surface"].solid.stage
    x, y = stage.camera.project(stage.place(np.array(point, float)), stage.lift(density)).astype(int)
    return ui.picture("surface")[y, x]


def test_the_peak_and_the_plane_are_labelled_with_their_heights(ui):
    assert {"peak 0.06497", "0.0239", "density", "x₁", "x₂", "0.06"} <= set(ui.labels("surface"))


def test_a_density_above_one_is_drawn_and_named_as_a_density(open_window):
    ui = open_window("0.01,0;0,0.04")
    assert {"peak 7.958", "density"} <= set(ui.labels("surface"))


def test_the_bell_hides_the_plane_above_the_cut_and_is_tinted_below(ui):
    ui.click("camera-front")
    ui.rest()
    ui.drag("surface", (440, 40), 0, 50)
    above, below = colour_at(ui, (0.2, -0.6), 0.055), colour_at(ui, (0.2, -1.9), 0.012)
    behind = colour_at(ui, (5.5, 3), 0.0239)
    assert above[2] - above[0] > 120
    assert abs(below[2] - below[0]) < 60
    assert behind[0] - behind[2] > 25


def test_a_wider_bell_gets_lower_on_a_still_axis(ui):
    assert colour_at(ui, (0, 0), 0.058)[0] < 120
    ui.type("covariance-2-2", "5")
    ui.rest()
    assert ui.says("surface", "peak 0.03473")
    assert colour_at(ui, (0, 0), 0.058)[0] > 230


def test_a_bell_taller_than_the_axis_is_cut_off_and_labelled(ui):
    ui.type("rho", "0.95")
    ui.rest()
    assert ui.says("surface", "peak 0.1612 ↑")


def test_cutting_away_shows_the_face(ui):
    ui.click("cut-away")
    assert colour_at(ui, (0, 0), 0.05)[0] > 230
    assert colour_at(ui, (0.5, 0.5), 0.0239) == pytest.approx([255, 191, 102], abs=25)
    ui.click("mode-vertical")
    assert colour_at(ui, (-1, -1), 0.02) == pytest.approx([255, 191, 102], abs=25)


def test_orbit_and_zoom_by_mouse_and_keys(ui):
    ui.drag("surface", (440, 30), -50, 25)
    orbit = ui.document.view.orbit
    assert (orbit.azimuth, orbit.elevation) == pytest.approx((48, 34))
    ui.key("Right", "Up", "+")
    ui.wheel("surface", (200, 200), 1)
    after = ui.document.view.orbit
    assert after.azimuth < orbit.azimuth
    assert after.elevation < orbit.elevation
    assert after.zoom > 1.3
    assert not ui["undo"].isEnabled()


@pytest.mark.parametrize(("name", "looking"), [("front", (0, 1)), ("first", (2, 1)), ("second", (-1, 2))])
def test_presets_look_along_their_direction(ui, name, looking):
    ui.click(f"camera-{name}")
    ui.rest()
    assert ui["surface"].solid.stage.camera.away == pytest.approx(np.divide(looking, math.hypot(*looking)))


@pytest.mark.parametrize("preset", ["home", "top", "front"])
@pytest.mark.parametrize("mode", ["level", "vertical"])
def test_the_plane_can_be_dragged_from_any_viewpoint(ui, preset, mode):
    ui.click(f"mode-{mode}")
    ui.click(f"camera-{preset}")
    ui.rest()
    field = "height" if mode == "level" else "offset"
    before = ui[field].value
    ui.drag("surface", ui["surface"].grip("plane").position, 0, -25)
    assert ui[field].value > before


def test_the_sheet_drags_the_plane_and_the_bell_orbits(ui):
    stage = ui["surface"].solid.stage
    ui.drag("surface", stage.camera.project(stage.place(np.array([6.0, 3.0])), stage.lift(0.0239)), 0, 20)
    assert ui["height"].value == pytest.approx(0.0239 - 20 / stage.camera.rise[1] / stage.lift(1), abs=3e-4)
    before = ui.document
    ui.drag("surface", stage.camera.project(np.zeros(2), stage.lift(0.055)), 30)
    assert ui.document.same_work(before)
    assert ui.document.view.orbit != before.view.orbit


def test_it_is_sharp_at_rest_and_then_does_nothing(ui, qtbot):
    ui.key("]")
    qtbot.waitUntil(lambda: ui["surface"].solid.sharp)
    assert ui["surface"].solid.raster.density == 2
    with qtbot.assertNotEmitted(ui.session.changed, wait=200):
        assert not ui.session.clock.runs()


def test_no_view_asks_for_opengl(ui):
    for view in ui.window.findChildren(QGraphicsView):
        assert view.viewport().metaObject().className() == "QWidget"
    assert ui.window.windowHandle().surfaceType() == QSurface.SurfaceType.RasterSurface


def test_a_plane_at_the_very_floor_cuts_the_bell_away(ui):
    ui.key("Ctrl+K")
    ui.type("radius", "30")
    assert ui["surface"].solid.raster.height.max() < 1e-12
