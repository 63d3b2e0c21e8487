"""A linear map taken apart into simple stages, each of which can be done in part."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.spectrum import direction

Method = Literal["pca", "zca", "cholesky"]
StageKind = Literal["scale", "rotate", "shear", "shift", "map"]


@dataclass(frozen=True)
class MapStage:
    kind: StageKind
    amount: Array  # two factors; an angle in degrees; a slope; a vector; or a 2×2 matrix

    def part(self, share: float) -> tuple[Array, Array]:
        """The matrix and the shift of this share of it."""
        if self.kind == "shift":
            return np.eye(2), share * self.amount
        if self.kind == "rotate":
            angle = share * float(self.amount)
            return np.array([direction(angle), direction(angle + 90)]).T, np.zeros(2)
        if self.kind == "shear":
            return np.array([[1.0, 0.0], [share * float(self.amount), 1.0]]), np.zeros(2)
        if self.kind == "scale" and self.amount.all():
            return np.diag(self.amount**share), np.zeros(2)
        whole = np.diag(self.amount) if self.kind == "scale" else self.amount
        return (1 - share) * np.eye(2) + share * whole, np.zeros(2)

    def inverse(self) -> MapStage:
        return MapStage(self.kind, 1 / self.amount if self.kind == "scale" else -self.amount)


def colouring_stages(
    method: Method, mean: Array, deviations: Array, angle: float, lower: Array
) -> list[MapStage]:
    """From N(0, I) to the Gaussian with these √λ, this θ and this Cholesky factor."""
    if method == "cholesky":
        slope = lower[1, 0] / lower[0, 0] if lower[0, 0] else 0.0
        linear = [MapStage("scale", lower.diagonal()), MapStage("shear", np.array(slope))]
    else:
        turn = MapStage("rotate", np.array(angle))
        linear = [turn.inverse()] * (method == "zca") + [MapStage("scale", deviations), turn]
    return [*linear, MapStage("shift", mean)]


def composed(stages: list[MapStage], progress: float) -> tuple[Array, Array]:
    """The matrix and the shift after this many stages."""
    matrix, shift = np.eye(2), np.zeros(2)
    for index, stage in enumerate(stages[: math.ceil(progress)]):
        step, move = stage.part(min(progress - index, 1.0))
        matrix, shift = tidy_product(step, matrix), step @ shift + move
    return matrix, shift


def tidy_product(left: Array, right: Array) -> Array:
    """What is zero on paper does not show as 1e-17."""
    product = left @ right
    return np.where(np.abs(product) <= 1e-14 * (np.abs(left) @ np.abs(right)), 0.0, product)


def turn_between(factor: Array, root: Array) -> Array:
    """Q (2, p) with orthonormal rows and factor·Q = root, for two square roots of one 2×2 covariance."""
    invertible = not math.isclose(factor[0, 0] * factor[1, 1], factor[0, 1] * factor[1, 0], rel_tol=1e-12)
    lengths = np.hypot(*factor)
    rough = np.linalg.solve(factor, root) if invertible else (factor / (lengths.max() or 1.0)).T @ root
    left, _, right = np.linalg.svd(rough, full_matrices=False)
    return left @ right
