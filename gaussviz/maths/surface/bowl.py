"""A Gaussian's quadratic form as an open bowl, or upside down as a dome: one quadratic equation per pixel."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gaussviz.maths.geometry import Box, Pair
from gaussviz.maths.regions import Ellipse
from gaussviz.maths.sections import sections
from gaussviz.maths.surface.camera import Camera
from gaussviz.maths.surface.raster import LEVELS, Paints, Raster, blank_raster, column_offsets, lit

_BLOCK_PIXELS = 16_384
_PALEST = 0.3


@dataclass(frozen=True)
class Bowl:
    rim: Ellipse
    radius: float  # the Mahalanobis distance of the rim
    vertex_height: float
    rim_height: float

    def ring_height(self, radius: float) -> float | None:
        rise = (self.rim_height - self.vertex_height) * (radius / self.radius) ** 2
        return self.vertex_height + rise if radius <= self.radius else None


def scan_bowl(
    shape: Bowl, floor: Box, camera: Camera, size: Pair, density: float, paints: Paints
) -> Raster | None:
    offsets = column_offsets(camera, size, density)
    spans = [region.span(offsets[:, None] * camera.right, camera.away) for region in (floor, shape.rim)]
    near, far = np.maximum(spans[0][0], spans[1][0]), np.minimum(spans[0][1], spans[1][1])
    (used,) = np.nonzero(near < far)
    if not len(used):
        return None
    offsets, near, far = (values[used[0] : used[-1] + 1] for values in (offsets, near, far))
    cuts = sections(np.array(shape.rim.centre), np.array(shape.rim.semi_axes), camera.right, camera.away)
    rise, (per_depth, per_height) = shape.rim_height - shape.vertex_height, camera.rise
    per_height = max(per_height, 1e-6)  # from straight above, the equation would be linear
    # In a column, with z for standardised depth, a point is seen at base + linear·z + square·z².
    sideways, middle = (offsets - cuts.offset_mean) / cuts.offset_std, cuts.mean(offsets)
    base = middle * per_depth + (shape.vertex_height + rise * sideways**2) * per_height
    linear, square = cuts.std * per_depth + 1e-6, rise * per_height
    first, last = (near - middle) / cuts.std, (far - middle) / cuts.std
    extremes = np.array([first, last, np.clip(-linear / (2 * square), first, last)])
    extremes = base + linear * extremes + square * extremes**2
    raster = blank_raster(camera, size, density, int(used[0]), offsets, (extremes.min(), extremes.max()))
    if raster is None:
        return None
    ups = raster.ups
    single: Any = np.float32
    base, first, last, sideways, middle = (
        each.astype(single)[:, None] for each in (base, first, last, sideways, middle)
    )
    width = max(8, _BLOCK_PIXELS // len(ups))
    for start in range(0, len(offsets), width):
        block = slice(start, start + width)
        rows = slice(*np.searchsorted(ups, (extremes[:, block].min(), extremes[:, block].max())))
        wanted = ups[rows].astype(single) - base[block]
        discriminant = single(linear**2) + single(4 * square) * wanted
        half_sum = (single(linear) + np.sqrt(np.abs(discriminant))) / 2
        upper, under = (
            wanted / half_sum,
            half_sum / single(-square),
        )  # the two roots, by the side that is seen
        on_upper, on_under = ((z >= first[block]) & (z <= last[block]) for z in (upper, under))
        underside = on_under if rise > 0 else on_under & ~on_upper
        z = np.where(underside, under, upper).clip(-1, 1)
        level = np.minimum(z * z + sideways[block] ** 2, 1)
        side = 1 - 2 * underside.astype(single)
        facing_away = z * side * single(-2 * rise / cuts.std)
        facing_right = side * (sideways[block] * single(-2 * rise / cuts.offset_std)) - facing_away * single(
            cuts.slope
        )
        colour = lit(facing_right, facing_away, side, (LEVELS - 1) * (1 - (1 - _PALEST) * level), paints)
        raster.colour[block, rows] = colour * ((on_upper | on_under) & (discriminant >= 0))
        raster.depth[block, rows] = middle[block] + z * single(cuts.std)
        raster.height[block, rows] = single(shape.vertex_height) + single(rise) * level
    return raster
