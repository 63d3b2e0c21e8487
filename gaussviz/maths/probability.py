"""Probabilities of balls and boxes under a standardised Gaussian, accurate far into the tails."""

import math

import numpy as np
from numpy.typing import ArrayLike

from gaussviz.maths import lazy_scipy
from gaussviz.maths.arrays import Array

_FURTHEST = 39.0  # the normal density underflows beyond this


def probability_within(radius: ArrayLike, dim: int) -> Array:
    """P(r ≤ radius), where r² is χ² with `dim` degrees of freedom."""
    half_square = np.square(np.minimum(radius, 1e100)) / 2
    if dim == 0:
        return np.ones_like(half_square)[()]
    if dim == 2:  # the window's case, which must not wait for SciPy to load
        return -np.expm1(-half_square)

    return lazy_scipy.special().gammainc(dim / 2, half_square)


def radius_holding(probability: ArrayLike, dim: int) -> Array:
    probability = np.asarray(probability, dtype=float)
    if dim == 0:
        return np.zeros_like(probability)[()]
    if dim == 2:
        with np.errstate(divide="ignore"):
            return np.sqrt(-2 * np.log1p(-probability))

    return np.sqrt(2 * lazy_scipy.special().gammaincinv(dim / 2, probability))


def interval_probability(low: float, high: float) -> float:
    """P(low ≤ z ≤ high) for a standard normal z."""
    if low >= high:
        return 0.0
    if high < -low:
        low, high = -high, -low
    if low < 0.5:
        return (math.erf(high / math.sqrt(2)) - math.erf(low / math.sqrt(2))) / 2
    return (math.erfc(low / math.sqrt(2)) - math.erfc(high / math.sqrt(2))) / 2


def rectangle_probability(low: Array, high: Array, rho: float, spread: float) -> float:
    """For two standard normals with correlation `rho`. `spread` is √(1 − ρ²), and 0 on a line."""
    (x_low, y_low), (x_high, y_high) = low.tolist(), high.tolist()
    if rho == 0:
        return interval_probability(x_low, x_high) * interval_probability(y_low, y_high)
    if rho < 0:
        rho, y_low, y_high = -rho, -y_high, -y_low
    if spread == 0:
        return interval_probability(max(x_low, y_low), min(x_high, y_high))
    x_low, x_high = max(x_low, -_FURTHEST), min(x_high, _FURTHEST)
    if x_low >= x_high:
        return 0.0

    def strip(x: float) -> float:
        given_x = interval_probability((y_low - rho * x) / spread, (y_high - rho * x) / spread)
        return math.exp(-x * x / 2) * given_x

    # The integrand can be a step or a spike as narrow as `spread`: say where, or quad may miss it.
    features = [0.0, x_low, x_high, y_low / rho, y_high / rho, y_low * rho, y_high * rho]
    near = {x + step * spread for x in features for step in (-8, -1, 0, 1, 8)}
    breaks = sorted(x for x in near if x_low + spread / 100 < x < x_high - spread / 100)
    quad = lazy_scipy.integrate().quad
    total = quad(strip, x_low, x_high, points=breaks, epsabs=0, epsrel=1e-12, limit=400, full_output=True)[0]
    return min(1.0, total / math.sqrt(2 * math.pi))


def chi_square_density(square: Array, dim: int) -> Array:
    """Of r², for r² above 0."""
    return square ** (dim / 2 - 1) * np.exp(-square / 2) / (2 ** (dim / 2) * math.gamma(dim / 2))


def share_below(limit: float, mean: float, std: float) -> float:
    """P(x ≤ limit) in one dimension, also for a constant."""
    return interval_probability(-math.inf, (limit - mean) / std) if std else float(mean <= limit)


def radius_density(radius: Array, dim: int) -> Array:
    """Of r, for r above 0: the χ distribution."""
    log_factor = (1 - dim / 2) * math.log(2) - math.lgamma(dim / 2)
    return np.exp(log_factor + (dim - 1) * np.log(radius) - radius**2 / 2)
