"""One Gaussian fitted to data, with a full covariance or a simpler one."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from gaussviz.maths import lazy_scipy
from gaussviz.maths.arrays import Array, frozen
from gaussviz.maths.degeneracy import explain_rank, listed
from gaussviz.maths.factors import factor_analysis
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.moments import Moments, estimated_gaussian, log_likelihood
from gaussviz.maths.points import Names, read_points, whole_number
from gaussviz.maths.probability import radius_holding
from gaussviz.text.i18n import _

FitStructure = Literal["full", "diagonal", "isotropic", "ppca", "factor"]
STRUCTURES: tuple[FitStructure, ...] = get_args(FitStructure)
_WITH_FACTORS = ("ppca", "factor")


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    gaussian: Gaussian
    structure: FitStructure
    factors: int | None
    count: int  # of rows
    parameters: int  # the free ones, with the mean's
    log_likelihood: float | None  # of `gaussian`, over all rows; None if it is singular
    notes: tuple[str, ...] = ()
    uniquenesses: Array | None = None  # (p,) in factor analysis: the unexplained share of each variance
    noise_variance: float | None = None  # σ² of an isotropic Σ and of PPCA

    @property
    def bic(self) -> float | None:
        return bic_of(self.log_likelihood, self.parameters, self.count)

    def __repr__(self) -> str:
        shown = ("structure", "factors", "count", "parameters", "log_likelihood", "bic", "gaussian", "notes")
        return describe(self, [name for name in shown if name != "factors" or self.factors])


def fit(
    points: ArrayLike, structure: FitStructure = "full", factors: int | None = None, ddof: int = 0
) -> Fit:
    """The maximum-likelihood Gaussian of points (n, p); with `ddof=1`, Σ has the divisor n − 1.

    `structure` is "full", "diagonal", "isotropic", "ppca" or "factor". The last two take a number of
    `factors`, by default 1. The result's `notes` say what is unusual about it.
    """
    if factors is not None and structure in STRUCTURES and structure not in _WITH_FACTORS:
        raise ValueError(_("Only the structures “ppca” and “factor” have factors."))
    _rows, moments, names = read_points(points)
    return fit_moments(moments, structure, factors, ddof, names)


def fit_moments(
    moments: Moments,
    structure: FitStructure = "full",
    factors: int | None = None,
    ddof: int = 0,
    names: Names = None,
) -> Fit:
    """As `fit`, but a structure without factors ignores `factors`."""
    if structure not in STRUCTURES:
        raise ValueError(_("The structure must be “full”, “diagonal”, “isotropic”, “ppca” or “factor”."))
    if ddof not in (0, 1):
        raise ValueError(_("ddof must be 0 (divisor n) or 1 (divisor n − 1)."))
    cov, dim = moments.covariance(ddof), moments.dim
    factors = _checked_factors(structure, factors, dim) if structure in _WITH_FACTORS else 0
    notes = explain_rank(moments, names)
    uniquenesses = noise_variance = None
    if structure == "diagonal":
        cov = np.diag(cov.diagonal())
    elif structure == "isotropic":
        noise_variance = float(cov.diagonal().mean())
        cov = noise_variance * np.eye(dim)
    elif structure == "ppca":
        cov, noise_variance = probabilistic_pca(estimated_gaussian(moments.mean, cov), factors)
    elif structure == "factor":
        cov, uniquenesses = factor_model(cov, factors)
        if heywood := np.flatnonzero((uniquenesses == 0) & (cov.diagonal() > 0)).tolist():
            notes.append(_explain_heywood(heywood, names))
    gaussian = estimated_gaussian(moments.mean, cov)
    if gaussian.rank < dim:
        message = _("The fitted Σ is singular (rank {rank} of {dim}), so there is no log-likelihood or BIC.")
        notes.append(message.format(rank=gaussian.rank, dim=dim))
    return Fit(
        gaussian=gaussian,
        structure=structure,
        factors=factors or None,
        count=moments.count,
        parameters=free_parameters(structure, dim, factors),
        log_likelihood=log_likelihood(gaussian, moments),
        notes=tuple(notes),
        uniquenesses=uniquenesses,
        noise_variance=noise_variance,
    )


def free_parameters(structure: FitStructure, dim: int, factors: int = 0) -> int:
    """Of μ and Σ together."""
    loadings = dim * factors - math.comb(factors, 2)  # rotating the factors changes nothing
    of_cov = {
        "full": math.comb(dim + 1, 2),
        "diagonal": dim,
        "isotropic": 1,
        "ppca": loadings + 1,
        "factor": loadings + dim,
    }
    return dim + of_cov[structure]


def factor_range(structure: FitStructure, dim: int) -> range:
    """The numbers of factors that `dim` variables can identify."""
    if structure == "ppca":
        return range(1, dim - 1)  # with dim − 1 it is the full Σ
    if structure == "factor":
        return range(1, 1 + sum((dim - count) ** 2 >= dim + count for count in range(1, dim)))
    return range(0)


def structures_for(dim: int) -> tuple[FitStructure, ...]:
    if dim == 1:
        return ("full",)  # the others are the same model
    return tuple(each for each in STRUCTURES if each not in _WITH_FACTORS or factor_range(each, dim))


def region_radii(count: int, dim: int, level: float) -> tuple[float, float, float]:
    """Mahalanobis radii under the covariance with divisor n − 1, each holding probability `level`.

    They are of the fitted distribution, of the mean's confidence region (Hotelling's T²), and of the
    prediction region for one new point. The last two are NaN unless count > dim.
    """
    if not (0 <= level <= 1 and dim > 0):
        return math.nan, math.nan, math.nan
    distribution = float(radius_holding(level, dim))
    if count <= dim:
        return distribution, math.nan, math.nan
    with np.errstate(divide="ignore", over="ignore"):
        if dim == 2:  # the window's case, which must not wait for SciPy to load
            odds = np.expm1(np.square(distribution) / (count - 2))
        else:
            spare, quantile = (count - dim) / 2, lazy_scipy.special().betaincinv
            odds = quantile(dim / 2, spare, level) / quantile(spare, dim / 2, 1 - level)
    of_mean = math.sqrt(odds * (count - 1) / count)  # T² = (n − 1) · odds, where odds = F · p / (n − p)
    return distribution, of_mean, of_mean * math.sqrt(count + 1)


def bic_of(log_likelihood: float | None, parameters: int, count: int) -> float | None:
    """Lower is better."""
    return None if log_likelihood is None else parameters * math.log(count) - 2 * log_likelihood


def describe(result: object, attributes: list[str]) -> str:
    """A repr with one attribute on each line."""
    lines = "".join(f"    {name}={getattr(result, name)!r},\n" for name in attributes)
    return f"{type(result).__name__}(\n{lines})"


def _checked_factors(structure: FitStructure, factors: int | None, dim: int) -> int:
    allowed = factor_range(structure, dim)
    if not allowed:
        message = _("The structure “{structure}” needs at least 3 columns, not {dim}.")
        raise ValueError(message.format(structure=structure, dim=dim))
    count = 1 if factors is None else whole_number(factors)
    if count is None or count not in allowed:
        message = _("With {dim} columns, the number of factors must be a whole number from 1 to {most}.")
        raise ValueError(message.format(dim=dim, most=allowed[-1]))
    return count


def probabilistic_pca(full: Gaussian, factors: int) -> tuple[Array, float]:
    """Σ and σ²: the leading eigenvalues stay, and the others all become their average."""
    if full.rank <= factors:
        return full.cov, 0.0
    noise_variance = float(full.eigenvalues[factors:].mean())
    excess = (full.eigenvalues[:factors] - noise_variance).clip(min=0.0)
    loadings = full.eigenvectors[:, :factors] * np.sqrt(excess)
    return loadings @ loadings.T + noise_variance * np.eye(full.dim), noise_variance


def factor_model(cov: Array, factors: int) -> tuple[Array, Array]:
    """Σ and the uniquenesses. Constant columns have no correlations, and stay out of it."""
    varies = cov.diagonal() > 0
    fitted, uniquenesses = np.zeros_like(cov), np.zeros(len(cov))
    if varies.any():
        scale, cells = np.sqrt(cov.diagonal()[varies]), np.ix_(varies, varies)
        correlation, uniquenesses[varies] = factor_analysis(cov[cells] / np.outer(scale, scale), factors)
        fitted[cells] = correlation * np.outer(scale, scale)
    return fitted, frozen(uniquenesses)


def _explain_heywood(columns: list[int], names: Names) -> str:
    message = (
        _("The uniqueness of column {columns} reached 0 (a Heywood case): the model gives it no noise.")
        if len(columns) == 1
        else _("The uniquenesses of columns {columns} reached 0 (a Heywood case): they are given no noise.")
    )
    return message.format(columns=listed(columns, names))


def divergence(truth: Gaussian, model: Gaussian) -> float:
    """Kullback–Leibler, in nats, for equal means: the log-likelihood lost per point. NaN if singular."""
    if min(truth.rank, model.rank) < truth.dim:
        return math.nan
    peaks = float(truth.logpdf(truth.mean) - model.logpdf(model.mean))
    return max(round(peaks + (float(np.sum(model.precision * truth.cov)) - truth.dim) / 2, 10), 0.0)
