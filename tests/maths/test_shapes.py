"""Regions, bowls and merged bells, against brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaussviz.maths.geometry import Box
from gaussviz.maths.regions import Ellipse, HalfPlane, polygon_in
from gaussviz.maths.spectrum import direction
from gaussviz.maths.stages import colouring_stages, composed, turn_between
from gaussviz.maths.surface.bell import Bell
from gaussviz.maths.surface.bowl import Bowl, scan_bowl
from gaussviz.maths.surface.camera import Camera
from gaussviz.maths.surface.merging import merged
from gaussviz.maths.surface.raster import LEVELS, SHADES, Paints, scan

FLOOR, SIZE = Box((0.0, 0.0), (0.8, 0.6)), (300, 300)


def plain(colour):
    return Paints(np.full((LEVELS, SHADES), colour, np.uint32), colour, colour, colour)


def seen(camera, points, heights, values):
    """Per pixel, the value of the nearest of many surface points."""
    pixels = np.floor(camera.project(points, heights)).astype(int)
    order = np.argsort(heights * camera.rise[0] - points @ camera.away * camera.rise[1])
    result = np.full(SIZE, np.nan)
    result[pixels[order, 0], pixels[order, 1]] = values[order]
    return result


def spread(raster, values):
    result = np.full(SIZE, np.nan)
    (left, bottom), (columns, rows) = map(round, raster.corner), values.shape
    result[left : left + columns, bottom - rows : bottom] = np.where(raster.colour != 0, values, np.nan)[
        :, ::-1
    ]
    return result


def floor_points():
    return np.stack(np.meshgrid(np.linspace(-0.8, 0.8, 1000), np.linspace(-0.6, 0.6, 1000)), axis=-1).reshape(
        -1, 2
    )


@pytest.mark.parametrize("elevation", [0, 24, 90])
@pytest.mark.parametrize(("vertex", "rim"), [(0.0, 0.9), (0.9, 0.0)])
def test_a_bowl_shows_its_nearest_side(vertex, rim, elevation):
    camera, axes = Camera(28, elevation, 120, (150, 170)), np.array([[0.7, -0.2], [0.35, 0.4]])
    raster = scan_bowl(
        Bowl(Ellipse((0.2, 0.0), tuple(map(tuple, axes))), 3, vertex, rim), FLOOR, camera, SIZE, 1, plain(1)
    )
    points = floor_points()
    square = np.square((points - (0.2, 0)) @ np.linalg.inv(axes).T).sum(axis=1)
    points, heights = points[square <= 1], vertex + (rim - vertex) * square[square <= 1]
    expected, actual = seen(camera, points, heights, points @ camera.away), spread(raster, raster.depth)
    assert (np.isnan(expected) != np.isnan(actual)).sum() < 0.05 * np.isfinite(expected).sum()
    assert np.nanquantile(np.abs(expected - actual), 0.95) < 0.04


@pytest.mark.parametrize("elevation", [24, 90])
def test_merged_bells_are_their_upper_envelope(elevation):
    camera = Camera(28, elevation, 120, (150, 170))
    bells = [
        Bell((-0.1, 0.0), ((0.2, 0.0), (0.1, 0.1)), 0.6, 2),
        Bell((0.1, 0.1), ((0.08, 0.0), (0.0, 0.08)), 0.9, 2),
    ]
    raster = merged(
        [scan(bell, FLOOR, camera, SIZE, 1, plain(index + 1)) for index, bell in enumerate(bells)]
    )
    points = floor_points()
    heights = np.array([bell.height(points) for bell in bells])
    expected = seen(
        camera,
        points,
        heights.max(axis=0),
        np.where(heights.max(axis=0) > 0.02, heights.argmax(axis=0) + 1, np.nan),
    )
    assert (spread(raster, raster.colour) == expected)[np.isfinite(expected)].mean() > 0.96


@given(st.floats(-180, 180), st.floats(-1, 1))
def test_a_clipped_region_has_the_area_that_points_count(angle, offset):
    half, ellipse = HalfPlane(tuple(direction(angle)), offset), Ellipse((0.3, 0.0), ((0.9, 0.0), (0.2, 0.4)))
    x, y = polygon_in(FLOOR, ellipse, half).T
    points = floor_points()[::37]
    share = (ellipse.contains(points) & half.contains(points)).mean()
    assert abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2 == pytest.approx(1.6 * 1.2 * share, abs=0.012)


@given(
    st.sampled_from(["pca", "zca", "cholesky"]),
    st.floats(0.01, 100),
    st.floats(0.01, 100),
    st.floats(-90, 90),
)
def test_the_stages_multiply_to_a_root_of_sigma_and_undo_it(method, first, second, angle):
    axes = np.array([direction(angle) * first, direction(angle + 90) * second]).T
    cov = axes @ axes.T
    stages = colouring_stages(
        method, np.array([1.0, 2.0]), np.array([first, second]), angle, np.linalg.cholesky(cov)
    )
    root, shift = composed(stages, len(stages))
    assert root @ root.T == pytest.approx(cov, abs=1e-12 * cov.max())
    back, back_shift = composed([stage.inverse() for stage in stages[::-1]], len(stages))
    assert [*(back @ root).ravel(), *(back @ shift + back_shift)] == pytest.approx(
        [1, 0, 0, 1, 0, 0], abs=1e-7
    )
    assert root @ turn_between(root, axes) == pytest.approx(axes, abs=1e-6 * np.abs(axes).max())
