"""Draws many points: as dots, or when they are dense as an image of how many fall on each pixel."""

from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box
from gaussviz.model.marks import Cloud
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.theme import faded

_MOST_DOTS = 10_000
_SHADES = 32


def draw_cloud(pencil: Pencil, cloud: Cloud, colours: list[QColor], region: Box, corners: Array) -> None:
    """corners: (3, 2), the pixels of the region's centre, and of the middles of its right and top edges."""
    with np.errstate(over="ignore", invalid="ignore"):  # far outside a region that is zoomed in on
        places = (cloud.matrix / np.array(region.half)[:, None]).astype(np.float32) @ cloud.source
        places += ((cloud.shift - region.centre) / region.half).astype(np.float32)[:, None]
    classes, total = cloud.classes, places.shape[1]
    if not (within := np.maximum(np.abs(places[0]), np.abs(places[1])) <= 1).all():
        places, classes = places.compress(within, axis=1), None if classes is None else classes[within]
    if not places.size:
        return
    pixels = (corners[1:] - corners[0]).T.astype(np.float32) @ places
    pixels += corners[0].astype(np.float32)[:, None]
    if total > _MOST_DOTS:
        _draw_counts(pencil, pixels, classes, colours, total)
        return
    radius = float(np.interp(np.log10(total), (1, 2.3, 4), (3.4, 2.3, 1.0)))
    opacity = float(np.interp(np.log10(total), (1, 2.3, 4), (0.95, 0.75, 0.5)))
    for index, colour in enumerate(colours):
        _draw_dots(
            pencil,
            (pixels if classes is None else pixels[:, classes == index]).T,
            faded(colour, opacity),
            radius,
        )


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


def _draw_counts(
    pencil: Pencil, pixels: np.ndarray, classes: np.ndarray | None, colours: list[QColor], total: int
) -> None:
    cell = pencil.theme.px(1)
    x, y = (pixels * np.float32(1 / cell) + np.float32(4096)).astype(
        np.int32
    ) - 4096  # rounds down left of 0 too
    left, top = int(x.min()), int(y.min())
    width, height = (int(x.max()) - left + 4) // 4 * 4, int(y.max()) - top + 1
    cells = ((y - top) * width + (x - left)).astype(np.intp)
    shades = np.minimum(np.bincount(cells, minlength=width * height), _SHADES - 1).astype(np.uint8)
    if classes is not None:
        owners = np.zeros_like(shades)
        owners[cells] = classes
        shades += owners * np.uint8(_SHADES)
    image = QImage(shades.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([rgba for colour in colours for rgba in _ramp(colour.rgba(), total > 40_000)])
    pencil.image(QRectF(left * cell, top * cell, width * cell, height * cell), image, smooth=False)


@lru_cache(maxsize=32)
def _ramp(rgba: int, crowded: bool) -> list[int]:
    """A lone point stays visible, and a crowd still shows where it is densest."""
    lone, scale = (0.33, 9) if crowded else (0.55, 3)
    opacities = [0.0, *(0.8 - (0.8 - lone) * np.exp(-np.arange(_SHADES - 1) / scale)).tolist()]
    return [faded(QColor.fromRgba(rgba), opacity).rgba() for opacity in opacities]
