"""Cuts through a two-dimensional Gaussian: level ones, and vertical ones along parallel lines."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.probability import probability_within, radius_holding

Parts = tuple[tuple[float, float, float], ...]  # each a weight, a mean and a standard deviation
Measure = Literal["height", "fraction", "radius", "square", "inside"]


def level_measures(measure: Measure, value: float, peak: float) -> dict[Measure, float]:
    """A level by all its names, from one. Above the peak there is no radius, and nothing inside."""
    if measure in ("height", "fraction"):
        fraction = value / peak if measure == "height" else value
        # A height that was taken from this peak may come back a rounding error above it.
        square = max(0.0, -2 * math.log(max(fraction, 1e-300))) if fraction <= 1 + 1e-14 else math.nan
    else:
        radius = float(radius_holding(value, 2)) if measure == "inside" else value
        square = value if measure == "square" else radius**2
        fraction = math.exp(-square / 2)
    radius = math.sqrt(square)
    inside = 0.0 if math.isnan(radius) else float(probability_within(radius, 2))
    measures: dict[Measure, float] = {
        "height": fraction * peak,
        "fraction": fraction,
        "radius": radius,
        "square": square,
        "inside": inside,
    }
    return measures | {measure: value}


@dataclass(frozen=True)
class Sections:
    """On the lines `offset·across + t·along`: a marginal in the offset times a conditional in t."""

    offset_mean: float
    offset_std: float
    mean_through_centre: float
    slope: float
    std: float  # of t, the same on every line

    def mean(self, offset: Array | float) -> Array:
        return self.mean_through_centre + self.slope * (np.asarray(offset) - self.offset_mean)

    def falloff(self, offset: Array | float) -> Array:
        """The top of each cut, as a fraction of the peak."""
        return bell(offset, self.offset_mean, self.offset_std)

    def area(self, offset: float) -> float:
        """Under the cut: the marginal density at this offset."""
        return float(self.falloff(offset)) / (self.offset_std * math.sqrt(math.tau))


def sections(mean: Array, semi_axes: Array, across: Array, along: Array) -> Sections:
    """semi_axes: (2, 2) F of full rank with F Fᵀ = Σ. `across` and `along` are perpendicular unit vectors."""
    (a, b), (c, d) = semi_axes.tolist()
    sideways, lengthways = across @ semi_axes, along @ semi_axes
    spread = math.hypot(*sideways)
    slope = float(sideways @ lengthways) / spread**2
    return Sections(float(across @ mean), spread, float(along @ mean), slope, abs(a * d - b * c) / spread)


def bell(values: Array | float, mean: Array | float, std: float) -> Array:
    """The one-dimensional curve, with its top at 1."""
    return np.exp(-0.5 * np.square((np.asarray(values) - mean) / std))


def bell_positions(
    low: Array | float, high: Array | float, mean: Array | float, std: float, count: int
) -> Array:
    """Positions (..., n) from low to high that resolve both the flat parts and a bell of any width."""
    low, high = np.asarray(low)[..., None], np.asarray(high)[..., None]
    even = low + (high - low) * np.linspace(0, 1, count)
    near = (np.asarray(mean)[..., None] + std * np.linspace(-4.5, 4.5, count // 4 * 2 + 1)).clip(low, high)
    return np.sort(np.concatenate([even, near], axis=-1), axis=-1)


def weighted_bells(parts: Parts, low: float, high: float, count: int) -> tuple[Array, Array]:
    """Positions (n,) that resolve every part, and each part's weighted density (parts, n) there."""
    each = max(count // len(parts), 24)
    x = np.sort(np.concatenate([bell_positions(low, high, mean, std, each) for _weight, mean, std in parts]))
    return x, np.array(
        [weight / (std * math.sqrt(math.tau)) * bell(x, mean, std) for weight, mean, std in parts]
    )
