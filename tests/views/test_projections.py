"""Which two are shown, the ellipsoid and the pairs."""

import math

import numpy as np
import pytest
from driver import table_of
from numpy.testing import assert_allclose
from references import entries, rows_of
from scipy import stats

from gaussviz.controllers import mixing
from gaussviz.model.ellipsoid import ellipsoid_of
from gaussviz.model.marks import Cloud, Curve
from gaussviz.model.projection import shown

COV = np.array([[4.0, 2, 1], [2, 2, 0], [1, 0, 3]])
GIVEN_THIRD = np.array([[11 / 3, 2], [2, 2]])


@pytest.fixture
def ui(open_window):
    return open_window("4,2,1;2,2,0;1,0,3", "1,2,3", size=(1280, 900))


def picture(ui):
    return shown(ui.document).gaussian


def hold(ui, name, value, place=1):
    ui.pop_up("hold", name)
    ui.type(f"held-{place}", value)
    ui.rest()


def example(ui, title):
    ui.menu("Examples", title)
    ui.finish_work()


def test_both_views_say_what_became_of_the_rest(ui):
    ui.choose("variable-1", "x₃")
    assert picture(ui).cov.tolist() == [[3, 0], [0, 2]]
    assert all(ui.says(view, "Integrated out: x₁") for view in ("plane", "surface"))
    hold(ui, "x₁", "3")
    assert_allclose(picture(ui).mean, [3.5, 3])
    assert_allclose(picture(ui).cov, [[2.75, -0.5], [-0.5, 1]])
    assert all(ui.says(view, "Held: x₁ = 3") for view in ("plane", "surface"))
    ui.click("let-go-1")
    assert picture(ui).mean.tolist() == [3, 2]


def test_samples_are_of_the_conditional(ui):
    hold(ui, "x₃", "6")
    ui.topic("Samples")
    ui.type("count", "100000")
    assert_allclose(ui.cloud().mean(axis=0), [2, 2], atol=0.02)
    assert_allclose(np.cov(ui.cloud().T), GIVEN_THIRD, atol=0.05)


def test_handles_move_the_conditional_and_keep_the_rest(ui):
    hold(ui, "x₃", "6")
    ui.drag_grip("mean", (3, 1))
    ui.drag_grip("u1", (3, 4))
    whole = ui.document.component.gaussian
    assert_allclose(picture(ui).mean, [3, 1], atol=0.06)
    assert picture(ui).cov[1, 1] == pytest.approx(9, rel=0.05)
    assert (whole.mean[2], whole.cov[2].tolist(), whole.rank) == (3, [1, 0, 3], 3)
    assert_allclose(whole.condition({2: 6}).cov, picture(ui).cov)


def test_held_values_that_cannot_occur_are_said_to(open_window):
    ui = open_window("1,0,0.5,0.5;0,1,0,0;0.5,0,1,1;0.5,0,1,1")
    hold(ui, "x₃", "2")
    ui.pop_up("hold", "x₄")
    assert (picture(ui).mean[0], picture(ui).cov[0, 0]) == pytest.approx((1, 0.75))
    ui.type("held-2", "0")
    assert ui.says("plane", "cannot occur")
    assert "mean" not in [grip.id for grip in ui["plane"].grips]


@entries("eigen")
def test_components_have_the_published_variances_and_no_handles(ui, entry):
    if "file" not in entry["input"]:
        ui.paste(str(entry["input"]["cov"]))
    else:
        ui.load(table_of(rows_of(entry["input"])))
        ui.click("ddof-1" if entry["input"]["divisor"] == "n-1" else "ddof-0")
    ui.click("principal-True")
    ui.choose("variable-2", "PC3")
    expected = np.array(entry["expected"].get("eigenvalues") or entry["expected"]["leading_eigenvalues"])
    assert_allclose(picture(ui).cov, np.diag(expected[[0, 2]]), atol=entry["tolerance"])
    assert not {"mean", "u1"} & {grip.id for grip in ui["plane"].grips}
    if "file" in entry["input"]:
        assert_allclose(np.cov(ui.cloud().T, ddof=ui.document.data.ddof), picture(ui).cov, atol=1e-3)


def test_holding_reweights_a_mixture_and_shows_the_points_near_by(ui):
    example(ui, "Iris: three")
    ui.topic("Mixture")
    hold(ui, "petal length", "4.9")
    table = ui.document.data.table
    lengths = table.values[:, 2]
    densities = np.array([stats.norm.pdf(4.9, *stats.norm.fit(lengths[table.groups == k])) for k in range(3)])
    assert_allclose(mixing.shown_weights(ui.document), densities / densities.sum(), atol=1e-12)
    near = np.abs(lengths - 4.9) <= 0.44
    assert ui.marks(Cloud)[0].near.tolist() == near.tolist()
    assert ui.says("plane", f"the {near.sum()} of 150")


def test_outliers_and_mixtures_say_that_they_use_every_variable(ui):
    rows = np.random.default_rng(0).normal(size=(200, 3)) @ [[1, 0, 1], [0, 1, 1], [0, 0, 0.1]]
    ui.load(table_of([*rows, (0, 0, 3)]))
    ui.click("part-outliers")
    ui.click("outlier-on")
    assert ui.document.data.picked == 202
    assert ui.says("plane", "in all 3 variables")
    ui.topic("Mixture")
    assert ui["topic-subject"].text() == "Uses all 3 variables"


def test_the_ellipsoids_cut_and_shadows_have_their_own_probabilities(ui):
    ui.choose("right-view", "Ellipsoid")
    ui.type("ellipsoid-inside", "95")
    square = 2.795483482915**2
    assert ui.says("ellipsoid", "r = 2.795 holds 95% (3-D)")
    assert all(ui.says(view, "shadow 98% (2-D)") for view in ("ellipsoid", "plane"))
    ui.click("ellipsoid-cut")
    ui.type("held-1", "6")
    share = 100 * -math.expm1(-(square - 3) / 2)
    assert all(ui.says(view, f"cut {share:.3g}% (2-D)") for view in ("ellipsoid", "plane"))
    ui.topic("Samples")
    (cut,) = (
        mark.points
        for mark in ui.marks(Curve)
        if (mark.ink, mark.stroke) == ("cut", "bold") and len(mark.points) > 90
    )
    away = np.column_stack([cut, np.full(len(cut), 6)]) - (1, 2, 3)
    assert_allclose(np.sum(away @ np.linalg.inv(COV) * away, axis=1), square)
    ui.type("held-1", "9")
    assert ellipsoid_of(ui.document).cut_radius is None


def test_the_ellipsoid_is_drawn_where_its_points_are_seen(ui):
    ui.choose("right-view", "Ellipsoid")
    ui.drag("ellipsoid", (30, 300), 60, 25)
    assert ui.document.view.orbit.azimuth == pytest.approx(4)
    room, own = ui["ellipsoid"].room, ellipsoid_of(ui.document)
    directions = stats.uniform_direction(3).rvs(4000, random_state=0)
    pixels = room.pixels(room.place((1, 2, 3) + own.radius * directions @ np.linalg.cholesky(COV).T))
    globe = room.globe(own)
    on_disc = np.linalg.solve(globe.outline, (pixels - globe.pixels(np.zeros(3))).T)
    assert 0.999 < np.hypot(*on_disc).max() <= 1 + 1e-9
    x, y = pixels.astype(int).T
    colours = ui.picture("ellipsoid")[y, x]
    assert np.mean(colours[:, 2] - colours[:, 0] > 25) > 0.8


def test_dragging_the_plane_holds_the_third_variable(ui):
    ui.choose("right-view", "Ellipsoid")
    ui.drag("ellipsoid", ui["ellipsoid"].grip("plane").position, 0, -30)
    (held,) = ui.document.projection.held
    assert held.index == 2
    assert 4 < held.value < 6
    assert_allclose(picture(ui).cov, GIVEN_THIRD)


def test_a_click_or_a_key_chooses_the_pair(ui):
    ui.menu("View", "Right view", "Pairs")
    ui.click("pairs", ui["pairs"].grid.cell(2, 1).center().toTuple())
    assert picture(ui).cov.tolist() == [[2, 0], [0, 3]]
    ui.key("Left")
    assert ui.document.projection.pair == (0, 2)
    ui.key("Ctrl+Z", "Ctrl+Z")
    assert ui.document.projection.pair == (0, 1)


@pytest.mark.parametrize("count", [60, 30_000])
def test_the_pairs_view_puts_each_point_in_its_cell(ui, count):
    values = np.random.default_rng(1).uniform(0, 1, (count, 3)) * (1, 0.1, 1) + (0, 0, 1e9)
    values[:, 2] += 4 * values[:, 0]
    ui.load(table_of(values))
    ui.choose("right-view", "Pairs")
    grid, image = ui["pairs"].grid, ui.picture("pairs")
    (middles, scales), centre = grid.scales, grid.cell(2, 0).center()
    x, y = ((values - middles) * scales)[:, [0, 2]].T
    assert np.mean(image[(centre.y() - y).astype(int), (centre.x() + x).astype(int), 0] < 215) > 0.9
    mirrored = np.abs(y) > grid.side / 8
    assert image[(centre.y() + y).astype(int), (centre.x() + x).astype(int), 0][mirrored].min() > 215


def test_past_twelve_variables_the_user_picks(ui):
    example(ui, "Wine")
    ui.choose("right-view", "Pairs")
    ui.pop_up("listed", "proline")
    assert "2 to 12" in ui["pairs-message"].text()
    ui.pop_up("listed", "alcohol")
    ui.pop_up("listed", "proline")
    assert ui["pairs"].grid.axes == tuple(range(1, 13))


def test_two_dimensions_fall_back_on_the_usual_views(ui):
    example(ui, "An ellipsoid")
    assert ui.shows("ellipsoid")
    example(ui, "Standard")
    assert ui.shows("surface")
    assert ui["right-view"].findText("Ellipsoid") == -1
