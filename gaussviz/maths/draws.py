"""Fixed standard normal draws. A sample is a linear map of them, so it moves smoothly with Σ."""

import math
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths.arrays import Array


class Draws:
    def __init__(self, normals: Array) -> None:
        self.normals = normals  # (p, n)

    @cached_property
    def single(self) -> NDArray[np.float32]:
        """Enough for drawing, and faster."""
        return self.normals.astype(np.float32)

    @cached_property
    def shares(self) -> Array:
        """(n,) Φ of the first variable, which is uniform; ascending."""
        return np.sort([math.erfc(-value / math.sqrt(2)) / 2 for value in self.normals[0].tolist()])

    @cached_property
    def running(self) -> tuple[Array, Array, Array]:
        """Counts (k,) from 1 to n, and up to each the mean (k, p) and the scatter about it (k, p, p)."""
        counts = np.unique(np.geomspace(1, self.normals.shape[1], 70).round().astype(int))
        blocks = np.split(self.normals, counts[:-1], axis=1)
        means = np.cumsum([block.sum(axis=1) for block in blocks], axis=0) / counts[:, None]
        products = np.cumsum([block @ block.T for block in blocks], axis=0)
        return counts, means, products - counts[:, None, None] * (means[:, :, None] * means[:, None, :])


@lru_cache(maxsize=10)
def draws(seed: int, stream: int, dim: int, count: int) -> Draws:
    """Stream 0 is what `Gaussian.sample` draws. A larger count keeps the earlier points."""
    return Draws(_normals(seed, stream, dim, 10 ** len(str(count - 1)))[:, :count])


@lru_cache(maxsize=10)
def _normals(seed: int, stream: int, dim: int, count: int) -> Array:
    return np.ascontiguousarray(np.random.default_rng([seed, stream]).standard_normal((count, dim)).T)
