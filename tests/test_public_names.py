"""What `import gaussviz` promises, and what it must not load."""

import subprocess
import sys
from pathlib import Path

import pytest

import gaussviz

CHECKOUT = Path(__file__).parents[1]
HEAVY = {"PySide6", "shiboken6", "PyQt5", "PyQt6", "pyqtgraph", "scipy", "pandas"}
EVERYTHING_IN_THE_PLANE = """
from gaussviz import Gaussian, InvalidCovariance
from gaussviz.maths.repair import keep_variances, nearest_covariance
import numpy as np

for cov in [[5, 2], [2, 2]], [[1, 2], [2, 4]], [[3, 0], [0, 0]]:
    g = Gaussian([0, 0], cov)
    g.eigenvalues, g.eigenvectors, g.determinant, g.cholesky, g.mahalanobis(g.sample(5))
    g.marginal([1]).eigenvalues, g.condition({0: 1.0}).eigenvectors
g = Gaussian([0, 0], [[5, 2], [2, 2]])
g.precision, g.pdf([1, 1]), g.radius(0.95), g.probability(2)
[g.whiten([1, 1], method) for method in ("pca", "zca", "cholesky")]
bad = np.array([[4, -3], [-3, 0.25]])
try:
    Gaussian([0, 0], bad)
except InvalidCovariance:
    keep_variances(bad), nearest_covariance(bad)
"""
FITS = """
from gaussviz import fit, fit_mixture

points = [[4, 8, 1], [5, 7, 0], [6, 6, 3], [7, 5, 1], [8, 8, 2]]
for structure in "full", "diagonal", "isotropic":
    repr(fit(points, structure)), repr(fit(points[:2], structure))
repr(fit_mixture(points))
"""


def packages_loaded_by(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {name.partition(".")[0] for name in done.stdout.split()}


@pytest.mark.parametrize(
    "code", ["import gaussviz", EVERYTHING_IN_THE_PLANE, FITS], ids=["import", "plane", "fits"]
)
def test_neither_qt_nor_scipy_is_loaded(code):
    loaded = packages_loaded_by(code)
    assert "gaussviz" in loaded
    assert not loaded & HEAVY


def test_the_promised_names_are_exported():
    assert {"Gaussian", "InvalidCovariance", "SingularCovariance", "fit", "fit_mixture"} <= set(
        gaussviz.__all__
    )
    assert all(hasattr(gaussviz, name) for name in gaussviz.__all__)


def test_the_errors_are_value_errors():
    assert issubclass(gaussviz.InvalidCovariance, ValueError)
    assert issubclass(gaussviz.SingularCovariance, ValueError)


def test_arguments_have_the_promised_names():
    g = gaussviz.Gaussian(mean=[0, 0], cov=[[4, 0], [0, 1]])
    assert g.sample(n=3, seed=1).shape == (3, 2)
    assert g.whiten(x=[2, 1], method="zca") == pytest.approx([1, 1])
    assert g.box_probability(lower=[0, 0], upper=[99, 99]) == 0.25
    points = [0, 1, 2, 10, 11, 12]
    assert gaussviz.fit(points=points, structure="full", factors=None, ddof=0).gaussian.mean == [6]
    assert gaussviz.fit_mixture(points=points, components=2, seed=0).weights == pytest.approx((0.5, 0.5))
