"""Finds what each pixel sees of a bell, and lights it.

Arrays are indexed [column, row], with rows counted upwards: along a column, depth only grows.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, Pair
from gaussviz.maths.regions import Ellipse, HalfPlane, rows_of
from gaussviz.maths.sections import Sections, bell
from gaussviz.maths.surface.bell import Bell, Hill
from gaussviz.maths.surface.camera import Camera

Single = NDArray[np.float32]
Colours = NDArray[np.uint32]

LEVELS, SHADES = 256, 128
LIGHT = (-0.52, -0.42, 0.744)  # a unit vector: right, away, up. It follows the camera.
_SAMPLES = 56
_LOWEST = 1e-12  # a bell that is lower fades into the floor, well before single precision ends
_BLOCK_PIXELS = 32_768  # stays in the processor's cache


@dataclass(frozen=True)
class Paints:
    """Opaque colours as 0xAARRGGBB."""

    table: (
        Colours  # (LEVELS, SHADES) for each part: by √(height / top of the bell), and by light from −1 to 1
    )
    lid: int  # where the ceiling cuts
    face: int  # where a vertical plane cuts
    side: int  # where the edge of the floor cuts


@dataclass(frozen=True)
class Raster:
    camera: Camera
    corner: Pair  # the pixel position of the bottom left corner
    density: float  # samples per pixel, along each side
    offsets: Array  # (columns,) how far right each column lies, in scene units
    depth: Single
    height: Single
    colour: Colours  # 0 where the bell is not

    @property
    def ups(self) -> Array:
        """(rows,) how many pixels above the origin each row lies."""
        return self.camera.origin[1] - self.corner[1] + (np.arange(self.depth.shape[1]) + 0.5) / self.density

    def cell_at(self, pixel: Array) -> tuple[int, int] | None:
        """The column and row of this pixel, if the bell covers it."""
        column = math.floor((pixel[0] - self.corner[0]) * self.density)
        row = math.floor((self.corner[1] - pixel[1]) * self.density)
        within = 0 <= column < self.colour.shape[0] and 0 <= row < self.colour.shape[1]
        return (column, row) if within and self.colour[column, row] else None

    def above(self, height: float) -> NDArray[np.bool_]:
        return self.height > height

    def outside(self, half: HalfPlane, margin: float) -> NDArray[np.bool_]:
        across, along = float(self.camera.right @ half.normal), float(self.camera.away @ half.normal)
        limit = (half.offset - across * self.offsets + margin).astype(np.float32)
        return self.depth * np.float32(along) < limit[:, None]

    def hides(self, points: Array, pixels: Array) -> NDArray[np.bool_]:
        """Whether the bell stands in front of these points (n, 2), which are seen at these pixels."""
        columns = (pixels[:, 0] - self.corner[0]) * self.density - 0.5
        rows = (self.corner[1] - pixels[:, 1]) * self.density + 0.5
        count, tallest = self.depth.shape
        within = (columns >= 0) & (columns < count - 1) & (rows >= 1) & (rows < tallest)
        left = columns[within].astype(np.intp) * tallest + rows[within].astype(np.intp)
        right = left + tallest
        # The furthest of the samples around it, so that a point on the surface does not hide itself.
        furthest = np.maximum(self.depth.take(left), self.depth.take(right))
        covered = (self.colour.take(left) & self.colour.take(right)) != 0
        within[within] = covered & ((points @ self.camera.away)[within] > furthest + 1.5 / self.camera.scale)
        return within


def scan(
    shape: Hill, floor: Box, camera: Camera, size: Pair, density: float, paints: Paints
) -> Raster | None:
    """Covers only the pixels that the bell can reach in a picture of this size; None if there are none."""
    cuts = [part.sections(camera.right, camera.away) for part in shape.parts]
    offsets = column_offsets(camera, size, density)
    near, far, at_face, spans = _depth_range(shape, floor, camera, offsets)
    (used,) = np.nonzero(near < far)
    if not len(used):
        return None
    columns = slice(used[0], used[-1] + 1)
    offsets, near, at_face = offsets[columns], near[columns], at_face[columns]
    far = far[columns]
    near, far = np.where(
        near < far, (near, far), cuts[0].mean(offsets).clip(-1, 1)
    )  # nothing, between two bells
    runs, profiles = [], []
    for part, each, span in zip(shape.parts, cuts, spans, strict=True):
        enter, leave = (np.clip(end[columns], near, far) for end in span)
        means, tops = each.mean(offsets), part.peak * each.falloff(offsets)
        runs.append(
            enter[:, None]
            + (leave - enter)[:, None] * np.linspace(0, 1, _SAMPLES if len(cuts) < 3 else _SAMPLES // 2)
        )
        if part.peak > shape.ceiling:  # the rim of the lid is a corner, which even samples would miss
            rim = each.std * np.sqrt(2 * np.log(np.maximum(tops / shape.ceiling, 1.0)))
            runs.append((means[:, None] + np.outer(rim, (-1, 1))).clip(near[:, None], far[:, None]))
        profiles.append((tops[:, None], means[:, None], each.std))
    depths = np.sort(np.concatenate(runs, axis=1), axis=1) if len(runs) > 1 else runs[0]
    heights = np.minimum(sum(tops * bell(depths, means, std) for tops, means, std in profiles), shape.ceiling)
    per_depth, per_height = camera.rise
    # A running maximum from near to far removes what is hidden.
    skyline = np.maximum.accumulate(depths * per_depth + heights * per_height, axis=1)
    foot = near * per_depth

    raster = blank_raster(camera, size, density, int(used[0]), offsets, (foot.min(), skyline[:, -1].max()))
    if raster is None:
        return None
    ups = raster.ups
    raster.depth[:] = near[:, None]
    first, wall, last = (np.searchsorted(ups, edge) for edge in (foot, skyline[:, 0], skyline[:, -1]))
    stride = max(ups[-1], skyline.max()) - min(ups[0], skyline.min()) + 1
    width = max(8, _BLOCK_PIXELS // len(ups))
    for start in range(0, len(offsets), width):
        block = slice(start, start + width)
        rows = slice(first[block].min(), last[block].max())
        # Shifted so that the columns form one increasing sequence, for a single interpolation.
        shifts = stride * np.arange(len(offsets[block]))[:, None]
        wanted = ups[rows].clip(skyline[block, :1], skyline[block, -1:]) + shifts
        raster.depth[block, rows] = np.interp(
            wanted, (skyline[block] + shifts).ravel(), depths[block].ravel()
        )
        height, colour = _shade(shape, cuts, offsets[block], raster.depth[block, rows], paints)
        index = np.arange(rows.start, rows.stop)
        if (wall[block] > first[block] + 1).any():
            on_wall = (index < wall[block, None]) & (wall[block] > first[block] + 1)[:, None]
            np.copyto(colour, np.where(at_face[block], paints.face, paints.side)[:, None], "unsafe", on_wall)
            np.copyto(raster.depth[block, rows], near[block, None], "unsafe", on_wall)
            np.copyto(height, (ups[rows] - foot[block, None]) / per_height, "unsafe", on_wall)
        colour *= (index >= first[block, None]) & (index < last[block, None])
        raster.height[block, rows], raster.colour[block, rows] = height, colour
    return raster


def column_offsets(camera: Camera, size: Pair, density: float) -> Array:
    return ((np.arange(math.ceil(size[0] * density)) + 0.5) / density - camera.origin[0]) / camera.scale


def blank_raster(
    camera: Camera, size: Pair, density: float, first_column: int, offsets: Array, reach: Pair
) -> Raster | None:
    """`reach` is in pixels above the origin. Rasters of one picture share a grid, so they can be merged."""
    bottom = math.ceil(min(camera.origin[1] - reach[0], size[1]) * density)
    top = max(math.floor((camera.origin[1] - reach[1]) * density), 0)
    if bottom <= top:
        return None
    depth, height = np.zeros((2, len(offsets), bottom - top), np.float32)
    corner = first_column / density, bottom / density
    return Raster(camera, corner, density, offsets, depth, height, np.zeros(depth.shape, np.uint32))


def lit(
    facing_right: Single, facing_away: Single, facing_up: Single | np.float32, level: Single, paints: Paints
) -> Colours:
    """By the normal, whose upward part is ±1, and by a level from 0 to LEVELS."""
    light = (
        facing_right * np.float32(LIGHT[0])
        + facing_away * np.float32(LIGHT[1])
        + facing_up * np.float32(LIGHT[2])
    )
    light /= np.sqrt(facing_right * facing_right + facing_away * facing_away + np.float32(1))
    light += np.float32(1)
    light *= np.float32(SHADES / 2.001)
    return paints.table.take(level.astype(np.int32) * SHADES + light.astype(np.int32), mode="clip")


def _depth_range(
    shape: Hill, floor: Box, camera: Camera, offsets: Array
) -> tuple[Array, Array, NDArray[np.bool_], list[tuple[Array, Array]]]:
    """Per column: where it starts and ends, whether it starts at the face of a cut, and each part's span."""
    origins = offsets[:, None] * camera.right
    near, far = floor.span(origins, camera.away)
    skirts = (Ellipse(part.mean, rows_of(part.reach * np.array(part.semi_axes))) for part in shape.parts)
    spans = [skirt.span(origins, camera.away) for skirt in skirts]
    near = np.maximum(
        near, np.min([np.where(enter < leave, enter, np.inf) for enter, leave in spans], axis=0)
    )
    far = np.minimum(far, np.max([np.where(enter < leave, leave, -np.inf) for enter, leave in spans], axis=0))
    if shape.kept is None:
        return near, far, np.zeros(len(offsets), bool), spans
    enter, leave = shape.kept.span(origins, camera.away)
    return np.maximum(near, enter), np.minimum(far, leave), enter > near - 1e-9, spans


def _relief(part: Bell, cuts: Sections, offsets: Array, depth: Single) -> tuple[Single, Single, Single]:
    """The exact height at each pixel, and the parts of the normal that face right and away."""

    def per_column(values: Array) -> Single:
        return values.astype(np.float32)[:, None]

    sideways = (offsets - cuts.offset_mean) / cuts.offset_std
    z = depth * np.float32(1 / cuts.std) - per_column(cuts.mean(offsets) / cuts.std)
    height = z * z
    height *= np.float32(-0.5)
    height += per_column(math.log(part.peak) - np.square(sideways) / 2)
    np.exp(height.clip(-40, 3, out=height), out=height)
    facing_away = z * np.float32(1 / cuts.std)
    facing_right = per_column(sideways / cuts.offset_std) - facing_away * np.float32(cuts.slope)
    facing_away *= height
    facing_right *= height
    return height, facing_right, facing_away


def _shade(
    shape: Hill, cuts: list[Sections], offsets: Array, depth: Single, paints: Paints
) -> tuple[Single, Colours]:
    """A sum takes the colour of the part that is tallest there."""
    height, facing_right, facing_away = _relief(shape.parts[0], cuts[0], offsets, depth)
    tallest, first_level = height, np.zeros(depth.shape if len(cuts) > 1 else (), np.float32)
    for index in range(1, len(cuts)):
        own, right, away = _relief(shape.parts[index], cuts[index], offsets, depth)
        np.copyto(first_level, index * LEVELS, where=own > tallest)
        tallest, height, facing_right, facing_away = (
            np.maximum(tallest, own),
            height + own,
            facing_right + right,
            facing_away + away,
        )
    highest = max(min(shape.peak, shape.ceiling), _LOWEST)
    # The square root of the height spreads the colour table over the skirt of the bell.
    level = np.sqrt(np.minimum(height, np.float32(highest)))
    level *= np.float32((LEVELS - 0.5) / math.sqrt(highest))
    level += first_level
    colour = lit(facing_right, facing_away, np.float32(1), level, paints)
    if shape.peak > shape.ceiling:
        colour[height >= shape.ceiling * (1 - 1e-5)] = paints.lid
        np.minimum(height, np.float32(shape.ceiling * (1 - 1e-6)), out=height)
    return height, colour
