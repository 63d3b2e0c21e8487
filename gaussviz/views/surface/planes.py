"""The slicing planes in the surface view: their sheet, their cut, and how they are dragged."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import segment_in
from gaussviz.maths.sections import bell_positions
from gaussviz.maths.surface.bell import Hill
from gaussviz.model.document import Edit
from gaussviz.model.marks import LevelPlane, VerticalPlane
from gaussviz.text.formatting import number
from gaussviz.views.canvas import Grip
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.surface.solid import Solid
from gaussviz.views.surface.stage import Stage
from gaussviz.widgets.theme import faded

_OPACITY = 0.34
_FLATTEST = 0.3  # a direction that points at the camera is dragged as if it were foreshortened only this much


@dataclass(frozen=True)
class Sheet:
    plane: LevelPlane | VerticalPlane
    solid: Solid
    bell: Hill | None  # the one that it cuts
    corners: Array  # (4, 2) on the floor
    heights: Array  # (4,)
    in_front: np.ndarray | None  # the raster's pixels that lie between the camera and the plane

    @property
    def outline(self) -> Array:
        return self.solid.stage.camera.project(self.corners, self.heights)

    def draw_fill(self, pencil: Pencil) -> None:
        pencil.fill(self.outline, faded(pencil.theme.cut_fill, _OPACITY), smooth=False)
        if self.in_front is not None:
            self.solid.draw(pencil, self.in_front)

    def draw_lines(self, pencil: Pencil) -> None:
        colour = pencil.theme.ink("cut")
        shares = _way_round(100 if self.solid.sharp else 40)
        self.solid.draw_line(pencil, shares @ self.corners, shares @ self.heights, colour, "thin")
        if isinstance(self.plane, VerticalPlane) and (bell := self.bell):
            run = self.corners[1] - self.corners[0]
            along = run / np.hypot(*run)
            across = np.array([-along[1], along[0]])
            offset, (start, end) = float(across @ self.corners[0]), self.corners[:2] @ along
            cuts = [part.sections(across, along) for part in bell.parts]
            positions = np.concatenate(
                [
                    bell_positions(start, end, each.mean(offset), each.std, 120 // len(cuts) + 8)
                    for each in cuts
                ]
            )
            points = offset * across + np.outer(np.sort(positions), along)
            heights = np.minimum(bell.full_height(points), bell.ceiling)
            self.solid.draw_line(pencil, points, heights, colour, "bold", ghost=True)

    def draw_label(self, pencil: Pencil, labels: Labels) -> None:
        outline = self.outline
        if isinstance(self.plane, LevelPlane):
            text = number(self.plane.height) + " ↑" * (self.plane.height > self.solid.stage.top)
        else:
            text, outline = self.plane.label, outline[2:]
        places = outline[np.argsort(-outline[:, 0])]
        labels.put(text, places, pencil.theme.ink("cut"), np.array([-0.2, -1.0]), "strong")

    def grip(self, pencil: Pencil) -> Grip:
        stage, plane, outline = self.solid.stage, self.plane, self.outline
        camera = stage.camera
        if isinstance(plane, LevelPlane):
            position = outline[np.argmin(self.corners @ (camera.away - 1e-6 * camera.right))]
            per_pixel = stage.top / stage.tall / max(camera.rise[1], _FLATTEST * camera.scale)

            def move(start: Array, end: Array, reach: float) -> Edit:
                return plane.move(min(plane.height, stage.top) + (start[1] - end[1]) * per_pixel)

        else:
            position = outline[2:].mean(axis=0)
            normal = np.array(stage.far_half(plane).normal)
            motion = np.array(
                [
                    normal @ camera.right,
                    -(normal @ camera.away) * max(camera.rise[0] / camera.scale, _FLATTEST),
                ]
            )
            foot = self.corners[:2].mean(axis=0) / stage.stretch + stage.region.centre

            def move(start: Array, end: Array, reach: float) -> Edit:
                distance = (end - start) @ motion / (motion @ motion) / camera.scale
                return plane.move(
                    foot + distance * normal / stage.stretch, reach / camera.scale / stage.stretch
                )

        return Grip("plane", plane.title, position, pencil.theme.ink("cut"), move, self._covers)

    def _covers(self, pixel: Array) -> bool:
        """Where the sheet is the nearest thing. From above, a level sheet would leave nothing to orbit by."""
        camera, raster = self.solid.stage.camera, self.solid.raster
        if isinstance(self.plane, LevelPlane) and camera.rise[1] < _FLATTEST * camera.scale:
            return False
        polygon = QPolygonF([QPointF(*corner) for corner in self.outline])
        if not polygon.containsPoint(QPointF(*pixel), Qt.FillRule.OddEvenFill):
            return False
        cell = raster.cell_at(pixel) if raster else None
        return cell is None or self.in_front is None or not self.in_front[cell]


def sheet_for(plane: LevelPlane | VerticalPlane, solid: Solid, bell: Hill | None) -> Sheet | None:
    stage, raster = solid.stage, solid.raster
    if isinstance(plane, LevelPlane):
        height = min(stage.lift(plane.height), stage.tall)
        # A cut face is redrawn over the sheet, to keep its own colour.
        in_front = raster.above(height * (1 - 1e-5 * plane.cut_away)) if raster else None
        return Sheet(plane, solid, bell, stage.corners, np.full(4, height), in_front)
    ends = _foot_of(plane, stage)
    if not len(ends) or np.array_equal(*ends):
        return None
    height = min(max(0.6 * stage.tall, 1.08 * bell.peak if bell else 0.0), stage.tall)
    in_front = raster.outside(stage.far_half(plane), 1e-4 if plane.cut_away else -1e-5) if raster else None
    return Sheet(plane, solid, bell, ends[[0, 1, 1, 0]], np.array([0, 0, height, height]), in_front)


@cache
def _way_round(count: int) -> Array:
    """(4·count + 1, 4): each corner's share in the points along the four edges."""
    steps = np.linspace(0, 4, 4 * count + 1)
    return np.array([np.interp(steps, range(4), corner, period=4) for corner in np.eye(4)]).T


def _foot_of(plane: VerticalPlane, stage: Stage) -> Array:
    half = stage.far_half(plane)
    x, y = half.normal
    return segment_in(stage.floor, half.offset * np.array([x, y]), np.array([y, -x]))
