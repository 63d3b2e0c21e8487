"""Partition, Spectrum and the shell."""

import numpy as np
import pytest
from driver import table_of
from numpy.testing import assert_allclose
from references import entries, rows_of
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA, FactorAnalysis

from gaussviz.model.marks import Matrix
from gaussviz.model.projection import shown
from gaussviz.widgets.matrices import arranged


@pytest.fixture
def ui(open_window):
    return open_window("4,2,1;2,2,0;1,0,3", "1,2,3", size=(1280, 900))


def partitioned(ui):
    ui.topic("Condition")
    ui.click("given-2")


def test_every_line_by_hand(ui):
    partitioned(ui)
    ui.type("latest-given", "6")
    assert_allclose(ui.terms(1)["P = Σ⁻¹"] * 10, [[6, -6, -2], [-6, 11, 2], [-2, 2, 4]])
    assert_allclose(ui.terms(2)["Σ_{a|b}"], [[11 / 3, 2], [2, 2]])
    assert_allclose(ui.terms(3)["μ_{a|b}"], [[2], [2]])
    _slopes, own, across, given = ui.terms(4).values()
    assert_allclose(np.block([[own, across], [across.T, given]]) * 10, [[6, -6, -2], [-6, 11, 2], [-2, 2, 4]])
    assert_allclose(ui.terms(5)["(P_{aa})⁻¹"], [[11 / 3, 2], [2, 2]])
    assert_allclose(ui.terms(6)["μ_{a|b}"], [[2], [2]])
    assert_allclose(ui.terms(7)["(Σ_{aa})⁻¹"], [[0.5, -0.5], [-0.5, 1]])
    assert "≠" in ui["line-terms"].terms


def test_a_can_be_one_variable_but_not_none(ui):
    partitioned(ui)
    ui.click("block-1")
    ui.type("latest-given", "3")
    assert_allclose(ui.terms(2)["Σ_{a|b}"], [[10 / 11]])
    assert_allclose(ui.terms(3)["μ_{a|b}"], [[2 + 12 / 11]])
    ui.click("block-2")
    assert "At least one" in ui["topic-message"].text()
    assert not ui["block-2"].isChecked()
    ui.click("block-3")
    assert sorted(ui.document.projection.pair) == [1, 2]
    assert ui.says("plane", "Held: x₁ = 3")


@entries("condition")
def test_published_conditionals(ui, entry):
    given = entry["input"]
    if "file" in given:
        ui.load(table_of(rows_of(given)))
        ui.click("ddof-1")
    else:  # beside a variable that has nothing to do with them
        ui.paste(str((np.pad(given["cov"], (0, 1)) + np.diag([0, 0, 1])).tolist()))
        for index, mean in enumerate(given["mean"], 1):
            ui.type(f"mean-{index}", str(mean))
    partitioned(ui)
    if "file" in given:
        ui.click("block-3")
    for index, value in zip(given["given_indices"], given["given_values"], strict=True):
        ui.click(f"block-{index + 1}")
        ui.type("latest-given", str(value))
    for line, title, name in ((2, "Σ_{a|b}", "cov"), (3, "μ_{a|b}", "mean"), (6, "μ_{a|b}", "mean")):
        assert_allclose(ui.terms(line)[title].ravel(), np.ravel(entry["expected"][name]), atol=1e-7)


@entries("partial_correlation")
def test_published_partial_correlations(ui, entry):
    ui.load(table_of(rows_of(entry["input"])))
    ui.choose("reading", "Partial")
    assert_allclose(ui["heat-map"].matrix.cells, entry["expected"]["matrix"], atol=entry["tolerance"])


def test_the_chain_has_zeros_and_its_middle_parts_it(ui):
    ui.menu("Examples", "A chain")
    ui.rest()
    assert ((ui["heat-map"].matrix.cells == 0) == (np.abs(np.subtract.outer(range(5), range(5))) > 1)).all()
    ui.choose("variable-2", "x₅")
    assert shown(ui.document).gaussian.cov[0, 1] == 0
    assert ui.terms(2)["Σ_{a|b}"] is next(term for term, _box in ui["matrices"].placed).cells


def test_a_singular_matrix_has_only_the_lines_of_its_own_blocks(open_window):
    ui = open_window("1,0,1;0,1,1;1,1,2")
    partitioned(ui)
    assert_allclose(ui.terms(2)["Σ_{a|b}"], [[0.5, -0.5], [-0.5, 0.5]])
    assert "P = Σ⁻¹" not in ui.terms(1)


def test_the_wines_spectrum_is_scikit_learns(ui):
    ui.menu("Examples", "Wine")
    ui.finish_work()
    ui.type("spectrum-factors", "2")
    rows = stats.zscore(load_wine().data)
    pca, factors = PCA(2).fit(rows), FactorAnalysis(2, tol=1e-9, svd_method="lapack").fit(rows)
    assert ui["explained"].text() == "2 of 13 eigenvalues explain 55.41%"
    assert_allclose(ui.terms(1)["PPCA"], pca.get_covariance() * 177 / 178, atol=1e-6)
    assert_allclose(ui.terms(1)["factor"], factors.get_covariance(), atol=1e-3)
    ui.drag_grip("factors", (10, 90), view="topic-plot")
    assert "cannot identify 10" in ui["line-words"].text()


def test_the_shell(ui):
    ui.topic("Probability")
    ui.click("shape-shell")
    ui.click("shell-100")
    assert ui["exact"].text() == "95% (100-D) lies from r = {:.4g} to {:.4g}".format(
        *stats.chi.interval(0.95, 100)
    )
    assert ui.numbers(2) == ["100", f"{stats.chi.std(100):.4g}"]
    ui.click("shell-own")
    assert ui["share"].text().endswith("19.87%")


def test_a_line_of_matrices_breaks_before_its_equals_sign(ui):
    square = Matrix("A", np.full((2, 2), 0.5), "text")
    terms, theme = (square, "=", square, "−", square), ui.session.theme
    one_line = arranged(terms, theme, 9999, 100)[0]
    placed = arranged(terms, theme, one_line[-1][1].right() - one_line[0][1].left() - 10, 100)[0]
    middles = [round(box.center().y()) for _term, box in placed[::2]]
    assert middles[0] < middles[1] == middles[2]
