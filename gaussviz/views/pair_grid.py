"""The cells of the pairs view, and the points in them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair
from gaussviz.model.derived import progress
from gaussviz.model.marks import Cloud
from gaussviz.views.clouds import count_image, drawn_part


@dataclass(frozen=True)
class Grid:
    axes: tuple[int, ...]
    spans: tuple[Pair, ...]
    left: int
    top: int
    side: int  # of a cell, in pixels

    @cached_property
    def lower(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and the columns of the cells under the diagonal."""
        return np.tril_indices(len(self.axes), -1)

    @cached_property
    def scales(self) -> tuple[Array, Array]:
        """Each coordinate's middle, and its pixels per unit."""
        middles, halves = np.array(self.spans).T
        return middles, 0.47 * self.side / halves

    def cell(self, row: int, column: int) -> QRectF:
        return QRectF(self.left + column * self.side, self.top + row * self.side, self.side, self.side)

    def pixels(self, rows: np.ndarray, columns: np.ndarray, across: Array, up: Array) -> Array:
        """Of steps (cells, n) from the middles of these cells. Returns (cells, n, 2)."""
        x = self.left + (columns[:, None] + 0.5) * self.side + across.clip(-self.side / 2, self.side / 2)
        y = self.top + (rows[:, None] + 0.5) * self.side - up.clip(-self.side / 2, self.side / 2)
        return np.stack([x, y], axis=-1)


def steps_in(cloud: Cloud, grid: Grid, part: slice) -> np.ndarray:
    """(coordinates, n): pixels from the middle of a cell."""
    middles, scales = grid.scales
    steps = (cloud.matrix * scales[:, None]).astype(np.float32) @ cloud.source[:, part]
    return steps + ((cloud.shift - middles) * scales).astype(np.float32)[:, None]


def counted(cloud: Cloud, grid: Grid, rgbas: tuple[int, ...]) -> QImage:
    """How many points fall on each pixel. Each cell has a rim, which takes those that are not drawn."""
    side, count, total = grid.side + 2, len(grid.axes), cloud.source.shape[1]
    counts, owners = (
        np.zeros((count, count, side * side), int),
        np.zeros((count, count, side * side), np.uint8),
    )
    for start in range(0, total, 65_536):
        progress()
        part = slice(start, start + 65_536)
        bins = (
            (steps_in(cloud, grid, part) + np.float32(side / 2)).clip(0, side - 1) * drawn_part(cloud, part)
        ).astype(np.intp)
        lines, classes = (side - 1 - bins) * side, cloud.classes
        classes = (
            None if classes is None else classes[part] if classes.ndim == 1 else classes[part].argmax(axis=1)
        )
        for row, column in zip(*grid.lower, strict=True):
            found = lines[row] + bins[column]
            counts[row, column] += np.bincount(found, minlength=side * side)
            if classes is not None:
                owners[row, column, found] = classes
    whole_counts, whole_owners = (
        each.reshape(count, count, side, side)[..., 1:-1, 1:-1]
        .transpose(0, 2, 1, 3)
        .reshape(count * grid.side, -1)
        for each in (counts, owners)
    )
    return count_image(whole_counts, whole_owners, rgbas, total // grid.side**2, faint=True)
