"""An ellipsoid as the camera sees it: one ray–quadric equation per sample, solved on the unit disc."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.surface.camera import Camera
from gaussviz.maths.surface.raster import LEVELS, LIGHT, SHADES, Colours, Paints, Single


@dataclass(frozen=True)
class Globe:
    """The points `centre + root @ v` with |v| = 1, in scene units: two along the floor, and the height."""

    centre: Array
    root: Array
    camera: Camera

    def pixels(self, steps: Array) -> Array:
        """Of points (..., 3), given from the centre."""
        points = self.centre + steps
        return self.camera.project(points[..., :2], points[..., 2])

    @cached_property
    def _turn(self) -> Array:
        """Rows: the screen's right and up, and the way to the camera."""
        sin, cos = (each / self.camera.scale for each in self.camera.rise)
        right, away = self.camera.right, self.camera.away
        return np.array([[*right, 0.0], [*(sin * away), cos], [*(-cos * away), sin]])

    @cached_property
    def _frame(self) -> tuple[Array, Array]:
        """A lower triangular L and an orthogonal Q with turn @ root = L Qᵀ."""
        rotation, upper = np.linalg.qr((self._turn @ self.root).T)
        signs = np.where(upper.diagonal() < 0, -1.0, 1.0)
        return upper.T * signs, rotation * signs

    @property
    def depth(self) -> float:
        return -float(self._turn[2] @ self.centre)

    @cached_property
    def outline(self) -> Array:
        """(2, 2): in columns, the pixel steps that the unit disc's axes become."""
        return self._frame[0][:2, :2] * self.camera.scale * np.array([[1], [-1]])

    def faces_camera(self, directions: Array) -> np.ndarray:
        """Of the points at these unit vectors v (n, 3)."""
        return directions @ self._frame[1][:, 2] >= 0

    def scan(self, count: int, paints: Paints) -> tuple[Colours, Single]:
        """Over a grid on the unit disc: the near side's colour, which is 0 outside, and its height."""
        (lower, rotation), (sphere, inside) = self._frame, _half_sphere(count)
        # The normal is L⁻ᵀ times the point on the sphere. A flat ellipsoid gets a thickness for this.
        thick = lower + 1e-4 * (np.abs(lower).max() or 1.0) * np.eye(3)
        normals = (self._turn.T @ np.linalg.inv(thick).T * np.abs(thick).max()).astype(np.float32) @ sphere
        light = np.array(
            [*(LIGHT[0] * self.camera.right + LIGHT[1] * self.camera.away), LIGHT[2]], np.float32
        )
        lit = light @ normals / np.sqrt(np.einsum("ij,ij->j", normals, normals))
        shades = (lit * np.float32(0.35 * SHADES) + np.float32(0.64 * SHADES)).astype(np.intp)
        colours = paints.table[int(0.5 * LEVELS)].take(shades, mode="clip") * inside
        heights = (self.root[2] @ rotation).astype(np.float32) @ sphere + np.float32(self.centre[2])
        return colours.reshape(count, count), heights.reshape(count, count)


@cache
def _half_sphere(count: int) -> tuple[Single, np.ndarray]:
    """(3, count²), and which of the samples lie on the disc."""
    u, v = np.meshgrid(*[(np.arange(count) + 0.5) * 2 / count - 1] * 2)
    rest = 1 - u * u - v * v
    return np.array([u, v, np.sqrt(rest.clip(min=0))], np.float32).reshape(3, -1), (rest >= 0).ravel()
