"""A slider over real numbers. A value beyond its range rests at the end."""

import math
from contextlib import suppress

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QSlider

from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.geometry import Pair
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.marks import Ink
from gaussviz.text.formatting import number
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.rich_text import plain_tip
from gaussviz.widgets.session import Session
from gaussviz.widgets.stepping import Stepper
from gaussviz.widgets.theme import faded

_KEYS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1}
_SNAP_PIXELS = 3


class Slider(QSlider):
    def __init__(
        self, session: Session, quantity: Quantity, ink: Ink, low: float = 0.0, high: float = 1.0
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setObjectName(f"{quantity.id}-slider")
        self.setAccessibleName(quantity.title)
        self.setToolTip(plain_tip(quantity.title))
        self.setFixedHeight(session.theme.px(22))
        self.setMinimumWidth(session.theme.px(60))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.low, self.high = low, high
        self.snaps: tuple[float, ...] = (0.0,) if quantity.snaps_to_zero else ()
        self.allowed: Pair | None = None  # marked under the track
        self._session, self._quantity, self._ink = session, quantity, ink
        self._stepper = Stepper(session, quantity, _KEYS)
        self._value = math.nan
        self._drawn: tuple[float, ...] = ()
        self._grab: float | None = None  # how far from the knob's middle it is held

    def show_value(self, value: float) -> None:
        self._value = value
        colour = self._session.document.component.colour
        if (
            drawn := (
                self.position_of(value),
                self.low,
                self.high,
                colour,
                *self.snaps,
                *(self.allowed or ()),
            )
        ) != self._drawn:
            self._drawn = drawn
            self.setAccessibleDescription(number(value))  # Qt's own whole-number value is not used
            self.update()

    def position_of(self, value: float) -> float:
        share = 0.0 if math.isnan(value) else value
        share = min(max((share - self.low) / (self.high - self.low), 0.0), 1.0)
        return self._inset + share * (self.width() - 2 * self._inset)

    @property
    def _inset(self) -> float:
        return 10 * self._session.theme.scale

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = self._session.theme, self.height() / 2
        colour = theme.ink(self._ink, self._session.document.component.colour)
        colour = colour if self.isEnabled() else QColor(theme.border)
        knob = QPointF(self.position_of(self._value), middle)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.allowed:
                left, right = map(self.position_of, self.allowed)
                band = QRectF(left - 1, middle - 8 * theme.scale, right - left + 2, 16 * theme.scale)
                painter.fillRect(band, faded(theme.good, 0.2))
            pen = QPen(QColor(theme.border), 4 * theme.scale, c=Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawLine(QLineF(self._inset, middle, self.width() - self._inset, middle))
            for snap in self.snaps:
                x = round(self.position_of(snap))
                painter.fillRect(
                    x, round(middle - 5 * theme.scale), theme.px(1), theme.px(10), theme.disabled
                )
            pen.setColor(colour)
            painter.setPen(pen)
            painter.drawLine(QPointF(self.position_of(0.0), middle), knob)
            if self.hasFocus():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(colour, 0.25))
                painter.drawEllipse(knob, self._inset, self._inset)
            painter.setPen(QPen(colour, 1.8 * theme.scale))
            painter.setBrush(QColor(theme.card))
            painter.drawEllipse(knob, 6.5 * theme.scale, 6.5 * theme.scale)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            away = event.position().x() - self.position_of(self._value)
            self._grab = away if abs(away) <= self._inset else 0.0
            if abs(away) > self._inset:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab is None:
            return
        x = event.position().x() - self._grab
        span = self.high - self.low
        value = self.low + span * (x - self._inset) / (self.width() - 2 * self._inset)
        value = min(max(to_multiple(value, round_step(span / 400)), self.low), self.high)
        near = [
            snap
            for snap in self.snaps
            if abs(self.position_of(snap) - x) <= self._session.theme.px(_SNAP_PIXELS)
        ]
        with suppress(InvalidEdit):  # a drag just stops at the edge of what is allowed
            self._session.drag(self._quantity.edit(near[0] if near else value))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grab is not None and event.button() == Qt.MouseButton.LeftButton:
            self._grab = None
            self._session.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._stepper.handles(event):
            self._stepper.press(event, self._value)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._stepper.release(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._stepper.end()
        super().focusOutEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the editor, and must not change what passes under it
