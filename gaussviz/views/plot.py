"""Marks drawn over a pair of ticked axes."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPen, QResizeEvent

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, distance_to, segment_in
from gaussviz.model.document import Document, Edit
from gaussviz.model.marks import Arrow, Brush, Cloud, Curve, Dot, Handle, Ink, Key, Label, Mark, Note
from gaussviz.views import descriptions
from gaussviz.views.canvas import Canvas, Grip
from gaussviz.views.clouds import draw_cloud
from gaussviz.views.common import first_of
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.ticks import ticks
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import BODY, SMALL, faded, text_width

_FLIP = np.array([1.0, -1.0])
_BRUSH_PIXELS = 8
_SHAFT = np.linspace(0, 1, 7)[1:-1, None]


Ticks = tuple[tuple[float, str], ...]


class Plot(Canvas):
    """Positions are taken to pixels here, in double precision, so Qt never sees a huge or tiny number."""

    tallest = 3.0  # the most height for a unit of width

    def __init__(self, session: Session, name: str, title: str) -> None:
        self.region = Box((0.0, 0.0), (1.0, 1.0))
        self.marks: list[Mark] = []
        self.gaussian_colour = 0
        self.area = QRectF(0, 0, 1, 1)
        self.scale_to_pixels, self._centre, self._middle = np.ones(2), np.zeros(2), np.zeros(2)
        self._titles = ("", "")
        self._x_ticks: Ticks = ()
        self._spare = 0  # height above the area that it does not need
        self._axes: list[pg.AxisItem] = []
        self._laid_out: object = None
        self._grid = np.empty((0, 2))
        super().__init__(session, name, title)
        for side in ("bottom", "left"):
            axis = pg.AxisItem(side, pen=QPen(Qt.PenStyle.NoPen), textPen=self.theme.muted, maxTickLength=0)
            axis.setStyle(
                tickFont=self.theme.font(SMALL), tickTextOffset=self.theme.px(4), hideOverlappingLabels=False
            )
            axis.setTickPen(self.theme.muted)  # a PDF would draw ticks that have no pen in black
            axis.setStyle(tickAlpha=0, autoExpandTextSpace=False, textFillLimits=[(0, 1.0)])
            axis.setCacheMode(axis.CacheMode.DeviceCoordinateCache)  # or it shapes its texts in each frame
            self.addItem(axis)
            self._axes.append(axis)

    def set_picture(
        self, region: Box, marks: list[Mark], titles: tuple[str, str], x_ticks: Ticks = ()
    ) -> None:
        self.region, self.marks, self._titles, self._x_ticks = region, marks, titles, x_ticks
        self._lay_out()
        self.viewport().update()

    def prepare_for_export(self, density: float, handles: bool = False) -> None:
        super().prepare_for_export(density, handles)
        for axis in self._axes:
            axis.setCacheMode(axis.CacheMode.NoCache)

    def summary(self, document: Document) -> str:
        return descriptions.of_plot(self._titles, self.region)

    def to_pixels(self, points: Array) -> Array:
        return (points - self._centre) * self.scale_to_pixels + self._middle

    def to_data(self, pixels: Array) -> Array:
        return (pixels - self._middle) / self.scale_to_pixels + self._centre

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def draw(self, pencil: Pencil) -> Labels:
        self._draw_titles(pencil)
        pencil.hairline(self._grid, QColor(self.theme.grid))
        labels = Labels(pencil, self.area.adjusted(0, -self.theme.px(2), self.theme.px(22), 0))
        notes = [mark for mark in self.marks if isinstance(mark, Note)]
        room_above = self._spare * (len(self._titles[1]) < 4)
        # A note must not hide a point, which at the edge is the one that matters most.
        if first_of(self.marks, Cloud) and not any(note.ink == "error" for note in notes):
            labels.notes(notes, room_above)
            self.draw_shapes(pencil)
        else:
            self.draw_shapes(pencil)
            labels.notes(notes, room_above)
        handles = [mark for mark in self.marks if isinstance(mark, Handle) and self.shows_handles]
        self.grips = [self._grip(handle) for handle in handles if self.region.contains(handle.position)]
        for grip in self.grips:
            labels.avoid(grip.position, 8)
        self.grips += [
            self._brush(mark) for mark in self.marks if isinstance(mark, Brush) and self.shows_handles
        ]
        for mark in self.marks:
            if isinstance(mark, Arrow):
                for point in self.to_pixels(mark.start + _SHAFT * (mark.end - mark.start)).tolist():
                    labels.avoid(point, 2)
        for mark in self.marks:
            if isinstance(mark, Label):
                self._put(labels, mark)
            elif isinstance(mark, Handle) and mark.caption and self.shows_handles:
                self._put(labels, mark.caption)
            elif isinstance(mark, Key):
                left = [pair for pair in mark.labels if mark.crowded or not self._put(labels, pair[0])]
                if left:
                    labels.legend([full.text for full, _ in left], self._ink(left[0][0].ink), mark.on_right)
                for _full, brief in left:
                    self._put(labels, brief)
        return labels

    def draw_shapes(self, pencil: Pencil) -> None:
        self.draw_marks(pencil, self.marks)

    def draw_marks(self, pencil: Pencil, marks: list[Mark]) -> None:
        for mark in marks:
            if isinstance(mark, Curve):
                pixels = self.to_pixels(mark.points)
                if mark.fill and len(pixels):
                    pencil.fill(pixels, faded(self._ink(mark.ink), mark.fill), smooth=False)
                pencil.line(pixels, self._ink(mark.ink), mark.stroke)
            elif isinstance(mark, Cloud):
                corners = (
                    self._middle
                    + np.array([(0, 0), (1, 0), (0, 1)]) * self.scale_to_pixels * self.region.half
                )
                draw_cloud(pencil, mark, list(map(self._ink, mark.inks)), self.region, corners)
            elif isinstance(mark, Dot) and self.region.contains(mark.position):
                pencil.dot(self.to_pixels(mark.position), self._ink(mark.ink))
            elif isinstance(mark, Arrow) and np.any(mark.end != mark.start):
                shaft = self.to_pixels(segment_in(self.region, mark.start, mark.end - mark.start, 0, 1))
                if len(shaft) and self.region.contains(mark.end):
                    pencil.arrow(shaft[0], shaft[1], self._ink(mark.ink))
                else:
                    pencil.line(shaft, self._ink(mark.ink), "bold")

    def _put(self, labels: Labels, label: Label) -> bool:
        beside = None if label.beside is None else label.beside * _FLIP
        places, colour = self.to_pixels(label.places), self._ink(label.ink)
        return labels.put(label.text, places, colour, beside, "strong" if label.strong else "plain")

    def _ink(self, ink: Ink) -> QColor:
        return self.theme.ink(ink, self.gaussian_colour)

    def _grip(self, handle: Handle) -> Grip:
        def move(_start: Array, end: Array, reach: float) -> Edit:
            point = self.to_data(end).clip(self.region.low, self.region.high)
            return handle.drag(point, reach / np.abs(self.scale_to_pixels))

        def covers(point: Array) -> bool:
            return handle.track is not None and distance_to(
                self.to_pixels(handle.track), point
            ) < self.theme.px(6)

        tip = any(isinstance(mark, Arrow) and mark.end is handle.position for mark in self.marks)
        return Grip(
            handle.id, handle.title, self.to_pixels(handle.position), self._ink(handle.ink), move, covers, tip
        )

    def _brush(self, brush: Brush) -> Grip:
        path, reach = list[Array](), self.theme.px(_BRUSH_PIXELS) / np.abs(self.scale_to_pixels)

        def move(start: Array, end: Array, _reach: float) -> Edit:
            if np.array_equal(start, end) and not self.session.dragging:
                path.clear()
            path.append(self.to_data(end).clip(self.region.low, self.region.high))
            return brush.stroke(np.array(path), reach)

        def covers(point: Array) -> bool:
            return self.area.contains(*point) and brush.covers(self.to_data(point), reach)

        return Grip("brush", "", np.zeros(2), self._ink("text"), move, covers, brush=True)

    def _lay_out(self) -> None:
        state = self.region, self.size(), self._x_ticks, self._has_long_title
        if not self._axes or state == self._laid_out:
            return
        self._laid_out = state
        px, metrics = self.theme.px, QFontMetricsF(self.theme.font(SMALL))
        low, high = self.region.low.tolist(), self.region.high.tolist()
        top, bottom, right = px(20), px(22 + 15 * self._has_long_title), px(24)
        room = max(self.height() - top - bottom, 10)
        height = min(room, round(self.tallest * (self.width() - px(56)))) if self.width() > px(100) else room
        self._spare = (room - height) * 2 // 3
        top += self._spare
        y_ticks = ticks(low[1], high[1], height, px(32))
        widest = max((metrics.horizontalAdvance(text) for _, text in y_ticks), default=0)
        # In coarse steps, so that the picture does not shift with every digit.
        left = px(16) * max(2, int((widest + px(8)) / px(16)) + 1)
        self.area = QRectF(left, top, max(self.width() - left - right, 10), height)
        self.scale_to_pixels = np.array([self.area.width() / 2, -height / 2]) / self.region.half
        self._centre, self._middle = np.array(self.region.centre), np.array(self.area.center().toTuple())
        x_ticks = ticks(low[0], high[0], self.area.width(), px(32))
        widest = max((metrics.horizontalAdvance(text) for _, text in x_ticks), default=0)
        x_ticks = list(self._x_ticks) or ticks(
            low[0], high[0], self.area.width(), max(px(32), widest + px(12))
        )
        lines = [[(x, low[1]), (x, high[1]), (np.nan, np.nan)] for x, _ in x_ticks]
        lines += [[(low[0], y), (high[0], y), (np.nan, np.nan)] for y, _ in y_ticks]
        self._grid = np.floor(self.to_pixels(np.reshape(lines, (-1, 2)))) + 0.5
        # The last tick gives way to the axis's title.
        last = high[0] - 2 * self.region.half[0] * max(widest / 2 - px(3), 0) / self.area.width()
        x_ticks = [
            (x, text) for x, text in x_ticks if x <= last or not self._titles[0] or self._has_long_title
        ]
        places = QRectF(left, top + height, self.area.width(), bottom), QRectF(0, top, left, height)
        for index, (axis, shown) in enumerate(zip(self._axes, (x_ticks, y_ticks), strict=True)):
            (axis.setWidth if index else axis.setHeight)(left if index else bottom)
            axis.setGeometry(places[index])
            axis.setRange(-1, 1)
            axis.setTicks(
                [[((at - self.region.centre[index]) / self.region.half[index], text) for at, text in shown]]
            )

    def _draw_titles(self, pencil: Pencil) -> None:
        painter, px = pencil.painter, self.theme.px
        painter.setFont(self.theme.font(BODY))
        painter.setPen(QColor(self.theme.text))
        if self._has_long_title:
            place = QRectF(self.area.left(), self.area.bottom() + px(19), self.area.width(), px(18))
            painter.drawText(
                place, Qt.AlignmentFlag.AlignCenter, self._elided(self._titles[0], place.width())
            )
        else:
            painter.drawText(QPointF(self.area.right() + px(6), self.area.bottom() + px(16)), self._titles[0])
        left = self.area.left() - px(22 if self._spare else 2)
        painter.drawText(
            QPointF(left, self.area.top() - px(9)), self._elided(self._titles[1], self.width() - left)
        )

    def _elided(self, text: str, room: float) -> str:
        if text_width(text, self.theme.px(BODY)) <= room:
            return text
        return QFontMetricsF(self.theme.font(BODY)).elidedText(text, Qt.TextElideMode.ElideRight, room)

    @property
    def _has_long_title(self) -> bool:
        """A column's name needs a line of its own."""
        return text_width(self._titles[0], self.theme.px(BODY)) > self.theme.px(21)
