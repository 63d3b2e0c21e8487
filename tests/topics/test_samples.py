import numpy as np
import pytest

from gaussviz import Gaussian
from gaussviz.files.spreadsheet import csv_bytes
from gaussviz.model.marks import Cloud

GAUSSIAN = Gaussian([1, -2], [[5, 2], [2, 2]])


@pytest.fixture
def ui(open_window):
    ui = open_window(mean="1,-2")
    ui.topic("Samples")
    return ui


def values(texts):
    return [float(text.replace("−", "-")) for text in texts]


@pytest.mark.parametrize(("count", "ddof"), [("5", 0), ("5", 1), ("100,000", 0)])
def test_the_estimates_are_numpys(ui, count, ddof):
    ui.type("count", count)
    ui.click(f"ddof-{ddof}")
    points = GAUSSIAN.sample(int(count.replace(",", "")))
    assert values(ui.numbers(1)) == pytest.approx(
        [*np.cov(points.T, ddof=ddof).ravel(), 5, 2, 2, 2], rel=1e-3
    )
    assert values(ui.numbers(2)) == pytest.approx([*points.mean(axis=0), 1, -2], rel=1e-3)
    assert values(ui.numbers(3)) == pytest.approx(points[[0, 1, -1]].ravel(), rel=1e-3)
    products = (points - points.mean(axis=0)).prod(axis=1)
    sums = products[products > 0].sum(), -products[products < 0].sum()
    assert values(ui.numbers(4))[:3] == pytest.approx([*sums, len(points) - ddof], rel=1e-3)
    assert ui.numbers(5) == ["6", "0", "0", "6", "1", "−2", "−2", "4"]


def test_one_sample_has_no_unbiased_covariance(ui):
    ui.type("count", "1")
    assert ui.numbers()[:4] == ["0"] * 4
    ui.click("ddof-1")
    assert ui.numbers()[:4] == ["—"] * 4


@pytest.mark.parametrize("text", ["0", "100001", "2.5"])
def test_a_bad_count_is_refused(ui, text):
    ui.type("count", text)
    assert "whole number from 1 to 100,000" in ui["topic-message"].text()


def test_points_move_smoothly_and_stay_as_n_grows(ui):
    ui.type("rho", "0.001")
    before = ui.cloud()
    ui.type("rho", "-0.001")
    ui.type("count", "3000")
    assert ui.cloud()[:200] == pytest.approx(before, abs=0.02)
    ui.click("draw-again")
    assert np.abs(ui.cloud()[:200] - before).mean() > 1


def test_quadrants_are_coloured_around_the_sample_mean(ui):
    ui.click("quadrants")
    centred = ui.cloud() - ui.cloud().mean(axis=0)
    assert ui.marks(Cloud)[0].classes.tolist() == (centred.prod(axis=1) > 0).tolist()


@pytest.mark.parametrize("count", ["300", "20000"])
def test_points_are_drawn_where_they_are(ui, count):
    ui.type("levels", " ")
    ui.type("count", count)
    ui.click("everywhere")
    ui.topic("Density")
    with_points, points = ui.picture("plane"), ui.cloud()
    ui.menu("Topic", "Samples in every")
    darker = (ui.picture("plane") - with_points)[..., 0] > 20
    far = points[(GAUSSIAN.mahalanobis(points) > 2.2) & ui["plane"].region.contains(points)]
    x, y = (ui["plane"].to_pixels(far) - 0.5).astype(int).T  # each lies between four pixels
    assert (darker[y, x] | darker[y + 1, x] | darker[y, x + 1] | darker[y + 1, x + 1]).mean() > 0.97
    assert not darker[30:80, 50:100].any()


def test_the_table_and_the_csv_have_every_variable(open_window, tmp_path, qtbot):
    ui = open_window("5,2,1;2,2,0;1,0,3", "1,2,3")
    points = Gaussian([1, 2, 3], [[5, 2, 1], [2, 2, 0], [1, 0, 3]]).sample(200)
    ui.topic("Samples")
    ui.click("export-samples")
    ui.name_file(tmp_path / "points")
    qtbot.waitUntil(lambda: ui.shows("export-notice"))
    assert (tmp_path / "points.csv").read_text().startswith("x1,x2,x3\n")
    assert np.loadtxt(tmp_path / "points.csv", delimiter=",", skiprows=1) == pytest.approx(points, rel=1e-12)
    ui.click("sample-table")
    model = ui["sample-matrix"].model()
    assert (model.rowCount(), model.columnCount()) == (200, 3)
    assert values([model.data(model.index(199, 2))]) == pytest.approx([points[199, 2]], rel=1e-3)


def test_a_name_is_no_spreadsheet_formula():
    assert csv_bytes(("=1+1", "a,b"), [[1.0, -2.5]], 1) == b'\'=1+1,"a,b"\n1.0,-2.5\n'
