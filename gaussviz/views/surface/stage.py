"""Places the data's region and heights in the scene, and the scene in the widget."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, Pair, pair_of
from gaussviz.maths.regions import Ellipse, HalfPlane, Region
from gaussviz.maths.spectrum import direction
from gaussviz.maths.surface.bell import Bell, at_least_as_thick
from gaussviz.maths.surface.camera import Camera
from gaussviz.model.marks import VerticalPlane
from gaussviz.model.projection import Shown
from gaussviz.model.view import View

_SIDE_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 76, 14, 22
_THINNEST_PIXELS = 0.5
_WALL_HEIGHT = math.sqrt(2)  # on a square floor, that makes a cube


@dataclass(frozen=True)
class Stage:
    region: Box
    bottom: float  # the value at the floor
    top: float  # and at the end of the height axis
    floor: Box  # the region, in scene units: its corners lie on the unit circle
    tall: float  # the height axis, in scene units
    camera: Camera

    @cached_property
    def stretch(self) -> Array:
        """Scene units per data unit."""
        return np.divide(self.floor.half, self.region.half)

    @cached_property
    def corners(self) -> Array:
        """Of the floor, anticlockwise."""
        return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * self.floor.half

    def place(self, points: Array) -> Array:
        return (points - self.region.centre) * self.stretch

    def lift(self, density: float) -> float:
        return (density - self.bottom) / (self.top - self.bottom) * self.tall

    def far_half(self, plane: VerticalPlane) -> HalfPlane:
        """The side of the plane that is away from the camera."""
        normal = plane.across / self.stretch
        size = math.copysign(
            math.hypot(*normal), float(normal @ self.camera.away) + 1e-12 * math.hypot(*normal)
        )
        x, y = (normal / size).tolist()
        return HalfPlane((x, y), (plane.offset - float(plane.across @ self.region.centre)) / size)

    def bell(
        self, picture: Shown, ceiling: float, kept: Region | None = None, peak: float | None = None
    ) -> Bell:
        ellipse = self.ellipse(picture.gaussian.mean, picture.semi_axes)
        return Bell(ellipse.centre, ellipse.semi_axes, self.lift(peak or picture.peak), ceiling, kept)

    def ellipse(self, centre: Array, semi_axes: Array) -> Ellipse:
        thick = at_least_as_thick(semi_axes * self.stretch[:, None], _THINNEST_PIXELS / self.camera.scale)
        return Ellipse(pair_of(self.place(centre)), thick)

    def placed(self, region: Region) -> Region:
        if isinstance(region, Ellipse):
            return self.ellipse(np.array(region.centre), np.array(region.semi_axes))
        if isinstance(region, Box):
            return Box(pair_of(self.place(np.array(region.centre))), pair_of(region.half * self.stretch))
        normal = region.normal / self.stretch
        size = math.hypot(*normal)
        return HalfPlane(
            pair_of(normal / size), (region.offset - float(np.dot(region.normal, self.region.centre))) / size
        )


def stage_for(view: View, heights: Pair, size: Pair, ui_scale: float, walls: bool = False) -> Stage:
    """The scale does not depend on the azimuth, so the picture holds still as it turns."""
    width = max(size[0] - _SIDE_MARGIN * ui_scale, 20.0)
    height = max(size[1] - (_TOP_MARGIN + _BOTTOM_MARGIN) * ui_scale, 20.0)
    tall = min(max(2 * height / width - 0.08, 1.35), 1.9)
    cos, sin = direction(view.orbit.elevation).tolist()
    # The height axis stands at a corner on the left, which is never the furthest one.
    below, above = 0.95 * sin, max(tall * cos + 0.35 * sin**2 - 0.1 * sin, 0.95 * sin)
    if walls:  # they reach the top at the furthest corner too
        tall = _WALL_HEIGHT
        above = tall * cos + 0.95 * sin
    scale = min(width / 2, height / (below + above))
    middle = _TOP_MARGIN * ui_scale + (height + (above - below) * scale) / 2
    zoom = view.orbit.zoom
    # Zooming closes in on the middle of the bell, not of the floor.
    origin = size[0] / 2 + 12 * ui_scale, middle + (zoom - 1) * scale * cos * tall / 4
    diagonal = math.hypot(view.aspect, 1)
    floor = Box((0.0, 0.0), (view.aspect / diagonal, 1 / diagonal))
    return Stage(
        view.region,
        *heights,
        floor,
        tall,
        Camera(view.orbit.azimuth, view.orbit.elevation, scale * zoom, origin),
    )
