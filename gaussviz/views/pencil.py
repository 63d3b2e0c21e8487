"""Draws lines and shapes at pixel positions, in the theme's strokes."""

import math
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import pieces_of
from gaussviz.model.marks import Stroke
from gaussviz.widgets.theme import Theme, faded


class Pencil:
    def __init__(self, painter: QPainter, theme: Theme, exact: bool, masks: bool = False) -> None:
        """`exact` takes no short cuts that rely on the screen's pixels. `masks` hides the labels' numbers."""
        self.painter, self.theme, self.exact, self.masks = painter, theme, exact, masks
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def line(self, points: Array, colour: QColor, stroke: Stroke = "normal") -> None:
        """points: (n, 2), where a row of NaN is a gap."""
        if stroke == "hair" and self.theme.presenting:
            self._stroke(
                points, _pen(faded(colour, 0.7 * colour.alphaF()).rgba(), self.theme.width(stroke), False)
            )
        elif stroke == "hair":
            self.hairline(points, faded(colour, 0.55 * colour.alphaF()))
        elif stroke != "none":
            self._stroke(points, _pen(colour.rgba(), self.theme.width(stroke), stroke == "dashed"))

    def hairline(self, points: Array, colour: QColor) -> None:
        """One device pixel wide, which Qt draws many times faster; its strength stands in for its width."""
        if self.exact:
            self._stroke(points, _pen(colour.rgba(), self.theme.width("hair"), False))
            return
        pixels = self.theme.scale * self.painter.device().devicePixelRatioF()
        strength = min(1.0, colour.alphaF() * math.sqrt(pixels))
        self._stroke(points, _pen(faded(colour, strength).rgba(), 0, False))

    def fill(self, points: Array, colour: QColor, smooth: bool = True) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth or self.exact)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon(_polygon(points))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dot(self, position: Array, colour: QColor, radius: float = 3.5) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawEllipse(QPointF(*position), radius * self.theme.scale, radius * self.theme.scale)

    def arrow(self, start: Array, end: Array, colour: QColor) -> None:
        """Its point is exactly at `end`."""
        length = math.hypot(*(end - start))
        if length < 1:
            return
        forward = (end - start) / length
        head = min(13 * self.theme.scale, 0.6 * length)
        base, side = end - head * forward, 0.4 * head * np.array([-forward[1], forward[0]])
        self.line(np.array([start, base + forward]), colour, "bold")
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in (end, base + side, base - side)]))

    def image(self, target: QRectF, image: QImage, smooth: bool = True) -> None:
        if self.exact:  # a PDF viewer blends the colour of clear pixels into their neighbours
            image = image.convertToFormat(QImage.Format.Format_ARGB32)
            pixels = np.frombuffer(image.bits(), np.uint32)
            pixels[pixels == 0] = QColor(self.theme.card).rgb() & 0xFFFFFF
        # A PDF would draw it with the translucency of the last pen or brush that it used.
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(Qt.GlobalColor.white)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.drawImage(target, image)

    def _stroke(self, points: Array, pen: QPen) -> None:
        self.painter.setPen(pen)
        for piece in _pieces(np.asarray(points, float).tobytes()):
            self.painter.drawPolyline(piece)


@lru_cache(maxsize=64)
def _pen(rgba: int, width: float, dashed: bool) -> QPen:
    pen = QPen(QColor.fromRgba(rgba), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.BevelJoin)
    if dashed:
        pen.setDashPattern([4, 3])
    return pen


@lru_cache(maxsize=32)
def _pieces(points: bytes) -> list[QPolygonF]:
    """Grids and ticks have many, and are the same from frame to frame."""
    return list(map(_polygon, pieces_of(np.frombuffer(points).reshape(-1, 2))))


def _polygon(points: Array) -> QPolygonF:
    polygon = pg.functions.create_qpolygonf(len(points))
    pg.functions.ndarray_from_qpolygonf(polygon)[:] = points
    return polygon
