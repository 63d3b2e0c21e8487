"""Draws marks in the surface view: on the floor, on the bell, or on the back walls."""

import math

import numpy as np
from PySide6.QtGui import QColor

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import ellipse_in, joined, segment_in, subdivided
from gaussviz.maths.surface.bell import Bell, Mound
from gaussviz.maths.surface.bowl import Bowl
from gaussviz.model.document import Document, Edit
from gaussviz.model.marks import (
    Arrow,
    Cloud,
    Contour,
    Curve,
    Dot,
    Handle,
    Ink,
    Label,
    Lies,
    Margin,
    Mark,
    Stroke,
    Wire,
)
from gaussviz.views.canvas import Grip
from gaussviz.views.clouds import draw_cloud
from gaussviz.views.common import margin_profile
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.surface.scenery import Scenery
from gaussviz.views.surface.solid import Solid
from gaussviz.widgets.theme import faded

UP = np.array([0.0, -1.0])
_WALL_SHARE = 0.75  # of the height axis
_FLATTEST = 0.3


class Draper:
    def __init__(self, pencil: Pencil, document: Document, scenery: Scenery, solid: Solid) -> None:
        self._pencil, self._document, self._scenery, self._solid = pencil, document, scenery, solid
        self._stage, self._camera = scenery.stage, scenery.stage.camera
        self._captions: list[tuple[str, Array, QColor]] = []

    def draw_walls(self, marks: list[Mark]) -> None:
        stage = self._stage
        for margin in (mark for mark in marks if isinstance(mark, Margin)):
            axis, colour = margin.axis, self._ink(margin.ink)
            positions, shares = margin_profile(margin, self._document)
            if len(positions) < 2:
                continue
            points = np.empty((len(positions) + 2, 2))
            points[:, axis] = (np.pad(positions, 1, "edge") - stage.region.centre[axis]) * stage.stretch[axis]
            points[:, 1 - axis] = math.copysign(stage.floor.half[1 - axis], self._camera.away[1 - axis])
            outline = self._camera.project(points, _WALL_SHARE * stage.tall * np.pad(shares, 1))
            self._pencil.fill(outline, faded(colour, 0.12), smooth=False)
            self._pencil.line(outline[1:-1], colour)
            if margin.name:
                self._captions.append((margin.name, outline[1 + shares.argmax()], colour))

    def draw_contours(self) -> None:
        scenery = self._scenery
        for picture, body in zip(scenery.pictures, scenery.bodies, strict=True):
            shape, strength = body.shape, 0.25 if body.washed else 1.0
            if isinstance(shape, Mound):  # its contours are no rings
                continue
            for level in self._document.contours.levels:
                radius = picture.radius(level)
                # White shows on the bell's colour, and the colour on its pale skirt.
                pale = isinstance(shape, Bell) and shape.peak * math.exp(-(radius**2) / 2) < 0.05 * min(
                    shape.peak, self._stage.tall
                )
                colour = (
                    faded(self._ink(picture.colour), 0.6 * strength)
                    if pale
                    else QColor(self._pencil.theme.card)
                )
                stroke: Stroke = "normal" if not pale else "thin" if shape is scenery.shape else "hair"
                self._draw_ring(shape, Contour(radius, "gaussian", stroke), colour)
            if isinstance(shape, Bowl):
                self._draw_ring(shape, Contour(shape.radius, "gaussian", "thin"), self._ink(picture.colour))

    def draw_clouds(self, marks: list[Mark]) -> None:
        corners = self._camera.project(np.array([(0, 0), (1, 0), (0, 1)]) * self._stage.floor.half)
        for cloud in (mark for mark in marks if isinstance(mark, Cloud)):
            draw_cloud(self._pencil, cloud, list(map(self._ink, cloud.inks)), self._stage.region, corners)

    def draw_marks(self, marks: list[Mark], see_through: bool) -> None:
        stage, pencil = self._stage, self._pencil
        for mark in marks:
            if isinstance(mark, Contour) and isinstance(self._scenery.shape, Bell | Bowl):
                self._draw_ring(self._scenery.shape, mark, self._ink(mark.ink))
            elif isinstance(mark, Wire) and not self._scenery.relief:
                self._draw_wire(mark)
            elif isinstance(mark, Curve) and mark.lies and len(mark.points):
                points = stage.place(mark.points)
                if see_through and mark.lies == "floor":
                    pencil.line(self._camera.project(points), self._ink(mark.ink), mark.stroke)
                    continue
                points = subdivided(points, 48) if len(points) < 16 else points
                heights = self._heights(points, mark.lies)
                self._solid.draw_line(
                    pencil, points, heights, self._ink(mark.ink), mark.stroke, mark.stroke == "bold"
                )
            elif (
                isinstance(mark, Arrow)
                and mark.lies
                and stage.region.contains(np.array([mark.start, mark.end])).all()
            ):
                pencil.arrow(
                    self._pixel(mark.start, "floor"), self._pixel(mark.end, "floor"), self._ink(mark.ink)
                )
            elif isinstance(mark, Dot) and mark.lies and stage.region.contains(mark.position):
                place = stage.place(mark.position)[None]
                hidden = not see_through and self._solid.hides(place, self._heights(place, mark.lies))[0]
                pencil.dot(
                    self._pixel(mark.position, mark.lies),
                    faded(self._ink(mark.ink), 0.45 if hidden else 1),
                    4,
                )

    def draw_labels(self, labels: Labels, marks: list[Mark]) -> None:
        for mark in marks:
            if isinstance(mark, Label) and mark.lies and self._stage.region.contains(mark.places[0]):
                place = self._pixel(mark.places[0], mark.lies)[None]
                labels.put(mark.text, place, self._ink(mark.ink), UP, "strong" if mark.strong else "plain")
        for text, place, colour in self._captions:
            labels.put(text, place[None], colour, UP)

    def grips(self, marks: list[Mark]) -> list[Grip]:
        handles = (mark for mark in marks if isinstance(mark, Handle) and mark.lies)
        return [self._grip(handle) for handle in handles if self._stage.region.contains(handle.position)]

    def _grip(self, handle: Handle) -> Grip:
        """It moves over the floor as the pointer does, whatever the height that it is drawn at."""
        stage, camera = self._stage, self._camera

        def move(start: Array, end: Array, reach: float) -> Edit:
            right, down = end - start
            step = (
                right / camera.scale * camera.right
                - down / max(camera.rise[0], _FLATTEST * camera.scale) * camera.away
            )
            point = (handle.position + step / stage.stretch).clip(stage.region.low, stage.region.high)
            return handle.drag(point, reach / camera.scale / stage.stretch)

        return Grip(
            handle.id, handle.title, self._pixel(handle.position, handle.lies), self._ink(handle.ink), move
        )

    def _draw_ring(self, shape: Bell | Bowl, ring: Contour, colour: QColor) -> None:
        if (height := shape.ring_height(ring.radius)) is not None:
            trace = self._solid.ring(shape, ring.radius, height)
            self._solid.draw_trace(self._pencil, trace, colour, ring.stroke, ghost=ring.ink == "cut")

    def _draw_wire(self, wire: Wire) -> None:
        """Its rings and its outline, in front of everything, since it is usually inside the bell."""
        stage, picture = self._stage, wire.picture
        mean, curves = stage.place(picture.gaussian.mean), []
        if picture.singular:
            longest = picture.semi_axes.sum(axis=1) * stage.stretch
            curves += (
                [self._camera.project(segment_in(stage.floor, mean, longest, -3, 3))] if longest.any() else []
            )
        else:
            bell = stage.bell(picture, stage.tall)
            for radius in map(picture.radius, self._document.contours.levels):
                if (height := bell.ring_height(radius)) is not None:
                    ring = ellipse_in(stage.floor, mean, radius * np.array(bell.semi_axes), 49)
                    curves.append(self._camera.project(ring, height))
            widest = np.array(bell.semi_axes) @ (self._camera.right @ bell.semi_axes)
            widest = widest / math.sqrt(widest @ self._camera.right)
            ridge = subdivided(segment_in(stage.floor, mean, widest, -3, 3), 60)
            curves.append(self._camera.project(ridge, bell.height(ridge)))
        self._pencil.line(joined(curves), self._ink(wire.ink), "dashed")

    def _heights(self, points: Array, lies: Lies) -> Array | float:
        return self._scenery.bell.height(points) if self._scenery.bell and lies == "bell" else 0.0

    def _pixel(self, position: Array, lies: Lies) -> Array:
        place = self._stage.place(position)[None]
        return self._camera.project(place, self._heights(place, lies))[0]

    def _ink(self, ink: Ink) -> QColor:
        return self._pencil.theme.ink(ink, self._scenery.picture.colour)
