"""The multivariate Gaussian, in any dimension and of any rank."""

import math
import operator
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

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

_BLOCK_CELLS = 32_768  # points are worked through in blocks that stay in the processor's cache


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
        except (TypeError, ValueError) as error:
            raise InvalidCovariance(_("Σ must be a square matrix of real numbers.")) from error
        matrix, self._parts = check_covariance(np.atleast_2d(matrix))
        self._cov = frozen(matrix)
        self._mean = frozen(np.atleast_1d(_real(mean)))
        if self._mean.shape != (len(matrix),) or not np.isfinite(self._mean).all():
            message = _("Σ is {dim}×{dim}, so the mean must be a list of {dim} finite numbers.")
            raise ValueError(message.format(dim=len(matrix)))
        self._key = (tuple(self._mean.tolist()), (matrix + 0.0).tobytes())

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

    @cached_property
    def rank(self) -> int:
        return self._parts.rank

    @cached_property
    def determinant(self) -> float:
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
        lower = np.zeros_like(self.cov)
        for j in range(self.dim):
            rest = self.cov[j:, j] - lower[j:, :j] @ lower[j, :j]
            noise = 0.0 if self.rank == self.dim else 4 * spectrum.noise_level(self.dim) * self.dim
            if rest[0] > noise * self.cov[j, j]:
                lower[j:, j] = rest / math.sqrt(rest[0])
                lower[j, j] = math.sqrt(rest[0])
        return frozen(lower)

    def logpdf(self, x: ArrayLike) -> Array:
        """x: (..., dim). Returns (...)."""
        self._require_inverse()
        return self._log_peak - 0.5 * self._squared_distance(self._points(x))

    def pdf(self, x: ArrayLike) -> Array:
        return np.exp(self.logpdf(x))

    def mahalanobis(self, x: ArrayLike) -> Array:
        """The distance r, not r². It is infinite where a singular Gaussian never goes."""
        points = self._points(x)
        distance = np.sqrt(self._squared_distance(points))
        if self.rank == self.dim:
            return distance
        return np.where(self._off_support(points), np.inf, distance)[()]

    def probability(self, radius: ArrayLike) -> Array:
        """Of lying within this Mahalanobis distance."""
        if not np.all(_real(radius) >= 0):
            raise ValueError(_("A radius must be 0 or more."))
        return probability_within(radius, self.rank)

    def radius(self, probability: ArrayLike) -> Array:
        """The Mahalanobis distance that holds this probability."""
        if not np.all((_real(probability) >= 0) & (_real(probability) <= 1)):
            raise ValueError(_("A probability must lie between 0 and 1."))
        return radius_holding(probability, self.rank)

    def box_probability(self, lower: ArrayLike, upper: ArrayLike) -> float:
        """Of the closed box between two corners, in one or two dimensions. Limits may be infinite."""
        if self.dim > 2:
            raise ValueError(_("A box's probability needs one or two dimensions: take a marginal first."))
        corners = np.array([self._points(lower), self._points(upper)])
        if corners.ndim != 2 or np.isnan(corners).any():
            raise ValueError(_("Each corner of the box must be one point, without NaN."))
        low, high = (np.sort(corners, axis=0) - self.mean) / self._parts.scale
        varies = self.cov.diagonal() > 0
        if np.any(~varies & ((low > 0) | (high < 0))):
            return 0.0
        if varies.sum() < 2:
            return math.prod(map(interval_probability, low[varies], high[varies]), start=1.0)
        rho = float(self.cov[0, 1] / self._parts.scale.prod())
        return rectangle_probability(low, high, rho, math.sqrt(self._parts.values.prod()))

    def marginal(self, variables: Iterable[int]) -> "Gaussian":
        """Of these variables, in this order."""
        kept = self._indices(variables)
        if not kept:
            raise ValueError(_("At least one variable must remain."))
        block = self.cov[np.ix_(kept, kept)]
        if len(kept) < self.dim and spectrum.standardise(block).values[-1] < 0:
            block = self.root[kept] @ self.root[kept].T  # noise that the larger matrix was allowed
        return Gaussian(self.mean[kept], block)

    def condition(self, given: Mapping[int, float]) -> "Gaussian":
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
        mean = free.mean + gain @ ((values - known.mean) @ known._whitener)
        # Schur's complement, as F Fᵀ from the sources of variation that the given values leave open.
        # Subtracting instead would leave noise of either sign where the answer is exactly singular.
        parts = self._parts
        sources = (parts.scale[:, None] * parts.vectors * np.sqrt(parts.values))[:, : self.rank]
        still_open = np.linalg.svd(known._whitener.T @ sources[held])[2][known.rank :]
        factor = sources[kept] @ still_open.T
        if self.rank < self.dim:
            factor[(factor**2).sum(axis=1) <= spectrum.noise_level(self.dim) * free.cov.diagonal()] = 0.0
        return Gaussian(mean, factor @ factor.T if gain.any() else free.cov)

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
        along_axes = self.eigenvectors / np.sqrt(self.eigenvalues)
        return centred @ (along_axes if method == "pca" else along_axes @ self.eigenvectors.T)

    @cached_property
    def _eigen(self) -> tuple[Array, Array]:
        values, vectors = spectrum.eigen(self.cov, self._parts)
        return frozen(values), frozen(vectors)

    @cached_property
    def _whitener(self) -> Array:
        """(dim, rank) W such that (x − μ) W is standard normal."""
        parts = self._parts
        return parts.vectors[:, : self.rank] / np.sqrt(parts.values[: self.rank]) / parts.scale[:, None]

    @cached_property
    def _log_peak(self) -> float:
        log_determinant = np.log(self._parts.values).sum() + 2 * np.log(self._parts.scale).sum()
        return -0.5 * float(self.dim * math.log(2 * math.pi) + log_determinant)

    def _squared_distance(self, points: Array) -> Array:
        rows = points.reshape(-1, self.dim)
        result = np.empty(len(rows))
        step = max(256, _BLOCK_CELLS // self.dim)
        with np.errstate(invalid="ignore", over="ignore"):
            for start in range(0, len(rows), step):
                # One variable per row, so that NumPy's inner loops run along the long axis.
                centred = np.subtract(rows[start : start + step].T, self.mean[:, None], order="C")
                white = self._whitener.T @ centred
                np.einsum("ij,ij->j", white, white, out=result[start : start + step])
        lost = np.isnan(result)
        if lost.any():  # an infinite coordinate is infinitely far, not undefined
            result[lost] = np.where(np.isnan(rows[lost]).any(axis=1), np.nan, np.inf)
        return result.reshape(points.shape[:-1])[()]

    def _off_support(self, points: Array) -> Array:
        parts = self._parts
        constant = self.cov.diagonal() == 0
        rounding = 4 * EPSILON * np.maximum(np.abs(points), np.abs(self.mean))
        strayed = np.any(constant & (np.abs(points - self.mean) > rounding), axis=-1)
        with np.errstate(invalid="ignore"):
            standard = np.where(constant, 0.0, (points - self.mean) / parts.scale)
            away = np.linalg.norm(standard @ parts.vectors[:, self.rank :], axis=-1)
        # Thinner than the rank can tell, or than the coordinates can express, counts as on it.
        allowed = math.sqrt(spectrum.noise_level(self.dim)) * (1 + np.linalg.norm(standard, axis=-1))
        return strayed | (away > allowed + np.where(constant, 0.0, rounding / parts.scale).sum(axis=-1))

    def _points(self, x: ArrayLike) -> Array:
        points = np.atleast_1d(_real(x))
        if points.shape[-1] != self.dim:
            message = _("Points must have the shape (..., {dim}), but the shape is {shape}.")
            raise ValueError(message.format(dim=self.dim, shape=np.shape(x)))
        return points

    def _indices(self, variables: Iterable[int]) -> list[int]:
        indices = [operator.index(variable) for variable in variables]
        if len(set(indices)) < len(indices) or not all(0 <= index < self.dim for index in indices):
            message = _("Variables are numbered from 0 to {last}, and each may be named once.")
            raise ValueError(message.format(last=self.dim - 1))
        return indices

    def _require_inverse(self) -> None:
        if self.rank < self.dim:
            message = _("Σ is singular (rank {rank} in {dim} dimensions): there is no density and no inverse.")
            raise SingularCovariance(message.format(rank=self.rank, dim=self.dim))


def _real(values: ArrayLike) -> Array:
    if np.iscomplexobj(values):  # NumPy would drop the imaginary part
        raise ValueError(_("Only real numbers are allowed."))
    return np.asarray(values, dtype=float)
