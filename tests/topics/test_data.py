import csv
import io

import numpy as np
import pytest
from driver import table_of
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gaussviz.files.tables import load_table
from gaussviz.model.marks import Curve
from gaussviz.model.rows import rows_of

FIVE = [[4, 8], [5, 7], [6, 6], [7, 5], [8, 8]]  # R prints their covariance for both divisors


def example(ui, title):
    ui.menu("Examples", title)
    ui.finish_work()


def normal(count, dim=2, seed=0):
    return np.random.default_rng(seed).standard_normal((count, dim))


def test_the_fit_with_either_divisor(ui):
    ui.load(table_of(FIVE))
    assert (ui.texts("mean-1", "mean-2"), ui.matrix()) == (["6", "6.8"], ["2", "−0.4", "−0.4", "1.36"])
    assert ui.cloud() == pytest.approx(np.array(FIVE))
    ui.click("ddof-1")
    assert ui.matrix() == ["2.5", "−0.5", "−0.5", "1.7"]
    ui.key("Ctrl+Z", "Ctrl+Z")
    assert (ui.cov, ui.document.data.present) == ([[5, 2], [2, 2]], False)


def test_dragging_the_gaussian_lowers_the_likelihood(ui):
    example(ui, "Old Faithful")
    assert ui.numbers() == ["−1289.797", "−1289.797", "0.000"]
    assert (
        {"eruption (min)", "waiting (min)"} <= set(ui.labels("surface")),
        ui["equal-scales"].isChecked(),
    ) == (True, False)
    ui.drag_grip("mean", (4.5, 70))
    own, best, gap = (float(each.replace("−", "-")) for each in ui.numbers())
    points = ui.document.data.table.values
    assert (own, best) == pytest.approx(
        (ui.document.component.gaussian.logpdf(points).sum(), -1289.797), abs=1e-3
    )
    assert gap < -100
    ui.click("refit")
    assert ui.numbers()[2] == "0.000"


def test_groups_and_the_rows_left_out(ui):
    example(ui, "Palmer")
    assert [each.name for each in ui.document.components] == ["Adelie", "Gentoo", "Chinstrap"]
    assert ui["rows"].text() == "342 rows used · 2 left out"
    assert "bill length" in ui["line-words"].text()
    ui.click("by-group")
    ui.click("ddof-1")
    assert ui["heat-map"].matrix.cells[:2, :2].round(3).tolist() == [[29.807, -2.534], [-2.534, 3.9]]
    QTest.keyClick(ui["variable-2"], Qt.Key.Key_End)
    ui.settle()
    assert ui.texts("mean-4") == ["4202"]
    assert "body mass (g)" in ui.labels("surface")


def test_sprayed_points_are_fitted_moved_and_erased(ui):
    ui.topic("Data")
    ui.click("part-points")
    plane = ui["plane"]
    for point in [(-4, -3), (4, -3), (0, 3)]:
        ui.click("plane", plane.to_pixels(np.array(point, float)))
    assert np.array(ui.cov) == pytest.approx(np.diag([32 / 3, 8]), abs=0.2)
    ui.click("tool-move")
    ui.drag("plane", plane.to_pixels(np.array([0.0, 3.0])), 0, -plane.scale_to_pixels[1] * 3)
    assert np.array(ui.cov) == pytest.approx(np.diag([32 / 3, 2]), abs=0.2)
    ui.click("tool-add")
    ui.drag("plane", plane.to_pixels(np.array([-5.0, 4.0])), 200, 0)
    assert len(ui.cloud()) > 30
    assert np.array(ui.cov) == pytest.approx(np.cov(ui.cloud().T, ddof=0), abs=1e-4)
    ui.key("Ctrl+Z")
    ui.click("tool-erase")
    ui.click("plane", plane.to_pixels(np.array([4.0, -3.0])))
    assert ui["rows"].text() == "2 rows used"


@pytest.mark.parametrize("count", [50, 40_000])
def test_editing_a_tables_points_does_not_copy_it(ui, count):
    values = np.vstack([normal(count), [[9, 9]]])
    ui.load(table := table_of(values))
    ui.click("part-points")
    ui.drag("plane", ui["plane"].to_pixels(np.array([9.0, 9.0])), -100, 0)
    assert ui["picked"].text() == f"Row {count + 2}"
    values[-1] = ui.document.data.edits.points[0].values
    assert np.array(ui.cov) == pytest.approx(np.cov(values.T, ddof=0), rel=1e-10)
    assert np.shares_memory(rows_of(ui.document).blocks[0], table.values)
    ui.click("delete-row")
    assert np.array(ui.cov) == pytest.approx(np.cov(values[:-1].T, ddof=0), rel=1e-10)


def test_a_cluster_of_outliers_cannot_hide_and_one_can_be_excluded(ui):
    values = np.vstack([normal(85), 20 + normal(15, seed=1) / 10])
    ui.load(table_of(values))
    assert (ui.document.component.gaussian.mahalanobis(values[85:]) ** 2 < 7.378).all()
    ui.click("part-outliers")
    count, chance = ui["flagged"].text().split(";")
    assert (15 <= int(count.split()[0]) <= 19, chance) == (True, " chance gives 2.5")
    assert "Evidence against" in ui["line-words"].text()
    ui.click("outlier-on")
    row = int(ui["picked"].text().split()[1])
    assert row >= 87
    ui.click("exclude")
    assert np.array(ui.cov) == pytest.approx(np.cov(np.delete(values, row - 2, axis=0).T, ddof=0))
    assert ui["rows"].text() == "99 rows used · 1 excluded"
    ui.click("exclude")
    assert np.array(ui.cov) == pytest.approx(np.cov(values.T, ddof=0))


def test_mardias_tests_on_setosa(ui):
    example(ui, "Iris")
    ui.click("part-outliers")
    assert ui.numbers()[:3] == ["3.08", "0.177", "26.54"]


def test_three_ellipses_under_their_names(ui):
    ui.load(table_of(values := normal(25)))
    ui.click("part-regions")
    assert [ui.numbers(line)[0] for line in (1, 2, 3)] == ["2.448", "0.5345", "2.725"]
    assert {"fitted distribution", "confidence region of the mean", "prediction region"} <= set(
        ui.labels("plane")
    )
    centred = next(mark.points for mark in ui.marks(Curve) if mark.ink == "cut") - values.mean(axis=0)
    assert np.sqrt((centred @ np.linalg.inv(np.cov(values.T)) * centred).sum(axis=1)) == pytest.approx(
        0.5344844667
    )


def test_models_are_compared_as_far_as_they_can_be_identified(ui):
    example(ui, "Old Faithful")
    ui.click("part-models")
    assert ui.texts("full-parameters", "full-bic", "isotropic-parameters") == ["5", "✓ 2607.623", "3"]
    assert not ui.shows("model-ppca")
    assert "depend on the units" in ui["models-words"].text()
    example(ui, "Iris")
    ui.click("by-group")
    ui.click("part-models")
    ui.type("factors", "2")
    assert ui["ppca-likelihood"].text() == "−404.963"
    assert ui.document.component.gaussian.eigenvalues[-1] == pytest.approx(0.0506821478648)
    ui.click("model-factor")
    assert "petal length" in ui["models-words"].text()


def test_logarithms_and_standardising(ui):
    ui.load(table_of([[1, 100], [np.e, 300], [np.e**2, 200], [0, 900]]))
    ui.accept("units-message", "Standardise")
    assert ui.texts("covariance-1-1", "covariance-2-2") == ["1", "1"]
    ui.click("standardise")
    menu = ui["logs"].findChild(QMenu)
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    ui.rest()
    assert (ui.texts("mean-1", "mean-2"), ui["rows"].text()) == (["1", "200"], "3 rows used · 1 left out")
    assert "ln(a)" in ui.labels("surface")


@pytest.mark.parametrize(
    ("values", "variances", "words"),
    [
        ([[5, 0.1], [5, 0.1], [5, 0.1]], [0, 0], "constant"),
        ([[1, 2, 4], [2, 1, 0], [4, 5, 3]], [14 / 9, 26 / 9], "rows"),
        ([[1_700_000_000 + step, step**2] for step in range(5)], [2, 34.8], "Drag"),
        ([[1, 1], [2, 2], [4, 4], [5, 5]], [2.5, 2.5], "b"),
        ([[3, 4]], [0, 0], "row"),
    ],
)
def test_awkward_tables_in_every_part(ui, values, variances, words):
    ui.load(table_of(values))
    assert np.diag(ui.cov)[:2] == pytest.approx(variances, rel=1e-12, abs=0)
    assert words in ui["line-words"].text()
    assert len(np.unique(ui["plane"].to_pixels(ui.cloud()).round(), axis=0)) == len(np.unique(values, axis=0))
    for part in ("points", "outliers", "regions", "models"):
        ui.click(f"part-{part}")
    ui.topic("Mixture")
    for part in ("em", "bic"):
        ui.click(f"part-{part}")


def test_one_column_and_a_hundred(ui):
    ui.load(table_of(normal(400, 1) * 3))
    assert float(ui["std-1"].text()) == pytest.approx(3, rel=0.1)
    ui.load(table_of(values := normal(300, 100)))
    assert ui["entry"].value == pytest.approx(np.cov(values.T, ddof=0)[0, 1])
    ui.menu("Examples", "Standard")
    assert (ui.cov, ui.document.names) == ([[1, 0], [0, 1]], ("x₁", "x₂"))


def test_the_summary_and_the_rows_leave_as_tables(ui, tmp_path):
    ui.load(table_of(FIVE, labels=np.array([b"=1+1", b"b", b"c", b"d", "é".encode()])))
    ui.click("copy-summary")
    ui.finish_work()
    cells = list(csv.reader(io.StringIO(QApplication.clipboard().text()), delimiter="\t"))
    assert ["Mean", "6", "6.8"] in cells
    assert ["a", "1", "-0.242535625036"] in cells  # −0.4 / √(2 · 1.36)
    ui.click("export-rows")
    ui.name_file(tmp_path / "rows")
    ui.finish_work()
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["row"], row["label"]) for row in rows[::4]] == [("2", "'=1+1"), ("6", "é")]
    assert float(rows[2]["r"]) == pytest.approx((0.8**2 * 2 / 2.56) ** 0.5)


def with_a_far_row(columns=2):
    values = np.random.default_rng(1).standard_normal((40, columns))
    values[0, :2] = 0, 300
    return table_of(values)


def test_zoom_to_fit_leaves_out_an_excluded_row(ui):
    ui.load(with_a_far_row())
    ui.click("part-outliers")
    ui.click("outlier-on")
    assert ui.document.view.region.high[1] > 300
    ui.click("exclude")
    ui.key("Ctrl+0")
    ui.rest()
    assert ui.document.view.region.high[1] < 6


def test_no_note_hides_a_point(ui):
    ui.load(with_a_far_row(3))
    plane = ui["plane"]
    x, y = plane.to_pixels(np.array([0.0, 300.0])).round().astype(int).tolist()
    assert any(box.contains(x, y) for _text, box in plane.labels)
    assert ui.picture("plane")[y - 1 : y + 1, x - 1 : x + 1].max() < 170


def test_outliers_say_that_they_are_of_one_group(ui):
    ui.menu("Examples", "Iris: three")
    ui.finish_work()
    ui.click("part-outliers")
    assert ui["rows"].text() == "Only 50 of 150 rows: setosa"


def test_the_notice_of_rows_left_out_goes_with_its_table(ui):
    ui.load(load_table("x,y\n1.5,2\n2.5,n/a\n3.1,5\n4.2,4.5\n7,1\n"))
    assert "left out" in ui["left-out-notice"].text()
    ui.key("Ctrl+Z")
    assert not ui.shows("left-out-notice")
