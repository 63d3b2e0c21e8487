"""Places three coordinates in a box with a floor and two back walls."""

from dataclasses import replace

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.maths.surface.globe import Globe
from gaussviz.model.ellipsoid import Ellipsoid
from gaussviz.model.view import View
from gaussviz.views.surface.stage import Stage, stage_for


class Room:
    """Scene positions are (..., 3), with the height last."""

    def __init__(self, view: View, spans: Array, equal: bool, size: Pair, ui_scale: float) -> None:
        self.middles, self.halves = spans[:, 0], np.full(3, spans[:, 1].max()) if equal else spans[:, 1]
        square = replace(
            view, centre=pair_of(self.middles), half=pair_of(self.halves), aspect=1.0, equal_scales=False
        )
        heights = self.middles[2] - self.halves[2], self.middles[2] + self.halves[2]
        self.stage: Stage = stage_for(square, heights, size, ui_scale, walls=True)
        self.stretch, away = self.stage.tall / 2 / self.halves, self.stage.camera.away
        # Where each coordinate has its wall: at the back, or at the bottom.
        self.backs = np.array([*np.copysign(self.stage.floor.half, away), 0.0])

    def place(self, points: Array) -> Array:
        return (points - self.middles) * self.stretch + (0, 0, self.stage.tall / 2)

    def pixels(self, places: Array) -> Array:
        return self.stage.camera.project(places[..., :2], places[..., 2])

    def on_wall(self, axes: tuple[int, int], places: Array) -> Array:
        """Pixels of positions (n, 2) in the wall's own two coordinates."""
        whole = np.tile(self.backs, (len(places), 1))
        whole[:, axes] = places
        return self.pixels(whole)

    def globe(self, ellipsoid: Ellipsoid) -> Globe:
        root = ellipsoid.radius * ellipsoid.gaussian.root * self.stretch[:, None]
        return Globe(self.place(ellipsoid.gaussian.mean), root, self.stage.camera)
