"""The Spectrum topic: Σ's eigenvalues, and its forms with only q factors."""

from functools import lru_cache

import numpy as np

from gaussviz.controllers.limits import whole_number
from gaussviz.maths.arrays import Array
from gaussviz.maths.fitting import (
    STRUCTURES,
    FitStructure,
    factor_model,
    factor_range,
    free_parameters,
    probabilistic_pca,
)
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.moments import estimated_gaussian
from gaussviz.model.animation import Animation, to_and_fro
from gaussviz.model.derived import Pending, derived
from gaussviz.model.document import Document
from gaussviz.text.i18n import _


def obstacle(document: Document) -> str:
    if document.component.draft:
        return _("This Σ is not a covariance matrix, so its eigenvalues are no variances.")
    return "" if document.component.gaussian.rank else _("Σ = 0, so there is no variance to explain.")


def factors_of(document: Document) -> int:
    return min(document.spectrum.factors, document.dim - 1)


def set_factors(document: Document, value: float) -> Document:
    return document.amended("spectrum", factors=whole_number(value, 1, document.dim - 1))


def drag_factors(document: Document, value: float) -> Document:
    return set_factors(document, min(max(round(value), 1), document.dim - 1))


def shares(document: Document) -> Array:
    """Of the total variance, for each eigenvalue."""
    values = document.component.gaussian.eigenvalues
    return values / values.sum()


def explained(document: Document) -> float:
    return float(shares(document)[: factors_of(document)].sum())


def parameters(document: Document) -> dict[FitStructure, int]:
    """Of Σ alone, for the forms that the dimension can identify with this q."""
    dim, factors = document.dim, factors_of(document)
    forms = (
        each for each in STRUCTURES if each not in ("ppca", "factor") or factors in factor_range(each, dim)
    )
    return {each: free_parameters(each, dim, factors) - dim for each in forms}


def as_ppca(document: Document) -> Gaussian:
    return _ppca(document.component.gaussian, factors_of(document))


def as_factors(document: Document) -> Gaussian | Pending | None:
    if "factor" not in parameters(document):
        return None
    return derived(_factors, document.component.gaussian, factors_of(document), slow=True)


def animation(document: Document) -> Animation:
    return to_and_fro(0.6, min(document.dim - 1, 12) + 0.4, factors_of(document), drag_factors)


@lru_cache(maxsize=2)
def _ppca(gaussian: Gaussian, factors: int) -> Gaussian:
    return estimated_gaussian(gaussian.mean, probabilistic_pca(gaussian, factors)[0])


def _factors(gaussian: Gaussian, factors: int) -> Gaussian:
    return estimated_gaussian(gaussian.mean, factor_model(np.array(gaussian.cov), factors)[0])
