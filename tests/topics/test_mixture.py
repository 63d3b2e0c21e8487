import numpy as np
import pytest
from driver import table_of
from scipy.stats import multivariate_normal

from gaussviz.model.marks import Cloud, Curve


def density(points, weight=0.3):
    """Of the starting Gaussian and the one that + adds."""
    first, second = multivariate_normal([0, 0], [[5, 2], [2, 2]]), multivariate_normal([1, -4], 2)
    return (1 - weight) * first.pdf(points) + weight * second.pdf(points)


def drawn(ui, ink, stroke):
    curves = [mark.points for mark in ui.marks(Curve) if (mark.ink, mark.stroke) == (ink, stroke)]
    return [curve[np.isfinite(curve[:, 0])] for curve in curves]


@pytest.fixture
def two(ui):
    ui.key("Ctrl+N")
    ui.topic("Mixture")
    ui.type("weight", "0.3")
    return ui


@pytest.fixture
def faithful(ui):
    ui.menu("Examples", "Old Faithful")
    ui.finish_work()
    ui.topic("Mixture")
    ui.click("part-em")
    return ui


def test_contours_are_level_and_hold_what_they_say(two):
    assert two.numbers() == ["0.7", "0.3"]
    grid = np.stack(np.meshgrid(*[np.linspace(-14, 14, 561)] * 2), axis=-1)
    heights = density(grid)
    for contour, held in zip(drawn(two, "text", "thin"), (0.3935, 0.8647, 0.9889), strict=True):
        level = np.median(density(contour))
        assert density(contour) == pytest.approx(level, rel=1e-3)
        assert heights[heights > level].sum() * 0.05**2 == pytest.approx(held, abs=0.004)
    assert two.says("surface", f"peak {heights.max():.3f}"[:-1])


def test_the_surface_is_the_sum(two):
    solid = two["surface"].solid
    raster, stage = solid.raster, solid.stage
    columns, rows = np.nonzero((raster.colour != 0) & (raster.height > 0.02))
    places = (
        raster.offsets[columns, None] * stage.camera.right
        + raster.depth[columns, rows, None] * stage.camera.away
    )
    heights = stage.lift(density(places / stage.stretch + stage.region.centre))
    pixels = stage.camera.project(places, heights)[:, 1]
    assert np.quantile(np.abs(pixels - (stage.camera.origin[1] - raster.ups[rows])), 0.97) < 1


def test_cuts_are_no_longer_ellipses_and_bells(two):
    two.click("cut-level")
    two.type("mixture-level", "0.45")
    (cut,) = drawn(two, "cut", "bold")
    assert density(cut) == pytest.approx(0.45 * density(np.array([0.0, 0.0])), rel=0.01)
    assert np.isnan(
        next(mark.points for mark in two.marks(Curve) if mark.stroke == "bold")
    ).any()  # two pieces
    two.click("cut-vertical")
    two.type("angle", "90")
    two.type("offset", "1")
    x, y = next(mark.points for mark in two.marks(Curve, "topic-plot") if mark.ink == "cut").T
    assert y == pytest.approx(density(np.array([np.ones_like(x), x]).T))


def test_samples_come_in_the_weights(two):
    two.click("samples")
    counts = [cloud.source.shape[1] for cloud in two.marks(Cloud)]
    assert (sum(counts), counts[1]) == (200, pytest.approx(60, abs=20))


def test_other_topics_say_that_they_show_one_component(two):
    assert two["topic-subject"].text() == ""
    two.topic("Distance")
    assert two["topic-subject"].text() == "Of the selected Gaussian, B"


def test_old_faithful_reaches_the_published_likelihood(faithful):
    faithful.click("kmeans")
    faithful.click("em-end")
    faithful.finish_work()
    assert faithful.numbers() == ["−1130.264"]
    assert sorted(each.weight for each in faithful.document.components) == pytest.approx(
        [0.355873, 0.644127], abs=1e-5
    )
    (border,) = drawn(faithful, "text", "dashed")
    first, second = (
        np.log(each.weight) + each.gaussian.logpdf(border) for each in faithful.document.components
    )
    assert first == pytest.approx(second, abs=0.1)
    faithful.click("part-bic")
    assert "lowest at K = 2" in faithful["line-words"].text()
    assert faithful.numbers() == ["11", "−1130.264", "2322.192"]


def test_steps_go_forward_and_back_from_where_the_user_placed_them(faithful):
    faithful.key("Ctrl+D")
    faithful.drag_grip("mean", (2, 80))
    placed, points = faithful.document.components, faithful.document.data.table.values
    joint = np.array(
        [multivariate_normal(each.gaussian.mean, each.gaussian.cov).pdf(points) for each in placed]
    ).T
    shares = joint / joint.sum(axis=1, keepdims=True)
    faithful.click("em-on")
    assert faithful["line-title"].text().startswith("E step")
    assert faithful.marks(Cloud)[0].classes == pytest.approx(shares, abs=1e-6)
    faithful.click("em-on")
    moved = faithful.document.components[1]
    assert (moved.weight, *moved.gaussian.mean) == pytest.approx(
        (shares[:, 1].mean(), *np.average(points, 0, shares[:, 1]))
    )
    assert faithful.marks(Cloud)[0].classes == pytest.approx(shares, abs=1e-6)
    faithful.click("em-back")
    assert [each.gaussian for each in faithful.document.components] == [each.gaussian for each in placed]
    faithful.click("play")
    faithful.qtbot.waitUntil(lambda: faithful.document.mixture.run.half_steps > 3)
    faithful.click("play")
    assert np.all(np.diff(faithful.document.mixture.run.log_likelihoods) > 0)


@pytest.mark.parametrize("unit", [1, 1e-4])
def test_a_collapse_is_reported_in_any_unit(ui, unit):
    ui.load(table_of(np.array([(0, 0)] * 4 + [(4, 4), (6, 4), (4, 6), (6, 6)]) * unit))
    ui.topic("Mixture")
    ui.click("part-em")
    ui.click("kmeans")
    ui.click("em-end")
    ui.finish_work()
    assert ui["line-title"].text() == "A component has collapsed"
    assert sorted(each.gaussian.mean[0] / unit for each in ui.document.components) == pytest.approx(
        [0, 5], abs=1e-6
    )


def test_standardising_keeps_the_mixture(faithful):
    faithful.click("kmeans")
    faithful.click("em-end")
    faithful.finish_work()
    faithful.accept("units-message", "Standardise")
    jacobian = 272 * np.log(1.29793889045 * 184.143814879) / 2
    assert float(faithful.numbers()[0].replace("−", "-")) == pytest.approx(-1130.264 + jacobian, abs=2e-3)
    faithful.topic("Data")
    assert not faithful.says("surface", "↑")


@pytest.mark.parametrize("button", ["em-on", "em-end", "play"])
def test_em_on_one_gaussian_fits_as_many_as_the_field_says(faithful, qtbot, button):
    faithful.type("components", "3")
    assert faithful["em-status"].text() == "EM starts from k-means++."
    faithful.click(button)
    qtbot.waitUntil(lambda: faithful.document.mixture.run is not None)
    assert len(faithful.document.components) == 3
