"""Several solids as one picture: each pixel keeps the nearest, which gives their upper envelope."""

import numpy as np

from gaussviz.maths.surface.raster import Raster


def merged(rasters: list[Raster | None]) -> Raster | None:
    parts = [raster for raster in rasters if raster]
    if len(parts) < 2:
        return parts[0] if parts else None
    camera, density = parts[0].camera, parts[0].density
    starts = np.array([(part.corner[0], -part.corner[1]) for part in parts]) * density
    origin = starts.min(axis=0)
    starts = (starts - origin).round().astype(int)
    shape = tuple((starts + [part.depth.shape for part in parts]).max(axis=0))
    offsets = ((origin[0] + np.arange(shape[0]) + 0.5) / density - camera.origin[0]) / camera.scale
    depth, height = np.zeros((2, *shape), np.float32)
    colour = np.zeros(shape, np.uint32)
    per_depth, per_height = map(np.float32, camera.rise)
    for index, (part, (column, row)) in enumerate(zip(parts, starts.tolist(), strict=True)):
        place = np.s_[column : column + part.depth.shape[0], row : row + part.depth.shape[1]]
        wins: np.ndarray | bool = True
        if index:
            nearer = (part.height - height[place]) * per_depth > (part.depth - depth[place]) * per_height
            wins = (part.colour != 0) & (nearer | (colour[place] == 0))
        for whole, piece in ((depth, part.depth), (height, part.height), (colour, part.colour)):
            np.copyto(whole[place], piece, where=wins)
    return Raster(
        camera, (origin[0] / density, -origin[1] / density), density, offsets, depth, height, colour
    )
