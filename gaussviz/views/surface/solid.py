"""Scanned shapes on screen: their image, and the lines that lie on them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import GAP, ellipse_in
from gaussviz.maths.sections import bell_positions
from gaussviz.maths.surface.bell import Bell, Hill
from gaussviz.maths.surface.bowl import Bowl
from gaussviz.maths.surface.raster import Colours, Raster
from gaussviz.model.marks import Stroke
from gaussviz.views.pencil import Pencil
from gaussviz.views.surface.axes import floor_ticks
from gaussviz.views.surface.stage import Stage
from gaussviz.widgets.images import as_image
from gaussviz.widgets.theme import Theme, faded

Trace = tuple[Array, NDArray[np.bool_]]  # pixels, and which of them the bell hides

_KEPT_RINGS = 72


class Solid:
    """Without a shape, it is the bare floor. The selected Gaussian's comes last."""

    def __init__(
        self, stage: Stage, shapes: list[Hill | Bowl], raster: Raster | None, theme: Theme, sharp: bool
    ) -> None:
        self.stage, self.shapes, self.raster, self.sharp = stage, shapes, raster, sharp
        self.bells = [shape for shape in shapes if not isinstance(shape, Bowl)]
        self._theme = theme
        self._rings: dict[tuple[Bell | Bowl, float], Trace] = {}

    def draw(self, pencil: Pencil, in_front: NDArray[np.bool_] | None = None) -> None:
        """With `in_front`, it is drawn over a translucent sheet: these pixels whole, the others faintly."""
        if self.raster is None:
            return
        colours = (
            self._upright
            if in_front is None
            else np.where(_turned_upright(in_front), self._upright, self._ghost)
        )
        rows, columns = colours.shape
        (left, bottom), density = self.raster.corner, self.raster.density
        target = QRectF(left, bottom - rows / density, columns / density, rows / density)
        pencil.image(target, as_image(colours), self.sharp)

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
        self.draw_trace(pencil, self._trace(points, heights), colour, stroke, ghost)

    def draw_trace(self, pencil: Pencil, trace: Trace, colour: QColor, stroke: Stroke, ghost: bool) -> None:
        """What the bell hides is left out, or dashed if `ghost`."""
        pixels, hidden = trace
        if ghost and hidden.any():
            joint = np.convolve(hidden, [True] * 3, "same")  # one point more at each end, to meet the rest
            pencil.line(np.where(joint[:, None], pixels, np.nan), colour, "dashed")
        pencil.line(np.where(hidden[:, None], np.nan, pixels), colour, stroke)

    def ring(self, shape: Bell | Bowl, radius: float, height: float) -> Trace:
        """Kept, since the contours stay as they are while the plane moves."""
        if (trace := self._rings.pop((shape, radius), None)) is None:
            if isinstance(shape, Bell):
                centre, semi_axes = shape.mean, radius * np.array(shape.semi_axes)
            else:
                centre, semi_axes = shape.rim.centre, radius / shape.radius * np.array(shape.rim.semi_axes)
            points = ellipse_in(self.stage.floor, np.array(centre), semi_axes, 161 if self.sharp else 65)
            if isinstance(shape, Bell) and shape.kept:
                points[~shape.kept.contains(points)] = np.nan
            trace = self._trace(points, height)
        self._rings = dict([*self._rings.items(), ((shape, radius), trace)][-_KEPT_RINGS:])
        return trace

    def _trace(self, points: Array, heights: Array | float) -> Trace:
        pixels = self.stage.camera.project(points, heights)
        hidden = self.raster.hides(points, pixels) if self.raster else np.zeros(len(points), bool)
        return pixels, hidden

    def hides(self, points: Array, heights: Array | float) -> NDArray[np.bool_]:
        return self._trace(points, heights)[1]

    @cached_property
    def _upright(self) -> Colours:
        assert self.raster is not None
        return _turned_upright(self.raster.colour)

    @cached_property
    def _ghost(self) -> Colours:
        """Orange over blue is grey, so a bell shows through the sheet more strongly the deeper its colour."""
        colours, floor = self._upright, QColor(self._theme.floor)
        furthest = np.maximum if self._theme.dark else np.minimum
        away = furthest(colours & 0xFF, colours >> 16 & 0xFF).view(np.int32) - int(
            furthest(floor.red(), floor.blue())
        )
        alpha = (away * (2 if self._theme.dark else -2)).clip(0, 128).view(np.uint32)
        # Premultiplied, two channels at a time.
        red_blue, alpha_green = (colours & 0xFF00FF) * alpha, (colours >> 8 & 0xFF00FF) * alpha
        return np.asarray(red_blue >> 8 & 0xFF00FF | alpha_green & 0xFF00FF00, np.uint32)

    @cached_property
    def _grid(self) -> Array:
        """The floor's tick lines, draped over the bell."""
        lines = []
        for axis, along in enumerate(floor_ticks(self.stage, self._theme.scale)):
            offsets, reach = np.array([at for at, _ in along]), self.stage.floor.half[1 - axis]
            units = np.eye(2)[[axis, 1 - axis]]
            edge, count = (
                np.full(len(offsets), reach),
                (140 if self.sharp else 40) // min(len(self.bells) or 1, 2),
            )
            runs = [np.outer(edge, np.linspace(-1, 1, 60 if self.shapes and not self.bells else 2))]
            for cuts in (bell.sections(*units) for hill in self.bells for bell in hill.parts):
                runs.append(bell_positions(-edge, edge, cuts.mean(offsets), cuts.std, count))
            positions = np.sort(np.concatenate(runs, axis=1), axis=1)
            points = offsets[:, None, None] * units[0] + positions[..., None] * units[1]
            lines.append(
                np.concatenate([points, np.broadcast_to(GAP, (len(offsets), 1, 2))], axis=1).reshape(-1, 2)
            )
        points = np.concatenate(lines)
        heights = np.max([bell.height(points) for bell in self.bells], axis=0) if self.bells else 0.0
        pixels, hidden = self._trace(points, heights)
        pixels[hidden] = np.nan
        return pixels


def _turned_upright(columns: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(columns.T[::-1])
