"""Outliers, and whether a Gaussian suits the rows at all."""

from dataclasses import dataclass

import numpy as np

from gaussviz.controllers.data import fit_of
from gaussviz.controllers.points import pick
from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.moments import squared_distances
from gaussviz.maths.normality import Mardia, mardia, qq_points
from gaussviz.maths.robust import robust_fit
from gaussviz.model.derived import PENDING, Pending, derived, progress
from gaussviz.model.document import Document
from gaussviz.model.rows import Rows, selected_rows
from gaussviz.text.i18n import _

_QUICK_CELLS = 700
_SIGNIFICANCE = 0.025  # for each of two tests, so that together they raise a false alarm about 1 time in 20
_FEWEST_TESTED = 20


@dataclass(frozen=True, eq=False)
class Diagnosis:
    judge: Gaussian  # the robust fit, or the ordinary one where there is none
    robust: bool
    squares: Array  # r² under it, in the rows' order
    order: np.ndarray  # furthest first
    quantiles: Array  # (k, 2): χ²'s against the observed

    def cut_off(self, level: float) -> float:
        return float(self.judge.radius(level)) ** 2

    def count(self, level: float) -> int:
        return int(np.count_nonzero(self.squares > self.cut_off(level)))


def diagnosis(document: Document) -> Diagnosis | Pending:
    rows = selected_rows(document)
    return derived(diagnose, rows, slow=rows.count * document.dim > _QUICK_CELLS)


def diagnose(rows: Rows) -> Diagnosis:
    robust = robust_fit(rows.blocks)
    judge = robust or fit_of(rows, "full", 1, 0).gaussian
    progress()
    squares = squared_distances(judge, rows.blocks)
    quantiles = np.array(qq_points(squares, max(judge.rank, 1))[:2]).T
    return Diagnosis(judge, robust is not None, squares, np.argsort(-squares), quantiles)


def normality(document: Document) -> Mardia | Pending | None:
    rows = selected_rows(document)
    return derived(_mardia_of, rows, slow=rows.count * document.dim**3 > 300_000)


def verdict(tests: Mardia | None, dim: int) -> str:
    if tests is None:
        return _("Mardia's tests need a covariance of full rank.")
    if tests.rows_used < _FEWEST_TESTED:
        return _("With under 20 rows these tests cannot be trusted either way.")
    skewed, tailed = tests.skewness_p < _SIGNIFICANCE, tests.adjusted_kurtosis_p < _SIGNIFICANCE
    if not (skewed or tailed):
        return _("No evidence against a Gaussian. That does not prove that it is one.")
    expected = dim * (dim + 2) * (tests.rows_used - 1) / (tests.rows_used + 1)
    found = [_("it is skewed")] * skewed + [
        _("its tails are heavy") if tests.b2 > expected else _("its tails are light")
    ] * tailed
    text = _("Evidence against a Gaussian: {findings}.").format(findings=_(", and ").join(found))
    return text + _(" With this many rows, even a harmless departure shows.") * (tests.rows_used > 5000)


def pick_outlier(document: Document, step: int) -> Document:
    """Goes through the flagged rows, furthest first."""
    found = diagnosis(document)
    if found is PENDING or not (count := found.count(document.data.outlier_level)):
        return document
    numbers = selected_rows(document).numbers[found.order[:count]]
    (places,) = np.nonzero(numbers == document.data.picked)
    return pick(document, int(numbers[(places[0] + step) % count if len(places) else 0]))


def _mardia_of(rows: Rows) -> Mardia | None:
    return mardia(rows.blocks)
