"""A scanned bell on screen: its image, and the lines that lie on it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import GAP
from gaussviz.maths.sections import bell_positions
from gaussviz.maths.surface.bell import Bell
from gaussviz.maths.surface.raster import Colours, Raster
from gaussviz.model.marks import Stroke
from gaussviz.views.pencil import Pencil
from gaussviz.views.surface.axes import floor_ticks
from gaussviz.views.surface.stage import Stage
from gaussviz.widgets.theme import faded


class Solid:
    """Without a bell, it is the bare floor."""

    def __init__(
        self, stage: Stage, bell: Bell | None, raster: Raster | None, ui_scale: float, sharp: bool
    ) -> None:
        self.stage, self.bell, self.raster, self.sharp = stage, bell, raster, sharp
        self._ui_scale = ui_scale

    def draw(self, pencil: Pencil, only: NDArray[np.bool_] | None = None) -> None:
        """`only` chooses among the raster's pixels."""
        if self.raster is None:
            return
        colours = self._upright if only is None else self._upright * _turned_upright(only)
        rows, columns = colours.shape
        (left, bottom), density = self.raster.corner, self.raster.density
        target = QRectF(left, bottom - rows / density, columns / density, rows / density)
        pencil.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.sharp)
        pencil.painter.drawImage(
            target, QImage(colours.data, columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
        )

    def draw_grid(self, pencil: Pencil) -> None:
        pencil.hairline(self._grid, faded(pencil.theme.text, 0.13))

    def draw_line(
        self,
        pencil: Pencil,
        points: Array,
        heights: Array | float,
        colour: QColor,
        stroke: Stroke,
        ghost: bool = False,
    ) -> None:
        """What the bell hides is left out, or dashed if `ghost`."""
        pixels = self.stage.camera.project(points, heights)
        hidden = self.hides(points, heights)
        if ghost and hidden.any():
            # One point more at each end, to meet the visible part.
            joint = hidden | np.roll(hidden, 1) | np.roll(hidden, -1)
            pencil.line(np.where(joint[:, None], pixels, np.nan), colour, "dashed")
        pixels[hidden] = np.nan
        pencil.line(pixels, colour, stroke)

    def hides(self, points: Array, heights: Array | float) -> NDArray[np.bool_]:
        return self.raster.hides(points, heights) if self.raster else np.zeros(len(points), bool)

    @cached_property
    def _upright(self) -> Colours:
        assert self.raster is not None
        return _turned_upright(self.raster.colour)

    @cached_property
    def _grid(self) -> Array:
        """The floor's tick lines, draped over the bell."""
        lines = []
        for axis, along in enumerate(floor_ticks(self.stage, self._ui_scale)):
            offsets, reach = np.array([at for at, _ in along]), self.stage.floor.half[1 - axis]
            units = np.eye(2)[[axis, 1 - axis]]
            positions = np.tile([-reach, reach], (len(offsets), 1))
            if self.bell:
                cuts = self.bell.sections(*units)
                edge = np.full(len(offsets), reach)
                positions = bell_positions(
                    -edge, edge, cuts.mean(offsets), cuts.std, 240 if self.sharp else 56
                )
            points = offsets[:, None, None] * units[0] + positions[..., None] * units[1]
            lines.append(
                np.concatenate([points, np.broadcast_to(GAP, (len(offsets), 1, 2))], axis=1).reshape(-1, 2)
            )
        points = np.concatenate(lines)
        heights = self.bell.height(points) if self.bell else 0.0
        pixels = self.stage.camera.project(points, heights)
        pixels[self.hides(points, heights)] = np.nan
        return pixels


def _turned_upright(columns: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(columns.T[::-1])
