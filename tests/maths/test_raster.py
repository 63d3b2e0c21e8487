"""The column scan, against marching each pixel's ray through the solid."""

import numpy as np
import pytest

from gaussviz.maths.geometry import Box
from gaussviz.maths.regions import HalfPlane
from gaussviz.maths.surface.bell import Bell
from gaussviz.maths.surface.camera import Camera
from gaussviz.maths.surface.raster import LEVELS, SHADES, Paints, scan

FLOOR = Box((0.0, 0.0), (0.8, 0.6))
SURFACE, LID, FACE, SIDE = 0xFF000001, 0xFF000002, 0xFF000003, 0xFF000004
PAINTS = Paints(np.full((LEVELS, SHADES), SURFACE, np.uint32), LID, FACE, SIDE)
TILTED = ((0.2, -0.05), (0.1, 0.1))
SHAPES = {
    "plain": Bell((0.1, 0.0), TILTED, 0.9, 2.0),
    "ridge": Bell((0.0, 0.0), ((0.2, -0.006), (0.2, 0.006)), 0.9, 2.0),
    "capped": Bell((0.0, 0.0), TILTED, 50.0, 0.6),
    "over the edge": Bell((0.7, -0.5), TILTED, 0.9, 2.0),
    "cut away": Bell((0.0, 0.0), TILTED, 0.9, 2.0, HalfPlane((0.0, 1.0), -0.05)),
}


def solid_height(shape, points):
    white = (points - shape.mean) @ np.linalg.inv(shape.semi_axes).T
    height = np.minimum(shape.peak * np.exp(-0.5 * (white**2).sum(axis=-1)), shape.ceiling)
    inside = np.all(np.abs(points) <= FLOOR.half, axis=-1)
    return height * inside * (points[..., 1] >= -0.05 if shape.kept else 1)


@pytest.mark.parametrize(("azimuth", "elevation"), [(28, 24), (0, 5), (-60, 60)])
@pytest.mark.parametrize("name", SHAPES)
def test_each_pixel_sees_the_first_thing_that_its_ray_meets(name, azimuth, elevation):
    shape, camera = SHAPES[name], Camera(azimuth, elevation, 150.0, (200.0, 250.0))
    raster = scan(shape, FLOOR, camera, (400, 400), 1.0, PAINTS)
    depths, errors = np.linspace(-1.1, 1.1, 4400), []
    for pixel in np.random.default_rng(0).integers((100, 110), (330, 330), (1200, 2)) + 0.5:
        points = (pixel[0] - 200) / 150 * camera.right + np.outer(depths, camera.away)
        ray = (250 - pixel[1] - depths * camera.rise[0]) / camera.rise[1]
        (hits,) = np.nonzero((ray <= solid_height(shape, points)) & (ray > 0.01))
        cell = raster.cell_at(pixel)
        if len(hits):
            errors.append(abs(raster.depth[cell] - depths[hits[0]]) if cell else 1.0)
        elif cell:
            errors.append(0.0 if raster.height[cell] < 0.02 else 1.0)
    assert len(errors) > 10
    assert (
        np.mean(np.array(errors) < 1 / 150) > 0.97
    )  # within a pixel; rays that graze the outline may differ


def test_cut_faces_have_their_own_paint():
    camera = Camera(28, 24, 150.0, (200.0, 250.0))
    paints = {
        name: set(scan(shape, FLOOR, camera, (400, 400), 1.0, PAINTS).colour.ravel())
        for name, shape in SHAPES.items()
    }
    assert paints["plain"] == {0, SURFACE}
    assert LID in paints["capped"]
    assert FACE in paints["cut away"]
    assert SIDE in paints["over the edge"]


@pytest.mark.parametrize(
    ("name", "points", "expected"),
    [
        ("plain", [(0.1, -0.2), (0.1, 0.2), (0.7, 0.5)], [False, True, False]),
        ("cut away", [(-0.25, 0.2)], [True]),
    ],
)
def test_the_bell_hides_what_lies_on_its_far_side(name, points, expected):
    shape, camera, points = SHAPES[name], Camera(0, 15, 150.0, (200.0, 250.0)), np.array(points)
    raster = scan(shape, FLOOR, camera, (400, 400), 1.0, PAINTS)
    assert raster.hides(points, camera.project(points, solid_height(shape, points))).tolist() == expected


def test_a_bell_off_the_floor_covers_nothing():
    far = Bell((9.0, 9.0), TILTED, 0.9, 2.0)
    assert scan(far, FLOOR, Camera(28, 24, 150.0, (200.0, 250.0)), (400, 400), 1.0, PAINTS) is None


def test_the_lid_of_a_thin_bell_has_a_clean_rim():
    shape = Bell((0.0, 0.0), ((0.2, -0.03), (0.1, 0.03)), 4.0, 1.2)
    raster = scan(shape, FLOOR, Camera(28, 24, 150.0, (200.0, 250.0)), (400, 400), 4.0, PAINTS)
    lid = raster.colour == LID
    front_rim = lid.argmax(axis=1)[lid.any(axis=1)][5:-5]
    assert np.abs(np.diff(front_rim, 2)).max() <= 1
