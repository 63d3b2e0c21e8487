"""Draws many points: as dots, or when they are dense as an image of how many fall on each pixel."""

import math
from bisect import bisect_left
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QTransform

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box
from gaussviz.model.marks import Cloud
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.images import as_image
from gaussviz.widgets.theme import faded

_MOST_DOTS = 10_000
_SHADES = 32
_BLEND_STEPS = 5
_CELLS = 440, 370
_BLOCK = 65_536


def draw_cloud(pencil: Pencil, cloud: Cloud, colours: list[QColor], region: Box, corners: Array) -> None:
    """corners: (3, 2), the pixels of the region's centre, and of the middles of its right and top edges."""
    count, axes = cloud.source.shape[1], corners[1:] - corners[0]
    if (count if cloud.near is None else np.count_nonzero(cloud.near)) > _MOST_DOTS:
        cells = tuple(round(side * math.sqrt(pencil.theme.scale)) for side in _CELLS)
        if found := _counts(cloud, region, tuple(colour.rgba() for colour in colours), cells):
            pencil.painter.save()
            pencil.painter.setTransform(QTransform(*axes.ravel(), *corners[0]), combine=True)
            pencil.image(*found)
            pencil.painter.restore()
        return
    places, within = _placed(cloud, region, slice(0, count))
    pixels, classes = places[:, within].T @ axes + corners[0], cloud.classes
    draw_points(
        pencil, pixels, None if classes is None else classes[within], colours, max(cloud.crowd, count)
    )


def draw_points(
    pencil: Pencil,
    pixels: np.ndarray,
    classes: np.ndarray | None,
    colours: list[QColor],
    crowd: int,
    size: float = 1.0,
) -> None:
    """The more there are, the smaller and fainter."""
    magnitude = math.log10(max(crowd, 1))
    radius = max(size * float(np.interp(magnitude, (1, 2.3, 4), (3.4, 2.3, 1.0))), 0.7)
    opacity = float(np.interp(magnitude, (1, 2.3, 4), (0.95, 0.75, 0.5)))
    classes = np.zeros(len(pixels), int) if classes is None else classes
    if classes.ndim == 2:  # shares, in a few steps so that many points have one colour
        steps = (classes * _BLEND_STEPS).round() + 1e-9
        packed = (
            steps
            / steps.sum(axis=1, keepdims=True)
            @ [(colour.red(), colour.green(), colour.blue()) for colour in colours]
        ).round() @ [1 << 16, 1 << 8, 1]
        blends, classes = np.unique(packed, return_inverse=True)
        colours = [QColor(int(blend)) for blend in blends]
    for index, colour in enumerate(colours):
        _draw_dots(pencil, pixels[classes == index], faded(colour, opacity), radius)


def drawn_part(cloud: Cloud, part: slice) -> np.ndarray:
    """Which of these points are neither skipped nor far from the held values."""
    drawn = np.ones(cloud.source[0, part].shape, bool) if cloud.near is None else cloud.near[part].copy()
    skipped = cloud.skipped[bisect_left(cloud.skipped, part.start) : bisect_left(cloud.skipped, part.stop)]
    drawn[np.array(skipped, int) - part.start] = False
    return drawn


def _placed(cloud: Cloud, region: Box, part: slice) -> tuple[np.ndarray, np.ndarray]:
    """(2, n) from −1 to 1 across the region, and which of them to draw."""
    with np.errstate(over="ignore", invalid="ignore"):  # far outside a region that is zoomed in on
        places = (cloud.matrix / np.array(region.half)[:, None]).astype(np.float32) @ cloud.source[:, part]
        places += ((cloud.shift - region.centre) / region.half).astype(np.float32)[:, None]
    return places, (np.maximum(np.abs(places[0]), np.abs(places[1])) < 0.99999) & drawn_part(cloud, part)


def _draw_dots(pencil: Pencil, pixels: np.ndarray, colour: QColor, radius: float) -> None:
    if pencil.exact:
        for pixel in pixels.astype(float):
            pencil.dot(pixel, colour, radius)
    elif len(pixels):
        ratio = pencil.painter.device().devicePixelRatioF()
        stamp = _stamp(colour.rgba(), radius * pencil.theme.scale * ratio)
        fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(pixels))
        # Each: its middle, its place in the stamp, its scale, its rotation and its opacity.
        fragments.ndarray()[:] = 0, 0, 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1
        fragments.ndarray()[:, :2] = pixels
        pencil.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        pencil.painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


@lru_cache(maxsize=32)
def _stamp(rgba: int, radius: float) -> QPixmap:
    side = int(2 * radius) + 2
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgba(rgba))
        painter.drawEllipse(QPointF(side / 2, side / 2), radius, radius)
    return stamp


@lru_cache(maxsize=10)
def _counts(
    cloud: Cloud, region: Box, rgbas: tuple[int, ...], cells: tuple[int, ...]
) -> tuple[QRectF, QImage] | None:
    """How many points fall in each cell of a grid over the region. Both views draw the same image."""
    (columns, rows), total = cells, cloud.source.shape[1]
    found, owners = [], np.zeros(columns * rows, np.uint8)
    for start in range(0, total, _BLOCK):
        places, within = _placed(cloud, region, slice(start, start + _BLOCK))
        places = places if within.all() else places.compress(within, axis=1)
        x, y = ((places + 1) * np.array([[columns / 2], [rows / 2]], np.float32)).astype(np.int32)
        found.append(y * columns + x)
        if cloud.classes is not None:
            classes = cloud.classes[start : start + _BLOCK][within]
            owners[found[-1]] = classes if classes.ndim == 1 else classes.argmax(axis=1)
    counts = np.bincount(np.concatenate(found, dtype=np.intp), minlength=columns * rows)
    grid = counts.reshape(rows, columns)
    (ups,), (acrosses,) = np.nonzero(grid.any(axis=1)), np.nonzero(grid.any(axis=0))
    if not len(ups):
        return None
    used = np.s_[ups[0] : ups[-1] + 1, acrosses[0] : acrosses[-1] + 1]
    per_shade = max(sum(map(len, found)) if cloud.near is not None else total, 1) // 150_000
    image = count_image(
        grid[used],
        owners.reshape(rows, columns)[used],
        rgbas,
        per_shade,
        total > 40_000 and not cloud.is_data,
    )
    corner = 2 * acrosses[0] / columns - 1, 2 * ups[0] / rows - 1
    return QRectF(*corner, 2 * image.width() / columns, 2 * image.height() / rows), image


def count_image(
    counts: np.ndarray, owners: np.ndarray, rgbas: tuple[int, ...], per_shade: int, faint: bool
) -> QImage:
    """Each cell has its owner's colour, and a shade for every so many points."""
    shades = counts // per_shade + (counts > 0) if per_shade > 1 else counts
    table = np.array([rgba for each in rgbas for rgba in _ramp(each, faint)], np.uint32)
    pixels = table.take(np.minimum(shades, _SHADES - 1).astype(np.uint8) + owners * np.uint8(_SHADES))
    image = as_image(pixels, premultiplied=False)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@lru_cache(maxsize=32)
def _ramp(rgba: int, faint: bool) -> list[int]:
    """A lone point stays visible, and a crowd still shows where it is densest."""
    lone, scale = (0.4, 9) if faint else (0.6, 6)
    opacities = [0.0, *(0.85 - (0.85 - lone) * np.exp(-np.arange(_SHADES - 1) / scale)).tolist()]
    return [faded(QColor.fromRgba(rgba), opacity).rgba() for opacity in opacities]
