import itertools
import math

import numpy as np
import pytest

from gaussviz.model.marks import Curve


def is_blue_line(picture, pixel):
    x, y = np.round(pixel).astype(int)
    red, _green, blue = picture[y - 1 : y + 2, x - 1 : x + 2].reshape(-1, 3).T
    return bool(((red < 110) & (blue > 170)).any())


def test_contours_are_labelled_with_two_dimensional_probabilities(ui):
    assert {"r = 1 · 39.3%", "r = 2 · 86.5%", "r = 3 · 98.9%", "√λ₁ u₁", "√λ₂ u₂"} <= set(ui.labels("plane"))
    assert "(2-D)" in ui["plane"].readout()


@pytest.mark.parametrize("size", [1e-12, 1, 1e12])
def test_the_painted_ellipse_has_the_right_size_and_tilt_in_any_units(open_window, size):
    ui = open_window(f"{5 * size},{2 * size};{2 * size},{2 * size}")
    plane, picture = ui["plane"], ui.picture("plane")
    major = 3 * math.sqrt(6 * size) * np.array([2, 1]) / math.sqrt(5)
    minor = 3 * math.sqrt(size) * np.array([-1, 2]) / math.sqrt(5)
    assert all(is_blue_line(picture, plane.to_pixels(point)) for point in (major, -major, minor))
    assert not is_blue_line(picture, plane.to_pixels(major * (1, -1)))
    assert plane.scale_to_pixels[0] == pytest.approx(-plane.scale_to_pixels[1])
    assert plane.to_data(plane.grip("u1").position) == pytest.approx(major / 3)


def test_the_shading_follows_the_density(ui):
    plane, picture = ui["plane"], ui.picture("plane")
    x, y = plane.to_pixels(np.array([[-1.2, -0.5], [-3.6, -1.5], [5.0, -5.0]])).round().astype(int).T
    near, middle, far = picture[y, x, 0]
    assert near < middle - 40 < far - 50


def test_the_user_chooses_radii_or_percentages(ui):
    ui.type("levels", "0.5, 95%")
    assert [text for text in ui.labels("plane") if text.startswith("r =")] == [
        "r = 0.5 · 11.8%",
        "r = 2.448 · 95%",
    ]


def test_the_box_touches_the_ellipse(ui):
    ui.type("levels", "2")
    ui.click("box")
    curves = [mark for mark in ui["plane"].marks if isinstance(mark, Curve)]
    (box,) = (curve.points for curve in curves if curve.stroke == "dashed")
    (ellipse,) = (curve.points for curve in curves if curve.ink == "gaussian")
    assert np.nanmax(box, axis=0) == pytest.approx([2 * math.sqrt(5), 2 * math.sqrt(2)])
    assert ellipse.max(axis=0) == pytest.approx(np.nanmax(box, axis=0), rel=1e-3)


def test_dragging_the_mean_leaves_the_axes_still(ui):
    region = ui.document.view.region
    ui.drag_grip("mean", (2, -3))
    ui.rest()
    assert [ui["mean-1"].value, ui["mean-2"].value] == pytest.approx([2, -3], abs=0.06)
    assert ui.cov == [[5, 2], [2, 2]]
    assert ui.document.view.region == region


def test_a_dragged_arrow_keeps_its_colour_past_the_other_and_is_sorted_on_release(ui):
    ui.drag_grip("u2", (0, 4), release=False)
    assert ui["eigenvalue-1"].text() == "6"
    assert ui["eigenvalue-2"].value == pytest.approx(16, abs=0.4)
    assert ui["plane"].to_data(ui["plane"].grip("u2").position) == pytest.approx([0, 4], abs=0.05)
    ui.release()
    assert ui.texts("eigenvalue-2", "theta", "covariance-1-2") == ["6", "90°", "0"]
    ui.key("Ctrl+Z")
    assert ui.cov == [[5, 2], [2, 2]]


def test_an_arrow_keeps_its_sense_as_its_axis_passes_the_vertical(open_window):
    ui = open_window("1,0.5;0.5,4")
    ui.slide("rho", 0.25, -0.4, release=False)
    assert ui["plane"].to_data(ui["plane"].grip("u1").position)[1] > 1.9
    ui.release()
    assert -90 < ui["theta"].value < -70


def test_every_handle_moves_by_keyboard(ui):
    ui.click("plane", (60, 60))
    for index in range(len(ui["plane"].grips)):
        before = ui["plane"].grips[index].position
        ui.key("Tab", "Shift+Up")
        assert math.dist(ui["plane"].grips[index].position, before) > 5
    assert index == 3


def test_a_circle_says_that_every_direction_is_an_eigenvector(ui):
    assert not ui.says("plane", "every direction")
    ui.menu("Examples", "Isotropic")
    assert ui.says("plane", "every direction is an eigenvector")


def test_the_pointer_reads_out_position_density_and_distance(open_window):
    ui = open_window("1,0;0,1")
    ui.hover("plane", ui["plane"].to_pixels(np.array([1.0, -2.0])))
    where, density, radius = ui["plane"].readout().split("   ")
    x, y = (float(part) for part in where[5:-1].replace("−", "-").split(","))
    assert (x, y) == pytest.approx((1, -2), abs=0.03)
    assert density == f"density {math.exp(-(x * x + y * y) / 2) / math.tau:.4g}"
    assert radius == f"r = {math.hypot(x, y):.4g}"


def test_pan_and_zoom_keep_the_point_under_the_pointer_and_make_no_undo_step(ui):
    plane, start = ui["plane"], ui.document.view.region
    point = plane.to_data(np.array([80.0, 60.0]))
    ui.drag("plane", (80, 60), 50, 30)
    ui.wheel("plane", (130, 90), 3)
    assert plane.to_data(np.array([130.0, 90.0])) == pytest.approx(point)
    assert plane.region.half[0] < 0.7 * start.half[0]
    assert ui["surface"].solid.stage.region == plane.region
    assert not ui["undo"].isEnabled()
    ui.click("fit")
    ui.rest()
    assert ui.document.view.region == start


def test_views_refit_only_when_unusable_and_never_when_locked(ui):
    start = ui.document.view
    ui.type("covariance-2-2", "6")
    ui.rest()
    assert ui.document.view == start
    ui.type("covariance-1-1", "1e6")
    ui.rest()
    wide = ui.document.view.region
    assert wide.half[0] > 3000
    ui.click("lock")
    ui.menu("Examples", "Standard")
    ui.rest()
    assert ui.document.view.region == wide


def test_unequal_scales_hide_the_eigenvectors_and_say_why(open_window):
    ui = open_window("1e12,0;0,1e-12")
    assert ui.says("plane", "thinner than a pixel")
    ui.click("equal-scales")
    ui.rest()
    assert ui.says("plane", "no arrows or circles")
    assert [grip.id for grip in ui["plane"].grips] == ["mean", "plane"]
    assert is_blue_line(ui.picture("plane"), ui["plane"].to_pixels(np.array([0, 2e-6])))


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
@pytest.mark.parametrize("cov", ["5,2;2,2", "4,1.98;1.98,1", "1,0;0,100"])
def test_labels_are_all_there_and_do_not_collide(open_window, cov, size):
    ui = open_window(cov, size=size)
    assert sum(text.startswith("r =") for text in ui.labels("plane")) == 3
    for view in ("plane", "surface"):
        boxes = [box for _text, box in ui[view].labels]
        assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))


def test_arrows_stay_put_on_release_and_are_named_truly(ui):
    ui.drag_grip("u2", (-2, 4), release=False)
    long, short = ui["plane"].grip("u2").position, ui["plane"].grip("u1").position
    ui.release()
    assert ui["plane"].grip("u1").position == pytest.approx(long)
    assert ui["plane"].grip("u2").position == pytest.approx(short)
    assert {"−√λ₁ u₁", "√λ₂ u₂"} <= set(ui.labels("plane"))
    ui.drag_grip("u1", (-3, 3))
    assert ui["theta"].value == pytest.approx(-45, abs=1)
    ui.type("theta", "10")
    assert "√λ₁ u₁" in ui.labels("plane")


def test_crowded_contours_get_a_legend_and_no_label_lies_on_another_contour(ui):
    ui.type("levels", "0.5, 1, 1.5, 2, 2.5, 3")
    boxes, gaussian = dict(ui["plane"].labels), ui.document.component.gaussian
    assert "r = 0.5 · 11.8%" in boxes
    for text in ("2", "2.5", "3"):
        centre = ui["plane"].to_data(np.array(boxes[text].center().toTuple()))
        assert gaussian.mahalanobis(centre) == pytest.approx(float(text))
