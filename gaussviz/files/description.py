"""A Gaussian's main numbers, for programs and for people."""

import math
from typing import Any

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _


def describe(gaussian: Gaussian) -> dict[str, Any]:
    """Eigenvectors are in columns. JSON has no infinity, so a determinant that overflows is None."""
    return {
        "mean": gaussian.mean.tolist(),
        "cov": gaussian.cov.tolist(),
        "rank": gaussian.rank,
        "eigenvalues": gaussian.eigenvalues.tolist(),
        "eigenvectors": gaussian.eigenvectors.tolist(),
        "determinant": gaussian.determinant if math.isfinite(gaussian.determinant) else None,
    }


def description_text(gaussian: Gaussian) -> str:
    parts = {
        _("Mean"): gaussian.mean,
        _("Covariance"): gaussian.cov,
        _("Rank"): np.array(gaussian.rank, float),
        _("Eigenvalues"): gaussian.eigenvalues,
        _("Eigenvectors, in columns"): gaussian.eigenvectors,
        _("Determinant"): np.array(gaussian.determinant),
    }
    return "\n".join(f"{title}\n{aligned(values)}" for title, values in parts.items())


def aligned(values: Array) -> str:
    cells = [[number(value, 10).replace("−", "-") for value in row] for row in np.atleast_2d(values).tolist()]
    width = max(len(cell) for row in cells for cell in row) + 2
    return "\n".join("".join(cell.rjust(width) for cell in row) for row in cells)
