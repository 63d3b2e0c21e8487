"""The multivariate Gaussian, in any dimension and of any rank."""

import math
import operator
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gaussviz.maths import spectrum
from gaussviz.maths.arrays import EPSILON, Array, frozen
from gaussviz.maths.probability import (
    interval_probability,
    probability_within,
    radius_holding,
    rectangle_probability,
)
from gaussviz.maths.validity import InvalidCovariance, check_covariance
from gaussviz.text.i18n import _

_LOG_TWO_PI = math.log(2 * math.pi)
_BLOCK_CELLS = 32_768  # points are worked through in blocks that stay in the processor's cache
_FEW_CELLS = 256  # below this, transposing a block costs more than it saves
_SAME_CONSTANT = 1e-13  # relative; a constant that `condition` worked out carries this much rounding


class SingularCovariance(ValueError):
    """The request needs Σ⁻¹, and this Σ has no inverse."""


class Gaussian:
    """N(mean, cov). It cannot be changed, and compares by value.

    A singular `cov` is valid; anything else that is no covariance matrix raises InvalidCovariance.
    Points have their coordinates on the last axis, and variables count from 0.
    """

    def __init__(self, mean: ArrayLike, cov: ArrayLike) -> None:
        try:
            matrix = _real(cov)
        except ValueError as error:
            raise InvalidCovariance(_("Σ must be a square matrix of real numbers.")) from error
        matrix = matrix.reshape(1, -1) if matrix.ndim < 2 else matrix
        if quick := spectrum.quick_whitening(matrix):
            self._rank = len(matrix)
            self._whitener, log_determinant = quick
        else:
            matrix, parts = check_covariance(matrix)
            self._rank, self._parts = parts.rank, parts
            self._whitener = _principal_whitener(parts)
            log_determinant = np.log(parts.values[: parts.rank]).sum() + 2 * np.log(parts.scale).sum()
        self._minus_twice_log_peak = len(matrix) * _LOG_TWO_PI + float(log_determinant)
        self._mean, self._cov = _checked_mean(mean, len(matrix)), frozen(matrix)

    def __reduce__(self) -> tuple[type[Gaussian], tuple[Array, Array]]:
        return type(self), (self.mean, self.cov)  # a plain copy's arrays would be writable

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Gaussian) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        if self.dim > 6:
            return f"<Gaussian in {self.dim} dimensions, of rank {self.rank}>"
        return f"Gaussian(mean={self.mean.tolist()}, cov={self.cov.tolist()})"

    @property
    def mean(self) -> Array:
        return self._mean

    @property
    def cov(self) -> Array:
        return self._cov

    @property
    def dim(self) -> int:
        return len(self._mean)

    @property
    def rank(self) -> int:
        return self._rank

    @cached_property
    def determinant(self) -> float:
        if self.dim == self.rank == 2:  # the window's case, which can do without `_parts`
            return spectrum.determinant_of_plane(self.cov)
        return spectrum.determinant(self.cov, self._parts)

    @cached_property
    def precision(self) -> Array:
        self._require_inverse()
        return frozen(spectrum.inverse(self._parts))

    @property
    def eigenvalues(self) -> Array:
        """(dim,), descending."""
        return self._eigen[0]

    @property
    def eigenvectors(self) -> Array:
        """(dim, dim), unit vectors in columns."""
        return self._eigen[1]

    @cached_property
    def root(self) -> Array:
        """(dim, dim) B with B Bᵀ = Σ that changes smoothly with Σ and scales with the units."""
        parts = self._parts
        return frozen(parts.scale[:, None] * (parts.vectors * np.sqrt(parts.values)) @ parts.vectors.T)

    @cached_property
    def cholesky(self) -> Array:
        """Lower triangular L with L Lᵀ = Σ. A variable that earlier ones determine has a zero column."""
        if self.rank < self.dim:
            return frozen(_singular_cholesky(self._parts))
        return frozen(np.linalg.cholesky(self.cov))

    def logpdf(self, x: ArrayLike) -> Array:
        """x: (..., dim). Returns (...)."""
        self._require_inverse()
        return self._squared_distance(self._points(x), self._minus_twice_log_peak, -0.5)

    def pdf(self, x: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(self.logpdf(x))

    def mahalanobis(self, x: ArrayLike) -> Array:
        """The distance r, not r². It is infinite where a singular Gaussian never goes."""
        points = self._points(x)
        distance = np.sqrt(self._squared_distance(points))
        if self.rank == self.dim:
            return distance
        distance = np.where(self._off_support(points), np.inf, distance)
        return np.where(np.isnan(points).any(axis=-1), np.nan, distance)[()]

    def probability(self, radius: ArrayLike) -> Array:
        """Of lying within this Mahalanobis distance."""
        if not np.all(_real(radius) >= 0):
            raise ValueError(_("A radius must be 0 or more."))
        return probability_within(_real(radius), self.rank)

    def radius(self, probability: ArrayLike) -> Array:
        """The Mahalanobis distance that holds this probability."""
        if not np.all((_real(probability) >= 0) & (_real(probability) <= 1)):
            raise ValueError(_("A probability must lie between 0 and 1."))
        return radius_holding(probability, self.rank)

    def box_probability(self, lower: ArrayLike, upper: ArrayLike) -> float:
        """Of the closed box between two corners, in one or two dimensions. Limits may be infinite."""
        if self.dim > 2:
            raise ValueError(_("A box's probability needs one or two dimensions: take a marginal first."))
        corners = [self._points(lower), self._points(upper)]
        if any(corner.ndim != 1 or np.isnan(corner).any() for corner in corners):
            raise ValueError(_("Each corner of the box must be one point, without NaN."))
        with np.errstate(over="ignore"):
            low, high = (np.sort(corners, axis=0) - self.mean) / self._parts.scale
        varies = self.cov.diagonal() > 0
        if np.any(~varies & ((low > 0) | (high < 0))):
            return 0.0
        if varies.sum() < 2:
            return math.prod(map(interval_probability, low[varies], high[varies], strict=True), start=1.0)
        rho = float(self.cov[0, 1] / self._parts.scale[0] / self._parts.scale[1])
        return rectangle_probability(low, high, rho, math.sqrt(self._parts.values.prod()))

    def marginal(self, variables: Iterable[int]) -> Gaussian:
        """Of these variables, in this order."""
        kept = self._indices(variables)
        if not kept:
            raise ValueError(_("At least one variable must remain."))
        try:
            return Gaussian(self.mean[kept], self.cov[np.ix_(kept, kept)])
        except InvalidCovariance:  # by rounding noise that the larger matrix was allowed
            return Gaussian(self.mean[kept], self.root[kept] @ self.root[kept].T)

    def condition(self, given: Mapping[int, float]) -> Gaussian:
        """Of the other variables, in order, given {variable: value}."""
        if not given:
            return self
        held, values = self._indices(given), _real(list(given.values()))
        kept = [index for index in range(self.dim) if index not in held]
        known, free = self.marginal(held), self.marginal(kept)
        if not np.isfinite(values).all():
            raise ValueError(_("The given values must be finite numbers."))
        if np.isinf(known.mahalanobis(values)) and known.rank < known.dim:
            raise SingularCovariance(
                _("These values cannot occur: the given variables always lie on a line, plane or point.")
            )
        gain = self.cov[np.ix_(kept, held)] @ known._whitener
        if not gain.any():
            return free
        surprise = (values - known.mean) @ known._whitener
        # What is zero on paper should not show as 1e-17: here in the mean, and below in the covariance.
        noise = spectrum.noise_level(self.dim)
        mean = free.mean + gain @ surprise
        mean[np.abs(mean) <= noise * np.abs(gain) @ np.abs(surprise)] = 0.0
        # Schur's complement, as F Fᵀ from the sources of variation that the given values leave open.
        # Subtracting instead would leave noise of either sign where the answer is exactly singular.
        sources = _principal_root(self._parts)
        still_open = np.linalg.svd(known._whitener.T @ sources[held])[2][known.rank :]
        factor = sources[kept] @ still_open.T
        if self.rank < self.dim:
            factor[(factor**2).sum(axis=1) <= noise * free.cov.diagonal()] = 0.0
        cov = factor @ factor.T
        if self.rank == self.dim:
            deviations = np.sqrt(cov.diagonal())
            cov[np.abs(cov) <= noise * np.outer(deviations, deviations)] = 0.0
        return Gaussian(mean, cov)

    def sample(self, n: int, seed: int | None = 0) -> Array:
        """(n, dim). With the same seed, the points move smoothly as Σ changes."""
        return self.mean + np.random.default_rng(seed).standard_normal((n, self.dim)) @ self.root.T

    def whiten(self, x: ArrayLike, method: str = "pca") -> Array:
        """Maps points (..., dim) to coordinates in which this Gaussian is N(0, I)."""
        if method not in ("pca", "zca", "cholesky"):
            raise ValueError(_("The method must be “pca”, “zca” or “cholesky”."))
        self._require_inverse()
        centred = self._points(x) - self.mean
        if method == "cholesky":
            scale = self._parts.scale
            return centred @ (np.linalg.inv(self.cholesky / scale[:, None]) / scale).T
        # U Λ^(−1/2) itself magnifies rounding in U when the units differ widely. The same map as a
        # rotation of coordinates that are already white cannot.
        parts = self._parts
        rotation, triangle = np.linalg.qr(_principal_root(parts).T @ self.eigenvectors)
        along_axes = _principal_whitener(parts) @ (rotation * np.copysign(1.0, triangle.diagonal()))
        return centred @ (along_axes if method == "pca" else along_axes @ self.eigenvectors.T)

    @cached_property
    def _key(self) -> tuple[bytes, bytes]:
        return (self.mean + 0.0).tobytes(), (self.cov + 0.0).tobytes()  # adding 0 turns −0 into 0

    @cached_property
    def _parts(self) -> spectrum.Standardised:
        return spectrum.standardise(self.cov)

    @cached_property
    def _eigen(self) -> tuple[Array, Array]:
        if self.dim == 2:  # the window's case, which can do without `_parts`
            values, vectors = spectrum.eigen_of_plane(self.cov, self.rank)
        else:
            values, vectors = spectrum.eigen(self.cov, self._parts)
        return frozen(values), frozen(vectors)

    @np.errstate(invalid="ignore", over="ignore")
    def _squared_distance(self, points: Array, plus: float = 0.0, times: float = 1.0) -> Array:
        """(r² + plus) · times. Taking these along spares `logpdf` two temporary arrays."""
        if points.size == len(self._mean):
            white = (points.ravel() - self._mean).dot(self._whitener)
            result = check = (white.dot(white) + plus) * times
            if points.ndim > 1:
                result = np.array(result, ndmin=points.ndim - 1)
        else:
            result = self._squared_distance_of_rows(points.reshape(-1, self.dim)).reshape(points.shape[:-1])
            result += plus
            result *= times
            check = result.sum()
        if math.isnan(check):  # an infinite coordinate is infinitely far, not undefined
            return np.where(np.isnan(result) & ~np.isnan(points).any(axis=-1), times * np.inf, result)[()]
        return result

    def _squared_distance_of_rows(self, rows: Array) -> Array:
        result = np.empty(len(rows))
        step = max(256, _BLOCK_CELLS // self.dim)
        for start in range(0, len(rows), step):
            block, out = rows[start : start + step], result[start : start + step]
            if self.dim > 16 or block.size < _FEW_CELLS:
                white = (block - self._mean) @ self._whitener
                np.vecdot(white, white, out=out)
            else:  # one variable per row, so that NumPy's inner loops run along the long axis
                white = self._whitener.T @ np.subtract(block.T, self._mean[:, None], order="C")
                np.einsum("ij,ij->j", white, white, out=out)
        return result

    def _off_support(self, points: Array) -> NDArray[np.bool_]:
        parts = self._parts
        constant = self.cov.diagonal() == 0
        with np.errstate(invalid="ignore", over="ignore"):
            size, centred = np.maximum(np.abs(points), np.abs(self.mean)), points - self.mean
            strayed = np.isinf(centred) | (constant & (np.abs(centred) > _SAME_CONSTANT * size))
            standard = np.where(constant, 0.0, centred / parts.scale)
            away = np.linalg.norm(standard @ parts.vectors[:, self.rank :], axis=-1)
            # Thinner than the rank can tell, or than the coordinates can express, counts as on it.
            allowed = math.sqrt(spectrum.noise_level(self.dim)) * (1 + np.linalg.norm(standard, axis=-1))
            allowed += np.where(constant, 0.0, 4 * EPSILON * size / parts.scale).sum(axis=-1)
        return strayed.any(axis=-1) | (away > allowed) | ~np.isfinite(away)

    def _points(self, x: ArrayLike) -> Array:
        points = _real(x)
        if not points.ndim:
            points = points.reshape(1)
        if points.shape[-1] != len(self._mean):
            message = _("Points must have the shape (..., {dim}), but the shape is {shape}.")
            raise ValueError(message.format(dim=self.dim, shape=np.shape(x)))
        return points

    def _indices(self, variables: Iterable[int]) -> list[int]:
        # A mask such as [True, False] must not pass for the variables 1 and 0.
        indices = [-1 if isinstance(each, bool | np.bool_) else operator.index(each) for each in variables]
        if len(set(indices)) < len(indices) or not all(0 <= index < self.dim for index in indices):
            message = _("Variables are numbered from 0 to {last}, and each may be named once.")
            raise ValueError(message.format(last=self.dim - 1))
        return indices

    def _require_inverse(self) -> None:
        if self._rank < len(self._mean):
            message = _(
                "Σ is singular (rank {rank} in {dim} dimensions): there is no density and no inverse."
            )
            raise SingularCovariance(message.format(rank=self.rank, dim=self.dim))


def moved(gaussian: Gaussian, mean: ArrayLike) -> Gaussian:
    """The same Σ about another mean. What has been worked out from Σ is kept."""
    result = object.__new__(Gaussian)
    vars(result).update(vars(gaussian), _mean=_checked_mean(mean, gaussian.dim))
    vars(result).pop("_key", None)
    return result


def whitener(gaussian: Gaussian) -> Array:
    """(dim, rank) W such that (x − μ) W is standard normal."""
    return gaussian._whitener


def _checked_mean(mean: ArrayLike, dim: int) -> Array:
    centre = _real(mean)
    centre = frozen(centre if centre.ndim else [centre])
    if centre.shape != (dim,) or not all(map(math.isfinite, centre.tolist())):
        message = _("Σ is {dim}×{dim}, so the mean must be a list of {dim} finite numbers.")
        raise ValueError(message.format(dim=dim))
    return centre


def _principal_root(parts: spectrum.Standardised) -> Array:
    """(dim, rank) F with F Fᵀ = Σ."""
    return parts.scale[:, None] * parts.vectors[:, : parts.rank] * np.sqrt(parts.values[: parts.rank])


def _principal_whitener(parts: spectrum.Standardised) -> Array:
    """(dim, rank) W such that (x − μ) W is standard normal."""
    return parts.vectors[:, : parts.rank] / np.sqrt(parts.values[: parts.rank]) / parts.scale[:, None]


def _singular_cholesky(parts: spectrum.Standardised) -> Array:
    """By Gram–Schmidt on a square root, since the usual recurrence cannot tell a small pivot from noise."""
    dim, values = len(parts.scale), parts.values[: parts.rank]
    lower = np.zeros((dim, dim))
    rest = parts.vectors[:, : parts.rank] * np.sqrt(values)
    for j in range(dim):
        length = np.linalg.norm(rest[j])
        if length > math.sqrt(spectrum.noise_level(dim)) / 8:
            lower[j:, j] = rest[j:] @ rest[j] / length
            rest[j:] -= np.outer(lower[j:, j], rest[j] / length)
    return parts.scale[:, None] * lower


def _real(values: ArrayLike) -> Array:
    array = np.asarray(values)
    if array.dtype.kind != "c":  # NumPy would drop the imaginary part
        try:
            return array.astype(float, copy=False)
        except TypeError, ValueError, OverflowError:
            pass
    raise ValueError(_("Only real numbers are allowed."))
